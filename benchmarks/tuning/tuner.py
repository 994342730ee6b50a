"""What the tuner's benchmarks share."""
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
KERNELS = HERE.parent / "kernels"
BUILD = HERE.parent.parent / "build"
BATON = BUILD / "bin" / "baton"
FOLDER = BUILD / "bench" / "tuning"


def capture(*command: object, text: str = "") -> str:
    """The standard output of a command. Its standard error is shown only if it fails."""
    done = subprocess.run(list(map(str, command)), input=text, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stderr}error: {command[0]} ended with status {done.returncode}")
    return done.stdout


def write_payload(row: str) -> Path:
    """Generates a row of the suite, such as "matmul 64 64 64"."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    path = FOLDER / f"{'-'.join(row.split())}.mlir"
    path.write_text(capture(sys.executable, KERNELS / "generate.py", *row.split()))
    return path


def get_command(payload: Path, *flags: object) -> list[str]:
    return list(map(str, [BATON, "tune", payload, "--json", "-o", payload.with_suffix(".best.mlir"), *flags]))


def tune(payload: Path, *flags: object) -> Any:
    return json.loads(capture(*get_command(payload, *flags)))
