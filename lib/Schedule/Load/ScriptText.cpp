// Prints a script with its author's names and comments.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Schedule/ScriptText.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

// MLIR's parser keeps neither names nor comments, so they are read from the
// source. An argument's location points at its name, and an op's location
// points just after the names of its results.

using namespace mlir;
using namespace baton;

static bool isNameCharacter(char c) {
  return llvm::isAlnum(c) || StringRef("_$.-").contains(c);
}

static StringRef takeBack(StringRef &text, function_ref<bool(char)> test) {
  size_t size = llvm::find_if_not(llvm::reverse(text), test) - text.rbegin();
  StringRef taken = text.take_back(size);
  text = text.drop_back(size);
  return taken;
}

namespace {
/// `%name:count`.
struct ResultGroup {
  std::string name;
  unsigned count = 1;
};

/// The source text that precedes an op.
struct Prefix {
  /// Empty if they are not known.
  SmallVector<ResultGroup> results;
  StringRef earlierText;
};
} // namespace

static Prefix readPrefix(Operation *op, const Sources &sources) {
  StringRef before = sources.splitAt(op->getLoc()).first, rest = before.rtrim();
  Prefix prefix;
  for (int64_t left = op->getNumResults(); left > 0;) {
    ResultGroup group;
    if (!rest.consume_back(prefix.results.empty() ? "=" : ","))
      return {};
    rest = rest.rtrim();
    StringRef name = takeBack(rest, isNameCharacter);
    if (rest.consume_back(":") && !name.getAsInteger(10, group.count))
      name = takeBack(rest, isNameCharacter);
    if (name.empty() || !rest.consume_back("%") || (left -= group.count) < 0)
      return {};
    group.name = "%" + name.str();
    prefix.results.insert(prefix.results.begin(), group);
    before = rest;
    rest = rest.rtrim();
  }
  prefix.earlierText = before;
  return prefix;
}

std::string baton::findSourceName(Value value, const Sources &sources) {
  auto result = dyn_cast<OpResult>(value);
  if (!result) {
    StringRef text = sources.splitAt(value.getLoc()).second;
    return text.consume_front("%")
               ? "%" + text.take_while(isNameCharacter).str()
               : "";
  }
  unsigned number = result.getResultNumber();
  for (const auto &[name, count] :
       readPrefix(result.getOwner(), sources).results) {
    if (number < count)
      return count == 1 ? name : name + "#" + std::to_string(number);
    number -= count;
  }
  return "";
}

/// The lines of comment that end `text`, if an op starts the line after them.
static SmallVector<StringRef> findComment(StringRef text) {
  SmallVector<StringRef> lines;
  auto takeLine = [&] {
    StringRef line = takeBack(text, [](char c) { return c != '\n'; });
    text = text.drop_back(!text.empty());
    return line.trim();
  };
  if (takeLine().empty())
    for (StringRef line; (line = takeLine()).starts_with("//");)
      lines.insert(lines.begin(), line);
  return lines;
}

namespace {
/// Lets MLIR print every value with a unique name, and then substitutes the
/// source's names.
class ScriptPrinter {
public:
  ScriptPrinter(ModuleOp script, const Sources &sources);
  void print(raw_ostream &stream);

private:
  void findNames(Region &region, llvm::StringSet<> visible);
  void nameResults(Operation *op, llvm::StringSet<> &visible);
  std::string getPrintedName(Value value);
  void printLine(raw_ostream &stream, StringRef line) const;

  static constexpr StringLiteral mark = "_value";

  ModuleOp script;
  const Sources &sources;
  IRMapping copies;
  OwningOpRef<Operation *> copy;
  AsmState::LocationMap positions;
  std::optional<AsmState> state;
  llvm::StringMap<std::string> names;
};
} // namespace

ScriptPrinter::ScriptPrinter(ModuleOp script, const Sources &sources)
    : script(script), sources(sources), copy(script->clone(copies)) {
  unsigned count = 0;
  auto getUnique = [&] {
    return NameLoc::get(
        StringAttr::get(script.getContext(), mark + Twine(count++) + "_"));
  };
  copy.get()->walk([&](Block *block) {
    for (BlockArgument argument : block->getArguments())
      argument.setLoc(getUnique());
    for (Operation &op : *block)
      op.setLoc(getUnique());
  });
  state.emplace(*copy,
                OpPrintingFlags().assumeVerified().printNameLocAsPrefix(),
                &positions);
  findNames(script.getBodyRegion(), {});
}

std::string ScriptPrinter::getPrintedName(Value value) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  copies.lookup(value).printAsOperand(stream, *state);
  return name;
}

/// Adds `name` to `visible`, or a variant of it if it is taken.
static std::string claim(const std::string &name, llvm::StringSet<> &visible) {
  std::string free = name;
  // A name that starts with a digit may hold only digits.
  for (unsigned suffix = 1; !visible.insert(free).second; ++suffix)
    free = name + std::to_string(suffix);
  return free;
}

void ScriptPrinter::nameResults(Operation *op, llvm::StringSet<> &visible) {
  SmallVector<ResultGroup> groups = readPrefix(op, sources).results;
  if (op->getNumResults() == 0)
    return;
  if (groups.empty())
    groups.push_back(
        {"%" + op->getName().getStringRef().rsplit('.').second.str(),
         op->getNumResults()});
  auto result = op->result_begin();
  for (auto &[name, count] : groups) {
    name = claim(name, visible);
    for (unsigned number = 0; number < count; ++number)
      names[getPrintedName(*result++)] =
          count == 1 ? name : name + "#" + std::to_string(number);
  }
  // MLIR may group results differently from the source. So the first printed
  // name is replaced by the whole list, and its definition is distinguished
  // from a use by the text that follows.
  std::string list =
      llvm::join(llvm::map_range(groups,
                                 [](const ResultGroup &group) {
                                   return group.count == 1
                                              ? group.name
                                              : group.name + ":" +
                                                    llvm::utostr(group.count);
                                 }),
                 ", ");
  names["=" +
        StringRef(getPrintedName(op->getResult(0))).split('#').first.str()] =
      list;
}

void ScriptPrinter::findNames(Region &region, llvm::StringSet<> visible) {
  for (Block &block : region) {
    for (Value argument : block.getArguments()) {
      std::string name = findSourceName(argument, sources);
      names[getPrintedName(argument)] =
          claim(name.empty() ? "%root" : name, visible);
    }
    for (Operation &op : block) {
      for (Region &nested : op.getRegions())
        findNames(nested, visible);
      nameResults(&op, visible);
    }
  }
}

void ScriptPrinter::printLine(raw_ostream &stream, StringRef line) const {
  std::string start = "%" + mark.str();
  auto takeName = [](StringRef text) {
    return text.take_front(1 + text.drop_front()
                                   .take_while([](char c) {
                                     return llvm::isAlnum(c) || c == '_' ||
                                            c == '#';
                                   })
                                   .size());
  };
  StringRef indent = line.take_while(llvm::isSpace);
  stream << indent;
  line = line.drop_front(indent.size());
  // Only a list of results starts a line with a name.
  if (auto list = names.find("=" + takeName(line).str());
      list != names.end() && line.contains(" = ")) {
    stream << list->second;
    line = line.drop_front(line.find(" = "));
  }
  for (size_t at; (at = line.find(start)) != StringRef::npos;) {
    StringRef name = takeName(line.drop_front(at));
    auto found = names.find(name);
    stream << line.take_front(at)
           << (found == names.end() ? name : StringRef(found->second));
    line = line.drop_front(at + name.size());
  }
  stream << line << "\n";
}

void ScriptPrinter::print(raw_ostream &stream) {
  std::string text;
  llvm::raw_string_ostream plain(text);
  copy.get()->print(plain, *state);

  DenseMap<unsigned, SmallVector<StringRef>> comments;
  DenseSet<Location> seen{script.getLoc()};
  script->walk<WalkOrder::PreOrder>([&](Operation *op) {
    // An inserted op shares the location of its parent, but not its comment.
    if (seen.insert(op->getLoc()).second)
      comments[positions.lookup(copies.lookup(op)).first] =
          findComment(readPrefix(op, sources).earlierText);
  });
  unsigned number = 0;
  for (StringRef line : llvm::split(StringRef(text).rtrim(), '\n')) {
    for (StringRef comment : comments.lookup(++number))
      stream << line.take_while(llvm::isSpace) << comment << "\n";
    printLine(stream, line);
  }
}

void baton::printScript(raw_ostream &stream, ModuleOp script,
                        const Sources &sources) {
  ScriptPrinter(script, sources).print(stream);
}
