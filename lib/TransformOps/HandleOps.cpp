// Ops that select some of the entries of a handle.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/HandleOps.h"

#include "Extension.h"
#include "Regions.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace baton;

/// The second result exists if the script gives it a name.
static ParseResult parseRest(OpAsmParser &parser, Type &type) {
  if (parser.getNumResults() > 1)
    type = transform::AnyOpType::get(parser.getContext());
  return success();
}

static void printRest(OpAsmPrinter &, Operation *, Type) {}

#define GET_OP_CLASSES
#include "baton/TransformOps/HandleOps.cpp.inc"

void baton::registerHandleOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/HandleOps.cpp.inc"
      >();
}

LogicalResult SelectOp::verify() {
  return verifyExpression(*this, getIndicesAttr(), getParams());
}

DiagnosedSilenceableFailure
SelectOp::apply(transform::TransformRewriter &,
                transform::TransformResults &results,
                transform::TransformState &state) {
  Integers indices;
  DiagnosedSilenceableFailure status =
      evaluate(*this, state, getIndicesAttr(), getParams(), indices);
  if (!status.succeeded())
    return status;
  SmallVector<SmallVector<transform::MappedValue>> held;
  transform::detail::prepareValueMappings(held, getTarget(), state);
  auto size = static_cast<int64_t>(held.front().size());
  SmallVector<transform::MappedValue> selected;
  for (int64_t index : indices) {
    if (index >= -size && index < size)
      selected.push_back(held.front()[index < 0 ? index + size : index]);
    else if (!getOrEmpty())
      return emitSilenceableFailure(getLoc())
             << "index " << index << " is outside a handle of " << size
             << "; 'or_empty' would skip it";
  }
  results.setMappedValues((*this)->getOpResult(0), selected);
  return status;
}

template <typename Interface>
static bool implements(Operation *op) {
  return isa<Interface>(op);
}

namespace {
struct Kind {
  StringLiteral name;
  bool (*test)(Operation *);
};
constexpr Kind kinds[] = {
    {"linalg", implements<linalg::LinalgOp>},
    {"tileable", implements<TilingInterface>},
    {"destination_style", implements<DestinationStyleOpInterface>},
    {"loop", implements<LoopLikeOpInterface>},
    {"function", implements<FunctionOpInterface>},
    {"call", implements<CallOpInterface>},
    {"contraction",
     [](Operation *op) {
       auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
       return linalgOp && linalg::isaContractionOpInterface(linalgOp);
     }},
    {"convolution",
     [](Operation *op) {
       auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
       return linalgOp && linalg::isaConvolutionOpInterface(linalgOp);
     }},
    {"elementwise",
     [](Operation *op) {
       auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
       return linalgOp && linalg::isElementwise(linalgOp);
     }},
    {"reduction", [](Operation *op) {
       auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
       return linalgOp && linalgOp.getNumReductionLoops() > 0;
     }}};
} // namespace

static const Kind *findKind(StringRef name) {
  const Kind *kind = llvm::find_if(
      kinds, [&](const Kind &known) { return known.name == name; });
  return kind == std::end(kinds) ? nullptr : kind;
}

LogicalResult FilterOp::verify() {
  if (getKind() && !findKind(*getKind()))
    return mlir::emitError(getLoc())
           << "unknown kind of op '" << *getKind() << "'; there are "
           << llvm::join(llvm::map_range(
                             kinds, [](const Kind &kind) { return kind.name; }),
                         ", ");
  if (getMask() && failed(verifyExpression(*this, getMaskAttr(), getParams())))
    return failure();
  if (getPredicate().empty())
    return success();
  Block &body = getPredicate().front();
  if (body.getNumArguments() != 1 ||
      !isa<transform::AnyOpType>(body.getArgument(0).getType()))
    return emitOpError("needs one !transform.any_op argument for its region");
  if (failed(verifyBody(body, TypeRange())))
    return failure();
  for (Operation &op : body.without_terminator())
    if (!isa<transform::MatchOpInterface>(op))
      return mlir::emitError(op.getLoc())
             << "'" << op.getName() << "' is not a match op";
  // An `if` counts as a match op whatever it contains, so check nested ops too.
  WalkResult walk = body.walk([](transform::TransformOpInterface op) {
    if (isa<transform::MatchOpInterface>(*op) ||
        !transform::doesModifyPayload(op))
      return WalkResult::advance();
    mlir::emitError(op.getLoc())
        << "'" << op->getName() << "' may change the payload, which a filter's "
        << "test must not";
    return WalkResult::interrupt();
  });
  return failure(walk.wasInterrupted());
}

void FilterOp::getEffects(Effects &effects) {
  getRegionEffects(*this, effects);
}

/// Whether `op` passes the tests that are attributes of `filter`.
static bool passesStaticTests(FilterOp filter, Operation *op) {
  auto hasName = [&](StringRef name) {
    StringRef actual = op->getName().getStringRef();
    return name.consume_back("*") ? actual.starts_with(name) : actual == name;
  };
  auto hasAttribute = [&](StringRef name) { return op->hasAttr(name); };
  auto hasValue = [&](NamedAttribute wanted) {
    return op->getAttr(wanted.getName()) == wanted.getValue();
  };
  ArrayAttr names = filter.getNamesAttr();
  ArrayAttr attributes = filter.getRequiredAttr();
  DictionaryAttr values = filter.getExpectedAttr();
  return (!names ||
          llvm::any_of(names.getAsValueRange<StringAttr>(), hasName)) &&
         (!filter.getKind() || findKind(*filter.getKind())->test(op)) &&
         (!attributes || llvm::all_of(attributes.getAsValueRange<StringAttr>(),
                                      hasAttribute)) &&
         (!values || llvm::all_of(values, hasValue));
}

DiagnosedSilenceableFailure
FilterOp::apply(transform::TransformRewriter &,
                transform::TransformResults &results,
                transform::TransformState &state) {
  auto ops = llvm::to_vector(state.getPayloadOps(getTarget()));
  Integers mask = {1};
  if (getMask()) {
    DiagnosedSilenceableFailure status =
        evaluate(*this, state, getMaskAttr(), getParams(), mask);
    if (!status.succeeded())
      return status;
  }
  if (mask.size() == 1)
    mask.assign(ops.size(), mask.front());
  if (mask.size() != ops.size())
    return emitSilenceableFailure(getLoc())
           << "the handle has " << ops.size() << " ops, but there are "
           << mask.size() << " elements in "
           << describeExpression(state, getMaskAttr(), getParams());

  SmallVector<Operation *> kept, rest;
  for (auto [op, allowed] : llvm::zip(ops, mask)) {
    bool passes = allowed && passesStaticTests(*this, op);
    if (passes && !getPredicate().empty()) {
      auto scope = state.make_region_scope(getPredicate());
      if (failed(state.mapBlockArguments(getPredicate().getArgument(0), op)))
        return DiagnosedSilenceableFailure::definiteFailure();
      DiagnosedSilenceableFailure status =
          applyBody(getPredicate().front(), state);
      if (status.isDefiniteFailure())
        return status;
      passes = status.succeeded();
      (void)status.silence();
    }
    (passes ? kept : rest).push_back(op);
  }
  results.set(cast<OpResult>(getKept()), kept);
  if (getRest())
    results.set(cast<OpResult>(getRest()), rest);
  return DiagnosedSilenceableFailure::success();
}
