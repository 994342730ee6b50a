"""Installs the libraries that the kernels are raced against, and builds the racer with them."""
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))
import conda_forge  # noqa: E402

SetupError = conda_forge.SetupError

# All of them run their threads on the one OpenMP runtime that the kernels use too.
PACKAGES = ["onednn=3.13.*=omp*", "openblas=0.3.34=openmp*", "libxsmm=1.17", "llvm-openmp"]
COMPILER = "g++"
SOURCES = Path(__file__).resolve().parent / "racer"

# What holds each library to an instruction set, by the first macro that the CPU defines.
LIMITS = {
    "__AVX512F__": {"ONEDNN_MAX_CPU_ISA": "AVX512_CORE", "OPENBLAS_CORETYPE": "SkylakeX", "LIBXSMM_TARGET": "skx"},
    "__AVX2__": {"ONEDNN_MAX_CPU_ISA": "AVX2", "OPENBLAS_CORETYPE": "Haswell", "LIBXSMM_TARGET": "hsw"},
}


@dataclass(frozen=True)
class Racer:
    path: Path
    environment: dict[str, str]
    versions: list[str]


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
    stamp = conda_forge.install(prefix, PACKAGES)
    newest = max(source.stat().st_mtime for source in [*SOURCES.iterdir(), stamp, Path(__file__)])
    if not path.exists() or path.stat().st_mtime < newest:
        # Below -O3, GCC keeps the sums that measure the FMA peak in memory. LLVM's OpenMP runtime has GCC's entry
        # points too, and with -lomp it comes first, for the racer and for the kernels that it loads.
        width = ["-mprefer-vector-width=512"] if os.uname().machine == "x86_64" else []
        command: list[str | Path] = [
            COMPILER, "-std=c++23", "-O3", f"-march={cpu}", *width, "-ffp-contract=fast", "-fopenmp",
            "-isystem", prefix / "include", *sorted(SOURCES.glob("*.cpp")), "-o", path, "-L", prefix / "lib",
            "-Xlinker", f"-rpath={prefix / 'lib'}", "-lomp", "-ldnnl", "-lxsmm", "-lopenblas", "-ldl"]
        if subprocess.run(command).returncode:
            raise SetupError("the racer does not compile")
    versions = [" ".join(record.stem.split("-")[:2]) for name in ("onednn", "openblas", "libxsmm")
                for record in (prefix / "conda-meta").glob(f"{name}-[0-9]*.json")]
    return Racer(path, environment, versions)
