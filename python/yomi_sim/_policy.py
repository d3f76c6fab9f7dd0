"""A built-in or trained strategy, asked about matches that it does not play."""

import os
from collections.abc import Iterable
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from yomi_sim import _native
from yomi_sim._agents import Named
from yomi_sim._arguments import PathLike, seat_index
from yomi_sim._batch import BatchEnv
from yomi_sim._game import Game
from yomi_sim._pickles import Versioned

_SAMPLES = 100


class Policy(Named, Versioned):
    """A `strategy` as a run takes it, such as `cfr` or `cfr:my.policy`, or the path of a network.

    Its methods take a game, or many as a list or a `BatchEnv`, and change nothing there. It can be
    the strategy of a run too. A pickle has only its words, so any file must still be there.
    """

    def __init__(self, strategy: PathLike = "cfr") -> None:
        if not isinstance(strategy, str | os.PathLike):
            raise TypeError(f"strategy must be a str or a path, not {type(strategy).__name__}")
        is_file = (
            isinstance(strategy, os.PathLike)
            or strategy.endswith(".policy")
            and ":" not in strategy
        )
        self._restore({"words": f"cfr:{os.path.abspath(strategy)}" if is_file else strategy})

    @property
    def name(self) -> str:
        """Its name in results."""
        return self._policy.name

    def probabilities(
        self, games: Game | Iterable[Game] | BatchEnv, *, samples: int = _SAMPLES, seed: int = 0
    ) -> NDArray[np.float64]:
        """The chance of each action: `(ACTIONS,)` for one game, and `(n, ACTIONS)` for many.

        They are exact for a trained policy and for `random`. `solver` solves the round once, with
        no memory of the match. Any other strategy is asked as many times as there are `samples`.
        """
        flat = self._policy.probabilities(_natives(games), (str(samples), str(seed)))
        return flat if isinstance(games, Game) else flat.reshape(-1, _native.ACTIONS)

    @overload
    def value(
        self,
        games: Game,
        seat: int | str | None = ...,
        *,
        peek: bool = ...,
        samples: int = ...,
        seed: int = ...,
    ) -> float: ...

    @overload
    def value(
        self,
        games: Iterable[Game] | BatchEnv,
        seat: int | str | None = ...,
        *,
        peek: bool = ...,
        samples: int = ...,
        seed: int = ...,
    ) -> NDArray[np.float64]: ...

    def value(
        self,
        games: Game | Iterable[Game] | BatchEnv,
        seat: int | str | None = None,
        *,
        peek: bool = False,
        samples: int = _SAMPLES,
        seed: int = 0,
    ) -> float | NDArray[np.float64]:
        """The reward that the deciding player, or `seat`, can expect if it plays both sides.

        It is a mean of `samples`, each of which deals the cards that the deciding player has not
        seen again, unless it may `peek`. A network then plays to the next round and asks its
        critic. Any other strategy plays to the end.
        """
        whose = None if seat is None else seat_index(seat)
        values = self._policy.values(_natives(games), (str(samples), str(seed)), whose, peek)
        return float(values[0]) if isinstance(games, Game) else values

    def __repr__(self) -> str:
        return f"Policy({self._words!r})"

    def _state(self) -> dict[str, Any]:
        return {"words": self._words}

    def _restore(self, state: dict[str, Any]) -> None:
        self._words = state["words"]
        self._policy = _native.Policy(self._words)


def _natives(games: Game | Iterable[Game] | BatchEnv) -> list[_native.Game] | _native.Batch:
    if isinstance(games, BatchEnv):
        return games._batch
    many = list(games) if isinstance(games, Iterable) else [games]
    if not all(isinstance(game, Game) for game in many):
        raise TypeError("give a Game, a list of them or a BatchEnv; an environment has game()")
    return [game._game for game in many]
