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
  void drawWide();
  void drawScaledGroups();
  void drawSpecial();
  void drawExtremes();
  void drawNeutral(int64_t neutral);

  const Array &array;
  unsigned position, variant, width;
  Round round;
  bool hasOutliers;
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
      round(which.round), hasOutliers(which.hasOutliers()), domain(domain),
      traits(traits), common(Random(seed).fork(unsigned(round)).fork(variant)),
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

/// The landmarks, and then every term once, in a scattered order.
size_t Drawer::getTerm(size_t slot) const {
  if (slot < landmarks.size())
    return landmarks[slot];
  size_t terms = groups.countTerms(), step = terms / std::numbers::phi;
  while (std::gcd(step, terms) > 1)
    ++step;
  return slot % terms * step % terms;
}

/// Where a group's deciding element is. Another `offset` gives another place.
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

/// Sums of n random signs stay within about 5 sqrt(n). They must stay below a
/// quarter of 2^precision, to be exact in any order.
void Drawer::drawWholeRound() {
  int precision = traits.sumPrecision;
  if (array.isFloat())
    precision = std::min<int>(
        precision, APFloat::semanticsPrecision(*array.getSemantics()) + 8);
  double room = std::ldexp(1, precision), terms = traits.mostTerms;
  int64_t most = std::clamp(std::sqrt(room / 16 / std::sqrt(terms)), 1.0,
                            array.isFloat() ? 1000.0 : typicalBound - 1.0);
  if (variant % 2 == 0)
    most = terms * 9 <= room / 4 ? 3 : 1;
  if (traits.hasProduct && reduction)
    most = 1;
  // Zeros, and few values, make ties.
  bool hasZeros = variant % 4 == 2;
  auto value = [&] {
    // An even factor would soon make a product of integers zero.
    return hasZeros ? random.between(-1, 1)
           : array.isFloat() || width == 1 || variant > 0 ? drawWhole(most)
                                                          : drawWhole(most) | 1;
  };

  size_t length = groups.countTerms();
  size_t step = std::ceil((reduction ? double(reduction->repeats) : 0) *
                          length / std::min(room, room * room / 512));
  // Either one factor is thinned, at other terms in each group, or all are
  // thinned alike.
  bool isAlike = variant % 3 == 2;
  if (step <= 1 || !(isAlike || isChosen(variant % 3)))
    return fill(value);
  fill([] { return 0; });
  for (size_t group = 0; group < groups.countGroups(); ++group) {
    size_t first = (variant / 3 + (isAlike ? 0 : group)) % step;
    for (size_t term = first; term < length; term += step)
      put(groups.locate(group, term), value());
    for (size_t term = 0; term < std::min(edgeTerms, length / step / 8 + 1);
         ++term)
      for (size_t edge : {term, length - 1 - term})
        put(groups.locate(group, edge), value());
  }
}

void Drawer::drawWide() {
  if (reduction && !hasOutliers)
    return drawScaledGroups();
  // Arguments agree in some places, which tells `<` from `<=`.
  auto getSource = [&](size_t index) {
    Random shared = common.fork(~index);
    return shared.below(8) == 0 ? shared : Random(random.next());
  };
  if (!array.isFloat()) {
    WideIntegers integers(width, traits);
    for (size_t index = 0; index < array.size(); ++index) {
      Random source = getSource(index);
      putInteger(index, integers.draw(source));
    }
    return;
  }
  WideFloats::Span span = variant % 2 == 0   ? WideFloats::Moderate
                          : variant % 8 == 3 ? WideFloats::Small
                                             : WideFloats::Full;
  // An overflow would spoil the case for the arguments that are reduced.
  if (!hasOutliers && traits.mostTerms > 1)
    span = WideFloats::Moderate;
  WideFloats floats(*array.getSemantics(), traits, span);
  for (size_t index = 0; index < array.size(); ++index) {
    Random source = getSource(index);
    put(index, floats.draw(source));
  }
}

/// The terms of a group are of one size, and some groups have one sign.
void Drawer::drawScaledGroups() {
  std::optional<WideFloats> floats;
  if (array.isFloat())
    floats.emplace(*array.getSemantics(), traits, WideFloats::Moderate);
  for (size_t group = 0; group < groups.countGroups(); ++group) {
    int sign = random.below(2) ? random.sign() : 0;
    double scale =
        floats ? floats->drawScale(random) : std::ldexp(1, random.below(width));
    if (width == 1)
      fillGroup(group, [&] { return sign ? sign > 0 : random.below(2); });
    else
      fillGroup(group, [&] {
        return (sign ? sign : random.sign()) * random.fraction() * scale;
      });
  }
}

void Drawer::drawSpecial() {
  static constexpr double specials[] = {NAN, -INFINITY, INFINITY, -0.0, 0.0};
  fill([&] { return drawTypical(); });
  if (!array.isFloat())
    return;
  if (!reduction || variant % 4 == 3) {
    // So many that they also meet each other, unless they would swamp a sum.
    uint64_t rarity = reduction ? 4 : 2 * traits.mostTerms;
    for (size_t index = 0; index < array.size(); ++index)
      if (random.below(variant % 4 == 1 ? 2 : rarity) == 0)
        put(index, specials[random.below(std::size(specials))]);
    return;
  }
  for (size_t group = 0; group < groups.countGroups(); ++group) {
    // Each argument starts elsewhere, or their specials would always meet.
    size_t turn = getTurn(group) - variant / 4 + 9 * position;
    size_t term =
        turn / 16 % 2 ? random.below(groups.countTerms()) : chooseTerm(group);
    size_t kind = turn % 16;
    if (kind < 3)
      put(groups.locate(group, term), specials[kind]);
    else if (kind == 3)
      fillGroup(group, [] { return -INFINITY; });
    else if (kind == 4)
      fillGroup(group, [&] { return random.sign() * 0.0; });
    else if (kind == 5) // As an attention mask does.
      fillGroup(group,
                [&] { return random.below(2) ? -INFINITY : drawTypical(); });
    else if (kind == 6)
      put(groups.locate(group, 0), NAN);
    else if (kind == 7 && variant > 0)
      fillGroup(group, [&, all = specials[random.below(4)]] { return all; });
  }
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
