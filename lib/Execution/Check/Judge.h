// Decides whether rounding explains how a kernel differs from the reference.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_JUDGE_H
#define BATON_LIB_EXECUTION_CHECK_JUDGE_H

#include "Check/Evidence.h"
#include "Check/Probe.h"
#include "baton/Execution/Reference.h"

namespace baton {

/// For use in a child process only.
class Judge {
public:
  /// `object` is the noisy reference. `evidence` may be null.
  Judge(const Suite &suite, llvm::StringRef object, const Evidence *evidence,
        Seconds timeLimit)
      : suite(suite), object(object), evidence(evidence), timeLimit(timeLimit) {
  }

  /// Samples noise until it explains the case's actual outputs, or clearly does
  /// not. Sets the case's `isWrong`.
  llvm::Error judge(unsigned number);

private:
  void sample(unsigned number, llvm::MutableArrayRef<Tolerance> tolerances);
  bool isDecided(unsigned number, const Mismatch &mismatch) const;

  const Suite &suite;
  llvm::StringRef object;
  const Evidence *evidence;
  Seconds timeLimit;
  std::unique_ptr<Probe> probe;
};

/// The first element of a case's actual outputs that the noise so far does not
/// explain.
std::optional<Mismatch>
findMismatch(const Suite &suite, unsigned number,
             llvm::MutableArrayRef<Tolerance> tolerances);

/// Describes an output that is all NaN or undefined in the first case, if any.
std::string findUselessOutput(const Suite &suite);

/// Such as "result 0".
llvm::SmallVector<std::string> getOutputNames(const Suite &suite);

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_JUDGE_H
