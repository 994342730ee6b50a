// What all of Baton's op definitions share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_BASE_TD
#define BATON_TRANSFORMOPS_BASE_TD

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/IR/TransformTypes.td"
// This one has no include guard, so only this file includes it.
include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Baton_Trait<string name> : NativeOpTrait<name> {
  let cppNamespace = "::baton";
}

// Rejects a misspelt attribute.
def Baton_KnownAttributesOnly : Baton_Trait<"KnownAttributesOnly">;

// Effects. Neither kind of op consumes an operand. An op with other effects
// declares MemoryEffectsOpInterface's methods itself.
def Baton_ReadsPayload
    : TraitList<[MemoryEffectsOpInterface, Baton_Trait<"ReadsPayload">]>;
def Baton_RewritesPayload
    : TraitList<[MemoryEffectsOpInterface, Baton_Trait<"RewritesPayload">,
                 ReportTrackingListenerFailuresOpTrait]>;

// Ops live in their own C++ namespace: a class named like an upstream one
// would link, and its op would then be unknown.
class Baton_Op<string mnemonic, list<Trait> traits>
    : Op<Transform_Dialect, "baton." # mnemonic,
         traits # [DeclareOpInterfaceMethods<TransformOpInterface>,
                   Baton_KnownAttributesOnly]> {
  let cppNamespace = "::baton";
}

class Baton_PatternsOp<string mnemonic>
    : Op<Transform_Dialect, "apply_patterns.baton." # mnemonic,
         [DeclareOpInterfaceMethods<PatternDescriptorOpInterface>,
          Baton_KnownAttributesOnly]> {
  let cppNamespace = "::baton";
  let assemblyFormat = "attr-dict";
}

// Buildable result types, which a script need not write out.
def Baton_Handle
    : Type<CPred<"::llvm::isa<::mlir::transform::AnyOpType>($_self)">,
           "!transform.any_op", "::mlir::transform::AnyOpType">,
      BuildableType<"$_builder.getType<::mlir::transform::AnyOpType>()">;
def Baton_Integers
    : Type<CPred<"$_self == ::baton::getIntegersType($_self.getContext())">,
           "!transform.param<i64>", "::mlir::transform::ParamType">,
      BuildableType<"::baton::getIntegersType($_builder.getContext())">;
def Baton_Record
    : Type<CPred<"::llvm::isa<::mlir::transform::AnyParamType>($_self)">,
           "!transform.any_param", "::mlir::transform::AnyParamType">,
      BuildableType<"$_builder.getType<::mlir::transform::AnyParamType>()">;

#endif // BATON_TRANSFORMOPS_BASE_TD
