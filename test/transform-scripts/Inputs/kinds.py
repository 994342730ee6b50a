"""kinds.py GENERATOR_FOLDER TEST: compares each kind of kernel with NumPy, on awkward shapes or values."""
import ctypes
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from library import Library, libc

sys.path.insert(0, sys.argv[1])
from generate import render  # noqa: E402

rng = np.random.default_rng(0)
np.seterr(all="ignore")


def softmax(x):
    e = np.exp(x - x.max(-1, keepdims=True, initial=-np.inf))
    return e / e.sum(-1, keepdims=True)


def windows(x, w, stride):
    return sliding_window_view(x, w.shape[:2], (1, 2))[:, ::stride, ::stride]


def layernorm(x, gamma, beta):
    centred = x - x.sum(-1, keepdims=True) / x.shape[-1]
    return centred / np.sqrt((centred ** 2).sum(-1, keepdims=True) / x.shape[-1] + 1e-5) * gamma + beta


def attention(q, k, v, mask=0):
    scores = np.einsum("bid,bjd->bij", q, k) / np.sqrt(q.shape[-1])
    return np.einsum("bij,bjd->bid", softmax(scores + mask), v)


# Convolutions have a stride of 2. Unlike BLAS, einsum never skips a term.
FORMULAS = {
    "matmul": lambda a, b: np.einsum("ik,kj->ij", a, b),
    "dense": lambda a, b, bias: np.maximum(np.einsum("ik,kj->ij", a, b) + bias, 0),
    "bmm": lambda a, b: np.einsum("bik,bkj->bij", a, b),
    "conv": lambda x, w, bias: np.maximum(np.einsum("nhwcrs,rscf->nhwf", windows(x, w, 2), w) + bias, 0),
    "depthwise": lambda x, w: np.einsum("nhwcrs,rsc->nhwc", windows(x, w, 2), w),
    "softmax": softmax, "layernorm": layernorm, "attention": attention,
    "swiglu": lambda a, b, c: a / (1 + np.exp(-a)) * b + c}
ROWS = ["matmul 13 67 31", "matmul 13 1 67", "dense 101 37 5", "bmm 3 7 5 11", "conv 2 3 7 3 19 3 2",
        "depthwise 1 3 7 19 3 2", "softmax 19 67", "softmax 37 3", "layernorm 19 67", "swiglu 7 67", "attention 2 37 7"]


def payload(kind, numbers, dynamic=None):
    """The generator takes no 0, so a large extent stands in for it."""
    text, extents = render(" ".join([kind, *(str(n or 9973) for n in numbers)]), dynamic)
    return text.replace("9973", "0"), [0 if n == 9973 else n for n in extents]


def draw(kind, numbers):
    arguments = payload(kind, numbers)[0].partition(") ->")[0]
    return [rng.uniform(-1, 1, list(map(int, shape.split("x")))).astype(np.float32)
            for shape in re.findall(r"tensor<([\dx]+)xf32>", arguments)]


def check(library, kind, inputs, extents=()):
    library.check(inputs, [FORMULAS[kind](*(x.astype(np.float64) for x in inputs)).astype(np.float32)], extents)


def each_row(one_of_a_kind=False):
    for row in {row.split()[0]: row for row in reversed(ROWS)}.values() if one_of_a_kind else ROWS:
        print(row, flush=True)
        kind, *numbers = row.split()
        yield kind, list(map(int, numbers))


def variations(kind, numbers, values):
    """`numbers` with one extent at a time changed. A window stays, and has some input under it."""
    windowed = kind in ("conv", "depthwise")
    for position in range(len(numbers) - 2 * windowed):
        for value in values:
            if value or not (windowed and position in (1, 2)):
                yield [*numbers[:position], value, *numbers[position + 1:]]


def special_values():
    for kind, numbers in each_row():
        library = Library(payload(kind, numbers)[0])
        for argument in range(len(draw(kind, numbers))):
            for specials in ([np.nan], [np.inf], [-np.inf], [np.inf, -np.inf, 0, 0]):
                for places in ([0, 1, 2, 3], [-1, -2, -3, -4], rng.integers(1 << 30, size=4)):
                    inputs = draw(kind, numbers)
                    for value, place in zip(specials, places):
                        inputs[argument].flat[place % inputs[argument].size] = value
                    check(library, kind, inputs)


def masks():
    for length in (5, 67):
        mask = np.triu(np.full((length, length), -np.inf, np.float32), 1)
        mask[1] = -np.inf
        mask[-1, :-1] = -np.inf
        scores = draw("softmax", [length, length])[0] * 100 + mask
        assert np.isnan(softmax(scores)).any(-1).sum() == 1
        library = Library(payload("softmax", [length, length])[0])
        check(library, "softmax", [scores])
        result = np.empty_like(scores)
        library.call([scores, result])
        assert np.all(np.delete(result, 1, 0)[np.delete(mask, 1, 0) < 0] == 0)

        square = f"tensor<2x{length}x{length}xf32>"
        text = payload("attention", [2, length, 7])[0].replace(") ->", f", %mask: {square}) ->", 1)
        add = f"%masked = linalg.add ins(%scaled, %mask : {square}, {square}) outs(%p_e : {square}) -> {square}\n"
        text = text.replace("ins(%scaled :", "ins(%masked :").replace("%p = ", add + "%p = ")
        check(Library(text), "attention", [*draw("attention", [2, length, 7]), np.stack([mask, mask.T])])


def static_extents():
    for kind, numbers in each_row(one_of_a_kind=True):
        for varied in variations(kind, numbers, [0, 1]):
            if kind != "attention" or varied[2]:
                check(Library(payload(kind, varied)[0]), kind, draw(kind, varied))


def dynamic_extents(*flags):
    for kind, numbers in each_row(one_of_a_kind=True):
        library = Library(payload(kind, numbers, "all")[0], *flags)
        for varied in variations(kind, numbers, [0, 1, 2, 5, 16, 53, 131]):
            check(library, kind, draw(kind, varied), payload(kind, varied, "all")[1])


def threads():
    dynamic_extents("--threads=3")
    for kind, numbers in [("dense", [131, 257, 67]), ("softmax", [509, 521]), ("attention", [5, 131, 31])]:
        library = Library(payload(kind, numbers)[0], "--threads=3")
        assert "libomp" in library.needs()
        check(library, kind, draw(kind, numbers))


def other_targets():
    for kind, numbers in each_row():
        subprocess.run(["baton", "compile", "-", "--cpu=neoverse-v2", "-o", "arm.o"], check=True, text=True,
                       input=payload(kind, numbers)[0])
        code = subprocess.check_output(["llvm-objdump", "-d", "arm.o"], text=True)
        assert "aarch64" in code and re.search(r"\bf\w+\s+v\d+\.4s", code), "no vector arithmetic"


def heap_in_use():
    class Statistics(ctypes.Structure):
        _fields_ = [("counts", ctypes.c_size_t * 10)]

    libc.mallinfo2.restype = Statistics
    counts = libc.mallinfo2().counts
    return counts[4] + counts[7]


def resources():
    """Long rows and deep sums, from several threads at once, each with 512 KiB of stack."""
    threading.stack_size(512 << 10)
    for kind, numbers, dynamic in [("softmax", [3, 400009], None), ("layernorm", [200003, 3], "all"),
                                   ("dense", [97, 131, 5003], None), ("attention", [1, 1031, 17], None),
                                   ("attention", [2, 521, 17], "all")]:
        print(kind, flush=True)
        text, extents = payload(kind, numbers, dynamic)
        library = Library(text)
        assert library.needs() <= {"libc", "libm"}
        inputs = [draw(kind, numbers) for _ in range(4)]
        expected = [FORMULAS[kind](*own) for own in inputs]
        results = [np.empty(own.shape, np.float32) for own in expected]

        def call(caller):
            for _ in range(5):
                library.call([*inputs[caller], results[caller]], extents)

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(call, range(4)))
        for result, own in zip(results, expected):
            np.testing.assert_allclose(result, own, rtol=1e-3, atol=1e-3 * own.max())
        before = heap_in_use()
        call(0)
        assert heap_in_use() - before < 4096


globals()[sys.argv[2]]()
