// Ops that change the types of vectors.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_VECTOROPS_H
#define BATON_TRANSFORMOPS_VECTOROPS_H

#include "baton/TransformOps/Base.h"
#include "baton/TransformOps/TrackingRewriter.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/VectorOps.h.inc"

#endif // BATON_TRANSFORMOPS_VECTOROPS_H
