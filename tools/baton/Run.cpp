// baton run: schedules a payload, checks it and times it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "BlameHint.h"
#include "CrashGuard.h"
#include "Flags.h"
#include "baton/Execution/Npy.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace baton;
using llvm::Error;
using llvm::Expected;
namespace cl = llvm::cl;
namespace json = llvm::json;

static Error runRun();

static Command
    command("run", "Schedule, check against the unscheduled code, and time",
            "  baton run matmul.mlir\n"
            "  baton run dynamic.mlir --shape=64x100,100x200 --json\n"
            "  baton run dense.mlir --input=a.npy --input=2=bias.npy "
            "--output=c.npy\n",
            runRun);
static JobFlags flags(command);
static DataFlags data(command);
static DatabaseFlag database(command);
static cl::opt<bool> asJSON("json", cl::sub(command),
                            cl::desc("Print one JSON object"));
static cl::list<std::string>
    outputs("output", writtenBy(command), cl::value_desc("FILE.npy"),
            cl::desc("Where to save the next result or written argument"));
static cl::opt<bool>
    skipCheck("no-check", cl::sub(command),
              cl::desc("Only time the kernel, without running the reference"));
static SecondsFlag timing(command, "time", Seconds(0.2),
                          "How long to spend on timing the kernel",
                          /*most=*/3600);

namespace {
/// What is known so far; a failure leaves the rest out.
struct Report {
  std::optional<Seconds> time, referenceTime;
  double operations = 0;
  bool verified = false;
  size_t unchecked = 0;
  std::optional<Mismatch> mismatch;
};
} // namespace

static void printText(const Report &report) {
  if (!report.time)
    return;
  raw_ostream &out = llvm::outs();
  out << "verified   " << (report.verified ? "yes" : "not checked");
  if (report.unchecked > 0)
    out << ", but for " << report.unchecked
        << " elements that are NaN or undefined in the reference";
  out << "\ntime       " << formatSeconds(report.time->count()) << "\n";
  if (report.operations > 0)
    out << llvm::formatv("speed      {0:f1} GFLOP/s\n",
                         report.operations / report.time->count() / 1e9);
  if (report.referenceTime)
    out << "reference  " << formatSeconds(report.referenceTime->count())
        << llvm::formatv("\nspeed-up   {0:f1}x\n",
                         *report.referenceTime / *report.time);
}

static std::string formatJSON(const Report &report) {
  json::Object object{
      {"verified", report.verified},
      {"seconds", report.time.transform(&Seconds::count)},
      {"reference_seconds", report.referenceTime.transform(&Seconds::count)}};
  if (report.time) {
    object["operations"] = report.operations;
    object["gflops"] = report.operations / report.time->count() / 1e9;
  }
  if (report.verified) {
    object["speedup"] = *report.referenceTime / *report.time;
    object["unchecked_elements"] = report.unchecked;
  }
  if (const std::optional<Mismatch> &mismatch = report.mismatch)
    object["mismatch"] =
        json::Object{{"output", mismatch->output},
                     {"index", cantFail(json::parse(mismatch->index))},
                     {"expected", mismatch->expected},
                     {"actual", mismatch->actual},
                     {"count", mismatch->count}};
  return llvm::formatv("{0}\n", json::Value(std::move(object)));
}

static Error finish(const Run &run, Report &report) {
  report.time = run.time;
  for (auto [path, array] : llvm::zip(outputs, run.outputs))
    if (Error error = writeOutput(
            path, [&](raw_ostream &stream) { writeNpy(stream, array); }))
      return error;
  return Error::success();
}

static Error check(Job &job, StringRef object, Inputs inputs,
                   const RunOptions &options, Report &report) {
  Expected<Reference> reference =
      computeReference(job, std::move(inputs), options.timeLimit);
  if (!reference)
    return reference.takeError();
  report.referenceTime = reference->getTime();
  Expected<Verdict> verdict =
      reference->check(object, options.timing, options.timeLimit);
  if (!verdict || verdict->mismatch) {
    if (verdict)
      report.mismatch = verdict->mismatch;
    emitError(job.getEntry()->getLoc())
        << (verdict ? "wrong result: " + verdict->mismatch->describe()
                    : toString(verdict.takeError()));
    suggestBlame(job, flags, data);
    return diagnosed();
  }
  report.verified = true;
  report.unchecked = reference->countUnchecked();
  return finish(verdict->run, report);
}

static Error measure(Job &job, Seconds timingTime, Report &report) {
  // The job has checked --timeout.
  DataOptions dataOptions = cantFail(data.get());
  Expected<Inputs> inputs = loadInputs(job, dataOptions);
  if (!inputs)
    return inputs.takeError();
  const Workload &workload = inputs->getWorkload();
  if (Error error = database.applyTo(job, &workload))
    return error;
  report.operations = workload.operations;
  size_t written = llvm::count_if(workload.signature.parameters,
                                  std::mem_fn(&Parameter::isWritten));
  if (outputs.size() > written)
    return usageError("--output is given " + Twine(outputs.size()) +
                      " times, but the entry has " + Twine(written) +
                      " to save");

  Expected<std::string> object =
      buildKernel(job, *startKernel(job, workload.signature),
                  {.code = {CodeFormat::Runnable}});
  if (!object)
    return object.takeError();
  RunOptions options{Placement::AtStart, timingTime, dataOptions.timeLimit};
  if (!skipCheck)
    return check(job, *object, std::move(*inputs), options, report);
  Expected<Run> run = runKernel("the kernel", *object, *inputs, options);
  return run ? finish(*run, report) : run.takeError();
}

static Error runRun() {
  Expected<Seconds> timingTime = timing.get();
  if (!timingTime)
    return timingTime.takeError();
  Report report;
  if (asJSON)
    CrashGuard::setFinalOutput(formatJSON(report));
  Error error =
      flags.run([&](Job &job) { return measure(job, *timingTime, report); },
                &data.timeout);
  if (error.isA<UsageError>())
    return error;
  if (asJSON)
    llvm::outs() << formatJSON(report);
  else if (!error)
    printText(report);
  return error;
}
