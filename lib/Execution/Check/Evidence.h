// What the cases of a check have shown about each element of the outputs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_EVIDENCE_H
#define BATON_LIB_EXECUTION_CHECK_EVIDENCE_H

#include "Check/Suite.h"

namespace baton {

/// A kernel that no case refutes is not yet verified: the tolerances may have
/// been too wide, or the results all NaN or zero.
class Evidence {
public:
  static llvm::Expected<Evidence> create(const Suite &suite);

  /// Each takes note of a case that the kernel has passed. Child processes may
  /// call them at the same time.
  void addIdentical(unsigned number) const;
  void addAccepted(unsigned number, llvm::ArrayRef<Tolerance> tolerances) const;

  struct Summary {
    /// How many elements were never shown to be right, and of those, how many
    /// differed from the reference.
    size_t unchecked = 0, differing = 0;
    /// Whether any element that agreed was not zero.
    bool hasNonzero = false;
  };
  Summary summarize(size_t output) const;

private:
  explicit Evidence(const Suite &suite) : suite(&suite) {}
  void add(unsigned number, llvm::ArrayRef<Tolerance> tolerances,
           const Outputs *actual) const;

  const Suite *suite;
  /// For each output, a byte of flags for each element.
  std::vector<Array> flags;
};

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_EVIDENCE_H
