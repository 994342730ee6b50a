// Draws seeded random arguments.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/Inputs.h"
#include "Check/Draw.h"

using namespace llvm;
using namespace baton;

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
      // A guess, for a run with no check. The reference finds the real limits.
      Domain domain;
      if (!array->isFloat() && inputs.workload.indexesByData)
        domain.bound = guessIndexBound(inputs.workload);
      drawArgument(*array, argument.position, {}, domain, {}, seed);
    }
    inputs.arrays.push_back(std::move(*array));
  }
  return inputs;
}
