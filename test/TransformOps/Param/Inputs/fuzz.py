"""Prints scripts of seeded random expressions, with the results that Python gives them."""
import math
import operator
import random
import sys

rng = random.Random(22)
PARAMS = {"%a": [7], "%b": [-3], "%list": [5, -2, 0, 9, 5], "%none": [], "%big": [2**62]}
LET, SELECT, OR, AND, NOT, COMPARE, SUM, PRODUCT, UNARY, ATOM = range(10)


def checked(values):
    if any(not -2**63 <= value < 2**63 for value in values):
        raise OverflowError
    return [int(value) for value in values]


def scalar(values):
    (value,) = values
    return value


def each(function):
    def apply(*lists):
        size = scalar({len(values) for values in lists} - {1} or {1})
        return checked([function(*(v[0] if len(v) == 1 else v[i] for v in lists)) for i in range(size)])
    return apply


def fold(function, value):
    def apply(values):
        result = [value]
        for element in values:
            result = checked([function(result[0], element)])
        return result
    return apply


def demand(condition):
    if not condition:
        raise ValueError
    return True


def short(length):
    """Long lists are left to the test of the limits."""
    if length > 200:
        raise MemoryError
    return True


def replace(values, indices, new):
    demand(len(new) in (1, len(indices)))
    result = list(values)
    for position, index in enumerate(indices):
        result[index] = new[position % len(new)]
    return result


def count(*arguments):
    bounds = [scalar(argument) for argument in arguments]
    short(max(map(abs, bounds)))
    return list(range(*bounds))


OPERATORS = [
    ("+", SUM, each(operator.add)), ("-", SUM, each(operator.sub)), ("*", PRODUCT, each(operator.mul)),
    ("/", PRODUCT, each(operator.floordiv)), ("%", PRODUCT, each(operator.mod)),
    ("==", COMPARE, each(operator.eq)), ("!=", COMPARE, each(operator.ne)), ("<", COMPARE, each(operator.lt)),
    ("<=", COMPARE, each(operator.le)), (">", COMPARE, each(operator.gt)), (">=", COMPARE, each(operator.ge)),
    ("in", COMPARE, lambda a, b: [int(x in b) for x in a]),
    ("not in", COMPARE, lambda a, b: [int(x not in b) for x in a])]
FUNCTIONS = [
    ("abs", 1, each(abs)), ("mod", 2, each(operator.mod)), ("gcd", 2, each(math.gcd)),
    ("ceildiv", 2, each(lambda a, b: -(-a // b))), ("roundup", 2, each(lambda a, b: a + -a % b)),
    ("rounddown", 2, each(lambda a, b: a - a % b)),
    ("clamp", 3, each(lambda x, low, high: demand(low <= high) and sorted([x, low, high])[1])),
    ("pow2floor", 1, each(lambda x: demand(x > 0) and 1 << x.bit_length() - 1)),
    ("pow2ceil", 1, each(lambda x: demand(x > 0) and 1 << (x - 1).bit_length())),
    ("min", 1, lambda x: [min(x)]), ("max", 1, lambda x: [max(x)]), ("min", 2, each(min)), ("max", 3, each(max)),
    ("argmin", 1, lambda x: [x.index(min(x))]), ("argmax", 1, lambda x: [x.index(max(x))]),
    ("sum", 1, fold(operator.add, 0)), ("product", 1, fold(operator.mul, 1)), ("len", 1, lambda x: [len(x)]),
    ("any", 1, lambda x: [int(any(x))]), ("all", 1, lambda x: [int(all(x))]), ("equal", 2, lambda a, b: [int(a == b)]),
    ("sort", 1, sorted), ("reverse", 1, lambda x: x[::-1]), ("unique", 1, lambda x: list(dict.fromkeys(x))),
    ("where", 1, lambda x: [i for i, value in enumerate(x) if value]), ("replace", 3, replace),
    ("repeat", 2, lambda x, n: demand(scalar(n) >= 0) and short(n[0]) and x * n[0]),
    ("divisors", 1, lambda n: short(scalar(n)) and [d for d in range(1, n[0] + 1) if n[0] % d == 0]),
    ("range", 1, count), ("range", 2, count), ("range", 3, count)]


def generate(depth, names, least=LET):
    """An expression's text, with only the parentheses that it needs, and a function from variables to its value."""
    level, text, value = generate_leaf(names) if depth == 0 or rng.random() < 0.1 else generate_node(depth - 1, names)
    return (text if level >= least else f"({text})"), value


def generate_leaf(names):
    name = rng.choice([*names, *names, *PARAMS, *[None] * 6])
    if name:
        return ATOM, name, lambda env: env[name]
    number = rng.randint(0, 12)
    return ATOM, str(number), lambda env: [number]


def generate_node(depth, names):
    def child(least=LET, extra=()):
        return generate(depth, [*names, *extra], least)

    kind = rng.choice(["operator"] * 5 + ["call"] * 6 + "list - not and or ? index slice for let".split())
    if kind == "operator":
        symbol, level, apply = rng.choice(OPERATORS)
        (a, f), (b, g) = child(level + (level == COMPARE)), child(level + 1)
        return level, f"{a} {symbol} {b}", lambda env: apply(f(env), g(env))
    if kind in ("call", "list"):
        name, arity, apply = rng.choice(FUNCTIONS) if kind == "call" else ("", rng.randint(0, 3), lambda *x: sum(x, []))
        parts = [child() for _ in range(arity)]
        text = ", ".join(part for part, _ in parts)
        return ATOM, f"{name}({text})" if name else f"[{text}]", lambda env: apply(*(f(env) for _, f in parts))
    if kind in ("-", "not"):
        level, apply = (UNARY, operator.neg) if kind == "-" else (NOT, operator.not_)
        a, f = child(level)
        return level, f"{kind} {a}", lambda env: each(apply)(f(env))
    if kind in ("and", "or"):
        level, join = (AND, all) if kind == "and" else (OR, any)
        (a, f), (b, g) = child(level), child(level + 1)

        def logic(env):
            left = f(env)
            decided = len(left) == 1 and bool(left[0]) == (kind == "or")
            return [int(kind == "or")] if decided else each(lambda *x: join(x))(left, g(env))
        return level, f"{a} {kind} {b}", logic
    if kind == "?":
        (c, test), (a, f), (b, g) = child(OR), child(), child(SELECT)

        def select(env):
            mask = test(env)
            return (f if mask[0] else g)(env) if len(mask) == 1 else each(
                lambda m, x, y: x if m else y)(mask, f(env), g(env))
        return SELECT, f"{c} ? {a} : {b}", select
    if kind == "index":
        (a, f), (b, g) = child(ATOM), child()
        return ATOM, f"{a}[{b}]", lambda env: list(map(f(env).__getitem__, g(env)))
    if kind == "slice":
        a, f = child(ATOM)
        bounds = [rng.choice([None, rng.randint(-7, 7)]) for _ in range(3)]
        text = ":".join("" if bound is None else str(bound) for bound in bounds)
        return ATOM, f"{a}[{text}]", lambda env: f(env)[slice(*bounds)]
    name = rng.choice("xyz")
    (a, f), (b, g) = child(SUM), child(extra=name)
    if kind == "let":
        return LET, f"let {name} = {a} in {b}", lambda env: g(env | {name: f(env)})
    c, test = child(extra=name)
    return ATOM, f"[{b} for {name} in {a} if {c}]", lambda env: [
        y for x in f(env) if scalar(test(env | {name: [x]})) for y in g(env | {name: [x]})]


def script(*lines):
    params = ", ".join(PARAMS) + " = transform.baton.eval " + ", ".join(f'"{value}"' for value in PARAMS.values())
    return "\n".join(["module attributes {transform.with_named_sequence} {",
                      "transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {",
                      params, *lines, "transform.yield", "}", "}"])


def sample():
    """Checks of expressions that have a value, and scripts of those that have none."""
    good, bad = [], []
    while len(good) < 4000:
        text, value = generate(rng.randint(1, 4), [])
        try:
            literals = ["-9223372036854775807 - 1" if x == -2**63 else str(x) for x in value(PARAMS)]
            good.append(f'transform.baton.require "equal([{text}], [{", ".join(literals)}])"')
        except MemoryError:
            pass
        except (ArithmeticError, IndexError, ValueError):
            bad.append(script("// expected-error @below {{, in }}", f'%r = transform.baton.eval "{text}"'))
    return good, bad[:150]


def damaged():
    for _ in range(300):
        text = list(generate(3, [])[0])
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(text) + 1)
            text[at:at + rng.randint(0, 2)] = [rng.choice([*"()[],:?%#-=1 ", "", " in ", " for ", "let ", "\\00"])]
        yield script(f'%r = transform.baton.eval "{"".join(text)}"')


MODES = {"valid": lambda: [script(*sample()[0])], "failing": lambda: sample()[1], "damaged": damaged}
print("\n// -----\n".join(MODES[sys.argv[1]]()))
