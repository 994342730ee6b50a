// Writes files atomically.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Support/OutputFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using Writer = function_ref<Error(raw_fd_ostream &)>;

bool baton::isDeviceOrPipe(StringRef path) {
  bool isOther = false;
  return !sys::fs::is_other(path, isOther) && isOther;
}

static Error refuse(StringRef path, const Twine &reason) {
  return createStringError("cannot write '" + path + "': " + reason);
}

Error baton::checkIsWritable(StringRef path) {
  if (sys::fs::is_directory(path))
    return refuse(path, "it is a folder");
  // A file is replaced by renaming another, which its folder must allow.
  StringRef folder = sys::path::parent_path(path);
  std::error_code error = sys::fs::access(isDeviceOrPipe(path) ? path.str()
                                          : folder.empty() ? "."
                                                           : folder.str() + "/",
                                          sys::fs::AccessMode::Write);
  return error ? refuse(path, error.message()) : Error::success();
}

static Error writeAndFlush(StringRef path, raw_fd_ostream &stream,
                           Writer write) {
  Error result = write(stream);
  stream.flush();
  std::error_code error = stream.error();
  stream.clear_error();
  return joinErrors(std::move(result),
                    error ? refuse(path, error.message()) : Error::success());
}

Error baton::streamOutput(StringRef path, Writer write) {
  if (path == "-")
    return writeAndFlush(path, outs(), write);
  // A rename would replace a device or a pipe, not write to it.
  if (isDeviceOrPipe(path)) {
    std::error_code error;
    raw_fd_ostream stream(path, error);
    return error ? refuse(path, error.message())
                 : writeAndFlush(path, stream, write);
  }
  if (sys::fs::is_directory(path))
    return refuse(path, "it is a folder");
  SmallString<128> target;
  if (sys::fs::real_path(path, target))
    target = path;
  Expected<sys::fs::TempFile> file =
      sys::fs::TempFile::create(target + ".tmp-%%%%%%");
  if (!file)
    return refuse(path, toString(file.takeError()));
  if (ErrorOr<sys::fs::perms> mode = sys::fs::getPermissions(target))
    (void)sys::fs::setPermissions(file->FD, *mode);
  raw_fd_ostream stream(file->FD, /*shouldClose=*/false);
  if (Error error = writeAndFlush(path, stream, write)) {
    consumeError(file->discard());
    return error;
  }
  Error error = file->keep(target);
  return error ? refuse(path, toString(std::move(error))) : Error::success();
}

Error baton::writeOutput(StringRef path,
                         function_ref<void(raw_ostream &)> write) {
  return streamOutput(path, [&](raw_ostream &stream) {
    write(stream);
    return Error::success();
  });
}
