"""A payload under construction: its MLIR text and, beside it, the NumPy value of everything that it defines."""
import collections
import contextlib
import dataclasses
import hashlib
import math
import re
import textwrap

import numpy as np

from elements import I1, I64, INDEX, PASSABLE, draw_element

NAME = re.compile(r"%\w+")


class Redraw(Exception):
    """What was drawn would be invalid, undefined, inexact or too large."""


def require(condition):
    if not np.all(condition):
        raise Redraw


def join(items):
    return ", ".join(map(str, items))


def typed(values):
    return f"{join(values)} : {join(value.type for value in values)}"


def block(lines):
    return "{\n" + textwrap.indent("\n".join(lines), "  ") + "\n}"


@dataclasses.dataclass(eq=False)
class Value:
    """In the body of a structured op, a scalar's data has an axis for each loop. A memref's data is a view."""
    element: object
    data: np.ndarray
    kind: str = "scalar"
    dims: tuple = ()  # The extents in its type, with None for `?`.
    layout: str = ""
    name: str = ""
    loose_zeros: bool = False

    def __str__(self):
        return self.name

    @property
    def shape(self):
        return self.data.shape

    @property
    def rank(self):
        return len(self.dims)

    @property
    def type(self):
        if self.kind == "scalar":
            return str(self.element)
        extents = "".join("?x" if dim is None else f"{dim}x" for dim in self.dims)
        return f"{self.kind}<{extents}{self.element}{self.layout}>"

    @property
    def is_passable(self):
        """Whether the C interface takes it."""
        return self.element in PASSABLE and (self.kind, self.element) != ("vector", I1)

    def like(self, data, element=None):
        """An unnamed value of this type, or of this shape with another element."""
        element = element or self.element
        data = element.convert(data)
        if self.kind != "scalar":
            data = np.broadcast_to(data, self.shape)
        return Value(element, data, self.kind, self.dims)


class Graph:
    def __init__(self, extents, dynamic, most_points, element):
        self.extents = extents  # The favourites, so that operands often fit each other.
        self.dynamic = dynamic  # The chance of a `?`.
        self.most_points = most_points
        self.element = element
        self.rng, self.prefix, self.count, self.depth = None, "", 0, 0
        self.lines, self.functions = [], []
        self.pool = []  # What later nodes may use.
        self.arguments = []  # Each with its data before the call.
        self.buffers = []
        self.ops = []  # The structured ops, for scripts.
        self.values = {}
        # Set once the order of evaluation may have decided the sign of a zero.
        self.loose_zeros = False

    def save(self):
        state = {key: item.copy() if isinstance(item, (list, dict)) else item for key, item in vars(self).items()}
        return state, [buffer.copy() for buffer in self.buffers]

    def restore(self, saved):
        for key, item in saved[0].items():
            if isinstance(item, list):
                getattr(self, key)[:] = item
            else:
                setattr(self, key, item.copy() if isinstance(item, dict) else item)
        for buffer, data in zip(self.buffers, saved[1]):
            buffer[...] = data

    def attempt(self, draw, tries=6):
        """Calls `draw` until it does not ask for a redraw, undoing each call that does."""
        saved = self.save()
        for _ in range(tries):
            try:
                return draw()
            except Redraw:
                self.restore(saved)
        raise Redraw

    @contextlib.contextmanager
    def region(self):
        """Collects the lines of a region, whose values leave the pool at its end."""
        outer, self.lines, self.pool = (self.lines, self.pool), [], self.pool.copy()
        self.depth += 1
        try:
            yield self.lines
        finally:
            self.depth -= 1
            self.lines, self.pool = outer

    def chance(self, probability):
        return self.rng.random() < probability

    def name(self, value):
        self.count += 1
        value.name, value.loose_zeros = f"%{self.prefix}_{self.count}", self.loose_zeros
        self.values[value.name] = value
        return value

    def define(self, value, text):
        """Emits `text`, in which $type stands for the type of `value`."""
        return self.define_all([value], text.replace("$type", value.type))[0]

    def define_all(self, values, text):
        require(all(value.kind == "scalar" or value.data.size <= self.most_points for value in values))
        self.lines.append(f"{join(map(self.name, values))} = {text}")
        return values

    def uses(self):
        return collections.Counter(NAME.findall("\n".join(self.lines)))

    # Shapes

    def extent(self):
        return self.rng.choice(self.extents) if self.chance(0.8) else self.rng.choice([1, 2, 3, 4, 5])

    def shape(self, rank=None):
        rank = self.rng.choice([0, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4]) if rank is None else rank
        shape = [self.extent() for _ in range(rank)]
        while math.prod(shape) > min(self.most_points, 20000):
            shape[self.rng.randrange(rank)] = self.rng.randint(1, 4)
        return tuple(shape)

    def blur(self, shape):
        return tuple(None if self.chance(self.dynamic) else extent for extent in shape)

    def dim(self, value, axis):
        position = self.constant(INDEX, axis)
        return self.define(Value(INDEX, np.asarray(value.shape[axis])),
                           f"{value.kind}.dim {value}, {position} : {value.type}")

    def size(self, extent):
        """An index that equals `extent`. It follows from shapes alone, as a result's extents must."""
        known = [(value, axis) for value in self.pool if value.kind in ("tensor", "memref")
                 for axis, dim in enumerate(value.dims) if dim is None]
        known = [(value, axis) for value, axis in known if value.shape[axis] == extent] or known
        if not known:
            return self.constant(INDEX, extent)
        dim = self.dim(*self.rng.choice(known))
        if dim.data == extent:
            return dim
        return self.define(dim.like(extent), f"arith.addi {dim}, {self.constant(INDEX, extent - dim.data)} : index")

    def sizes(self, value):
        """The operands for the `?`s of a value that is being made."""
        return join(self.size(extent) for extent, dim in zip(value.shape, value.dims) if dim is None)

    def offset(self, number):
        """An index that equals `number`, and may be known only at run time."""
        if self.chance(0.5):
            return self.constant(INDEX, number)
        return self.argument(Value(INDEX, np.asarray(number)))

    # Sources

    def argument(self, value):
        require(value.is_passable and value.data.size <= self.most_points)
        self.arguments.append((self.name(value), value.data.copy()))
        if value.kind == "memref":
            self.buffers.append(value.data)
        return value

    def constant(self, element, number):
        suffix = "" if element == I1 else f" : {element}"
        value = Value(element, element.convert(number))
        return self.define(value, f"arith.constant {element.literal(value.data)}{suffix}")

    def splat(self, model, number, element=None):
        """A constant with the shape of `model`."""
        element = element or model.element
        if model.kind == "scalar":
            return self.constant(element, number)
        value = model.like(number, element)
        if None in model.dims:
            scalar = self.constant(element, number)
            return self.define(value, f"tensor.splat {scalar}[{self.sizes(value)}] : $type")
        return self.define(value, f"arith.constant dense<{element.literal(element.convert(number))}> : $type")

    def empty(self, shape, element):
        value = Value(element, element.convert(np.zeros(shape)), "tensor", self.blur(shape))
        return self.define(value, f"tensor.empty({self.sizes(value)}) : $type")

    def source(self, shape, element, kind):
        """A new argument or constant."""
        require(math.prod(shape) <= self.most_points)
        value = Value(element, element.draw(self.rng, shape), kind, tuple(shape))
        if kind == "scalar" and (element not in PASSABLE or self.chance(0.4)):
            return self.constant(element, value.data)
        if kind in ("tensor", "vector") and 0 < value.data.size <= 200 and self.chance(0.12):
            if self.chance(0.3):
                return self.splat(value, value.data.flat[0])
            return self.define(value, f"arith.constant dense<{element.literal(value.data)}> : $type")
        if kind != "vector":
            value.dims = self.blur(shape)
        if not value.is_passable and kind != "memref":
            wide = self.argument(value.like(I64.draw(self.rng, shape), I64))
            return self.define(wide.like(wide.data, element), f"arith.trunci {wide} : {wide.type} to $type")
        self.pool.append(self.argument(value))
        return value

    def choose(self, values):
        """Prefers what is still unused. Dropping another node rarely changes the choice, which shrinking needs."""
        draw, uses = self.rng.random(), self.uses()

        def score(value):
            luck = hashlib.blake2b(f"{draw}{value}".encode(), digest_size=1).digest()[0]
            return luck + 120 * (uses[value.name] == 1 and all(value is not item for item, _ in self.arguments))
        return max(values, key=score, default=None)

    def draw_element(self):
        return self.element if self.chance(0.7) else draw_element(self.rng)

    def pick(self, kind="tensor", rank=None):
        """Any value, and nearly always one that exists."""
        found = self.choose([value for value in self.pool if value.kind == kind and rank in (None, value.rank)])
        if self.chance(0.92) and found:
            return found
        return self.source(() if kind == "scalar" else self.shape(rank), self.draw_element(), kind)

    def operand(self, shape, element, kind="tensor"):
        """A value of this shape and element."""
        found = self.choose([value for value in self.pool
                             if (value.kind, value.shape, value.element) == (kind, tuple(shape), element)])
        return found if self.chance(0.7) and found else self.source(shape, element, kind)

    def cast(self, value, dims):
        if value.dims == tuple(dims):
            return value
        return self.define(Value(value.element, value.data, "tensor", tuple(dims)),
                           f"tensor.cast {value} : {value.type} to $type")
