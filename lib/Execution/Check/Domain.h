// The values that an argument is restricted to, for the payload to be defined.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_DOMAIN_H
#define BATON_LIB_EXECUTION_CHECK_DOMAIN_H

#include "baton/Execution/Array.h"

namespace baton {

/// A domain starts unrestricted, and is narrowed each time that the reference
/// meets a hazard, or gives NaN.
struct Domain {
  /// A step along a list of ranges, in which 0 changes no value.
  uint8_t level = 0;
  /// If not 0, the argument holds integers below this, such as indices.
  int64_t bound = 0;
  /// Whether those go down to `-bound`, as Python's indices do, and not to 0.
  bool wraps = false;

  /// Returns false if nothing is left to try. `limit` is a hazard's. An
  /// argument that `isConfined` never gets larger values.
  bool narrow(bool isFloat, bool isConfined, int64_t limit);

  /// Whether integers are to come from their whole range, whatever the case, so
  /// that none is small and no two are equal.
  bool isScattered() const;

  /// Each moves a value into the domain.
  double restrict(double value) const;
  int64_t restrict(int64_t value, unsigned width) const;
};

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_DOMAIN_H
