// baton tune: searches a script's choices for the fastest checked schedule.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "BlameHint.h"
#include "TuneProgress.h"
#include "TuneResult.h"
#include "baton/Tuning/Tuner.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <csignal>

using namespace llvm;
using namespace baton;

static Error runTune();

static Command command(
    "tune", "Search a script's choices for the fastest checked schedule",
    "  baton tune matmul.mlir --budget 60s --db trials.jsonl -o best.mlir\n"
    "  baton tune dense.mlir -s knobs.mlir --strategy exhaustive -o best.mlir\n"
    "  baton tune conv.mlir --slurm --partition fast --jobs 8 -o best.mlir\n",
    runTune);
static JobFlags flags(command);
static DataFlags dataFlags(command);
static SecondsFlag timing(command, "time", TrialOptions().timing,
                          "How long to time a good candidate (default: 0.02)",
                          /*most=*/3600);
static SecondsFlag compileTimeout(command, "compile-timeout", noTimeLimit,
                                  "How long a candidate may take to build "
                                  "(default: 10, or more for a large payload)");
static cl::opt<unsigned>
    memoryLimit("memory-limit", cl::sub(command),
                cl::init(TrialOptions().memoryMiB), cl::value_desc("MiB"),
                cl::desc("How much a candidate's build or its kernel may "
                         "allocate (default: 4096)"));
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

/// Nothing if the flag is malformed.
static std::optional<Seconds> getBudget() {
  using namespace std::chrono_literals;
  if (budget.getNumOccurrences() == 0)
    return trials || strategy == Strategy::Exhaustive ? forever
                                                      : TuningOptions().budget;
  StringRef text = budget;
  Seconds unit = 1s;
  if (text.consume_back("ms"))
    unit = 1ms;
  else if (text.consume_back("m"))
    unit = 1min;
  else if (text.consume_back("h"))
    unit = 1h;
  else
    text.consume_back("s");
  double number = 0;
  if (to_float(text, number) && number * unit > 0s && number * unit < 1e7s)
    return number * unit;
  return std::nullopt;
}

static std::string findBadUsage() {
  StringRef written = tasksPath.empty() ? output : tasksPath;
  if (output.empty() == tasksPath.empty())
    return "give either -o BEST.mlir or --emit-tasks";
  if (output == "-")
    return "-o must name a file, since the result goes to standard output";
  size_t position = 0;
  for (StringRef input : dataFlags.inputs)
    if (sys::fs::equivalent(written, splitInput(input, position)))
      return ("'" + written + "' is an input, and would be overwritten").str();
  if (!getBudget())
    return "--budget expects a time such as 90s, 5m or 1h, not '" + budget +
           "'";
  if (trials.getNumOccurrences() && trials == 0)
    return "--trials must be at least 1";
  if (memoryLimit == 0)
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

static Expected<TuningOptions> getOptions() {
  if (std::string problem = findBadUsage(); !problem.empty())
    return usageError(problem);
  TuningOptions options{
      .trial = {.memoryMiB = memoryLimit},
      .search = {strategy, dataFlags.seed, trials ? size_t(trials) : SIZE_MAX},
      .budget = *getBudget()};
  if (Error error = dataFlags.get().moveInto(options.trial.data))
    return error;
  if (Error error = timing.get().moveInto(options.trial.timing))
    return error;
  if (Error error =
          compileTimeout.get().moveInto(options.trial.compileTimeLimit))
    return error;
  if (databasePath.getNumOccurrences())
    options.database = databasePath;
  if (!onSlurm)
    return options;
  SlurmOptions &slurm = options.slurm.emplace(jobs);
  if (!partitionName.empty())
    slurm.arguments.push_back("--partition=" + partitionName);
  append_range(slurm.arguments, srunArguments);
  slurm.program = workerProgram.empty()
                      ? sys::fs::getMainExecutable("baton", &flags)
                      : workerProgram.getValue();
  return options;
}

static void cancelOnSignals() {
  struct sigaction action = {};
  action.sa_handler = [](int) { cancelIsolated(); };
  action.sa_flags = SA_RESTART;
  for (int number : {SIGINT, SIGTERM})
    sigaction(number, &action, nullptr);
}

static Error conclude(Job &job, const Tuner &tuner) {
  const std::deque<Trial> &all = tuner.getHistory().getTrials();
  for (const Trial &trial : all) {
    if (trial.outcome != Outcome::Wrong)
      continue;
    warn("the script gives a wrong result with " + describe(trial.point));
    suggestBlame(job, flags, dataFlags, getValues(trial.point));
    break;
  }
  const Trial *best = tuner.getHistory().getBest();
  if (best && best != tuner.getHistory().getWinner())
    warn("the best trial was not in the finals, so it has had only a brief "
         "check; 'baton run' gives it the whole one");
  Error written =
      !best ? Error::success() : writeOutput(output, [&](raw_ostream &stream) {
        tuner.writeScript(stream, *best);
      });
  printResult({tuner.getHistory(), best, tuner.countResumed(),
               tuner.getElapsed().count(), isCancelled()},
              asJSON);
  if (written || best)
    return written;
  if (all.empty())
    return createStringError(
        isCancelled() ? "interrupted before any trial had ended" : "");
  errs() << tuner.getScriptLog();
  return createStringError("no candidate works; with " +
                           describe(all[0].point) + ", the outcome was '" +
                           getName(all[0].outcome) + "': " + all[0].message);
}

static Error tune(Job &job, const TuningOptions &options) {
  cancelOnSignals();
  Progress progress;
  Expected<std::unique_ptr<Tuner>> tuner =
      Tuner::create(job, options, progress);
  if (!tuner)
    return tuner.takeError();
  if (!tasksPath.empty())
    return streamOutput(tasksPath, [&](raw_ostream &stream) {
      return (*tuner)->writeTasks(stream);
    });
  Error error = (*tuner)->run();
  progress.clear();
  if (!isCancelled())
    return joinErrors(std::move(error), conclude(job, **tuner));
  consumeError(std::move(error));
  return conclude(job, **tuner);
}

static Error runTune() {
  Expected<TuningOptions> options = getOptions();
  if (!options)
    return options.takeError();
  // Check the output path first, so that a typo does not waste a whole search.
  if (Error error = output.empty() ? Error::success() : checkIsWritable(output))
    return error;
  return flags.run([&](Job &job) { return tune(job, *options); });
}
