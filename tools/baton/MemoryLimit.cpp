// Makes a runaway script op fail before the operating system kills the process.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MemoryLimit.h"
#include "llvm/Support/MemoryBuffer.h"

#include <unistd.h>

using namespace llvm;
using namespace baton;

static std::optional<uint64_t> readFirstNumber(const char *path) {
  auto file = MemoryBuffer::getFileAsStream(path);
  StringRef text = file ? (*file)->getBuffer() : "";
  uint64_t number = 0;
  if (text.consumeInteger(10, number))
    return std::nullopt;
  return number;
}

MemoryLimit::MemoryLimit() {
  static const uint64_t page = sysconf(_SC_PAGESIZE);
  static const uint64_t memory = std::min<uint64_t>(
      sysconf(_SC_PHYS_PAGES) * page,
      readFirstNumber("/sys/fs/cgroup/memory.max").value_or(UINT64_MAX));
  getrlimit(RLIMIT_AS, &previous);
  if (std::optional<uint64_t> pages = readFirstNumber("/proc/self/statm")) {
    rlimit limit = previous;
    limit.rlim_cur =
        std::min<rlim_t>(limit.rlim_cur, *pages * page + memory / 2);
    setrlimit(RLIMIT_AS, &limit);
  }
}

MemoryLimit::~MemoryLimit() { setrlimit(RLIMIT_AS, &previous); }
