"""Installs the libraries that the kernels are raced against, and builds the racer with them."""
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

# All of them run their threads on the one OpenMP runtime that the kernels use too.
PACKAGES = ["onednn=3.13.*=omp*", "openblas=0.3.34=openmp*", "libxsmm=1.17", "llvm-openmp"]
COMPILER = "clang++-22"
SOURCES = Path(__file__).resolve().parent / "racer"

# What holds each library to an instruction set, by the first macro that the CPU defines.
LIMITS = {
    "__AVX512F__": {"ONEDNN_MAX_CPU_ISA": "AVX512_CORE", "OPENBLAS_CORETYPE": "SkylakeX", "LIBXSMM_TARGET": "skx"},
    "__AVX2__": {"ONEDNN_MAX_CPU_ISA": "AVX2", "OPENBLAS_CORETYPE": "Haswell", "LIBXSMM_TARGET": "hsw"},
}


class SetupError(Exception):
    pass


@dataclass(frozen=True)
class Racer:
    path: Path
    environment: dict[str, str]
    versions: list[str]


def install(prefix: Path) -> None:
    stamp = prefix / "packages.txt"
    if stamp.exists() and stamp.read_text().split() == PACKAGES:
        return
    micromamba = shutil.which("micromamba")
    if not micromamba:
        raise SetupError("the libraries come from conda-forge, through micromamba, which is not on the PATH; "
                         "install it and try again")
    if subprocess.run([micromamba, "create", "--yes", "--quiet", "--prefix", prefix, "--override-channels",
                       "--channel", "conda-forge", *PACKAGES], stdin=subprocess.DEVNULL, stdout=2).returncode:
        raise SetupError(f"micromamba could not install {' '.join(PACKAGES)}")
    stamp.write_text("\n".join(PACKAGES))


def find_macros(cpu: str) -> set[str]:
    probe = subprocess.run([COMPILER, f"-march={cpu}", "-dM", "-E", "-xc", os.devnull], capture_output=True, text=True)
    if probe.returncode:
        raise SetupError(f"'{cpu}' is not a CPU of this machine's architecture")
    return {line.split()[1] for line in probe.stdout.splitlines()}


def limit_libraries(cpu: str) -> dict[str, str]:
    macros = find_macros(cpu)
    level = next((macro for macro in LIMITS if macro in macros), None)
    if not level:
        raise SetupError(f"the libraries can be held to AVX2 or AVX-512, and '{cpu}' has neither")
    if level not in find_macros("native"):
        raise SetupError(f"this machine cannot run code for '{cpu}'")
    return LIMITS[level]


def prepare(folder: Path, cpu: str, threads: int) -> Racer:
    # Inherited settings of these would hobble a library.
    environment = {name: value for name, value in os.environ.items()
                   if not name.startswith(("OPENBLAS_", "ONEDNN_MAX_", "DNNL_MAX_", "LIBXSMM_TARGET"))}
    environment["OMP_NUM_THREADS"] = str(threads)
    if cpu != "native":
        environment |= limit_libraries(cpu)

    prefix, path = folder / "libraries", folder / f"racer-{cpu}"
    install(prefix)
    newest = max(source.stat().st_mtime for source in [*SOURCES.iterdir(), prefix / "packages.txt", Path(__file__)])
    if not path.exists() or path.stat().st_mtime < newest:
        command: list[str | Path] = [
            COMPILER, "-std=c++20", "-O2", f"-march={cpu}", "-mprefer-vector-width=512", "-ffp-contract=fast",
            "-fopenmp", "-fuse-ld=lld", "-isystem", prefix / "include", *sorted(SOURCES.glob("*.cpp")), "-o", path,
            "-L", prefix / "lib", "-Xlinker", f"-rpath={prefix / 'lib'}", "-ldnnl", "-lxsmm", "-lopenblas", "-ldl"]
        if subprocess.run(command).returncode:
            raise SetupError("the racer does not compile")
    versions = [" ".join(record.stem.split("-")[:2]) for name in ("onednn", "openblas", "libxsmm")
                for record in (prefix / "conda-meta").glob(f"{name}-[0-9]*.json")]
    return Racer(path, environment, versions)
