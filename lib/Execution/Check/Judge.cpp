// Decides whether rounding explains how a kernel differs from the reference.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Judge.h"
#include "Check/Values.h"

using namespace llvm;
using namespace baton;

namespace {
/// How large the errors of a noisy run are, in roundings, and what multiple of
/// an element's move is then allowed.
struct Strength {
  float gain;
  double multiple;
};
} // namespace

/// The first samples estimate ordinary rounding errors, with a wide margin.
static constexpr Strength mild = {2, 3};
static constexpr unsigned mildSamples = 4;
/// The rest find the elements that are near a threshold, where the least error
/// makes a jump. Each such element jumps in nearly half of them.
static constexpr Strength strong = {8, 1.5};
static constexpr unsigned mostSamples = 40;
/// Two samples suffice for a mismatch in one element in a hundred, if it is
/// this many tolerances off.
static constexpr double grossDistance = 64;

std::string baton::findUselessOutput(const Suite &suite) {
  for (auto [name, output, tolerance] :
       zip(getOutputNames(suite), suite.getExpected(0), suite.getTolerances(0)))
    if (output.size() > 0 && all_of(seq(output.size()), [&](size_t index) {
          return (output.isFloat() && std::isnan(output.getFloat(index))) ||
                 tolerance.isUndefined(index);
        }))
      return "all of the unscheduled payload's " + name +
             " is NaN or undefined; " +
             (suite.getState(0).hasUndefined
                  ? "it reads a 'tensor.empty' that nothing has filled"
                  : "it needs inputs that suit it, from --input");
  return "";
}

SmallVector<std::string> baton::getOutputNames(const Suite &suite) {
  SmallVector<std::string> names;
  for (const Parameter &parameter :
       suite.inputs.getWorkload().signature.parameters)
    if (parameter.isWritten)
      names.push_back(parameter.getName());
  return names;
}

std::optional<Mismatch>
baton::findMismatch(const Suite &suite, unsigned number,
                    MutableArrayRef<Tolerance> tolerances) {
  std::optional<Mismatch> mismatch;
  size_t total = 0;
  unsigned samples = suite.getState(number).samples;
  double ignored = suite.traits.ignoresZeroSigns ? Tolerance::signOfZero : 0;
  for (auto [name, expected, actual, tolerance] :
       zip(getOutputNames(suite), suite.getExpected(number),
           suite.getActual(number), tolerances)) {
    total += expected.size();
    if (expected.getBytes() == actual.getBytes())
      continue;
    if (samples > 0)
      tolerance.update();
    for (size_t index = 0; index < expected.size(); ++index) {
      double distance = tolerance.measure(actual, index);
      // An undefined element has a tolerance of NaN.
      if (distance <= ignored || !(distance > tolerance.get(index)) ||
          (samples >= 2 * mildSamples &&
           tolerance.isLost(index, suite.traits.mixesBits)))
        continue;
      if (!mismatch)
        mismatch = {name,
                    expected.formatIndex(index),
                    expected.formatElement(index),
                    actual.formatElement(index),
                    suite.cases[number].describe().str(),
                    number,
                    distance,
                    tolerance.get(index)};
      ++mismatch->count;
    }
  }
  if (mismatch)
    mismatch->total = total;
  return mismatch;
}

void Judge::sample(unsigned number, MutableArrayRef<Tolerance> tolerances) {
  Suite::State &state = suite.getState(number);
  bool hasPlainSums = state.samples >= mildSamples && state.samples % 4 == 3;
  Strength strength =
      state.samples < mildSamples || hasPlainSums ? mild : strong;
  NoiseControl &noise = probe->noise;
  noise.seed = (number * mostSamples + state.samples) * 0x632be5ab;
  noise.gain = noise.sumGain = strength.gain;
  // A huge term may come last in the reference, and first in the kernel. Each
  // of the kernel's additions then rounds at that size.
  if (suite.cases[number].hasOutliers())
    noise.sumGain *=
        std::max(1.0, std::sqrt(suite.traits.mostTermsAnywhere) / 4);
  noise.known = state.sites;
  // Noisy sums have no bias, and the biases of two strict sums may cancel, as
  // in a weighted mean. A kernel may have one and not the other.
  Random random(noise.seed);
  if (hasPlainSums)
    for (uint8_t &site : noise.known)
      site |= random.below(2) * NoiseControl::Plain;
  noise.found = {};
  restartTimeLimit(timeLimit);
  // Other garbage shows up more reads of uninitialized memory.
  Probe::Incident incident =
      probe->run("\xff\x5a\x00\x80\x7f"[state.samples % 5]);
  ++state.samples;
  for (auto [known, found] : zip(state.sites, noise.found)) {
    known |= found & NoiseControl::Inexact;
    state.isUnstable |= (found & NoiseControl::Overflow) != 0;
  }
  state.isUnstable |= incident.isFatal || incident.hazard;
  if (!incident.isFatal)
    for (auto [tolerance, output] :
         zip(tolerances, probe->runner->getOutputs()))
      tolerance.addSample(output, strength.multiple);
}

bool Judge::isDecided(unsigned number, const Mismatch &mismatch) const {
  const Suite::State &state = suite.getState(number);
  if (state.samples >= mostSamples)
    return true;
  // These shortcuts matter only for a large payload. Rounds other than the
  // typical one have ties, which a few samples might all break the same way.
  if (!isLarge(suite.inputs.getWorkload()) || state.samples < 2 ||
      mismatch.count <= mismatch.total / 100)
    return false;
  if (suite.cases[number].round == Round::Typical)
    return mismatch.distance > grossDistance * mismatch.tolerance ||
           state.samples >= 2 * mildSamples;
  return state.samples >= 2 * mildSamples &&
         state.sites == NoiseControl::Flags() && mismatch.tolerance == 0;
}

Error Judge::judge(unsigned number) {
  Suite::State &state = suite.getState(number);
  std::vector<Tolerance> tolerances = suite.getTolerances(number);
  for (bool isDrawn = false;; isDrawn = true) {
    if (any_of(seq(number),
               [&](unsigned n) { return suite.getState(n).isWrong; }))
      return Error::success();
    std::optional<Mismatch> mismatch = findMismatch(suite, number, tolerances);
    state.neededExcuse = mismatch && state.isExcused() && state.samples > 0;
    if (!mismatch || state.neededExcuse)
      break;
    if (isDecided(number, *mismatch)) {
      state.isWrong = true;
      return Error::success();
    }
    if (!probe)
      if (Error error = Probe::create(suite, object).moveInto(probe))
        return error;
    if (!isDrawn)
      suite.draw(number, *probe->runner);
    sample(number, tolerances);
  }
  if (evidence)
    evidence->addAccepted(number, tolerances);
  return Error::success();
}
