"""Replays the search against made-up tables, which are the same on every machine."""
from tuning import run
import itertools
import json
import math
import random
import statistics

KEY = dict.fromkeys(["baton", "cpu", "entry", "machine", "payload", "script", "shapes", "target"], "") | {"threads": 1}


def replay(choices, cost):
    """`choices` are (key, default, options, work)."""
    with open("table.jsonl", "w") as file:
        for code, values in enumerate(itertools.product(*(choice[2] for choice in choices)), 1):
            print(json.dumps({"version": 1, "outcome": "ok", "score": cost(*values), "code": f"{code:x}", "key": KEY,
                              "choices": [[key, value, *rest] for (key, *rest), value in zip(choices, values)]}),
                  file=file)
    result = json.loads(run(["baton-replay", "table.jsonl", "7", "3"]).stdout)
    return statistics.median(result["model"]), statistics.median(result["random"])


noise = random.Random(0)
SIZES = [1, 2, 4, 8, 16, 32]

# Two sizes that must suit each other, a switch, and a choice that does nothing.
model, blind = replay(
    [("rows", 2, SIZES, 1), ("columns", 2, SIZES, 1), ("pack", 0, [0, 1], 1), ("unroll", 1, SIZES, 1),
     ("idle", 1, [1, 2], 1)],
    lambda rows, columns, pack, unroll, idle: (1 + 0.1 * abs(math.log2(rows * columns / 64))) * (1.2 - 0.2 * pack) *
    (1 + 0.05 * abs(math.log2(rows / 4))) * (1 + 0.04 * abs(math.log2(unroll / 8))) * noise.uniform(1, 1.01))
assert 2 * model <= blind, (model, blind)


# Of two kernels, the search attends to the one that does the work.
def count_trials(heavy, light):
    return replay([("a@heavy", 1, SIZES, heavy), ("b@heavy", 1, SIZES, heavy),
                   *((f"{name}@light", 1, [1, 2, 4], light) for name in "cde")],
                  lambda a, b, *rest: 10 + abs(math.log2(a / 8)) + abs(math.log2(b / 4)) + sum(rest) / 100)[0]


informed, misled = count_trials(10**9, 10**4), count_trials(10**4, 10**9)
assert informed < misled, (informed, misled)
