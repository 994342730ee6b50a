// The flags that bear on a trial.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TrialFlags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace baton;

TrialFlags::TrialFlags(Command &command)
    : job(command), data(command),
      timingSeconds(
          "time", cl::sub(command), cl::init(0.02), cl::value_desc("seconds"),
          cl::desc("How long to time a good candidate (default: 0.02)")),
      compileTimeout("compile-timeout", cl::sub(command), cl::init(0),
                     cl::value_desc("seconds"),
                     cl::desc("How long a candidate may take to build "
                              "(default: 10, or more for a large payload)")),
      memoryLimit("memory-limit", cl::sub(command), cl::init(4096),
                  cl::value_desc("MiB"),
                  cl::desc("How much a candidate's build or its kernel may "
                           "allocate (default: 4096)")) {
  data.seed.setDescription("Seeds the search and the random arguments");
}

std::string TrialFlags::describeLimits() const {
  SmallVector<std::string> limits;
  auto describe = [&](const auto &flag) {
    if (flag.getValue() != flag.getDefault().getValue())
      limits.push_back(llvm::to_string(
          format("--%s=%g", flag.ArgStr.data(), double(flag.getValue()))));
  };
  describe(data.timeout);
  describe(compileTimeout);
  describe(memoryLimit);
  return join(limits, " ");
}
