// Calls a kernel that the build compiled.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "scores.h"

#include <array>
#include <cstdio>
#include <numeric>

int main() {
  std::array<float, 4 * 8> samples;
  std::array<float, 8 * 3> weights;
  std::array<float, 4 * 3> result;
  std::iota(samples.begin(), samples.end(), 0.0f);
  std::iota(weights.begin(), weights.end(), -12.0f);

  scores(samples.data(), weights.data(), result.data());

  for (size_t at = 0; at < result.size(); at += 3)
    std::printf("%g %g %g\n", result[at], result[at + 1], result[at + 2]);
}
