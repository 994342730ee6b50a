// The building blocks of the tool's commands.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_COMMAND_H
#define BATON_TOOLS_BATON_COMMAND_H

#include "baton/Support/Errors.h"
#include "baton/Support/OutputFile.h"
#include "llvm/Support/CommandLine.h"

namespace baton {

/// A global of this type adds a command. Its flags take `cl::sub(command)`.
class Command : public llvm::cl::SubCommand {
public:
  /// `examples` is whole lines, shown at the end of the command's help.
  Command(llvm::StringRef name, llvm::StringRef summary,
          llvm::StringRef examples, llvm::Error (*run)());

  /// In the order of their names.
  static llvm::ArrayRef<Command *> getAll();

  /// Refuses flags that would write over an input, or twice to one file.
  llvm::Error checkFiles() const;

  const llvm::StringRef examples;
  llvm::Error (*const run)();

private:
  friend struct FileRole;
  /// Each gives the paths in one flag.
  std::vector<std::function<std::vector<std::string>()>> inputs, outputs;
};

/// Takes the place of `cl::sub` in a flag that names files.
struct FileRole {
  template <typename Flag>
  void apply(Flag &flag) const {
    flag.addSubCommand(command);
    (isOutput ? command.outputs : command.inputs)
        .push_back([&flag]() -> std::vector<std::string> {
          if constexpr (std::is_base_of_v<std::string, Flag>)
            return {flag};
          else
            return {flag.begin(), flag.end()};
        });
  }

  Command &command;
  bool isOutput;
};

inline FileRole readBy(Command &command) { return {command, false}; }
inline FileRole writtenBy(Command &command) { return {command, true}; }

/// -o, which is standard output unless it is given.
struct OutputFlag : llvm::cl::opt<std::string> {
  explicit OutputFlag(Command &command);
};

/// Prints "baton: warning: ..." on standard error.
void warn(const llvm::Twine &message);

} // namespace baton

#endif // BATON_TOOLS_BATON_COMMAND_H
