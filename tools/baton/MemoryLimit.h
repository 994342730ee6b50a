// Makes a runaway script op fail before the operating system kills the process.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_MEMORYLIMIT_H
#define BATON_TOOLS_BATON_MEMORYLIMIT_H

#include <sys/resource.h>

namespace baton {

/// While this lives, the process may grow by half of the memory that the
/// machine or its container has. Past that an allocation fails, which is a
/// crash that can be reported, whereas the out-of-memory killer's signal cannot
/// be caught.
class MemoryLimit {
public:
  MemoryLimit();
  ~MemoryLimit();

private:
  rlimit previous;
};

} // namespace baton

#endif // BATON_TOOLS_BATON_MEMORYLIMIT_H
