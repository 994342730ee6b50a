#!/usr/bin/env python3
"""Measures how the cost of interpreting a script grows, against stock mlir-opt.

Each figure is the least CPU time of several interleaved runs of a whole process, except
for 10,000 kernels and for traces, which run once.
SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""
import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

HERE = Path(__file__).resolve().parent
Command = list[str]
Tool = Callable[[str, str], Command]

KERNEL = """\
func.func @kernel{index}(%a: tensor<16x32xf32>, %b: tensor<32x64xf32>, %c: tensor<16x64xf32>) -> tensor<16x64xf32> {{
  %r = linalg.matmul ins(%a, %b : tensor<16x32xf32>, tensor<32x64xf32>) outs(%c : tensor<16x64xf32>)
      -> tensor<16x64xf32>
  return %r : tensor<16x64xf32>
}}
"""


def run(command: Command) -> tuple[float, float]:
    """Returns CPU milliseconds, and the peak of resident memory in MB."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return 1e3 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss / 1024


class Bench:
    def __init__(self, build: Path, folder: Path, repeats: int) -> None:
        self.build, self.folder, self.repeats = build, folder, repeats

    def payload(self, kernels: int) -> str:
        path = self.folder / f"{kernels}.mlir"
        path.write_text("".join(KERNEL.format(index=index) for index in range(kernels)))
        return str(path)

    def script(self, entry: str) -> str:
        path = self.folder / f"{entry}.mlir"
        path.write_text((HERE / "scripts.mlir").read_text().replace(f"@{entry}(", "@__transform_main("))
        return str(path)

    def baton(self, payload: str, entry: str | None, verb: str = "apply") -> Command:
        script = ["-s", self.script(entry)] if entry else []
        return [str(self.build / "bin/baton"), verb, payload, *script]

    def stock(self, payload: str, entry: str, checks: bool = True) -> Command:
        return ["mlir-opt-22", payload, "--mlir-disable-threading",
                f"--transform-preload-library=transform-library-paths={self.script(entry)}",
                f"--transform-interpreter=disable-expensive-checks={int(not checks)}"]

    def race(self, *commands: Command) -> list[float]:
        rounds = [[run(command)[0] for command in commands] for _ in range(self.repeats)]
        return [min(times) for times in zip(*rounds)]

    def scaling(self) -> None:
        payloads = [self.payload(kernels) for kernels in (1, 100, 1000, 10000)]
        print("| script | tool | ms for 1 kernel | 100 | 1,000 | 10,000 |\n|---|---|---|---|---|---|")
        for entry in ["all_at_once", "one_by_one", None]:
            tools = {"baton": [self.baton(payload, entry) for payload in payloads]}
            if entry:
                tools["mlir-opt"] = [self.stock(payload, entry) for payload in payloads]
            for tool, commands in tools.items():
                times = [*self.race(*commands[:-1]), run(commands[-1])[0]]
                print(f"| {entry or 'default'} | {tool} | " + " | ".join(f"{time:,.0f}" for time in times) + " |",
                      flush=True)

    def matching(self) -> None:
        ops = 2000
        payload = self.folder / "chain.mlir"
        payload.write_text("func.func @chain(%v0: f32) {\n" + "".join(
            f"  %v{index + 1} = arith.addf %v{index}, %v0 : f32\n" for index in range(ops)) + "  return\n}\n")
        print(f"\n| tool | ms for no match | for {ops:,} that succeed | that fail |\n|---|---|---|---|")
        tools: dict[str, Tool] = {"baton": self.baton, "mlir-opt": self.stock}
        for name, tool in tools.items():
            times = self.race(*[tool(str(payload), entry) for entry in ("nothing", "matches_succeed", "matches_fail")])
            print(f"| {name} | " + " | ".join(f"{time:.0f}" for time in times) + " |", flush=True)

    def stepping(self) -> None:
        kernels = 700
        payload = self.payload(kernels)
        tools: dict[str, Tool] = {"baton": self.baton, "mlir-opt": self.stock,
                                  "mlir-opt, unchecked": partial(self.stock, checks=False)}
        times = self.race(*[tool(payload, entry) for tool in tools.values() for entry in ("nothing", "many_steps")])
        print("\n| tool | ns for the cheapest step |\n|---|---|")
        for name, idle, busy in zip(tools, times[::2], times[1::2]):
            print(f"| {name} | {1e6 * (busy - idle) / kernels ** 2:.0f} |")

    def tracing(self) -> None:
        print("\n| steps traced | ms | MB |\n|---|---|---|")
        for kernels in (32, 100, 316):
            time, memory = run([*self.baton(self.payload(kernels), "many_steps", "trace"), "--html"])
            print(f"| {kernels * kernels + kernels + 2:,} | {time:.0f} | {memory:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--only", choices=["scaling", "matching", "stepping", "tracing"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.build, Path(folder), arguments.repeats)
        for part in (bench.scaling, bench.matching, bench.stepping, bench.tracing):
            if arguments.only in (None, part.__name__):
                part()


if __name__ == "__main__":
    main()
