// Expressions written inside a script op: their syntax and evaluation.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/InlineExpression.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"

#include <cstring>

using namespace mlir;
using namespace baton;

static std::optional<Expression> parseQuietly(StringRef text) {
  return Expression::parse(text, [](size_t, const Twine &) {});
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
                                 UnresolvedOperands &params) {
  Literals literals;
  literals.parse(parser);
  if (literals.starts.empty())
    return parser.emitError(parser.getCurrentLocation(),
                            "expected a param, an integer, or an expression "
                            "in quotes");
  text = literals.text;
  std::optional<Expression> expression =
      Expression::parse(text, [&](size_t offset, const Twine &message) {
        parser.emitError(literals.locate(offset), message);
      });
  if (!expression)
    return failure();
  unsigned numResolved = 0;
  for (Expression::Mention mention : expression->getMentions()) {
    if (mention.param != numResolved)
      continue;
    ++numResolved;
    auto [name, digits] =
        StringRef(text).substr(mention.offset, mention.size).split('#');
    SMLoc location = literals.locate(mention.offset);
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
                                   SmallVectorImpl<Type> &types) {
  size_t first = params.size();
  std::string spelling;
  OpAsmParser::UnresolvedOperand param;
  int64_t integer = 0;
  if (OptionalParseResult found = parser.parseOptionalOperand(param);
      found.has_value()) {
    if (failed(*found))
      return failure();
    params.push_back(param);
    spelling = param.name.str();
    llvm::replace(spelling, '-', '_');
    if (param.number)
      spelling += "#" + std::to_string(param.number);
  } else if (found = parser.parseOptionalInteger(integer); found.has_value()) {
    if (failed(*found))
      return failure();
    spelling = std::to_string(integer);
  } else if (parseLiterals(parser, spelling, params)) {
    return failure();
  }
  text = parser.getBuilder().getStringAttr(spelling);
  types.resize(params.size(), getIntegersType(parser.getContext()));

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

void baton::printExpression(OpAsmPrinter &printer, Operation *op,
                            StringAttr text, ValueRange params, TypeRange) {
  std::optional<Expression> expression = parseQuietly(text);
  ArrayRef<Expression::Mention> mentions;
  if (expression && expression->getParamNames().size() == params.size())
    mentions = expression->getMentions();

  std::string renamed;
  llvm::raw_string_ostream stream(renamed);
  size_t done = 0;
  for (Expression::Mention mention : mentions) {
    stream << text.strref().slice(done, mention.offset);
    printer.printOperand(params[mention.param], stream);
    done = mention.offset + mention.size;
  }
  stream << text.strref().drop_front(done);

  int64_t integer = 0;
  if (!text.strref().getAsInteger(10, integer)) {
    printer << integer;
  } else if (mentions.size() == 1 && mentions.front().size == text.size()) {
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

  auto others = llvm::make_filter_range(params, [&](Value param) {
    return param.getType() != getIntegersType(op->getContext());
  });
  if (others.empty())
    return;
  printer << " typed(";
  llvm::interleaveComma(others, printer, [&](Value param) {
    printer << param << " : " << param.getType();
  });
  printer << ")";
}

static std::optional<Expression> parseOrReport(Operation *op, StringRef text) {
  return Expression::parse(text, [&](size_t, const Twine &message) {
    emitError(op->getLoc()) << "in \"" << text << "\": " << message;
  });
}

static LogicalResult verifyParams(Operation *op, const Expression &expression,
                                  StringRef text, ValueRange params) {
  size_t named = expression.getParamNames().size();
  if (named == params.size())
    return success();
  return emitError(op->getLoc()) << "\"" << text << "\" names " << named
                                 << " params, but is given " << params.size();
}

LogicalResult baton::verifyExpression(Operation *op, StringAttr text,
                                      ValueRange params) {
  std::optional<Expression> expression = parseOrReport(op, text);
  return expression ? verifyParams(op, *expression, text, params) : failure();
}

namespace {
struct ParsedExpressions : transform::TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ParsedExpressions)

  explicit ParsedExpressions(transform::TransformState &state)
      : Extension(state) {}

  DenseMap<StringAttr, Expression> byText;
};
} // namespace

/// Null after an error, which only an unverified op can have.
static const Expression *lookUp(Operation *op, transform::TransformState &state,
                                StringAttr text) {
  auto *parsed = state.getExtension<ParsedExpressions>();
  if (!parsed)
    parsed = &state.addExtension<ParsedExpressions>();
  auto found = parsed->byText.find(text);
  if (found != parsed->byText.end())
    return &found->second;
  std::optional<Expression> expression = parseOrReport(op, text);
  return expression ? &(parsed->byText[text] = std::move(*expression))
                    : nullptr;
}

/// Arrays are flattened, since a knob's option or an op's attribute may be one.
static bool readIntegers(ArrayRef<Attribute> attributes, Integers &values) {
  for (Attribute attribute : attributes) {
    if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
      Type type = integer.getType();
      llvm::APSInt value(integer.getValue(),
                         type.isUnsignedInteger() || type.isInteger(1));
      if (!value.isRepresentableByInt64())
        return false;
      values.push_back(value.getExtValue());
    } else if (auto dense = dyn_cast<DenseI64ArrayAttr>(attribute)) {
      llvm::append_range(values, dense.asArrayRef());
    } else if (auto array = dyn_cast<ArrayAttr>(attribute);
               !array || !readIntegers(array.getValue(), values)) {
      return false;
    }
  }
  return true;
}

std::string baton::describeExpression(transform::TransformState &state,
                                      StringAttr text, ValueRange params) {
  std::string description = "\"" + text.str() + "\"";
  llvm::replace(description, '\n', ' ');
  if (params.empty())
    return description;
  const Expression *expression = lookUp(state.getTopLevel(), state, text);
  llvm::raw_string_ostream stream(description);
  llvm::ListSeparator comma;
  stream << " with ";
  for (auto [name, param] : llvm::zip(expression->getParamNames(), params)) {
    stream << comma << name << " = ";
    if (Integers values; readIntegers(state.getParams(param), values))
      stream << formatIntegers(values);
    else
      llvm::interleaveComma(state.getParams(param), stream);
  }
  return description;
}

DiagnosedSilenceableFailure baton::evaluate(Operation *op,
                                            transform::TransformState &state,
                                            StringAttr text, ValueRange params,
                                            SmallVectorImpl<int64_t> &values) {
  const Expression *expression = lookUp(op, state, text);
  if (!expression || failed(verifyParams(op, *expression, text, params)))
    return DiagnosedSilenceableFailure::definiteFailure();
  auto fail = [&](const Twine &reason) {
    return emitSilenceableFailure(op->getLoc(),
                                  reason + ", in " +
                                      describeExpression(state, text, params));
  };

  SmallVector<Integers> arguments(params.size());
  for (auto [name, param, argument] :
       llvm::zip(expression->getParamNames(), params, arguments))
    if (!readIntegers(state.getParams(param), argument))
      return fail(name + " does not hold 64-bit integers");
  llvm::Expected<Integers> result = expression->evaluate(arguments);
  if (!result)
    return fail(toString(result.takeError()));
  values = std::move(*result);
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure baton::evaluate(Operation *op,
                                            transform::TransformState &state,
                                            StringAttr text, ValueRange params,
                                            int64_t &value) {
  Integers values;
  DiagnosedSilenceableFailure status =
      evaluate(op, state, text, params, values);
  if (!status.succeeded())
    return status;
  if (values.size() != 1)
    return emitSilenceableFailure(op->getLoc())
           << "expected one integer, but got " << formatIntegers(values)
           << " from " << describeExpression(state, text, params);
  value = values.front();
  return status;
}

void baton::setIntegers(transform::TransformResults &results, Value result,
                        ArrayRef<int64_t> values) {
  Type type = IntegerType::get(result.getContext(), 64);
  results.setParams(cast<OpResult>(result),
                    llvm::map_to_vector(values, [&](int64_t value) {
                      return Attribute(IntegerAttr::get(type, value));
                    }));
}
