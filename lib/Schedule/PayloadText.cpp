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

PayloadText::PayloadText(ModuleOp payload)
    : payload(payload), attributes(payload->getAttrDictionary()) {
  takeDiff();
}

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
  auto rename = [&](Value value, function_ref<std::string()> getStem) {
    LocationAttr name = previous.lookup(value);
    part.names[value] = name = name ? name : createName(getStem());
    locations.emplace_back(value, value.getLoc());
    value.setLoc(name);
  };
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getNumResults() > 0)
      rename(op->getResult(0), [&] { return getStem(op); });
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments())
          rename(argument, [] { return "arg"; });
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

std::string PayloadText::getText() const {
  std::string text;
  llvm::raw_string_ostream stream(text);
  // Baton's own records are long, and say nothing about the script.
  for (NamedAttribute attribute : attributes)
    if (!attribute.getName().getValue().starts_with("baton."))
      stream << "// module attribute " << attribute.getName().getValue()
             << " = " << attribute.getValue() << "\n";
  for (const Part &part : parts)
    stream << part.text;
  return text;
}

std::string PayloadText::takeDiff() {
  auto hashes = llvm::map_to_vector(
      payload.getOps(), [](Operation &op) { return fingerprint(&op); });
  DictionaryAttr newAttributes = payload->getAttrDictionary();
  if (attributes == newAttributes &&
      llvm::equal(hashes, parts, [](llvm::hash_code hash, const Part &part) {
        return hash == part.hash;
      }))
    return "";

  std::string before = getText();
  DenseSet<llvm::hash_code> present(hashes.begin(), hashes.end());
  DenseMap<llvm::hash_code, Part> unchanged;
  Names previous;
  for (Part &part : std::exchange(parts, {})) {
    if (present.contains(part.hash))
      unchanged.try_emplace(llvm::hash_code(part.hash), std::move(part));
    else
      previous.insert(part.names.begin(), part.names.end());
  }
  for (auto [op, hash] : llvm::zip_equal(payload.getOps(), hashes)) {
    auto kept = unchanged.find(hash);
    parts.push_back(kept != unchanged.end() ? std::move(kept->second)
                                            : print(&op, hash, previous));
  }
  attributes = newAttributes;
  return diffLines(before, getText());
}
