// Ops that compute with params, and act on the results.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_PARAMOPS_H
#define BATON_TRANSFORMOPS_PARAMOPS_H

#include "baton/TransformOps/Inspection.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/ParamOps.h.inc"

#endif // BATON_TRANSFORMOPS_PARAMOPS_H
