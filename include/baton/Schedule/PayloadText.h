// Shows how a payload changes from step to step.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SCHEDULE_PAYLOADTEXT_H
#define BATON_SCHEDULE_PAYLOADTEXT_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

namespace baton {

/// Differs, but for bad luck, whenever `op` or anything in it has changed.
llvm::hash_code fingerprint(mlir::Operation *op);

/// The printed form of a payload, in which a value keeps its name for as long
/// as it lives. MLIR would number values afresh, and so alter every later line.
class PayloadText {
public:
  explicit PayloadText(mlir::ModuleOp payload);

  /// A unified diff of what changed since the last call, or "". Only the
  /// functions from the first that changed to the last are printed again.
  std::string takeDiff();

private:
  /// A new value may get a dead one's address, so the kind of op that makes or
  /// holds it is part of the key.
  using Names = llvm::DenseMap<std::pair<mlir::Value, mlir::OperationName>,
                               mlir::LocationAttr>;

  /// An op of the module, or its attributes.
  struct Part {
    llvm::hash_code hash;
    std::string text;
    Names names;
    size_t lines = 0;
  };

  Part print(mlir::Operation *op, llvm::hash_code hash, const Names &previous);
  mlir::LocationAttr createName(llvm::StringRef stem);
  Part printAttributes(llvm::hash_code hash);

  mlir::ModuleOp payload;
  std::vector<Part> parts;
  llvm::StringMap<unsigned> stemCounts;
};

} // namespace baton

#endif // BATON_SCHEDULE_PAYLOADTEXT_H
