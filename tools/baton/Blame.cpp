// baton blame: finds the first script op that changes the result or crashes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Debug/Blame.h"
#include "Flags.h"

using namespace llvm;
using namespace baton;

static Error runBlame();

static Command
    command("blame",
            "Find the first script op that changes the result or crashes",
            "  baton blame matmul.mlir -s tile.mlir\n"
            "  baton blame matmul.mlir -s tile.mlir -o reproducer.mlir\n",
            runBlame);
static JobFlags flags(command);
static DataFlags dataFlags(command);
static cl::opt<std::string> reproducerPath(
    "o", writtenBy(command), cl::value_desc("file"),
    cl::desc("Where to write the payload before the faulty op, and that op"));

static Error print(Job &job, Fault &fault, const Blame &found) {
  job.context.getDiagEngine().emit(std::move(fault.error));
  outs() << "The first fault is at step " << fault.step << " of the "
         << (found.isInLowering ? "final lowering" : "script") << ", found in "
         << found.executions << " executions.\n"
         << fault.diff;
  if (fault.uncompiledBefore > 0)
    outs() << "The " << fault.uncompiledBefore
           << " changes before it could not be compiled, so the fault may be "
              "in one of those.\n";
  outs().flush();
  if (reproducerPath.empty())
    return Error::success();
  if (!fault.reproducer)
    return createStringError(
        "no reproducer: a script could not find this op's operands");
  return writePayload(reproducerPath, job, *fault.reproducer);
}

static Error report(Job &job, const DataOptions &options) {
  Expected<Blame> found = blame(job, options);
  if (!found)
    return found.takeError();
  if (found->isClean()) {
    outs() << "No fault: the payload verifies after each of its "
           << found->changes
           << " changes, and the result matches the reference.\n";
    return Error::success();
  }
  if (found->isInLowering)
    (outs() << "The script is right: the fault is in the final lowering.\n")
        .flush();
  Error error =
      found->fault ? print(job, *found->fault, *found) : Error::success();
  if (found->repeat)
    found->repeat();
  return joinErrors(std::move(error), createStringError(found->problem));
}

static Error runBlame() {
  Expected<DataOptions> options = dataFlags.get();
  if (!options)
    return options.takeError();
  return flags.run([&](Job &job) { return report(job, *options); });
}
