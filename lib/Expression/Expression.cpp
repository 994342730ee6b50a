// Evaluates a parsed expression.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Tree.h"
#include "baton/Support/NearestName.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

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

std::string ExpressionValue::format() const {
  if (isList())
    return formatIntegers(list);
  return table ? "a table" : "a record";
}

std::string Definition::findMisuse(const Expression::Use &use) const {
  std::string name = "'@" + use.name + "'";
  if (!parameters)
    return use.arguments ? name + " is a constant, and takes no arguments" : "";
  if (use.arguments == parameters->size())
    return "";
  return name + " is a function, which takes (" + join(*parameters, ", ") + ")";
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

std::optional<size_t> Evaluation::locate(size_t length, int64_t index) {
  auto size = static_cast<int64_t>(length);
  if (index >= -size && index < size)
    return index < 0 ? index + size : index;
  fail("index " + Twine(index) + " is outside a list of " + Twine(size));
  return std::nullopt;
}

namespace baton {
class Evaluator : public Evaluation {
  using Node = Expression::Node;
  using Kind = Node::Kind;
  using Value = ExpressionValue;

public:
  explicit Evaluator(const Expression::Inputs &inputs) : inputs(inputs) {}

  /// `getGiven` has the value of each of the expression's given names.
  Value run(const Expression &expression,
            function_ref<const Value &(StringRef)> getGiven) {
    SaveAndRestore deeper(nesting, nesting + expression.root->height);
    if (nesting > Expression::maxTotalNesting)
      return {{fail("definitions use each other too deeply")}};
    Frame own{expression, std::vector<Value>(expression.numVariables)};
    for (const auto &[name, variable] : expression.givenVariables)
      own.variables[variable] = getGiven(name);
    SaveAndRestore enter(frame, &own);
    return compute(*expression.root);
  }

private:
  struct Frame {
    const Expression &expression;
    std::vector<Value> variables;
  };

  Value compute(const Node &node) {
    Value storage;
    const Value &value = refer(node, storage);
    if (&value == &storage)
      return storage;
    return value;
  }

  /// Evaluates `node` without copying a variable's value, so that `xs[i]` does
  /// not copy `xs`. The result is valid as long as `storage`, which must be
  /// empty.
  const Value &refer(const Node &node, Value &storage) {
    if (!spend(1))
      return storage;
    switch (node.kind) {
    case Kind::Param:
      return inputs.params[node.number];
    case Kind::Variable:
      return frame->variables[node.number];
    case Kind::Field:
      return getField(refer(node.children[0], storage), node.name);
    case Kind::Use:
      return storage = use(node);
    case Kind::Let:
      frame->variables[node.number] = compute(node.children[0]);
      return refer(node.children[1], storage);
    case Kind::And:
    case Kind::Or:
    case Kind::Select:
      return branch(node, storage);
    default:
      append(node, storage.list);
      return storage;
    }
  }

  ArrayRef<int64_t> requireList(const Value &value) {
    if (!value.isList())
      fail("expected integers, but got " + value.format());
    return value.list;
  }

  ArrayRef<int64_t> view(const Node &node, Value &storage) {
    return requireList(refer(node, storage));
  }

  const Value &getField(const Value &owner, StringRef name) {
    static const Value nothing;
    if (!owner.record) {
      fail("'->" + name + "' needs a record, but got " + owner.format());
      return nothing;
    }
    if (auto found = owner.record->find(name); found != owner.record->end())
      return found->second;
    auto names = to_vector_of<StringRef>(make_first_range(*owner.record));
    StringRef nearest = findNearestName(name, names);
    fail("the record has no field '" + name + "'; " +
         (nearest.empty() ? "it has " + join(names, ", ")
                          : "did you mean '" + nearest.str() + "'?"));
    return nothing;
  }

  Value use(const Node &node) {
    const Expression::Use &use = frame->expression.uses[node.number];
    const Definition *definition =
        inputs.findDefinition ? inputs.findDefinition(use.name) : nullptr;
    if (!definition)
      return {{fail("'@" + use.name + "' is no constant or function")}};
    if (std::string misuse = definition->findMisuse(use); !misuse.empty())
      return {{fail(misuse)}};
    SmallVector<Value, 4> arguments;
    for (const Node &child : node.children)
      arguments.push_back(compute(child));
    if (failed())
      return {};
    Value result = run(definition->body, [&](StringRef name) -> const Value & {
      ArrayRef<std::string> names = *definition->parameters;
      return arguments[find(names, name) - names.begin()];
    });
    if (failed() && failedUse.empty())
      failedUse = use.name;
    return result;
  }

  void append(ArrayRef<int64_t> values, Integers &result) {
    if (spend(values.size()) && allowLength(result.size() + values.size()))
      append_range(result, values);
  }

  /// Calls the node's function, whose first argument may be known already.
  void call(const Node &node, Integers &result,
            SmallVector<ArrayRef<int64_t>, 4> arguments = {}) {
    SmallVector<Value, 4> storage(node.children.size());
    for (size_t i = arguments.size(); i < storage.size(); ++i)
      arguments.push_back(view(node.children[i], storage[i]));
    if (!failed())
      append(node.function->call(*this, arguments), result);
  }

  /// Short-circuits: if the first operand is a scalar, evaluates only the
  /// operands that decide the result.
  const Value &branch(const Node &node, Value &storage) {
    Value own;
    ArrayRef<int64_t> left = view(node.children[0], own);
    bool holds = left.size() == 1 && left.front() != 0;
    if (left.size() == 1 && node.kind == Kind::Select)
      return refer(node.children[holds ? 1 : 2], storage);
    if (left.size() == 1 && holds == (node.kind == Kind::Or))
      storage.list = {holds};
    else
      call(node, storage.list, {left});
    return storage;
  }

  void index(const Node &node, Integers &result) {
    Value storage[3];
    const Value &indexed = refer(node.children[0], storage[0]);
    bool hasColumns = node.children.size() > 2;
    if (!indexed.table && hasColumns)
      return (void)fail("only a table takes two indices");
    if (!indexed.table)
      return call(node, result, {requireList(indexed)});
    ArrayRef<int64_t> columns;
    if (hasColumns)
      columns = view(node.children[2], storage[2]);
    for (int64_t index : view(node.children[1], storage[1])) {
      std::optional<size_t> row = locate(indexed.table->size(), index);
      if (!row)
        return;
      ArrayRef<int64_t> whole = (*indexed.table)[*row];
      if (hasColumns)
        append(node.function->call(*this, {whole, columns}), result);
      else
        append(whole, result);
    }
  }

  void append(const Node &node, Integers &result) {
    if (!spend(1))
      return;
    Value storage;
    switch (node.kind) {
    case Kind::Constant:
      return append(node.number, result);
    case Kind::Call:
      return call(node, result);
    case Kind::Index:
      return index(node, result);
    case Kind::List:
      for (const Node &child : node.children)
        append(child, result);
      return;
    case Kind::For:
      for (int64_t element : Integers(view(node.children[0], storage))) {
        frame->variables[node.number].list = {element};
        append(node.children[1], result);
      }
      return;
    case Kind::Guard:
      if (getScalar(view(node.children[0], storage),
                    "the condition after 'if'"))
        append(node.children[1], result);
      return;
    default:
      return append(view(node, storage), result);
    }
  }

  const Expression::Inputs &inputs;
  Frame *frame = nullptr;
  unsigned nesting = 0;

public:
  /// The innermost definition in which the evaluation failed, if any.
  std::string failedUse;
};
} // namespace baton

Expected<ExpressionValue> Expression::evaluate(const Inputs &inputs) const {
  Evaluator evaluator(inputs);
  ExpressionValue result =
      evaluator.run(*this, [&](StringRef name) -> const ExpressionValue & {
        return inputs.given->find(name)->second;
      });
  if (!evaluator.failed())
    return result;
  return createStringError(
      evaluator.getError() +
      (evaluator.failedUse.empty() ? "" : ", in @" + evaluator.failedUse));
}
