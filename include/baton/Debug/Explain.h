// Tells which schedule took each kernel, and what it chose.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_EXPLAIN_H
#define BATON_DEBUG_EXPLAIN_H

#include "baton/Schedule/Step.h"
#include "baton/Target/Target.h"
#include "baton/TransformOps/Choices.h"
#include "mlir/IR/BuiltinOps.h"

namespace baton {

/// All that came of one op of the payload.
struct KernelExplanation {
  /// Some tiles that one sequence vectorized.
  struct Part {
    std::string sequence;
    /// Each tile's bound on each loop, as "6x16x512", once for each shape.
    std::vector<std::string> tiles;
    /// Of the calls that led there. A copy for packing is deeper than its user.
    unsigned depth = 0;
  };

  /// Unknown for the choices that are about no op.
  mlir::Location location;
  /// The shallowest first.
  std::vector<Part> parts;
  std::vector<Choice> choices;
  /// Whether the script left some of it as a structured op.
  bool isLeft = false;
};

/// Observes one run of a script.
class Explainer : public StepObserver {
public:
  /// `choices` are those of the run.
  explicit Explainer(const Choices &choices) : choices(choices) {}

  mlir::LogicalResult before(const Step &step) override;

  /// In the order of the source. `payload` is as the script left it.
  std::vector<KernelExplanation> finish(mlir::ModuleOp payload);

private:
  KernelExplanation &getKernel(mlir::Location location);

  const Choices &choices;
  llvm::MapVector<mlir::Location, KernelExplanation> kernels;
};

void printExplanation(llvm::raw_ostream &stream, const Target &target,
                      llvm::ArrayRef<KernelExplanation> kernels);

} // namespace baton

#endif // BATON_DEBUG_EXPLAIN_H
