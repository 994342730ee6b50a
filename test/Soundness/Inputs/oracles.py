"""What the cases' comments may call, besides NumPy."""
import pathlib

import numpy as np

# The bits of precision, and the least and greatest exponents of a normal number.
FORMATS = {"f16": (11, -14, 15), "bf16": (8, -126, 127), "f32": (24, -126, 127)}


def find_cpus():
    """This machine, as None, and the levels of x86-64 that it can run."""
    flags = set(pathlib.Path("/proc/cpuinfo").read_text().split())
    levels = {"x86-64": {"sse2"}, "x86-64-v3": {"avx2", "fma", "bmi2"}, "x86-64-v4": {"avx512vl", "avx512bw"}}
    return [None] + [name for name, needs in levels.items() if needs <= flags]


def rounded(x, format):
    """`x` in `format`: to the nearest even, downward, upward, toward zero, and to the nearest away from zero.

    Scaling by a power of two is exact, so each mode is a rounding to an integer.
    """
    precision, least, greatest = FORMATS[format]
    x = x.astype(np.float64)
    unit = np.maximum(np.frexp(x)[1] - 1, least) - precision + 1
    units = np.ldexp(x, -unit)
    largest = np.ldexp(2.0 - 2.0 ** (1 - precision), greatest)
    away = np.trunc(units) + np.sign(units) * (np.abs(units - np.trunc(units)) >= 0.5)
    # Each mode, and what it gives for a finite number that is out of range on either side.
    modes = [(np.rint(units), -np.inf, np.inf), (np.floor(units), -np.inf, largest),
             (np.ceil(units), -largest, np.inf), (np.trunc(units), -largest, largest), (away, -np.inf, np.inf)]
    results = []
    for whole, below, above in modes:
        y = np.ldexp(whole, unit)
        y = np.where(y > largest, above, np.where(y < -largest, below, y))
        results.append(np.where(np.isfinite(x), np.copysign(y, x), x))
    return results


def hard_to_round(source, format):
    """Numbers of `format`, the ties and quarters between them, the neighbours of all those, and the special values."""
    precision, least, greatest = FORMATS[format]
    dtype = {"f32": np.float32, "f64": np.float64}[source]
    first = 2 ** (precision - 1)
    steps = np.arange(0, 3.25, 0.25)
    counts = np.concatenate([first + steps, 2 * first - steps, np.random.default_rng(0).uniform(first, 2 * first, 16)])
    exponents = [least, least + 1, -1, 0, 1, precision, greatest - 1, greatest]
    x = np.concatenate([np.ldexp(counts, exponent - precision + 1) for exponent in exponents])
    subnormal = np.ldexp(np.concatenate([steps, first - steps]), least - precision + 1)
    x = np.concatenate([x, subnormal, [np.finfo(dtype).max, np.finfo(dtype).tiny]]).astype(dtype)
    x = np.concatenate([x, np.nextafter(x, dtype(0)), np.nextafter(x, dtype(np.inf))])
    if format == "bf16":
        # Some CPUs' conversions flush these to zero.
        x = x[x >= 2.0 ** least]
    x = np.concatenate([x, np.array([0, np.inf, np.nan], dtype)])
    return np.concatenate([x, -x])


def padded(x, low, high, value):
    """Element i of the result is element i - low of `x`, or `value` if there is none."""
    result = np.full([before + size + after for before, size, after in zip(low, x.shape, high)], value, x.dtype)
    for index in np.ndindex(*result.shape):
        source = tuple(int(i - before) for i, before in zip(index, low))
        if all(0 <= i < size for i, size in zip(source, x.shape)):
            result[index] = x[source]
    return result


def updated(x, index, value):
    """A copy of `x`, with `value` at `index`."""
    x = x.copy()
    x[index] = value
    return x


def signed(x, bits):
    """The low `bits` of `x`, in two's complement."""
    half = 1 << (bits - 1)
    return (x.astype(np.int64) + half) % (2 * half) - half


EXPORTS = {"CPUS": find_cpus()} | {f.__name__: f for f in (rounded, hard_to_round, padded, updated, signed)}
