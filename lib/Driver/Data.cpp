// The data that a job's kernel runs on, and the results that it should give.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Driver/Data.h"
#include "baton/Execution/Npy.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace baton;

static bool fits(ArrayRef<int64_t> shape, const Parameter &argument) {
  return llvm::equal(
      shape, argument.getShape(), [](int64_t extent, int64_t declared) {
        return ShapedType::isDynamic(declared) || extent == declared;
      });
}

static std::string describe(const Parameter &argument) {
  return argument.getName() + ", which is " + formatShape(argument.getShape());
}

StringRef baton::splitInput(StringRef input, size_t &position) {
  auto [number, rest] = input.split('=');
  return !rest.empty() && llvm::to_integer(number, position, 10) ? rest : input;
}

static llvm::Error readFiles(const DataOptions &options,
                             ArrayRef<Parameter> arguments,
                             MutableArrayRef<std::optional<Array>> given) {
  size_t next = 0;
  for (StringRef input : options.inputs) {
    StringRef path = splitInput(input, next);
    if (next >= arguments.size())
      return usageError("--input names argument " + Twine(next) +
                        ", but the entry has " + Twine(arguments.size()) +
                        ", counted from 0");
    if (given[next])
      return usageError("--input names argument " + Twine(next) + " twice");
    const Parameter &argument = arguments[next];
    auto refuse = [&](const Twine &reason) {
      return llvm::createStringError("cannot use '" + path + "' for " +
                                     describe(argument) + ": " + reason);
    };
    auto file = llvm::MemoryBuffer::getFile(path);
    if (!file)
      return refuse(file.getError().message());
    if (llvm::Error error =
            readNpy((*file)->getBuffer(), argument.getElementType())
                .moveInto(given[next]))
      return refuse(toString(std::move(error)));
    if (!fits(given[next]->getShape(), argument))
      return refuse("its shape is " + formatShape(given[next]->getShape()));
    ++next;
  }
  return llvm::Error::success();
}

static llvm::Error findShapes(const DataOptions &options,
                              ArrayRef<Parameter> arguments,
                              ArrayRef<std::optional<Array>> given,
                              SmallVectorImpl<Shape> &shapes) {
  ArrayRef<std::string> left = options.shapes;
  for (auto [argument, array] : llvm::zip(arguments, given)) {
    Shape &shape =
        shapes.emplace_back(array ? array->getShape() : argument.getShape());
    if (ShapedType::isStaticShape(shape))
      continue;
    if (left.empty())
      return usageError("give a shape for " + describe(argument) +
                        ": --shape takes one for each argument with "
                        "dynamic dimensions, as in --shape=4x8,8x2");
    StringRef text = left.consume_front();
    shape.clear();
    for (StringRef extent : llvm::split(text, 'x'))
      if (!llvm::to_integer(extent, shape.emplace_back(), 10) ||
          shape.back() < 0)
        return usageError("--shape expects extents such as 4x8, not '" + text +
                          "'");
    if (!fits(shape, argument))
      return usageError("--shape gives " + text + " for " + describe(argument));
  }
  if (!left.empty())
    return usageError("--shape gives " + left.front() +
                      ", but no further argument has dynamic dimensions");
  return llvm::Error::success();
}

llvm::Expected<Inputs> baton::loadInputs(Job &job, const DataOptions &options) {
  if (llvm::Error error = checkHostCanRun(job.getTarget()))
    return error;
  llvm::Expected<Signature> signature = getSignature(job);
  if (!signature)
    return signature.takeError();
  ArrayRef<Parameter> arguments = signature->getArguments();
  std::vector<std::optional<Array>> given(arguments.size());
  SmallVector<Shape> shapes;
  if (llvm::Error error = readFiles(options, arguments, given))
    return error;
  if (llvm::Error error = findShapes(options, arguments, given, shapes))
    return error;
  FailureOr<Workload> workload =
      Workload::of(*job.getEntry(), *signature, shapes);
  if (failed(workload))
    return diagnosed();
  return Inputs::create(std::move(*workload), std::move(given), options.seed);
}

llvm::Expected<Reference> baton::computeReference(Job &job, Inputs inputs,
                                                  Seconds timeLimit) {
  OwningOpRef<ModuleOp> module =
      startKernel(job, inputs.getWorkload().signature);
  Target target = job.getTarget();
  target.threads = 1;
  target.attachTo(*module);
  FailureOr<const Script *> lowering = job.getSequence(referenceLowering);
  if (failed(lowering) || failed(job.apply(**lowering, *module)))
    return diagnosed();
  return Reference::compute(*module, target, std::move(inputs), timeLimit);
}
