// Reads IR files, and keeps their text for diagnostics.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Schedule/Sources.h"
#include "baton/Support/Activity.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace baton;
using llvm::MemoryBuffer;
using llvm::MemoryBufferRef;

static StringRef getDisplayName(StringRef path) {
  return path == "-" ? "<stdin>" : path;
}

/// The offset of the first bracket that nests too deeply. MLIR's parser would
/// recurse on it until the stack ran out.
static std::optional<size_t> findExcessNesting(StringRef text) {
  unsigned depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    StringRef rest = text.drop_front(i);
    if (rest.starts_with("//")) {
      i = std::min(text.find_first_of("\r\n", i), text.size());
    } else if (rest[0] == '"') {
      for (++i; i < text.size() && text[i] != '"'; ++i)
        i += text[i] == '\\';
    } else if (rest.starts_with("->") || rest.starts_with("<=") ||
               rest.starts_with(">=")) {
      ++i;
    } else if (llvm::is_contained({'(', '[', '{', '<'}, rest[0])) {
      if (++depth > maxNesting)
        return i;
    } else if (llvm::is_contained({')', ']', '}', '>'}, rest[0]) && depth) {
      --depth;
    }
  }
  return std::nullopt;
}

static Operation *findExcessNesting(Operation *op, unsigned depth) {
  if (depth > maxNesting)
    return op;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      if (Operation *found = findExcessNesting(&nested, depth + 1))
        return found;
  return nullptr;
}

static void refuseNesting(Location location) {
  emitError(location) << "this nests more than " << maxNesting
                      << " levels deep, which is Baton's limit";
}

LogicalResult baton::checkNesting(MemoryBufferRef text, MLIRContext *context) {
  std::optional<size_t> offset = findExcessNesting(text.getBuffer());
  if (!offset)
    return success();
  StringRef before = text.getBuffer().take_front(*offset);
  refuseNesting(FileLineColLoc::get(context, text.getBufferIdentifier(),
                                    before.count('\n') + 1,
                                    *offset - before.rfind('\n')));
  return failure();
}

Sources::Sources(MLIRContext &context) : context(context) {}

Location Sources::getStart(StringRef path) const {
  return FileLineColLoc::get(&context, getDisplayName(path), 1, 1);
}

unsigned Sources::findText(StringRef name) const {
  for (unsigned id = 1; id <= texts.getNumBuffers(); ++id)
    if (texts.getMemoryBuffer(id)->getBufferIdentifier() == name)
      return id;
  return 0;
}

StringRef Sources::getText(StringRef name) const {
  unsigned id = findText(name);
  return id ? texts.getMemoryBuffer(id)->getBuffer() : "";
}

std::pair<StringRef, StringRef> Sources::splitAt(Location location) const {
  auto position = location->findInstanceOf<FileLineColLoc>();
  unsigned id = position ? findText(position.getFilename()) : 0;
  llvm::SMLoc at = id ? texts.FindLocForLineAndColumn(id, position.getLine(),
                                                      position.getColumn())
                      : llvm::SMLoc();
  if (!at.isValid())
    return {};
  StringRef text = texts.getMemoryBuffer(id)->getBuffer();
  size_t offset = at.getPointer() - text.begin();
  return {text.take_front(offset), text.drop_front(offset)};
}

FailureOr<MemoryBufferRef> Sources::read(StringRef path) {
  auto file = MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return emitError(getStart(path))
           << "cannot read this file: " << file.getError().message();
  StringRef bytes = (*file)->getBuffer();
  bytes.consume_front("\xEF\xBB\xBF"); // A byte-order mark.
  MemoryBufferRef contents(bytes, (*file)->getBufferIdentifier());
  files.push_back(std::move(*file));
  // Diagnostics quote lines, which bytecode does not have.
  StringRef text = isBytecode(contents) ? "" : bytes;
  texts.AddNewSourceBuffer(
      MemoryBuffer::getMemBuffer(text, contents.getBufferIdentifier()),
      llvm::SMLoc());
  return contents;
}

OwningOpRef<ModuleOp> Sources::parse(MemoryBufferRef file) {
  if (!isBytecode(file) && failed(checkNesting(file, &context)))
    return nullptr;
  Activity activity(getStart(file.getBufferIdentifier()), "reading this file");
  llvm::SourceMgr manager;
  manager.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(file), llvm::SMLoc());
  auto module = parseSourceFile<ModuleOp>(
      manager, ParserConfig(&context, /*verifyAfterParse=*/false));
  if (Operation *op = module ? findExcessNesting(*module, 0) : nullptr) {
    refuseNesting(op->getLoc());
    return nullptr;
  }
  return module;
}

OwningOpRef<ModuleOp> Sources::parse(StringRef path) {
  FailureOr<MemoryBufferRef> file = read(path);
  return succeeded(file) ? parse(*file) : nullptr;
}
