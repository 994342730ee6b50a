"""Draws how a kernel is compiled: its target, and the default schedule, a random point of it, or a user's script."""
import functools
import math
import pathlib
import random
import re
import subprocess

from graph import block, join

# The flags that each needs, as Linux names them.
V2 = {"sse4_2", "ssse3", "popcnt", "cx16"}
V3 = V2 | {"avx2", "bmi1", "bmi2", "f16c", "fma", "abm", "movbe"}
V4 = V3 | {"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"}
CPUS = {"x86-64": {"sse2"}, "x86-64-v2": V2, "sandybridge": V2 | {"avx"}, "x86-64-v3": V3, "x86-64-v4": V4}
# Small caches make small kernels take the paths that are meant for large ones.
OVERRIDES = [["vector_bits=256", "registers=16"], ["l1=1024", "l2=4096"], ["vector_bits=128", "l1=1024", "l2=2048"]]
# The lowering does this only to a model of many kernels.
OUTLINE = """transform.baton.call @baton_finish(%root)
transform.baton.call @baton_bufferize(%root)
transform.baton.lower_foralls %root
transform.baton.call @baton_lower_vectors(%root)
transform.baton.place_buffers %root {buffer_limit = 0}
transform.baton.outline_kernels %root {limit = 0}
transform.baton.merge_buffers %root"""


@functools.cache
def host_flags():
    return set(pathlib.Path("/proc/cpuinfo").read_text().split())


def draw_flags(seed):
    """Groups of flags, by the names under which shrinking omits them."""
    rng, flags = random.Random(f"target {seed}"), {}
    cpu = rng.choice(list(CPUS))
    if rng.random() < 0.5 and CPUS[cpu] <= host_flags():
        flags["cpu"] = [f"--cpu={cpu}"]
    if rng.random() < 0.25:
        flags["threads"] = [f"--threads={rng.choice([2, 3])}"]
    if rng.random() < 0.3:
        flags["target"] = [f"--target={setting}" for setting in rng.choice(OVERRIDES)]
    return flags


def draw_style(seed):
    styles = {"default": 8, "choices": 5, "empty": 1, "upstream": 4, "baton": 2}
    return random.Random(f"style {seed}").choices(list(styles), styles.values())[0]


@functools.cache
def default_script(baton):
    return subprocess.run([baton, "link"], capture_output=True, text=True, check=True).stdout


def random_choices(seed, baton, omitted):
    """The default schedule, in which each choice defaults to a random one of its own options.

    Options depend on earlier choices, so `--set` would need a run of the script for each. This needs no extra run.
    """
    names = []

    def redirect(found):
        head, name, options, default, allowed = found.groups()
        rng = random.Random(f"{seed} {name}")
        if rng.random() < 0.3 or name in omitted:
            return found[0]
        names.append(name)
        options, default, allowed = (re.sub(r'"\s*"', " ", text).strip('"')
                                     for text in (options, default, allowed if allowed and seed % 4 == 0 else "[]"))
        return (f'{head} from "{options}" default "let drawn = unique([({options}), ({default}), ({allowed})]) in '
                f'drawn[mod({rng.randrange(10 ** 6)} + sum(drawn), len(drawn))]"')
    # A long expression is printed as several strings.
    expression = r'("[^"]*"(?:\s+"[^"]*")*|\S+)'
    script, count = re.subn(rf'(transform.baton.choose "(\w+)"(?: for \S+)?(?: means "[^"]*")?) '
                            rf'from {expression} default {expression}(?: allowing {expression})?',
                            redirect, default_script(baton))
    assert count == script.count("transform.baton.choose "), "a choice is printed in an unknown form"
    return script, list(dict.fromkeys(names))


def draw_sizes(rng, op, most=128):
    """A tile size for every loop."""
    sizes = [rng.choice([1, 1, 2, 3, 4, 4, 5, 8, 16]) for _ in op.reduces]
    while math.prod(sizes) > most:
        sizes[rng.randrange(len(sizes))] = 1
    return sizes


def handles(count):
    return f"(!op) -> ({join(['!op'] * count)})"


def has_empty_operand(op):
    return not all(value.data.size for value in op.operands)


def has_ambiguous_view(kernel):
    """Upstream's folds crash on a dynamic view that drops one unit dimension and keeps another."""
    views = re.findall(r"memref\.subview \S+\[.*?\] \[(.*?)\] .* to memref<((?:[\d?]+x)*)", kernel.text)
    return any({"?", "1"} <= set(shape.split("x")) and sizes.count(",") >= shape.count("x") for sizes, shape in views)


def widens_window(op):
    return "conv" in op.name and len({str(value.element) for value in op.operands}) > 1


def misleads_vectorize_children(kernel):
    """Upstream's op runs with no guards. docs/soundness.md lists what it gets wrong."""
    inserts = re.findall(r"insert_slice .*\] \[(.*)\] : tensor<((?:[\d?]+x)*)", kernel.text)
    return (any(set(strides) - set("1, ") or strides.count(",") >= shape.count("x") for strides, shape in inserts) or
            bool(re.search(r"tensor\.pad .* (low|high)\[[^]]*[-%]|padding_value|xi1>", kernel.text)) or
            bool(re.search(r"arith\.(xori|subi|cmpi) .*: tensor<[\dx]*\?", kernel.text)) or
            any(widens_window(op) for op in kernel.ops) or has_ambiguous_view(kernel))


def upstream_steps(rng, op, kernel, must_tile):
    """Lines that transform the ops in %op."""
    lines, target, reduces, count = [], "%op", op.reduces, len(op.reduces)
    on_tensors = op.operands[-1].kind == "tensor"
    if rng.random() < 0.25:
        lines.append(f"%generic = transform.structured.generalize {target} : (!op) -> !op")
        target = "%generic"
        if count > 1 and rng.random() < 0.6:
            order = rng.sample(range(count), count)
            lines.append(f"%swapped = transform.structured.interchange {target} iterator_interchange = {order} "
                         ": (!op) -> !op")
            target, reduces = "%swapped", [reduces[loop] for loop in order]
    # Upstream's tiling slices each operand as if its indices were linear, and so reads the wrong elements of others.
    if count == 0 or not op.is_linear:
        return lines
    # It crashes on a static extent of 0, in the op or in one that it fuses.
    if has_empty_operand(op) or has_ambiguous_view(kernel):
        return lines
    measure = rng.choice(["tile_sizes", "num_threads"])
    if not all(reduces) and rng.random() < 0.25:
        sizes = [0 if reduced else rng.choice([1, 2, 3, 4, 8]) for reduced in reduces]
        lines.append(f"%share, %forall = transform.structured.tile_using_forall {target} "
                     f"{measure} {sizes} : {handles(2)}")
        target = "%share"
    ending = rng.choice(["none", "plain", "plain", "masked", "masked", "pad"])
    sizes = draw_sizes(rng, op)
    if ending == "none" and not must_tile:
        sizes = [size * (rng.random() < 0.7) for size in sizes]
    fuses = on_tensors and rng.random() < 0.3 and all(
        other.is_linear and not has_empty_operand(other) for other in kernel.ops)
    if fuses and any(reduces):
        # Upstream fuses the init's producer into a reduction loop too, where it resets the sums on each trip.
        outer = [0 if reduced else size for size, reduced in zip(sizes, reduces)]
        if loops := sum(size > 0 for size in outer):
            lines.append(f"%fused, %around:{loops} = transform.structured.fuse {target} tile_sizes {outer} "
                         f": {handles(loops + 1)}")
            target = "%fused"
    loops = sum(size > 0 for size in sizes)
    if loops == 0:
        return lines
    name = "fuse" if fuses and not any(reduces) else "tile_using_for"
    lines.append(f"%tile, %loops:{loops} = transform.structured.{name} {target} tile_sizes {sizes} "
                 f": {handles(loops + 1)}")
    # Masks and pads feed the body with elements that are not there, so it must be defined on any.
    if ending == "masked" and op.permutes and not op.traps:
        lines.append(f"transform.structured.vectorize %tile vector_sizes {sizes} : !op")
    elif ending == "pad" and on_tensors and op.permutes and not op.traps and op.name != "linalg.fill":
        zeros = join(f"{'0.0' if value.element.is_float else 0} : {value.element}" for value in op.operands)
        parallel = [loop for loop in range(count) if not reduces[loop]]
        lines.append(f"%padded:3 = transform.structured.pad %tile {{padding_values = [{zeros}], "
                     f"padding_dimensions = {parallel}}} : {handles(3)}")
    elif ending == "plain":
        lines.append("transform.structured.vectorize %tile : !op")
    last = f"%loops#{loops - 1}"
    if rng.random() < 0.2:
        lines += [f'%for = transform.cast {last} : !op to !transform.op<"scf.for">',
                  '%peeled:2 = transform.loop.peel %for : (!transform.op<"scf.for">) -> (!op, !op)']
    elif rng.random() < 0.2:
        lines.append(f"transform.loop.unroll {last} {{factor = {rng.randint(2, 3)}}} : !op")
    return lines


def baton_steps(rng, op):
    if not op.reduces:
        return []
    along = rng.randrange(len(op.reduces))
    sizes = draw_sizes(rng, op, most=12)
    sizes[along] = rng.choice([3, 4, 8, 16, 17, 32])
    sizes = [0 if reduced and rng.random() < 0.7 else size for size, reduced in zip(sizes, op.reduces)]
    clauses = rng.choice(["", "", " fuse", " fuse", " producers"]) + rng.choice(["", " masked"])
    clauses += " parallel" * (rng.random() < 0.15)
    # Half of the time, the sizes are keyed by loop.
    keyed = {loop: size for loop, size in enumerate(sizes) if size}
    lines = [f'%tile = transform.baton.tile %op sizes "{rng.choice([sizes, keyed])}"{clauses}']
    if rng.random() < 0.85:
        clauses = rng.choice(["", "", " lanes 4", " lanes 8", " lanes 16"])
        if rng.random() < 0.3:
            clauses += f' unroll "{[rng.choice([1, 2, 4]) * reduced for reduced in op.reduces]}"'
        if rng.random() < 0.2:
            ahead = {rng.randrange(len(sizes)): rng.choice([1, 4, 64])}
            clauses += f' prefetch operand {rng.randrange(len(op.operands))} ahead "{ahead}"'
        lines.append(f"transform.baton.vectorize %tile along {along}{clauses}{rng.choice(['', ' fuse'])}")
    return lines


def optional(lines):
    """Runs `lines` until one is refused."""
    def sequence(handle, mode, argument, body):
        return f"transform.sequence {handle} : !op failures({mode}) " + block([f"^bb0({argument}: !op):"] + body)
    return sequence("%root", "suppress", "%outer", [sequence("%outer", "propagate", "%module", lines)])


def user_script(seed, style, kernel, omitted):
    rng, steps = random.Random(f"script {seed}"), {}
    # This makes one vector of each op, so all must be tiled or small.
    vectorizes_all = style == "upstream" and rng.random() < 0.3 and kernel.largest <= 600
    vectorizes_all &= not misleads_vectorize_children(kernel)
    for op in kernel.ops[::-1] if style != "empty" else []:
        own = random.Random(f"{seed} {op.tag}")
        lines = upstream_steps(own, op, kernel, vectorizes_all) if style == "upstream" else baton_steps(own, op)
        if lines and (vectorizes_all or own.random() < 0.8):
            match = f"%op = transform.structured.match attributes {{{op.tag}}} in %module : (!op) -> !op"
            steps[op.tag] = optional([match] + lines)
    functions = '%functions = transform.structured.match ops{["func.func"]} in %module : (!op) -> !op'
    cleanup = "transform.include @baton_cleanup failures(propagate) (%root) : (!op) -> ()"
    for name, is_wanted, text in [
            ("canonicalize", rng.random() < 0.5, cleanup),
            ("vectorize_all", vectorizes_all, optional([
                functions,
                "%all = transform.structured.vectorize_children_and_apply_patterns %functions : (!op) -> !op"])),
            ("drop_unit_dims", rng.random() < 0.3,
             optional([functions, "transform.baton.drop_loop_unit_dims %functions : !op"])),
            ("default", rng.random() < 0.15,
             "transform.baton.call @baton_default(%root)"),
            ("outline", rng.random() < 0.15, OUTLINE)]:
        if is_wanted and style != "empty":
            steps[name] = text
    body = block([text for name, text in steps.items() if name not in omitted] + ["transform.yield"])
    main = f"transform.named_sequence @__transform_main(%root: !op {{transform.readonly}}) {body}"
    return (f"!op = !transform.any_op\nmodule attributes {{transform.with_named_sequence}} {block([main])}\n",
            list(steps))


def draw_script(seed, style, kernel, baton, omitted):
    """The script, which is empty text for the default schedule, and the parts of it that shrinking may omit."""
    if style == "default" or "script" in omitted:
        return "", []
    if style == "choices":
        script, parts = random_choices(seed, baton, omitted)
    else:
        script, parts = user_script(seed, style, kernel, omitted)
    return script, ["script"] + parts
