"""The PettingZoo, Gymnasium and batched environments."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import yomi_sim as yomi

PASS = 128
REWARD_OF_A = {"a": 1, "b": -1, "draw": 0}
SETTINGS = [{}, {"a": "persephone", "b": "lum"}, {"opponent": "cfr", "seat": "b"}]


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("options", SETTINGS)
def test_pettingzoo_accepts_it(options):
    api_test(yomi.YomiEnv(**options), num_cycles=1000)
    seed_test(lambda: yomi.YomiEnv(**options), num_cycles=500)
    render_test(lambda render_mode: yomi.YomiEnv(render_mode=render_mode, **options))


def rewards_of_a(command_line, flags, matches):
    command_line(f"run grave jaina {flags} -n {matches} --seed 5 --per-match --out run")
    return list(pd.read_csv("run/matches.csv").winner.map(REWARD_OF_A))


@pytest.mark.parametrize(
    ("strategy", "options", "flags"),
    [
        ("random", {}, "--strategy random"),
        ("cfr", {"opponent": "greedy", "threads": 3}, "--strategy cfr --vs greedy"),
        ("heuristic", {"opponent": "cfr", "seat": "b"}, "--strategy cfr --vs heuristic"),
    ],
)
def test_a_batch_plays_the_matches_of_the_command_line(command_line, strategy, options, flags):
    expected, rewards = rewards_of_a(command_line, flags, 200), {}
    env = yomi.BatchEnv(size=777, **options)
    step = env.reset(seed=5)
    while step.matches.min() < 200:
        actions = env.actions_of(strategy)
        assert step.action_masks[np.arange(777), actions].all()
        numbers, step = step.matches, env.step(actions)
        assert (step.rewards.sum(axis=1) == 0).all() and not step.rewards[~step.done].any()
        rewards.update(zip(numbers[step.done], step.rewards[step.done, 0], strict=True))
    assert [rewards[number] for number in range(200)] == expected


def choices(command_line, number, seat):
    events = command_line(f"replay grave jaina --strategy random --seed 5 --match {number}")
    return iter([it["action"] for it in events if it["event"] == "chose" and it["seat"] == seat])


def test_both_single_environments_play_those_matches_in_turn(command_line):
    expected = rewards_of_a(command_line, "--strategy random", 4)
    zoo, gym = yomi.YomiEnv(), yomi.GymEnv(seat="b")
    for number, reward_of_a in enumerate(expected):
        seed = None if number else 5
        scripts = {f"player_{i}": choices(command_line, number, it) for i, it in enumerate("ab")}
        zoo.reset(seed)
        rewards = {}
        for agent in zoo.agent_iter():
            _, rewards[agent], terminated, _, _ = zoo.last()
            zoo.step(None if terminated else next(scripts[agent]))
        assert rewards == {"player_0": reward_of_a, "player_1": -reward_of_a}

        gym.reset(seed=seed)
        *_, last = (gym.step(action) for action in choices(command_line, number, "b"))
        assert last[1:3] == (-reward_of_a, True) and not last[0].any()
        assert list(last[4]["action_mask"].nonzero()[0]) == [PASS]
        with pytest.raises(RuntimeError, match="call reset"):
            gym.step(0)


def position(own, opposing, rest=""):
    sides = f"[a]\ncharacter = 'grave'\nhand = '{own}'\n[b]\ncharacter = 'jaina'\n"
    Path("start.toml").write_text(f"{sides}hand = '{opposing}'\n{rest}")
    return "start.toml"


def test_an_observation_does_not_depend_on_hidden_cards_or_a_hidden_choice():
    def views(own, opposing, choice):
        env = yomi.YomiEnv(position=position(own, opposing))
        env.reset(seed=1)
        first = env.observe("player_0")
        assert list(env.observe("player_1")["action_mask"].nonzero()[0]) == [PASS]
        env.step(list(env.describe())[choice])
        return [np.concatenate(list(it.values())) for it in (first, env.observe("player_1"))]

    usual = views("2c 9c", "3d 8d", 0)
    assert (views("2c 9c", "Ks Joker", 0)[0] == usual[0]).all()
    assert (views("5h Qs", "3d 8d", -1)[1] == usual[1]).all()
    assert (views("5h Qs", "3d 8d", 0)[0] != usual[0]).any()


def test_the_fields_of_an_observation_have_names():
    step = yomi.BatchEnv(size=1, position=position("2c 3d", "4c 5c 6c")).reset(1)
    field = {name: step.observations[0, place] for name, place in yomi.OBSERVATION_FIELDS.items()}
    assert (field["me.life"], field["opponent.life"], field["opponent.hand_size"]) == (90, 85, 3)
    assert list(field["me.hand"].nonzero()[0]) == [0, 5] and not field["opponent.hand"].any()
    assert yomi.PROMPTS[field["prompt"].argmax()] == "combat_card"
    assert step.observations.shape == (1, yomi.OBSERVATION_SIZE)


def test_a_match_that_ends_before_any_decision_still_gives_its_reward():
    sides = "[a]\ncharacter = 'grave'\n[b]\ncharacter = 'jaina'\nhand = '3c'\ndeck = '2c'\nlife = 1"
    Path("last.toml").write_text(f"round = 9\n{sides}")
    env = yomi.GymEnv(position="last.toml")
    env.reset(seed=1)
    [(action, words)] = env.describe().items()
    assert words == "pass" and env.step(action)[1:3] == (1.0, True)
    env = yomi.GymEnv(position="last.toml", illegal="lose")
    env.reset(seed=1)
    assert env.step(0)[1:3] == (1.0, True)


def test_a_bad_action_raises_and_changes_nothing():
    env, twin = yomi.BatchEnv(size=3), yomi.BatchEnv(size=3)
    for method in (lambda: env.step([0, 0, 0]), env.actions_of, env.describe):
        with pytest.raises(RuntimeError, match="call reset"):
            method()
    legal = env.reset(1).action_masks.argmax(axis=1)
    for last in (-1, 63, 175, 176, 2**40):
        with pytest.raises(ValueError, match=f"action {last} at index 2 is not legal"):
            env.step([*legal[:2], last])
    for actions, kind in [(legal[:2], ValueError), ([legal], ValueError), (legal / 1, TypeError)]:
        with pytest.raises(kind, match="actions must"):
            env.step(actions)
    with pytest.raises(IndexError):
        env.render(3)
    twin.reset(1)
    strided = np.repeat(legal, 2).astype(">i2")[::2]
    assert (env.step(strided).observations == twin.step(legal).observations).all()


@pytest.mark.parametrize("kind", [yomi.YomiEnv, yomi.GymEnv])
def test_bad_use_of_a_single_environment_is_an_ordinary_exception(kind):
    for options in [{"b": "all"}, {"opponent": "exec:sh"}, {"seat": 0}, {"render_mode": "3d"}]:
        with pytest.raises(ValueError):
            kind(**options)
    env = kind()
    with pytest.raises(RuntimeError, match="call reset"):
        env.step(0)
    with pytest.raises(ValueError, match="seed"):
        env.reset(seed=-1)
    env.reset(seed=1)
    with pytest.raises(ValueError, match="action 175 is not legal"):
        env.step(175)
    with pytest.raises(TypeError):
        env.step(1.5)


def test_matchups_take_the_rows_in_turn_and_each_deals_the_matches_of_its_run():
    env = yomi.BatchEnv(["grave", "lum"], "rook", 5, opponent="greedy")
    assert env.matchups == [("grave", "rook"), ("lum", "rook")]
    step, rewards = env.reset(seed=2), [{}, {}]
    while step.matches.min() < 50:
        numbers, step = step.matches, env.step(env.actions_of("heuristic"))
        for row in np.flatnonzero(step.done):
            rewards[row % 2][int(numbers[row])] = step.rewards[row, 0]
    rows = yomi.run(["grave", "lum"], "rook", vs="greedy", matches=50, seed=2)
    wins = [sum(it[number] == 1 for number in range(50)) for it in rewards]
    assert wins == [row["wins_a"] for row in rows]


def test_an_illegal_action_can_lose_the_match_for_whoever_takes_it():
    env = yomi.BatchEnv(size=2, illegal="lose")
    legal = env.reset(1).action_masks.argmax(axis=1)
    step = env.step([175, legal[1]])
    assert step.rewards.tolist() == [[-1, 1], [0, 0]] and step.matches.tolist() == [2, 1]
    assert env.step([step.action_masks[0].argmax(), 175]).rewards.tolist() == [[0, 0], [1, -1]]
    with pytest.raises(ValueError, match="action 176 at index 0"):
        env.step([176, 175])


@pytest.mark.parametrize("agents", [["player_0"], ["player_0", "player_1"]])
def test_a_truncated_agent_takes_none_and_ends_the_match(agents):
    env = yomi.YomiEnv()
    env.reset(seed=1)
    env.truncations |= dict.fromkeys(agents, True)
    env.step(None)
    assert env.agent_selection == "player_1" and env.last()[3]
    env.step(None)
    assert env.agents == []
