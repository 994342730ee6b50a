#include "baton/Transforms/Target.h"
