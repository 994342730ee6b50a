// The cases of one check, and what is known about each.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_SUITE_H
#define BATON_LIB_EXECUTION_CHECK_SUITE_H

#include "Check/Domain.h"
#include "Check/Hazards.h"
#include "Check/RoundingNoise.h"
#include "Check/Rounds.h"
#include "Check/Tolerance.h"
#include "baton/Execution/Runner.h"

namespace baton {

/// Child processes do the work, so all that they find is in shared memory.
/// Inputs are not stored, as each process can draw them again.
class Suite {
public:
  struct State {
    enum : uint8_t { New, Computed, Unsuitable, Skipped } progress;
    /// What the reference met, if it had to stop or some value was undefined.
    /// A mismatch then proves nothing.
    std::optional<size_t> hazard;
    int signal;
    /// Of one call of the reference.
    Seconds time;
    /// Whether the reference reads uninitialized memory.
    bool hasUndefined;
    /// For the first case only: whether all results are zero, and if so,
    /// whether the reference got them without reading an argument.
    bool isZero, ignoresArguments;
    /// Whether rounding could lead to an overflow or a hazard. A mismatch then
    /// proves nothing either.
    bool isUnstable;
    unsigned samples;
    NoiseControl::Flags sites;

    /// These are about the kernel that is being checked.
    bool isRunning, hasRun, differs, isWrong, neededExcuse;

    bool isExcused() const { return hazard || isUnstable; }
  };

  static llvm::Expected<std::unique_ptr<Suite>>
  create(Inputs inputs, Traits traits, std::vector<Hazard> hazards);

  State &getState(unsigned number) const;
  /// One for each argument.
  llvm::MutableArrayRef<Domain> getDomains(unsigned number) const;
  Outputs getExpected(unsigned number) const { return slice(expected, number); }
  /// The kernel's outputs, if they differ from those expected.
  Outputs getActual(unsigned number) const { return slice(actual, number); }
  std::vector<Tolerance> getTolerances(unsigned number) const;

  /// What the outputs of one case take up here.
  uint64_t getCaseBytes() const;
  /// Frees the memory of a case, which is then new again.
  void forget(unsigned number) const;

  /// The arguments that get random values. Those that the user gave keep
  /// theirs, unless the results for them are all zero, and so prove little.
  llvm::SmallVector<unsigned> getDrawn(unsigned number) const;
  /// One, if no argument is drawn.
  size_t countCases() const { return getDrawn(1).empty() ? 1 : cases.size(); }

  /// Gives the arguments of a case to `runner`, or one of them to `array`.
  void draw(unsigned number, unsigned position, const Array &array) const;
  void draw(unsigned number, Runner &runner) const;

  /// Whether to skip a case, in a pass over them that began at `start`.
  bool isOverdue(unsigned number, Instant start) const;

  /// Shares the cases out among child processes, which take them in order. Each
  /// has its own copy of what `work` refers to.
  llvm::Error forEach(llvm::StringRef subject, llvm::ArrayRef<unsigned> numbers,
                      Seconds timeLimit, bool inParallel,
                      llvm::function_ref<llvm::Error(unsigned)> work) const;

  const Inputs inputs;
  const Traits traits;
  const std::vector<Hazard> hazards;
  const std::vector<Case> cases;

private:
  Suite(Inputs inputs, Traits traits, std::vector<Hazard> hazards);

  /// For each output, the arrays of all cases.
  struct Stack {
    mlir::Type element;
    Shape shape;
    size_t stride;
    Mapping memory;
  };
  llvm::Error addStack(std::vector<Stack> &stacks, mlir::Type element,
                       const Shape &shape) const;
  static Outputs slice(llvm::ArrayRef<Stack> stacks, unsigned number);

  Mapping states, domains;
  std::vector<Stack> expected, actual, noise;
};

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_SUITE_H
