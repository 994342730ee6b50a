#!/usr/bin/env python3
"""Watches the tuner's memory over many trials, and times the opening of a large database."""
import argparse
import itertools
import json
import random
import re
import subprocess
import time
from pathlib import Path

import tuner

# Small, so that a trial is quick. Each point gives other code.
SCRIPT = """!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %m = transform.baton.choose "m" from "range(1, 32)" default 8
    %n = transform.baton.choose "n" from "range(1, 32)" default 8
    %k = transform.baton.choose "k" from "range(1, 32)" default 8
    %tiles = transform.baton.tile %op sizes "[%m, %n, %k]"
    transform.yield
  }
}
"""


def watch_memory(trials: int) -> None:
    script, database = tuner.FOLDER / "scale.mlir", tuner.FOLDER / "memory.jsonl"
    payload = tuner.write_payload("matmul 32 32 32")
    script.write_text(SCRIPT)
    database.unlink(missing_ok=True)
    command = tuner.get_command(payload, "-s", script, f"--trials={trials}", "--time=0", f"--db={database}")
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        for line in process.stderr:
            if (trial := re.match(r"trial (\d+):", line)) and int(trial[1]) % max(trials // 10, 1) == 0:
                resident = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
                files = len(list(Path(f"/proc/{process.pid}/fd").iterdir()))
                print(f"trial {trial[1]}: {int(resident[0]) / 1024:.1f} MiB resident, {files} open files", flush=True)
    assert process.returncode == 0


def time_opening(records: int) -> None:
    """All the records are for the job at hand, each of a point of its own, with the default schedule's choices."""
    payload, database = tuner.write_payload("dense 64 200 100"), tuner.FOLDER / "large.jsonl"
    database.unlink(missing_ok=True)
    tuner.tune(payload, "--trials=1", f"--db={database}")
    real = database.read_text()
    record = json.loads(real.splitlines()[0])
    choices = record["choices"]
    while len(choices) < 2 or len(choices[-1][3]) * len(choices[-2][3]) < 100:
        choices.append([f"spare{len(choices)}@generic.0", 0, 0, list(range(10)), 1000])
    dice = random.Random(0)
    with database.open("a") as file:
        points = itertools.product(*(choice[3] for choice in choices))
        for values in itertools.islice(points, records - 1):
            for choice, value in zip(choices, values):
                choice[1] = value
            record |= {"score": round(dice.uniform(1, 2), 5), "code": f"{dice.getrandbits(64):016x}"}
            print(json.dumps(record, separators=(",", ":")), file=file)
    start = time.monotonic()
    result = tuner.tune(payload, "--trials=1", f"--db={database}")
    print(f"{result['resumed_trials']} trials of {len(choices)} choices, {database.stat().st_size / 1e6:.0f} MB: "
          f"`baton tune` resumed and ended in {time.monotonic() - start:.2f} s")
    database.unlink()


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--trials", type=int, default=2000, help="0 skips the first part")
parser.add_argument("--records", type=int, default=100000, help="0 skips the second")
options = parser.parse_args()
if options.trials:
    watch_memory(options.trials)
if options.records:
    time_opening(options.records)
