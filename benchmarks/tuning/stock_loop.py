#!/usr/bin/env python3
"""Tune dense_knobs.mlir the way it is done with stock MLIR 22: substitute text, mlir-opt, mlir-runner.

Ten timed runs a candidate, no check of the results. The last line is "<seconds> <best GFLOP/s>".
"""
import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
M, N, K = 128, 3072, 768
LOWER = """eliminate-empty-tensors,func.func(lower-vector-mask),
one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map
 allow-return-allocs-from-loops},canonicalize,cse,canonicalize,
func.func(buffer-loop-hoisting,promote-buffers-to-stack{max-alloc-size-in-bytes=65536}),
buffer-deallocation-pipeline,convert-bufferization-to-memref,
func.func(convert-linalg-to-loops,lower-vector-multi-reduction,convert-vector-to-scf{full-unroll}),canonicalize,
expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm{vector-contract-lowering=outerproduct},
convert-to-llvm,reconcile-unrealized-casts""".replace("\n", "")
TYPES = [f"tensor<{M}x{K}xf32>", f"tensor<{K}x{N}xf32>", f"tensor<{N}xf32>"]
INPUTS = "\n".join(
    f"%e{i} = tensor.empty() : {t}\n%in{i} = linalg.fill ins(%half : f32) outs(%e{i} : {t}) -> {t}"
    for i, t in enumerate(TYPES))
MAIN = f"""
func.func private @rtclock() -> f64
func.func @main() {{
  %half = arith.constant 0.5 : f32
  {INPUTS}
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %runs = arith.constant 10 : index
  %long = arith.constant 1.0e9 : f64
  %best = scf.for %i = %c0 to %runs step %c1 iter_args(%so_far = %long) -> f64 {{
    %t0 = func.call @rtclock() : () -> f64
    %r = func.call @kernel(%in0, %in1, %in2) : ({", ".join(TYPES)}) -> tensor<{M}x{N}xf32>
    %t1 = func.call @rtclock() : () -> f64
    %took = arith.subf %t1, %t0 : f64
    %least = arith.minimumf %so_far, %took : f64
    scf.yield %least : f64
  }}
  vector.print %best : f64
  return
}}
"""


def pipe(text: str, *command: object) -> str:
    return subprocess.run(list(map(str, command)), input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


payload = pipe("", sys.executable, HERE.parent / "kernels/generate.py", "dense", M, N, K)
runtime = pipe("", "llvm-config-22", "--libdir").strip() + "/libmlir_c_runner_utils.so"
start, best = time.time(), 0.0
with tempfile.NamedTemporaryFile(suffix=".mlir") as candidate:
    for choice in itertools.product([4, 6, 8, 16], [16, 32, 64, 128], [0, 1]):
        script = (HERE / "dense_knobs.mlir").read_text()
        for name, value in zip(["rows", "columns", "pack"], choice):
            script = script.replace(f'<"{name}"> options', f'<"{name}"> = {value} from options')
        Path(candidate.name).write_text(script)
        ir = pipe(payload, "mlir-opt-22", f"-transform-preload-library=transform-library-paths={candidate.name}",
                  "-transform-interpreter")
        ir = pipe(ir.rstrip()[:-1] + MAIN + "}", "mlir-opt-22", f"-pass-pipeline=builtin.module({LOWER})")
        seconds = float(pipe(ir, "mlir-runner-22", "-O3", "-entry-point-result=void", f"-shared-libs={runtime}"))
        best = max(best, 2 * M * N * K / seconds / 1e9)
        print(choice, f"{2 * M * N * K / seconds / 1e9:.0f} GFLOP/s")
print(f"{time.time() - start:.2f} {best:.0f}")
