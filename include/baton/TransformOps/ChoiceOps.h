// Ops that leave a decision open to the user or the tuner.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_CHOICEOPS_H
#define BATON_TRANSFORMOPS_CHOICEOPS_H

#include "baton/TransformOps/Inspection.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/ChoiceOps.h.inc"

#endif // BATON_TRANSFORMOPS_CHOICEOPS_H
