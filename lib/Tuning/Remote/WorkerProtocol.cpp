// What a tuner and a worker say to each other, a line of JSON at a time.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/WorkerProtocol.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace baton;

/// With locations, so that a worker's messages name the user's files.
static std::string print(mlir::ModuleOp module) {
  std::string text;
  raw_string_ostream stream(text);
  module.print(stream,
               mlir::OpPrintingFlags().assumeVerified().enableDebugInfo());
  return text;
}

static std::vector<std::string> makeAbsolute(ArrayRef<std::string> paths) {
  std::vector<std::string> absolute;
  for (const std::string &path : paths) {
    SmallString<128> real;
    absolute.push_back(sys::fs::real_path(path, real) ? path : real.c_str());
  }
  return absolute;
}

Expected<WorkerJob> WorkerJob::of(Job &job, const Key &key,
                                  const Builder &builder) {
  const TrialOptions &options = builder.getOptions();
  WorkerJob result{
      .key = key,
      .payload = print(job.getPayload()),
      .script = print(job.getScript().getModule()),
      .lowering = print((*job.getSequence(finalLowering))->getModule()),
      .settings = job.getSettings(),
      .dialectPlugins = makeAbsolute(job.getOptions().library.dialectPlugins),
      .passPlugins = makeAbsolute(job.getOptions().library.passPlugins),
      .shapes = options.data.shapes,
      .seed = options.data.seed,
      .timeLimit = options.data.timeLimit,
      .timing = options.timing,
      .compileTimeLimit = options.compileTimeLimit,
      .probeTime = builder.probeTime,
      .memoryLimit = options.memoryMiB};
  for (StringRef input : options.data.inputs) {
    size_t unused = 0;
    StringRef path = splitInput(input, unused);
    auto file = MemoryBuffer::getFile(path);
    if (!file)
      return createStringError("cannot read '" + path +
                               "': " + file.getError().message());
    result.inputPrefixes.push_back(input.drop_back(path.size()).str());
    result.inputFiles.push_back(encodeBase64((*file)->getBuffer()));
  }
  return result;
}

// Each message names its fields once, for both reading and writing.

template <typename Visit>
static bool visitFields(WorkerJob &job, Visit visit) {
  return visit("key", job.key) && visit("payload", job.payload) &&
         visit("script", job.script) && visit("lowering", job.lowering) &&
         visit("settings", job.settings) &&
         visit("dialect_plugins", job.dialectPlugins) &&
         visit("pass_plugins", job.passPlugins) &&
         visit("shapes", job.shapes) &&
         visit("input_prefixes", job.inputPrefixes) &&
         visit("input_files", job.inputFiles) && visit("seed", job.seed) &&
         visit("timeout", job.timeLimit) && visit("time", job.timing) &&
         visit("compile_timeout", job.compileTimeLimit) &&
         visit("probe_seconds", job.probeTime) &&
         visit("memory_limit", job.memoryLimit);
}

template <typename Visit>
static bool visitFields(Task &task, Visit visit) {
  return visit("job", task.job) && visit("candidates", task.candidates) &&
         visit("best", task.best) && visit("best_score", task.bestScore) &&
         visit("known_codes", task.knownCodes) && visit("seconds", task.time) &&
         visit("race", task.isRace) && visit("reply", task.wantsReply);
}

template <typename Visit>
static bool visitFields(Reply &reply, Visit visit) {
  return visit("key", reply.key) && visit("can_run", reply.canRun) &&
         visit("node", reply.node) && visit("width", reply.width) &&
         visit("laps", reply.laps);
}

template <typename Field>
static json::Value writeField(const Field &field) {
  return field;
}

static json::Value writeField(Seconds time) { return time.count(); }

static json::Value writeField(const ChoiceValues &values) {
  json::Object object;
  for (const auto &[key, value] : values)
    object[key] = value;
  return object;
}

static json::Value writeField(const std::vector<ChoiceValues> &list) {
  json::Array array;
  for (const ChoiceValues &values : list)
    array.push_back(writeField(values));
  return array;
}

template <typename Message>
static json::Value writeFields(Message message) {
  json::Object object;
  visitFields(message, [&](StringLiteral name, const auto &field) {
    object[name] = writeField(field);
    return true;
  });
  return object;
}

template <typename Field>
static bool readField(json::ObjectMapper &object, StringLiteral name,
                      Field &field) {
  return object.map(name, field);
}

static bool readField(json::ObjectMapper &object, StringLiteral name,
                      Seconds &time) {
  double seconds = 0;
  return object.map(name, seconds) && (time = Seconds(seconds), true);
}

template <typename Message>
static bool readFields(const json::Value &value, Message &message,
                       json::Path path) {
  json::ObjectMapper object(value, path);
  return object && visitFields(message, [&](StringLiteral name, auto &field) {
           return readField(object, name, field);
         });
}

namespace baton {
static json::Value toJSON(const WorkerJob &job) { return writeFields(job); }

static bool fromJSON(const json::Value &value, WorkerJob &job,
                     json::Path path) {
  return readFields(value, job, path);
}
} // namespace baton

template <typename Message>
static Expected<Message> parseMessage(StringRef line, StringRef name) {
  Expected<json::Value> value = parseJSON(line);
  if (!value)
    return value.takeError();
  Message message;
  json::Path::Root root(name);
  if (!readFields(*value, message, root))
    return root.getError();
  return message;
}

std::string baton::formatTask(const Task &task) {
  return to_string(writeFields(task)) + "\n";
}

std::string baton::formatReply(const Reply &reply) {
  return to_string(writeFields(reply)) + "\n";
}

Expected<Task> baton::parseTask(StringRef line) {
  return parseMessage<Task>(line, "task");
}

Expected<Reply> baton::parseReply(StringRef line) {
  return parseMessage<Reply>(line, "reply");
}
