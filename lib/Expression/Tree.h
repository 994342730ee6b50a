// What the expression parser, the evaluator and the functions share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXPRESSION_TREE_H
#define BATON_LIB_EXPRESSION_TREE_H

#include "baton/Expression/Expression.h"

#include <vector>

namespace baton {

/// The step budget and first error of one evaluation. After an error, values
/// are meaningless, and the evaluation returns as soon as it can.
class Evaluation {
public:
  /// Returns 0, for the caller to return in turn.
  int64_t fail(const llvm::Twine &reason) {
    if (error.empty())
      error = reason.str();
    return 0;
  }
  bool failed() const { return !error.empty(); }
  const std::string &getError() const { return error; }

  /// These return false if the evaluation must stop.
  bool spend(uint64_t count);
  bool allowLength(uint64_t length);

  int64_t getScalar(llvm::ArrayRef<int64_t> value, const llvm::Twine &what);
  /// The position that `index` means among `length`; negative counts from the
  /// end.
  std::optional<size_t> locate(size_t length, int64_t index);

private:
  std::string error;
  uint64_t steps = 0;
};

/// An operator or a named function, whose arguments are all evaluated first.
struct ExpressionFunction {
  using Arguments = llvm::ArrayRef<llvm::ArrayRef<int64_t>>;

  llvm::StringLiteral name;
  unsigned leastArguments, mostArguments;
  Integers (*call)(Evaluation &, Arguments);

  static llvm::ArrayRef<ExpressionFunction> getAll();
  /// Null if there is none.
  static const ExpressionFunction *find(llvm::StringRef name);
};

struct Expression::Node {
  enum class Kind {
    Constant, ///< `number`.
    Param,    ///< The param at `number`.
    Variable, ///< The variable at `number`.
    Call,     ///< `function` of the children.
    Use,      ///< The use at `number` of a definition, on the children.
    Field,    ///< The field `name` of the child.
    Index,    ///< A list and its indices, or a table and one or two of them.
    List,     ///< The children, concatenated.
    And,      ///< Two children. `function` combines them for a list.
    Or,       ///< Likewise.
    Select,   ///< A condition and two values; `function` as above.
    Let,      ///< A value for the variable at `number`, and a body.
    For,      ///< A list for the variable at `number`, and a body.
    Guard,    ///< A condition, and a body that is empty unless it holds.
  };

  Kind kind = Kind::Constant;
  int64_t number = 0;
  const ExpressionFunction *function = nullptr;
  std::vector<Node> children;
  unsigned height = 1;
  std::string name;
};

} // namespace baton

#endif // BATON_LIB_EXPRESSION_TREE_H
