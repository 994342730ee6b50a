"""Traces a payload by itself, where each step is followed by a look at all of it, and then beside a long function.

The diffs must apply, must lead to what `baton apply` prints, and must give the same text after each step both times.
"""
import re
import subprocess
import sys
from pathlib import Path

NAME = r"%[\w$.-]+(?:#\d+)?"
BALLAST = "func.func @ballast(%v0: i32) -> i32 {\n" + "".join(
    f"%v{i + 1} = arith.muli %v{i}, %v{i} : i32\n" for i in range(6000)) + "return %v6000 : i32\n}\n"


def baton(command, payload, *flags):
    return subprocess.run(["baton", command, payload, "--entry=kernel", *flags], check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def anonymous(line):
    return re.sub(NAME, "", re.sub(r"^ *(%[^=]*= )?", "", line))


def replay(trace):
    """Yields each step that changed something, and the lines then. Those that no diff has shown are None."""
    lines = []
    for title, diff in re.findall(r"^ *([^ |].*)\n(?: +(?:reads|gives|consumes) .*\n)*((?: +\| .*\n)*)", trace, re.M):
        shift = 0
        for line in re.findall(r"^ +\| (.*)", diff, re.M):
            if header := re.fullmatch(r"@@ -(\d+),(\d+) \+(\d+),(\d+) @@", line):
                old_start, old_count, start, count = map(int, header.groups())
                assert old_start + shift == start, (title, line)
                shift += count - old_count
                place = start - 1
                lines += [None] * (place + old_count - len(lines))
                continue
            mark, text = line[0], line[1:].strip()
            if mark != "+":
                assert lines.pop(place) in (None, text), (title, line)
            if mark != "-":
                lines.insert(place, text)
                place += 1
        if diff:
            yield re.sub(r", [\d.]+ ms", "", title), [line and anonymous(line) for line in lines], lines


def distinct(states):
    """Leaves out the steps that only renamed values."""
    previous = None
    for title, lines, _ in states:
        if previous is None or len(lines) != len(previous) or not agree(lines, previous):
            yield title, lines
        previous = lines


def agree(some, others):
    return all(None in (one, other) or one == other for one, other in zip(some, others))


def check_names(lines, printed):
    """MLIR uses a name again in another scope, where the trace has one for each value."""
    meanings = {}
    for line, theirs in zip(lines, printed):
        for name, their_name in zip(re.findall(NAME, line or "")[::-1], re.findall(NAME, theirs)[::-1]):
            assert not re.match(r"%(arg|v)\d+_", name), line
            assert meanings.setdefault(name, their_name) == their_name, (line, theirs)


def check(payload, flags):
    Path("long.mlir").write_text(Path(payload).read_text() + BALLAST)
    traces = [baton("trace", path, "--depth=9", *flags) for path in (payload, "long.mlir")]
    assert not any("away from its handles" in trace for trace in traces), payload
    alone, beside = (list(replay(trace)) for trace in traces)
    assert len(alone) > 1, payload
    for (title, lines), (other_title, others) in zip(distinct(alone), distinct(beside), strict=True):
        assert title == other_title and agree(lines, others), (payload, title, other_title)

    printed = subprocess.run(["mlir-opt", "--mlir-print-local-scope"], input=baton("apply", payload, *flags), text=True,
                             check=True, stdout=subprocess.PIPE).stdout.splitlines()[1:-1]
    for _, lines, named in (alone[-1], beside[-1]):
        assert agree(lines, map(anonymous, printed)), payload
        check_names(named, printed)


if __name__ == "__main__":
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    for path in sys.argv[1:split]:
        check(path, sys.argv[split + 1:])
