"""Random elementwise expressions, alike on scalars, tensors and vectors."""
import numpy as np

import arithmetic
from elements import FLOATS, I1, I32, I64, INDEX, draw_element, integer
from graph import Redraw, require


def apply(g, name, a, b):
    data = arithmetic.binary(g, name, a.element, a.data, b.data)
    return g.define(a.like(data), f"arith.{name} {a}, {b} : $type")


def compare(g, predicate, a, b):
    data = arithmetic.compare(predicate, a.element, a.data, b.data)
    return g.define(a.like(data, I1), f"arith.cmp{'f' if a.element.is_float else 'i'} {predicate}, {a}, {b} : {a.type}")


def select(g, condition, a, b):
    types = "$type" if condition.kind == "scalar" else f"{condition.type}, $type"
    return g.define(a.like(np.where(condition.data, a.data, b.data)), f"arith.select {condition}, {a}, {b} : {types}")


def clamp(g, a, low, high):
    """Also removes NaN."""
    above, below = ("maxnumf", "minnumf") if a.element.is_float else ("maxsi", "minsi")
    return apply(g, below, apply(g, above, a, g.splat(a, low)), g.splat(a, high))


def convert(g, a, element):
    """Casts by any op that can, with a clamp first if the data needs one."""
    old, signed = a.element, g.chance(0.6)

    def cast(name, data, mode=""):
        return g.define(a.like(data, element), f"arith.{name} {a}{mode} : {a.type} to $type")
    if old == element:
        return a
    if old.is_float and element.is_float:
        if old.bits == element.bits:
            return convert(g, convert(g, a, g.rng.choice(FLOATS[2:])), element)
        if old.bits < element.bits:
            return cast("extf", a.data)
        mode = g.rng.choice(list(arithmetic.ROUNDINGS)) if g.chance(0.25) else None
        data = arithmetic.round_to(element, a.data, mode or "to_nearest_even")
        return cast("truncf", data, f" {mode}" if mode else "")
    if INDEX in (old, element) and (old.is_float or element.is_float):
        return convert(g, convert(g, a, g.rng.choice([I32, I64])), element)
    if old.is_float:
        low, high = (element.least, -element.least - 1) if signed else (0, -2 * element.least - 1)
        if not np.all((a.data >= max(low, -2 ** 52)) & (a.data <= min(high, 2 ** 52))):
            a = clamp(g, a, max(low, -200), min(high, 200))
        return cast("fptosi" if signed else "fptoui", a.data)
    if element.is_float:
        if old.bits > 8 and np.any(np.abs(a.data.astype(float)) > 2 ** 24):
            a = apply(g, "andi", a, g.splat(a, g.rng.choice([3, 15, 4095])))
        signed |= old.bits > 16 and bool(np.any(a.data < 0))
        data = (a.data if signed else old.unsigned(a.data)).astype(float)
        return cast("sitofp" if signed else "uitofp", arithmetic.round_to(element, data))
    data = a.data if signed else old.unsigned(a.data)
    if INDEX in (old, element):
        return cast("index_cast" if signed else "index_castui", data)
    return cast("trunci" if old.bits > element.bits else "extsi" if signed else "extui", data)


def float_step(g, a, other):
    kind = g.rng.choice(["binary"] * 10 + ["unary", "unary", "round", "fma", "root", "copysign", "power"])
    if kind == "binary":
        return apply(g, g.rng.choice(list(arithmetic.FLOAT) + ["addf", "subf", "mulf"] * 3), a, other())
    if kind == "unary":
        name, function = g.rng.choice([("arith.negf", np.negative), ("math.absf", np.abs)])
        return g.define(a.like(function(a.data)), f"{name} {a} : $type")
    if kind == "round":
        name, function = g.rng.choice([("floor", np.floor), ("ceil", np.ceil), ("trunc", np.trunc),
                                       ("roundeven", np.rint), ("round", arithmetic.round_away)])
        # Quarters are exact, and last only until they are rounded.
        quarters = g.define(a.like(a.data / 4), f"arith.divf {a}, {g.splat(a, 4)} : $type")
        return g.define(a.like(function(quarters.data)), f"math.{name} {quarters} : $type")
    if kind == "root":
        square = apply(g, "mulf", a, a)
        return g.define(a.like(np.abs(a.data)), f"math.sqrt {square} : $type")
    if kind == "power":
        power = g.rng.choice([2, 3])
        data = arithmetic.exact(a.element, a.data * a.data * (a.data if power == 3 else 1))
        return g.define(a.like(data), f"math.fpowi {a}, {g.splat(a, power, I32)} : $type, {a.like(0, I32).type}")
    b = other()
    if kind == "copysign":
        require(not g.loose_zeros and ~np.isnan(b.data))
        return g.define(a.like(np.copysign(a.data, b.data)), f"math.copysign {a}, {b} : $type")
    c = other()
    data = arithmetic.exact(a.element, arithmetic.exact(a.element, a.data * b.data) + c.data)
    return g.define(a.like(data), f"math.fma {a}, {b}, {c} : $type")


def integer_step(g, a, other):
    element = a.element
    if element != INDEX and g.chance(0.1):
        return count_bits(g, a) if g.chance(0.6) else multiply_wide(g, a, other())
    name = g.rng.choice([*arithmetic.SIGNED, *arithmetic.UNSIGNED] + ["addi", "subi", "muli"] * 4)
    b = other()
    if name in arithmetic.DIVISIONS and np.any(b.data == 0):
        b = apply(g, "ori", b, g.splat(b, 1))
    if name in arithmetic.SHIFTS and np.any((b.data < 0) | (b.data >= element.bits)):
        b = apply(g, "andi", b, g.splat(b, (1 << (element.bits.bit_length() - 1)) - 1))
    return apply(g, name, a, b)


def count_bits(g, a):
    bits = a.element.bits
    name, function = g.rng.choice([("ctpop", int.bit_count), ("ctlz", lambda n: bits - n.bit_length()),
                                   ("cttz", lambda n: (n & -n).bit_length() - 1 if n else bits), ("absi", None)])
    require(a.data.size <= 5000)
    data = np.frompyfunc(function, 1, 1)(a.element.unsigned(a.data).astype(object)) if function else np.abs(a.data)
    return g.define(a.like(data), f"math.{name} {a} : $type")


def multiply_wide(g, a, b):
    """The upper half of a product, through a type of up to 128 bits."""
    require(np.broadcast(a.data, b.data).size <= 5000)
    bits = a.element.bits
    high = a.like(np.asarray((a.data.astype(object) * b.data.astype(object)) >> bits))
    if g.chance(0.5):
        low = a.like(a.data * b.data)
        return g.define_all([low, high], f"arith.mulsi_extended {a}, {b} : {a.type}")[1]
    # The oracle cannot hold these, and needs only their type.
    wide = a.like(0, I64)
    wide.element = integer(2 * bits)

    def step(text):
        return g.define(type(a)(wide.element, wide.data, a.kind, a.dims), text)
    x, y, shift = (step(f"arith.{name} {value} : {a.type} to $type")
                   for name, value in [("extsi", a), ("extsi", b), ("extui", g.splat(a, bits))])
    shifted = step(f"arith.shrsi {step(f'arith.muli {x}, {y} : $type')}, {shift} : $type")
    return g.define(high, f"arith.trunci {shifted} : {wide.type} to $type")


def step(g, a, values):
    def other():
        if g.chance(0.25):
            return g.splat(a, a.element.draw(g.rng, ()))
        return convert(g, g.rng.choice(values), a.element)
    kind = g.rng.choice(["arithmetic"] * 12 + ["cast", "cast", "round trip", "select", "select", "compare", "bitcast"])
    if kind == "arithmetic":
        return (float_step if a.element.is_float else integer_step)(g, a, other)
    if kind in ("cast", "round trip"):
        cast = convert(g, a, draw_element(g.rng, odd=0.25))
        return cast if kind == "cast" else convert(g, cast, a.element)
    if kind == "bitcast":
        require(a.element.is_float and not g.loose_zeros and ~np.isnan(a.data))
        bits = a.like(a.element.encode(a.data).view(f"i{a.element.bits // 8}"), integer(a.element.bits))
        return g.define(bits, f"arith.bitcast {a} : {a.type} to $type")
    predicates = arithmetic.FLOAT_PREDICATES if a.element.is_float else arithmetic.INTEGER_PREDICATES
    b = other()
    condition = compare(g, g.rng.choice(predicates), a, b)
    return condition if kind == "compare" else select(g, condition, *g.rng.sample([a, b, other()], 2))


def expression(g, values, element=None):
    """A function of all of `values`, which differ in type only by their elements."""
    result, seen = values[0], list(values)
    for value in values[1:]:
        names = ["addf", "mulf", "subf", "maximumf"] if result.element.is_float else ["addi", "muli", "subi", "xori"]
        result = g.attempt(lambda: apply(g, g.rng.choice(names), result, convert(g, value, result.element)))
    for _ in range(g.rng.choice([0, 0, 1, 1, 2, 3])):
        try:
            seen.append(result := g.attempt(lambda: step(g, result, seen), tries=2))
        except Redraw:
            pass
    return convert(g, result, element or result.element)
