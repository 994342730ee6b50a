// The op that applies patterns until none matches.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_PATTERNOPS_H
#define BATON_TRANSFORMOPS_PATTERNOPS_H

#include "baton/TransformOps/Base.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/PatternOps.h.inc"

#endif // BATON_TRANSFORMOPS_PATTERNOPS_H
