// Random numbers of many sizes, for one element type.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_VALUES_H
#define BATON_LIB_EXECUTION_CHECK_VALUES_H

#include "Check/Traits.h"

namespace baton {

/// SplitMix64. The C++ standard does not specify its distributions' output, and
/// its engines are slow to seed.
class Random {
public:
  explicit Random(uint64_t seed) : state(seed) {}

  uint64_t next() {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }
  /// An independent stream, which does not advance this one.
  Random fork(uint64_t key) const {
    return Random(Random(state + Random(key).next()).next());
  }
  uint64_t below(uint64_t bound) {
    return static_cast<__uint128_t>(next()) * bound >> 64;
  }
  /// Both ends are included.
  int64_t between(int64_t low, int64_t high) {
    return low + below(high - low + 1);
  }
  int sign() { return int(next() & 2) - 1; }
  /// From 0.5 up to 1.
  double fraction() { return 0.5 + int64_t(next() >> 12) * 0x1p-53; }

private:
  uint64_t state;
};

class WideFloats {
public:
  enum Span {
    /// The payload's own arithmetic is unlikely to overflow or underflow.
    Moderate,
    /// Down to the subnormal numbers, but none that is large.
    Small,
    Full
  };
  WideFloats(const llvm::fltSemantics &type, const Traits &traits, Span span);

  double draw(Random &random) const;
  /// A power of two within the span.
  double drawScale(Random &random) const;

private:
  int precision, lowest, highest;
  /// The payload's constants and the type's limits, with their neighbours.
  std::vector<double> edges;
  llvm::ArrayRef<double> solutions;
};

class WideIntegers {
public:
  WideIntegers(unsigned width, const Traits &traits);

  int64_t draw(Random &random) const;

private:
  unsigned width;
  std::vector<int64_t> edges;
  llvm::ArrayRef<double> solutions;
};

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_VALUES_H
