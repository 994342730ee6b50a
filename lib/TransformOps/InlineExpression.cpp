// Expressions written inside a script op: their syntax.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/InlineExpression.h"
#include "ExpressionLists.h"

#include "llvm/ADT/StringExtras.h"

#include <cstring>

using namespace mlir;
using namespace baton;

/// The params among `mentions`, each once, in the order of their first mention.
static llvm::SetVector<StringRef> findParams(ArrayRef<StringRef> mentions) {
  return {llvm::from_range, llvm::make_filter_range(mentions, [](StringRef m) {
            return m.starts_with("%");
          })};
}

size_t baton::countParams(StringAttr text) {
  return findParams(Expression::findMentions(text)).size();
}

static bool usesDefinitions(StringRef text) { return text.contains('@'); }

/// The parser reveals a value's type only in the error for a type mismatch.
static Type findType(OpAsmParser &parser,
                     const OpAsmParser::UnresolvedOperand &operand) {
  Type type = getIntegersType(parser.getContext());
  ScopedDiagnosticHandler listen(parser.getContext(), [&](Diagnostic &error) {
    for (const DiagnosticArgument &part : error.getArguments())
      if (part.getKind() == DiagnosticArgument::DiagnosticArgumentKind::Type)
        type = part.getAsType();
  });
  SmallVector<Value, 1> unused;
  (void)parser.resolveOperand(operand, type, unused);
  return type;
}

/// Whether `location` has a string and then a parenthesis, which is how the
/// next op begins if it is in generic form. The parser cannot look that far
/// ahead, but its source ends in a null character.
static bool beginsGenericOp(SMLoc location) {
  const char *next = location.getPointer();
  if (*next != '"')
    return false;
  next += 1 + std::strcspn(next + 1, "\"\n");
  return *next == '"' && next[1 + std::strspn(next + 1, " ")] == '(';
}

namespace {
/// Adjacent string literals, joined by line breaks.
struct Literals {
  std::string text;
  /// Where each literal starts, in `text` and in the source.
  SmallVector<std::pair<size_t, SMLoc>> starts;

  void parse(OpAsmParser &parser) {
    for (std::string piece;;) {
      SMLoc start = parser.getCurrentLocation();
      if (!starts.empty() && beginsGenericOp(start))
        return;
      if (failed(parser.parseOptionalString(&piece)))
        return;
      if (!starts.empty())
        text += '\n';
      starts.emplace_back(text.size(), start);
      text += piece;
    }
  }

  /// Exact but for escapes, which only make the source longer than the text.
  SMLoc locate(size_t offset) const {
    auto [start, location] = *std::prev(llvm::partition_point(
        starts, [&](const auto &piece) { return piece.first <= offset; }));
    return SMLoc::getFromPointer(location.getPointer() + 1 + offset - start);
  }
};
} // namespace

static ParseResult parseLiterals(OpAsmParser &parser, std::string &text,
                                 UnresolvedOperands &params,
                                 ArrayRef<StringRef> given) {
  Literals literals;
  literals.parse(parser);
  if (literals.starts.empty())
    return parser.emitError(parser.getCurrentLocation(),
                            "expected a param, an integer, or an expression "
                            "in quotes");
  text = literals.text;
  auto report = [&](size_t offset, const Twine &message) {
    parser.emitError(literals.locate(offset), message);
  };
  if (!Expression::parse(text, report, given))
    return failure();
  for (StringRef mention : findParams(Expression::findMentions(text))) {
    auto [name, digits] = mention.split('#');
    SMLoc location = literals.locate(mention.data() - text.data());
    // The parser makes room for as many results as the number implies.
    uint16_t number = 0;
    if (!digits.empty() && digits.getAsInteger(10, number))
      return parser.emitError(location, "the result number is too large");
    // The name must outlive this call, and so belongs to the context.
    params.push_back(
        {location, parser.getBuilder().getStringAttr(name).strref(), number});
  }
  return success();
}

ParseResult baton::parseExpression(OpAsmParser &parser, StringAttr &text,
                                   UnresolvedOperands &params,
                                   SmallVectorImpl<Type> &types,
                                   ArrayRef<StringRef> given) {
  size_t first = params.size();
  std::string spelling;
  OpAsmParser::UnresolvedOperand param;
  int64_t integer = 0;
  if (OptionalParseResult found = parser.parseOptionalOperand(param);
      found.has_value()) {
    if (failed(*found))
      return failure();
    // MLIR's lexer takes the first half of the arrow for part of the name.
    if (param.name.ends_with("-") && succeeded(parser.parseOptionalGreater()))
      return parser.emitError(param.location,
                              "a record's field is an expression, and needs "
                              "quotes: \"%record->field\"");
    params.push_back(param);
    spelling = param.name.str();
    llvm::replace(spelling, '-', '_');
    if (param.number)
      spelling += "#" + std::to_string(param.number);
  } else if (found = parser.parseOptionalInteger(integer); found.has_value()) {
    if (failed(*found))
      return failure();
    spelling = std::to_string(integer);
  } else if (parseLiterals(parser, spelling, params, given)) {
    return failure();
  }
  text = usesDefinitions(spelling)
             ? StringAttr::get(spelling, getIntegersType(parser.getContext()))
             : parser.getBuilder().getStringAttr(spelling);
  types.resize(first);
  for (const OpAsmParser::UnresolvedOperand &own :
       llvm::drop_begin(params, first))
    types.push_back(findType(parser, own));

  if (failed(parser.parseOptionalKeyword("typed")))
    return success();
  return parser.parseCommaSeparatedList(
      OpAsmParser::Delimiter::Paren, [&]() -> ParseResult {
        Type type;
        if (parser.parseOperand(param) || parser.parseColonType(type))
          return failure();
        bool used = false;
        for (size_t i = first; i < params.size(); ++i) {
          if (params[i].name == param.name &&
              params[i].number == param.number) {
            types[i] = type;
            used = true;
          }
        }
        if (!used)
          return parser.emitError(param.location,
                                  "the expression does not use this param");
        return success();
      });
}

/// `text`, with what `write` makes of each of its mentions.
static std::string
rewriteMentions(StringRef text,
                function_ref<void(raw_ostream &, StringRef)> write) {
  std::string rewritten;
  llvm::raw_string_ostream stream(rewritten);
  for (StringRef mention : Expression::findMentions(text)) {
    write(stream << text.take_front(mention.begin() - text.begin()), mention);
    text = text.drop_front(mention.end() - text.begin());
  }
  stream << text;
  return rewritten;
}

void baton::printExpression(OpAsmPrinter &printer, Operation *op,
                            StringAttr text, ValueRange params, TypeRange) {
  llvm::SetVector<StringRef> names = findParams(Expression::findMentions(text));
  std::string renamed =
      rewriteMentions(text, [&](raw_ostream &stream, StringRef mention) {
        size_t position = llvm::find(names, mention) - names.begin();
        if (position < names.size() && names.size() == params.size())
          printer.printOperand(params[position], stream);
        else
          stream << mention;
      });

  int64_t integer = 0;
  if (!text.strref().getAsInteger(10, integer)) {
    printer << integer;
  } else if (isBareParam(text) && params.size() == 1) {
    printer << renamed;
  } else {
    llvm::interleave(
        llvm::split(renamed, '\n'),
        [&](StringRef line) { printer.printString(line); },
        [&] {
          printer.printNewline();
          printer << "    ";
        });
  }
}

bool baton::isBareParam(StringRef text) {
  return text.starts_with("%") &&
         llvm::is_contained(Expression::findMentions(text), text);
}

LogicalResult baton::verifyExpression(Operation *op, StringAttr text,
                                      ValueRange params,
                                      ArrayRef<StringRef> given) {
  auto report = [&](size_t, const Twine &message) {
    emitError(op->getLoc()) << "in \"" << text.strref() << "\": " << message;
  };
  std::optional<Expression> expression = Expression::parse(text, report, given);
  if (!expression)
    return failure();
  if (size_t named = expression->getParamNames().size(); named != params.size())
    return emitError(op->getLoc())
           << "\"" << text.strref() << "\" names " << named
           << " params, but is given " << params.size();
  if (usesDefinitions(text) && isa<NoneType>(text.getType()))
    return emitError(op->getLoc())
           << "\"" << text.strref() << "\" uses a definition, so it needs the "
           << "type " << getIntegersType(op->getContext());
  return success();
}

void baton::mapDefinitionUses(Operation *op,
                              function_ref<StringAttr(StringAttr)> map) {
  auto mapOne = [&](Attribute attribute) -> Attribute {
    auto text = dyn_cast<StringAttr>(attribute);
    if (!text || text.getType() != getIntegersType(op->getContext()))
      return attribute;
    auto write = [&](raw_ostream &stream, StringRef mention) {
      if (mention.consume_front("@"))
        stream << "@"
               << map(StringAttr::get(op->getContext(), mention)).strref();
      else
        stream << mention;
    };
    return StringAttr::get(rewriteMentions(text, write), text.getType());
  };
  mapInherentAttributes(op, mapOne);
}
