// baton run: schedules a payload, checks it and times it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "BlameHint.h"
#include "DatabaseFlag.h"
#include "Kernel.h"
#include "baton/Execution/Npy.h"
#include "baton/Schedule/CrashGuard.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <cmath>

using namespace mlir;
using namespace baton;
namespace cl = llvm::cl;
namespace json = llvm::json;

static ExitStatus runRun();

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
static cl::opt<double>
    timingSeconds("time", cl::sub(command), cl::init(0.2),
                  cl::value_desc("seconds"),
                  cl::desc("How long to spend on timing the kernel"));

namespace {
/// What is known so far; a failure leaves the rest out.
struct Report {
  std::optional<double> seconds, referenceSeconds;
  double operations = 0;
  bool verified = false;
  size_t unchecked = 0;
  std::optional<Mismatch> mismatch;
};
} // namespace

static void printText(const Report &report) {
  if (!report.seconds)
    return;
  raw_ostream &out = llvm::outs();
  out << "verified   " << (report.verified ? "yes" : "not checked");
  if (report.unchecked > 0)
    out << ", but for " << report.unchecked
        << " elements that are NaN or undefined in the reference";
  out << "\ntime       " << formatSeconds(*report.seconds) << "\n";
  if (report.operations > 0)
    out << llvm::formatv("speed      {0:f1} GFLOP/s\n",
                         report.operations / *report.seconds / 1e9);
  if (report.referenceSeconds)
    out << "reference  " << formatSeconds(*report.referenceSeconds)
        << llvm::formatv("\nspeed-up   {0:f1}x\n",
                         *report.referenceSeconds / *report.seconds);
}

static std::string formatJSON(const Report &report) {
  json::Object object{{"verified", report.verified},
                      {"seconds", report.seconds},
                      {"reference_seconds", report.referenceSeconds}};
  if (report.seconds) {
    object["operations"] = report.operations;
    object["gflops"] = report.operations / *report.seconds / 1e9;
  }
  if (report.verified) {
    object["speedup"] = *report.referenceSeconds / *report.seconds;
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

static ExitStatus finish(const Run &run, Report &report) {
  report.seconds = run.seconds;
  for (auto [path, array] : llvm::zip(outputs, run.outputs)) {
    const Array &saved = array;
    if (failed(writeOutput(path, [&](raw_ostream &stream) {
          writeNpy(stream, saved);
          return success();
        })))
      return ExitStatus::Failure;
  }
  return ExitStatus::Success;
}

static ExitStatus measure(Job &job, Report &report) {
  std::optional<Inputs> inputs;
  if (ExitStatus status = loadInputs(job, data, inputs); !inputs)
    return status;
  job.setTimeLimit(data.timeout);
  if (failed(database.applyTo(job, &inputs->getWorkload())))
    return ExitStatus::Failure;
  Signature signature = inputs->getWorkload().signature;
  report.operations = inputs->getWorkload().operations;
  size_t written = llvm::count_if(
      signature.parameters, [](const Parameter &p) { return p.isWritten; });
  if (outputs.size() > written)
    return reportBadUsage("--output is given " + Twine(outputs.size()) +
                          " times, but the entry has " + Twine(written) +
                          " to save");
  FailureOr<std::string> object =
      buildKernel(job, signature, {CodeFormat::Runnable});
  if (failed(object))
    return ExitStatus::Failure;
  if (skipCheck) {
    FailureOr<Run> run =
        reported(runKernel("the kernel", *object, *inputs,
                           {Placement::AtStart, timingSeconds, data.timeout}));
    return failed(run) ? ExitStatus::Failure : finish(*run, report);
  }

  FailureOr<Reference> reference =
      computeReference(job, std::move(*inputs), data);
  if (failed(reference))
    return ExitStatus::Failure;
  report.referenceSeconds = reference->getSeconds();
  llvm::Expected<Verdict> verdict =
      reference->check(*object, timingSeconds, data.timeout);
  if (!verdict || verdict->mismatch) {
    if (verdict)
      report.mismatch = verdict->mismatch;
    emitError(job.getEntry()->getLoc())
        << (verdict ? "wrong result: " + verdict->mismatch->describe()
                    : toString(verdict.takeError()));
    suggestBlame(job, data);
    return ExitStatus::Failure;
  }
  report.verified = true;
  report.unchecked = reference->countUnchecked();
  return finish(verdict->run, report);
}

static ExitStatus runRun() {
  if (std::isnan(timingSeconds) || timingSeconds < 0 || timingSeconds > 3600)
    return reportBadUsage("--time must be from 0 to 3600 seconds");
  Report report;
  if (asJSON)
    CrashGuard::setFinalOutput(formatJSON(report));
  ExitStatus status =
      Job::run(flags, [&](Job &job) { return measure(job, report); });
  if (status == ExitStatus::BadUsage)
    return status;
  if (asJSON)
    llvm::outs() << formatJSON(report);
  else
    printText(report);
  return status;
}
