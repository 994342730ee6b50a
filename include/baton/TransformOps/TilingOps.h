// Ops that tile, specialize and pack structured ops, and unroll loops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_TILINGOPS_H
#define BATON_TRANSFORMOPS_TILINGOPS_H

#include "baton/TransformOps/Inspection.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/TilingOps.h.inc"

#endif // BATON_TRANSFORMOPS_TILINGOPS_H
