// The cases of one check, and what is known about each.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Suite.h"
#include "Check/Draw.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include <atomic>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;
using namespace baton;

/// The cases that are not essential should take a tenth of this. They take more
/// if the payload's work is hidden in a call, or in a loop of unknown length.
static constexpr Seconds extraTime(3);

Suite::Suite(Inputs inputs, Traits traits, std::vector<Hazard> hazards)
    : inputs(std::move(inputs)), traits(std::move(traits)),
      hazards(std::move(hazards)),
      cases(planCases(this->inputs.getWorkload(), this->traits)) {}

Error Suite::addStack(std::vector<Stack> &stacks, mlir::Type element,
                      const Shape &shape) const {
  // Large arrays take whole pages, which can be freed.
  size_t bytes = countBytes(element, shape),
         page = sys::Process::getPageSizeEstimate();
  Stack &stack = stacks.emplace_back(
      element, shape, bytes > page ? alignTo(bytes, page) : bytes);
  return shareMemory(stack.stride * cases.size()).moveInto(stack.memory);
}

Expected<std::unique_ptr<Suite>> Suite::create(Inputs inputs, Traits traits,
                                               std::vector<Hazard> hazards) {
  std::unique_ptr<Suite> suite(
      new Suite(std::move(inputs), std::move(traits), std::move(hazards)));
  size_t count = suite->cases.size();
  if (Error error = shareMemory(count * sizeof(State)).moveInto(suite->states))
    return error;
  if (Error error =
          shareMemory(count * suite->traits.arguments.size() * sizeof(Domain))
              .moveInto(suite->domains))
    return error;
  const Workload &workload = suite->inputs.getWorkload();
  for (auto [parameter, shape] :
       zip(workload.signature.parameters, workload.shapes)) {
    if (!parameter.isWritten)
      continue;
    mlir::Type element = parameter.getElementType(),
               f64 = mlir::Float64Type::get(element.getContext());
    for (auto [stacks, type] :
         {std::pair(&suite->expected, element),
          std::pair(&suite->actual, element), std::pair(&suite->noise, f64)})
      if (Error error = suite->addStack(*stacks, type, shape))
        return error;
  }
  return suite;
}

Suite::State &Suite::getState(unsigned number) const {
  return reinterpret_cast<State *>(states.get())[number];
}

MutableArrayRef<Domain> Suite::getDomains(unsigned number) const {
  size_t count = traits.arguments.size();
  return {reinterpret_cast<Domain *>(domains.get()) + number * count, count};
}

Outputs Suite::slice(ArrayRef<Stack> stacks, unsigned number) {
  Outputs outputs;
  for (const Stack &stack : stacks)
    outputs.emplace_back(
        stack.element, stack.shape,
        Mapping(stack.memory, stack.memory.get() + number * stack.stride));
  return outputs;
}

std::vector<Tolerance> Suite::getTolerances(unsigned number) const {
  std::vector<Tolerance> tolerances;
  for (auto [values, moves] : zip(getExpected(number), slice(noise, number)))
    tolerances.emplace_back(values, moves);
  return tolerances;
}

uint64_t Suite::getCaseBytes() const {
  uint64_t bytes = 0;
  for (const Stack &stack : concat<const Stack>(expected, actual, noise))
    bytes += stack.stride;
  return bytes;
}

void Suite::forget(unsigned number) const {
  for (const Stack &stack : concat<const Stack>(expected, actual, noise)) {
    char *start = stack.memory.get() + number * stack.stride;
    if (stack.stride > sys::Process::getPageSizeEstimate())
      madvise(start, stack.stride, MADV_REMOVE);
    else
      std::memset(start, 0, stack.stride);
  }
  getState(number) = {};
}

SmallVector<unsigned> Suite::getDrawn(unsigned number) const {
  return filter_to_vector(seq<unsigned>(traits.arguments.size()),
                          [&](unsigned position) {
                            return is_contained(inputs.getDrawn(), position) ||
                                   (number > 0 && getState(0).isZero &&
                                    !traits.arguments[position].isConfined());
                          });
}

void Suite::draw(unsigned number, unsigned position, const Array &array) const {
  const Traits::Argument &argument = traits.arguments[position];
  bool isReseeded = argument.isConfined() && argument.role != Role::Condition;
  drawArgument(array, position, argument.isConfined() ? Case() : cases[number],
               getDomains(number)[position], traits,
               inputs.getSeed() + (isReseeded ? number : 0));
}

void Suite::draw(unsigned number, Runner &runner) const {
  for (unsigned position : getDrawn(number))
    runner.setArgument(
        position, [&](const Array &array) { draw(number, position, array); });
}

bool Suite::isOverdue(unsigned number, Instant start) const {
  return !cases[number].isEssential && getNow() - start > extraTime;
}

Error Suite::forEach(StringRef subject, ArrayRef<unsigned> numbers,
                     Seconds timeLimit, bool inParallel,
                     function_ref<Error(unsigned)> work) const {
  Expected<Mapping> counter = shareMemory(sizeof(unsigned));
  if (!counter)
    return counter.takeError();
  std::atomic_ref taken(*reinterpret_cast<unsigned *>(counter->get()));
  bool isSilent = false;
  auto takeCases = [&]() -> Expected<std::string> {
    for (unsigned next = taken++; next < numbers.size(); next = taken++) {
      restartTimeLimit(timeLimit);
      // A payload that prints would otherwise do so hundreds of times.
      if (numbers[next] > 0 && !std::exchange(isSilent, true))
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
      if (Error error = work(numbers[next]))
        return error;
    }
    return "";
  };

  // Each process has buffers of its own.
  uint64_t bytes = getCaseBytes() + 1;
  for (const Array &array : inputs.getArrays())
    bytes += array.getBytes().size();
  size_t width = std::clamp<size_t>(
      maxBufferBytes / bytes, 1,
      inParallel ? std::min(hardware_concurrency().compute_thread_count(), 8u)
                 : 1);
  std::vector<std::unique_ptr<Child>> children(std::min(width, numbers.size()));
  for (std::unique_ptr<Child> &child : children)
    if (Error error =
            Child::start(subject, timeLimit, takeCases).moveInto(child))
      return error;
  // After a failure, the others finish the cases that they have begun.
  Error first = Error::success();
  for (std::unique_ptr<Child> &child : children) {
    Error error = child->finish().takeError();
    taken = numbers.size();
    if (first)
      consumeError(std::move(error));
    else
      first = std::move(error);
  }
  return first;
}
