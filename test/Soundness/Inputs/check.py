"""Checks that each case in a file gives its right value, from `baton compile` and from `baton run`.

    check.py FILE FOLDER [CASE...]

Cases are parted by `// -----`, and named after their public function. These comments describe one. Before the first
case, they hold for every case that does not say otherwise.

    GIVEN: a = 17; b = [1, 2]   Python that sets arguments by name. Any other argument k holds 100k + 1, 100k + 2, ...
                                in row-major order, or 1, 0, 1, ... if its elements are i1.
    SHAPES: 2x3,4               The shapes of the arguments that have a `?` and are not given.
    RIGHT: a + 1, [0, ANY]      The outputs, in NumPy: written memrefs, then results. They must be exact, to the sign
                                of a zero, unless they are in `about(...)`. A case without this line runs on random
                                inputs, and is only compared with the reference.
    COMPILE-ONLY: why           Leaves out `baton run`, for a payload that is beyond its limits.
    SCRIPTS: default cleanup    Scripts in this folder, each tried in turn. `default` is for no `-s`. The reference
                                is the same for all, so a case that has RIGHT goes through `baton run` with the first.
    FOR: n in [1, 8]            Repeats the case, with each value in place of `$n`. `cpu` also sets `--cpu`.
"""
import ctypes
import itertools
import json
import math
import os
import pathlib
import re
import signal
import string
import subprocess
import sys
import traceback
from typing import NamedTuple

import numpy as np

import oracles

HERE = pathlib.Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "fuzz" / "Inputs"))
from library import Buffer, M_PERTURB, libc  # noqa: E402

SECONDS = 60
DTYPES = {"i1": "?", "i8": "i1", "ui8": "u1", "i16": "i2", "i32": "i4", "i64": "i8", "index": "i8",
          "f16": "f2", "bf16": "f4", "f32": "f4", "f64": "f8"}
TYPE = r"(?:(tensor|memref|vector)<((?:[\d?]+x)*))?(u?i\d+|index|b?f\d+)\b"


class Failure(Exception):
    pass


class About(NamedTuple):
    value: object


class Type:
    def __init__(self, kind, dims, element):
        self.kind, self.element, self.dtype = kind, element, np.dtype(DTYPES[element])
        self.dims = [None if dim == "?" else int(dim) for dim in dims.split("x")[:-1]]

    def make(self, value):
        """A single number stands for every element of a static shape."""
        array = np.array(value).astype(self.dtype)
        return np.full(self.dims, array) if array.ndim == 0 else array

    def encode(self, array):
        return (array.view(np.uint32) >> 16).astype(np.uint16) if self.element == "bf16" else array

    def decode(self, array):
        return (array.astype(np.uint32) << 16).view(np.float32) if self.element == "bf16" else array


class Output:
    def __init__(self, type, right):
        self.type, self.is_exact = type, not isinstance(right, About)
        values = np.array(right if self.is_exact else right.value, object)
        self.is_free = np.equal(values, None)
        self.right = type.make(np.where(self.is_free, 0, values).tolist()).reshape(values.shape or type.dims)

    def check(self, actual, what):
        if actual.shape != self.right.shape:
            raise Failure(f"{what} has the shape {actual.shape}, not {self.right.shape}")
        if not self.is_exact:
            same = np.isclose(actual, self.right, rtol=1e-5, atol=0)
        elif actual.dtype.kind == "f":
            same = (actual == self.right) & (np.signbit(actual) == np.signbit(self.right))
            same |= np.isnan(actual) & np.isnan(self.right)
        else:
            same = actual.view(f"u{actual.itemsize}") == self.right.view(f"u{actual.itemsize}")
        wrong = np.argwhere(~(same | self.is_free))
        if len(wrong):
            where = tuple(wrong[0])
            raise Failure(f"{what}{list(where)} is {actual[where]!r}, not {self.right[where]!r}; "
                          f"{len(wrong)} of {actual.size} elements differ")


def find_lines(text, key):
    return re.findall(rf"^// {key}: (.*)", text, re.MULTILINE)


def baton(*words):
    try:
        done = subprocess.run(["baton", *map(str, words)], capture_output=True, text=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise Failure(f"baton {words[0]} did not end in {SECONDS} s") from None
    if done.returncode:
        raise Failure(f"baton {words[0]} gave status {done.returncode}\n{done.stderr[:2000]}{done.stdout}")
    return done.stdout


class Case:
    def __init__(self, text, folder):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        self.payload = folder / "payload.mlir"
        self.payload.write_text(text)
        arguments, results = re.search(r"func\.func @\w+\((.*?)\)\s*(->[^{]*)?\{\n", text, re.DOTALL).groups("")
        self.types = {name: Type(*type) for name, *type in re.findall(r"%(\w+): " + TYPE, arguments)}
        self.results = [Type(*type) for type in re.findall(TYPE, results)]
        self.shapes = "".join(find_lines(text, "SHAPES"))
        self.right = " ".join(find_lines(text, "RIGHT"))
        self.can_run = not find_lines(text, "COMPILE-ONLY")
        self.scope = {"np": np, "inf": np.inf, "ANY": None, "about": About, **oracles.EXPORTS}
        exec("\n".join(find_lines(text, "GIVEN")), self.scope)

        self.inputs = {}
        shapes = iter(self.shapes.split(","))
        for position, (name, type) in enumerate(self.types.items()):
            if name in self.scope:
                self.inputs[name] = type.make(self.scope[name])
            elif self.right:
                shape = list(map(int, next(shapes).split("x"))) if None in type.dims else type.dims
                count = np.arange(1, math.prod(shape) + 1).reshape(shape)
                self.inputs[name] = type.make(count % 2 if type.element == "i1" else count + 100 * position)

    def find_outputs(self, header):
        """Also notes which arguments the header says are written."""
        self.written = [name for position, name in enumerate(self.types)
                        if not re.search(rf"const \w+ \*arg{position}\b", header)]
        if any(self.types[name].kind != "memref" for name in self.written):
            raise Failure("the header lets an argument be written that is no memref")
        right = eval(f"({self.right},)", self.scope | self.inputs)
        types = [self.types[name] for name in self.written] + self.results
        return [Output(type, value) for type, value in zip(types, right, strict=True)]

    def call(self, function, outputs, at_end):
        inputs = {name: self.types[name].encode(array) for name, array in self.inputs.items()}
        arguments = {name: Buffer(array, at_end) for name, array in inputs.items()}
        for name, buffer in arguments.items():
            buffer.array[...] = inputs[name]
        results = [Buffer(output.type.encode(output.right), at_end) for output in outputs[len(self.written):]]
        extents = [ctypes.c_int64(extent) for name, type in self.types.items()
                   for extent, dim in zip(inputs[name].shape, type.dims, strict=True) if dim is None]
        buffers = [*arguments.values(), *results]
        function(*(buffer.address for buffer in buffers), *extents)
        if any(buffer.is_overrun() for buffer in buffers):
            raise Failure("the library wrote beside a buffer")
        for name, buffer in arguments.items():
            if name not in self.written and buffer.array.tobytes() != inputs[name].tobytes():
                raise Failure(f"the library wrote to %{name}")
        for position, buffer in enumerate([arguments[name] for name in self.written] + results):
            output = outputs[position]
            output.check(output.type.decode(buffer.array), f"the library's output {position}")

    def check_library(self, path, outputs):
        """The call is in a child process, as it may crash or hang."""
        child = os.fork()
        if child == 0:
            status = 1
            try:
                signal.alarm(SECONDS)
                libc.mallopt(M_PERTURB, 0x5A)
                for at_end in (True, False):
                    self.call(ctypes.CDLL(str(path)).kernel, outputs, at_end)
                status = 0
            except Failure as failure:
                print(failure, flush=True)
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(status)
        if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
            raise Failure(f"the library died of {signal.Signals(-status).name}" if status < 0 else "see above")

    def check_run(self, flags, outputs):
        flags = [*flags, "--time=0", "--json"]
        if self.shapes and not self.right:
            flags.append(f"--shape={self.shapes}")
        for position, name in enumerate(self.types):
            if name in self.inputs:
                np.save(self.folder / f"{name}.npy", self.inputs[name])
                flags.append(f"--input={position}={self.folder / name}.npy")
        paths = [self.folder / f"output{position}.npy" for position in range(len(outputs))]
        if not json.loads(baton("run", self.payload, *flags, *(f"--output={path}" for path in paths)))["verified"]:
            raise Failure("baton run did not verify the kernel")
        for position, (output, path) in enumerate(zip(outputs, paths)):
            output.check(np.load(path), f"baton run's output {position}")

    def check(self, flags, is_first_script):
        library = self.folder / "kernel.so"
        baton("compile", self.payload, *flags, "--name=kernel", "-o", library)
        outputs = []
        if self.right:
            outputs = self.find_outputs(library.with_suffix(".h").read_text())
            self.check_library(library, outputs)
        if self.can_run and (is_first_script or not self.right):
            self.check_run(flags, outputs)


def find_variants(text, preamble):
    """Yields a label, the text, the flags and whether the script is the first, for each way to run a case."""
    loops = dict(line.split(" in ", 1) for line in find_lines(text, "FOR") or find_lines(preamble, "FOR"))
    scripts = (find_lines(text, "SCRIPTS") or find_lines(preamble, "SCRIPTS") or ["default"])[0].split()
    for script, *values in itertools.product(scripts, *(eval(loop, dict(oracles.EXPORTS)) for loop in loops.values())):
        chosen = dict(zip(loops, values))
        flags = [] if script == "default" else ["-s", HERE / f"{script}.mlir"]
        if chosen.get("cpu"):
            flags.append(f"--cpu={chosen['cpu']}")
        label = "-".join(map(str, [script, *values]))
        yield label, string.Template(text).substitute(chosen), flags, script == scripts[0]


def main(path, folder, *only):
    preamble, *texts = pathlib.Path(path).read_text().split("// -----\n")
    passed = failed = 0
    for text in texts:
        name = re.search(r"func\.func @(\w+)", text)[1]
        if only and name not in only:
            continue
        for label, variant, flags, is_first_script in find_variants(text, preamble):
            try:
                Case(variant, pathlib.Path(folder).resolve() / f"{name}-{label}").check(flags, is_first_script)
                passed += 1
            except Failure as failure:
                print(f"FAILED {name} ({label}): {failure}", flush=True)
                failed += 1
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    np.seterr(all="ignore")
    sys.exit(main(*sys.argv[1:]))
