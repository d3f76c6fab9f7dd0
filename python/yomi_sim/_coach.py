"""Answers for a player: advice on a position, a review of a match, and a guide to a matchup."""

import warnings
from typing import Unpack

from yomi_sim import _arguments, _native
from yomi_sim._agents import Roster, Strategy
from yomi_sim._arguments import Characters, Patches, PathLike, Setting, names, refuse_unknown, text
from yomi_sim._runs import Record


class Answer(list[Record]):
    """The rows that the command line prints, ready for `pandas.DataFrame`."""

    def __init__(self, answer: _native.Answer) -> None:
        tables: list[list[Record]] = answer.records()
        super().__init__(tables[0])
        self._tables = dict(zip(answer.names, tables, strict=True))
        self._summary = answer.summary
        self.seed: int = answer.seed
        """The seed that repeats it."""
        for warning in answer.warnings:
            warnings.warn(warning, stacklevel=3)

    def table(self, name: str) -> list[Record]:
        """The rows of one table. Advice has `options`, `range` and `payoffs`."""
        if name not in self._tables:
            raise ValueError(f"there is no table {name!r}; choose from {', '.join(self._tables)}")
        return self._tables[name]

    def summary(self) -> str:
        """The answer in a player's words. That of a guide is Markdown."""
        return self._summary


def advise(
    path: PathLike,
    *,
    side: str = "a",
    round: int | None = None,
    match: int | None = None,
    characters: Characters = (),
    strategy: str = "solver",
    exact: bool = True,
    seed: int = 0,
    rules: str | None = None,
    timeout: str | None = None,
    patches: Patches = (),
    patch: PathLike | None = None,
) -> Answer:
    """Say what to play in a position file, or in one `round` of a log or a result folder's `match`.

    `characters` are the files of a position's own characters, or the two of a folder's matchup.
    With `exact=False` even a small position is sampled.
    """
    coaching = {"strategy": strategy, "seed": str(seed), "exact": exact}
    changes = _arguments.all_patches(patches, patch)
    if round is None:
        if match is not None:
            raise ValueError("say which round of the match, as in round=5")
        given = {"path": path, "characters": names(characters), "patches": changes}
        setting = {"rules": rules or "standard", "timeout": timeout}
        return Answer(_native.advise({**given, **setting}, side, coaching))
    if rules or timeout or any(changes.values()):
        raise ValueError("a log or a result folder has its own rules and patches; leave them out")
    stored = _stored(path, characters, match)
    return Answer(_native.advise_round(stored, str(round), side, coaching))


def review(
    path: PathLike,
    *,
    side: str | None = None,
    match: int | None = None,
    characters: Characters = (),
    strategy: str = "solver",
    exact: bool = True,
    seed: int = 0,
    out: PathLike | None = None,
    force: bool = False,
) -> Answer:
    """Judge each decision of a log, or of one `match` of a result folder.

    `side` is `a`, `b` or `both`; by default it is the person's in a log, and otherwise both.
    `out` is an `.html` file for a page, or a folder for `review.html`.
    """
    coaching = {"strategy": strategy, "seed": str(seed), "exact": exact}
    return Answer(_native.review(_stored(path, characters, match), side, coaching, out, force))


def guide(
    a: PathLike,
    b: PathLike,
    *,
    strategy: Strategy = "cfr",
    vs: Strategy | None = None,
    matches: int | float | str | None = None,
    adapt: bool | int | str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: PathLike | None = None,
    force: bool = False,
    **game: Unpack[Setting],
) -> Answer:
    """Write up how `a` plays against `b`. `out` is a folder for `guide.md` and `guide.html`."""
    refuse_unknown(game, Setting.__optional_keys__)
    counts = {"matches": matches, "adapt": adapt, "seed": seed, "threads": threads}
    options = {**{name: text(it) for name, it in counts.items()}, "out": out, "force": force}
    with Roster() as roster:
        return Answer(_native.guide(_arguments.setup(a, b, strategy, vs, game, roster), options))


def _stored(path: PathLike, characters: Characters, match: int | None) -> dict[str, object]:
    return {"path": path, "characters": names(characters), "number": text(match)}
