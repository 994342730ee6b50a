// Loads input files, and separates payloads from scripts.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Schedule/Inputs.h"
#include "Link.h"
#include "baton/Schedule/Script.h"
#include "baton/Support/Activity.h"
#include "baton/TransformOps/Base.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace baton;
using transform::NamedSequenceOp;

static constexpr StringLiteral scriptMark =
    transform::TransformDialect::kWithNamedSequenceAttrName;

static bool hasFunction(ModuleOp module) {
  return module
      ->walk<WalkOrder::PreOrder>([](FunctionOpInterface function) {
        return isa<NamedSequenceOp>(*function) ? WalkResult::skip()
                                               : WalkResult::interrupt();
      })
      .wasInterrupted();
}

/// The ops are not verified yet, so the name may be missing or malformed.
static bool isMain(Operation &op) {
  auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  return name && name == mainSequence;
}

OwningOpRef<ModuleOp> baton::createScriptModule(Location location) {
  location.getContext()->loadDialect<transform::TransformDialect>();
  OwningOpRef<ModuleOp> module = ModuleOp::create(location);
  (*module)->setAttr(scriptMark, UnitAttr::get(location.getContext()));
  return module;
}

static void moveSequences(ModuleOp from, SmallVectorImpl<Operation *> &to) {
  from->removeAttr(scriptMark);
  for (Operation &op : llvm::make_early_inc_range(from.getOps())) {
    auto nested = dyn_cast<ModuleOp>(op);
    // A named module of sequences is a namespace: `@module::@sequence`.
    bool isNamespace = nested && nested.getSymName() &&
                       nested->hasAttr(scriptMark) && !hasFunction(nested) &&
                       llvm::none_of(nested.getOps(), isMain) &&
                       llvm::any_of(from.getOps(), isMain);
    if (isNamespace || isLinkable(&op)) {
      to.push_back(&op);
    } else if (nested) {
      moveSequences(nested, to);
    }
  }
}

OwningOpRef<ModuleOp> baton::extractScript(ModuleOp file) {
  SmallVector<Operation *> sequences;
  moveSequences(file, sequences);
  if (sequences.empty())
    return nullptr;
  OwningOpRef<ModuleOp> script =
      createScriptModule(sequences.front()->getParentOp()->getLoc());
  for (Operation *sequence : sequences) {
    Operation *parent = sequence->getParentOp();
    sequence->moveBefore(script->getBody(), script->getBody()->end());
    while (parent != file && parent->getRegion(0).getOps().empty())
      std::exchange(parent, parent->getParentOp())->erase();
  }
  return script;
}

FailureOr<PayloadFile> baton::loadPayload(Sources &sources, StringRef path) {
  PayloadFile file{sources.parse(path)};
  if (!file.payload)
    return failure();
  Location start = sources.getStart(path);
  if (file.payload->getOps().empty())
    return emitError(start) << "the payload is empty; it needs a 'func.func'";
  file.script = extractScript(*file.payload);
  if (!hasFunction(*file.payload)) {
    if (file.script)
      return emitError(start)
             << "this is a script, not a payload; name the payload first, "
                "and the script after -s";
    return emitError(start)
           << "the payload has no function; put its ops in a 'func.func'";
  }
  for (auto op : file.payload->getOps<transform::TransformOpInterface>())
    return emitError(op.getLoc())
           << "this transform op is outside any sequence; put it in "
              "'transform.named_sequence @"
           << mainSequence << "'";
  Activity activity(start, "verifying this payload");
  if (failed(verify(*file.payload)))
    return failure();
  return file;
}

static LogicalResult checkForMisspeltMain(ModuleOp script) {
  for (Operation &op : script.getOps())
    if (auto name =
            op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
        name && name.getValue().edit_distance(mainSequence) <= 2)
      return emitError(op.getLoc()) << "a script starts at '@" << mainSequence
                                    << "'; is this that sequence, misspelt?";
  return success();
}

OwningOpRef<ModuleOp> baton::loadScript(Sources &sources, StringRef path,
                                        bool needsMain) {
  OwningOpRef<ModuleOp> file = sources.parse(path);
  if (!file)
    return nullptr;
  OwningOpRef<ModuleOp> script = extractScript(*file);
  if (script && llvm::any_of(script->getOps(), isMain))
    return script;
  if (script && failed(checkForMisspeltMain(*script)))
    return nullptr;
  if (script && !needsMain)
    return script;
  InFlightDiagnostic error = emitError(sources.getStart(path));
  if (!script && hasFunction(*file))
    error << "this is a payload, not a script; ";
  else if (!script && file->getOps().empty())
    error << "the script is empty; ";
  error << "a script needs a 'transform.named_sequence @" << mainSequence
        << "'";
  return nullptr;
}

FailureOr<func::FuncOp> baton::findEntry(ModuleOp payload, StringRef name) {
  SmallVector<func::FuncOp> defined, found;
  SmallVector<StringRef> names;
  for (auto function : payload.getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    defined.push_back(function);
    names.push_back(function.getName());
    if (name.empty() ? function.isPublic() : function.getName() == name)
      found.push_back(function);
  }
  if (found.size() == 1)
    return found.front();
  if (defined.empty())
    return emitError(payload.getLoc())
           << "the payload has no function to call; it needs a 'func.func' "
              "with a body, in its outermost module";
  if (found.size() > 1)
    return emitError(found[1].getLoc())
           << "the payload has " << found.size()
           << " public functions; choose one, as in --entry="
           << found[0].getName() << ", or make the others private";
  InFlightDiagnostic error = emitError(defined.front().getLoc());
  if (name.empty())
    return error << "the payload has no public function; choose one, as in "
                 << "--entry=" << names.front();
  error << "the payload has no function '" << name << "'";
  StringRef nearest = findNearestName(name, names);
  return error << "; did you mean '"
               << (nearest.empty() ? names.front() : nearest) << "'?";
}
