// An append-only file of records, which several processes may share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_DATABASE_H
#define BATON_TUNING_DATABASE_H

#include "baton/Tuning/Record.h"

namespace baton {

class Database {
public:
  enum class Access { Read, Append };

  /// When opening to append, creates the file if necessary, and refuses an
  /// existing file that is not a database.
  static llvm::Expected<std::unique_ptr<Database>> open(llvm::StringRef path,
                                                        Access access);
  ~Database();

  /// Calls `take` on each record that is new since the last call.
  llvm::Error read(llvm::function_ref<void(Record)> take);

  /// Adds the whole of `line`, or leaves the file as it was.
  llvm::Error append(llvm::StringRef line);

  /// Says what `read` has had to skip, if anything.
  std::optional<std::string> describeDamage() const;

private:
  Database(llvm::StringRef path, int file) : path(path), file(file) {}

  void readLine(llvm::StringRef line, llvm::function_ref<void(Record)> take);
  void skip(const std::string &reason);

  std::string path;
  int file;
  uint64_t offset = 0, lines = 0, skipped = 0;
  std::string firstDamage;
};

/// Reads a whole database. `warn` is told of any damage.
llvm::Error readDatabase(llvm::StringRef path,
                         llvm::function_ref<void(Record)> take,
                         llvm::function_ref<void(const llvm::Twine &)> warn);

} // namespace baton

#endif // BATON_TUNING_DATABASE_H
