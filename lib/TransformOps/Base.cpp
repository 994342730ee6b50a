// The traits, syntax and diagnostics that Baton's ops share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/Base.h"

using namespace mlir;

LogicalResult baton::verifyKnownAttributes(Operation *op) {
  ArrayRef<StringAttr> known = op->getName().getAttributeNames();
  for (NamedAttribute attribute : op->getDiscardableAttrs()) {
    StringRef name = attribute.getName();
    if (name.contains('.') || llvm::is_contained(known, attribute.getName()))
      continue;
    InFlightDiagnostic error = emitError(op->getLoc())
                               << "'" << op->getName() << "' has no attribute '"
                               << name << "'";
    StringRef nearest = findNearestName(name, SmallVector<StringRef>(known));
    if (!nearest.empty())
      error << "; did you mean '" << nearest << "'?";
    return error;
  }
  return success();
}

void baton::mapInherentAttributes(Operation *op,
                                  function_ref<Attribute(Attribute)> map) {
  for (StringAttr name : op->getName().getAttributeNames()) {
    Attribute old = op->getAttr(name);
    if (auto list = dyn_cast_if_present<ArrayAttr>(old))
      op->setAttr(name, ArrayAttr::get(op->getContext(),
                                       llvm::map_to_vector(list, map)));
    else if (Attribute mapped = old ? map(old) : old; mapped != old)
      op->setAttr(name, mapped);
  }
}

Type baton::getIntegersType(MLIRContext *context) {
  return transform::ParamType::get(context, IntegerType::get(context, 64));
}

ParseResult baton::parseHandle(OpAsmParser &parser,
                               OpAsmParser::UnresolvedOperand &handle,
                               Type &type) {
  if (parser.parseOperand(handle))
    return failure();
  if (succeeded(parser.parseOptionalColon()))
    return parser.parseType(type);
  type = transform::AnyOpType::get(parser.getContext());
  return success();
}

void baton::printHandle(OpAsmPrinter &printer, Operation *, Value handle,
                        Type type) {
  printer << handle;
  if (!isa<transform::AnyOpType>(type))
    printer << " : " << type;
}

DiagnosedSilenceableFailure
baton::refuse(Operation *scriptOp, Operation *payloadOp, const Twine &reason) {
  DiagnosedSilenceableFailure failure =
      emitSilenceableFailure(scriptOp->getLoc(), reason);
  failure.attachNote(payloadOp->getLoc())
      << "the payload op is this '" << payloadOp->getName() << "'";
  return failure;
}
