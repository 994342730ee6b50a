"""Compiles random kernels with `baton compile`, calls each library, and compares its results with NumPy's.

A kernel, its target and its script follow from the seed alone, but for a CPU that this machine cannot run.
"""
import argparse
import dataclasses
import functools
import multiprocessing
import os
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile

# NumPy's threads would not survive the forks, and idle OpenMP threads would spin.
os.environ.update(OPENBLAS_NUM_THREADS="1", KMP_BLOCKTIME="0")

import numpy as np  # noqa: E402

import kernels  # noqa: E402
import library  # noqa: E402
import schedules  # noqa: E402

# Overflow, NaN and division by zero are all meant.
np.seterr(all="ignore")


@dataclasses.dataclass
class Case:
    kernel: kernels.Kernel
    payload: str
    script: str
    flags: list
    parts: list

    @property
    def shape_flags(self):
        """What `baton run` needs for the arguments' dynamic extents."""
        shapes = ["x".join(map(str, value.shape)) for value, _ in self.kernel.arguments if None in value.dims]
        return [f"--shape={','.join(shapes)}"] if shapes else []

    def write(self, stem, baton, action=None):
        """Writes the files, and returns the command that compiles them, or else does `action` with them."""
        command = [baton, *(action or ["compile", "-o", f"{stem}.so"]), f"{stem}.mlir", *self.flags]
        note = "".join(f"// The arguments' extents: {flag}\n" for flag in self.shape_flags)
        pathlib.Path(f"{stem}.mlir").write_text(note + self.payload)
        if self.script:
            pathlib.Path(f"{stem}.script.mlir").write_text(self.script)
            command += ["-s", f"{stem}.script.mlir"]
        return command


def draw(options, seed, omitted):
    style, flags = schedules.draw_style(seed), schedules.draw_flags(seed)
    kernel = kernels.draw(seed, omitted, is_small=style == "upstream" and seed % 3 > 0)
    script, steps = schedules.draw_script(seed, style, kernel, options.baton, omitted)
    return Case(kernel, kernels.keep_tags(kernel.text, script), script,
                [flag for name, group in flags.items() if name not in omitted for flag in group],
                [part for part in [*flags, *steps[:1], *kernel.parts, *steps[1:]] if part not in omitted])


def run(options, case):
    """Returns what went wrong or None, and whether Baton remarked on scalar code."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(case.write(f"{folder}/kernel", options.baton), capture_output=True, text=True,
                                  errors="replace", timeout=options.timeout)
        except subprocess.TimeoutExpired:
            return f"compile hung: no end in {options.timeout} s", False
        if done.returncode:
            error = re.search(r"error: (.*)", done.stderr, re.IGNORECASE)
            return f"refused: {(error[1] if error else done.stderr or str(done.returncode))[:300]}", False
        return library.check(f"{folder}/kernel.so", case.kernel, options.timeout), "remark:" in done.stderr


def symptom(failure):
    """What must stay the same while a failure shrinks."""
    return failure and (re.sub(r"[^a-z]", "", failure[:50]) if failure.startswith("refused") else failure.split(":")[0])


def shrink(options, seed, case, failure):
    """Omits nodes, results, flags and steps of the script, for as long as the failure stays."""
    omitted, has_shrunk = list(options.omit), True
    while has_shrunk:
        has_shrunk = False
        for part in case.parts:
            if part not in case.parts:
                continue
            smaller = draw(options, seed, omitted + [part])
            outcome, _ = run(options, smaller)
            if symptom(outcome) == symptom(failure):
                omitted, case, failure, has_shrunk = omitted + [part], smaller, outcome, True
    return omitted, case, failure


def test(options, seed):
    """Returns a report if the seed fails, and whether Baton remarked on scalar code."""
    omitted = options.omit
    case = draw(options, seed, omitted)
    failure, is_scalar = run(options, case)
    if not failure:
        return None, is_scalar
    if options.shrink:
        omitted, case, failure = shrink(options, seed, case, failure)
    again = [sys.executable, sys.argv[0], str(options.folder), f"--baton={options.baton}", f"--first={seed}",
             "--count=1"] + [f"--omit={','.join(omitted)}"] * bool(omitted)
    command = case.write(options.folder / str(seed), options.baton)
    return f"seed {seed}: {failure}\n  {shlex.join(command)}\n  {shlex.join(again)}", is_scalar


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=pathlib.Path, help="where the kernels that fail are kept")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=300, help="how many seeds")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--baton", default="baton", help="the program to test")
    parser.add_argument("--timeout", type=int, default=60, help="seconds for a compile, and for a call")
    parser.add_argument("--keep-going", action="store_true", help="do not stop at the first failure")
    parser.add_argument("--shrink", action="store_true", help="reduce each failure before it is kept")
    parser.add_argument("--omit", type=lambda text: text.split(","), default=[], metavar="PART,...",
                        help="what to leave out, as a shrunk failure prints it")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    tested = failed = scalar = 0
    with multiprocessing.Pool(options.jobs) as pool:
        seeds = range(options.first, options.first + options.count)
        for report, is_scalar in pool.imap(functools.partial(test, options), seeds):
            tested, failed, scalar = tested + 1, failed + bool(report), scalar + is_scalar
            if report:
                print(report, flush=True)
                if not options.keep_going:
                    break
            if tested % 1000 == 0:
                print(f"{tested} kernels so far", file=sys.stderr)
    print(f"{scalar} kernels had a remark about scalar code")
    print(f"{failed} of {tested} kernels failed")
    return failed > 0


if __name__ == "__main__":
    sys.exit(main())
