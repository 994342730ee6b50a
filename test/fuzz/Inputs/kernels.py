"""Draws a whole kernel from a seed."""
import dataclasses
import functools
import random
import re

import control
import expressions
import named
import slices
import structured
import tensors
import vectors
from elements import I8, I64, draw_element
from graph import Graph, Redraw, block, join, typed


def update(g, value):
    """A new value with the type and shape of `value`, or for a memref new contents."""
    kind = value.kind
    options = [functools.partial(tensors.arith, kind=kind)] * (kind != "memref")
    if kind in ("tensor", "memref"):
        options += [functools.partial(node, kind=kind)
                    for node in [structured.generic] * 3 + [structured.map_, named.elementwise]]
    if kind == "tensor":
        options += [slices.insert_slice, tensors.insert, functools.partial(slices.update_slice, update=update)]
    first, *rest = g.attempt(lambda: g.rng.choice(options)(g, init=value))
    return first


def grow(g, nodes=None):
    """Adds a node, and returns its results."""
    nodes = nodes or (ON_TENSORS if g.depth > 1 else ON_TENSORS | {CONTROL[0]: 2, CONTROL[2]: 2})
    results = g.attempt(lambda: g.rng.choices(list(nodes), nodes.values())[0](g), tries=12)
    g.pool += [value for value in results if value not in g.pool]
    return results


STRUCTURED = {structured.generic: 24, structured.argmax: 2, structured.map_: 3, structured.reduce: 5,
              named.product: 9, named.convolution: 5, named.elementwise: 5, named.constant_fill: 1,
              named.transpose: 4, named.broadcast: 4}
ON_TENSORS = STRUCTURED | {
    named.pack: 2, named.unpack: 1, tensors.arith: 8, tensors.cast: 2, tensors.collapse_shape: 4,
    tensors.expand_shape: 4, tensors.pad: 5, tensors.concat: 4, tensors.generate: 2, tensors.extract: 2,
    tensors.insert: 1, tensors.splat: 1, tensors.from_elements: 1, slices.extract_slice: 5, slices.insert_slice: 4,
    functools.partial(slices.update_slice, update=update): 3, functools.partial(tensors.arith, kind="scalar"): 1,
    lambda g: [update(g, g.pick())]: 3}
ON_MEMREFS = {functools.partial(node, kind="memref"): weight for node, weight in STRUCTURED.items()} | {
    slices.any_subview: 8, slices.copy_memref: 3, lambda g: [update(g, g.pick("memref"))]: 6}
BETWEEN = {slices.store_tensor: 15, slices.load_tensor: 15, functools.partial(slices.write_argument, update=update): 6}
ON_VECTORS = {vectors.read: 30, vectors.write: 40, vectors.rearrange: 80, vectors.reduce: 25, vectors.arith: 50}
CONTROL = [functools.partial(node, grow=grow, update=update)
           for node in (control.loop, control.tiled_loop, control.branch, control.call)]

# The nodes that one kernel draws from, and how often.
MIXES = [(ON_TENSORS, 10), (ON_TENSORS | dict.fromkeys(CONTROL, 12), 5), (ON_MEMREFS, 2),
         (ON_TENSORS | ON_MEMREFS | BETWEEN, 2), (ON_TENSORS | ON_VECTORS | dict.fromkeys(CONTROL, 15), 1.5)]


@dataclasses.dataclass
class Kernel:
    text: str
    arguments: list  # Each value holds its data after the call, and is paired with that before it.
    results: list
    ops: list
    loose_zeros: bool
    largest: int  # The most elements in one value.
    parts: list  # What shrinking may omit.


def draw_extent(rng, is_small):
    if rng.random() < 0.04:
        return 0
    if is_small or rng.random() < 0.45:
        return rng.choice([1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16, 17])
    return rng.choice([15, 16, 17, 24, 31, 32, 33, 48, 49, 63, 64, 65, 96, 127, 128, 129, rng.randint(10, 130)])


def draw(seed, omitted, is_small):
    """Each node has random numbers of its own, so that omitting one leaves most others as they were."""
    rng = random.Random(f"kernel {seed}")
    extents = [draw_extent(rng, is_small) for _ in range(rng.randint(2, 4))]
    dynamic = rng.choice([0, 0, 0, 0.15, 0.4, 0.4, 1])
    g = Graph(extents, 0 if "dynamic" in omitted else dynamic, 5000 if is_small else 300000, draw_element(rng))
    nodes, = rng.choices(*zip(*MIXES))
    parts = [f"n{position}" for position in range(rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 8]))]
    produced = []
    for g.prefix in parts:
        g.rng, g.count = random.Random(f"{seed} {g.prefix}"), 0
        try:
            produced += grow(g, nodes) if g.prefix not in omitted else []
        except Redraw:
            pass

    # Whatever is unused is returned, and so are some values that have uses, arguments, and duplicates.
    g.prefix, uses, results = "result", g.uses(), []
    for value in g.pool:
        g.rng = random.Random(f"{seed} {value}")
        is_wanted = value in produced and uses[value.name] == 1 or g.chance(0.25 if value in produced else 0.03)
        if value.kind == "memref" or not is_wanted or value.name[1:] in omitted:
            continue
        parts.append(value.name[1:])
        if not value.is_passable:
            value = expressions.convert(g, value, I8 if value.element.bits < 8 else I64)
        results += [value] * (1 + g.chance(0.03))
    arguments = [value for value, _ in g.arguments]
    g.lines.append(f"return {typed(results)}" if results else "return")
    main = (f"func.func @kernel({structured.parameters(arguments)}) -> ({join(value.type for value in results)}) "
            + block(g.lines))
    largest = max((value.data.size for value in g.values.values()), default=0)
    return Kernel("\n".join(g.functions + [main, ""]), g.arguments, results, g.ops, g.loose_zeros, largest,
                  parts[::-1] + ["dynamic"] * (dynamic > 0))


def keep_tags(text, script):
    """Removes the tags that the script does not match, as they would keep equal ops from being merged."""
    return re.sub(r"( attrs = | )\{(n\d+_op\d+)\}|, (n\d+_op\d+)(?=\})",
                  lambda found: found[0] if f"{{{found[2] or found[3]}}}" in script else "", text)
