"""Compares what `baton apply --explain` says with the table in the given test."""

import re
import subprocess
import sys

OPS = {
    "conv": "linalg.conv_2d_nhwc_hwcf ins(%0, %1 : !t0, !t1) outs(%2 : !t2) -> !t2",
    "depthwise": "linalg.depthwise_conv_2d_nhwc_hwc ins(%0, %1 : !t0, !t1) outs(%2 : !t2) -> !t2",
    "matmul": "linalg.matmul ins(%0, %1 : !t0, !t1) outs(%2 : !t2) -> !t2",
    "add": "linalg.add ins(%0, %1 : !t0, !t1) outs(%2 : !t2) -> !t2",
    "row_sum": "linalg.reduce { arith.addf } ins(%0 : !t0) outs(%1 : !t1) dimensions = [1]",
    "softmax": "linalg.softmax dimension(1) ins(%0 : !t0) outs(%1 : !t1) -> !t1",
    "transpose": "linalg.transpose ins(%0 : !t0) outs(%1 : !t1) permutation = [1, 0]",
}
CPUS = {"avx2": "haswell", "avx512": "skylake-avx512"}
# The value at which a choice does nothing, where that is not 0.
IDLE = {"together": "1", "unroll": "1", "thread_loop": "-1", "lane_loop": None}


def write_payload(op, shapes):
    aliases = "".join(f"!t{i} = tensor<{shape}xf32>\n" for i, shape in enumerate(shapes))
    arguments = ", ".join(f"%{i}: !t{i}" for i in range(len(shapes)))
    result = f"!t{len(shapes) - 1}"
    return f"{aliases}func.func @f({arguments}) -> {result} {{\n  %r = {OPS[op]}\n  return %r : {result}\n}}\n"


def decide(case, cpu):
    """The choices that do something, in the order in which they were made."""
    op, *words = case.split()
    flags = [word for word in words if word.startswith("--")]
    explanation = subprocess.run(
        ["baton", "apply", "-", "--explain", f"--cpu={CPUS[cpu]}", *flags], check=True, text=True,
        input=write_payload(op, [word for word in words if word not in flags]), stdout=subprocess.PIPE).stdout
    assert "not vectorized" not in explanation, explanation
    choices = re.findall(r"^  (\w+)@\w+\.0(?:\.[a-z]+)?(\.\d+)?=(-?\d+)", explanation, re.MULTILINE)
    return " ".join(f"{name}{variant}={value}" for name, variant, value in choices if value != IDLE.get(name, "0"))


def main():
    checked = wrong = 0
    case = None
    with open(sys.argv[1], encoding="utf-8") as table:
        for number, line in enumerate(table, 1):
            first, _, rest = line.strip().partition(" ")
            if first in OPS:
                case = line.strip()
            elif first in CPUS:
                checked += 1
                if (decided := decide(case, first)) != rest.strip():
                    wrong += 1
                    print(f"{sys.argv[1]}:{number}: {case}, on {first}\n  was {rest.strip()}\n  now {decided}")
    return bool(wrong or not checked)


if __name__ == "__main__":
    sys.exit(main())
