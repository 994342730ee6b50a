// baton compile: writes a shared library and its header, or other code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Flags.h"
#include "Verdict.h"
#include "baton/Execution/SharedLibrary.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace baton;
using llvm::Error;
using llvm::Expected;
namespace cl = llvm::cl;
namespace path = llvm::sys::path;

static Error runCompile();

static Command
    command("compile", "Write a shared library and its C header",
            "  baton compile matmul.mlir -o matmul.so\n"
            "  baton compile matmul.mlir --check -o matmul.so\n"
            "  baton compile matmul.mlir --cpu=neoverse-v2 -o matmul.o\n"
            "  baton compile matmul.mlir -s tile.mlir -o matmul.s\n",
            runCompile);
static JobFlags flags(command);
static DataFlags data(command);
static cl::opt<bool> checks(
    "check", cl::sub(command),
    cl::desc("Run the code against the unscheduled payload, and write it "
             "only if it is verified"));
static DatabaseFlag database(command);
static cl::opt<std::string>
    output("o", writtenBy(command), cl::Required, cl::value_desc("file"),
           cl::desc("A library (.so) or an object (.o), each with a header "
                    "(.h) beside it; assembly (.s); or LLVM IR (.ll)"));
static cl::opt<std::string>
    exportedName("name", cl::sub(command), cl::value_desc("identifier"),
                 cl::desc("The function's name, in place of the entry's"));

static LogicalResult checkName(Job &job, StringRef name) {
  Location loc = job.getEntry()->getLoc();
  if (Error error = checkExportedName(name))
    return emitError(loc) << toString(std::move(error))
                          << "; choose another with --name";
  if (name == "main")
    emitWarning(loc, "a C program cannot call a function called 'main'; "
                     "choose another name with --name");
  return success();
}

static Error compile(Job &job, CodeFormat format, bool isLibrary) {
  Expected<Signature> signature = getSignature(job);
  if (!signature)
    return signature.takeError();
  if (Error error = database.applyTo(job))
    return error;
  std::string name = exportedName.empty() ? signature->name : exportedName;
  bool hasHeader = format == CodeFormat::Object;
  SmallString<128> header(output);
  path::replace_extension(header, ".h");
  if ((hasHeader || !exportedName.empty()) && failed(checkName(job, name)))
    return diagnosed();
  if (auto old = llvm::MemoryBuffer::getFile(header);
      hasHeader && old && !(*old)->getBuffer().empty() &&
      !(*old)->getBuffer().starts_with(headerMark))
    return llvm::createStringError(
        "will not overwrite '" + header +
        "', which Baton did not write; move it, or choose "
        "another output");
  if (isLibrary && llvm::Triple(job.getTarget().triple).getArch() !=
                       llvm::Triple(llvm::sys::getProcessTriple()).getArch())
    return llvm::createStringError(
        "cannot link a library for another architecture; "
        "write an object, FILE.o, and link it there");

  if (checks)
    if (Error error = checkHostCanRun(job.getTarget()))
      return error;

  OwningOpRef<ModuleOp> module = startKernel(job, *signature);
  Expected<std::string> code =
      buildKernel(job, *module, {.code = {format, Arithmetic::Fused, name}});
  if (code && isLibrary)
    code = linkSharedLibrary(*code, path::filename(output));
  if (!code)
    return code.takeError();
  if (checks) {
    // The job has checked --timeout.
    Expected<Verdict> verdict = checkExported(
        job, cantFail(data.get()), {*module, *code, name, format, isLibrary});
    if (Error error = reportVerdict(job, verdict, flags, data))
      return error;
    llvm::outs() << describeVerified(verdict->unchecked) << "\n";
  }
  signature->name = name;
  // Nested, so that neither file appears unless both can be created.
  return streamOutput(output, [&](llvm::raw_fd_ostream &stream) -> Error {
    (stream << *code).flush();
    if (!hasHeader || stream.has_error())
      return Error::success();
    return writeOutput(header, [&](raw_ostream &text) {
      writeHeader(text, *signature, job.getTarget());
    });
  });
}

static Error runCompile() {
  StringRef extension = path::extension(output);
  auto format = llvm::StringSwitch<std::optional<CodeFormat>>(extension)
                    .Cases({".so", ".o"}, CodeFormat::Object)
                    .Case(".s", CodeFormat::Assembly)
                    .Case(".ll", CodeFormat::LLVMIR)
                    .Default(std::nullopt);
  if (!format)
    return usageError("the output's name must end in .so, .o, .s or .ll");
  if (!checks && (!data.shapes.empty() || !data.inputs.empty() ||
                  data.seed.getNumOccurrences()))
    return usageError("--shape, --input and --seed are for --check");
  // Compiling has no time limit by default.
  return flags.run(
      [&](Job &job) { return compile(job, *format, extension == ".so"); },
      data.timeout.getNumOccurrences() ? &data.timeout : nullptr);
}
