// Which records are about a job.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_TUNEKEY_H
#define BATON_TOOLS_BATON_TUNEKEY_H

#include "Job.h"
#include "baton/Execution/Workload.h"
#include "baton/Tuning/Record.h"

namespace baton {

/// With this machine, and with no shapes yet.
mlir::FailureOr<Key> makeKey(Job &job);

/// For `Key::machine` and `Key::shapes`.
std::string describeMachine();
std::string describeShapes(const Workload &workload);

/// Whether the timings under `key` were taken on the CPU that its code is for.
bool isNative(const Key &key);

} // namespace baton

#endif // BATON_TOOLS_BATON_TUNEKEY_H
