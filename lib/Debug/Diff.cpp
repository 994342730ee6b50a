// Compares two texts line by line.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// This is patience diff, which anchors on the lines that occur once in each
// text. Most lines of IR do, and memory stays linear however much changed.

#include "Diff.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace baton;

namespace {

struct Line {
  StringRef text;
  size_t indentation;

  bool operator==(const Line &other) const { return text == other.text; }
};

using Lines = ArrayRef<Line>;

/// Some lines of the old text, and those that replace them.
struct Edit {
  Lines removed, added;
};

} // namespace

static SmallVector<Anchor> findUniqueLines(Lines before, Lines after) {
  struct Seen {
    unsigned before = 0, after = 0;
    Anchor last;
  };
  MapVector<StringRef, Seen> seen;
  for (auto [position, line] : enumerate(before)) {
    ++seen[line.text].before;
    seen[line.text].last.first = position;
  }
  for (auto [position, line] : enumerate(after)) {
    ++seen[line.text].after;
    seen[line.text].last.second = position;
  }
  SmallVector<Anchor> unique;
  for (const Seen &line : make_second_range(seen))
    if (line.before == 1 && line.after == 1)
      unique.push_back(line.last);
  return unique;
}

SmallVector<Anchor> baton::keepInOrder(ArrayRef<Anchor> anchors) {
  SmallVector<int> ends, previous;
  for (auto [index, anchor] : enumerate(anchors)) {
    size_t position = anchor.second;
    auto *end = partition_point(
        ends, [&](int other) { return anchors[other].second < position; });
    previous.push_back(end == ends.begin() ? -1 : end[-1]);
    if (end == ends.end())
      ends.push_back(index);
    else
      *end = index;
  }
  SmallVector<Anchor> kept;
  for (int index = ends.empty() ? -1 : ends.back(); index >= 0;
       index = previous[index])
    kept.push_back(anchors[index]);
  std::reverse(kept.begin(), kept.end());
  return kept;
}

static void findEdits(Lines before, Lines after, SmallVectorImpl<Edit> &edits) {
  while (!before.empty() && !after.empty() && before.front() == after.front())
    before.consume_front(), after.consume_front();
  while (!before.empty() && !after.empty() && before.back() == after.back())
    before.consume_back(), after.consume_back();
  if (before.empty() && after.empty())
    return;
  SmallVector<Anchor> anchors = keepInOrder(findUniqueLines(before, after));
  if (anchors.empty())
    return edits.push_back({before, after});
  anchors.emplace_back(before.size(), after.size());
  Anchor start(0, 0);
  for (Anchor end : anchors) {
    findEdits(before.slice(start.first, end.first - start.first),
              after.slice(start.second, end.second - start.second), edits);
    start = {end.first + 1, end.second + 1};
  }
}

static void printHunk(raw_ostream &stream, ArrayRef<Edit> edits, Lines before,
                      Lines after, Anchor linesAbove) {
  auto print = [&](char mark, Lines lines) {
    for (const Line &line : lines)
      (stream << mark).indent(line.indentation) << line.text << "\n";
  };
  const Edit &first = edits.front(), &last = edits.back();
  size_t oldStart = first.removed.begin() - before.begin(),
         newStart = first.added.begin() - after.begin(),
         lead = std::min(contextLines, oldStart),
         tail =
             std::min<size_t>(contextLines, before.end() - last.removed.end());
  stream << formatv("@@ -{0},{1} +{2},{3} @@\n",
                    linesAbove.first + oldStart - lead + 1,
                    last.removed.end() - first.removed.begin() + lead + tail,
                    linesAbove.second + newStart - lead + 1,
                    last.added.end() - first.added.begin() + lead + tail);
  const Line *next = first.added.begin() - lead;
  for (const Edit &edit : edits) {
    print(' ', Lines(next, edit.added.begin()));
    print('-', edit.removed);
    print('+', edit.added);
    next = edit.added.end();
  }
  print(' ', Lines(next, tail));
}

static SmallVector<Line> splitLines(StringRef text) {
  SmallVector<Line> lines;
  for (StringRef line : split(text, '\n'))
    lines.push_back({line.ltrim(' '), line.size() - line.ltrim(' ').size()});
  lines.pop_back();
  return lines;
}

std::string baton::diffLines(StringRef beforeText, StringRef afterText,
                             Anchor linesAbove) {
  SmallVector<Line> before = splitLines(beforeText),
                    after = splitLines(afterText);
  SmallVector<Edit> edits;
  findEdits(before, after, edits);
  std::string text;
  raw_string_ostream stream(text);
  for (ArrayRef<Edit> left = edits; !left.empty();) {
    size_t count = 1;
    while (count < left.size() &&
           left[count].removed.begin() - left[count - 1].removed.end() <=
               ptrdiff_t(2 * contextLines))
      ++count;
    printHunk(stream, left.take_front(count), before, after, linesAbove);
    left = left.drop_front(count);
  }
  return text;
}
