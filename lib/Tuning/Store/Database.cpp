// An append-only file of records, which several processes may share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Database.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <fcntl.h>
#include <unistd.h>

using namespace llvm;
using namespace baton;
namespace fs = llvm::sys::fs;

static constexpr size_t maxLineBytes = 16 << 20;
static constexpr size_t chunkBytes = 1 << 18;
/// A tuner holds the lock for one write. A suspended tuner could hold it
/// forever, so after this long the others continue without it.
static constexpr std::chrono::milliseconds lockPatience{500};

static Error fail(StringRef verb, StringRef path, const Twine &reason) {
  return createStringError("cannot " + verb + " '" + path + "': " + reason);
}

/// A lenient check, since any line may be damaged, and the only record may be
/// truncated. Other JSON is harmless to read, but must not be appended to.
static bool isDatabase(StringRef start, Database::Access access) {
  constexpr StringLiteral opening = R"({"version":1,"outcome":)";
  return start.contains(R"("outcome":)") || opening.starts_with(start) ||
         (access == Database::Access::Read && start.starts_with("{"));
}

Expected<std::unique_ptr<Database>> Database::open(StringRef path,
                                                   Access access) {
  int mode = access == Access::Read ? O_RDONLY : O_RDWR | O_CREAT | O_APPEND;
  int file = ::open(path.str().c_str(), mode | O_CLOEXEC | O_NONBLOCK, 0666);
  if (file < 0)
    return fail("open", path, sys::StrError());
  std::unique_ptr<Database> database(new Database(path, file));
  fs::file_status status;
  if (fs::status(file, status) || !fs::is_regular_file(status))
    return fail("open", path, "a database must be a regular file");
  std::vector<char> start(chunkBytes);
  ssize_t size =
      std::max<ssize_t>(pread(file, start.data(), start.size(), 0), 0);
  if (!isDatabase(StringRef(start.data(), size).ltrim(), access))
    return fail("open", path, "it is not a tuning database");
  return database;
}

Database::~Database() {
  fdatasync(file);
  close(file);
}

void Database::skip(const std::string &reason) {
  if (skipped++ == 0)
    firstDamage = formatv("{0}:{1}:1: warning: skipping this line: {2}", path,
                          lines, reason);
}

std::optional<std::string> Database::describeDamage() const {
  if (skipped == 0)
    return std::nullopt;
  if (skipped == 1)
    return firstDamage;
  return formatv("{0}; and {1} more", firstDamage, skipped - 1);
}

void Database::readLine(StringRef line, function_ref<void(Record)> take) {
  ++lines;
  if (line.size() > maxLineBytes)
    return skip("it is longer than 16 MiB");
  // Split the line, since `cat` joins a truncated record to the next file's
  // first.
  for (line = line.trim(); !line.empty();) {
    StringRef piece = line.take_front(line.find(recordStart, 1));
    line = line.drop_front(piece.size());
    if (Expected<Record> record = parseRecord(piece))
      take(std::move(*record));
    else
      skip(toString(record.takeError()));
  }
}

Error Database::read(function_ref<void(Record)> take) {
  // Writers hold the lock, so this end is not in the middle of a line. Reading
  // is still safe on a file system without locks.
  (void)fs::tryLockFile(file, lockPatience, fs::LockKind::Shared);
  off_t end = lseek(file, 0, SEEK_END);
  (void)fs::unlockFile(file);

  std::string line;
  std::vector<char> chunk(chunkBytes);
  while (off_t(offset) < end) {
    Expected<size_t> size = fs::readNativeFileSlice(
        file, MutableArrayRef(chunk).take_front(end - offset), offset);
    if (!size)
      return fail("read", path, toString(size.takeError()));
    if (*size == 0)
      break;
    offset += *size;
    for (StringRef rest(chunk.data(), *size); !rest.empty();) {
      size_t newline = rest.find('\n');
      if (line.size() <= maxLineBytes)
        line += rest.take_front(newline);
      if (newline == StringRef::npos)
        break;
      readLine(line, take);
      line.clear();
      rest = rest.drop_front(newline + 1);
    }
  }
  if (!line.empty())
    readLine(line, take);
  return Error::success();
}

Error Database::append(StringRef line) {
  std::error_code unlocked = fs::tryLockFile(file, lockPatience);
  scope_exit unlock([&] { (void)fs::unlockFile(file); });
  off_t end = lseek(file, 0, SEEK_END);
  char last = '\n';
  if (end > 0 && pread(file, &last, 1, end - 1) < 0)
    return fail("read", path, sys::StrError());

  raw_fd_ostream stream(file, /*shouldClose=*/false, /*unbuffered=*/true);
  stream << ((last == '\n' ? "" : "\n") + line).str();
  std::error_code error = stream.error();
  stream.clear_error();
  if (!error)
    return Error::success();
  // Truncate only with the lock, or another process's record could be lost.
  if (!unlocked)
    (void)fs::resize_file(file, end);
  return fail("write to", path, error.message());
}

Error baton::readDatabase(StringRef path, function_ref<void(Record)> take,
                          function_ref<void(const Twine &)> warn) {
  auto database = Database::open(path, Database::Access::Read);
  if (!database)
    return database.takeError();
  if (Error error = (*database)->read(take))
    return error;
  if (std::optional<std::string> damage = (*database)->describeDamage())
    warn(*damage);
  return Error::success();
}
