from tuning import find_processes, kill, read_trials, start, wait_until, write_script
import json
import os
import pty
import signal
import subprocess

# The second candidate hangs, so that there is a child to outlive the tuner.
write_script(fault=[0, 3])
for number, reaches_children in (signal.SIGKILL, False), (signal.SIGINT, True), (signal.SIGTERM, False):
    subprocess.run(["rm", "-f", "db.jsonl", "best.mlir"])
    tuner = start("--strategy=exhaustive")
    wait_until(lambda: read_trials() and len(find_processes(tuner.pid)) > 1, "the hang has begun")
    if reaches_children:
        os.killpg(tuner.pid, number)
    output = kill(tuner, 0 if reaches_children else number)
    # The candidate that was under way is not taken to have crashed.
    assert [trial["outcome"] for trial in read_trials()] == ["ok"]
    if number != signal.SIGKILL:
        assert tuner.returncode == 0 and json.loads(output)["interrupted"] and "fault = 0" in open("best.mlir").read()

# Nor do the compiling processes outlive it.
write_script(salt=range(1000))
tuner = start("--strategy=exhaustive")
wait_until(lambda: len(find_processes(tuner.pid)) > 2, "it compiles")
kill(tuner)

# A terminal gets one line that is drawn again and again.
screen, terminal = pty.openpty()
tuner = start("--budget=1h", stderr=terminal)
shown = b""
while b"3 trials" not in shown:
    shown += os.read(screen, 4096)
kill(tuner, signal.SIGINT)
assert tuner.returncode == 0 and b"\n" not in shown and b"trials, best " in shown and b" s left" in shown, shown
