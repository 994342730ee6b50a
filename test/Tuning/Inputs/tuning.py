"""What the tuner's tests share. They run in an empty folder."""
import json
import os
import signal
import subprocess
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
PUPPET = str(HERE / "puppet.mlir")


def write_script(body="", name="script.mlir", **choices):
    """A script that sets each of the puppet's constants from a list, whose first value is the default."""
    for tag, options in choices.items():
        body = f'%{tag} = transform.baton.choose "{tag}" from "{list(options)}" default "{options[0]}"\n' + body
    for tag in ("delay", "salt", "fault"):
        if f"%{tag} =" in body:
            body += (f"%{tag}_op = transform.structured.match attributes {{test.{tag}}} in %root : (!op) -> !op\n"
                     f'transform.annotate %{tag}_op "value" = %{tag} : !op, !transform.param<i64>\n')
    Path(name).write_text("!op = !transform.any_op\nmodule attributes {transform.with_named_sequence} {\n"
                          "transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {\n"
                          f"{body}transform.yield\n}}\n}}\n")


def command(*flags, db="db.jsonl", payload=PUPPET):
    output = [] if any(flag.startswith(("--emit-tasks", "-o")) for flag in flags) else ["-o", "best.mlir"]
    return ["baton", "tune", payload, "-s", "script.mlir", f"--db={db}", "--time=0", "--json", *output, *flags]


def run(words, status=0, **options):
    done = subprocess.run(words, capture_output=True, text=True, **options)
    assert done.returncode == status, done
    return done


def tune(*flags, **options):
    return json.loads(run(command(*flags, **options)).stdout)


def start(*flags, **options):
    """In a session of its own, whose number is its process's."""
    return subprocess.Popen(command(*flags), stdout=subprocess.PIPE, text=True, start_new_session=True, **options)


def read_records(db="db.jsonl"):
    text = Path(db).read_text() if os.path.exists(db) else ""
    return [json.loads(line) for line in text.splitlines(keepends=True) if line.strip() and line.endswith("\n")]


def read_trials(db="db.jsonl"):
    return [record for record in read_records(db) if "final" not in record]


def get_values(record):
    return tuple(choice[1] for choice in record["choices"])


def wait_until(condition, what):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.02)
    return result


def find_processes(session):
    """The living processes of a session."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            state, _, _, own = (folder / "stat").read_text().rpartition(")")[2].split()[:4]
            if int(own) == session and state != "Z":
                found.append(int(folder.name))
        except OSError:
            pass
    return found


def kill(tuner, number=signal.SIGKILL):
    """Signals the tuner alone, and sees that its children go too."""
    tuner.send_signal(number)
    output = tuner.communicate()[0]
    wait_until(lambda: not find_processes(tuner.pid), "the children are gone")
    return output
