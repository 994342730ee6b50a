// What the tuner prints while it works.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_TUNEPROGRESS_H
#define BATON_TOOLS_BATON_TUNEPROGRESS_H

#include "baton/Tuning/TuningObserver.h"
#include "llvm/Support/raw_ostream.h"

namespace baton {

/// Prints progress on standard error: one updating line on a terminal, and
/// otherwise a line for each trial.
class Progress : public TuningObserver {
public:
  void start(const History &trials, Instant until, size_t mostTrials) override;
  void addTrial() override;
  void setActivity(llvm::StringRef activity) override;
  void warn(const llvm::Twine &message) override;
  void relay(llvm::StringRef text) override;

  /// Erases the progress line, so that other messages can be printed.
  void clear();

private:
  std::string describeState() const;
  void redraw(llvm::StringRef line);

  const History *history = nullptr;
  Instant begin, end;
  size_t firstTrial = 0, lastTrial = 0;
  bool isTerminal = llvm::errs().is_displayed(), isDrawn = false;
};

} // namespace baton

#endif // BATON_TOOLS_BATON_TUNEPROGRESS_H
