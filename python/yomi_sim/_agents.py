"""Python functions as strategies."""

from collections.abc import Callable
from dataclasses import dataclass
from types import TracebackType
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yomi_sim import _native

Function: TypeAlias = Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]

_PREFIX = "python:"


class Agent:
    """A function with a name. A bare function will do too, and goes by its own name.

    It takes `observations` and `masks`, each with a row for each of `n` decisions. It gives `n`
    actions, or `(n, ACTIONS)` probabilities, from which the match's own luck picks a legal action.
    """

    def __init__(self, function: Function, name: str | None = None) -> None:
        if not callable(function):
            raise TypeError(f"an agent must be callable, not {type(function).__name__}")
        self._function: Callable[..., Any] = function
        self._is_per_matchup = False
        self.name: str = name or getattr(function, "__name__", type(function).__name__)

    @classmethod
    def per_matchup(cls, make: Callable[[str, str], Function], name: str | None = None) -> Self:
        """An agent for many matchups, since an observation does not name the characters.

        `make` takes the ids of its own character and of the opposing one, and gives its function.
        """
        agent = cls(make, name)  # type: ignore[arg-type]
        agent._is_per_matchup = True
        return agent

    def _for_matchup(self, own: str, opposing: str) -> Function:
        function: Function = (
            self._function(own, opposing) if self._is_per_matchup else self._function
        )
        return function


class Named:
    """A strategy that the command line has words for."""

    _words: str


Strategy: TypeAlias = str | Named | Agent | Function


@dataclass(frozen=True)
class _Seated:
    """An agent as the native module takes it."""

    name: str
    for_matchup: Callable[[str, str], Function]


class Roster:
    """The strategies of one call. Around the call, it gives back what an agent has raised."""

    def __init__(self) -> None:
        self._seated: list[tuple[Strategy, _Seated]] = []
        # The agents' functions must not refer to the roster, or neither would ever be freed.
        self._raised: list[BaseException] = []

    def enter(self, argument: str, strategy: Strategy) -> str | _Seated:
        if isinstance(strategy, str):
            return strategy
        if isinstance(strategy, Named):
            return strategy._words
        if not (callable(strategy) or isinstance(strategy, Agent)):
            kind = type(strategy).__name__
            raise TypeError(f"{argument} must be a str, a Policy or a callable, not {kind}")
        for known, seated in self._seated:
            if known is strategy:
                return seated
        agent = strategy if isinstance(strategy, Agent) else Agent(strategy)
        name, taken = _PREFIX + agent.name, {seated.name for _, seated in self._seated}
        if name in taken:
            name = f"{name} {len(taken) + 1}"
        self._seated.append((strategy, _Seated(name, _checked(agent, self._raised))))
        return self._seated[-1][1]

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if not self._raised:
            return
        cause = self._raised[0]
        self._raised.clear()
        if not isinstance(cause, Exception):
            raise cause
        if isinstance(error, _native.StrategyError):
            raise error from cause


def _checked(agent: Agent, raised: list[BaseException]) -> Callable[[str, str], Function]:
    def for_matchup(own: str, opposing: str) -> Function:
        try:
            play = agent._for_matchup(own, opposing)
        except BaseException as error:
            raised.append(error)
            raise

        def act(observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> ArrayLike:
            try:
                return _as_array(play(observations, masks), len(masks))
            except BaseException as error:
                raised.append(error)
                raise

        return act

    return for_matchup


def _as_array(answer: ArrayLike, count: int) -> NDArray[np.int64 | np.float64]:
    array = np.asarray(answer)
    if array.shape == (count,) and array.dtype.kind in "iu":
        return array.astype(np.int64, copy=not array.flags.aligned)
    if array.shape == (count, _native.ACTIONS) and array.dtype.kind in "biuf":
        return array.astype(np.float64, copy=not array.flags.aligned)
    raise TypeError(
        f"the answer has the shape {array.shape} and the type {array.dtype}; return integer "
        f"actions of the shape ({count},), or probabilities of ({count}, {_native.ACTIONS})"
    )
