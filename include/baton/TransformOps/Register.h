// Makes the transform.baton ops available to a tool.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_REGISTER_H
#define BATON_TRANSFORMOPS_REGISTER_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace baton {

/// Adds Baton's ops, and the interface models that they need, to `registry`.
void registerTransformExtension(mlir::DialectRegistry &registry);

} // namespace baton

#endif // BATON_TRANSFORMOPS_REGISTER_H
