// From a job to machine code, and to the data that it runs on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Kernel.h"
#include "baton/Execution/Npy.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace baton;
namespace cl = llvm::cl;

FailureOr<Signature> baton::getSignature(Job &job) {
  FailureOr<func::FuncOp> entry = job.getEntry();
  if (failed(entry))
    return failure();
  return Signature::of(*entry);
}

OwningOpRef<ModuleOp> baton::startKernel(Job &job, const Signature &signature) {
  OwningOpRef<ModuleOp> module = job.clonePayload();
  signature.attachTo(*module);
  return module;
}

FailureOr<std::string> baton::finishKernel(Job &job, ModuleOp scheduled,
                                           CodeOptions options) {
  options.timeLimit = job.getTimeLimit();
  if (failed(job.applySequence("baton_lower", scheduled)))
    return failure();
  return reported(generateCode(scheduled, job.getTarget(), options));
}

FailureOr<std::string> baton::buildKernel(Job &job, const Signature &signature,
                                          const CodeOptions &options) {
  OwningOpRef<ModuleOp> module = startKernel(job, signature);
  if (failed(job.schedule(*module)))
    return failure();
  return finishKernel(job, *module, options);
}

FailureOr<Reference> baton::computeReference(Job &job, Inputs inputs,
                                             const DataFlags &flags) {
  OwningOpRef<ModuleOp> module =
      startKernel(job, inputs.getWorkload().signature);
  Target target = job.getTarget();
  target.threads = 1;
  target.attachTo(*module);
  if (failed(job.applySequence("baton_lower_reference", *module)))
    return failure();
  return reported(
      Reference::compute(*module, target, std::move(inputs), flags.timeout));
}

DataFlags::DataFlags(Command &command)
    : shapes("shape", cl::sub(command), cl::CommaSeparated,
             cl::value_desc("4x8,8x2"),
             cl::desc("The shapes of the arguments that have dynamic "
                      "dimensions and no file, in order")),
      inputs("input", cl::sub(command), cl::value_desc("[N=]FILE.npy"),
             cl::desc("Data for argument N, or else for the next argument")),
      seed("seed", cl::sub(command), cl::init(0), cl::value_desc("number"),
           cl::desc("Seeds the random arguments")),
      timeout(command, 300,
              "How long a kernel may take to run, and under 'run' each stage "
              "of compiling; 0 for no limit") {}

static bool fits(ArrayRef<int64_t> shape, const Parameter &argument) {
  return llvm::equal(
      shape, argument.getShape(), [](int64_t extent, int64_t declared) {
        return ShapedType::isDynamic(declared) || extent == declared;
      });
}

static std::string describe(const Parameter &argument) {
  return argument.getName() + ", which is " + formatShape(argument.getShape());
}

StringRef baton::splitInputFlag(StringRef flag, size_t &position) {
  auto [number, rest] = flag.split('=');
  return !rest.empty() && llvm::to_integer(number, position, 10) ? rest : flag;
}

static ExitStatus readFiles(const DataFlags &flags,
                            ArrayRef<Parameter> arguments,
                            MutableArrayRef<std::optional<Array>> given) {
  size_t next = 0;
  for (StringRef flag : flags.inputs) {
    StringRef path = splitInputFlag(flag, next);
    if (next >= arguments.size())
      return reportBadUsage("--input names argument " + Twine(next) +
                            ", but the entry has " + Twine(arguments.size()) +
                            ", counted from 0");
    if (given[next])
      return reportBadUsage("--input names argument " + Twine(next) + " twice");
    const Parameter &argument = arguments[next];
    auto refuse = [&](const Twine &reason) {
      return reportFailure("cannot use '" + path + "' for " +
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
  return ExitStatus::Success;
}

static ExitStatus findShapes(const DataFlags &flags,
                             ArrayRef<Parameter> arguments,
                             ArrayRef<std::optional<Array>> given,
                             SmallVectorImpl<Shape> &shapes) {
  ArrayRef<std::string> left = flags.shapes;
  for (auto [argument, array] : llvm::zip(arguments, given)) {
    Shape &shape =
        shapes.emplace_back(array ? array->getShape() : argument.getShape());
    if (ShapedType::isStaticShape(shape))
      continue;
    if (left.empty())
      return reportBadUsage("give a shape for " + describe(argument) +
                            ": --shape takes one for each argument with "
                            "dynamic dimensions, as in --shape=4x8,8x2");
    StringRef text = left.consume_front();
    shape.clear();
    for (StringRef extent : llvm::split(text, 'x'))
      if (!llvm::to_integer(extent, shape.emplace_back(), 10) ||
          shape.back() < 0)
        return reportBadUsage("--shape expects extents such as 4x8, not '" +
                              text + "'");
    if (!fits(shape, argument))
      return reportBadUsage("--shape gives " + text + " for " +
                            describe(argument));
  }
  if (!left.empty())
    return reportBadUsage("--shape gives " + left.front() +
                          ", but no further argument has dynamic dimensions");
  return ExitStatus::Success;
}

ExitStatus baton::loadInputs(Job &job, const DataFlags &flags,
                             std::optional<Inputs> &inputs) {
  if (ExitStatus status = flags.timeout.check(); status != ExitStatus::Success)
    return status;
  if (llvm::Error error = checkHostCanRun(job.getTarget()))
    return reportFailure(std::move(error));
  FailureOr<Signature> signature = getSignature(job);
  if (failed(signature))
    return ExitStatus::Failure;
  ArrayRef<Parameter> arguments = signature->getArguments();
  std::vector<std::optional<Array>> given(arguments.size());
  SmallVector<Shape> shapes;
  ExitStatus status = readFiles(flags, arguments, given);
  if (status == ExitStatus::Success)
    status = findShapes(flags, arguments, given, shapes);
  if (status != ExitStatus::Success)
    return status;
  FailureOr<Workload> workload =
      Workload::of(*job.getEntry(), *signature, shapes);
  if (failed(workload))
    return ExitStatus::Failure;
  if (llvm::Error error =
          Inputs::create(std::move(*workload), std::move(given), flags.seed)
              .moveInto(inputs))
    return reportFailure(std::move(error));
  return ExitStatus::Success;
}
