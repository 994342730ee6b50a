#!/usr/bin/env python3
"""Races whole models from `baton compile` against ONNX Runtime and PyTorch.

  race.py                                     the whole suite
  race.py resnet18 bert:layers=2,sequence=64  two models
  race.py mlp -- -s schedule.mlir             what follows -- goes to `baton compile`

Each contestant has a process of its own, which is stopped during the others' turns, and its outputs are compared with
ONNX Runtime's. A time is the median over turns: CPU time with one thread, and else the clock's. The ratio is the best
peer's time over Baton's.
"""
import argparse
import os
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent.parent / "build"
RERUN = "BATON_RACE_HAS_PEERS"  # Set once the peers' Python runs this script.

# This folder is a package, so that its modules may have the same names as other benchmarks'.
sys.path[0] = str(HERE.parent)
import conda_forge  # noqa: E402
from models import contestant, measure, networks, peers, report  # noqa: E402


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=networks.describe(),
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("specs", nargs="*", metavar="SPEC", help="a model, and the sizes that differ from its defaults")
    add("--suite", type=Path, default=HERE / "suite.txt", metavar="FILE", help="a file with a spec on each line")
    add("--threads", type=int, default=1, metavar="N", help="give each contestant N threads")
    add("--peers", type=lambda text: text.split(","), default="ort,torch", metavar="LIST",
        help=f"some of {','.join(contestant.PEERS)} (default: %(default)s)")
    add("--time", type=float, default=2.0, metavar="SECONDS", help="of timing for each model (default: %(default)s)")
    add("--quick", action="store_const", const=0.2, dest="time", help="the same as --time=0.2")
    add("--baton", type=Path, default=BUILD / "bin" / "baton", metavar="FILE", help="the compiler to run")
    add("--python", type=Path, metavar="PATH", help="a Python or prefix that has the peers, so that none are installed")
    add("--compile-timeout", type=float, default=300, metavar="SECONDS", help="for a model (default: %(default)s)")
    add("--memory-limit", type=int, default=5120, metavar="MIB", help="of `baton compile` (default: %(default)s)")
    add("--keep", type=Path, metavar="FOLDER", help="leave the payloads and libraries here")
    add("--json", type=Path, metavar="FILE", help="write the measurements here")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_intermixed_args(sys.argv[1:split])
    options.flags = sys.argv[split + 1:]
    if options.threads < 1:
        parser.error("--threads must be at least 1")
    if not set(options.peers) <= set(contestant.PEERS):
        parser.error(f"the peers are {', '.join(contestant.PEERS)}")
    if options.json and (options.json.is_dir() or not options.json.parent.is_dir()):
        parser.error(f"cannot write {options.json}")
    try:
        options.specs = options.specs or read_suite(options.suite)
        for spec in options.specs:
            networks.parse(spec)
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if not os.access(options.baton, os.X_OK):
        sys.exit(f"error: there is no {options.baton}; run ./dev build")
    options.baton = options.baton.absolute()
    return options


def read_suite(suite: Path) -> list[str]:
    lines = (line.partition("#")[0].strip() for line in suite.read_text(encoding="utf-8").splitlines())
    specs = [line for line in lines if line]
    if not specs:
        raise ValueError(f"{suite} has no specs")
    return specs


def rerun_with_peers(options: argparse.Namespace) -> None:
    prefix = BUILD / "bench" / "peers"
    try:
        if not options.python:
            conda_forge.install(prefix, peers.PACKAGES)
        python = peers.find_python(options.python or prefix)
    except conda_forge.SetupError as error:
        sys.exit(f"error: {error}")
    os.execve(python, [str(python), __file__, *sys.argv[1:]], peers.make_environment(options.threads) | {RERUN: "1"})


def main() -> int:
    options = parse_options()
    if RERUN not in os.environ:
        rerun_with_peers(options)
    results, width = [], max(map(len, [*options.specs, report.MEAN]))
    for spec in options.specs:
        with tempfile.TemporaryDirectory() as scratch:
            results.append(measure.race(spec, Path(options.keep or scratch).resolve(), options))
        print(report.format_result(results[-1], width), flush=True)
    print(report.format_summary(results, width))
    if options.json:
        options.json.write_text(report.format_json(results, options.threads, options.flags) + "\n")
    return int(any(result.failure for result in results))


if __name__ == "__main__":
    sys.exit(main())
