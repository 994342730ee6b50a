// Random numbers of many sizes, for one element type.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Values.h"
#include <cmath>

using namespace llvm;
using namespace baton;

/// Past 2^32 and so past every common integer type, yet a product of three such
/// numbers fits an f32.
static constexpr int moderateExponent = 34;

WideFloats::WideFloats(const fltSemantics &type, const Traits &traits,
                       Span span)
    : precision(APFloat::semanticsPrecision(type)),
      solutions(traits.solutions) {
  int most = APFloat::semanticsMaxExponent(type);
  // Hardware may treat a subnormal bf16 as zero.
  int least = APFloat::semanticsMinExponent(type) + 1 -
              (&type == &APFloat::BFloat() ? 0 : precision - 1);
  int moderate =
      std::min(moderateExponent, traits.hasArithmetic ? most / 2 - 2 : most);
  highest = span == Full ? most : span == Small ? 2 : moderate;
  lowest = span == Moderate ? std::max(least, -moderate) : least;

  auto add = [&](double value) {
    APFloat edge(value);
    bool inexact = false;
    edge.convert(type, APFloat::rmTowardZero, &inexact);
    APFloat above = edge, below = edge;
    above.next(/*nextDown=*/false);
    below.next(/*nextDown=*/true);
    for (const APFloat &near : {edge, edge, above, below}) {
      double number = near.convertToDouble(), size = std::abs(number);
      if (size == 0 ||
          (size >= std::ldexp(0.5, lowest) &&
           (size <= std::ldexp(2, highest) || !traits.hasArithmetic) &&
           std::isfinite(size)))
        edges.push_back(number);
    }
  };
  for (double edge : {0.0, 0.5, 1.0})
    add(edge);
  if (span != Moderate)
    for (const APFloat &limit :
         {APFloat::getLargest(type), APFloat::getSmallestNormalized(type)})
      add(limit.convertToDouble());
  for (double constant : traits.reals)
    add(constant);
  for (int64_t constant : traits.integers)
    add(constant);
}

double WideFloats::drawScale(Random &random) const {
  // Most functions do what is of interest at middling sizes.
  int reach = std::array{4, 8, 16, INT_MAX}[random.below(4)];
  return std::ldexp(
      1, random.between(std::max(lowest, -reach), std::min(highest, reach)));
}

double WideFloats::draw(Random &random) const {
  double edge = edges[random.below(edges.size())];
  double fraction = random.fraction(), largest = std::ldexp(1, highest);
  switch (random.below(16)) {
  case 0:
  case 1:
  case 2:
    return edge;
  case 3:
    return -edge;
  case 4:
    return std::abs(edge) < largest ? edge * 1.5 * fraction : edge;
  case 5:
    if (!solutions.empty())
      if (double x = solutions[random.below(solutions.size())];
          std::abs(x) < largest)
        return x;
    break;
  case 6:
  case 7:
  case 8:
  case 9: {
    // A short significand makes ties, when it is rounded to a narrower type or
    // to a whole number.
    double steps = uint64_t(1) << random.between(1, std::min(precision, 25));
    fraction = int64_t(fraction * steps) / steps;
    break;
  }
  default:
    break;
  }
  return random.sign() * fraction * drawScale(random);
}

WideIntegers::WideIntegers(unsigned width, const Traits &traits)
    : width(width), edges{0, -1, minIntN(width), maxIntN(width)},
      solutions(traits.solutions) {
  append_range(edges, traits.integers);
  for (double constant : traits.reals)
    if (std::abs(constant) < 0x1p63)
      edges.push_back(constant);
}

int64_t WideIntegers::draw(Random &random) const {
  uint64_t bits = random.next();
  switch (random.below(8)) {
  case 0:
  case 1:
    bits = edges[random.below(edges.size())];
    bits += std::array{0, 0, 1, -1}[random.below(4)];
    break;
  case 2:
    bits = (uint64_t(random.sign()) << random.below(width)) +
           random.between(-1, 1);
    break;
  case 3:
  case 4:
    bits = int64_t(bits) >> (63 - random.below(width));
    break;
  case 5:
    if (!solutions.empty() && random.below(2))
      if (double x = solutions[random.below(solutions.size())];
          std::abs(x) < 0x1p62)
        bits = int64_t(x) + random.between(-1, 1);
    break;
  default:
    break;
  }
  return SignExtend64(bits, width);
}
