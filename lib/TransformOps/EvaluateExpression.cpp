// Evaluates the expressions in script ops, on the values of params.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/DefinitionOps.h"
#include "baton/TransformOps/InlineExpression.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace baton;
using transform::TransformState;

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

static Attribute toAttribute(MLIRContext *context,
                             const ExpressionValue &value) {
  if (value.table)
    return ArrayAttr::get(
        context, llvm::map_to_vector(*value.table, [&](const Integers &row) {
          return Attribute(DenseI64ArrayAttr::get(context, row));
        }));
  if (!value.record)
    return DenseI64ArrayAttr::get(context, value.list);
  SmallVector<NamedAttribute> fields;
  for (const auto &[name, field] : *value.record)
    fields.emplace_back(name, toAttribute(context, field));
  return DictionaryAttr::get(context, fields);
}

SmallVector<Attribute> baton::toParams(MLIRContext *context,
                                       const ExpressionValue &value) {
  if (!value.isList())
    return {toAttribute(context, value)};
  return llvm::map_to_vector(value.list, [&](int64_t element) {
    return Attribute(IntegerAttr::get(IntegerType::get(context, 64), element));
  });
}

namespace {
/// What one run of a script has parsed and read so far.
class Cache : public TransformState::Extension {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Cache)

  explicit Cache(TransformState &state) : Extension(state) {}

  static Cache &of(TransformState &state) {
    auto *found = state.getExtension<Cache>();
    return found ? *found : state.addExtension<Cache>();
  }

  /// Null after an error, which only an unverified op can have.
  const Expression *parse(Operation *op, StringAttr text, ValueRange params,
                          const ExpressionValue::Record *given);
  const Definition *findDefinition(Operation *user, StringRef name);
  std::optional<ExpressionValue> read(ArrayRef<Attribute> attributes);

private:
  std::optional<ExpressionValue> readField(Attribute attribute);

  DenseMap<StringAttr, Expression> expressions;
  DenseMap<Attribute, ExpressionValue> records;
  /// For each module of sequences.
  DenseMap<Operation *, llvm::StringMap<Definition>> definitions;
  SymbolTableCollection symbols;
};
} // namespace

const Expression *Cache::parse(Operation *op, StringAttr text,
                               ValueRange params,
                               const ExpressionValue::Record *given) {
  if (auto found = expressions.find(text); found != expressions.end())
    return &found->second;
  SmallVector<StringRef> names;
  if (given)
    llvm::append_range(names, llvm::make_first_range(*given));
  if (failed(verifyExpression(op, text, params, names)))
    return nullptr;
  return &(expressions[text] =
               *Expression::parse(text, [](size_t, const Twine &) {}, names));
}

const Definition *Cache::findDefinition(Operation *user, StringRef name) {
  Operation *module = user->getParentOfType<ModuleOp>();
  llvm::StringMap<Definition> &known = definitions[module];
  if (auto found = known.find(name); found != known.end())
    return &found->second;
  std::optional<Definition> definition =
      getDefinition(findDefinitionOp(user, name, symbols));
  return definition ? &(known[name] = std::move(*definition)) : nullptr;
}

std::optional<ExpressionValue> Cache::readField(Attribute attribute) {
  auto rows = dyn_cast<ArrayAttr>(attribute);
  if (!rows || rows.empty() ||
      !llvm::all_of(rows, llvm::IsaPred<DenseI64ArrayAttr>))
    return read(attribute);
  auto table = std::make_shared<ExpressionValue::Table>();
  for (auto row : rows.getAsRange<DenseI64ArrayAttr>())
    table->emplace_back(row.asArrayRef());
  return ExpressionValue{.table = table};
}

std::optional<ExpressionValue> Cache::read(ArrayRef<Attribute> attributes) {
  auto fields = attributes.size() == 1
                    ? dyn_cast<DictionaryAttr>(attributes.front())
                    : nullptr;
  if (!fields) {
    ExpressionValue value;
    return readIntegers(attributes, value.list) ? std::optional(value)
                                                : std::nullopt;
  }
  if (auto found = records.find(fields); found != records.end())
    return found->second;
  auto record = std::make_shared<ExpressionValue::Record>();
  for (NamedAttribute field : fields) {
    std::optional<ExpressionValue> value = readField(field.getValue());
    if (!value)
      return std::nullopt;
    record->emplace(field.getName().str(), std::move(*value));
  }
  return records[fields] = {.record = record};
}

std::string baton::describeExpression(TransformState &state, StringAttr text,
                                      ValueRange params) {
  std::string description = "\"" + text.str() + "\"";
  llvm::replace(description, '\n', ' ');
  llvm::SetVector<StringRef> names(llvm::from_range,
                                   Expression::findMentions(text));
  names.remove_if([](StringRef name) { return name.starts_with("@"); });
  llvm::raw_string_ostream stream(description);
  StringRef separator = " with ";
  for (auto [name, param] : llvm::zip(names, params)) {
    stream << std::exchange(separator, ", ") << name << " = ";
    if (auto value = Cache::of(state).read(state.getParams(param)))
      stream << value->format();
    else
      llvm::interleaveComma(state.getParams(param), stream);
  }
  return description;
}

static DiagnosedSilenceableFailure fail(Operation *op, TransformState &state,
                                        StringAttr text, ValueRange params,
                                        const Twine &reason) {
  return emitSilenceableFailure(
      op->getLoc(), reason + ", in " + describeExpression(state, text, params));
}

DiagnosedSilenceableFailure
baton::evaluate(Operation *op, TransformState &state, StringAttr text,
                ValueRange params, ExpressionValue &value,
                const ExpressionValue::Record *given) {
  Cache &cache = Cache::of(state);
  const Expression *expression = cache.parse(op, text, params, given);
  if (!expression)
    return DiagnosedSilenceableFailure::definiteFailure();

  SmallVector<ExpressionValue> arguments;
  for (auto [name, param] : llvm::zip(expression->getParamNames(), params)) {
    std::optional<ExpressionValue> argument =
        cache.read(state.getParams(param));
    if (!argument)
      return fail(op, state, text, params,
                  name + " does not hold 64-bit integers");
    arguments.push_back(std::move(*argument));
  }
  auto find = [&](StringRef name) { return cache.findDefinition(op, name); };
  if (llvm::Error error =
          expression->evaluate({arguments, given, find}).moveInto(value))
    return fail(op, state, text, params, toString(std::move(error)));
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure baton::evaluate(Operation *op,
                                            TransformState &state,
                                            StringAttr text, ValueRange params,
                                            SmallVectorImpl<int64_t> &values) {
  ExpressionValue value;
  DiagnosedSilenceableFailure status = evaluate(op, state, text, params, value);
  if (status.succeeded() && !value.isList())
    return fail(op, state, text, params,
                "expected integers, but got " + value.format());
  values = std::move(value.list);
  return status;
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
