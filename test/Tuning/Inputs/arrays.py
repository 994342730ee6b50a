from tuning import command, read_trials, run, tune, write_script
import json
from pathlib import Path

import numpy as np

# The candidate that takes the absolute value is right only for data without negative numbers.
Path("payload.mlir").write_text("""func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %fault = arith.constant {test.fault} 0 : i64
  %takes = arith.trunci %fault : i64 to i1
  %y = math.absf %x : tensor<?xf32>
  %z = arith.select %takes, %y, %x : tensor<?xf32>
  return %z : tensor<?xf32>
}""")
write_script(fault=[0, 1])
np.save("positive.npy", np.arange(7, dtype="f4"))
np.save("a=negative.npy", -np.arange(9, dtype="f4"))
assert "wrong" not in tune("--input=positive.npy", payload="payload.mlir")["outcomes"]
assert tune("--input=0=a=negative.npy", payload="payload.mlir")["outcomes"] == {"ok": 1, "wrong": 1}
assert [trial["key"]["shapes"] for trial in read_trials()] == ["7", "7", "9", "9"]

# A task carries its data, and needs none of the files.
run(command("--input=0=a=negative.npy", "--strategy=exhaustive", "--emit-tasks=tasks", db="new",
            payload="payload.mlir"))
for name in ("a=negative.npy", "payload.mlir", "script.mlir"):
    Path(name).unlink()
records = [json.loads(line) for line in run(["baton", "worker"], stdin=open("tasks")).stdout.splitlines()]
assert [record["outcome"] for record in records] == ["ok", "wrong"]
assert records[0]["key"] == read_trials()[-1]["key"]
