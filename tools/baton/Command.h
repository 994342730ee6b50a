// What a command of the tool is made of.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_COMMAND_H
#define BATON_TOOLS_BATON_COMMAND_H

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/LogicalResult.h"

namespace baton {

enum class ExitStatus { Success = 0, Failure = 1, BadUsage = 2 };

inline ExitStatus toStatus(llvm::LogicalResult result) {
  return succeeded(result) ? ExitStatus::Success : ExitStatus::Failure;
}

/// A global of this type adds a command. Its flags take `cl::sub(command)`.
class Command : public llvm::cl::SubCommand {
public:
  /// `examples` is whole lines, shown at the end of the command's help.
  Command(llvm::StringRef name, llvm::StringRef summary,
          llvm::StringRef examples, ExitStatus (*run)());

  /// In the order of their names.
  static llvm::ArrayRef<Command *> getAll();

  /// Refuses flags that would write over an input, or twice to one file.
  ExitStatus checkFiles() const;

  const llvm::StringRef examples;
  ExitStatus (*const run)();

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

/// Each prints "baton: error: ..." on standard error.
ExitStatus reportBadUsage(const llvm::Twine &message);
ExitStatus reportFailure(const llvm::Twine &message);
ExitStatus reportFailure(llvm::Error error);

/// Writes a file whole or not at all, or standard output for "-". Nothing is
/// written if `write` fails, which it does after a diagnostic of its own.
llvm::LogicalResult
writeOutput(llvm::StringRef path,
            llvm::function_ref<llvm::LogicalResult(llvm::raw_ostream &)> write);

/// The same, for output that is too long to hold: standard output, a pipe or a
/// device gets the bytes as they are written.
llvm::LogicalResult streamOutput(
    llvm::StringRef path,
    llvm::function_ref<llvm::LogicalResult(llvm::raw_fd_ostream &)> write);

} // namespace baton

#endif // BATON_TOOLS_BATON_COMMAND_H
