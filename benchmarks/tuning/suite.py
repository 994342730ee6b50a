#!/usr/bin/env python3
"""Tunes each row of the kernel suite for a while, and then races the results against the libraries.

  suite.py --budget 60s                    the whole suite
  suite.py --budget 10s conv -- --quick    its convolutions; what follows -- goes to race.py
"""
import argparse
import importlib
import subprocess
import sys
from pathlib import Path

import tuner

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("words", nargs="*", metavar="ROW", help="as for race.py")
parser.add_argument("--suite", type=Path, default=tuner.KERNELS / "suite.txt", metavar="FILE")
parser.add_argument("--budget", default="60s", help="for each row")
parser.add_argument("--threads", default="1")
parser.add_argument("--cpu", default="native")
parser.add_argument("--db", type=Path, help="add to this database, in place of a fresh one under build/")
split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
options = parser.parse_intermixed_args(sys.argv[1:split])
database = options.db or tuner.FOLDER / "suite.jsonl"
if not options.db:
    database.unlink(missing_ok=True)
shared = [f"--db={database}", f"--threads={options.threads}", f"--cpu={options.cpu}"]
race = [sys.executable, str(tuner.KERNELS / "race.py"), *options.words, f"--suite={options.suite}"]
sys.path.insert(0, str(tuner.KERNELS))
rows = importlib.import_module("race").select_rows(options.words, options.suite)

print("| workload | trials | seconds | over the default | choices |\n" + "|---" * 5 + "|")
for row in rows:
    result = tuner.tune(tuner.write_payload(row), f"--budget={options.budget}", *shared)
    print(f"| {row} | {result['trials']} | {result['elapsed']:.0f} | {result.get('speedup', 1):.3f} | "
          f"{result['changes']} |", flush=True)
print(flush=True)
sys.exit(subprocess.run([*race, *shared, *sys.argv[split + 1:]]).returncode)
