// Searches a job's choices for the fastest checked kernel.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Tuner.h"
#include "baton/Schedule/ScriptText.h"
#include "baton/Schedule/Settings.h"
#include "baton/Tuning/Bench.h"
#include "baton/Tuning/JobKey.h"

using namespace llvm;
using namespace baton;

static constexpr size_t candidatesPerTask = 8, maxWrittenTrials = 10000;

Expected<std::unique_ptr<Tuner>> Tuner::create(Job &job, TuningOptions options,
                                               TuningObserver &observer) {
  std::unique_ptr<Tuner> tuner(new Tuner(job, std::move(options), observer));
  if (Error error = tuner->prepare())
    return error;
  return tuner;
}

Error Tuner::startSlurm() {
  Expected<WorkerJob> shipped = WorkerJob::of(job, key, *builder);
  if (!shipped)
    return shipped.takeError();
  auto pool = std::make_unique<SlurmPool>(*shipped, *options.slurm, observer);
  observer.relay("waiting for Slurm\n");
  if (Error error = pool->start().moveInto(key))
    return error;
  measurer = std::move(pool);
  options.start = getNow();
  return Error::success();
}

Error Tuner::prepare() {
  if (Error error = makeKey(job).moveInto(key))
    return error;
  Expected<Signature> signature = getSignature(job);
  if (!signature)
    return signature.takeError();
  std::optional<Inputs> inputs;
  if (!options.slurm) {
    if (Error error = loadInputs(job, options.trial.data).moveInto(inputs))
      return error;
    key.shapes = describeShapes(inputs->getWorkload());
    operations = inputs->getWorkload().operations;
  }
  std::unique_ptr<Database> database;
  if (options.database)
    if (Error error =
            Database::open(*options.database, Database::Access::Append)
                .moveInto(database))
      return error;

  builder.emplace(job, **job.getSequence(finalLowering), *signature,
                  options.trial);
  Expected<Point> standard = builder->probe(scriptLog);
  if (!standard) {
    observer.relay(scriptLog);
    return standard.takeError();
  }
  if (inputs)
    measurer = std::make_unique<Bench>(job, *builder, std::move(*inputs));
  else if (Error error = startSlurm())
    return error;

  campaign = std::make_unique<Campaign>(key, std::move(database), options.trial,
                                        observer);
  campaign->getHistory().getSpace().reveal(*standard);
  if (Error error = campaign->catchUp())
    return error;
  campaign->warnOfDamage();
  resumed = getHistory().getTrials().size();
  return Error::success();
}

Error Tuner::run() {
  return campaign->tune(*measurer, options.search, options.start,
                        options.start + options.budget, operations);
}

Error Tuner::writeTasks(raw_ostream &stream) {
  Expected<WorkerJob> shipped = WorkerJob::of(job, key, *builder);
  if (!shipped)
    return shipped.takeError();
  History &history = campaign->getHistory();
  std::vector<Point> points =
      Search(history, options.search).propose(maxWrittenTrials);
  for (size_t i = 0; i < points.size(); i += candidatesPerTask) {
    Batch batch = makeBatch(
        history, ArrayRef(points).drop_front(i).take_front(candidatesPerTask));
    stream << formatTask({*shipped, batch.candidates, batch.best,
                          batch.bestScore, batch.knownCodes});
  }
  return Error::success();
}

void Tuner::writeScript(raw_ostream &stream, const Trial &trial) const {
  ChoiceValues values = getValues(trial.point);
  values.insert(job.getSettings().begin(), job.getSettings().end());
  stream << "// Tuned by Baton " << key.baton << " for @";
  stream.write_escaped(key.entry) << " on " << key.cpu << ": ";
  stream << formatSeconds(trial.seconds) << " with ";
  stream.write_escaped(describe(trial.point)) << ".\n";
  printScript(stream, *fixScript(job.getScript(), values, &job.getTarget()),
              job.sources);
}
