"""The Python that has ONNX Runtime and PyTorch, and the environment that it runs in."""
import os
import subprocess
from pathlib import Path

import conda_forge

PACKAGES = ["python", "onnxruntime", "onnx", "pytorch-cpu", "numpy"]
MODULES = ["onnxruntime", "onnx", "torch", "numpy"]
PROBE = f"from importlib.util import find_spec; print(*(name for name in {MODULES} if not find_spec(name)))"


def find_python(path: Path) -> Path:
    """Takes an interpreter, or the prefix of an environment."""
    python = path / "bin" / "python3" if path.is_dir() else path
    if not os.access(python, os.X_OK):
        raise conda_forge.SetupError(f"there is no Python at {python}")
    probe = subprocess.run([python, "-c", PROBE], stdout=subprocess.PIPE, text=True)
    if probe.returncode:
        raise conda_forge.SetupError(f"{python} does not run as a Python")
    if missing := probe.stdout.split():
        raise conda_forge.SetupError(f"{python} lacks {', '.join(missing)}")
    return python.absolute()  # Not resolved: a virtual environment's Python is a link.


def make_environment(threads: int) -> dict[str, str]:
    # Inherited settings of OpenBLAS, such as its core type and cache size, would hobble a peer.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
    # Freezing lets Inductor fold and pack the weights, as the others do.
    return environment | {"OMP_NUM_THREADS": str(threads), "TORCHINDUCTOR_FREEZING": "1",
                          "TORCHINDUCTOR_COMPILE_THREADS": "1"}
