// Cuts the text of an expression into tokens.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXPRESSION_LEXER_H
#define BATON_LIB_EXPRESSION_LEXER_H

#include "llvm/ADT/StringRef.h"

namespace baton {

/// The first token of `text`; an empty one at its end.
llvm::StringRef lex(llvm::StringRef text);

/// `%param`, `@definition`, and a name that is no keyword.
bool isParam(llvm::StringRef token);
bool isDefinition(llvm::StringRef token);
bool isName(llvm::StringRef token);

} // namespace baton

#endif // BATON_LIB_EXPRESSION_LEXER_H
