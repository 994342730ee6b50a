// How far each element of a correct result may be from the reference.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Tolerance.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace baton;

/// Elements of similar magnitude pool their noise, because one element's sample
/// may be near zero by chance. A pool ends at this size, or after this many
/// powers of two.
static constexpr size_t poolSize = 64;
static constexpr unsigned poolSpan = 3;
/// A pool's noise is this quantile and not its maximum, so that an element at a
/// discontinuity does not loosen the tolerance of the others.
static constexpr double poolQuantile = 0.9;
/// The pools are made from about this many elements.
static constexpr size_t pooledElements = 8191;
static constexpr double slackUlps = 2;
/// An element is close if it is this near, and otherwise only if its distance
/// and its tolerance are at most these fractions of it.
static constexpr double closeUlps = 16, closeDistance = 1.0 / 8,
                        closeTolerance = 1.0 / 2;

static unsigned getExponent(double value) {
  return std::bit_cast<uint64_t>(value) >> 52 & 0x7ff;
}

Tolerance::Tolerance(const Array &expected, const Array &noise)
    : expected(expected), noise(noise) {
  if (const fltSemantics *type = expected.getSemantics())
    ulp = std::ldexp(2, -int(APFloat::semanticsPrecision(*type)));
}

double Tolerance::measure(const Array &actual, size_t index) const {
  if (!expected.isFloat()) {
    int64_t x = expected.getInteger(index), y = actual.getInteger(index);
    return double(uint64_t(std::max(x, y)) - uint64_t(std::min(x, y)));
  }
  double x = expected.getFloat(index), y = actual.getFloat(index);
  double distance = std::abs(x - y);
  if (distance > 0)
    return distance;
  if (x == y)
    return std::signbit(x) == std::signbit(y) ? 0 : signOfZero;
  return std::isnan(x) && std::isnan(y) ? 0 : INFINITY;
}

void Tolerance::addSample(const Array &noisy, double multiple) {
  for (size_t index = 0; index < noise.size(); ++index) {
    double distance = measure(noisy, index);
    if (distance > signOfZero)
      distance *= multiple;
    if (distance > noise.getFloat(index))
      noise.setFloat(index, distance);
  }
}

bool Tolerance::markUndefined(const Array &other) {
  if (expected.getBytes() == other.getBytes())
    return false;
  bool found = false;
  for (size_t index = 0; index < noise.size(); ++index) {
    if (measure(other, index) > 0) {
      noise.setFloat(index, NAN);
      found = true;
    }
  }
  return found;
}

void Tolerance::update() {
  auto hasMoved = [&](size_t index) {
    return noise.getFloat(index) > signOfZero;
  };
  if (!expected.isFloat() || none_of(seq(noise.size()), hasMoved))
    return;
  const fltSemantics &type = *expected.getSemantics();
  relativeSlack = slackUlps * ulp;
  // Polynomials and some instructions flush subnormal results to zero. That
  // does not affect f16, whose arithmetic is done in f32, where its subnormals
  // are normal.
  absoluteSlack = std::ldexp(&type == &APFloat::IEEEhalf() ? relativeSlack : 1,
                             APFloat::semanticsMinExponent(type));

  // Zeros often come from clamping, and then show no noise. They are skipped
  // here, and use the pool of the smallest magnitudes.
  std::vector<std::pair<unsigned, double>> samples;
  for (size_t index = 0; index < noise.size();
       index += noise.size() / pooledElements | 1)
    if (double value = expected.getFloat(index);
        value != 0 && std::isfinite(value) &&
        std::isfinite(noise.getFloat(index)))
      samples.emplace_back(getExponent(value), noise.getFloat(index));
  sort(samples, less_first());
  usualNoise.clear();
  for (auto first = samples.begin(), last = first; first != samples.end();
       first = last) {
    while (last != samples.end() && last->first <= first->first + poolSpan &&
           (size_t(last - first) < poolSize || last->first == last[-1].first))
      ++last;
    size_t end = last[-1].first + 1;
    auto usual = first + ptrdiff_t(poolQuantile * (last - first - 1));
    std::nth_element(first, usual, last, less_second());
    usualNoise.resize(end, usual->second);
  }
}

bool Tolerance::isLost(size_t index, bool mixesBits) const {
  if (!expected.isFloat())
    return mixesBits && noise.getFloat(index) > 0;
  return std::isnormal(expected.getFloat(index)) &&
         noise.getFloat(index) >= std::abs(expected.getFloat(index));
}

double Tolerance::get(size_t index) const {
  double own = noise.getFloat(index);
  if (relativeSlack == 0 || !std::isfinite(expected.getFloat(index)))
    return own;
  double size = std::abs(expected.getFloat(index));
  unsigned exponent = getExponent(size);
  return std::max(own,
                  exponent < usualNoise.size() ? usualNoise[exponent] : 0) +
         relativeSlack * size + absoluteSlack;
}

bool Tolerance::isClose(size_t index, double distance) const {
  if (distance <= signOfZero)
    return true;
  double size = std::abs(expected.getNumber(index));
  return std::isfinite(size) &&
         (distance <= std::min(closeUlps * ulp, closeDistance) * size ||
          (distance <= closeDistance * size &&
           get(index) <= closeTolerance * size));
}
