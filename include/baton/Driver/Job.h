// A payload, its checked script and its target.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DRIVER_JOB_H
#define BATON_DRIVER_JOB_H

#include "baton/Driver/Workspace.h"
#include "baton/Support/Clock.h"
#include "baton/Target/Target.h"

namespace baton {

struct JobOptions {
  LibraryOptions library;
  /// Paths, or "-" for standard input. With no script, the one in the payload's
  /// file applies, or else the default schedule.
  std::string payload, script;
  /// The function to call, if more than one is public.
  std::string entry;
  /// Each is `name=value`, and fixes a choice.
  std::vector<std::string> settings;

  /// An LLVM CPU name. If it is "", the CPU comes from the payload, the script
  /// or the host.
  std::string cpu;
  /// Each is `property=value`.
  std::vector<std::string> targetOverrides;
  std::optional<unsigned> threads;

  /// Limits LLVM's code generation for one kernel.
  Seconds timeLimit = noTimeLimit;

  /// Receives the warnings that have no source location.
  std::function<void(const llvm::Twine &)> warn = [](const llvm::Twine &) {};
  /// Wraps each run of a script, so that the calling program can limit its
  /// resources and report a crash.
  std::function<mlir::LogicalResult(llvm::function_ref<mlir::LogicalResult()>)>
      runScript = [](auto run) { return run(); };
};

/// A method that fails with no `llvm::Error` has emitted a diagnostic.
class Job : public Workspace {
public:
  static llvm::Expected<std::unique_ptr<Job>> create(JobOptions options);

  const JobOptions &getOptions() const { return options; }
  const Target &getTarget() const { return target; }
  /// Whether the options or the payload specified anything about the target.
  bool hasNamedTarget() const { return targetIsNamed; }
  const Script &getScript() const { return *script; }

  /// Unscheduled, with the target attached. Clone it rather than change it.
  mlir::ModuleOp getPayload() const { return *payload; }
  mlir::OwningOpRef<mlir::ModuleOp> clonePayload() const {
    return getPayload().clone();
  }

  /// The unscheduled payload's only public function, or the one named.
  mlir::FailureOr<mlir::func::FuncOp> getEntry() const;

  const ChoiceValues &getSettings() const { return settings; }
  void setSettings(ChoiceValues values) { settings = std::move(values); }

  /// Applies the script. Afterwards `module` records the job's target, even if
  /// the script was tuned for another. If `how.choices` is given, it replaces
  /// the job's settings.
  mlir::LogicalResult schedule(mlir::ModuleOp module, ApplyOptions how = {});

  /// Applies any other script.
  mlir::LogicalResult apply(const Script &other, mlir::ModuleOp module,
                            const ApplyOptions &how = {}) const;

  /// A script that calls a library sequence. Each is linked once.
  mlir::FailureOr<const Script *> getSequence(llvm::StringRef name);

private:
  explicit Job(JobOptions options) : options(std::move(options)) {}
  mlir::LogicalResult loadInputs();
  mlir::LogicalResult chooseTarget();
  mlir::LogicalResult adoptStoredTarget();

  const JobOptions options;
  Target target;
  bool targetIsNamed = false;
  mlir::OwningOpRef<mlir::ModuleOp> payload;
  std::optional<Script> script;
  ChoiceValues settings;
  llvm::StringMap<Script> sequences;
};

} // namespace baton

#endif // BATON_DRIVER_JOB_H
