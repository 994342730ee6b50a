// Ops that turn structured ops and math functions into vector code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_VECTORIZEOPS_H
#define BATON_TRANSFORMOPS_VECTORIZEOPS_H

#include "baton/TransformOps/Inspection.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/VectorizeOps.h.inc"

#endif // BATON_TRANSFORMOPS_VECTORIZEOPS_H
