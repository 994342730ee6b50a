from tuning import PUPPET, command, read_trials, run, tune, write_script
import fcntl
import json
import os
from pathlib import Path

# A run with a tight limit spoils nothing for the runs without it.
write_script('%delay = transform.baton.eval "%salt == 0 ? 60000 : 20000"\n', salt=[0, 1])
assert tune("--strategy=exhaustive")["choices"] == {"salt": 1}
faulty = [{**trial, "outcome": "timeout", "limits": "--timeout=1"} for trial in read_trials()]
Path("merged.jsonl").write_text("".join(json.dumps(trial) + "\n" for trial in faulty) + Path("db.jsonl").read_text())
assert tune("--strategy=exhaustive", db="merged.jsonl")["choices"] == {"salt": 1}
assert not run(["baton", "run", PUPPET, "-s", "script.mlir", "--db=merged.jsonl", "--time=0"]).stderr

# What timed out under one is tried again.
run(command("--strategy=exhaustive", "--compile-timeout=0.0001", db="late.jsonl"), status=1)
assert {trial["limits"] for trial in read_trials("late.jsonl")} == {"--compile-timeout=0.0001"}
assert tune("--strategy=exhaustive", db="late.jsonl")["choices"] == {"salt": 1}

# The limit is for one call, and not for all that timing takes.
write_script(delay=[300000, 200000])
assert tune("--strategy=exhaustive", "--timeout=1.2", db="calls.jsonl")["outcomes"] == {"ok": 2}

# A line of something else is damage. A file of something else is left alone.
write_script(salt=[0, 1])
Path("banner.jsonl").write_text("Welcome to the cluster\n" + Path("db.jsonl").read_text())
assert "skipping this line" in run(["baton", "report", "banner.jsonl"]).stderr
Path("other.json").write_text('{"version": "1.0"}\n')
assert "not a tuning database" in run(command(db="other.json"), status=1).stderr
assert Path("other.json").read_text() == '{"version": "1.0"}\n'
assert "will not overwrite" in run(command("-o", "new.jsonl", db="./new.jsonl"), status=2).stderr
assert not os.path.exists("new.jsonl")

# A process that never lets go of the lock holds nobody up for good.
with open("locked.jsonl", "w") as locked:
    fcntl.lockf(locked, fcntl.LOCK_EX)
    assert tune("--trials=1", db="locked.jsonl")["verified"]

# A tuned script brings its CPU along, but not its threads.
if os.uname().machine == "x86_64":
    tune("--trials=1", "--cpu=x86-64-v2", "--threads=2", db="target.jsonl")
    done = run(["baton", "apply", PUPPET, "-s", "best.mlir", "--emit=llvm"])
    assert '"target-cpu"="x86-64-v2"' in done.stdout and "fixed for 2 threads" in done.stderr
