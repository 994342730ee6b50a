"""Nodes that are named linalg ops."""
import math

import numpy as np

import arithmetic
from elements import F32, F64, I1, I32, I64, INDEX, PASSABLE
from graph import Value, join, require, typed
from structured import Loops, agree, destination, emit, fill, operand

# The indices of each operand. A capital is a window: H reads h * stride + y * dilation.
WINDOWS = {"D": "dz", "H": "hy", "W": "wx"}
PRODUCTS = {
    "matmul": "mk kn mn", "batch_matmul": "bmk bkn bmn", "matvec": "mk k m", "vecmat": "k kn n", "dot": "k k ",
    "batch_matvec": "bmk bk bm", "batch_reduce_matmul": "bmk bkn mn", "mmt4d": "mkac nkbc mnab",
}
CONVOLUTIONS = {
    "conv_1d": "W x w", "conv_2d": "HW yx hw", "conv_1d_nwc_wcf": "nWc xcf nwf", "conv_1d_ncw_fcw": "ncW fcx nfw",
    "conv_2d_nhwc_hwcf": "nHWc yxcf nhwf", "conv_2d_nchw_fchw": "ncHW fcyx nfhw",
    "conv_2d_nhwc_fhwc": "nHWc fyxc nhwf", "conv_3d_ndhwc_dhwcf": "nDHWc zyxcf ndhwf",
    "depthwise_conv_1d_nwc_wc": "nWc xc nwc", "depthwise_conv_2d_nhwc_hwc": "nHWc yxc nhwc",
    "depthwise_conv_2d_nchw_chw": "ncHW cyx nchw", "depthwise_conv_2d_nhwc_hwcm": "nHWc yxcm nhwcm",
    "pooling_nhwc_sum": "nHWc yx nhwc", "pooling_nhwc_max": "nHWc yx nhwc", "pooling_nhwc_min": "nHWc yx nhwc",
    "pooling_nchw_sum": "ncHW yx nchw", "pooling_nchw_max": "ncHW yx nchw", "pooling_nwc_max": "nWc x nwc",
    "pooling_ncw_sum": "ncW x ncw",
}


def op_for(name, element):
    """The arith op that a named op uses."""
    if element == I1:
        require(name in ("add", "mul"))
        return {"add": "ori", "mul": "andi"}[name]
    if element.is_float:
        return {"max": "maximumf", "min": "minimumf"}.get(name, name + "f")
    return name + ("si" if name in ("max", "min", "div") else "i")


def contract(g, kind, name, layouts, attributes=""):
    first, second, last = layouts
    anchor = g.pick(kind, len(first))
    element = anchor.element
    require(element != INDEX)
    extents, strides, dilations = {}, {}, {}
    is_plain = name in ("conv_1d", "conv_2d")
    for letter, extent in zip(first, anchor.shape):
        if letter not in WINDOWS:
            extents[letter] = extent
            continue
        strides[letter], dilations[letter] = (1 if is_plain else g.rng.choice([1, 1, 2, 3]) for _ in range(2))
        require(extent > 0)
        width = g.rng.randint(1, min(4, (extent - 1) // dilations[letter] + 1))
        steps = (extent - 1 - (width - 1) * dilations[letter]) // strides[letter] + 1
        extents.update(zip(WINDOWS[letter], (steps, width)))
    for letter in second + last:
        extents.setdefault(letter, g.extent())
    require(math.prod(extents.values()) <= g.most_points)
    letters = list(last) + [letter for letter in extents if letter not in last]
    loops = Loops(extents[letter] for letter in letters)

    def index(letter):
        if letter not in WINDOWS:
            return letters.index(letter)
        step, tap = map(letters.index, WINDOWS[letter])
        return "", lambda d: d[step] * strides[letter] + d[tap] * dilations[letter]
    wider = [own for own in ([F32, F64] if element.is_float else [I32, I64]) if own.bits > element.bits]
    total = g.rng.choice(wider) if wider and g.chance(0.4) else element
    other = operand(g, [extents[letter] for letter in second], element, kind)
    init = destination(g, [extents[letter] for letter in last], total, kind, True)
    terms, weights = loops.read(anchor, map(index, first)), loops.read(other, map(index, second))
    if name == "matmul" and total != element and not element.is_float and g.chance(0.3):
        attributes += " {cast = #linalg.type_fn<cast_unsigned>, "
        terms, weights = (total.wrap(element.unsigned(data)) for data in (terms, weights))
    else:
        attributes += " {"
    if not name.startswith("pooling"):
        terms = arithmetic.binary(g, op_for("mul", total), total, terms, weights)
    combiner = op_for(name[-3:] if name[-3:] in ("max", "min") else "add", total)
    result = arithmetic.reduce(g, combiner, total, init.data, loops.terms(terms, range(len(last))))
    if strides and not is_plain:
        for key, steps in (("strides", strides), ("dilations", dilations)):
            attributes += f"{key} = dense<{list(steps.values())}> : tensor<{len(steps)}xi64>, "
    reduces = {"batch_reduce_matmul": [True, False, False, True], "mmt4d": [False, False, True] * 2}.get(
        name, [letter not in last for letter in letters])
    return emit(g, f"linalg.{name}", attributes.lstrip() + "$tag} $operands$arrow", [anchor, other], [init], [result],
                reduces, permutes=not strides)


def product(g, kind="tensor"):
    name = g.rng.choice(list(PRODUCTS) + ["matmul"] * 6 + ["batch_matmul"])
    layouts, attributes = PRODUCTS[name].split(" "), ""
    if name == "matmul" and g.chance(0.35):
        layouts[:2] = g.rng.choice([("km", "kn"), ("mk", "nk"), ("km", "nk")])
        maps = (f"affine_map<(m, n, k) -> ({join(layout)})>" for layout in layouts)
        attributes = f"indexing_maps = [{join(maps)}]"
    return contract(g, kind, name, layouts, attributes)


def convolution(g, kind="tensor"):
    name = g.rng.choice(list(CONVOLUTIONS))
    return contract(g, kind, name, CONVOLUTIONS[name].split(" "))


def elementwise(g, kind="tensor", init=None):
    first = init or g.pick(kind)
    element, inputs = first.element, [first]
    require(element != INDEX)
    unary = {"abs": np.abs, "negf": np.negative, "floor": np.floor, "ceil": np.ceil} if element.is_float else {}
    name = g.rng.choice(["add", "add", "sub", "mul", "div", "max", "min", "copy", "select", *unary])
    if name == "copy" or name in unary:
        result = unary.get(name, np.array)(first.data)
    elif name == "select":
        inputs = [operand(g, first.shape, I1, kind), first, operand(g, first.shape, element, kind)]
        result = np.where(*(value.data for value in inputs))
    else:
        inputs.append(operand(g, first.shape, element, kind))
        result = arithmetic.binary(g, op_for(name, element), element, first.data, inputs[1].data)
    init = init or destination(g, first.shape, element, kind, False)
    text = "{$tag} $operands$arrow"
    if name in ("add", "sub", "mul", *unary) and g.chance(0.2):
        name, text = "elementwise", f"kind=#linalg.elementwise_kind<{name}> {text}"
    return emit(g, f"linalg.{name}", text, inputs, [init], [result], [False] * first.rank, in_place=True)


def constant_fill(g, kind="tensor"):
    model = g.pick(kind)
    return fill(g, destination(g, model.shape, model.element, kind, False))


def transpose(g, kind="tensor"):
    source = g.pick(kind)
    require(source.rank > 0)
    order = g.rng.sample(range(source.rank), source.rank)
    result = source.data.transpose(order)
    init = destination(g, result.shape, source.element, kind, False)
    source = agree(g, source, [init.dims[order.index(axis)] for axis in range(source.rank)])
    return emit(g, "linalg.transpose", f"$operands permutation = {order} {{$tag}}", [source], [init], [result],
                [False] * source.rank)


def broadcast(g, kind="tensor"):
    source = g.pick(kind)
    rank = source.rank + g.rng.choice([1, 1, 2])
    added, extents = sorted(g.rng.sample(range(rank), rank - source.rank)), iter(source.shape)
    shape = [g.extent() if axis in added else next(extents) for axis in range(rank)]
    require(rank <= 5 and math.prod(shape) <= g.most_points)
    init = destination(g, shape, source.element, kind, False)
    source = agree(g, source, [dim for axis, dim in enumerate(init.dims) if axis not in added])
    return emit(g, "linalg.broadcast", f"$operands dimensions = {added} {{$tag}}", [source], [init],
                [np.expand_dims(source.data, added)], [False] * rank)


def draw_packing(g, rank):
    """The tiled axes, the order of the outer ones, and their text with $tiles for the tile sizes."""
    require(0 < rank <= 3)
    axes = g.rng.sample(range(rank), g.rng.randint(1, min(rank, 2)))
    order = g.rng.sample(range(rank), rank) if g.chance(0.4) else list(range(rank))
    return axes, order, f"outer_dims_perm = {order} inner_dims_pos = {axes} inner_tiles = $tiles"


def packed(data, axes, tiles, order, padding):
    tile = dict(zip(axes, tiles))
    data = np.pad(data, [(0, -extent % tile.get(axis, 1)) for axis, extent in enumerate(data.shape)],
                  constant_values=padding)
    split = [n for axis, extent in enumerate(data.shape) for n in (extent // tile.get(axis, 1), tile.get(axis, 1))]
    data = data.reshape(split).transpose([2 * axis for axis in order] + [2 * axis + 1 for axis in axes]
                                         + [2 * axis + 1 for axis in range(len(order)) if axis not in axes])
    return data.reshape(data.shape[:len(order) + len(axes)])


def pack(g):
    source = g.pick()
    require(source.data.size > 0)
    axes, order, text = draw_packing(g, source.rank)
    tiles = [g.rng.choice([1, 2, 3, 4, 8, 16]) for _ in axes]
    padding, clause = 0, ""
    if any(source.shape[axis] % tile for axis, tile in zip(axes, tiles)) or g.chance(0.2):
        scalar = g.operand((), source.element, "scalar")
        padding, clause = scalar.data, f"padding_value({typed([scalar])}) "
    data = packed(source.data, axes, tiles, order, padding)
    dims = [source.dims[axis] and extent for axis, extent in zip(order, data.shape)] + tiles
    init = Value(source.element, data, "tensor", tuple(dims))
    g.define(init, f"tensor.empty({g.sizes(init)}) : $type")
    return [g.define(init.like(data), f"linalg.pack {source} {clause}{text.replace('$tiles', str(tiles))} "
                                      f"into {init} : {source.type} -> $type")]


def unpack(g):
    model = g.pick()
    require(model.data.size > 0 and model.element in PASSABLE)
    axes, order, text = draw_packing(g, model.rank)
    tiles = [g.rng.choice([1, 2, 3, 4, 8, 16]) for _ in axes]
    # Packing the positions shows where each element comes from.
    positions = packed(np.arange(model.data.size).reshape(model.shape), axes, tiles, order, -1)
    dims = [model.dims[axis] and extent for axis, extent in zip(order, positions.shape)] + tiles
    source = g.cast(g.operand(positions.shape, model.element), dims)
    data = np.empty(model.data.size, model.data.dtype)
    data[positions[positions >= 0]] = source.data[positions >= 0]
    init = model if g.chance(0.3) else g.define(model.like(0), f"tensor.empty({g.sizes(model)}) : $type")
    return [g.define(model.like(data.reshape(model.shape)),
                     f"linalg.unpack {source} {text.replace('$tiles', str(tiles))} into {init} : "
                     f"{source.type} -> $type")]
