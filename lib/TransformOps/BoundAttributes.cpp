// Temporarily overrides the attributes of a script op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "BoundAttributes.h"

#include "baton/Expression/Expression.h"
#include "baton/TransformOps/Base.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using namespace baton;

/// The attribute that `name` stands for, or null. Upstream's ops keep the
/// constants of a size list `x` in `static_x`.
static StringAttr findAttribute(Operation *op, StringRef name) {
  for (const std::string &spelling : {name.str(), "static_" + name.str()})
    for (StringAttr known : op->getName().getAttributeNames())
      if (known == spelling && !name.ends_with("SegmentSizes"))
        return known;
  return nullptr;
}

LogicalResult baton::verifyBindable(Location location, Operation *op,
                                    ArrayRef<StringRef> names) {
  llvm::SmallDenseSet<StringAttr> seen;
  for (StringRef name : names) {
    if (StringAttr attribute = findAttribute(op, name)) {
      if (!seen.insert(attribute).second)
        return emitError(location) << "'" << name << "' is bound twice";
      continue;
    }
    InFlightDiagnostic error = emitError(location)
                               << "'" << op->getName() << "' has no attribute '"
                               << name << "' to bind";
    SmallVector<StringRef> known;
    for (StringRef attribute : op->getName().getAttributeNames()) {
      attribute.consume_front("static_");
      if (findAttribute(op, attribute))
        known.push_back(attribute);
    }
    if (StringRef nearest = findNearestName(name, known); !nearest.empty())
      error << "; did you mean '" << nearest << "'?";
    return error;
  }
  return success();
}

/// Every attribute that `values` could be meant as, the likelier ones first.
static SmallVector<Attribute> listSpellings(Builder builder,
                                            ArrayRef<int64_t> values) {
  SmallVector<Attribute> spellings;
  // kDynamic would make the op look for a dynamic operand that it does not
  // have.
  if (llvm::is_contained(values, ShapedType::kDynamic))
    return spellings;
  auto add = [&](Type type) {
    auto elements = llvm::map_to_vector(values, [&](int64_t value) {
      return Attribute(builder.getIntegerAttr(type, value));
    });
    if (elements.size() == 1)
      spellings.push_back(elements.front());
    spellings.push_back(builder.getArrayAttr(elements));
  };
  add(builder.getI64Type());
  spellings.push_back(builder.getDenseI64ArrayAttr(values));
  add(builder.getIndexType());
  if (llvm::all_of(values, llvm::isInt<32>)) {
    add(builder.getI32Type());
    spellings.push_back(
        builder.getDenseI32ArrayAttr(llvm::to_vector_of<int32_t>(values)));
  }
  if (llvm::all_of(values, llvm::isUInt<1>)) {
    add(builder.getI1Type());
    spellings.push_back(
        builder.getDenseBoolArrayAttr(llvm::to_vector_of<bool>(values)));
    if (values.size() == 1)
      spellings.push_back(builder.getUnitAttr());
  }
  return spellings;
}

/// Runs `check`, and returns its first message instead of emitting it.
static std::optional<std::string>
captureError(MLIRContext *context, function_ref<LogicalResult()> check) {
  std::string message;
  uint64_t thread = llvm::get_threadid();
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (llvm::get_threadid() != thread)
      return failure();
    if (message.empty())
      message = diagnostic.str();
    return success();
  });
  if (succeeded(check()))
    return std::nullopt;
  return message;
}

llvm::Error BoundAttributes::set(StringRef name, ArrayRef<int64_t> values) {
  StringAttr attribute = findAttribute(op, name);
  originals.emplace_back(attribute, op->getAttr(attribute));
  std::string binding = name.str() + " = " + formatIntegers(values);
  description += (description.empty() ? "" : ", ") + binding;

  std::string reason;
  for (Attribute spelling : listSpellings(Builder(op), values)) {
    // An op drops an attribute of the wrong class.
    op->setAttr(attribute, spelling);
    if (op->getAttr(attribute) != spelling)
      continue;
    std::optional<std::string> error = captureError(op->getContext(), [&] {
      NamedAttrList list;
      list.set(attribute, spelling);
      return op->getName().verifyInherentAttrs(
          list, [&] { return emitError(op->getLoc()); });
    });
    if (!error) {
      if (isa<UnitAttr>(spelling) && values.front() == 0)
        op->removeAttr(attribute);
      return llvm::Error::success();
    }
    if (reason.empty())
      reason = ": " + *error;
  }
  return llvm::createStringError("'" + op->getName().getStringRef() +
                                 "' cannot take " + binding + reason);
}

llvm::Error BoundAttributes::verify() {
  // `SteppedScript` adds a block to each region, which would fail to verify.
  if (llvm::any_of(op->getRegions(), [](Region &region) {
        return llvm::hasNItemsOrMore(region, 2);
      }))
    return llvm::Error::success();
  std::optional<std::string> error = captureError(
      op->getContext(), [&] { return op->getName().verifyInvariants(op); });
  if (!error)
    return llvm::Error::success();
  return llvm::createStringError("with " + description + ", " + *error);
}

BoundAttributes::~BoundAttributes() {
  for (auto [name, original] : originals) {
    if (original)
      op->setAttr(name, original);
    else
      op->removeAttr(name);
  }
}
