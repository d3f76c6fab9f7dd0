//! `yomi dice`.

use crate::support::{Desk, parse_csv};

const FIGHTS: [(&str, &str); 2] = [
    ("savage", include_str!("fixtures/savage-1.toml")),
    ("stunt", include_str!("fixtures/stunt-1.toml")),
];

#[test]
fn every_reference_value_is_matched_exactly() {
    let (desk, references) = (Desk::new(), parse_csv(include_str!("fixtures/dice-odds.csv")));
    assert_eq!(references.len(), 32);
    for reference in references {
        let rows = desk.rows(&format!("dice {}", reference.text("args")));
        let row = rows.iter().find(|row| row.text("outcome") == reference.text("outcome")).unwrap();
        assert_eq!(row.text("fraction"), reference.text("fraction"), "{reference:?}");
        let (cases, all) = row.text("fraction").split_once('/').unwrap();
        let exact = cases.parse::<f64>().unwrap() / all.parse::<f64>().unwrap();
        assert!((row.number("probability") - exact).abs() < 1e-12, "{row:?}");
    }
}

#[test]
fn names_and_other_spellings_give_the_odds_of_their_numbers() {
    let desk = Desk::new();
    for (command, spellings) in [
        (
            "savage damage --toughness 6",
            &["--dice 2d6-1", "--dice 2W6−1", "--dice 2D6 --modifier -1", "--dice 2d6!-1"][..],
        ),
        (
            "savage check --wild",
            &[
                "--die d8 --modifier -5",
                "--die W8 --modifier −5",
                "--die d8!-2 --modifier -3",
                "--die 8 --modifier heavy-cover,Dim_Light",
            ],
        ),
        (
            "savage check --die d6",
            &["--modifier 5", "--skill stealth --modifier heavy-cover --modifier dim"],
        ),
        ("savage opposed --die d6 --against d8", &["--modifier -2", "--against-modifier crawling"]),
        (
            "savage attack --die d8 --parry 5",
            &[
                "--dice 2d6+4 --toughness 6 --modifier -4",
                "--dice 2d6 --toughness 7 --armor 1 --ap 4 --modifier called-shot-to-the-head",
                "--dice 2d6+4 --toughness 10(4) --ap 5 --modifier -4",
            ],
        ),
        (
            "stunt check --bonus −1",
            &[
                "--difficulty 13",
                "--difficulty 11 --defending",
                "--difficulty 11 --handicap 3 --edge 1",
            ],
        ),
        ("stunt group --difficulty 20", &["--bonuses -1,3", "--bonuses +3,−1"]),
    ] {
        let odds =
            Vec::from_iter(spellings.iter().map(|it| desk.yomi(&format!("dice {command} {it}"))));
        assert!(odds.iter().all(|it| *it == odds[0]), "{command}: {odds:#?}");
    }
}

#[test]
fn the_numbers_of_a_stat_block_give_their_odds() {
    let desk = Desk::new();
    for (command, outcome, fraction) in [
        // Only a critical failure misses 4.
        ("check --die d12+2 --wild", 0, "71/72"),
        // An Extra's d6 fails in 1/2, three times over.
        ("check --die d6! --bennies 2", 0, "7/8"),
        ("damage --dice d6 --toughness 6(2) --ap 2", 0, "1/2"),
        ("damage --dice d6 --toughness 4 --shaken", 1, "1/2"),
    ] {
        let rows = desk.rows(&format!("dice savage {command}"));
        assert_eq!(rows[outcome].text("fraction"), fraction, "{command}");
    }
}

#[test]
fn any_dice_give_the_odds_of_each_total_or_a_roll() {
    let desk = Desk::new();
    let rows = desk.rows("dice roll 2d6+1");
    let eight = ["total", "fraction", "at_least_fraction"].map(|column| rows[5].text(column));
    assert_eq!((rows.len(), eight), (11, ["8", "1/6", "7/12"]));
    assert_eq!(desk.rows("dice roll 2d6 + 2 -1"), rows);
    for roll in desk.rows("dice roll d20+100 --roll 5") {
        assert_eq!(roll.text("dice"), format!("d20:{}", roll.number("total") - 100.0));
    }
}

#[test]
fn the_largest_questions_are_answered_and_larger_ones_refused() {
    let desk = Desk::new();
    for command in [
        "savage attack --die d12 --wild --dice 20d4+20d6+20d8+20d10+20d12-1000 --toughness 1000",
        "savage opposed --die d10 --wild --modifier -1000 --against d8 --against-wild --against-modifier 1000",
        "savage check --die d4 --wild --target 1000 --bennies 100",
        "roll 50d12!+20d20!+30d2!",
        "stunt opposed --bonus 1 --against 0,1,2,3,4,5,6",
        &format!("stunt group --difficulty 1000 --bonuses {}", ["10"; 50].join(",")),
    ] {
        assert!(desk.rows(&format!("dice {command}"))[0].number("probability") < 1.0, "{command}");
    }
    for (command, words) in [
        ("savage damage --dice 101d6 --toughness 5", "from 1 to 100 dice"),
        ("savage damage --dice 2d6x --toughness 5", "like 2d6"),
        ("savage check --die d6 --target 1001", "from -1000 to 1000"),
        ("savage check --die d20", "write d4, d6, d8, d10 or d12"),
        ("savage check --die d6 --bennies 101", "write 0 to 100"),
        ("savage check --die d4-2 --modifier unskilled", "adds its own -2"),
        ("savage attack --die d6 --dice d6", "--toughness"),
        ("savage damage --dice d6 --shaken", "--toughness"),
        ("savage damage --dice d6 --toughness 9 --ap 2", "--ap cancels only armour"),
        ("savage damage --dice d6 --toughness 9(2) --armour 3", "keep one of the two"),
        ("savage damage --dice d6 --object rope --shaken", "cannot be used with"),
        ("savage damage --dice d6! --object rope", "no die aces against an object"),
        ("roll 11d100", "over 1000 totals"),
        ("roll 4d6kh3", "like 2d6"),
        ("savage check --die d6 --roll 1M", "from 1 to 100,000"),
        ("savage table fears2", "did you mean `fear`"),
        ("savage powers blot", "did you mean `Bolt`"),
        ("stunt opposed --against 0,0,0,0,0,0,0,0", "1 to 7"),
        ("stunt fight none.toml", "no such file"),
    ] {
        desk.refuses(&format!("dice {command}"), words);
    }
}

#[test]
fn a_seed_repeats_a_roll() {
    let desk = Desk::new();
    let rolls = |flags| desk.rows(&format!("dice savage table fear {flags}"));
    assert_eq!(rolls("--seed 1")[..], rolls("--seed 1 --roll 20")[..1]);
    assert_ne!(rolls("--seed 1 --roll 20"), rolls("--seed 2 --roll 20"));
    let row = &rolls("--roll --modifier 20")[0];
    assert_eq!(row.text("outcomes"), "heart_attack");
    assert_eq!(row.text("dice"), format!("d20:{}", row.number("total") - 20.0));
}

#[test]
fn fights_are_the_same_on_any_threads_and_each_replay_is_of_its_fight() {
    let desk = Desk::new();
    for (system, file) in FIGHTS {
        desk.write("it.toml", file);
        let fight = |flags: &str| format!("dice {system} fight it.toml {flags}");
        let [one, two, seven] =
            [1, 2, 7].map(|it| desk.yomi(&fight(&format!("-n 4500 --threads {it} --format csv"))));
        assert!(one == two && two == seven);
        let row = desk.rows(&fight("-n 12")).remove(0);
        let ending = format!("The fight goes to {}.", row.text("side"));
        let wins =
            (0..12).filter(|it| desk.yomi(&fight(&format!("--replay {it}"))).contains(&ending));
        assert_eq!(wins.count() as f64, row.number("wins"));
        assert!(desk.yomi(&fight("-n 1")).contains("yomi's conventions"));
        desk.refuses(&fight("-n 0"), "ask for 1 to");
    }
}

#[test]
fn a_mirror_of_namesakes_is_even_and_their_names_stay_text() {
    let desk = Desk::new();
    let fighter = |side| {
        let numbers = "hp = 9\ndefense = 11\nspeed = 1\nattack_bonus = 1\ndamage = 'W6 + 1'";
        format!("[[combatant]]\nname = '=1+1'\nside = '{side}'\ncount = 2\n{numbers}\n")
    };
    desk.write("it.toml", &format!("distance = 9\n{}{}", fighter("left"), fighter("right")));
    let row = desk.rows("dice stunt fight it.toml -n 40k --seed 1").remove(0);
    assert!((row.number("win_rate") - 0.5).abs() < 4.0 * 0.5 / 200.0, "{row:?}");
    assert_eq!(row.text("combatant"), "'=1+1 1 (left)");
    desk.write("it.toml", &(fighter("left") + &fighter("right").replace("hp = 9\n", "")));
    desk.refuses("dice stunt fight it.toml", "it.toml:10: `combatant` has no `hp`");
}
