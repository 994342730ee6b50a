// The libraries that compiled code may need.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_SYSTEMLIBRARIES_H
#define BATON_LIB_EXECUTION_SYSTEMLIBRARIES_H

#include "llvm/ADT/StringRef.h"

namespace baton {

constexpr llvm::StringLiteral openMPLibrary = "libomp.so.5";

/// Whether an object names the call that starts a team of threads.
inline bool needsOpenMP(llvm::StringRef object) {
  return object.contains("__kmpc_fork_call");
}

} // namespace baton

#endif // BATON_LIB_EXECUTION_SYSTEMLIBRARIES_H
