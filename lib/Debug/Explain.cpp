// Reports which schedule handled each kernel, and the choices that it made.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Debug/Explain.h"
#include "baton/Analysis/Queries.h"
#include "baton/Support/Activity.h"
#include "baton/TransformOps/VectorizeOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace baton;

KernelExplanation &Explainer::getKernel(Location location) {
  // Choices and rewrites wrap the locations of the ops that they tell apart.
  if (auto position = location->findInstanceOf<FileLineColLoc>())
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

LogicalResult Explainer::before(const Step &step) {
  if (!isa<VectorizeOp>(step.op) &&
      step.op->getName().getStringRef() != "transform.structured.vectorize")
    return success();
  unsigned depth = 0;
  for (const Step *outer = step.parent; outer; outer = outer->parent)
    ++depth;
  StringRef sequence = findSchedule(step);
  for (Operation *op : step.state.getPayloadOps(step.op->getOperand(0))) {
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
    auto position = dyn_cast<FileLineColLoc>(kernel.location);
    return position ? std::pair(position.getLine(), position.getColumn())
                    : std::pair(0U, 0U);
  });
  return all;
}

void baton::printExplanation(raw_ostream &stream, const Target &target,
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

    SmallVector<std::string> settings;
    size_t width = 0;
    for (const Choice &choice : kernel.choices)
      width = std::max(
          width,
          settings.emplace_back(choice.key + "=" + std::to_string(choice.value))
              .size());
    for (auto [setting, choice] : llvm::zip(settings, kernel.choices)) {
      stream << "  " << llvm::left_justify(setting, width + 2) << choice.meaning
             << (choice.meaning.empty() ? "(" : " (")
             << (choice.options.size() == 1
                     ? "the only option"
                     : "of " + formatIntegers(choice.options));
      if (choice.value != choice.defaultValue)
        stream << "; the default is " << choice.defaultValue;
      stream << ")\n";
    }
  }
}
