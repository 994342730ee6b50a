import os
import shlex
import sys

config = globals()["config"]

# lit's workers import the test format by name.
sys.path.insert(0, os.path.join(config.baton_source, "test", "support"))
from both_tools import BothTools  # noqa: E402
from sanitized import Sanitized  # noqa: E402

config.name = "Baton"
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs", "support"]
config.test_source_root = os.path.join(config.baton_source, "test")
config.test_exec_root = os.path.join(config.baton_build, "test")

# LLVM's own folder has its tools without the version suffix.
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.baton_build, "bin"), config.llvm_tools, os.environ["PATH"]])
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

plugin = shlex.quote(os.path.join(config.baton_build, "lib", "BatonPlugin.so"))
runtime = shlex.quote(os.path.join(config.llvm_libraries, "libmlir_c_runner_utils.so"))
stock_opt = f"mlir-opt --load-dialect-plugin={plugin}"
if config.asan_runtime:
    config.available_features.add("asan")
    stock_opt = f"env LD_PRELOAD={shlex.quote(config.asan_runtime)} {stock_opt}"
config.test_format = (Sanitized if config.asan_runtime else BothTools)(stock_opt)
config.substitutions += [
    ("%stock-opt", stock_opt),
    ("%runner", f"mlir-runner -entry-point-result=void -shared-libs={runtime}"),
    ("%python", shlex.quote(sys.executable)),
    ("%source", shlex.quote(config.baton_source)),
    ("%build", shlex.quote(config.baton_build)),
    ("%plugin", plugin),
]
