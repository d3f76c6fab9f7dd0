"""Matchups, matrices and experiments, next to the command line."""

import pickle
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import yomi_sim as yomi


def test_a_run_gives_the_numbers_and_the_files_of_the_command_line(command_line, csv_files):
    flags = "--strategy cfr --vs greedy -n 1500 --seed 7 --per-match"
    expected = command_line(f"run grave jaina {flags} --out theirs")
    options = {"strategy": "cfr", "vs": "greedy", "matches": 1500, "seed": 7, "per_match": True}
    results = yomi.run("grave", "jaina", out="ours", **options)
    assert results == expected and pickle.loads(pickle.dumps(results)) == expected
    assert csv_files("ours") == csv_files("theirs") and len(csv_files("ours")) == 7
    combos = pd.DataFrame(results.table("combos"))
    pd.testing.assert_frame_equal(combos, pd.read_csv("theirs/combos.csv"), check_dtype=False)


def test_so_does_a_matrix_with_patches_and_other_rules(command_line):
    flags = "--rules beginner --timeout last-card --set lum.life=60 --precision 5% --seed 1"
    expected = command_line(f"matrix --characters grave,lum,rook {flags}")
    game = {"rules": "Beginner", "timeout": "last_card", "patches": {"lum.life": 60}}
    results = yomi.matrix(["grave", "lum", "rook"], precision=0.05, seed=1, threads=3, **game)
    assert results == expected and len(pd.DataFrame(results)) == 6
    assert {row["character"] for row in results.table("tiers")} == {"grave", "lum[life=60]", "rook"}


def test_so_does_an_experiment_and_its_fresh_seed_repeats_it(command_line):
    plan = "a = 'jaina'\nb = 'grave'\nmatches = 300\nreport = true\nsweep.vary = 'a.life=60,90'"
    Path("it.toml").write_text(plan)
    results = yomi.experiment(Path("it.toml"), out="sweep")
    assert results == command_line(f"experiment it.toml --seed {results.seed}")
    assert "delta" in results[0] and Path("sweep/report.html").is_file()
    assert yomi.experiment("it.toml", out="sweep").seed == results.seed


@pytest.mark.parametrize("patches", ["Arg.life-=5", {"a.life": "-=5"}, {"argagarg.life-": 5}])
def test_a_patch_may_be_a_step_and_a_character_may_go_by_its_name(patches):
    [stepped] = yomi.run("Arg", "Bal-Bas-Beta", patches=patches, matches=300, seed=1)
    [plain] = yomi.run("argagarg", "bbb", patches="a.life=80", matches=300, seed=1)
    assert stepped == {**plain, "character_a": "argagarg[life-=5]"}


def test_a_precision_that_probably_lacks_its_percent_sign_gets_a_warning():
    with pytest.warns(UserWarning, match="write `0.5%`"):
        yomi.run("grave", "jaina", precision=0.5)
    Path("it.toml").write_text("a = 'jaina'\nb = 'grave'\nprecision = 0.5")
    with pytest.warns(UserWarning, match="write `0.5%`"):
        yomi.experiment("it.toml")


def test_a_policy_warns_of_what_it_was_not_trained_on():
    with pytest.warns(UserWarning, match="cfr may play grave against jaina badly"):
        yomi.run("grave", "jaina", strategy="cfr", rules="beginner", matches=1)


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"a": "garve"}, ValueError, "did you mean `grave`"),
        ({"a": "V"}, ValueError, "could be valerie or vendetta"),
        ({"patches": {"a.life": "+5"}}, ValueError, "could add 5 or set the value to 5"),
        ({"patches": {"a.life": -5}}, ValueError, "write `life-=5` to subtract"),
        ({"a": []}, ValueError, "no characters"),
        ({"a": 3}, TypeError, "int"),
        ({"b": None}, TypeError, "None"),
        ({"strategy": "gredy"}, ValueError, "did you mean `greedy`"),
        ({"strategy": 3}, TypeError, "strategy must be a str, a Policy or a callable"),
        ({"strategy": "cfr", "round_robin": ["cfr", "random"]}, ValueError, "leave those out"),
        ({"matches": 0}, ValueError, "at least 1"),
        ({"matches": -1}, ValueError, "matches"),
        ({"matches": 10**30}, ValueError, "matches"),
        ({"matches": float("nan")}, ValueError, "matches"),
        ({"matches": 5, "precision": 0.1}, ValueError, "keep one"),
        ({"precision": 0}, ValueError, "precision"),
        ({"seed": -1}, ValueError, "seed"),
        ({"seed": 2**64}, ValueError, "seed"),
        ({"threads": 0}, ValueError, "from 1 to 1024"),
        ({"rules": "advanced"}, ValueError, "`standard` or `beginner`"),
        ({"patches": "life=3"}, ValueError, "not a patch"),
        ({"position": "none.toml"}, ValueError, "no such file"),
        ({"out": "a\0b"}, ValueError, "cannot write"),
        ({"per_match": True}, ValueError, "needs a result folder"),
        ({"bot_timeout": float("inf")}, ValueError, "bot_timeout"),
        ({"games": 5}, TypeError, "unexpected keyword argument 'games'"),
    ],
)
def test_a_bad_argument_is_an_ordinary_exception(options, kind, words):
    with pytest.raises(kind, match=words):
        yomi.run(**{"a": "grave", "b": "jaina", **options})


def test_an_unknown_table_lists_the_known_ones():
    with pytest.raises(ValueError, match="they have matchups, combos"):
        yomi.run("grave", "jaina", matches=1).table("tiers")


def test_an_experiment_needs_leave_to_start_a_program_whose_failure_is_raised():
    command = f"exec:{shlex.quote(sys.executable)} -c 'print(42)'"
    Path("it.toml").write_text(f'a = "grave"\nb = "lum"\nstrategy = "{command}"')
    with pytest.raises(ValueError, match="it.toml:3: .* add allow_exec=True"):
        yomi.experiment("it.toml")
    with pytest.raises(yomi.StrategyError, match="match 0 of grave against lum.* said `42`"):
        yomi.experiment("it.toml", allow_exec=True)


@pytest.mark.parametrize(
    "call",
    [
        "yomi.run('grave', 'jaina', matches=10**12, out='kept')",
        "yomi.matrix(strategy='ismcts:100000')",
        "yomi.exploit('grave', 'jaina', strategy=lambda _, masks: masks, matches=10**9)",
        "yomi.BatchEnv(size=10**5, opponent='ismcts:2000', seat='b').reset()",
    ],
)
def test_ctrl_c_ends_a_long_call_which_lets_other_threads_run(call):
    # The timer's thread can speak only if the call has let go of the GIL.
    timer = "threading.Timer(1, lambda: print('working', flush=True)).start()"
    # A job that a shell has put in the background starts with Ctrl-C ignored.
    heed = "signal.signal(signal.SIGINT, signal.default_int_handler)"
    script = f"import signal, threading, yomi_sim as yomi; {heed}; {timer}; {call}"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as child:
        try:
            assert child.stdout.readline() == "working\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[1].endswith("KeyboardInterrupt\n")
        finally:
            child.kill()
    assert "kept" not in call or pd.read_csv("kept/matchups.csv").partial.all()
