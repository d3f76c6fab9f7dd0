"""Thousands of matches a call, in NumPy arrays."""

import warnings
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yomi_sim import _arguments, _native
from yomi_sim._agents import Named, Roster, Strategy
from yomi_sim._arguments import SEATS, Characters, Setting, text
from yomi_sim._game import Game
from yomi_sim._pickles import Versioned

Illegal: TypeAlias = Literal["raise", "lose"]


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """The next decision of each match. The arrays are new, and yours to keep."""

    observations: NDArray[np.uint8]
    """`(size, OBSERVATION_SIZE)`: what the deciding player sees."""
    action_masks: NDArray[np.bool_]
    """`(size, ACTIONS)`: the legal actions."""
    seats: NDArray[np.uint8]
    """`(size,)`: who decides, 0 for side A and 1 for side B."""
    rewards: NDArray[np.float32]
    """`(size, 2)`: by side, 1 for a win and -1 for a loss, where a match has just ended."""
    done: NDArray[np.bool_]
    """`(size,)`: whether a match has just ended. All but `rewards` is then of the next one."""
    matches: NDArray[np.uint64]
    """`(size,)`: the number of the match, as in `yomi replay --match`."""


class BatchEnv(Versioned):
    """`size` matches of `a` against `b`, each of which takes one action a step.

    You play both sides, or only `seat` if there is an `opponent`. Either side may be a list, and
    the `matchups` then take the rows in turn. With `illegal="lose"`, an action that the mask
    forbids loses its match. `threads` change no result, and `None` is one for each processor.
    """

    def __init__(
        self,
        a: Characters = "grave",
        b: Characters = "jaina",
        size: int = 1024,
        *,
        opponent: Strategy | None = None,
        seat: str = "a",
        illegal: Illegal = "raise",
        threads: int | None = 1,
        **game: Unpack[Setting],
    ) -> None:
        _arguments.refuse_unknown(game, Setting.__optional_keys__)
        if seat not in SEATS:
            raise ValueError(f"seat must be 'a' or 'b', not {seat!r}")
        if illegal not in ("raise", "lose"):
            raise ValueError(f"illegal must be 'raise' or 'lose', not {illegal!r}")
        if b is None:
            raise TypeError("b must name a character, not None")
        built_in = opponent if isinstance(opponent, str | Named) else None
        setup = _arguments.setup(a, b, "random" if built_in is None else built_in, None, game)
        self._arena = _native.Arena(setup)
        self._agent = opponent if built_in is None else None
        self._seat = None if opponent is None else SEATS.index(seat)
        self._forfeits, self._threads = illegal == "lose", text(threads)
        self._take_seats(str(size))
        for warning in self._arena.warnings:
            warnings.warn(warning, stacklevel=2)
        self.size: int = self._batch.size
        self.seed: int | None = None
        """That of the latest `reset`."""
        self.matchups: list[tuple[str, str]] = self._arena.matchups
        """Row `i` plays `matchups[i % len(matchups)]`."""

    def reset(self, seed: int | None = None, first_match: int = 0) -> Step:
        """Deal the matches of the run with this seed, or a fresh one, from `first_match` on."""
        seed = _native.Arena.fresh_seed() if seed is None else seed
        step, arrays = self._room()
        with self._roster:
            self._batch.reset(str(seed), str(first_match), arrays)
        self.seed = seed
        return step

    def step(self, actions: ArrayLike) -> Step:
        """Take an action in each match. If one is illegal, raise `ValueError` and take none.

        A match that ends gives its row to the next that no other row has: with one matchup, that
        whose number is `size` higher.
        """
        return self._step(actions, None)

    def actions_of(self, strategy: str | Named = "random") -> NDArray[np.int64]:
        """What a built-in strategy would do in each match, with the luck that a run gives it."""
        return self._batch.actions_of(strategy._words if isinstance(strategy, Named) else strategy)

    def game(self, index: int = 0) -> Game:
        """A copy of one match, to search or to ask a policy about."""
        return Game._of(self._arena, self._batch.game(range(self.size)[index]))

    def describe(self, index: int = 0) -> dict[int, str]:
        """The legal actions of one match, in a player's words."""
        return dict(self._batch.describe(range(self.size)[index]))

    def render(self, index: int = 0) -> str:
        """One match as the deciding player sees it."""
        return self._batch.render(range(self.size)[index])

    def _step(self, actions: ArrayLike, held: NDArray[np.bool_] | None) -> Step:
        """A match that is `held` takes no action."""
        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {array.dtype}")
        if array.shape != (self.size,):
            raise ValueError(f"actions must have the shape ({self.size},), not {array.shape}")
        step, arrays = self._room()
        with self._roster:
            self._batch.step(array.astype(np.int64), held, self._forfeits, arrays)
        return step

    def _room(self) -> tuple[Step, "_native._Arrays"]:
        size = self.size
        observations = np.empty((size, _native.OBSERVATION_SIZE), np.uint8)
        masks = np.empty((size, _native.ACTIONS), np.uint8)
        seats, rewards = np.empty(size, np.uint8), np.empty((size, 2), np.float32)
        done, matches = np.zeros(size, np.bool_), np.empty(size, np.uint64)
        step = Step(observations, masks.view(np.bool_), seats, rewards, done, matches)
        return step, (observations, masks, seats, rewards, done, matches)

    def _take_seats(self, size: str) -> None:
        self._roster = Roster()
        agent = None if self._agent is None else self._roster.enter("opponent", self._agent)
        with self._roster:
            self._batch = _native.Batch(self._arena, size, self._seat, agent, self._threads)

    def _state(self) -> dict[str, Any]:
        return {**vars(self), "_batch": self._batch.pickle(), "_roster": None}

    def _restore(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._take_seats(str(self.size))
        self._batch.unpickle(state["_batch"])
