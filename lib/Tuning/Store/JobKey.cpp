// Computes the key under which a job's trials are recorded.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/JobKey.h"
#include "baton/Driver/Kernel.h"
#include "baton/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace baton;

static std::string hash(StringRef text) {
  return llvm::utohexstr(llvm::xxh3_64bits(text), /*LowerCase=*/true, 16);
}

/// Without locations, so that neither a file's path nor its comments count.
static std::string print(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(stream, OpPrintingFlags().assumeVerified());
  return text;
}

llvm::Expected<Key> baton::makeKey(Job &job) {
  FailureOr<func::FuncOp> entry = job.getEntry();
  FailureOr<const Script *> lowering = job.getSequence(finalLowering);
  if (failed(entry) || failed(lowering))
    return diagnosed();
  OwningOpRef<ModuleOp> payload = job.clonePayload();
  (*payload)->removeAttr(targetAttribute);

  std::string script =
      print(job.getScript().getModule()) + print((*lowering)->getModule());
  for (const auto &[name, value] : job.getSettings())
    script += llvm::formatv("{0}={1}\n", name, value);
  for (const std::string &plugin :
       llvm::concat<const std::string>(job.getOptions().library.dialectPlugins,
                                       job.getOptions().library.passPlugins))
    if (auto file = llvm::MemoryBuffer::getFile(plugin))
      script += hash((*file)->getBuffer());

  // The cores are left out, since they vary with a process's affinity.
  const Target &target = job.getTarget();
  std::string properties =
      llvm::formatv("{0} {1} {2} {3} {4} {5} {6} {7}", target.triple,
                    target.cpu, target.features, target.vectorBits,
                    target.vectorRegisters, target.l1, target.l2, target.l3);
  return Key{.baton = BATON_FULL_VERSION,
             .payload = hash(print(*payload) + entry->getName().str()),
             .script = hash(script),
             .target = hash(properties),
             .threads = target.threads,
             .cpu = target.cpu,
             .machine = describeMachine(),
             .entry = entry->getName().str()};
}

std::string baton::describeMachine() {
  Target host = cantFail(Target::get());
  return llvm::formatv("{0} l1={1}K l2={2}K l3={3}K", host.cpu, host.l1 >> 10,
                       host.l2 >> 10, host.l3 >> 10);
}

std::string baton::describeShapes(const Workload &workload) {
  ArrayRef<Shape> shapes = workload.shapes;
  return llvm::join(
      llvm::map_range(
          shapes.take_front(workload.signature.getArguments().size()),
          formatShape),
      ",");
}

bool baton::isNative(const Key &key) {
  return StringRef(key.machine).split(' ').first == key.cpu;
}
