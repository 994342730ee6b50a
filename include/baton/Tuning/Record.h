// Trials as lines of JSON. docs/tuning.md describes the format.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_RECORD_H
#define BATON_TUNING_RECORD_H

#include "baton/Tuning/Trial.h"
#include "llvm/Support/JSON.h"

namespace baton {

constexpr int64_t recordVersion = 1;
/// Every record that Baton writes starts with this, and contains it nowhere
/// else.
constexpr llvm::StringLiteral recordStart = "{\"version\":";

/// Identifies what was tuned, and where. Only trials with equal keys are
/// compared.
struct Key {
  /// Baton's version, and three hashes.
  std::string baton, payload, script, target;
  int64_t threads = 1;
  /// The target's CPU by name, the arguments' shapes, and the timing machine.
  std::string cpu, shapes, machine;
  /// The function's name, for people.
  std::string entry;

  /// Whether the same choices give the same code under both keys.
  bool compilesLike(const Key &other) const;
  auto operator<=>(const Key &) const = default;
};

llvm::json::Value toJSON(const Key &key);
bool fromJSON(const llvm::json::Value &value, Key &key, llvm::json::Path path);

struct Record {
  Key key;
  Trial trial;
};

/// One line, with its newline.
std::string formatRecord(const Key &key, const Trial &trial);
llvm::Expected<Record> parseRecord(llvm::StringRef line);

/// Like `llvm::json::parse`, but rejects text that is nested deeply enough to
/// overflow the stack.
llvm::Expected<llvm::json::Value> parseJSON(llvm::StringRef text);

} // namespace baton

#endif // BATON_TUNING_RECORD_H
