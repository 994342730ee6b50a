// Reads a tuning database for the commands that add nothing to it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_DATABASEFLAG_H
#define BATON_TOOLS_BATON_DATABASEFLAG_H

#include "Job.h"
#include "baton/Execution/Workload.h"
#include "baton/Tuning/Database.h"

namespace baton {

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

#endif // BATON_TOOLS_BATON_DATABASEFLAG_H
