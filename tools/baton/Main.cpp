// Picks the command, parses its flags and runs it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Command.h"
#include "CrashGuard.h"
#include "baton/Support/NearestName.h"
#include "baton/Version.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace baton;

static void printOverview(raw_ostream &stream) {
  stream << "Baton schedules MLIR payloads with transform scripts.\n\n"
            "usage: baton COMMAND FILE [FLAG...]\n\n";
  for (Command *command : Command::getAll())
    stream << "  " << left_justify(command->getName(), 9)
           << command->getDescription() << "\n";
  stream << "\nExamples:\n";
  for (Command *command : Command::getAll())
    stream << command->examples.split('\n').first << "\n";
  stream << "\n'baton COMMAND --help' lists a command's flags.\n";
}

static void printVersion(raw_ostream &stream) {
  stream << "baton " BATON_FULL_VERSION "\n";
}

static Error runCommand(Command &command, int argc, char **argv) {
  std::string examples = ("\nExamples:\n" + command.examples).str();
  cl::extrahelp help(examples);
  cl::SetVersionPrinter(printVersion);
  if (!cl::ParseCommandLineOptions(argc, argv, "", &errs()))
    return usageError("");
  if (Error error = command.checkFiles())
    return error;
  return command.run();
}

static Error dispatch(int argc, char **argv) {
  if (argc < 2) {
    printOverview(errs());
    return usageError("");
  }
  StringRef name = argv[1];
  if (is_contained({"--help", "-help", "-h"}, name)) {
    printOverview(outs());
    return Error::success();
  }
  if (is_contained({"--version", "-version"}, name)) {
    printVersion(outs());
    return Error::success();
  }
  SmallVector<StringRef> names;
  for (Command *command : Command::getAll()) {
    if (command->getName() == name)
      return runCommand(*command, argc, argv);
    names.push_back(command->getName());
  }
  StringRef nearest = findNearestName(name, names);
  return usageError("unknown command '" + name + "'; " +
                    (nearest.empty()
                         ? "see 'baton --help'"
                         : "did you mean '" + nearest.str() + "'?"));
}

/// Gives the exit status. An error with no message has been shown already.
static int report(Error error) {
  constexpr int failure = 1, badUsage = 2;
  int status = 0;
  handleAllErrors(std::move(error), [&](const ErrorInfoBase &one) {
    if (!one.message().empty())
      WithColor::error(errs(), "baton") << one.message() << "\n";
    status = one.isA<UsageError>() ? badUsage : failure;
  });
  return status;
}

int main(int argc, char **argv) {
  // A closed pipe or a full quota then shows as a failed write.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  // If the parent process ignored SIGCHLD, waiting for a child would fail.
  signal(SIGCHLD, SIG_DFL);
  CrashGuard guard;
  Error error = dispatch(argc, argv);
  // Detect a failed write to standard output, on which LLVM would otherwise
  // abort.
  return report(
      joinErrors(std::move(error), writeOutput("-", [](raw_ostream &) {})));
}
