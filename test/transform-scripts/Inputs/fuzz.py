"""Runs random payloads through the default schedule, and compares with the reference."""
import argparse
import json
import pathlib
import random
import subprocess
import sys

import payloads

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=pathlib.Path, help="where the payloads that fail are kept")
parser.add_argument("--first", type=int, default=0, help="the first seed")
parser.add_argument("--cases", type=int, default=40)
arguments = parser.parse_args()
arguments.folder.mkdir(parents=True, exist_ok=True)

failures = 0
for seed in range(arguments.first, arguments.first + arguments.cases):
    rng = random.Random(seed)
    text, flags = payloads.draw(rng)
    # Small caches make small payloads take the paths that are meant for large ones.
    flags += rng.choice([[], [], ["--target=l1=1024", "--target=l2=4096"], ["--target=vector_bits=256", "--target=registers=16"],
                         ["--target=vector_bits=128", "--target=l1=1024", "--target=l2=2048"], ["--threads=2"]])
    path = arguments.folder / f"{seed}.mlir"
    path.write_text(text)
    run = subprocess.run(["baton", "run", str(path), "--json", "--time=0", *flags], capture_output=True, text=True)
    if run.returncode == 0 and json.loads(run.stdout)["verified"] and "remark" not in run.stderr:
        path.unlink()
        continue
    failures += 1
    print(f"baton run {path} {' '.join(flags)}\n{run.stderr[:400]}", flush=True)
print(f"{arguments.cases - failures} of {arguments.cases} verified")
sys.exit(failures > 0)
