"""The Gymnasium environment, for learners that know only one agent."""

from typing import Any, SupportsIndex, Unpack

import gymnasium
import numpy as np
from numpy.typing import NDArray

from yomi_sim import _native
from yomi_sim._arguments import Game, PathLike
from yomi_sim._batch import SEATS, BatchEnv, Step
from yomi_sim._episodes import RENDER_MODES, Episodes, observation_space


class GymEnv(gymnasium.Env[NDArray[np.uint8], SupportsIndex]):
    """`a` against `b`, with the agent in `seat` and a built-in `opponent` in the other."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        a: PathLike = "grave",
        b: PathLike = "jaina",
        *,
        opponent: str = "random",
        seat: str = "a",
        render_mode: str | None = None,
        **game: Unpack[Game],
    ) -> None:
        if opponent is None:
            raise ValueError("GymEnv needs an opponent; YomiEnv lets you play both sides")
        batch = BatchEnv(a, b, 1, opponent=opponent, seat=seat, **game)
        self._episodes, self.render_mode = Episodes(batch, render_mode), render_mode
        self._side = SEATS.index(seat)
        self._mask = np.zeros(_native.ACTIONS, np.bool_)
        self.observation_space = observation_space()
        self.action_space = gymnasium.spaces.Discrete(_native.ACTIONS)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Deal match 0 of `seed`, or else the next match. `options={"match": N}` picks one."""
        step = self._episodes.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        return self._seen(step)

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        """Take a legal action. At the end the observation is all zeros, and the reward is due."""
        step = self._episodes.step(action)
        observation, info = self._seen(step)
        return observation, float(step.rewards[0, self._side]), bool(step.done[0]), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib looks for."""
        return self._mask.copy()

    def describe(self) -> dict[int, str]:
        """The legal actions, in a player's words."""
        return self._episodes.describe()

    def render(self) -> Any:  # noqa: ANN401 - Gymnasium's frame type is unbound
        """The match as the agent sees it."""
        return self._episodes.render()

    def _seen(self, step: Step) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        in_play = self._episodes.in_play
        self._mask = step.action_masks[0] & in_play
        return step.observations[0] * in_play, {"action_mask": self._mask.astype(np.int8)}
