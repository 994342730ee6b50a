"""Applies seeded random scripts with baton and with stock mlir-opt, which must agree.

usage: random_scripts.py PAYLOAD SCRATCH-FILE COUNT
"""
import collections
import pathlib
import random
import subprocess
import sys

# Each op with its number of results. A handle fills the gap.
OPS = [
    ('transform.structured.match interface{{LinalgOp}} in {} : (!op) -> !op', 1),
    ('transform.structured.match ops{{["scf.for"]}} in {} : (!op) -> !op', 1),
    ('transform.structured.tile_using_for {} tile_sizes [2] : (!op) -> (!op, !op)', 2),
    ('transform.structured.tile_using_forall {} tile_sizes [0, 4] : (!op) -> (!op, !op)', 2),
    ('transform.structured.generalize {} : (!op) -> !op', 1),
    ('transform.get_parent_op {} {{deduplicate}} : (!op) -> !op', 1),
    ('transform.merge_handles {} : !op', 1),
    ('transform.loop.unroll {} {{factor = 2}} : !op', 0),
    ('transform.annotate {} "test.seen" : !op', 0),
]


def write_script(seed):
    draw = random.Random(seed)
    lines, handles = [], []
    for number in range(draw.randint(3, 9)):
        op, results = draw.choice(OPS if handles else OPS[:1])
        operand = "%module" if ".match" in op else draw.choice(handles[-draw.choice([2, 9]):])
        names = [f"%h{number}_{index}" for index in range(results)]
        lines.append((", ".join(names) + " = " if names else "") + op.format(operand))
        handles += names
    return ("!op = !transform.any_op\nmodule attributes {transform.with_named_sequence} {\n"
            "transform.named_sequence @__transform_main(%module: !op {transform.readonly}) {\n"
            + "\n".join(lines) + "\ntransform.yield\n}\n}\n")


payload, script, count = sys.argv[1:]
outcomes = collections.Counter()
for seed in range(int(count)):
    pathlib.Path(script).write_text(write_script(seed))
    ours, stock = (subprocess.run(command, capture_output=True, text=True) for command in (
        ["baton", "apply", payload, "-s", script],
        ["mlir-opt", payload, f"--transform-preload-library=transform-library-paths={script}",
         "--transform-interpreter"]))
    story = f"seed {seed}\n{write_script(seed)}\n{ours.stderr}\n{stock.stderr}"
    assert ours.returncode == (stock.returncode != 0), story
    assert ours.stdout.strip() == stock.stdout.strip(), story
    dead = "invalidated" in ours.stderr or "after it was consumed" in ours.stderr
    outcomes["dead handle" if dead else "failed" if ours.returncode else "applied"] += 1
print(outcomes)
assert outcomes["dead handle"] and outcomes["applied"]
