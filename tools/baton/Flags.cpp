// The flags that commands share, and the options that they stand for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Flags.h"
#include "CrashGuard.h"
#include "MemoryLimit.h"
#include "baton/Tuning/JobKey.h"

using namespace llvm;
using namespace baton;

SecondsFlag::SecondsFlag(Command &command, StringRef name, Seconds standard,
                         StringRef description, double most)
    : opt(name, cl::sub(command), cl::init(standard.count()),
          cl::value_desc("seconds"), cl::desc(description)),
      most(most) {}

Expected<Seconds> SecondsFlag::get() const {
  if (getValue() >= 0 && getValue() <= most)
    return Seconds(getValue());
  return usageError("--" + ArgStr + " must be from 0 to " +
                    Twine(static_cast<int64_t>(most)) + " seconds");
}

CompileTimeoutFlag::CompileTimeoutFlag(Command &command)
    : SecondsFlag(
          command, "timeout", noTimeLimit,
          "How long each stage of compiling may take (default: no limit)") {}

DatabaseFlag::DatabaseFlag(Command &command)
    : opt("db", readBy(command), cl::value_desc("FILE.jsonl"),
          cl::desc("Take the choices of the best trial in a tuning database")) {
}

Error DatabaseFlag::applyTo(Job &job, const Workload *workload) const {
  return getNumOccurrences() ? adoptBestTrial(job, getValue(), workload)
                             : Error::success();
}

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

DataFlags::DataFlags(Command &command)
    : shapes("shape", cl::sub(command), cl::CommaSeparated,
             cl::value_desc("4x8,8x2"),
             cl::desc("The shapes of the arguments that have dynamic "
                      "dimensions and no file, in order")),
      inputs("input", cl::sub(command), cl::value_desc("[N=]FILE.npy"),
             cl::desc("Data for argument N, or else for the next argument")),
      seed("seed", cl::sub(command), cl::init(0), cl::value_desc("number"),
           cl::desc("Seeds the random arguments, and a search")),
      timeout(command, "timeout", DataOptions().timeLimit,
              "How long a kernel may take to run, and under 'run' and "
              "'compile' each stage "
              "of compiling; 0 for no limit") {}

static std::vector<std::string> toVector(const cl::list<std::string> &flag) {
  return {flag.begin(), flag.end()};
}

LibraryOptions LibraryFlags::getLibrary() const {
  return {toVector(includes), toVector(dialectPlugins), toVector(passPlugins)};
}

Expected<DataOptions> DataFlags::get() const {
  DataOptions options{toVector(shapes), toVector(inputs), seed};
  if (Error error = timeout.get().moveInto(options.timeLimit))
    return error;
  return options;
}

JobOptions baton::getGuardedOptions(Seconds timeLimit) {
  return {.timeLimit = timeLimit, .warn = warn, .runScript = [=](auto run) {
            CrashGuard guard(timeLimit);
            MemoryLimit memoryLimit;
            return run();
          }};
}

Error JobFlags::run(function_ref<Error(Job &)> body,
                    const SecondsFlag *timeout) const {
  if (script.getNumOccurrences() && script.empty())
    return usageError("-s is given an empty name");
  Expected<Seconds> timeLimit = timeout ? timeout->get() : noTimeLimit;
  if (!timeLimit)
    return timeLimit.takeError();
  JobOptions options = getGuardedOptions(*timeLimit);
  options.library = getLibrary();
  options.payload = payload;
  options.script = script;
  options.entry = entry;
  options.settings = toVector(settings);
  options.cpu = cpu;
  options.targetOverrides = toVector(targetOverrides);
  if (threads.getNumOccurrences())
    options.threads = threads;
  Expected<std::unique_ptr<Job>> job = Job::create(std::move(options));
  return job ? body(**job) : job.takeError();
}

Error baton::writePayload(StringRef path, const Job &job,
                          mlir::ModuleOp module) {
  if (!job.hasNamedTarget())
    module->removeAttr(targetAttribute);
  return writeOutput(path, [&](raw_ostream &stream) { module.print(stream); });
}
