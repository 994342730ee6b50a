// Gives a kernel its C interface.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_LOWERING_EXPORT_H
#define BATON_TRANSFORMS_LOWERING_EXPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Marks a module whose entry has its C signature.
constexpr llvm::StringLiteral exportedMarker = "baton.exported";

/// Marks the arguments of an exported function that receive its results.
constexpr llvm::StringLiteral resultMarker = "baton.result";

/// Replaces the entry by a wrapper with the C signature, and makes all other
/// functions private. The entry may be on tensors, on buffers or in the LLVM
/// dialect. An exported module is left alone. On failure, reports an error and
/// leaves the module unchanged.
mlir::LogicalResult exportC(mlir::RewriterBase &rewriter,
                            mlir::ModuleOp module);

/// Makes the exported functions in `scope` compute each result in the caller's
/// buffer, where they would otherwise copy it there.
void computeResultsInPlace(mlir::RewriterBase &rewriter,
                           mlir::Operation *scope);

/// Lowers the bufferized foralls in `scope` to `scf.for`. With several threads,
/// the outermost ones become OpenMP loops instead.
void lowerForalls(mlir::RewriterBase &rewriter, mlir::Operation *scope,
                  int64_t threads);

/// Turns `linalg.softmax`, on tensors or on buffers, into generics on tensors.
void populateDecomposeSoftmaxPatterns(mlir::RewritePatternSet &patterns);

/// Turns `tensor.splat` into `linalg.fill`.
void populateSplatToFillPatterns(mlir::RewritePatternSet &patterns);

/// Turns the math ops with these names into calls to libm.
void populateCallLibmPatterns(mlir::RewritePatternSet &patterns,
                              llvm::ArrayRef<llvm::StringRef> names);

} // namespace baton

#endif // BATON_TRANSFORMS_LOWERING_EXPORT_H
