// Records what each step of a script did.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Debug/Trace.h"
#include "baton/Schedule/Library.h"
#include "baton/Schedule/PayloadView.h"
#include "baton/Schedule/ScriptText.h"
#include "baton/Support/Activity.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace baton;
using transform::MappedValue;

static FileLineColLoc getPosition(Location location) {
  return location->findInstanceOf<FileLineColLoc>();
}

static std::string getName(Value value, const Sources &sources) {
  if (std::string name = findSourceName(value, sources); !name.empty())
    return name;
  if (auto result = dyn_cast<OpResult>(value))
    return "result " + std::to_string(result.getResultNumber());
  return "%arg" + std::to_string(cast<BlockArgument>(value).getArgNumber());
}

static void describe(raw_ostream &stream, MappedValue entity) {
  if (auto param = dyn_cast<Attribute>(entity))
    return param.print(stream, /*elideType=*/isa<IntegerAttr>(param));
  auto value = dyn_cast<Value>(entity);
  auto *op = value ? value.getDefiningOp() : cast<Operation *>(entity);
  if (auto result = dyn_cast_if_present<OpResult>(value))
    stream << "result " << result.getResultNumber() << " of ";
  if (auto argument = dyn_cast_if_present<BlockArgument>(value)) {
    stream << "argument " << argument.getArgNumber() << " of ";
    op = argument.getOwner()->getParentOp();
  }
  stream << op->getName();
  if (auto name = op->getAttrOfType<StringAttr>("sym_name"))
    stream << " @" << name.getValue();
  if (value || op->getNumResults() == 1)
    stream << " : " << (value ? value : op->getResult(0)).getType();
  if (FileLineColLoc position = getPosition(op->getLoc());
      position && position.getLine() > 0)
    stream << " (line " << position.getLine() << ")";
}

static TraceEvent::Handle describe(const Step &step, Value value,
                                   Sources &sources) {
  TraceEvent::Handle handle{getName(value, sources)};
  SmallVector<MappedValue> contents = step.getContents(value);
  size_t limit =
      isa<transform::TransformParamTypeInterface>(value.getType()) ? 32 : 4;
  llvm::raw_string_ostream stream(handle.contents);
  llvm::interleaveComma(ArrayRef(contents).take_front(limit), stream,
                        [&](MappedValue entity) { describe(stream, entity); });
  if (contents.empty())
    stream << "nothing";
  if (contents.size() > limit)
    stream << " and " << contents.size() - limit << " more";
  return handle;
}

static std::string describe(DiagnosedSilenceableFailure &outcome) {
  if (!outcome.isSilenceableFailure())
    return outcome.succeeded() ? "" : "an error stopped the script\n";
  SmallVector<Diagnostic> diagnostics;
  outcome.takeDiagnostics(diagnostics);
  std::string text;
  llvm::raw_string_ostream stream(text);
  for (const Diagnostic &diagnostic : ArrayRef(diagnostics).take_front(4)) {
    stream << diagnostic << "\n";
    for (const Diagnostic &note : diagnostic.getNotes()) {
      printPosition(stream << "  ", note.getLocation());
      stream << ": " << note << "\n";
    }
  }
  outcome =
      DiagnosedSilenceableFailure::silenceableFailure(std::move(diagnostics));
  return text;
}

Tracer::Tracer(Sources &sources, ModuleOp payload, unsigned libraryDepth,
               Sink sink)
    : sources(sources), fingerprints(payload), text(payload, fingerprints),
      libraryDepth(libraryDepth), sink(std::move(sink)),
      libraryPath(Library::getStandardPath()) {}

unsigned Tracer::countLibraryCalls(const Step &step) const {
  if (open.empty())
    return 0;
  FileLineColLoc position = getPosition(step.op->getLoc());
  bool entersLibrary =
      isa<transform::NamedSequenceOp>(step.op->getParentOp()) && position &&
      position.getFilename().getValue().starts_with(libraryPath);
  return open.back().libraryCalls + entersLibrary;
}

TraceEvent Tracer::describeStart(const Step &step) {
  TraceEvent event;
  event.title = step.getTitle();
  event.position = getPosition(step.op->getLoc());
  event.depth = open.size();
  event.iteration = step.isInLoop() ? step.iteration : 0;
  auto op = cast<transform::TransformOpInterface>(step.op);
  for (Value operand :
       llvm::SetVector<Value>(llvm::from_range, op->getOperands())) {
    event.operands.push_back(describe(step, operand, sources));
    event.operands.back().isConsumed = transform::isHandleConsumed(operand, op);
  }
  return event;
}

std::string Tracer::takeDiff(const Step &step) {
  PayloadView view(step);
  bool audits = alwaysAudits || fingerprints.isAuditDue() || step.endsScript();
  bool isExact = std::exchange(wasAudited, audits) && audits;
  if (isExact)
    fingerprints.audit();
  else
    fingerprints.refresh();
  std::string diff = text.takeDiff();
  if (audits && !isExact) {
    fingerprints.audit();
    strayDiff += text.takeDiff();
    alwaysAudits = !strayDiff.empty();
  }
  return diff;
}

void Tracer::emit(const TraceEvent &event) {
  sink(event);
  if (!strayDiff.empty())
    sink({.title = "some step so far, away from its handles",
          .depth = event.depth,
          .diff = std::exchange(strayDiff, "")});
}

void Tracer::announceParent(const Step &step) {
  TraceEvent &parent = open.back().event;
  TraceEvent folded{.title = "library",
                    .depth = parent.depth + 1,
                    .foldedSteps = std::exchange(parent.foldedSteps, 0)};
  if (parent.kind == TraceEvent::Kind::Whole) {
    parent.kind = TraceEvent::Kind::Start;
    sink(parent);
    parent.kind = TraceEvent::Kind::End;
    parent.operands.clear();
  }
  // Attribute changes to the folded steps now, or the next step would show
  // them.
  if (folded.foldedSteps == 0)
    return;
  folded.diff = takeDiff(step);
  if (!folded.diff.empty())
    emit(folded);
}

LogicalResult Tracer::before(const Step &step) {
  ScriptClock::Pause pause(clock);
  bool crashes = step.number == crashingStep;
  unsigned libraryCalls = countLibraryCalls(step);
  bool parentIsShown =
      !step.parent || step.parent->number == open.back().number;
  if (!crashes && (!parentIsShown || libraryCalls > libraryDepth)) {
    ++open.back().event.foldedSteps;
    fingerprints.beginStep(step);
    return success();
  }
  if (!open.empty())
    announceParent(step);
  // Cloning the scope for an alternative does not count as a change.
  if (step.beginsAlternative()) {
    fingerprints.beginStep(step);
    takeDiff(step);
  }
  fingerprints.beginStep(step);
  TraceEvent event = describeStart(step);
  if (crashes) {
    event.failure = "crashed\n";
    sink(event);
    return failure();
  }
  open.push_back(
      {std::move(event), step.number, pause.getTime(), libraryCalls});
  return success();
}

LogicalResult Tracer::after(const Step &step,
                            DiagnosedSilenceableFailure &outcome) {
  ScriptClock::Pause pause(clock);
  fingerprints.endStep(step);
  if (step.number != open.back().number)
    return success();
  TraceEvent event = std::move(open.back().event);
  event.time = pause.getTime() - open.back().start;
  open.pop_back();
  event.failure = describe(outcome);
  if (!outcome.isDefiniteFailure()) {
    for (Value result : step.op->getResults())
      event.results.push_back(describe(step, result, sources));
    event.diff = takeDiff(step);
  }
  emit(event);
  return success();
}

void baton::printEvent(raw_ostream &stream, const TraceEvent &event) {
  unsigned indent = 2 * event.depth;
  stream.indent(indent);
  if (event.kind == TraceEvent::Kind::End)
    stream << "end of ";
  else if (event.position)
    printPosition(stream, event.position), stream << ": ";
  stream << event.title;
  if (event.iteration > 0)
    stream << ", iteration " << event.iteration;
  if (event.foldedSteps > 0)
    stream << ", " << event.foldedSteps << " steps folded";
  if (event.kind != TraceEvent::Kind::Start)
    stream << llvm::formatv(", {0:f3} ms",
                            event.time / std::chrono::milliseconds(1));
  stream << "\n";

  auto printLines = [&](StringRef first, StringRef rest, StringRef lines) {
    for (StringRef label = first; !lines.empty(); label = rest) {
      auto [line, others] = lines.split('\n');
      stream.indent(indent + 4) << label << line << "\n";
      lines = others;
    }
  };
  for (const TraceEvent::Handle &handle : event.operands)
    stream.indent(indent + 4)
        << (handle.isConsumed ? "consumes " : "reads ") << handle.name << " = "
        << handle.contents << "\n";
  for (const TraceEvent::Handle &handle : event.results)
    stream.indent(indent + 4)
        << "gives " << handle.name << " = " << handle.contents << "\n";
  printLines("failed: ", "        ", event.failure);
  printLines("| ", "| ", event.diff);
}
