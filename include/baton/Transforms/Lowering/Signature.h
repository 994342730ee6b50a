// A kernel's arguments and results, as its C caller sees them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_LOWERING_SIGNATURE_H
#define BATON_TRANSFORMS_LOWERING_SIGNATURE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace baton {

/// An argument or a result. Each is a pointer to dense row-major data.
struct Parameter {
  /// A scalar, a vector, a tensor or a memref.
  mlir::Type type;
  /// The place among the arguments, or among the results.
  unsigned position = 0;
  bool isResult = false;
  /// True for results, and for memref arguments that the kernel stores to.
  bool isWritten = false;

  mlir::Type getElementType() const;
  /// Empty for a scalar.
  llvm::ArrayRef<int64_t> getShape() const;
  /// Such as "argument 0".
  std::string getName() const;
};

struct Signature {
  std::string name;
  /// The arguments, then the results.
  llvm::SmallVector<Parameter> parameters;

  /// Reports a type that C cannot pass.
  static mlir::FailureOr<Signature> of(mlir::FunctionOpInterface entry);

  /// The signature recorded on `module`, or else that of its only public
  /// function.
  static mlir::FailureOr<Signature> recordedOn(mlir::ModuleOp module);

  /// Records the signature as the `baton.entry` attribute, so that it survives
  /// a script that changes the entry's type. Also tells bufferization not to
  /// write to tensor arguments.
  void attachTo(mlir::ModuleOp module) const;

  llvm::ArrayRef<Parameter> getArguments() const;
  llvm::ArrayRef<Parameter> getResults() const;

  /// How many extents follow the pointers: one for each `?` of the arguments.
  unsigned countExtents() const;
};

} // namespace baton

#endif // BATON_TRANSFORMS_LOWERING_SIGNATURE_H
