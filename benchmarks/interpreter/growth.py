#!/usr/bin/env python3
"""Times each command on payloads of some size and of ten times that, with the default schedule.

Each figure is the CPU time of one run of the whole process and its children. A ratio near 10, or below, is linear.
SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""
import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from scale import HERE, run

TYPE = "tensor<32x32xf32>"
PRODUCT = f"linalg.matmul ins(%v{{0}}, %w : {TYPE}, {TYPE}) outs(%zeros : {TYPE}) -> {TYPE}"
SOFTMAX = f"linalg.softmax dimension(1) ins(%v{{0}} : {TYPE}) outs(%e : {TYPE}) -> {TYPE}"
SUM = f"linalg.add ins(%v{{0}}, %w : {TYPE}, {TYPE}) outs(%e : {TYPE}) -> {TYPE}"


def function(name: str, steps: list[str], results: int = 1) -> str:
    """Each step reads the one before. The last `results` of them are returned."""
    types = ", ".join([TYPE] * results)
    return "\n".join([
        f"func.func {name}(%v0: {TYPE}, %w: {TYPE}) -> ({types}) {{",
        f"%zero = arith.constant 0.0 : f32\n%e = tensor.empty() : {TYPE}",
        f"%zeros = linalg.fill ins(%zero : f32) outs(%e : {TYPE}) -> {TYPE}",
        *(f"%v{index + 1} = {step.format(index)}" for index, step in enumerate(steps)),
        f"return {', '.join(f'%v{len(steps) - back}' for back in range(results))} : {types}\n}}\n"])


def calls(count: int) -> str:
    return "".join(function(f"private @f{index}", [PRODUCT, SOFTMAX]) for index in range(count // 2)) + function(
        "@kernel", [f"call @f{index}(%v{{0}}, %w) : ({TYPE}, {TYPE}) -> {TYPE}" for index in range(count // 2)])


def unlike(count: int) -> str:
    """No two kernels are equal, so none can share its code with another."""
    steps = [f"linalg.map ins(%v{{0}} : {TYPE}) outs(%e : {TYPE}) (%x: f32, %old: f32) {{{{\n"
             f"%c = arith.constant {1 + index / 4096:.6f} : f32\n%y = arith.mulf %x, %c : f32\n"
             "linalg.yield %y : f32 }}" for index in range(count // 2)]
    return function("@kernel", [step for scale in steps for step in (PRODUCT, scale, SOFTMAX)])


def layers(count: int) -> str:
    return function("@kernel", [PRODUCT, SUM, SOFTMAX] * (count // 2))


def dynamic(count: int) -> str:
    """The layers, with rows that are counted at run time."""
    sized = f"%c0 = arith.constant 0 : index\n%n = tensor.dim %v0, %c0 : {TYPE}\n%e = tensor.empty(%n)"
    return layers(count).replace("%e = tensor.empty()", sized).replace(TYPE, "tensor<?x32xf32>")


PAYLOADS: dict[str, Callable[[int], str]] = {
    "layers": layers,
    "dynamic": dynamic,
    "unlike": unlike,
    "products": lambda count: function("@kernel", [PRODUCT] * count),
    "softmaxes": lambda count: function("@kernel", [SOFTMAX] * count),
    "sums": lambda count: function("@kernel", [SUM] * count * 5),
    "results": lambda count: function("@kernel", [SUM] * count, count),
    "calls": calls,
    "functions": lambda count: function("@kernel", [PRODUCT]) + "".join(
        function(f"@f{index}", [PRODUCT]) for index in range(count)),
}
COMMANDS: dict[str, list[str]] = {
    "apply": [], "compile": ["-o", "{}/kernel.so"], "run": ["--time=0"], "trace": [], "blame": []}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build")
    parser.add_argument("--kernels", type=int, default=10, help="the smaller size")
    parser.add_argument("--payloads", nargs="+", choices=PAYLOADS, default=list(PAYLOADS))
    parser.add_argument("--commands", nargs="+", choices=COMMANDS, default=list(COMMANDS))
    arguments = parser.parse_args()
    sizes = [arguments.kernels, 10 * arguments.kernels]
    print(f"| payload | command | ms for {sizes[0]} kernels | for {sizes[1]} | ratio | MB |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "payload.mlir")
        for name in arguments.payloads:
            for command in arguments.commands:
                costs = []
                shapes = ["--shape=32x32,32x32"] if name == "dynamic" and command in ("run", "blame") else []
                for size in sizes:
                    path.write_text(PAYLOADS[name](size))
                    costs.append(run([str(arguments.build / "bin/baton"), command, str(path), "--entry=kernel",
                                      *shapes, *(flag.format(folder) for flag in COMMANDS[command])]))
                (small, _), (large, memory) = costs
                print(f"| {name} | {command} | {small:,.0f} | {large:,.0f} | {large / small:.1f} | {memory:.0f} |",
                      flush=True)


if __name__ == "__main__":
    main()
