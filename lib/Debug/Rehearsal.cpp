// Runs a script in a child process, to learn where it fails.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Debug/Rehearsal.h"
#include "baton/Support/Isolation.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace mlir;
using namespace baton;
using llvm::Expected;

Expected<std::string>
baton::runQuietly(StringRef subject, Seconds timeLimit,
                  function_ref<Expected<std::string>()> work) {
  llvm::outs().flush();
  return runIsolated(subject, timeLimit, [&] {
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    return work();
  });
}

Expected<Rehearsal>
Rehearsal::run(Operation *payload, Seconds timeLimit,
               function_ref<LogicalResult(StepObserver &)> apply,
               std::optional<CheckedRange> range) {
  Expected<Mapping> memory = mapMemory(sizeof(Survey), PROT_READ | PROT_WRITE,
                                       MAP_SHARED | MAP_ANONYMOUS);
  if (!memory)
    return memory.takeError();
  Expected<std::string> reply = runQuietly("the script", timeLimit, [&] {
    Surveyor surveyor(*reinterpret_cast<Survey *>(memory->get()), payload,
                      range);
    return succeeded(apply(surveyor)) ? "succeeded" : "";
  });
  Ending ending = reply && !reply->empty() ? Ending::Succeeded : Ending::Failed;
  if (llvm::Error error =
          handleErrors(reply.takeError(), [&](const ChildDied &death) {
            ending = death.cause == ChildDied::TimedOut ? Ending::TimedOut
                                                        : Ending::Crashed;
          }))
    return error;
  return Rehearsal{ending, std::move(*memory)};
}
