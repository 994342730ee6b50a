"""Nodes of the tensor dialect, and arith on whole values."""
import math

import numpy as np

import expressions
from elements import I1, INDEX
from graph import Value, block, join, require, typed
from structured import gather, parameters


def arith(g, kind="tensor", init=None):
    first = init or g.pick(kind)
    others = [g.operand(first.shape, first.element if g.chance(0.7) else g.draw_element(), kind)
              for _ in range(g.rng.choice([0, 1, 1, 2]))]
    result = expressions.expression(g, [first] + [g.cast(other, first.dims) for other in others],
                                    init.element if init else None)
    if g.chance(0.08):
        result = expressions.select(g, g.operand((), I1, "scalar"), result,
                                    expressions.convert(g, first, result.element))
    require(result is not first)
    return [result]


def cast(g):
    source = g.pick()
    dims = tuple(None if g.chance(0.5) else extent for extent in source.shape)
    require(dims != source.dims)
    return [g.cast(source, dims)]


def collapse_shape(g):
    source = g.pick()
    require(source.rank > 0)
    groups = [[0]]
    for axis in range(1, source.rank):
        groups.append([axis] if g.chance(0.4) else groups.pop() + [axis])
    if set(source.dims) == {1} and g.chance(0.5):
        groups = []
    require(len(groups) < source.rank)
    shape = [math.prod(source.shape[axis] for axis in group) for group in groups]
    dims = [None if any(source.dims[axis] is None for axis in group) else extent
            for group, extent in zip(groups, shape)]
    return [g.define(Value(source.element, source.data.reshape(shape), "tensor", tuple(dims)),
                     f"tensor.collapse_shape {source} {groups} : {source.type} into $type")]


def factors(g, extent):
    first = g.rng.choice([n for n in range(1, extent + 1) if extent % n == 0] or [1, 2])
    return g.rng.sample([first, extent // first], 2)


def expand_shape(g):
    source = g.pick()
    shape, dims, groups = [], [], []
    for extent, dim in zip(source.shape, source.dims):
        parts = factors(g, extent) if g.chance(0.6) else [extent]
        unknown = g.rng.randrange(len(parts)) if dim is None else None
        groups.append(list(range(len(shape), len(shape) + len(parts))))
        shape += parts
        dims += [None if position == unknown else part for position, part in enumerate(parts)]
    if not shape:
        shape = dims = [1] * g.rng.randint(1, 2)
    require(source.rank < len(shape) <= 5)
    sizes = join(g.size(extent) if dim is None else dim for extent, dim in zip(shape, dims))
    return [g.define(Value(source.element, source.data.reshape(shape), "tensor", tuple(dims)),
                     f"tensor.expand_shape {source} {groups} output_shape [{sizes}] : {source.type} into $type")]


def pad(g):
    """A negative amount crops."""
    source = g.pick()
    require(source.rank > 0)
    amounts = [0, 0, 0, 1, 1, 2, 5] + [-1, -2] * g.chance(0.25)
    pairs = [(g.rng.choice(amounts), g.rng.choice(amounts)) for _ in source.shape]
    crops = [(max(-low, 0), extent - max(-high, 0)) for extent, (low, high) in zip(source.shape, pairs)]
    require(all(start <= end for start, end in crops))
    shape = [extent + sum(pair) for extent, pair in zip(source.shape, pairs)]
    require(math.prod(shape) <= g.most_points)
    texts = [[g.size(amount) if g.chance(g.dynamic / 4) else amount for amount in pair] for pair in pairs]
    dims = [extent if dim is not None and list(pair) == text else None
            for extent, dim, pair, text in zip(shape, source.dims, pairs, texts)]
    padding = g.operand((), source.element, "scalar")
    with g.region() as body:
        indices = [g.name(Value(INDEX, grid)) for grid in np.indices(shape, sparse=True)]
        if g.chance(0.1):
            padding = expressions.expression(g, [padding] + indices, source.element)
        body += [f"tensor.yield {typed([padding])}"]
    data = np.broadcast_to(padding.data, shape).copy()
    inside = tuple(slice(max(low, 0), max(low, 0) + end - start) for (low, _), (start, end) in zip(pairs, crops))
    data[inside] = source.data[tuple(slice(*crop) for crop in crops)]
    low, high = map(join, zip(*texts))
    return [g.define(Value(source.element, data, "tensor", tuple(dims)),
                     f"tensor.pad {source}{' nofold' * g.chance(0.15)} low[{low}] high[{high}] "
                     f"{block([f'^bb0({parameters(indices)}):'] + body)} : {source.type} to $type")]


def concat(g):
    first = g.pick()
    require(first.rank > 0)
    axis, parts = g.rng.randrange(first.rank), [first]
    for _ in range(g.rng.choice([0, 1, 1, 1, 2, 3])):
        shape = list(first.shape)
        shape[axis] = g.rng.choice([shape[axis], g.extent()])
        parts.insert(g.rng.randint(0, len(parts)), g.operand(shape, first.element))
    data = np.concatenate([part.data for part in parts], axis)
    dims = [extent if (all if own == axis else any)(part.dims[own] is not None for part in parts) else None
            for own, extent in enumerate(data.shape)]
    return [g.define(Value(first.element, data, "tensor", tuple(dims)),
                     f"tensor.concat dim({axis}) {join(parts)} : ({join(part.type for part in parts)}) -> $type")]


def generate(g):
    shape = g.shape(g.rng.randint(1, 3))
    table = g.pick() if g.chance(0.5) else None
    with g.region() as body:
        indices = [g.name(Value(INDEX, grid)) for grid in np.indices(shape, sparse=True)]
        result = expressions.expression(g, [gather(g, table, indices)] if table else indices,
                                        g.draw_element() if g.chance(0.6) else None)
        body.append(f"tensor.yield {typed([result])}")
    value = Value(result.element, np.broadcast_to(result.data, shape), "tensor", g.blur(shape))
    return [g.define(value, f"tensor.generate {g.sizes(value)} {block([f'^bb0({parameters(indices)}):'] + body)} "
                            ": $type")]


def position(g, value):
    require(value.data.size > 0)
    where = tuple(g.rng.randrange(extent) for extent in value.shape)
    return where, join(map(g.offset, where))


def extract(g):
    source = g.pick()
    where, text = position(g, source)
    return [g.define(Value(source.element, np.asarray(source.data[where])),
                     f"tensor.extract {source}[{text}] : {source.type}")]


def insert(g, init=None):
    whole = init or g.pick()
    scalar, data = g.operand((), whole.element, "scalar"), whole.data.copy()
    where, text = position(g, whole)
    data[where] = scalar.data
    return [g.define(whole.like(data), f"tensor.insert {scalar} into {whole}[{text}] : $type")]


def splat(g):
    scalar, shape = g.pick("scalar"), g.shape()
    value = Value(scalar.element, np.broadcast_to(scalar.data, shape), "tensor", g.blur(shape))
    sizes = g.sizes(value)
    return [g.define(value, f"tensor.splat {scalar}{f'[{sizes}]' if sizes else ''} : $type")]


def from_elements(g):
    first, shape = g.pick("scalar"), g.rng.choice([(), (1,), (3,), (2, 2), (1, 3), (5,)])
    scalars = [first] + [g.operand((), first.element, "scalar") for _ in range(math.prod(shape) - 1)]
    data = np.array([scalar.data for scalar in scalars]).reshape(shape)
    return [g.define(Value(first.element, data, "tensor", shape), f"tensor.from_elements {join(scalars)} : $type")]
