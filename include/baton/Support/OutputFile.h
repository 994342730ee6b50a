// Writes files atomically.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SUPPORT_OUTPUTFILE_H
#define BATON_SUPPORT_OUTPUTFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace baton {

/// Writing to a device or a pipe cannot destroy any contents.
bool isDeviceOrPipe(llvm::StringRef path);

/// Fails unless `path` could be written now.
llvm::Error checkIsWritable(llvm::StringRef path);

/// Writes a file, or standard output for "-". A file is replaced only once
/// `write` has succeeded. A device or a pipe gets the bytes as they come.
llvm::Error
streamOutput(llvm::StringRef path,
             llvm::function_ref<llvm::Error(llvm::raw_fd_ostream &)> write);

/// Like `streamOutput`, for a `write` that cannot fail.
llvm::Error writeOutput(llvm::StringRef path,
                        llvm::function_ref<void(llvm::raw_ostream &)> write);

} // namespace baton

#endif // BATON_SUPPORT_OUTPUTFILE_H
