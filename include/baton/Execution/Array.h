// Dense row-major data of any element type that a kernel can take.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_EXECUTION_ARRAY_H
#define BATON_EXECUTION_ARRAY_H

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace baton {

/// The most bytes that the arguments and results of one call may take in total.
constexpr uint64_t maxBufferBytes = uint64_t(2) << 30;

using Shape = llvm::SmallVector<int64_t, 4>;

/// Such as "4x?x8", or "scalar".
std::string formatShape(llvm::ArrayRef<int64_t> shape);

/// An i1 takes a byte, and an index eight.
unsigned getElementBytes(mlir::Type element);

/// Saturates rather than overflows.
uint64_t countBytes(mlir::Type element, llvm::ArrayRef<int64_t> shape);

using Mapping = std::shared_ptr<char>;

/// Zeroed memory from `mmap`, with its protection and flags.
llvm::Expected<Mapping> mapMemory(size_t size, int protection, int flags);

/// Zeroed memory that child processes share. Only pages in use take up room.
llvm::Expected<Mapping> shareMemory(size_t size);

/// Copies of an array refer to the same data.
class Array {
public:
  Array(mlir::Type element, llvm::ArrayRef<int64_t> shape, Mapping memory);

  /// All zeros, in shared memory, so that a child process can fill it.
  static llvm::Expected<Array> create(mlir::Type element,
                                      llvm::ArrayRef<int64_t> shape);

  mlir::Type getElementType() const { return element; }
  llvm::ArrayRef<int64_t> getShape() const { return shape; }
  bool isFloat() const { return semantics != nullptr; }
  /// Null for integers.
  const llvm::fltSemantics *getSemantics() const { return semantics; }
  size_t size() const { return count; }
  llvm::MutableArrayRef<char> getBytes() const {
    return {memory.get(), count * width};
  }

  double getFloat(size_t index) const {
    return width == 4   ? at<float>(index)
           : width == 8 ? at<double>(index)
                        : getHalf(index);
  }
  void setFloat(size_t index, double value) const {
    if (width == 4)
      at<float>(index) = static_cast<float>(value);
    else if (width == 8)
      at<double>(index) = value;
    else
      setHalf(index, value);
  }
  int64_t getInteger(size_t index) const;
  void setInteger(size_t index, int64_t value) const;
  /// An element of any type. A large integer is rounded.
  double getNumber(size_t index) const {
    return isFloat() ? getFloat(index) : getInteger(index);
  }

  /// Prints enough digits to distinguish the value from the adjacent ones.
  std::string formatElement(size_t index) const;
  /// Such as "[2, 7]".
  std::string formatIndex(size_t index) const;

private:
  template <typename T>
  T &at(size_t index) const {
    return reinterpret_cast<T *>(memory.get())[index];
  }
  double getHalf(size_t index) const;
  void setHalf(size_t index, double value) const;

  mlir::Type element;
  const llvm::fltSemantics *semantics = nullptr;
  bool isBFloat = false, isUnsigned = false;
  Shape shape;
  size_t count = 0, width = 0;
  Mapping memory;
};

} // namespace baton

#endif // BATON_EXECUTION_ARRAY_H
