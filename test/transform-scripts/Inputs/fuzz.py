"""Runs random payloads through the default schedule and random points of its space, against the reference."""
import argparse
import collections
import json
import pathlib
import random
import shlex
import subprocess
import sys

import payloads

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=pathlib.Path, help="where the payloads that fail are kept")
parser.add_argument("--first", type=int, default=0, help="the first seed")
parser.add_argument("--payloads", type=int, default=40)
parser.add_argument("--points", type=int, default=1, help="how many points to try on each, the default's first")
parser.add_argument("--script", help="to use in place of the default schedule")
arguments = parser.parse_args()
arguments.folder.mkdir(parents=True, exist_ok=True)

TARGETS = [[], [], ["--threads=2"], ["--target=vector_bits=256", "--target=registers=16"],
           # Small caches make small payloads take the paths that are meant for large ones.
           ["--target=l1=1024", "--target=l2=4096"],
           ["--target=vector_bits=128", "--target=l1=1024", "--target=l2=2048"]]

outcomes, failures = collections.Counter(), 0
for seed in range(arguments.first, arguments.first + arguments.payloads):
    rng = random.Random(seed)
    text, flags = payloads.draw(rng)
    path = arguments.folder / f"{seed}.mlir"
    path.write_text(text)
    command = ["baton", "run", str(path)]
    if arguments.points > 1:
        command = ["baton", "tune", str(path), "--strategy=random", f"--trials={arguments.points}", f"--seed={seed}",
                   "--compile-timeout=120", "-o", str(arguments.folder / "best.mlir")]
    command += ["--json", "--time=0", *flags, *rng.choice(TARGETS)]
    command += ["-s", arguments.script] if arguments.script else []
    run = subprocess.run(command, capture_output=True, text=True)
    result = json.loads(run.stdout or "{}")
    own = collections.Counter(result.get("outcomes", {"ok": 1}))
    outcomes += own
    # A remark says that something was left scalar.
    if (run.returncode == 0 and result["verified"] and "remark" not in run.stderr
            and set(+own) <= {"ok", "slow", "duplicate", "cut"}):
        path.unlink()
        continue
    failures += 1
    print(shlex.join(command), run.stderr[:1000], sep="\n", flush=True)
print(f"{failures} of {arguments.payloads} payloads failed; {outcomes['ok'] + outcomes['slow']} kernels verified")
sys.exit(failures > 0)
