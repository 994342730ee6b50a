// baton apply: prints the scheduled payload.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Flags.h"
#include "baton/Debug/Explain.h"
#include "baton/Schedule/ScriptText.h"
#include "baton/Schedule/Settings.h"

using namespace mlir;
using namespace baton;
using llvm::Error;
using llvm::Expected;
namespace cl = llvm::cl;

namespace {
enum class Form { Mlir, LLVMDialect, LLVMIR, Assembly, Script };
} // namespace

static Error runApply();

static Command
    command("apply", "Print the scheduled IR",
            "  baton apply matmul.mlir -s tile.mlir\n"
            "  baton apply model.mlir --explain\n"
            "  baton apply matmul.mlir --cpu=haswell --emit=asm -o matmul.s\n",
            runApply);
static JobFlags flags(command);
static CompileTimeoutFlag timeout(command);
static OutputFlag output(command);
static cl::opt<Form> form(
    "emit", cl::sub(command), cl::init(Form::Mlir), cl::desc("What to print"),
    cl::values(
        clEnumValN(Form::Mlir, "mlir", "The payload as the script left it"),
        clEnumValN(Form::LLVMDialect, "llvm-dialect",
                   "That, after the final lowering"),
        clEnumValN(Form::LLVMIR, "llvm", "Optimized LLVM IR"),
        clEnumValN(Form::Assembly, "asm", "Assembly"),
        clEnumValN(Form::Script, "script",
                   "The linked script, with its choices and target fixed")));

static cl::opt<bool>
    explains("explain", cl::sub(command),
             cl::desc("Print each kernel's schedule and choices instead"));

static Error emitScheduled(Job &job) {
  OwningOpRef<ModuleOp> module = job.clonePayload();
  Choices choices{job.getSettings()};
  Explainer explainer(choices);
  if (failed(
          job.schedule(*module, {&choices, explains ? &explainer : nullptr})) ||
      failed(checkSettingsWereUsed(job.getScript(), choices)))
    return diagnosed();
  if (!explains && form == Form::Mlir)
    return writePayload(output, job, *module);
  return writeOutput(output, [&](raw_ostream &stream) {
    if (explains)
      return printExplanation(stream, job.getScript(), job.getTarget(),
                              explainer.finish(*module));
    printScript(
        stream,
        *fixScript(job.getScript(), getValues(choices), &job.getTarget()),
        job.sources);
  });
}

static Error emitLowered(Job &job) {
  Expected<Signature> signature = getSignature(job);
  if (!signature)
    return signature.takeError();
  OwningOpRef<ModuleOp> module = startKernel(job, *signature);
  Expected<std::string> code = buildKernel(
      job, *module,
      {.last = form == Form::LLVMDialect ? Stage::Lower : Stage::Generate,
       .code = {form == Form::LLVMIR ? CodeFormat::LLVMIR
                                     : CodeFormat::Assembly}});
  if (!code)
    return code.takeError();
  if (form == Form::LLVMDialect)
    return writePayload(output, job, *module);
  return writeOutput(output, [&](raw_ostream &stream) { stream << *code; });
}

static Error runApply() {
  if (explains && form.getNumOccurrences())
    return usageError("give only one of --explain and --emit");
  bool lowers = form != Form::Mlir && form != Form::Script;
  return flags.run(lowers ? emitLowered : emitScheduled, &timeout);
}
