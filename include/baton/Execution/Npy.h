// Reads and writes NumPy's .npy files.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_EXECUTION_NPY_H
#define BATON_EXECUTION_NPY_H

#include "baton/Execution/Array.h"

namespace baton {

/// Accepts row-major and column-major files of either byte order. The file's
/// type must be `element`. NumPy has no bf16, so that is read from float32 and
/// rounded.
llvm::Expected<Array> readNpy(llvm::StringRef bytes, mlir::Type element);

/// bf16 is written as float32.
void writeNpy(llvm::raw_ostream &stream, const Array &array);

} // namespace baton

#endif // BATON_EXECUTION_NPY_H
