"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), against greedy.

pip install ./python && python examples/search.py 200
"""

import math
import random
import sys
from collections import defaultdict
from dataclasses import dataclass

import yomi_sim

PLAYOUTS, EXPLORATION = 200, 0.5
JUDGE = yomi_sim.Policy("heuristic")


@dataclass
class Edge:
    visits: int = 0
    total: float = 0.0


Node = dict[int, Edge]


def select(node: Node, legal: list[int], rng: random.Random) -> int:
    """UCB1: each action once, and then the one that may well be the best."""
    if untried := [action for action in legal if not node[action].visits]:
        return rng.choice(untried)
    log = math.log(sum(edge.visits for edge in node.values()))

    def bound(action: int) -> float:
        edge = node[action]
        return edge.total / edge.visits + EXPLORATION * math.sqrt(log / edge.visits)

    return max(legal, key=bound)


def search(game: yomi_sim.Game, rng: random.Random) -> int:
    """Each playout deals the unseen cards again. A node is all that one player knows there."""
    tree: dict[tuple[int, str], Node] = defaultdict(lambda: defaultdict(Edge))
    for _ in range(PLAYOUTS):
        world, path = game.sample(rng.getrandbits(64)), list[tuple[int, Edge]]()
        while (seat := world.seat) is not None and (not path or path[-1][1].visits):
            node = tree[seat, world.information_state()]
            action = select(node, world.legal_actions(), rng)
            path.append((seat, node[action]))
            world.play(action)
        # Past the tree, the judge plays both sides of this made-up world to the end.
        reward = JUDGE.value(world, seat=0, peek=True, samples=4, seed=rng.getrandbits(64))
        for seat, edge in path:
            edge.visits += 1
            edge.total += -reward if seat else reward
    root = next(iter(tree.values()))
    return max(root, key=lambda action: root[action].visits)


if __name__ == "__main__":
    matches, rng = int(sys.argv[1]) if sys.argv[1:] else 20, random.Random(1)
    env, points = yomi_sim.GymEnv("grave", "grave", opponent="greedy"), 0.0
    for number in range(matches):
        env.reset(seed=None if number else 1)
        is_over, reward = False, 0.0
        while not is_over:
            reward, is_over = env.step(search(env.game(), rng))[1:3]
        points += (1 + reward) / 2
    print(f"The search wins {points / matches:.1%} of {matches} mirror matches against greedy")
