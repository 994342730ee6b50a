// Ops that leave a decision open to the user or the tuner.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/ChoiceOps.h"
#include "StructuredTargets.h"

#include "Extension.h"
#include "baton/Analysis/OpNames.h"
#include "baton/Analysis/Queries.h"
#include "baton/TransformOps/Choices.h"
#include "llvm/ADT/StringExtras.h"

#include <unordered_set>

using namespace mlir;
using namespace baton;

static ParseResult parseChoiceValues(OpAsmParser &parser,
                                     DictionaryAttr &values) {
  return parser.parseAttribute(values);
}

/// A tuned script has many values, and is easier to read with one on a line.
static void printChoiceValues(OpAsmPrinter &printer, Operation *,
                              DictionaryAttr values) {
  printer << '{';
  llvm::ListSeparator comma(",");
  for (NamedAttribute entry : values) {
    printer << StringRef(comma);
    printer.printNewline();
    printer << "  ";
    printer.printKeywordOrString(entry.getName());
    printer << " = ";
    printer.printAttributeWithoutType(entry.getValue());
  }
  printer.printNewline();
  printer << '}';
}

#define GET_OP_CLASSES
#include "baton/TransformOps/ChoiceOps.cpp.inc"

void baton::registerChoiceOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/ChoiceOps.cpp.inc"
      >();
}

namespace {
/// What one run of a script knows of its choices.
struct ChoiceState : transform::TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ChoiceState)

  explicit ChoiceState(transform::TransformState &state) : Extension(state) {}

  static ChoiceState &of(transform::TransformState &state) {
    auto *found = state.getExtension<ChoiceState>();
    return found ? *found : state.addExtension<ChoiceState>();
  }

  OpNames &getOpNames() {
    return opNames ? *opNames
                   : opNames.emplace(getTransformState().getTopLevel());
  }

  Choices *driver = nullptr;
  ChoiceValues fixedByScript;
  /// Created by `name_ops` or the first choice, before any chosen value can
  /// have affected the payload.
  std::optional<OpNames> opNames;
  /// The choices made so far, indexed by their key without its ".2" suffix.
  llvm::StringMap<std::vector<Choice>> variants;
};
} // namespace

void baton::attachChoices(transform::TransformState &state, Choices &choices) {
  ChoiceState::of(state).driver = &choices;
}

void baton::storeChoices(Operation *entrySequence, const ChoiceValues &values) {
  if (values.empty())
    return;
  Block &body = entrySequence->getRegion(0).front();
  auto builder = OpBuilder::atBlockBegin(&body);
  auto op = dyn_cast<FixChoicesOp>(body.front());
  if (!op)
    op = FixChoicesOp::create(builder, entrySequence->getLoc(),
                              builder.getDictionaryAttr({}));
  NamedAttrList merged;
  // A new value for a name overrides the old values for all keys with that
  // name.
  for (NamedAttribute old : op.getValues())
    if (!values.contains(old.getName().strref().split('@').first.str()))
      merged.push_back(old);
  for (const auto &[key, value] : values)
    merged.set(key, builder.getI64IntegerAttr(value));
  op.setValuesAttr(merged.getDictionary(op.getContext()));
}

LogicalResult ChooseOp::verify() {
  auto isAllowed = [](char c) {
    return llvm::isAlnum(c) || c == '_' || c == '.' || c == '-';
  };
  if (getName().empty() || !llvm::all_of(getName(), isAllowed))
    return mlir::emitError(getLoc(), "a choice's name consists of letters, "
                                     "digits, '_', '.' and '-'");
  return verifyClauses(*this, {{getOptionsAttr(), getOptionsParams()},
                               {getDefaultValueAttr(), getDefaultParams()},
                               {getAllowedAttr(), getAllowedParams()}});
}

static std::optional<int64_t> lookUp(const ChoiceValues &values,
                                     const Choice &choice) {
  for (const std::string &spelling : llvm::concat<const std::string>(
           ArrayRef(choice.key), choice.aliases, ArrayRef(choice.name)))
    if (auto found = values.find(spelling); found != values.end())
      return found->second;
  return std::nullopt;
}

/// Sets the key and value of `choice`, which already has its name, options and
/// default. `op` is the payload op that it is about, or null.
static void decide(Choice &choice, Operation *op,
                   transform::TransformState &state) {
  ChoiceState &known = ChoiceState::of(state);
  OpNames &opNames = known.getOpNames();
  choice.key = choice.name;
  if (op) {
    for (const std::string &name : opNames.get(op))
      choice.aliases.push_back(choice.name + "@" + name);
    choice.key = choice.aliases.front();
    choice.aliases.erase(choice.aliases.begin());
  }
  std::vector<Choice> &variants = known.variants[choice.key];
  for (const Choice &earlier : variants) {
    if (earlier.options == choice.options &&
        earlier.defaultValue == choice.defaultValue) {
      choice = earlier;
      return;
    }
  }
  if (!variants.empty())
    for (std::string &key :
         llvm::concat<std::string>(MutableArrayRef(choice.key), choice.aliases))
      key += (op ? "." : "@") + std::to_string(variants.size() + 1);

  choice.value =
      lookUp(known.fixedByScript, choice).value_or(choice.defaultValue);
  if (Choices *driver = known.driver) {
    if (op)
      choice.payloadLocation = op->getLoc();
    choice.work = estimateWork(op ? op : state.getTopLevel());
    if (std::optional<int64_t> fixed = lookUp(driver->fixed, choice))
      choice.value = *fixed;
    else if (driver->decide)
      choice.value = driver->decide(choice);
    driver->met.push_back(choice);
  }
  variants.push_back(choice);
}

/// Adds the value of `choice` to the options in the driver's record of it,
/// because a driver relies on finding it there.
static void admit(const Choice &choice, Choices *driver) {
  if (!driver)
    return;
  for (Choice &met : driver->met)
    if (met.key == choice.key && !llvm::is_contained(met.options, choice.value))
      met.options.push_back(choice.value);
}

DiagnosedSilenceableFailure
ChooseOp::apply(transform::TransformRewriter &,
                transform::TransformResults &results,
                transform::TransformState &state) {
  Choice choice{.name = getName().str(),
                .meaning = getMeaning().value_or("").str(),
                .scriptLocation = getLoc()};
  Integers options;
  DiagnosedSilenceableFailure status =
      evaluate(*this, state, getOptionsAttr(), getOptionsParams(), options);
  if (status.succeeded())
    status = evaluate(*this, state, getDefaultValueAttr(), getDefaultParams(),
                      choice.defaultValue);
  if (!status.succeeded())
    return status;

  Operation *op = nullptr;
  if (getTarget()) {
    auto ops = state.getPayloadOps(getTarget());
    if (ops.empty()) {
      setIntegers(results, getResult(), choice.defaultValue);
      return status;
    }
    op = *ops.begin();
  }

  // Insert the default in sorted position, because a search may assume that
  // adjacent options are similar.
  if (!llvm::is_contained(options, choice.defaultValue))
    options.insert(llvm::find_if(options,
                                 [&](int64_t option) {
                                   return option > choice.defaultValue;
                                 }),
                   choice.defaultValue);
  std::unordered_set<int64_t> offered;
  llvm::copy_if(options, std::back_inserter(choice.options),
                [&](int64_t option) { return offered.insert(option).second; });

  decide(choice, op, state);
  Integers allowed;
  if (!offered.contains(choice.value) && getAllowed()) {
    status =
        evaluate(*this, state, getAllowedAttr(), getAllowedParams(), allowed);
    if (!status.succeeded())
      return status;
    if (llvm::is_contained(allowed, choice.value)) {
      offered.insert(choice.value);
      admit(choice, ChoiceState::of(state).driver);
    }
  }
  if (!offered.contains(choice.value)) {
    InFlightDiagnostic error = mlir::emitError(getLoc())
                               << "'" << choice.key << "' is fixed at "
                               << choice.value << ", which is not among its "
                               << "options: " << formatIntegers(choice.options);
    if (!allowed.empty())
      error << "; it also allows values from " << std::ranges::min(allowed)
            << " to " << std::ranges::max(allowed);
    if (op)
      error.attachNote(op->getLoc())
          << "the choice is about this '" << op->getName() << "'";
    return DiagnosedSilenceableFailure::definiteFailure();
  }
  setIntegers(results, getResult(), choice.value);
  return status;
}

LogicalResult FixChoicesOp::verify() {
  for (NamedAttribute entry : getValues()) {
    auto value = dyn_cast<IntegerAttr>(entry.getValue());
    if (!value || !value.getType().isSignlessInteger(64))
      return mlir::emitError(getLoc()) << "the value of " << entry.getName()
                                       << " must be a 64-bit integer";
  }
  return success();
}

void FixChoicesOp::getEffects(Effects &effects) {
  getObservableEffects(*this, effects);
}

DiagnosedSilenceableFailure
FixChoicesOp::apply(transform::TransformRewriter &,
                    transform::TransformResults &,
                    transform::TransformState &state) {
  ChoiceValues &fixed = ChoiceState::of(state).fixedByScript;
  for (NamedAttribute entry : getValues())
    fixed[entry.getName().str()] = cast<IntegerAttr>(entry.getValue()).getInt();
  return DiagnosedSilenceableFailure::success();
}

void NameOpsOp::getEffects(Effects &effects) {
  getObservableEffects(*this, effects);
}

DiagnosedSilenceableFailure NameOpsOp::apply(transform::TransformRewriter &,
                                             transform::TransformResults &,
                                             transform::TransformState &state) {
  ChoiceState::of(state).getOpNames();
  return DiagnosedSilenceableFailure::success();
}
