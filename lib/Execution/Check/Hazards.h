// Makes the reference report the inputs for which the payload is undefined.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_HAZARDS_H
#define BATON_LIB_EXECUTION_CHECK_HAZARDS_H

#include "Check/Dependences.h"
#include "mlir/IR/BuiltinOps.h"

namespace baton {

/// A place where some inputs leave the payload's result undefined.
struct Hazard {
  mlir::Location loc;
  /// Completes "this op ...".
  std::string effect;
  /// Whether the payload cannot go on. If it can, only some values are
  /// undefined, and they may yet go unused.
  bool isFatal;
  /// The arguments whose values could be the cause.
  llvm::SmallBitVector arguments;
};

/// The function that checked code calls, as `void (int64_t hazard, int64_t
/// limit)`. If `limit` is positive, the value at fault had to be from 0 up to
/// but not including it. The function must not return from a fatal hazard.
constexpr llvm::StringLiteral hazardSymbol = "baton.hazard";

/// Adds a check before each hazard in a module that has been through
/// `generalizeAll`. The module's own assertions become hazards too.
std::vector<Hazard> checkHazards(mlir::ModuleOp module,
                                 const Dependences &dependences);

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_HAZARDS_H
