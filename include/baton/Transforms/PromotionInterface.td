// The interface that gives a combining op of an scf.forall a sequential form.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_PROMOTIONINTERFACE_TD
#define BATON_TRANSFORMS_PROMOTIONINTERFACE_TD

include "mlir/IR/OpBase.td"

def PromotableCombiningOpInterface
    : OpInterface<"PromotableCombiningOpInterface"> {
  let cppNamespace = "::baton";
  let description = [{
    An op in `scf.forall.in_parallel` that has a sequential form, for when its
    loop runs only once. Like every op there, it also implements
    `ParallelCombiningOpInterface`, which names its destinations.
  }];
  let methods = [
    InterfaceMethod<"Whether `promote` may be called on this op.",
      "bool", "canPromote", (ins), "", "return true;">,
    InterfaceMethod<[{
        Builds the sequential form at the builder's insertion point.
        `destinations` holds the current value of each updated destination; the
        result holds their new values. The caller erases this op.
      }],
      "::llvm::SmallVector<::mlir::Value>", "promote",
      (ins "::mlir::OpBuilder &":$builder, "::mlir::ValueRange":$destinations)>
  ];
}

#endif // BATON_TRANSFORMS_PROMOTIONINTERFACE_TD
