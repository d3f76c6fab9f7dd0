"""Python functions as strategies."""

import gc
import threading
import time
import weakref
from pathlib import Path

import numpy as np
import pytest

import yomi_sim as yomi

BRIEF = {"patches": ["a.life=15", "b.life=15"], "seed": 1}
FIRST = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print('{"protocol": 1}', flush=True)
    elif message["type"] == "decide":
        print(json.dumps({"action": message["legal"][0]["action"]}), flush=True)
"""


def first(observations, masks):
    return masks.argmax(axis=1)


def evenly(observations, masks):
    return masks


def figures(rows):
    return [{key: it for key, it in row.items() if "strategy" not in key} for row in rows]


@pytest.fixture
def bot():
    """A program that plays as `first` does, one decision at a time."""
    Path("first.py").write_text(FIRST)
    return "exec:python3 first.py"


@pytest.mark.filterwarnings("ignore:.* may play .* badly")
def test_a_function_plays_as_a_program_does_but_in_batches(bot):
    sizes = []

    def noting(observations, masks):
        assert observations.shape == (len(masks), yomi.OBSERVATION_SIZE) and masks.dtype == bool
        sizes.append(len(masks))
        return first(observations, masks)

    ours, theirs = (
        yomi.run("lum", "gwen", strategy=it, vs="cfr", matches=150, **BRIEF) for it in (noting, bot)
    )
    assert ours[0]["strategy_a"] == "python:noting" and sizes[0] == 150
    for table in ("matchups", "combos", "moves", "abilities"):
        assert figures(ours.table(table)) == figures(theirs.table(table))


def test_probabilities_are_drawn_by_the_seed_on_any_number_of_threads():
    options = {"vs": "greedy", "matches": 20_000, "seed": 1}
    [one], [three] = (
        yomi.run("grave", "jaina", strategy=evenly, threads=it, **options) for it in (1, 3)
    )
    [random] = yomi.run("grave", "jaina", strategy="random", **options)
    assert one == three and one["win_rate_a"] == pytest.approx(random["win_rate_a"], abs=0.015)


def test_weights_need_no_sum_and_those_of_illegal_actions_are_not_read():
    def weighted(observations, masks):
        weights = np.where(masks, 0, np.nan).astype(np.float32)
        weights[np.arange(len(masks)), masks.argmax(axis=1)] = 7
        return weights

    runs = (yomi.run("grave", "jaina", strategy=it, matches=50, seed=1) for it in (weighted, first))
    assert figures(next(runs)) == figures(next(runs))


def test_agents_take_turns():
    lock = threading.Lock()

    def alone(observations, masks):
        assert lock.acquire(blocking=False)
        time.sleep(1e-4)
        lock.release()
        return masks

    yomi.run(
        "grave",
        "jaina",
        strategy=alone,
        vs=lambda *it: alone(*it),
        matches=4000,
        threads=4,
        **BRIEF,
    )


def test_a_round_robin_and_a_matrix_take_agents():
    players = [first, yomi.Agent(evenly, "first"), yomi.Policy("greedy")]
    rows = yomi.run("grave", "grave", round_robin=players, matches=200, seed=1).table("ratings")
    assert {row["strategy"] for row in rows} == {"python:first", "python:first 2", "greedy"}

    class Model:
        def act(self, observations, masks):
            return masks

    model = Model()
    [row] = yomi.run("grave", "lum", strategy=model.act, vs=model.act, matches=1)
    assert row["strategy_a"] == row["strategy_b"]

    asked = set()
    agent = yomi.Agent.per_matchup(lambda *ids: asked.add(ids) or first, "wise")
    yomi.matrix(["grave", "rook"], strategy=agent, vs="random", matches=2)
    assert asked == {(a, b) for a in ("grave", "rook") for b in ("grave", "rook")}


def test_an_agents_match_can_be_replayed(command_line):
    yomi.run("grave", "jaina", strategy=evenly, matches=3, out="it", per_match=True)
    assert command_line("replay it --match 2")[-1]["event"] == "ended"


def test_an_environment_takes_an_agent_as_its_opponent():
    env, wins = yomi.BatchEnv(size=100, opponent=evenly, seat="b"), 0
    step = env.reset(seed=1)
    while (is_first := step.matches < 100).any():
        step = env.step(env.actions_of("heuristic"))
        wins += (is_first & (step.rewards[:, 0] == 1)).sum()
    [row] = yomi.run("grave", "jaina", strategy=evenly, vs="heuristic", matches=100, seed=1)
    assert wins == row["wins_a"] > 0


@pytest.mark.parametrize(
    ("agent", "words"),
    [
        (lambda _, masks: np.full(len(masks), 175), "chose action 175, which is not legal"),
        (lambda _, masks: masks.argmax(1) - 999, "which is not legal"),
        (lambda _, masks: masks.argmax(1)[:-1], "return integer actions of the shape"),
        (lambda _, masks: masks.argmax(1) / 1, "return integer actions of the shape"),
        (lambda _, masks: None, "return integer actions of the shape"),
        (lambda _, masks: masks - 2.0, "return probabilities, not logits"),
        (lambda _, masks: ~masks, "no weight to any legal action"),
    ],
)
def test_a_bad_answer_is_named(agent, words):
    with pytest.raises(yomi.StrategyError, match=f"python:<lambda>. failed in match 0 .*{words}"):
        yomi.run("grave", "jaina", strategy=agent, matches=5)
    with pytest.raises(yomi.StrategyError, match=words):
        yomi.BatchEnv(size=3, opponent=agent, seat="b").reset()


def test_an_agent_that_cannot_be_made_fails_at_once():
    agent = yomi.Agent.per_matchup(lambda *ids: 1 / 0)
    with pytest.raises(yomi.StrategyError, match="raised ZeroDivisionError"):
        yomi.run("grave", "jaina", strategy=agent, matches=5)
    with pytest.raises(ZeroDivisionError):
        yomi.GymEnv(opponent=agent)


def test_a_learner_that_is_its_own_opponent_is_freed():
    class Learner:
        def __init__(self):
            self.env = yomi.BatchEnv(size=2, opponent=self.act, seat="b")
            self.env.reset()

        def act(self, observations, masks):
            return masks

    learner = weakref.ref(Learner())
    gc.collect()
    assert learner() is None


def test_a_folder_does_not_go_on_with_another_agent_of_the_same_name():
    calls = iter(range(600))
    tiring = yomi.Agent(lambda _, masks: (next(calls), masks)[1], "mine")
    options = {"test_matches": 100, "out": "it", **BRIEF}
    with pytest.raises(yomi.StrategyError, match="a training match"):
        yomi.exploit("grave", "jaina", strategy=tiring, matches=5000, **options)
    with pytest.raises(ValueError, match="no longer plays as it did"):
        yomi.exploit("grave", "jaina", strategy=yomi.Agent(first, "mine"), matches=5000, **options)


def test_variants_of_one_character_keep_a_best_response_each():
    Path("weak.toml").write_text("extends = 'grave'\nlife = 50")
    pairings = [("grave", "lum"), ("rook", "grave"), ("weak.toml", "lum")]
    for bad, words in [([("all", "lum")], "two characters"), (pairings * 2, "listed twice")]:
        with pytest.raises(ValueError, match=words):
            yomi.exploit(pairings=bad)
    rows = yomi.exploit(pairings=pairings, matches=1, test_matches=1, out="it").table("sources")
    assert [row["character_b"] for row in rows[::12]] == ["lum", "grave", "lum"]
    assert len({row["policy_file"] for row in rows}) == len(list(Path("it").glob("*.policy"))) == 6


@pytest.mark.parametrize("method", ["learned", "search"])
def test_what_an_agent_raises_is_the_cause(method):
    def broken(observations, masks):
        raise KeyError("weights")

    with pytest.raises(yomi.StrategyError, match="raised KeyError") as caught:
        yomi.exploit("grave", "jaina", strategy=broken, method=method, matches=9, test_matches=9)
    assert isinstance(caught.value.__cause__, KeyError)


@pytest.mark.filterwarnings("ignore:.* may play .* badly")
def test_an_exploit_learns_the_same_from_a_function_as_from_a_program(bot, command_line):
    options = {"matches": 64, "test_matches": 60, **BRIEF}
    ours = yomi.exploit("grave", "jaina", strategy=first, out="it", **options)
    theirs = yomi.exploit("grave", "jaina", strategy=bot, **options)
    assert figures(ours.table("gains")) == figures(theirs.table("gains"))
    assert len(ours.table("sources")) == 12 and Path("it/grave.jaina.b.policy").is_file()
    flags = "--strategy greedy -n 64 --test-matches 60 --seed 1"
    expected = command_line(f"exploit --ring lum,rook {flags}")
    assert (
        yomi.exploit(ring=["lum", "rook"], strategy="greedy", matches=64, test_matches=60, seed=1)
        == expected
    )


def test_a_long_exploit_says_how_long_and_one_that_fails_resumes(caplog):
    calls = []

    def tiring(observations, masks):
        calls.append(len(masks))
        if len(calls) == limit:
            raise KeyboardInterrupt
        return masks

    options, limit = {"strategy": tiring, "test_matches": 50, **BRIEF}, 0
    whole = yomi.exploit("grave", "jaina", matches=2000, **options)
    limit, calls = len(calls) * 2 // 3, []
    with pytest.raises(KeyboardInterrupt):
        yomi.exploit("grave", "jaina", matches=2000, out="it", **options)
    limit, calls, stopped_at = 0, [], limit
    assert yomi.exploit("grave", "jaina", matches=2000, out="it", **options) == whole
    assert len(calls) < stopped_at

    [estimate] = yomi.exploit("grave", "jaina", matches=10**9, dry_run=True, **options)
    assert estimate["training_matches"] == 2 * 10**9 and estimate["seconds"] > 1000

    def until_told(observations, masks):
        assert "The whole will take about" not in caplog.text, "it has been told"
        return masks

    with pytest.raises(yomi.StrategyError, match="it has been told"):
        yomi.exploit("grave", "jaina", matches=10**9, **{**options, "strategy": until_told})


def test_training_is_tested_against_an_agent_and_gives_the_file_of_the_command_line(command_line):
    options = {"model": "mccfr", "matches": 500, "seed": 1}
    curve = yomi.train("grave", "jaina", out="ours.policy", test_against=first, **options)
    expected = command_line("train grave jaina --model mccfr -n 500 --seed 1 --out theirs.policy")
    assert 0.5 < curve[-1].pop("win_rate_vs_python:first") <= 1 and curve[-1] == expected[-1]
    assert Path("ours.policy").read_bytes() == Path("theirs.policy").read_bytes()


def test_the_benchmark_measures_both_sides_and_names_any_departure():
    rows = yomi.evaluate(evenly, pairings=[("grave", "jaina")], effort=0.01)
    [a], [b] = (
        yomi.run("grave", "jaina", strategy=one, vs=other, matches=100, seed=seed)
        for one, other, seed in [(evenly, "greedy", 1), ("greedy", evenly, 2)]
    )
    assert rows[1]["value"] == pytest.approx((a["win_rate_a"] + 1 - b["win_rate_a"]) / 2)
    values = {row["measure"]: row["value"] for row in rows if row["pairing"] == "grave/jaina"}
    assert values["win_rate_vs_random"] == pytest.approx(0.5, abs=0.1)
    assert values["win_rate_vs_cfr"] < 0.1 < min(values["gain_learned"], values["gain_search"])
    assert (
        len(rows) == 12 and "with other pairings, at effort 0.01: not comparable" in rows.summary()
    )
