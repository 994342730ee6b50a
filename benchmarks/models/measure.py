"""Races one model: compiles it, compares the contestants' outputs, and has them take turns."""
import argparse
import re
import resource
import statistics
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from . import contestant, networks, to_mlir
from .graph import Array
from .report import Compilation, Result
from .worker import Failure, Worker

TOLERANCE = 1e-3  # of the largest error, relative to the output's root mean square
LEAST_TURNS = 5


def write_payload(spec: str, path: Path) -> None:
    with path.open("w") as file:
        to_mlir.write(networks.build(spec), file)


def compile_payload(payload: Path, library: Path, options: argparse.Namespace) -> Compilation:
    """Needs a new process, whose size and earlier children add nothing to the peak RSS that it reads."""
    command = [options.baton, "compile", payload, "-o", library, f"--threads={options.threads}", *options.flags]
    limit, start = options.memory_limit << 20, time.perf_counter()
    try:
        done = subprocess.run(command, stderr=subprocess.PIPE, text=True, timeout=options.compile_timeout,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (limit, limit)))
    except subprocess.TimeoutExpired:
        raise Failure(f"took more than {options.compile_timeout:g} s") from None
    seconds, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        errors = [line for line in done.stderr.splitlines() if "error" in line] or [done.stderr]
        raise Failure(f"ended with status {done.returncode}: {errors[0]}")
    return Compilation(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10, done.stderr.count(": remark: "))


def find_error(outputs: list[Array], expected: list[Array]) -> float:
    # Unlike Python's max, NumPy's keeps a NaN.
    return float(np.max([np.abs(got - want).max() / np.sqrt(np.mean(want * want))
                         for got, want in zip(outputs, expected, strict=True)]))


def load_contestants(result: Result, library: Path, options: argparse.Namespace, stack: ExitStack) -> dict[str, Worker]:
    """Returns those to time. ONNX Runtime gives the expected outputs even if it is not among them."""
    workers, outputs = {}, {}
    for name in dict.fromkeys(["baton", "ort", *options.peers]):
        worker = stack.enter_context(Worker(name))
        try:
            outputs[name], version = worker.call(contestant.load, name, result.model, library, options.threads)
        except Failure as failure:
            if name != "inductor":  # It fails on some models, and without a C++ compiler.
                raise
            result.absent.append(str(failure))
            continue
        workers[name] = worker
        if version:
            result.versions[name] = version
    for name in outputs:
        error = find_error(outputs[name], outputs["ort"])
        if not error <= TOLERANCE:
            raise Failure(f"{name} differs from ONNX Runtime by {error:.2g} of the output's size")
        result.errors[name] = error
    peers = [peer for peer in options.peers if peer in workers] or ["ort"]
    return {name: workers[name] for name in ["baton", *peers]}


def take_turns(result: Result, workers: dict[str, Worker], options: argparse.Namespace) -> None:
    """Short turns spread a change in the machine's speed over all contestants."""
    times: dict[str, list[float]] = {name: [] for name in workers}
    end = time.perf_counter() + options.time
    while len(times["baton"]) < LEAST_TURNS or time.perf_counter() < end:
        for name, worker in workers.items():
            seconds, result.page_faults[name] = worker.call(contestant.take_turn, options.threads)
            times[name].append(seconds)
    result.seconds = {name: statistics.median(turns) for name, turns in times.items()}
    result.ratio = min(result.seconds[name] for name in workers if name != "baton") / result.seconds["baton"]


def race(spec: str, folder: Path, options: argparse.Namespace) -> Result:
    result, payload = Result(spec), folder / (re.sub(r"\W", "_", spec) + ".mlir")
    library = payload.with_suffix(".so")
    try:
        with Worker("writing the payload") as worker:
            worker.call(write_payload, spec, payload)
        with Worker("baton compile") as worker:
            result.compilation = worker.call(compile_payload, payload, library, options)
        with ExitStack() as stack:
            take_turns(result, load_contestants(result, library, options, stack), options)
    except Failure as failure:
        result.failure = str(failure)
    return result
