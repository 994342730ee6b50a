// baton apply: prints the scheduled payload.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Job.h"

using namespace mlir;
using namespace baton;
namespace cl = llvm::cl;

static ExitStatus runApply();

static Command command("apply", "Print the scheduled IR",
                       "  baton apply matmul.mlir -s tile.mlir\n"
                       "  baton apply matmul.mlir --cpu=haswell -o out.mlir\n",
                       runApply);
static JobFlags flags(command);
static cl::opt<std::string> output("o", cl::sub(command), cl::init("-"),
                                   cl::value_desc("file"),
                                   cl::desc("Where to write the result"));

static ExitStatus runApply() {
  return Job::run(flags, [](Job &job) {
    OwningOpRef<ModuleOp> module = job.clonePayload();
    if (failed(job.schedule(*module)))
      return ExitStatus::Failure;
    return toStatus(writeOutput(output, [&](raw_ostream &stream) {
      module->print(stream, OpPrintingFlags().assumeVerified());
      return success();
    }));
  });
}
