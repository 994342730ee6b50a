// Ops that find, measure and simplify groups of fusible structured ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_GRAPHOPS_H
#define BATON_TRANSFORMOPS_GRAPHOPS_H

#include "baton/TransformOps/Inspection.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/GraphOps.h.inc"

#endif // BATON_TRANSFORMOPS_GRAPHOPS_H
