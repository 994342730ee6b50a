// baton worker: runs a tuner's tasks from standard input.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Worker.h"
#include "Flags.h"
#include <iostream>

using namespace llvm;
using namespace baton;

static Error runWorker();

static Command command("worker",
                       "Run the tuning tasks on standard input; print records",
                       "  baton worker < tasks.jsonl >> trials.jsonl\n"
                       "  parallel -S host1,host2 -j1 --pipe -N1 baton worker "
                       "< tasks.jsonl >> trials.jsonl\n",
                       runWorker);

static Error runWorker() {
  return serveTasks(std::cin, outs(), getGuardedOptions());
}
