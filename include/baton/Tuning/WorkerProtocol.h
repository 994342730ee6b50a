// What a tuner and a worker say to each other, a line of JSON at a time.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_WORKERPROTOCOL_H
#define BATON_TUNING_WORKERPROTOCOL_H

#include "baton/Tuning/Builder.h"
#include "baton/Tuning/Record.h"

namespace baton {

/// All that a worker needs besides Baton itself and any plugins.
struct WorkerJob {
  Key key;
  /// The payload with its target, the linked script and the linked lowering.
  std::string payload, script, lowering;
  ChoiceValues settings;
  std::vector<std::string> dialectPlugins, passPlugins, shapes;
  /// Each --input as "N=" or nothing, and then its file in Base64.
  std::vector<std::string> inputPrefixes, inputFiles;
  uint64_t seed = 0;
  Seconds timeLimit{}, timing{}, compileTimeLimit{}, probeTime{};
  int64_t memoryLimit = 0;

  static llvm::Expected<WorkerJob> of(Job &job, const Key &key,
                                      const Builder &builder);
};

struct Task {
  /// Required in a worker's first task. If a later task has it, it must be the
  /// same.
  std::optional<WorkerJob> job;
  std::vector<ChoiceValues> candidates;
  ChoiceValues best;
  double bestScore = 0;
  std::vector<uint64_t> knownCodes;
  /// The time left, or how long to race for. 0 is no limit.
  Seconds time{};
  /// Whether the candidates are finalists.
  bool isRace = false;
  /// Whether a reply is to follow the records.
  bool wantsReply = false;
};

struct Reply {
  /// The key for the worker's machine. It has no shapes unless `canRun`.
  Key key;
  bool canRun = false;
  /// Slurm's name for the machine.
  std::string node;
  int64_t width = 1;
  Laps laps;
};

/// Each is one line, with its newline.
std::string formatTask(const Task &task);
std::string formatReply(const Reply &reply);

llvm::Expected<Task> parseTask(llvm::StringRef line);
llvm::Expected<Reply> parseReply(llvm::StringRef line);

} // namespace baton

#endif // BATON_TUNING_WORKERPROTOCOL_H
