// Runs a tuner's tasks on this machine.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_WORKER_H
#define BATON_TUNING_WORKER_H

#include "baton/Driver/Job.h"
#include <istream>

namespace baton {

/// Performs each line of `tasks`, and writes a record for each trial. The tasks
/// say what their job is, so only the callbacks of `options` count.
llvm::Error serveTasks(std::istream &tasks, llvm::raw_fd_ostream &records,
                       JobOptions options);

} // namespace baton

#endif // BATON_TUNING_WORKER_H
