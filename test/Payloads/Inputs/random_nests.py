"""Prints a program of random loop nests, which prints all that they compute. The argument is the seed."""

import random
import sys

TENSOR = "tensor<8xi32>"
SHAPES = [(1, 3), (3, 1), (1, 1), (2, 1, 3), (1, 2, 1, 2), (1, 1, 4), (2, 2)]
FUNCTIONS = 24


def vector(shape):
    return "vector<" + "".join(f"{size}x" for size in shape) + "i32>"


class Function:
    """Threads a state of two tensors and two vectors through random statements."""

    def __init__(self, rng):
        self.rng = rng
        self.lines = []
        self.names = 0
        self.shape = rng.choice(SHAPES)
        self.vector = vector(self.shape)
        self.types = [TENSOR, TENSOR, self.vector, self.vector]
        self.signature = ", ".join(self.types)

    def name(self):
        self.names += 1
        return f"%v{self.names}"

    def emit(self, text):
        name = self.name()
        self.lines.append(f"{name} = {text}")
        return name

    def open(self, text, count=4):
        name = self.name()
        self.lines.append(f"{name}:{count} = {text}")
        return [f"{name}#{i}" for i in range(count)]

    def close(self, terminator, state, end="}"):
        self.lines += [f"{terminator} {', '.join(state)} : {self.signature}", end]

    def index(self, value):
        return self.emit(f"arith.constant {value} : index")

    def scalar(self, indices):
        return self.emit(f"arith.index_cast {self.rng.choice(indices)} : index to i32")

    def bounds(self, indices):
        """A range of at most two trips. %two is 2, and every index is small, but the compiler cannot know."""
        rng = self.rng
        lower = rng.choice([self.index(rng.randint(-2, 3)), rng.choice(indices)])
        stride = rng.randint(1, 4)
        step = "%two" if stride == 2 and rng.random() < 0.5 else self.index(stride)
        length = rng.choice([-1, 0, 1, 1, stride, stride, stride + 1, 2 * stride])
        span = self.index(length)
        kind = rng.randrange(4)
        if kind == 0:
            span = step
        elif kind == 1:
            span = self.emit(f"affine.min affine_map<()[s0] -> (s0, {length})>()[{rng.choice(indices)}]")
        elif kind == 2:
            least = self.emit(f"arith.maxsi {rng.choice(indices)}, {self.index(rng.randint(0, 1))} : index")
            span = self.emit(f"arith.minsi {least}, {span} : index")
        upper = self.emit(rng.choice([f"arith.addi {lower}, {span} : index",
                                      f"arith.addi {span}, {lower} overflow<nsw> : index",
                                      f"affine.apply affine_map<(d0, d1) -> (d0 + d1)>({lower}, {span})"]))
        return lower, upper, step

    def carried(self, state):
        arguments = [self.name() for _ in state]
        return arguments, ", ".join(f"{a} = {s}" for a, s in zip(arguments, state))

    def block(self, state, indices, depth):
        leaves = [self.arithmetic, self.transposes, self.broadcast, self.map, self.swap]
        nests = [self.forall, self.forall, self.scf_for, self.affine_for, self.branch, self.switch, self.loop_while]
        for _ in range(self.rng.randint(1, 3)):
            state = self.rng.choice(leaves + (nests if depth < 3 else []))(state, indices, depth + 1)
        return state

    def swap(self, state, indices, depth):
        return [state[1], state[0], state[3], state[2]]

    def arithmetic(self, state, indices, depth):
        op = self.rng.choice(["addi", "subi", "xori"])
        return state[:2] + [self.emit(f"arith.{op} {state[2]}, {state[3]} : {self.vector}"), state[3]]

    def transposes(self, state, indices, depth):
        order = self.rng.sample(range(len(self.shape)), len(self.shape))
        turned = vector([self.shape[i] for i in order])
        value = self.emit(f"vector.transpose {state[2]}, {order} : {self.vector} to {turned}")
        value = self.emit(f"arith.addi {value}, {value} : {turned}")
        return state[:2] + [self.emit(f"vector.shape_cast {value} : {turned} to {self.vector}"), state[3]]

    def counting(self, shape):
        if not shape:
            return self.rng.randint(1, 99)
        return [self.counting(shape[1:]) for _ in range(shape[0])]

    def broadcast(self, state, indices, depth):
        shape = [self.rng.choice([1, size]) for size in self.shape[self.rng.randint(0, len(self.shape)):]]
        if shape:
            source = f"{self.emit(f'arith.constant dense<{self.counting(shape)}> : {vector(shape)}')} : {vector(shape)}"
        else:
            source = f"{self.scalar(indices)} : i32"
        value = self.emit(f"vector.broadcast {source} to {self.vector}")
        return state[:3] + [self.emit(f"arith.addi {state[3]}, {value} : {self.vector}")]

    def map(self, state, indices, depth):
        x, y, init = self.name(), self.name(), self.name()
        empty = self.emit(f"tensor.empty() : {TENSOR}")
        result = self.emit(f"linalg.map ins({state[0]}, {state[1]} : {TENSOR}, {TENSOR}) outs({empty} : {TENSOR}) "
                           f"({x}: i32, {y}: i32, {init}: i32) {{")
        position = self.scalar([self.emit("linalg.index 0 : index")])
        value = self.emit(f"arith.addi {self.emit(f'arith.subi {x}, {y} : i32')}, {position} : i32")
        self.lines += [f"linalg.yield {value} : i32", "}"]
        return [result] + state[1:]

    def forall(self, state, indices, depth):
        ranges = [self.bounds(indices) for _ in range(self.rng.randint(1, 2))]
        lowers, uppers, steps = (", ".join(column) for column in zip(*ranges))
        variables = [self.name() for _ in ranges]
        outs, inits = self.carried(state[:2])
        results = self.open(f"scf.forall ({', '.join(variables)}) = ({lowers}) to ({uppers}) step ({steps}) "
                            f"shared_outs({inits}) -> ({TENSOR}, {TENSOR}) {{", 2)
        inner = self.block(state, indices + variables, depth)
        self.lines.append(f"vector.print {inner[2]} : {self.vector}")
        # Each trip writes elements of its own.
        trip = self.index(0)
        for variable, (lower, _, _) in zip(variables, ranges):
            later = self.emit(f"arith.cmpi ne, {variable}, {lower} : index")
            bit = self.emit(f"arith.index_castui {later} : i1 to index")
            trip = self.emit(f"affine.apply affine_map<(d0, d1) -> (2 * d0 + d1)>({trip}, {bit})")
        inserts = []
        for out, half in self.rng.sample([(out, half) for out in outs for half in (0, 4)], self.rng.randint(0, 4)):
            offset = self.emit(f"arith.addi {trip}, {self.index(half)} : index")
            element = self.emit(f"tensor.extract {self.rng.choice(inner[:2])}[{trip}] : {TENSOR}")
            element = self.emit(f"arith.addi {element}, {self.scalar(variables)} : i32")
            piece = self.emit(f"tensor.from_elements {element} : tensor<1xi32>")
            inserts.append(f"tensor.parallel_insert_slice {piece} into {out}[{offset}] [1] [1] "
                           f": tensor<1xi32> into {TENSOR}")
        self.lines += ["scf.forall.in_parallel {", *inserts, "}", "}"]
        return results + state[2:]

    def vector_nest(self, header, state, indices, depth, terminator):
        """A loop over the vectors alone: MLIR bufferizes few loops that permute their tensors."""
        arguments, inits = self.carried(state[2:])
        results = self.open(f"{header} iter_args({inits}) -> ({self.vector}, {self.vector}) {{", 2)
        inner = self.block(state[:2] + arguments, indices, depth)
        self.print_tensor(inner[0])
        self.lines += [f"{terminator} {inner[2]}, {inner[3]} : {self.vector}, {self.vector}", "}"]
        return state[:2] + results

    def scf_for(self, state, indices, depth):
        variable = self.name()
        header = "scf.for {} = {} to {} step {}".format(variable, *self.bounds(indices))
        return self.vector_nest(header, state, indices + [variable], depth, "scf.yield")

    def affine_for(self, state, indices, depth):
        variable, lower = self.name(), self.rng.randint(-1, 2)
        limits = self.rng.choice([f"{lower} to {self.rng.randint(0, 3)}",
                                  f"{lower} to min affine_map<()[s0] -> (s0, 3)>()[%n]",
                                  f"max affine_map<()[s0] -> (s0, {lower})>()[%n] to 3",
                                  f"%n to affine_map<()[s0] -> (s0 + {lower})>()[%n]"])
        header = f"affine.for {variable} = {limits} step {self.rng.randint(1, 3)}"
        return self.vector_nest(header, state, indices + [variable], depth, "affine.yield")

    def loop_while(self, state, indices, depth):
        (a, b, count), inits = self.carried(state[2:] + [self.index(0)])
        types = f"{self.vector}, {self.vector}, index"
        results = self.open(f"scf.while ({inits}) : ({types}) -> ({types}) {{", 3)
        more = self.emit(f"arith.cmpi slt, {count}, %two : index")
        self.lines += [f"scf.condition({more}) {b}, {self.rng.choice([a, b])}, {count} : {types}", "} do {",
                       f"^bb0({a}: {self.vector}, {b}: {self.vector}, {count}: index):"]
        inner = self.block(state[:2] + [a, b], indices + [count], depth)
        count = self.emit(f"arith.addi {count}, {self.index(1)} : index")
        self.lines += [f"scf.yield {inner[2]}, {inner[3]}, {count} : {types}", "}"]
        return state[:2] + results[:2]

    def branch(self, state, indices, depth):
        condition = self.emit(f"arith.cmpi slt, {self.rng.choice(indices)}, %two : index")
        results = self.open(f"scf.if {condition} -> ({self.signature}) {{")
        self.close("scf.yield", self.block(state, indices, depth), "} else {")
        self.close("scf.yield", self.block(state, indices, depth))
        return results

    def switch(self, state, indices, depth):
        results = self.open(f"scf.index_switch {self.rng.choice(indices)} -> {self.signature} case 1 {{")
        self.close("scf.yield", self.block(state, indices, depth), "} default {")
        inner = self.open(f"scf.execute_region -> ({self.signature}) {{")
        self.close("scf.yield", self.block(state, indices, depth))
        self.close("scf.yield", inner)
        return results

    def print_tensor(self, tensor):
        value = self.emit(f"vector.transfer_read {tensor}[{self.index(0)}], {self.scalar(['%n'])} "
                          f": {TENSOR}, vector<8xi32>")
        self.lines.append(f"vector.print {value} : vector<8xi32>")

    def build(self, name):
        state = [self.emit(f"arith.constant dense<{self.counting(shape)}> : {type}")
                 for shape, type in zip([(8,), (8,), self.shape, self.shape], self.types)]
        state = self.block(state, ["%n", "%two"], 0)
        for tensor in state[:2]:
            self.print_tensor(tensor)
        self.lines += [f"vector.print {value} : {self.vector}" for value in state[2:]]
        return "\n".join([f"func.func @{name}(%n: index, %two: index) {{", *self.lines, "return", "}"])


def main():
    rng = random.Random(int(sys.argv[1]))
    for i in range(FUNCTIONS):
        print(Function(rng).build(f"f{i}"))
    print("func.func @main() {")
    for n in range(4):
        print(f"%c{n} = arith.constant {n} : index")
    for i in range(FUNCTIONS):
        for n in range(4):
            print(f"func.call @f{i}(%c{n}, %c2) : (index, index) -> ()")
    print("return\n}")


if __name__ == "__main__":
    main()
