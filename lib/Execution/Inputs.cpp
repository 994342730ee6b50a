// Draws seeded random arguments.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/Inputs.h"

#include <random>

using namespace llvm;
using namespace baton;

namespace {
/// Magnitudes from `low` up to but not including `high`.
template <typename T>
struct Range {
  T low, high;
  bool isSigned;
};
} // namespace

/// No value is near zero, so a missing term visibly changes a sum. The later
/// ranges suit log and sqrt, then acosh, and then sums that must stay small.
static constexpr Range<double> floatRanges[Inputs::domains] = {
    {0.5, 1, true},
    {0.5, 1, false},
    {1, 2, false},
    {1.0 / 64, 1.0 / 32, false}};

static Range<int64_t> getIntegerRange(const Workload &workload,
                                      mlir::Type element, unsigned domain) {
  if (element.isInteger(1))
    return {domain + 1 == Inputs::domains, 2, false};
  if (workload.indexesByData) {
    // A bound for indices, so that they are valid in every dimension larger
    // than 1.
    int64_t bound = 128;
    for (const Shape &shape : workload.shapes)
      for (int64_t extent : shape)
        if (extent > 1)
          bound = std::min(bound, extent);
    Range<int64_t> ranges[] = {
        {0, bound, false}, {1, bound, false}, {0, 2, false}, {0, 1, false}};
    return ranges[domain];
  }
  if (workload.shiftsByData)
    return {1, 8, false};
  Range<int64_t> ranges[] = {
      {1, 128, true}, {1, 128, false}, {1, 8, false}, {1, 2, false}};
  return ranges[domain];
}

bool Inputs::draw(unsigned domain) {
  for (unsigned position : drawn) {
    // The C++ standard specifies this engine's output, but not that of its
    // distributions, so those are avoided.
    std::seed_seq sequence{uint32_t(seed), uint32_t(seed >> 32), position};
    std::mt19937_64 engine(sequence);
    Array &array = arrays[position];
    Range<double> reals = floatRanges[domain];
    Range<int64_t> integers =
        getIntegerRange(workload, array.getElementType(), domain);
    for (size_t index = 0; index < array.size(); ++index) {
      uint64_t bits = engine();
      int sign = int(bits & 1) * 2 - 1;
      bits >>= 11;
      if (array.isFloat()) {
        double size = reals.low + (reals.high - reals.low) * bits * 0x1p-53;
        array.setFloat(index, reals.isSigned ? sign * size : size);
      } else {
        int64_t size = integers.low + bits % (integers.high - integers.low);
        array.setInteger(index, integers.isSigned ? sign * size : size);
      }
    }
  }
  return !drawn.empty();
}

Expected<Inputs> Inputs::create(Workload workload,
                                std::vector<std::optional<Array>> given,
                                uint64_t seed) {
  Inputs inputs;
  inputs.workload = std::move(workload);
  inputs.seed = seed;
  for (auto [argument, shape, array] :
       zip(inputs.workload.signature.getArguments(), inputs.workload.shapes,
           given)) {
    if (!array) {
      inputs.drawn.push_back(argument.position);
      if (Error error =
              Array::create(argument.getElementType(), shape).moveInto(array))
        return error;
    }
    inputs.arrays.push_back(std::move(*array));
  }
  inputs.draw(0);
  return inputs;
}
