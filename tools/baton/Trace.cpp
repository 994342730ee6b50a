// baton trace: shows what each op of a script did.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Flags.h"
#include "baton/Debug/Profile.h"
#include "baton/Debug/Rehearsal.h"
#include "baton/Debug/TracePage.h"
#include "baton/Support/Isolation.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace baton;
using llvm::Error;
using llvm::Expected;
namespace cl = llvm::cl;

static Error runTrace();

static Command
    command("trace", "Show what each op of a script did",
            "  baton trace matmul.mlir -s tile.mlir\n"
            "  baton trace matmul.mlir -s tile.mlir --html -o trace.html\n"
            "  baton trace matmul.mlir -s tile.mlir --stop-at 12\n"
            "  baton trace matmul.mlir --profile\n",
            runTrace);
static JobFlags flags(command);
static OutputFlag output(command);
static cl::opt<bool> html("html", cl::sub(command),
                          cl::desc("Write a web page instead of text"));
static cl::opt<bool> profile("profile", cl::sub(command),
                             cl::desc("Rank the script's ops by time instead"));
static cl::opt<std::string>
    stopAt("stop-at", cl::sub(command), cl::value_desc("[file:]line"),
           cl::desc("Print the payload as the op on that line first finds it"));
static cl::opt<unsigned>
    depth("depth", cl::sub(command), cl::value_desc("calls"),
          cl::desc("How many nested library sequences to unfold (default: 0, "
                   "or 2 for the default schedule)"));

/// The file of `@__transform_main`, or "" for the default schedule.
static StringRef getScriptFile(Job &job) {
  Operation *main = job.getScript().getModule().lookupSymbol(mainSequence);
  auto position = main->getLoc()->findInstanceOf<FileLineColLoc>();
  return position ? position.getFilename().getValue() : "";
}

static Error printPayloadAtLine(Job &job) {
  auto [named, number] = StringRef(stopAt).rsplit(':');
  bool namesFile = !number.empty();
  StringRef file = namesFile ? named : getScriptFile(job);
  unsigned line = 0;
  if ((namesFile ? number : named).getAsInteger(10, line) || file.empty())
    return usageError("--stop-at takes a line of the script, or FILE:LINE");
  auto isAtLine = [&](const Step &step) {
    auto position = step.op->getLoc()->findInstanceOf<FileLineColLoc>();
    if (!position || position.getLine() != line)
      return false;
    StringRef name = position.getFilename();
    return name == file || name.ends_with(("/" + file).str()) ||
           llvm::sys::fs::equivalent(name, file);
  };
  OwningOpRef<ModuleOp> module = job.clonePayload(), stopped;
  Breakpoint breakpoint(Breakpoint::Before, isAtLine,
                        [&] { stopped = module->clone(); });
  LogicalResult finished = job.schedule(*module, {.observer = &breakpoint});
  if (stopped)
    return writePayload(output, job, *stopped);
  if (failed(finished))
    return diagnosed();
  return llvm::createStringError("no op that starts at " + file + ":" +
                                 Twine(line) + " ran");
}

static LogicalResult printProfile(Job &job, raw_ostream &stream) {
  Profiler profiler;
  LogicalResult result =
      job.schedule(*job.clonePayload(), {.observer = &profiler});
  profiler.print(stream);
  return result;
}

static LogicalResult printTrace(Job &job, uint64_t crashingStep,
                                raw_ostream &stream) {
  std::optional<TracePage> page;
  if (html)
    page.emplace(stream, job.sources);
  unsigned unfolded =
      depth.getNumOccurrences() || !getScriptFile(job).empty() ? depth : 2;
  OwningOpRef<ModuleOp> module = job.clonePayload();
  Tracer tracer(job.sources, *module, unfolded, [&](const TraceEvent &event) {
    page ? page->add(event) : printEvent(stream, event);
    stream.flush(); // Keeps it in order with diagnostics.
  });
  tracer.expectCrash(crashingStep);
  return job.schedule(*module, {.observer = &tracer});
}

static Error trace(Job &job) {
  if (stopAt.getNumOccurrences())
    return printPayloadAtLine(job);
  // A trace is wanted most when the script crashes, so it must survive that.
  auto scheduleWith = [&](StepObserver *observer) {
    return job.schedule(*job.clonePayload(), {.observer = observer});
  };
  uint64_t crashingStep = 0;
  if (!profile) {
    Expected<Rehearsal> rehearsal =
        Rehearsal::run(nullptr, noTimeLimit, [&](StepObserver &surveyor) {
          return scheduleWith(&surveyor);
        });
    if (!rehearsal)
      return rehearsal.takeError();
    if (rehearsal->ending == Rehearsal::Ending::Crashed)
      crashingStep = rehearsal->getSurvey().culprit;
  }
  LogicalResult result = success();
  if (Error error = writeOutput(output, [&](raw_ostream &stream) {
        result = profile ? printProfile(job, stream)
                         : printTrace(job, crashingStep, stream);
      }))
    return error;
  if (crashingStep != 0)
    (void)scheduleWith(nullptr); // Crashes, with the usual report.
  return toError(result);
}

static Error runTrace() {
  if (html + profile + stopAt.getNumOccurrences() > 1)
    return usageError("give only one of --html, --profile and --stop-at");
  return flags.run(trace);
}
