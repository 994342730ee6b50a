// Cuts the text of an expression into tokens.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lexer.h"
#include "baton/Expression/Expression.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

static bool isNameCharacter(char c) { return isAlnum(c) || c == '_'; }

/// As in an SSA name, but for '-', which subtracts.
static bool isParamCharacter(char c) {
  return isNameCharacter(c) || c == '.' || c == '$';
}

bool baton::isParam(StringRef token) {
  return token.size() > 1 && token.front() == '%';
}

bool baton::isDefinition(StringRef token) {
  return token.size() > 1 && token.front() == '@';
}

bool baton::isName(StringRef token) {
  static constexpr StringLiteral keywords[] = {
      "and", "dynamic", "false", "for", "if", "in", "let", "not", "or", "true"};
  return !token.empty() && isNameCharacter(token.front()) &&
         !isDigit(token.front()) && !is_contained(keywords, token);
}

StringRef baton::lex(StringRef text) {
  text = text.drop_while(isSpace);
  if (text.empty())
    return text;
  if (isNameCharacter(text.front()))
    return text.take_while(isNameCharacter);
  if (text.front() == '@')
    return text.take_front(
        1 + text.drop_front().take_while(isParamCharacter).size());
  if (text.front() == '%') {
    size_t size = 1 + text.drop_front().take_while(isParamCharacter).size();
    if (size > 1 && text.drop_front(size).starts_with("#"))
      if (size_t digits = text.drop_front(size + 1).take_while(isDigit).size())
        size += 1 + digits;
    return text.take_front(size);
  }
  if (!isASCII(text.front()))
    return text.take_until([](char c) { return isASCII(c); });
  bool paired =
      is_contained({"==", "!=", "<=", ">=", "->"}, text.take_front(2));
  return text.take_front(paired ? 2 : 1);
}

SmallVector<StringRef> baton::Expression::findMentions(StringRef text) {
  SmallVector<StringRef> mentions;
  for (StringRef token; !(token = lex(text)).empty();
       text = text.drop_front(token.end() - text.begin()))
    if (isParam(token) || isDefinition(token))
      mentions.push_back(token);
  return mentions;
}

bool baton::Expression::isName(StringRef text) {
  return baton::isName(text) && lex(text) == text;
}
