// Shows how a payload changes from step to step.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Schedule/PayloadText.h"
#include "Diff.h"
#include "mlir/IR/OpImplementation.h"

using namespace mlir;
using namespace baton;

// Upstream's OperationFingerPrint is cryptographic, which is too slow to take
// after every step, and it leaves out the ops' names.
llvm::hash_code baton::fingerprint(Operation *root) {
  llvm::hash_code hash(0);
  auto add = [&](auto... values) {
    hash = llvm::hash_combine(hash, values...);
  };
  root->walk([&](Operation *op) {
    add(op, op->getName(), op->getBlock(), op->getRawDictionaryAttrs(),
        op->hashProperties());
    for (Value operand : op->getOperands())
      add(operand);
    for (Type type : op->getResultTypes())
      add(type);
    for (Block *successor : op->getSuccessors())
      add(successor);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments())
          add(Value(argument), argument.getType());
  });
  return hash;
}

static std::string getStem(Operation *op) {
  std::string stem = "v";
  if (auto named = dyn_cast<OpAsmOpInterface>(op))
    named.getAsmResultNames([&](Value result, StringRef name) {
      if (result == op->getResult(0) && !name.empty())
        stem = name;
    });
  return stem;
}

PayloadText::PayloadText(ModuleOp payload) : payload(payload) { takeDiff(); }

LocationAttr PayloadText::createName(StringRef stem) {
  unsigned count = stemCounts[stem]++;
  bool isPlain = stem == "v" || stem == "arg";
  std::string name = stem.str();
  if (isPlain || count > 0)
    name += (isPlain ? "" : "_") + std::to_string(count);
  return NameLoc::get(StringAttr::get(payload.getContext(), name));
}

/// The printer can take a value's name from its location, so each location
/// gives way to a name while `root` is printed.
PayloadText::Part PayloadText::print(Operation *root, llvm::hash_code hash,
                                     const Names &previous) {
  Part part{hash, "", Names()};
  SmallVector<std::pair<Value, Location>> locations;
  auto rename = [&](Value value, Operation *owner) {
    LocationAttr name = previous.lookup({value, owner->getName()});
    if (!name)
      name = createName(isa<OpResult>(value) ? getStem(owner) : "arg");
    part.names[{value, owner->getName()}] = name;
    locations.emplace_back(value, value.getLoc());
    value.setLoc(name);
  };
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getNumResults() > 0)
      rename(op->getResult(0), op);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments())
          rename(argument, op);
  });
  llvm::raw_string_ostream stream(part.text);
  root->print(stream, OpPrintingFlags()
                          .useLocalScope()
                          .printNameLocAsPrefix()
                          .elideLargeElementsAttrs());
  stream << "\n";
  for (auto [value, location] : locations)
    value.setLoc(location);
  return part;
}

PayloadText::Part PayloadText::printAttributes(llvm::hash_code hash) {
  Part part{hash, "", Names()};
  llvm::raw_string_ostream stream(part.text);
  // Baton's own records are long, and say nothing about the script.
  for (NamedAttribute attribute : payload->getAttrs())
    if (!attribute.getName().getValue().starts_with("baton."))
      stream << "// module attribute " << attribute.getName().getValue()
             << " = " << attribute.getValue() << "\n";
  return part;
}

std::string PayloadText::takeDiff() {
  // A null op stands for the module's attributes.
  SmallVector<std::pair<Operation *, llvm::hash_code>> all{
      {nullptr, hash_value(payload->getAttrDictionary())}};
  for (Operation &op : payload.getOps())
    all.emplace_back(&op, fingerprint(&op));

  ArrayRef changed(all);
  MutableArrayRef<Part> old(parts);
  size_t linesAbove = 0;
  for (; !old.empty() && !changed.empty() &&
         old.front().hash == changed.front().second;
       changed.consume_front())
    linesAbove += old.consume_front().lines;
  while (!old.empty() && !changed.empty() &&
         old.back().hash == changed.back().second)
    old.consume_back(), changed.consume_back();

  std::string before, after;
  Names previous;
  for (const Part &part : old) {
    before += part.text;
    previous.insert(part.names.begin(), part.names.end());
  }
  std::vector<Part> printed;
  for (auto [op, hash] : changed) {
    Part &part = printed.emplace_back(op ? print(op, hash, previous)
                                         : printAttributes(hash));
    part.lines = StringRef(part.text).count('\n');
    after += part.text;
  }
  auto first = parts.begin() + (changed.begin() - all.begin());
  parts.insert(parts.erase(first, first + old.size()),
               std::make_move_iterator(printed.begin()),
               std::make_move_iterator(printed.end()));
  return diffLines(before, after, linesAbove);
}
