// Reports what a check has found.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_VERDICT_H
#define BATON_TOOLS_BATON_VERDICT_H

#include "Flags.h"

namespace baton {

/// Warns of what was not checked, and fails unless the kernel is verified.
llvm::Error reportVerdict(Job &job, llvm::Expected<Verdict> &verdict,
                          const JobFlags &flags, const DataFlags &data,
                          bool canBlame = true);

/// The line that says so.
std::string describeVerified(size_t uncheckedElements);

} // namespace baton

#endif // BATON_TOOLS_BATON_VERDICT_H
