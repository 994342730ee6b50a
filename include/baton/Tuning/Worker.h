// Runs a tuner's tasks on this machine.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_WORKER_H
#define BATON_TUNING_WORKER_H

#include "baton/Driver/Job.h"
#include <istream>

namespace baton {

/// Performs the task on each line of `tasks`, and writes a record for each
/// trial. The tasks describe their own job, so only the callbacks in `options`
/// are used.
llvm::Error serveTasks(std::istream &tasks, llvm::raw_fd_ostream &records,
                       JobOptions options);

} // namespace baton

#endif // BATON_TUNING_WORKER_H
