// Computes the key under which a job's trials are recorded.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_JOBKEY_H
#define BATON_TUNING_JOBKEY_H

#include "baton/Driver/Job.h"
#include "baton/Execution/Workload.h"
#include "baton/Tuning/Record.h"

namespace baton {

/// The key for this machine. Its shapes are left empty.
llvm::Expected<Key> makeKey(Job &job);

/// For `Key::machine` and `Key::shapes`.
std::string describeMachine();
std::string describeShapes(const Workload &workload);

/// Whether the timings under `key` were taken on the CPU that its code is for.
bool isNative(const Key &key);

/// Adds the choices of the best trial in the database at `path` to the job's
/// settings, or warns if there is none. Prefers trials with `workload`'s
/// shapes.
llvm::Error adoptBestTrial(Job &job, llvm::StringRef path,
                           const Workload *workload = nullptr);

} // namespace baton

#endif // BATON_TUNING_JOBKEY_H
