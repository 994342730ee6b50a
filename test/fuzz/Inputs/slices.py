"""Nodes that take or replace part of a tensor or a memref, or cross between the two."""
import numpy as np

from graph import Value, join, require


class Slice:
    """A strided window on a shape. Some of its numbers are operands, and some unit extents are dropped."""

    def __init__(self, g, offsets, sizes, steps, dropped):
        self.where = tuple(slice(offset, offset + size * step, step)
                           for offset, size, step in zip(offsets, sizes, steps)) + (Ellipsis,)
        self.dropped = tuple(dropped)
        self.offsets = [g.offset(offset) if g.chance(g.dynamic / 2 + 0.05) else offset for offset in offsets]
        self.steps = [g.offset(step) if g.chance(g.dynamic / 8) else step for step in steps]
        self.sizes = [g.size(size) if axis not in dropped and g.chance(g.dynamic) else size
                      for axis, size in enumerate(sizes)]
        self.dims = self.keep(size if isinstance(size, int) else None for size in self.sizes)

    def __str__(self):
        return f"[{join(self.offsets)}] [{join(self.sizes)}] [{join(self.steps)}]"

    def keep(self, items):
        return tuple(item for axis, item in enumerate(items) if axis not in self.dropped)

    def view(self, data):
        return data[self.where].squeeze(self.dropped)


def within(g, shape):
    offsets, sizes, steps = [], [], []
    for extent in shape:
        step = g.rng.choice([1, 1, 1, 2, 3])
        most = (extent + step - 1) // step
        size = min(most, g.rng.choice([most, most, 1, g.extent(), g.rng.randint(1, max(most, 1))]))
        offsets.append(g.rng.randint(0, max(0, extent - 1 - max(size - 1, 0) * step)))
        sizes.append(size)
        steps.append(step)
    # The verifier wants an offset inside the extent, even for a slice of nothing.
    require(0 not in shape)
    return Slice(g, offsets, sizes, steps, [axis for axis, size in enumerate(sizes) if size == 1 and g.chance(0.5)])


def around(g, shape):
    """A larger shape, and a slice of it that has `shape`."""
    sizes, dropped = list(shape), []
    if not shape or g.chance(0.3):
        dropped = [g.rng.randint(0, len(shape))]
        sizes.insert(dropped[0], 1)
    offsets, steps = ([g.rng.choice(options) for _ in sizes] for options in ([0, 0, 1, 3], [1, 1, 1, 2]))
    whole = [offset + max(size - 1, 0) * step + 1 + g.rng.choice([0, 0, 1, 4])
             for offset, size, step in zip(offsets, sizes, steps)]
    return whole, Slice(g, offsets, sizes, steps, dropped)


def extract_slice(g):
    source = g.pick()
    require(source.rank > 0)
    part = within(g, source.shape)
    return [g.define(Value(source.element, part.view(source.data), "tensor", part.dims),
                     f"tensor.extract_slice {source}{part} : {source.type} to $type")]


def insert(g, source, whole, part):
    data = whole.data.copy()
    part.view(data)[...] = source.data
    source = g.cast(source, part.dims)
    return [g.define(whole.like(data), f"tensor.insert_slice {source} into {whole}{part} : {source.type} into $type")]


def insert_slice(g, init=None):
    if not init and g.chance(0.5):
        source = g.pick()
        shape, part = around(g, source.shape)
        return insert(g, source, g.operand(shape, source.element), part)
    whole = init or g.pick()
    require(whole.rank > 0)
    part = within(g, whole.shape)
    return insert(g, g.operand(part.view(whole.data).shape, whole.element), whole, part)


def update_slice(g, update, init=None):
    """Takes a slice, updates it and puts it back, which bufferization does in place if it can."""
    whole = init or g.pick()
    require(whole.rank > 0)
    part = within(g, whole.shape)
    old = g.define(Value(whole.element, part.view(whole.data), "tensor", part.dims),
                   f"tensor.extract_slice {whole}{part} : {whole.type} to $type")
    return insert(g, update(g, old), whole, part)


def subview(g, whole, part):
    def times(a, b):
        return 0 if 0 in (a, b) else a * b if isinstance(a, int) and isinstance(b, int) else "?"
    strides = [1]
    for dim in whole.dims[:0:-1]:
        strides.insert(0, times(strides[0], dim))
    terms = list(map(times, strides, part.offsets))
    layout = (f", strided<[{join(part.keep(map(times, strides, part.steps)))}], "
              f"offset: {'?' if '?' in terms else sum(terms)}>")
    return g.define(Value(whole.element, part.view(whole.data), "memref", part.dims, layout),
                    f"memref.subview {whole}{part} : {whole.type} to $type")


def new_subview(g, shape, element):
    whole, part = around(g, shape)
    g.pool.append(subview(g, g.source(whole, element, "memref"), part))
    return g.pool[-1]


def any_subview(g):
    whole = g.pick("memref")
    require(whole.rank > 0 and not whole.layout)
    return [subview(g, whole, within(g, whole.shape))]


def copy_memref(g):
    source = g.pick("memref")
    target = new_subview(g, source.shape, source.element)
    g.lines.append(f"memref.copy {source}, {target} : {source.type} to {target.type}")
    target.data[...] = source.data
    return []


def store_tensor(g):
    source = g.pick()
    target = new_subview(g, source.shape, source.element)
    source = g.cast(source, target.dims)
    g.lines.append(f"bufferization.materialize_in_destination {source} in writable {target} : "
                   f"({source.type}, {target.type}) -> ()")
    target.data[...] = source.data
    return []


def load_tensor(g):
    """Through a copy, as nothing else may refer to the buffer of a `restrict` tensor."""
    source = g.pick("memref")
    copy = Value(source.element, source.data.copy(), "memref", source.dims)
    g.define(copy, f"memref.alloc({g.sizes(copy)}) : $type")
    g.lines.append(f"memref.copy {source}, {copy} : {source.type} to {copy.type}")
    return [g.define(Value(copy.element, copy.data, "tensor", copy.dims),
                     f"bufferization.to_tensor {copy} restrict writable : {copy.type} to $type")]


def write_argument(g, update):
    """Updates the buffer of a tensor argument that has no other use. The caller's data must not change."""
    shape, element = g.shape(), g.draw_element()
    tensor = g.argument(Value(element, element.draw(g.rng, shape), "tensor", g.blur(shape)))
    buffer = g.define(Value(element, np.array(tensor.data), "memref", tensor.dims),
                      f"bufferization.to_buffer {tensor} : {tensor.type} to $type")
    update(g, buffer)
    return [g.define(tensor.like(buffer.data), f"bufferization.to_tensor {buffer} restrict : {buffer.type} to $type")]
