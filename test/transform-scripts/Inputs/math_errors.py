"""math_errors.py [STEP]: the largest error of each polynomial, in units in the last place, against libm.

Tries every STEP-th f32, so all of them with 1, and as many f64s at random, besides the values at each edge.
"""
import sys

import numpy as np

from library import Library

# libm's erf, in a type that is wider than the one tested.
WIDE_ERF = """func.func @kernel(%x: tensor<?xf64>) -> tensor<?xf64> {
  %y = math.erf %x : tensor<?xf64>
  return %y : tensor<?xf64>
}"""
BOUNDS = {("exp", "f32"): 7, ("exp", "f64"): 4, ("log", "f32"): 4, ("log", "f64"): 4, ("tanh", "f32"): 7,
          ("erf", "f32"): 6, ("exp", "f16"): 1, ("log", "f16"): 1, ("tanh", "f16"): 1, ("erf", "f16"): 1}
TYPES = {"f16": (np.float16, np.float64), "f32": (np.float32, np.float64), "f64": (np.float64, np.longdouble)}
CHUNK = 1 << 20
step = int(sys.argv[1]) if sys.argv[1:] else 1021
np.seterr(all="ignore")


def apply(library, x):
    y = np.empty_like(x)
    library.call([x, y], [x.size])
    return y


def samples(narrow):
    info = np.finfo(narrow)
    edges = np.array([0, 1, np.inf, np.nan, info.max, info.tiny, info.smallest_subnormal, np.log(info.max),
                      np.log(info.tiny), np.log(info.smallest_subnormal), np.sqrt(0.5), np.sqrt(2)], narrow)
    around = edges.view(f"i{info.bits // 8}")[:, None] + np.arange(-64, 65, dtype=f"i{info.bits // 8}")
    yield np.concatenate([around.view(narrow).ravel(), -around.view(narrow).ravel()])
    if narrow == np.float16:
        yield np.arange(1 << 16, dtype=np.uint16).view(narrow)
        return
    rng = np.random.default_rng(0)
    for first in range(0, 1 << 32, CHUNK * step):
        if narrow == np.float32:
            yield np.arange(first, min(first + CHUNK * step, 1 << 32), step).astype(np.uint32).view(narrow)
        elif first < 64 * CHUNK * step:
            yield np.concatenate([rng.integers(1 << 64, size=CHUNK // 8, dtype=np.uint64).view(narrow),
                                  rng.uniform(-750, 750, CHUNK // 8), rng.uniform(0.5, 2, CHUNK // 8)])


wide_erf = Library(WIDE_ERF)
faults = 0
for (name, element), bound in BOUNDS.items():
    narrow, wide = TYPES[element]
    library = Library(WIDE_ERF.replace("erf", name).replace("f64", element))
    worst, worst_at = 0, 0
    for x in samples(narrow):
        y = apply(library, x)
        exact = apply(wide_erf, x.astype(wide)) if name == "erf" else getattr(np, name)(x.astype(wide))
        # Infinity counts as the number after the largest, but only NaN does for NaN, and only 0 for 0.
        largest = np.finfo(narrow).max
        beyond = 2 * wide(largest) - np.nextafter(largest, narrow(0))
        unit = np.spacing(np.minimum(np.abs(exact), np.nextafter(largest, narrow(0))).astype(narrow))
        errors = np.abs(np.clip(y.astype(wide), -beyond, beyond) - np.clip(exact, -beyond, beyond)) / unit
        special = ~np.isfinite(x) | (x == 0) | np.isnan(exact)
        same = (y == exact) & (np.signbit(y) == np.signbit(exact)) | np.isnan(y) & np.isnan(exact)
        errors = np.where(same, 0, np.where(special | np.isnan(y), np.inf, errors))
        if errors.max() > worst:
            worst, worst_at = errors.max(), x[errors.argmax()]
    print(f"{name} {element}: {worst:.2f} at {worst_at!r}, and the bound is {bound}", flush=True)
    faults += worst > bound
sys.exit(int(faults))
