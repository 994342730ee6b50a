// What the tuner prints when it is done.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TuneResult.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace baton;

static void printText(const TuningResult &result) {
  outs() << "trials     " << result.history.getTrials().size();
  if (!result.history.getTrials().empty())
    outs() << " (" << describeOutcomes(result.history) << ")";
  if (result.resumedTrials > 0)
    outs() << ", " << result.resumedTrials << " of them from the database";
  outs() << formatv("\nelapsed    {0:f1} s\n", result.elapsed);
  const Trial *best = result.best;
  if (!best)
    return;
  outs() << "best       " << describe(best->point) << "\ntime       ";
  const std::optional<Final> &final = best->final;
  if (!final) {
    outs() << formatSeconds(best->seconds) << " (not timed again)\n";
    return;
  }
  outs() << formatv(
      "{0} ({1} to {2}, with {3:f0}% confidence)\n",
      formatSeconds(final->seconds.median), formatSeconds(final->seconds.low),
      formatSeconds(final->seconds.high), 100 * final->confidence);
  if (final->speedup && !isDefault(best->point))
    outs() << formatv("speed-up   {0:f3}x the default ({1:f3}x to {2:f3}x)\n",
                      final->speedup->median, final->speedup->low,
                      final->speedup->high);
}

static void printJSON(const TuningResult &result) {
  json::Object outcomes;
  for (auto [outcome, count] : countOutcomes(result.history))
    outcomes[getName(outcome)] = count;
  json::Object object{{"trials", result.history.getTrials().size()},
                      {"resumed_trials", result.resumedTrials},
                      {"outcomes", std::move(outcomes)},
                      {"elapsed", result.elapsed},
                      {"interrupted", result.wasInterrupted},
                      {"verified", result.history.getWinner() != nullptr}};
  if (const Trial *best = result.best) {
    json::Object choices;
    for (auto [offer, value] : best->point)
      choices[json::fixUTF8(offer->key)] =
          offer->labels.empty() ? json::Value(value)
                                : json::fixUTF8(offer->getLabel(value));
    object["choices"] = std::move(choices);
    object["changes"] = json::fixUTF8(describe(best->point));
    object["seconds"] = best->seconds;
    if (const std::optional<Final> &final = best->final) {
      object["seconds_interval"] = {final->seconds.low, final->seconds.high};
      object["confidence"] = final->confidence;
      if (const std::optional<Interval> &speedup = final->speedup) {
        object["speedup"] = speedup->median;
        object["speedup_interval"] = {speedup->low, speedup->high};
      }
    }
  }
  outs() << json::Value(std::move(object)) << "\n";
}

void baton::printResult(const TuningResult &result, bool asJSON) {
  (asJSON ? printJSON : printText)(result);
}
