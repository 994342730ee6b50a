// A step, which is one execution of one script op, and an interface to observe
// steps.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SCHEDULE_STEP_H
#define BATON_SCHEDULE_STEP_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace baton {

/// Exists only while its op is running.
struct Step {
  /// The op in the running copy of the script, whose handles `state` maps. The
  /// ops of its regions have been moved to a second block; see `SteppedScript`.
  mlir::Operation *op;
  /// The corresponding op in the original script.
  mlir::Operation *original;
  /// The step whose body or callee holds `op`; null in the main sequence.
  const Step *parent;
  /// How often the parent has entered `op`'s block, from 1.
  unsigned iteration;
  /// Steps are numbered as they begin, from 1.
  uint64_t number;
  const mlir::transform::TransformState &state;

  struct Copy {
    mlir::Operation *original, *copy;
  };
  /// For `transform.alternatives`, the copies of the scope that its current
  /// region works on.
  llvm::SmallVector<Copy, 0> copies;

  /// Whether the op is directly in a region of `transform.alternatives`.
  bool isInAlternative() const;
  bool beginsAlternative() const {
    return !op->getPrevNode() && isInAlternative();
  }

  /// Whether the op is the last of the main sequence.
  bool endsScript() const { return !parent && !op->getNextNode(); }

  /// The op's name, and its callee if it has one.
  std::string getTitle() const;

  /// Maps `handle` from the original script to the running copy. It must be
  /// used by `original`, or by an op nested in that.
  mlir::Value getRunningHandle(mlir::Value handle) const;

  /// What a live handle or param holds.
  llvm::SmallVector<mlir::transform::MappedValue>
  getContents(mlir::Value handle) const;

  /// Whether the op runs other script ops.
  bool isCompound() const;

  /// Whether the op itself declares that it modifies the payload. The ops that
  /// it runs do not count.
  bool modifiesPayload() const;

  /// Whether the parent is a loop of some kind, so that `iteration` matters.
  bool isInLoop() const;

  /// Says how the parent led here, for a note at the parent's location.
  void describeParent(llvm::raw_ostream &stream) const;
  std::string describeParent() const;

  /// Adds a note from `describeParent` for each ancestor.
  void attachChain(mlir::Diagnostic &diagnostic) const;
};

/// A failure from either method stops the script, with no diagnostic.
class StepObserver {
public:
  virtual ~StepObserver() = default;

  /// The op's operands are valid handles, and can be read from `step.state`.
  virtual mlir::LogicalResult before(const Step &step) {
    return mlir::success();
  }

  /// The op's results can be read too, unless `outcome` is a definite failure.
  virtual mlir::LogicalResult
  after(const Step &step, mlir::DiagnosedSilenceableFailure &outcome) {
    return mlir::success();
  }
};

} // namespace baton

#endif // BATON_SCHEDULE_STEP_H
