// Loads a kernel, and calls it on buffers between guard pages.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_EXECUTION_RUNNER_H
#define BATON_EXECUTION_RUNNER_H

#include "baton/Execution/Inputs.h"
#include "baton/Support/Isolation.h"

namespace llvm::orc {
class LLJIT;
} // namespace llvm::orc

namespace baton {

/// Which end of each buffer is next to a guard page. The two placements also
/// initialize the results with different garbage bytes.
enum class Placement {
  /// Catches an overrun, and a kernel that assumes alignment.
  AtEnd,
  /// Catches an underrun. Buffers are aligned, so this is the one to time.
  AtStart
};

/// All ones is NaN in every float type. The other differs from it in sign, and
/// as a bool.
constexpr char getGarbage(Placement placement) {
  return placement == Placement::AtEnd ? '\xff' : '\x5a';
}

/// An array for each parameter that is written, in the signature's order.
using Outputs = std::vector<Array>;
llvm::Expected<Outputs> createOutputs(const Workload &workload);
void copyOutputs(const Outputs &from, const Outputs &to);

/// The code to run.
struct Executable {
  /// In the format `CodeFormat::Runnable`, or from `generateCaller`.
  llvm::StringRef object;
  /// What a caller calls: the bytes of an object, or of a shared library.
  llvm::StringRef callee = {};
  /// Where the callee is, if it is a shared library.
  llvm::StringRef libraryPath = {};
  /// What the object may refer to, besides libc and libm.
  llvm::ArrayRef<std::pair<llvm::StringRef, void *>> symbols = {};

  bool hasThreads() const;
};

/// For use in the child of `runIsolated` only, where a stray access becomes an
/// error that names the buffer.
class Runner {
public:
  static llvm::Expected<std::unique_ptr<Runner>>
  create(const Executable &code, const Inputs &inputs, Placement placement);
  ~Runner();

  /// Loads another kernel for the same buffers. Kernels are numbered from 0.
  llvm::Error load(const Executable &code);
  /// Selects the kernel that `run` and `time` call. Initially it is kernel 0.
  void select(size_t number) { selected = number; }

  /// Lets `change` give an argument other values than those in the inputs.
  void setArgument(unsigned position,
                   llvm::function_ref<void(const Array &)> change);
  /// As `mprotect` does.
  void protectArgument(unsigned position, int protection);
  llvm::ArrayRef<Array> getArguments() const { return initial; }
  /// Sets the byte that results and temporaries start out as.
  void setGarbage(char byte) { arguments.back() = byte; }

  /// Calls the kernel once on fresh buffers, and returns its time. Code whose
  /// arithmetic is not `Fused` fills its own temporaries with garbage.
  Seconds run(bool fillsHeap = true);
  /// The buffers that it wrote.
  const Outputs &getOutputs() const { return outputs; }

  /// The time of one call: the best of batches that together take about
  /// `budget`.
  Seconds time(Seconds budget);

private:
  Runner(const Inputs &inputs, Placement placement);
  llvm::Error addBuffer(const Parameter &parameter,
                        llvm::ArrayRef<int64_t> shape);
  Seconds call(uint64_t times);

  const Inputs &inputs;
  Placement placement;
  std::vector<std::unique_ptr<llvm::orc::LLJIT>> jits;
  std::vector<void (*)(const uint64_t *)> kernels;
  size_t selected = 0;
  bool hasThreads = false;
  /// One for each parameter.
  std::vector<Array> buffers;
  /// What each argument holds before a call. It is the buffer itself, unless
  /// the kernel writes to that.
  std::vector<Array> initial;
  Outputs outputs;
  llvm::SmallVector<uint64_t> arguments;
};

struct Run {
  /// Of the first call.
  Outputs outputs;
  Seconds time{};
};

/// Runs a kernel in a child process, on aligned buffers. `timing` is about how
/// long to spend on timing it, after the first call.
llvm::Expected<Run> runKernel(const Executable &code, const Inputs &inputs,
                              Seconds timing, Seconds timeLimit);

} // namespace baton

#endif // BATON_EXECUTION_RUNNER_H
