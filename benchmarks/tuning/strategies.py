#!/usr/bin/env python3
"""Counts the trials that the model and chance need to come within 3% of the best known point: the median over seeds.

For each row, a random sample of the default schedule's space is measured once, and kept under build/. The tuner's own
search code is replayed against that table, in two contests:

  sample  Both strategies are confined to the table, and the goal is its best point.
  space   The model searches the whole space, live, for each seed. The goal is the best point that any finals
          confirmed. Chance draws from the table, as it would from the space.

A count with > is a search that ended short of the goal. Both strategies start from the default, so a row whose default
is within 3% already tells nothing.
"""
import argparse
import json
import math
import statistics
from pathlib import Path
from typing import Any

import tuner

ROWS = ["depthwise 1 56 56 144 3 1", "softmax 8192 49", "matmul 1 4096 1024"]
CLOSE, BATCH = 1.03, 6


class Search:
    """A finished search. Its scores are shares of the default's time, by way of the winner's confirmed speed-up."""

    def __init__(self, payload: Path, database: Path, *flags: str) -> None:
        self.speedup = float(tuner.tune(payload, f"--db={database}", *flags)["speedup"])
        records = [json.loads(line) for line in database.read_text().splitlines()]
        trials = [record for record in records if "final" not in record]
        self.unit = self.speedup * next(trial["score"] for trial in trials if trial.get("code") == records[-1]["code"])
        self.scores = [trial.get("score", math.inf) / self.unit for trial in trials]

    def count_trials(self, goal: float) -> float:
        return next((number for number, score in enumerate(self.scores, 1) if score <= goal), math.inf)


def replay(table: Path, *best: float) -> Any:
    return json.loads(tuner.capture(tuner.BUILD / "bin" / "baton-replay", table, options.seeds, BATCH, *best))


def show(row: str, contest: str, gain: float, model: float, chance: float, points: int) -> None:
    counts = (f"{count:g}" if count < math.inf else f">{limit}"
              for count, limit in ((model, options.trials), (chance, points)))
    print(f"| {row} | {contest} | {gain:.2f} | {' | '.join(counts)} |", flush=True)


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("rows", nargs="*", default=ROWS, metavar="ROW", help='such as "matmul 64 64 64"')
parser.add_argument("--points", type=int, default=200, help="the size of each table")
parser.add_argument("--trials", type=int, default=48, help="of each live search; 0 skips that contest")
parser.add_argument("--seeds", type=int, default=5)
options = parser.parse_args()
tuner.capture("cmake", "--build", tuner.BUILD, "--target", "baton", "baton-replay")

print("| workload | contest | best over default | model | random |\n" + "|---" * 5 + "|")
for row in options.rows:
    payload = tuner.write_payload(row)
    table, scratch = payload.with_suffix(".table.jsonl"), payload.with_suffix(".live.jsonl")
    if table.exists() and not tuner.tune(payload, "--trials=1", f"--db={table}")["resumed_trials"]:
        table.unlink()  # It is of another schedule or machine.
    sample = Search(payload, table, "--strategy=random", f"--trials={options.points}")
    result = replay(table)
    show(row, "sample", result["default_to_best"], statistics.median(result["model"]),
         statistics.median(result["random"]), result["points"])
    if not options.trials:
        continue
    searches = []
    for seed in range(options.seeds):
        scratch.unlink(missing_ok=True)
        searches.append(Search(payload, scratch, f"--seed={seed}", f"--trials={options.trials}"))
    gain = max(search.speedup for search in [sample, *searches])
    result = replay(table, sample.unit / gain)
    show(row, "space", gain, statistics.median(search.count_trials(CLOSE / gain) for search in searches),
         statistics.median(result["random"]) if result["close_points"] else math.inf, result["points"])
