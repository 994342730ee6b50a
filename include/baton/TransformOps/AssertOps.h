// Ops that check what a schedule has achieved.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_ASSERTOPS_H
#define BATON_TRANSFORMOPS_ASSERTOPS_H

#include "baton/TransformOps/Inspection.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/AssertOps.h.inc"

#endif // BATON_TRANSFORMOPS_ASSERTOPS_H
