// Baton's own steps on LLVM IR.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_PASSES_H
#define BATON_LIB_EXECUTION_PASSES_H

namespace llvm {
class Module;
} // namespace llvm

namespace baton {

/// Makes each floating-point operation err at random by about one rounding.
void addRoundingNoise(llvm::Module &module);

/// Defines the 16-bit float conversions that code generation may call, and
/// that libc and libm lack, if `module` has such floats.
void defineHalfConversions(llvm::Module &module);

/// Registers LLVM's targets, once.
void initializeTargets();

} // namespace baton

#endif // BATON_LIB_EXECUTION_PASSES_H
