// A script that is linked and checked, and so ready to apply.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Schedule/Script.h"
#include "Apply/Interpreter.h"
#include "Apply/Knobs.h"
#include "Check/Check.h"
#include "Load/Link.h"
#include "baton/Support/Activity.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace baton;

FailureOr<Script> Script::link(OwningOpRef<ModuleOp> sequences,
                               Library &library) {
  Activity activity(sequences->getLoc(), "checking this script");
  // The verifier repeats a sequence's warnings for each call of it.
  DenseSet<std::pair<Location, StringAttr>> warnings;
  ScopedDiagnosticHandler dropRepeats(
      library.getContext(), [&](Diagnostic &next) {
        return success(
            next.getSeverity() == DiagnosticSeverity::Warning &&
            !warnings
                 .insert({next.getLocation(),
                          StringAttr::get(library.getContext(), next.str())})
                 .second);
      });
  if (failed(linkLibrary(*sequences, library)) ||
      failed(checkScript(*sequences)))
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

LogicalResult Script::apply(ModuleOp payload,
                            const ApplyOptions &options) const {
  Choices unrecorded;
  Choices &choices = options.choices ? *options.choices : unrecorded;
  KnobSetter knobs(choices);
  SmallVector<StepObserver *, 2> observers{&knobs};
  if (options.observer)
    observers.push_back(options.observer);
  if (failed(interpret(getModule(), payload, observers,
                       [&](transform::TransformState &state) {
                         attachChoices(state, choices);
                       })))
    return failure();

  Location main = getModule().lookupSymbol(mainSequence)->getLoc();
  Activity activity(main, "verifying the payload that this script left");
  ScopedDiagnosticHandler explain(main.getContext(), [&](Diagnostic &error) {
    error.attachNote(main) << "the script left the payload invalid; "
                              "'baton blame' finds the op that did";
    return failure();
  });
  return verify(payload);
}
