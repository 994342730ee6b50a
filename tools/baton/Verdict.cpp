// Reports what a check has found.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Verdict.h"
#include "BlameHint.h"

using namespace mlir;
using namespace baton;

llvm::Error baton::reportVerdict(Job &job, llvm::Expected<Verdict> &verdict,
                                 const JobFlags &flags, const DataFlags &data,
                                 bool canBlame) {
  if (!verdict && !verdict.errorIsA<ChildDied>())
    return verdict.takeError();
  Location loc = job.getEntry()->getLoc();
  if (!verdict || verdict->mismatch) {
    emitError(loc) << (verdict
                           ? "wrong result: " + verdict->mismatch->describe()
                           : toString(verdict.takeError()));
    if (canBlame)
      suggestBlame(job, flags, data);
    return diagnosed();
  }
  if (!verdict->doubt.empty())
    return cannotCheck(verdict->doubt);
  for (const std::string &name : verdict->zeroOutputs)
    emitWarning(loc) << name << " was zero for every input that was tried";
  return llvm::Error::success();
}

std::string baton::describeVerified(size_t uncheckedElements) {
  std::string text = "verified   yes";
  if (uncheckedElements > 0)
    text += ", but for " + std::to_string(uncheckedElements) +
            " elements that are NaN or undefined in the reference, or lost in "
            "rounding";
  return text;
}
