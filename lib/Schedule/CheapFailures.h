// Keeps the payload out of the messages of failed matches.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_SCHEDULE_CHEAPFAILURES_H
#define BATON_LIB_SCHEDULE_CHEAPFAILURES_H

#include "mlir/IR/Operation.h"

namespace baton {

/// Some of upstream's matchers print an op or a value into a message that
/// nobody will read. That numbers every value of its function, so matching each
/// op of a function takes quadratic time. While this lives, a script op that
/// only reads the payload gets a short description instead.
class CheapFailures {
public:
  /// Returns the innermost script op that is running, or null.
  using GetRunningOp = std::function<mlir::Operation *()>;

  explicit CheapFailures(GetRunningOp getRunningOp);
  ~CheapFailures();

private:
  GetRunningOp outer;
};

} // namespace baton

#endif // BATON_LIB_SCHEDULE_CHEAPFAILURES_H
