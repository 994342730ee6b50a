// Short names for payload ops that survive their transformation.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Analysis/OpNames.h"
#include "llvm/ADT/StringExtras.h"

#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using baton::OpNames;

namespace {
struct Distinguished {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Distinguished)
};
} // namespace

/// `{mine}`, `{tag = "mine"}` and upstream's `transform.target_tag`.
static SmallVector<StringRef> getTags(Operation *op) {
  SmallVector<StringRef> tags;
  for (NamedAttribute attribute : op->getDiscardableAttrs()) {
    StringRef name = attribute.getName();
    auto text = dyn_cast<StringAttr>(attribute.getValue());
    if (text && (name == "tag" || name == "transform.target_tag"))
      tags.push_back(text);
    else if (isa<UnitAttr>(attribute.getValue()))
      tags.push_back(name);
  }
  // Other characters mean something in a key or in a setting.
  llvm::erase_if(tags, [](StringRef tag) {
    return tag.empty() || !llvm::all_of(tag, [](char c) {
             return llvm::isAlnum(c) || c == '_' || c == '-';
           });
  });
  return tags;
}

OpNames::OpNames(Operation *root) {
  llvm::StringMap<unsigned> tagCounts;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    // A script may be embedded in its payload.
    if (op->getName().getDialectNamespace() == "transform")
      return WalkResult::skip();
    for (const std::string &tag : llvm::drop_begin(add(op)))
      ++tagCounts[tag];
    // A scalar body is part of its op.
    return isa<DestinationStyleOpInterface>(op) && !isa<LoopLikeOpInterface>(op)
               ? WalkResult::skip()
               : WalkResult::advance();
  });
  for (Names &own : llvm::make_second_range(names)) {
    auto *unique = llvm::find_if(own, [&](const std::string &name) {
      return tagCounts.lookup(name) == 1;
    });
    if (unique != own.end())
      std::swap(own.front(), *unique);
  }
}

const OpNames::Names &OpNames::add(Operation *op) {
  Location original = op->getLoc();
  for (uintptr_t tag = names.size();
       isa<UnknownLoc>(op->getLoc()) || names.contains(op->getLoc()); ++tag)
    op->setLoc(OpaqueLoc::get(tag, TypeID::get<Distinguished>(), original));
  StringRef kind = op->getName().stripDialect();
  Names &own = names[op->getLoc()];
  own.push_back((kind + "." + Twine(counts[kind]++)).str());
  for (StringRef tag : getTags(op))
    own.push_back(tag.str());
  return own;
}

OpNames::Names OpNames::find(Location location) const {
  if (auto found = names.find(location); found != names.end())
    return found->second;
  if (auto inlined = dyn_cast<CallSiteLoc>(location))
    return find(inlined.getCallee());
  if (auto stage = dyn_cast<NameLoc>(location)) {
    Names whole = find(stage.getChildLoc()), own;
    for (const std::string &name : whole)
      own.push_back(name + "." + stage.getName().str());
    own.append(whole);
    return own;
  }
  if (auto fused = dyn_cast<FusedLoc>(location))
    for (Location part : fused.getLocations())
      if (Names found = find(part); !found.empty())
        return found;
  return {};
}

OpNames::Names OpNames::get(Operation *op) {
  Names own = find(op->getLoc());
  if (own.empty())
    return add(op);
  // An op that was merged from several has the tags of them all.
  for (StringRef tag : getTags(op))
    if (!llvm::is_contained(own, tag))
      own.push_back(tag.str());
  return own;
}
