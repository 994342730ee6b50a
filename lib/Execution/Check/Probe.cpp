// Runs the checked reference, and survives the hazards that it meets.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Probe.h"
#include "Check/Draw.h"
#include "llvm/Support/xxhash.h"
#include <csetjmp>
#include <csignal>
#include <sys/mman.h>

using namespace llvm;
using namespace baton;

/// Enough to halve a bound on indices down to 1, and then try each other range.
static constexpr unsigned mostAttempts = 80;
/// Small counts leave loops and slices partly empty, and large ones reach their
/// far ends.
static constexpr int64_t countBounds[] = {2, 4, 6, 10, 20, 4, 40};
static constexpr char garbage = getGarbage(Placement::AtEnd),
                      otherGarbage = getGarbage(Placement::AtStart);

// Compiled code and signal handlers can reach no other state.
static ArrayRef<Hazard> hazards;
static Probe::Incident incident;
static sigjmp_buf escape;
static volatile bool isRunning = false;

static void onHazard(int64_t number, int64_t limit) {
  bool isFatal = hazards[number].isFatal;
  if (isFatal || !incident.hazard)
    incident = {number, limit, 0, isFatal};
  if (isFatal)
    siglongjmp(escape, 1);
}

static void onSignal(int number) {
  if (!isRunning) {
    std::signal(number, SIG_DFL);
    return;
  }
  incident = {.signal = number, .isFatal = true};
  siglongjmp(escape, 1);
}

Expected<std::unique_ptr<Probe>> Probe::create(const Suite &suite,
                                               StringRef object) {
  auto probe = std::make_unique<Probe>();
  hazards = suite.hazards;
  std::pair<StringRef, void *> symbols[] = {
      {hazardSymbol, reinterpret_cast<void *>(onHazard)},
      {noiseSymbol, &probe->noise}};
  if (Error error = Runner::create({.object = object, .symbols = symbols},
                                   suite.inputs, Placement::AtEnd)
                        .moveInto(probe->runner))
    return error;
  for (int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    std::signal(number, onSignal);
  return probe;
}

Probe::Incident Probe::run(char garbage) {
  incident = {};
  runner->setGarbage(garbage);
  isRunning = true;
  if (sigsetjmp(escape, /*savemask=*/1) == 0)
    incident.time = runner->run(/*fillsHeap=*/false);
  isRunning = false;
  return incident;
}

/// Scores how many output elements could not be checked. An infinity may be
/// intended, as in an attention mask, so infinities count only if an output has
/// no finite element.
static size_t countUseless(const Outputs &outputs) {
  size_t useless = 0;
  for (const Array &output : outputs) {
    size_t nans = 0, finite = 0;
    for (size_t index = 0; output.isFloat() && index < output.size(); ++index) {
      nans += std::isnan(output.getFloat(index));
      finite += std::isfinite(output.getFloat(index));
    }
    useless += output.isFloat() && finite == 0 ? output.size() + nans : nans;
  }
  return useless;
}

static bool isAllZeros(const Array &array) {
  return all_of(seq(array.size()),
                [&](size_t index) { return array.getNumber(index) == 0; });
}

static hash_code hashArguments(const Runner &runner) {
  hash_code hash = 0;
  for (const Array &array : runner.getArguments())
    hash = hash_combine(hash, xxh3_64bits(StringRef(array.getBytes().data(),
                                                    array.getBytes().size())));
  return hash;
}

/// A case starts from the domains that suited the first, but every other one
/// tries unrestricted values again.
static void startDomains(const Suite &suite, unsigned number) {
  Case which = suite.cases[number];
  bool retries = (which.variant % 2 == 1) != (which.round == Round::Special);
  const Workload &workload = suite.inputs.getWorkload();
  for (auto [domain, first, argument, array] :
       zip(suite.getDomains(number), suite.getDomains(0),
           suite.traits.arguments, suite.inputs.getArrays())) {
    domain = first;
    if (retries && !argument.isConfined())
      domain.level = 0;
    if (number == 0 && argument.isConfined() && !array.isFloat() &&
        workload.indexesByData)
      domain.bound = guessIndexBound(workload);
    // Only a small payload has extra cases, and time for longer loops.
    if (!which.isEssential && argument.role == Role::Count && !array.isFloat())
      domain = {.level = first.level,
                .bound = countBounds[number / 2 % std::size(countBounds)]};
  }
}

/// Narrows the arguments that could have caused `incident`, or else all.
static bool narrowDomains(const Suite &suite, unsigned number,
                          const Probe::Incident &incident) {
  auto narrow = [&](auto isSuspect, int64_t limit) {
    bool hasNarrowed = false;
    for (unsigned position : suite.getDrawn(number)) {
      const Traits::Argument &argument = suite.traits.arguments[position];
      if (isSuspect(position) &&
          (number == 0 || argument.role != Role::Condition))
        hasNarrowed |= suite.getDomains(number)[position].narrow(
            suite.inputs.getArrays()[position].isFloat(), argument.isConfined(),
            limit);
    }
    return hasNarrowed;
  };
  if (!incident.hazard)
    return narrow([](unsigned) { return true; }, 0);
  const SmallBitVector &causes = suite.hazards[*incident.hazard].arguments;
  if (narrow([&](unsigned position) { return causes.test(position); },
             incident.limit))
    return true;
  // A loop's index or an extent depends on the confined arguments unseen.
  return incident.isFatal &&
         narrow(
             [&](unsigned position) {
               return suite.traits.arguments[position].isConfined();
             },
             1);
}

void baton::computeCase(const Suite &suite, unsigned number, Probe &probe) {
  Suite::State &state = suite.getState(number);
  MutableArrayRef<Domain> domains = suite.getDomains(number);
  startDomains(suite, number);
  state.progress = Suite::State::Unsuitable;
  SmallVector<Domain> best;
  // Whether some value was undefined, and how many elements were useless.
  std::pair<bool, size_t> bestScore;
  Probe::Incident incident;
  hash_code previous = 0;
  for (unsigned attempt = 0; attempt < mostAttempts; ++attempt) {
    suite.draw(number, *probe.runner);
    if (attempt == 0 || hashArguments(*probe.runner) != previous) {
      incident = probe.run(garbage);
      // Only the first case must do without NaN.
      std::pair score(incident.hazard.has_value(),
                      number == 0 ? countUseless(probe.runner->getOutputs())
                                  : 0);
      bool isBest =
          !incident.isFatal &&
          (state.progress != Suite::State::Computed || score < bestScore);
      if (isBest || attempt == 0) {
        state.hazard = incident.hazard;
        state.signal = incident.signal;
      }
      if (isBest) {
        state.progress = Suite::State::Computed;
        state.time = incident.time;
        bestScore = score;
        best.assign(domains.begin(), domains.end());
        copyOutputs(probe.runner->getOutputs(), suite.getExpected(number));
        if (score == decltype(score)())
          break;
      }
      previous = hashArguments(*probe.runner);
    }
    if (!narrowDomains(suite, number, incident))
      break;
  }
  if (state.progress != Suite::State::Computed)
    return;
  copy(best, domains.begin());
  if (number > 0 && !suite.getState(0).hasUndefined)
    return;
  suite.draw(number, *probe.runner);
  state.isUnstable = probe.run(otherGarbage).isFatal;
  for (auto [tolerance, output] :
       zip(suite.getTolerances(number), probe.runner->getOutputs()))
    state.hasUndefined |= tolerance.markUndefined(output);
  state.isZero = number == 0 && all_of(suite.getExpected(0), isAllZeros);
  if (!state.isZero)
    return;
  // LLVM may have proved that they are zero, as for `x ^ x`.
  for (unsigned position : seq(domains.size()))
    probe.runner->protectArgument(position, PROT_NONE);
  state.ignoresArguments = !probe.run(garbage).isFatal;
  for (unsigned position : seq(domains.size()))
    probe.runner->protectArgument(position, PROT_READ);
}
