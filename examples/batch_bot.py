"""A bot that takes batches of observations, as a network would.

yomi run grave jaina --strategy 'exec:python3 examples/batch_bot.py' --vs random -n 20k
"""

import json
import sys
from base64 import b64decode
from typing import Any

import numpy as np
from numpy.typing import NDArray

# A stand-in for trained weights: an observation has 1,136 bytes, and there are 176 actions.
WEIGHTS = np.random.default_rng(1).normal(0, 0.01, (1136, 176)).astype(np.float32)


def rows(decisions: list[dict[str, Any]], key: str) -> NDArray[np.uint8]:
    flat = b"".join(b64decode(decision[key]) for decision in decisions)
    return np.frombuffer(flat, np.uint8).reshape(len(decisions), -1)


def choose(decisions: list[dict[str, Any]]) -> list[int]:
    logits = np.log1p(rows(decisions, "observation"), dtype=np.float32) @ WEIGHTS
    sums = np.cumsum(np.exp(logits) * rows(decisions, "mask"), axis=1, dtype=np.float64)
    # Taking all luck from the messages lets a seed repeat the run.
    luck = np.array([decision["random"] / 2**32 for decision in decisions])
    return [int(action) for action in (sums > luck[:, None] * sums[:, -1:]).argmax(axis=1)]


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        wishes = {"observation": True, "view": False, "batch": True}
        print(json.dumps({"protocol": 1, **wishes}), flush=True)
    elif message["type"] == "batch":
        print(json.dumps({"actions": choose(message["decisions"])}), flush=True)
