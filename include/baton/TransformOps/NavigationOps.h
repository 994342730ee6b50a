// Ops that navigate from payload ops and values to related ones.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_NAVIGATIONOPS_H
#define BATON_TRANSFORMOPS_NAVIGATIONOPS_H

#include "baton/TransformOps/Base.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/NavigationOps.h.inc"

#endif // BATON_TRANSFORMOPS_NAVIGATIONOPS_H
