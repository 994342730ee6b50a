// Trials as a page of HTML.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Effects.h"
#include "baton/Tuning/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace baton;

static constexpr StringLiteral head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Baton tuning report</title>
<style>
:root { color-scheme: light dark; --line: #8884; --dim: #777; --accent: #2a78d6; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
section + section { border-top: 2px solid var(--line); margin-top: 3rem; }
h3 { margin: 2rem 0 .3rem; }
p { margin: .3rem 0; }
.note { color: var(--dim); }
code, td { overflow-wrap: anywhere; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .15rem .6rem .15rem 0; text-align: left; vertical-align: top; }
th { color: var(--dim); font-weight: normal; border-bottom: 1px solid var(--line); }
caption { text-align: left; font-weight: 600; }
.number { text-align: right; white-space: nowrap; }
.effects { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr));
           gap: 1.5rem 2.5rem; align-items: start; margin-top: 1rem; }
.share { width: 28%; vertical-align: middle; }
.share div { height: .6rem; border-radius: 2px; background: var(--accent); }
.chosen { font-weight: 700; }
.rejections td:nth-child(2) { white-space: nowrap; }
svg { width: 100%; font-size: 12px; }
svg text { fill: var(--dim); }
svg line { stroke: var(--line); }
svg circle { fill: #888; fill-opacity: .55; }
svg path { fill: none; stroke: var(--accent); stroke-width: 2; }
</style>
<h1>Tuning report</h1>
)";

/// Beyond these, more marks would only make the page slow.
static constexpr size_t maxDots = 2000, maxRejections = 50;
/// A longer gap between two trials is one between two runs.
static constexpr double longestGap = 60;
/// The chart shows times up to this many times the best.
static constexpr double chartRange = 4;

static std::string escape(StringRef text) {
  std::string escaped;
  raw_string_ostream stream(escaped);
  printHTMLEscaped(text, stream);
  return escaped;
}

static void writeSummary(raw_ostream &out, const Key &key,
                         const History &history) {
  out << formatv("<h2>@{0} <span class=note>{1}</span></h2>\n"
                 "<p class=note>For {2}, threads: {3}; timed on {4}; Baton "
                 "{5}; payload {6}, script {7}</p>\n",
                 escape(key.entry), escape(key.shapes), escape(key.cpu),
                 key.threads, escape(key.machine), escape(key.baton),
                 escape(key.payload), escape(key.script));
  out << "<p>" << history.getTrials().size()
      << " trials: " << describeOutcomes(history) << ".</p>\n<p class=best>";
  const Trial *best = history.getBest();
  if (!best) {
    out << "No trial works.</p>\n";
    return;
  }
  out << "Best: <strong>" << formatSeconds(best->seconds)
      << "</strong> with <code>" << escape(describe(best->point)) << "</code>";
  if (best->final && best->final->speedup && !isDefault(best->point)) {
    Interval speedup = *best->final->speedup;
    out << formatv(", {0:f3}× as fast as the default ({1:f3} to {2:f3}, with "
                   "{3:f0}% confidence)",
                   speedup.median, speedup.low, speedup.high,
                   100 * best->final->confidence);
  }
  out << ".</p>\n";
}

static void writeChart(raw_ostream &out, const History &history) {
  struct Mark {
    const Trial *trial;
    double score, elapsed = 0;
  };
  std::vector<Mark> marks;
  for (const Trial &trial : history.getTrials())
    if (trial.seconds > 0 && history.getScore(trial) > 0)
      marks.push_back({&trial, history.getScore(trial)});
  if (marks.empty())
    return;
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
  out << "<h3>Best over time</h3>\n<p class=note>A dot for each timed trial; "
         "the slowest are drawn at the top. Lower is better.</p>\n"
         "<svg viewBox='0 0 960 285' role=img aria-label='The time of one "
         "call, against the time spent on tuning'>\n";
  for (double step : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    double score = low * std::pow(high / low, step);
    out << formatv(
        "<line x1='{0}' x2='{1}' y1='{2}' y2='{2}'/>"
        "<text x='{3}' y='{2}' dy='4' text-anchor='end'>{4}</text>"
        "<text x='{5}' y='277' text-anchor='middle'>{6:f2} s</text>\n",
        left, left + width, getY(score), left - 10, formatSeconds(score),
        getX(step * span), step * span);
  }
  for (size_t i = 0; i < marks.size(); i += divideCeil(marks.size(), maxDots))
    out << formatv("<circle cx='{0}' cy='{1}' r='3'><title>{2}: {3}</title>"
                   "</circle>\n",
                   getX(marks[i].elapsed), getY(marks[i].score),
                   formatSeconds(marks[i].score),
                   escape(describe(marks[i].trial->point)));
  double best = marks.front().score;
  out << formatv("<path d='M{0} {1}", left, getY(best));
  for (const Mark &mark : marks)
    if (mark.score < best)
      out << formatv("H{0}V{1}", getX(mark.elapsed), getY(best = mark.score));
  out << formatv("H{0}'/></svg>\n", left + width);
}

static void writeEffect(raw_ostream &out, const Effect &effect,
                        const ChoiceValues &chosen) {
  double fastest = INFINITY;
  for (const Effect::Option &option : make_second_range(effect.options))
    if (!option.scores.empty())
      fastest = std::min(fastest, option.scores.front());
  out << "<table><caption>" << escape(effect.key);
  if (effect.widestRatio > 1)
    out << formatv(" <span class=note>alone, up to {0:f2}×</span>",
                   effect.widestRatio);
  out << "</caption>\n<tr><th>value<th class=number>trials<th class=number>"
         "median<th class=number>best<th>speed of best\n";
  auto winner = chosen.find(effect.key);
  for (const auto &[value, option] : effect.options) {
    bool isChosen = winner != chosen.end() && winner->second == value;
    out << (isChosen ? "<tr class=chosen><td>" : "<tr><td>")
        << escape(option.label)
        << (option.isDefault ? " <span class=note>default</span>" : "")
        << "<td class=number>" << option.trials;
    if (option.scores.empty())
      out << "<td class='number note' colspan=2>none works<td>\n";
    else
      out << formatv("<td class=number>{0}<td class=number>{1}<td class=share>"
                     "<div style='width: {2:f1}%'></div>\n",
                     formatSeconds(option.scores[option.scores.size() / 2]),
                     formatSeconds(option.scores.front()),
                     100 * fastest / option.scores.front());
  }
  out << "</table>\n";
}

static void writeEffects(raw_ostream &out, const History &history) {
  std::vector<Effect> effects = findEffects(history);
  const Trial *best = history.getBest();
  out << "<h3>Each choice's effect</h3>\n<p class=note>Over all trials with "
         "each value; one that was cut counts with its lower bound. The best "
         "trial's value is bold.</p>\n"
         "<div class=effects>\n";
  for (const Effect &effect : effects)
    if (!effect.changesNothing())
      writeEffect(out, effect, best ? getValues(best->point) : ChoiceValues());
  out << "</div>\n<h3>Choices that change nothing</h3>\n<ul class=inert>\n";
  for (const Effect &effect : effects)
    if (effect.changesNothing())
      out << formatv("<li><code>{0}</code> left the code the same in {1} of "
                     "{1} pairs of trials that differ in it alone.\n",
                     escape(effect.key), effect.pairs);
  out << "</ul>\n";
  if (none_of(effects, std::mem_fn(&Effect::changesNothing)))
    out << "<p class=note>None was found.</p>\n";
}

static void writeRejections(raw_ostream &out, const History &history) {
  std::vector<Rejection> rejections = findRejections(history);
  out << "<h3>Why candidates were rejected</h3>\n";
  if (rejections.empty()) {
    out << "<p class=note>None was.</p>\n";
    return;
  }
  out << "<table class=rejections>\n<tr><th class=number>trials<th>outcome"
         "<th>reason<th>for example\n";
  for (auto [example, count] : ArrayRef(rejections).take_front(maxRejections))
    out << formatv(
        "<tr><td class=number>{0}<td>{1}<td>{2}<td><code>{3}</code>\n", count,
        getName(example->outcome), escape(example->message),
        escape(describe(example->point)));
  out << "</table>\n";
  if (rejections.size() > maxRejections)
    out << "<p class=note>The CSV has " << rejections.size() - maxRejections
        << " rarer reasons too.</p>\n";
}

void baton::writePage(raw_ostream &stream, const Histories &histories) {
  stream << head;
  if (histories.empty())
    stream << "<p>There are no trials.</p>\n";
  for (const auto &[key, history] : histories) {
    stream << "<section>\n";
    writeSummary(stream, key, history);
    writeChart(stream, history);
    writeEffects(stream, history);
    writeRejections(stream, history);
    stream << "</section>\n";
  }
  stream << "</html>\n";
}
