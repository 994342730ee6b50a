"""Random payloads of every kind that the default schedule knows, and some that it does not."""
import string

EXTENTS = [1, 1, 2, 3, 4, 5, 7, 8, 13, 16, 17, 24, 31, 32, 33, 49, 64, 67, 100, 131]


class Payload:
    """A function made of generics. Tensors are (name, loops, type); an extent is named by a letter."""

    def __init__(self, rng, element):
        self.rng, self.element = rng, element
        self.extents, self.dynamic = {}, set()
        self.arguments, self.lines, self.count = [], [], 0
        self.may_be_dynamic = rng.random() < 0.25

    def extent(self, size=None, limit=200):
        letter = string.ascii_letters[len(self.extents)]
        if size is None:
            size = 0 if self.rng.random() < 0.01 else self.rng.choice([n for n in EXTENTS if n <= limit])
        if self.may_be_dynamic and self.rng.random() < 0.6:
            self.dynamic.add(letter)
        self.extents[letter] = size
        return letter

    def type(self, tensor):
        _, dims, element = tensor
        return "tensor<" + "".join("?x" if d in self.dynamic else f"{self.extents[d]}x" for d in dims) + element + ">"

    def emit(self, text):
        self.count += 1
        self.lines.append(f"%v{self.count} = {text}")
        return f"%v{self.count}"

    def argument(self, dims, element=None):
        self.arguments.append((f"%a{len(self.arguments)}", "".join(dims), element or self.element))
        return self.arguments[-1]

    def size(self, dim):
        for tensor in self.arguments:
            if dim in tensor[1]:
                position = self.emit(f"arith.constant {tensor[1].index(dim)} : index")
                return self.emit(f"tensor.dim {tensor[0]}, {position} : {self.type(tensor)}")
        self.dynamic.discard(dim)
        return None

    def empty(self, dims, element=None):
        sizes = [s for s in [self.size(d) for d in dims if d in self.dynamic] if s]
        tensor = (None, "".join(dims), element or self.element)
        return (self.emit(f"tensor.empty({', '.join(sizes)}) : {self.type(tensor)}"), *tensor[1:])

    def constant(self, value, element=None):
        element = element or self.element
        return self.emit(f"arith.constant {float(value) if is_float(element) else int(value)} : {element}")

    def filled(self, dims, value, element=None):
        out = self.empty(dims, element)
        scalar, kind = self.constant(value, out[2]), self.type(out)
        return (self.emit(f"linalg.fill ins({scalar} : {out[2]}) outs({out[0]} : {kind}) -> {kind}"), *out[1:])

    def generic(self, inputs, out, body, access=None, loops=None):
        """`body` has lines over %x0, %x1, ... and %acc, and defines %y."""
        access = access or {}
        operands = [*inputs, out]
        loops = loops or list(dict.fromkeys(out[1] + "".join(t[1] for t in inputs)))
        maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(access.get(d, d) for d in t[1])})>"
                         for t in operands)
        kinds = ", ".join('"parallel"' if d in out[1] else '"reduction"' for d in loops)
        ins = f"ins({', '.join(t[0] for t in inputs)} : {', '.join(map(self.type, inputs))})" if inputs else ""
        arguments = ", ".join([f"%x{i}: {t[2]}" for i, t in enumerate(inputs)] + [f"%acc: {out[2]}"])
        return (self.emit(
            f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} {ins} "
            f"outs({out[0]} : {self.type(out)}) {{\n^bb0({arguments}):\n" + "\n".join(body)
            + f"\nlinalg.yield %y : {out[2]}\n}} -> {self.type(out)}"), *out[1:])

    def shuffled(self, dims):
        dims = list(dims)
        if self.rng.random() < 0.35:
            self.rng.shuffle(dims)
        return "".join(dims)

    def text(self, results):
        signature = ", ".join(f"{t[0]}: {self.type(t)}" for t in self.arguments)
        types = ", ".join(map(self.type, results))
        return (f"func.func @kernel({signature}) -> ({types}) {{\n" + "\n".join(self.lines)
                + f"\nreturn {', '.join(t[0] for t in results)} : {types}\n}}\n")

    def shapes(self):
        """For --shape: those of the dynamic arguments."""
        return ["x".join(str(self.extents[d]) for d in t[1]) for t in self.arguments if self.dynamic & set(t[1])]


def is_float(element):
    return element[0] != "i"


def arith(name, element):
    names = {"add": ("addf", "addi"), "sub": ("subf", "subi"), "mul": ("mulf", "muli"),
             "max": ("maximumf", "maxsi"), "min": ("minnumf", "minsi")}
    return "arith." + names[name][not is_float(element)]


def binary(p, name, a, b, dims=None):
    body = [f"%y = {arith(name, a[2])} %x0, %x1 : {a[2]}"]
    return p.generic([a, b], p.empty(dims or a[1], a[2]), body)


def epilogue(p, tensor):
    for _ in range(p.rng.choice([0, 0, 1, 2])):
        other = p.argument(p.shuffled(d for d in tensor[1] if p.rng.random() < 0.6), tensor[2])
        tensor = binary(p, p.rng.choice(["add", "mul", "max", "sub"]), tensor, other, p.shuffled(tensor[1]))
    return tensor


def multiply(p, a, b, dims, **keywords):
    wide = "i32" if a[2] == "i8" else a[2]
    start = p.rng.choice(["zero", "zero", "zero", "argument", "bias"]) if dims else "zero"
    if start == "zero":
        out = p.filled(dims, 0, wide)
    elif start == "argument":
        out = p.argument(dims, wide)
    else:
        out = p.generic([p.argument(dims[-1], wide)], p.empty(dims, wide),
                        [f"%y = {arith('add', wide)} %x0, %x0 : {wide}"])
    body, names = [], ["%x0", "%x1"]
    if wide != a[2]:
        body, names = [f"%w{i} = arith.extsi %x{i} : i8 to i32" for i in (0, 1)], ["%w0", "%w1"]
    body += [f"%t = {arith('mul', wide)} {names[0]}, {names[1]} : {wide}",
             f"%y = {arith('add', wide)} %acc, %t : {wide}"]
    return p.generic([a, b], out, body, **keywords)


def contraction(p):
    batch, m, n, k = ("".join(p.extent(limit=limit) for _ in range(p.rng.choice(counts))) for counts, limit in
                      [([0, 0, 1], 5), ([0, 1, 1, 1, 2], 67), ([0, 1, 1, 1], 131), ([1, 1, 1, 2], 49)])
    a, b = p.argument(p.shuffled(batch + m + k)), p.argument(p.shuffled(batch + k + n))
    return [epilogue(p, multiply(p, a, b, p.shuffled(batch + m + n)))]


def windowed(p):
    kind = p.rng.choice(["convolution", "convolution", "depthwise", "pooling"])
    n, c = p.extent(limit=2), p.extent(limit=33)
    outer, window, image, access = "", "", "", {}
    for limit in [5, 33]:
        stride, dilation = p.rng.choice([1, 1, 2, 3]), p.rng.choice([1, 1, 2])
        o, w = p.extent(p.rng.randint(1, limit)), p.extent(p.rng.choice([1, 2, 3, 3, 5]))
        i = p.extent((p.extents[o] - 1) * stride + (p.extents[w] - 1) * dilation + 1 + p.rng.randrange(stride))
        p.dynamic -= {o, w, i}
        outer, window, image, access[i] = outer + o, window + w, image + i, f"{o} * {stride} + {w} * {dilation}"
    channels_last = p.rng.random() < 0.6

    def layout(space, channel):
        return n + space + channel if channels_last else n + channel + space

    if p.rng.random() < 0.3 and min(p.extents[d] for d in image) > 2:
        small = p.argument(layout("".join(p.extent(p.extents[d] - 2) for d in image), c))
        p.dynamic -= set(small[1]) - {n, c}
        x = (None, layout(image, c), p.element)
        pads = ", ".join(str(int(d in image)) for d in x[1])
        x = (p.emit(f"tensor.pad {small[0]} low[{pads}] high[{pads}] {{\n^bb0(%i: index, %j: index, %k: index, "
                    f"%l: index):\ntensor.yield {p.constant(0)} : {p.element}\n}} : {p.type(small)} to {p.type(x)}"),
             *x[1:])
    else:
        x = p.argument(layout(image, c))
    if kind == "convolution":
        f = p.extent(limit=67)
        w = p.argument(p.rng.choice([window + c + f, f + c + window, f + window + c]))
        out = multiply(p, x, w, layout(outer, f), access=access, loops=list(layout(outer, f) + window + c))
    elif kind == "depthwise":
        w = p.argument(window + c if channels_last else c + window)
        out = multiply(p, x, w, layout(outer, c), access=access, loops=list(layout(outer, c) + window))
    else:
        body = [f"%y = {arith(p.rng.choice(['max', 'add']), p.element)} %acc, %x0 : {p.element}"]
        out = p.generic([x, p.empty(window)], p.filled(layout(outer, c), -100), body, access,
                        list(layout(outer, c) + window))
    return [epilogue(p, out)]


def reduce(p, x, kept, name, start):
    return p.generic([x], p.filled(kept, start, x[2]), [f"%y = {arith(name, x[2])} %x0, %acc : {x[2]}"])


def reduction(p):
    dims = "".join(p.extent() for _ in range(p.rng.randint(1, 3)))
    kept = p.shuffled(p.rng.sample(dims, p.rng.randrange(len(dims))))
    x = p.argument(dims)
    total = reduce(p, x, kept, p.rng.choice(["add", "max", "min"]), p.rng.choice([0, 1]))
    if p.rng.random() < 0.5:
        return [epilogue(p, total)]
    centred = binary(p, "sub", x, total)
    scaled = binary(p, "mul", centred, reduce(p, centred, kept, "max", 0))
    return [scaled, total] if p.rng.random() < 0.3 else [scaled]


def softmax_of(p, x, dim):
    out, kind = p.empty(x[1]), p.type(x)
    return (p.emit(f"linalg.softmax dimension({dim}) ins({x[0]} : {kind}) outs({out[0]} : {kind}) -> {kind}"), *x[1:])


def softmax(p):
    x = p.argument(p.extent() for _ in range(p.rng.randint(1, 3)))
    return [epilogue(p, softmax_of(p, x, p.rng.randrange(len(x[1]))))]


def attention(p):
    b, i, j, d = p.extent(limit=3), p.extent(), p.extent(), p.extent(limit=33)
    scores = multiply(p, p.argument(b + i + d), p.argument(b + j + d), b + i + j)
    if p.rng.random() < 0.5:
        scores = binary(p, "add", scores, p.argument(i + j))
    return [multiply(p, softmax_of(p, scores, 2), p.argument(b + j + d), b + i + d)]


def layers(p):
    m, k = p.extent(), p.extent(limit=33)
    x, results = p.argument(m + k), []
    for _ in range(p.rng.randint(2, 3)):
        n = p.extent(limit=67)
        x, k = epilogue(p, multiply(p, x, p.argument(p.shuffled(k + n)), m + n)), n
        results.append(x)
    return results if p.rng.random() < 0.3 else [x]


def elementwise(p):
    x = p.argument(p.extent(limit=67) for _ in range(p.rng.randint(0, 3)))
    t = p.element
    if x[1] and p.rng.random() < 0.3:
        cast = f"%f = arith.sitofp %n : i32 to {t}" if is_float(t) else f"%f = arith.index_cast %i : index to {t}"
        body = [f"%i = linalg.index {p.rng.randrange(len(x[1]))} : index", "%n = arith.index_cast %i : index to i32",
                cast, f"%y = {arith('add', t)} %x0, %f : {t}"]
    elif is_float(t):
        body = [f"%y = math.{p.rng.choice(['exp', 'tanh', 'erf', 'absf', 'sin'])} %x0 : {t}"]
    else:
        body = [f"%d = arith.ori %x0, {p.constant(1)} : {t}", f"%y = arith.divui {p.constant(100)}, %d : {t}"]
    y = p.generic([x], p.empty(p.shuffled(x[1])), body)
    if p.rng.random() < 0.3:
        y = p.generic([p.argument(x[1], "i1"), y, x], p.empty(x[1]), [f"%y = arith.select %x0, %x1, %x2 : {t}"])
    return [epilogue(p, y)]


FLOATS = ["f32"] * 5 + ["f64", "f64", "f16", "bf16"]
KINDS = [(contraction, FLOATS + ["i8", "i8", "i32"])] * 3 + [(windowed, FLOATS + ["i8"])] * 3 + [
    (reduction, FLOATS + ["i8", "i32", "i64"]), (reduction, ["f32"]), (softmax, FLOATS), (attention, ["f32", "f64"]),
    (layers, ["f32", "f64", "i32"]), (elementwise, FLOATS + ["i8", "i32"]), (elementwise, ["f32"])]


def draw(rng):
    """A payload's text, and the flags that `baton run` needs for it."""
    kind, elements = rng.choice(KINDS)
    p = Payload(rng, rng.choice(elements))
    text = f"// {kind.__name__}\n" + p.text(kind(p))
    return text, ["--shape=" + ",".join(p.shapes())] if p.shapes() else []
