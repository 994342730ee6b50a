// The data that a job's kernel runs on, and the results that it should give.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DRIVER_DATA_H
#define BATON_DRIVER_DATA_H

#include "baton/Driver/Kernel.h"
#include "baton/Execution/Reference.h"

namespace baton {

struct DataOptions {
  /// A shape such as "4x8" for each argument that has dynamic extents and no
  /// input file.
  std::vector<std::string> shapes;
  /// Each is `[N=]FILE.npy`: data for argument N, or for the next one.
  std::vector<std::string> inputs;
  /// The seed for the arguments without a file, which are random.
  uint64_t seed = 0;
  /// For one run of a kernel or of the reference.
  Seconds timeLimit = std::chrono::minutes(5);
};

/// The path in one of `DataOptions::inputs`. Sets `position` if it has an N.
llvm::StringRef splitInput(llvm::StringRef input, size_t &position);

/// Fails unless this machine can run the job's target.
llvm::Expected<Inputs> loadInputs(Job &job, const DataOptions &options);

/// A job for the payload at `path`, which `job` is to be checked against. Fails
/// unless the two take and give the same arrays.
llvm::Expected<std::unique_ptr<Job>> loadOriginal(const Job &job,
                                                  llvm::StringRef path);

/// Builds the reference from the job's unscheduled payload, and runs it.
llvm::Expected<Reference> computeReference(Job &job, Inputs inputs,
                                           Seconds timeLimit,
                                           bool timesScalarLoops = false);

/// What `baton compile` writes.
struct ExportedCode {
  mlir::ModuleOp lowered;
  llvm::StringRef bytes, symbol;
  CodeFormat format;
  bool isLibrary;
};
llvm::Expected<Verdict> checkExported(Job &job, const DataOptions &options,
                                      ExportedCode code);

/// Writes the arguments that gave a mismatch, as PREFIX0.npy and so on.
llvm::Error saveArguments(const Reference &reference, const Mismatch &mismatch,
                          llvm::StringRef prefix);

} // namespace baton

#endif // BATON_DRIVER_DATA_H
