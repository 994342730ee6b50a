"""Compiles a small row of each kind three ways, and calls the kernels as the racer does."""
import ctypes
import pathlib
import subprocess
import sys

import numpy

import generate
import race

ROWS = ["matmul 2 3 4", "dense 2 3 4", "bmm 2 3 4 5", "conv 2 3 4 5 6 3 2", "depthwise 2 3 4 5 3 2", "softmax 2 3",
        "layernorm 2 3", "swiglu 2 3", "attention 2 3 4"]
assert [row.split()[0] for row in ROWS] == list(generate.KINDS)
folder = pathlib.Path(sys.argv[1])
(folder / "script.mlir").write_text("""module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) { transform.yield }
}""")
rng = numpy.random.default_rng(0)
for row in ROWS:
    *inputs, output = (rng.uniform(-1, 1, size).astype("float32") for size in race.count_elements(row))
    results = []
    for dynamic in (None, "leading", "all"):
        payload, extents = generate.render(row, dynamic)
        assert len(extents) == payload.partition(") ->")[0].count("?") and bool(extents) == bool(dynamic)
        library = folder / f"{row.split()[0]}-{dynamic}.so"
        subprocess.run(["baton", "compile", "-", "-s", folder / "script.mlir", "-o", library],
                       input=payload, text=True, check=True)
        output.fill(numpy.nan)
        ctypes.CDLL(str(library)).kernel(*(array.ctypes for array in (*inputs, output)), *map(ctypes.c_int64, extents))
        results.append(output.copy())
        numpy.testing.assert_allclose(output, results[0], atol=1e-5, equal_nan=False, err_msg=f"{row} {dynamic}")
