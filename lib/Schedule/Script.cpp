// A script that is linked and checked, and so ready to apply.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Schedule/Script.h"
#include "Link.h"
#include "baton/Schedule/Inputs.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace baton;

FailureOr<Script> Script::link(OwningOpRef<ModuleOp> sequences,
                               Library &library) {
  if (failed(linkLibrary(*sequences, "", library)) ||
      failed(verify(*sequences)))
    return failure();
  return Script(std::move(sequences));
}

FailureOr<Script> Script::calling(StringRef sequence, Library &library) {
  std::string text = llvm::formatv(
      R"(module attributes {{transform.with_named_sequence} {{
  transform.named_sequence @{0}(%module: !transform.any_op {{transform.readonly}) {{
    transform.include @{1} failures(propagate) (%module) : (!transform.any_op) -> ()
    transform.yield
  }
})",
      mainSequence, sequence);
  auto module = parseSourceString<ModuleOp>(
      text, ParserConfig(library.getContext(), /*verifyAfterParse=*/false));
  if (!module)
    return failure();
  // There is no file for diagnostics to point into.
  module->walk(
      [](Operation *op) { op->setLoc(UnknownLoc::get(op->getContext())); });
  return link(std::move(module), library);
}

LogicalResult Script::apply(ModuleOp payload) const {
  auto main =
      getModule().lookupSymbol<transform::TransformOpInterface>(mainSequence);
  RaggedArray<transform::MappedValue> arguments;
  if (failed(transform::applyTransforms(payload, main, arguments,
                                        transform::TransformOptions(),
                                        /*enforceToplevelTransformOp=*/false)))
    return failure();
  return verify(payload);
}
