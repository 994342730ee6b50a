// Fills an argument with the values of one case.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_DRAW_H
#define BATON_LIB_EXECUTION_CHECK_DRAW_H

#include "Check/Domain.h"
#include "Check/Rounds.h"

namespace baton {

/// The values depend on these parameters alone, so that each process can draw
/// them for itself. A typical case needs no `traits`.
void drawArgument(const Array &array, unsigned position, Case which,
                  const Domain &domain, const Traits &traits, uint64_t seed);

/// A bound for indices that are valid in every dimension larger than 1.
int64_t guessIndexBound(const Workload &workload);

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_DRAW_H
