"""each.py FILE [FLAG...]: verifies each part of FILE with `baton run`.

A part starts at "// -----" and its title, and sees what comes before the first part. It runs once for each of its
"// WITH:" lines of flags. It must print the text of each "// SAYS:" line, and nothing if it has none. "// REFUSED"
expects a failure. "// SCRIPT:" lines are a script, in which %m is the module and %ops its structured ops.
"""
import json
import re
import subprocess
import sys
from pathlib import Path

SCRIPT = """
transform.named_sequence @__transform_main(%m: !transform.any_op {transform.readonly}) {
  %ops = transform.structured.match interface{LinalgOp} in %m : (!transform.any_op) -> !transform.any_op
  BODY
  transform.yield
}"""

common, *parts = re.split(r"^// ----- ", Path(sys.argv[1]).read_text(), flags=re.M)
assert parts
faults = 0
for part in parts:
    def lines(key):
        return re.findall(rf"^// {key}:? ?(.*)", part, flags=re.M)

    text = f"{common}// {part}"
    if lines("SCRIPT"):
        text += "module attributes {transform.with_named_sequence} {%s}" % SCRIPT.replace(
            "BODY", "\n".join(lines("SCRIPT")))
    for flags in lines("WITH") or [""]:
        run = subprocess.run(["baton", "run", "-", "--json", "--time=0", *flags.split(), *sys.argv[2:]],
                             input=text, capture_output=True, text=True)
        ended_well = run.returncode == 1 if lines("REFUSED") else (
            run.returncode == 0 and json.loads(run.stdout)["verified"])
        # Only zero is an index into one element.
        is_quiet = not re.sub(r".* was zero for every input.*\n.*\n.*\n", "", run.stderr)
        if not (ended_well and all(said in run.stderr for said in lines("SAYS")) and (lines("SAYS") or is_quiet)):
            faults += 1
            print(f"FAILED {part.splitlines()[0]} {flags}\n{run.stderr[:500]}", flush=True)
sys.exit(faults > 0)
