// Finds what is wrong with a script without a payload.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check.h"
#include "KnownFaults.h"
#include "Load/Link.h"
#include "baton/Schedule/Script.h"
#include "baton/TransformOps/DefinitionOps.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/TuneExtension/TuneExtensionOps.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace baton;
using transform::NamedSequenceOp;

static bool isInTransformDialect(Operation *op) {
  return isa_and_present<transform::TransformDialect>(op->getDialect());
}

/// Whether `op` is declarative, like a set of patterns, and so may appear in
/// its parent without being a transform op.
static bool isDescription(Operation *op) {
  Operation *parent = op->getParentOp();
  if (isa<transform::PatternDescriptorOpInterface,
          transform::ConversionPatternDescriptorOpInterface,
          transform::TypeConverterBuilderOpInterface>(op))
    return parent->hasTrait<OpTrait::NoTerminator>();
  if (parent->getName().getStringRef() == "transform.structured.replace")
    return true;
  StringRef dialect = op->getName().getDialectNamespace();
  return llvm::is_contained({"pdl", "irdl", "smt"}, dialect) &&
         parent->getName().stripDialect().contains(dialect);
}

/// Runs before the verifier, which trusts a sequence to hold transform ops.
static LogicalResult checkOps(ModuleOp script) {
  bool sound = true;
  script->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<ModuleOp>(op) && (op == script || isa<ModuleOp>(op->getParentOp())))
      return WalkResult::advance();
    if (isInTransformDialect(op))
      sound &= succeeded(verifyKnownAttributes(op));
    if (isa<transform::TransformOpInterface>(op) ||
        (isInTransformDialect(op) && op->hasTrait<OpTrait::IsTerminator>()))
      return WalkResult::advance();
    if (isDescription(op))
      return WalkResult::skip();
    InFlightDiagnostic error = emitError(op->getLoc())
                               << "'" << op->getName() << "' ";
    if (isInTransformDialect(op))
      error << "cannot run on its own; it belongs in the body of "
               "'transform.apply_patterns' or the like";
    else
      error << "is not a transform op; a script holds transform ops only, and "
               "its constants come from 'transform.param.constant'";
    sound = false;
    return WalkResult::skip();
  });
  return success(sound);
}

namespace {

/// The interpreter has one set of handles for each region, so no sequence may
/// be entered while it runs, however the recursion is bounded.
class RecursionCheck {
public:
  LogicalResult visit(Operation *sequence, unsigned depth = 0);

private:
  SymbolTableCollection symbols;
  DenseSet<Operation *> running;
  /// The longest chain of calls from each finished sequence.
  DenseMap<Operation *, unsigned> heights;
};

} // namespace

LogicalResult RecursionCheck::visit(Operation *sequence, unsigned depth) {
  if (heights.contains(sequence))
    return success();
  SmallVector<std::pair<Operation *, SymbolRefAttr>> calls;
  sequence->walk([&](Operation *op) {
    mapSequenceReferences(op, [&](SymbolRefAttr reference) {
      return calls.emplace_back(op, reference).second;
    });
  });
  running.insert(sequence);
  unsigned height = 0;
  for (auto [call, reference] : calls) {
    Operation *callee = symbols.lookupNearestSymbolFrom(call, reference);
    if (!callee)
      return emitError(call->getLoc())
             << "unknown sequence '" << reference << "'";
    if (running.contains(callee))
      return emitError(call->getLoc())
             << "recursion: '" << reference
             << "' is already running here; a sequence cannot call itself, "
                "so repeat with a loop";
    if (depth + heights.lookup(callee) >= maxNesting)
      return emitError(call->getLoc())
             << "sequences call each other more than " << maxNesting
             << " levels deep, which is Baton's limit";
    if (failed(visit(callee, depth + 1)))
      return failure();
    height = std::max(height, heights.lookup(callee) + 1);
  }
  running.erase(sequence);
  heights[sequence] = height;
  return success();
}

static LogicalResult checkKnobNames(ModuleOp script) {
  bool sound = true;
  DenseMap<Attribute, Operation *> first;
  script->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!isa<transform::tune::KnobOp, transform::tune::AlternativesOp>(op))
      return;
    auto [entry, isNew] = first.try_emplace(op->getAttr("name"), op);
    if (isNew)
      return;
    InFlightDiagnostic error = emitError(op->getLoc())
                               << "duplicate knob " << entry->first
                               << "; rename one, or use the first one's result";
    error.attachNote(entry->second->getLoc()) << "the first of that name";
    sound = false;
  });
  return success(sound);
}

/// Checks that each `@name` in an expression is a constant or a function, and
/// is used with the right arguments.
static LogicalResult checkDefinitionUses(ModuleOp script) {
  SymbolTableCollection symbols;
  DenseMap<Operation *, std::optional<Definition>> definitions;
  bool sound = true;
  script->walk([&](Operation *op) {
    for (const Expression::Use &use : getDefinitionUses(op)) {
      Operation *found = findDefinitionOp(op, use.name, symbols);
      auto [entry, isNew] = definitions.try_emplace(found);
      if (isNew)
        entry->second = getDefinition(found);
      std::string misuse =
          entry->second ? entry->second->findMisuse(use)
                        : "'@" + use.name + "' is no constant or function";
      if (misuse.empty())
        continue;
      InFlightDiagnostic error = emitError(op->getLoc(), misuse);
      if (found)
        error.attachNote(found->getLoc()) << "defined here";
      sound = false;
    }
  });
  return success(sound);
}

static LogicalResult checkMain(ModuleOp script) {
  auto main = script.lookupSymbol<NamedSequenceOp>(mainSequence);
  if (!main || (main.getNumArguments() == 1 &&
                isa<transform::TransformHandleTypeInterface>(
                    main.getArgument(0).getType())))
    return success();
  return emitError(main.getLoc())
         << "'@" << mainSequence
         << "' must take one argument, a handle to the payload module";
}

LogicalResult baton::checkScript(ModuleOp script) {
  SmallVector<NamedSequenceOp> sequences;
  script->walk([&](NamedSequenceOp op) { sequences.push_back(op); });
  RecursionCheck recursion;
  if (failed(checkOps(script)) ||
      llvm::any_of(
          sequences,
          [&](Operation *op) { return failed(recursion.visit(op)); }) ||
      failed(verify(script)))
    return failure();

  bool sound = succeeded(checkMain(script));
  sound &= succeeded(checkDefinitionUses(script));
  sound &= succeeded(checkKnobNames(script));
  for (NamedSequenceOp sequence : sequences)
    sound &= succeeded(checkUsesAfterConsumption(sequence));
  script->walk(
      [&](Operation *op) { sound &= succeeded(checkForKnownFaults(op)); });
  warnOfEmptiedHandles(script);
  return success(sound);
}
