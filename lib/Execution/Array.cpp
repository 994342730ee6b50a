// Dense row-major data of any element type that a kernel can take.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/Array.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ScopedPrinter.h"

#include <cmath>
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

Expected<Mapping> baton::mapMemory(size_t size, int protection, int flags) {
  size = std::max<size_t>(size, 1);
  void *start = mmap(nullptr, size, protection, flags | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED)
    return createStringError("cannot allocate " + Twine(size) +
                             " bytes: " + sys::StrError());
  return Mapping(static_cast<char *>(start),
                 [size](char *data) { munmap(data, size); });
}

Expected<Mapping> baton::shareMemory(size_t size) {
  return mapMemory(size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE);
}

Array::Array(mlir::Type element, ArrayRef<int64_t> shape, Mapping memory)
    : element(element), isBFloat(element.isBF16()),
      isUnsigned(element.isUnsignedInteger()), shape(shape),
      width(getElementBytes(element)), memory(std::move(memory)) {
  if (auto real = dyn_cast<mlir::FloatType>(element))
    semantics = &real.getFloatSemantics();
  count = countBytes(element, shape) / width;
}

Expected<Array> Array::create(mlir::Type element, ArrayRef<int64_t> shape) {
  Expected<Mapping> memory = shareMemory(countBytes(element, shape));
  if (!memory)
    return memory.takeError();
  return Array(element, shape, std::move(*memory));
}

// APFloat would take longer to convert a 16-bit float than a kernel takes to
// compute it.
double Array::getHalf(size_t index) const {
  if (isBFloat)
    return std::bit_cast<float>(uint32_t(at<uint16_t>(index)) << 16);
  return static_cast<float>(at<_Float16>(index));
}

void Array::setHalf(size_t index, double value) const {
  auto single = static_cast<float>(value);
  auto bits = std::bit_cast<uint32_t>(single);
  if (!isBFloat)
    at<_Float16>(index) = static_cast<_Float16>(single);
  else if (std::isnan(single))
    at<uint16_t>(index) = bits >> 16 | 0x40;
  else // Rounds to nearest even.
    at<uint16_t>(index) = (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

int64_t Array::getInteger(size_t index) const {
  uint64_t bits = width == 1   ? at<uint8_t>(index)
                  : width == 2 ? at<uint16_t>(index)
                  : width == 4 ? at<uint32_t>(index)
                               : at<uint64_t>(index);
  return isUnsigned ? bits : SignExtend64(bits, 8 * width);
}

void Array::setInteger(size_t index, int64_t value) const {
  if (width == 1)
    at<uint8_t>(index) = value;
  else if (width == 2)
    at<uint16_t>(index) = value;
  else if (width == 4)
    at<uint32_t>(index) = value;
  else
    at<uint64_t>(index) = value;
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
