// Finds what steps change in a payload, without reading all of it each time.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_FINGERPRINTS_H
#define BATON_DEBUG_FINGERPRINTS_H

#include "baton/Schedule/Step.h"

namespace baton {

/// A hash for each op of a payload.
///
/// Many ops rewrite without telling a listener, so changes are found by
/// looking. `refresh` looks where steps have had handles. An op is free to
/// change something else, which only an `audit` is sure to find.
class Fingerprints {
public:
  struct Hashes {
    /// Of the op and its blocks' arguments, but not the ops in those.
    uint64_t own = 0;
    /// Differs, but for bad luck, whenever anything in the op has changed.
    uint64_t whole = 0;
  };

  explicit Fingerprints(mlir::Operation *payload);

  /// As of the last refresh or audit.
  Hashes get(mlir::Operation *op) const { return known.lookup(op).hashes; }

  /// Call these around every step.
  void beginStep(const Step &step);
  void endStep(const Step &step);

  /// Looks at what the steps since the last call had handles to, at the ops in
  /// the blocks around that, and at whatever has come to use their values.
  /// Returns the outermost ops that are new or altered.
  llvm::SmallVector<mlir::Operation *> refresh();

  /// Whether a refresh has anything to look at.
  bool isStale() const { return !ancestors.empty(); }

  /// Whether the steps since the last refresh are enough to pay for another.
  /// Unless blocks have thousands of ops, each is.
  bool isRefreshDue() const { return refreshDebt == 0; }

  /// Whether an audit would cost no more than the steps since the last one.
  /// For a small payload, always.
  bool isAuditDue() const;

  /// Looks at everything.
  void audit();

private:
  struct Entry {
    Hashes hashes;
    /// Of the newest use of each value that the op defines.
    uint64_t uses = 0;
  };

  void markPath(mlir::Operation *op);
  void markTarget(mlir::Operation *op);
  void markNewUsers(mlir::Operation *op);
  uint64_t record(mlir::Operation *op);
  uint64_t revisit(mlir::Operation *op,
                   llvm::SmallVectorImpl<mlir::Operation *> &changed);

  mlir::Operation *payload;
  /// These may hold ops that are gone, so their keys are only ever compared.
  llvm::DenseMap<mlir::Operation *, Entry> known;
  llvm::DenseSet<mlir::Operation *> targets, ancestors;
  /// How many ops an audit may read.
  size_t credit = 0;
  /// How many of the ops that refreshes have read are yet to be paid for.
  size_t refreshDebt = 0;
};

} // namespace baton

#endif // BATON_DEBUG_FINGERPRINTS_H
