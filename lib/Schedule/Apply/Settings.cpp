// Parses the user's settings for choices, and stores chosen values in a script.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Schedule/Settings.h"
#include "Knobs.h"
#include "baton/Target/Target.h"
#include "baton/TransformOps/Base.h"
#include "baton/TransformOps/ChoiceOps.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace baton;
using llvm::createStringError;

/// The first op to offer each name.
static llvm::MapVector<StringRef, Operation *> findChoices(ModuleOp script) {
  llvm::MapVector<StringRef, Operation *> ops;
  script->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (Knob::of(op) ||
        op->getName().getStringRef() == "transform.baton.choose")
      ops.try_emplace(op->getAttrOfType<StringAttr>("name"), op);
  });
  return ops;
}

static std::optional<Knob> findKnob(ModuleOp script, StringRef name) {
  Operation *op = findChoices(script).lookup(name);
  return op ? Knob::of(op) : std::nullopt;
}

static std::string suggest(StringRef name, ArrayRef<StringRef> known) {
  if (known.empty())
    return "it has none";
  StringRef nearest = findNearestName(name, known);
  if (!nearest.empty())
    return ("did you mean '" + nearest + "'?").str();
  return "it has " + llvm::join(known.take_front(20), ", ") +
         (known.size() > 20 ? " and more" : "");
}

static Attribute parseQuietly(StringRef text, MLIRContext *context) {
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  return parseAttribute(text, context);
}

static llvm::Error setKnob(const Knob &knob, StringRef text,
                           ChoiceValues &values) {
  Attribute parsed = parseQuietly(text, knob.getOp()->getContext());
  if (knob.getValues().empty()) {
    if (!parsed)
      return createStringError("'" + text + "' is not an MLIR attribute");
    knob.select(parsed);
    return llvm::Error::success();
  }
  for (int64_t value : knob.getValues()) {
    if (knob.format(value) == text || knob.getValue(parsed) == value) {
      values[knob.getName().str()] = value;
      return llvm::Error::success();
    }
  }
  return createStringError("'" + text + "' is not an option of '" +
                           knob.getName() + "', which has " +
                           knob.formatOptions());
}

llvm::Expected<ChoiceValues>
baton::readSettings(Script &script, ArrayRef<std::string> settings) {
  ChoiceValues values;
  if (settings.empty())
    return values;
  auto ops = findChoices(script.getModule());
  for (StringRef setting : settings) {
    auto [key, text] = setting.split('=');
    if (key.empty() || text.empty())
      return createStringError("expected name=value, not '" + setting + "'");
    Operation *op = ops.lookup(key);
    if (std::optional<Knob> knob = op ? Knob::of(op) : std::nullopt) {
      if (llvm::Error error = setKnob(*knob, text, values))
        return error;
      continue;
    }
    StringRef name = key.split('@').first;
    if (!ops.contains(name))
      return createStringError(
          "the script has no choice '" + name + "'; " +
          suggest(name, llvm::to_vector(llvm::make_first_range(ops))));
    if (text.getAsInteger(10, values[key.str()]))
      return createStringError("'" + key + "' takes an integer, not '" + text +
                               "'");
  }
  return values;
}

std::string baton::formatValue(const Script &script, StringRef key,
                               int64_t value) {
  std::optional<Knob> knob = findKnob(script.getModule(), key);
  return knob ? knob->format(value) : std::to_string(value);
}

/// Warns of a key in a `fix_choices` whose op no choice was about. Any other
/// key may go unused just because an earlier choice went another way.
static void checkFixedKeys(FixChoicesOp fix, const DenseSet<StringRef> &met,
                           ArrayRef<StringRef> keys) {
  auto getOpName = [](StringRef key) { return key.split('@').second; };
  auto ops = llvm::map_range(met, getOpName);
  DenseSet<StringRef> known(ops.begin(), ops.end());
  for (NamedAttribute entry : fix.getValues()) {
    StringRef op = getOpName(entry.getName());
    // A key may end in the number of its variant.
    if (op.empty() || llvm::isDigit(op.front()) || known.contains(op) ||
        known.contains(op.rsplit('.').first))
      continue;
    emitWarning(fix.getLoc())
        << "fixing '" << entry.getName().getValue()
        << "' had no effect: the script made no choice about an op '" << op
        << "' on this payload; " << suggest(entry.getName(), keys);
    return;
  }
}

LogicalResult baton::checkSettingsWereUsed(const Script &script,
                                           const Choices &choices) {
  DenseSet<StringRef> met;
  SmallVector<StringRef> keys;
  for (const Choice &choice : choices.met) {
    keys.push_back(choice.key);
    met.insert_range(ArrayRef<StringRef>{choice.key, choice.name});
    met.insert_range(choice.aliases);
  }
  if (auto main = script.getModule().lookupSymbol<transform::NamedSequenceOp>(
          mainSequence))
    for (FixChoicesOp fix : main.getOps<FixChoicesOp>())
      checkFixedKeys(fix, met, keys);
  if (choices.fixed.empty())
    return success();
  auto ops = findChoices(script.getModule());
  for (StringRef key : llvm::make_first_range(choices.fixed)) {
    if (met.contains(key))
      continue;
    if (Operation *op = ops.lookup(key)) {
      emitWarning(op->getLoc())
          << "setting '" << key
          << "' had no effect: the script did not reach it on this payload";
      continue;
    }
    Operation *op = ops.lookup(key.split('@').first);
    return emitError(op ? op->getLoc() : script.getModule().getLoc())
           << "the script made no choice '" << key << "' on this payload; "
           << suggest(key, keys);
  }
  return success();
}

ChoiceValues baton::getValues(const Choices &choices) {
  ChoiceValues values;
  for (const Choice &choice : choices.met)
    values[choice.key] = choice.value;
  return values;
}

Attribute baton::findStoredTarget(const Script &script) {
  if (auto main = script.getModule().lookupSymbol<transform::NamedSequenceOp>(
          mainSequence))
    for (auto annotate : main.getOps<transform::AnnotateOp>())
      if (annotate.getName() == targetAttribute && annotate.getParam())
        if (auto constant =
                annotate.getParam().getDefiningOp<transform::ParamConstantOp>())
          return constant.getValue();
  return nullptr;
}

/// Makes `main` begin by recording `target` on the payload.
static void storeTarget(transform::NamedSequenceOp main, const Target &target) {
  OwningOpRef<ModuleOp> carrier = ModuleOp::create(main.getLoc());
  target.attachTo(*carrier);
  NamedAttribute record = (*carrier)->getAttrs().front();
  auto builder = OpBuilder::atBlockBegin(&main.front());
  Value param = transform::ParamConstantOp::create(
      builder, main.getLoc(), builder.getType<transform::AnyParamType>(),
      record.getValue());
  transform::AnnotateOp::create(builder, main.getLoc(), main.getArgument(0),
                                record.getName(), param);
}

OwningOpRef<ModuleOp> baton::fixScript(const Script &script,
                                       const ChoiceValues &values,
                                       const Target *target) {
  OwningOpRef<ModuleOp> fixed = script.getModule().clone();
  ChoiceValues others = values;
  fixed->walk([&](Operation *op) {
    std::optional<Knob> knob = Knob::of(op);
    auto value = knob ? values.find(knob->getName().str()) : values.end();
    if (value == values.end())
      return;
    knob->select(knob->getOption(value->second));
    others.erase(value->first);
  });
  auto main = fixed->lookupSymbol<transform::NamedSequenceOp>(mainSequence);
  // Keep a target that is already stored, since the choices were made for it.
  if (target && !findStoredTarget(script))
    storeTarget(main, *target);
  if (!others.empty())
    storeChoices(main, others);
  return fixed;
}
