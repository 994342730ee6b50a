// Reports which schedule handled each kernel, and the choices that it made.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Debug/Explain.h"
#include "baton/Analysis/Queries.h"
#include "baton/Schedule/Settings.h"
#include "baton/Support/Activity.h"
#include "baton/TransformOps/VectorizeOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace baton;

KernelExplanation &Explainer::getKernel(Location location) {
  // `OpNames` tells ops at one position apart by an `OpaqueLoc`. Other wrappers
  // mark the stages of one op.
  if (auto distinct = location->findInstanceOf<OpaqueLoc>())
    location = distinct;
  else if (auto position = location->findInstanceOf<FileLineColLoc>())
    location = position;
  return kernels.try_emplace(location, location).first->second;
}

/// The innermost of the library's public sequences that is running, or else the
/// sequence that holds the step.
static StringRef findSchedule(const Step &step) {
  auto getName = [](const Step *own) {
    return own->op->getParentOfType<transform::NamedSequenceOp>().getSymName();
  };
  for (const Step *outer = &step; outer; outer = outer->parent)
    if (getName(outer).starts_with("baton_"))
      return getName(outer);
  return getName(&step);
}

static std::string describeTile(Operation *op) {
  Integers extents = getMaxLoopExtents(op).value_or(Integers());
  auto format = [](int64_t extent) {
    return extent == dynamicExtent ? "?" : std::to_string(extent);
  };
  return extents.empty() ? "1"
                         : llvm::join(llvm::map_range(extents, format), "x");
}

/// The payload ops that `step` is about to vectorize.
static SmallVector<Operation *> findVectorized(const Step &step) {
  StringRef name = step.op->getName().getStringRef();
  if (isa<VectorizeOp>(step.op) || name == "transform.structured.vectorize")
    return llvm::to_vector(step.state.getPayloadOps(step.op->getOperand(0)));
  SmallVector<Operation *> ops;
  if (name == "transform.structured.vectorize_children_and_apply_patterns")
    for (Operation *scope : step.state.getPayloadOps(step.op->getOperand(0)))
      scope->walk([&](linalg::LinalgOp op) {
        if (succeeded(linalg::vectorizeOpPrecondition(op)))
          ops.push_back(op);
      });
  return ops;
}

LogicalResult Explainer::before(const Step &step) {
  SmallVector<Operation *> ops = findVectorized(step);
  if (ops.empty())
    return success();
  unsigned depth = 0;
  for (const Step *outer = step.parent; outer; outer = outer->parent)
    ++depth;
  StringRef sequence = findSchedule(step);
  for (Operation *op : ops) {
    auto &parts = getKernel(op->getLoc()).parts;
    auto part =
        std::ranges::find(parts, sequence, &KernelExplanation::Part::sequence);
    if (part == parts.end())
      part = parts.insert(part, {sequence.str(), {}, depth});
    if (std::string tile = describeTile(op);
        !llvm::is_contained(part->tiles, tile))
      part->tiles.push_back(tile);
  }
  return success();
}

std::vector<KernelExplanation> Explainer::finish(ModuleOp payload) {
  for (const Choice &choice : choices.met)
    getKernel(choice.payloadLocation ? Location(choice.payloadLocation)
                                     : UnknownLoc::get(payload.getContext()))
        .choices.push_back(choice);
  payload.walk(
      [&](linalg::LinalgOp op) { getKernel(op.getLoc()).isLeft = true; });

  std::vector<KernelExplanation> all;
  for (auto &[location, kernel] : kernels.takeVector()) {
    std::ranges::stable_sort(kernel.parts, {}, &KernelExplanation::Part::depth);
    all.push_back(std::move(kernel));
  }
  std::ranges::stable_sort(all, {}, [](const KernelExplanation &kernel) {
    auto position = kernel.location->findInstanceOf<FileLineColLoc>();
    return position ? std::pair(position.getLine(), position.getColumn())
                    : std::pair(0U, 0U);
  });
  return all;
}

static void printChoices(raw_ostream &stream, const Script &script,
                         ArrayRef<Choice> choices) {
  auto format = [&](const Choice &choice, int64_t value) {
    // Only a knob has options other than integers, and it is about no op.
    return choice.payloadLocation ? std::to_string(value)
                                  : formatValue(script, choice.key, value);
  };
  SmallVector<std::string> settings;
  size_t width = 0;
  for (const Choice &choice : choices) {
    settings.push_back(choice.key + "=" + format(choice, choice.value));
    width = std::max(width, settings.back().size());
  }
  for (auto [setting, choice] : llvm::zip(settings, choices)) {
    stream << "  " << llvm::left_justify(setting, width + 2) << choice.meaning
           << (choice.meaning.empty() ? "(" : " (");
    if (choice.options.size() == 1) {
      stream << "the only option";
    } else {
      llvm::interleaveComma(
          choice.options, stream << "of [",
          [&](int64_t option) { stream << format(choice, option); });
      stream << "]";
    }
    if (choice.value != choice.defaultValue)
      stream << "; the default is " << format(choice, choice.defaultValue);
    stream << ")\n";
  }
}

void baton::printExplanation(raw_ostream &stream, const Script &script,
                             const Target &target,
                             ArrayRef<KernelExplanation> kernels) {
  stream << llvm::formatv(
      "target {0}: vector_bits={1} registers={2} l1={3} l2={4} threads={5}\n",
      target.cpu, target.vectorBits, target.vectorRegisters, target.l1,
      target.l2, target.threads);
  for (const KernelExplanation &kernel : kernels) {
    stream << "\n";
    if (isa<UnknownLoc>(kernel.location))
      stream << "no particular op";
    else
      printPosition(stream, kernel.location);
    stream << "\n";
    for (const KernelExplanation::Part &part : kernel.parts)
      stream << "  vectorized by @" << part.sequence << ", in tiles of "
             << llvm::join(part.tiles, ", ") << "\n";
    if (kernel.isLeft)
      stream << "  not vectorized: it runs as scalar loops\n";
    else if (kernel.parts.empty() && !isa<UnknownLoc>(kernel.location))
      stream << "  vectorized as part of another op\n";
    printChoices(stream, script, kernel.choices);
  }
}
