// Wraps a function of libMLIR that needs a hook and has none.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_LSP_SERVER_INTERPOSE_H
#define BATON_TOOLS_BATON_LSP_SERVER_INTERPOSE_H

// When an executable defines a function that libMLIR also does, the dynamic
// linker gives the library's own calls to the executable's definition.

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

#include <dlfcn.h>

namespace baton {

/// libMLIR's definition of the function with this mangled name. A method takes
/// `this` as its first argument.
template <typename Function>
Function *findOriginal(const char *name) {
  void *address = dlsym(RTLD_NEXT, name);
  if (!address)
    llvm::reportFatalUsageError(llvm::Twine("libMLIR does not define ") + name);
  return reinterpret_cast<Function *>(address);
}

} // namespace baton

#endif // BATON_TOOLS_BATON_LSP_SERVER_INTERPOSE_H
