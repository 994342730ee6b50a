// Runs a kernel on the reference's cases, and gives the verdict.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Judge.h"
#include "baton/Execution/Reference.h"
#include "baton/Support/Errors.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace baton;

/// The results of all cases are kept for the next kernel, if they fit in this.
/// Otherwise the cases run in groups that do.
static constexpr uint64_t keptBytes = uint64_t(1) << 30;
/// The first cases are always kept, for `checkBriefly`.
static constexpr unsigned briefCases = 2;
/// A kernel is not verified if more than this share of an output differs from
/// the reference, and could be right or wrong.
static constexpr double mostDiffering = 1.0 / 8;

std::string Mismatch::describe() const {
  std::string text =
      formatv("{0}{1} is {2}, but the reference gives {3}", output,
              index == "[]" ? "" : " at " + index, actual, expected);
  if (tolerance > 0)
    text += formatv(" (tolerance {0:e1})", tolerance);
  text += formatv("; {0} of {1} elements differ", count, total);
  return caseNumber == 0 ? text : text + ", with random inputs " + inputs;
}

/// Stores a kernel's outputs, unless they are those expected.
static void record(const Suite &suite, unsigned number, const Outputs &outputs,
                   const Evidence *evidence) {
  bool differs = !llvm::equal(outputs, suite.getExpected(number),
                              [](const Array &actual, const Array &expected) {
                                return actual.getBytes() == expected.getBytes();
                              });
  suite.getState(number).differs = differs;
  if (differs)
    copyOutputs(outputs, suite.getActual(number));
  else if (evidence)
    evidence->addIdentical(number);
}

/// A failure of the reference must not pass for the kernel's.
static Error disown(Error error) {
  return handleErrors(std::move(error), [](const ChildDied &death) {
    return make_error<MachineError>(death.message());
  });
}

/// Names the inputs that the kernel died on. If those left a value undefined,
/// that may be the cause.
static Error describeDeath(const Suite &suite, ArrayRef<unsigned> numbers,
                           const ChildDied &death) {
  std::string message = death.message();
  const unsigned *number =
      find_if(numbers, [&](unsigned n) { return suite.getState(n).isRunning; });
  if (number == numbers.end())
    return make_error<ChildDied>(message, death.cause);
  if (*number > 0)
    message += ", with random inputs " + suite.cases[*number].describe().str();
  if (std::optional<size_t> hazard = suite.getState(*number).hazard)
    return cannotCheck(message + ", for which an op of the payload " +
                       suite.hazards[*hazard].effect);
  return make_error<ChildDied>(message, death.cause);
}

Error Reference::runCases(const Executable &kernel, ArrayRef<unsigned> numbers,
                          const CheckOptions &options,
                          const Evidence *evidence) {
  if (Error error = compute(numbers))
    return disown(std::move(error));
  for (unsigned number : numbers) {
    Suite::State &state = suite->getState(number);
    state.isRunning = state.hasRun = state.differs = state.neededExcuse = false;
  }
  for (Placement placement : {Placement::AtEnd, Placement::AtStart}) {
    auto isDue = [&](unsigned number) {
      // A case with a hazard proves nothing, unless there may be no other.
      const Suite::State &state = suite->getState(number);
      return state.progress == Suite::State::Computed &&
             (!state.hazard || suite->getState(0).hazard) &&
             (number >= briefCases && number % 2 == 0) ==
                 (placement == Placement::AtStart);
    };
    std::unique_ptr<Runner> runner;
    Instant start = getNow();
    Error error = suite->forEach(
        "the kernel", filter_to_vector(numbers, isDue), options.timeLimit,
        /*inParallel=*/!kernel.hasThreads(), [&](unsigned number) -> Error {
          if (suite->isOverdue(number, start))
            return Error::success();
          if (!runner) {
            if (Error error = Runner::create(kernel, getInputs(), placement)
                                  .moveInto(runner))
              return error;
            if (options.memoryLimit)
              limitMemory(*options.memoryLimit);
          }
          suite->draw(number, *runner);
          suite->getState(number).isRunning = true;
          runner->run();
          suite->getState(number).isRunning = false;
          suite->getState(number).hasRun = true;
          record(*suite, number, runner->getOutputs(), evidence);
          return Error::success();
        });
    if (error)
      return handleErrors(std::move(error), [&](const ChildDied &death) {
        return describeDeath(*suite, numbers, death);
      });
  }
  return Error::success();
}

Expected<std::optional<Mismatch>> Reference::judge(ArrayRef<unsigned> numbers,
                                                   const Evidence *evidence) {
  for (unsigned number : seq(suite->cases.size()))
    suite->getState(number).isWrong = false;
  Judge judge(*suite, noisyObject, evidence, timeLimit);
  if (Error error = suite->forEach(
          "the unscheduled payload, with rounding noise,",
          filter_to_vector(
              numbers,
              [&](unsigned number) { return suite->getState(number).differs; }),
          timeLimit, /*inParallel=*/true,
          [&](unsigned number) { return judge.judge(number); }))
    return disown(std::move(error));
  for (unsigned number : numbers) {
    if (suite->getState(number).isWrong) {
      std::vector<Tolerance> tolerances = suite->getTolerances(number);
      return findMismatch(*suite, number, tolerances);
    }
  }
  return std::nullopt;
}

Expected<std::optional<Mismatch>> Reference::compare(const Outputs &outputs) {
  record(*suite, 0, outputs, nullptr);
  return judge({0}, nullptr);
}

Expected<std::optional<Mismatch>>
Reference::checkBriefly(const Executable &kernel, const CheckOptions &options) {
  unsigned number = std::min<size_t>(briefCases, suite->countCases()) - 1;
  if (Error error = compute(number))
    return disown(std::move(error));
  if (const Suite::State &state = suite->getState(number);
      state.progress != Suite::State::Computed || state.hazard)
    number = 0;
  if (Error error = runCases(kernel, number, options, nullptr))
    return error;
  return judge(number, nullptr);
}

/// If every case had a hazard, none could refute the kernel. It must then have
/// agreed in all.
static std::string findLastingHazard(const Suite &suite) {
  auto states =
      map_range(seq<unsigned>(suite.countCases()),
                [&](unsigned number) { return &suite.getState(number); });
  if (any_of(states,
             [](auto *state) { return state->hasRun && !state->hazard; }) ||
      none_of(states, [](auto *state) { return state->neededExcuse; }) ||
      !suite.getState(0).hazard)
    return "";
  return "it differs from the reference, but for every input that was tried, "
         "an op of the payload " +
         suite.hazards[*suite.getState(0).hazard].effect;
}

void Reference::weigh(const Evidence &evidence, Verdict &verdict) const {
  verdict.doubt = findUselessOutput(*suite);
  if (verdict.doubt.empty())
    verdict.doubt = findLastingHazard(*suite);
  bool hasNonzero = false;
  for (auto [number, name, output] :
       enumerate(getOutputNames(*suite), suite->getExpected(0))) {
    Evidence::Summary summary = evidence.summarize(number);
    verdict.unchecked += summary.unchecked;
    hasNonzero |= summary.hasNonzero;
    if (summary.differing > mostDiffering * output.size() &&
        verdict.doubt.empty())
      verdict.doubt = formatv(
          "{0} of the {1} elements of {2} differ from the reference, but "
          "rounding moves them so far that a wrong value would pass",
          summary.differing, output.size(), name);
    if (!summary.hasNonzero && output.size() > 0 &&
        suite->traits.readsArguments && !suite->getState(0).ignoresArguments)
      verdict.zeroOutputs.push_back(name);
  }
  if (!hasNonzero && !verdict.zeroOutputs.empty() && verdict.doubt.empty())
    verdict.doubt = "the results were zero for every input that was tried, so "
                    "a kernel that only writes zeros would pass; it needs "
                    "inputs that suit it, from --input";
}

Expected<Verdict> Reference::check(const Executable &kernel,
                                   const CheckOptions &options) {
  Expected<Evidence> evidence = Evidence::create(*suite);
  if (!evidence)
    return evidence.takeError();
  Verdict verdict;
  auto all = to_vector(seq<unsigned>(suite->countCases()));
  size_t groupSize =
      std::max<size_t>(briefCases, keptBytes / (suite->getCaseBytes() + 1));
  for (ArrayRef<unsigned> left = all; !left.empty();) {
    ArrayRef<unsigned> group = left.take_front(groupSize);
    left = left.drop_front(group.size());
    if (Error error = runCases(kernel, group, options, &*evidence))
      return error;
    if (Error error = judge(group, &*evidence).moveInto(verdict.mismatch))
      return error;
    if (verdict.mismatch)
      return verdict;
    for (unsigned number : group) {
      verdict.cases += suite->getState(number).hasRun;
      if (all.size() > groupSize && number >= briefCases)
        suite->forget(number);
    }
  }

  if (std::unique_ptr<Child> finishing = std::move(timer)) {
    // If that failed, the vectorized loops' time will do.
    timeIsScalar = !errorToBool(finishing->finish().takeError());
    time = suite->getState(0).time;
  }
  if (Error error =
          runKernel(kernel, getInputs(), options.timing, options.timeLimit)
              .moveInto(verdict.run))
    return error;
  if (Error error = compare(verdict.run.outputs).moveInto(verdict.mismatch))
    return error;
  weigh(*evidence, verdict);
  return verdict;
}
