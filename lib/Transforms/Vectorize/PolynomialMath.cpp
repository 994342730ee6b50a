// Elementary functions as polynomials, which vectorize where libm's do not.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Upstream's `exp` and `log` support only f32, and treat subnormal numbers as
// zero. Its `erf` selects among three polynomials, which is slow. So those
// three are implemented here.

#include "baton/Transforms/Vectorize/PolynomialMath.h"
#include "baton/Transforms/Workarounds/WrapPattern.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>
#include <numbers>

using namespace mlir;
using namespace baton;
using arith::CmpFPredicate;

Value baton::buildMultiplyAdd(ImplicitLocOpBuilder &builder, Value a, Value b,
                              Value c) {
  if (auto type = dyn_cast<VectorType>(a.getType()); type && type.getRank() > 0)
    return vector::FMAOp::create(builder, a, b, c);
  return arith::AddFOp::create(builder, arith::MulFOp::create(builder, a, b),
                               c);
}

namespace {

/// Arithmetic on one f32 or f64 type, scalar or vector, and on its bits.
class Floats {
public:
  Floats(PatternRewriter &rewriter, Value like)
      : builder(like.getLoc(), rewriter), type(like.getType()),
        element(cast<FloatType>(getElementTypeOrSelf(type))),
        mantissa(element.getFPMantissaWidth() - 1),
        bias(APFloat::semanticsMaxExponent(element.getFloatSemantics())) {
    bitsType = builder.getIntegerType(element.getWidth());
    if (auto vector = dyn_cast<VectorType>(type))
      bitsType = vector.clone(bitsType);
  }

  Value exp(Value x);
  Value log(Value x);
  /// For f32 only.
  Value erf(Value x);

private:
  template <typename OpT, typename... Args>
  Value make(Args... arguments) {
    return OpT::create(builder, arguments...);
  }
  Value number(double value) {
    APFloat converted(value);
    bool inexact = false;
    converted.convert(element.getFloatSemantics(), APFloat::rmNearestTiesToEven,
                      &inexact);
    return createScalarOrSplatConstant(builder, builder.getLoc(), type,
                                       converted);
  }
  Value bits(int64_t value) {
    return createScalarOrSplatConstant(builder, builder.getLoc(), bitsType,
                                       value);
  }
  Value fma(Value a, Value b, Value c) {
    return buildMultiplyAdd(builder, a, b, c);
  }
  Value test(Value x, CmpFPredicate predicate, double limit) {
    return make<arith::CmpFOp>(predicate, x, number(limit));
  }
  /// `limit` where the test holds, and else `x`.
  Value limit(Value x, CmpFPredicate predicate, double limit) {
    Value outside = test(x, predicate, limit);
    return make<arith::SelectOp>(outside, number(limit), x);
  }
  Value polynomial(Value x, ArrayRef<double> coefficients) {
    Value sum = number(coefficients.back());
    for (double coefficient : llvm::reverse(coefficients.drop_back()))
      sum = fma(sum, x, number(coefficient));
    return sum;
  }
  /// `sum + n * scale * ln 2`. The first product is exact.
  Value addLn2(Value sum, Value n, double scale) {
    double high = element.isF32() ? 0x1.62ep-1 : 0x1.62e42fep-1;
    double low =
        element.isF32() ? 3.1946184945309415e-05 : 1.8206359985041462e-09;
    return fma(n, number(low * scale), fma(n, number(high * scale), sum));
  }

  ImplicitLocOpBuilder builder;
  Type type, bitsType;
  FloatType element;
  int mantissa, bias;
};

} // namespace

/// With x = 2n ln 2 + r, e^x = (2^n e^(r/2))^2. Squaring last keeps 2^n in
/// range, so overflow and gradual underflow come out by themselves.
Value Floats::exp(Value x) {
  constexpr double step = 2 * std::numbers::ln2;
  // The lower limit makes 2^n exactly 0. Masked attention scores then avoid the
  // slow path that some CPUs take on underflow.
  x = limit(x, CmpFPredicate::OLT, -bias * step);
  x = limit(x, CmpFPredicate::OGT, (bias + 3) * step / 2);
  // Adding this rounds to an integer, and leaves 2^n's exponent in the low
  // bits.
  Value shifter = number(std::ldexp(1.5, mantissa) + bias);
  Value shifted = fma(x, number(1 / step), shifter);
  Value r = addLn2(x, make<arith::SubFOp>(shifted, shifter), -2);

  // For f32, the minimax fit of e^t on |t| <= ln 2 / 2; for f64, Taylor's.
  SmallVector<double> coefficients{1,           0.999999702,  0.499991506,
                                   0.166676372, 0.0418979749, 0.00829030667};
  if (element.isF64())
    for (coefficients = {1}; coefficients.size() < 14;)
      coefficients.push_back(coefficients.back() / coefficients.size());
  for (auto [power, coefficient] : llvm::enumerate(coefficients))
    coefficient = std::ldexp(coefficient, -static_cast<int>(power));

  Value exponent = make<arith::BitcastOp>(bitsType, shifted);
  Value scale = make<arith::BitcastOp>(
      type, make<arith::ShLIOp>(exponent, bits(mantissa)));
  Value root = make<arith::MulFOp>(polynomial(r, coefficients), scale);
  return make<arith::MulFOp>(root, root);
}

/// With x = 2^n m and m near 1, ln x = n ln 2 + 2 atanh((m - 1) / (m + 1)).
Value Floats::log(Value x) {
  Value subnormal = test(x, CmpFPredicate::OLT, std::ldexp(1, 1 - bias));
  Value scaled = make<arith::MulFOp>(x, number(std::ldexp(1, mantissa)));
  Value normal = make<arith::BitcastOp>(
      bitsType, make<arith::SelectOp>(subnormal, scaled, x));
  Value least =
      make<arith::BitcastOp>(bitsType, number(std::numbers::sqrt2 / 2));
  Value power = make<arith::SubIOp>(normal, least);
  power = make<arith::ShRSIOp>(power, bits(mantissa));
  Value m = make<arith::BitcastOp>(
      type,
      make<arith::SubIOp>(normal, make<arith::ShLIOp>(power, bits(mantissa))));
  Value n = make<arith::SIToFPOp>(type, power);
  n = make<arith::SelectOp>(subnormal, make<arith::SubFOp>(n, number(mantissa)),
                            n);

  Value above = make<arith::SubFOp>(m, number(1));
  Value s = make<arith::DivFOp>(above, make<arith::AddFOp>(m, number(1)));
  SmallVector<double> coefficients;
  for (int term : llvm::seq(element.isF32() ? 5 : 11))
    coefficients.push_back(2.0 / (2 * term + 1));
  Value series = polynomial(make<arith::MulFOp>(s, s), coefficients);
  Value result = addLn2(make<arith::MulFOp>(s, series), n, 1);

  auto except = [&](CmpFPredicate predicate, double at, double value) {
    Value applies = test(x, predicate, at);
    result = make<arith::SelectOp>(applies, number(value), result);
  };
  except(CmpFPredicate::OEQ, 0, -INFINITY);
  except(CmpFPredicate::OEQ, INFINITY, INFINITY);
  except(CmpFPredicate::ULT, 0, NAN);
  return result;
}

/// erf x = y / sqrt(1 + y^2), where y is an odd polynomial in x. An error in y
/// counts for little once y is large, so one polynomial serves for every x.
Value Floats::erf(Value x) {
  // Here the result is exactly 1, and y^2 is still far from overflow.
  constexpr double largest = 6;
  x = limit(limit(x, CmpFPredicate::OLT, -largest), CmpFPredicate::OGT,
            largest);
  // A minimax fit, for the relative error of the result.
  Value series = polynomial(make<arith::MulFOp>(x, x),
                            {1.12837923, 0.342219681, 0.0804803893,
                             0.0125895524, 0.00146046875, 9.3183342e-05,
                             2.5169591e-05, -1.59926583e-06, 2.19136226e-07});
  Value y = make<arith::MulFOp>(x, series);
  return make<arith::DivFOp>(y, make<math::SqrtOp>(fma(y, y, number(1))));
}

template <typename OpT, Value (Floats::*Function)(Value), typename... Types>
static LogicalResult expand(OpT op, PatternRewriter &rewriter) {
  if (!isa<Types...>(getElementTypeOrSelf(op.getType())))
    return failure();
  Floats floats(rewriter, op.getResult());
  rewriter.replaceOp(op, (floats.*Function)(op.getOperand()));
  return success();
}

void baton::populatePolynomialMathPatterns(RewritePatternSet &patterns) {
  size_t first = patterns.getNativePatterns().size();
  patterns.add(expand<math::ExpOp, &Floats::exp, Float32Type, Float64Type>);
  patterns.add(expand<math::LogOp, &Floats::log, Float32Type, Float64Type>);
  patterns.add(expand<math::ErfOp, &Floats::erf, Float32Type>);
  populateMathPolynomialApproximationPatterns(
      patterns, [](StringRef name) { return name == "math.tanh"; });
  // Before the approximations, which would compute an f16 `tanh` in f16.
  populateMathF32ExpansionPatterns(
      patterns,
      [](StringRef name) {
        return llvm::is_contained(
            {"math.exp", "math.log", "math.tanh", "math.erf"}, name);
      },
      /*benefit=*/2);
  // These patterns cannot create tensor constants, so keep them off tensors.
  for (auto &pattern : llvm::drop_begin(patterns.getNativePatterns(), first))
    guardPattern(pattern, [](Operation *op) {
      return !isa<TensorType>(op->getResult(0).getType());
    });
}
