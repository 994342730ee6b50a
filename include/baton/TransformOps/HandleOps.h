// Ops that select some of the entries of a handle.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_HANDLEOPS_H
#define BATON_TRANSFORMOPS_HANDLEOPS_H

#include "baton/TransformOps/Inspection.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/HandleOps.h.inc"

#endif // BATON_TRANSFORMOPS_HANDLEOPS_H
