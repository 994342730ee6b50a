"""numerics.py FOLDER -s FLIP [SEEDS]: runs reductions whose scheduled version is reordered, or wrong."""
import json
import subprocess
import sys
from pathlib import Path

LENGTH = 4096
EPSILON = {"f64": 2.0 ** -52, "f32": 2.0 ** -23, "f16": 2.0 ** -10, "bf16": 2.0 ** -7}


def total(name, *term):
    """Sums %term over a row: in order at first, and in interleaved lanes, less one term, once flipped."""
    return f"""
    %{name} = scf.for %lane = %c0 to %lanes step %c1 iter_args(%all = %zero) -> !t {{
      %part = scf.for %j = %lane to %length step %lanes iter_args(%sum = %zero) -> !t {{
        %x = tensor.extract %xs[%i, %j] : !rows
        %y = tensor.extract %ys[%i, %j] : !rows
        {" ".join(line + " : !t" for line in term)}
        %skips = arith.cmpi eq, %j, %skipped : index
        %more = arith.addf %sum, %term : !t
        %next = arith.select %skips, %sum, %more : !t
        scf.yield %next : !t
      }}
      %joined = arith.addf %all, %part : !t
      scf.yield %joined : !t
    }}"""


def first(*lines):
    return "%first = tensor.extract %xs[%i, %c0] : !rows " + " ".join(line + " : !t" for line in lines)


DOT = "%term = arith.mulf %x, %y"
MEAN = total("s", "%term = math.absf %x") + " %mean = arith.divf %s, %count : !t"
CENTRE = ("%size = math.absf %x", "%d = arith.subf %size, %mean")
KINDS = {
    "dot": total("r", DOT),
    "relu": total("s", DOT) + first("%r = arith.maximumf %s, %zero"),
    "squares": total("r", "%term = arith.mulf %x, %x"),
    "quotient": total("s", DOT) + total("u", "%term = arith.addf %x, %y") + first("%r = arith.divf %s, %u"),
    "cancellation": MEAN + total("r", *CENTRE, "%term = arith.addf %d, %zero"),
    "softmax": total("s", "%e = math.exp %x", "%term = arith.mulf %e, %ulps")
    + first("%e = math.exp %first", "%r = arith.divf %e, %s"),
    "layernorm": MEAN + total("s2", *CENTRE, "%term = arith.mulf %d, %d")
    + first("%size = math.absf %first", "%d = arith.subf %size, %mean", "%scale = math.rsqrt %s2",
            "%r = arith.mulf %d, %scale"),
}


def payload(kind, element, rows, lanes, skipped):
    return f"""
!t = {element}
!rows = tensor<{rows}x{LENGTH}x{element}>
!out = tensor<{rows}x{element}>
func.func @kernel(%xs: !rows, %ys: !rows) -> !out {{
  %flip = arith.constant {{test.flip}} false
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %length = arith.constant {LENGTH} : index
  %zero = arith.constant 0.0 : !t
  %one = arith.constant 1.0 : !t
  %count = arith.constant {LENGTH}.0 : !t
  %near_one = arith.constant {1 + 3 * EPSILON[element]:.17e} : !t
  %many = arith.constant {lanes} : index
  %one_term = arith.constant {skipped} : index
  %lanes = arith.select %flip, %many, %c1 : index
  %skipped = arith.select %flip, %one_term, %length : index
  %ulps = arith.select %flip, %near_one, %one : !t
  %result = tensor.generate {{
  ^bb0(%i: index):
    {KINDS[kind]}
    tensor.yield %r : !t
  }} : !out
  return %result : !out
}}"""


def expect(verified, seed, *case):
    path = Path(sys.argv[1], "-".join(map(str, case)) + ".mlir")
    path.write_text(payload(*case))
    run = subprocess.run(["baton", "run", path, *sys.argv[2:4], "--json", "--time=0", f"--seed={seed}"],
                         capture_output=True, text=True)
    report = json.loads(run.stdout)
    if report["verified"] != verified or ("mismatch" in report) == verified:
        print(f"{path}, seed {seed}: expected verified={verified}", run.stdout, run.stderr[:400])
        return 1
    return 0


faults = 0
for seed in range(int(sys.argv[4]) if len(sys.argv) > 4 else 1):
    for number, kind in enumerate(KINDS):
        for rows in (1, 100):
            faults += expect(True, seed, kind, "f32", rows, (2, 16, 64)[(seed + number + rows) % 3], LENGTH)
            # One row may clamp the term away, or hold a term that is near zero.
            if rows > 1 or kind in ("dot", "squares", "softmax"):
                faults += expect(False, seed, kind, "f32", rows, 16, (seed * 577 + number * 1001) % LENGTH)
    faults += expect(True, seed, "cancellation", "f64", 3, 8, LENGTH)
    faults += expect(False, seed, "layernorm", "f64", 1, 8, seed)
    # In order, these sums stop growing long before their end.
    faults += expect(True, seed, "squares", "f16", 2, 32, LENGTH)
    faults += expect(True, seed, "squares", "bf16", 2, 32, LENGTH)
sys.exit(faults)
