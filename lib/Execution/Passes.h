// Baton's own passes on LLVM IR.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_PASSES_H
#define BATON_LIB_EXECUTION_PASSES_H

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace baton {

/// Adds a random error to each floating-point operation that a correct kernel
/// could round otherwise. The code refers to a `NoiseControl`.
void addRoundingNoise(llvm::Module &module);

/// Makes each floating-point operation round as written, whatever its flags and
/// whatever the CPU.
void makeStrict(llvm::Module &module);

/// Defines what `module` may call and libc and libm lack: conversions of 16-bit
/// floats, and MLIR's strided copy.
void defineSupportFunctions(llvm::Module &module);

/// Rewrites the vector loads for which `machine` would generate wrong code.
void mendLoads(llvm::Module &module, const llvm::TargetMachine &machine);

/// Follows each allocation with a test that prints a message and aborts.
void checkAllocations(llvm::Module &module);

/// Registers LLVM's targets, once.
void initializeTargets();

} // namespace baton

#endif // BATON_LIB_EXECUTION_PASSES_H
