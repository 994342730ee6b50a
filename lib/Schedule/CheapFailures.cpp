// Keeps the payload out of the messages of failed matches.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CheapFailures.h"
#include "baton/Schedule/Interpose.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace mlir;
using namespace baton;

static thread_local CheapFailures::GetRunningOp innermost;

CheapFailures::CheapFailures(GetRunningOp getRunningOp)
    : outer(std::exchange(innermost, std::move(getRunningOp))) {}

CheapFailures::~CheapFailures() { innermost = std::move(outer); }

static bool isMatching() {
  Operation *op = innermost ? innermost() : nullptr;
  return op && !transform::doesModifyPayload(
                   cast<transform::TransformOpInterface>(op));
}

Diagnostic &Diagnostic::operator<<(Operation &op) {
  static const auto original =
      findOriginal<Diagnostic &(Diagnostic *, Operation &)>(
          "_ZN4mlir10DiagnosticlsERNS_9OperationE");
  if (isMatching())
    return *this << "'" << op.getName() << "'";
  return original(this, op);
}

Diagnostic &Diagnostic::operator<<(Value value) {
  static const auto original = findOriginal<Diagnostic &(Diagnostic *, Value)>(
      "_ZN4mlir10DiagnosticlsENS_5ValueE");
  if (isMatching())
    return *this << "a value of type " << value.getType();
  return original(this, value);
}
