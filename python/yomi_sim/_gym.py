"""The Gymnasium environment, for learners that know only one agent."""

import operator
from typing import Any, SupportsIndex, Unpack

import gymnasium
import numpy as np
from numpy.typing import NDArray

from yomi_sim import _native
from yomi_sim._agents import Strategy
from yomi_sim._arguments import SEATS, PathLike, Setting
from yomi_sim._batch import BatchEnv, Illegal, Step
from yomi_sim._episodes import (
    RENDER_MODES,
    Episodes,
    Seeding,
    checked_seed,
    idle_mask,
    observation_space,
)
from yomi_sim._game import Game
from yomi_sim._pickles import Versioned


class GymEnv(Versioned, gymnasium.Env[NDArray[np.uint8], SupportsIndex]):
    """`a` against `b`, with the agent in `seat` and the `opponent` in the other.

    With `illegal="lose"`, as `gymnasium.make` gives it, an action that the mask forbids loses the
    match, and `info["illegal_action"]` says so.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        a: PathLike = "grave",
        b: PathLike = "jaina",
        *,
        opponent: Strategy = "random",
        seat: str = "a",
        illegal: Illegal = "raise",
        render_mode: str | None = None,
        **game: Unpack[Setting],
    ) -> None:
        if opponent is None:
            raise ValueError("GymEnv needs an opponent; YomiEnv lets you play both sides")
        batch = BatchEnv(a, b, 1, opponent=opponent, seat=seat, illegal=illegal, **game)
        self._episodes, self.render_mode = Episodes(batch, render_mode), render_mode
        self._side, self._seeding, self._mask = SEATS.index(seat), Seeding(), idle_mask()
        self.observation_space = observation_space()
        self.action_space = gymnasium.spaces.Discrete(_native.ACTIONS)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Deal match 0 of `seed`, or else the next match. `options={"match": N}` picks one."""
        super().reset(seed=checked_seed(seed))
        seed = self._seeding.seed(self.np_random, self.np_random_seed)
        return self._seen(self._episodes.reset(seed, options))

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        """Take a legal action. At the end the observation is all zeros, and the reward is due."""
        mask, step = self._mask, self._episodes.step(action)
        observation, info = self._seen(step)
        if not mask[operator.index(action)]:
            info["illegal_action"] = True
        return observation, float(step.rewards[0, self._side]), bool(step.done[0]), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib looks for."""
        return self._mask.copy()

    def game(self) -> Game:
        """A copy of the match, to search or to ask a policy about."""
        return self._episodes.game()

    def describe(self) -> dict[int, str]:
        """The legal actions, in a player's words."""
        return self._episodes.describe()

    def render(self) -> Any:  # noqa: ANN401 - Gymnasium's frame type is unbound
        """The match as the agent sees it."""
        return self._episodes.render()

    def _seen(self, step: Step) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        in_play = self._episodes.in_play
        self._mask = step.action_masks[0] if in_play else idle_mask()
        return step.observations[0] * in_play, {"action_mask": self._mask.astype(np.int8)}
