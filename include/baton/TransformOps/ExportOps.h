// The ops that take a scheduled payload to a function that C can call.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_EXPORTOPS_H
#define BATON_TRANSFORMOPS_EXPORTOPS_H

#include "baton/TransformOps/Base.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/ExportOps.h.inc"

#endif // BATON_TRANSFORMOPS_EXPORTOPS_H
