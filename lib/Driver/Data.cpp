// The data that a job's kernel runs on, and the results that it should give.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Driver/Data.h"
#include "baton/Execution/Npy.h"
#include "baton/Support/OutputFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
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

llvm::Expected<std::unique_ptr<Job>> baton::loadOriginal(const Job &job,
                                                         StringRef path) {
  if (llvm::Error error = checkHostCanRun(job.getTarget()))
    return error;
  JobOptions options = job.getOptions();
  options.payload = path;
  options.script.clear();
  options.settings.clear();
  llvm::Expected<std::unique_ptr<Job>> original =
      Job::create(std::move(options));
  if (!original)
    return original;
  // Each job has a context of its own, so types are compared as text.
  std::array<std::string, 2> texts;
  for (auto [each, text] :
       llvm::zip(std::array<const Job *, 2>{&job, original->get()}, texts)) {
    llvm::Expected<Signature> signature = getSignature(*each);
    if (!signature)
      return signature.takeError();
    llvm::raw_string_ostream stream(text);
    llvm::interleaveComma(
        signature->parameters, stream, [&](const Parameter &p) {
          stream << p.getName() << ": " << formatShape(p.getShape()) << " "
                 << p.getElementType();
        });
  }
  if (texts[0] != texts[1])
    return llvm::createStringError("the signatures differ: the payload has " +
                                   texts[0] + "; but '" + path + "' has " +
                                   texts[1]);
  return original;
}

llvm::Expected<Reference> baton::computeReference(Job &job, Inputs inputs,
                                                  Seconds timeLimit,
                                                  bool timesScalarLoops) {
  const Signature &signature = inputs.getWorkload().signature;
  OwningOpRef<ModuleOp> module = startKernel(job, signature);
  Target target = job.getTarget();
  target.threads = 1;
  target.attachTo(*module);
  auto apply = [&](StringRef name, ModuleOp payload) {
    FailureOr<const Script *> script = job.getSequence(name);
    return success(succeeded(script) &&
                   succeeded(job.apply(**script, payload)));
  };
  // Other public functions would add their constants and hazards.
  auto entry = module->lookupSymbol<FunctionOpInterface>(signature.name);
  for (auto function : module->getOps<FunctionOpInterface>())
    if (!function.isExternal())
      function.setVisibility(function == entry
                                 ? SymbolTable::Visibility::Public
                                 : SymbolTable::Visibility::Private);
  if (failed(apply("baton_decompose", *module)))
    return diagnosed();
  auto lower = [&](ModuleOp payload) {
    return apply(referenceLowering, payload);
  };
  return Reference::create(entry, std::move(inputs),
                           {lower, timeLimit, timesScalarLoops});
}

llvm::Expected<Verdict>
baton::checkExported(Job &job, const DataOptions &options, ExportedCode code) {
  // Text cannot be run, but the object for the same module has the same code.
  std::string object;
  if (code.format != CodeFormat::Object) {
    if (llvm::Error error = buildKernel(job, code.lowered,
                                        {.first = Stage::Generate,
                                         .code = {.symbol = code.symbol.str()}})
                                .moveInto(object))
      return error;
    code.bytes = object;
  }
  llvm::Expected<Inputs> inputs = loadInputs(job, options);
  if (!inputs)
    return inputs.takeError();
  const Signature &signature = inputs->getWorkload().signature;
  llvm::Expected<std::string> caller = generateCaller(
      code.symbol, signature.parameters.size() + signature.countExtents(),
      job.getTarget());
  if (!caller)
    return caller.takeError();
  llvm::Expected<Reference> reference =
      computeReference(job, std::move(*inputs), options.timeLimit);
  if (!reference)
    return reference.takeError();
  CheckOptions how{.timeLimit = options.timeLimit};
  if (!code.isLibrary)
    return reference->check({*caller, code.bytes}, how);
  SmallString<128> path;
  if (std::error_code error =
          llvm::sys::fs::createTemporaryFile("baton", "so", path))
    return llvm::createStringError("cannot make a temporary file: " +
                                   error.message());
  llvm::FileRemover remover(path);
  if (llvm::Error error = llvm::writeToOutput(path, [&](raw_ostream &stream) {
        stream << code.bytes;
        return llvm::Error::success();
      }))
    return error;
  return reference->check({*caller, code.bytes, path}, how);
}

llvm::Error baton::saveArguments(const Reference &reference,
                                 const Mismatch &mismatch, StringRef prefix) {
  llvm::Expected<std::vector<Array>> arrays = reference.getArguments(mismatch);
  if (!arrays)
    return arrays.takeError();
  for (auto [position, array] : llvm::enumerate(*arrays))
    if (llvm::Error error =
            writeOutput((prefix + Twine(position) + ".npy").str(),
                        [&](raw_ostream &stream) { writeNpy(stream, array); }))
      return error;
  return llvm::Error::success();
}
