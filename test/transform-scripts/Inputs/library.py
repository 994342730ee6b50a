"""Compiles a payload with the default schedule, and calls it on NumPy arrays that lie against guard pages."""
import ctypes
import itertools
import mmap
import re
import subprocess

import numpy as np

libc = ctypes.CDLL(None)
numbers = itertools.count()
ELEMENTS = {"float16": "f16", "float32": "f32", "float64": "f64", "int8": "i8", "int32": "i32"}


def type_of(array):
    return "tensor<" + "".join(f"{n}x" for n in array.shape) + ELEMENTS[array.dtype.name] + ">"


def place(array, where):
    """A copy that starts at a guard page, ends at one, or is off every alignment but its elements'."""
    size = -(-(array.nbytes + array.itemsize) // mmap.PAGESIZE) * mmap.PAGESIZE
    memory = np.frombuffer(mmap.mmap(-1, size + 2 * mmap.PAGESIZE), np.uint8)
    for guard in (0, mmap.PAGESIZE + size):
        assert libc.mprotect(ctypes.c_void_p(memory.ctypes.data + guard), ctypes.c_size_t(mmap.PAGESIZE), 0) == 0
    start = mmap.PAGESIZE + {"start": 0, "end": size - array.nbytes, "askew": array.itemsize}[where]
    copy = np.ndarray(array.shape, array.dtype, memory, start)
    copy[...] = array
    return copy


class Library:
    """Writes its files to the current folder."""

    def __init__(self, text, *flags):
        self.path = f"./kernel{next(numbers)}.so"
        run = subprocess.run(["baton", "compile", "-", "-o", self.path, *flags], input=text, text=True,
                             stderr=subprocess.PIPE)
        assert run.returncode == 0 and not run.stderr, run.stderr
        self.function = ctypes.CDLL(self.path).kernel

    def needs(self):
        listing = subprocess.check_output(["llvm-readelf", "--dynamic", self.path], text=True)
        return set(re.findall(r"NEEDED.*\[(\w+)", listing))

    def call(self, arrays, extents=()):
        self.function(*(ctypes.c_void_p(array.ctypes.data) for array in arrays), *map(ctypes.c_int64, extents))

    def check(self, inputs, expected, extents=(), tolerance=1e-4):
        """NaN and infinities must be just where `expected` has them."""
        for where in ("start", "end", "askew"):
            copies = [place(array, where) for array in inputs]
            results = [place(np.full_like(array, 77), where) for array in expected]
            self.call(copies + results, extents)
            for result, array in zip(results, expected):
                slack = tolerance if array.dtype.kind == "f" else 0
                np.testing.assert_allclose(result, array, rtol=slack, atol=slack)
            for copy, array in zip(copies, inputs):
                np.testing.assert_array_equal(copy, array)
