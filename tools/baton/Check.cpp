// baton check: finds a script's faults without a payload.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Flags.h"

using namespace mlir;
using namespace baton;
using llvm::Error;
namespace cl = llvm::cl;

static Error runCheck();

static Command command("check", "Find a script's faults without a payload",
                       "  baton check tile.mlir\n"
                       "  baton check -I sequences sequences/*.mlir\n",
                       runCheck);
static LibraryFlags flags(command);
static cl::list<std::string> paths(cl::Positional, cl::sub(command),
                                   cl::OneOrMore, cl::desc("SCRIPT..."));

static Error runCheck() {
  Workspace workspace;
  if (Error error = workspace.load(flags.getLibrary()))
    return error;
  bool sound = true;
  for (const std::string &path : paths) {
    OwningOpRef<ModuleOp> script =
        loadScript(workspace.sources, path, /*needsMain=*/false);
    sound &=
        script && succeeded(Script::link(std::move(script), workspace.library));
  }
  return toError(success(sound));
}
