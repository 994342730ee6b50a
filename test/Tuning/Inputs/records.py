from tuning import PUPPET, command, get_values, kill, read_trials, run, start, tune, wait_until, write_script
import json
import os
import re
import resource
from pathlib import Path

write_script(salt=range(100, 300))

# kill -9 loses no trial that was announced.
with open("log", "w") as log:
    tuner = start("--budget=1h", stderr=log)
    wait_until(lambda: "trial 4:" in Path("log").read_text(), "there are four trials")
    kill(tuner)
kept = read_trials()
assert len(kept) >= Path("log").read_text().count("trial ")
count = len(kept)
assert tune(f"--trials={count + 1}")["resumed_trials"] == count
assert read_trials()[:count] == kept and len(set(map(get_values, read_trials()))) == count + 1

# A torn last line costs that line alone, and so does one that `cat` joins to another file.
lines = [json.dumps(trial, separators=(",", ":")) + "\n" for trial in kept]
Path("torn").write_text(lines[0] + lines[1] + lines[2][:150])
done = run(command("--trials=3", db="torn"))
assert "torn:3:1: warning: skipping" in done.stderr and json.loads(done.stdout)["resumed_trials"] == 2
assert tune("--trials=3", db="torn")["resumed_trials"] == 3
Path("merged é").write_bytes((lines[0][:99] + lines[1][:-1] + lines[2].replace("\n", "\r\n") + lines[1] +
                              lines[3].replace('"version":1', '"version":2') + lines[0][:-1]).encode())
assert tune("--trials=3", db="merged é")["resumed_trials"] == 3

# On a full disk, the file stays whole, and the trial that does not fit is put elsewhere.
Path("full").write_text("\n" * 100000 + lines[0])
limit = os.path.getsize("full") + len(lines[0]) * 5 // 2
os.remove("best.mlir")
done = run(command("--trials=9", db="full"), status=1, env={**os.environ, "TMPDIR": os.getcwd()},
           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
spare = re.search(r"cannot write to 'full': .* is in '(.*)'", done.stderr)[1]
assert Path("full").read_text().endswith("}\n") and os.path.exists("best.mlir")
Path("full").write_text(Path("full").read_text() + Path(spare).read_text())
assert len(read_trials("full")) == json.loads(done.stdout)["trials"] > 1

# Two tuners on one file.
os.remove("db.jsonl")
logs = [open(f"log{seed}", "w+") for seed in range(2)]
tuners = [start("--strategy=random", f"--seed={seed}", "--trials=6", stderr=log) for seed, log in enumerate(logs)]
assert [tuner.wait() for tuner in tuners] == [0, 0]
announced = {int(salt) for log in logs for salt in re.findall(r"salt=(\d+)", Path(log.name).read_text())}
assert len(announced) >= 5 and announced <= {get_values(trial)[0] for trial in read_trials()}

# `run` and `compile` use the best record, but only if it is about this very job.
write_script(delay=[77777, 4321])
tune("--strategy=exhaustive", db="mine")


def compile_with(db, *flags, payload=PUPPET):
    done = run(["baton", "compile", payload, "-s", "script.mlir", f"--db={db}", "-o", "out.ll", *flags])
    is_tuned = "4321" in Path("out.ll").read_text()
    assert is_tuned != ("has no working trial" in done.stderr), done
    return is_tuned


Path("copy.mlir").write_text("// Comments and paths do not count.\n" + Path(PUPPET).read_text())
assert compile_with("mine") and compile_with("mine", payload="copy.mlir")
assert not run(["baton", "run", PUPPET, "-s", "script.mlir", "--db=mine", "--time=0"]).stderr
Path("copy.mlir").write_text(Path(PUPPET).read_text().replace("9.0", "8.0"))
assert not compile_with("mine", payload="copy.mlir")
assert not compile_with("mine", "--threads=2") and not compile_with("mine", "--target=l2=77K")
assert not compile_with("db.jsonl")
for field in ("machine", "baton"):
    Path(field).write_text(Path("mine").read_text().replace(f'"{field}":"', f'"{field}":"other'))
    assert not compile_with(field)
assert tune("--trials=1", db="machine")["resumed_trials"] == 0
