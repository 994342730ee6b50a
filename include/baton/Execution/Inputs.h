// The arguments that a kernel is run on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_EXECUTION_INPUTS_H
#define BATON_EXECUTION_INPUTS_H

#include "baton/Execution/Workload.h"

namespace baton {

/// An array for each argument: the user's, or a seeded random one.
class Inputs {
public:
  /// The number of value ranges, or domains, that `draw` can use. The first
  /// exposes the most bugs, and later ones are less likely to give NaN or
  /// overflow.
  static constexpr unsigned domains = 4;

  /// `given` has an entry for each argument. The others are drawn from the
  /// first domain.
  static llvm::Expected<Inputs> create(Workload workload,
                                       std::vector<std::optional<Array>> given,
                                       uint64_t seed);

  /// Generates new values for the arguments that the user did not give. Returns
  /// false if there are none.
  bool draw(unsigned domain);

  const Workload &getWorkload() const { return workload; }
  llvm::ArrayRef<Array> getArrays() const { return arrays; }

private:
  Inputs() = default;

  Workload workload;
  std::vector<Array> arrays;
  llvm::SmallVector<unsigned> drawn;
  uint64_t seed = 0;
};

} // namespace baton

#endif // BATON_EXECUTION_INPUTS_H
