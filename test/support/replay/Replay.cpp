// Runs the real search against a database, in place of a machine.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// baton-replay DATABASE [SEEDS [BATCH [BEST]]] confines the space to the
// database's points. For each strategy, it prints how many trials each seed
// needs to come within 3% of the best of them, or of the score BEST. A search
// that never does has tried them all.

#include "baton/Tuning/Database.h"
#include "baton/Tuning/Search.h"

#include <set>

using namespace llvm;
using namespace baton;

static constexpr double closeEnough = 1.03;

using Path = std::vector<int64_t>;

static Path getPath(const Point &point) {
  Path path;
  for (Decision decision : point)
    path.push_back(decision.value);
  return path;
}

/// Reveals the table's points, and closes each branch that has none of them.
static void confine(Space &space, const History &table) {
  std::set<Path> prefixes;
  for (const Trial &trial : table.getTrials()) {
    space.reveal(trial.point);
    for (Path path = getPath(trial.point); !path.empty(); path.pop_back())
      prefixes.insert(path);
  }
  for (const Trial &trial : table.getTrials()) {
    for (Point point = trial.point; !point.empty(); point.pop_back()) {
      for (int64_t option : point.back().offer->options) {
        point.back().value = option;
        if (prefixes.insert(getPath(point)).second)
          space.abandon(point);
      }
    }
  }
}

static size_t countTrials(const History &table, const SearchOptions &options,
                          size_t batch, double goal) {
  std::map<Path, const Trial *> trials;
  for (const Trial &trial : table.getTrials())
    trials[getPath(trial.point)] = &trial;
  History history;
  confine(history.getSpace(), table);
  Search(history, options).run(batch, [&](ArrayRef<Point> points) -> size_t {
    for (const Point &point : points) {
      Trial trial = *trials.at(getPath(point));
      // A duplicate may now come before its original.
      trial.score = table.getScore(trial);
      trial.outcome = trial.score > 0 ? Outcome::Ok : Outcome::Failed;
      history.add(trial);
      if (trial.score > 0 && trial.score <= goal)
        return 0;
    }
    return batch;
  });
  return history.getTrials().size();
}

int main(int argc, char **argv) {
  ExitOnError check("baton-replay: ");
  if (argc < 2)
    check(createStringError(
        "usage: baton-replay DATABASE [SEEDS [BATCH [BEST]]]"));
  uint64_t seeds = argc > 2 ? std::stoul(argv[2]) : 5;
  size_t batch = argc > 3 ? std::stoul(argv[3]) : 6;
  History table;
  std::optional<Key> key;
  check(check(Database::open(argv[1], Database::Access::Read))
            ->read([&](Record record) {
              if (key && key != record.key)
                check(createStringError("the database holds several jobs"));
              key = record.key;
              table.add(std::move(record.trial));
            }));
  std::vector<const Trial *> leaders = table.getLeaders(1);
  if (leaders.empty())
    check(createStringError("no trial in the database works"));

  double goal =
      closeEnough * (argc > 4 ? std::stod(argv[4]) : leaders[0]->score);
  json::Object result{{"points", table.getTrials().size()}};
  result["close_points"] = count_if(table.getTrials(), [&](const Trial &trial) {
    double score = table.getScore(trial);
    return score > 0 && score <= goal;
  });
  if (const Trial *standard = table.getDefault())
    result["default_to_best"] = table.getScore(*standard) / leaders[0]->score;
  for (auto [name, strategy] : {std::pair("model", Strategy::Model),
                                std::pair("random", Strategy::Random)}) {
    json::Array counts;
    for (uint64_t seed = 0; seed < seeds; ++seed)
      counts.push_back(countTrials(table, {strategy, seed}, batch, goal));
    result[name] = std::move(counts);
  }
  outs() << json::Value(std::move(result)) << "\n";
}
