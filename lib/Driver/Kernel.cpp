// From a job to machine code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Driver/Kernel.h"

using namespace mlir;
using namespace baton;

llvm::Expected<Signature> baton::getSignature(const Job &job) {
  FailureOr<func::FuncOp> entry = job.getEntry();
  if (failed(entry))
    return diagnosed();
  FailureOr<Signature> signature = Signature::of(*entry);
  if (failed(signature))
    return diagnosed();
  return std::move(*signature);
}

OwningOpRef<ModuleOp> baton::startKernel(const Job &job,
                                         const Signature &signature) {
  OwningOpRef<ModuleOp> module = job.clonePayload();
  signature.attachTo(*module);
  return module;
}

llvm::Expected<std::string> baton::buildKernel(Job &job, ModuleOp module,
                                               const BuildOptions &options) {
  auto includes = [&](Stage stage) {
    return options.first <= stage && stage <= options.last;
  };
  if (includes(Stage::Schedule) &&
      failed(job.schedule(module, options.schedule)))
    return llvm::make_error<StageFailed>(Stage::Schedule);
  if (includes(Stage::Lower)) {
    const Script *lowering =
        options.lowering ? options.lowering
                         : job.getSequence(finalLowering).value_or(nullptr);
    if (!lowering || failed(job.apply(*lowering, module)))
      return llvm::make_error<StageFailed>(Stage::Lower);
  }
  if (!includes(Stage::Generate))
    return "";
  CodeOptions code = options.code;
  code.timeLimit = job.getOptions().timeLimit;
  return generateCode(module, job.getTarget(), code);
}
