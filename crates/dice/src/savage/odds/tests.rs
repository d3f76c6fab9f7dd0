//! The exact odds next to hand calculations and to rolled dice, and every modifier and table.

use yomi_source::internal::Result;

use super::*;
use crate::savage::named::{NAMED, Shift};
use crate::savage::powers::POWERS;
use crate::savage::reference::look_up;
use crate::savage::{Modifiers, Skill, Table, TraitRoll};
use crate::trial::{Trial, assert_rolls_agree, fraction};

fn roll(die: &str, is_wild: bool) -> TraitRoll {
    TraitRoll::new(die.parse().unwrap(), is_wild)
}

fn read(list: &str, skills: &[Skill]) -> Result<Modifiers> {
    Modifiers::read(&Vec::from_iter(list.split(',').filter(|it| !it.is_empty())), skills)
}

fn with(list: &str) -> Modifiers {
    read(list, &[]).unwrap()
}

fn fractions(trial: &dyn Trial) -> Vec<String> {
    trial.odds().iter().map(|it| it.fraction()).collect()
}

fn attack(
    die: TraitRoll,
    dice: &str,
    parry: Option<i32>,
    toughness: i32,
    list: &str,
) -> Result<Attack> {
    Attack::new(die, dice, 0, Defender { parry, toughness, ..Defender::default() }, &with(list))
}

#[test]
fn an_acing_die_has_no_cut_off() {
    // 999 = 4 * 249 + 3: that many aces, and then a 4.
    let check = Check::new(roll("d4", false), 1000, &with("")).unwrap();
    let tiny = format!("1/{}", num_bigint::BigInt::from(4).pow(250));
    assert_eq!(fractions(&check)[0], tiny);
    assert_eq!(fractions(&Damage::new("d4", 1000, &with("")).unwrap())[0], tiny);
}

#[test]
fn each_benny_is_another_attempt_and_the_best_counts() {
    let check =
        |die, bennies| Check::new(die, 4, &with("")).unwrap().with_bennies(bennies).unwrap();
    // A d4 succeeds in 1/4 and raises in 1/16, so three attempts miss in (3/4)^3 and (15/16)^3.
    assert_eq!(fractions(&check(roll("d4", false), 2)), ["37/64", "721/4096", "0/1"]);
    assert_eq!(fractions(&check(roll("d4", true), 1))[2], "1/576");
    assert_rolls_agree(&check(roll("d4-1", true), 1));
    assert_rolls_agree(&check(roll("d6", false), 3));
}

#[test]
fn any_damage_that_would_shake_wounds_a_target_that_is_shaken_already() {
    let defender = Defender { toughness: 6, armour: 2, is_shaken: true, parry: None };
    // With the armour pierced, a d6 needs 4.
    let damage = Damage::against("d6", 3, defender, &with("")).unwrap();
    assert_eq!(fractions(&damage), ["1/2", "1/2"]);
    assert_rolls_agree(&damage);
}

#[test]
fn opposed_rolls_sum_their_endless_tails() {
    let opposed = |a, list, b| Opposed::new([(a, &with(list)), (b, &with(""))]).unwrap();
    // Two d4 tie on each of three faces, or ace together and start again: t = 3/16 + t/16.
    // The first leads by 4 if it alone aces and then does no worse: r = r/16 + (4 + 3 + 2)/64.
    let d4 = roll("d4", false);
    assert_eq!(fractions(&opposed(d4, "", d4)), ["2/5", "3/20", "1/5", "2/5", "3/20"]);
    // Far ahead, only a critical failure stops a Wild Card, and that is no win for the other.
    let odds = opposed(roll("d8", true), "500", d4).odds();
    assert!((odds[0].probability() - 47.0 / 48.0).abs() < 1e-15 && odds[3].probability() < 1e-70);
    assert_rolls_agree(&opposed(roll("d4", true), "2", roll("d10", true)));
    assert_rolls_agree(&opposed(roll("d12", false), "-3", roll("d6", true)));
}

#[test]
fn an_attack_joins_the_roll_to_hit_the_raise_die_and_the_wounds() {
    // A d4 hits on an ace, which is 5 to 7 in 3/16 and a raise in 1/16. Against Toughness 3, a d4
    // does nothing in 1/2, and with the raise die only on 1 + 1.
    let odds = attack(roll("d4", false), "d4", None, 3, "").unwrap().odds();
    assert_eq!(odds[0].fraction(), "3/4");
    assert_eq!(
        odds[1].to_string(),
        format!("no_effect {}", fraction(3, 32) + fraction(1, 16 * 24))
    );
    assert!((odds.iter().map(|it| it.probability()).sum::<f64>() - 1.0).abs() < 1e-15);

    let shaken = Defender { parry: Some(6), toughness: 8, armour: 3, is_shaken: true };
    let melee = Attack::new(roll("d8", true), "d8+d6", 2, shaken, &with("wild attack")).unwrap();
    let bare = Defender { toughness: 6, armour: 0, ..shaken };
    assert_eq!(
        melee.odds(),
        Attack::new(roll("d8", true), "d8+d6+2", 0, bare, &with("2")).unwrap().odds()
    );
    assert_eq!(melee.odds()[2].to_string(), "shaken 0/1");
    assert_rolls_agree(&melee);
    assert_rolls_agree(
        &attack(roll("d10", true), "2d8+1", None, 5, "heavy cover,oak door,head,aim").unwrap(),
    );
}

#[test]
fn an_obstacle_turns_misses_for_cover_into_hits_with_more_armour_and_no_raise() {
    let shot =
        |toughness, list| attack(roll("d6", false), "2d6", None, toughness, list).unwrap().odds();
    let (covered, walled) = (shot(5, "medium cover"), shot(5, "medium cover,sheet metal"));
    assert_eq!([&covered[0], &walled[0]].map(|it| it.fraction()), ["5/6", "1/2"]);
    // The 4 and the 5 go through, against Toughness 8, which 2d6 reaches as often as this.
    let shakes = Damage::new("2d6", 8, &with("")).unwrap().odds()[0].probability();
    assert!(
        (walled[1].probability() - covered[1].probability() - (1.0 - shakes) / 3.0).abs() < 1e-15
    );
}

#[test]
fn a_touch_or_a_disarm_does_no_harm_and_an_object_takes_no_aces() {
    let touch = attack(roll("d6", false), "d6", Some(5), 2, "touch attack").unwrap();
    assert_eq!(fractions(&touch)[..3], ["1/3", "2/3", "0/1"]);
    let disarm = attack(roll("d6", false), "d6", Some(3), 2, "disarm").unwrap();
    assert_eq!(fractions(&disarm)[..3], ["2/3", "1/3", "0/1"]);
    let door = |dice, edge| Breakage::new(dice, "Heavy door", edge, &with(""));
    assert_eq!(fractions(&door("2d6", Some("blunt")).unwrap()), ["1/6"]);
    assert_eq!(fractions(&door("2d4", None).unwrap()), ["0/1"]);
    assert!(
        door("2d6", Some("piercing")).unwrap_err().to_string().contains("use cutting or blunt")
    );
    assert_rolls_agree(&door("d8+d6+1", None).unwrap());
}

#[test]
fn checks_damage_and_fires_agree_with_their_rolls() {
    assert_rolls_agree(&Check::new(roll("d4", true), 4, &with("3")).unwrap());
    assert_rolls_agree(&Check::new(roll("d12", false), 7, &with("-1")).unwrap());
    assert_rolls_agree(&Damage::new("d12+2d4-3", 9, &with("")).unwrap());
    let damage = |dice, list| Damage::new(dice, 9, &with(list)).unwrap().odds();
    for (fire, dice) in
        [("spot fire", "d10"), ("campfire", "2d10"), ("Flamethrower", "2d10"), ("lava", "3d10")]
    {
        assert_eq!(damage(fire, ""), damage(dice, ""));
    }
    assert_eq!(damage("2d6", "burning weapon,1,size=goblin,glass"), damage("2d6+3", ""));
}

/// A name, and what it adds to the roll, the damage and the defender's Parry.
type Numbers = (&'static str, [i32; 3]);

#[rustfmt::skip]
const MODIFIERS: &[(Skill, &[Numbers])] = &[
    (Skill::Fighting, &[
        ("unskilled", [-2, 0, 0]), ("joker", [2, 2, 0]), ("adrenaline surge", [2, 2, 0]), ("held", [-4, 0, 0]),
        ("won test of will", [2, 0, 0]), ("called shot to a limb", [-2, 0, 0]), ("called shot to the head", [-4, 4, 0]),
        ("called-shot-vitals", [-4, 4, 0]), ("small target", [-4, 0, 0]), ("tiny target", [-6, 0, 0]),
        ("dim light", [-1, 0, 0]), ("dark", [-2, 0, 0]), ("pitch black", [-4, 0, 0]), ("the drop", [4, 4, 0]),
        ("disarm", [-2, 0, 0]), ("two weapons", [-2, 0, 0]), ("off hand", [-2, 0, 0]), ("running", [-2, 0, 0]),
        ("burning weapon", [0, 2, 0]), ("prone", [-2, 0, 0]), ("touch attack", [2, 0, 0]), ("flat of blade", [-1, 0, 0]),
        ("wild attack", [2, 2, 0]), ("unarmed defender", [2, 0, 0]), ("target prone", [0, 0, -2]),
        ("target tricked", [0, 0, -2]), ("target wild attacked", [0, 0, -2]), ("target defending", [0, 0, 2]),
    ]),
    (Skill::Shooting, &[
        ("short range", [0, 0, 0]), ("medium range", [-2, 0, 0]), ("long range", [-4, 0, 0]), ("light cover", [-1, 0, 0]),
        ("medium cover", [-2, 0, 0]), ("Heavy Cover", [-4, 0, 0]), ("distant prone target", [-2, 0, 0]),
        ("target crouching", [-1, 0, 0]), ("aim", [2, 0, 0]), ("autofire", [-2, 0, 0]), ("double tap", [1, 1, 0]),
        ("three-round burst", [2, 2, 0]), ("unstable platform", [-2, 0, 0]), ("shooting in melee", [0, 0, 0]),
    ]),
    (Skill::Climbing, &[
        ("gear", [2, 0, 0]), ("advanced gear", [4, 0, 0]), ("thin holds", [-2, 0, 0]), ("wet", [-2, 0, 0]), ("iced", [-4, 0, 0]),
    ]),
    (Skill::Tracking, &[
        ("fresh snow", [4, 0, 0]), ("mud", [2, 0, 0]), ("large group", [2, 0, 0]), ("dust", [1, 0, 0]),
        ("poor light", [-2, 0, 0]), ("old trail", [-2, 0, 0]), ("hidden trail", [-2, 0, 0]), ("rain", [-4, 0, 0]),
    ]),
    (Skill::Stealth, &[
        ("crawling", [2, 0, 0]), ("running", [-2, 0, 0]), ("dim", [1, 0, 0]), ("dark", [2, 0, 0]), ("pitch black", [4, 0, 0]),
        ("light cover", [1, 0, 0]), ("medium cover", [2, 0, 0]), ("heavy cover", [4, 0, 0]),
    ]),
];

#[test]
fn every_named_modifier_has_the_numbers_of_the_screen() {
    for &(skill, list) in MODIFIERS {
        for &(name, [roll, damage, parry]) in list {
            assert_eq!(
                read(name, &[skill]).unwrap().shift,
                Shift { roll, damage, parry, toughness: 0 },
                "{name}"
            );
        }
    }
    assert_eq!(MODIFIERS.iter().map(|it| it.1.len()).sum::<usize>(), NAMED.len());
}

#[test]
fn modifiers_add_up_but_for_cover_and_some_take_a_value() {
    for (list, roll) in [
        ("heavy cover,dim light,−1,light cover", -6),
        ("dark,crawling", 4),
        ("ganging up=1", 0),
        ("ganging up = 3", 2),
        ("ganging_up=9", 4),
        ("actions=3,wounds=2", -6),
        ("load=0/d6", 0),
        ("load=30/d6", 0),
        ("load=31/d6", -1),
        ("load=120/d8", -2),
    ] {
        assert_eq!(with(list).shift.roll, roll, "{list}");
    }
    for (creature, size) in [
        ("dog", -2),
        ("halfling", -1),
        ("orc", 1),
        ("bear", 2),
        ("ogre", 3),
        ("rhino", 4),
        ("small elephant", 5),
        ("swamp dragon", 6),
        ("T. rex", 7),
        ("dragon", 8),
        ("blue whale", 9),
        ("kraken", 10),
        ("+3", 3),
    ] {
        assert_eq!(with(&format!("size={creature}")).shift.toughness, size);
    }
    for (name, armour) in [
        ("leather", 1),
        ("shield", 2),
        ("car door", 3),
        ("oak door", 4),
        ("cinder-block wall", 6),
        ("brick wall", 8),
        ("obstacle=stone wall", 10),
        ("obstacle=5", 5),
    ] {
        assert_eq!(with(name).obstacle, Some(armour));
    }
}

#[test]
fn modifiers_that_make_no_sense_together_are_refused() {
    let d8 = roll("d8", false);
    for (fault, words) in [
        (read("hevy cover", &[]).err(), "did you mean `heavy_cover`"),
        (read("wild attack,heavy cover", &[]).err(), "this roll is Fighting"),
        (read("aim", &[Skill::Stealth]).err(), "is for Shooting or Throwing"),
        (read("dim,dark", &[]).err(), "a second light"),
        (read("aim,AIM", &[]).err(), "a second aim"),
        (read("wounds=4", &[]).err(), "from 0 to 3"),
        (read("600,600", &[]).err(), "past the limit"),
        (Check::new(d8, 4, &with("unskilled")).err(), "with a d4"),
        (Check::new(d8, 4, &with("long range,target prone")).err(), "only in melee"),
        (Check::new(d8, 4, &with("size=ogre")).err(), "`size=ogre` changes nothing"),
        (Opposed::new([(d8, &with("")), (d8, &with("target defending"))]).err(), "changes nothing"),
        (Damage::new("d6", 5, &with("heavy cover")).err(), "changes nothing"),
        (Breakage::new("d6", "rope", None, &with("glass")).err(), "changes nothing"),
        (read("load=70/d6", &[Skill::Tracking]).err(), "this roll is Tracking"),
        (attack(d8, "d6", Some(5), 5, "light cover").err(), "rolled against 4"),
        (attack(d8, "d6", None, 5, "wild attack").err(), "give the Parry"),
        (attack(d8, "d6", None, 5, "oak door").err(), "counts only as cover"),
        (attack(d8, "d6", None, 5, "mud").err(), "not those of an attack"),
        (attack(d8, "d20", None, 5, "").err(), "has a d20"),
    ] {
        assert!(fault.unwrap().to_string().contains(words), "{words}");
    }
    assert!(attack(d8, "d6", Some(5), 5, "light cover,shooting in melee").is_ok());
}

#[test]
fn each_table_has_its_rows_and_results_off_an_end_count_as_that_end() {
    for (name, modifier, shares, all) in [
        ("fear", 0, &[4, 4, 4, 4, 2, 2, 0][..], 20),
        ("fear", 6, &[0, 2, 4, 4, 2, 2, 6], 20),
        ("fear", -3, &[7, 4, 4, 4, 1, 0, 0], 20),
        ("injury", 0, &[1, 5, 8, 8, 8, 3, 1, 1, 1], 36),
        ("injury", 9, &[0, 0, 0, 0, 0, 0, 1, 1, 1], 3),
        ("reaction", 0, &[1, 5, 24, 5, 1], 36),
        ("Out of control", 0, &[1, 5, 24, 5, 1], 36),
        ("vehicle_critical", 0, &[1, 2, 3, 4, 16, 7, 2, 1], 36),
    ] {
        let table = Table::new(name, modifier).unwrap();
        let expected = shares
            .iter()
            .map(|&it| fraction(it, all))
            .map(|it| format!("{}/{}", it.numer(), it.denom()));
        assert_eq!(fractions(&table), Vec::from_iter(expected), "{name}");
        assert_rolls_agree(&table);
    }
}

#[test]
fn the_screen_can_be_looked_up_by_topic_or_by_name() {
    let value = |word| look_up(Some(word)).unwrap().remove(0).value;
    assert_eq!(value("guts busted"), "2d6: 5 to 9, then d6: 5 or 6");
    assert_eq!(value("heart attack"), "1d20: 21 or more");
    assert_eq!(value("handcuffs"), "Toughness 12, Parry 2");
    for (object, toughness) in [("light door", 8), ("lock", 8), ("rope", 4)] {
        assert_eq!(value(object), format!("Toughness {toughness}, Parry 2"));
    }
    assert_eq!(value("head"), "roll -4, damage +4");
    assert_eq!(value("lower trait"), "Novice; cost 2; range Smarts; duration 3/1");
    assert_eq!(look_up(Some("Power")).unwrap().len(), 32);
    assert_eq!(POWERS.iter().filter(|it| it.is_for_fights()).count(), 13);
    assert!(look_up(Some("gards")).unwrap_err().to_string().contains("`guards`"));
}
