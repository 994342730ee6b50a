// What the tuner prints while it works.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_TUNEPROGRESS_H
#define BATON_TOOLS_BATON_TUNEPROGRESS_H

#include "baton/Tuning/History.h"

namespace baton {

/// On standard error: one line that changes if that is a terminal, and else a
/// line for each trial.
class Progress {
public:
  /// `end` is by `getNow`, and `trials` is how many there will be at most.
  Progress(const History &history, double end, size_t trials);
  ~Progress() { clear(); }

  /// For the trial that was last added to the history.
  void showTrial();
  void showActivity(llvm::StringRef activity);
  /// Makes room for other messages.
  void clear();

private:
  std::string describeState() const;
  void redraw(llvm::StringRef line);

  const History &history;
  double start, end;
  size_t firstTrial, lastTrial;
  bool isTerminal, isDrawn = false;
};

} // namespace baton

#endif // BATON_TOOLS_BATON_TUNEPROGRESS_H
