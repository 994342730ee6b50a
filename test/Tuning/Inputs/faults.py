from tuning import PUPPET, command, get_values, read_trials, run, tune, write_script
import json
from pathlib import Path

# Every faulty candidate would beat the default, and only the last one is right.
write_script('transform.baton.require "%fault != 7" else "seven is unlucky"\n'
             '%delay = transform.baton.eval "%fault == 0 ? 20000 : %fault == 9 ? 2000 : 0"\n',
             fault=[0, 1, 2, 3, 4, 5, 6, 7, 9])
done = run(command("--strategy=exhaustive", "--timeout=3", "--memory-limit=300"))
trials = {get_values(trial)[0]: trial for trial in read_trials()}
for fault, outcome, message in [
        (0, "ok", ""), (1, "wrong", "argument 1 at [0] is 9"), (2, "crashed", "the kernel crashed"),
        (3, "timeout", "did not finish"), (4, "crashed", "past the end of argument 1"), (5, "crashed", "Abort"),
        (6, "cut", "far behind"), (7, "pruned", "seven is unlucky"), (9, "ok", "")]:
    assert trials[fault]["outcome"] == outcome and message in trials[fault].get("message", ""), trials[fault]
assert "code" not in trials[7] and "script.mlir:5:1" in trials[7]["message"]
assert "baton blame" in done.stderr and "fault=1" in done.stderr
result = json.loads(done.stdout)
assert result["choices"] == {"fault": 9} and result["speedup"] > 1, result
assert result["speedup_interval"][0] <= result["speedup"] <= result["speedup_interval"][1]
assert json.loads(run(["baton", "run", PUPPET, "-s", "best.mlir", "--time=0", "--json"]).stdout)["verified"]

# A record that says a wrong candidate is the fastest does not make it win.
forged = {**trials[1], "outcome": "ok", "seconds": 1e-9, "score": 1e-9}
with open("forged.jsonl", "w") as file:
    file.writelines(json.dumps(trial) + "\n" for trial in ({**trials, 1: forged}).values())
assert tune("--strategy=exhaustive", "--timeout=3", "--memory-limit=300", db="forged.jsonl")["choices"] == {"fault": 9}
assert read_trials("forged.jsonl")[-1]["outcome"] == "wrong"

# The fastest candidate passes the brief check of a trial, and fails the whole one in the finals.
Path("capped.mlir").write_text("""
func.func private @usleep(i32) -> i32
func.func @capped(%x: f32) -> f32 {
  %delay = arith.constant {test.delay} 500 : i64
  %cap = arith.sitofp %delay : i64 to f32
  %hundred = arith.constant 100.0 : f32
  %limit = arith.addf %cap, %hundred : f32
  %microseconds = arith.trunci %delay : i64 to i32
  %status = func.call @usleep(%microseconds) : (i32) -> i32
  %result = arith.minimumf %x, %limit : f32
  return %result : f32
}""")
write_script(delay=[500, 0])
assert tune("--strategy=exhaustive", db="capped.jsonl", payload="capped.mlir")["choices"] == {"delay": 500}
assert [trial["outcome"] for trial in read_trials("capped.jsonl") if get_values(trial)[0] == 0] == ["ok", "wrong"]

# A lucky score does not beat the default in the finals.
write_script(delay=[0, 20000])
tune("--strategy=exhaustive", db="slow.jsonl")
standard, slow = read_trials("slow.jsonl")
with open("lucky.jsonl", "w") as file:
    print(json.dumps(standard), json.dumps({**slow, "outcome": "ok", "score": 1e-12}), sep="\n", file=file)
assert tune("--strategy=exhaustive", db="lucky.jsonl")["choices"] == {"delay": 0}

# A default that does not work leaves the others their chance. With none, nothing is written.
write_script(fault=[1, 0])
assert tune("--trials=5", db="other.jsonl")["choices"] == {"fault": 0}
write_script(fault=[1, 2])
assert "no candidate works" in run(command("-o", "never.mlir", db="other.jsonl"), status=1).stderr
run(["test", "!", "-e", "never.mlir"])

# A script that does not end is an outcome too.
write_script('%turns = transform.baton.eval "range(%salt * 10000)"\n'
             "transform.foreach %turns : !transform.param<i64> {\n^bb0(%i: !transform.param<i64>):\n"
             '  %busy = transform.baton.eval "sum([sum(range(300)) for j in range(300)]) + %i"\n'
             '  transform.baton.apply_pipeline "cse" to %root\n}\n', salt=[0, 9])
assert tune("--strategy=exhaustive", "--compile-timeout=3", db="other.jsonl")["outcomes"] == {"ok": 1, "timeout": 1}
