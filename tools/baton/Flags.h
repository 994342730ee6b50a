// The flags that commands share, and the options that they stand for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_FLAGS_H
#define BATON_TOOLS_BATON_FLAGS_H

#include "Command.h"
#include "baton/Driver/Data.h"

namespace baton {

/// A flag that gives a length of time, in seconds.
struct SecondsFlag : llvm::cl::opt<double> {
  SecondsFlag(Command &command, llvm::StringRef name, Seconds standard,
              llvm::StringRef description, double most = 1e7);
  llvm::Expected<Seconds> get() const;

  double most;
};

/// --timeout, for a command that runs no kernel.
struct CompileTimeoutFlag : SecondsFlag {
  explicit CompileTimeoutFlag(Command &command);
};

/// --db, for the commands that only read one.
struct DatabaseFlag : llvm::cl::opt<std::string> {
  explicit DatabaseFlag(Command &command);
  llvm::Error applyTo(Job &job, const Workload *workload = nullptr) const;
};

/// -I and the plugins: what any command that reads a script needs.
struct LibraryFlags {
  explicit LibraryFlags(Command &command);
  LibraryOptions getLibrary() const;

  llvm::cl::list<std::string> includes, dialectPlugins, passPlugins;
};

/// The library flags, plus the settings for the script's choices.
struct ScriptFlags : LibraryFlags {
  explicit ScriptFlags(Command &command);

  llvm::cl::list<std::string> settings;
};

/// The script flags, plus the payload, the script and the target.
struct JobFlags : ScriptFlags {
  explicit JobFlags(Command &command);

  /// Loads the job and hands it to `body`. `timeout`, if given, limits each
  /// stage of compiling.
  llvm::Error run(llvm::function_ref<llvm::Error(Job &)> body,
                  const SecondsFlag *timeout = nullptr) const;

  llvm::cl::opt<std::string> payload, script, entry, cpu;
  llvm::cl::list<std::string> targetOverrides;
  llvm::cl::opt<unsigned> threads;
};

/// What any command that runs a kernel needs.
struct DataFlags {
  explicit DataFlags(Command &command);
  llvm::Expected<DataOptions> get() const;

  llvm::cl::list<std::string> shapes, inputs;
  llvm::cl::opt<uint64_t> seed;
  SecondsFlag timeout;
};

/// Options whose warnings are printed, and whose scripts are guarded.
JobOptions getGuardedOptions(Seconds timeLimit = noTimeLimit);

/// Writes `module`, but omits the target attribute unless the user specified a
/// target.
llvm::Error writePayload(llvm::StringRef path, const Job &job,
                         mlir::ModuleOp module);

} // namespace baton

#endif // BATON_TOOLS_BATON_FLAGS_H
