// Ops that remove loops which run at most once.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_LOOPOPS_H
#define BATON_TRANSFORMOPS_LOOPOPS_H

#include "baton/TransformOps/Base.h"
#include "baton/TransformOps/TrackingRewriter.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/LoopOps.h.inc"

#endif // BATON_TRANSFORMOPS_LOOPOPS_H
