// Loads a kernel, and calls it on buffers between guard pages.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/Runner.h"
#include "Passes.h"
#include "SystemLibraries.h"
#include "baton/Execution/CodeGen.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/ExecutionUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Process.h"

#include <chrono>
#include <csignal>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

using namespace llvm;
using namespace baton;

/// The size of a guard region. An access that is off by a few rows still hits
/// it.
static constexpr size_t guardBytes = 4 << 20;

namespace {
/// A range of addresses that fault, and the error to report for an access to
/// it.
struct Trap {
  const char *begin, *end;
  std::string symptom;
};
} // namespace

static std::vector<Trap> traps;

static void onFault(int number, siginfo_t *info, void *) {
  const char *address = static_cast<const char *>(info->si_addr);
  for (const Trap &trap : traps)
    if (trap.begin <= address && address < trap.end)
      abortIsolated(trap.symptom);
  // The handler has been reset, so the access faults again and ends the
  // process.
}

Expected<Outputs> baton::createOutputs(const Workload &workload) {
  Outputs outputs;
  for (auto [parameter, shape] :
       zip(workload.signature.parameters, workload.shapes)) {
    if (!parameter.isWritten)
      continue;
    Expected<Array> array = Array::create(parameter.getElementType(), shape);
    if (!array)
      return array.takeError();
    outputs.push_back(std::move(*array));
  }
  return outputs;
}

void baton::copyOutputs(const Outputs &from, const Outputs &to) {
  for (auto [source, target] : zip(from, to))
    copy(source.getBytes(), target.getBytes().begin());
}

bool Executable::hasThreads() const {
  return needsOpenMP(object) || needsOpenMP(callee);
}

Runner::Runner(const Inputs &inputs, Placement placement)
    : inputs(inputs), placement(placement) {}

Runner::~Runner() { traps.clear(); }

Error Runner::load(const Executable &code) {
  initializeTargets();
  std::unique_ptr<orc::LLJIT> &jit = jits.emplace_back();
  if (Error error = orc::LLJITBuilder()
                        .setPlatformSetUp(orc::setUpInactivePlatform)
                        .create()
                        .moveInto(jit))
    return error;
  orc::JITDylib &library = jit->getMainJITDylib();
  auto search = [&](StringRef path) -> Error {
    auto found =
        orc::DynamicLibrarySearchGenerator::Load(path.str().c_str(), '\0');
    if (found)
      library.addGenerator(std::move(*found));
    return found.takeError();
  };
  if (code.hasThreads()) {
    hasThreads = true;
    if (Error error = search(openMPLibrary))
      return error;
  }
  if (!code.callee.empty())
    if (Error error = code.libraryPath.empty()
                          ? jit->addObjectFile(
                                MemoryBuffer::getMemBufferCopy(code.callee))
                          : search(code.libraryPath))
      return error;
  for (auto [name, address] : code.symbols)
    cantFail(library.define(orc::absoluteSymbols(
        {{jit->mangleAndIntern(name),
          {orc::ExecutorAddr::fromPtr(address), JITSymbolFlags::Exported}}})));
  std::string reason;
  jit->getExecutionSession().setErrorReporter(
      [&](Error error) { reason = toString(std::move(error)); });
  if (Error error =
          jit->addObjectFile(MemoryBuffer::getMemBufferCopy(code.object)))
    return error;
  Expected<orc::ExecutorAddr> address = jit->lookup(runnableSymbol);
  jit->getExecutionSession().setErrorReporter(consumeError);
  if (!address) {
    std::string general = toString(address.takeError());
    return createStringError(
        "cannot load the kernel, which may call only libc and libm: " +
        (reason.empty() ? general : reason));
  }
  kernels.push_back(address->toPtr<void(const uint64_t *)>());
  return Error::success();
}

Error Runner::addBuffer(const Parameter &parameter, ArrayRef<int64_t> shape) {
  size_t size = countBytes(parameter.getElementType(), shape);
  size_t pages = alignTo(size, sys::Process::getPageSizeEstimate());
  Expected<Mapping> mapping =
      mapMemory(pages + 2 * guardBytes, PROT_NONE, MAP_PRIVATE);
  if (!mapping)
    return mapping.takeError();
  char *begin = mapping->get() + guardBytes, *end = begin + pages;
  if (mprotect(begin, pages, PROT_READ | PROT_WRITE) != 0)
    return errorCodeToError(errnoAsErrorCode());
  // An optimization: one system call instead of a page fault for each page.
  madvise(begin, pages, MADV_POPULATE_WRITE);
  char *data = placement == Placement::AtEnd ? end - size : begin;
  std::string name = parameter.getName();
  const Array &buffer = buffers.emplace_back(parameter.getElementType(), shape,
                                             Mapping(*mapping, data));
  if (parameter.isWritten)
    outputs.push_back(buffer);
  else
    traps.push_back({begin, end, "wrote to " + name + ", which is an input"});
  if (!parameter.isResult) {
    initial.push_back(buffer);
    if (parameter.isWritten)
      if (Error error = Array::create(parameter.getElementType(), shape)
                            .moveInto(initial.back()))
        return error;
    setArgument(parameter.position, [&](const Array &array) {
      copy(inputs.getArrays()[parameter.position].getBytes(),
           array.getBytes().begin());
    });
  }
  traps.push_back({begin - guardBytes, begin,
                   "accessed memory before the start of " + name});
  traps.push_back(
      {end, end + guardBytes, "accessed memory past the end of " + name});
  arguments.push_back(reinterpret_cast<uintptr_t>(data));
  return Error::success();
}

void Runner::protectArgument(unsigned position, int protection) {
  MutableArrayRef<char> bytes = initial[position].getBytes();
  size_t offset = reinterpret_cast<uintptr_t>(bytes.data()) %
                  sys::Process::getPageSizeEstimate();
  mprotect(bytes.data() - offset, offset + bytes.size(), protection);
}

void Runner::setArgument(unsigned position,
                         function_ref<void(const Array &)> change) {
  protectArgument(position, PROT_READ | PROT_WRITE);
  change(initial[position]);
  protectArgument(position, PROT_READ);
}

Expected<std::unique_ptr<Runner>> Runner::create(const Executable &code,
                                                 const Inputs &inputs,
                                                 Placement placement) {
  std::unique_ptr<Runner> runner(new Runner(inputs, placement));
  if (Error error = runner->load(code))
    return error;
  const Workload &workload = inputs.getWorkload();
  for (auto [parameter, shape] :
       zip(workload.signature.parameters, workload.shapes))
    if (Error error = runner->addBuffer(parameter, shape))
      return error;
  append_range(runner->arguments, workload.getExtents());
  runner->arguments.push_back(getGarbage(placement));

  struct sigaction action = {};
  action.sa_sigaction = onFault;
  action.sa_flags = SA_SIGINFO | SA_RESETHAND;
  sigaction(SIGSEGV, &action, nullptr);
  return runner;
}

static Seconds getThreadTime() {
  timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) +
         std::chrono::nanoseconds(now.tv_nsec);
}

Seconds Runner::call(uint64_t times) {
  void (*kernel)(const uint64_t *) = kernels[selected];
  rusage before, after;
  getrusage(RUSAGE_THREAD, &before);
  Seconds busy = getThreadTime();
  auto start = std::chrono::steady_clock::now();
  for (uint64_t i = 0; i < times; ++i)
    kernel(arguments.data());
  Seconds elapsed = std::chrono::steady_clock::now() - start;
  busy = getThreadTime() - busy;
  getrusage(RUSAGE_THREAD, &after);
  // If a single-threaded kernel was preempted, do not count the time it waited.
  bool wasOnlyPreempted = !hasThreads && after.ru_nvcsw == before.ru_nvcsw &&
                          after.ru_nivcsw != before.ru_nivcsw &&
                          busy > Seconds(0);
  return wasOnlyPreempted ? std::min(busy, elapsed) : elapsed;
}

Seconds Runner::run(bool fillsHeap) {
  char garbage = arguments.back();
  for (auto [parameter, buffer] :
       zip(inputs.getWorkload().signature.parameters, buffers))
    if (parameter.isResult)
      llvm::fill(buffer.getBytes(), garbage);
    else if (parameter.isWritten)
      copy(initial[parameter.position].getBytes(), buffer.getBytes().begin());
  // Temporaries start as garbage too: malloc fills them with the complement of
  // this setting's low byte.
  if (fillsHeap)
    mallopt(M_PERTURB, 0x100 | static_cast<unsigned char>(~garbage));
  Seconds elapsed = call(1);
  mallopt(M_PERTURB, 0);
  return elapsed;
}

Seconds Runner::time(Seconds budget) {
  // Calls are timed in batches, which make the cost of reading the clock
  // negligible.
  constexpr std::chrono::microseconds shortestBatch(50);
  Seconds best = forever, spent{};
  if (inputs.getWorkload().spoilsArguments) {
    for (Instant start = getNow();
         best == forever || getNow() - start < budget;)
      best = std::min(best, run(/*fillsHeap=*/false));
    return best;
  }
  for (uint64_t batch = 1; spent < budget || best == forever;) {
    Seconds elapsed = call(batch);
    spent += elapsed;
    if (elapsed < shortestBatch)
      batch *= 2;
    else
      best = std::min(best, elapsed / batch);
  }
  return best;
}

Expected<Run> baton::runKernel(const Executable &code, const Inputs &inputs,
                               Seconds timing, Seconds timeLimit) {
  Run run;
  if (Error error = createOutputs(inputs.getWorkload()).moveInto(run.outputs))
    return error;
  if (timeLimit != noTimeLimit)
    timeLimit += timing;
  Expected<std::string> reply =
      runIsolated("the kernel", timeLimit, [&]() -> Expected<std::string> {
        auto runner = Runner::create(code, inputs, Placement::AtStart);
        if (!runner)
          return runner.takeError();
        Seconds time = (*runner)->run();
        copyOutputs((*runner)->getOutputs(), run.outputs);
        if (time < timing)
          time = (*runner)->time(timing);
        // Leak the kernel, because OpenMP's idle threads may still refer to its
        // code.
        BuryPointer(std::move(*runner));
        return utostr(std::bit_cast<uint64_t>(time));
      });
  if (!reply)
    return reply.takeError();
  run.time = std::bit_cast<Seconds>(uint64_t(std::stoull(*reply)));
  return run;
}
