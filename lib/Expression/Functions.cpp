// The operators and functions of the expression language.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Tree.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>
#include <numeric>
#include <unordered_set>

using namespace llvm;
using namespace baton;

using List = ArrayRef<int64_t>;
using Arguments = ExpressionFunction::Arguments;

// Arithmetic on scalars is done in 128 bits, where none of it can overflow.
using Wide = __int128;

static int64_t narrow(Evaluation &e, Wide value) {
  if (value < INT64_MIN || value > INT64_MAX)
    return e.fail("the result overflows 64 bits");
  return static_cast<int64_t>(value);
}

static Wide floorDivide(Evaluation &e, Wide a, Wide b) {
  if (b == 0)
    return e.fail("division by zero");
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static Wide ceilDivide(Evaluation &e, Wide a, Wide b) {
  return -floorDivide(e, -a, b);
}

static Wide roundDown(Evaluation &e, Wide a, Wide b) {
  return floorDivide(e, a, b) * b;
}

static Wide roundUp(Evaluation &e, Wide a, Wide b) {
  return ceilDivide(e, a, b) * b;
}

static Wide modulo(Evaluation &e, Wide a, Wide b) {
  return a - roundDown(e, a, b);
}

static Wide greatestDivisor(Evaluation &, Wide a, Wide b) {
  return std::gcd(AbsoluteValue(static_cast<int64_t>(a)),
                  AbsoluteValue(static_cast<int64_t>(b)));
}

template <typename Operator>
static Wide plain(Evaluation &, Wide a, Wide b) {
  return Operator()(a, b);
}

/// Applies `function` to each position, repeating the scalars.
static Integers broadcast(Evaluation &e, Arguments arguments,
                          function_ref<Wide(List)> function) {
  size_t size = 1;
  for (List argument : arguments) {
    if (argument.size() == 1)
      continue;
    if (size != 1 && size != argument.size())
      return {e.fail("lists of " + Twine(size) + " and " +
                     Twine(argument.size()) + " cannot be combined")};
    size = argument.size();
  }
  Integers result, row(arguments.size());
  for (size_t i = 0; i < size && e.spend(row.size()); ++i) {
    for (auto [element, argument] : zip(row, arguments))
      element = argument[argument.size() == 1 ? 0 : i];
    result.push_back(narrow(e, function(row)));
  }
  return result;
}

template <Wide (*Function)(Evaluation &, Wide, Wide)>
static Integers binary(Evaluation &e, Arguments arguments) {
  return broadcast(e, arguments,
                   [&](List x) { return Function(e, x[0], x[1]); });
}

static Integers absolute(Evaluation &e, Arguments arguments) {
  return broadcast(e, arguments, [](List x) { return AbsoluteValue(x[0]); });
}

static Integers selectEach(Evaluation &e, Arguments arguments) {
  return broadcast(e, arguments, [](List x) { return x[0] ? x[1] : x[2]; });
}

static Integers clampEach(Evaluation &e, Arguments arguments) {
  return broadcast(e, arguments, [&](List x) {
    if (x[1] > x[2])
      return e.fail("clamp's lower bound " + Twine(x[1]) +
                    " is above its upper bound " + Twine(x[2]));
    return std::clamp(x[0], x[1], x[2]);
  });
}

template <bool Up>
static Integers powerOfTwo(Evaluation &e, Arguments arguments) {
  return broadcast(e, arguments, [&](List x) -> Wide {
    if (x[0] < 1)
      return e.fail("no power of two is near " + Twine(x[0]));
    auto value = static_cast<uint64_t>(x[0]);
    return Up ? llvm::bit_ceil(value) : llvm::bit_floor(value);
  });
}

/// The first position of the least element, in the order of `Less`.
template <typename Less>
static Integers findExtreme(Evaluation &e, Arguments arguments) {
  List list = arguments[0];
  if (list.empty() || !e.spend(list.size()))
    return {e.fail("an empty list has no least or greatest element")};
  return {min_element(list, Less()) - list.begin()};
}

template <typename Less>
static Integers extreme(Evaluation &e, Arguments arguments) {
  if (arguments.size() > 1)
    return broadcast(e, arguments,
                     [](List x) { return *min_element(x, Less()); });
  int64_t position = findExtreme<Less>(e, arguments).front();
  return {e.failed() ? 0 : arguments[0][position]};
}

template <typename Operator, int64_t Identity>
static Integers reduce(Evaluation &e, Arguments arguments) {
  int64_t result = Identity;
  if (e.spend(arguments[0].size()))
    for (int64_t element : arguments[0])
      result = narrow(e, Operator()(Wide(result), Wide(element)));
  return {result};
}

static Integers length(Evaluation &, Arguments arguments) {
  return {static_cast<int64_t>(arguments[0].size())};
}

static Integers equalLists(Evaluation &e, Arguments arguments) {
  return {e.spend(arguments[0].size()) && arguments[0] == arguments[1]};
}

static Integers sorted(Evaluation &, Arguments arguments) {
  Integers result(arguments[0]);
  llvm::sort(result);
  return result;
}

static Integers member(Evaluation &e, Arguments arguments) {
  if (!e.spend(arguments[1].size()))
    return {};
  if (arguments[0].size() == 1)
    return {is_contained(arguments[1], arguments[0].front())};
  Integers set = sorted(e, arguments.drop_front());
  return broadcast(e, arguments.take_front(),
                   [&](List x) { return llvm::binary_search(set, x[0]); });
}

static Integers divisors(Evaluation &e, Arguments arguments) {
  int64_t n = e.getScalar(arguments[0], "the argument of 'divisors'");
  if (n < 1 || !e.spend(static_cast<uint64_t>(std::sqrt(n))))
    return {};
  Integers result;
  for (int64_t d = 1; d * d <= n; ++d) {
    if (n % d != 0)
      continue;
    result.push_back(d);
    if (d * d != n)
      result.push_back(n / d);
  }
  llvm::sort(result);
  return result;
}

static Integers count(Evaluation &e, int64_t start, int64_t stop,
                      int64_t step) {
  if (step == 0)
    return {e.fail("a step cannot be zero")};
  Wide size = std::max<Wide>(0, ceilDivide(e, Wide(stop) - start, step));
  Integers result;
  if (e.allowLength(static_cast<uint64_t>(size)))
    for (Wide i = 0; i < size; ++i)
      result.push_back(static_cast<int64_t>(start + i * step));
  return result;
}

static Integers range(Evaluation &e, Arguments arguments) {
  int64_t begin = 0, end = 0, step = 1;
  int64_t *named[] = {&begin, &end, &step};
  for (auto [argument, value] :
       llvm::zip(arguments, llvm::drop_begin(named, arguments.size() == 1)))
    *value = e.getScalar(argument, "an argument of 'range'");
  return count(e, begin, end, step);
}

static Integers repeat(Evaluation &e, Arguments arguments) {
  List list = arguments[0];
  int64_t times = e.getScalar(arguments[1], "the count of 'repeat'");
  if (times < 0)
    return {e.fail("a list cannot be repeated " + Twine(times) + " times")};
  uint64_t size = SaturatingMultiply<uint64_t>(times, list.size());
  Integers result;
  if (e.allowLength(size))
    while (result.size() < size)
      append_range(result, list);
  return result;
}

static Integers reversed(Evaluation &, Arguments arguments) {
  return Integers(llvm::reverse(arguments[0]));
}

static Integers uniqued(Evaluation &e, Arguments arguments) {
  // Not a DenseSet, which reserves two values that a list could contain.
  std::unordered_set<int64_t> seen;
  Integers result;
  if (e.spend(arguments[0].size()))
    for (int64_t element : arguments[0])
      if (seen.insert(element).second)
        result.push_back(element);
  return result;
}

static Integers where(Evaluation &e, Arguments arguments) {
  Integers result;
  if (e.spend(arguments[0].size()))
    for (auto [position, element] : enumerate(arguments[0]))
      if (element)
        result.push_back(static_cast<int64_t>(position));
  return result;
}

static Integers replaced(Evaluation &e, Arguments arguments) {
  Integers result(arguments[0]);
  List indices = arguments[1], values = arguments[2];
  if (values.size() != 1 && values.size() != indices.size())
    return {e.fail("'replace' has " + Twine(indices.size()) + " indices but " +
                   Twine(values.size()) + " values")};
  broadcast(e, arguments.drop_front(), [&](List x) {
    if (std::optional<size_t> position = e.locate(result.size(), x[0]))
      result[*position] = x[1];
    return 0;
  });
  return result;
}

/// The arguments are positions and their values, in turn.
static Integers keyed(Evaluation &e, Arguments arguments) {
  Integers result;
  for (; !arguments.empty(); arguments = arguments.drop_front(2)) {
    List keys = arguments[0], values = arguments[1];
    if (values.size() != 1 && values.size() != keys.size())
      return {e.fail("the key " + formatIntegers(keys) + " cannot take " +
                     formatIntegers(values))};
    for (auto [index, key] : enumerate(keys)) {
      if (key < 0)
        return {e.fail("the key " + Twine(key) + " is negative")};
      if (!e.allowLength(static_cast<uint64_t>(key) + 1) || !e.spend(1))
        return {};
      result.resize(std::max<size_t>(result.size(), key + 1));
      result[key] = values[values.size() == 1 ? 0 : index];
    }
  }
  return result;
}

static Integers gather(Evaluation &e, Arguments arguments) {
  return broadcast(e, arguments.drop_front(), [&](List x) {
    std::optional<size_t> position = e.locate(arguments[0].size(), x[0]);
    return position ? arguments[0][*position] : 0;
  });
}

/// The arguments are a list, a start, a stop and a step. An empty one of the
/// last three was omitted.
static Integers slice(Evaluation &e, Arguments arguments) {
  auto size = static_cast<int64_t>(arguments[0].size());
  int64_t step =
      arguments[3].empty() ? 1 : e.getScalar(arguments[3], "a slice's step");
  int64_t least = step < 0 ? -1 : 0, most = size + least;
  auto getBound = [&](List bound, int64_t omitted) {
    if (bound.empty())
      return omitted;
    int64_t index = e.getScalar(bound, "a slice's bound");
    return std::clamp(index < 0 ? index + size : index, least, most);
  };
  int64_t start = getBound(arguments[1], step < 0 ? most : least);
  int64_t stop = getBound(arguments[2], step < 0 ? least : most);
  return gather(e, {arguments[0], count(e, start, stop, step)});
}

static constexpr ExpressionFunction functions[] = {
    {"+", 2, 2, binary<plain<std::plus<>>>},
    {"-", 2, 2, binary<plain<std::minus<>>>},
    {"*", 2, 2, binary<plain<std::multiplies<>>>},
    {"/", 2, 2, binary<floorDivide>},
    {"%", 2, 2, binary<modulo>},
    {"==", 2, 2, binary<plain<std::equal_to<>>>},
    {"!=", 2, 2, binary<plain<std::not_equal_to<>>>},
    {"<", 2, 2, binary<plain<std::less<>>>},
    {"<=", 2, 2, binary<plain<std::less_equal<>>>},
    {">", 2, 2, binary<plain<std::greater<>>>},
    {">=", 2, 2, binary<plain<std::greater_equal<>>>},
    {"and", 2, 2, binary<plain<std::logical_and<>>>},
    {"or", 2, 2, binary<plain<std::logical_or<>>>},
    {"in", 2, 2, member},
    {"?:", 3, 3, selectEach},
    {"[]", 2, 2, gather},
    {"[:]", 4, 4, slice},
    {"{:}", 0, UINT_MAX, keyed},
    {"abs", 1, 1, absolute},
    {"all", 1, 1, reduce<std::logical_and<>, 1>},
    {"any", 1, 1, reduce<std::logical_or<>, 0>},
    {"argmax", 1, 1, findExtreme<std::greater<>>},
    {"argmin", 1, 1, findExtreme<std::less<>>},
    {"ceildiv", 2, 2, binary<ceilDivide>},
    {"clamp", 3, 3, clampEach},
    {"divisors", 1, 1, divisors},
    {"equal", 2, 2, equalLists},
    {"gcd", 2, 2, binary<greatestDivisor>},
    {"len", 1, 1, length},
    {"max", 1, UINT_MAX, extreme<std::greater<>>},
    {"min", 1, UINT_MAX, extreme<std::less<>>},
    {"mod", 2, 2, binary<modulo>},
    {"pow2ceil", 1, 1, powerOfTwo<true>},
    {"pow2floor", 1, 1, powerOfTwo<false>},
    {"product", 1, 1, reduce<std::multiplies<>, 1>},
    {"range", 1, 3, range},
    {"repeat", 2, 2, repeat},
    {"replace", 3, 3, replaced},
    {"reverse", 1, 1, reversed},
    {"rounddown", 2, 2, binary<roundDown>},
    {"roundup", 2, 2, binary<roundUp>},
    {"sort", 1, 1, sorted},
    {"sum", 1, 1, reduce<std::plus<>, 0>},
    {"unique", 1, 1, uniqued},
    {"where", 1, 1, where}};

ArrayRef<ExpressionFunction> ExpressionFunction::getAll() { return functions; }

const ExpressionFunction *ExpressionFunction::find(StringRef name) {
  if (name.empty())
    return nullptr;
  for (const ExpressionFunction &function : functions)
    if (function.name == name)
      return &function;
  return nullptr;
}
