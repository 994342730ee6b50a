// An array's elements, grouped by the reduction that they enter.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_GROUPS_H
#define BATON_LIB_EXECUTION_CHECK_GROUPS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace baton {

/// For a reduction of rows, each row is a group, and each column a term.
class Groups {
public:
  /// `dims` has a bit for each reduced dimension.
  Groups(llvm::ArrayRef<int64_t> shape, uint64_t dims) {
    size_t stride = 1;
    for (size_t dim = shape.size(); dim-- > 0; stride *= shape[dim])
      (dim < 64 && (dims >> dim & 1) ? terms : groups).add(shape[dim], stride);
  }

  size_t countGroups() const { return groups.count; }
  size_t countTerms() const { return terms.count; }
  size_t locate(size_t group, size_t term) const {
    return groups.locate(group) + terms.locate(term);
  }

  /// Calls `visit(group, index)` for each element, in an order that suits the
  /// cache.
  void forEach(auto visit) const {
    if (terms.isInnermost()) {
      for (size_t group = 0; group < groups.count; ++group)
        for (size_t term = 0, start = groups.locate(group); term < terms.count;
             ++term)
          visit(group, start + terms.locate(term));
      return;
    }
    for (size_t term = 0; term < terms.count; ++term)
      for (size_t group = 0, start = terms.locate(term); group < groups.count;
           ++group)
        visit(group, start + groups.locate(group));
  }

private:
  struct Axes {
    /// Extents and strides, from the innermost out.
    llvm::SmallVector<std::pair<size_t, size_t>, 2> axes;
    size_t count = 1;

    void add(size_t extent, size_t stride) {
      count *= extent;
      if (!axes.empty() && axes.back().first * axes.back().second == stride)
        axes.back().first *= extent;
      else if (extent != 1)
        axes.emplace_back(extent, stride);
    }
    bool isInnermost() const { return !axes.empty() && axes[0].second == 1; }
    size_t locate(size_t number) const {
      size_t offset = 0;
      for (auto [extent, stride] : axes) {
        if (number < extent)
          return offset + number * stride;
        offset += number % extent * stride;
        number /= extent;
      }
      return offset;
    }
  };
  Axes groups, terms;
};

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_GROUPS_H
