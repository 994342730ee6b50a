// Suggests what a misspelt name was meant to be.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SUPPORT_NEARESTNAME_H
#define BATON_SUPPORT_NEARESTNAME_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace baton {

/// The candidate that `name` is most likely a misspelling of, or "".
llvm::StringRef findNearestName(llvm::StringRef name,
                                llvm::ArrayRef<llvm::StringRef> candidates);

} // namespace baton

#endif // BATON_SUPPORT_NEARESTNAME_H
