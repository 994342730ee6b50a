// baton run: schedules a payload, checks it and times it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CrashGuard.h"
#include "Flags.h"
#include "Verdict.h"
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
static cl::opt<std::string> referencePath(
    "reference", cl::sub(command), cl::value_desc("file"),
    cl::desc("Check against this payload, which has the same signature"));
static cl::opt<std::string> failingPrefix(
    "failing-inputs", cl::sub(command), cl::value_desc("prefix"),
    cl::desc("Save the arguments of a wrong result, as PREFIX0.npy and so on"));
static SecondsFlag timing(command, "time", Seconds(0.2),
                          "How long to spend on timing the kernel",
                          /*most=*/3600);

namespace {
/// What is known so far; a failure leaves the rest out.
struct Report {
  std::optional<Seconds> time, referenceTime;
  double operations = 0;
  /// "right", "wrong" or "unknown", once the check has begun.
  std::optional<StringRef> verdict;
  bool isReferenceScalar = true;
  size_t unchecked = 0, cases = 0;
  std::optional<Mismatch> mismatch;
};
} // namespace

static void printText(const Report &report) {
  if (!report.time)
    return;
  raw_ostream &out = llvm::outs();
  out << (report.verdict ? describeVerified(report.unchecked)
                         : "verified   not checked");
  out << "\ntime       " << formatSeconds(report.time->count()) << "\n";
  if (report.operations > 0)
    out << llvm::formatv("speed      {0:f1} GFLOP/s\n",
                         report.operations / report.time->count() / 1e9);
  if (report.referenceTime)
    out << "reference  " << formatSeconds(report.referenceTime->count())
        << (report.isReferenceScalar ? "" : ", vectorized by LLVM")
        << llvm::formatv("\nspeed-up   {0:f1}x\n",
                         *report.referenceTime / *report.time);
}

static std::string formatJSON(const Report &report) {
  json::Object object{
      {"verified", report.verdict == "right"},
      {"verdict", report.verdict},
      {"seconds", report.time.transform(&Seconds::count)},
      {"reference_seconds", report.referenceTime.transform(&Seconds::count)}};
  if (report.time) {
    object["operations"] = report.operations;
    object["gflops"] = report.operations / report.time->count() / 1e9;
  }
  if (report.verdict == "right" && report.time) {
    object["cases"] = report.cases;
    object["reference_is_scalar"] = report.isReferenceScalar;
    object["speedup"] = *report.referenceTime / *report.time;
    object["unchecked_elements"] = report.unchecked;
  }
  if (const std::optional<Mismatch> &mismatch = report.mismatch)
    object["mismatch"] = json::Object{
        {"output", mismatch->output},
        {"index", cantFail(json::parse(mismatch->index))},
        {"expected", mismatch->expected},
        {"actual", mismatch->actual},
        {"inputs",
         mismatch->caseNumber > 0 ? json::Value(mismatch->inputs) : nullptr},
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

static Error check(Job &job, Job &original, StringRef object, Inputs inputs,
                   const CheckOptions &options, Report &report) {
  report.verdict = "unknown";
  Expected<Reference> reference =
      computeReference(original, std::move(inputs), options.timeLimit,
                       /*timesScalarLoops=*/options.timing > Seconds(0));
  if (!reference)
    return reference.takeError();
  Expected<Verdict> verdict = reference->check({object}, options);
  report.referenceTime = reference->getTime();
  report.isReferenceScalar = reference->isTimeScalar();
  if (verdict)
    report.mismatch = verdict->mismatch;
  if (report.mismatch || verdict.errorIsA<ChildDied>())
    report.verdict = "wrong";
  if (Error error = reportVerdict(job, verdict, flags, data,
                                  /*canBlame=*/&job == &original))
    return report.mismatch && !failingPrefix.empty()
               ? joinErrors(
                     std::move(error),
                     saveArguments(*reference, *report.mismatch, failingPrefix))
               : std::move(error);
  report.verdict = "right";
  report.unchecked = verdict->unchecked;
  report.cases = verdict->cases;
  return finish(verdict->run, report);
}

static Error measure(Job &job, Seconds timingTime, Report &report) {
  // The job has checked --timeout.
  DataOptions dataOptions = cantFail(data.get());
  std::unique_ptr<Job> other;
  if (!referencePath.empty())
    if (Error error = loadOriginal(job, referencePath).moveInto(other))
      return error;
  Job &original = other ? *other : job;
  Expected<Inputs> inputs = loadInputs(original, dataOptions);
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
      buildKernel(job, *startKernel(job, cantFail(getSignature(job))),
                  {.code = {CodeFormat::Runnable}});
  if (!object)
    return object.takeError();
  if (!skipCheck)
    return check(job, original, *object, std::move(*inputs),
                 {timingTime, dataOptions.timeLimit}, report);
  Expected<Run> run =
      runKernel({*object}, *inputs, timingTime, dataOptions.timeLimit);
  return run ? finish(*run, report) : run.takeError();
}

static Error runRun() {
  Expected<Seconds> timingTime = timing.get();
  if (!timingTime)
    return timingTime.takeError();
  if (skipCheck && !(referencePath.empty() && failingPrefix.empty()))
    return usageError("--reference and --failing-inputs need the check");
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
