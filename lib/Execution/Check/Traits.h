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

/// The most delicate use of an argument's values.
enum class Role {
  /// Any values will do, as the reference reports those that do not suit it.
  Data,
  /// They set a size or a trip count, so large ones would take too long.
  Count,
  /// They are indices that the reference does not check.
  Index,
  /// They decide when a loop ends, and only the first case's are known to.
  Condition
};

/// Only the roles bear on whether a check is sound. The rest are hints, which
/// make it sharper.
struct Traits {
  struct Argument {
    llvm::SmallVector<Reduction, 1> reductions;
    Role role = Role::Data;

    bool isConfined() const { return role != Role::Data; }
  };
  llvm::SmallVector<Argument> arguments;

  /// The payload's finite constants.
  std::vector<double> reals;
  std::vector<int64_t> integers;
  /// If it has few, the values of x that solve `x * a + b == c` for them, and
  /// the like.
  std::vector<double> solutions;

  /// The fewest bits of precision in which floats are summed.
  int sumPrecision = 53;
  /// The most terms in a reduction of an argument, and in any that is known.
  int64_t mostTerms = 1;
  double mostTermsAnywhere = 1;
  /// Whether floats are added or multiplied, and so could overflow.
  bool hasArithmetic = false;
  /// Whether some reduction multiplies floats.
  bool hasProduct = false;
  /// Whether integers go through ops that can move any bit for a change in the
  /// lowest, as in a hash.
  bool mixesBits = false;
  /// Whether a fastmath flag frees the sign of a zero.
  bool ignoresZeroSigns = false;
  /// Whether any output is computed from an argument that has elements.
  bool readsArguments = false;

  /// How many terms of 1 or -1 the payload sums exactly, in any order.
  double countExactTerms() const;

  /// `entry` has been through `@baton_decompose`.
  static Traits of(mlir::FunctionOpInterface entry, const Workload &workload,
                   const Dependences &dependences);
};

/// Whether a reduction or a loop around `op` carries its operand `value`.
bool isAccumulator(mlir::Value value, mlir::Operation *op);

/// Whether `op` is the multiplication in a product of many floats.
bool accumulatesProduct(mlir::Operation *op);

/// How many terms the structured op around `op` reduces, if that is known.
std::optional<double> countTermsAround(mlir::Operation *op);

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_TRAITS_H
