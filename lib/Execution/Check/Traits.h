// What a payload's code suggests about the inputs that would expose a fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_TRAITS_H
#define BATON_LIB_EXECUTION_CHECK_TRAITS_H

#include "Check/Dependences.h"
#include "baton/Execution/Workload.h"

namespace baton {

/// The first reduction that an argument's elements enter.
struct Reduction {
  /// A bit for each dimension of the argument that is reduced.
  uint64_t dims = 0;
  /// How many terms there are for each of those elements, as in a window.
  int64_t repeats = 1;
  bool isSum = false;

  bool operator==(const Reduction &) const = default;
};

/// Only `isConfined` and `isFixed` bear on whether a check is sound. The rest
/// are hints, which make it sharper.
struct Traits {
  struct Argument {
    llvm::SmallVector<Reduction, 1> reductions;
    /// Whether its values may set a size, a trip count, or an index that the
    /// reference does not check. They must then stay small and ordinary.
    bool isConfined = false;
    /// Whether its values decide when a loop ends. Others might never end it.
    bool isFixed = false;
  };
  llvm::SmallVector<Argument> arguments;

  /// The payload's finite constants.
  std::vector<double> reals;
  std::vector<int64_t> integers;

  /// The fewest bits of precision in which floats are summed.
  int sumPrecision = 53;
  /// The most terms in a reduction of an argument.
  int64_t mostTerms = 1;
  /// Whether floats are added or multiplied, and so could overflow.
  bool hasArithmetic = false;
  /// Whether some reduction multiplies floats.
  bool hasProduct = false;
  /// Whether any output is computed from an argument that has elements.
  bool readsArguments = false;

  /// `entry` has been through `@baton_decompose`.
  static Traits of(mlir::FunctionOpInterface entry, const Workload &workload,
                   const Dependences &dependences);
};

/// Whether a reduction or a loop around `op` carries its operand `value`.
bool isAccumulator(mlir::Value value, mlir::Operation *op);

/// Whether `op` is the multiplication in a product of many floats.
bool accumulatesProduct(mlir::Operation *op);

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_TRAITS_H
