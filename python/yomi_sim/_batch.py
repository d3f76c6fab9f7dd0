"""Thousands of matches a call, in NumPy arrays."""

import warnings
from dataclasses import dataclass
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yomi_sim import _arguments, _native
from yomi_sim._arguments import Game, PathLike

SEATS = ("a", "b")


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


class BatchEnv:
    """`size` matches of `a` against `b`, each of which takes one action a step.

    You play both sides, or only `seat` if a built-in strategy is the `opponent`.
    """

    def __init__(
        self,
        a: PathLike = "grave",
        b: PathLike = "jaina",
        size: int = 1024,
        *,
        opponent: str | None = None,
        seat: str = "a",
        **game: Unpack[Game],
    ) -> None:
        _arguments.refuse_unknown(game, Game.__optional_keys__)
        if seat not in SEATS:
            raise ValueError(f"seat must be 'a' or 'b', not {seat!r}")
        setup = _arguments.setup([a], [b], "random" if opponent is None else opponent, None, game)
        own = None if opponent is None else SEATS.index(seat)
        self._batch = _native.Batch(setup, str(size), own)
        for warning in self._batch.warnings:
            warnings.warn(warning, stacklevel=2)
        self.size: int = self._batch.size
        self.seed: int | None = None
        """That of the latest `reset`."""

    def reset(self, seed: int | None = None, first_match: int = 0) -> Step:
        """Deal the matches of the run with this seed, or a fresh one, from `first_match` on."""
        seed = _native.Batch.fresh_seed() if seed is None else seed
        step = self._shaped(self._batch.reset(str(seed), str(first_match)))
        self.seed = seed
        return step

    def step(self, actions: ArrayLike) -> Step:
        """Take an action in each match. If one is illegal, raise `ValueError` and take none.

        A match that ends gives its place to the one whose number is `size` higher.
        """
        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {array.dtype}")
        if array.shape != (self.size,):
            raise ValueError(f"actions must have the shape ({self.size},), not {array.shape}")
        return self._shaped(self._batch.step(np.require(array, np.int64, ["C", "A"])))

    def actions_of(self, strategy: str = "random") -> NDArray[np.int64]:
        """What a built-in strategy would do in each match, with the luck that a run gives it."""
        return self._batch.actions_of(strategy)

    def describe(self, index: int = 0) -> dict[int, str]:
        """The legal actions of one match, in a player's words."""
        return dict(self._batch.describe(range(self.size)[index]))

    def render(self, index: int = 0) -> str:
        """One match as the deciding player sees it."""
        return self._batch.render(range(self.size)[index])

    def _shaped(self, arrays: "_native._Arrays") -> Step:
        observations, masks, seats, rewards, done, matches = arrays
        rows = (self.size, -1)
        legal = masks.view(np.bool_).reshape(rows)
        return Step(observations.reshape(rows), legal, seats, rewards.reshape(rows), done, matches)
