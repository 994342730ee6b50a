// The integer expressions with which scripts compute their sizes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_EXPRESSION_H
#define BATON_TRANSFORMS_EXPRESSION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace baton {

/// Every value is a list; a scalar is a list of one.
using Integers = llvm::SmallVector<int64_t, 4>;

/// How an extent or a trip count that is not known statically is reported.
constexpr int64_t dynamicExtent = -1;

/// "4" for one integer, and otherwise "[4, 8]". A long list is cut short.
std::string formatIntegers(llvm::ArrayRef<int64_t> values);

/// A parsed expression. docs/params.md describes the language.
class Expression {
public:
  static constexpr unsigned maxNesting = 200;
  static constexpr uint64_t maxLength = 1 << 20;
  /// How many list elements one evaluation may compute or read.
  static constexpr uint64_t maxSteps = 1 << 25;

  /// One mention of a param in the text.
  struct Mention {
    size_t offset, size;
    /// A position in `getParamNames()`.
    unsigned param;
  };

  /// On a syntax error, calls `onError` with its offset, and returns nothing.
  static std::optional<Expression>
  parse(llvm::StringRef text,
        llvm::function_ref<void(size_t, const llvm::Twine &)> onError);

  /// "%a" or "%a#1", each once, in the order of their first mention.
  llvm::ArrayRef<std::string> getParamNames() const { return paramNames; }
  llvm::ArrayRef<Mention> getMentions() const { return mentions; }

  /// `params` has a value for each of `getParamNames()`.
  llvm::Expected<Integers> evaluate(llvm::ArrayRef<Integers> params) const;

  struct Node;

private:
  friend class ExpressionParser;

  std::shared_ptr<const Node> root;
  std::vector<std::string> paramNames;
  std::vector<Mention> mentions;
  unsigned numVariables = 0;
};

} // namespace baton

#endif // BATON_TRANSFORMS_EXPRESSION_H
