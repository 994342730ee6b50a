// Dense row-major data of any element type that a kernel can take.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/Array.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ScopedPrinter.h"

#include <sys/mman.h>

using namespace llvm;
using namespace baton;

std::string baton::formatShape(ArrayRef<int64_t> shape) {
  if (shape.empty())
    return "scalar";
  return join(map_range(shape,
                        [](int64_t extent) {
                          return mlir::ShapedType::isDynamic(extent)
                                     ? "?"
                                     : std::to_string(extent);
                        }),
              "x");
}

unsigned baton::getElementBytes(mlir::Type element) {
  return element.isIndex() ? 8 : divideCeil(element.getIntOrFloatBitWidth(), 8);
}

uint64_t baton::countBytes(mlir::Type element, ArrayRef<int64_t> shape) {
  uint64_t bytes = getElementBytes(element);
  for (int64_t extent : shape)
    bytes = SaturatingMultiply<uint64_t>(bytes, extent);
  return bytes;
}

void Unmap::operator()(char *start) const { munmap(start, size); }

Expected<Mapping> baton::mapMemory(size_t size, int protection, int flags) {
  size = std::max<size_t>(size, 1);
  void *start = mmap(nullptr, size, protection, flags | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED)
    return createStringError("cannot allocate " + Twine(size) +
                             " bytes: " + sys::StrError());
  return Mapping(static_cast<char *>(start), Unmap{size});
}

Expected<Array> Array::create(mlir::Type element, ArrayRef<int64_t> shape) {
  uint64_t bytes = countBytes(element, shape);
  Array array;
  if (Error error = mapMemory(bytes, PROT_READ | PROT_WRITE, MAP_SHARED)
                        .moveInto(array.memory))
    return error;
  array.element = element;
  if (auto real = dyn_cast<mlir::FloatType>(element))
    array.semantics = &real.getFloatSemantics();
  array.shape.assign(shape.begin(), shape.end());
  array.width = getElementBytes(element);
  array.count = bytes / array.width;
  return array;
}

template <typename T>
static T &at(const Mapping &memory, size_t index) {
  return reinterpret_cast<T *>(memory.get())[index];
}

double Array::getFloat(size_t index) const {
  if (width == 4)
    return at<float>(memory, index);
  if (width == 8)
    return at<double>(memory, index);
  return APFloat(*semantics, APInt(16, at<uint16_t>(memory, index)))
      .convertToDouble();
}

void Array::setFloat(size_t index, double value) {
  if (width == 4) {
    at<float>(memory, index) = static_cast<float>(value);
  } else if (width == 8) {
    at<double>(memory, index) = value;
  } else {
    APFloat narrow(value);
    bool inexact = false;
    narrow.convert(*semantics, APFloat::rmNearestTiesToEven, &inexact);
    at<uint16_t>(memory, index) = narrow.bitcastToAPInt().getZExtValue();
  }
}

int64_t Array::getInteger(size_t index) const {
  uint64_t bits = 0;
  std::memcpy(&bits, memory.get() + index * width, width);
  return element.isUnsignedInteger() ? bits : SignExtend64(bits, 8 * width);
}

void Array::setInteger(size_t index, int64_t value) {
  std::memcpy(memory.get() + index * width, &value, width);
}

std::string Array::formatElement(size_t index) const {
  if (!isFloat())
    return std::to_string(getInteger(index));
  return to_string(format("%.*g", width == 8 ? 17 : 9, getFloat(index)));
}

std::string Array::formatIndex(size_t index) const {
  Shape indices(shape.size());
  for (auto [position, extent] : reverse(zip(indices, shape))) {
    position = index % extent;
    index /= extent;
  }
  return formatv("[{0}]", make_range(indices.begin(), indices.end()));
}
