import pytest

import yomi_sim


def test_advice_is_that_of_the_command_line(root, command_line):
    position = root / "experiments" / "positions" / "mid-game.toml"
    advice = yomi_sim.advise(position, strategy="solver:10", seed=3)
    command = f"advise {position} --strategy solver:10 --seed 3"
    assert advice == command_line(command)
    assert advice.table("payoffs") == command_line(f"{command} --table payoffs")
    assert "Advice for Grave" in advice.summary()
    with pytest.raises(ValueError, match="choose from options, range, payoffs"):
        advice.table("odds")
    with pytest.raises(ValueError, match="side: `c` is not known"):
        yomi_sim.advise(position, side="c")


def test_a_match_of_a_folder_is_reviewed_and_advised_on(desk, command_line):
    yomi_sim.run("grave", "jaina", matches=2, seed=1, out="run")
    review = yomi_sim.review("run", match=1, side="b", strategy="solver:5", out="it.html")
    assert review == command_line("review run --match 1 --side b --strategy solver:5")
    assert "Costly errors" in (desk / "it.html").read_text(encoding="utf-8")
    advice = yomi_sim.advise("run", match=1, round=2, strategy="solver:5")
    assert advice == command_line("advise run --match 1 --round 2 --strategy solver:5")
    with pytest.raises(ValueError, match="match=0"):
        yomi_sim.review("run")


def test_a_guide_is_written_and_warns_of_a_patch(desk, command_line):
    with pytest.warns(UserWarning, match="badly"):
        guide = yomi_sim.guide("rook", "lum", matches=500, seed=1, patches="a.life=90", out="it")
    assert guide == command_line("guide rook lum -n 500 --seed 1 --set a.life=90")
    assert guide.summary() == (desk / "it" / "guide.md").read_text(encoding="utf-8")
