// How a driver supplies the values of a script's choices, and sees them made.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_CHOICES_H
#define BATON_TRANSFORMOPS_CHOICES_H

#include "mlir/IR/Location.h"

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace mlir::transform {
class TransformState;
} // namespace mlir::transform

namespace baton {

/// One decision of `transform.baton.choose`.
struct Choice {
  /// As in the script: "rows".
  std::string name;
  /// The name and the payload op that it is about: "rows@matmul.0".
  std::string key;
  /// Other spellings of the key: by the op's number, and by its other tags.
  std::vector<std::string> aliases;
  /// What it decides, if the script says.
  std::string meaning;
  /// In the script's order, without repeats, and with the default among them.
  std::vector<int64_t> options;
  int64_t defaultValue = 0;
  int64_t value = 0;
  mlir::LocationAttr scriptLocation;
  /// Null for a choice that is about no payload op.
  mlir::LocationAttr payloadLocation;
  /// Roughly how many scalar operations the payload op performs in one call,
  /// or the whole payload for a choice that is about no op.
  double work = 0;
};

/// Values for choices. An entry for a key applies to one op, and takes
/// precedence over an entry for a name, which applies to all.
using ChoiceValues = std::map<std::string, int64_t>;

/// The driver's side of one run of a script. A choice takes its value from the
/// first of these that has one: `fixed`, `decide`, the script's own
/// `transform.baton.fix_choices`, the default. A value that is not among the
/// options is a definite failure.
struct Choices {
  ChoiceValues fixed;
  /// Optional. Its argument's `value` is what the choice would otherwise be.
  std::function<int64_t(const Choice &)> decide;
  /// Filled by the run, in the order met, with one entry for each key.
  std::vector<Choice> met;
};

/// Connects `choices`, which must outlive `state`. Call this from the
/// `stateInitializer` of `transform::applyTransforms`.
void attachChoices(mlir::transform::TransformState &state, Choices &choices);

/// Writes `values` into a script, as a `transform.baton.fix_choices` at the
/// start of its entry sequence, merged with the one that is there already.
void storeChoices(mlir::Operation *entrySequence, const ChoiceValues &values);

} // namespace baton

#endif // BATON_TRANSFORMOPS_CHOICES_H
