#!/usr/bin/env python3
"""Counts the trials that the model and chance need to come within 3% of the best known point.

A random sample of the default schedule's space is measured once for each row, and kept under build/. Both strategies
are then replayed against that table by the tuner's own search code. A row whose default is that close already tells
nothing, since both start from it.
"""
import argparse
import json
import statistics

import tuner

ROWS = ["depthwise 1 56 56 144 3 1", "softmax 8192 49", "bmm 256 24 24 40"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("rows", nargs="*", default=ROWS, metavar="ROW", help='such as "matmul 64 64 64"')
parser.add_argument("--points", type=int, default=300, help="the size of each table")
parser.add_argument("--seeds", type=int, default=5)
options = parser.parse_args()
tuner.capture("cmake", "--build", tuner.BUILD, "--target", "baton-replay")

print("| workload | points | within 3% | default / best | model | random | model / random |\n" + "|---" * 7 + "|")
for row in options.rows:
    payload = tuner.write_payload(row)
    table = payload.with_suffix(".table.jsonl")
    flags = ["--strategy=random", f"--trials={options.points}", f"--db={table}"]
    if table.exists() and not tuner.tune(payload, "--trials=1", f"--db={table}")["resumed_trials"]:
        table.unlink()  # It is of another schedule or machine.
    tuner.tune(payload, *flags)
    result = json.loads(tuner.capture(tuner.BUILD / "bin" / "baton-replay", table, options.seeds))
    model, chance = statistics.median(result["model"]), statistics.median(result["random"])
    print(f"| {row} | {result['points']} | {result['close_points']} | {result['default_to_best']:.2f} | {model:g} | "
          f"{chance:g} | {model / chance:.2f} |", flush=True)
