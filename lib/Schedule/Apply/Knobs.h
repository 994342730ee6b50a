// Treats upstream's knobs and alternatives as choices.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_SCHEDULE_APPLY_KNOBS_H
#define BATON_LIB_SCHEDULE_APPLY_KNOBS_H

#include "baton/Schedule/Step.h"
#include "baton/TransformOps/Choices.h"

namespace baton {

/// A `tune.knob`, or a `tune.alternatives` that no param selects.
class Knob {
public:
  static std::optional<Knob> of(mlir::Operation *op);

  mlir::Operation *getOp() const { return op; }
  llvm::StringRef getName() const;

  /// Empty for a knob whose options are not a list.
  llvm::ArrayRef<int64_t> getValues() const { return values; }

  /// The option that a value stands for, or null.
  mlir::Attribute getOption(int64_t value) const;
  std::optional<int64_t> getValue(mlir::Attribute option) const;

  /// As a user writes it: no type on a number, no quotes on a string.
  std::string format(int64_t value) const;
  std::string formatOptions() const;

  /// Either may be null.
  mlir::Attribute getSelected() const;
  void select(mlir::Attribute option) const;

private:
  Knob(mlir::Operation *op, llvm::SmallVector<mlir::Attribute> options);

  mlir::Operation *op;
  llvm::SmallVector<mlir::Attribute> options;
  llvm::SmallVector<int64_t> values;
};

/// Sets each knob's selected option in the running copy of the script, just
/// before the knob runs.
class KnobSetter : public StepObserver {
public:
  explicit KnobSetter(Choices &choices) : choices(choices) {}

  mlir::LogicalResult before(const Step &step) override;

private:
  Choices &choices;
  llvm::DenseSet<mlir::Operation *> met;
};

} // namespace baton

#endif // BATON_LIB_SCHEDULE_APPLY_KNOBS_H
