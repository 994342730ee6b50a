// What the tuner prints while it works.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TuneProgress.h"
#include "TuneMeasurer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace baton;

Progress::Progress(const History &history, double end, size_t trials)
    : history(history), start(getNow()), end(end),
      firstTrial(history.getTrials().size()), lastTrial(trials),
      isTerminal(errs().is_displayed()) {}

void Progress::clear() {
  if (std::exchange(isDrawn, false))
    errs() << "\r\x1b[K";
}

void Progress::redraw(StringRef line) {
  // A line that wraps cannot be drawn over.
  unsigned columns = sys::Process::StandardErrColumns();
  errs() << "\r" + line.take_front((columns ? columns : 80) - 1) + "\x1b[K";
  isDrawn = true;
}

std::string Progress::describeState() const {
  size_t done = history.getTrials().size();
  std::string state = utostr(done);
  if (lastTrial != SIZE_MAX)
    state += "/" + utostr(lastTrial);
  state += " trials";
  for (const Trial *leader : history.getLeaders(1)) {
    state += ", best " + formatSeconds(leader->score);
    if (const Trial *standard = history.getDefault())
      state += formatv(" ({0:f2}x the default)",
                       history.getScore(*standard) / leader->score);
  }
  double left = end - getNow();
  if (lastTrial != SIZE_MAX && done > firstTrial)
    left = std::min(left, (getNow() - start) / (done - firstTrial) *
                              (lastTrial - std::min(done, lastTrial)));
  if (std::isfinite(left))
    state += formatv(", {0:f0} s left", std::max(left, 0.0));
  return state;
}

void Progress::showActivity(StringRef activity) {
  if (isTerminal)
    redraw(describeState() + ": " + activity.str());
  else
    errs() << activity + "\n";
}

void Progress::showTrial() {
  if (isTerminal)
    return redraw(describeState());
  const Trial &trial = history.getTrials().back();
  double score = trial.outcome == Outcome::Cut ? 0 : history.getScore(trial);
  errs() << formatv("trial {0}: {1}{2}: {3}{4}\n", history.getTrials().size(),
                    getName(trial.outcome),
                    score > 0 ? " " + formatSeconds(score) : "",
                    describe(trial.point),
                    trial.message.empty() ? "" : ": " + trial.message)
                .str();
}
