// The building blocks of the tool's commands.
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
                 Error (*run)())
    : SubCommand(name, summary), examples(examples), run(run) {
  auto next = partition_point(
      getCommands(), [&](Command *other) { return other->getName() < name; });
  getCommands().insert(next, this);
}

ArrayRef<Command *> Command::getAll() { return getCommands(); }

/// The file need not exist yet.
static std::string resolve(StringRef path) {
  SmallString<128> resolved(path), folder;
  sys::fs::make_absolute(resolved);
  if (!sys::fs::real_path(sys::path::parent_path(resolved), folder))
    return (folder + "/" + sys::path::filename(path)).str();
  return resolved.str().str();
}

Error Command::checkFiles() const {
  std::vector<std::string> taken;
  for (const auto &getPaths : inputs)
    append_range(taken, getPaths());
  for (const auto &getPaths : outputs) {
    for (const std::string &path : getPaths()) {
      if (path.empty() || path == "-" || isDeviceOrPipe(path))
        continue;
      for (const std::string &other : taken)
        if (sys::fs::equivalent(path, other) || resolve(path) == resolve(other))
          return usageError("will not overwrite '" + other +
                            "', which this command also reads or writes; "
                            "choose another name for the output");
      taken.push_back(path);
    }
  }
  return Error::success();
}

OutputFlag::OutputFlag(Command &command)
    : opt("o", writtenBy(command), cl::init("-"), cl::value_desc("file"),
          cl::desc("Where to write the result (default: standard output)")) {}

void baton::warn(const Twine &message) {
  WithColor::warning(errs(), "baton") << message << "\n";
}
