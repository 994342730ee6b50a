// Evaluates a parsed expression.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ExpressionTree.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace baton;

std::string baton::formatIntegers(ArrayRef<int64_t> values) {
  if (values.size() == 1)
    return std::to_string(values.front());
  constexpr size_t mostShown = 32;
  std::string text = "[";
  raw_string_ostream stream(text);
  interleaveComma(values.take_front(mostShown), stream);
  if (values.size() > mostShown)
    stream << ", and " << values.size() - mostShown << " more";
  return text + "]";
}

bool Evaluation::spend(uint64_t count) {
  steps = SaturatingAdd(steps, count);
  if (steps > Expression::maxSteps)
    fail("the evaluation takes more than " + Twine(Expression::maxSteps) +
         " steps");
  return !failed();
}

bool Evaluation::allowLength(uint64_t length) {
  if (length > Expression::maxLength)
    fail("a list is longer than " + Twine(Expression::maxLength));
  return !failed();
}

int64_t Evaluation::getScalar(ArrayRef<int64_t> value, const Twine &what) {
  if (value.size() == 1)
    return value.front();
  return fail(what + " must be one integer, but is " + formatIntegers(value));
}

std::optional<size_t> Evaluation::locate(ArrayRef<int64_t> list,
                                         int64_t index) {
  auto size = static_cast<int64_t>(list.size());
  if (index >= -size && index < size)
    return index < 0 ? index + size : index;
  fail("index " + Twine(index) + " is outside a list of " + Twine(size));
  return std::nullopt;
}

namespace {
class Evaluator : public Evaluation {
  using Node = Expression::Node;
  using Kind = Node::Kind;

public:
  Evaluator(ArrayRef<Integers> params, unsigned numVariables)
      : params(params), variables(numVariables) {}

  Integers compute(const Node &node) {
    Integers result;
    append(node, result);
    return result;
  }

private:
  /// Reads a name's value in place, so that `xs[i]` does not copy `xs`.
  ArrayRef<int64_t> view(const Node &node, Integers &storage) {
    if (node.kind == Kind::Param)
      return params[node.number];
    if (node.kind == Kind::Variable)
      return variables[node.number];
    append(node, storage);
    return storage;
  }

  void append(ArrayRef<int64_t> values, Integers &result) {
    if (spend(values.size()) && allowLength(result.size() + values.size()))
      append_range(result, values);
  }

  /// Calls the node's function, whose first argument may be known already.
  void call(const Node &node, Integers &result,
            SmallVector<ArrayRef<int64_t>, 4> arguments = {}) {
    SmallVector<Integers, 4> storage(node.children.size());
    for (size_t i = arguments.size(); i < storage.size(); ++i)
      arguments.push_back(view(node.children[i], storage[i]));
    if (!failed())
      append(node.function->call(*this, arguments), result);
  }

  /// With a scalar on the left, evaluates only what decides the result.
  void branch(const Node &node, Integers &result) {
    Integers left = compute(node.children[0]);
    if (left.size() == 1) {
      bool holds = left.front() != 0;
      if (node.kind == Kind::Select)
        return append(node.children[holds ? 1 : 2], result);
      if (holds == (node.kind == Kind::Or))
        return append(static_cast<int64_t>(holds), result);
    }
    call(node, result, {left});
  }

  void append(const Node &node, Integers &result) {
    if (!spend(1))
      return;
    switch (node.kind) {
    case Kind::Constant:
      return append(node.number, result);
    case Kind::Param:
      return append(params[node.number], result);
    case Kind::Variable:
      return append(variables[node.number], result);
    case Kind::Call:
      return call(node, result);
    case Kind::List:
      for (const Node &child : node.children)
        append(child, result);
      return;
    case Kind::And:
    case Kind::Or:
    case Kind::Select:
      return branch(node, result);
    case Kind::Let:
      variables[node.number] = compute(node.children[0]);
      return append(node.children[1], result);
    case Kind::For:
      for (int64_t element : compute(node.children[0])) {
        variables[node.number] = {element};
        append(node.children[1], result);
      }
      return;
    case Kind::Guard:
      if (getScalar(compute(node.children[0]), "the condition after 'if'"))
        append(node.children[1], result);
      return;
    }
  }

  ArrayRef<Integers> params;
  std::vector<Integers> variables;
};
} // namespace

Expected<Integers> Expression::evaluate(ArrayRef<Integers> params) const {
  Evaluator evaluator(params, numVariables);
  Integers result = evaluator.compute(*root);
  if (evaluator.failed())
    return createStringError(evaluator.getError());
  return result;
}
