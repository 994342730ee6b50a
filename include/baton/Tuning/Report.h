// A database's trials, for people and for spreadsheets.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_REPORT_H
#define BATON_TUNING_REPORT_H

#include "baton/Tuning/History.h"
#include "baton/Tuning/Record.h"

namespace baton {

using Histories = std::map<Key, History>;

/// A row for each trial, and a column for each choice.
void writeTable(llvm::raw_ostream &stream, const Histories &histories);

/// One HTML page that needs no other file, and no script.
void writePage(llvm::raw_ostream &stream, const Histories &histories);

} // namespace baton

#endif // BATON_TUNING_REPORT_H
