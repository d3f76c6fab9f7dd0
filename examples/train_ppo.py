"""Train sb3-contrib's masked PPO as Grave against a random Jaina, and test it on other deals.

pip install ./python sb3-contrib && python examples/train_ppo.py
"""

import numpy as np
from gymnasium import spaces
from gymnasium.wrappers import TransformObservation
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import yomi_sim

STEPS, TEST_MATCHES = 100_000, 2000


def scaled(observations: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Lives run to 100 and flags to 1, and a network learns best from like sizes."""
    return np.log1p(observations, dtype=np.float32)


def training_env() -> TransformObservation:
    space = spaces.Box(0, 6, (yomi_sim.OBSERVATION_SIZE,))
    return TransformObservation(yomi_sim.GymEnv("grave", "jaina", opponent="random"), scaled, space)


envs = make_vec_env(training_env, n_envs=16)
agent = MaskablePPO("MlpPolicy", envs, n_steps=128, batch_size=256, n_epochs=4, seed=1)
agent.learn(STEPS)

# Only the first match in each place counts, so that short matches are not favoured.
batch = yomi_sim.BatchEnv("grave", "jaina", TEST_MATCHES, opponent="random")
step, rewards = batch.reset(seed=1000), np.zeros(TEST_MATCHES)
while (is_first := step.matches < TEST_MATCHES).any():
    actions, _ = agent.predict(scaled(step.observations), action_masks=step.action_masks)
    step = batch.step(actions)
    rewards += step.rewards[:, 0] * is_first

baseline = yomi_sim.run("grave", "jaina", strategy="random", matches=TEST_MATCHES, seed=1000)
print(f"PPO wins {(1 + rewards.mean()) / 2:.1%} of {TEST_MATCHES} matches against random")
print(f"random, in its place, wins {baseline[0]['win_rate_a']:.1%}")
