import os
import shlex
import sys

config = globals()["config"]

# lit's workers import the test format by name.
sys.path.insert(0, os.path.join(config.baton_source, "test", "support"))
from both_tools import BothTools  # noqa: E402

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
config.test_format = BothTools(stock_opt)
config.substitutions += [
    ("%stock-opt", stock_opt),
    ("%runner", f"mlir-runner -entry-point-result=void -shared-libs={runtime}"),
    ("%python", shlex.quote(sys.executable)),
    ("%source", shlex.quote(config.baton_source)),
    ("%build", shlex.quote(config.baton_build)),
    ("%plugin", plugin),
]

if config.sanitizers:
    config.available_features.add("sanitizers")
    # MLIR itself is not instrumented, so it does not unpoison what the inline code of its allocators and of
    # libstdc++'s containers poisons. A finding exits with a status that no tool uses, and that `not` rejects.
    config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0:detect_container_overflow=0:abort_on_error=1"
    config.environment["UBSAN_OPTIONS"] = "print_stacktrace=1:abort_on_error=1"
