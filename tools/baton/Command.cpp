// What a command of the tool is made of.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Command.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace baton;

static std::vector<Command *> &getCommands() {
  static std::vector<Command *> commands;
  return commands;
}

Command::Command(StringRef name, StringRef summary, StringRef examples,
                 ExitStatus (*run)())
    : SubCommand(name, summary), examples(examples), run(run) {
  auto next = partition_point(
      getCommands(), [&](Command *other) { return other->getName() < name; });
  getCommands().insert(next, this);
}

ArrayRef<Command *> Command::getAll() { return getCommands(); }

/// A device or a pipe, which holds nothing to lose.
static bool isSpecial(StringRef path) {
  bool isOther = false;
  return !sys::fs::is_other(path, isOther) && isOther;
}

/// The file need not exist yet.
static std::string resolve(StringRef path) {
  SmallString<128> resolved(path), folder;
  sys::fs::make_absolute(resolved);
  if (!sys::fs::real_path(sys::path::parent_path(resolved), folder))
    return (folder + "/" + sys::path::filename(path)).str();
  return resolved.str().str();
}

ExitStatus Command::checkFiles() const {
  std::vector<std::string> taken;
  for (const auto &getPaths : inputs)
    append_range(taken, getPaths());
  for (const auto &getPaths : outputs) {
    for (const std::string &path : getPaths()) {
      if (path.empty() || path == "-" || isSpecial(path))
        continue;
      for (const std::string &other : taken)
        if (sys::fs::equivalent(path, other) || resolve(path) == resolve(other))
          return reportBadUsage("will not overwrite '" + other +
                                "', which this command also reads or writes; "
                                "choose another name for the output");
      taken.push_back(path);
    }
  }
  return ExitStatus::Success;
}

OutputFlag::OutputFlag(Command &command)
    : opt("o", writtenBy(command), cl::init("-"), cl::value_desc("file"),
          cl::desc("Where to write the result (default: standard output)")) {}

ExitStatus baton::reportFailure(const Twine &message) {
  WithColor::error(errs(), "baton") << message << "\n";
  return ExitStatus::Failure;
}

ExitStatus baton::reportFailure(Error error) {
  return reportFailure(toString(std::move(error)));
}

ExitStatus baton::reportBadUsage(const Twine &message) {
  reportFailure(message);
  return ExitStatus::BadUsage;
}

using Writer = function_ref<LogicalResult(raw_fd_ostream &)>;

static LogicalResult refuseOutput(StringRef path, Error error) {
  reportFailure("cannot write '" + path + "': " + toString(std::move(error)));
  return failure();
}

static LogicalResult writeAndFlush(StringRef path, raw_fd_ostream &stream,
                                   Writer write) {
  LogicalResult result = write(stream);
  stream.flush();
  std::error_code error = stream.error();
  stream.clear_error();
  return error ? refuseOutput(path, errorCodeToError(error)) : result;
}

LogicalResult baton::streamOutput(StringRef path, Writer write) {
  if (path == "-")
    return writeAndFlush(path, outs(), write);
  // A rename would replace a device or a pipe, not write to it.
  if (isSpecial(path)) {
    std::error_code error;
    raw_fd_ostream stream(path, error);
    return error ? refuseOutput(path, errorCodeToError(error))
                 : writeAndFlush(path, stream, write);
  }
  if (sys::fs::is_directory(path))
    return refuseOutput(path, createStringError("it is a folder"));
  SmallString<128> target;
  if (sys::fs::real_path(path, target))
    target = path;
  Expected<sys::fs::TempFile> file =
      sys::fs::TempFile::create(target + ".tmp-%%%%%%");
  if (!file)
    return refuseOutput(path, file.takeError());
  if (ErrorOr<sys::fs::perms> mode = sys::fs::getPermissions(target))
    (void)sys::fs::setPermissions(file->FD, *mode);
  raw_fd_ostream stream(file->FD, /*shouldClose=*/false);
  if (failed(writeAndFlush(path, stream, write))) {
    consumeError(file->discard());
    return failure();
  }
  Error error = file->keep(target);
  return error ? refuseOutput(path, std::move(error)) : success();
}

LogicalResult
baton::writeOutput(StringRef path,
                   function_ref<LogicalResult(raw_ostream &)> write) {
  std::string bytes;
  raw_string_ostream buffer(bytes);
  if (failed(write(buffer)))
    return failure();
  return streamOutput(path, [&](raw_ostream &stream) {
    stream << bytes;
    return success();
  });
}
