// Describes the host or a named CPU, and records it on a module.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Target/Target.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Threading.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace mlir;
using baton::Target;
using llvm::createStringError;

namespace {
constexpr int64_t kib = 1024, mib = kib * kib;

struct Number {
  StringLiteral name;
  int64_t Target::*field;
  int64_t least, most;
};
constexpr Number numbers[] = {{"vector_bits", &Target::vectorBits, 64, 4096},
                              {"registers", &Target::vectorRegisters, 4, 1024},
                              {"l1", &Target::l1, kib, mib * mib},
                              {"l2", &Target::l2, kib, mib * mib},
                              {"l3", &Target::l3, kib, mib * mib},
                              {"cores", &Target::cores, 1, 65536},
                              {"threads", &Target::threads, 1, 65536}};

/// LLVM's cost model gives every x86 CPU the same caches, so these are the
/// families' usual ones. The first prefix that matches counts.
struct Caches {
  StringLiteral prefix;
  int64_t l1, l2, l3;
};
constexpr Caches usualCaches[] = {
    {"znver5", 48 * kib, mib, 32 * mib},
    {"znver4", 32 * kib, mib, 32 * mib},
    {"znver", 32 * kib, 512 * kib, 16 * mib},
    {"skylake-avx512", 32 * kib, mib, 16 * mib},
    {"cascadelake", 32 * kib, mib, 16 * mib},
    {"x86-64-v4", 32 * kib, mib, 16 * mib},
    {"icelake-server", 48 * kib, 1280 * kib, 16 * mib},
    {"alderlake", 48 * kib, 1280 * kib, 16 * mib},
    {"raptorlake", 48 * kib, 2 * mib, 16 * mib},
    {"sapphirerapids", 48 * kib, 2 * mib, 32 * mib},
    {"emeraldrapids", 48 * kib, 2 * mib, 32 * mib},
    {"graniterapids", 48 * kib, 2 * mib, 32 * mib},
    {"neoverse", 64 * kib, mib, 16 * mib},
    {"apple-m", 128 * kib, 4 * mib, 8 * mib},
    {"", 32 * kib, 256 * kib, 8 * mib}};

using Features = llvm::StringMap<bool>;
} // namespace

static std::optional<int64_t> parseSize(StringRef text) {
  int64_t unit = text.consume_back("K")   ? kib
                 : text.consume_back("M") ? mib
                                          : 1;
  int64_t count = 0, size = 0;
  if (text.getAsInteger(10, count) || llvm::MulOverflow(count, unit, size))
    return std::nullopt;
  return size;
}

/// Stores `features`, and the vector registers that they imply.
static void setFeatures(Target &target, const Features &features) {
  SmallVector<std::string> spelt;
  for (const auto &feature : features)
    spelt.push_back((feature.second ? "+" : "-") + feature.first().str());
  llvm::sort(spelt);
  target.features = llvm::join(spelt, ",");

  bool avx512 = features.lookup("avx512f");
  target.vectorBits = avx512 ? 512 : features.lookup("avx") ? 256 : 128;
  target.vectorRegisters =
      avx512 || !llvm::Triple(target.triple).isX86() ? 32 : 16;
}

static llvm::Error addFeatures(Target &target, StringRef added) {
  Features features;
  auto record = [&](StringRef feature) {
    features[feature.drop_front()] = feature.front() == '+';
  };
  for (StringRef feature : llvm::split(target.features, ','))
    if (!feature.empty())
      record(feature);
  SmallVector<StringRef> list;
  added.split(list, ',', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  for (StringRef feature : list) {
    if (feature.size() < 2 || !StringRef("+-").contains(feature.front()))
      return createStringError("the feature '" + feature +
                               "' must be a name after '+' or '-'");
    record(feature);
    if (llvm::Triple(target.triple).isX86())
      llvm::X86::updateImpliedFeatures(feature.drop_front(),
                                       feature.front() == '+', features);
  }
  setFeatures(target, features);
  return llvm::Error::success();
}

static Target describe(const llvm::Triple &triple, StringRef cpu) {
  const Caches *caches = llvm::find_if(usualCaches, [&](const Caches &family) {
    return cpu.starts_with(family.prefix);
  });
  static const int cores = std::max(1, llvm::get_physical_cores());
  return {.triple = triple.str(),
          .cpu = cpu.str(),
          .l1 = caches->l1,
          .l2 = caches->l2,
          .l3 = caches->l3,
          .cores = cores};
}

/// Linux knows the caches that one core can reach, where `sysconf` may give
/// those of the whole socket.
static void readHostCaches(Target &target) {
  auto read = [](int index, StringRef name) {
    auto file = llvm::MemoryBuffer::getFileAsStream(
        "/sys/devices/system/cpu/cpu0/cache/index" + Twine(index) + "/" + name);
    return file ? (*file)->getBuffer().trim().str() : std::string();
  };
  for (int index = 0;; ++index) {
    std::string level = read(index, "level");
    if (level.empty())
      break;
    std::optional<int64_t> size = parseSize(read(index, "size"));
    if (!size || *size < kib || read(index, "type") == "Instruction")
      continue;
    for (const Number &number : numbers)
      if (number.name == "l" + level)
        target.*number.field = *size;
  }
}

static const Target &getHost() {
  static const Target host = [] {
    Target target = describe(llvm::Triple(llvm::sys::getProcessTriple()),
                             llvm::sys::getHostCPUName());
    setFeatures(target, llvm::sys::getHostCPUFeatures());
    readHostCaches(target);
    return target;
  }();
  return host;
}

static llvm::Expected<Target> describeNamed(StringRef cpu) {
  llvm::Triple triple(getHost().triple);
  // LLVM lists this name for AArch64 alone, but it means no other architecture.
  if (cpu == "generic" && triple.isX86())
    cpu = "x86-64";
  SmallVector<StringRef> features;
  if (llvm::X86::parseArchX86(cpu, /*Only64Bit=*/true) != llvm::X86::CK_None) {
    triple.setArch(llvm::Triple::x86_64);
    llvm::X86::getFeaturesForCPU(cpu, features, /*NeedPlus=*/true);
  } else if (auto info = llvm::AArch64::parseCpu(cpu)) {
    triple.setArch(llvm::Triple::aarch64);
    std::vector<StringRef> extensions;
    llvm::AArch64::getExtensionFeatures(info->getImpliedExtensions(),
                                        extensions);
    llvm::append_range(features, extensions);
  } else {
    return createStringError("unknown CPU '" + cpu +
                             "'; give LLVM's name for an x86-64 or AArch64 "
                             "CPU, such as x86-64-v3, znver4 or neoverse-n1");
  }
  Target target = describe(triple, cpu);
  if (llvm::Error error = addFeatures(target, llvm::join(features, ",")))
    return error;
  return target;
}

static llvm::Error setNumber(Target &target, StringRef name,
                             std::optional<int64_t> value) {
  const Number *number = llvm::find_if(
      numbers, [&](const Number &known) { return known.name == name; });
  if (number == std::end(numbers)) {
    std::string names;
    for (const Number &known : numbers)
      names += known.name.str() + ", ";
    return createStringError("unknown target property '" + name +
                             "'; there are " + names + "and features");
  }
  if (!value || *value < number->least || *value > number->most)
    return createStringError("'" + name + "' must be an integer from " +
                             Twine(number->least) + " to " +
                             Twine(number->most));
  if (number->field == &Target::vectorBits && !llvm::isPowerOf2_64(*value))
    return createStringError("'vector_bits' must be a power of two");
  target.*number->field = *value;
  return llvm::Error::success();
}

llvm::Expected<Target> Target::get(StringRef cpu,
                                   ArrayRef<std::string> overrides) {
  llvm::Expected<Target> target =
      cpu.empty() || cpu == "native" ? getHost() : describeNamed(cpu);
  if (!target)
    return target;
  if (llvm::Error error = target->amend(overrides))
    return error;
  return target;
}

llvm::Error Target::amend(ArrayRef<std::string> overrides) {
  // Apply features first, because they reset the vector size and register
  // count.
  for (StringRef text : overrides)
    if (text.consume_front("features="))
      if (llvm::Error error = addFeatures(*this, text))
        return error;
  for (StringRef text : overrides) {
    auto [name, value] = text.split('=');
    if (!text.starts_with("features="))
      if (llvm::Error error = setNumber(*this, name, parseSize(value)))
        return error;
  }
  return llvm::Error::success();
}

/// What a record leaves out is taken from its CPU, or else from the host.
static llvm::Expected<Target> readRecord(Attribute attribute) {
  auto record = dyn_cast<DictionaryAttr>(attribute);
  if (!record)
    return createStringError("expected a dictionary");
  auto isText = [](StringRef name) {
    return name == "triple" || name == "cpu" || name == "features";
  };
  for (NamedAttribute entry : record)
    if (isText(entry.getName()) && !isa<StringAttr>(entry.getValue()))
      return createStringError("'" + entry.getName().strref() +
                               "' must be a string");

  auto triple = record.getAs<StringAttr>("triple");
  auto cpu = record.getAs<StringAttr>("cpu");
  auto features = record.getAs<StringAttr>("features");
  Target target;
  if (triple && cpu && features && record.size() == 3 + std::size(numbers)) {
    // A complete record, which is the usual case, needs no lookup.
    target = {triple.str(), cpu.str(), features.str()};
  } else {
    if (llvm::Error error =
            Target::get(cpu ? cpu.strref() : "").moveInto(target))
      return error;
    if (triple) {
      if (llvm::Triple(triple.strref()).getArch() !=
          llvm::Triple(target.triple).getArch())
        return createStringError("'triple' needs a 'cpu' of its architecture");
      target.triple = triple.str();
    }
    if (features)
      if (llvm::Error error = addFeatures(target, features))
        return error;
  }
  for (NamedAttribute entry : record) {
    if (isText(entry.getName()))
      continue;
    auto value = dyn_cast<IntegerAttr>(entry.getValue());
    if (llvm::Error error =
            setNumber(target, entry.getName(),
                      value ? value.getValue().trySExtValue() : std::nullopt))
      return error;
  }
  return target;
}

FailureOr<Target> Target::of(Operation *op) {
  for (; op; op = op->getParentOp()) {
    Attribute record =
        isa<ModuleOp>(op) ? op->getDiscardableAttr(targetAttribute) : nullptr;
    if (!record)
      continue;
    llvm::Expected<Target> target = readRecord(record);
    if (!target)
      return emitError(op->getLoc()) << "malformed '" << targetAttribute
                                     << "': " << toString(target.takeError());
    return std::move(*target);
  }
  return Target(getHost());
}

void Target::attachTo(ModuleOp module) const {
  Builder builder(module);
  NamedAttrList record;
  record.set("triple", builder.getStringAttr(triple));
  record.set("cpu", builder.getStringAttr(cpu));
  record.set("features", builder.getStringAttr(features));
  for (const Number &number : numbers)
    record.set(number.name, builder.getI64IntegerAttr(this->*number.field));
  module->setAttr(targetAttribute, record.getDictionary(module.getContext()));
}
