"""The Markdown table that the speed benchmarks print, in parts that can be asked for by name."""

from collections.abc import Collection, Sequence
from statistics import mean

import numpy as np
import typer


def chosen(parts: list[str] | None, known: Collection[str]) -> list[str]:
    if unknown := set(parts or ()) - set(known):
        raise typer.BadParameter(f"There is no part {', '.join(unknown)}. There are {', '.join(known)}.")
    return parts or list(known)


def heading() -> None:
    print("| Measure | Adjutant | Against | Ratio | Target | Met |\n|---|---|---|---|---|---|")


def times(seconds: Sequence[float]) -> str:
    p50, p95 = np.percentile(seconds, [50, 95]) * 1000
    return f"mean {mean(seconds) * 1000:.1f} ms, p50 {p50:.1f}, p95 {p95:.1f}"


def row(measure: str, ours: str, theirs: str, figure: float, target: str = "", met: bool = False) -> None:
    print(
        f"| {measure} | {ours} | {theirs} | {figure:.3f} | {target} | {target and ('yes' if met else 'NO')} |",
        flush=True,
    )


def ratio(measure: str, ours: str, theirs: str, figure: float, most: float) -> None:
    row(measure, ours, theirs, figure, f"≤ {most}", figure <= most)
