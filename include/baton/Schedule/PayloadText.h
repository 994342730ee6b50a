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
  /// functions that changed are printed again.
  std::string takeDiff();

private:
  using Names = llvm::DenseMap<mlir::Value, mlir::LocationAttr>;

  /// An op of the module.
  struct Part {
    llvm::hash_code hash;
    std::string text;
    Names names;
  };

  Part print(mlir::Operation *op, llvm::hash_code hash, const Names &previous);
  mlir::LocationAttr createName(llvm::StringRef stem);
  std::string getText() const;

  mlir::ModuleOp payload;
  mlir::DictionaryAttr attributes;
  std::vector<Part> parts;
  llvm::StringMap<unsigned> stemCounts;
};

} // namespace baton

#endif // BATON_SCHEDULE_PAYLOADTEXT_H
