// The values of the expression language.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_EXPRESSION_VALUE_H
#define BATON_EXPRESSION_VALUE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace baton {

/// A scalar is a list of one.
using Integers = llvm::SmallVector<int64_t, 4>;

/// How an extent or a trip count that is not known statically is reported.
constexpr int64_t dynamicExtent = -1;

/// "4" for one integer, and otherwise "[4, 8]". A long list is cut short.
std::string formatIntegers(llvm::ArrayRef<int64_t> values);

/// A list, unless it has a table or a record.
struct ExpressionValue {
  using Table = std::vector<Integers>;
  using Record = std::map<std::string, ExpressionValue, std::less<>>;

  bool isList() const { return !table && !record; }
  /// For messages: a list's elements, or else "a table" or "a record".
  std::string format() const;

  Integers list;
  std::shared_ptr<const Table> table;
  std::shared_ptr<const Record> record;
};

} // namespace baton

#endif // BATON_EXPRESSION_VALUE_H
