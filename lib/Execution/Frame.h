// Evaluates the extents in one call of a function.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_FRAME_H
#define BATON_LIB_EXECUTION_FRAME_H

#include "baton/Execution/Array.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace baton {

using Extent = std::optional<int64_t>;

/// Unknown if a factor is, or if it overflows.
Extent multiply(llvm::ArrayRef<Extent> factors);

/// Asking an op for the shapes of its results adds ops, so this works on a copy
/// of the payload.
class Frame {
public:
  Frame(mlir::FunctionOpInterface function, llvm::ArrayRef<Shape> shapes);

  /// The frame of a call in this one, unless it is external or recursive.
  std::optional<Frame> enter(mlir::CallOpInterface site);
  mlir::Region &getBody() { return function.getFunctionBody(); }

  Extent get(mlir::Value value, int64_t dim);
  Extent get(mlir::OpFoldResult index);
  Extent getResultExtent(unsigned result, int64_t dim);

private:
  Frame(mlir::FunctionOpInterface callee, mlir::CallOpInterface call,
        Frame &caller)
      : function(callee), call(call), caller(&caller) {}

  /// A `dim` that asks for the value of an index, instead of an extent.
  static constexpr int64_t scalar = -1;
  Extent computeIndex(mlir::OpResult result);
  Extent computeExtent(mlir::OpResult result, int64_t dim);
  Extent computeArgument(mlir::BlockArgument argument, int64_t dim);

  mlir::FunctionOpInterface function;
  mlir::CallOpInterface call;
  Frame *caller = nullptr;
  llvm::DenseMap<std::pair<mlir::Value, int64_t>, Extent> known;
};

} // namespace baton

#endif // BATON_LIB_EXECUTION_FRAME_H
