"""What arith and math ops compute. Each asks for a redraw where its result is undefined or could be rounded."""
import numpy as np

from elements import I1
from graph import require


def exact(element, data):
    require(~np.isfinite(data) | ((np.abs(data) <= element.limit) & (data == np.rint(data))))
    return data


def maximum(a, b):
    """IEEE's, in which -0 is less than +0."""
    return np.where(a == b, np.where(np.signbit(a), b, a), np.maximum(a, b))


def minimum(a, b):
    return -maximum(-a, -b)


def round_away(data):
    return np.copysign(np.floor(np.abs(data) + 0.5), data)


ROUNDINGS = {"to_nearest_even": np.rint, "downward": np.floor, "upward": np.ceil, "toward_zero": np.trunc,
             "to_nearest_away": round_away}


def round_to(element, data, mode="to_nearest_even"):
    # Targets reach the 16-bit types through f32, and must not round twice on the way.
    require(~np.isfinite(data) | (np.abs(data) <= (2.0 ** 24 if element.bits == 16 else 2.0 ** 52)))
    fraction, exponent = np.frexp(data)
    rounded = np.ldexp(ROUNDINGS[mode](np.ldexp(fraction, element.precision)), exponent - element.precision)
    if element.name == "f16":
        overflows = np.isfinite(rounded) & (np.abs(rounded) > 65504)
        require(mode == "to_nearest_even" or ~overflows)
        rounded = np.where(overflows, np.copysign(np.inf, rounded), rounded)
    return rounded


FLOAT = {"addf": np.add, "subf": np.subtract, "mulf": np.multiply, "divf": np.divide, "remf": np.fmod,
         "maximumf": maximum, "minimumf": minimum, "maxnumf": np.fmax, "minnumf": np.fmin}
SIGNED = {"addi": np.add, "subi": np.subtract, "muli": np.multiply, "andi": np.bitwise_and, "ori": np.bitwise_or,
          "xori": np.bitwise_xor, "maxsi": np.maximum, "minsi": np.minimum, "shli": np.left_shift,
          "shrsi": np.right_shift, "remsi": np.fmod, "floordivsi": np.floor_divide,
          "divsi": lambda a, b: (a - np.fmod(a, b)) // b, "ceildivsi": lambda a, b: a // b + (a % b != 0)}
UNSIGNED = {"maxui": np.maximum, "minui": np.minimum, "shrui": np.right_shift, "divui": np.floor_divide,
            "remui": np.remainder, "ceildivui": lambda a, b: a // b + (a % b != 0).astype(np.uint64)}
DIVISIONS = ["divsi", "remsi", "floordivsi", "ceildivsi", "divui", "remui", "ceildivui"]
SHIFTS = ["shli", "shrsi", "shrui"]


def binary(g, name, element, a, b):
    if name in FLOAT:
        require(name != "divf" or not g.loose_zeros or b != 0)
        g.loose_zeros |= name in ("maxnumf", "minnumf")
        result = FLOAT[name](a, b)
        return exact(element, result) if name in ("addf", "subf", "mulf", "divf") else result
    if name in DIVISIONS:
        require((b != 0) & ((a != element.least) | (b != -1)))
    if name in SHIFTS:
        require((b >= 0) & (b < element.bits))
    if name in UNSIGNED:
        return element.wrap(UNSIGNED[name](element.unsigned(a), element.unsigned(b)))
    return element.wrap(SIGNED[name](a, b))


ORDERS = {"eq": np.equal, "ne": np.not_equal, "lt": np.less, "le": np.less_equal, "gt": np.greater,
          "ge": np.greater_equal}
FLOAT_PREDICATES = [sign + order for sign in "ou" for order in ORDERS] + ["ord", "uno"]
INTEGER_PREDICATES = ["eq", "ne"] + [sign + order for sign in "su" for order in ("lt", "le", "gt", "ge")]


def compare(predicate, element, a, b):
    if element.is_float:
        unordered = np.isnan(a) | np.isnan(b)
        ordered = ORDERS[predicate[1:]](a, b) if predicate[1:] in ORDERS else predicate == "ord"
        return I1.wrap(np.where(unordered, predicate[0] == "u", ordered))
    if predicate[0] == "u":
        a, b = element.unsigned(a), element.unsigned(b)
    return I1.wrap(ORDERS[predicate[-2:]](a, b))


def combiners(element):
    if element.is_float:
        return ["addf"] * 6 + ["maximumf", "maximumf", "minimumf", "maxnumf", "minnumf", "mulf", "subf"]
    return ["addi"] * 5 + ["muli", "andi", "ori", "xori", "maxsi", "minsi", "maxui", "minui", "subi"]


def reduce(g, name, element, init, terms):
    """Folds the last axis of `terms` into `init`, if every order and grouping gives the same."""
    if name in ("subf", "subi"):
        name, terms = name.replace("sub", "add"), -terms
    terms = np.concatenate([np.asarray(init)[..., None], terms], axis=-1)
    if element.is_float:
        sizes = np.where(np.isfinite(terms), np.abs(terms), 0)
        require(name != "addf" or sizes.sum(-1) <= element.limit)
        require(name != "mulf" or np.maximum(sizes, 1).prod(-1) <= element.limit)
        # Partial sums may start from either zero.
        g.loose_zeros |= name == "addf"
    while terms.shape[-1] > 1:
        half = terms.shape[-1] // 2
        pairs = binary(g, name, element, terms[..., :half], terms[..., half:2 * half])
        terms = np.concatenate([pairs, terms[..., 2 * half:]], axis=-1)
    return terms[..., 0]
