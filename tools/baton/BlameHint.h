// Suggests the `baton blame` command for a wrong result.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_BLAMEHINT_H
#define BATON_TOOLS_BATON_BLAMEHINT_H

#include "Flags.h"

namespace baton {

/// Prints, on standard error, the `baton blame` command for this job and data,
/// with `choices` fixed as well as those in --set.
void suggestBlame(const Job &job, const JobFlags &flags, const DataFlags &data,
                  const ChoiceValues &choices = {});

} // namespace baton

#endif // BATON_TOOLS_BATON_BLAMEHINT_H
