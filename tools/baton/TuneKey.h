// Which records are about a job, and the use of the best of them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_TUNEKEY_H
#define BATON_TOOLS_BATON_TUNEKEY_H

#include "Job.h"
#include "baton/Execution/Workload.h"
#include "baton/Tuning/Database.h"

namespace baton {

/// With this machine, and with no shapes yet.
mlir::FailureOr<Key> makeKey(Job &job);

/// For `Key::machine` and `Key::shapes`.
std::string describeMachine();
std::string describeShapes(const Workload &workload);

/// Whether the timings under `key` were taken on the CPU that its code is for.
bool isNative(const Key &key);

/// Reads a whole database, and warns of its damage.
mlir::LogicalResult readDatabase(llvm::StringRef path,
                                 llvm::function_ref<void(Record)> take);

/// --db, for the commands that only read one.
struct DatabaseFlag : llvm::cl::opt<std::string> {
  explicit DatabaseFlag(Command &command);

  /// If the flag is given, adds the best record's choices to the job's
  /// settings. Records for `workload`'s shapes go before those for others.
  mlir::LogicalResult applyTo(Job &job,
                              const Workload *workload = nullptr) const;
};

} // namespace baton

#endif // BATON_TOOLS_BATON_TUNEKEY_H
