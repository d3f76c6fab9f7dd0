"""A fixed benchmark for agents. `docs/agents.md` has the figures of the built-in strategies."""

import math
from collections.abc import Iterable
from itertools import cycle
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
LEARNING_MATCHES, TEST_MATCHES, SEARCH_MATCHES = 200_000, 20_000, 60

Estimate = tuple[float, float, float]


class Evaluation(list[Record]):
    """A row for each pairing and measure, and then their means, ready for `pandas.DataFrame`."""

    def __init__(self, rows: Iterable[Record] = (), title: str = "") -> None:
        super().__init__(rows)
        self.title: str = title
        """What to cite: the benchmark's version, the results revision, and any departure."""

    def summary(self) -> str:
        """The figures as a Markdown table, each with the longer side of its 95% interval."""
        cells: dict[str, dict[str, str]] = {}
        for row in self:
            margin = max(row["ci_high"] - row["value"], row["value"] - row["ci_low"])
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
    try-out. In the folder `out` the exploits resume, and their best responses are kept.
    """
    pairs = [(a, b) for a, b in pairings]
    if not pairs or len(set(pairs)) < len(pairs):
        raise ValueError("pairings must list one or more pairs of characters, each once")
    if not 0 < effort <= 100:
        raise ValueError(f"effort must be above 0 and at most 100, not {effort!r}")
    for a, b in pairs:
        if len(run(a, b, strategy=agent, vs="random", matches=1, seed=SEED)) != 1:
            raise ValueError(f"a pairing is two characters, not {a} and {b}")

    def scaled(count: int) -> int:
        return max(2, round(count * effort))

    figures = {
        f"{a}/{b}": {
            f"win_rate_vs_{opponent}": _win_rate(agent, opponent, (a, b), scaled(MATCHES), threads)
            for opponent in OPPONENTS
        }
        for a, b in pairs
    }
    gains = exploit(
        pairings=pairs,
        strategy=agent,
        method="both",
        matches=scaled(LEARNING_MATCHES),
        test_matches=scaled(TEST_MATCHES),
        search_matches=scaled(SEARCH_MATCHES),
        seed=SEED,
        threads=threads,
        out=out,
    )
    means = (row for row in gains if row["side"] == "mean")
    for row, measures in zip(means, cycle(figures.values())):
        measures[f"gain_{row['method']}"] = row["gain"], row["ci_low"], row["ci_high"]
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


def _win_rate(
    agent: Strategy, opponent: str, pair: tuple[str, str], matches: int, threads: int | None
) -> Estimate:
    """The mean over both sides, each with deals of its own."""
    [a] = run(*pair, strategy=agent, vs=opponent, matches=matches, seed=SEED, threads=threads)
    [b] = run(*pair, strategy=opponent, vs=agent, matches=matches, seed=SEED + 1, threads=threads)
    as_b = 1 - b["win_rate_a"], 1 - b["ci_high"], 1 - b["ci_low"]
    return _mean([(a["win_rate_a"], a["ci_low"], a["ci_high"]), as_b])


def _mean(estimates: list[Estimate]) -> Estimate:
    """Of independent estimates, whose margins add as squares."""
    mean = fmean(value for value, _, _ in estimates)
    below = math.hypot(*(value - low for value, low, _ in estimates)) / len(estimates)
    above = math.hypot(*(high - value for value, _, high in estimates)) / len(estimates)
    return mean, mean - below, mean + above
