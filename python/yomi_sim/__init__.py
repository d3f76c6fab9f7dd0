"""An unofficial simulator and learning environment for David Sirlin's card game Yomi."""

import gymnasium

from yomi_sim import _native
from yomi_sim._aec import YomiEnv
from yomi_sim._agents import Agent
from yomi_sim._batch import BatchEnv, Step
from yomi_sim._benchmark import Evaluation, evaluate
from yomi_sim._coach import Answer, advise, guide, review
from yomi_sim._game import Game
from yomi_sim._gym import GymEnv
from yomi_sim._learning import exploit, train
from yomi_sim._native import StrategyError
from yomi_sim._policy import Policy
from yomi_sim._runs import Record, Results, experiment, matrix, run
from yomi_sim._studies import balance, compare, rate
from yomi_sim._vector import VectorEnv

__all__ = [
    "ACTIONS",
    "CHARACTERS",
    "OBSERVATION_FIELDS",
    "OBSERVATION_SIZE",
    "PROMPTS",
    "Agent",
    "Answer",
    "BatchEnv",
    "Evaluation",
    "Game",
    "GymEnv",
    "Policy",
    "Record",
    "Results",
    "Step",
    "StrategyError",
    "VectorEnv",
    "YomiEnv",
    "advise",
    "balance",
    "compare",
    "evaluate",
    "experiment",
    "exploit",
    "guide",
    "matrix",
    "rate",
    "review",
    "run",
    "train",
]

__version__: str = _native.VERSION

CHARACTERS: tuple[str, ...] = tuple(_native.CHARACTERS)
"""The ids of the built-in characters."""

ACTIONS: int = _native.ACTIONS
"""The size of the action space."""

OBSERVATION_SIZE: int = _native.OBSERVATION_SIZE
"""The length of an observation."""

OBSERVATION_FIELDS: dict[str, slice] = {name: slice(i, j) for name, i, j in _native.FIELDS}
"""Where each field, such as `me.hand`, lies in an observation."""

PROMPTS: tuple[str, ...] = tuple(_native.PROMPTS)
"""The questions of the game, in the order of the `prompt` field."""

gymnasium.register(
    "yomi_sim/Yomi-v0",
    entry_point="yomi_sim:GymEnv",
    vector_entry_point="yomi_sim:VectorEnv",
    kwargs={"illegal": "lose"},
)
