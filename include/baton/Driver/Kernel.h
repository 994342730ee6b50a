// From a job to machine code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DRIVER_KERNEL_H
#define BATON_DRIVER_KERNEL_H

#include "baton/Driver/Job.h"
#include "baton/Execution/CodeGen.h"
#include "baton/Transforms/Lowering/Signature.h"

namespace baton {

constexpr llvm::StringLiteral finalLowering = "baton_lower";
constexpr llvm::StringLiteral referenceLowering = "baton_lower_reference";

llvm::Expected<Signature> getSignature(const Job &job);

/// A copy of the payload with its signature recorded, ready for a script.
mlir::OwningOpRef<mlir::ModuleOp> startKernel(const Job &job,
                                              const Signature &signature);

enum class Stage { Schedule, Lower, Generate };

/// A script failed at this stage of a build.
struct StageFailed : llvm::ErrorInfo<StageFailed, Diagnosed> {
  explicit StageFailed(Stage stage) : stage(stage) {}
  const Stage stage;
  static inline char ID; // NOLINT(readability-identifier-naming): LLVM's name.
};

struct BuildOptions {
  Stage first = Stage::Schedule, last = Stage::Generate;
  /// As for `Job::schedule`.
  ApplyOptions schedule;
  /// Null for the library's `finalLowering`.
  const Script *lowering = nullptr;
  CodeOptions code;
};

/// Takes `module` through the stages, in place. Returns the code if the last
/// stage generates it, and else "".
llvm::Expected<std::string> buildKernel(Job &job, mlir::ModuleOp module,
                                        const BuildOptions &options);

} // namespace baton

#endif // BATON_DRIVER_KERNEL_H
