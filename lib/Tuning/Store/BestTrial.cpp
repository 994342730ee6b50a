// Gives a job the choices of its best trial in a database.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Database.h"
#include "baton/Tuning/History.h"
#include "baton/Tuning/JobKey.h"

using namespace llvm;
using namespace baton;

/// What sets `other` apart from `own`, which is of the same payload.
static StringRef getDifference(const Key &own, const Key &other) {
  if (own.baton != other.baton)
    return "version of Baton";
  if (own.script != other.script)
    return "script, library or --set";
  if (own.threads != other.threads)
    return "number of threads";
  return "CPU";
}

Error baton::adoptBestTrial(Job &job, StringRef path,
                            const Workload *workload) {
  Expected<Key> own = makeKey(job);
  if (!own)
    return own.takeError();
  std::map<Key, History> histories;
  StringRef difference;
  auto take = [&](Record record) {
    const Key &key = record.key;
    if (key.compilesLike(*own) &&
        (key.machine == own->machine || isNative(key)))
      histories[key].add(std::move(record.trial));
    else if (key.payload == own->payload)
      difference = getDifference(*own, key);
  };
  if (Error error = readDatabase(path, take, job.getOptions().warn))
    return error;

  const Trial *best = nullptr;
  std::tuple<bool, bool, double> bestFit;
  for (const auto &[key, history] : histories) {
    const Trial *trial = history.getBest();
    if (!trial)
      continue;
    std::tuple fit(workload && key.shapes == describeShapes(*workload),
                   key.machine == own->machine, trial->time);
    if (!best || fit > bestFit)
      std::tie(best, bestFit) = std::tie(trial, fit);
  }
  if (!best) {
    job.getOptions().warn(
        "'" + path + "' has no working trial of this job" +
        (difference.empty() ? "" : "; it has trials for another ") +
        difference + "; using the script's defaults");
    return Error::success();
  }
  ChoiceValues values = getValues(best->point);
  values.insert(job.getSettings().begin(), job.getSettings().end());
  job.setSettings(std::move(values));
  return Error::success();
}
