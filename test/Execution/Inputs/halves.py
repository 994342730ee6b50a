"""halves.py LIBRARY: checks the conversions of every half, and of each tie and its neighbours."""
import ctypes
import sys

import numpy as np

np.seterr(all="ignore")
half = np.arange(1 << 16, dtype="u2").view("f2")
upper = np.arange(1 << 20, dtype="u4") << 12
bits = np.concatenate([upper, upper + 1, upper - 1])
single = bits.view("f4")
double = np.concatenate([single * np.float64(1), single.astype("f8") * (1 + 2.0 ** -40), [1e300, -1e-300]])
results = [np.empty(single.size, "f2"), np.empty(double.size, "f2"), np.empty(single.size, "u2"),
           np.empty(half.size, "f4")]
arguments = [single, double, half]
ctypes.CDLL(sys.argv[1]).convert(*(ctypes.c_void_p(array.ctypes.data) for array in arguments + results),
                                 *(ctypes.c_int64(array.size) for array in arguments))


def check(actual, expected):
    number = ~np.isnan(expected)
    assert np.isnan(actual[~number]).all()
    assert actual[number].tobytes() == expected[number].tobytes()


check(results[0], single.astype("f2"))
check(results[1], double.astype("f2"))
nearest_even = ((bits + 0x7FFF + (bits >> 16 & 1)) & 0xFFFF0000).astype("u4").view("f4")
check((results[2].astype("u4") << 16).view("f4"), np.where(np.isnan(single), single, nearest_even))
check(results[3], half.astype("f4"))
