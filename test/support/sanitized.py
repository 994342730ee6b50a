import tempfile
from pathlib import Path

import lit.Test
from both_tools import BothTools

ASAN_OPTIONS = [
    # MLIR is not instrumented, so it never unpoisons what the inline code of its allocators poisons.
    "allow_user_poisoning=0", "detect_container_overflow=0",
    # A plugin has its own copy of Baton's libraries, which the tool's copy overrides.
    "detect_odr_violation=0",
    # As the C library does, past a limit on memory.
    "allocator_may_return_null=1",
]


class Sanitized(BothTools):
    """Fails a test in which any process has a finding, even a child or one that was expected to fail."""

    def execute(self, test, lit_config):
        with tempfile.TemporaryDirectory() as folder:
            log = f"log_path='{folder}/report'"
            # Beside ASan, GCC's UBSan writes only its summary to the log.
            test.config.environment.update(ASAN_OPTIONS=":".join([*ASAN_OPTIONS, log]),
                                           UBSAN_OPTIONS=f"print_stacktrace=1:print_summary=1:{log}")
            result = super().execute(test, lit_config)
            reports = "".join(path.read_text(errors="replace") for path in Path(folder).iterdir())
        return lit.Test.Result(lit.Test.FAIL, result.output + reports) if "SUMMARY:" in reports else result
