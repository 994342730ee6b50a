// baton apply: prints the scheduled payload.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Kernel.h"
#include "baton/Schedule/Settings.h"

using namespace mlir;
using namespace baton;
namespace cl = llvm::cl;

namespace {
enum class Form { Mlir, LLVMDialect, LLVMIR, Assembly, Script };
} // namespace

static ExitStatus runApply();

static Command
    command("apply", "Print the scheduled IR",
            "  baton apply matmul.mlir -s tile.mlir\n"
            "  baton apply matmul.mlir --cpu=haswell --emit=asm -o matmul.s\n",
            runApply);
static JobFlags flags(command);
static TimeoutFlag timeout(command);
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

static LogicalResult emitScheduled(Job &job) {
  OwningOpRef<ModuleOp> module = job.clonePayload();
  Choices choices{job.getSettings()};
  if (failed(job.schedule(*module, {&choices})) ||
      failed(checkSettingsWereUsed(job.getScript(), choices)))
    return failure();
  if (form == Form::Mlir)
    return writePayload(output, job, *module);
  return writeModule(output, *fixScript(job.getScript(), getValues(choices),
                                        &job.getTarget()));
}

static LogicalResult emitLowered(Job &job) {
  FailureOr<Signature> signature = getSignature(job);
  if (failed(signature))
    return failure();
  if (form == Form::LLVMDialect) {
    OwningOpRef<ModuleOp> module = startKernel(job, *signature);
    if (failed(job.schedule(*module)) ||
        failed(job.applySequence("baton_lower", *module)))
      return failure();
    return writePayload(output, job, *module);
  }
  FailureOr<std::string> code = buildKernel(
      job, *signature,
      {form == Form::LLVMIR ? CodeFormat::LLVMIR : CodeFormat::Assembly});
  if (failed(code))
    return failure();
  return writeOutput(output, [&](raw_ostream &stream) {
    stream << *code;
    return success();
  });
}

static ExitStatus runApply() {
  if (ExitStatus status = timeout.check(); status != ExitStatus::Success)
    return status;
  return Job::run(flags, [](Job &job) {
    job.setTimeLimit(timeout);
    bool lowers = form != Form::Mlir && form != Form::Script;
    return toStatus(lowers ? emitLowered(job) : emitScheduled(job));
  });
}
