// The unscheduled payload's results, against which kernels are checked.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_EXECUTION_REFERENCE_H
#define BATON_EXECUTION_REFERENCE_H

#include "baton/Execution/Runner.h"
#include "baton/Execution/Tolerance.h"
#include "baton/Target/Target.h"

namespace baton {

/// The first element that is out of tolerance.
struct Mismatch {
  /// Such as "result 0", "[2, 7]", and the two values.
  std::string output, index, expected, actual;
  double distance = 0, tolerance = 0;
  /// How many elements are out of tolerance, and how many there are.
  size_t count = 0, total = 0;

  std::string describe() const;
};

struct Verdict {
  std::optional<Mismatch> mismatch;
  /// The run that had a mismatch, or else the run that was timed.
  Run run;
};

/// Computed once, and then good for any number of kernels, in this process or
/// in its children.
class Reference {
public:
  /// Runs `lowered`, which is the payload after the reference lowering. If it
  /// crashes or gives NaN, random inputs are regenerated from the next domain.
  /// Fails if an output is still all NaN, since any kernel would match that.
  static llvm::Expected<Reference> compute(mlir::ModuleOp lowered,
                                           const Target &target, Inputs inputs,
                                           Seconds timeLimit);

  const Inputs &getInputs() const { return inputs; }
  const Outputs &getOutputs() const { return run.outputs; }
  /// Of one call.
  Seconds getTime() const { return run.time; }
  /// How many output elements cannot be checked, because they are NaN or too
  /// sensitive to rounding.
  size_t countUnchecked() const;

  /// Runs a kernel in both placements, and compares its outputs. A crash, a
  /// stray access or a hang is a `ChildDied` error.
  llvm::Expected<Verdict> check(llvm::StringRef object, Seconds timing,
                                Seconds timeLimit);

  /// If a mismatch could be due to an underestimated tolerance, samples more
  /// rounding noise and compares again.
  llvm::Expected<std::optional<Mismatch>> compare(const Outputs &outputs);

private:
  Reference(Inputs inputs, Seconds timeLimit)
      : inputs(std::move(inputs)), timeLimit(timeLimit) {}

  llvm::Error runInBestDomain(llvm::StringRef object);
  llvm::Error sampleNoise(unsigned samples);
  llvm::Error findUndefinedIntegers(llvm::StringRef object);
  std::optional<Mismatch> findMismatch(const Outputs &outputs) const;

  Inputs inputs;
  Seconds timeLimit;
  Run run;
  std::string noisyObject;
  unsigned noiseSamples = 0;
  /// One for each output.
  std::vector<Tolerance> tolerances;
};

} // namespace baton

#endif // BATON_EXECUTION_REFERENCE_H
