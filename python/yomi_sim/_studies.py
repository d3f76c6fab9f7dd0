"""Answers for a designer: a character's rating, a balance patch, and two charts compared."""

from collections.abc import Iterable
from typing import Unpack

from yomi_sim import _arguments, _native
from yomi_sim._arguments import Characters, PathLike, Study, names, refuse_unknown, text
from yomi_sim._coach import Answer
from yomi_sim._runs import Results


def rate(
    character: PathLike,
    *,
    against: Characters = "all",
    budget: int | float | str | None = None,
    **options: Unpack[Study],
) -> Results:
    """Rate `character` once both sides have adapted, in at most `budget` matches of training."""
    return _run(character, against, {"budget": text(budget), "balance": None}, options)


def balance(
    characters: Characters = "all",
    *,
    within: str | tuple[float, float] = "45..55",
    allow: str | Iterable[str] = (),
    freeze: str | Iterable[str] = (),
    max_changes: int = 3,
    effort: int = 100,
    **options: Unpack[Study],
) -> Results:
    """Search for a small patch that brings the matchups `within` a band. `out` keeps its file."""
    limits = {"within": _band(within), "allow": names(allow), "freeze": names(freeze)}
    balancing = {**limits, "max_changes": str(max_changes), "effort": str(effort)}
    return _run(characters, None, {"budget": None, "balance": balancing}, options)


def compare(
    a: PathLike,
    b: PathLike,
    *,
    within: str | tuple[float, float] = "45..55",
    chart: int = 1,
    other_chart: int = 1,
    out: PathLike | None = None,
    force: bool = False,
) -> Answer:
    """Set two result folders or charts side by side. `out` is an `.html` file or a folder."""
    charts = [(a, str(chart)), (b, str(other_chart))]
    return Answer(_native.compare(charts, _band(within), out, force))


def _band(within: str | tuple[float, float]) -> str:
    return within if isinstance(within, str) else "..".join(map(str, within))


def _run(a: Characters, b: Characters | None, asked: dict[str, object], options: Study) -> Results:
    refuse_unknown(options, Study.__optional_keys__)
    setup = _arguments.setup(a, b, options.get("strategy", "cfr"), None, options)
    asked = {**asked, "matches": text(options.get("matches"))}
    job = _native.Job.of_study(setup, asked, _arguments.job(options))
    return Results(job.run(text(options.get("threads"))))
