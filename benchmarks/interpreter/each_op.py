#!/usr/bin/env python3
"""Times each op on a handle to all the kernels of a module, and of one ten times as large.

Each figure is the CPU time of one whole `baton apply`, with the steps that prepare the op. The first row has no op.
A ratio near 10, or below, is linear. benchmarks/ops has promotion, generalization and unit dimensions.
SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""
import argparse
import tempfile
from pathlib import Path

from growth import PRODUCT, SUM, function
from scale import HERE, run

B = "transform.baton."
TILE = f'%tiles, %loops = {B}tile %ops sizes "[8, 16]" fuse\n'
VECTORIZE = f"{TILE}{B}vectorize %tiles along 1 fuse\n"
VALUES = "%values = transform.get_operand %tiles[2] : (!op) -> !transform.any_value\n"


def patterns(name: str) -> str:
    return f"transform.apply_patterns to %root {{ transform.apply_patterns.baton.{name} }} : !op"


STEPS = {
    "(none)": "",
    "query": f"%a, %b, %c = {B}query max_extents, strides, lanes of %ops",
    "eval, require": f'%e = {B}query extents of %ops\n%s = {B}eval "%e * 2"\n{B}require "%s > 0"',
    "choose, if": f'transform.foreach %ops : !op {{\n^bb0(%op: !op):\n'
                  f'%k = {B}choose "k" for %op from "[1, 2]" default 1\n{B}if %k {{\n}}\n}}',
    "bind": f"{TILE}{B}bind factor = 2 {{ transform.loop.unroll %loops {{factor = 1}} : !op }}",
    "select, filter": f'%n = {B}query count of %ops\n%all = {B}select %ops at "range(%n)"\n'
                      f'%some = {B}filter %all is "contraction"',
    "get_parent": f"%p = {B}get_parent %ops {{deduplicate}} : (!op) -> !op",
    "get_sources": f"{TILE}{VALUES}%s = {B}get_sources %values : (!transform.any_value) -> !transform.any_value",
    "get_sinks": f"{TILE}{VALUES}%s = {B}get_sinks %values : (!transform.any_value) -> !op",
    "get_roots, measure_group": f"%roots = {B}get_roots %root\n%m:4 = {B}measure_group %roots",
    "get_vector_loops": f"%l = {B}get_vector_loops %ops",
    "tile": TILE,
    "specialize": f"%few, %many = {B}specialize %ops loop 0 at_most 4",
    "merge_loops": f"%merged = {B}merge_loops %ops",
    "pack": f"{TILE}%packed, %copies = {B}pack %tiles operand 1 at %loops",
    "unroll": f"{TILE}{B}unroll %loops",
    "vectorize": VECTORIZE,
    "assertions": f"{VECTORIZE}{B}assert_vectorized %root\n{B}assert_vector_bits %root at_most 4096",
    "hoist_invariants": f"{VECTORIZE}{B}hoist_invariants %root",
    **{name: patterns(name) for name in ["canonicalization", "drop_unit_loops", "fuse_elementwise", "polynomial_math"]},
}
SCRIPT = """!op = !transform.any_op
transform.named_sequence @__transform_main(%root: !op {{transform.readonly}}) {{
%ops = transform.structured.match ops{{["linalg.matmul"]}} in %root : (!op) -> !op
{}
transform.yield
}}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build")
    parser.add_argument("--kernels", type=int, default=200, help="the smaller size")
    arguments = parser.parse_args()
    sizes = [arguments.kernels, 10 * arguments.kernels]
    print(f"| op | ms for {sizes[0]} kernels | for {sizes[1]} | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        script, payloads = Path(folder, "script.mlir"), [Path(folder, f"{size}.mlir") for size in sizes]
        for path, size in zip(payloads, sizes):
            path.write_text("".join(function(f"@f{index}", [PRODUCT, SUM]) for index in range(size)))
        for name, steps in STEPS.items():
            script.write_text(SCRIPT.format(steps))
            small, large = (run([str(arguments.build / "bin/baton"), "apply", str(path), "-s", str(script)])[0]
                            for path in payloads)
            print(f"| {name} | {small:,.0f} | {large:,.0f} | {large / small:.1f} |", flush=True)


if __name__ == "__main__":
    main()
