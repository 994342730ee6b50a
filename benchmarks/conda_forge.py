"""Installs what a benchmark races against from conda-forge, whose releases are newer than Debian's."""
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path


class SetupError(Exception):
    pass


def install(prefix: Path, packages: Sequence[str]) -> Path:
    """Does nothing if the prefix was made for the same packages. Returns a file as old as the installation."""
    stamp = prefix / "packages.txt"
    if stamp.exists() and stamp.read_text().splitlines() == list(packages):
        return stamp
    micromamba = shutil.which("micromamba")
    if not micromamba:
        raise SetupError("the libraries come from conda-forge, through micromamba, which is not on the PATH; "
                         "install it and try again")
    if subprocess.run([micromamba, "create", "--yes", "--quiet", "--prefix", prefix, "--override-channels",
                       "--channel", "conda-forge", *packages], stdin=subprocess.DEVNULL, stdout=2).returncode:
        raise SetupError(f"micromamba could not install {' '.join(packages)}")
    stamp.write_text("\n".join(packages))
    return stamp
