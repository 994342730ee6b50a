#!/usr/bin/env python3
"""Races kernels from `baton compile` against oneDNN, OpenBLAS and libxsmm.

  race.py                                  the whole suite
  race.py --quick conv softmax 64 100      the suite's convolutions, and one other row
  race.py matmul 512 512 512 -- --set k=4  what follows -- goes to `baton compile`

Each row runs in one process, where all entries take turns on the same row-major inputs, and their results are
compared. Packing is timed; creating primitives and generating code are not. A library is timed in the fastest of
several ways to use it. A time is the least of the samples, each of a millisecond or more.
"""
import argparse
import dataclasses
import json
import math
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import generate
import libraries
import report

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent.parent / "build"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("words", nargs="*", metavar="ROW", help="a kind and its sizes, or a kind alone for its rows in the suite")
    add("--suite", type=Path, default=HERE / "suite.txt", metavar="FILE", help="a file with a row on each line")
    add("--cpu", default="native", help="compile for this CPU, and hold the libraries to its instructions")
    add("--threads", type=int, default=1, metavar="N", help="use N threads, and compare with one")
    add("--dynamic", action="store_const", const="all", help="also time a kernel whose extents are all dynamic")
    add("--dynamic-leading", action="store_const", const="leading", dest="dynamic", help="or only its first")
    add("--quick", action="store_const", const=0.2, default=2.0, dest="seconds", help="race for 0.2 s a row, not 2")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="passed to `baton compile`")
    add("--db", metavar="FILE", help="passed to `baton compile`")
    add("-s", dest="script", metavar="SCRIPT", help="passed to `baton compile`")
    add("--baton", type=Path, default=BUILD / "bin" / "baton", metavar="FILE", help="the compiler to run")
    for kind, content in (("markdown", "table"), ("json", "measurements"), ("svg", "chart")):
        add(f"--{kind}", type=Path, metavar="FILE", help=f"write the {content} here")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_intermixed_args(sys.argv[1:split])
    options.flags = [*(f"--set={setting}" for setting in options.set), *sys.argv[split + 1:]]
    options.flags += [f"{flag}={value}" for flag, value in (("--db", options.db), ("-s", options.script)) if value]
    if options.threads < 1:
        parser.error("--threads must be at least 1")
    for path in (options.markdown, options.json, options.svg):
        if path and (path.is_dir() or not path.parent.is_dir()):
            parser.error(f"cannot write {path}")
    try:
        options.rows = select_rows(options.words, options.suite)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    return options


def select_rows(words: list[str], suite: Path) -> list[str]:
    lines = (" ".join(line.partition("#")[0].split()) for line in suite.read_text(encoding="utf-8").splitlines())
    known = [line for line in lines if line]
    rows = [] if words else known
    for row in re.split(r" (?=[a-z])", " ".join(" ".join(words).split())) if words else []:
        rows += [line for line in known if line.split()[0] == row] or [row]
    if not rows:
        raise ValueError(f"{suite} has no rows")
    for row in rows:
        generate.render(row)
    return rows


def count_flops(row: str) -> int:
    """Counts the multiply-adds of products alone, since only they can reach the FMA peak."""
    kind, *words = row.split()
    sizes = [int(word) for word in words]
    if kind in ("conv", "depthwise"):
        return 2 * math.prod(sizes[:-1]) * sizes[-2]
    if kind == "attention":
        return 4 * math.prod(sizes) * sizes[1]
    return 2 * math.prod(sizes) if kind in ("matmul", "dense", "bmm") else 0


def count_elements(row: str) -> list[int]:
    """The size of each argument, and then of the result."""
    signature = generate.render(row)[0].partition("\n")[0]
    return [math.prod(map(int, shape.split("x"))) for shape in re.findall(r"tensor<([\dx]+)xf32>", signature)]


def compile_kernel(result: report.Result, label: str, options: argparse.Namespace) -> list[str]:
    """Returns the racer's arguments for the kernel, or none if it does not compile."""
    payload, extents = generate.render(result.row, options.dynamic if label == "dynamic" else None)
    threads = 1 if label == "one thread" else options.threads
    source = BUILD / "bench" / "kernels" / f"{result.row} {label}.mlir".replace(" ", "-")
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(payload + "\n")
    library = source.with_suffix(".so")
    command = [options.baton, "compile", source, "-o", library, f"--cpu={options.cpu}", f"--threads={threads}"]
    start = time.monotonic()
    with subprocess.Popen([*command, *options.flags]) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if label == "baton":
        result.compile_seconds, result.compile_megabytes = time.monotonic() - start, usage.ru_maxrss / 1024
    if status:
        result.errors.append(f"the kernel ({label}) does not compile")
        return []
    return [label, str(library), " ".join(map(str, extents))]


def race(row: str, racer: libraries.Racer, options: argparse.Namespace) -> report.Result:
    result = report.Result(row, count_flops(row))
    command = [str(racer.path), row, " ".join(map(str, count_elements(row))), str(options.threads),
               str(options.seconds)]
    for label, wanted in (("baton", True), ("one thread", options.threads > 1), ("dynamic", options.dynamic)):
        if wanted:
            command += compile_kernel(result, label, options)
    process = subprocess.run(command, env=racer.environment, stdout=subprocess.PIPE, text=True)
    if process.returncode:
        result.errors.append(f"the racer ended with status {process.returncode}")
        return result
    for line in process.stdout.splitlines():
        label, variant, correct, least, median = line.split("\t")
        if label == "peak":
            result.peak_flops_per_second = options.threads * int(variant) / float(least)
            continue
        result.timings[label] = report.Timing(variant, correct == "1", float(least), float(median))
        if correct != "1":
            result.errors.append(f"the kernel ({label}) gives a WRONG RESULT")
    return result


def describe_machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return model[1] if model else os.uname().machine


def main() -> int:
    options = parse_options()
    if not os.access(options.baton, os.X_OK):
        sys.exit(f"error: there is no {options.baton}; run ./dev build")
    try:
        racer = libraries.prepare(BUILD / "bench", options.cpu, options.threads)
    except libraries.SetupError as error:
        sys.exit(f"error: {error}")

    ratios = report.choose_ratios(options.threads, bool(options.dynamic))
    setup = f"{describe_machine()}, --cpu={options.cpu}, --threads={options.threads}"
    lines: list[str] = []

    def show(text: str) -> None:
        lines.append(text)
        print(text, flush=True)

    show(f"{' '.join([setup, *options.flags])}; {', '.join(racer.versions)}\n")
    show(report.format_header(ratios))
    results = []
    for row in options.rows:
        results.append(race(row, racer, options))
        show(report.format_result(results[-1], ratios))
    show("\n" + report.format_summary(results, ratios))

    if options.markdown:
        options.markdown.write_text("\n".join(lines) + "\n", encoding="utf-8")
    if options.svg:
        options.svg.write_text(report.draw_chart(results, f"Speed against the best library: {setup}"), encoding="utf-8")
    if options.json:
        rows = [dataclasses.asdict(result) | {"ratios": {name: ratio(result) for name, ratio in ratios.items()}}
                for result in results]
        record = {"setup": setup, "flags": options.flags, "libraries": racer.versions, "rows": rows,
                  "geometric_means": report.find_means(results, ratios)}
        options.json.write_text(json.dumps(record, indent=2) + "\n")
    return int(any(result.errors for result in results))


if __name__ == "__main__":
    sys.exit(main())
