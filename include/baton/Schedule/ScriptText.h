// Prints a script with its author's names and comments.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SCHEDULE_SCRIPTTEXT_H
#define BATON_SCHEDULE_SCRIPTTEXT_H

#include "baton/Schedule/Sources.h"

namespace baton {

/// "%name" or "%name#1", as the source spells `value`; "" if that is not known.
std::string findSourceName(mlir::Value value, const Sources &sources);

/// Ops keep the comment lines just above them.
void printScript(llvm::raw_ostream &stream, mlir::ModuleOp script,
                 const Sources &sources);

} // namespace baton

#endif // BATON_SCHEDULE_SCRIPTTEXT_H
