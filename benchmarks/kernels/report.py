"""Turns the results of a race into a Markdown table and an SVG chart."""
import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape

LIBRARIES = ("oneDNN", "OpenBLAS", "libxsmm")


@dataclass(frozen=True)
class Timing:
    variant: str
    correct: bool
    seconds: float
    median_seconds: float


@dataclass
class Result:
    row: str
    flops: int
    # By library, or "baton", "one thread" and "dynamic" for the compiled kernels.
    timings: dict[str, Timing] = field(default_factory=dict)
    peak_flops_per_second: float = 0
    compile_seconds: float = 0
    compile_megabytes: float = 0
    errors: list[str] = field(default_factory=list)

    def seconds(self, label: str) -> float | None:
        """A wrong result has no time."""
        timing = self.timings.get(label)
        return timing.seconds if timing and timing.correct else None

    def ratio(self, numerator: str, denominator: str) -> float | None:
        top, bottom = self.seconds(numerator), self.seconds(denominator)
        return top / bottom if top and bottom else None

    def best_library(self) -> str:
        return min(LIBRARIES, key=lambda library: self.seconds(library) or math.inf)

    def speedup(self) -> float | None:
        return self.ratio(self.best_library(), "baton")

    def scaling(self) -> float | None:
        return self.ratio("one thread", "baton")

    def dynamic_speed(self) -> float | None:
        return self.ratio("baton", "dynamic")


Ratios = dict[str, Callable[[Result], float | None]]


def choose_ratios(threads: int, dynamic: bool) -> Ratios:
    ratios: Ratios = {"vs best library": Result.speedup}
    if threads > 1:
        ratios["vs one thread"] = Result.scaling
    if dynamic:
        ratios["dynamic vs static"] = Result.dynamic_speed
    return ratios


def format_line(cells: Sequence[str]) -> str:
    return f"| {cells[0]:<28} | " + " | ".join(f"{cell:>9}" for cell in cells[1:]) + " |"


def format_header(ratios: Ratios) -> str:
    names = ["kernel", "Baton µs", *(f"{name} µs" for name in LIBRARIES), *ratios, "of peak", "compile s", "compile MB"]
    return format_line(names) + "\n|---|" + "--:|" * (len(names) - 1)


def format_time(seconds: float | None) -> str:
    if seconds is None:
        return ""
    micro = seconds * 1e6
    return f"{micro:.{max(0, 2 - math.floor(math.log10(micro)))}f}"


def format_result(result: Result, ratios: Ratios) -> str:
    own = result.seconds("baton")
    share = f"{result.flops / own / result.peak_flops_per_second:.0%}" if own and result.flops else ""
    return format_line([
        result.row, format_time(own) or "failed", *(format_time(result.seconds(name)) for name in LIBRARIES),
        *(f"{value:.2f}x" if (value := ratio(result)) else "" for ratio in ratios.values()),
        share, f"{result.compile_seconds:.2f}", f"{result.compile_megabytes:.0f}"])


def find_means(results: Sequence[Result], ratios: Ratios) -> dict[str, float]:
    """A mean over only the rows that worked would flatter, so there is none unless all did."""
    columns = {name: [ratio(result) or 0 for result in results] for name, ratio in ratios.items()}
    return {name: statistics.geometric_mean(values) for name, values in columns.items() if all(values)}


def format_summary(results: Sequence[Result], ratios: Ratios) -> str:
    lines = []
    for name, mean in find_means(results, ratios).items():
        value, row = min((ratios[name](result) or 0, result.row) for result in results)
        lines.append(f"- {name}: geometric mean {mean:.2f}x, least {value:.2f}x ({row})")
    lines.append(f"- FMA peak: {max(result.peak_flops_per_second for result in results) / 1e9:.0f} GFLOP/s")
    lines += [f"- {result.row}: {error}" for result in results for error in result.errors]
    return "\n".join(lines)


def draw_chart(results: Sequence[Result], title: str) -> str:
    """A bar for each row, from 1x, on a logarithmic axis."""
    powers = [math.log2(result.speedup() or 1) for result in results]
    least, most = math.floor(min(-0.1, *powers)), math.ceil(max(0.1, *powers))
    left, span, top, step = 290, 400, 56, 22
    bottom = top + step * len(results)

    def locate(power: float) -> float:
        return round(left + span * (power - least) / (most - least), 1)

    def text(x: float, y: float, anchor: str, words: str) -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'

    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 820 {bottom + 16}" width="820" '
             'font-family="sans-serif" font-size="13" fill="#222">',
             '<rect width="100%" height="100%" fill="white"/>', text(16, 22, "start", title)]
    for tick in range(least, most + 1):
        parts += [f'<path d="M{locate(tick)} {top - 4}V{bottom}" stroke="{"#ddd" if tick else "#222"}"/>',
                  text(locate(tick), top - 10, "middle", f"{2.0 ** tick:g}x")]
    for index, (result, power) in enumerate(zip(results, powers)):
        y, start, end = top + step * index, locate(min(power, 0)), locate(max(power, 0))
        label = f"{2 ** power:.2f}x {result.best_library()}" if result.speedup() else "failed"
        parts += [text(left - 30, y + 14, "end", result.row), text(end + 6, y + 14, "start", label),
                  f'<rect x="{start}" y="{y + 2}" width="{end - start:.1f}" height="16" '
                  f'fill="{"#2b6cb0" if power >= 0 else "#dd6b20"}"/>']
    return "\n".join([*parts, "</svg>\n"])
