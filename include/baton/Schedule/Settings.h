// Parses the user's settings for choices, and stores chosen values in a script.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SCHEDULE_SETTINGS_H
#define BATON_SCHEDULE_SETTINGS_H

#include "baton/Schedule/Script.h"

namespace baton {

struct Target;

/// Parses `name=value` settings for `script`. If a knob's options are not a
/// list, they cannot be numbered, so its value is written into the script.
llvm::Expected<ChoiceValues> readSettings(Script &script,
                                          llvm::ArrayRef<std::string> settings);

/// `value` as `readSettings` would take it for the choice `key`.
std::string formatValue(const Script &script, llvm::StringRef key,
                        int64_t value);

/// After a run, fails if `fixed` has a key that matched no payload op, and
/// warns of a name that the run never reached.
mlir::LogicalResult checkSettingsWereUsed(const Script &script,
                                          const Choices &choices);

/// The value of each choice that a run met.
ChoiceValues getValues(const Choices &choices);

/// The attribute that records the target which `script` was tuned for, or null.
mlir::Attribute findStoredTarget(const Script &script);

/// Returns a self-contained copy of `script` with `values` fixed, and with
/// `target` if one is given. It gives the same schedule on any machine, and
/// without a driver.
mlir::OwningOpRef<mlir::ModuleOp> fixScript(const Script &script,
                                            const ChoiceValues &values,
                                            const Target *target = nullptr);

} // namespace baton

#endif // BATON_SCHEDULE_SETTINGS_H
