"""A match that is copied, sampled and searched, and a policy that is asked about it."""

import copy
import pickle
import random
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import yomi_sim as yomi

PAIRINGS = list(zip(yomi.CHARACTERS, yomi.CHARACTERS[7:] + yomi.CHARACTERS[:7], strict=True))


def playout(game, seed=0):
    """Each state of a random match, which is played on `game` itself."""
    rng = random.Random(seed)
    while not game.is_over:
        yield game
        game.play(rng.choice(game.legal_actions()))


def future(game):
    return [it.observation().tobytes() for it in playout(game.clone())]


def facing(own, opposing, seed=1, rest=""):
    sides = f"[a]\ncharacter = 'grave'\nhand = '{own}'\n[b]\ncharacter = 'jaina'\n"
    return yomi.Game.from_position(f"{sides}hand = '{opposing}'\n{rest}", seed=seed)


@pytest.mark.parametrize(("a", "b"), [("grave", "jaina"), ("lum", "persephone")])
def test_a_game_plays_the_match_of_the_command_line(command_line, a, b):
    events = command_line(f"replay {a} {b} --strategy random --seed 5 --match 3")
    game = yomi.Game(a, b).deal(seed=5, match=3)
    for event in (it for it in events if it["event"] == "chose"):
        assert "ab"[game.seat] == event["seat"]
        game.play(event["action"])
    [winner] = (it["outcome"]["winner"] for it in events if it["event"] == "ended")
    assert game.is_over and game.rewards == {"a": (1, -1), "b": (-1, 1)}[winner]
    assert game.legal_actions() == [] and game.action_mask().sum() == 1


def test_an_environment_hands_out_its_match():
    env = yomi.BatchEnv(["gwen", "rook"], "zane", 4, opponent="cfr")
    env.reset(seed=1)
    for _ in range(60):
        step = env.step(env.actions_of())
        game = env.game(3)
        assert (game.observation() == step.observations[3]).all()
        assert (game.action_mask() == step.action_masks[3]).all()
    assert game.characters == ("rook", "zane")


def test_a_clone_has_the_same_future_and_leaves_the_original_alone():
    game = yomi.Game(seed=1)
    before, twins = game.information_state(), [game.clone(), copy.copy(game), copy.deepcopy(game)]
    futures = [[it.observation().tobytes() for it in playout(twin)] for twin in twins]
    assert game.information_state() == before and futures == [future(game)] * 3


# In the last of these, several discards are stacked in a secret order.
@pytest.mark.parametrize(("a", "b"), [*PAIRINGS, ("setsuki", "lum")])
def test_a_player_forgets_nothing_and_cannot_tell_a_sample(a, b):
    earlier = ["", ""]
    for step, game in enumerate(playout(yomi.Game(a, b, seed=25))):
        knowledge, world = game.information_state(), game.sample(step)
        now = [game.information_state(seat) for seat in "ab"]
        assert all(map(str.startswith, now, earlier)) and knowledge != earlier[game.seat]
        earlier = now
        assert (world.information_state(), world.legal_actions()) == (
            knowledge,
            game.legal_actions(),
        )
        assert (world.observation() == game.observation()).all()


def test_a_sample_depends_on_neither_the_hidden_cards_nor_the_luck_to_come():
    def seen(game):
        world = game.sample(7)
        return future(world), world.information_state("b"), world.render("b")

    usual = seen(facing("2c 9c", "3d 8d"))
    assert seen(facing("2c 9c", "Ks Joker", seed=2)) == usual != seen(facing("2c 9h", "3d 8d"))
    assert future(facing("2c 9c", "3d 8d")) != future(facing("2c 9c", "3d 8d", seed=2))
    with pytest.raises(ValueError, match="no position until a round begins"):
        facing("2c 9c", "3d 8d").sample().position()


def test_the_opponent_in_a_sample_knows_the_top_of_their_own_deck():
    game, tops = facing("2c 9c", "3d 8d", rest="top = '4d'\ndeck = '5d'"), {}
    for seed in range(60):
        world = game.sample(seed)
        world.play(world.legal_actions()[0])
        tops.setdefault(world.information_state("b"), set()).add(world.render("b"))
    assert len(tops) == 12 and all(len(boards) == 1 for boards in tops.values())


def test_the_second_to_choose_knows_nothing_of_the_first_choice():
    games = [facing("2c 9c", "3d 8d") for _ in range(2)]
    for game, place in zip(games, (0, -1), strict=True):
        game.play(game.legal_actions()[place])
    assert games[0].information_state("a") != games[1].information_state("a")
    assert games[0].information_state() == games[1].information_state()
    assert future(games[0].sample(1)) == future(games[1].sample(1))


def test_a_sample_deals_the_unseen_cards_evenly():
    game, hands = facing("2c 9c", "3d", rest="deck = '4d 5d 6d'"), Counter()
    for seed in range(2000):
        world = game.sample(seed)
        world.play(world.legal_actions()[0])
        hands[int(world.observation("b")[yomi.OBSERVATION_FIELDS["me.hand"]].argmax())] += 1
    assert sorted(hands) == [5, 9, 13, 17] and all(430 < it < 570 for it in hands.values())


def test_a_position_goes_out_and_comes_in_again():
    game = next(it for it in playout(yomi.Game("rook", "gwen", seed=1)) if it.round == 4)
    Path("here.toml").write_text(game.position())
    assert tomllib.loads(game.position())["round"] == 4
    for again in (yomi.Game(position="here.toml"), yomi.Game.from_position(game.position())):
        assert again.characters == ("rook", "gwen") and again.position() == game.position()


def test_explicit_chance_deals_each_hand_once_and_as_often_as_a_shuffle():
    text = "[a]\ncharacter = 'grave'\nhand = '2c 9c'\n[b]\ncharacter = 'jaina'\nhand_size = 2\n"

    def deals(game, chance):
        for outcome, odds in game.chance_outcomes():
            after = game.clone()
            after.play(outcome)
            yield from deals(after, chance * odds)
        if not game.is_chance:
            yield game.position(), chance

    found = dict(deals(yomi.Game.from_position(text, explicit_chance=True), 1))
    assert list(found.values()) == pytest.approx([2 / (54 * 53)] * (54 * 53 // 2))


def test_bad_use_is_an_ordinary_exception_and_changes_nothing():
    game = yomi.Game(seed=1)
    before = future(game)
    for action in (-1, 175, 256 + game.legal_actions()[0]):
        with pytest.raises(ValueError, match=f"action {action} is not legal"):
            game.play(action)
    assert future(game) == before
    for call, words in [
        (lambda: yomi.Game("all"), "one matchup"),
        (lambda: yomi.Game(seed=-1), "seed"),
        (lambda: yomi.Game(seed=1, explicit_chance=True), "leave out seed"),
        (lambda: yomi.Game(explicit_chance=True).sample(), "only a player who is deciding"),
        (lambda: yomi.Game(explicit_chance=True).observation(), "give a `seat`"),
        (lambda: yomi.Game(explicit_chance=True).play(48), "not legal"),
        (lambda: yomi.Game.from_position("round = 0"), "position:1"),
        (lambda: game.observation(2), "seat must be"),
        (lambda: yomi.Policy("exec:sh"), "is a program"),
        (lambda: yomi.Policy().value(game, samples=0), "samples"),
        (lambda: yomi.Policy().value(yomi.Game(explicit_chance=True)), "turn of chance"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()


def test_a_pickle_needs_none_of_its_files():
    Path("mine.toml").write_text("extends = 'lum'\nid = 'mine'\nlife = 70")
    game = next(
        it
        for it in playout(yomi.Game("mine.toml", "rook", patches="b.life=9", seed=1))
        if it.round == 2
    )
    world = game.sample()
    pickled = pickle.dumps([game, world])
    Path("mine.toml").unlink()
    for again, original in zip(pickle.loads(pickled), (game, world), strict=True):
        assert future(again) == future(original)
        assert again.information_state("b") == original.information_state("b")


def test_a_stored_pickle_opens_and_that_of_another_version_says_so(monkeypatch):
    stored = (Path(__file__).parent / "fixtures/game-and-batch-1.pickle").read_bytes()
    game, env = pickle.loads(stored)
    assert game.characters == ("grave", "jaina") and game.seat == 1
    assert env.game(1).information_state() == game.information_state()

    for kind in (b"pickle", b"parcel"):
        with pytest.raises(pickle.UnpicklingError, match="format 9 needs another version"):
            pickle.loads(stored.replace(b"yomi " + kind + b" 1", b"yomi " + kind + b" 9"))
    monkeypatch.setattr(yomi._pickles, "FORMAT", 2)
    with pytest.raises(pickle.UnpicklingError, match="it has format 1, from version 0.1.0"):
        pickle.loads(stored)


@pytest.mark.parametrize("strategy", ["cfr", "random", "greedy", "heuristic"])
def test_the_probabilities_are_those_that_a_strategy_plays_by(strategy):
    Path("start.toml").write_text(facing("2c 5d 9c Qh Kd", "3d 8d").position())
    env = yomi.BatchEnv(size=20_000, position="start.toml")
    env.reset(seed=1)
    shares = np.bincount(env.actions_of(strategy), minlength=yomi.ACTIONS) / env.size
    odds = yomi.Policy(strategy).probabilities(env.game(), samples=20_000)
    assert odds.sum() == pytest.approx(1) and odds == pytest.approx(shares, abs=0.02)


def test_a_batch_gets_the_answers_of_its_games_and_is_not_disturbed():
    policy, env = yomi.Policy(), yomi.BatchEnv(["grave", "lum"], "rook", 6)
    env.reset(seed=1)
    for _ in range(9):
        env.step(env.actions_of("cfr"))
    before, games = pickle.dumps(env), [env.game(row) for row in range(6)]
    for method in (policy.probabilities, policy.value):
        assert (method(env) == [method(game) for game in games]).all()
        assert (method(games) == method(env)).all()
    assert pickle.dumps(env) == before
    assert policy.value(games[0], "a") == -policy.value(games[0], "b")


@pytest.mark.parametrize("strategy", ["cfr", "heuristic"])
def test_the_mean_value_of_a_deal_is_the_win_rate(strategy):
    env = yomi.BatchEnv("grave", "setsuki", 2000)
    env.reset(seed=1)
    [row] = yomi.run("grave", "setsuki", strategy=strategy, matches=10_000, seed=2)
    value = yomi.Policy(strategy).value(env, "a", peek=True, samples=4).mean()
    assert (1 + value) / 2 == pytest.approx(row["win_rate_a"], abs=0.04)


def test_a_value_uses_the_hidden_cards_only_if_it_may_peek():
    hands = ("2d 3d 4h 8d 9h", "As Ah Ad Ac Joker")
    policy, games = yomi.Policy(), [facing("2c 4d 6h 8s 9c", it) for it in hands]
    assert len(set(policy.value(games))) == 1
    weak, strong = policy.value(games, peek=True, samples=1000)
    assert weak > strong


def test_a_policy_warns_of_what_it_was_not_trained_on():
    with pytest.warns(UserWarning, match="trained under other rules"):
        yomi.Policy().probabilities(yomi.Game(rules="beginner"))


def test_the_example_search_is_short_and_beats_greedy(root):
    script = root / "examples/search.py"
    assert len(script.read_text().splitlines()) < 80
    said = subprocess.run([sys.executable, script, "6"], check=True, capture_output=True, text=True)
    assert float(said.stdout.split()[3].rstrip("%")) > 50
