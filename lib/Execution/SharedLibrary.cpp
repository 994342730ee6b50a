// Links an object into a shared library.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/SharedLibrary.h"
#include "SystemLibraries.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>

using namespace llvm;
using namespace baton;

/// The words that C, C++ or the header's own includes give a meaning to.
static constexpr StringLiteral keywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch "
    "char class co_await co_return co_yield compl concept const const_cast "
    "consteval constexpr constinit continue decltype default delete do double "
    "dynamic_cast else enum explicit export extern false float for friend goto "
    "if inline int linux long mutable namespace new noexcept not not_eq "
    "nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires restrict return short signed sizeof static "
    "static_assert static_cast std struct switch template this thread_local "
    "throw true try typedef typeid typename typeof typeof_unqual union unix "
    "unsigned using virtual void volatile while xor xor_eq "
    // Those of the usual headers, of the loader, and of MLIR's lowering.
    "NULL assert errno fpclassify isfinite isnormal offsetof ptrdiff_t signbit "
    "size_t _fini _init memrefCopy ";

Error baton::checkExportedName(StringRef name) {
  auto refuse = [&](const Twine &reason) {
    std::string escaped;
    raw_string_ostream(escaped).write_escaped(name);
    return createStringError("cannot export a function called '" + escaped +
                             "': " + reason);
  };
  if (name.empty() || isDigit(name.front()) ||
      !all_of(name, [](char c) { return isAlnum(c) || c == '_'; }))
    return refuse("it is not a C identifier");
  bool isReserved =
      name.starts_with("__") ||
      (name.size() > 1 && name[0] == '_' && isUpper(name[1])) ||
      (name.ends_with("_t") &&
       any_of(ArrayRef<StringRef>{"int", "uint", "char", "wchar"},
              [&](StringRef prefix) { return name.starts_with(prefix); }));
  static const Regex limitMacro("^(U?INT[0-9A-Z_]*|PTRDIFF|SIG_ATOMIC|SIZE|"
                                "WCHAR|WINT)_(C|MAX|MIN|WIDTH)$");
  if (isReserved || limitMacro.match(name) ||
      keywords.contains((" " + name + " ").str()))
    return refuse("C or C++ reserves that name");
  // This search takes in libc too, on which libm depends.
  if (dlsym(dlopen(LIBM_SO, RTLD_LAZY), name.str().c_str()))
    return refuse("it would hide the C library's");
  return Error::success();
}

/// The file that the dynamic loader picks for `name`.
static Expected<std::string> locate(StringRef name) {
  void *library = dlopen(name.str().c_str(), RTLD_LAZY);
  link_map *loaded = nullptr;
  if (!library || dlinfo(library, RTLD_DI_LINKMAP, &loaded) != 0)
    return createStringError(dlerror());
  return loaded->l_name;
}

static Expected<std::string> readFile(const Twine &path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> file = MemoryBuffer::getFile(path);
  if (!file)
    return createFileError(path, file.getError());
  return (*file)->getBuffer().str();
}

Expected<std::string> baton::linkSharedLibrary(StringRef object,
                                               StringRef soname) {
  ErrorOr<std::string> linker =
      sys::findProgramByName("ld.lld", {BATON_LLVM_TOOLS});
  if (!linker)
    return createStringError("cannot find ld.lld in " BATON_LLVM_TOOLS
                             "; install lld-22, or write an object, FILE.o");
  SmallString<128> folder;
  if (std::error_code code = sys::fs::createUniqueDirectory("baton", folder))
    return createStringError("cannot make a temporary folder: " +
                             code.message());
  scope_exit removeFolder([&] { (void)sys::fs::remove_directories(folder); });
  std::string input = (folder + "/kernel.o").str(),
              output = (folder + "/kernel.so").str(),
              log = (folder + "/log").str();
  if (Error error = writeToOutput(input, [&](raw_ostream &stream) {
        stream << object;
        return Error::success();
      }))
    return error;

  SmallVector<std::string> words = {*linker,
                                    "-shared",
                                    "--threads=1",
                                    "--no-undefined",
                                    "--as-needed",
                                    "-znoexecstack",
                                    "--soname=" + soname.str(),
                                    "-o",
                                    output,
                                    input};
  SmallVector<StringRef> libraries = {LIBM_SO, LIBC_SO};
  if (needsOpenMP(object))
    libraries.push_back(openMPLibrary);
  for (StringRef library : libraries)
    if (Error error = locate(library).moveInto(words.emplace_back()))
      return error;
  std::string failure;
  if (sys::ExecuteAndWait(*linker, to_vector_of<StringRef>(words), std::nullopt,
                          {std::nullopt, log, log}, 0, 0, &failure) == 0)
    return readFile(output);
  Expected<std::string> complaint = readFile(log);
  if (!complaint)
    return complaint.takeError();
  return createStringError(
      "cannot link the library; for a payload that calls functions outside "
      "libc and libm, write an object, FILE.o\n" +
      failure + StringRef(*complaint).rtrim());
}
