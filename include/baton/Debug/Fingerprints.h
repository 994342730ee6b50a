// Detects what each step changes in a payload, without rehashing all of it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_FINGERPRINTS_H
#define BATON_DEBUG_FINGERPRINTS_H

#include "baton/Schedule/Step.h"

namespace baton {

/// A hash for each op of a payload.
///
/// Many transform ops rewrite the payload without notifying a listener, so
/// changes are detected by comparing hashes. A `refresh` is cheap, and rehashes
/// only around the ops that the steps had handles to. A step may also change
/// other ops, which only an `audit`, a full rehash, is sure to find.
class Fingerprints {
public:
  struct Hashes {
    /// Covers the op and its block arguments, but not the ops nested in it.
    uint64_t own = 0;
    /// Covers the op and everything nested in it.
    uint64_t whole = 0;
  };

  explicit Fingerprints(mlir::Operation *payload);

  /// As of the last refresh or audit.
  Hashes get(mlir::Operation *op) const { return known.lookup(op).hashes; }

  /// Call these around every step.
  void beginStep(const Step &step);
  void endStep(const Step &step);

  /// Rehashes the ops that the steps since the last call had handles to, the
  /// ops in the enclosing blocks, and any new users of their values. Returns
  /// the outermost ops that are new or changed.
  llvm::SmallVector<mlir::Operation *> refresh();

  /// Whether a refresh has anything to look at.
  bool isStale() const { return !ancestors.empty(); }

  /// Whether enough steps have run since the last refresh to amortize another.
  /// This is true after every step, unless blocks have thousands of ops.
  bool isRefreshDue() const { return refreshDebt == 0; }

  /// Whether enough steps have run since the last audit to amortize another.
  /// This is always true for a small payload.
  bool isAuditDue() const;

  /// Rehashes the whole payload.
  void audit();

private:
  struct Entry {
    Hashes hashes;
    /// A hash of the newest use of each value that the op defines.
    uint64_t uses = 0;
  };

  void markPath(mlir::Operation *op);
  void markTarget(mlir::Operation *op);
  void markNewUsers(mlir::Operation *op);
  uint64_t record(mlir::Operation *op);
  uint64_t revisit(mlir::Operation *op,
                   llvm::SmallVectorImpl<mlir::Operation *> &changed);

  mlir::Operation *payload;
  /// These may point to erased ops, so their keys are never dereferenced.
  llvm::DenseMap<mlir::Operation *, Entry> known;
  llvm::DenseSet<mlir::Operation *> targets, ancestors;
  /// How many ops the next audit may hash. Each step adds to it.
  size_t credit = 0;
  /// How many ops refreshes have hashed that later steps have not yet
  /// amortized.
  size_t refreshDebt = 0;
};

} // namespace baton

#endif // BATON_DEBUG_FINGERPRINTS_H
