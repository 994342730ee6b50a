// Writes the C header of a compiled kernel.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/Array.h"
#include "baton/Execution/SharedLibrary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace baton;

static std::string getCType(mlir::Type element) {
  if (element.isF32())
    return "float";
  if (element.isF64())
    return "double";
  if (element.isInteger(1))
    return "bool";
  // Not every C compiler has 16-bit floats, so they are declared as integers.
  bool isUnsigned =
      isa<mlir::FloatType>(element) || element.isUnsignedInteger();
  return (isUnsigned ? "uint" : "int") + utostr(8 * getElementBytes(element)) +
         "_t";
}

static std::string getCName(const Parameter &parameter) {
  return (parameter.isResult ? "result" : "arg") + utostr(parameter.position);
}

static std::string getExtentName(const Parameter &parameter, size_t dim) {
  return getCName(parameter) + "_dim" + utostr(dim);
}

/// Such as "f32[4][arg0_dim1]".
static std::string describe(const Parameter &parameter) {
  std::string text = to_string(parameter.getElementType());
  for (auto [dim, extent] : enumerate(parameter.getShape())) {
    if (mlir::ShapedType::isStatic(extent))
      text += "[" + itostr(extent) + "]";
    else
      text += parameter.isResult ? "[?]"
                                 : "[" + getExtentName(parameter, dim) + "]";
  }
  return parameter.isWritten && !parameter.isResult
             ? text + ", read and written"
             : text;
}

void baton::writeHeader(raw_ostream &stream, const Signature &signature,
                        const Target &target) {
  SmallVector<std::string> declarations;
  for (const Parameter &parameter : signature.parameters)
    declarations.push_back((parameter.isWritten ? "" : "const ") +
                           getCType(parameter.getElementType()) + " *" +
                           getCName(parameter));
  for (const Parameter &argument : signature.getArguments())
    for (auto [dim, extent] : enumerate(argument.getShape()))
      if (mlir::ShapedType::isDynamic(extent))
        declarations.push_back("int64_t " + getExtentName(argument, dim));

  std::string guard = "BATON_KERNEL_" + signature.name + "_H";
  stream << headerMark << " For " << target.cpu << ", on " << target.threads
         << (target.threads == 1 ? " thread" : " threads") << ". */\n\n"
         << "#ifndef " << guard << "\n#define " << guard << "\n\n"
         << "#include <stdbool.h>\n#include <stdint.h>\n\n"
         << "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
         << "/* Data is dense and row-major. A result needs no initial value, "
            "and must\n * not overlap any other buffer.\n *\n";
  for (const Parameter &parameter : signature.parameters)
    stream << " * " << getCName(parameter) << ": " << describe(parameter)
           << "\n";
  stream << " */\nvoid " << signature.name << "("
         << (declarations.empty() ? "void" : join(declarations, ", "))
         << ");\n\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n";
}
