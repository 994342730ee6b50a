"""Nodes with control flow. Each takes `grow`, which draws any node, and `update`, which draws a value's successor."""
import numpy as np

from elements import I1, INDEX
from graph import NAME, Value, block, join, require, typed
from structured import parameters


def repeat(g, trips, state, body):
    """Draws a loop's body anew for each trip, with the same random numbers, to compute what that trip does.

    `body(trip, state)` returns the next state. If the data makes the text differ between trips, the loop is redrawn.
    """
    saved, numbers, drawn = g.save(), g.rng.getstate(), set()
    for trip in range(max(trips, 1)):
        loose_zeros = g.loose_zeros
        g.restore(saved)
        g.rng.setstate(numbers)
        g.loose_zeros = loose_zeros
        with g.region() as lines:
            following = body(trip, state)
        drawn.add((*lines, *g.functions, *((value.type, data.shape, data.tobytes()) for value, data in g.arguments)))
        require(len(drawn) == 1)
        state = following if trips else state
    return lines, state


def draw_carried(g):
    kinds = sorted({value.kind for value in g.pool} - {"memref"} | {"tensor"}) + ["tensor"] * 2
    carried = [g.pick(g.rng.choice(kinds)) for _ in range(g.rng.choice([1, 1, 2, 3]))]
    require(all(value.kind != "vector" or 0 < value.data.size <= 128 and value.rank for value in carried))
    return carried


def advance(g, values, grow, update):
    """New values of the same types, which may have changed places."""
    g.pool += values
    if g.chance(0.4):
        grow(g)
    following = [update(g, value) if position == 0 or g.chance(0.7) else value for position, value in enumerate(values)]
    if [(value.type, value.shape) for value in values] == [(value.type, value.shape) for value in values[::-1]]:
        return following[::g.rng.choice([1, -1])]
    return following


def types(values):
    return f"({join(value.type for value in values)})"


def loop(g, grow, update):
    """An scf.for, or the same as an scf.while."""
    inits, trips = draw_carried(g), g.rng.choice([0, 1, 2, 2, 3, 5])
    first, step, is_while = g.rng.choice([0, 0, 2]), g.rng.choice([1, 1, 3]), g.chance(0.3)
    low, high, stride = g.constant(INDEX, first), g.offset(first + trips * step), g.constant(INDEX, step)
    counter = g.name(low.like(first))
    names = [g.name(init.like(init.data)) for init in inits]

    def body(trip, state):
        counter.data = np.asarray(first + trip * step)
        for value, data in zip(names, state):
            value.data = data
        g.pool.append(counter)
        following = advance(g, names, grow, update)
        extra = [g.define(counter.like(0), f"arith.addi {counter}, {stride} : index")] if is_while else []
        g.lines.append(f"scf.yield {typed(following + extra)}")
        return [value.data for value in following]
    lines, state = repeat(g, trips, [init.data for init in inits], body)
    results = [init.like(data) for init, data in zip(inits, state)]
    bindings = join(f"{name} = {init}" for name, init in zip(names, inits))
    if not is_while:
        return g.define_all(results, f"scf.for {counter} = {low} to {high} step {stride} iter_args({bindings}) -> "
                                     f"{types(inits)} {block(lines)}")
    carried, more = names + [counter], g.name(Value(I1, np.asarray(0)))
    test = [f"{more} = arith.cmpi slt, {counter}, {high} : index", f"scf.condition({more}) {typed(carried)}"]
    return g.define_all(results + [low.like(0)],
                        f"scf.while ({bindings}, {counter} = {low}) : {types(carried)} -> {types(carried)} "
                        f"{block(test)} do {block([f'^bb0({parameters(carried)}):'] + lines)}")[:-1]


def tiled_loop(g, grow, update):
    """An scf.forall or scf.for that updates a tensor one tile at a time. The last tile may be smaller."""
    whole = g.pick()
    require(whole.rank > 0 and whole.data.size > 0)
    axis, is_parallel = g.rng.randrange(whole.rank), g.chance(0.65)
    extent = whole.shape[axis]
    tile = -(-extent // g.rng.randint(1, 5))
    bound = g.dim(whole, axis)
    sizes = [g.dim(whole, own) if dim is None else dim for own, dim in enumerate(whole.dims)]
    zero, stride = g.constant(INDEX, 0), g.constant(INDEX, tile)
    start, shared = g.name(zero.like(0)), g.name(whole.like(whole.data))

    def body(trip, data):
        start.data = np.asarray(trip * tile)
        where = (slice(None),) * axis + (slice(trip * tile, (trip + 1) * tile),)
        sizes[axis] = tile if extent % tile == 0 else g.define(
            zero.like(0), f"affine.min affine_map<(i)[n] -> ({tile}, n - i)>({start})[{bound}]")
        part = (f"[{join(start if own == axis else 0 for own in range(whole.rank))}] [{join(sizes)}] "
                f"{[1] * whole.rank}")
        dims = tuple(size if isinstance(size, int) else None for size in sizes)
        old = g.define(Value(whole.element, data[where], "tensor", dims),
                       f"tensor.extract_slice {shared}{part} : {whole.type} to $type")
        g.pool.append(start)
        new, = advance(g, [old], grow, update)
        text = f"insert_slice {new} into {shared}{part} : {new.type} into {whole.type}"
        if is_parallel:
            g.lines.append(f"scf.forall.in_parallel {block([f'tensor.parallel_{text}'])}")
        else:
            g.lines.append(f"scf.yield {typed([g.define(whole.like(data), f'tensor.{text}')])}")
        data = data.copy()
        data[where] = new.data
        return data
    lines, data = repeat(g, -(-extent // tile), whole.data, body)
    head = (f"scf.forall ({start}) = (0) to ({bound}) step ({tile}) shared_outs" if is_parallel
            else f"scf.for {start} = {zero} to {bound} step {stride} iter_args")
    return g.define_all([whole.like(data)], f"{head}({shared} = {whole}) -> ({whole.type}) {block(lines)}")


def branch(g, grow, update):
    """An scf.if or scf.index_switch. Every branch is defined on the data, so it may be speculated."""
    values, is_switch = draw_carried(g), g.chance(0.2)
    selector = g.offset(g.rng.randrange(3)) if is_switch else g.operand((), I1, "scalar")
    blocks, outcomes = [], []
    for position in range(2 + is_switch):
        with g.region() as lines:
            outcomes.append(values if position and g.chance(0.4) else advance(g, values, grow, update))
            lines.append(f"scf.yield {typed(outcomes[-1])}")
        blocks.append(block(lines))
    if is_switch:
        taken, text = int(selector.data), (f"scf.index_switch {selector} -> {types(values)[1:-1]}\n"
                                           "case 0 {}\ncase 1 {}\ndefault {}".format(*blocks))
    else:
        taken, text = int(selector.data == 0), f"scf.if {selector} -> {types(values)} {' else '.join(blocks)}"
    return g.define_all([value.like(value.data) for value in outcomes[taken]], text)


def call(g, grow, update):
    """Moves some nodes into a private function, whose parameters are whatever they use."""
    outer = set(g.values)
    with g.region() as lines:
        results = grow(g) + (grow(g) if g.chance(0.4) else [])
        require(len(results) > 0)
        lines.append(f"return {typed(results)}")
    outer |= {value.name for value, _ in g.arguments}
    used = [g.values[name] for name in dict.fromkeys(NAME.findall("\n".join(lines))) if name in outer]
    name = f"@{g.prefix}_function{len(g.functions)}"
    attributes = " attributes {no_inline}" * g.chance(0.15)
    g.functions.append(f"func.func private {name}({parameters(used)}) -> {types(results)}{attributes} {block(lines)}")
    return g.define_all([value.like(value.data) for value in results],
                        f"func.call {name}({join(used)}) : {types(used)} -> {types(results)}")
