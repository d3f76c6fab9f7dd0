"""Keyword arguments, checked and turned into the words that the command line takes."""

import os
from collections.abc import Iterable, Mapping
from typing import TypeAlias, TypedDict

from yomi_sim._agents import Roster, Strategy

SEATS = ("a", "b")

PathLike: TypeAlias = str | os.PathLike[str]
Characters: TypeAlias = PathLike | Iterable[PathLike]
Patches: TypeAlias = str | Iterable[str] | Mapping[str, object]


class Setting(TypedDict, total=False):
    """How a match is played."""

    rules: str
    """`standard`, the default, or `beginner`."""
    timeout: str | None
    """`last-card` or `cannot-draw`; by default that of the rules."""
    patches: Patches
    """Such as `["jaina.life=90"]` or `{"jaina.life": 90}`. A step is `{"jaina.life": "+=5"}`."""
    patch: PathLike | Iterable[PathLike] | None
    """A file of patches, such as `balance` writes. They come before `patches`."""
    position: PathLike | None
    """A position file to start each match from."""


class Work(TypedDict, total=False):
    """How long work is carried out."""

    seed: int | None
    """By default that of the result folder, or else a fresh one."""
    threads: int | None
    """By default one for each processor. It never changes the results."""
    out: PathLike | None
    """A result folder to write. The same call resumes there."""
    force: bool
    """Write there even if it holds another plan's results."""


class Contest(Work, total=False):
    """How work that may start programs is carried out."""

    bot_timeout: float
    """The seconds that an `exec:` program has for each answer; 30 by default."""


class Job(Contest, total=False):
    """How a plan is carried out."""

    per_match: bool
    """Write `matches.csv` too."""


class Run(Setting, Job, total=False):
    """All the options of a run."""

    strategy: Strategy
    """Side A's strategy, and side B's without `vs`; `heuristic` by default."""
    vs: Strategy | None
    """Side B's strategy."""
    round_robin: Iterable[Strategy] | None
    """In place of those two: strategies that all play each other, on both sides."""
    matches: int | float | str
    """In each matchup; 100,000 by default."""
    precision: float | str | None
    """In place of `matches`: enough for a 95% interval within this, such as 0.005."""
    adapt: bool | int | str | None
    """Fine-tune a policy on each matchup that it was not trained on: True, or so many matches."""


class Study(Setting, Work, total=False):
    """The options that a rating and a balance patch share. They take no `position`."""

    strategy: str
    """The network that the players start from: `cfr`, the default, or `cfr:FILE`."""
    matches: int | float | str | None
    """In each matchup of the final figures; 15,000 by default."""


class Learning(Setting, Contest, total=False):
    """The options that training and an exploit share."""

    matches: int | float | str | None
    """How many are learned from."""


def refuse_unknown(given: Iterable[str], known: frozenset[str]) -> None:
    for name in given:
        if name not in known:
            choices = ", ".join(sorted(known))
            raise TypeError(f"unexpected keyword argument {name!r}; choose from {choices}")


def text(value: object) -> str | None:
    return None if value is None else str(value)


def names(characters: Characters) -> list[str]:
    if isinstance(characters, str | os.PathLike):
        return [os.fspath(characters)]
    return [os.fspath(name) for name in characters]


def patch_list(patches: Patches) -> list[str]:
    if isinstance(patches, Mapping):
        return [f"{path}={value}" for path, value in patches.items()]
    return [patches] if isinstance(patches, str) else list(patches)


def all_patches(patches: Patches, files: Characters | None) -> dict[str, list[str]]:
    return {"files": [] if files is None else names(files), "texts": patch_list(patches)}


def seat_index(seat: str | int) -> int:
    """Of `a` or `b`, or of the index itself."""
    if seat not in (*SEATS, 0, 1):
        raise ValueError(f"seat must be 'a', 'b', 0 or 1, not {seat!r}")
    return SEATS.index(seat) if isinstance(seat, str) else int(seat)


def setup(
    a: Characters,
    b: Characters | None,
    strategy: Strategy,
    vs: Strategy | None,
    game: Setting,
    roster: Roster | None = None,
) -> dict[str, object]:
    """Without `b`, every pair of `a` plays."""
    rules, timeout, roster = game.get("rules", "standard"), game.get("timeout"), roster or Roster()
    for name, word in [("rules", rules), ("timeout", "" if timeout is None else timeout)]:
        if not isinstance(word, str):
            raise TypeError(f"{name} must be a str, not {type(word).__name__}")
    return {
        "a": names(a),
        "b": None if b is None else names(b),
        "pairing": "matrix",
        "strategy": roster.enter("strategy", strategy),
        "vs": None if vs is None else roster.enter("vs", vs),
        "round_robin": None,
        "rules": rules,
        "timeout": timeout,
        "patches": all_patches(game.get("patches", ()), game.get("patch")),
        "position": game.get("position"),
        "position_text": None,
    }


def strategies(argument: str, given: Strategy | Iterable[Strategy], roster: Roster) -> list[object]:
    # A model may be iterable as well as callable.
    is_one = isinstance(given, str) or callable(given) or not isinstance(given, Iterable)
    return [roster.enter(argument, it) for it in ([given] if is_one else given)]  # type: ignore[arg-type,union-attr]


def job(options: Mapping[str, object]) -> dict[str, object]:
    return {
        "seed": text(options.get("seed")),
        "out": options.get("out"),
        "force": bool(options.get("force")),
        "per_match": bool(options.get("per_match")),
        "bot_timeout": str(options.get("bot_timeout", 30)),
    }
