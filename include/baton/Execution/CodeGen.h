// Compiles the LLVM dialect to machine code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_EXECUTION_CODEGEN_H
#define BATON_EXECUTION_CODEGEN_H

#include "baton/Support/Clock.h"
#include "baton/Target/Target.h"

namespace baton {

enum class CodeFormat {
  LLVMIR,
  Assembly,
  /// Position-independent, and exporting the entry alone.
  Object,
  /// An object for `Runner`. Equal code gives equal bytes.
  Runnable
};

enum class Arithmetic {
  /// Products and sums may contract to FMA.
  Fused,
  /// Each operation rounds as written.
  Strict,
  /// Each operation that a schedule could round otherwise adds a random error.
  Noisy
};

struct CodeOptions {
  CodeFormat format = CodeFormat::Object;
  Arithmetic arithmetic = Arithmetic::Fused;
  /// The exported name, if it is not the entry's.
  std::string symbol;
  Seconds timeLimit = noTimeLimit;
  /// Lets LLVM vectorize loops, which is for the reference alone.
  bool vectorizes = false;
};

/// The symbol that a runnable object exports, of type `void (const uint64_t
/// *arguments)`. The array holds the entry's arguments and then one more value:
/// the byte that temporary buffers are initialized with, unless the arithmetic
/// is `Fused`.
constexpr llvm::StringLiteral runnableSymbol = "baton_call";

/// Compiles a lowered module, whose only public function is its entry. LLVM
/// works in a child process, so that even its crash is an error.
llvm::Expected<std::string> generateCode(mlir::ModuleOp lowered,
                                         const Target &target,
                                         const CodeOptions &options);

/// A runnable object that calls `symbol`, an exported kernel that takes `count`
/// pointers and extents.
llvm::Expected<std::string>
generateCaller(llvm::StringRef symbol, unsigned count, const Target &target);

/// Fails unless this machine has every instruction that `target` may use.
llvm::Error checkHostCanRun(const Target &target);

} // namespace baton

#endif // BATON_EXECUTION_CODEGEN_H
