// Reports which schedule handled each kernel, and the choices that it made.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_EXPLAIN_H
#define BATON_DEBUG_EXPLAIN_H

#include "baton/Schedule/Script.h"
#include "baton/Schedule/Step.h"
#include "baton/Target/Target.h"
#include "baton/TransformOps/Choices.h"
#include "mlir/IR/BuiltinOps.h"

namespace baton {

/// How one op of the original payload was scheduled.
struct KernelExplanation {
  /// The tiles that one sequence vectorized.
  struct Part {
    std::string sequence;
    /// The distinct tile shapes, as an upper bound for each loop: "6x16x512".
    std::vector<std::string> tiles;
    /// The call depth of the sequence. A packing copy is vectorized at a
    /// greater depth than the op that reads it.
    unsigned depth = 0;
  };

  /// Unknown for the choices that are about no op.
  mlir::Location location;
  /// The shallowest first.
  std::vector<Part> parts;
  std::vector<Choice> choices;
  /// Whether part of the op is still a structured op, and so was not
  /// vectorized.
  bool isLeft = false;
};

/// Observes one run of a script.
class Explainer : public StepObserver {
public:
  /// `choices` are those of the run.
  explicit Explainer(const Choices &choices) : choices(choices) {}

  mlir::LogicalResult before(const Step &step) override;

  /// Returns the kernels in source order. `payload` is the script's result.
  std::vector<KernelExplanation> finish(mlir::ModuleOp payload);

private:
  KernelExplanation &getKernel(mlir::Location location);

  const Choices &choices;
  llvm::MapVector<mlir::Location, KernelExplanation> kernels;
};

void printExplanation(llvm::raw_ostream &stream, const Script &script,
                      const Target &target,
                      llvm::ArrayRef<KernelExplanation> kernels);

} // namespace baton

#endif // BATON_DEBUG_EXPLAIN_H
