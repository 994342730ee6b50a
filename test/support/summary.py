"""summary.py RESULTS.json: prints the counts in a file that `lit --output` wrote."""
import json
import sys
from collections import Counter

KINDS = {"PASS": "passed", "FLAKYPASS": "passed", "XFAIL": "passed",
         "UNSUPPORTED": "skipped", "SKIPPED": "skipped", "EXCLUDED": "excluded"}

with open(sys.argv[1], encoding="utf-8") as file:
    counts = Counter(KINDS.get(test["code"], "failed") for test in json.load(file)["tests"])
print(", ".join(f"{counts[kind]} {kind}" for kind in ("passed", "failed", "skipped")))
