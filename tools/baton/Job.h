// The flags that commands share, and the inputs that they name.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_JOB_H
#define BATON_TOOLS_BATON_JOB_H

#include "Command.h"
#include "baton/Schedule/Inputs.h"
#include "baton/Schedule/Script.h"
#include "baton/Transforms/Target.h"

namespace baton {

/// -I and the plugins: what any command that reads a script needs.
struct LibraryFlags {
  explicit LibraryFlags(Command &command);

  llvm::cl::list<std::string> includes, dialectPlugins, passPlugins;
};

/// Those, and the script's choices.
struct ScriptFlags : LibraryFlags {
  explicit ScriptFlags(Command &command);

  llvm::cl::list<std::string> settings;
};

/// Those, the payload, the script and the target.
struct JobFlags : ScriptFlags {
  explicit JobFlags(Command &command);

  llvm::cl::opt<std::string> payload, script, entry, cpu;
  llvm::cl::list<std::string> targetOverrides;
  llvm::cl::opt<unsigned> threads;
};

/// --timeout, which is 0 for no limit.
struct TimeoutFlag : llvm::cl::opt<double> {
  /// For a command that runs no kernel.
  explicit TimeoutFlag(Command &command);
  TimeoutFlag(Command &command, double seconds, llvm::StringRef description);
  using opt::operator=;

  /// Reports a value that is out of range.
  ExitStatus check() const;
};

/// A single-threaded context with every dialect, and the library.
struct Workspace {
  Workspace();
  mlir::LogicalResult load(const LibraryFlags &flags);

  /// The script in the file `path`; for "", `embedded` or else the default.
  mlir::FailureOr<Script>
  linkScript(llvm::StringRef path,
             mlir::OwningOpRef<mlir::ModuleOp> embedded = nullptr);

  mlir::MLIRContext context;
  Sources sources;
  Library library;
};

/// A payload and its checked script. All failures are reported before they are
/// returned.
class Job : public Workspace {
public:
  /// Loads what `flags` name and hands it to `body`.
  static ExitStatus run(const JobFlags &flags,
                        llvm::function_ref<ExitStatus(Job &)> body);

  const JobFlags &getFlags() const { return flags; }
  const Target &getTarget() const { return target; }
  /// Whether the flags or the payload said anything of the target.
  bool hasNamedTarget() const { return targetIsNamed; }
  const Script &getScript() const { return *script; }

  /// Unscheduled, with the target attached. Clone it rather than change it.
  mlir::ModuleOp getPayload() const { return *payload; }
  mlir::OwningOpRef<mlir::ModuleOp> clonePayload() const {
    return getPayload().clone();
  }

  /// The unscheduled payload's only public function, or the one in --entry.
  mlir::FailureOr<mlir::func::FuncOp> getEntry() const;

  /// The values in --set.
  const ChoiceValues &getSettings() const { return settings; }
  void setSettings(ChoiceValues values) { settings = std::move(values); }

  /// The seconds that the script, the lowering and LLVM may each take, or 0.
  double getTimeLimit() const { return timeLimit; }
  void setTimeLimit(double seconds) { timeLimit = seconds; }

  /// Applies the script, and leaves the job's target on `module` whatever the
  /// script was fixed for. `options.choices`, if given, takes the place of
  /// --set.
  mlir::LogicalResult schedule(mlir::ModuleOp module,
                               ApplyOptions options = {});

  /// Applies a library sequence, such as "baton_lower". Each is linked once.
  mlir::LogicalResult applySequence(llvm::StringRef name,
                                    mlir::ModuleOp module);
  mlir::FailureOr<const Script *> getSequence(llvm::StringRef name);

private:
  explicit Job(const JobFlags &flags) : flags(flags) {}
  mlir::LogicalResult loadInputs();
  mlir::LogicalResult chooseTarget();
  mlir::LogicalResult adoptStoredTarget();

  const JobFlags &flags;
  Target target;
  bool targetIsNamed = false;
  double timeLimit = 0;
  mlir::OwningOpRef<mlir::ModuleOp> payload;
  std::optional<Script> script;
  ChoiceValues settings;
  llvm::StringMap<Script> sequences;
};

/// `writeOutput` for a module.
mlir::LogicalResult writeModule(llvm::StringRef path, mlir::ModuleOp module);

/// The same, less the record of a target that the user did not name.
mlir::LogicalResult writePayload(llvm::StringRef path, const Job &job,
                                 mlir::ModuleOp module);

} // namespace baton

#endif // BATON_TOOLS_BATON_JOB_H
