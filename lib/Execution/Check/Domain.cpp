// The values that an argument is restricted to, for the payload to be defined.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Domain.h"
#include <cmath>

using namespace llvm;
using namespace baton;

namespace {
/// A value's magnitude is brought below 2^exponent, and then `sign` applies,
/// unless it is 0, and then `scale` and `offset`.
struct FloatRange {
  int exponent, sign;
  double scale = 1, offset = 0;
};

enum IntegerLevel : uint8_t {
  Any,
  /// Nor the least integer, which cannot be divided by -1.
  Nonzero,
  Scattered,
  Positive,
  /// Small enough to multiply.
  HalfWidth,
  Small,
  SmallAndPositive,
  One,
  Zero
};
} // namespace

/// These suit, in turn: conversions to i32, logarithms and roots, conversions
/// to i16 and to i8, asin, acosh, sums that must stay small, log(-x), and log(x
/// - c).
static constexpr FloatRange floatRanges[] = {
    {30, 0},          {30, 1}, {14, 0},      {6, 0},
    {6, 1},           {0, 0},  {0, 1},       {0, 1, 1, 1},
    {0, 1, 1.0 / 32}, {6, -1}, {6, 1, 1, 8}, {6, 1, 64, 1024}};

bool Domain::narrow(bool isFloat, bool isConfined, int64_t limit) {
  if (!isFloat && limit > 0 && level < SmallAndPositive &&
      (bound != 1 || wraps)) {
    bool isFirst = bound == 0;
    // If the hazard's own limit is not enough, there is arithmetic in between.
    bound = isFirst ? limit : std::min(limit, wraps ? bound : (bound + 1) / 2);
    wraps = isFirst;
    return true;
  }
  if (level == (isFloat ? std::size(floatRanges) : size_t(Zero)))
    return false;
  ++level;
  if (!isFloat && isConfined && level == Scattered)
    ++level;
  return true;
}

bool Domain::isScattered() const { return level == Scattered; }

double Domain::restrict(double value) const {
  if (level == 0)
    return value;
  const FloatRange &range = floatRanges[level - 1];
  int exponent = 0;
  double fraction = std::isfinite(value) ? std::frexp(value, &exponent) : 0.75;
  if (exponent > range.exponent)
    exponent %= range.exponent + 1;
  if (range.sign != 0)
    fraction = std::copysign(fraction, range.sign);
  value = std::ldexp(fraction, exponent) * range.scale;
  return range.offset == 0 ? value : value + range.offset;
}

int64_t Domain::restrict(int64_t value, unsigned width) const {
  if (level == Any || width == 1)
    return level == One ? 1 : level == Zero ? 0 : value;
  auto nonzero = [&](int64_t small) {
    return small == 0 || small == minIntN(width) ? 1 : small;
  };
  switch (level) {
  case Nonzero:
  case Scattered:
    return nonzero(value);
  case Positive:
    return std::abs(nonzero(value));
  case HalfWidth:
    return nonzero(value % (int64_t(1) << (width / 2 - 1)));
  case Small:
    return nonzero(value % 64);
  case SmallAndPositive:
    return std::abs(nonzero(value % 8));
  case One:
    return 1;
  default:
    return 0;
  }
}
