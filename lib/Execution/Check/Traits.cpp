// What a payload's code suggests about the inputs that would expose a fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Traits.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace baton;

/// A table with more elements than this holds weights, and not thresholds.
static constexpr int64_t largestTable = 16;
/// More would give more solutions than a check has time to try.
static constexpr size_t mostSolvedConstants = 10;
/// Bounds the time for a value that many different reductions read.
static constexpr size_t mostReductions = 4;
/// These stand for the dynamic extent of a window, and of a whole reduction.
static constexpr int64_t usualWindow = 3, usualTerms = 256;

namespace {
/// Follows each reduction back to the dimensions of the values that it reads.
class ReductionTracer {
public:
  void visit(Operation *op);
  SmallVector<Reduction, 1> get(Value value) const {
    return reductions.lookup(value);
  }

private:
  void add(Value value, Reduction reduction);
  void addThroughLoops(linalg::LinalgOp op, uint64_t loops, Reduction model);
  void visitStructured(linalg::LinalgOp op);

  DenseMap<Value, SmallVector<Reduction, 1>> reductions;
};
} // namespace

static uint64_t bit(uint64_t position) {
  return position < 64 ? uint64_t(1) << position : 0;
}

void ReductionTracer::add(Value value, Reduction reduction) {
  auto &known = reductions[value];
  if (reduction.dims != 0 && known.size() < mostReductions &&
      !llvm::is_contained(known, reduction))
    known.push_back(reduction);
}

/// The set of `loops` is reduced, by `op` or by an op that follows it.
void ReductionTracer::addThroughLoops(linalg::LinalgOp op, uint64_t loops,
                                      Reduction model) {
  SmallVector<int64_t> ranges = op.getStaticLoopRanges();
  for (OpOperand &operand : op->getOpOperands()) {
    Reduction reduction{0, model.repeats, model.isSum};
    AffineMap map = op.getMatchingIndexingMap(&operand);
    for (auto [loop, range] : llvm::enumerate(ranges)) {
      if (!(loops & bit(loop)) || range == 1)
        continue;
      uint64_t dims = 0;
      // A small window does not reduce the dimension that it slides along.
      for (const auto &[dim, index, extent] :
           llvm::enumerate(map.getResults(), op.getShape(&operand)))
        if (index.isFunctionOfDim(loop) &&
            (isa<AffineDimExpr>(index) || (extent > 0 && range > extent / 2)))
          dims |= bit(dim);
      reduction.dims |= dims;
      if (dims == 0)
        reduction.repeats = llvm::SaturatingMultiply<uint32_t>(
            reduction.repeats, range < 0 ? usualWindow : range);
    }
    add(operand.get(), reduction);
  }
}

void ReductionTracer::visitStructured(linalg::LinalgOp op) {
  uint64_t own = 0;
  for (auto [loop, kind] : llvm::enumerate(op.getIteratorTypesArray()))
    if (kind == utils::IteratorType::reduction)
      own |= bit(loop);
  if (own != 0) {
    bool isSum = llvm::all_of(op.getBlock()->back().getOperands(), [](Value v) {
      return isa_and_nonnull<arith::AddFOp, arith::AddIOp>(v.getDefiningOp());
    });
    return addThroughLoops(op, own, {.isSum = isSum});
  }
  for (OpOperand &init : op.getDpsInitsMutable()) {
    Value output =
        isa<TensorType>(init.get().getType())
            ? op->getResult(init.getOperandNumber() - op.getNumDpsInputs())
            : init.get();
    AffineMap map = op.getMatchingIndexingMap(&init);
    for (Reduction later : get(output)) {
      uint64_t loops = 0;
      for (auto [dim, index] : llvm::enumerate(map.getResults()))
        if (auto loop = dyn_cast<AffineDimExpr>(index);
            loop && (later.dims & bit(dim)))
          loops |= bit(loop.getPosition());
      addThroughLoops(op, loops, later);
    }
  }
}

void ReductionTracer::visit(Operation *op) {
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return visitStructured(structured);
  auto getRank = [](Value value) {
    auto type = dyn_cast<ShapedType>(value.getType());
    return type && type.hasRank() ? type.getRank() : -1;
  };
  auto groups = op->getAttrOfType<ArrayAttr>("reassociation");
  for (Value result : op->getResults()) {
    for (Reduction later : get(result)) {
      for (Value operand : op->getOperands())
        if (getRank(operand) == getRank(result))
          add(operand, later);
      if (!groups)
        continue;
      bool collapses = getRank(op->getOperand(0)) > getRank(result);
      uint64_t dims = std::exchange(later.dims, 0);
      for (auto [whole, group] :
           llvm::enumerate(groups.getAsRange<ArrayAttr>()))
        for (APInt part : group.getAsValueRange<IntegerAttr>())
          if (dims & bit(collapses ? whole : part.getZExtValue()))
            later.dims |= bit(collapses ? part.getZExtValue() : whole);
      add(op->getOperand(0), later);
    }
  }
}

std::optional<double> baton::countTermsAround(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op->getParentOp());
  if (!structured)
    return std::nullopt;
  double count = 1;
  for (auto [range, kind] : llvm::zip(structured.getStaticLoopRanges(),
                                      structured.getIteratorTypesArray())) {
    if (kind != utils::IteratorType::reduction)
      continue;
    if (ShapedType::isDynamic(range))
      return std::nullopt;
    count *= range;
  }
  return count;
}

bool baton::isAccumulator(Value value, Operation *op) {
  if (auto structured = dyn_cast<linalg::LinalgOp>(op->getParentOp()))
    return structured.getNumReductionLoops() > 0 &&
           llvm::is_contained(structured.getRegionOutputArgs(), value);
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getOwner() == op->getBlock() &&
         isa<scf::ForOp, scf::ReduceOp>(op->getParentOp());
}

bool baton::accumulatesProduct(Operation *op) {
  if (isa<vector::ReductionOp, vector::MultiDimReductionOp>(op))
    return isa<FloatType>(getElementTypeOrSelf(op->getResult(0))) &&
           op->getAttrOfType<vector::CombiningKindAttr>("kind").getValue() ==
               vector::CombiningKind::MUL;
  if (!isa<arith::MulFOp, arith::DivFOp>(op) ||
      llvm::none_of(op->getUsers(), [](Operation *user) {
        return user->hasTrait<OpTrait::IsTerminator>();
      }))
    return false;
  return llvm::any_of(op->getOperands(), [&](Value operand) {
    return isAccumulator(operand, op);
  });
}

static Role getRole(OpOperand &operand) {
  Operation *op = operand.getOwner();
  Value value = operand.get();
  bool isFirst = operand.getOperandNumber() == 0;
  auto when = [](bool applies, Role role) {
    return applies ? role : Role::Data;
  };
  if (isa<scf::ConditionOp, cf::CondBranchOp, cf::SwitchOp>(op)) {
    auto test = value.getDefiningOp<arith::CmpIOp>();
    bool counts = test && test.getPredicate() != arith::CmpIPredicate::eq &&
                  test.getPredicate() != arith::CmpIPredicate::ne;
    return when(isFirst, counts ? Role::Count : Role::Condition);
  }
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    return when(!loop.getTiedLoopRegionIterArg(&operand), Role::Count);
  if (isa<CallOpInterface, vector::GatherOp, vector::ScatterOp>(op))
    return when(getElementTypeOrSelf(value).isIntOrIndex(), Role::Index);
  if (isa<tensor::ReshapeOp, memref::ReshapeOp>(op))
    return when(!isFirst, Role::Index);
  if (!value.getType().isIndex() || op->hasTrait<OpTrait::IsTerminator>() ||
      isa<arith::ArithDialect, linalg::LinalgDialect>(op->getDialect()) ||
      isa<tensor::ExtractOp, tensor::InsertOp, tensor::FromElementsOp,
          memref::LoadOp, memref::StoreOp>(op) ||
      (isFirst &&
       isa<tensor::SplatOp, vector::BroadcastOp, vector::InsertOp>(op)))
    return Role::Data;
  if (auto slice = dyn_cast<OffsetSizeAndStrideOpInterface>(op);
      slice && !isa<memref::ReinterpretCastOp>(op))
    return when(llvm::is_contained(slice.getSizes(), value) ||
                    llvm::is_contained(slice.getStrides(), value),
                Role::Count);
  if (auto transfer = dyn_cast<VectorTransferOpInterface>(op))
    return transfer.getMask() || isa<vector::MaskOp>(op->getParentOp())
               ? Role::Index
               : Role::Count;
  return isa<tensor::EmptyOp, tensor::PadOp, tensor::GenerateOp,
             tensor::SplatOp, memref::AllocOp, memref::AllocaOp,
             vector::CreateMaskOp, affine::AffineApplyOp, affine::AffineMinOp,
             affine::AffineMaxOp>(op)
             ? Role::Count
             : Role::Index;
}

static void addConstant(Attribute constant, Traits &traits) {
  if (auto real = dyn_cast<FloatAttr>(constant)) {
    if (real.getValue().isFinite())
      traits.reals.push_back(real.getValueAsDouble());
  } else if (auto integer = dyn_cast<IntegerAttr>(constant)) {
    if (auto value = integer.getValue().trySExtValue())
      traits.integers.push_back(*value);
  } else if (auto table = dyn_cast<DenseIntOrFPElementsAttr>(constant)) {
    if (table.isSplat())
      addConstant(table.getSplatValue<Attribute>(), traits);
    else if (table.size() <= largestTable)
      for (Attribute element : table.getValues<Attribute>())
        addConstant(element, traits);
  }
}

static void noteArithmetic(Operation *op, Traits &traits) {
  if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(op);
      flagged && flagged.getFastMathFlagsAttr())
    traits.ignoresZeroSigns |= bitEnumContainsAll(
        flagged.getFastMathFlagsAttr().getValue(), arith::FastMathFlags::nsz);
  if (isa<arith::MulIOp, arith::XOrIOp, arith::OrIOp, arith::AndIOp,
          arith::ShLIOp, arith::RemSIOp, arith::RemUIOp>(op)) {
    Type element = getElementTypeOrSelf(op->getResult(0));
    traits.mixesBits |= element.isInteger() && !element.isInteger(1);
  }
  bool isSum = isa<arith::AddFOp, arith::SubFOp, vector::ContractionOp,
                   vector::ReductionOp, vector::MultiDimReductionOp,
                   vector::OuterProductOp, vector::FMAOp>(op) ||
               op->getName().getStringRef() == "math.fma";
  if (!isSum && !isa<arith::MulFOp, arith::DivFOp>(op))
    return;
  auto type = dyn_cast<FloatType>(getElementTypeOrSelf(op->getResult(0)));
  if (!type)
    return;
  traits.hasArithmetic = true;
  traits.mostTermsAnywhere = std::max(
      traits.mostTermsAnywhere, countTermsAround(op).value_or(usualTerms));
  traits.hasProduct |= accumulatesProduct(op);
  auto structured = op->getParentOfType<linalg::LinalgOp>();
  if (isSum && (!structured || structured.getNumReductionLoops() > 0))
    traits.sumPrecision =
        std::min<int>(traits.sumPrecision, type.getFPMantissaWidth());
}

template <typename T>
static void sortUniquely(std::vector<T> &values) {
  llvm::sort(values);
  values.erase(llvm::unique(values), values.end());
}

static std::vector<double> solve(const Traits &traits) {
  std::vector<double> constants = traits.reals, solutions;
  llvm::append_range(constants, traits.integers);
  llvm::append_range(constants, std::array{0, 1});
  sortUniquely(constants);
  if (constants.size() > mostSolvedConstants)
    return {};
  for (double a : constants)
    for (double b : constants)
      for (double c : constants)
        for (double x :
             {(c - b) / a, (c + b) / a, c / a - b, c / a + b, (c - b) * a})
          if (std::isfinite(x))
            solutions.push_back(x);
  sortUniquely(solutions);
  return solutions;
}

/// Sums of n random signs stay within about 5 sqrt(n), and must stay below a
/// quarter of 2^precision to be exact in any order. Sums of squares must stay
/// below 2^precision itself.
double Traits::countExactTerms() const {
  return std::ldexp(1, std::min(sumPrecision, 2 * sumPrecision - 9));
}

Traits Traits::of(FunctionOpInterface entry, const Workload &workload,
                  const Dependences &dependences) {
  Traits traits;
  ReductionTracer tracer;
  traits.arguments.resize(entry.getNumArguments());
  SmallVector<Value> outputs;
  // Loops and vector ops may reduce along any dimension.
  bool hidesReductions = false;
  entry->getParentOp()->walk<WalkOrder::PostOrder, ReverseIterator>(
      [&](Operation *op) {
        tracer.visit(op);
        noteArithmetic(op, traits);
        if (Attribute constant; matchPattern(op, m_Constant(&constant)))
          addConstant(constant, traits);
        for (OpOperand &operand : op->getOpOperands())
          if (Role role = getRole(operand); role != Role::Data) {
            llvm::SmallBitVector sources = dependences.get(operand.get());
            for (unsigned position : sources.set_bits())
              traits.arguments[position].role =
                  std::max(traits.arguments[position].role, role);
          }
        if (op->getParentOp() == entry && op->hasTrait<OpTrait::ReturnLike>())
          llvm::append_range(outputs, op->getOperands());
        hidesReductions |=
            isa<LoopLikeOpInterface, BranchOpInterface, vector::ContractionOp,
                vector::ReductionOp, vector::MultiDimReductionOp>(op);
      });
  sortUniquely(traits.reals);
  sortUniquely(traits.integers);
  traits.solutions = solve(traits);

  ArrayRef<Parameter> parameters = workload.signature.getArguments();
  for (const Parameter &parameter : parameters)
    if (parameter.isWritten)
      outputs.push_back(entry.getArgument(parameter.position));
  llvm::SmallBitVector isRead = dependences.get(outputs);
  for (auto [position, argument, shape] : llvm::enumerate(
           traits.arguments,
           ArrayRef(workload.shapes).take_front(parameters.size()))) {
    argument.reductions = tracer.get(entry.getArgument(position));
    traits.readsArguments |= isRead[position] && !llvm::is_contained(shape, 0);
    if (hidesReductions && argument.reductions.empty() && !shape.empty()) {
      argument.reductions.push_back({bit(shape.size() - 1)});
      if (shape.size() > 1)
        argument.reductions.append({{~uint64_t(0)}, {bit(0)}});
    }
    for (Reduction reduction : argument.reductions) {
      int64_t terms = reduction.repeats;
      for (auto [dim, extent] : llvm::enumerate(shape))
        terms *= reduction.dims & bit(dim) ? extent : 1;
      traits.mostTerms = std::max(traits.mostTerms, terms);
    }
  }
  traits.mostTermsAnywhere =
      std::max<double>(traits.mostTermsAnywhere, traits.mostTerms);
  return traits;
}
