// The ops that ask about the payload and the target.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/QueryOps.h"
#include "StructuredTargets.h"

#include "Extension.h"
#include "PayloadTarget.h"
#include "baton/Analysis/Queries.h"
#include "baton/Target/Target.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace baton;

static ParseResult parseKeys(OpAsmParser &parser, ArrayAttr &keys,
                             SmallVectorImpl<Type> &types) {
  SmallVector<Attribute> list;
  if (parser.parseCommaSeparatedList([&]() -> ParseResult {
        StringRef name;
        if (parser.parseKeyword(&name))
          return failure();
        std::string key = name.str();
        if (succeeded(parser.parseOptionalLParen())) {
          int64_t operand = 0;
          if (parser.parseInteger(operand) || parser.parseRParen())
            return failure();
          key += "(" + std::to_string(operand) + ")";
        }
        list.push_back(parser.getBuilder().getStringAttr(key));
        return success();
      }))
    return failure();
  keys = parser.getBuilder().getArrayAttr(list);
  types.assign(list.size(), getIntegersType(parser.getContext()));
  return success();
}

static void printKeys(OpAsmPrinter &printer, Operation *, ArrayAttr keys,
                      TypeRange) {
  llvm::interleaveComma(keys.getAsValueRange<StringAttr>(), printer);
}

#define GET_OP_CLASSES
#include "baton/TransformOps/QueryOps.cpp.inc"

void baton::registerQueryOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/QueryOps.cpp.inc"
      >();
}

using Answer = std::optional<Integers>;

static Answer getWidest(TypeRange types) {
  std::optional<int64_t> widest;
  for (Type type : types)
    widest = std::max(widest, getElementBits(type));
  return widest ? Answer(Integers{*widest}) : std::nullopt;
}

/// The types of an op's data, which leaves out offsets and sizes.
static SmallVector<Type> getDataTypes(Operation *op) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  if (llvm::any_of(types, llvm::IsaPred<ShapedType>))
    llvm::erase_if(types, llvm::IsaPred<IndexType>);
  return types;
}

static Answer getWidestElement(Operation *op) {
  return getWidest(getDataTypes(op));
}

static Answer getWidestResult(Operation *op) {
  if (auto withInits = dyn_cast<DestinationStyleOpInterface>(op))
    return getWidest(TypeRange(withInits.getDpsInits()));
  return getWidest(op->getResultTypes());
}

static Answer isFloat(Operation *op) {
  return Integers{llvm::any_of(getDataTypes(op), [](Type type) {
    return isa<FloatType>(getElementTypeOrSelf(type));
  })};
}

static Answer countInputs(Operation *op) {
  auto withInits = dyn_cast<DestinationStyleOpInterface>(op);
  return withInits ? Answer(Integers{withInits.getNumDpsInputs()})
                   : std::nullopt;
}

static Answer getShape(OpOperand &operand) {
  Integers shape;
  if (auto type = dyn_cast<ShapedType>(operand.get().getType())) {
    if (!type.hasRank())
      return std::nullopt;
    for (int64_t size : type.getShape())
      shape.push_back(ShapedType::isDynamic(size) ? dynamicExtent : size);
  }
  return shape;
}

static Answer getBits(OpOperand &operand) {
  return getWidest(operand.get().getType());
}

namespace {
/// A question about an op, one of its operands or its target. `lanes` is about
/// both op and target, and `count` about neither.
struct Key {
  StringLiteral name;
  Answer (*ofOp)(Operation *) = nullptr;
  Answer (*ofOperand)(OpOperand &) = nullptr;
  int64_t Target::*ofTarget = nullptr;
  /// What the payload op has to be.
  StringLiteral subject = "";
};

constexpr StringLiteral tileable = "a linalg or other tileable op";
constexpr StringLiteral numeric = "an op on numbers";
constexpr Key knownKeys[] = {
    {.name = "count"},
    {.name = "extents", .ofOp = getLoopExtents, .subject = tileable},
    {.name = "max_extents", .ofOp = getMaxLoopExtents, .subject = tileable},
    {.name = "iterators", .ofOp = getIteratorKinds, .subject = tileable},
    {.name = "trip_counts", .ofOp = getTripCounts, .subject = "a loop"},
    {.name = "element_bits", .ofOp = getWidestElement, .subject = numeric},
    {.name = "result_bits", .ofOp = getWidestResult, .subject = numeric},
    {.name = "is_float", .ofOp = isFloat},
    {.name = "inputs", .ofOp = countInputs, .subject = "an op with inits"},
    {.name = "strides",
     .ofOperand = [](OpOperand &operand) { return getAccessStrides(operand); },
     .subject = "a linalg op"},
    {.name = "shape", .ofOperand = getShape, .subject = "a ranked operand"},
    {.name = "bits", .ofOperand = getBits, .subject = numeric},
    {.name = "lanes",
     .ofOp = getWidestElement,
     .ofTarget = &Target::vectorBits,
     .subject = numeric},
    {.name = "vector_bits", .ofTarget = &Target::vectorBits},
    {.name = "registers", .ofTarget = &Target::vectorRegisters},
    {.name = "l1", .ofTarget = &Target::l1},
    {.name = "l2", .ofTarget = &Target::l2},
    {.name = "l3", .ofTarget = &Target::l3},
    {.name = "cores", .ofTarget = &Target::cores},
    {.name = "threads", .ofTarget = &Target::threads}};

/// A key as a script spells it: "extents" or "strides(-1)".
struct Question {
  explicit Question(StringRef text) : text(text) {
    StringRef rest = text;
    StringRef name = rest.take_while([](char c) { return c != '('; });
    rest.consume_front(name);
    int64_t number = 0;
    if (rest.consume_front("(") && rest.consume_back(")") &&
        !rest.getAsInteger(10, number))
      operand = number;
    for (const Key &known : knownKeys)
      if (known.name == (operand ? name : text))
        key = &known;
  }

  StringRef text;
  const Key *key = nullptr;
  std::optional<int64_t> operand;
};
} // namespace

LogicalResult QueryOp::verify() {
  if (getKeys().empty() || getKeys().size() != getNumResults())
    return emitOpError("needs one key for each result");
  for (StringRef text : getKeys().getAsValueRange<StringAttr>()) {
    Question question(text);
    const Key *key = question.key;
    auto error = [&] { return mlir::emitError(getLoc()); };
    if (!key) {
      auto names = llvm::map_to_vector(
          knownKeys, [](const Key &known) { return StringRef(known.name); });
      StringRef nearest = findNearestName(text.split('(').first, names);
      if (!nearest.empty())
        return error() << "unknown query '" << text << "'; did you mean '"
                       << nearest << "'?";
      return error() << "unknown query '" << text << "'; there are "
                     << llvm::join(names, ", ");
    }
    if (!key->ofOperand && question.operand)
      return error() << "'" << key->name << "' takes no operand number";
    if (!getTarget() && (key->ofOp || !key->ofTarget))
      return error() << "'" << text << "' needs a payload op: add 'of %handle'";
  }
  return success();
}

/// Appends the answer about `op` to `values`.
static DiagnosedSilenceableFailure ask(QueryOp query,
                                       const transform::TransformState &state,
                                       const Question &question, Operation *op,
                                       Integers &values) {
  const Key &key = *question.key;
  Answer answer = Integers();
  if (key.ofOp)
    answer = key.ofOp(op);
  if (key.ofOperand && !question.operand) {
    for (OpOperand &operand : op->getOpOperands()) {
      Answer own = key.ofOperand(operand);
      if (own && answer)
        answer->append(*own);
      else
        answer.reset();
    }
  } else if (key.ofOperand) {
    int64_t number = *question.operand, count = op->getNumOperands();
    if (number < -count || number >= count)
      return refuse(query, op,
                    "'" + question.text + "' is asked of an op with " +
                        Twine(count) + " operands");
    answer = key.ofOperand(op->getOpOperand((number + count) % count));
  }
  if (!answer)
    return refuse(query, op, "'" + question.text + "' needs " + key.subject);
  if (key.ofTarget) {
    FailureOr<Target> target = findTarget(state, op);
    if (failed(target))
      return DiagnosedSilenceableFailure::definiteFailure();
    int64_t unit = key.ofOp ? std::max<int64_t>(answer->front(), 1) : 1;
    answer = Integers{std::max<int64_t>((*target).*key.ofTarget / unit, 1)};
  }
  llvm::append_range(values, *answer);
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure QueryOp::apply(transform::TransformRewriter &,
                                           transform::TransformResults &results,
                                           transform::TransformState &state) {
  SmallVector<Operation *> ops = {state.getTopLevel()};
  if (getTarget())
    ops = llvm::to_vector(state.getPayloadOps(getTarget()));
  for (auto [result, text] :
       llvm::zip(getResults(), getKeys().getAsValueRange<StringAttr>())) {
    if (text == "count") {
      setIntegers(results, result, static_cast<int64_t>(ops.size()));
      continue;
    }
    Question question(text);
    Integers values;
    for (Operation *op : ops) {
      DiagnosedSilenceableFailure status =
          ask(*this, state, question, op, values);
      if (!status.succeeded())
        return status;
    }
    setIntegers(results, result, values);
  }
  return DiagnosedSilenceableFailure::success();
}

LogicalResult DescribeOp::verify() {
  return verifyClauses(*this, {{getAssumingAttr(), getParams()}});
}

static ExpressionValue::Record describe(linalg::LinalgOp op, int64_t guess,
                                        const Target &target) {
  ExpressionValue::Record fields;
  auto list = [&](const char *name) -> Integers & { return fields[name].list; };
  Integers kinds = *getIteratorKinds(op);
  list("parallel") = list("reductions") = list("loops") = list("sizes") = {};
  list("extents") = *getLoopExtents(op);
  list("max_extents") = *getMaxLoopExtents(op);
  for (const auto &[loop, reduces, bound] :
       llvm::enumerate(kinds, list("max_extents"))) {
    list("loops").push_back(loop);
    list(reduces ? "reductions" : "parallel").push_back(loop);
    list("sizes").push_back(bound == dynamicExtent ? guess : bound);
  }
  list("inputs") = list("outputs") = {};
  auto strides = std::make_shared<ExpressionValue::Table>();
  for (OpOperand &operand : op->getOpOperands()) {
    list(op.isDpsInit(&operand) ? "outputs" : "inputs")
        .push_back(operand.getOperandNumber());
    strides->push_back(*getAccessStrides(operand, guess));
  }
  fields["stride"].table = strides;
  list("element_bits") = getWidestElement(op).value_or(Integers{0});
  for (const Key &key : knownKeys)
    if (key.ofTarget && !key.ofOp)
      list(key.name.data()) = {std::max<int64_t>(target.*key.ofTarget, 1)};
  return fields;
}

DiagnosedSilenceableFailure
DescribeOp::apply(transform::TransformRewriter &,
                  transform::TransformResults &results,
                  transform::TransformState &state) {
  auto ops = llvm::to_vector(state.getPayloadOps(getTarget()));
  if (ops.size() != 1)
    return emitSilenceableError()
           << "expected one op to describe, but the handle holds " << ops.size()
           << "; take them in turn with 'transform.foreach'";
  int64_t guess = usualExtent;
  Clauses clauses(*this, state);
  clauses.read(getAssumingAttr(), getParams(), guess);
  clauses.checkTargets(getTarget(), "describe",
                       [&](linalg::LinalgOp) { return checkGuess(guess); });
  if (clauses.failed(results))
    return clauses.takeFailure();
  FailureOr<Target> target = findTarget(state, ops.front());
  if (failed(target))
    return DiagnosedSilenceableFailure::definiteFailure();
  auto record = std::make_shared<ExpressionValue::Record>(
      describe(cast<linalg::LinalgOp>(ops.front()), guess, *target));
  results.setParams(cast<OpResult>(getResult()),
                    toParams(getContext(), {.record = record}));
  return DiagnosedSilenceableFailure::success();
}
