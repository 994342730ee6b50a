// The flags that commands share, and the inputs that they name.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Job.h"
#include "baton/Execution/CodeGen.h"
#include "baton/Schedule/Settings.h"
#include "baton/TransformOps/Register.h"
#include "baton/Version.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace baton;
namespace cl = llvm::cl;

LibraryFlags::LibraryFlags(Command &command)
    : includes("I", readBy(command), cl::Prefix, cl::value_desc("path"),
               cl::desc("A file or folder of your own sequences")),
      dialectPlugins("load-dialect-plugin", readBy(command),
                     cl::value_desc("file"),
                     cl::desc("A plugin with dialects or transform ops")),
      passPlugins("load-pass-plugin", readBy(command), cl::value_desc("file"),
                  cl::desc("A plugin with passes")) {}

ScriptFlags::ScriptFlags(Command &command)
    : LibraryFlags(command),
      settings("set", cl::sub(command), cl::value_desc("name=value"),
               cl::desc("Fixes a choice, a knob or a set of alternatives")) {}

JobFlags::JobFlags(Command &command)
    : ScriptFlags(command), payload(cl::Positional, readBy(command),
                                    cl::Required, cl::desc("PAYLOAD")),
      script("s", readBy(command), cl::value_desc("script"),
             cl::desc("The script (default: the one in the payload's file, "
                      "else the library's schedule)")),
      entry("entry", cl::sub(command), cl::value_desc("function"),
            cl::desc("The function to call (default: the only public one)")),
      cpu("cpu", cl::sub(command), cl::value_desc("name"),
          cl::desc("The CPU to schedule for (default: this one)")),
      targetOverrides("target", cl::sub(command), cl::value_desc("name=value"),
                      cl::desc("Overrides one property of the CPU")),
      threads("threads", cl::sub(command), cl::init(1), cl::value_desc("count"),
              cl::desc("How many threads the kernel uses (default: 1)")) {}

TimeoutFlag::TimeoutFlag(Command &command, double seconds,
                         StringRef description)
    : opt("timeout", cl::sub(command), cl::init(seconds),
          cl::value_desc("seconds"), cl::desc(description)) {}

TimeoutFlag::TimeoutFlag(Command &command)
    : TimeoutFlag(
          command, 0,
          "How long each stage of compiling may take (default: no limit)") {}

ExitStatus TimeoutFlag::check() const {
  if (getValue() >= 0 && getValue() <= 1e7)
    return ExitStatus::Success;
  return reportBadUsage("--timeout must be from 0 to 10000000 seconds");
}

Workspace::Workspace()
    : context(MLIRContext::Threading::DISABLED), sources(context),
      library(sources) {
  sources.printDiagnostics();
  // Printing ops is what makes failed matches slow.
  context.printOpOnDiagnostic(false);
}

template <typename Plugin>
static FailureOr<Plugin> loadPlugin(const std::string &path) {
  auto refuse = [](const Twine &reason) {
    reportFailure(reason +
                  "; a plugin must be built against LLVM " LLVM_VERSION_STRING);
    return failure();
  };
  if (void *library = dlopen(path.c_str(), RTLD_LAZY))
    if (std::optional<std::string> other = findOtherLLVM(library))
      return refuse("'" + path + "' uses LLVM " + *other);
  llvm::Expected<Plugin> plugin = Plugin::load(path);
  if (!plugin)
    return refuse(llvm::toString(plugin.takeError()));
  return *plugin;
}

LogicalResult Workspace::load(const LibraryFlags &flags) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllPasses();
  registerTransformExtension(registry);
  for (const std::string &path : flags.dialectPlugins) {
    FailureOr<DialectPlugin> plugin = loadPlugin<DialectPlugin>(path);
    if (failed(plugin))
      return failure();
    plugin->registerDialectRegistryCallbacks(registry);
  }
  for (const std::string &path : flags.passPlugins) {
    FailureOr<PassPlugin> plugin = loadPlugin<PassPlugin>(path);
    if (failed(plugin))
      return failure();
    plugin->registerPassRegistryCallbacks();
  }
  context.appendDialectRegistry(registry);
  return library.addSearchPath(flags.includes);
}

FailureOr<Script> Workspace::linkScript(StringRef path,
                                        OwningOpRef<ModuleOp> embedded) {
  if (!path.empty() && !(embedded = loadScript(sources, path)))
    return failure();
  return embedded ? Script::link(std::move(embedded), library)
                  : Script::calling("baton_default", library);
}

ExitStatus Job::run(const JobFlags &flags,
                    function_ref<ExitStatus(Job &)> body) {
  if (flags.payload == "-" && flags.script == "-")
    return reportBadUsage("only one file can come from standard input");
  if (flags.script.getNumOccurrences() && flags.script.empty())
    return reportBadUsage("-s is given an empty name");
  if (flags.threads == 0)
    return reportBadUsage("--threads must be at least 1");
  Job job(flags);
  llvm::Expected<Target> target = Target::get(flags.cpu, flags.targetOverrides);
  if (!target)
    return reportBadUsage(llvm::toString(target.takeError()));
  job.target = *target;
  if (failed(job.load(flags)) || failed(job.loadInputs()))
    return ExitStatus::Failure;
  llvm::Expected<ChoiceValues> values =
      readSettings(*job.script, flags.settings);
  if (!values)
    return reportBadUsage("--set: " + llvm::toString(values.takeError()));
  job.settings = std::move(*values);
  return body(job);
}

LogicalResult Job::loadInputs() {
  FailureOr<PayloadFile> file = loadPayload(sources, flags.payload);
  if (failed(file))
    return failure();
  payload = std::move(file->payload);
  if (!flags.entry.empty() && failed(getEntry()))
    return failure();
  script = linkScript(flags.script, std::move(file->script));
  return success(script && succeeded(chooseTarget()));
}

/// Takes the CPU that a tuned script was fixed for, if this machine can run its
/// code. Threads bring a library to load, so they are never taken unasked.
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
  if (stored->threads > 1 && !flags.threads.getNumOccurrences() &&
      target.threads == 1)
    llvm::WithColor::warning(llvm::errs(), "baton")
        << "the script was fixed for " << stored->threads
        << " threads; without --threads, the kernel uses one\n";
  if (!flags.cpu.empty())
    return success();
  if (llvm::errorToBool(checkHostCanRun(*stored))) {
    llvm::WithColor::warning(llvm::errs(), "baton")
        << "the script was fixed for '" << stored->cpu
        << "', which this machine cannot run; without --cpu, the code is for "
           "this machine\n";
    return success();
  }
  stored->threads = target.threads;
  target = *stored;
  cantFail(target.amend(flags.targetOverrides));
  return success();
}

/// `target` is the flags' so far, which shows that their overrides are sound.
LogicalResult Job::chooseTarget() {
  bool isRecorded = (*payload)->hasAttr(targetAttribute);
  targetIsNamed = isRecorded || !flags.cpu.empty() ||
                  !flags.targetOverrides.empty() ||
                  flags.threads.getNumOccurrences();
  if (isRecorded && flags.cpu.empty()) {
    FailureOr<Target> recorded = Target::of(*payload);
    if (failed(recorded))
      return failure();
    target = *recorded;
    cantFail(target.amend(flags.targetOverrides));
  }
  if (failed(adoptStoredTarget()))
    return failure();
  if (flags.threads.getNumOccurrences())
    target.threads = flags.threads;
  target.attachTo(*payload);
  return success();
}

FailureOr<func::FuncOp> Job::getEntry() const {
  return findEntry(*payload, flags.entry);
}

LogicalResult Job::schedule(ModuleOp module, ApplyOptions options) {
  Choices choices{settings};
  bool usesSettings = !options.choices;
  if (usesSettings)
    options.choices = &choices;
  options.timeLimit = timeLimit;
  if (failed(script->apply(module, options)))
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

LogicalResult Job::applySequence(StringRef name, ModuleOp module) {
  FailureOr<const Script *> sequence = getSequence(name);
  return succeeded(sequence)
             ? (*sequence)->apply(module, {.timeLimit = timeLimit})
             : failure();
}

LogicalResult baton::writeModule(StringRef path, ModuleOp module) {
  return writeOutput(path, [&](raw_ostream &stream) {
    module.print(stream);
    return success();
  });
}

LogicalResult baton::writePayload(StringRef path, const Job &job,
                                  ModuleOp module) {
  if (!job.hasNamedTarget())
    module->removeAttr(targetAttribute);
  return writeModule(path, module);
}
