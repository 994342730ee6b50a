"""Runs kernels whose scheduled version has a planted fault, or is right, and prints each unexpected verdict.

A case is a kernel and a change. The kernel is a Python function that emits MLIR. The reference comes from calling it
as it is, and the scheduled version from calling it with the change as keyword arguments.
"""
import argparse
import inspect
import json
import math
import operator
import re
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

INF = math.inf
EPSILON = {"f64": 2.0 ** -52, "f32": 2.0 ** -23, "f16": 2.0 ** -10, "bf16": 2.0 ** -7}
LEAST = {"f64": -sys.float_info.max, "f32": -3.4028234663852886e38, "f16": -65504.0, "bf16": -3.3895313892515355e38}
INFINITY_BITS = {"f64": 0x7FF << 52, "f32": 0xFF << 23, "f16": 0x1F << 10, "bf16": 0xFF << 7}

# Emitting MLIR.


class Function:
    """The function that is being emitted."""
    lines, arguments, loops = [], [], []


def binary(float_op, integer_op, swap=False):
    def method(a, b):
        b = like(a, b)
        return op("arith." + (float_op if a.element in EPSILON else integer_op), *((b, a) if swap else (a, b)))
    return method


def comparison(float_predicate, integer_predicate):
    return lambda a, b: compare(float_predicate if a.element in EPSILON else integer_predicate, a, b)


class Value:
    """A scalar or a tensor. Python's operators on a scalar emit the signed or ordered op."""

    def __init__(self, name, element, shape=None):
        self.name, self.element, self.shape = name, element, shape
        self.type = element if shape is None else f"tensor<{'x'.join([*map(str, shape), element])}>"

    def __str__(self):
        return self.name

    __add__ = __radd__ = binary("addf", "addi")
    __mul__ = __rmul__ = binary("mulf", "muli")
    __sub__, __rsub__ = binary("subf", "subi"), binary("subf", "subi", swap=True)
    __truediv__, __rtruediv__ = binary("divf", "divsi"), binary("divf", "divsi", swap=True)
    __mod__, __lshift__, __rshift__ = binary("remf", "remsi"), binary(None, "shli"), binary(None, "shrsi")
    __and__, __or__, __xor__ = binary(None, "andi"), binary(None, "ori"), binary(None, "xori")
    __lt__, __le__, __eq__ = comparison("olt", "slt"), comparison("ole", "sle"), comparison("oeq", "eq")
    __gt__, __ge__, __ne__ = comparison("ogt", "sgt"), comparison("oge", "sge"), comparison("une", "ne")


maximum, minimum = binary("maximumf", "maxsi"), binary("minimumf", "minsi")
maxnum, maxui, divui = binary("maxnumf", None), binary(None, "maxui"), binary(None, "divui")
remui, shrui, floordiv = binary(None, "remui"), binary(None, "shrui"), binary(None, "floordivsi")


def listed(items):
    return ", ".join(map(str, items))


def fresh(element, shape=None):
    Function.lines.append("")
    return Value(f"%v{len(Function.lines)}", element, shape)


def emit(text, element, shape=None):
    value = fresh(element, shape)
    Function.lines.append(f"{value} = {text}")
    return value


def argument(element, *shape):
    Function.arguments.append(Value(f"%arg{len(Function.arguments)}", element, shape))
    return Function.arguments[-1]


def width(element):
    return 64 if element == "index" else int(element.lstrip("bfi"))


def constant(element, number):
    if element not in EPSILON:
        text = str(int(number))
    elif math.isinf(number):
        text = hex(INFINITY_BITS[element] | (number < 0) << width(element) - 1)
    else:
        text = re.sub(r"^(-?\d+)e", r"\1.0e", repr(float(number)))
    return emit(f"arith.constant {text} : {element}", element)


def like(model, x):
    return x if isinstance(x, Value) else constant(model.element, x)


def op(name, *operands):
    operands = [like(operands[0], x) for x in operands]
    return emit(f"{name} {listed(operands)} : {operands[0].type}", operands[0].element)


neg, fma = partial(op, "arith.negf"), partial(op, "math.fma")
absf, acos, copysign, erf, exp, expm1, floor, log, log1p, powf, round_away, round_even, rsqrt, sqrt, tanh = (
    partial(op, "math." + name) for name in
    "absf acos copysign erf exp expm1 floor log log1p powf round roundeven rsqrt sqrt tanh".split())


def compare(predicate, a, b):
    return emit(f"arith.cmp{'f' if a.element in EPSILON else 'i'} {predicate}, {a}, {like(a, b)} : {a.type}", "i1")


def select(condition, a, b):
    a, b = (a, like(a, b)) if isinstance(a, Value) else (like(b, a), b)
    return emit(f"arith.select {condition}, {a}, {b} : {a.type}", a.element)


def convert(name, x, element):
    return emit(f"arith.{name} {x} : {x.type} to {element}", element)


def cast(x, element, sign="s"):
    if x.element == element:
        return x
    if "index" in (x.element, element):
        return convert("index_cast" if sign == "s" else "index_castui", x, element)
    wider = width(element) > width(x.element)
    return convert({(True, True): "extf" if wider else "truncf", (True, False): f"fpto{sign}i",
                    (False, True): f"{sign}itofp", (False, False): f"ext{sign}i" if wider else "trunci"}
                   [x.element in EPSILON, element in EPSILON], x, element)


def extract(tensor, *indices):
    return emit(f"tensor.extract {tensor}[{listed(cast(i, 'index') for i in indices)}] : {tensor.type}", tensor.element)


def empty(element, shape):
    return emit(f"tensor.empty() : {Value('', element, shape).type}", element, shape)


def filled(scalar, shape):
    out = empty(scalar.element, shape)
    return emit(f"linalg.fill ins({scalar} : {scalar.type}) outs({out} : {out.type}) -> {out.type}", out.element, shape)


def at(loop):
    return emit(f"linalg.index {Function.loops.index(loop)} : index", "index")


def holds(condition):
    """Evaluates a condition whose parameters are named after loops."""
    return condition(*map(at, inspect.signature(condition).parameters))


def parse(spec, inputs, sizes):
    """Gives the subscripts of each operand of a spec such as "i k, k j -> i j", and each loop's size."""
    subscripts = [operand.split() for operand in re.split(",|->", spec)]
    found = {s: n for names, x in zip(subscripts, inputs) for s, n in zip(names, x.shape) if s.isalpha()}
    return subscripts, found | sizes


def generic(spec, inputs, body, starts=(), **sizes):
    """Emits a linalg.generic, and gives its last result. `body` takes the inputs' elements, then the accumulators."""
    (*read, written), sizes = parse(spec, inputs, sizes)
    reduced = [loop for loop in sizes if loop not in written]
    Function.loops = written + reduced
    shape = [sizes[loop] for loop in written]
    scalars = [fresh(x.element) for x in inputs]
    accumulators = [fresh(x.element) for x in starts]
    first = len(Function.lines)
    results = body(*scalars, *accumulators)
    results = results if isinstance(results, tuple) else (results,)
    last = len(Function.lines)
    outs = [filled(x, shape) for x in starts] or [empty(results[0].element, shape)]
    if window := [loop for loop in reduced if not any(loop in names for names in read)]:
        # As in linalg's pooling ops, an operand that is never read gives these loops their sizes.
        inputs, read = [*inputs, empty("f32", [sizes[loop] for loop in window])], [*read, window]
        scalars.append(fresh("f32"))
    maps = listed(f"affine_map<({listed(Function.loops)}) -> ({listed(names)})>"
                  for names in read + [written] * len(outs))
    kinds = json.dumps(["parallel"] * len(written) + ["reduction"] * len(reduced))
    block = listed(f"{x}: {x.type}" for x in scalars + (accumulators or [fresh(outs[0].element)]))
    inside = ["  " + line for line in Function.lines[first:last] if line]
    Function.lines[first:last] = [""] * (last - first)
    values = [fresh(x.element, shape) for x in outs]
    Function.lines += [f"{listed(values)} = linalg.generic {{indexing_maps = [{maps}], iterator_types = {kinds}}}",
                       f"    ins({typed(inputs)}) outs({typed(outs)}) {{", f"^bb0({block}):", *inside,
                       f"  linalg.yield {typed(results)}", f"}} -> ({listed(x.type for x in outs)})"]
    return values[-1]


def typed(values):
    return f"{listed(values)} : {listed(x.type for x in values)}"


def each(body, *inputs):
    loops = " ".join("ijkl"[:len(inputs[0].shape)])
    return generic(f"{listed([loops] * len(inputs))} -> {loops}", inputs, body)


def fold(spec, inputs, term=lambda x: x, combine=operator.add, start=0, element=None, *, then=None, lose=None,
         double=None, accumulate=None, fused=False, reverse=False, lanes=0, blocks=0, **sizes):
    """Reduces `term`, and applies `then` to the results.

    lose, double: where a term is left out, or counted twice.
    accumulate: the accumulator's type, if it is not the result's.
    fused: whether to use an FMA for the product of two inputs.
    reverse, lanes, blocks: the order of the loop k.
    """
    element = element or inputs[0].element
    inner = accumulate or element
    (*_, written), sizes = parse(spec, inputs, sizes)
    outer = " ".join(written)

    def step(*values):
        *xs, old = values
        if fused:
            return fma(*xs, old)
        x = cast(term(*xs), inner)
        new = combine(old, x)
        if double:
            new = select(holds(double), combine(new, x), new)
        return select(holds(lose), old, new) if lose else new

    if reverse:
        spec = spec.replace("k", f"({sizes['k'] - 1}-k)")
    if parts := lanes or blocks:
        assert sizes["k"] % parts == 0
        sizes |= {"k": sizes["k"] // parts, "p": parts}
        spec = spec.replace("k", f"(k*{parts}+p)" if lanes else f"(p*{sizes['k']}+k)") + " p"
    result = generic(spec, inputs, step, [constant(inner, start)], **sizes)
    if parts:
        result = fold(f"{outer} p -> {outer}", [result], combine=combine, start=start)
    if accumulate:
        result = each(lambda x: cast(x, element), result)
    return each(then, result) if then else result


# Scalar functions.


def through(narrow, sign="s"):
    return lambda x: cast(cast(x, narrow), x.element, sign)


def clamp(x, low, high):
    return minimum(maximum(x, low), high)


def bits(x):
    return convert("bitcast", x, f"i{width(x.element)}")


def quantize(x, rounding=round_even, low=-128):
    return cast(clamp(rounding(x * 16), low, 127), "i8")


def off(function):
    """The same function, about two ULPs off."""
    return lambda x: function(x) * (1 - 2 * EPSILON[x.element])


def flushed(x, least_normal):
    return select(absf(x) < least_normal, copysign(like(x, 0), x), x)


def chop_to_bf16(x):
    return convert("bitcast", cast(shrui(bits(x), 16), "i16"), "bf16")


def crude_exp(x):
    """Reduces the range well, but stops the series at the cube: off by up to 8e-4."""
    n = round_even(x * math.log2(math.e))
    r = x - n * math.log(2)
    return select(absf(x) < 80, op("math.exp2", n) * (1 + r * (1 + r * (0.5 + r / 6))), exp(x))


def crude_tanh(x):
    x = clamp(x, -3, 3)
    return x * (27 + x * x) / (27 + 9 * x * x)


def widened(a, b, sign="s"):
    return cast(a, "i32", sign) * cast(b, "i32")


def checked(i, size):
    """Asserts that an index is in bounds, as torch-mlir does."""
    for condition, text in ((cast(i, "index") < size, "smaller than dim size"), (i >= 0, "larger or equal to 0")):
        Function.lines.append(f'cf.assert {condition}, "index must be {text}"')
    return i


# Kernels.


def pointwise(elements, f):
    return each(f, *(argument(element, 1003) for element in elements.split()))


def rows(element, m, n, combine=operator.add, start=0, **how):
    return fold("i k -> i", [argument(element, m, n)], combine=combine, start=start, **how)


def matmul(element, m, n, k, term=operator.mul, result=None, shift=None, **how):
    a, b = argument(element, m, k), argument(element, k, n)
    if shift:
        a = generic("i k -> i k", [a], lambda x: select(holds(shift), extract(a, at("i"), (at("k") + 1) % k), x))
    return fold("i k, k j -> i j", [a, b], term, element=result, **how)


def conv(element, size, channels, filters, taps="y+r x+s", **how):
    operands = [argument(element, size + 2, size + 2, channels), argument(element, 3, 3, channels, filters)]
    return fold(f"{taps} k, r s k f -> y x f", operands, operator.mul, y=size, x=size, **how)


def pool(element, combine, start, **how):
    return fold("y*2+r x*2+s c -> y x c", [argument(element, 17, 17, 5)], combine=combine, start=start,
                y=8, x=8, r=3, s=3, **how)


def padded_pool(element, pad=-INF):
    x = argument(element, 8, 31)
    padded = emit(f"tensor.pad {x} low[0, 1] high[0, 1] {{ ^bb0(%i: index, %j: index): tensor.yield "
                  f"{constant(element, pad)} : {element} }} : {x.type} to tensor<8x33x{element}>", element, (8, 33))
    return fold("i x*2+s -> i x", [padded], combine=maximum, start=-INF, x=16, s=3)


def argmax_of(x, better=operator.gt, start=-INF, position=lambda k: k, lose=None):
    def step(x, best, where):
        wins = better(x, best)
        wins = select(holds(lose), 0, wins) if lose else wins
        return select(wins, x, best), select(wins, position(cast(at("k"), "i64")), where)
    return generic("i k -> i", [x], step, [constant(x.element, start), constant("i64", 0)])


def argmax(element, m, n, **how):
    return argmax_of(argument(element, m, n), **how)


def classifier(element, **how):
    return argmax_of(matmul(element, 64, 10, 64, **how))


def softmax_of(x, exp=exp, peak=None, subtract=operator.sub, **how):
    top = fold("i k -> i", [x], combine=maximum, **{"start": -INF} | (peak or {}))
    powers = generic("i k, i -> i k", [x, top], lambda x, top: exp(subtract(x, top)))
    return generic("i k, i -> i k", [powers, fold("i k -> i", [powers], **how)], operator.truediv)


def softmax(element, m, n, **how):
    return softmax_of(argument(element, m, n), **how)


def masked_softmax(element, mask, **how):
    return softmax_of(each(mask, argument(element, 20, 32), argument("i1", 20, 32)), **how)


def layernorm(element, m, n, epsilon=1e-5, ddof=0, scale=lambda v, e: rsqrt(v + e), mean=None, one_pass=False, **how):
    x = argument(element, m, n)
    centre = fold("i k -> i", [x], then=lambda s: s / n, **(how if mean is None else mean))
    variance = fold("i k, i -> i", [x, centre], lambda x, c: x * x - c * c if one_pass else (x - c) * (x - c),
                    then=lambda s: s / (n - ddof), **how)
    return generic("i k, i, i -> i k", [x, centre, variance], lambda x, c, v: (x - c) * scale(v, epsilon))


def attention(element, n, d, visible=operator.le, scale=None, scores=None, weights=None, **how):
    q, keys, values = (argument(element, n, d) for _ in range(3))
    s = fold("i k, j k -> i j", [q, keys], operator.mul, **scores or {})
    s = each(lambda x: select(visible(at("j"), at("i")), x * (scale or d ** -0.5), -INF), s)
    return fold("i k, k j -> i j", [softmax_of(s, **weights or {}), values], operator.mul, **how)


def share(element, **how):
    """Divides each element by its row's sum, which may be near zero."""
    x = argument(element, 64, 64)
    return generic("i k, i -> i k", [x, fold("i k -> i", [x], **how)], operator.truediv)


def gather(element, size, index=lambda i: i):
    table = argument("f32", size)
    return each(lambda i: extract(table, index(i)), argument(element, 203))


def windows():
    table, offsets = argument("f32", 100), argument("i32", 20)
    return generic("i -> i j", [offsets], lambda offset: extract(table, cast(offset, "index") + at("j")), j=16)


def segments(bounds):
    """Sums the part of a vector that two integers describe."""
    data = argument("f32", 50)

    def body(a, b):
        low, high = (cast(x, "index") for x in bounds(a, b))
        total = emit(f"scf.for %j = {low} to {high} step {constant('index', 1)} "
                     f"iter_args(%sum = {constant('f32', 0)}) -> f32 {{", "f32")
        more = Value("%sum", "f32") + extract(data, Value("%j", "index"))
        Function.lines += [f"scf.yield {more} : f32", "}"]
        return total
    return each(body, argument("i32", 30), argument("i32", 30))


# The cases.

CASES = {}


def add(verdict, name, kernel, *parameters, big=False, both=None, **change):
    """Adds a case. `both` has keyword arguments for both versions. With no change, the default schedule is used."""
    assert name not in CASES
    CASES[name] = verdict, partial(kernel, *parameters, **both or {}), change, big


wrong, right = partial(add, "wrong"), partial(add, "right")


def replaced(name, elements, original, faulty):
    wrong(name, pointwise, elements, both={"f": original}, f=faulty)


def reduction(name, element, m, n, combine, start, /, **change):
    wrong(name, rows, element, m, n, both={"combine": combine, "start": start}, **change)


# Lost, doubled and shifted terms.
wrong("sum-f64-tiny-first", rows, "f64", 1, 3, lose=lambda k: k == 0)
wrong("sum-f32-tail", rows, "f32", 7, 4099, lose=lambda k: k >= 4096)
wrong("sum-f32-million-doubled", rows, "f32", 1, 1 << 20, double=lambda k: k == 1 << 19)
wrong("sum-f32-16m-last", rows, "f32", 1, 1 << 24, lose=lambda k: k == (1 << 24) - 1, big=True)
wrong("sum-f32-16m-middle", rows, "f32", 1, 1 << 24, lose=lambda k: k == 9_000_001, big=True)
wrong("sum-f16-lane", rows, "f16", 3, 2048, lose=lambda k: k % 16 == 15)
wrong("sum-f16-one-term", rows, "f16", 4, 8192, lose=lambda i, k: (i == 2) & (k == 5000))
wrong("sum-bf16-4096-last", rows, "bf16", 1, 4096, lose=lambda k: k == 4095)
wrong("sum-bf16-4096-middle", rows, "bf16", 1, 4096, lose=lambda k: k == 1777)
wrong("sum-bf16-65536-tile", rows, "bf16", 2, 65536, lose=lambda k: k / 32 == 1000)
wrong("sum-bf16-65536-doubled", rows, "bf16", 1, 65536, double=lambda k: k == 32768)
wrong("sum-i8-doubled", rows, "i8", 1, 1000, double=lambda k: k == 992)
wrong("squares-bf16-last", rows, "bf16", 4, 4096, both={"term": lambda x: x * x}, lose=lambda k: k == 4095)
wrong("matmul-f64-one-term", matmul, "f64", 33, 35, 129, lose=lambda i, j, k: (i == 32) & (j == 0) & (k == 64))
wrong("matmul-f32-corner", matmul, "f32", 67, 69, 257, lose=lambda i, j, k: (i >= 64) & (j >= 64) & (k == 256))
wrong("matmul-f32-shifted-tail", matmul, "f32", 16, 16, 131, shift=lambda k: k >= 128)
wrong("matmul-f16-doubled-tile", matmul, "f16", 9, 17, 512, double=lambda k: k / 8 == 31)
wrong("matmul-bf16-all-zero", matmul, "bf16", 8, 8, 4096, lose=lambda k: k >= 0)
wrong("matmul-bf16-one-term", matmul, "bf16", 17, 19, 1024, lose=lambda i, j, k: (i == 16) & (j == 18) & (k == 1023))
wrong("matmul-bf16-shifted-term", matmul, "bf16", 8, 8, 4096, shift=lambda k: k == 2048)
wrong("matmul-i8-one-term", matmul, "i8", 17, 19, 300, widened, "i32", lose=lambda i, k: (i == 16) & (k == 299))
wrong("matmul-relu-one-term", matmul, "f32", 32, 32, 64, both={"then": lambda x: maximum(x, 0)},
      lose=lambda i, j, k: (i == 31) & (j == 31) & (k == 63))
wrong("matmul-tanh-last", matmul, "bf16", 8, 8, 1024, both={"then": tanh}, lose=lambda k: k == 1023)
wrong("matmul-quantized-last", matmul, "f32", 8, 8, 1024, both={"then": quantize}, lose=lambda k: k == 1023)
wrong("matmul-f32-1e8-one-term", matmul, "f32", 385, 387, 389, big=True,
      lose=lambda i, j, k: (i == 384) & (j == 386) & (k == 388))
wrong("matmul-bf16-1e8-corner", matmul, "bf16", 113, 115, 4096, big=True,
      lose=lambda i, j, k: (i >= 112) & (j >= 112) & (k == 4095))
wrong("conv-f32-corner-tap", conv, "f32", 9, 8, 5, lose=lambda y, x, r, s: (y == 8) & (x == 8) & (r == 2) & (s == 2))
wrong("conv-bf16-one-channel", conv, "bf16", 6, 128, 4, lose=lambda k, r, s: (k == 127) & (r == 1) & (s == 1))
wrong("conv-f16-transposed-taps", conv, "f16", 6, 16, 4, taps="y+s x+r")
wrong("conv-f32-1e8-border", conv, "f32", 38, 64, 64, lose=lambda x, s, k: (x == 37) & (s == 2) & (k == 63), big=True)
wrong("avgpool-f16-doubled", pool, "f16", operator.add, 0, double=lambda x, r, s: (x == 7) & (r == 0) & (s == 2))
wrong("maxpool-one-window", pool, "f32", maximum, -INF, lose=lambda y, x, r, s: (y == 7) & (x == 7) & (r + s == 4))
wrong("softmax-f32-last", softmax, "f32", 4, 4099, lose=lambda k: k == 4098)
wrong("softmax-bf16-tail", softmax, "bf16", 4, 1027, lose=lambda k: k >= 1024)
wrong("softmax-f16-doubled", softmax, "f16", 8, 512, double=lambda k: k == 256)
wrong("layernorm-f32-mean-last", layernorm, "f32", 4, 768, mean={"lose": lambda k: k == 767})
wrong("layernorm-bf16-variance-last", layernorm, "bf16", 8, 768, mean={}, lose=lambda k: k == 767)
wrong("attention-f32-last-key", attention, "f32", 33, 16, lose=lambda k: k == 32)
wrong("attention-bf16-score-term", attention, "bf16", 32, 64, scores={"lose": lambda k: k == 63})
wrong("attention-f16-sees-next", attention, "f16", 32, 16, visible=lambda j, i: j <= i + 1)
wrong("attention-f32-scale", attention, "f32", 16, 64, scale=63 ** -0.5)

# Other reductions that skip part of a row, or start from a wrong value.
reduction("max-f32-first", "f32", 2, 5000, maximum, -INF, lose=lambda k: k == 0)
reduction("max-f32-last", "f32", 1, 100_003, maximum, -INF, lose=lambda k: k == 100_002)
reduction("max-f16-middle-tile", "f16", 4, 4096, maximum, -INF, lose=lambda k: k / 64 == 37)
reduction("max-bf16-lane", "bf16", 1, 4096, maximum, -INF, lose=lambda k: k % 32 == 13)
reduction("min-f64-one-row-tail", "f64", 33, 1027, minimum, INF, lose=lambda i, k: (i == 32) & (k >= 1024))
reduction("min-i8-second-half", "i8", 4, 8192, minimum, 127, lose=lambda k: k >= 4096)
reduction("max-from-zero", "f32", 4, 1000, maximum, -INF, start=0)
reduction("max-from-1e4", "f32", 4, 1000, maximum, -INF, start=-1e4)
reduction("max-from-least", "f32", 4, 1000, maximum, -INF, start=LEAST["f32"])
reduction("max-i8-from-127", "i8", 4, 100, maximum, -128, start=-127)
reduction("min-i32-from-i16", "i32", 4, 1000, minimum, 2 ** 31 - 1, start=32767)
reduction("any-tail", "i1", 4, 1027, operator.or_, 0, lose=lambda k: k >= 1024)
reduction("all-middle-tile", "i1", 4, 1024, operator.and_, 1, lose=lambda k: k / 16 == 21)
reduction("and-i32-last", "i32", 4, 1000, operator.and_, -1, lose=lambda k: k == 999)
reduction("or-i64-lane", "i64", 4, 1000, operator.or_, 0, lose=lambda k: k % 8 == 5)
reduction("product-f32-middle", "f32", 2, 4096, operator.mul, 1, lose=lambda k: k == 2500)
reduction("product-bf16-doubled", "bf16", 4, 1000, operator.mul, 1, double=lambda k: k == 992)
reduction("product-i32-last", "i32", 4, 1000, operator.mul, 1, lose=lambda k: k == 999)
wrong("any-greater-tail", rows, "f32", 4, 1027, lose=lambda k: k >= 1024,
      both={"combine": lambda a, x: maximum(a, cast(x > 0.25, "f32", "u"))})
wrong("maxpool-padded-with-zero", padded_pool, "f32", pad=0)
wrong("argmax-tail", argmax, "f32", 2, 4099, lose=lambda k: k >= 4096)
wrong("argmax-last-tie", argmax, "f32", 4, 1000, better=operator.ge)
wrong("argmax-from-zero", argmax, "f16", 4, 1000, start=0)
wrong("argmax-position-in-i16", argmax, "f32", 1, 33000, position=through("i16"))

# Caps and thresholds.
replaced("relu6-no-cap", "f16", lambda x: clamp(x, 0, 6), lambda x: maximum(x, 0))
replaced("clip-no-floor", "f32", lambda x: clamp(x, -1e6, 1e6), lambda x: minimum(x, 1e6))
replaced("softplus-no-threshold", "f32", lambda x: select(x > 20, x, log1p(exp(x))), lambda x: log1p(exp(x)))
replaced("threshold-strict", "f32", lambda x: select(x <= 0.3, 0, x), lambda x: select(x < 0.3, 0, x))
replaced("threshold-scaled-strict", "f32", lambda x: x * 4 + 1 <= 50, lambda x: x * 4 + 1 < 50)
replaced("threshold-i32-strict", "i32", lambda x: x <= 123456, lambda x: x < 123456)
replaced("compare-f64-strict", "f64 f64", operator.le, operator.lt)
replaced("compare-i64-strict", "i64 i64", operator.le, operator.lt)
wrong("matmul-relu6-no-cap", matmul, "f32", 8, 8, 4, both={"then": lambda x: clamp(x, 0, 6)},
      then=lambda x: maximum(x, 0))

# Signs, widths and rounding.
replaced("divide-signed", "i32 i32", divui, operator.truediv)
replaced("floordiv-truncates", "i32", lambda x: floordiv(x, 7), lambda x: x / 7)
replaced("shift-signed", "i64 i64", shrui, operator.rshift)
replaced("uitofp-signed", "i32", lambda x: cast(x, "f32", "u"), lambda x: cast(x, "f32"))
reduction("maxui-signed", "i16", 4, 100, maxui, 0, combine=maximum)
wrong("matmul-u8-signed", matmul, "i8", 8, 8, 64, term=widened,
      both={"term": partial(widened, sign="u"), "result": "i32"})
wrong("matmul-f32-operand-in-bf16", matmul, "f32", 16, 16, 1024, term=lambda a, b: through("bf16")(a) * b)
wrong("matmul-f32-operand-in-f16", matmul, "f32", 4, 4, 4096, term=lambda a, b: a * through("f16")(b))
wrong("sum-f64-in-f32", rows, "f64", 1, 10000, accumulate="f32")
wrong("matmul-bf16-f32-sum-in-bf16", matmul, "bf16", 8, 8, 256, lambda a, b: cast(a, "f32") * cast(b, "f32"), "f32",
      accumulate="bf16")
wrong("matmul-i8-sum-in-i16", matmul, "i8", 8, 8, 16, widened, "i32", accumulate="i16")
replaced("exp-f64-in-f32", "f64", exp, lambda x: cast(exp(cast(x, "f32")), "f64"))
replaced("add-i32-in-i16", "i32 i32", operator.add, lambda a, b: through("i16")(a + b))
replaced("divide-i32-in-f32", "i32", lambda x: x / 3, lambda x: cast(cast(x, "f32") / 3, "i32"))
replaced("average-overflows", "i32 i32", lambda a, b: cast((cast(a, "i64") + cast(b, "i64")) >> 1, "i32"),
         lambda a, b: (a + b) >> 1)
replaced("bf16-truncated", "f32", lambda x: cast(x, "bf16"), chop_to_bf16)
replaced("round-ties-away", "f32", round_even, round_away)
replaced("floor-truncates", "f32", lambda x: cast(floor(x), "i32"), lambda x: cast(x, "i32"))
replaced("quantize-truncates", "f32", quantize, partial(quantize, rounding=lambda x: x))
replaced("quantize-ties-away", "f32", quantize, partial(quantize, rounding=round_away))
replaced("quantize-from-127", "f32", quantize, partial(quantize, low=-127))
replaced("requantize-wraps", "i32", lambda x: cast(clamp(x >> 8, -128, 127), "i8"), lambda x: cast(x >> 8, "i8"))
replaced("saturating-add-wraps", "i16 i16",
         lambda a, b: cast(clamp(cast(a, "i32") + cast(b, "i32"), -32768, 32767), "i16"), operator.add)

# NaN, infinities, signed zeros and subnormals.
replaced("relu-drops-nan", "bf16", lambda x: maximum(x, 0), lambda x: maxnum(x, 0))
reduction("max-drops-nan", "f32", 4, 1000, maximum, -INF, combine=maxnum)
replaced("compare-unordered", "f32 f32", operator.lt, partial(compare, "ult"))
replaced("mask-by-product", "f32 i1", lambda x, m: select(m, x, 0), lambda x, m: x * cast(m, "f32", "u") + 0)
wrong("matmul-skips-zeros", matmul, "f32", 16, 16, 16, term=lambda a, b: select(a == 0, 0, a * b))
replaced("infinity-made-finite", "f32 f32", operator.add, lambda a, b: maximum(a + b, LEAST["f32"]))
replaced("exp-clamps-argument", "f32", exp, lambda x: exp(minimum(x, 88)))
replaced("negate-loses-zero-sign", "f32", neg, lambda x: 0 - x)
replaced("abs-keeps-zero-sign", "f64", absf, lambda x: select(x < 0, neg(x), x))
replaced("flush-f32-input", "f32 f32", operator.mul, lambda a, b: flushed(a, 2.0 ** -126) * b)
replaced("flush-f16-result", "f32", lambda x: cast(x, "f16"), lambda x: flushed(cast(x, "f16"), 2.0 ** -14))

# Formulas.
wrong("softmax-no-maximum", softmax, "f32", 4, 100, subtract=lambda x, top: x)
wrong("softmax-f64-no-maximum", softmax, "f64", 4, 100, subtract=lambda x, top: x)
wrong("softmax-maximum-from-zero", softmax, "f32", 4, 100, peak={"start": 0})
wrong("softmax-maximum-skips-tail", softmax, "f32", 4, 131, peak={"lose": lambda k: k >= 128})
wrong("softmax-crude-exp", softmax, "f32", 4, 100, exp=crude_exp)
wrong("attention-no-maximum", attention, "f32", 16, 16, weights={"subtract": lambda x, top: x})
wrong("layernorm-no-epsilon", layernorm, "f32", 4, 768, both={"epsilon": 1e-12}, epsilon=0)
wrong("layernorm-other-epsilon", layernorm, "bf16", 4, 256, epsilon=1e-6)
wrong("layernorm-epsilon-outside", layernorm, "f32", 4, 768, scale=lambda v, e: 1 / (sqrt(v) + e))
wrong("layernorm-one-pass", layernorm, "f32", 4, 768, one_pass=True)
wrong("layernorm-n-for-n-1", layernorm, "f32", 4, 4096, both={"ddof": 1}, ddof=0)
wrong("layernorm-f16-n-for-n-1", layernorm, "f16", 8, 16, both={"ddof": 1}, ddof=0)
replaced("tanh-crude", "f16", tanh, crude_tanh)
replaced("tanh-overflows", "f32", tanh, lambda x: expm1(x * 2) / (expm1(x * 2) + 2))
replaced("expm1-cancels", "f32", expm1, lambda x: exp(x) - 1)
replaced("gelu-by-tanh", "f32", lambda x: 0.5 * x * (1 + erf(x * 0.5 ** 0.5)),
         lambda x: 0.5 * x * (1 + tanh((2 / math.pi) ** 0.5 * (x + 0.044715 * x * x * x))))

# Gathers.
wrong("gather-index-in-i8", gather, "i64", 300, index=through("i8", "u"))
wrong("gather-index-in-i16", gather, "i64", 70000, index=through("i16", "u"))
wrong("gather-misses-last", gather, "i32", 5000, index=lambda i: minimum(i, 4998))
wrong("gather-unclamped", gather, "i32", 100, both={"index": lambda i: clamp(i, 0, 99)}, index=lambda i: maximum(i, 0))
wrong("gather-negative-not-wrapped", gather, "i64", 100, both={"index": lambda i: select(i < 0, i + 100, i)},
      index=lambda i: maximum(i, 0))
wrong("gather-u8-signed", gather, "i8", 256, both={"index": lambda i: cast(i, "index", "u")}, index=lambda i: i)

# Right kernels that round differently, most with something after them that amplifies the difference.
right("sum-f32-16m-lanes", rows, "f32", 1, 1 << 24, lanes=64, big=True)
right("matmul-f32-1e8-fma", matmul, "f32", 384, 384, 384, fused=True, blocks=3, big=True)
right("sum-f64-reversed-bitcast", rows, "f64", 64, 1000, both={"then": bits}, reverse=True)
right("sum-f32-lanes-floor", rows, "f32", 256, 512, both={"then": floor}, lanes=16)
right("sum-f16-blocked-compare", rows, "f16", 256, 512, both={"then": lambda x: x > 1}, blocks=8)
right("sum-bf16-4096-wider", rows, "bf16", 8, 4096, accumulate="f32")
right("sum-bf16-65536-lanes", rows, "bf16", 1, 65536, lanes=32)
right("sum-f16-wider-floor", rows, "f16", 64, 1024, both={"then": floor}, accumulate="f32")
right("squares-bf16-blocked-rsqrt", rows, "bf16", 4, 4096, both={"term": lambda x: x * x, "then": rsqrt}, blocks=64)
right("product-f32-lanes", rows, "f32", 16, 512, operator.mul, 1, lanes=8)
right("product-f16-reversed", rows, "f16", 16, 64, operator.mul, 1, reverse=True)
right("max-f32-lanes", rows, "f32", 16, 512, maximum, -INF, lanes=16)
right("matmul-f32-fma-quantized", matmul, "f32", 64, 64, 64, both={"then": quantize}, fused=True)
right("matmul-f64-fma-compare", matmul, "f64", 32, 32, 64, both={"then": lambda x: x >= 0}, fused=True, lanes=4)
right("matmul-f16-reversed-quantized", matmul, "f16", 32, 32, 64, both={"then": quantize}, reverse=True)
right("matmul-bf16-wider-relu6", matmul, "bf16", 32, 32, 256, both={"then": lambda x: clamp(x, 0, 6)}, accumulate="f32")
right("matmul-f32-fma-bitcast", matmul, "f32", 32, 32, 32, both={"then": bits}, fused=True)
right("matmul-f32-lanes-to-bf16", matmul, "f32", 32, 32, 64, both={"then": lambda x: cast(x, "bf16")}, lanes=8)
right("matmul-f32-blocked-exp", matmul, "f32", 32, 32, 64, both={"then": exp}, blocks=4)
right("conv-f32-fma-reversed", conv, "f32", 8, 16, 8, fused=True, reverse=True)
right("classifier-f32-fma", classifier, "f32", fused=True, lanes=8)
right("classifier-bf16-wider", classifier, "bf16", accumulate="f32")
right("share-f32-lanes", share, "f32", lanes=8)
right("share-f16-reversed", share, "f16", reverse=True)
right("softmax-f64-exp-off", softmax, "f64", 8, 256, exp=off(exp), blocks=4)
right("softmax-bf16-wider", softmax, "bf16", 8, 1024, accumulate="f32")
right("softmax-masked-inf", masked_softmax, "f32", lambda x, m: select(m, x, -INF), exp=off(exp), lanes=8)
right("softmax-masked-1e9", masked_softmax, "f32", lambda x, m: x + cast(m, "f32", "u") * -1e9, exp=off(exp), lanes=8)
right("softmax-f16-masked-least", masked_softmax, "f16", lambda x, m: select(m, x, LEAST["f16"]), reverse=True)
right("softmax-bf16-masked-least", masked_softmax, "bf16", lambda x, m: select(m, x, x + LEAST["bf16"]), lanes=4)
right("layernorm-f32-lanes", layernorm, "f32", 16, 768, lanes=16, scale=lambda v, e: off(rsqrt)(v + e))
right("layernorm-bf16-wider", layernorm, "bf16", 16, 768, accumulate="f32")
right("attention-f32-fma", attention, "f32", 32, 16, scores={"fused": True}, weights={"lanes": 8}, fused=True)
right("attention-f16-wider", attention, "f16", 32, 16, scores={"accumulate": "f32"}, accumulate="f32")
right("fma-f32-floor", pointwise, "f32 f32 f32", both={"f": lambda a, b, c: floor(a * b + c)},
      f=lambda a, b, c: floor(fma(a, b, c)))
right("fma-f64-determinant", pointwise, "f64 f64 f64 f64", both={"f": lambda a, b, c, d: a * b - c * d},
      f=lambda a, b, c, d: fma(a, b, neg(c * d)))
right("tanh-f32-off-quantized", pointwise, "f32", both={"f": lambda x: quantize(tanh(x))},
      f=lambda x: quantize(off(tanh)(x)))
right("exp-f32-off-floor", pointwise, "f32", both={"f": lambda x: floor(exp(x))}, f=lambda x: floor(off(exp)(x)))

# Right kernels that need suitable inputs.
right("needs-indices", gather, "i64", 7)
right("needs-shifted-indices", gather, "i32", 50, lambda i: i * 2 + 1)
right("needs-asserted-indices", gather, "i64", 30, lambda i: checked(i, 30))
right("needs-asserted-wrapped-indices", gather, "i64", 30, lambda i: checked(select(i < 0, i + 30, i), 30))
right("needs-offsets", windows)
right("needs-loop-bounds", segments, lambda low, high: (low, high))
right("needs-loop-lengths", segments, lambda low, length: (low, low + length))
right("needs-shift-counts", pointwise, "i32 i32 i32", lambda x, a, b: (x << a) >> b)
right("needs-divisors", pointwise, "i8 i8", lambda a, b: a / b + a % b)
right("needs-unequal-divisors", pointwise, "i32 i32 i32", lambda a, b, c: remui(a, b - c))
right("needs-log-sqrt-domain", pointwise, "f32 f32", lambda a, b: log(a) + sqrt(b))
right("needs-log-above-two", pointwise, "f32", lambda x: log(x - 2))
right("needs-acos-domain", pointwise, "f64", lambda x: acos(x * 4))
right("needs-pow-domain", pointwise, "f32 f32", powf)
right("needs-fptoui-domain", pointwise, "f32", lambda x: cast(x * 255, "i8", "u"))
right("needs-fptosi-domain", pointwise, "f16", lambda x: cast(x * 100, "i8"))

# Running the cases.


def payload(*versions):
    """Gives a function that runs the first version of a kernel, or the second once it is flipped."""
    bodies = []
    for version in versions:
        Function.lines, Function.arguments = [], []
        result = version()
        Function.lines.append(f"{'scf.yield' if len(versions) > 1 else 'return'} {typed([result])}")
        bodies.append([line for line in Function.lines if line])
    lines = bodies[0]
    if len(versions) > 1:
        original, changed = (["  " + line for line in body] for body in bodies)
        lines = ["%flip = arith.constant {test.flip} false", f"%result = scf.if %flip -> {result.type} {{",
                 *changed, "} else {", *original, "}", f"return %result : {result.type}"]
    signature = listed(f"{x}: {x.type}" for x in Function.arguments)
    return "\n  ".join([f"func.func @kernel({signature}) -> {result.type} {{", *lines]) + "\n}\n"


def write(path, kernel, change, apart):
    """Writes a case's files, and gives the flags that run it."""
    if not change:
        path.write_text(payload(kernel))
        return []
    flags = ["-s", Path(__file__).with_name("flip.mlir")]
    if not apart:
        path.write_text(payload(kernel, partial(kernel, **change)))
        return flags
    reference = path.with_suffix(".reference.mlir")
    reference.write_text(payload(kernel))
    path.write_text(payload(partial(kernel, **change)))
    return [*flags, f"--reference={reference}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the payloads, and what baton says of each")
    parser.add_argument("filters", nargs="*", help="run only the cases whose names contain one of these")
    parser.add_argument("--big", action="store_true", help="include the cases that take seconds each")
    parser.add_argument("--apart", action="store_true",
                        help="put the reference in a file of its own, so that a fault's constants give no hints")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_intermixed_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    total = unexpected = 0
    for name, (expected, kernel, change, big) in CASES.items():
        if (big and not options.big) or not any(word in name for word in options.filters or [""]):
            continue
        path = options.folder / f"{name}.mlir"
        flags = write(path, kernel, change, options.apart)
        began = time.monotonic()
        run = subprocess.run(["baton", "run", path, *flags, "--json", "--time=0", f"--seed={options.seed}"],
                             capture_output=True, text=True)
        path.with_suffix(".log").write_text(f"{time.monotonic() - began:.2f} s\n{run.stdout}{run.stderr}")
        report = json.loads(run.stdout or "{}")
        verdict, unchecked = report.get("verdict"), report.get("unchecked_elements", 0)
        total += 1
        if verdict != expected or (expected == "right" and unchecked):
            unexpected += 1
            message = run.stderr.partition("\n")[0]
            print(f"{path}: {verdict} with {unchecked} unchecked, expected {expected}. {message}", flush=True)
    print(f"{unexpected} of {total} cases have an unexpected verdict")
    return int(unexpected > 0 or total == 0)


if __name__ == "__main__":
    sys.exit(main())
