// Elementary functions as polynomials, which vectorize where libm's do not.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_VECTORIZE_POLYNOMIALMATH_H
#define BATON_TRANSFORMS_VECTORIZE_POLYNOMIALMATH_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// `a * b + c`, fused on vectors where the machine can.
mlir::Value buildMultiplyAdd(mlir::ImplicitLocOpBuilder &builder, mlir::Value a,
                             mlir::Value b, mlir::Value c);

/// Expands `exp` and `log` on floats up to f64, and `tanh` and `erf` up to f32.
/// NaN, infinities and subnormal numbers keep their meaning.
void populatePolynomialMathPatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_TRANSFORMS_VECTORIZE_POLYNOMIALMATH_H
