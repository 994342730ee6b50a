// baton tune: searches a script's choices for the best checked schedule.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "BlameHint.h"
#include "TuneBench.h"
#include "TuneCampaign.h"
#include "TuneKey.h"
#include "TuneResult.h"
#include "TuneSlurm.h"
#include "baton/Schedule/Settings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace llvm;
using namespace baton;
using mlir::FailureOr;

static ExitStatus runTune();

static Command command(
    "tune", "Search a script's choices for the fastest checked schedule",
    "  baton tune matmul.mlir --budget 60s --db trials.jsonl -o best.mlir\n"
    "  baton tune dense.mlir -s knobs.mlir --strategy exhaustive -o best.mlir\n"
    "  baton tune conv.mlir --slurm --partition fast --jobs 8 -o best.mlir\n",
    runTune);
static TrialFlags flags(command);
static cl::opt<std::string>
    output("o", writtenBy(command), cl::value_desc("BEST.mlir"),
           cl::desc("Where to write the script with the best choices fixed"));
static cl::opt<std::string>
    databasePath("db", writtenBy(command), cl::value_desc("FILE.jsonl"),
                 cl::desc("Keep each trial here, and resume from here"));
static cl::opt<std::string>
    budget("budget", cl::sub(command), cl::value_desc("time"),
           cl::desc("How long to take in all, as in 90s, 5m or 1h (default: "
                    "60s, unless there is another limit)"));
static cl::opt<unsigned>
    trials("trials", cl::sub(command), cl::value_desc("count"),
           cl::desc("Stop at this many trials, with those in the database"));
static cl::opt<Strategy> strategy(
    "strategy", cl::sub(command), cl::init(Strategy::Model),
    cl::desc("What to try next"),
    cl::values(clEnumValN(Strategy::Model, "model",
                          "What the trials so far make promising (default)"),
               clEnumValN(Strategy::Random, "random", "Any untried point"),
               clEnumValN(Strategy::Exhaustive, "exhaustive",
                          "Every point in turn")));
static cl::opt<bool> asJSON("json", cl::sub(command),
                            cl::desc("Print the result as one JSON object"));
static cl::opt<std::string> tasksPath(
    "emit-tasks", writtenBy(command), cl::value_desc("file"),
    cl::desc(
        "Write the next trials as tasks for 'baton worker', and run none"));
static cl::opt<bool> onSlurm("slurm", cl::sub(command),
                             cl::desc("Run the trials as Slurm jobs"));
static cl::opt<std::string> partitionName("partition", cl::sub(command),
                                          cl::value_desc("name"),
                                          cl::desc("The Slurm partition"));
static cl::opt<unsigned>
    jobs("jobs", cl::sub(command), cl::init(1), cl::value_desc("count"),
         cl::desc("How many Slurm jobs run at once (default: 1)"));
static cl::list<std::string>
    srunArguments("srun-arg", cl::sub(command), cl::value_desc("flag"),
                  cl::desc("One more flag for srun, such as --account=ml"));
static cl::opt<std::string>
    workerProgram("worker-baton", cl::sub(command), cl::value_desc("path"),
                  cl::desc("Baton on the nodes (default: the same path)"));

static constexpr double defaultBudget = 60;
static constexpr size_t candidatesPerTask = 8, maxEmittedTrials = 10000;

TrialFlags &baton::getTrialFlags() { return flags; }

/// False for NaN.
static bool isWithin(double number, double low, double high) {
  return number >= low && number <= high;
}

/// In seconds. Nothing if the flag is malformed.
static std::optional<double> getBudget() {
  if (budget.getNumOccurrences() == 0)
    return trials || strategy == Strategy::Exhaustive ? INFINITY
                                                      : defaultBudget;
  StringRef text = budget;
  double number = 0, unit = text.consume_back("ms")  ? 1e-3
                            : text.consume_back("m") ? 60
                            : text.consume_back("h")
                                ? 3600
                                : (text.consume_back("s"), 1);
  if (!to_float(text, number) || !isWithin(number * unit, 1e-9, 1e7))
    return std::nullopt;
  return number * unit;
}

static std::string findBadUsage() {
  StringRef written = tasksPath.empty() ? output : tasksPath;
  if (output.empty() == tasksPath.empty())
    return "give either -o BEST.mlir or --emit-tasks";
  if (output == "-")
    return "-o must name a file, since the result goes to standard output";
  size_t position = 0;
  for (StringRef input : flags.data.inputs)
    if (sys::fs::equivalent(written, splitInputFlag(input, position)))
      return ("'" + written + "' is an input, and would be overwritten").str();
  if (!getBudget())
    return "--budget expects a time such as 90s, 5m or 1h, not '" + budget +
           "'";
  if (trials.getNumOccurrences() && trials == 0)
    return "--trials must be at least 1";
  if (!isWithin(flags.timingSeconds, 0, 3600))
    return "--time must be from 0 to 3600 seconds";
  if (!isWithin(flags.compileTimeout, 0, 1e7))
    return "--compile-timeout must be from 0 to 10000000 seconds";
  if (flags.memoryLimit == 0)
    return "--memory-limit must be at least 1";
  if (jobs == 0 || jobs > 512)
    return "--jobs must be from 1 to 512";
  if (!onSlurm && (jobs.getNumOccurrences() || !partitionName.empty() ||
                   !srunArguments.empty() || !workerProgram.empty()))
    return "--jobs, --partition, --srun-arg and --worker-baton need --slurm";
  if (!tasksPath.empty() &&
      (onSlurm || (!trials && strategy != Strategy::Exhaustive)))
    return "--emit-tasks needs --trials or --strategy=exhaustive, and no "
           "--slurm";
  return "";
}

/// So that a search is not lost to a typing mistake.
static Error checkOutputIsWritable() {
  StringRef folder = sys::path::parent_path(output);
  // A file is replaced by renaming another, which its folder must allow.
  bool isDevice = sys::fs::exists(output) && !sys::fs::is_regular_file(output);
  std::error_code error =
      sys::fs::is_directory(output)
          ? std::make_error_code(std::errc::is_a_directory)
          : sys::fs::access(isDevice         ? output.getValue()
                            : folder.empty() ? "."
                                             : folder.str() + "/",
                            sys::fs::AccessMode::Write);
  return error ? createStringError("cannot write '" + output +
                                   "': " + error.message())
               : Error::success();
}

static SearchOptions getSearchOptions() {
  return {strategy, flags.data.seed, trials ? size_t(trials) : SIZE_MAX};
}

static ExitStatus emitTasks(History &history, const WorkerJob &job) {
  std::vector<Point> points =
      Search(history, getSearchOptions()).propose(maxEmittedTrials);
  return toStatus(streamOutput(tasksPath, [&](raw_ostream &stream) {
    for (size_t i = 0; i < points.size(); i += candidatesPerTask) {
      Batch batch = makeBatch(
          history,
          ArrayRef(points).drop_front(i).take_front(candidatesPerTask));
      stream << formatTask({job, batch.candidates, batch.best, batch.bestScore,
                            batch.knownCodes});
    }
    return success();
  }));
}

static SlurmOptions getSlurmOptions() {
  SlurmOptions options{jobs, {}, workerProgram};
  if (!partitionName.empty())
    options.arguments.push_back("--partition=" + partitionName);
  append_range(options.arguments, srunArguments);
  if (options.program.empty())
    options.program = sys::fs::getMainExecutable("baton", &flags);
  return options;
}

static LogicalResult writeBest(Job &job, const Key &key, const Trial &best) {
  ChoiceValues values = getValues(best.point);
  values.insert(job.getSettings().begin(), job.getSettings().end());
  mlir::OwningOpRef<mlir::ModuleOp> script =
      fixScript(job.getScript(), values, &job.getTarget());
  return writeOutput(output, [&](raw_ostream &stream) {
    stream << "// Tuned by Baton " << key.baton << " for @";
    stream.write_escaped(key.entry) << " on " << key.cpu << ": ";
    stream << formatSeconds(best.seconds) << " with ";
    stream.write_escaped(describe(best.point)) << ".\n";
    script->print(stream, mlir::OpPrintingFlags().assumeVerified());
    return success();
  });
}

static void cancelOnSignals() {
  struct sigaction action = {};
  action.sa_handler = [](int) { cancelIsolated(); };
  action.sa_flags = SA_RESTART;
  for (int number : {SIGINT, SIGTERM})
    sigaction(number, &action, nullptr);
}

static ExitStatus conclude(Job &job, const Key &key, const TuningResult &result,
                           StringRef log) {
  for (const Trial &trial : result.history.getTrials()) {
    if (trial.outcome != Outcome::Wrong)
      continue;
    WithColor::warning(errs(), "baton")
        << "the script gives a wrong result with " << describe(trial.point)
        << "\n";
    suggestBlame(job, flags.data, getValues(trial.point));
    break;
  }
  bool isWritten = result.best && succeeded(writeBest(job, key, *result.best));
  printResult(result, asJSON);
  if (result.best)
    return isWritten ? ExitStatus::Success : ExitStatus::Failure;
  if (result.history.getTrials().empty())
    return result.wasInterrupted
               ? reportFailure("interrupted before any trial had ended")
               : ExitStatus::Failure;
  const Trial &first = result.history.getTrials().front();
  errs() << log;
  return reportFailure("no candidate works; with " + describe(first.point) +
                       ", the outcome was '" + getName(first.outcome) +
                       "': " + first.message);
}

static ExitStatus tune(Job &job, double start) {
  cancelOnSignals();
  FailureOr<Key> key = makeKey(job);
  if (failed(key))
    return ExitStatus::Failure;
  FailureOr<Signature> signature = getSignature(job);
  if (failed(signature))
    return ExitStatus::Failure;
  std::optional<Inputs> inputs;
  if (!onSlurm) {
    if (ExitStatus status = loadInputs(job, flags.data, inputs); !inputs)
      return status;
    key->shapes = describeShapes(inputs->getWorkload());
  }
  std::unique_ptr<Database> database;
  if (databasePath.getNumOccurrences())
    if (Error error = Database::open(databasePath, Database::Access::Append)
                          .moveInto(database))
      return reportFailure(std::move(error));
  Builder builder(job, **job.getSequence("baton_lower"), *signature);
  std::string log;
  Expected<Point> standard = builder.probe(log);
  if (!standard) {
    errs() << log;
    return reportFailure(standard.takeError());
  }
  std::optional<WorkerJob> shipped;
  if (onSlurm || !tasksPath.empty())
    if (Error error = WorkerJob::of(job, *key, builder).moveInto(shipped))
      return reportFailure(std::move(error));

  std::unique_ptr<Measurer> measurer;
  double operations = inputs ? inputs->getWorkload().operations : 0;
  if (onSlurm) {
    auto pool = std::make_unique<SlurmPool>(*shipped, getSlurmOptions());
    errs() << "waiting for Slurm\n";
    if (Error error = pool->start().moveInto(*key))
      return reportFailure(std::move(error));
    measurer = std::move(pool);
    start = getNow(); // The time in the queue is not the search's.
  } else {
    measurer = std::make_unique<Bench>(job, builder, std::move(*inputs));
  }

  Campaign campaign(*key, std::move(database));
  History &history = campaign.getHistory();
  history.getSpace().reveal(*standard);
  if (Error error = campaign.catchUp())
    return reportFailure(std::move(error));
  campaign.warnOfDamage();
  if (!tasksPath.empty())
    return emitTasks(history, *shipped);
  size_t resumed = history.getTrials().size();
  Error error = campaign.tune(*measurer, getSearchOptions(), start,
                              start + *getBudget(), operations);
  bool hasFailed = error && !isCancelled();
  if (hasFailed)
    reportFailure(std::move(error));
  else
    consumeError(std::move(error));
  ExitStatus status = conclude(
      job, *key,
      {history, history.getBest(), resumed, getNow() - start, isCancelled()},
      log);
  return hasFailed ? ExitStatus::Failure : status;
}

static ExitStatus runTune() {
  double start = getNow();
  if (std::string problem = findBadUsage(); !problem.empty())
    return reportBadUsage(problem);
  if (Error error = output.empty() ? Error::success() : checkOutputIsWritable())
    return reportFailure(std::move(error));
  return Job::run(flags.job, [&](Job &job) { return tune(job, start); });
}
