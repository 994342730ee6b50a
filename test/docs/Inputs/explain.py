"""Compares what the docs say that `--explain` prints with what it does print."""
import pathlib
import re
import subprocess
import sys

source, folder = map(pathlib.Path, sys.argv[1:])
folder.mkdir(parents=True, exist_ok=True)
generate = f"{sys.executable} {source}/benchmarks/kernels/generate.py"


def run(command):
    return subprocess.run(command.replace("benchmarks/kernels/generate.py", generate), shell=True, cwd=folder,
                          stdout=subprocess.PIPE, text=True, check=True).stdout


def read(page):
    return (source / "docs" / page).read_text()


(folder / "matmul.mlir").write_text(re.search(r"```mlir\n(.*?)```", read("tutorial.md"), re.S)[1])
for page in ["default-schedule.md", "cli.md"]:
    for block in re.findall(r"```console\n(.*?)```", read(page), re.S):
        if "--explain" not in block:
            continue
        printed = "".join(map(run, re.findall(r"^\$ (.*)", block, re.M)))
        shown = re.sub(r"^(\$ .*|  \.\.\.)\n", "", block, flags=re.M)
        assert printed.startswith(shown), f"{page} should show:\n{printed}"
        print(page, "is right")

rows = re.findall(r"^\| (\d+), (\d+), (\d+) \| `(\S+)` \| (\d+) × (\d+) \| (\d+) \| (\d+) \| (\d+) \|",
                  read("default-schedule.md"), re.M)
for m, n, k, cpu, *values in rows:
    printed = run(f"benchmarks/kernels/generate.py matmul {m} {n} {k} | baton apply - --cpu={cpu} --explain")
    for name, value in zip(["rows", "vectors", "pack", "depth", "prefetch"], values):
        assert f" {name}@matmul.0={value} " in printed, f"{name} is not {value} for {m}x{n}x{k}:\n{printed}"
print(len(rows), "shapes are right")
