// Lengths of time, and points in it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Support/Clock.h"
#include "llvm/Support/FormatVariadic.h"

std::string baton::formatSeconds(double seconds) {
  if (seconds < 1e-3)
    return llvm::formatv("{0:f3} us", seconds * 1e6);
  if (seconds < 1)
    return llvm::formatv("{0:f3} ms", seconds * 1e3);
  return llvm::formatv("{0:f3} s", seconds);
}
