// Times a script, excluding the time that its observers take.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_SCRIPTCLOCK_H
#define BATON_DEBUG_SCRIPTCLOCK_H

#include "baton/Support/Clock.h"

namespace baton {

class ScriptClock {
public:
  /// Stops the clock for its lifetime.
  class Pause {
  public:
    explicit Pause(ScriptClock &clock) : clock(clock) {
      clock.elapsed += getNow() - clock.resumed;
    }
    ~Pause() { clock.resumed = getNow(); }

    /// The time at which it stopped.
    Seconds getTime() const { return clock.elapsed; }

  private:
    ScriptClock &clock;
  };

private:
  Instant resumed = getNow();
  Seconds elapsed{};
};

} // namespace baton

#endif // BATON_DEBUG_SCRIPTCLOCK_H
