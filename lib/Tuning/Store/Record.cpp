// Trials as lines of JSON.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Record.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Format.h"

#include <cmath>

using namespace llvm;
using namespace baton;

static constexpr unsigned maxDepth = 64;

bool Key::compilesLike(const Key &other) const {
  return std::tie(baton, payload, script, target, threads) ==
         std::tie(other.baton, other.payload, other.script, other.target,
                  other.threads);
}

static constexpr std::pair<StringLiteral, std::string Key::*> keyTexts[] = {
    {"baton", &Key::baton},     {"entry", &Key::entry},
    {"payload", &Key::payload}, {"script", &Key::script},
    {"target", &Key::target},   {"cpu", &Key::cpu},
    {"shapes", &Key::shapes},   {"machine", &Key::machine}};

json::Value baton::toJSON(const Key &key) {
  json::Object object{{"threads", key.threads}};
  for (auto [name, text] : keyTexts)
    object[name] = json::fixUTF8(key.*text);
  return object;
}

bool baton::fromJSON(const json::Value &value, Key &key, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("threads", key.threads) &&
         all_of(keyTexts, [&](auto field) {
           return object.map(field.first, key.*field.second);
         });
}

static void writeNumber(json::OStream &out, double number,
                        const char *style = "%.6g") {
  out.rawValue([&](raw_ostream &stream) { stream << format(style, number); });
}

static void writeField(json::OStream &out, StringRef name, double number,
                       const char *style = "%.6g") {
  if (number <= 0)
    return;
  out.attributeBegin(name);
  writeNumber(out, number, style);
  out.attributeEnd();
}

static void writeField(json::OStream &out, StringRef name, Interval interval) {
  out.attributeArray(name, [&] {
    for (double number : {interval.low, interval.median, interval.high})
      writeNumber(out, number);
  });
}

static void writeDecision(json::OStream &out, Decision decision) {
  const Offer &offer = *decision.offer;
  out.array([&] {
    out.value(json::fixUTF8(offer.key));
    out.value(decision.value);
    out.value(offer.defaultValue);
    out.value(offer.options);
    out.value(int64_t(std::min(offer.work, 1e18)));
    if (!offer.labels.empty())
      out.value(json::Array(map_range(offer.labels, json::fixUTF8)));
  });
}

std::string baton::formatRecord(const Key &key, const Trial &trial) {
  std::string line;
  raw_string_ostream stream(line);
  json::OStream out(stream);
  out.object([&] {
    out.attribute("version", recordVersion);
    out.attribute("outcome", getName(trial.outcome));
    writeField(out, "seconds", trial.seconds);
    writeField(out, "score", trial.score);
    if (trial.code)
      out.attribute("code", utohexstr(trial.code, /*LowerCase=*/true, 16));
    if (!trial.message.empty())
      out.attribute("message", json::fixUTF8(trial.message));
    if (!trial.limits.empty())
      out.attribute("limits", trial.limits);
    if (const std::optional<Final> &final = trial.final)
      out.attributeObject("final", [&] {
        writeField(out, "seconds", final->seconds);
        if (final->speedup)
          writeField(out, "speedup", *final->speedup);
        writeField(out, "confidence", final->confidence);
        writeField(out, "best_score", final->bestScore);
      });
    out.attributeArray("choices", [&] {
      for (Decision decision : trial.point)
        writeDecision(out, decision);
    });
    writeField(out, "time", trial.time, "%.3f");
    out.attribute("key", toJSON(key));
  });
  return line + "\n";
}

/// `text` up to the end of its first list or object, or all of it if that has
/// no end. Nothing if it nests too deeply.
static std::optional<StringRef> takeBracketed(StringRef text) {
  unsigned depth = 0;
  for (size_t index = 0; index < text.size(); ++index) {
    char c = text[index];
    if (c == '"')
      for (++index; index < text.size() && text[index] != '"'; ++index)
        index += text[index] == '\\';
    else if ((c == '[' || c == '{') && ++depth > maxDepth)
      return std::nullopt;
    else if ((c == ']' || c == '}') && depth-- <= 1)
      return text.take_front(index + 1);
  }
  return text;
}

Expected<json::Value> baton::parseJSON(StringRef text) {
  if (!takeBracketed(text))
    return createStringError("it nests more than " + Twine(maxDepth) + " deep");
  return json::parse(text);
}

/// A missing number is 0. The range keeps ratios and logarithms finite.
static bool readNumber(const json::Value *value, double &number) {
  number = value ? value->getAsNumber().value_or(-1) : 0;
  return number == 0 || (number >= 1e-30 && number <= 1e30);
}

static bool readInterval(const json::Value *value, Interval &interval) {
  const json::Array *list = value ? value->getAsArray() : nullptr;
  return list && list->size() == 3 && readNumber(&(*list)[0], interval.low) &&
         readNumber(&(*list)[1], interval.median) &&
         readNumber(&(*list)[2], interval.high) && interval.median > 0;
}

static bool readFinal(const json::Object *object, Final &final) {
  return object && readInterval(object->get("seconds"), final.seconds) &&
         (!object->get("speedup") ||
          readInterval(object->get("speedup"), final.speedup.emplace())) &&
         readNumber(object->get("confidence"), final.confidence) &&
         readNumber(object->get("best_score"), final.bestScore);
}

static bool readDecision(const json::Value &value, Point &point) {
  const json::Array *list = value.getAsArray();
  if (!list || list->size() < 5)
    return false;
  json::Path::Root root;
  Offer offer;
  int64_t chosen = 0;
  if (!fromJSON((*list)[0], offer.key, root) ||
      !fromJSON((*list)[1], chosen, root) ||
      !fromJSON((*list)[2], offer.defaultValue, root) ||
      !fromJSON((*list)[3], offer.options, root) ||
      !readNumber(&(*list)[4], offer.work) ||
      (list->size() > 5 && !fromJSON((*list)[5], offer.labels, root)) ||
      !is_contained(offer.options, chosen) ||
      !is_contained(offer.options, offer.defaultValue))
    return false;
  point.push_back({Offer::intern(std::move(offer)), chosen});
  return true;
}

/// A fast path. Most of a database repeats the same few decisions, so each is
/// parsed only once. If the choices are formatted as Baton writes them, fills
/// in `point`, and returns `line` with the choices replaced by null.
static std::optional<std::string> extractPoint(StringRef line, Point &point) {
  static StringMap<Decision> known;
  constexpr StringLiteral opening = "\"choices\":[";
  auto [before, rest] = line.split(opening);
  do {
    StringRef text = takeBracketed(rest).value_or("");
    rest = rest.drop_front(text.size());
    if (auto found = known.find(text); found != known.end()) {
      point.push_back(found->second);
      continue;
    }
    std::optional<json::Value> value = expectedToOptional(json::parse(text));
    if (!value || !readDecision(*value, point))
      return std::nullopt;
    known.try_emplace(text, point.back());
  } while (rest.consume_front(","));
  if (!rest.consume_front("]"))
    return std::nullopt;
  return (before + opening.drop_back() + "null" + rest).str();
}

/// Returns the name of the field that is missing or malformed, or "".
static StringRef readTrial(const json::Object &object, Trial &trial) {
  std::optional<Outcome> outcome =
      parseOutcome(object.getString("outcome").value_or(""));
  if (!outcome)
    return "outcome";
  trial.outcome = *outcome;
  bool isOk = outcome == Outcome::Ok;
  if (!readNumber(object.get("seconds"), trial.seconds))
    return "seconds";
  if (!readNumber(object.get("score"), trial.score) || (isOk && !trial.score))
    return "score";
  if (!readNumber(object.get("time"), trial.time))
    return "time";
  if (object.getString("code").value_or("0").getAsInteger(16, trial.code) ||
      (isOk && !trial.code))
    return "code";
  trial.message = object.getString("message").value_or("");
  trial.limits = object.getString("limits").value_or("");
  if (const json::Value *final = object.get("final"))
    if (!isOk || !readFinal(final->getAsObject(), trial.final.emplace()))
      return "final";
  // Avoid `getNull`: GCC misreads its return value from a Clang-built LLVM.
  if (const json::Value *listed = object.get("choices");
      !trial.point.empty() && listed && listed->kind() == json::Value::Null)
    return "";
  const json::Array *choices = object.getArray("choices");
  if (!choices)
    return "choices";
  trial.point.clear();
  for (const json::Value &choice : *choices)
    if (!readDecision(choice, trial.point))
      return "choices";
  return "";
}

Expected<Record> baton::parseRecord(StringRef line) {
  Record record;
  std::optional<std::string> rest = extractPoint(line, record.trial.point);
  if (!rest)
    record.trial.point.clear();
  Expected<json::Value> value = parseJSON(rest ? *rest : line);
  if (!value) {
    consumeError(value.takeError());
    return createStringError("it is not a whole record");
  }
  const json::Object *object = value->getAsObject();
  std::optional<int64_t> version =
      object ? object->getInteger("version") : std::nullopt;
  if (!version)
    return createStringError("it has no 'version'");
  if (version != recordVersion)
    return createStringError("its format is version " + Twine(*version) +
                             ", which this Baton does not know");
  json::Path::Root root;
  const json::Value *key = object->get("key");
  StringRef malformed = key && fromJSON(*key, record.key, root)
                            ? readTrial(*object, record.trial)
                            : "key";
  if (!malformed.empty())
    return createStringError("its '" + malformed + "' is missing or malformed");
  return record;
}
