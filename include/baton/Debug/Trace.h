// Records what each step of a script did.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_TRACE_H
#define BATON_DEBUG_TRACE_H

#include "baton/Debug/PayloadText.h"
#include "baton/Debug/ScriptClock.h"
#include "baton/Schedule/Sources.h"
#include "baton/Schedule/Step.h"

namespace baton {

/// One step. A step whose nested steps are shown has two events instead, one
/// before them and one after.
struct TraceEvent {
  enum class Kind { Whole, Start, End };

  struct Handle {
    /// As the script spells it.
    std::string name;
    std::string contents;
    bool isConsumed = false;
  };

  Kind kind = Kind::Whole;
  /// The op's name, and its callee if it has one.
  std::string title;
  /// Null if the op was not read from a file.
  mlir::FileLineColLoc position;
  unsigned depth = 0;
  /// From 1 in a loop, and otherwise 0.
  unsigned iteration = 0;
  /// Without the time that tracing took.
  Seconds time{};
  uint64_t foldedSteps = 0;
  std::vector<Handle> operands, results;
  /// Why the op failed, with one message on each line. The script may still
  /// continue.
  std::string failure;
  std::string diff;
};

/// Hands each event to `sink` and keeps none.
class Tracer : public StepObserver {
public:
  using Sink = std::function<void(const TraceEvent &)>;

  /// Shows the steps inside the standard library's sequences down to a call
  /// depth of `libraryDepth`. A deeper call is folded into one event.
  Tracer(Sources &sources, mlir::ModuleOp payload, unsigned libraryDepth,
         Sink sink);

  /// Ends the trace at step `number`, which is known to crash.
  void expectCrash(uint64_t number) { crashingStep = number; }

  mlir::LogicalResult before(const Step &step) override;
  mlir::LogicalResult
  after(const Step &step, mlir::DiagnosedSilenceableFailure &outcome) override;

private:
  struct Open {
    TraceEvent event;
    uint64_t number;
    Seconds start;
    /// How many library sequences are running.
    unsigned libraryCalls;
  };

  unsigned countLibraryCalls(const Step &step) const;
  TraceEvent describeStart(const Step &step);
  void announceParent(const Step &step);
  std::string takeDiff(const Step &step);
  void emit(const TraceEvent &event);

  Sources &sources;
  Fingerprints fingerprints;
  PayloadText text;
  unsigned libraryDepth;
  Sink sink;
  std::string libraryPath;
  uint64_t crashingStep = 0;
  ScriptClock clock;
  /// The steps that are running and shown.
  std::vector<Open> open;
  /// Whether the last diff was based on rehashing the whole payload.
  bool wasAudited = true;
  /// Set permanently once a step has changed ops outside its handles.
  bool alwaysAudits = false;
  /// The changes outside a step's handles that have not yet been shown.
  std::string strayDiff;
};

/// Prints an event as text.
void printEvent(llvm::raw_ostream &stream, const TraceEvent &event);

} // namespace baton

#endif // BATON_DEBUG_TRACE_H
