// baton check: finds a script's faults without a payload.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Job.h"

using namespace mlir;
using namespace baton;
namespace cl = llvm::cl;

static ExitStatus runCheck();

static Command command("check", "Find a script's faults without a payload",
                       "  baton check tile.mlir\n"
                       "  baton check -I sequences sequences/*.mlir\n",
                       runCheck);
static LibraryFlags flags(command);
static cl::list<std::string> paths(cl::Positional, cl::sub(command),
                                   cl::OneOrMore, cl::desc("SCRIPT..."));

static ExitStatus runCheck() {
  Workspace workspace;
  if (failed(workspace.load(flags)))
    return ExitStatus::Failure;
  bool sound = true;
  for (const std::string &path : paths) {
    OwningOpRef<ModuleOp> script =
        loadScript(workspace.sources, path, /*needsMain=*/false);
    sound &=
        script && succeeded(Script::link(std::move(script), workspace.library));
  }
  return toStatus(success(sound));
}
