// Suggests the `baton blame` command for a wrong result.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "BlameHint.h"
#include "baton/Schedule/Settings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace baton;

/// LLVM's `printArg` would leave backticks and wildcards to the shell.
static void printWord(raw_ostream &stream, StringRef word) {
  stream << ' ';
  if (!word.empty() && all_of(word, [](char c) {
        return isAlnum(c) || StringRef("%+,-./:=@_").contains(c);
      })) {
    stream << word;
    return;
  }
  stream << '\'';
  interleave(split(word, '\''), stream, "'\\''");
  stream << '\'';
}

void baton::suggestBlame(const Job &job, const JobFlags &flags,
                         const DataFlags &data, const ChoiceValues &choices) {
  raw_ostream &stream = WithColor::note(errs(), "baton");
  stream << "to find the op at fault, run: baton blame";
  printWord(stream, flags.payload);
  auto print = [&](const cl::Option &flag, StringRef value) {
    if (flag.getNumOccurrences() == 0)
      return;
    stream << (flag.ArgStr.size() == 1 ? " -" : " --") << flag.ArgStr;
    printWord(stream, value);
  };
  for (const auto *flag : {&flags.script, &flags.entry, &flags.cpu})
    print(*flag, *flag);
  for (const cl::list<std::string> &flag :
       {std::cref(flags.includes), std::cref(flags.dialectPlugins),
        std::cref(flags.passPlugins), std::cref(flags.targetOverrides),
        std::cref(flags.settings), std::cref(data.shapes),
        std::cref(data.inputs)})
    for (const std::string &value : flag)
      print(flag, value);
  print(flags.threads, utostr(flags.threads));
  print(data.seed, utostr(data.seed));
  for (const auto &[key, value] : choices) {
    stream << " --set";
    printWord(stream, key + "=" + formatValue(job.getScript(), key, value));
  }
  stream << "\n";
}
