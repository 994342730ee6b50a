// From a job to machine code, and to the data that it runs on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_KERNEL_H
#define BATON_TOOLS_BATON_KERNEL_H

#include "Job.h"
#include "baton/Execution/CodeGen.h"
#include "baton/Execution/Reference.h"

namespace baton {

/// Reports the error, if there is one.
template <typename T>
mlir::FailureOr<T> reported(llvm::Expected<T> value) {
  if (value)
    return std::move(*value);
  reportFailure(value.takeError());
  return mlir::failure();
}

mlir::FailureOr<Signature> getSignature(Job &job);

/// A copy of the payload that remembers its signature, ready for a script.
mlir::OwningOpRef<mlir::ModuleOp> startKernel(Job &job,
                                              const Signature &signature);

/// Lowers a payload at any stage with `@baton_lower`, and compiles it.
mlir::FailureOr<std::string> finishKernel(Job &job, mlir::ModuleOp scheduled,
                                          CodeOptions options);

/// Both of those, with the job's script in between.
mlir::FailureOr<std::string> buildKernel(Job &job, const Signature &signature,
                                         const CodeOptions &options);

/// What any command that runs a kernel needs.
struct DataFlags {
  explicit DataFlags(Command &command);

  llvm::cl::list<std::string> shapes, inputs;
  llvm::cl::opt<uint64_t> seed;
  TimeoutFlag timeout;
};

/// The path in an --input. Sets `position` if the flag names an argument.
llvm::StringRef splitInputFlag(llvm::StringRef flag, size_t &position);

/// Sets `inputs` as the flags say, if this machine can run the job's target.
ExitStatus loadInputs(Job &job, const DataFlags &flags,
                      std::optional<Inputs> &inputs);

/// Lowers the payload with `@baton_lower_reference`, and runs it.
mlir::FailureOr<Reference> computeReference(Job &job, Inputs inputs,
                                            const DataFlags &flags);

} // namespace baton

#endif // BATON_TOOLS_BATON_KERNEL_H
