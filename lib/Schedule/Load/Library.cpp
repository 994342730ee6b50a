// Finds the sequences that scripts use without declaring them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Schedule/Library.h"
#include "Link.h"
#include "baton/Schedule/Inputs.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace mlir;
using namespace baton;
namespace fs = llvm::sys::fs;

/// Scans `text` for the names that follow `keyword`, without parsing it. It may
/// find extra names, but never misses one. Fails if the text needs a real
/// parse.
static LogicalResult scanNames(StringRef text, StringRef keyword,
                               SmallVectorImpl<StringRef> &names) {
  while (!(text = text.split(keyword).second).empty()) {
    text = text.ltrim();
    if (text.starts_with("private"))
      continue;
    text.consume_front("public");
    text = text.ltrim();
    if (!text.consume_front("@") || text.starts_with("\""))
      return failure();
    names.push_back(text.take_while([](char c) {
      return llvm::isAlnum(c) || StringRef("_$.").contains(c);
    }));
  }
  return success();
}

static std::optional<SmallVector<StringRef>> scanNames(StringRef text) {
  SmallVector<StringRef> names;
  for (StringRef keyword :
       {"transform.named_sequence", "transform.baton.constant",
        "transform.baton.function"})
    if (failed(scanNames(text, keyword, names)))
      return std::nullopt;
  return names;
}

/// The name under which other files see `op`, or "".
static StringRef getPublicName(Operation &op) {
  auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  auto visibility =
      op.getAttrOfType<StringAttr>(SymbolTable::getVisibilityAttrName());
  if (!name || (visibility && visibility != "public") || isDeclaration(&op))
    return "";
  return name;
}

std::string Library::getStandardPath() {
  static int anchor;
  std::string executable = fs::getMainExecutable(nullptr, &anchor);
  SmallString<128> path(
      llvm::sys::path::parent_path(llvm::sys::path::parent_path(executable)));
  llvm::sys::path::append(path, "share", "baton", "transform-scripts");
  return path.str().str();
}

LogicalResult Library::add(StringRef path) {
  ++ranks;
  if (!fs::is_directory(path))
    return addFile(path);
  std::vector<std::string> paths;
  std::error_code error;
  // Symbolic links may lead back to a folder that has already been listed.
  std::set<fs::UniqueID> folders;
  auto isNew = [&](StringRef folder) {
    fs::UniqueID id;
    return !fs::getUniqueID(folder, id) && folders.insert(id).second;
  };
  isNew(path);
  for (fs::recursive_directory_iterator entry(path, error), end;
       entry != end && !error; entry.increment(error)) {
    if (fs::is_directory(entry->path()) && !isNew(entry->path()))
      entry.no_push();
    else if (StringRef(entry->path()).ends_with(".mlir") &&
             fs::is_regular_file(entry->path()))
      paths.push_back(entry->path());
  }
  if (error)
    return emitError(sources.getStart(path))
           << "cannot list this folder: " << error.message();
  llvm::sort(paths);
  return success(llvm::all_of(
      paths, [&](StringRef file) { return succeeded(addFile(file)); }));
}

LogicalResult Library::addSearchPath(ArrayRef<std::string> includes) {
  for (const std::string &path : includes)
    if (failed(add(path)))
      return failure();
  // A missing standard library is not an error, since a script may not need it.
  std::string standard = getStandardPath();
  if (!fs::exists(standard))
    return success();
  standardRank = ranks + 1;
  return add(standard);
}

LogicalResult Library::addFile(StringRef path) {
  FailureOr<llvm::MemoryBufferRef> contents = sources.read(path);
  if (failed(contents))
    return failure();
  File &file = files.emplace_back(File{*contents, ranks});
  auto names =
      isBytecode(*contents) ? std::nullopt : scanNames(contents->getBuffer());
  if (!names) {
    if (failed(parse(file)))
      return failure();
    names = llvm::map_to_vector(file.sequences->getOps(), getPublicName);
  }
  for (StringRef name : *names)
    if (!name.empty() && !llvm::is_contained(index[name], &file))
      index[name].push_back(&file);
  return success();
}

LogicalResult Library::parse(File &file) {
  if (std::exchange(file.wasParsed, true))
    return success(bool(file.sequences));
  OwningOpRef<ModuleOp> module = sources.parse(file.contents);
  if (!module)
    return failure();
  file.sequences = extractScript(*module);
  if (!file.sequences)
    file.sequences = createScriptModule(module->getLoc());
  return success();
}

FailureOr<Operation *> Library::find(StringRef name) {
  Operation *found = nullptr;
  unsigned rank = ranks;
  for (File *file : index.lookup(name)) {
    if (file->rank > rank)
      break;
    if (failed(parse(*file)))
      return failure();
    for (Operation &op : file->sequences->getOps()) {
      if (getPublicName(op) != name)
        continue;
      if (found) {
        InFlightDiagnostic error =
            emitError(op.getLoc())
            << "'@" << name
            << "' is defined twice; rename one, or make it private";
        error.attachNote(found->getLoc()) << "the other definition";
        return error;
      }
      found = &op;
      rank = file->rank;
    }
  }
  return found;
}

SmallVector<StringRef> Library::getNames() const {
  auto names = llvm::to_vector_of<StringRef>(index.keys());
  llvm::sort(names);
  return names;
}

bool Library::isStandard(StringRef name) const {
  return llvm::any_of(index.lookup(name), [&](const File *file) {
    return file->rank == standardRank;
  });
}
