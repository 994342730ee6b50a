// What the noisy reference and its caller tell each other.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_ROUNDINGNOISE_H
#define BATON_LIB_EXECUTION_CHECK_ROUNDINGNOISE_H

#include "llvm/ADT/StringRef.h"
#include <array>

namespace baton {

struct NoiseControl {
  /// Flags for the operations in the code. Some share an entry, if there are
  /// more than this.
  using Flags = std::array<uint8_t, 512>;
  enum : uint8_t {
    /// Some of its sums were not of small whole numbers, so in another order
    /// any of them might round.
    Inexact = 1,
    /// It came near to overflowing.
    Overflow = 2,
    /// For this call, it is to round as the strict reference does.
    Plain = 4
  };

  /// Advances with each call.
  uint32_t seed = 0;
  /// The largest error of an operation, in roundings; and that of a sum.
  float gain = 0, sumGain = 0;
  /// Each call reads `known`, and adds what it finds to `found`.
  Flags known = {}, found = {};
};

constexpr llvm::StringLiteral noiseSymbol = "baton.noise";

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_ROUNDINGNOISE_H
