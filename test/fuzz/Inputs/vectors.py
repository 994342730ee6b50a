"""Nodes on small vectors, many with unit dimensions."""
import math

import numpy as np

import arithmetic
import tensors
from elements import I1, INDEX
from graph import Value, join, require
from structured import Loops


def vector(element, data):
    require(0 < data.size <= 128 and 0 < data.ndim <= 4)
    return Value(element, data, "vector", data.shape)


def draw_shape(g, rank):
    return tuple(g.rng.choice([1, 1, 1, 2, 3, 4, 8]) for _ in range(rank))


def pick(g):
    found = g.choose([value for value in g.pool if value.kind == "vector"])
    if found:
        return found
    shape = draw_shape(g, g.rng.randint(1, 3))
    require(math.prod(shape) <= 128)
    return g.source(shape, g.draw_element(), "vector") if g.chance(0.5) else read(g)[0]


def transfer(g, tensor, shape):
    """A vector's place on the last axes of a tensor, which it may overhang."""
    # A vector packs elements of less than a byte, and a buffer does not.
    require(0 < len(shape) <= tensor.rank and tensor.element.bits in (8, 16, 32, 64) and tensor.data.size > 0)
    start = [g.rng.choice([0, g.rng.randrange(extent)]) for extent in tensor.shape]
    lead = tensor.rank - len(shape)
    where = tuple(start[:lead]) + tuple(slice(first, first + n) for first, n in zip(start[lead:], shape))
    inside = tensor.data[where].shape
    bounds = join(I1.literal(have == want and g.chance(0.7)) for have, want in zip(inside, shape))
    return where, tuple(map(slice, inside)), f"{tensor}[{join(map(g.offset, start))}]", f"{{in_bounds = [{bounds}]}}"


def read(g):
    source = g.pick()
    shape = draw_shape(g, g.rng.randint(1, max(1, min(3, source.rank))))
    where, lanes, place, bounds = transfer(g, source, shape)
    padding = g.operand((), source.element, "scalar")
    data = np.full(shape, padding.data)
    data[lanes] = source.data[where]
    return [g.define(vector(source.element, data),
                     f"vector.transfer_read {place}, {padding} {bounds} : {source.type}, $type")]


def write(g):
    source = pick(g)
    target = g.operand(g.shape(source.rank + g.chance(0.3)), source.element)
    where, lanes, place, bounds = transfer(g, target, source.shape)
    data = target.data.copy()
    data[where] = source.data[lanes]
    return [g.define(target.like(data), f"vector.transfer_write {source}, {place} {bounds} : {source.type}, $type")]


def rearrange(g):
    source = pick(g)
    kind = g.rng.choice(["shape_cast", "shape_cast", "transpose", "broadcast", "extract"])
    if kind == "transpose":
        order = g.rng.sample(range(source.rank), source.rank)
        data, text = source.data.transpose(order), f"{source}, {order} : {source.type} to $type"
    elif kind == "extract":
        row = g.rng.randrange(source.shape[0])
        data, text = np.asarray(source.data[row]), f"{source}[{row}] : $type from {source.type}"
    elif kind == "broadcast":
        shape = draw_shape(g, g.rng.randint(0, 1)) + tuple(n if n > 1 else g.rng.randint(1, 3) for n in source.shape)
        data, text = np.broadcast_to(source.data, shape), f"{source} : {source.type} to $type"
    else:
        shape = g.rng.choice([[n for n in source.shape if n > 1], [source.data.size],
                              tensors.factors(g, source.data.size)])
        if not shape or g.chance(0.4):
            shape.insert(g.rng.randint(0, len(shape)), 1)
        data, text = source.data.reshape(shape), f"{source} : {source.type} to $type"
    value = vector(source.element, data) if data.ndim else Value(source.element, data)
    return [g.define(value, f"vector.{kind} {text}")]


def reduce(g):
    source = pick(g)
    element = source.element
    require(element != INDEX)
    axes = sorted(g.rng.sample(range(source.rank), g.rng.randint(1, source.rank)))
    kept = [axis for axis in range(source.rank) if axis not in axes]
    init = g.operand([source.shape[axis] for axis in kept], element, "vector" if kept else "scalar")
    name = g.rng.choice([name for name in arithmetic.combiners(element) if not name.startswith("sub")])
    data = arithmetic.reduce(g, name, element, init.data, Loops(source.shape).terms(source.data, kept))
    kind = name[:-1] if name[:-1] in ("add", "mul", "and", "or", "xor") else name
    return [g.define(init.like(data),
                     f"vector.multi_reduction <{kind}>, {source}, {init} {axes} : {source.type} to $type")]


def arith(g):
    return tensors.arith(g, "vector", pick(g))
