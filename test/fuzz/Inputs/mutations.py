"""Makes mutants of scheduled MLIR: copies in which one line has a mistake that a wrong schedule could make.

A rule is a pattern for a site in a line, and a function that returns the line's replacement, or None.
"""
import collections
import dataclasses
import random
import re

from elements import FLOATS

VALUE = r"%\w+(?:#\d+)?"
TYPE = r"(?:tensor|vector|memref)<(?:[^<>]|<[^<>]*>)*>|\b(?:index|i\d+|b?f\d+)\b"
NUMBER = r"0x[0-9A-F]+|-?\d+(?:\.\d+(?:[eE][-+]\d+)?)?|true|false"
NARROWER = {"f64": ["f32", "f16"], "f32": ["f16", "bf16"], "f16": ["f8E5M2"],
            "i64": ["i32", "i16"], "i32": ["i16", "i8"], "i16": ["i8"], "i8": ["i4"]}

RULES = collections.defaultdict(list)


@dataclasses.dataclass
class Mutant:
    kind: str
    text: str
    before: str
    after: str


def indent(line):
    return len(line) - len(line.lstrip())


def element_of(type_):
    return re.match(r"(?:\w+<(?:[\d?]+x)*)?(\w+)", type_)[1]


def with_element(type_, element):
    return re.sub(rf"{element_of(type_)}(?=>?$)", element, type_)


def is_float(type_):
    return element_of(type_) in map(str, FLOATS)


def listed_types(line):
    return re.findall(TYPE, line.partition(" -> ")[2])


def results(line):
    """The names and types of an op's results, where its first line tells them."""
    found = re.match(r" *(%\w+)(?::(\d+))? = ([\w.]+)", line)
    if not found:
        return []
    name, count, op = found.groups()
    types = re.findall(TYPE, line)
    if count:
        return [(f"{name}#{position}", type_) for position, type_ in enumerate(listed_types(line))]
    if op.startswith("affine."):
        return [(name, "index")]
    if not types:
        return []
    if op.endswith(".dim"):
        return [(name, "index")]
    if op.startswith("arith.cmp"):
        return [(name, with_element(types[-1], "i1"))]
    if op in ("tensor.extract", "memref.load"):
        return [(name, element_of(types[-1]))]
    return [(name, types[0 if op in ("vector.extract", "math.fpowi") else -1])]


def arguments(line):
    """The names and types of the block arguments that a line declares."""
    if "scf.for " in line:
        return list(zip(re.findall(r"(%arg\d+) = ", line), ["index"] + listed_types(line)))
    return re.findall(rf"(%\w+): ({TYPE})", line)


@dataclasses.dataclass
class Site:
    """The first group of a match in one line."""
    lines: list
    at: int
    found: re.Match
    rng: random.Random

    @property
    def line(self):
        return self.lines[self.at]

    @property
    def text(self):
        return self.found[1]

    def replace(self, text):
        return self.line[:self.found.start(1)] + text + self.line[self.found.end(1):]

    def compute(self, *ops):
        """Replaces the site by the last of some new ops, whose results are %m0, %m1 and so on."""
        lines = [f"{' ' * indent(self.line)}%m{position} = {op}" for position, op in enumerate(ops)]
        return "\n".join(lines + [self.replace(f"%m{len(ops) - 1}")])

    def visible(self):
        """The types of the values in scope, nearest first. The printer's indentation shows the regions."""
        types, depth, encloses = {}, indent(self.line), False
        for line in reversed(self.lines[:self.at]):
            if indent(line) < depth:
                depth, encloses = indent(line), True
            if indent(line) == depth:
                types.update(arguments(line) if encloses else results(line))
                encloses &= line.lstrip().startswith(("^", "}"))
        return types


def rule(kind, pattern, where=""):
    """Adds a rule whose sites are the matches of `pattern`, in the lines that match `where`."""
    def add(change):
        RULES[kind].append((re.compile(where), re.compile(pattern), change))
        return change
    return add


def confuse(kind, groups, pattern=r"\b(?:arith|math)\.({})\b"):
    """Adds a rule that takes a word for another of its group."""
    groups = [group.split() for group in groups]

    @rule(kind, pattern.format("|".join(word for group in groups for word in group)))
    def change(site):
        return site.replace(site.rng.choice(
            [word for group in groups if site.text in group for word in group if word != site.text]))


def constant(type_, number):
    literal = f"{number}.0" if is_float(type_) else str(number)
    return f"arith.constant {f'dense<{literal}>' if '<' in type_ else literal} : {type_}"


def shift(site, amounts=(1, -1)):
    amount = site.rng.choice(amounts)
    if site.text.isdigit():
        return site.replace(str(abs(int(site.text) + amount)))
    if site.text == "%c0":
        amount = abs(amount)
    return site.compute(constant("index", amount), f"arith.addi {site.text}, %m0 : index")


def reset(site):
    """Starts from a constant, as if an accumulator's value had been lost."""
    type_ = site.visible().get(site.text)
    if type_ and not re.search(r"\?|memref", type_):
        return site.compute(constant(type_, site.rng.choice([0, 1])))


# Loop bounds. A step only grows, or the loop might not end.

rule("bound", rf"scf\.for %\w+ = ({VALUE})")(shift)
rule("bound", rf" step ({VALUE})", where=r"scf\.for ")(lambda site: shift(site, [1]))
rule("bound", r"(?<=[( ])(\d+)(?=[,)])", where=r"scf\.forall ")(shift)


@rule("bound", rf" to ({VALUE}) step ({VALUE})")
def move_upper_bound(site):
    """One less seldom matters to a tiled loop, so a whole trip goes instead."""
    return site.compute(f"arith.subi {site.text}, {site.found[2]} : index") if site.rng.random() < 0.6 else shift(site)


# Masks and padding.

rule("mask", rf"(?<=[a-z,] )({VALUE})(?=,| :)", where=r"vector\.create_mask")(shift)
rule("mask", r"(?<=[\[ ])(\d+)(?=[,\]])", where=r"vector\.constant_mask")(shift)
rule("mask", rf"transfer_(?:read .*\], {VALUE}|write .*\])(, {VALUE})")(lambda site: site.replace(""))
rule("mask", r"\b(false)\b", where=r"in_bounds")(lambda site: site.replace("true"))
rule("mask", rf"tensor\.yield ({VALUE})")(reset)
rule("mask", rf"padding_value\(({VALUE})")(reset)


@rule("mask", r"(vector\.(?:create|constant)_mask .*) :")
def enable_all_lanes(site):
    return site.replace("arith.constant dense<true>")


@rule("mask", rf"transfer_read [^]]*\], ({VALUE})", where=r"vector\.mask |\], %\w+, %|false|^(?!.*in_bounds)")
def change_padding(site):
    """Only a read that is masked, or may be out of bounds, uses its padding."""
    if type_ := site.visible().get(site.text):
        return site.compute(constant(type_, 1))


# Offsets.

INDICES = rf"(?<=[\[ ])({VALUE}|\d+)(?=[,\]])"


def shift_index(site):
    """Only a value's first list has offsets. Sizes and strides follow it."""
    head = site.line[:site.found.start()]
    if head.count("[") != 1 or "]" in head:
        return None
    if site.text == "0" and (slice_ := re.search(r"\] \[(.*?)\] .* : (.*)", site.line)):
        # The verifier would refuse to move a slice along a dimension that it fills.
        whole = re.findall(TYPE, slice_[2])[-1 if "insert" in head else 0]
        dimension = head.rpartition("[")[2].count(",")
        if slice_[1].split(", ")[dimension] == whole.partition("<")[2].split("x")[dimension]:
            return None
    # No op may be added beside a parallel insert.
    return None if "parallel_insert" in head and not site.text.isdigit() else shift(site)


rule("offset", INDICES, where=r"tensor\.\w+_slice|memref\.subview")(shift_index)
rule("offset", INDICES, where=r"vector\.transfer_")(shift_index)
rule("offset", INDICES, where=r"tensor\.(extract|insert) |memref\.(load|store) ")(shift_index)


@rule("offset", r"(?<=[\[ ])(\d+)(?=[,\]])", where=r"vector\.(extract|insert|shuffle) ")
def take_other_lane(site):
    return None if "vector<1x" in site.line else shift(site, [-1])


@rule("offset", r"(#map\d*)\b(?! =)")
def change_map(site):
    """Changes a copy, as other ops may share the alias."""
    alias = next(line for line in site.lines if line.startswith(f"{site.text} = "))
    inputs, outputs = re.search(r"affine_map<(.*) -> \((.*)\)>", alias).groups()
    outputs = outputs.split(", ")
    first, second = site.rng.randrange(len(outputs)), site.rng.randrange(len(outputs))
    if "affine." in site.line:
        outputs[first] += site.rng.choice([" + 1", " - 1"])
    else:
        outputs[first], outputs[second] = outputs[second], outputs[first]
    changed = f"affine_map<{inputs} -> ({', '.join(outputs)})>"
    return None if changed in alias else site.replace(changed)


# Operands. The bounds of loops and the sizes of buffers are left alone, as data could make them huge.

@rule("operand", rf"({VALUE}, {VALUE})(?= :)",
      where=r"arith\.(sub|\w*div|rem|sh|select|cmp\w [osu][lg])|vector\.(fma|from_elements)|scf\.yield")
def swap_operands(site):
    first, second = site.text.split(", ")
    types = site.visible()
    return site.replace(f"{second}, {first}") if types.get(first) == types.get(second) else None


@rule("operand", rf"({VALUE})", where=r"^(?!.*(scf\.for|func\.func|\^bb|prefetch|\.dim |\.empty|alloc|affine\.))")
def replace_operand(site):
    types = site.visible()
    type_ = types.get(site.text)
    # Indices are offsets, and a read's scalar is padding.
    if not type_ or type_ == "index" or "transfer_read" in site.line and "<" not in type_:
        return None
    others = [name for name in types if types[name] == type_ and name != site.text]
    return site.replace(site.rng.choice(others[:4])) if others else None


# Initial values and other constants.

rule("constant", rf"linalg\.fill .*?ins\(({VALUE})")(reset)
rule("constant", rf"outs\(({VALUE})", where=r"linalg\.(reduce|\w*mat|dot|\w*conv|pool)|\"reduction\"")(reset)
rule("constant", rf"vector\.(?:fma {VALUE}|contract .*}} {VALUE}|\w*reduction <\w+>), {VALUE}, ({VALUE})")(reset)


@rule("constant", rf"%arg\d+ = ({VALUE})(?=[,)])", where=r"iter_args")
def reset_accumulator(site):
    """A loop overwrites most of the tensors that it carries."""
    return None if site.visible().get(site.text, "tensor").startswith("tensor") else reset(site)


@rule("constant", rf"(?<=[ <\[])({NUMBER})(?=[,>\]]| :|$)", where=r"arith\.constant (?!.* : index$)")
def change_literal(site):
    name = site.line.split()[0]
    uses = re.compile(rf"{name}\b")
    if all("transfer_read" in line for line in site.lines[site.at + 1:] if uses.search(line)):
        return None  # It is only padding.
    if site.text in ("true", "false"):
        return site.replace("true" if site.text == "false" else "false")
    # Hexadecimal is for infinities and NaN.
    if site.text.startswith("0x"):
        return site.replace("0.0")
    number = (float if "." in site.text else int)(site.text)
    number += -1 if number > 0 else 1
    return site.replace(f"{number:e}" if "." in site.text else str(number))


# Casts.

confuse("cast", ["extsi extui", "sitofp uitofp", "fptosi fptoui", "index_cast index_castui"])
confuse("cast", ["floor ceil trunc round roundeven"])


@rule("cast", rf"arith\.truncf {VALUE}() :")
def change_rounding(site):
    return site.replace(site.rng.choice([" toward_zero", " upward", " downward"]))


@rule("cast", rf"({VALUE})(?=,| :| into)",
      where=r"= (arith\.(?!constant)|math\.|vector\.fma|tensor\.insert )|^[^{]*transfer_write|linalg\.yield")
def narrow(site):
    """A round trip through a narrower type."""
    wide = site.visible().get(site.text)
    if not wide or wide.startswith(("tensor", "memref")) or element_of(wide) not in NARROWER:
        return None
    small = with_element(wide, site.rng.choice(NARROWER[element_of(wide)]))
    down, up = ("truncf", "extf") if is_float(wide) else ("trunci", "extsi")
    return site.compute(f"arith.{down} {site.text} : {wide} to {small}", f"arith.{up} %m0 : {small} to {wide}")


# Combining ops.

confuse("combiner", ["addf subf mulf", "addi subi muli", "andi ori xori", "divf mulf"])
confuse("combiner", ["maximumf minimumf", "maxnumf minnumf", "maxsi minsi", "maxui minui"])
confuse("combiner", ["maximumf maxnumf", "minimumf minnumf"])
confuse("combiner", ["maxsi maxui", "minsi minui", "divsi divui floordivsi ceildivsi", "ceildivsi ceildivui",
                     "remsi remui", "shrsi shrui"])
confuse("combiner", ["eq ne", "slt sle sgt", "sgt sge", "ult ule ugt", "ugt uge", "slt ult", "sle ule", "sgt ugt",
                     "sge uge"], r"arith\.cmpi ({}),")
confuse("combiner", ["oeq one", "ueq une", "olt ole ogt", "ogt oge", "ult ule ugt", "ugt uge", "ord uno", "oeq ueq",
                     "one une", "olt ult", "ole ule", "ogt ugt", "oge uge"], r"arith\.cmpf ({}),")
confuse("combiner", ["add mul", "and or xor", "maxsi minsi maxui minui", "maximumf minimumf maxnumf minnumf"],
        r"(?:reduction |vector\.kind)<({})>")
confuse("combiner", ["add sub mul", "max min"], r"linalg\.({}) ")


def mutate(kind, lines, rng):
    """Draws the rule before the site, so that rules with few sites are tried as often as others."""
    for where, pattern, change in rng.sample(RULES[kind], len(RULES[kind])):
        sites = [Site(lines, at, found, rng) for at, line in enumerate(lines) if where.search(line)
                 for found in pattern.finditer(line)]
        rng.shuffle(sites)
        for site in sites:
            after = change(site)
            if after and after != site.line:
                text = "\n".join(lines[:site.at] + [after] + lines[site.at + 1:])
                return Mutant(kind, text, site.line, after)
    return None


def draw(seed, text):
    """Yields a mutant of each kind that applies to `text`, in random order."""
    rng, lines = random.Random(f"mutants {seed}"), text.split("\n")
    for kind in rng.sample(list(RULES), len(RULES)):
        if mutant := mutate(kind, lines, rng):
            yield mutant
