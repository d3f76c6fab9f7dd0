"""Training a policy, and finding how far a strategy can be exploited."""

import logging
from collections.abc import Iterable
from typing import Unpack

from yomi_sim import _arguments, _native
from yomi_sim._agents import Named, Roster, Strategy
from yomi_sim._arguments import Characters, Learning, PathLike, names, refuse_unknown, text
from yomi_sim._coach import Answer


def exploit(
    a: Characters | None = None,
    b: Characters | None = None,
    *,
    ring: Characters | None = None,
    pairings: Iterable[tuple[PathLike, PathLike]] | None = None,
    strategy: Strategy = "heuristic",
    vs: Strategy | None = None,
    method: str = "learned",
    test_matches: int | float | str | None = None,
    search_matches: int | float | str | None = None,
    dry_run: bool = False,
    **options: Unpack[Learning],
) -> Answer:
    """Find a best response to each side's strategy, and give what it gains.

    `method` is `learned`, `search` or `both`. `table("gains")` has the gains as it learned. With
    `out` the same call resumes, the folder keeps each best response, and `table("sources")` says
    where its gain comes from. A `dry_run` gives only an estimate of the time.
    """
    ways = [a is not None, ring is not None, pairings is not None]
    if sum(ways) != 1 or (a is None) != (b is None):
        raise TypeError("name the characters with just one of: a and b, ring, or pairings")
    if pairings is not None:
        pairs = [(own, other) for own, other in pairings]
        a, b = [own for own, _ in pairs], [other for _, other in pairs]
    counts = {"test_matches": text(test_matches), "search_matches": text(search_matches)}
    given = {"method": method, "dry_run": bool(dry_run), **counts}
    with Roster() as roster:
        setup = _arguments.setup(a or ring or (), b, strategy, vs, options, roster)
        setup["pairing"] = "ring" if pairings is None else "pairs"
        tell = logging.getLogger("yomi_sim").warning
        return Answer(_native.exploit(setup, _labour(options), given, tell))


def train(
    a: Characters = "all",
    b: Characters | None = None,
    *,
    start: str | Named | None = None,
    model: str = "cfr",
    focus: Characters = (),
    variants: bool = False,
    sharpen: int = 0,
    test_against: Strategy | Iterable[Strategy] = (),
    **options: Unpack[Learning],
) -> Answer:
    """Learn a policy for `a` against `b`, or else for every pair of `a`, into the file `out`.

    It gives the learning curve, with a column for each strategy of `test_against`. That has no
    rows if the file holds this training already.
    """
    if not isinstance(start, str | Named | None):
        raise TypeError(f"start must be a Policy or words such as 'cfr:FILE', not {start!r}")
    if start is not None and model != "cfr":
        raise ValueError("a policy keeps its model when it is fine-tuned; leave out `model`")
    with Roster() as roster:
        given = {
            "start": None if start is None else roster.enter("start", start),
            "model": model,
            "focus": names(focus),
            "variants": bool(variants),
            "sharpen": str(sharpen),
            "test_against": _arguments.strategies("test_against", test_against, roster),
        }
        setup = _arguments.setup(a, b, "random", None, options)
        return Answer(_native.train(setup, _labour(options), given))


def _labour(options: Learning) -> dict[str, object]:
    refuse_unknown(options, Learning.__optional_keys__)
    counts = {name: text(options.get(name)) for name in ("matches", "threads")}
    return {**_arguments.job(options), **counts}
