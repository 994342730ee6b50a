// A script that is linked and checked, and so ready to apply.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SCHEDULE_SCRIPT_H
#define BATON_SCHEDULE_SCRIPT_H

#include "baton/Schedule/Library.h"
#include "baton/TransformOps/Choices.h"

namespace baton {

class StepObserver;

constexpr llvm::StringLiteral mainSequence = "__transform_main";

struct ApplyOptions {
  /// Supplies and records, in the order met, the decisions of `baton.choose`,
  /// `tune.knob` and `tune.alternatives`. Use a fresh one for each run.
  ///
  /// Upstream's two `tune` ops use their names as keys. A knob's values are its
  /// options if those are all integers, and otherwise their positions.
  /// Alternatives are numbered from 0. The default is the option that the
  /// script selects. If it selects none, `decide` is offered the first option,
  /// and the run fails if there is neither a `decide` nor a `fixed` value.
  Choices *choices = nullptr;
  StepObserver *observer = nullptr;
};

class Script {
public:
  /// Links the library sequences that `sequences` reach, and checks the result.
  static mlir::FailureOr<Script>
  link(mlir::OwningOpRef<mlir::ModuleOp> sequences, Library &library);

  /// A script that only calls the library's `sequence` on the payload module.
  static mlir::FailureOr<Script> calling(llvm::StringRef sequence,
                                         Library &library);

  /// Self-contained: stock `mlir-opt` with the plugin can run it.
  mlir::ModuleOp getModule() const { return *module; }

  /// Runs `@__transform_main` and verifies the payload. The script is left as
  /// it was, so it can be applied to any number of payloads.
  mlir::LogicalResult apply(mlir::ModuleOp payload,
                            const ApplyOptions &options = {}) const;

private:
  explicit Script(mlir::OwningOpRef<mlir::ModuleOp> module)
      : module(std::move(module)) {}

  mlir::OwningOpRef<mlir::ModuleOp> module;
};

} // namespace baton

#endif // BATON_SCHEDULE_SCRIPT_H
