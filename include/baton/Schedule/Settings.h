// Choices as users write them, and scripts with their choices made.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SCHEDULE_SETTINGS_H
#define BATON_SCHEDULE_SETTINGS_H

#include "baton/Schedule/Script.h"

namespace baton {

struct Target;

/// Reads `name=value` settings for `script`. A knob whose options are not a
/// list cannot be numbered, so its value is written into the script instead.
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

/// The record of the target that `script` was fixed for, or null.
mlir::Attribute findStoredTarget(const Script &script);

/// A self-contained copy of `script` that takes `values`, and schedules for
/// `target` if there is one, with no driver and on any machine.
mlir::OwningOpRef<mlir::ModuleOp> fixScript(const Script &script,
                                            const ChoiceValues &values,
                                            const Target *target = nullptr);

} // namespace baton

#endif // BATON_SCHEDULE_SETTINGS_H
