"""One match that can be copied, sampled and searched."""

import operator
from typing import Any, Self, SupportsIndex, Unpack

import numpy as np
from numpy.typing import NDArray

from yomi_sim import _arguments, _native
from yomi_sim._arguments import Characters, PathLike, Setting, seat_index
from yomi_sim._pickles import Versioned


class Game(Versioned):
    """A match of `a` against `b`: by default those that `position` names, or Grave and Jaina.

    A `seed` deals that `match` of `yomi run`. With `explicit_chance` nothing is random: chance
    takes turns as a player does, so that the whole tree can be walked.
    """

    __slots__ = ("_arena", "_game")

    def __init__(
        self,
        a: PathLike | None = None,
        b: PathLike | None = None,
        *,
        seed: int | None = None,
        match: int = 0,
        explicit_chance: bool = False,
        **setting: Unpack[Setting],
    ) -> None:
        has_position = setting.get("position") is not None
        if has_position and (a is None) != (b is None):
            raise TypeError("with a position, name both characters or neither")
        if has_position and a is None:
            setup = {**_setup((), None, setting), "pairing": "position"}
        else:
            setup = _setup(["grave" if a is None else a], ["jaina" if b is None else b], setting)
        self._start(setup, seed, match, explicit_chance)

    @classmethod
    def from_position(
        cls,
        text: str,
        *,
        characters: Characters = (),
        seed: int | None = None,
        match: int = 0,
        explicit_chance: bool = False,
        **setting: Unpack[Setting],
    ) -> Self:
        """A match from the text of a position file. `characters` are any files of your own."""
        if setting.get("position") is not None:
            raise TypeError("the text takes the place of `position`; leave that out")
        setup = {**_setup(characters, None, setting), "pairing": "position", "position_text": text}
        game = cls.__new__(cls)
        game._start(setup, seed, match, explicit_chance)
        return game

    def deal(self, seed: int | None = None, match: int = 0) -> Self:
        """A new match like this one, which is far quicker than making a `Game`."""
        game = self._game
        return self._of(
            self._arena, _deal(self._arena, game.matchup, seed, match, game.has_explicit_chance)
        )

    @property
    def characters(self) -> tuple[str, str]:
        """The labels of side A and side B."""
        return self._arena.matchups[self._game.matchup]

    @property
    def seat(self) -> int | None:
        """Who decides: 0 for side A and 1 for side B. `None` at the end, and for chance."""
        return self._game.seat

    @property
    def round(self) -> int | None:
        """The round of the open decision; the first is 1."""
        return (self._game.question() or (None, None))[0]

    @property
    def prompt(self) -> str | None:
        """What is asked: one of `PROMPTS`."""
        return (self._game.question() or (None, None))[1]

    @property
    def is_over(self) -> bool:
        return self._game.rewards is not None

    @property
    def is_chance(self) -> bool:
        """Whether it is the turn of chance, as it can be only with `explicit_chance`."""
        return self._game.chances() is not None

    @property
    def rewards(self) -> tuple[float, float]:
        """By side: 1 for a win and -1 for a loss. Both are 0 for a draw, and before the end."""
        return self._game.rewards or (0.0, 0.0)

    def legal_actions(self) -> list[int]:
        """In rising order. On the turn of chance they are its outcomes, and at the end none."""
        return self._game.legal_actions()

    def action_mask(self) -> NDArray[np.bool_]:
        """The legal actions, as an environment gives them: only a pass if nobody decides."""
        mask = np.zeros(_native.ACTIONS, np.bool_)
        mask[_native.PASS if self.seat is None else self.legal_actions()] = True
        return mask

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Each outcome with its probability, if it is the turn of chance."""
        return list(enumerate(self._game.chances() or ()))

    def play(self, action: SupportsIndex) -> None:
        """Take a legal action. Any other raises `ValueError`, and changes nothing."""
        self._game.play(operator.index(action))

    def clone(self) -> Self:
        """A copy, which has the same hidden cards and will draw the same ones."""
        return self._of(self._arena, self._game.copy())

    def sample(self, seed: int | None = None) -> Self:
        """A match that the deciding player cannot tell from this one.

        The cards that they have not seen are dealt again, evenly, and all later luck is new. If
        both players are choosing unseen, the opponent's choice is undone, and comes next.
        """
        return self._of(self._arena, self._game.sample(_seed(seed)))

    def observation(self, seat: int | str | None = None) -> NDArray[np.uint8]:
        """What the deciding player sees, or what `seat` saw at their latest decision."""
        return self._game.observation(self._whose(seat))

    def information_state(self, seat: int | str | None = None) -> str:
        """All that the deciding player, or `seat`, has seen and done, in order.

        Two states of one game have the same text just if that player cannot tell them apart. The
        exception is the opponent in a sample, whose text omits the order of the cards that they
        stacked below the top one. Use it as a key: its form may change between versions.
        """
        return self._game.information_state(self._whose(seat))

    def position(self) -> str:
        """The start of this round as the text of a position file, with both hands."""
        if (text := self._game.position()) is None:
            raise ValueError("there is no position until a round begins after a deal or a sample")
        return text

    def describe(self) -> dict[int, str]:
        """The legal actions of a player, in their words."""
        return dict(self._game.describe())

    def render(self, seat: int | str | None = None) -> str:
        """What `observation` holds, for people."""
        return self._game.render(self._whose(seat)) or "Nothing has been seen yet.\n"

    def __repr__(self) -> str:
        a, b = self.characters
        if question := self._game.question():
            state = f"round {question[0]}, seat {self.seat} is asked {question[1]}"
        else:
            state = "chance's turn" if self.is_chance else f"over with rewards {self.rewards}"
        return f"<Game {a} against {b}: {state}>"

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    @classmethod
    def _of(cls, arena: _native.Arena, native: _native.Game) -> Self:
        game = cls.__new__(cls)
        game._arena, game._game = arena, native
        return game

    def _start(
        self, setup: dict[str, object], seed: int | None, match: int, explicit: bool
    ) -> None:
        self._arena: _native.Arena = _native.Arena(setup)
        if len(self._arena.matchups) != 1:
            raise ValueError("a game has one matchup; name two characters")
        self._game: _native.Game = _deal(self._arena, 0, seed, match, explicit)

    def _whose(self, seat: int | str | None) -> int:
        if (index := self._game.seat if seat is None else seat_index(seat)) is None:
            raise ValueError("no player is deciding; give a `seat`")
        return index

    def _state(self) -> dict[str, Any]:
        return {"arena": self._arena, "game": self._game.pickle()}

    def _restore(self, state: dict[str, Any]) -> None:
        self._arena = state["arena"]
        self._game = _native.Game.unpickle(self._arena, state["game"])


def _setup(a: Characters, b: Characters | None, setting: Setting) -> dict[str, object]:
    _arguments.refuse_unknown(setting, Setting.__optional_keys__)
    return _arguments.setup(a, b, "random", None, setting)


def _seed(seed: int | None) -> str:
    return str(_native.Arena.fresh_seed() if seed is None else seed)


def _deal(
    arena: _native.Arena, matchup: int, seed: int | None, match: int, explicit: bool
) -> _native.Game:
    if explicit and (seed is not None or match):
        raise ValueError("with explicit_chance you choose the luck; leave out seed and match")
    return _native.Game(arena, matchup, None if explicit else _seed(seed), str(match))
