#!/usr/bin/python3
"""Times Baton's three rewrites against their upstream relatives, as whole processes with handle checks on."""

import argparse
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

TENSOR = "tensor<4xf32>"
VECTOR = "vector<1x4xf32>"


def chain(count: int, statement: Callable[[str], str]) -> str:
    """A function of `count` statements, each of which takes the result of the one before."""
    body = "".join(f"%v{i + 1} = {statement(f'%v{i}')}\n" for i in range(count))
    return f"func.func @f(%v0: {TENSOR}, %x: {TENSOR}) -> {TENSOR} {{\n{body}return %v{count} : {TENSOR}\n}}\n"


def foralls(count: int) -> str:
    return chain(count, lambda last: (
        f"scf.forall (%i) in (1) shared_outs(%o = {last}) -> {TENSOR} {{ scf.forall.in_parallel {{ "
        f"tensor.parallel_insert_slice %x into %o[0] [4] [1] : {TENSOR} into {TENSOR} }} }}"))


def maps(count: int) -> str:
    return chain(count, lambda last: f"linalg.map {{ math.exp }} ins({last} : {TENSOR}) outs(%x : {TENSOR})")


def iter_args(count: int) -> str:
    def each(form: str, separator: str = ", ") -> str:
        return separator.join(form.format(i) for i in range(count))

    types = each(VECTOR)
    return "\n".join([
        f"func.func @f(%v: {VECTOR}, %lb: index, %ub: index, %step: index) -> ({types}) {{",
        f"%r:{count} = scf.for %i = %lb to %ub step %step iter_args({each('%a{0} = %v')}) -> ({types}) {{",
        each("%s{0} = arith.addf %a{0}, %a{0} : " + VECTOR, "\n"),
        f"scf.yield {each('%s{0}')} : {types}", "}",
        f"return {each('%r#{0}')} : {types}", "}\n"])


@dataclass
class Case:
    name: str
    count: int
    payload: Callable[[int], str]
    target: str
    upstream: str
    baton: str
    patterns: str
    gone: str  # A regular expression that matches the payload until it is rewritten.


def apply_patterns(name: str) -> str:
    return f"transform.apply_patterns to %function {{ transform.apply_patterns.{name} }} : !op"


CASES = [
    Case("foralls", 50_000, foralls, "scf.forall", "transform.loop.promote_if_one_iteration %ops : !op",
         "transform.baton.promote_forall %ops : !op", "baton.promote_forall", "in_parallel"),
    Case("maps", 50_000, maps, "linalg.map", "%g = transform.structured.generalize %ops : (!op) -> !op",
         "%g = transform.baton.generalize_map %ops : (!op) -> !op", "baton.generalize_map", "= linalg.map"),
    Case("iter_args", 3_000, iter_args, "scf.for", apply_patterns("vector.drop_unit_dims_with_shape_cast"),
         "transform.baton.drop_loop_unit_dims %ops : !op", "baton.drop_loop_unit_dims", f"scf.yield .*{VECTOR}"),
]


def script(case: Case, statement: str) -> str:
    handle, name = ("%ops", case.target) if "%ops" in statement else ("%function", "func.func")
    return f"""module attributes {{transform.with_named_sequence}} {{
transform.named_sequence @__transform_main(%root: !op {{transform.readonly}}) {{
{handle} = transform.structured.match ops{{["{name}"]}} in %root : (!op) -> !op
{statement}
transform.yield
}}
}}""".replace("!op", "!transform.any_op")


def cpu_seconds(command: list[str]) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    subprocess.run(command, check=True)
    return used() - start


def race(case: Case, options: argparse.Namespace, folder: Path) -> None:
    count = max(2, round(case.count * options.scale))
    statements = {"upstream": case.upstream, "op": case.baton, "patterns": apply_patterns(case.patterns), "none": ""}
    payload = case.payload(count)
    output = folder / "output.mlir"
    times: dict[str, list[float]] = {name: [] for name in statements}
    for _ in range(options.runs):
        for name, statement in statements.items():
            source = folder / "input.mlir"
            source.write_text(payload + script(case, statement))
            times[name].append(cpu_seconds([
                options.mlir_opt, f"--load-dialect-plugin={options.plugin}", "--mlir-disable-threading",
                "--transform-interpreter", str(source), "-o", str(output)]))
            if bool(re.search(case.gone, output.read_text())) != (name == "none"):
                sys.exit(f"{case.name}: unexpected output from '{name}'")
    upstream, op, patterns, none = (statistics.median(times[name]) for name in statements)
    print(f"| {count:,} {case.name} | {upstream:.2f} | {op:.2f} | {upstream / op:.1f}x | {patterns:.2f} | {none:.2f} |",
          flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mlir-opt", default="mlir-opt-22")
    parser.add_argument("--plugin", default=Path(__file__).resolve().parents[2] / "build/lib/BatonPlugin.so")
    parser.add_argument("--runs", type=int, default=3, help="rounds to take the median of")
    parser.add_argument("--scale", type=float, default=1, help="a factor on the size of each payload")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    print("| payload | upstream (s) | Baton's op (s) | speed-up | Baton's patterns (s) | no rewrite (s) |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for case in CASES:
            race(case, options, Path(folder))


if __name__ == "__main__":
    main()
