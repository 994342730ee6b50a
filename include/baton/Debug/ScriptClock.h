// Times a script, excluding the time that its observers take.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_SCRIPTCLOCK_H
#define BATON_DEBUG_SCRIPTCLOCK_H

#include <chrono>

namespace baton {

class ScriptClock {
  using Clock = std::chrono::steady_clock;

public:
  /// Stops the clock for its lifetime.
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
