// What the tuner prints while it works.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TuneProgress.h"
#include "Command.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace baton;

void Progress::start(const History &trials, Instant until, size_t mostTrials) {
  history = &trials;
  begin = getNow();
  end = until;
  firstTrial = trials.getTrials().size();
  lastTrial = mostTrials;
}

void Progress::warn(const Twine &message) {
  clear();
  baton::warn(message);
}

void Progress::relay(StringRef text) {
  clear();
  errs() << text;
}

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
  size_t done = history->getTrials().size();
  std::string state = utostr(done);
  if (lastTrial != SIZE_MAX)
    state += "/" + utostr(lastTrial);
  state += " trials";
  for (const Trial *leader : history->getLeaders(1)) {
    state += ", best " + formatSeconds(leader->score);
    if (const Trial *standard = history->getDefault())
      state += formatv(" ({0:f2}x the default)",
                       history->getScore(*standard) / leader->score);
  }
  Seconds left = end - getNow();
  if (lastTrial != SIZE_MAX && done > firstTrial)
    left = std::min(left, (getNow() - begin) / (done - firstTrial) *
                              (lastTrial - std::min(done, lastTrial)));
  if (left != forever)
    state += formatv(", {0:f0} s left", std::max(left.count(), 0.0));
  return state;
}

void Progress::setActivity(StringRef activity) {
  if (isTerminal)
    redraw(describeState() + ": " + activity.str());
  else
    errs() << activity + "\n";
}

void Progress::addTrial() {
  if (isTerminal)
    return redraw(describeState());
  const Trial &trial = history->getTrials().back();
  double score = trial.outcome == Outcome::Cut ? 0 : history->getScore(trial);
  errs() << formatv("trial {0}: {1}{2}: {3}{4}\n", history->getTrials().size(),
                    getName(trial.outcome),
                    score > 0 ? " " + formatSeconds(score) : "",
                    describe(trial.point),
                    trial.message.empty() ? "" : ": " + trial.message)
                .str();
}
