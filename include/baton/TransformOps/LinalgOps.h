// Ops that change the form of Linalg ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_LINALGOPS_H
#define BATON_TRANSFORMOPS_LINALGOPS_H

#include "baton/TransformOps/Base.h"
#include "baton/TransformOps/TrackingRewriter.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/LinalgOps.h.inc"

#endif // BATON_TRANSFORMOPS_LINALGOPS_H
