// A payload, its checked script and its target.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Driver/Job.h"
#include "baton/Execution/CodeGen.h"
#include "baton/Schedule/Settings.h"

using namespace mlir;
using namespace baton;

llvm::Expected<std::unique_ptr<Job>> Job::create(JobOptions options) {
  if (options.payload == "-" && options.script == "-")
    return usageError("only one file can come from standard input");
  if (options.threads == 0)
    return usageError("--threads must be at least 1");
  llvm::Expected<Target> target =
      Target::get(options.cpu, options.targetOverrides);
  if (!target)
    return usageError(toString(target.takeError()));
  std::unique_ptr<Job> job(new Job(std::move(options)));
  job->target = *target;
  if (llvm::Error error = job->load(job->options.library))
    return error;
  if (failed(job->loadInputs()))
    return diagnosed();
  if (llvm::Error error = readSettings(*job->script, job->options.settings)
                              .moveInto(job->settings))
    return usageError("--set: " + toString(std::move(error)));
  return job;
}

LogicalResult Job::loadInputs() {
  FailureOr<PayloadFile> file = loadPayload(sources, options.payload);
  if (failed(file))
    return failure();
  payload = std::move(file->payload);
  if (!options.entry.empty() && failed(getEntry()))
    return failure();
  script = linkScript(options.script, std::move(file->script));
  return success(script && succeeded(chooseTarget()));
}

/// Uses the CPU that a tuned script was made for, if this machine can run its
/// code. The thread count is not adopted, because threads need the OpenMP
/// library.
LogicalResult Job::adoptStoredTarget() {
  Attribute record = findStoredTarget(*script);
  if (!record || (*payload)->hasAttr(targetAttribute))
    return success();
  OwningOpRef<ModuleOp> carrier =
      ModuleOp::create(script->getModule().getLoc());
  (*carrier)->setAttr(targetAttribute, record);
  FailureOr<Target> stored = Target::of(*carrier);
  if (failed(stored))
    return failure();
  if (stored->threads > 1 && !options.threads && target.threads == 1)
    options.warn("the script was fixed for " + Twine(stored->threads) +
                 " threads; without --threads, the kernel uses one");
  if (!options.cpu.empty())
    return success();
  if (llvm::errorToBool(checkHostCanRun(*stored))) {
    options.warn("the script was fixed for '" + stored->cpu +
                 "', which this machine cannot run; without --cpu, the code is "
                 "for this machine");
    return success();
  }
  stored->threads = target.threads;
  target = *stored;
  cantFail(target.amend(options.targetOverrides));
  return success();
}

/// On entry, `target` is the one from the options, so their overrides are known
/// to be valid.
LogicalResult Job::chooseTarget() {
  bool isRecorded = (*payload)->hasAttr(targetAttribute);
  targetIsNamed = isRecorded || !options.cpu.empty() ||
                  !options.targetOverrides.empty() || options.threads;
  if (isRecorded && options.cpu.empty()) {
    FailureOr<Target> recorded = Target::of(*payload);
    if (failed(recorded))
      return failure();
    target = *recorded;
    cantFail(target.amend(options.targetOverrides));
  }
  if (failed(adoptStoredTarget()))
    return failure();
  if (options.threads)
    target.threads = *options.threads;
  target.attachTo(*payload);
  return success();
}

FailureOr<func::FuncOp> Job::getEntry() const {
  return findEntry(*payload, options.entry);
}

LogicalResult Job::schedule(ModuleOp module, ApplyOptions how) {
  Choices choices{settings};
  bool usesSettings = !how.choices;
  if (usesSettings)
    how.choices = &choices;
  if (failed(apply(*script, module, how)))
    return failure();
  target.attachTo(module);
  return usesSettings ? checkSettingsWereUsed(*script, choices) : success();
}

FailureOr<const Script *> Job::getSequence(StringRef name) {
  auto found = sequences.find(name);
  if (found == sequences.end()) {
    FailureOr<Script> linked = Script::calling(name, library);
    if (failed(linked))
      return failure();
    found = sequences.try_emplace(name, std::move(*linked)).first;
  }
  return &found->second;
}

LogicalResult Job::apply(const Script &other, ModuleOp module,
                         const ApplyOptions &how) const {
  return options.runScript([&] { return other.apply(module, how); });
}
