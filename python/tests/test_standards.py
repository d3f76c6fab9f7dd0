"""The contracts of Gymnasium, SuperSuit, Stable-Baselines3 and OpenSpiel, by their own checks."""

import copy
import pickle

import gymnasium
import numpy as np
import pyspiel
import pytest
import supersuit
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability, ismcts, mcts
from pettingzoo.utils.conversions import turn_based_aec_to_parallel

import yomi_sim as yomi
import yomi_sim.openspiel  # noqa: F401 - it registers the game

ID = "yomi_sim/Yomi-v0"


@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_the_registered_environment_where_an_illegal_action_loses():
    check_env(gymnasium.make(ID).unwrapped)
    env = gymnasium.make(ID, a="rook", opponent="greedy")
    env.reset(seed=1)
    _, reward, terminated, _, info = env.step(175)
    assert (reward, terminated, info["illegal_action"], info["action_mask"].sum()) == (
        -1,
        True,
        True,
        1,
    )


@pytest.mark.parametrize("make", [gymnasium.make, lambda it: gymnasium.make_vec(it, 3)])
def test_seeding_follows_gymnasium(make):
    def resets(env, **first):
        return [env.reset(**first)[0].tobytes(), env.reset()[0].tobytes(), env.reset()[0].tobytes()]

    env = make(ID)
    unseeded = resets(env)
    assert len(set(unseeded)) == 3 and resets(make(ID), seed=env.np_random_seed) == unseeded
    assert resets(env, seed=5) == resets(env, seed=5) != unseeded

    def assigned(seed):
        env.np_random = np.random.default_rng(seed)
        return resets(env)

    assert assigned(1) == assigned(1) != assigned(2)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_a_vector_of_one_is_gymnasiums_own_vector_of_one(mode):
    ours = gymnasium.make_vec(ID, 1, autoreset_mode=mode)
    theirs = gymnasium.make_vec(ID, 1, "sync", {"autoreset_mode": mode})
    assert type(ours) is yomi.VectorEnv
    rng, ends, results = np.random.default_rng(1), 0, [it.reset(seed=3) for it in (ours, theirs)]
    for _ in range(600):
        (*arrays, info), (*expected, their_info) = results
        assert all((one == other).all() for one, other in zip(arrays, expected, strict=True))
        assert set(info) - set(their_info) == {"matchup", "_matchup"}
        assert (info["action_mask"] == their_info["action_mask"]).all()
        weights = info["action_mask"][0] + 2e-4
        action = [rng.choice(yomi.ACTIONS, p=weights / weights.sum())]
        results = [it.step(action) for it in (ours, theirs)]
        ends += results[0][2][0]
    assert ends > 10


def test_a_vector_plays_several_matchups_and_threads_change_nothing():
    def steps(threads):
        env = gymnasium.make_vec(ID, 800, b=["jaina", "rook"], opponent="cfr", threads=threads)
        env = gymnasium.wrappers.vector.RecordEpisodeStatistics(env)
        observations, info = env.reset(seed=1)
        lives = observations[:, yomi.OBSERVATION_FIELDS["opponent.life"]].ravel()
        assert (lives == np.array([85, 100])[info["matchup"]]).all()
        for _ in range(60):
            observations, rewards, _, _, info = env.step(info["action_mask"].argmax(axis=1))
            assert observations in env.observation_space and info["action_mask"].any(axis=1).all()
            yield observations.tobytes(), rewards.tobytes()
        assert env.episode_count > 50

    assert list(steps(1)) == list(steps(3))


def first(observations, masks):
    return masks.argmax(axis=1)


def step_batch(env):
    return env.step(env.actions_of("heuristic")).observations.tobytes()


def step_zoo(env):
    if not env.agents or env.last()[2]:
        env.reset()
    env.step(max(env.describe()))
    return env.last()[0]["observation"].tobytes()


def step_gym(env):
    return (env.step(max(env.describe())) if env.describe() else env.reset())[0].tobytes()


def step_vector(env):
    return env.step(env.action_masks().argmax(axis=1))[0].tobytes()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
@pytest.mark.parametrize(
    ("make", "step"),
    [
        (lambda: yomi.BatchEnv(["lum", "gwen"], size=5, opponent="cfr", threads=2), step_batch),
        (lambda: yomi.BatchEnv(size=5, opponent=first), step_batch),
        (yomi.YomiEnv, step_zoo),
        (yomi.GymEnv, step_gym),
        (lambda: yomi.VectorEnv(3), step_vector),
    ],
)
def test_a_copy_of_an_environment_goes_on_as_the_original_does(duplicate, make, step):
    env = duplicate(make())
    env.reset()
    for _ in range(70):
        step(env)
    twin = duplicate(env)
    assert [step(twin) for _ in range(150)] == [step(env) for _ in range(150)]


def test_supersuit_vectorises_the_pettingzoo_environment():
    env = supersuit.pettingzoo_env_to_vec_env_v1(turn_based_aec_to_parallel(yomi.YomiEnv()))
    env, ends = supersuit.concat_vec_envs_v1(env, 3), 0
    observations, _ = env.reset(seed=1)
    for _ in range(400):
        assert observations["action_mask"].any(axis=1).all()
        observations, rewards, terminations, _, _ = env.step(
            observations["action_mask"].argmax(axis=1)
        )
        ends += terminations.sum()
        assert rewards.shape == (6,) and rewards.sum() == 0
    assert ends >= 6

    env, ends = supersuit.vectorize_aec_env_v0(yomi.YomiEnv(), 3), 0
    env.reset(seed=1)
    for _ in range(600):
        observations, _, terminations, *_ = env.last()
        env.step([it["action_mask"].argmax() for it in observations])
        ends += terminations.sum()
    assert ends >= 6


@pytest.mark.filterwarnings("ignore:.*rgb_array")
def test_stable_baselines_accepts_it_and_unmasked_ppo_runs():
    sb3 = pytest.importorskip("stable_baselines3", reason="it needs PyTorch, which is large")
    from stable_baselines3.common.env_checker import check_env

    check_env(gymnasium.make(ID))
    agent = sb3.PPO("MlpPolicy", ID, n_steps=256, seed=1).learn(512)
    assert agent.num_timesteps == 512 and len(agent.ep_info_buffer) > 0


@pytest.mark.parametrize(
    "name",
    ["yomi", "yomi(a=lum,b=persephone)", "yomi(a=quince,b=gloria,rules=beginner)"],
)
def test_openspiels_simulation_test_passes(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=2, serialize=True, verbose=False)


def test_openspiels_cfr_gives_the_wake_up_guess_its_value(root):
    game = pyspiel.load_game("yomi", {"position": str(root / "experiments/positions/wake-up.toml")})
    game = copy.deepcopy(pickle.loads(pickle.dumps(game)))
    solver = cfr.CFRPlusSolver(game)
    for _ in range(200):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    values = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)
    assert exploitability.nash_conv(game, policy) < 0.01
    assert values[0] == pytest.approx(-0.2, abs=0.005)


def test_openspiels_ismcts_finds_a_sure_win():
    # Only the throw beats a block, and the next draw would end the match with Grave behind.
    with open("it.toml", "w") as file:
        file.write(
            "round = 9\ndrawn = true\n[a]\ncharacter = 'grave'\nlife = 2\nhand = '3c 4c 7c'\n"
            "deck = '2c'\n[b]\ncharacter = 'grave'\nlife = 3\nhand_size = 1\ndeck = '9c 9d 9h'"
        )
    game, rng = pyspiel.load_game("yomi(position=it.toml)"), np.random.RandomState(1)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(0)
    while state.match.prompt != "combat_card":
        state.apply_action(128)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 1.0, 300, random_state=rng)
    assert "throw" in state.action_to_string(bot.step(state)).lower()
