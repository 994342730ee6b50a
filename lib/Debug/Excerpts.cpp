// Prints a few ops of a payload as they would appear in all of it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// To print one op, MLIR's printer would walk the whole function. So the ops are
// cloned into a small holder op, with stand-ins for the values that they use.
// The printer takes each value's name from its location.

#include "Excerpts.h"
#include "baton/Analysis/DefinedValues.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace baton;

static constexpr size_t longestUncut = 100;

void Piece::setText(std::string content) {
  text = std::move(content);
  lines = StringRef(text).count('\n');
}

void Piece::setPieces(std::vector<Piece> inner) {
  pieces = std::move(inner);
  lines = 0;
  for (Piece &piece : pieces)
    piece.offset = std::exchange(lines, lines + piece.lines);
}

void Piece::appendLines(std::string &result, size_t begin, size_t end) const {
  StringRef rest = text;
  for (size_t line = 0; line < end && !rest.empty(); ++line) {
    StringRef next = rest.take_front(rest.find('\n') + 1);
    if (line >= begin)
      result += next;
    rest = rest.drop_front(next.size());
  }
  auto piece = llvm::partition_point(pieces, [&](const Piece &earlier) {
    return earlier.offset + earlier.lines <= begin;
  });
  for (; piece != pieces.end() && piece->offset < end; ++piece)
    piece->appendLines(result, std::max(begin, piece->offset) - piece->offset,
                       end - piece->offset);
}

/// Whether `op` must be printed with its parent. A branch shows the numbers of
/// its successors, and a yield without operands may be omitted.
static bool isInFrame(Operation *op) {
  return !op->getNextNode() && op->hasTrait<OpTrait::IsTerminator>() &&
         (op->getNumSuccessors() > 0 || op->getNumOperands() == 0);
}

SmallVector<Operation *> baton::getPrintedOps(Block &block) {
  auto ops = llvm::to_vector(llvm::make_pointer_range(block));
  if (!ops.empty() && isInFrame(ops.back()))
    ops.pop_back();
  return ops;
}

uint64_t ExcerptPrinter::hashFrame(Operation *op) const {
  llvm::hash_code hash = fingerprints.get(op).own;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (!block.empty() && isInFrame(&block.back()))
        hash = llvm::hash_combine(hash, fingerprints.get(&block.back()).whole);
  return hash;
}

static std::string getStem(Value value) {
  std::string stem = isa<OpResult>(value) ? "v" : "arg";
  if (auto named = value.getDefiningOp<OpAsmOpInterface>())
    named.getAsmResultNames([&](Value result, StringRef name) {
      if (result == value && !name.empty())
        stem = name;
    });
  return stem;
}

Location ExcerptPrinter::getName(Value value, bool isDefinition) {
  Operation *owner = isa<OpResult>(value)
                         ? value.getDefiningOp()
                         : value.getParentBlock()->getParentOp();
  const void *kind = owner ? owner->getName().getAsOpaquePointer() : nullptr;
  Name &name = names[value];
  if (!name.location || name.kind != kind) {
    std::string text = getStem(value);
    unsigned count = stemCounts[text]++;
    bool isPlain = text == "v" || text == "arg";
    if (isPlain || count > 0)
      text += (isPlain ? "" : "_") + std::to_string(count);
    name = {NameLoc::get(StringAttr::get(value.getContext(), text)), kind};
  }
  if (isDefinition)
    name.lastPrinted = round;
  return name.location;
}

void ExcerptPrinter::releaseNames(const Piece &piece) {
  for (Value value : piece.values)
    if (names.lookup(value).lastPrinted != round)
      names.erase(value);
  for (const Piece &inner : piece.pieces)
    releaseNames(inner);
}

void ExcerptPrinter::release(ArrayRef<Piece> replaced) {
  for (const Piece &piece : replaced)
    releaseNames(piece);
  ++round;
}

/// Visits the values that carry names: `op`'s first result and its arguments.
static void forEachNamed(Operation *op, function_ref<void(Value)> visit) {
  forEachValue(op, [&](Value value) {
    if (isa<BlockArgument>(value) || value == op->getResult(0))
      visit(value);
  });
}

static void collectNamed(Operation *root, std::vector<Value> &values) {
  root->walk([&](Operation *op) {
    forEachNamed(op, [&](Value value) { values.push_back(value); });
  });
}

/// A name for a value that is never shown. Without it, the printer might give
/// that value a name which another needs.
static Location getIdleName(Operation *op) {
  return NameLoc::get(StringAttr::get(op->getContext(), "_"));
}

/// One run of the printer.
class ExcerptPrinter::Excerpt {
public:
  Excerpt(ExcerptPrinter &printer, ArrayRef<Operation *> ops,
          size_t indentation);

  /// Appends a piece for each of `ops`, and returns the number of the line
  /// after the last.
  size_t cut(ArrayRef<Operation *> ops, std::vector<Piece> &pieces) const;

private:
  void createHolder(Operation *parent);
  Value getStandIn(Value value);
  void copy(ArrayRef<Operation *> ops);
  void print(bool isValid);
  size_t getLine(Operation *op) const;
  std::string getText(size_t begin, size_t end) const;
  bool canCut(Operation *op) const;
  Piece createPiece(Operation *op, size_t end) const;

  ExcerptPrinter &printer;
  size_t indentation;
  OwningOpRef<Operation *> holder;
  Block *body = nullptr;
  IRMapping copies;
  DenseMap<Value, ValueRange> standIns;
  /// The copies whose results were left to a stand-in, and the name for those.
  SmallVector<std::pair<Operation *, StringRef>> unnamed;
  AsmState::LocationMap positions;
  std::vector<std::string> lines;
};

ExcerptPrinter::Excerpt::Excerpt(ExcerptPrinter &printer,
                                 ArrayRef<Operation *> ops, size_t indentation)
    : printer(printer), indentation(indentation) {
  createHolder(ops.front()->getParentOp());
  copy(ops);
  ScopedDiagnosticHandler quiet(holder->getContext(), [](Diagnostic &) {});
  print(llvm::all_of(ops, [](Operation *op) { return succeeded(verify(op)); }));
}

/// The holder copies a function or module, because those let the ops inside
/// omit their dialect's prefix.
void ExcerptPrinter::Excerpt::createHolder(Operation *parent) {
  if (isa<FunctionOpInterface, ModuleOp>(parent)) {
    holder = parent->cloneWithoutRegions();
    holder->setDiscardableAttrs(ArrayRef<NamedAttribute>());
    body = &holder->getRegion(0).emplaceBlock();
    for (Type type : parent->getRegion(0).getArgumentTypes())
      body->addArgument(type, getIdleName(parent));
    return;
  }
  OperationState state(parent->getLoc(), "baton.excerpt");
  body = &state.addRegion()->emplaceBlock();
  holder = Operation::create(state);
}

Value ExcerptPrinter::Excerpt::getStandIn(Value value) {
  auto result = dyn_cast<OpResult>(value);
  Value first = result ? result.getOwner()->getResult(0) : value;
  auto [entry, isNew] = standIns.try_emplace(first);
  if (isNew) {
    OpBuilder builder = OpBuilder::atBlockBegin(body);
    SmallVector<Type> types{value.getType()};
    if (result)
      types = llvm::to_vector(result.getOwner()->getResultTypes());
    entry->second = UnrealizedConversionCastOp::create(
                        builder, printer.getName(first, /*isDefinition=*/false),
                        types, ValueRange())
                        .getResults();
  }
  return entry->second[result ? result.getResultNumber() : 0];
}

void ExcerptPrinter::Excerpt::copy(ArrayRef<Operation *> ops) {
  for (Operation *op : ops)
    body->push_back(op->clone(copies));
  for (Operation *root : ops) {
    root->walk<WalkOrder::PreOrder>([&](Operation *op) {
      forEachNamed(op, [&](Value value) {
        copies.lookup(value).setLoc(
            printer.getName(value, /*isDefinition=*/true));
      });
      // The printer may name each result separately, with suffixes that depend
      // on what else it prints.
      if (op->getNumResults() < 2)
        return;
      Operation *copied = copies.lookup(op);
      unnamed.push_back({copied, cast<NameLoc>(copied->getLoc()).getName()});
      copied->setLoc(getIdleName(op));
    });
  }
  for (Operation *root : ops)
    root->walk([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands()) {
        if (!use.get())
          continue;
        Operation *producer = use.get().getDefiningOp();
        if (!copies.contains(use.get()) ||
            (producer && producer->getNumResults() > 1))
          copies.lookup(op)->setOperand(use.getOperandNumber(),
                                        getStandIn(use.get()));
      }
    });
}

void ExcerptPrinter::Excerpt::print(bool isValid) {
  AsmState state(*holder,
                 OpPrintingFlags()
                     .assumeVerified()
                     .printGenericOpForm(!isValid)
                     .useLocalScope()
                     .printNameLocAsPrefix()
                     .elideLargeElementsAttrs(),
                 &positions);
  std::string text;
  llvm::raw_string_ostream stream(text);
  holder->print(stream, state);
  llvm::append_range(
      lines, llvm::map_range(llvm::split(text, '\n'),
                             [](StringRef line) { return line.str(); }));
  for (auto [op, name] : unnamed) {
    auto position = positions.find(op);
    if (position == positions.end())
      continue;
    auto [number, column] = position->second;
    std::string &line = lines[number - 1];
    line.replace(column, line.find(" = ") - column,
                 ("%" + name + ":" + Twine(op->getNumResults())).str());
  }
}

size_t ExcerptPrinter::Excerpt::getLine(Operation *op) const {
  return positions.at(copies.lookup(op)).first - 1;
}

std::string ExcerptPrinter::Excerpt::getText(size_t begin, size_t end) const {
  std::string text;
  for (StringRef line : ArrayRef(lines).slice(begin, end - begin))
    text.append(indentation, ' ').append(line.substr(indentationStep)) += '\n';
  return text;
}

/// An op's printer is free to leave out a block, or any op in one.
bool ExcerptPrinter::Excerpt::canCut(Operation *op) const {
  size_t above = getLine(op);
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      SmallVector<Operation *> ops = getPrintedOps(block);
      if (ops.empty())
        return false;
      for (Operation *inner : ops)
        if (!positions.contains(copies.lookup(inner)) ||
            std::exchange(above, getLine(inner)) >= getLine(inner))
          return false;
    }
  }
  return true;
}

Piece ExcerptPrinter::Excerpt::createPiece(Operation *op, size_t end) const {
  Piece piece{op, printer.fingerprints.get(op).whole};
  size_t line = getLine(op);
  if (end - line <= longestUncut || !canCut(op)) {
    piece.setText(getText(line, end));
    collectNamed(op, piece.values);
    return piece;
  }
  std::vector<Piece> pieces;
  forEachNamed(op, [&](Value value) { piece.values.push_back(value); });
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      SmallVector<Operation *> ops = getPrintedOps(block);
      pieces.emplace_back().setText(getText(line, getLine(ops.front())));
      line = cut(ops, pieces);
      if (Operation *terminator = ops.back()->getNextNode())
        collectNamed(terminator, piece.values);
    }
  }
  pieces.emplace_back().setText(getText(line, end));
  piece.setPieces(std::move(pieces));
  piece.frameHash = printer.hashFrame(op);
  return piece;
}

size_t ExcerptPrinter::Excerpt::cut(ArrayRef<Operation *> ops,
                                    std::vector<Piece> &pieces) const {
  for (auto [op, next] : llvm::zip(ops, ops.drop_front()))
    pieces.push_back(createPiece(op, getLine(next)));
  // The last ends at the terminator, or else where its block does.
  Operation *last = copies.lookup(ops.back());
  size_t end = getLine(ops.back()) + 1, column = positions.at(last).second;
  if (auto next = positions.find(last->getNextNode()); next != positions.end())
    end = next->second.first - 1;
  else
    while (end + 1 < lines.size() &&
           lines[end].find_first_not_of(' ') >= column)
      ++end;
  pieces.push_back(createPiece(ops.back(), end));
  return end;
}

std::vector<Piece> ExcerptPrinter::print(ArrayRef<Operation *> ops,
                                         size_t indentation) {
  std::vector<Piece> pieces;
  if (!ops.empty())
    Excerpt(*this, ops, indentation).cut(ops, pieces);
  return pieces;
}
