// Trials as CSV.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace baton;

/// Writes a comma, and then `text` as a CSV field.
static void writeText(raw_ostream &stream, StringRef text) {
  // A spreadsheet would run these as formulas.
  double number = 0;
  bool looksActive = !text.empty() &&
                     StringRef("=+-@\t\r").contains(text.front()) &&
                     !to_float(text, number);
  if (!looksActive && text.find_first_of(",\"\r\n") == StringRef::npos) {
    stream << ',' << text;
    return;
  }
  stream << ",\"" << (looksActive ? "'" : "");
  interleave(split(text, '"'), stream, "\"\"");
  stream << '"';
}

static void writeNumber(raw_ostream &stream, double number,
                        const char *style = "%.6g") {
  stream << ',';
  if (number > 0)
    stream << format(style, number);
}

void baton::writeTable(raw_ostream &stream, const Histories &histories) {
  std::map<StringRef, size_t> columns;
  for (const History &history : make_second_range(histories))
    for (const Trial &trial : history.getTrials())
      for (Decision decision : trial.point)
        columns.try_emplace(decision.offer->key);
  stream << "trial,outcome,best,seconds,score,time,code,message,entry,shapes,"
            "cpu,threads,machine,baton,payload,script,target";
  for (auto [index, column] : enumerate(columns)) {
    column.second = index;
    writeText(stream, ("choice:" + column.first).str());
  }
  stream << "\r\n";

  for (const auto &[key, history] : histories) {
    const Trial *best = history.getBest();
    for (auto [index, trial] : enumerate(history.getTrials())) {
      stream << index + 1 << ',' << getName(trial.outcome) << ','
             << (best && best->point == trial.point && trial.limits.empty());
      writeNumber(stream, trial.seconds);
      writeNumber(stream, history.getScore(trial));
      writeNumber(stream, trial.time, "%.3f");
      writeText(stream, trial.code ? utohexstr(trial.code, true, 16) : "");
      for (const std::string &text :
           {trial.message, key.entry, key.shapes, key.cpu, itostr(key.threads),
            key.machine, key.baton, key.payload, key.script, key.target})
        writeText(stream, text);
      std::vector<std::string> cells(columns.size());
      for (auto [offer, value] : trial.point)
        cells[columns[offer->key]] = offer->getLabel(value);
      for (const std::string &cell : cells)
        writeText(stream, cell);
      stream << "\r\n";
    }
  }
}
