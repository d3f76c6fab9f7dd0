"""A small bot: yomi run grave jaina --strategy 'exec:python3 examples/bot.py' --vs random -n 2k"""

import json
import random
import sys
from typing import Any


def choose(message: dict[str, Any]) -> int:
    """Block when short of cards, and otherwise favour hard hits. Never lose a card for nothing."""
    view, legal = message["view"], message["legal"]
    moves = [it for it in legal if "kind" in it and not it["fizzles"]]
    if not moves:
        passes = [it for it in legal if it["text"] == "pass"]
        return int((passes or legal)[0]["action"])
    is_short = view["me"]["sizes"]["hand"] < 5
    weights = [20 if is_short and it["kind"] == "block" else 1 + it["damage"] for it in moves]
    # Taking all luck from the message lets a seed repeat the run.
    return int(random.Random(message["random"]).choices(moves, weights)[0]["action"])


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"protocol": 1}), flush=True)
    elif message["type"] == "decide":
        print(json.dumps({"action": choose(message)}), flush=True)
