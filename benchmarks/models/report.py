"""What a race finds, as text and as JSON."""
import json
import statistics
from dataclasses import asdict, dataclass, field

MEAN = "geometric mean"


@dataclass(frozen=True)
class Compilation:
    seconds: float
    cpu_seconds: float
    mebibytes: int
    remarks: int


@dataclass
class Result:
    """The dictionaries are by contestant."""
    model: str
    failure: str | None = None
    ratio: float | None = None  # the best peer's time over Baton's
    compilation: Compilation | None = None
    seconds: dict[str, float] = field(default_factory=dict)
    page_faults: dict[str, int] = field(default_factory=dict)
    errors: dict[str, float] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    absent: list[str] = field(default_factory=list)  # why a peer did not run


def find_mean(results: list[Result]) -> float | None:
    ratios = [result.ratio for result in results if result.ratio]
    return statistics.geometric_mean(ratios) if ratios else None


def format_result(result: Result, width: int) -> str:
    if result.failure or not result.compilation:
        return f"{result.model:{width}}  FAILED: {result.failure}"
    times = "  ".join(f"{name} {1e3 * seconds:8.3f} ms" for name, seconds in result.seconds.items())
    compilation = result.compilation
    return (f"{result.model:{width}}  {result.ratio:6.3f}x  {times}  error {result.errors['baton']:.0e}  "
            f"compiled in {compilation.seconds:.1f} s, {compilation.mebibytes} MiB, {compilation.remarks} remarks"
            + "".join(f"  (without {why})" for why in result.absent))


def format_summary(results: list[Result], width: int) -> str:
    mean = find_mean(results)
    if not mean:
        return "no model ran"
    versions = sorted({version for result in results for version in result.versions.values()})
    return (f"{MEAN:{width}}  {mean:6.3f}x  of {sum(not result.failure for result in results)} of {len(results)}, "
            f"against {', '.join(versions)}")


def format_json(results: list[Result], threads: int, flags: list[str]) -> str:
    return json.dumps({"threads": threads, "flags": flags, "models": [asdict(result) for result in results],
                       "geometric_mean": find_mean(results)}, indent=2)
