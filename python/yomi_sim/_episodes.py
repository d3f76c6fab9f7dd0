"""What the PettingZoo and Gymnasium environments share."""

import operator
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from yomi_sim import _native
from yomi_sim._batch import BatchEnv, Step
from yomi_sim._game import Game

RENDER_MODES = ["ansi", "human"]


def observation_space() -> spaces.Space[Any]:
    return spaces.Box(0, 255, (_native.OBSERVATION_SIZE,), np.uint8)


def idle_mask() -> NDArray[np.bool_]:
    """The mask of an agent that has nothing to decide. A sampler fails on one that is all zeros."""
    mask = np.zeros(_native.ACTIONS, np.bool_)
    mask[_native.PASS] = True
    return mask


class RenderModeError(ValueError, TypeError):
    """Stable-Baselines3 always asks for `rgb_array`, and does without only after a `TypeError`."""


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise RenderModeError(f"render_mode must be 'ansi', 'human' or None, not {mode!r}")
    return mode


def checked_seed(seed: int | None) -> int | None:
    """Gymnasium takes only a plain `int`, and would raise an exception of its own."""
    if seed is None:
        return None
    if not str(seed).removesuffix(".0").isdecimal():
        raise ValueError(f"seed must be a whole number from 0 up, not {seed!r}")
    return int(seed)


def run_seed(seed: int) -> int:
    """A run's seed has 64 bits, and one that Gymnasium makes up has 128."""
    if isinstance(seed, int) and seed >= 2**64:
        return int(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])
    return seed


class Seeding:
    """Tells from a Gymnasium environment's generator which run its next reset deals."""

    def __init__(self) -> None:
        self._followed: np.random.Generator | None = None

    def seed(self, generator: np.random.Generator, its_seed: int | None) -> int | None:
        """The seed of a new run, or `None` to go on with the last."""
        if its_seed is None or its_seed == -1:  # The generator has been assigned.
            return int(generator.integers(2**63))
        is_new, self._followed = generator is not self._followed, generator
        return run_seed(its_seed) if is_new else None


class Episodes:
    """The matches of a run in turn, each played to its end or dropped."""

    def __init__(self, batch: BatchEnv, render_mode: str | None) -> None:
        self.batch, self.render_mode = batch, checked_render_mode(render_mode)
        self.number = -1
        self.in_play = False

    def reset(self, seed: int | None, options: Mapping[str, Any] | None) -> Step:
        """A seed starts its run at match 0. Without one, the next match follows."""
        number = (options or {}).get("match", self.number + 1 if seed is None else 0)
        step = self.batch.reset(self.batch.seed if seed is None else run_seed(seed), number)
        self.number, self.in_play = int(step.matches[0]), True
        self._show()
        return step

    def step(self, action: SupportsIndex) -> Step:
        self._check_in_play()
        step = self.batch.step([operator.index(action)])
        self.in_play = not step.done[0]
        self._show()
        return step

    def game(self) -> Game:
        self._check_in_play()
        return self.batch.game()

    def describe(self) -> dict[int, str]:
        return self.batch.describe() if self.in_play else {}

    def render(self) -> str | None:
        text = self.batch.render() if self.in_play else "No match is in play.\n"
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def _check_in_play(self) -> None:
        if not self.in_play:
            raise RuntimeError("no match is in play; call reset()")

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()
