"""Nodes that are linalg ops with a body, on tensors or memrefs, and what all structured ops share."""
import dataclasses
import math
import re

import numpy as np

import arithmetic
import expressions
import slices
from elements import I32, I64, INDEX
from graph import Value, block, join, require, typed


@dataclasses.dataclass
class Op:
    """What a script must know of a structured op."""
    tag: str
    name: str
    reduces: list  # For each loop.
    operands: list
    permutes: bool  # Whether each index is a loop of its own.
    traps: bool  # Whether its body is undefined on some data, such as padding.
    is_linear: bool  # Whether no index runs backwards, divides or takes a remainder.


def operand(g, shape, element, kind):
    if kind == "memref" and g.chance(0.5):
        return slices.new_subview(g, shape, element)
    return g.operand(shape, element, kind)


def destination(g, shape, element, kind, is_read):
    if kind == "tensor" and not is_read and g.chance(0.7):
        return g.empty(shape, element)
    if is_read and g.chance(0.4):
        return fill(g, g.empty(shape, element) if kind == "tensor" else operand(g, shape, element, kind))[0]
    return operand(g, shape, element, kind)


def emit(g, name, text, inputs, inits, results, reduces, permutes=True, in_place=False):
    """Emits an op. In `text`, $operands, $tag and $arrow stand for its operands, a script's tag and its types."""
    tag = f"{g.prefix}_op{sum(op.tag.startswith(f'{g.prefix}_') for op in g.ops)}"
    g.ops.append(Op(tag, name, reduces, inputs + inits, permutes,
                    traps=bool(re.search(r"(div|rem)[su]i|tensor.extract|linalg.div", name + text)),
                    is_linear=not re.search(r" - d| floordiv | mod ", text)))
    operands = (f"ins({typed(inputs)}) " if inputs else "") + f"outs({typed(inits)})"
    text = f"{name} " + text.replace("$operands", operands).replace("$tag", tag)
    if inits[0].kind == "tensor":
        text = text.replace("$arrow", f" -> ({join(init.type for init in inits)})")
        return g.define_all([init.like(result) for init, result in zip(inits, results)], text)
    for position, init in enumerate(inits):
        others = [other for other in inputs if not (in_place and other is init)] + inits[:position]
        require(init.data.flags.writeable and not any(np.shares_memory(init.data, other.data) for other in others))
    g.lines.append(text.replace("$arrow", ""))
    for init, result in zip(inits, [np.array(result) for result in results]):
        init.data[...] = result
    return inits


def fill(g, init):
    scalar = g.constant(init.element, 0) if g.chance(0.5) else g.operand((), init.element, "scalar")
    return emit(g, "linalg.fill", "{$tag} $operands$arrow", [scalar], [init], [scalar.data], [False] * init.rank)


class Loops:
    """An iteration space. An index is a loop's number, or else an affine expression's text and its function."""

    def __init__(self, extents=()):
        self.extents = list(extents)

    def add(self, extent):
        self.extents.append(extent)
        return len(self.extents) - 1

    def grids(self):
        return np.indices(self.extents, sparse=True)

    def read(self, value, indices):
        grids = self.grids()
        where = [grids[index] if isinstance(index, int) else index[1](grids) for index in indices]
        return np.asarray(value.data[tuple(np.broadcast_arrays(*where))])

    def map(self, indices):
        results = join(f"d{index}" if isinstance(index, int) else index[0] for index in indices)
        return f"affine_map<({join(f'd{loop}' for loop in range(len(self.extents)))}) -> ({results})>"

    def terms(self, data, kept):
        """`data` with the loops `kept` first, and all others as one last axis."""
        rest = [loop for loop in range(len(self.extents)) if loop not in kept]
        shape = [self.extents[loop] for loop in kept] + [math.prod(self.extents[loop] for loop in rest)]
        return np.broadcast_to(data, self.extents).transpose(list(kept) + rest).reshape(shape)

    def fit(self, g, value):
        """Indices for an existing value: loops that have its extents, or new ones."""
        indices = []
        for extent in value.shape:
            fitting = [loop for loop, own in enumerate(self.extents)
                       if own == extent and (loop not in indices or g.chance(0.05))]
            if extent == 1 and g.chance(0.3):
                indices.append(("0", lambda grids: 0))
            else:
                indices.append(g.rng.choice(fitting) if fitting and g.chance(0.9) else self.add(extent))
        return indices

    def draw_index(self, g, loop):
        """A stride, window, reversal, quotient or remainder, and the extent that it needs."""
        extent, other, n = self.extents[loop], g.rng.randrange(len(self.extents)), g.rng.randint(1, 3)
        if 0 in self.extents:
            return loop, extent
        text, function, needed = g.rng.choice([
            (f"d{loop} * {n + 1}", lambda d: d[loop] * (n + 1), (extent - 1) * (n + 1) + 1),
            (f"d{loop} + {n}", lambda d: d[loop] + n, extent + n),
            *[(f"d{loop} * {n} + d{other}", lambda d: d[loop] * n + d[other],
               (extent - 1) * n + self.extents[other])] * 3,
            (f"{extent - 1} - d{loop}", lambda d: extent - 1 - d[loop], extent),
            (f"d{loop} floordiv {n + 1}", lambda d: d[loop] // (n + 1), (extent - 1) // (n + 1) + 1),
            (f"d{loop} mod {n + 1}", lambda d: d[loop] % (n + 1), n + 1)])
        return (text, function), needed + g.rng.choice([0, 0, 1, 2])


def draw_inputs(g, loops, kind):
    """Values with their indices. The first may add loops, and most others are made to fit."""
    inputs = []
    for _ in range(g.rng.choice([1, 1, 2, 2, 3])):
        if g.chance(0.3 if inputs or loops.extents else 1):
            value = g.pick(kind)
            inputs.append((value, loops.fit(g, value)))
            continue
        if len(loops.extents) < 4 and g.chance(0.25):
            loops.add(g.extent())
        indices = [loop for loop in range(len(loops.extents)) if g.chance(0.8)]
        if g.chance(0.3):
            g.rng.shuffle(indices)
        shape = [loops.extents[loop] for loop in indices]
        if indices and g.chance(0.15):
            axis = g.rng.randrange(len(indices))
            indices[axis], shape[axis] = loops.draw_index(g, indices[axis])
        element = inputs[0][0].element if inputs and g.chance(0.7) else g.draw_element()
        inputs.append((operand(g, shape, element, kind), indices))
    return inputs


def gather(g, table, values):
    """An element of `table`, at indices that are computed from `values`."""
    require(table.data.size > 0)
    indices = []
    for extent in table.shape:
        index = expressions.convert(g, g.rng.choice(values), INDEX)
        if np.any((index.data < 0) | (index.data >= extent)):
            index = (expressions.clamp(g, index, 0, extent - 1) if g.chance(0.5)
                     else expressions.apply(g, "remui", index, g.constant(INDEX, extent)))
        if g.chance(0.15):
            index = expressions.apply(g, "subi", g.constant(INDEX, extent - 1), index)
        indices.append(index)
    data = np.asarray(table.data[tuple(index.data for index in indices)])
    return g.define(Value(table.element, data), f"tensor.extract {table}[{join(indices)}] : {table.type}")


def loop_index(g, loops, loop):
    return g.define(Value(INDEX, loops.grids()[loop]), f"linalg.index {loop} : index")


def parameters(values):
    return join(f"{value}: {value.type}" for value in values)


def emit_generic(g, loops, inputs, outputs, arguments, body, results):
    reduces = [loop not in outputs[0][1] for loop in range(len(loops.extents))]
    maps = [indices for _, indices in inputs + outputs]
    iterators = join('"reduction"' if reduced else '"parallel"' for reduced in reduces)
    text = (f"{{indexing_maps = [{join(map(loops.map, maps))}], iterator_types = [{iterators}]}}\n"
            f"    $operands attrs = {{$tag}} {block([f'^bb0({parameters(arguments)}):'] + body)}$arrow")
    permutes = all(len({index for index in indices if isinstance(index, int)}) == len(indices) for indices in maps)
    in_place = not any(reduces) and all(own == indices for init, indices in outputs
                                        for value, own in inputs if value is init)
    return emit(g, "linalg.generic", text, [value for value, _ in inputs], [value for value, _ in outputs], results,
                reduces, permutes, in_place)


def generic(g, kind="tensor", init=None):
    """Any generic: elementwise or reducing, with one result or several. It updates `init`, if there is one."""
    loops = Loops(init.shape if init else ())
    inputs = draw_inputs(g, loops, kind)
    count = len(loops.extents)
    require(count <= 5 and math.prod(loops.extents) <= g.most_points)
    if init:
        kept = list(range(init.rank))
    else:
        share = g.rng.choice([1, 0.6])
        kept = [loop for loop in range(count) if g.chance(share)]
        if g.chance(0.25):
            g.rng.shuffle(kept)
    # Each loop needs an operand to give its extent.
    require(all(any(loop in indices for indices in [kept] + [own for _, own in inputs]) for loop in range(count)))
    reduces = len(kept) < count
    is_read = reduces or g.chance(0.6 if init else 0.2)
    outputs = [(init, kept)] if init else []
    while not outputs or len(outputs) < 3 and g.chance(0.15):
        own = g.rng.sample(kept, len(kept)) if outputs and g.chance(0.3) else kept
        element = inputs[0][0].element if g.chance(0.7) else g.draw_element()
        outputs.append((destination(g, [loops.extents[loop] for loop in own], element, kind, is_read), own))
    if is_read and g.chance(0.2):
        value, own = outputs[0]
        inputs.append((value, own[::-1] if value.shape == value.shape[::-1] and g.chance(0.5) else own))
    captured = [g.pick("scalar")] if g.chance(0.15) else []
    table = g.pick() if kind == "tensor" and g.chance(0.15) else None

    with g.region() as body:
        arguments = [g.name(Value(value.element, loops.read(value, indices))) for value, indices in inputs + outputs]
        values = arguments[:len(inputs)] + captured
        share = g.rng.choice([0, 0, 0, 0.5, 0.9] if table is None else [0, 0.9])
        values += [loop_index(g, loops, loop) for loop in range(count) if g.chance(share)]
        if table:
            values = [gather(g, table, values)] + values[:g.rng.randint(0, 2)]
        yielded, results = [], []
        for (value, own), old in zip(outputs, arguments[len(inputs):]):
            used = [item for item in values if g.chance(0.9)] or values
            term = expressions.expression(g, used + [old] * (is_read and not reduces), value.element)
            terms = loops.terms(term.data, own)
            if reduces:
                name = g.rng.choice(arithmetic.combiners(value.element))
                results.append(arithmetic.reduce(g, name, value.element, value.data, terms))
                pair = [old, term] if name.startswith("sub") or g.chance(0.5) else [term, old]
                term = g.define(old.like(0), f"arith.{name} {join(pair)} : $type")
            else:
                results.append(terms[..., 0])
            yielded.append(term)
        body.append(f"linalg.yield {typed(yielded)}")
    return emit_generic(g, loops, inputs, outputs, arguments, body, results)


def argmax(g, kind="tensor"):
    """The best element and its position. The order matters, so there is one reduction loop, which tiling keeps."""
    source = g.pick(kind)
    require(source.rank > 0)
    loops, axis, element = Loops(source.shape), g.rng.randrange(source.rank), source.element
    kept = [loop for loop in range(source.rank) if loop != axis]
    shape = [source.shape[loop] for loop in kept]
    inits = [destination(g, shape, own, kind, True) for own in (element, g.rng.choice([I32, I64, INDEX]))]
    predicate = g.rng.choice("ou" if element.is_float else "su") + g.rng.choice(["gt", "ge", "lt", "le"])
    with g.region() as body:
        new, best, position = (g.name(Value(value.element, value.element.convert(0))) for value in [source] + inits)
        here = expressions.convert(g, loop_index(g, loops, axis), position.element)
        wins = expressions.compare(g, predicate, new, best)
        yielded = [expressions.select(g, wins, new, best), expressions.select(g, wins, here, position)]
        body.append(f"linalg.yield {typed(yielded)}")
    results = [init.data for init in inits]
    for step, row in enumerate(np.moveaxis(source.data, axis, 0)):
        wins = arithmetic.compare(predicate, element, row, results[0])
        results = [np.where(wins, row, results[0]), np.where(wins, step, results[1])]
    return emit_generic(g, loops, [(source, list(range(source.rank)))], [(init, kept) for init in inits],
                        [new, best, position], body, results)


def map_(g, kind="tensor", init=None):
    first = init or g.pick(kind)
    inputs = [first] + [operand(g, first.shape, g.draw_element(), kind) for _ in range(g.rng.randint(0, 2))]
    is_read = g.chance(0.15)
    init = init or destination(g, first.shape, first.element if g.chance(0.6) else g.draw_element(), kind, is_read)
    if kind == "tensor":
        inputs = [g.cast(value, init.dims) for value in inputs]
    require(all(value.dims == init.dims for value in inputs))
    with g.region() as body:
        arguments = [g.name(Value(value.element, value.data)) for value in inputs + [init]]
        result = expressions.expression(g, arguments if is_read else arguments[:-1], init.element)
        body.append(f"linalg.yield {typed([result])}")
    return emit(g, "linalg.map", f"$operands {{$tag}} ({parameters(arguments)}) {block(body)}", inputs, [init],
                [result.data], [False] * init.rank, in_place=True)


def reduce(g, kind="tensor"):
    source = g.pick(kind)
    require(source.rank > 0)
    axes = sorted(g.rng.sample(range(source.rank), g.rng.randint(1, source.rank) if g.chance(0.5) else 1))
    kept = [axis for axis in range(source.rank) if axis not in axes]
    init = destination(g, [source.shape[axis] for axis in kept], source.element, kind, True)
    source = agree(g, source, [init.dims[kept.index(axis)] if axis in kept else dim
                               for axis, dim in enumerate(source.dims)])
    name = g.rng.choice(arithmetic.combiners(source.element))
    result = arithmetic.reduce(g, name, source.element, init.data, Loops(source.shape).terms(source.data, kept))
    with g.region() as body:
        new, old = (g.name(Value(source.element, result)) for _ in range(2))
        body.append(f"linalg.yield {typed([g.define(old.like(0), f'arith.{name} {old}, {new} : $type')])}")
    return emit(g, "linalg.reduce", f"$operands dimensions = {axes} {{$tag}} ({parameters([new, old])}) {block(body)}",
                [source], [init], [result], [axis in axes for axis in range(source.rank)])


def agree(g, value, dims):
    """For the ops whose verifier wants a `?` in both types or in neither."""
    require(value.kind == "tensor" or value.dims == tuple(dims))
    return g.cast(value, dims)
