// Feeds damaged records and .npy files to their parsers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// baton-fuzz-parsers DATABASE CASES [SEED] fails if a parser crashes, or if
// what it accepts does not survive being used, written and read again.

#include "baton/Execution/Npy.h"
#include "baton/Tuning/Report.h"
#include "baton/Tuning/Search.h"
#include "mlir/IR/Builders.h"
#include "llvm/Support/MemoryBuffer.h"

#include <random>

using namespace llvm;
using namespace baton;

static std::mt19937_64 engine;
static ExitOnError check("baton-fuzz-parsers: ");

static size_t below(size_t bound) { return engine() % bound; }

static std::string damage(std::string text) {
  static const std::string tokens[] = {"0",      "1",
                                       "-1",     "1e308",
                                       "1e-320", "9223372036854775807",
                                       "null",   "true",
                                       "[]",     "{}",
                                       "\"\"",   "-9223372036854775808",
                                       "\\",     "\"",
                                       ",",      "(",
                                       ")",      "\\ud800",
                                       "\xff",   "'",
                                       "True",   std::string(100000, '[')};
  for (size_t edits = 1 + below(3); edits > 0 && !text.empty(); --edits) {
    size_t place = below(text.size());
    const std::string &token = tokens[below(std::size(tokens))];
    switch (below(6)) {
    case 0:
      text[place] = char(engine());
      break;
    case 1:
      text.erase(place, 1 + below(40));
      break;
    case 2:
      text.insert(place, token);
      break;
    case 3:
      text.insert(place, text.substr(below(text.size()), below(60)));
      break;
    default:
      // Another number mostly leaves the syntax whole, and so gets further.
      if ((place = text.find_first_of("0123456789", place)) < text.size())
        text.replace(place, text.find_first_not_of("0123456789", place) - place,
                     below(2) ? token : std::to_string(below(9)));
    }
  }
  return text;
}

static void use(Histories &histories) {
  writeTable(nulls(), histories);
  writePage(nulls(), histories);
  for (History &history : make_second_range(histories))
    for (Strategy strategy : {Strategy::Model, Strategy::Exhaustive})
      Search(history, {strategy}).propose(2);
}

static size_t fuzzRecords(StringRef database, size_t cases) {
  SmallVector<StringRef> lines;
  database.split(lines, '\n', -1, /*KeepEmpty=*/false);
  Histories histories;
  size_t accepted = 0;
  for (size_t i = 0; i < cases; ++i) {
    std::optional<Record> record = expectedToOptional(
        parseRecord(damage(lines[below(lines.size())].str())));
    if (!record)
      continue;
    std::string line = formatRecord(record->key, record->trial);
    Record again = check(parseRecord(line));
    if (formatRecord(again.key, again.trial) != line)
      check(createStringError("a record changed when read again: " + line));
    histories[Key()].add(record->trial);
    if (++accepted % 64 == 0) {
      use(histories);
      histories.clear();
    }
  }
  return accepted;
}

static std::string write(const Array &array) {
  std::string bytes;
  raw_string_ostream stream(bytes);
  writeNpy(stream, array);
  return bytes;
}

static size_t fuzzArrays(size_t cases) {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  mlir::Builder builder(&context);
  mlir::Type types[] = {builder.getF32Type(), builder.getBF16Type(),
                        builder.getI1Type(), builder.getI64Type()};
  size_t accepted = 0;
  for (size_t i = 0; i < cases; ++i) {
    mlir::Type type = types[below(std::size(types))];
    Shape shape(below(4));
    for (int64_t &extent : shape)
      extent = below(4);
    std::string bytes = write(check(Array::create(type, shape)));
    if (size_t order = bytes.find("False"); below(2))
      bytes.replace(order, 5, "True ");
    std::optional<Array> array =
        expectedToOptional(readNpy(damage(bytes), type));
    if (!array)
      continue;
    ++accepted;
    bytes = write(*array);
    if (write(check(readNpy(bytes, type))) != bytes)
      check(createStringError("an array changed when read again"));
  }
  return accepted;
}

int main(int argc, char **argv) {
  if (argc < 3)
    check(createStringError("usage: baton-fuzz-parsers DATABASE CASES [SEED]"));
  auto database = check(errorOrToExpected(MemoryBuffer::getFile(argv[1])));
  size_t cases = std::stoul(argv[2]);
  engine.seed(argc > 3 ? std::stoul(argv[3]) : 0);
  outs() << "records accepted: " << fuzzRecords(database->getBuffer(), cases)
         << "\narrays accepted: " << fuzzArrays(cases) << "\n";
}
