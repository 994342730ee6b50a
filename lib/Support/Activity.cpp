// What this thread is doing, for a program that reports its own crashes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Support/Activity.h"
#include "mlir/IR/BuiltinAttributes.h"

using namespace mlir;
using baton::Activity;

static thread_local const Activity *innermost;

Activity::Activity(Report report)
    : report(std::move(report)), outer(std::exchange(innermost, this)) {}

Activity::Activity(Location location, const char *doing)
    : Activity([=](raw_ostream &stream, StringRef ending) {
        printPosition(stream, location);
        stream << ": error: while " << doing << ", MLIR " << ending << "\n";
      }) {}

Activity::~Activity() { innermost = outer; }

bool Activity::reportInnermost(raw_ostream &stream, StringRef ending) {
  if (innermost)
    innermost->report(stream, ending);
  return innermost;
}

void baton::printPosition(raw_ostream &stream, Location location) {
  if (auto name = dyn_cast<NameLoc>(location))
    return printPosition(stream, name.getChildLoc());
  if (auto opaque = dyn_cast<OpaqueLoc>(location))
    return printPosition(stream, opaque.getFallbackLocation());
  if (auto call = dyn_cast<CallSiteLoc>(location))
    return printPosition(stream, call.getCallee());
  if (auto fused = dyn_cast<FusedLoc>(location);
      fused && !fused.getLocations().empty())
    return printPosition(stream, fused.getLocations().front());
  if (auto file = dyn_cast<FileLineColRange>(location))
    stream << file.getFilename().getValue() << ':' << file.getStartLine() << ':'
           << file.getStartColumn();
  else
    stream << "<unknown>";
}
