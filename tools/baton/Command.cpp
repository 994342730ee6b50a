// What a command of the tool is made of.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Command.h"
#include "llvm/Support/FileSystem.h"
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

OutputFlag::OutputFlag(Command &command)
    : opt("o", cl::sub(command), cl::init("-"), cl::value_desc("file"),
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

static std::error_code writeAndFlush(raw_fd_ostream &stream, StringRef bytes) {
  stream << bytes;
  stream.flush();
  std::error_code error = stream.error();
  stream.clear_error();
  return error;
}

static Error writeFile(StringRef path, StringRef bytes) {
  if (path == "-")
    return errorCodeToError(writeAndFlush(outs(), bytes));
  // A rename would replace a device or a pipe, not write to it.
  if (bool special; !sys::fs::is_other(path, special) && special) {
    std::error_code error;
    raw_fd_ostream stream(path, error);
    return errorCodeToError(error ? error : writeAndFlush(stream, bytes));
  }
  SmallString<128> target;
  if (sys::fs::real_path(path, target))
    target = path;
  Expected<sys::fs::TempFile> file =
      sys::fs::TempFile::create(target + ".tmp-%%%%%%");
  if (!file)
    return file.takeError();
  raw_fd_ostream stream(file->FD, /*shouldClose=*/false);
  if (std::error_code error = writeAndFlush(stream, bytes))
    return joinErrors(errorCodeToError(error), file->discard());
  return file->keep(target);
}

LogicalResult
baton::writeOutput(StringRef path,
                   function_ref<LogicalResult(raw_ostream &)> write) {
  std::string bytes;
  raw_string_ostream stream(bytes);
  if (failed(write(stream)))
    return failure();
  if (Error error = writeFile(path, bytes)) {
    reportFailure("cannot write '" + path + "': " + toString(std::move(error)));
    return failure();
  }
  return success();
}
