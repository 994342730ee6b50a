// The ops that take a scheduled payload to a function that C can call.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/ExportOps.h"
#include "Extension.h"
#include "PayloadTarget.h"
#include "baton/TransformOps/TrackingRewriter.h"
#include "baton/Transforms/Lowering/Buffers.h"
#include "baton/Transforms/Lowering/Export.h"
#include "baton/Transforms/Lowering/Outline.h"
#include "baton/Transforms/Lowering/Workspace.h"
#include "baton/Transforms/Scheduling/HoistInvariants.h"
#include "baton/Transforms/Simplify/Decompose.h"
#include "baton/Transforms/Vectorize/RoundedProducts.h"
#include "baton/Transforms/Workarounds/BundleWrites.h"
#include "baton/Transforms/Workarounds/HiddenOperands.h"
#include "baton/Transforms/Workarounds/KeptElements.h"
#include "baton/Transforms/Workarounds/RewriteLimit.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace mlir::transform;
using namespace baton;

/// Adjacent string literals are joined, so a pipeline can span lines.
static ParseResult parsePipeline(OpAsmParser &parser, StringAttr &pipeline) {
  std::string text, piece;
  if (parser.parseString(&text))
    return failure();
  while (succeeded(parser.parseOptionalString(&piece)))
    text += piece;
  pipeline = parser.getBuilder().getStringAttr(text);
  return success();
}

static void printPipeline(OpAsmPrinter &printer, Operation *,
                          StringAttr pipeline) {
  printer.printString(pipeline);
}

#define GET_OP_CLASSES
#include "baton/TransformOps/ExportOps.cpp.inc"

/// Calls `rewrite` once on each outermost target, if all are isolated from
/// above. It reports its own failures.
static DiagnosedSilenceableFailure rewriteScopes(
    Operation *op, RewriterBase &outer, TransformState &state,
    function_ref<LogicalResult(TrackingRewriter &, Operation *)> rewrite) {
  auto targets = state.getPayloadOps(op->getOperand(0));
  SetVector<Operation *> all(targets.begin(), targets.end());
  SmallVector<Operation *> outermost;
  for (Operation *target : all) {
    if (!target->hasTrait<OpTrait::IsIsolatedFromAbove>())
      return refuse(op, target, "expected a function or a module");
    Operation *parent = target->getParentOp();
    while (parent && !all.contains(parent))
      parent = parent->getParentOp();
    if (!parent)
      outermost.push_back(target);
  }
  TrackingRewriter rewriter(outer, state);
  for (Operation *target : outermost)
    if (failed(rewrite(rewriter, target)))
      return DiagnosedSilenceableFailure::definiteFailure();
  return DiagnosedSilenceableFailure::success();
}

static DiagnosedSilenceableFailure rewriteModules(
    Operation *op, RewriterBase &outer, TransformState &state,
    function_ref<LogicalResult(TrackingRewriter &, ModuleOp)> rewrite) {
  for (Operation *target : state.getPayloadOps(op->getOperand(0)))
    if (!isa<ModuleOp>(target))
      return refuse(op, target, "expected the payload's module");
  return rewriteScopes(op, outer, state,
                       [&](TrackingRewriter &rewriter, Operation *module) {
                         return rewrite(rewriter, cast<ModuleOp>(module));
                       });
}

/// For a rewrite that takes any op, and cannot fail.
static DiagnosedSilenceableFailure
rewriteEach(Operation *op, RewriterBase &outer, TransformState &state,
            void (*rewrite)(RewriterBase &, Operation *)) {
  TrackingRewriter rewriter(outer, state);
  for (Operation *scope : state.getPayloadOps(op->getOperand(0)))
    rewrite(rewriter, scope);
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure ExportCOp::apply(TransformRewriter &outer,
                                             TransformResults &,
                                             TransformState &state) {
  return rewriteModules(*this, outer, state, exportC);
}

DiagnosedSilenceableFailure
ComputeResultsInPlaceOp::apply(TransformRewriter &outer, TransformResults &,
                               TransformState &state) {
  return rewriteScopes(*this, outer, state,
                       [&](TrackingRewriter &rewriter, Operation *scope) {
                         computeResultsInPlace(rewriter, scope);
                         return success();
                       });
}

DiagnosedSilenceableFailure LowerForallsOp::apply(TransformRewriter &outer,
                                                  TransformResults &,
                                                  TransformState &state) {
  return rewriteScopes(*this, outer, state,
                       [&](TrackingRewriter &rewriter, Operation *scope) {
                         FailureOr<Target> machine = findTarget(state, scope);
                         if (succeeded(machine))
                           lowerForalls(rewriter, scope, machine->threads);
                         return LogicalResult(machine);
                       });
}

DiagnosedSilenceableFailure PlaceBuffersOp::apply(TransformRewriter &outer,
                                                  TransformResults &,
                                                  TransformState &state) {
  return rewriteScopes(
      *this, outer, state, [&](TrackingRewriter &rewriter, Operation *scope) {
        rewriter.forgetContents(scope);
        return placeBuffers(rewriter, scope,
                            {getBufferLimit(), getFrameLimit()});
      });
}

DiagnosedSilenceableFailure OutlineKernelsOp::apply(TransformRewriter &outer,
                                                    TransformResults &,
                                                    TransformState &state) {
  return rewriteModules(*this, outer, state,
                        [&](TrackingRewriter &rewriter, ModuleOp module) {
                          outlineKernels(rewriter, module, getLimit());
                          return success();
                        });
}

DiagnosedSilenceableFailure MergeBuffersOp::apply(TransformRewriter &outer,
                                                  TransformResults &,
                                                  TransformState &state) {
  return rewriteScopes(*this, outer, state,
                       [&](TrackingRewriter &rewriter, Operation *scope) {
                         mergeBuffers(rewriter, scope, getLimit());
                         return success();
                       });
}

DiagnosedSilenceableFailure ApplyPipelineOp::apply(TransformRewriter &outer,
                                                   TransformResults &,
                                                   TransformState &state) {
  for (Operation *target : state.getPayloadOps(getTarget()))
    if (target->isAncestor(*this))
      return refuse(*this, target,
                    "passes would rewrite the running script; keep it outside "
                    "the target");
  return rewriteScopes(
      *this, outer, state,
      [&](TrackingRewriter &rewriter, Operation *scope) -> LogicalResult {
        PassManager passes(scope->getName(), PassManager::Nesting::Implicit);
        passes.enableVerifier(false);
        std::string message;
        llvm::raw_string_ostream errors(message);
        if (failed(parsePassPipeline(getPipeline(), passes, errors)))
          return emitError()
                 << "malformed pipeline: " << StringRef(message).trim();
        rewriter.forgetContents(scope);
        RewriteLimit limit(scope);
        LogicalResult result = passes.run(scope);
        if (failed(limit.check(getLoc())))
          return failure();
        if (failed(result) || failed(mlir::verify(scope)))
          return mlir::emitError(getLoc(), "this pipeline failed");
        return success();
      });
}

DiagnosedSilenceableFailure BundleWritesOp::apply(TransformRewriter &outer,
                                                  TransformResults &,
                                                  TransformState &state) {
  return rewriteEach(*this, outer, state, bundleWrites);
}

DiagnosedSilenceableFailure UnbundleWritesOp::apply(TransformRewriter &outer,
                                                    TransformResults &,
                                                    TransformState &state) {
  return rewriteEach(*this, outer, state, unbundleWrites);
}

DiagnosedSilenceableFailure SplitEmptiesOp::apply(TransformRewriter &outer,
                                                  TransformResults &,
                                                  TransformState &state) {
  return rewriteEach(*this, outer, state, splitEmpties);
}

DiagnosedSilenceableFailure ReadKeptElementsOp::apply(TransformRewriter &outer,
                                                      TransformResults &,
                                                      TransformState &state) {
  return rewriteEach(*this, outer, state, readKeptElements);
}

DiagnosedSilenceableFailure HoistInvariantsOp::apply(TransformRewriter &outer,
                                                     TransformResults &,
                                                     TransformState &state) {
  return rewriteScopes(*this, outer, state,
                       [&](TrackingRewriter &rewriter, Operation *scope) {
                         hoistInvariants(rewriter, scope);
                         return success();
                       });
}

DiagnosedSilenceableFailure HideOperandsOp::apply(TransformRewriter &outer,
                                                  TransformResults &,
                                                  TransformState &state) {
  return rewriteEach(*this, outer, state, hideOperands);
}

DiagnosedSilenceableFailure RevealOperandsOp::apply(TransformRewriter &outer,
                                                    TransformResults &,
                                                    TransformState &state) {
  return rewriteScopes(*this, outer, state,
                       [&](TrackingRewriter &rewriter, Operation *scope) {
                         rewriter.forgetContents(scope);
                         revealOperands(scope);
                         return success();
                       });
}

void ApplyExpandArithmeticPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateExpandArithmeticPatterns(patterns);
}

void ApplyExpandVectorsPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateExpandVectorPatterns(patterns);
}

void ApplyExpandAccessesPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateExpandAccessPatterns(patterns);
}

void ApplyExpandControlFlowPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateExpandControlFlowPatterns(patterns);
}

void ApplyRoundSharedProductsPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateRoundSharedProductsPatterns(patterns);
}

void ApplyLowerExpansionsPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateLowerExpansionsPatterns(patterns);
}

void ApplySplatToFillPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateSplatToFillPatterns(patterns);
}

void ApplyLowerCopiesPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateLowerCopiesPatterns(patterns);
}

void ApplyDecomposeSoftmaxPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateDecomposeSoftmaxPatterns(patterns);
}

void ApplyCallLibmPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateCallLibmPatterns(
      patterns, llvm::to_vector(getNames().getAsValueRange<StringAttr>()));
}

void baton::registerExportOps(Extension &extension) {
  extension.declareGeneratedDialect<omp::OpenMPDialect>();
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/ExportOps.cpp.inc"
      >();
}
