// Computes the unscheduled payload's results, and checks kernels against them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/Reference.h"
#include "baton/Execution/CodeGen.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace baton;

/// The reference gets as many noisy runs as fit in this many operations, up to
/// the maximum below. Counting work instead of time keeps the verdict
/// reproducible.
static constexpr double noiseOperations = 2e7;
static constexpr unsigned maxNoiseSamples = 16;
/// A borderline mismatch is reported only after this many noisy runs.
static constexpr unsigned decisiveNoiseSamples = 8;
static constexpr Seconds referenceTiming(0.02);

std::string Mismatch::describe() const {
  std::string text =
      formatv("{0}{1} is {2}, but the reference gives {3}", output,
              index == "[]" ? "" : " at " + index, actual, expected);
  if (tolerance > 0)
    text += formatv(" (tolerance {0:e1})", tolerance);
  return text + formatv("; {0} of {1} elements differ", count, total).str();
}

static SmallVector<std::string> getOutputNames(const Inputs &inputs) {
  SmallVector<std::string> names;
  for (const Parameter &parameter : inputs.getWorkload().signature.parameters)
    if (parameter.isWritten)
      names.push_back(parameter.getName());
  return names;
}

static size_t countElements(const Outputs &outputs) {
  size_t count = 0;
  for (const Array &output : outputs)
    count += output.size();
  return count;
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

Error Reference::runInBestDomain(StringRef object) {
  std::optional<unsigned> best;
  size_t leastUseless = 0;
  std::string firstCrash;
  for (unsigned domain = 0; domain < Inputs::domains; ++domain) {
    if (domain > 0 && !inputs.draw(domain))
      break;
    Expected<Run> attempt =
        runKernel("the unscheduled payload", object, inputs,
                  {Placement::AtEnd, referenceTiming, timeLimit});
    if (!attempt) {
      if (Error error = handleErrors(
              attempt.takeError(), [&](std::unique_ptr<ChildDied> death) {
                if (firstCrash.empty())
                  firstCrash = death->message();
                return death->cause == ChildDied::TimedOut
                           ? Error(std::move(death))
                           : Error::success();
              }))
        return error;
      continue;
    }
    size_t useless = countUseless(attempt->outputs);
    if (!best || useless < leastUseless) {
      best = domain;
      leastUseless = useless;
      run = std::move(*attempt);
    }
    if (best == domain && useless == 0)
      return Error::success();
  }
  if (!best)
    return createStringError(firstCrash + "; it needs inputs that suit it, "
                                          "from .npy files");
  inputs.draw(*best);
  return Error::success();
}

Error Reference::sampleNoise(unsigned samples) {
  Expected<std::string> done = runIsolated(
      "the unscheduled payload, with rounding noise,", timeLimit * samples,
      [&]() -> Expected<std::string> {
        auto runner = Runner::create(noisyObject, inputs, Placement::AtStart);
        if (!runner)
          return runner.takeError();
        Expected<Outputs> outputs = createOutputs(inputs.getWorkload());
        if (!outputs)
          return outputs.takeError();
        for (unsigned sample = 0; sample < samples; ++sample) {
          (*runner)->run(*outputs);
          for (auto [tolerance, output] : zip(tolerances, *outputs))
            tolerance.addSample(output);
        }
        return "";
      });
  noiseSamples = samples;
  for (Tolerance &tolerance : tolerances)
    tolerance.update();
  return done.takeError();
}

/// Finds the integer outputs that come from uninitialized memory. Such a float
/// would be NaN. An integer only differs in the noisy runs, which have both
/// noise and other garbage, so a run with just the other garbage is needed to
/// tell.
Error Reference::findUndefinedIntegers(StringRef object) {
  if (none_of(tolerances, std::mem_fn(&Tolerance::hasUnsteadyIntegers)))
    return Error::success();
  Expected<Run> other = runKernel("the unscheduled payload", object, inputs,
                                  {Placement::AtStart, {}, timeLimit});
  if (!other)
    return other.takeError();
  for (auto [tolerance, output] : zip(tolerances, other->outputs))
    tolerance.markUndefined(output);
  return Error::success();
}

Expected<Reference> Reference::compute(mlir::ModuleOp lowered,
                                       const Target &target, Inputs inputs,
                                       Seconds timeLimit) {
  Reference reference(std::move(inputs), timeLimit);
  Expected<std::string> object =
      generateCode(lowered, target, {CodeFormat::Runnable, Arithmetic::Strict});
  if (!object)
    return object.takeError();
  if (Error error = reference.runInBestDomain(*object))
    return error;

  for (const Array &output : reference.getOutputs()) {
    Expected<Tolerance> tolerance = Tolerance::create(output);
    if (!tolerance)
      return tolerance.takeError();
    reference.tolerances.push_back(std::move(*tolerance));
  }
  if (Error error = generateCode(lowered, target,
                                 {CodeFormat::Runnable, Arithmetic::Noisy})
                        .moveInto(reference.noisyObject))
    return error;
  double work = reference.inputs.getWorkload().operations +
                10.0 * countElements(reference.getOutputs()) + 1;
  if (Error error = reference.sampleNoise(
          std::clamp<double>(noiseOperations / work, 1, maxNoiseSamples)))
    return error;
  if (Error error = reference.findUndefinedIntegers(*object))
    return error;

  for (auto [name, output, tolerance] :
       zip(getOutputNames(reference.inputs), reference.getOutputs(),
           reference.tolerances))
    if (output.size() > 0 && tolerance.countUnchecked() == output.size())
      return createStringError(
          "cannot check the kernel: all of the unscheduled payload's " + name +
          " is NaN or undefined; it needs inputs that suit it, from .npy "
          "files, or else it reads a 'tensor.empty' that nothing has filled");
  return reference;
}

size_t Reference::countUnchecked() const {
  size_t count = 0;
  for (const Tolerance &tolerance : tolerances)
    count += tolerance.countUnchecked();
  return count;
}

std::optional<Mismatch> Reference::findMismatch(const Outputs &outputs) const {
  std::optional<Mismatch> mismatch;
  for (auto [name, expected, actual, tolerance] :
       zip(getOutputNames(inputs), getOutputs(), outputs, tolerances)) {
    for (size_t index = 0; index < expected.size(); ++index) {
      if (tolerance.accepts(actual, index))
        continue;
      if (!mismatch)
        mismatch = {name,
                    expected.formatIndex(index),
                    expected.formatElement(index),
                    actual.formatElement(index),
                    tolerance.measure(actual, index),
                    tolerance.get(index),
                    0,
                    countElements(outputs)};
      ++mismatch->count;
    }
  }
  return mismatch;
}

Expected<std::optional<Mismatch>> Reference::compare(const Outputs &outputs) {
  std::optional<Mismatch> mismatch = findMismatch(outputs);
  // With too few noise samples, a correct kernel can fail in two ways: a few
  // elements are off by any amount, or all that share one sum are off by a
  // little.
  constexpr double shortDistance = 1000;
  bool isDoubtful =
      mismatch && (mismatch->count <= mismatch->total / 100 + 1 ||
                   mismatch->distance <= shortDistance * mismatch->tolerance);
  if (!isDoubtful || noiseSamples >= decisiveNoiseSamples)
    return mismatch;
  if (Error error = sampleNoise(decisiveNoiseSamples))
    return error;
  return findMismatch(outputs);
}

Expected<Verdict> Reference::check(StringRef object, Seconds timing,
                                   Seconds timeLimit) {
  Verdict verdict;
  for (RunOptions options :
       {RunOptions{Placement::AtEnd, {}, timeLimit},
        RunOptions{Placement::AtStart, timing, timeLimit}}) {
    if (Error error = runKernel("the kernel", object, inputs, options)
                          .moveInto(verdict.run))
      return error;
    if (Error error = compare(verdict.run.outputs).moveInto(verdict.mismatch))
      return error;
    if (verdict.mismatch)
      break;
  }
  return verdict;
}
