// baton report: writes tuning databases as CSV or as a page.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Report.h"
#include "Flags.h"
#include "baton/Tuning/Database.h"

using namespace llvm;
using namespace baton;

static Error runReport();

static Command command("report", "Write a tuning database as CSV or HTML",
                       "  baton report trials.jsonl -o report.html\n"
                       "  baton report trials.jsonl more.jsonl > trials.csv\n",
                       runReport);
static cl::list<std::string> databases(cl::Positional, readBy(command),
                                       cl::OneOrMore, cl::desc("DATABASE..."));
static OutputFlag output(command);
static cl::opt<bool>
    asPage("html", cl::sub(command),
           cl::desc("Write a page, as an output that ends in .html implies"));

static Error runReport() {
  Histories histories;
  auto take = [&](Record record) {
    histories[record.key].add(std::move(record.trial));
  };
  for (StringRef path : databases)
    if (Error error = readDatabase(path, take, warn))
      return error;
  bool isPage = asPage || StringRef(output).ends_with_insensitive(".html");
  return writeOutput(output, [&](raw_ostream &stream) {
    (isPage ? writePage : writeTable)(stream, histories);
  });
}
