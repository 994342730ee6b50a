// baton compile: writes a shared library and its header, or other code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "DatabaseFlag.h"
#include "Kernel.h"
#include "baton/Execution/SharedLibrary.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace baton;
namespace cl = llvm::cl;
namespace path = llvm::sys::path;

static ExitStatus runCompile();

static Command
    command("compile", "Write a shared library and its C header",
            "  baton compile matmul.mlir -o matmul.so\n"
            "  baton compile matmul.mlir --cpu=neoverse-v2 -o matmul.o\n"
            "  baton compile matmul.mlir -s tile.mlir -o matmul.s\n",
            runCompile);
static JobFlags flags(command);
static TimeoutFlag timeout(command);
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
  if (llvm::Error error = checkExportedName(name))
    return emitError(loc) << toString(std::move(error))
                          << "; choose another with --name";
  if (name == "main")
    emitWarning(loc, "a C program cannot call a function called 'main'; "
                     "choose another name with --name");
  return success();
}

static ExitStatus compile(Job &job, CodeFormat format, bool isLibrary) {
  FailureOr<Signature> signature = getSignature(job);
  if (failed(signature) || failed(database.applyTo(job)))
    return ExitStatus::Failure;
  std::string name = exportedName.empty() ? signature->name : exportedName;
  bool hasHeader = format == CodeFormat::Object;
  SmallString<128> header(output);
  path::replace_extension(header, ".h");
  if ((hasHeader || !exportedName.empty()) && failed(checkName(job, name)))
    return ExitStatus::Failure;
  if (auto old = llvm::MemoryBuffer::getFile(header);
      hasHeader && old && !(*old)->getBuffer().empty() &&
      !(*old)->getBuffer().starts_with(headerMark))
    return reportFailure("will not overwrite '" + header +
                         "', which Baton did not write; move it, or choose "
                         "another output");
  if (isLibrary && llvm::Triple(job.getTarget().triple).getArch() !=
                       llvm::Triple(llvm::sys::getProcessTriple()).getArch())
    return reportFailure("cannot link a library for another architecture; "
                         "write an object, FILE.o, and link it there");

  FailureOr<std::string> code =
      buildKernel(job, *signature, {format, Arithmetic::Fused, name});
  if (succeeded(code) && isLibrary)
    code = reported(linkSharedLibrary(*code, path::filename(output)));
  if (failed(code))
    return ExitStatus::Failure;
  signature->name = name;
  // Nested, so that neither file appears unless both can be created.
  return toStatus(streamOutput(output, [&](llvm::raw_fd_ostream &stream) {
    (stream << *code).flush();
    if (!hasHeader || stream.has_error())
      return success();
    return writeOutput(header, [&](raw_ostream &text) {
      writeHeader(text, *signature, job.getTarget());
      return success();
    });
  }));
}

static ExitStatus runCompile() {
  StringRef extension = path::extension(output);
  auto format = llvm::StringSwitch<std::optional<CodeFormat>>(extension)
                    .Cases({".so", ".o"}, CodeFormat::Object)
                    .Case(".s", CodeFormat::Assembly)
                    .Case(".ll", CodeFormat::LLVMIR)
                    .Default(std::nullopt);
  if (!format)
    return reportBadUsage("the output's name must end in .so, .o, .s or .ll");
  if (ExitStatus status = timeout.check(); status != ExitStatus::Success)
    return status;
  return Job::run(flags, [&](Job &job) {
    job.setTimeLimit(timeout);
    return compile(job, *format, extension == ".so");
  });
}
