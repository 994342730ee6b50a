// Ranks script ops by the time that they take.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Debug/Profile.h"
#include "baton/Support/Activity.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace baton;
using namespace std::chrono_literals;

LogicalResult Profiler::before(const Step &) {
  open.push_back({ScriptClock::Pause(clock).getTime()});
  return success();
}

LogicalResult Profiler::after(const Step &step,
                              DiagnosedSilenceableFailure &outcome) {
  ScriptClock::Pause pause(clock);
  Seconds time = pause.getTime() - open.back().start;
  Row &row = rows[{step.op->getLoc(), step.op->getName()}];
  if (row.runs++ == 0)
    row.title = step.getTitle();
  row.failures += !outcome.succeeded();
  row.total += time;
  row.self += time - open.back().inner;
  open.pop_back();
  if (!open.empty())
    open.back().inner += time;
  return success();
}

void Profiler::print(raw_ostream &stream) const {
  auto ranked = llvm::to_vector(llvm::make_pointer_range(rows));
  llvm::sort(ranked, [](const auto *left, const auto *right) {
    return left->second.self > right->second.self;
  });
  Seconds all{};
  for (const Row &row : llvm::make_second_range(rows))
    all += row.self;
  stream << "   self ms  share   total ms     runs   failed  op\n";
  for (const auto &[key, row] : llvm::make_pointee_range(ranked)) {
    stream << llvm::formatv("{0,10:f3} {1,6:p1} {2,10:f3} {3,8} {4,8}  {5} at ",
                            row.self / 1ms, all > 0s ? row.self / all : 0,
                            row.total / 1ms, row.runs, row.failures, row.title);
    printPosition(stream, key.first);
    stream << "\n";
  }
}
