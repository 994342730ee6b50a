// Shows how a payload changes from step to step.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_PAYLOADTEXT_H
#define BATON_DEBUG_PAYLOADTEXT_H

#include "baton/Debug/Fingerprints.h"
#include "mlir/IR/BuiltinOps.h"

namespace baton {

/// The printed form of a payload, in which a value keeps its name for as long
/// as it lives.
class PayloadText {
public:
  PayloadText(mlir::ModuleOp payload, const Fingerprints &fingerprints);
  ~PayloadText();

  /// A unified diff of what changed since the last call, or "". The
  /// fingerprints must be up to date, because only ops whose hashes differ are
  /// reprinted.
  std::string takeDiff();

private:
  class Editor;
  std::unique_ptr<Editor> editor;
};

} // namespace baton

#endif // BATON_DEBUG_PAYLOADTEXT_H
