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
  /// The limit on nesting, including that of the definitions that it uses.
  static constexpr unsigned maxTotalNesting = 2000;
  static constexpr uint64_t maxLength = 1 << 20;
  /// How many list elements one evaluation may compute or read.
  static constexpr uint64_t maxSteps = 1 << 25;

  /// On a syntax error, calls `onError` with its offset and returns
  /// `std::nullopt`. `given` lists the names that are predefined, such as a
  /// function's parameters.
  static std::optional<Expression>
  parse(llvm::StringRef text,
        llvm::function_ref<void(size_t, const llvm::Twine &)> onError,
        llvm::ArrayRef<llvm::StringRef> given = {});

  /// Each `%param` and `@definition` in `text`, as a substring of `text`.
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
    /// The values of the predefined names that the expression uses.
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
  /// The predefined names that it uses, each with its variable's number.
  std::vector<std::pair<std::string, unsigned>> givenVariables;
  unsigned numVariables = 0;
};

/// A named constant or function.
struct Definition {
  Expression body;
  /// `std::nullopt` for a constant.
  std::optional<std::vector<std::string>> parameters;

  /// Explains why `use` does not match this definition, or returns "" if it
  /// does.
  std::string findMisuse(const Expression::Use &use) const;
};

} // namespace baton

#endif // BATON_EXPRESSION_EXPRESSION_H
