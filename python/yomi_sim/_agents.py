"""Python functions as strategies."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from types import MethodType, TracebackType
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

    A run calls it on threads of its own, one call at a time. So what is set for a thread, such as
    `torch.no_grad()`, belongs inside the function.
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
        self._agents: list[Agent] = []
        self._functions: list[Function] = []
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
            # A method is a new object each time that it is named.
            if known is strategy or isinstance(known, MethodType) and known == strategy:
                return seated
        agent = strategy if isinstance(strategy, Agent) else Agent(strategy)
        name, taken = _PREFIX + agent.name, {seated.name for _, seated in self._seated}
        names = [name, *(f"{name} {number}" for number in range(2, len(taken) + 2))]
        # The collector cannot see into the native module, so that gets only this proxy as `self`.
        for_matchup = partial(Roster._for_matchup, weakref.proxy(self), len(self._agents))
        seated = _Seated(next(it for it in names if it not in taken), for_matchup)
        self._agents.append(agent)
        self._seated.append((strategy, seated))
        return seated

    def has_agents(self) -> bool:
        return bool(self._agents)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if not self._raised:
            return
        cause = self._raised[0]
        self._raised.clear()
        if error is None or not isinstance(cause, Exception):
            raise cause
        if isinstance(error, _native.StrategyError):
            raise error from cause

    def _for_matchup(self, agent: int, own: str, opposing: str) -> Function:
        try:
            self._functions.append(self._agents[agent]._for_matchup(own, opposing))
        except BaseException as error:
            self._raised.append(error)
            raise
        return partial(Roster._act, self, len(self._functions) - 1)

    def _act(
        self, function: int, observations: NDArray[np.uint8], masks: NDArray[np.bool_]
    ) -> ArrayLike:
        try:
            return _as_array(self._functions[function](observations, masks), len(masks))
        except BaseException as error:
            self._raised.append(error)
            raise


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
