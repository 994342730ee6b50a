// Ops that make loops, copy operands at them, and unroll them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_TILINGOPS_H
#define BATON_TRANSFORMOPS_TILINGOPS_H

#include "baton/TransformOps/Inspection.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/TilingOps.h.inc"

#endif // BATON_TRANSFORMOPS_TILINGOPS_H
