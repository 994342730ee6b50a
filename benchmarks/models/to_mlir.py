"""Prints a graph as linalg on tensors, in the idioms of torch-mlir's FX importer."""
import math
from collections.abc import Sequence
from typing import NamedTuple, TextIO

from .graph import EPSILON, Graph, Node, Shape

MINUS_INFINITY = "0xFF800000"


class Value(NamedTuple):
    name: str
    shape: Shape
    element: str = "f32"

    @property
    def type(self) -> str:
        return f"tensor<{''.join(f'{extent}x' for extent in self.shape)}{self.element}>"


def operands(values: Sequence[Value]) -> str:
    return f"{', '.join(v.name for v in values)} : {', '.join(v.type for v in values)}"


def affine_map(shape: Shape, loops: Shape) -> str:
    """Reads `shape` in `loops` by NumPy's rules of broadcasting."""
    results = [f"d{d}" if extent == loops[d] else "0" for d, extent in enumerate(shape, len(loops) - len(shape))]
    return f"affine_map<({', '.join(f'd{d}' for d in range(len(loops)))}) -> ({', '.join(results)})>"


def row_map(loops: Shape) -> str:
    """Leaves out the last of the loops."""
    return affine_map(loops, loops).replace(f", d{len(loops) - 1})>", ")>")


class Printer:
    def __init__(self) -> None:
        self.names: dict[str, str] = {}  # by the op's text, so equal ops are shared as after torch-mlir's CSE

    def op(self, text: str, shape: Sequence[int] = (), element: str = "f32") -> Value:
        """`$` stands for the type of the result."""
        result = Value("", tuple(shape), element)
        return result._replace(name=self.names.setdefault(text.replace("$", result.type), f"%{len(self.names)}"))

    def scalar(self, number: float | str, element: str = "f32") -> str:
        text = f"{number:.17e}" if element.startswith("f") and not isinstance(number, str) else number
        return self.op(f"arith.constant {text} : {element}").name

    def empty(self, shape: Sequence[int], element: str = "f32") -> Value:
        return self.op("tensor.empty() : $", shape, element)

    def fill(self, shape: Shape, number: float | str = 0, element: str = "f32") -> Value:
        value, out = self.scalar(number, element), self.empty(shape, element)
        return self.op(f"linalg.fill ins({value} : {element}) outs({out.name} : $) -> $", shape, element)

    def named(self, op: str, ins: Sequence[Value], out: Value, tail: str = "-> $") -> Value:
        return self.op(f"linalg.{op} ins({operands(ins)}) outs({out.name} : $) {tail}", out.shape)

    def generic(self, ins: Sequence[Value], outs: Sequence[Value], body: str, loops: Shape, *,
                maps: Sequence[str] = (), reduces: bool = False) -> Value:
        """The body's lines are split by `;`. It gets %a, %b... for ins and outs, and yields %y, or %y and %z."""
        values, types = [*ins, *outs], ", ".join(out.type for out in outs)
        maps = maps or [affine_map(value.shape, loops) for value in values]
        kinds = ['"parallel"'] * (len(loops) - reduces) + ['"reduction"'] * reduces
        lines = [line if " : " in line or line.startswith("cf.") else f"{line} : {ins[0].element}"
                 for line in body.split("; ") if line]
        yielded = "%a" if not body else "%y, %z" if len(outs) == 2 else "%y"
        lines.append(f"linalg.yield {yielded} : {', '.join(out.element for out in outs)}")
        return self.op(f"linalg.generic {{indexing_maps = [{', '.join(maps)}], iterator_types = [{', '.join(kinds)}]}} "
                       f"ins({operands(ins)}) outs({operands(outs)}) {{\n"
                       f"    ^bb0({', '.join(f'%{n}: {v.element}' for n, v in zip('abc', values))}):\n"
                       + "".join(f"      {line}\n" for line in lines) + f"    }} -> ({types})",
                       outs[0].shape, outs[0].element)

    def each(self, body: str, *ins: Value, shape: Shape = (), element: str = "") -> Value:
        shape = shape or ins[0].shape
        return self.generic(ins, [self.empty(shape, element or ins[0].element)], body, shape)

    def binary(self, op: str, a: Value, b: Value | float, shape: Shape = ()) -> Value:
        if isinstance(b, Value):
            return self.each(f"%y = arith.{op} %a, %b", a, b, shape=shape)
        return self.each(f"%y = arith.{op} %a, {self.scalar(b, a.element)}", a)

    def bound(self, predicate: str, x: Value, limit: float) -> Value:
        """Bounds x by a tensor of rank 0, as hardtanh does."""
        limits = self.op(f"arith.constant dense<{limit:e}> : $")
        return self.each(f"%p = arith.cmpf {predicate}, %a, %b; %y = arith.select %p, %a, %b", x, limits)

    def relu(self, x: Value) -> Value:
        zero = self.scalar(0)
        return self.each(f"%p = arith.cmpf ugt, %a, {zero}; %y = arith.select %p, %a, {zero}", x)

    def sum(self, x: Value) -> Value:
        zeros = self.fill((*x.shape[:-1], 1), 0, x.element)
        return self.generic([x], [zeros], "%y = arith.addf %a, %b", x.shape, reduces=True)

    def mean(self, x: Value) -> Value:
        return self.binary("divf", self.sum(x), x.shape[-1])

    def inverse_deviation(self, variance: Value) -> Value:
        body = f"%e = arith.truncf {self.scalar(EPSILON, 'f64')} : f64 to f32; %y = arith.addf %a, %e"
        return self.each("%y = math.rsqrt %a", self.each(body, variance))

    def reshape(self, x: Value, shape: Shape) -> Value:
        if x.shape == shape:
            return x
        short, long = sorted([x.shape, shape], key=len)
        groups: list[list[int]] = [[]]
        for d in range(len(long)):
            merged = math.prod(long[i] for i in groups[-1])
            if groups[-1] and len(groups) < len(short) and merged == short[len(groups) - 1]:
                groups.append([])
            groups[-1].append(d)
        op, sizes = ("collapse", "") if shape is short else ("expand", f" output_shape {list(shape)}")
        return self.op(f"tensor.{op}_shape {x.name} {groups}{sizes} : {x.type} into $", shape)

    def transpose(self, x: Value, order: Sequence[int]) -> Value:
        return self.named("transpose", [x], self.empty([x.shape[d] for d in order]), f"permutation = {list(order)}")

    def window(self, op: str, node: Node, x: Value, taps: Value, out: Value, border: float | str = 0) -> Value:
        if pad := node.attrs["pad"]:
            x = self.op(f"tensor.pad {x.name} low[0, 0, {pad}, {pad}] high[0, 0, {pad}, {pad}] {{\n"
                        "    ^bb0(%a: index, %b: index, %c: index, %d: index):\n"
                        f"      tensor.yield {self.scalar(border)} : f32\n    }} : {x.type} to $",
                        (*x.shape[:2], x.shape[2] + 2 * pad, x.shape[3] + 2 * pad))
        steps = f"dilations = dense<1> : vector<2xi64>, strides = dense<{node.attrs['stride']}> : vector<2xi64>"
        return self.named(f"{op} {{{steps}}}", [x, taps], out)

    def matmul(self, a: Value, b: Value) -> Value:
        shape = (*a.shape[:-1], b.shape[-1])
        if len(shape) == 2:
            return self.named("matmul", [a, b], self.fill(shape))
        a, b = (self.reshape(v, (math.prod(shape[:-2]), *v.shape[-2:])) for v in (a, b))
        return self.reshape(self.named("batch_matmul", [a, b], self.fill((a.shape[0], *shape[-2:]))), shape)

    def softmax(self, x: Value) -> Value:
        rows, last = x.shape[:-1], len(x.shape) - 1
        whole, row = affine_map(x.shape, x.shape), row_map(x.shape)
        most = self.generic([x], [self.fill(rows, MINUS_INFINITY), self.fill(rows, 0, "i64")],
                            f"%i = linalg.index {last} : index; %j = arith.index_cast %i : index to i64; "
                            "%y = arith.maximumf %a, %b; %p = arith.cmpf ogt, %a, %b; "
                            "%z = arith.select %p, %j, %c : i64",
                            x.shape, maps=[whole, row, row], reduces=True)
        powers = self.each("%y = math.exp %a", self.binary("subf", x, self.reshape(most, (*rows, 1))))
        return self.binary("divf", powers, self.sum(powers))

    def lower(self, node: Node, args: list[Value]) -> Value:
        shape, attrs = node.shape, node.attrs
        match node.op, args:
            case "input", []:
                return Value(f"%{node.name}", shape, "i64" if attrs["data"].dtype.kind == "i" else "f32")
            case "constant", []:
                return self.op(f"arith.constant dense_resource<{node.name}> : $", shape)
            case "conv" | "depthwise", [x, taps, *bias]:
                out = (self.named("broadcast", bias, self.empty(shape), "dimensions = [0, 2, 3]") if bias
                       else self.fill(shape))
                if node.op == "conv":
                    return self.window("conv_2d_nchw_fchw", node, x, taps, out)
                taps = self.op(f"tensor.collapse_shape {taps.name} [[0, 1], [2], [3]] : {taps.type} into $",
                               (shape[1], *taps.shape[2:]))
                return self.window("depthwise_conv_2d_nchw_chw", node, x, taps, out)
            case "max_pool", [x]:
                return self.window("pooling_nchw_max", node, x, self.empty([attrs["size"]] * 2),
                                   self.fill(shape, MINUS_INFINITY), MINUS_INFINITY)
            case "average_pool", [x]:
                sums = self.window("pooling_nchw_sum", node, x, self.empty([attrs["size"]] * 2), self.fill(shape))
                return self.binary("divf", sums, attrs["size"] ** 2)
            case "batch_norm", [x, scale, shift, mean, variance]:
                inverse = self.inverse_deviation(variance)
                for op, v in ("subf", mean), ("mulf", inverse), ("mulf", scale), ("addf", shift):
                    x = self.binary(op, x, self.reshape(v, (shape[1], 1, 1)))
                return x
            case "layer_norm", [x, scale, shift]:  # aten.var_mean is computed in f64
                wide = self.each("%y = arith.extf %a : f32 to f64", x, element="f64")
                wide = self.binary("subf", wide, self.mean(wide))
                variance = self.mean(self.binary("mulf", wide, wide))
                variance = self.each("%y = arith.truncf %a : f64 to f32", variance, element="f32")
                x = self.binary("mulf", self.binary("subf", x, self.mean(x)), self.inverse_deviation(variance))
                return self.binary("addf", self.binary("mulf", x, scale), shift)
            case "rms_norm", [x, scale]:
                squares = self.each(f"%y = math.fpowi %a, {self.scalar(2, 'i64')} : f32, i64", x)
                x = self.binary("mulf", x, self.inverse_deviation(self.mean(squares)))
                return self.binary("mulf", scale, x, shape)
            case "linear", [x, weight, *bias]:
                weight = self.transpose(weight, [1, 0])
                if len(shape) > 2:
                    weight = self.each("", weight, shape=(*shape[:-2], *weight.shape))
                x = self.matmul(x, weight)
                return self.binary("addf", x, bias[0]) if bias else x
            case "embedding", [table, tokens]:
                body = (f"%i = arith.index_cast %a : i64 to index; %j = linalg.index {len(shape) - 1} : index; "
                        f"%p = arith.cmpi slt, %i, {self.scalar(table.shape[0], 'index')} : index; "
                        'cf.assert %p, "index must be smaller than dim size"; '
                        f'%q = arith.cmpi sge, %a, {self.scalar(0, "i64")}; '
                        'cf.assert %q, "index must be larger or equal to 0"; '
                        f"%y = tensor.extract {table.name}[%i, %j] : {table.type}")
                return self.generic([tokens], [self.empty(shape)], body, shape,
                                    maps=[row_map(shape), affine_map(shape, shape)])
            case "matmul", [a, b]:
                return self.matmul(a, b)
            case "softmax", [x]:
                return self.softmax(x)
            case "relu", [x]:
                return self.relu(x)
            case "relu6", [x]:
                return self.bound("olt", self.bound("ogt", x, 0), 6)
            case "hardswish", [x]:
                gate = self.bound("olt", self.relu(self.binary("addf", x, 3)), 6)
                return self.binary("mulf", self.binary("divf", gate, 6), x)
            case "gelu", [x]:
                return self.each(f"%p = arith.divf %a, {self.scalar(math.sqrt(2))}; %q = math.erf %p; "
                                 f"%r = arith.addf %q, {self.scalar(1)}; %s = arith.mulf %r, {self.scalar(0.5)}; "
                                 "%y = arith.mulf %a, %s", x)
            case "silu", [x]:
                one = self.scalar(1)
                body = f"%p = arith.negf %a; %q = math.exp %p; %r = arith.addf %q, {one}; %y = arith.divf {one}, %r"
                return self.binary("mulf", self.each(body, x), x)
            case "add" | "mul", [a, b]:
                return self.binary(f"{node.op}f", a, b, shape)
            case "scale", [x]:
                return self.binary("mulf", x, attrs["factor"])
            case "reshape", [x]:
                return self.reshape(x, shape)
            case "transpose", [x]:
                return self.transpose(x, attrs["order"])
            case "concat", [*parts]:
                names, types = operands(parts).split(" : ")
                return self.op(f"tensor.concat dim({attrs['axis']}) {names} : ({types}) -> $", shape)
            case "slice", [x]:
                offsets = [attrs["start"] * (d == attrs["axis"]) for d in range(len(shape))]
                strides = [1] * len(shape)
                return self.op(f"tensor.extract_slice {x.name}{offsets} {list(shape)} {strides} : {x.type} to $", shape)
        raise NotImplementedError(node.op)


def write(graph: Graph, file: TextIO) -> None:
    printer, values = Printer(), dict[Node, Value]()
    for node in graph.nodes:
        values[node] = printer.lower(node, [values[arg] for arg in node.args])
    results = [values[node] for node in graph.outputs]
    arguments = ", ".join(f"{values[node].name}: {values[node].type}" for node in graph.inputs)
    file.write(f"module {{\n  func.func @kernel({arguments}) -> ({', '.join(v.type for v in results)}) {{\n")
    for text, name in sorted(printer.names.items(), key=lambda item: not item[0].startswith("arith.constant")):
        argmax = f", %argmax{name[1:]}" if text.endswith("i64>)") else ""  # a softmax's second result, never used
        file.write(f"    {name}{argmax} = {text}\n")
    file.write(f"    return {operands(results)}\n  }}\n}}\n\n{{-#\n  dialect_resources: {{\n    builtin: {{")
    for index, node in enumerate(node for node in graph.nodes if node.op == "constant"):
        file.write(f'{"," * bool(index)}\n      {node.name}: "0x04000000{node.attrs["data"].tobytes().hex().upper()}"')
    file.write("\n    }\n  }\n#-}\n")
