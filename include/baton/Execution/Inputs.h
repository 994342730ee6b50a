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
  /// `given` has an entry for each argument. The others get typical values.
  static llvm::Expected<Inputs> create(Workload workload,
                                       std::vector<std::optional<Array>> given,
                                       uint64_t seed);

  /// The positions of the arguments that the user did not give.
  llvm::ArrayRef<unsigned> getDrawn() const { return drawn; }
  uint64_t getSeed() const { return seed; }
  const Workload &getWorkload() const { return workload; }
  Workload &getWorkload() { return workload; }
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
