// baton apply: prints the scheduled payload.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Job.h"
#include "baton/Schedule/Settings.h"

using namespace mlir;
using namespace baton;
namespace cl = llvm::cl;

namespace {
enum class Form { Mlir, Script };
} // namespace

static ExitStatus runApply();

static Command command("apply", "Print the scheduled IR",
                       "  baton apply matmul.mlir -s tile.mlir\n"
                       "  baton apply matmul.mlir --cpu=haswell -o out.mlir\n",
                       runApply);
static JobFlags flags(command);
static OutputFlag output(command);
static cl::opt<Form> form(
    "emit", cl::sub(command), cl::init(Form::Mlir), cl::desc("What to print"),
    cl::values(
        clEnumValN(Form::Mlir, "mlir", "The payload as the script left it"),
        clEnumValN(Form::Script, "script",
                   "The linked script, with its choices and target fixed")));

static LogicalResult emit(Job &job) {
  OwningOpRef<ModuleOp> module = job.clonePayload();
  Choices choices{job.getSettings()};
  if (failed(job.schedule(*module, {&choices})) ||
      failed(checkSettingsWereUsed(job.getScript(), choices)))
    return failure();
  if (form == Form::Script)
    return writeModule(output, *fixScript(job.getScript(), getValues(choices),
                                          &job.getTarget()));
  // The output names a machine only if the user did.
  if (!job.hasNamedTarget())
    (*module)->removeAttr("baton.target");
  return writeModule(output, *module);
}

static ExitStatus runApply() {
  return Job::run(flags, [](Job &job) { return toStatus(emit(job)); });
}
