// Picks the command, parses its flags and runs it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Command.h"
#include "baton/Schedule/CrashGuard.h"
#include "baton/TransformOps/Base.h"
#include "baton/Version.h"
#include "llvm/Support/Format.h"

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

static ExitStatus runCommand(Command &command, int argc, char **argv) {
  std::string examples = ("\nExamples:\n" + command.examples).str();
  cl::extrahelp help(examples);
  cl::SetVersionPrinter(printVersion);
  if (!cl::ParseCommandLineOptions(argc, argv, "", &errs()))
    return ExitStatus::BadUsage;
  if (ExitStatus status = command.checkFiles(); status != ExitStatus::Success)
    return status;
  return command.run();
}

static ExitStatus dispatch(int argc, char **argv) {
  if (argc < 2) {
    printOverview(errs());
    return ExitStatus::BadUsage;
  }
  StringRef name = argv[1];
  if (is_contained({"--help", "-help", "-h"}, name)) {
    printOverview(outs());
    return ExitStatus::Success;
  }
  if (is_contained({"--version", "-version"}, name)) {
    printVersion(outs());
    return ExitStatus::Success;
  }
  SmallVector<StringRef> names;
  for (Command *command : Command::getAll()) {
    if (command->getName() == name)
      return runCommand(*command, argc, argv);
    names.push_back(command->getName());
  }
  StringRef nearest = findNearestName(name, names);
  return reportBadUsage("unknown command '" + name + "'; " +
                        (nearest.empty()
                             ? "see 'baton --help'"
                             : "did you mean '" + nearest.str() + "'?"));
}

int main(int argc, char **argv) {
  // A closed pipe or a full quota then shows as a failed write.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  // If whoever started us ignores this, no child's status could be read.
  signal(SIGCHLD, SIG_DFL);
  CrashGuard guard([](raw_ostream &stream, StringRef cause) {
    stream << "baton: error: crashed: " << cause << "\n";
  });
  ExitStatus status = dispatch(argc, argv);
  // This reports any write that failed, of which LLVM would make a crash.
  if (failed(streamOutput("-", [](raw_ostream &) { return success(); })))
    status = ExitStatus::Failure;
  return static_cast<int>(status);
}
