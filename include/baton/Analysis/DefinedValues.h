// The values that one op defines.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_ANALYSIS_DEFINEDVALUES_H
#define BATON_ANALYSIS_DEFINEDVALUES_H

#include "mlir/IR/Operation.h"

namespace baton {

/// Visits the results of `op`, and then the arguments of its own blocks.
inline void forEachValue(mlir::Operation *op,
                         llvm::function_ref<void(mlir::Value)> visit) {
  llvm::for_each(op->getResults(), visit);
  for (mlir::Region &region : op->getRegions())
    for (mlir::Block &block : region)
      llvm::for_each(block.getArguments(), visit);
}

} // namespace baton

#endif // BATON_ANALYSIS_DEFINEDVALUES_H
