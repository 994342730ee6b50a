// Trials as a page of HTML: the data that fills in ReportPage.html.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Effects.h"
#include "baton/Tuning/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Mustache.h"
#include <cmath>

using namespace llvm;
using namespace baton;

static constexpr unsigned char pageBytes[] = {
#embed "ReportPage.html"
};

/// Beyond these, more marks would only make the page slow.
static constexpr size_t maxDots = 2000, maxRejections = 50;
/// Seconds. A longer gap between two trials is taken to separate two runs.
static constexpr double longestGap = 60;
/// The chart shows times up to this many times the best.
static constexpr double chartRange = 4;

static std::string toText(StringRef bytes) { return json::fixUTF8(bytes); }

static std::string toFixed(double number, int decimals) {
  return formatv(("{0:f" + itostr(decimals) + "}").c_str(), number);
}

static json::Value describeWinner(const Trial *best) {
  if (!best)
    return nullptr;
  json::Object winner{{"time", formatSeconds(best->seconds)},
                      {"choices", toText(describe(best->point))}};
  if (best->final && best->final->speedup && !isDefault(best->point)) {
    Interval speedup = *best->final->speedup;
    winner["speedup"] =
        json::Object{{"median", toFixed(speedup.median, 3)},
                     {"low", toFixed(speedup.low, 3)},
                     {"high", toFixed(speedup.high, 3)},
                     {"confidence", toFixed(100 * best->final->confidence, 0)}};
  }
  return winner;
}

static json::Value describeChart(const History &history) {
  struct Mark {
    const Trial *trial;
    double score, elapsed = 0;
  };
  std::vector<Mark> marks;
  for (const Trial &trial : history.getTrials())
    if (trial.seconds > 0 && history.getScore(trial) > 0)
      marks.push_back({&trial, history.getScore(trial)});
  if (marks.empty())
    return nullptr;
  sort(marks, [](const Mark &a, const Mark &b) {
    return std::tie(a.trial->time, a.score) < std::tie(b.trial->time, b.score);
  });
  double low = INFINITY, high = 0, span = 0;
  for (auto [index, mark] : enumerate(marks)) {
    if (index > 0)
      span +=
          std::min(mark.trial->time - marks[index - 1].trial->time, longestGap);
    mark.elapsed = span;
    low = std::min(low, mark.score);
    high = std::max(high, mark.score);
  }
  high = std::clamp(high, 1.02 * low,
                    std::max(chartRange * low, marks.front().score));
  span = std::max(span, 0.1);

  constexpr double left = 85, width = 850, top = 12, height = 240;
  auto getX = [&](double elapsed) { return left + width * elapsed / span; };
  auto getY = [&](double score) {
    return top + height * std::log(high / std::min(score, high)) /
                     std::log(high / low);
  };
  json::Array ticks, dots;
  for (double step : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    double score = low * std::pow(high / low, step);
    ticks.push_back(json::Object{{"x", toFixed(getX(step * span), 1)},
                                 {"y", toFixed(getY(score), 1)},
                                 {"time", formatSeconds(score)},
                                 {"elapsed", toFixed(step * span, 2)}});
  }
  for (size_t i = 0; i < marks.size(); i += divideCeil(marks.size(), maxDots))
    dots.push_back(
        json::Object{{"x", toFixed(getX(marks[i].elapsed), 1)},
                     {"y", toFixed(getY(marks[i].score), 1)},
                     {"time", formatSeconds(marks[i].score)},
                     {"choices", toText(describe(marks[i].trial->point))}});
  double best = marks.front().score;
  std::string path = formatv("M{0} {1}", left, getY(best));
  for (const Mark &mark : marks)
    if (mark.score < best)
      path += formatv("H{0}V{1}", getX(mark.elapsed), getY(best = mark.score));
  return json::Object{{"left", toFixed(left, 0)},
                      {"right", toFixed(left + width, 0)},
                      {"ticks", std::move(ticks)},
                      {"dots", std::move(dots)},
                      {"path", path + "H" + toFixed(left + width, 0)}};
}

static json::Value describeEffect(const Effect &effect,
                                  const ChoiceValues &chosen) {
  double fastest = INFINITY;
  for (const Effect::Option &option : make_second_range(effect.options))
    if (!option.scores.empty())
      fastest = std::min(fastest, option.scores.front());
  auto winner = chosen.find(effect.key);
  json::Array options;
  for (const auto &[value, option] : effect.options) {
    json::Object row{
        {"label", toText(option.label)},
        {"isChosen", winner != chosen.end() && winner->second == value},
        {"isDefault", option.isDefault},
        {"trials", utostr(option.trials)}};
    if (ArrayRef<double> scores = option.scores; !scores.empty())
      row["times"] =
          json::Object{{"median", formatSeconds(scores[scores.size() / 2])},
                       {"best", formatSeconds(scores.front())},
                       {"share", toFixed(100 * fastest / scores.front(), 1)}};
    options.push_back(std::move(row));
  }
  json::Object table{{"key", toText(effect.key)},
                     {"options", std::move(options)}};
  if (effect.widestRatio > 1)
    table["alone"] = json::Object{{"ratio", toFixed(effect.widestRatio, 2)}};
  return table;
}

static json::Value describeRejections(const History &history) {
  std::vector<Rejection> all = findRejections(history);
  if (all.empty())
    return nullptr;
  json::Array rows;
  for (auto [example, count] : ArrayRef(all).take_front(maxRejections))
    rows.push_back(json::Object{{"trials", utostr(count)},
                                {"outcome", getName(example->outcome)},
                                {"reason", toText(example->message)},
                                {"choices", toText(describe(example->point))}});
  json::Object table{{"rows", std::move(rows)}};
  if (all.size() > maxRejections)
    table["omitted"] =
        json::Object{{"count", utostr(all.size() - maxRejections)}};
  return table;
}

static json::Value describeHistory(const Key &key, const History &history) {
  const Trial *best = history.getBest();
  ChoiceValues chosen = best ? getValues(best->point) : ChoiceValues();
  json::Array effects, inert;
  for (const Effect &effect : findEffects(history)) {
    if (effect.changesNothing())
      inert.push_back(json::Object{{"key", toText(effect.key)},
                                   {"pairs", utostr(effect.pairs)}});
    else
      effects.push_back(describeEffect(effect, chosen));
  }
  return json::Object{{"entry", toText(key.entry)},
                      {"shapes", toText(key.shapes)},
                      {"cpu", toText(key.cpu)},
                      {"threads", itostr(key.threads)},
                      {"machine", toText(key.machine)},
                      {"baton", toText(key.baton)},
                      {"payload", toText(key.payload)},
                      {"script", toText(key.script)},
                      {"trials", utostr(history.getTrials().size())},
                      {"outcomes", describeOutcomes(history)},
                      {"winner", describeWinner(best)},
                      {"chart", describeChart(history)},
                      {"effects", std::move(effects)},
                      {"inert", std::move(inert)},
                      {"rejections", describeRejections(history)}};
}

void baton::writePage(raw_ostream &stream, const Histories &histories) {
  json::Array sections;
  for (const auto &[key, history] : histories)
    sections.push_back(describeHistory(key, history));
  // The template escapes every value that it takes.
  BumpPtrAllocator memory;
  StringSaver strings(memory);
  mustache::MustacheContext context(memory, strings);
  mustache::Template page(toStringRef(ArrayRef(pageBytes)), context);
  page.render(json::Object{{"histories", std::move(sections)}}, stream);
}
