// Shows how a payload changes from step to step.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Debug/PayloadText.h"
#include "Diff.h"
#include "Excerpts.h"

using namespace mlir;
using namespace baton;

/// Keeps the payload's pieces up to date, and notes the lines that it replaces.
class PayloadText::Editor {
public:
  Editor(ModuleOp payload, const Fingerprints &fingerprints)
      : payload(payload), fingerprints(fingerprints), printer(fingerprints) {
    root.setPieces(std::vector<Piece>(1));
  }

  std::string takeDiff();

private:
  /// The lines from `begin` up to `end` have replaced the text `before`.
  struct Edit {
    size_t begin, end;
    std::string before;
  };

  /// The pieces of an op that is being updated, and the line after them.
  struct Draft {
    std::vector<Piece> pieces;
    size_t line;

    void add(Piece piece) {
      line += piece.lines;
      pieces.push_back(std::move(piece));
    }
  };

  Piece printAttributes();
  bool canKeep(const Piece &piece, Operation *op) const;
  void replace(MutableArrayRef<Piece> old, std::vector<Piece> fresh,
               Draft &draft);
  void updateBlock(MutableArrayRef<Piece> old, Block &block, size_t indentation,
                   Draft &draft);
  void update(Piece &piece, size_t line, size_t indentation);
  std::string formatEdits() const;

  ModuleOp payload;
  const Fingerprints &fingerprints;
  ExcerptPrinter printer;
  /// The module's attributes, then its ops.
  Piece root;
  std::vector<Edit> edits;
  std::vector<Piece> replaced;
};

Piece PayloadText::Editor::printAttributes() {
  std::string text;
  llvm::raw_string_ostream stream(text);
  // Baton's own records are long, and say nothing about the script.
  for (NamedAttribute attribute : payload->getAttrs())
    if (!attribute.getName().getValue().starts_with("baton."))
      stream << "// module attribute " << attribute.getName().getValue()
             << " = " << attribute.getValue() << "\n";
  Piece piece{nullptr, fingerprints.get(payload).own};
  piece.setText(std::move(text));
  return piece;
}

bool PayloadText::Editor::canKeep(const Piece &piece, Operation *op) const {
  return piece.hash == fingerprints.get(op).whole ||
         (!piece.pieces.empty() && piece.frameHash == printer.hashFrame(op));
}

void PayloadText::Editor::replace(MutableArrayRef<Piece> old,
                                  std::vector<Piece> fresh, Draft &draft) {
  Edit edit{draft.line};
  for (Piece &piece : old) {
    piece.appendLines(edit.before, 0, piece.lines);
    replaced.push_back(std::move(piece));
  }
  for (Piece &piece : fresh)
    draft.add(std::move(piece));
  edit.end = draft.line;
  edits.push_back(std::move(edit));
}

void PayloadText::Editor::updateBlock(MutableArrayRef<Piece> old, Block &block,
                                      size_t indentation, Draft &draft) {
  SmallVector<Operation *> ops = getPrintedOps(block);
  DenseMap<Operation *, size_t> places(ops.size());
  for (auto [place, op] : llvm::enumerate(ops))
    places[op] = place;
  SmallVector<Anchor> kept;
  for (auto [index, piece] : llvm::enumerate(old))
    if (auto found = places.find(piece.op);
        found != places.end() && canKeep(piece, found->first))
      kept.push_back({index, found->second});

  Anchor start(0, 0);
  auto replaceUpTo = [&](Anchor end) {
    if (start != end)
      replace(old.slice(start.first, end.first - start.first),
              printer.print(
                  ArrayRef(ops).slice(start.second, end.second - start.second),
                  indentation),
              draft);
    start = {end.first + 1, end.second + 1};
  };
  for (Anchor anchor : keepInOrder(kept)) {
    replaceUpTo(anchor);
    Piece &piece = old[anchor.first];
    if (!piece.pieces.empty())
      update(piece, draft.line, indentation);
    draft.add(std::move(piece));
  }
  replaceUpTo({old.size(), ops.size()});
}

/// Updates a cut piece that starts at `line`, and whose frame is unchanged.
void PayloadText::Editor::update(Piece &piece, size_t line,
                                 size_t indentation) {
  uint64_t hash = fingerprints.get(piece.op).whole;
  if (std::exchange(piece.hash, hash) == hash)
    return;
  Draft draft{{}, line};
  draft.pieces.reserve(piece.pieces.size());
  MutableArrayRef<Piece> old(piece.pieces);
  for (Region &region : piece.op->getRegions()) {
    for (Block &block : region) {
      draft.add(std::move(old.consume_front()));
      MutableArrayRef<Piece> ops =
          old.take_while([](const Piece &next) { return next.op; });
      old = old.drop_front(ops.size());
      updateBlock(ops, block, indentation + indentationStep, draft);
    }
  }
  draft.add(std::move(old.front()));
  piece.setPieces(std::move(draft.pieces));
}

std::string PayloadText::Editor::formatEdits() const {
  std::string diff;
  // The old line number minus the new one, at this point.
  ptrdiff_t shift = 0;
  for (ArrayRef<Edit> left = edits; !left.empty();) {
    size_t begin =
        left.front().begin - std::min(left.front().begin, contextLines);
    Anchor linesAbove(begin + shift, begin);
    std::string before, after;
    size_t line = begin;
    do {
      const Edit &edit = left.consume_front();
      root.appendLines(before, line, edit.begin);
      before += edit.before;
      shift += StringRef(edit.before).count('\n') - (edit.end - edit.begin);
      line = edit.end;
    } while (!left.empty() && left.front().begin - line <= 2 * contextLines);
    root.appendLines(before, line, line + contextLines);
    root.appendLines(after, begin, line + contextLines);
    diff += diffLines(before, after, linesAbove);
  }
  return diff;
}

std::string PayloadText::Editor::takeDiff() {
  Fingerprints::Hashes hashes = fingerprints.get(payload);
  if (std::exchange(root.hash, hashes.whole) == hashes.whole)
    return "";
  Draft draft{{}, 0};
  MutableArrayRef<Piece> old(root.pieces);
  if (old.front().hash == hashes.own)
    draft.add(std::move(old.front()));
  else
    replace(old.take_front(), {printAttributes()}, draft);
  updateBlock(old.drop_front(), *payload.getBody(), 0, draft);
  root.setPieces(std::move(draft.pieces));

  std::string diff = formatEdits();
  printer.release(replaced);
  replaced.clear();
  edits.clear();
  return diff;
}

PayloadText::PayloadText(ModuleOp payload, const Fingerprints &fingerprints)
    : editor(std::make_unique<Editor>(payload, fingerprints)) {
  takeDiff();
}

PayloadText::~PayloadText() = default;

std::string PayloadText::takeDiff() { return editor->takeDiff(); }
