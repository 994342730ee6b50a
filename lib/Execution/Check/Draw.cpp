// Fills an argument with the values of one case.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Draw.h"
#include "Check/Groups.h"
#include "Check/Values.h"
#include <cmath>
#include <numbers>
#include <numeric>

using namespace llvm;
using namespace baton;

/// Typical integers are below this, and so fit every type but i1.
static constexpr int64_t typicalBound = 128;
static constexpr size_t tableSize = 1 << 15;
/// A thinned sum keeps this many terms at either end.
static constexpr size_t edgeTerms = 4;

namespace {
class Drawer {
public:
  Drawer(const Array &array, unsigned position, Case which,
         const Domain &domain, const Traits &traits, uint64_t seed);
  void draw();

private:
  void put(size_t index, double value) const {
    if (array.isFloat())
      array.setFloat(index, domain.level ? domain.restrict(value) : value);
    else
      putInteger(index, value);
  }
  void putInteger(size_t index, int64_t value) const {
    value = domain.restrict(value, width);
    array.setInteger(index, width == 1 ? value & 1 : value);
  }
  /// For integers, these are 1, the limits of the type, -1 and 0.
  enum Special { NotANumber, Least, Greatest, NegativeZero, Zero };
  void putSpecial(size_t index, Special special) const;
  void fill(auto value) const {
    for (size_t index = 0; index < array.size(); ++index)
      put(index, value());
  }
  void fillGroup(size_t group, auto value) const {
    for (size_t term = 0; term < groups.countTerms(); ++term)
      put(groups.locate(group, term), value());
  }
  /// Not zero, unless it is a bool.
  int64_t drawWhole(int64_t most) {
    return width == 1 ? random.below(2)
                      : random.sign() * random.between(1, most);
  }
  double drawTypical() {
    return array.isFloat() ? random.sign() * random.fraction()
                           : drawWhole(typicalBound - 1);
  }

  /// Counts from the last group, where tiles are ragged, and rotates with the
  /// variant, so that each group gets each treatment.
  size_t getTurn(size_t group) const {
    return groups.countGroups() - 1 - group + variant;
  }
  size_t getTerm(size_t slot) const;
  size_t chooseTerm(size_t group, size_t offset = 0) const;
  bool isChosen(unsigned turn) const;

  void drawBounded();
  void drawWholeRound();
  void fillWide(const auto &values, auto store);
  void drawWide();
  void drawScaledGroups();
  void drawSpecialGroup(size_t group);
  void drawSpecial();
  void drawExtremes();
  void drawNeutral(int64_t neutral);

  const Array &array;
  unsigned position, variant, width;
  Case which;
  const Domain &domain;
  const Traits &traits;
  /// `common` gives the same numbers for every argument.
  Random common, random;
  std::optional<Reduction> reduction;
  Groups groups;
  /// The terms at which faults are most likely.
  SmallVector<size_t> landmarks;
};
} // namespace

/// An argument that enters several reductions takes them in turn.
static std::optional<Reduction> chooseReduction(const Traits &traits,
                                                unsigned position, Case which) {
  if (which.round == Round::Typical)
    return std::nullopt;
  ArrayRef<Reduction> all = traits.arguments[position].reductions;
  if (all.empty())
    return std::nullopt;
  return all[which.variant / 2 % all.size()];
}

Drawer::Drawer(const Array &array, unsigned position, Case which,
               const Domain &domain, const Traits &traits, uint64_t seed)
    : array(array), position(position), variant(which.variant),
      width(array.getElementType().isInteger(1)
                ? 1
                : 8 * getElementBytes(array.getElementType())),
      which(which), domain(domain), traits(traits),
      common(Random(seed).fork(unsigned(which.round)).fork(variant)),
      random(common.fork(position)),
      reduction(chooseReduction(traits, position, which)),
      groups(array.getShape(), reduction ? reduction->dims : 0) {
  size_t terms = groups.countTerms();
  auto mark = [&](size_t term) {
    for (size_t near : {term, term - 1})
      if (near < terms && !is_contained(landmarks, near))
        landmarks.push_back(near);
  };
  for (int64_t constant : ArrayRef(traits.integers).take_back(16))
    mark(constant);
  mark(terms / 2);
  // The ends of the first and the last whole tile, for usual tile sizes.
  for (size_t tile = 2; tile < terms; tile *= 2) {
    mark(terms / tile * tile);
    mark(tile);
  }
}

/// Takes each number below `count` once, with the first few spread evenly.
static size_t scatter(size_t slot, size_t count) {
  size_t step = count / std::numbers::phi;
  while (std::gcd(step, count) > 1)
    ++step;
  return slot % count * step % count;
}

/// The landmarks, and then every term.
size_t Drawer::getTerm(size_t slot) const {
  return slot < landmarks.size() ? landmarks[slot]
                                 : scatter(slot, groups.countTerms());
}

/// Where a group's deciding element is. In the first four variants, each group
/// has it once at its end and once at its start. Another `offset` gives another
/// place.
size_t Drawer::chooseTerm(size_t group, size_t offset) const {
  size_t turn = getTurn(group);
  if (variant < 4 && turn % 4 < 2)
    return (turn + offset) % 2 == 0 ? groups.countTerms() - 1 : 0;
  size_t earlier = variant < 4 ? variant : variant - 4;
  return getTerm(group + earlier * groups.countGroups() + offset);
}

/// Whether it is this argument's turn, among those that are reduced. Of a
/// product's factors, only one can be sparse.
bool Drawer::isChosen(unsigned turn) const {
  auto isReduced = [](const Traits::Argument &argument) {
    return !argument.reductions.empty();
  };
  ArrayRef<Traits::Argument> all = traits.arguments;
  return int64_t(turn) % count_if(all, isReduced) ==
         count_if(all.take_front(position), isReduced);
}

void Drawer::drawBounded() {
  int64_t low = domain.wraps ? -domain.bound : 0, high = domain.bound - 1;
  for (size_t index = 0; index < array.size(); ++index) {
    uint64_t kind = random.below(8);
    putInteger(index, kind == 0   ? low
                      : kind == 1 ? high
                                  : random.between(low, high));
  }
}

void Drawer::drawWholeRound() {
  enum Style { Smallest, Largest, WithZeros };
  Style style = std::array{Smallest, Largest, WithZeros, Largest}[variant % 4];
  double room = std::ldexp(1, traits.sumPrecision), terms = traits.mostTerms;
  int64_t most = 1;
  if (style == Largest) // The terms may be products of two of these.
    most = std::clamp(std::sqrt(room / 16 / std::sqrt(terms)), 1.0,
                      array.isFloat() ? 1000.0 : typicalBound - 1.0);
  else if (3 * 3 * terms <= room / 4)
    most = 3;
  if (traits.hasProduct && reduction)
    most = 1;
  // Even factors would soon make a product of integers zero.
  bool isOdd = style == Smallest && !array.isFloat() && width > 1;
  auto value = [&] {
    return style == WithZeros ? random.between(-1, 1) : drawWhole(most) | isOdd;
  };

  // A longer sum is thinned out. Either one factor is, at other terms in each
  // group, or all are, alike.
  size_t length = groups.countTerms();
  size_t step = std::ceil((reduction ? double(reduction->repeats) : 0) *
                          length / traits.countExactTerms());
  bool isAlike = variant % 3 == 2;
  if (step <= 1 || !(isAlike || isChosen(variant % 3)))
    return fill(value);
  fill([] { return 0; });
  for (size_t group = 0; group < groups.countGroups(); ++group) {
    size_t slot = isAlike
                      ? variant / 3
                      : group + (variant - variant / 3) * groups.countGroups();
    for (size_t term = scatter(slot, step); term < length; term += step)
      put(groups.locate(group, term), value());
    for (size_t term = 0; term < std::min(edgeTerms, length / step / 8 + 1);
         ++term)
      for (size_t edge : {term, length - 1 - term})
        put(groups.locate(group, edge), value());
  }
}

/// Arguments agree in some places, which tells `<` from `<=`. A large one takes
/// its values from a table, as drawing each would take longer than the check.
void Drawer::fillWide(const auto &values, auto store) {
  auto draw = [&](uint64_t key) {
    Random source = common.fork(~key);
    return values.draw(source);
  };
  std::vector<decltype(draw(0))> table;
  for (size_t key = 0; array.size() > tableSize && key < tableSize; ++key)
    table.push_back(draw(key));
  Random shared = common;
  for (size_t index = 0; index < array.size(); ++index) {
    std::array keys = {random.next(), shared.next()};
    uint64_t key = keys[keys[1] >> 61 == 0];
    store(index, table.empty() ? draw(key) : table[key % tableSize]);
  }
}

void Drawer::drawWide() {
  if (reduction && which.scalesGroups())
    return drawScaledGroups();
  if (!array.isFloat())
    return fillWide(
        WideIntegers(width, traits),
        [&](size_t index, int64_t value) { putInteger(index, value); });
  using enum WideFloats::Span;
  WideFloats::Span span =
      std::array{Moderate, Full, Moderate, Small,
                 Moderate, Full, Moderate, Full}[variant % 8];
  // An overflow would spoil the case for the arguments that are reduced.
  if (which.scalesGroups() && traits.mostTerms > 1)
    span = Moderate;
  fillWide(WideFloats(*array.getSemantics(), traits, span),
           [&](size_t index, double value) { put(index, value); });
}

/// The terms of a group are of one size, and some groups have one sign.
void Drawer::drawScaledGroups() {
  std::optional<WideFloats> floats;
  if (array.isFloat())
    floats.emplace(*array.getSemantics(), traits, WideFloats::Moderate);
  // For each group, the two scales that its terms choose from.
  std::vector<std::array<double, 2>> scales(groups.countGroups());
  for (auto &[first, second] : scales) {
    first = random.sign() * (floats ? floats->drawScale(random)
                                    : std::ldexp(1, random.below(width)));
    second = random.sign() * first;
  }
  groups.forEach([&](size_t group, size_t index) {
    double scale = scales[group][random.below(2)];
    put(index, width == 1 ? scale > 0 : scale * random.fraction());
  });
}

void Drawer::putSpecial(size_t index, Special special) const {
  if (array.isFloat())
    put(index,
        std::array<double, 5>{NAN, -INFINITY, INFINITY, -0.0, 0.0}[special]);
  else
    putInteger(index, std::array<int64_t, 5>{1, minIntN(width), maxIntN(width),
                                             -1, 0}[special]);
}

void Drawer::drawSpecialGroup(size_t group) {
  enum Pattern {
    OneNaN,
    OneLeast,
    OneGreatest,
    AllLeast,
    AllZeros,
    HalfLeast,
    FirstNaN,
    AllAlike,
    Kinds
  };
  // Half of the groups stay ordinary. Each argument starts in the other half
  // than the one before, or their specials would always meet.
  size_t turn = getTurn(group) - variant / 4 + (Kinds + 1) * position;
  size_t pattern = turn % (2 * Kinds), lap = turn / (2 * Kinds);
  auto putEach = [&](auto choose) {
    for (size_t term = 0; term < groups.countTerms(); ++term)
      if (std::optional<Special> special = choose())
        putSpecial(groups.locate(group, term), *special);
  };
  if (pattern <= OneGreatest)
    putSpecial(groups.locate(group, lap % 2 ? random.below(groups.countTerms())
                                            : chooseTerm(group)),
               Special(pattern));
  else if (pattern == FirstNaN)
    putSpecial(groups.locate(group, 0), NotANumber);
  else if (pattern == AllLeast)
    putEach([] { return Least; });
  else if (pattern == AllZeros)
    putEach([&] { return random.below(2) ? NegativeZero : Zero; });
  else if (pattern == HalfLeast) // As under an attention mask.
    putEach(
        [&] { return random.below(2) ? std::optional(Least) : std::nullopt; });
  else if (pattern == AllAlike)
    putEach([all = Special(random.between(Greatest, Zero))] { return all; });
}

void Drawer::drawSpecial() {
  fill([&] { return drawTypical(); });
  bool ignoresGroups = variant % 4 == 3;
  if (reduction && !ignoresGroups) {
    for (size_t group = 0; group < groups.countGroups(); ++group)
      drawSpecialGroup(group);
    return;
  }
  // So many that they also meet each other, unless they would swamp a sum.
  uint64_t rarity = variant % 2 == 1 ? 2 : 2 * traits.mostTerms;
  for (size_t index = 0; index < array.size(); ++index)
    if (random.below(rarity) == 0)
      putSpecial(index, Special(random.between(NotANumber, Zero)));
}

/// The other terms are about 110 in size, which is so far from the deciding
/// ones that `exp` of the difference overflows.
void Drawer::drawExtremes() {
  for (size_t group = 0; group < groups.countGroups(); ++group) {
    int sign = variant < 2 ? 2 * int(variant) - 1 : random.sign();
    double scale = 1;
    if (variant >= 2 && random.below(2))
      scale = std::ldexp(
          1, array.isFloat() ? random.between(-8, traits.hasArithmetic ? 2 : 24)
                             : random.below(std::max(width, 8u) - 7));
    fillGroup(group, [&] { return sign * scale * random.between(100, 120); });
    double outer = sign * scale * 127,
           inner = sign * scale * random.between(1, 3);
    if (variant >= 2 && random.below(2))
      inner = random.below(2) ? -inner : -outer;
    auto [low, high] = std::minmax(inner, outer);
    put(groups.locate(group, chooseTerm(group, 1)), low);
    put(groups.locate(group, chooseTerm(group)), high);
  }
}

void Drawer::drawNeutral(int64_t neutral) {
  if (variant % 2 == 1 && !isChosen(variant / 2))
    return fill([&] { return drawWhole(1); });
  // With all bits set, an integer is neutral to `and`, and to a product but for
  // its sign.
  fill([&] { return array.isFloat() ? neutral : -neutral; });
  WideIntegers integers(width, traits);
  for (size_t group = 0; group < groups.countGroups(); ++group) {
    if (variant < 4 ? getTurn(group) % 4 == 3 : random.below(16) == 0)
      continue;
    size_t index = groups.locate(group, chooseTerm(group));
    if (width == 1)
      put(index, !neutral);
    else if (!array.isFloat() && variant % 3 == 2)
      putInteger(index, integers.draw(random));
    else
      put(index, random.sign() * random.between(2, 3));
  }
}

void Drawer::draw() {
  if (array.size() == 0)
    return;
  if (domain.bound != 0)
    return drawBounded();
  if (!array.isFloat() && domain.isScattered()) {
    for (size_t index = 0; index < array.size(); ++index)
      putInteger(index, SignExtend64(random.next(), width));
    return;
  }
  Round round = which.round;
  if (round == Round::Typical)
    return fill([&] { return drawTypical(); });
  if (round == Round::Whole)
    return drawWholeRound();
  if (round == Round::Wide)
    return drawWide();
  if (round == Round::Special)
    return drawSpecial();
  if (!reduction)
    return fill([&] { return drawWhole(3); });
  if (round == Round::Extremes && width > 1)
    return drawExtremes();
  drawNeutral(round == Round::Extremes ? variant / 2 % 2
                                       : round == Round::Ones);
}

void baton::drawArgument(const Array &array, unsigned position, Case which,
                         const Domain &domain, const Traits &traits,
                         uint64_t seed) {
  Drawer(array, position, which, domain, traits, seed).draw();
}

int64_t baton::guessIndexBound(const Workload &workload) {
  int64_t bound = typicalBound;
  for (const Shape &shape : workload.shapes)
    for (int64_t extent : shape)
      if (extent > 1)
        bound = std::min(bound, extent);
  return bound;
}
