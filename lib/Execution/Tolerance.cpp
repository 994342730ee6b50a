// How far each element of a correct result may be from the reference.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/Tolerance.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/Sequence.h"

#include <cmath>

using namespace llvm;
using namespace baton;

/// The tolerance as a multiple of the noise, which is itself about twice a real
/// rounding error.
static constexpr double noiseMultiple = 6;
/// Elements of similar magnitude pool their noise, because one element's sample
/// may be near zero by chance.
static constexpr size_t minPoolSize = 64;
/// A pool's noise is this quantile and not its maximum, so that an element at a
/// discontinuity does not loosen the tolerance of the others.
static constexpr double poolQuantile = 0.9;

Tolerance::Tolerance(const Array &expected, Array noise)
    : expected(&expected), noise(std::move(noise)) {
  if (const fltSemantics *type = expected.getSemantics()) {
    relativeSlack = std::ldexp(4, -int(APFloat::semanticsPrecision(*type)));
    // Polynomials and some instructions flush subnormal results to zero. That
    // does not affect f16, whose arithmetic is done in f32, where its
    // subnormals are normal.
    absoluteSlack = std::ldexp(type == &APFloat::IEEEhalf() ? relativeSlack : 1,
                               APFloat::semanticsMinExponent(*type));
  }
}

Expected<Tolerance> Tolerance::create(const Array &expected) {
  Expected<Array> noise = Array::create(
      mlir::Float64Type::get(expected.getElementType().getContext()),
      expected.getShape());
  if (!noise)
    return noise.takeError();
  return Tolerance(expected, std::move(*noise));
}

/// The absolute difference. It is 0 for two NaNs or equal infinities, and
/// infinite for any other pair with a value that is not finite.
static double getDistance(const Array &a, const Array &b, size_t index) {
  if (!a.isFloat()) {
    int64_t x = a.getInteger(index), y = b.getInteger(index);
    return double(uint64_t(std::max(x, y)) - uint64_t(std::min(x, y)));
  }
  double x = a.getFloat(index), y = b.getFloat(index);
  if (x == y || (std::isnan(x) && std::isnan(y)))
    return 0;
  return std::isfinite(x) && std::isfinite(y) ? std::abs(x - y) : INFINITY;
}

void Tolerance::addSample(const Array &noisy) {
  for (size_t index = 0; index < noise.size(); ++index)
    noise.setFloat(index, std::max(noise.getFloat(index),
                                   getDistance(*expected, noisy, index)));
}

void Tolerance::markUndefined(const Array &other) {
  for (size_t index = 0; index < noise.size(); ++index)
    if (getDistance(*expected, other, index) > 0)
      noise.setFloat(index, INFINITY);
}

bool Tolerance::hasUnsteadyIntegers() const {
  return !expected->isFloat() && any_of(seq(noise.size()), [&](size_t index) {
    return noise.getFloat(index) > 0;
  });
}

void Tolerance::update() {
  typicalNoise.clear();
  if (!expected->isFloat())
    return;
  // Zeros often come from clamping, and then show no noise. They are skipped
  // here, and use the pool of the smallest magnitudes.
  std::map<int, std::vector<double>> byExponent;
  size_t left = 0;
  for (size_t index = 0; index < noise.size(); ++index) {
    double value = expected->getFloat(index);
    if (value == 0 || !std::isfinite(value) ||
        std::isinf(noise.getFloat(index)))
      continue;
    byExponent[std::ilogb(value)].push_back(noise.getFloat(index));
    ++left;
  }
  std::vector<double> pool;
  for (auto &[exponent, samples] : byExponent) {
    append_range(pool, samples);
    left -= samples.size();
    if (pool.size() < minPoolSize && left > 0)
      continue;
    auto typical = pool.begin() + ptrdiff_t(poolQuantile * (pool.size() - 1));
    std::nth_element(pool.begin(), typical, pool.end());
    typicalNoise[exponent] = *typical;
    pool.clear();
  }
}

double Tolerance::get(size_t index) const {
  double own = noise.getFloat(index);
  // An integer moves only if it was rounded from a float.
  if (!expected->isFloat() || !std::isfinite(expected->getFloat(index)))
    return own;
  double value = expected->getFloat(index);
  auto pool = typicalNoise.lower_bound(std::ilogb(value));
  double typical = pool == typicalNoise.end() ? 0 : pool->second;
  return noiseMultiple * std::max(own, typical) +
         relativeSlack * std::abs(value) + absoluteSlack;
}

double Tolerance::measure(const Array &actual, size_t index) const {
  return getDistance(*expected, actual, index);
}

bool Tolerance::accepts(const Array &actual, size_t index) const {
  double distance = measure(actual, index);
  return distance <= noise.getFloat(index) || distance <= get(index);
}

size_t Tolerance::countUnchecked() const {
  size_t count = 0;
  for (size_t index = 0; index < noise.size(); ++index)
    count += std::isinf(noise.getFloat(index)) ||
             (expected->isFloat() && std::isnan(expected->getFloat(index)));
  return count;
}
