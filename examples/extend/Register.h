// Makes the transform.example ops available to a tool.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef EXAMPLE_REGISTER_H
#define EXAMPLE_REGISTER_H

#include "mlir/IR/DialectRegistry.h"

namespace example {

void registerTransformExtension(mlir::DialectRegistry &registry);

} // namespace example

#endif // EXAMPLE_REGISTER_H
