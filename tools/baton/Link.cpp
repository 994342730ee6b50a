// baton link: prints a script with the sequences that it uses.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Job.h"
#include "baton/Schedule/Settings.h"

using namespace mlir;
using namespace baton;
namespace cl = llvm::cl;

static ExitStatus runLink();

static Command command("link",
                       "Print a script with the library sequences that it uses",
                       "  baton link tile.mlir -o linked.mlir\n"
                       "  baton link --set rows=4     the default schedule\n",
                       runLink);
static ScriptFlags flags(command);
static cl::opt<std::string> path(cl::Positional, readBy(command),
                                 cl::desc("[SCRIPT]"));
static OutputFlag output(command);

static ExitStatus runLink() {
  Workspace workspace;
  if (failed(workspace.load(flags)))
    return ExitStatus::Failure;
  FailureOr<Script> script = workspace.linkScript(path);
  if (failed(script))
    return ExitStatus::Failure;
  llvm::Expected<ChoiceValues> values = readSettings(*script, flags.settings);
  if (!values)
    return reportBadUsage("--set: " + llvm::toString(values.takeError()));
  return toStatus(writeModule(output, *fixScript(*script, *values)));
}
