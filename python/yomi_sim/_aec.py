"""The PettingZoo environment."""

from typing import Any, SupportsIndex, Unpack

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from yomi_sim import _native
from yomi_sim._agents import Strategy
from yomi_sim._arguments import SEATS, PathLike, Setting
from yomi_sim._batch import BatchEnv, Illegal, Step
from yomi_sim._episodes import RENDER_MODES, Episodes, idle_mask, observation_space
from yomi_sim._game import Game
from yomi_sim._pickles import Versioned

AGENTS = ("player_0", "player_1")


class YomiEnv(Versioned, AECEnv[str, dict[str, NDArray[Any]], SupportsIndex | None]):
    """`a`, as `player_0`, against `b`, as `player_1`, one decision at a time.

    If there is an `opponent`, the only agent is the one in `seat`. An agent that is
    not deciding observes what it saw at its last decision, since even the time of a step can give
    a hidden card away. Its mask then has only a pass.
    """

    metadata = {"name": "yomi_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}

    def __init__(
        self,
        a: PathLike = "grave",
        b: PathLike = "jaina",
        *,
        opponent: Strategy | None = None,
        seat: str = "a",
        illegal: Illegal = "raise",
        render_mode: str | None = None,
        **game: Unpack[Setting],
    ) -> None:
        batch = BatchEnv(a, b, 1, opponent=opponent, seat=seat, illegal=illegal, **game)
        self._episodes, self.render_mode = Episodes(batch, render_mode), render_mode
        self.possible_agents = list(AGENTS) if opponent is None else [AGENTS[SEATS.index(seat)]]
        self.agents: list[str] = []
        self.action_spaces = {it: spaces.Discrete(_native.ACTIONS) for it in self.possible_agents}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=observation_space(),
                action_mask=spaces.Box(0, 1, (_native.ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal match 0 of `seed`, or else the next match. `options={"match": N}` picks one."""
        step = self._episodes.reset(seed, options)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._seen = dict.fromkeys(self.agents, np.zeros(_native.OBSERVATION_SIZE, np.uint8))
        self._turn_to(step)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        if self._episodes.number < 0:
            raise RuntimeError("no match is in play; call reset()")
        is_deciding = self._episodes.in_play and agent == self.agent_selection
        mask = (self._mask if is_deciding else idle_mask()).astype(np.int8)
        return {"observation": self._seen[agent].copy(), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Take a legal action, or `None` for each agent once it is terminated or truncated."""
        agent = self.agent_selection if self.agents else None
        if agent and (self.terminations[agent] or self.truncations[agent]):
            if self._episodes.in_play and action is None:  # Nobody can play on alone.
                self._episodes.in_play, self.truncations = False, dict.fromkeys(self.agents, True)
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(
                "the action may be None only for an agent that is terminated or truncated"
            )
        step = self._episodes.step(action)
        if not step.done[0]:
            self._turn_to(step)
            return
        self.rewards = {it: float(step.rewards[0, AGENTS.index(it)]) for it in self.agents}
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def game(self) -> Game:
        """A copy of the match, to search or to ask a policy about."""
        return self._episodes.game()

    def describe(self) -> dict[int, str]:
        """The legal actions, in a player's words."""
        return self._episodes.describe()

    def render(self) -> str | None:
        """The match as the deciding player sees it."""
        return self._episodes.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _turn_to(self, step: Step) -> None:
        self.agent_selection = AGENTS[step.seats[0]]
        self._seen[self.agent_selection], self._mask = step.observations[0], step.action_masks[0]
