// What the cases of a check have shown about each element of the outputs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Evidence.h"
#include <atomic>

using namespace llvm;
using namespace baton;

namespace {
enum Flag : char {
  /// It agreed with a value that was not NaN.
  Agreed = 1,
  /// It agreed with a value that was not zero, which may have been NaN.
  Nonzero = 2,
  /// It agreed with a finite value other than zero, or in an exact round.
  Confirmed = 4,
  /// It differed, within a tolerance that would let a wrong value pass.
  Differed = 8,
};
} // namespace

Expected<Evidence> Evidence::create(const Suite &suite) {
  Evidence evidence(suite);
  for (const Array &output : suite.getExpected(0)) {
    Expected<Array> flags = Array::create(
        mlir::IntegerType::get(output.getElementType().getContext(), 8),
        output.getShape());
    if (!flags)
      return flags.takeError();
    evidence.flags.push_back(std::move(*flags));
  }
  return evidence;
}

void Evidence::add(unsigned number, ArrayRef<Tolerance> tolerances,
                   const Outputs *actual) const {
  bool hasUndefined = suite->getState(number).hasUndefined;
  bool isExact = suite->cases[number].round == Round::Whole;
  for (const auto &[output, expected, tolerance, bytes] :
       enumerate(suite->getExpected(number), tolerances, flags)) {
    for (auto [index, byte] : enumerate(bytes.getBytes())) {
      std::atomic_ref known(byte);
      if ((known.load(std::memory_order_relaxed) & (Confirmed | Nonzero)) ==
              (Confirmed | Nonzero) ||
          (hasUndefined && tolerance.isUndefined(index)))
        continue;
      double value = expected.getNumber(index);
      char found = Differed;
      if (!actual ||
          tolerance.isClose(index, tolerance.measure((*actual)[output], index)))
        found =
            (std::isnan(value) ? 0 : Agreed) | (value != 0 ? Nonzero : 0) |
            ((isExact ? !std::isnan(value) : std::isnormal(value)) ? Confirmed
                                                                   : 0);
      if (found & ~known.load(std::memory_order_relaxed))
        known.fetch_or(found, std::memory_order_relaxed);
    }
  }
}

void Evidence::addIdentical(unsigned number) const {
  add(number, suite->getTolerances(number), nullptr);
}

void Evidence::addAccepted(unsigned number,
                           ArrayRef<Tolerance> tolerances) const {
  Outputs actual = suite->getActual(number);
  add(number, tolerances, &actual);
}

Evidence::Summary Evidence::summarize(size_t output) const {
  Summary summary;
  for (char found : flags[output].getBytes()) {
    bool differed = (found & (Differed | Confirmed)) == Differed;
    summary.differing += differed;
    summary.unchecked += differed || !(found & Agreed);
    summary.hasNonzero |= (found & Nonzero) != 0;
  }
  return summary;
}
