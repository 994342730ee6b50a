// Writes a trace as one self-contained web page.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_TRACEPAGE_H
#define BATON_DEBUG_TRACEPAGE_H

#include "baton/Debug/Trace.h"
#include "llvm/Support/JSON.h"

namespace baton {

/// Each event is written as it arrives. The destructor completes the page.
class TracePage {
public:
  TracePage(llvm::raw_ostream &stream, Sources &sources);
  ~TracePage();

  void add(const TraceEvent &event);

private:
  void write(llvm::StringRef kind, llvm::json::Object record);

  llvm::raw_ostream &stream;
  Sources &sources;
  /// The number of each script file that has been written.
  llvm::DenseMap<mlir::StringAttr, unsigned> files;
};

} // namespace baton

#endif // BATON_DEBUG_TRACEPAGE_H
