// Treats upstream's knobs and alternatives as choices.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Knobs.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/TuneExtension/TuneExtensionOps.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace baton;
using transform::tune::AlternativesOp;
using transform::tune::KnobOp;

static std::optional<int64_t> getInteger(Attribute attribute) {
  auto integer = dyn_cast<IntegerAttr>(attribute);
  if (!integer)
    return std::nullopt;
  if (integer.getType().isInteger(1) || integer.getType().isUnsignedInteger())
    return integer.getValue().tryZExtValue();
  return integer.getValue().trySExtValue();
}

Knob::Knob(Operation *op, SmallVector<Attribute> all) : op(op) {
  bool numeric = llvm::all_of(all, getInteger);
  DenseSet<Attribute> seen;
  for (Attribute option : all) {
    if (!seen.insert(option).second)
      continue;
    values.push_back(numeric ? *getInteger(option) : options.size());
    options.push_back(option);
  }
}

std::optional<Knob> Knob::of(Operation *op) {
  Builder builder(op);
  SmallVector<Attribute> options;
  auto appendIntegers = [&](auto integers) {
    for (int64_t integer : integers)
      options.push_back(builder.getI64IntegerAttr(integer));
  };
  if (auto knob = dyn_cast<KnobOp>(op)) {
    if (auto list = dyn_cast<ArrayAttr>(knob.getOptions()))
      llvm::append_range(options, list);
    else if (auto dense = dyn_cast<DenseI64ArrayAttr>(knob.getOptions()))
      appendIntegers(dense.asArrayRef());
    return Knob(op, options);
  }
  auto alternatives = dyn_cast<AlternativesOp>(op);
  if (!alternatives || alternatives.getSelectedRegionParam())
    return std::nullopt;
  appendIntegers(llvm::seq<int64_t>(op->getNumRegions()));
  return Knob(op, options);
}

StringRef Knob::getName() const {
  return op->getAttrOfType<StringAttr>("name");
}

Attribute Knob::getOption(int64_t value) const {
  const auto *found = llvm::find(values, value);
  return found == values.end() ? nullptr : options[found - values.begin()];
}

std::optional<int64_t> Knob::getValue(Attribute option) const {
  for (auto [known, value] : llvm::zip_equal(options, values))
    if (known == option || (option && getInteger(option) &&
                            getInteger(option) == getInteger(known)))
      return value;
  return std::nullopt;
}

std::string Knob::format(int64_t value) const {
  Attribute option = getOption(value);
  if (!option)
    return std::to_string(value);
  if (auto text = dyn_cast<StringAttr>(option))
    return text.str();
  std::string text;
  llvm::raw_string_ostream stream(text);
  option.print(stream, /*elideType=*/true);
  return text;
}

std::string Knob::formatOptions() const {
  return llvm::join(
      llvm::map_to_vector(values, [&](int64_t value) { return format(value); }),
      ", ");
}

Attribute Knob::getSelected() const {
  if (auto knob = dyn_cast<KnobOp>(op))
    return knob.getSelectedAttr();
  return cast<AlternativesOp>(op).getSelectedRegionAttrAttr();
}

void Knob::select(Attribute option) const {
  if (auto knob = dyn_cast<KnobOp>(op))
    knob.setSelectedAttr(option);
  else
    cast<AlternativesOp>(op).setSelectedRegionAttrAttr(
        cast_if_present<IntegerAttr>(option));
}

LogicalResult KnobSetter::before(const Step &step) {
  if (!isa<KnobOp, AlternativesOp>(step.op) || !met.insert(step.op).second)
    return success();
  std::optional<Knob> knob = Knob::of(step.op);
  if (!knob || (knob->getValues().empty() && knob->getSelected()))
    return success();

  Choice choice;
  choice.key = choice.name = knob->getName();
  auto fixed = choices.fixed.find(choice.key);
  bool isFixed = fixed != choices.fixed.end();
  if (knob->getValues().empty() ||
      (!knob->getSelected() && !isFixed && !choices.decide)) {
    InFlightDiagnostic error = emitError(step.op->getLoc())
                               << "nothing is selected for '" << choice.name
                               << "'; pass --set " << choice.name << "=VALUE";
    if (!knob->getValues().empty())
      error << " (one of " << knob->formatOptions()
            << "), or let 'baton tune' choose";
    return error;
  }
  choice.options = knob->getValues().vec();
  choice.scriptLocation = step.op->getLoc();
  std::optional<int64_t> selected = knob->getValue(knob->getSelected());
  if (knob->getSelected() && !selected && !isFixed)
    return emitError(step.op->getLoc())
           << knob->getSelected() << " is not an option of '" << choice.name
           << "', which has " << knob->formatOptions();
  choice.value = choice.defaultValue = selected.value_or(choice.options[0]);
  if (isFixed)
    choice.value = fixed->second;
  else if (choices.decide)
    choice.value = choices.decide(choice);

  Attribute option = knob->getOption(choice.value);
  if (!option)
    return emitError(step.op->getLoc())
           << choice.value << " is not an option of '" << choice.name
           << "', which has " << knob->formatOptions();
  knob->select(option);
  choices.met.push_back(std::move(choice));
  return success();
}
