// The machine that a payload is scheduled for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TARGET_TARGET_H
#define BATON_TARGET_TARGET_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

#include <string>

namespace baton {

/// Where a payload's module records its target.
constexpr llvm::StringLiteral targetAttribute = "baton.target";

struct Target {
  std::string triple;
  std::string cpu;
  /// As LLVM spells them: "+avx2,+fma".
  std::string features;
  int64_t vectorBits = 0;
  int64_t vectorRegisters = 0;
  /// Data caches, in bytes.
  int64_t l1 = 0, l2 = 0, l3 = 0;
  int64_t cores = 1;
  /// How many threads the kernel is to use.
  int64_t threads = 1;

  /// Describes `cpu`, an LLVM name for an x86-64 or AArch64 CPU, or the host
  /// for "" and "native". Each override is `name=value`, for the names
  /// vector_bits, registers, l1, l2, l3, cores, threads and features. Numbers
  /// may end in K or M; features are added to those of the CPU.
  static llvm::Expected<Target> get(llvm::StringRef cpu = "",
                                    llvm::ArrayRef<std::string> overrides = {});

  /// Applies overrides, written as for `get`.
  llvm::Error amend(llvm::ArrayRef<std::string> overrides);

  /// The target recorded on the nearest module around `op`, or else the host.
  /// Reports a malformed record.
  static mlir::FailureOr<Target> of(mlir::Operation *op);

  /// Records this target on `module`, as its `baton.target` attribute.
  void attachTo(mlir::ModuleOp module) const;
};

} // namespace baton

#endif // BATON_TARGET_TARGET_H
