"""The batch as a Gymnasium vector environment."""

from enum import Enum
from typing import Any, Unpack

import numpy as np
from gymnasium import spaces
from gymnasium.vector import VectorEnv as GymnasiumVectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from yomi_sim import _native
from yomi_sim._agents import Strategy
from yomi_sim._arguments import SEATS, Characters, Setting
from yomi_sim._batch import BatchEnv, Illegal, Step
from yomi_sim._episodes import (
    RENDER_MODES,
    Seeding,
    checked_render_mode,
    checked_seed,
    idle_mask,
    observation_space,
)
from yomi_sim._game import Game
from yomi_sim._pickles import Versioned

try:
    from gymnasium.vector import AutoresetMode
except ImportError:  # Gymnasium 1.0 has no names for them.
    _MODES = {"NEXT_STEP": "NextStep", "SAME_STEP": "SameStep", "DISABLED": "Disabled"}
    AutoresetMode = Enum("AutoresetMode", _MODES)  # type: ignore[misc,no-redef]

Infos = dict[str, Any]


class VectorEnv(Versioned, GymnasiumVectorEnv[Any, Any, Any]):
    """`num_envs` of `GymEnv` in one `BatchEnv`, as `gymnasium.make_vec` gives them.

    `a` and `b` may be lists, and `info["matchup"]` then has each row's place in `matchups`. A row
    whose match has ended gets its next one at the next step, or with `autoreset_mode` at the same.
    """

    metadata = {
        "render_modes": RENDER_MODES,
        "render_fps": 1,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        a: Characters = "grave",
        b: Characters = "jaina",
        *,
        opponent: Strategy = "random",
        seat: str = "a",
        illegal: Illegal = "raise",
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **game: Unpack[Setting],
    ) -> None:
        if opponent is None:
            raise ValueError("VectorEnv needs an opponent; BatchEnv lets you play both sides")
        if (mode := AutoresetMode(autoreset_mode)) == AutoresetMode.DISABLED:
            raise ValueError("a finished match is always replaced; choose NEXT_STEP or SAME_STEP")
        self.metadata = {**self.metadata, "autoreset_mode": mode}
        self.render_mode = checked_render_mode(render_mode)
        self._batch = BatchEnv(
            a, b, num_envs, opponent=opponent, seat=seat, illegal=illegal, threads=threads, **game
        )
        self.num_envs = self._batch.size
        self.matchups: list[tuple[str, str]] = self._batch.matchups
        self.single_observation_space = observation_space()
        self.single_action_space = spaces.Discrete(_native.ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._side, self._seeding = SEATS.index(seat), Seeding()
        self._masks = np.tile(idle_mask(), (self.num_envs, 1))
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._numbers = np.zeros(self.num_envs, np.uint64)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], Infos]:
        """Deal the first matches of `seed`, or else ones that have not been dealt yet."""
        if "reset_mask" in (options or {}):
            raise ValueError("all rows are reset together; leave out reset_mask")
        super().reset(seed=checked_seed(seed))
        seed = self._seeding.seed(self.np_random, self.np_random_seed)
        first = (options or {}).get("match", int(self._numbers.max()) + 1 if seed is None else 0)
        step = self._batch.reset(self._batch.seed if seed is None else seed, first)
        self._ended = step.done
        return step.observations, self._shown(step)

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.uint8], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Infos]:
        """Take an action in each match. A match's last observation is all zeros."""
        step = self._batch._step(actions, self._ended)
        ended = np.flatnonzero(step.done)
        illegal = np.zeros_like(step.done)
        illegal[ended] = ~self._masks[ended, np.asarray(actions)[ended]]
        infos: Infos = (
            {"illegal_action": illegal, "_illegal_action": illegal.copy()} if illegal.any() else {}
        )
        if self.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP:
            self._ended = step.done.copy()
            step.observations[ended], step.action_masks[ended] = 0, idle_mask()
        elif len(ended):
            last = np.full(self.num_envs, None)
            for row in ended:
                last[row] = np.zeros(_native.OBSERVATION_SIZE, np.uint8)
            infos = {"final_obs": last, "final_info": infos}
            infos |= {f"_{key}": step.done.copy() for key in infos}
        rewards = step.rewards[:, self._side].astype(np.float64)
        return (
            step.observations,
            rewards,
            step.done,
            np.zeros_like(step.done),
            infos | self._shown(step),
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions of each row."""
        return self._masks.copy()

    def game(self, index: int = 0) -> Game:
        """A copy of the match that one row will play next."""
        return self._batch.game(index)

    def render(self) -> tuple[Any, ...] | None:
        """Each match as the agent sees it."""
        texts = tuple(map(self._batch.render, range(self.num_envs))) if self.render_mode else ()
        if self.render_mode == "human":
            print(*texts, sep="\n")
        return texts if self.render_mode == "ansi" else None

    def _shown(self, step: Step) -> Infos:
        self._masks, self._numbers = step.action_masks, step.matches
        matchups = np.arange(self.num_envs) % len(self.matchups)
        infos = {"action_mask": self._masks.astype(np.int8), "matchup": matchups}
        return infos | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in infos}
