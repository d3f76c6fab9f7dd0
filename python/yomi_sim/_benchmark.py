"""A fixed benchmark for agents. `docs/benchmark.md` has the figures of the built-in strategies."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

from yomi_sim import _native
from yomi_sim._agents import Strategy
from yomi_sim._arguments import PathLike
from yomi_sim._learning import exploit
from yomi_sim._runs import Record, run

# Raised whenever any of the settings below changes.
VERSION = 1
SEED = 1
PAIRINGS = (("grave", "jaina"), ("rook", "setsuki"), ("geiger", "degrey"))
OPPONENTS = ("random", "greedy", "heuristic", "cfr")
MATCHES = 10_000
EXPLOIT = {"matches": 200_000, "test_matches": 20_000, "search_matches": 60}

Estimate = tuple[float, float, float]


class Evaluation(list[Record]):
    """A row for each pairing and measure, and then their means, ready for `pandas.DataFrame`."""

    def __init__(self, rows: Iterable[Record] = (), title: str = "") -> None:
        super().__init__(rows)
        self.title: str = title
        """What to cite: the benchmark's version, the results revision, and any departure."""

    def summary(self) -> str:
        """The figures as a Markdown table, each with half of its 95% interval."""
        cells: dict[str, dict[str, str]] = {}
        for row in self:
            margin = (row["ci_high"] - row["ci_low"]) / 2
            cell = f"{row['value']:.3f} ±{margin:.3f}"
            cells.setdefault(row["pairing"], {})[row["measure"]] = cell
        measures = list(cells["mean"])
        lines = [["pairing", *measures], ["---"] * (1 + len(measures))]
        lines += [[pairing, *row.values()] for pairing, row in cells.items()]
        return "\n".join([self.title, "", *(f"| {' | '.join(line)} |" for line in lines)])


def evaluate(
    agent: Strategy,
    *,
    pairings: Iterable[tuple[str, str]] = PAIRINGS,
    effort: float = 1,
    threads: int | None = None,
    out: PathLike | None = None,
) -> Evaluation:
    """Measure `agent` on both sides of each pairing, on fixed seeds.

    It gives win rates against four strategies, and what a learned and a searching opponent gain. A
    pairing's figures do not depend on the others. `effort` scales every number of matches, for a
    try-out. In the folder `out` the same call resumes, and the best responses are kept.
    """
    pairs = [(a, b) for a, b in pairings]
    if not pairs or len(set(pairs)) < len(pairs):
        raise ValueError("pairings must list one or more pairs of characters, each once")
    if not 0 < effort <= 100:
        raise ValueError(f"effort must be above 0 and at most 100, not {effort!r}")
    for a, b in pairs:
        if len(run(a, b, strategy=agent, vs="random", matches=1, seed=SEED)) != 1:
            raise ValueError(f"a pairing is two characters, not {a} and {b}")

    figures = {f"{a}/{b}": dict(_measure(agent, a, b, effort, threads, out)) for a, b in pairs}
    columns = list(figures.values())
    figures["mean"] = {name: _mean([it[name] for it in columns]) for name in columns[0]}
    rows = (
        {"pairing": pairing, "measure": name, "value": value, "ci_low": low, "ci_high": high}
        for pairing, measures in figures.items()
        for name, (value, low, high) in measures.items()
    )
    title = f"Yomi benchmark {VERSION}, results revision {_native.RESULTS_REVISION}"
    title += "" if tuple(pairs) == PAIRINGS else ", with other pairings"
    title += "" if effort == 1 else f", at effort {effort:g}: not comparable"
    return Evaluation(rows, title)


def _measure(
    agent: Strategy, a: str, b: str, effort: float, threads: int | None, out: PathLike | None
) -> Iterator[tuple[str, Estimate]]:
    def scaled(count: int) -> int:
        return max(2, round(count * effort))

    for opponent in OPPONENTS:
        sides = []
        for own, other in [(a, b), (b, a)]:
            [row] = run(
                own,
                other,
                strategy=agent,
                vs=opponent,
                matches=scaled(MATCHES),
                seed=SEED,
                threads=threads,
            )
            sides.append((row["win_rate_a"], row["ci_low"], row["ci_high"]))
        yield f"win_rate_vs_{opponent}", _mean(sides)

    rows = exploit(
        a,
        b,
        strategy=agent,
        method="both",
        matches=scaled(EXPLOIT["matches"]),
        test_matches=scaled(EXPLOIT["test_matches"]),
        search_matches=scaled(EXPLOIT["search_matches"]),
        seed=SEED,
        threads=threads,
        out=None if out is None else Path(out, f"{Path(a).stem}.{Path(b).stem}"),
    )
    for row in rows:
        if row["side"] == "mean":
            yield f"gain_{row['method']}", (row["gain"], row["ci_low"], row["ci_high"])


def _mean(estimates: list[Estimate]) -> Estimate:
    """Of independent estimates, whose margins add as squares."""
    mean = fmean(value for value, _, _ in estimates)
    below = math.hypot(*(value - low for value, low, _ in estimates)) / len(estimates)
    above = math.hypot(*(high - value for value, _, high in estimates)) / len(estimates)
    return mean, mean - below, mean + above
