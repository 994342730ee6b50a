"""named_ops.py FAMILY: compares the named ops of one family with NumPy."""
import sys

import numpy as np

from library import Library, type_of

rng = np.random.default_rng(0)
EXTENTS = {"n": 2, "g": 3, "c": 5, "f": 19, "m": 3, "i": 7, "j": 21, "k": 11, "a": 4, "b": 8}
# For each spatial dimension: the result's extent, the window's, its stride and its dilation.
SPACE = {"d": (2, 2, 1, 2), "h": (3, 3, 2, 1), "w": (17, 2, 3, 2)}

# The layouts of the input, the filter and the result.
CONVOLUTIONS = {
    "conv_1d": "w w w", "conv_2d": "hw hw hw", "conv_3d": "dhw dhw dhw",
    "conv_1d_nwc_wcf": "nwc wcf nwf", "conv_1d_ncw_fcw": "ncw fcw nfw",
    "conv_2d_nhwc_hwcf": "nhwc hwcf nhwf", "conv_2d_nhwc_fhwc": "nhwc fhwc nhwf", "conv_2d_nchw_fchw": "nchw fchw nfhw",
    "conv_2d_ngchw_fgchw": "ngchw fgchw ngfhw", "conv_2d_ngchw_gfchw": "ngchw gfchw ngfhw",
    "conv_2d_nhwgc_gfhwc": "nhwgc gfhwc nhwgf",
    "conv_3d_ndhwc_dhwcf": "ndhwc dhwcf ndhwf", "conv_3d_ncdhw_fcdhw": "ncdhw fcdhw nfdhw"}
DEPTHWISE = {f"depthwise_conv_{len(set(image) & set(SPACE))}d_{image}_{window}":
             f"{image} {window} {image}{'m' * ('m' in window)}" for image, window in [
                 ("nwc", "wc"), ("ncw", "cw"), ("nwc", "wcm"), ("nhwc", "hwc"), ("nchw", "chw"), ("nhwc", "hwcm"),
                 ("ndhwc", "dhwc"), ("ncdhw", "cdhw"), ("ndhwc", "dhwcm")]}
CONTRACTIONS = {
    "dot": "k k ", "matvec": "ik k i", "vecmat": "k kj j", "matmul": "ik kj ij", "batch_matvec": "nik nk ni",
    "batch_vecmat": "nk nkj nj", "batch_matmul": "nik nkj nij", "batch_reduce_matmul": "nik nkj ij",
    "mmt4d": "ikac mkbc imab", "batch_mmt4d": "nikac nmkbc nimab",
    "matmul indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>, "
    "affine_map<(i, j, k) -> (i, j)>]": "ki jk ij",
    "contract indexing_maps = [affine_map<(i, j, k, c) -> (c, i, k)>, affine_map<(i, j, k, c) -> (k, j, c)>, "
    "affine_map<(i, j, k, c) -> (j, i)>]": "cik kjc ji"}
QUANTIZED = {f"{name}_q": (CONVOLUTIONS | DEPTHWISE)[name] for name in [
    "conv_2d_nhwc_hwcf", "conv_2d_nhwc_fhwc", "conv_2d_nchw_fchw", "conv_2d_nhwgc_gfhwc", "conv_2d_ngchw_gfchw",
    "conv_3d_ndhwc_dhwcf", "depthwise_conv_2d_nhwc_hwc", "depthwise_conv_2d_nhwc_hwcm"]} | {
    "quantized_matmul": "ik kj ij", "quantized_batch_matmul": "nik nkj nij"}
POOLING = {f"pooling_{image}_{kind}": f"{image} {''.join(d for d in image if d in SPACE)} {image}" for image, kinds in [
    ("nwc", "sum max min max_unsigned min_unsigned"), ("nhwc", "sum max min max_unsigned min_unsigned"),
    ("ncw", "sum max"), ("nchw", "sum max"), ("ndhwc", "sum max min")] for kind in kinds.split()}


def draw(shape, element):
    if element == np.float32:
        return rng.uniform(-1, 1, shape).astype(element)
    return rng.integers(-128, 128, shape).astype(element)


def check(name, layouts):
    image, window, result = layouts.split(" ")
    spatial = [d for d in image if d in SPACE]
    has_steps = bool(spatial) and len(spatial) < len(image)
    space = {d: SPACE[d] if has_steps else (*SPACE[d][:2], 1, 1) for d in spatial}
    # Each stride leaves the end of the input unread.
    covered = {d: n * stride + (size - 1) * dilation for d, (n, size, stride, dilation) in space.items()}
    quantized = name in QUANTIZED
    wide = np.int32 if quantized or "unsigned" in name else np.float32
    x = draw([covered.get(d) or EXTENTS[d] for d in image], np.int8 if quantized else wide)
    w = draw([space[d][1] if d in space else EXTENTS[d] for d in window], x.dtype)
    start = draw([space[d][0] if d in space else EXTENTS[d] for d in result], wide)
    zeros = [np.array(zero, np.int32) for zero in (-3, 5) if quantized]

    expected = start
    for tap in np.ndindex(*(space[d][1] for d in spatial)):
        at = dict(zip(spatial, tap))
        under = {d: slice(at[d] * dilation, at[d] * dilation + n * stride, stride)
                 for d, (n, _, stride, dilation) in space.items()}
        part = x[tuple(under.get(d, slice(None)) for d in image)].astype(wide)
        if name in POOLING:
            combine = np.maximum if "max" in name else np.minimum if "min" in name else np.add
            kind = np.uint32 if "unsigned" in name else wide
            expected = combine(expected.view(kind), part.view(kind)).view(wide)
            continue
        weights = w[tuple(at.get(d, slice(None)) for d in window)].astype(wide)
        if quantized:
            part, weights = part - zeros[0], weights - zeros[1]
        expected = expected + np.einsum(f"{image},{''.join(d for d in window if d not in space)}->{result}",
                                        part, weights)

    steps = ", ".join(f"{key} = dense<{[space[d][field] for d in spatial]}> : tensor<{len(spatial)}xi64>"
                      for key, field in [("strides", 2), ("dilations", 3)])
    inputs = [f"%x: {type_of(x)}", f"%w: {type_of(w)}"] + [f"%z{n}: i32" for n in range(len(zeros))]
    values, types = (", ".join(column) for column in zip(*(operand.split(": ") for operand in inputs)))
    out = type_of(start)
    Library(f"""func.func @kernel({", ".join(inputs)}, %o: {out}) -> {out} {{
      %y = linalg.{name} {"{" + steps + "}" if has_steps else ""} ins({values} : {types}) outs(%o : {out}) -> {out}
      return %y : {out}
    }}""").check([x, w, *zeros, start], [np.asarray(expected)])


for name, layouts in {"contractions": CONTRACTIONS, "convolutions": CONVOLUTIONS, "depthwise": DEPTHWISE,
                      "quantized": QUANTIZED, "pooling": POOLING}[sys.argv[1]].items():
    print(name, flush=True)
    check(name, layouts)
