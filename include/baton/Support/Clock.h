// Lengths of time, and points in it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SUPPORT_CLOCK_H
#define BATON_SUPPORT_CLOCK_H

#include <chrono>
#include <limits>
#include <string>

namespace baton {

using Seconds = std::chrono::duration<double>;
using Instant = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

constexpr Seconds noTimeLimit(0);
constexpr Seconds forever(std::numeric_limits<double>::infinity());
constexpr Instant noDeadline(forever);

inline Instant getNow() { return std::chrono::steady_clock::now(); }

/// Since 1970.
inline Seconds getTimeOfDay() {
  return std::chrono::system_clock::now().time_since_epoch();
}

/// Such as "2.659 ms".
std::string formatSeconds(double seconds);

} // namespace baton

#endif // BATON_SUPPORT_CLOCK_H
