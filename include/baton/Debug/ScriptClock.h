// Times a script without the time spent watching it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_SCRIPTCLOCK_H
#define BATON_DEBUG_SCRIPTCLOCK_H

#include <chrono>

namespace baton {

class ScriptClock {
  using Clock = std::chrono::steady_clock;

public:
  /// The clock stands still while this lives.
  class Pause {
  public:
    explicit Pause(ScriptClock &clock) : clock(clock) {
      clock.elapsed += Clock::now() - clock.resumed;
    }
    ~Pause() { clock.resumed = Clock::now(); }

    /// The time at which it stopped.
    double getSeconds() const { return clock.elapsed.count(); }

  private:
    ScriptClock &clock;
  };

private:
  Clock::time_point resumed = Clock::now();
  std::chrono::duration<double> elapsed{};
};

} // namespace baton

#endif // BATON_DEBUG_SCRIPTCLOCK_H
