// The integer expressions with which scripts compute their sizes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_EXPRESSION_EXPRESSION_H
#define BATON_EXPRESSION_EXPRESSION_H

#include "baton/Expression/Value.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace baton {

struct Definition;

/// A parsed expression. docs/params.md describes the language.
class Expression {
public:
  static constexpr unsigned maxNesting = 200;
  /// The same, with the nesting of the definitions that it uses.
  static constexpr unsigned maxTotalNesting = 2000;
  static constexpr uint64_t maxLength = 1 << 20;
  /// How many list elements one evaluation may compute or read.
  static constexpr uint64_t maxSteps = 1 << 25;

  /// Calls `onError` with the offset of a syntax error, and returns nothing.
  /// `given` are the names that it may use without a `let`.
  static std::optional<Expression>
  parse(llvm::StringRef text,
        llvm::function_ref<void(size_t, const llvm::Twine &)> onError,
        llvm::ArrayRef<llvm::StringRef> given = {});

  /// Each `%param` and `@definition` in `text`, as a part of it.
  static llvm::SmallVector<llvm::StringRef> findMentions(llvm::StringRef text);

  /// Whether an expression can use `text` as a name or a field.
  static bool isName(llvm::StringRef text);

  /// A use of `@name`. A constant is used without parentheses.
  struct Use {
    std::string name;
    std::optional<size_t> arguments;
  };

  /// "%a" or "%a#1", each once, in the order of their first mention.
  llvm::ArrayRef<std::string> getParamNames() const { return paramNames; }
  llvm::ArrayRef<Use> getUses() const { return uses; }

  struct Inputs {
    /// One for each of `getParamNames()`.
    llvm::ArrayRef<ExpressionValue> params;
    /// Has the given names that the expression uses.
    const ExpressionValue::Record *given = nullptr;
    /// Null for an unknown name.
    llvm::function_ref<const Definition *(llvm::StringRef)> findDefinition;
  };

  llvm::Expected<ExpressionValue> evaluate(const Inputs &inputs) const;

  struct Node;

private:
  friend class ExpressionParser;
  friend class Evaluator;

  std::shared_ptr<const Node> root;
  std::vector<std::string> paramNames;
  std::vector<Use> uses;
  /// The given names that it uses, each with its variable.
  std::vector<std::pair<std::string, unsigned>> givenVariables;
  unsigned numVariables = 0;
};

/// A named constant or function.
struct Definition {
  Expression body;
  /// Nothing for a constant.
  std::optional<std::vector<std::string>> parameters;

  /// Says why `use` does not fit this, or else gives "".
  std::string findMisuse(const Expression::Use &use) const;
};

} // namespace baton

#endif // BATON_EXPRESSION_EXPRESSION_H
