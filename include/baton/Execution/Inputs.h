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
  /// The domains that `draw` knows, from the most revealing to the tamest.
  static constexpr unsigned domains = 4;

  /// `given` has an entry for each argument. The others are drawn from the
  /// first domain.
  static llvm::Expected<Inputs> create(Workload workload,
                                       std::vector<std::optional<Array>> given,
                                       uint64_t seed);

  /// Draws the arguments that were not given again. False if there are none.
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
