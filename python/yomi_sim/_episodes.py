"""One match at a time: what the PettingZoo and Gymnasium environments share."""

import operator
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from yomi_sim import _native
from yomi_sim._batch import BatchEnv, Step

RENDER_MODES = ["ansi", "human"]


def observation_space() -> spaces.Space[Any]:
    return spaces.Box(0, 255, (_native.OBSERVATION_SIZE,), np.uint8)


class Episodes:
    """The matches of a run in turn, each played to its end or dropped."""

    def __init__(self, batch: BatchEnv, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.batch, self.render_mode = batch, render_mode
        self.number = -1
        self.in_play = False

    def reset(self, seed: int | None, options: Mapping[str, Any] | None) -> Step:
        """A seed starts its run at match 0. Without one, the next match follows."""
        number = (options or {}).get("match", self.number + 1 if seed is None else 0)
        step = self.batch.reset(self.batch.seed if seed is None else seed, number)
        self.number, self.in_play = int(step.matches[0]), True
        self._show()
        return step

    def step(self, action: SupportsIndex) -> Step:
        if not self.in_play:
            raise RuntimeError("no match is in play; call reset()")
        step = self.batch.step([operator.index(action)])
        self.in_play = not step.done[0]
        self._show()
        return step

    def describe(self) -> dict[int, str]:
        return self.batch.describe() if self.in_play else {}

    def render(self) -> str | None:
        text = self.batch.render() if self.in_play else "No match is in play.\n"
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()
