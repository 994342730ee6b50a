// What GCC 16's code calls and Debian 12's libstdc++ lacks.
//
// libMLIR loads the system's libstdc++. A second, static copy would have error
// categories of its own, so the few missing functions are defined here instead.
// test/install/package.test fails when another one is needed.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include <cxxabi.h>
#include <exception>
#include <string>

template void std::string::_M_replace_cold(char *, size_type, const char *,
                                           size_type, size_type);

/// Called when an exception reaches a function that is `noexcept`.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[noreturn]] void __cxa_call_terminate(void *exception) noexcept {
  abi::__cxa_begin_catch(exception);
  std::terminate();
}
