#!/usr/bin/env python3
"""Call a compiled kernel from NumPy, and compare it with NumPy's own result.

  baton compile examples/dense.mlir -o dense.so
  python3 examples/call_from_numpy.py dense.so
"""
import ctypes
import os
import sys

import numpy as np

if len(sys.argv) != 2:
    sys.exit(__doc__)

# dense.h says: void dense(const float *, const float *, const float *, float *result0).
dense = ctypes.CDLL(os.path.abspath(sys.argv[1])).dense
dense.argtypes = [np.ctypeslib.ndpointer(np.float32, flags="C_CONTIGUOUS")] * 4
dense.restype = None

random = np.random.default_rng(0)
x = random.standard_normal((128, 768), np.float32)
w = random.standard_normal((768, 3072), np.float32)
bias = random.standard_normal(3072, np.float32)
result = np.empty((128, 3072), np.float32)

dense(x, w, bias, result)

np.testing.assert_allclose(result, np.maximum(x @ w + bias, 0), atol=1e-3)
print("the kernel agrees with NumPy")
