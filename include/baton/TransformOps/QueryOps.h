// The ops that ask about the payload and the target.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_QUERYOPS_H
#define BATON_TRANSFORMOPS_QUERYOPS_H

#include "baton/TransformOps/Inspection.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/QueryOps.h.inc"

#endif // BATON_TRANSFORMOPS_QUERYOPS_H
