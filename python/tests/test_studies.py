import pytest

import yomi_sim as yomi


def test_a_rating_is_the_same_from_a_call_and_from_an_experiment(tmp_path):
    patch = tmp_path / "patch.toml"
    patch.write_text("[jaina]\nlife = 5\n[rook]\nlife = 1")
    file = tmp_path / "rate.toml"
    file.write_text("a = 'jaina'\nb = 'lum'\npatch = 'patch.toml'\nmatches = 90\nrate.budget = 100")
    rows = yomi.rate("jaina", against="lum", budget=100, matches=90, patch=patch, seed=1)
    assert [row["opponent"] for row in rows] == ["lum", "all"]
    assert rows[-1]["ci_high"] < 0.5
    assert "The budget ended" in rows.summary()
    assert yomi.experiment(file, seed=1) == rows


def test_a_balance_patch_gives_life_to_whoever_lacks_it(tmp_path):
    limits = {"allow": "life", "freeze": ["grave"], "within": (40, 60), "effort": 1}
    game = {"patches": "jaina.life=60", "matches": 200, "seed": 1}
    (change,) = yomi.balance(["grave", "jaina"], out=tmp_path / "it", **limits, **game)
    assert (change["character"], change["path"], change["was"]) == ("jaina", "life", 60)
    assert change["value"] >= 75
    assert f"life = {change['value']:.0f}" in (tmp_path / "it" / "patch.toml").read_text()
    with pytest.raises(ValueError, match="within"):
        yomi.balance(within="40..55")


def test_two_typed_charts_are_compared(tmp_path):
    (tmp_path / "a.csv").write_text(",grave,jaina\ngrave,5,7\n")
    (tmp_path / "b.csv").write_text(";Jaina;Grave\nJaina;;45%\n")
    (row,) = yomi.compare(tmp_path / "a.csv", tmp_path / "b.csv")
    assert (row["win_rate_a"], row["other_win_rate_a"], row["delta"]) == (0.7, 0.55, -0.15)
