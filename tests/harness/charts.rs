//! What follows from a matrix: tiers, picks, sets and ratings.

use crate::support::{Desk, sum};

const CHART: &str = "matrix --characters grave,rook,zane,lum -n 200 --seed 1 --out chart";

#[test]
fn tiers_and_picks_follow_from_the_matchups() {
    let desk = Desk::new();
    desk.yomi(CHART);
    let matchups = desk.csv("chart/matchups.csv");
    let rate = |a: &str, b: &str| match a == b {
        true => 0.5,
        false => {
            let [own, theirs] = [[a, b], [b, a]].map(|[a, b]| {
                sum(&matchups, "win_rate_a", &[("character_a", a), ("character_b", b)])
            });
            if own > 0.0 { own } else { 1.0 - theirs }
        }
    };
    let (tiers, picks) = (desk.csv("chart/tiers.csv"), desk.csv("chart/picks.csv"));
    assert!(
        tiers.len() == 4
            && tiers.is_sorted_by(|one, next| one.number("win_rate") >= next.number("win_rate"))
    );
    for tier in &tiers {
        let own = tier.text("character");
        let others = tiers.iter().map(|it| it.text("character")).filter(|&it| it != own);
        let mut rates: Vec<_> = others.map(|other| rate(own, other)).collect();
        rates.sort_by(f64::total_cmp);
        assert!((tier.number("win_rate") - rates.iter().sum::<f64>() / 3.0).abs() < 1e-9);
        assert_eq!(
            [rate(own, tier.text("worst_matchup")), rate(own, tier.text("best_matchup"))],
            [rates[0], rates[2]]
        );
        // At an equilibrium nobody beats the mix.
        let against_mix: f64 =
            picks.iter().map(|it| it.number("pick_rate") * rate(own, it.text("character"))).sum();
        assert!(against_mix < 0.5 + 1e-6, "{own}");
    }
    assert!((sum(&picks, "pick_rate", &[]) - 1.0).abs() < 1e-6);
}

#[test]
fn matches_on_the_same_deals_do_not_narrow_a_tier() {
    let desk = Desk::new();
    desk.yomi("matrix --characters grave,jaina -n 500 --seed 1 --out once");
    desk.write("both.toml", "a = 'grave, jaina'\nb = 'grave, jaina'\nmatches = 500\nseed = 1");
    desk.yomi("experiment both.toml --out twice");
    assert_eq!(desk.csv("twice/tiers.csv"), desk.csv("once/tiers.csv"));

    desk.write("twin.toml", "extends = 'jaina'\nid = 'jaina'\nname = 'Twin'");
    desk.yomi("matrix --characters grave,jaina,twin.toml -n 500 --seed 1 --out twins");
    let [once, twins] = ["once/tiers.csv", "twins/tiers.csv"].map(|file| {
        let end = |column| sum(&desk.csv(file), column, &[("character", "grave")]);
        end("ci_high") - end("ci_low")
    });
    assert!((twins / once - 1.0).abs() < 0.02, "{twins} {once}");
}

#[test]
fn sets_are_worked_out_again_from_a_folder_with_bans_and_pools() {
    let desk = Desk::new();
    desk.yomi(CHART);
    assert_eq!(desk.rows("sets chart"), desk.csv("chart/sets.csv"));
    assert_eq!(desk.rows("sets chart --counterpicks"), desk.csv("chart/counterpicks.csv"));

    let rows = desk.rows("sets chart --best-of 3 --ban 19XX --pool-a Grave --pool-b zane,rook");
    let [row] = &rows[..] else { panic!("{rows:?}") };
    let game = desk.csv("chart/matchups.csv").remove(1);
    let wins = game.number("wins_a") / (game.number("wins_a") + game.number("wins_b"));
    assert!((row.number("set_win_rate_a") - wins * wins * (3.0 - 2.0 * wins)).abs() < 1e-9);

    desk.refuses("sets chart --ban rok", "did you mean `rook`?");
    desk.refuses("sets chart --ban rook --pool-a rook", "nobody left");
    desk.yomi("run grave all -n 1 --out row");
    desk.refuses("sets row", "no whole chart");
}

#[test]
fn a_round_robin_plays_both_sides_and_ranks_the_strategies() {
    let desk = Desk::new();
    desk.yomi("run grave jaina --round-robin random,heuristic,greedy -n 300 --seed 1 --out pair");
    let ratings = desk.csv("pair/ratings.csv");
    let order: Vec<_> = ratings.iter().map(|row| row.text("strategy")).collect();
    assert_eq!(order, ["heuristic", "greedy", "random"]);
    assert!(sum(&ratings, "rating", &[]).abs() < 0.01);

    let matchups = desk.csv("pair/matchups.csv");
    let rate = |a, b| sum(&matchups, "win_rate_a", &[("strategy_a", a), ("strategy_b", b)]);
    let pooled = sum(
        &desk.csv("pair/round_robin.csv"),
        "win_rate",
        &[("strategy", "greedy"), ("opponent", "random")],
    );
    assert!(
        (pooled - (rate("greedy", "random") + 1.0 - rate("random", "greedy")) / 2.0).abs() < 1e-9
    );

    desk.yomi("matrix --characters grave,jaina --round-robin random,greedy -n 10 --out all");
    assert_eq!(desk.csv("all/ratings.csv")[0].number("matches"), 40.0);
}
