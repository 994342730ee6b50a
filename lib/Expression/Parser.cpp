// Parses the expression language, by recursive descent.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lexer.h"
#include "Tree.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace baton;

namespace baton {
/// After an error the input appears to end, so that every rule returns soon.
class ExpressionParser {
  using Node = Expression::Node;
  using Kind = Node::Kind;

public:
  ExpressionParser(StringRef text,
                   function_ref<void(size_t, const Twine &)> onError,
                   ArrayRef<StringRef> given)
      : text(text), token(lex(text)), onError(onError), given(given) {}

  std::optional<Expression> run() {
    Node root = parseExpression();
    if (!token.empty())
      expected("an operator");
    StringMap<int64_t> scope;
    if (!failed)
      resolve(root, scope);
    if (failed)
      return std::nullopt;
    result.root = std::make_shared<Node>(std::move(root));
    return std::move(result);
  }

private:
  size_t offsetOf(StringRef piece) const { return piece.data() - text.data(); }
  StringRef peek() const {
    return lex(text.drop_front(offsetOf(token) + token.size()));
  }
  StringRef take() { return std::exchange(token, peek()); }
  bool accept(StringRef spelling) {
    return token == spelling && !take().empty();
  }

  Node fail(StringRef at, const Twine &message) {
    if (!std::exchange(failed, true))
      onError(offsetOf(at), message);
    token = text.drop_front(text.size());
    return {};
  }

  Node expected(const Twine &what) {
    if (token.empty())
      return fail(token, "expected " + what + " before the expression ends");
    StringRef hint;
    if (isParam(token) && what.str() == "an operator")
      hint = "; a remainder is written 'a % b', with a space after the '%'";
    else if (StringRef("&|!").contains(token.front()) && token != "!=")
      hint = "; the logical operators are 'and', 'or' and 'not'";
    return fail(token, "expected " + what + ", found '" + token + "'" + hint);
  }

  void expect(StringRef spelling) {
    if (!accept(spelling))
      expected("'" + spelling + "'");
  }

  Node tooDeep() {
    return fail(token, "the expression nests more than " +
                           Twine(Expression::maxNesting) + " deep");
  }

  void adopt(Node &parent, Node child) {
    if (child.height >= Expression::maxNesting)
      child = tooDeep();
    parent.height = std::max(parent.height, child.height + 1);
    parent.children.push_back(std::move(child));
  }

  template <typename... Nodes>
  Node make(Kind kind, StringRef function, Nodes... children) {
    Node node{kind, 0, ExpressionFunction::find(function)};
    (adopt(node, std::move(children)), ...);
    return node;
  }

  static Node constant(int64_t value) { return {Kind::Constant, value}; }
  Node negate(Node node) {
    return make(Kind::Call, "==", std::move(node), constant(0));
  }

  /// Until `resolve` runs, a named node's `number` is the name's offset in the
  /// text.
  Node takeName(Kind kind) {
    if (!isName(token))
      return expected("a name");
    return {kind, static_cast<int64_t>(offsetOf(take()))};
  }

  unsigned getGivenVariable(StringRef name) {
    for (const auto &[known, variable] : result.givenVariables)
      if (known == name)
        return variable;
    return result.givenVariables.emplace_back(name, result.numVariables++)
        .second;
  }

  /// Names are resolved afterwards, as `[x for x in xs]` binds after its use.
  void resolve(Node &node, StringMap<int64_t> &scope) {
    if (node.kind == Kind::Variable) {
      StringRef name = lex(text.drop_front(node.number));
      node.number = scope.lookup(name) - 1;
      if (node.number < 0 && is_contained(given, name))
        node.number = getGivenVariable(name);
      if (node.number < 0)
        fail(name,
             "unknown name '" + name + "'; a param is written '%" + name + "'");
    } else if (node.kind == Kind::Let || node.kind == Kind::For) {
      resolve(node.children[0], scope);
      int64_t &slot = scope[lex(text.drop_front(node.number))];
      node.number = result.numVariables++;
      SaveAndRestore<int64_t> shadow(slot, node.number + 1);
      resolve(node.children[1], scope);
    } else {
      for (Node &child : node.children)
        resolve(child, scope);
    }
  }

  /// Makes each clause the parent of the next, and the last that of `body`.
  Node nest(std::vector<Node> clauses, Node body) {
    for (Node &clause : reverse(clauses)) {
      adopt(clause, std::move(body));
      body = std::move(clause);
    }
    return body;
  }

  /// In the value of a `let`, and outside brackets, `in` ends that value.
  Node parseExpression(bool inIsOperator = true) {
    SaveAndRestore deeper(depth, depth + 1);
    SaveAndRestore membership(allowIn, inIsOperator);
    if (depth > Expression::maxNesting)
      return tooDeep();
    if (accept("let")) {
      std::vector<Node> bindings;
      do {
        bindings.push_back(takeName(Kind::Let));
        expect("=");
        adopt(bindings.back(), parseExpression(/*inIsOperator=*/false));
      } while (accept(","));
      expect("in");
      return nest(std::move(bindings), parseExpression(allowIn));
    }
    Node node = parseOr();
    if (!accept("?"))
      return node;
    node = make(Kind::Select, "?:", std::move(node), parseExpression());
    expect(":");
    adopt(node, parseExpression(allowIn));
    return node;
  }

  Node parseChain(Kind kind, std::initializer_list<StringRef> operators,
                  Node (ExpressionParser::*parseOperand)()) {
    Node node = (this->*parseOperand)();
    while (is_contained(operators, token)) {
      StringRef name = take();
      node = make(kind, name, std::move(node), (this->*parseOperand)());
    }
    return node;
  }

  Node parseOr() {
    return parseChain(Kind::Or, {"or"}, &ExpressionParser::parseAnd);
  }
  Node parseAnd() {
    return parseChain(Kind::And, {"and"}, &ExpressionParser::parseNot);
  }

  Node parseNot() {
    size_t count = 0;
    while (accept("not"))
      ++count;
    Node node = parseComparison();
    for (; count && !failed; --count)
      node = negate(std::move(node));
    return node;
  }

  bool atComparison() const {
    return is_contained({"==", "!=", "<", "<=", ">", ">="}, token) ||
           (allowIn && token == "in") || (token == "not" && peek() == "in");
  }

  Node parseComparison() {
    Node node = parseSum();
    if (!atComparison())
      return node;
    bool negated = accept("not");
    StringRef name = take();
    node = make(Kind::Call, name, std::move(node), parseSum());
    if (atComparison())
      return fail(token, "comparisons do not chain; join them with 'and'");
    return negated ? negate(std::move(node)) : std::move(node);
  }

  Node parseSum() {
    return parseChain(Kind::Call, {"+", "-"}, &ExpressionParser::parseProduct);
  }
  Node parseProduct() {
    return parseChain(Kind::Call, {"*", "/", "%"},
                      &ExpressionParser::parseUnary);
  }

  Node parseUnary() {
    size_t count = 0;
    while (accept("-"))
      ++count;
    Node node = parseAtom();
    while (token == "[" || token == "->")
      node = take() == "[" ? parseSubscript(std::move(node))
                           : parseField(std::move(node));
    for (; count && !failed; --count)
      node = make(Kind::Call, "-", constant(0), std::move(node));
    return node;
  }

  Node parseField(Node record) {
    if (!isName(token))
      return expected("a field's name");
    Node node = make(Kind::Field, "", std::move(record));
    node.name = take();
    return node;
  }

  Node parseSubscript(Node list) {
    auto parseBound = [&] {
      return token == ":" || token == "]" ? Node{Kind::List}
                                          : parseExpression();
    };
    Node first = token == ":" ? Node{Kind::List} : parseExpression();
    bool isSlice = accept(":");
    Node node = make(isSlice ? Kind::Call : Kind::Index, isSlice ? "[:]" : "[]",
                     std::move(list), std::move(first));
    if (isSlice) {
      adopt(node, parseBound());
      adopt(node, accept(":") ? parseBound() : Node{Kind::List});
    } else if (accept(",")) {
      adopt(node, parseExpression());
    }
    expect("]");
    return node;
  }

  /// Parses what a list or a call holds, and the bracket that closes it.
  void parseElements(Node &parent, StringRef closer) {
    while (token != closer && !failed) {
      Node element = parseExpression();
      std::vector<Node> clauses;
      while (token == "for" || (token == "if" && !clauses.empty())) {
        if (take() == "if") {
          clauses.push_back({Kind::Guard});
        } else {
          clauses.push_back(takeName(Kind::For));
          expect("in");
        }
        adopt(clauses.back(), parseExpression());
      }
      adopt(parent, nest(std::move(clauses), std::move(element)));
      if (!accept(","))
        break;
    }
    expect(closer);
  }

  /// `{key: value, ...}`, after its brace.
  Node parseKeyed() {
    Node node = make(Kind::Call, "{:}");
    while (token != "}" && !failed) {
      adopt(node, parseExpression());
      expect(":");
      adopt(node, parseExpression());
      if (!accept(","))
        break;
    }
    expect("}");
    return node;
  }

  /// `cases(condition: value, ..., else: value)`, after its parenthesis.
  Node parseCases() {
    std::vector<Node> choices;
    while (token != "else" && !failed) {
      choices.push_back(make(Kind::Select, "?:", parseExpression()));
      expect(":");
      adopt(choices.back(), parseExpression());
      if (!accept(","))
        expected("',' and further cases, of which the last is 'else: value'");
    }
    take();
    expect(":");
    Node otherwise = parseExpression();
    expect(")");
    return nest(std::move(choices), std::move(otherwise));
  }

  Node parseUse() {
    Node node{Kind::Use, static_cast<int64_t>(result.uses.size())};
    result.uses.push_back({take().drop_front().str()});
    if (accept("(")) {
      parseElements(node, ")");
      result.uses[node.number].arguments = node.children.size();
    }
    return node;
  }

  Node parseCall() {
    StringRef name = take();
    if (name == "cases" && accept("("))
      return parseCases();
    Node node = make(Kind::Call, name);
    if (!node.function) {
      SmallVector<StringRef> names;
      for (const ExpressionFunction &function : ExpressionFunction::getAll())
        if (isName(function.name))
          names.push_back(function.name);
      return fail(name, "unknown function '" + name + "'; there are " +
                            join(names, ", "));
    }
    expect("(");
    parseElements(node, ")");
    size_t count = node.children.size();
    unsigned least = node.function->leastArguments;
    unsigned most = node.function->mostArguments;
    if (count >= least && count <= most)
      return node;
    StringRef limit = least == most   ? ""
                      : count < least ? "at least "
                                      : "at most ";
    unsigned wanted = count < least ? least : most;
    return fail(name, "'" + name + "' takes " + limit + Twine(wanted) +
                          (wanted == 1 ? " argument" : " arguments") +
                          ", not " + Twine(count));
  }

  Node parseParam() {
    StringRef name = take();
    auto [entry, isNew] = params.try_emplace(name, params.size());
    if (isNew)
      result.paramNames.push_back(name.str());
    return {Kind::Param, entry->second};
  }

  Node parseAtom() {
    if (accept("(")) {
      Node node = parseExpression();
      expect(")");
      return node;
    }
    if (accept("[")) {
      Node node{Kind::List};
      parseElements(node, "]");
      return node;
    }
    if (accept("{"))
      return parseKeyed();
    if (isDefinition(token))
      return parseUse();
    if (accept("dynamic"))
      return constant(dynamicExtent);
    if (token == "true" || token == "false")
      return constant(take() == "true");
    if (isParam(token))
      return parseParam();
    if (isName(token))
      return peek() == "(" ? parseCall() : takeName(Kind::Variable);
    if (token.empty() || !isDigit(token.front()))
      return expected("a value");
    int64_t value = 0;
    if (token.getAsInteger(10, value))
      return fail(token, "'" + token + "' is not a 64-bit decimal integer");
    take();
    return constant(value);
  }

  StringRef text, token;
  function_ref<void(size_t, const Twine &)> onError;
  ArrayRef<StringRef> given;
  Expression result;
  StringMap<unsigned> params;
  unsigned depth = 0;
  bool allowIn = true, failed = false;
};
} // namespace baton

std::optional<Expression>
Expression::parse(StringRef text,
                  function_ref<void(size_t, const Twine &)> onError,
                  ArrayRef<StringRef> given) {
  return ExpressionParser(text, onError, given).run();
}
