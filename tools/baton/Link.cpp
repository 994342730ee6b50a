// baton link: prints a script with the sequences that it uses.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Flags.h"
#include "baton/Schedule/ScriptText.h"
#include "baton/Schedule/Settings.h"

using namespace mlir;
using namespace baton;
using llvm::Error;
using llvm::Expected;
namespace cl = llvm::cl;

static Error runLink();

static Command command("link",
                       "Print a script with the library sequences that it uses",
                       "  baton link tile.mlir -o linked.mlir\n"
                       "  baton link --set rows=4     the default schedule\n",
                       runLink);
static ScriptFlags flags(command);
static cl::opt<std::string> path(cl::Positional, readBy(command),
                                 cl::desc("[SCRIPT]"));
static OutputFlag output(command);

static Error runLink() {
  Workspace workspace;
  if (Error error = workspace.load(flags.getLibrary()))
    return error;
  FailureOr<Script> script = workspace.linkScript(path);
  if (failed(script))
    return diagnosed();
  Expected<ChoiceValues> values = readSettings(*script, flags.settings);
  if (!values)
    return usageError("--set: " + llvm::toString(values.takeError()));
  return writeOutput(output, [&](raw_ostream &stream) {
    printScript(stream, *fixScript(*script, *values), workspace.sources);
  });
}
