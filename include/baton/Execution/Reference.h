// The unscheduled payload's results, against which kernels are checked.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_EXECUTION_REFERENCE_H
#define BATON_EXECUTION_REFERENCE_H

#include "baton/Execution/Runner.h"
#include "baton/Target/Target.h"

namespace baton {

class Evidence;
class Suite;

/// The first element that is out of tolerance.
struct Mismatch {
  /// Such as "result 0", "[2, 7]", and the two values.
  std::string output, index, expected, actual;
  /// Completes "with random inputs ...", and numbers the case that had those.
  std::string inputs;
  unsigned caseNumber = 0;
  double distance = 0, tolerance = 0;
  /// How many elements are out of tolerance, and how many there are.
  size_t count = 0, total = 0;

  std::string describe() const;
};

/// The kernel is verified if there is neither a mismatch nor a doubt.
struct Verdict {
  std::optional<Mismatch> mismatch;
  /// Why the check cannot tell whether the kernel is right.
  std::string doubt;
  /// The outputs that were zero for every input, although others were not.
  llvm::SmallVector<std::string> zeroOutputs;
  /// How many output elements were never shown to be right.
  size_t unchecked = 0;
  /// How many sets of inputs the kernel ran on.
  size_t cases = 0;
  /// The last run, on typical inputs.
  Run run;
};

/// The error for a doubt.
inline llvm::Error cannotCheck(const llvm::Twine &reason) {
  return llvm::createStringError("cannot check the kernel: " + reason);
}

struct CheckOptions {
  /// As for `runKernel`.
  Seconds timing{}, timeLimit = noTimeLimit;
  /// How many bytes the kernel may allocate, if that is limited.
  std::optional<uint64_t> memoryLimit = {};
};

/// Good for any number of kernels. It computes results as they are first
/// needed. docs/checking.md describes the method.
class Reference {
public:
  struct Options {
    /// Takes a module to the LLVM dialect, with no optimization.
    llvm::function_ref<mlir::LogicalResult(mlir::ModuleOp)> lower;
    /// For one run.
    Seconds timeLimit;
    /// Whether `getTime` is for people to read, and not just for time limits.
    bool timesScalarLoops = false;
  };

  /// `entry` is in a copy of the payload that has been through
  /// `@baton_decompose`, which this changes. Fails if no inputs suit it, or if
  /// an output is all undefined.
  static llvm::Expected<Reference> create(mlir::FunctionOpInterface entry,
                                          Inputs inputs,
                                          const Options &options);
  Reference(Reference &&);
  Reference &operator=(Reference &&);
  ~Reference();

  /// The typical inputs, as they suit the payload.
  const Inputs &getInputs() const;
  /// The arguments of a mismatch's case.
  llvm::Expected<std::vector<Array>>
  getArguments(const Mismatch &mismatch) const;
  /// Of one call, and whether that was of scalar loops.
  Seconds getTime() const { return time; }
  bool isTimeScalar() const { return timeIsScalar; }

  /// Runs a kernel on every case, and then times it. If it crashes, strays or
  /// hangs, the error is a `ChildDied`.
  llvm::Expected<Verdict> check(const Executable &kernel,
                                const CheckOptions &options);

  /// Fails if an output is all NaN or undefined for the typical inputs.
  llvm::Error checkTypicalOutputs() const;

  /// The cheap parts of `check`, for a search. The first compares the outputs
  /// for `getInputs`, and the second runs the kernel on whole numbers.
  llvm::Expected<std::optional<Mismatch>> compare(const Outputs &outputs);
  llvm::Expected<std::optional<Mismatch>>
  checkBriefly(const Executable &kernel, const CheckOptions &options);

private:
  Reference();

  llvm::Error compute(llvm::ArrayRef<unsigned> numbers);
  llvm::Error checkFirstCase() const;
  llvm::Error runCases(const Executable &kernel,
                       llvm::ArrayRef<unsigned> numbers,
                       const CheckOptions &options, const Evidence *evidence);
  llvm::Expected<std::optional<Mismatch>>
  judge(llvm::ArrayRef<unsigned> numbers, const Evidence *evidence);
  void weigh(const Evidence &evidence, Verdict &verdict) const;

  std::unique_ptr<Suite> suite;
  std::string strictObject, noisyObject;
  Seconds timeLimit{}, time{};
  bool timeIsScalar = false;
  /// Times the scalar loops meanwhile, if the cases use vectorized ones.
  std::unique_ptr<Child> timer;
};

} // namespace baton

#endif // BATON_EXECUTION_REFERENCE_H
