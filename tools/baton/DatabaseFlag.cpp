// Reads a tuning database for the commands that add nothing to it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "DatabaseFlag.h"
#include "Kernel.h"
#include "TuneKey.h"
#include "baton/Tuning/History.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace baton;
namespace cl = llvm::cl;

LogicalResult baton::readDatabase(StringRef path,
                                  function_ref<void(Record)> take) {
  auto database = reported(Database::open(path, Database::Access::Read));
  if (failed(database))
    return failure();
  if (llvm::Error error = (*database)->read(take)) {
    reportFailure(std::move(error));
    return failure();
  }
  if (std::optional<std::string> damage = (*database)->describeDamage())
    llvm::errs() << *damage << "\n";
  return success();
}

DatabaseFlag::DatabaseFlag(Command &command)
    : opt("db", readBy(command), cl::value_desc("FILE.jsonl"),
          cl::desc("Take the choices of the best trial in a tuning database")) {
}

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

LogicalResult DatabaseFlag::applyTo(Job &job, const Workload *workload) const {
  if (getNumOccurrences() == 0)
    return success();
  FailureOr<Key> own = makeKey(job);
  if (failed(own))
    return failure();
  std::map<Key, History> histories;
  StringRef difference;
  if (failed(readDatabase(getValue(), [&](Record record) {
        const Key &key = record.key;
        if (key.compilesLike(*own) &&
            (key.machine == own->machine || isNative(key)))
          histories[key].add(std::move(record.trial));
        else if (key.payload == own->payload)
          difference = getDifference(*own, key);
      })))
    return failure();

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
    llvm::WithColor::warning(llvm::errs(), "baton")
        << "'" << getValue() << "' has no working trial of this job"
        << (difference.empty() ? "" : "; it has trials for another ")
        << difference << "; using the script's defaults\n";
    return success();
  }
  ChoiceValues values = getValues(best->point);
  values.insert(job.getSettings().begin(), job.getSettings().end());
  job.setSettings(std::move(values));
  return success();
}
