// Copies into a script the parts of the library that it reaches.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Link.h"
#include "baton/Schedule/Script.h"
#include "baton/TransformOps/ChoiceOps.h"
#include "baton/TransformOps/DefinitionOps.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace baton;
using transform::NamedSequenceOp;

void baton::mapSequenceReferences(
    Operation *op, function_ref<SymbolRefAttr(SymbolRefAttr)> map) {
  // Other ops' symbols name payload functions or PDL patterns.
  if (!isa<transform::TransformOpInterface>(op) ||
      !isa<CallOpInterface, SymbolUserOpInterface>(op))
    return;
  mapInherentAttributes(op, [&](Attribute attribute) -> Attribute {
    auto reference = dyn_cast<SymbolRefAttr>(attribute);
    return reference ? map(reference) : attribute;
  });
}

bool baton::isLinkable(Operation *op) {
  return isa<NamedSequenceOp, ConstantOp, FunctionOp>(op);
}

namespace {

/// A private name is visible only in its own file. A public name resolves to
/// the script's definition if there is one, and otherwise to the library's
/// first.
class Linker {
public:
  Linker(ModuleOp script, Library &library)
      : script(script), library(library) {}

  LogicalResult link();

private:
  void linkReferences(Operation *sequence, Operation *file);
  StringAttr resolve(StringAttr name, Operation *file, Location user,
                     StringRef kind);
  Operation *findDefinition(StringAttr name, Operation *file);
  StringAttr import(Operation *definition);
  void reportUnknown(StringRef name, Operation *file, Location user,
                     StringRef kind);
  void reportMisspeltOverrides();

  ModuleOp script;
  Library &library;
  bool sound = true;
  llvm::StringSet<> takenNames, usedNames;
  /// What each file defines.
  DenseMap<Operation *, DenseMap<StringAttr, Operation *>> definitions;
  DenseMap<Operation *, StringAttr> imported;
  /// Sequences in the script, each with the file that it was written in.
  std::deque<std::pair<Operation *, Operation *>> pending;
};

} // namespace

static StringAttr getName(Operation *op) {
  return op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

static bool isPrivate(Operation *op) {
  auto visibility =
      op->getAttrOfType<StringAttr>(SymbolTable::getVisibilityAttrName());
  return visibility && visibility != "public";
}

bool baton::isDeclaration(Operation *op) {
  return op->getNumRegions() == 1 && op->getRegion(0).empty();
}

Operation *Linker::findDefinition(StringAttr name, Operation *file) {
  auto [table, isNew] = definitions.try_emplace(file);
  if (isNew)
    for (Operation &op : file->getRegion(0).getOps())
      if (isLinkable(&op) && getName(&op) && !isDeclaration(&op))
        table->second.try_emplace(getName(&op), &op);
  return table->second.lookup(name);
}

StringAttr Linker::import(Operation *definition) {
  StringAttr &name = imported[definition];
  if (name)
    return name;
  std::string free = getName(definition).str();
  for (unsigned suffix = 1; !takenNames.insert(free).second; ++suffix)
    free = (getName(definition).getValue() + "_" + Twine(suffix)).str();
  name = StringAttr::get(script.getContext(), free);
  Operation *copy = definition->clone();
  SymbolTable::setSymbolName(copy, name);
  SymbolTable::setSymbolVisibility(copy, SymbolTable::Visibility::Private);
  script.push_back(copy);
  pending.emplace_back(copy, definition->getParentOp());
  return name;
}

void Linker::reportUnknown(StringRef name, Operation *file, Location user,
                           StringRef kind) {
  SmallVector<StringRef> known = library.getNames();
  for (Operation &op : file->getRegion(0).getOps())
    if (StringAttr local = getName(&op); local && findDefinition(local, file))
      known.push_back(local);
  InFlightDiagnostic error = emitError(user)
                             << "unknown " << kind << " '@" << name << "'; ";
  StringRef nearest = findNearestName(name, known);
  if (nearest.empty() || nearest == name)
    error << "define it, or name its file or folder with -I";
  else
    error << "did you mean '@" << nearest << "'?";
}

StringAttr Linker::resolve(StringAttr name, Operation *file, Location user,
                           StringRef kind) {
  if (Operation *local = findDefinition(name, file); local && isPrivate(local))
    return file == script ? name : import(local);
  usedNames.insert(name);
  if (Operation *own = findDefinition(name, script); own && !isPrivate(own))
    return name;
  FailureOr<Operation *> found = library.find(name);
  if (succeeded(found) && *found)
    return import(*found);
  if (succeeded(found))
    reportUnknown(name, file, user, kind);
  sound = false;
  return name;
}

void Linker::linkReferences(Operation *sequence, Operation *file) {
  sequence->walk<WalkOrder::PreOrder>([&](Operation *op) {
    mapSequenceReferences(op, [&](SymbolRefAttr reference) -> SymbolRefAttr {
      if (!isa<FlatSymbolRefAttr>(reference))
        return reference;
      return FlatSymbolRefAttr::get(resolve(reference.getRootReference(), file,
                                            op->getLoc(), "sequence"));
    });
    mapDefinitionUses(op, [&](StringAttr name) {
      return resolve(name, file, op->getLoc(), "constant or function");
    });
  });
}

/// A definition that nothing uses, and whose name is nearly one of the standard
/// library's, was meant to override that.
void Linker::reportMisspeltOverrides() {
  SmallVector<StringRef> standard, others;
  for (StringRef name : library.getNames())
    (library.isStandard(name) ? standard : others).push_back(name);
  for (Operation &op : script.getOps())
    if (isLinkable(&op) && !isPrivate(&op) && !library.isStandard(getName(&op)))
      others.push_back(getName(&op));
  llvm::erase_if(others,
                 [&](StringRef name) { return usedNames.contains(name); });
  auto findPublic = [&](StringRef name) {
    Operation *own =
        findDefinition(StringAttr::get(script.getContext(), name), script);
    return own ? own : library.find(name).value_or(nullptr);
  };
  llvm::StringSet<> privateFunctions;
  for (Operation *definition : llvm::make_first_range(imported))
    if (isa<FunctionOp>(definition) && isPrivate(definition))
      privateFunctions.insert(getName(definition));
  for (StringRef name : others) {
    std::string hint;
    if (privateFunctions.contains(name))
      hint = "the library's function of that name is private, so override a "
             "public one that calls it";
    else if (StringRef nearest = name.starts_with("baton_")
                                     ? findNearestName(name, standard)
                                     : "";
             !nearest.empty())
      hint = "did you mean '@" + nearest.str() + "'?";
    Operation *definition = hint.empty() ? nullptr : findPublic(name);
    if (definition)
      emitWarning(definition->getLoc())
          << "'@" << name << "' overrides nothing, and is not used; " << hint;
  }
}

/// The library rewrites ops before it makes a choice about them, and the keys
/// of choices should name the ops that the user wrote.
static void nameOpsFirst(ModuleOp script) {
  auto main = script.lookupSymbol<NamedSequenceOp>(mainSequence);
  auto stop = [](ChooseOp) { return WalkResult::interrupt(); };
  if (!main || !main.getOps<NameOpsOp>().empty() ||
      !script.walk(stop).wasInterrupted())
    return;
  Block &body = main.front();
  OpBuilder builder(script.getContext());
  builder.setInsertionPoint(
      &body, llvm::find_if_not(body, llvm::IsaPred<FixChoicesOp>));
  NameOpsOp::create(builder, main.getLoc());
}

LogicalResult Linker::link() {
  for (Operation &op : llvm::make_early_inc_range(script.getOps())) {
    if (isLinkable(&op) && isDeclaration(&op)) {
      op.erase();
      continue;
    }
    if (StringAttr name = getName(&op))
      takenNames.insert(name);
    if (isLinkable(&op))
      pending.emplace_back(&op, script);
  }
  // Lists the script's own definitions before any copy joins them.
  findDefinition({}, script);
  for (; !pending.empty(); pending.pop_front())
    linkReferences(pending.front().first, pending.front().second);
  if (!imported.empty()) {
    reportMisspeltOverrides();
    nameOpsFirst(script);
  }
  return success(sound);
}

LogicalResult baton::linkLibrary(ModuleOp script, Library &library) {
  return Linker(script, library).link();
}
