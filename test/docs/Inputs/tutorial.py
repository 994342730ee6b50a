"""Runs every step of the tutorial, which must all verify; all but the empty script are vectorized."""
import json
import pathlib
import re
import subprocess
import sys

page, folder = map(pathlib.Path, sys.argv[1:])
payload, frame, *steps = re.findall(r"```mlir\n(.*?)```", page.read_text(), re.S)
folder.mkdir(parents=True, exist_ok=True)
(folder / "matmul.mlir").write_text(payload)
for step in ["", *steps]:
    check = "transform.baton.assert_vectorized %root" if step else ""
    (folder / "schedule.mlir").write_text(frame.replace("// The schedule goes here.", step + check))
    run = subprocess.run(["baton", "run", "matmul.mlir", "-s", "schedule.mlir", "--json"], cwd=folder,
                         stdout=subprocess.PIPE, check=True)
    assert json.loads(run.stdout)["verified"], step
print(len(steps), "steps verified")
