// Suggests what a misspelt name was meant to be.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Support/NearestName.h"

using namespace llvm;

StringRef baton::findNearestName(StringRef name,
                                 ArrayRef<StringRef> candidates) {
  StringRef nearest;
  unsigned least = std::max<unsigned>(2, name.size() / 2) + 1;
  for (StringRef candidate : candidates) {
    unsigned distance = name.edit_distance_insensitive(candidate);
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}
