// Reads and writes NumPy's .npy files.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/Npy.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace baton;

static constexpr StringLiteral magic = "\x93NUMPY";

/// NumPy's code for a type, without the byte order.
static std::string getTypeCode(mlir::Type element) {
  if (element.isInteger(1))
    return "b1";
  if (element.isBF16())
    return "f4";
  const char *kind = isa<mlir::FloatType>(element) ? "f"
                     : element.isUnsignedInteger() ? "u"
                                                   : "i";
  return kind + utostr(getElementBytes(element));
}

namespace {
struct Header {
  StringRef type;
  bool isColumnMajor = false;
  Shape shape;
};
} // namespace

/// What follows `'key':` in the header's dictionary, or "".
static StringRef findValue(StringRef dictionary, StringRef key) {
  StringRef rest = dictionary.split(key).second.drop_while(
      [](char c) { return c == '\'' || c == '"' || c == ' '; });
  return rest.consume_front(":") ? rest.ltrim() : "";
}

/// Consumes the header, and leaves only the array's data in `bytes`.
static std::optional<Header> parseHeader(StringRef &bytes) {
  if (!bytes.consume_front(magic) || bytes.size() < 6 || bytes[0] < 1 ||
      bytes[0] > 3)
    return std::nullopt;
  bool isShort = bytes[0] == 1;
  size_t length = isShort ? support::endian::read16le(bytes.data() + 2)
                          : support::endian::read32le(bytes.data() + 2);
  bytes = bytes.drop_front(isShort ? 4 : 6);
  if (bytes.size() < length)
    return std::nullopt;
  StringRef dictionary = bytes.take_front(length);
  bytes = bytes.drop_front(length);

  Header header;
  StringRef type = findValue(dictionary, "descr");
  StringRef order = findValue(dictionary, "fortran_order");
  StringRef shape = findValue(dictionary, "shape");
  header.isColumnMajor = order.starts_with("True");
  if (!(type.starts_with("'") || type.starts_with("\"")) ||
      !(header.isColumnMajor || order.starts_with("False")) ||
      !shape.consume_front("("))
    return std::nullopt;
  header.type = type.drop_front().split(type.front()).first;
  while (!(shape = shape.ltrim(", ")).starts_with(")")) {
    int64_t &extent = header.shape.emplace_back();
    if (shape.consumeInteger(10, extent) || extent < 0)
      return std::nullopt;
  }
  return header;
}

/// Where a column-major file keeps the element at a row-major index.
static size_t toColumnMajor(size_t index, ArrayRef<int64_t> shape) {
  size_t offset = 0;
  for (int64_t extent : reverse(shape)) {
    offset = offset * extent + index % extent;
    index /= extent;
  }
  return offset;
}

Expected<Array> baton::readNpy(StringRef bytes, mlir::Type element) {
  std::optional<Header> header = parseHeader(bytes);
  if (!header)
    return createStringError("not a .npy file of plain numbers");
  std::string code = getTypeCode(element);
  StringRef found = header->type.ltrim("<>|=");
  // A signless integer is the same bits either way.
  bool matches =
      found == code || (element.isSignlessInteger() && !element.isInteger(1) &&
                        found == "u" + code.substr(1));
  if (!matches) {
    std::string escaped;
    raw_string_ostream(escaped).write_escaped(header->type.take_front(20));
    return createStringError("its type is '" + escaped + "', not '" + code +
                             "'; convert it with astype('" + code + "')");
  }
  size_t width = code[1] - '0';
  uint64_t size = countBytes(element, header->shape);
  if (size > maxBufferBytes)
    return createStringError("it is past the limit of " +
                             Twine(maxBufferBytes >> 30) + " GiB");
  size = size / getElementBytes(element) * width;
  if (bytes.size() != size)
    return createStringError("its shape needs " + Twine(size) +
                             " bytes of data, but it has " +
                             Twine(bytes.size()));

  Expected<Array> array = Array::create(element, header->shape);
  if (!array)
    return array;
  for (size_t index = 0; index < array->size(); ++index) {
    size_t from =
        header->isColumnMajor ? toColumnMajor(index, header->shape) : index;
    uint64_t bits = 0;
    std::memcpy(&bits, bytes.data() + from * width, width);
    if (header->type.starts_with(">"))
      bits = byteswap(bits) >> (64 - 8 * width);
    if (element.isBF16())
      array->setFloat(index, bit_cast<float>(uint32_t(bits)));
    else
      array->setInteger(index, element.isInteger(1) ? bits != 0 : bits);
  }
  return array;
}

void baton::writeNpy(raw_ostream &stream, const Array &array) {
  std::string header = "{'descr': '<" + getTypeCode(array.getElementType()) +
                       "', 'fortran_order': False, 'shape': (";
  for (int64_t extent : array.getShape())
    header += itostr(extent) + ", ";
  header += ")}";
  // The data starts at a multiple of 64, after the version and the length.
  size_t before = magic.size() + 2 + 4;
  header.resize(alignTo(before + header.size() + 1, 64) - before, ' ');
  header.back() = '\n';

  support::endian::Writer writer(stream, endianness::little);
  stream << magic << '\2' << '\0';
  writer.write<uint32_t>(header.size());
  stream << header;
  if (!array.getElementType().isBF16()) {
    stream.write(array.getBytes().data(), array.getBytes().size());
    return;
  }
  for (size_t index = 0; index < array.size(); ++index)
    writer.write(static_cast<float>(array.getFloat(index)));
}
