//! The numbers that a balance patch may move, and how far.

use std::ops::RangeInclusive;

use yomi_engine::Character;
use yomi_engine::internal::{CharacterExt, Dial, Printing};

use super::{Allowance, BalanceOptions};
use crate::base::{Error, pairs_of};
use crate::plan::{Fighter, Lineup, Patch};

/// How far each sort of number usually moves, in steps.
const LIFE_REACH: i32 = 6;
const DAMAGE_REACH: i32 = 4;
const SMALL_REACH: i32 = 2;
/// An ability's number this large is an amount, such as damage, and not a count of cards.
const LEAST_AMOUNT: f64 = 6.0;

/// A number that may move.
#[derive(Clone, Debug)]
pub(crate) struct Lever {
    pub(crate) dial: Dial,
    /// It takes in 0, which leaves the number as it is.
    pub(crate) steps: RangeInclusive<i32>,
}

impl Lever {
    pub(crate) fn is_life(&self) -> bool {
        self.dial.path() == "life"
    }

    /// Whether each step does about as much as the last. One of speed may decide a clash or not.
    pub(crate) fn is_gradual(&self) -> bool {
        usual_reach(&self.dial) > 1
    }

    /// The most steps that it goes either way.
    pub(crate) fn reach(&self) -> i32 {
        (-self.steps.start()).max(*self.steps.end())
    }

    /// `None` if it cannot move so little as `reach`, which is in its own units.
    fn new(character: &Character, dial: Dial, reach: Option<f64>) -> Option<Lever> {
        let step = (dial.least(1) - dial.least(0)).round();
        let most = reach.map_or(usual_reach(&dial), |reach| (reach / step) as i32);
        // No damage or no cards would remove a move or an ability, and not tune it.
        let may_be_zero = dial.is_speed() || dial.path().ends_with(".chip");
        let is_allowed = |steps: i32| {
            (may_be_zero || dial.least(steps) > 0.0)
                && character.patch(dial.path(), &dial.text(steps)).is_ok()
        };
        let furthest = |sign: i32| {
            (1..=most).map(|it| sign * it).take_while(|&it| is_allowed(it)).last().unwrap_or(0)
        };
        let steps = furthest(-1)..=furthest(1);
        (steps != (0..=0)).then_some(Lever { dial, steps })
    }
}

fn usual_reach(dial: &Dial) -> i32 {
    match (dial.printing(), dial.path().rsplit('.').next()) {
        _ if dial.is_speed() => 1,
        (Printing::Ability, _) if dial.least(0) >= LEAST_AMOUNT => SMALL_REACH,
        (Printing::Ability, _) => 1,
        (_, Some("life")) => LIFE_REACH,
        (_, Some("damage")) => DAMAGE_REACH,
        (_, Some("chip")) => SMALL_REACH,
        _ => 1,
    }
}

/// A character of a roster that is being balanced.
#[derive(Clone, Debug)]
pub(crate) struct Tunable {
    pub(crate) fighter: Fighter,
    pub(crate) levers: Vec<Lever>,
}

impl Tunable {
    /// A later allowance outranks an earlier one, and a freeze outranks all.
    pub(super) fn all(
        fighters: Vec<Fighter>,
        options: &BalanceOptions,
    ) -> Result<Vec<Tunable>, Error> {
        let BalanceOptions { allow, freeze, .. } = options;
        if let Some(it) = freeze.iter().find(|it| it.reach.is_some()) {
            return Err(Error::input(format!(
                "`{it}` is frozen, so it has no distance; leave that out"
            )));
        }
        let everyone = Vec::from_iter(fighters.iter().map(Fighter::character));
        let dials = Vec::from_iter(everyone.iter().map(|it| it.dials()));
        let is_vain = |it: &&Allowance| {
            let mut all = everyone.iter().zip(&dials);
            !all.any(|(owner, dials)| dials.iter().any(|dial| it.covers(owner, dial, &everyone)))
        };
        if let Some(it) = allow.iter().chain(freeze).find(is_vain) {
            return Err(Error::input(format!(
                "`{it}` fits no number of these characters; join a character, a rank or an ability, \
                 and one of life, damage, speed, chip, pump, points, aces, combo_limit, normals or abilities"
            )));
        }
        let allow = if allow.is_empty() { &[Allowance::USUAL][..] } else { allow };
        let tunable = |(fighter, dials): (&Fighter, Vec<Dial>)| {
            let owner = fighter.character();
            let lever = |dial: Dial| {
                let covers = |it: &&Allowance| it.covers(owner, &dial, &everyone);
                let allowance = allow.iter().filter(covers).rfind(|it| it.opens(&dial));
                let allowance = allowance.filter(|_| !freeze.iter().any(|it| covers(&it)))?;
                Lever::new(owner, dial, allowance.reach)
            };
            Tunable {
                fighter: fighter.clone(),
                levers: dials.into_iter().filter_map(lever).collect(),
            }
        };
        let roster = Vec::from_iter(fighters.iter().zip(dials).map(tunable));
        match roster.iter().all(|it| it.levers.is_empty()) {
            true => Err(Error::input(
                "no number may move; allow more, or freeze less. Life moves in fives",
            )),
            false => Ok(roster),
        }
    }

    /// The matchups that a patch can change, by places in the `roster`.
    pub(crate) fn pairs(roster: &[Tunable]) -> impl Iterator<Item = [usize; 2]> {
        pairs_of(roster.len()).filter(|pair| pair.iter().any(|&it| !roster[it].levers.is_empty()))
    }

    /// Those matchups, with each character's levers moved by its `steps`.
    pub(crate) fn lineup(roster: &[Tunable], steps: &[Vec<i32>]) -> Result<Lineup, Error> {
        let fighters = roster.iter().zip(steps).map(|(it, steps)| it.moved(steps));
        let fighters = fighters.collect::<Result<Vec<_>, _>>()?;
        Ok(Lineup(Tunable::pairs(roster).map(|pair| pair.map(|it| fighters[it].clone())).collect()))
    }

    /// The character with each lever moved by its number of `steps`.
    pub(crate) fn moved(&self, steps: &[i32]) -> Result<Fighter, Error> {
        let id = self.fighter.character().id();
        let mut moves = self.levers.iter().zip(steps).filter(|it| *it.1 != 0);
        moves.try_fold(self.fighter.clone(), |fighter, (Lever { dial, .. }, &steps)| {
            fighter.patched(&Patch::new(id, dial.path(), &dial.text(steps)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each of Jaina's levers, with its least and greatest value.
    fn levers(allow: &[&str], freeze: &[&str]) -> Vec<String> {
        let parsed = |texts: &[&str]| texts.iter().map(|it| it.parse().unwrap()).collect();
        let options =
            BalanceOptions { allow: parsed(allow), freeze: parsed(freeze), ..Default::default() };
        let fighter = |id: &str| Fighter::new(id.into(), Character::builtin(id).unwrap());
        let roster = Tunable::all(vec![fighter("jaina"), fighter("grave")], &options).unwrap();
        let words = |Lever { dial, steps }: &Lever| {
            format!("{} {}..{}", dial.path(), dial.text(*steps.start()), dial.text(*steps.end()))
        };
        roster[0].levers.iter().map(words).collect()
    }

    #[test]
    fn life_moves_in_fives_and_a_speed_keeps_its_decimal() {
        assert_eq!(levers(&["life=12"], &[]), ["life 75..95"]);
        assert_eq!(levers(&["Jaina.k.speed=2"], &[]), ["K.speed 0.4..4.4"]);
        assert_eq!(
            levers(&["K.damage", "jai.K.damage=1"], &[]),
            ["K.damage 5..7", "K.pump.damage 6..8"]
        );
    }

    #[test]
    fn normal_attacks_and_the_shape_of_a_move_stay_unless_they_are_named() {
        let has = |levers: &[String], word: &str| levers.iter().any(|it| it.contains(word));
        let usual = levers(&[], &[]);
        assert!(has(&usual, "throw.damage") && has(&usual, "unstable_power.life"));
        assert!(
            !["2.attack", "points", "red_dragon.aces", "combo_limit", "pump.max"]
                .iter()
                .any(|it| has(&usual, it))
        );
        assert!(has(&levers(&["normals.damage"], &[]), "2.attack.damage 1..6"));
        assert!(has(&levers(&["all", "points"], &[]), "K.points"));
    }

    #[test]
    fn a_freeze_outranks_an_allowance() {
        assert_eq!(levers(&["life"], &["jaina"]), [""; 0]);
        let rest = levers(&[], &["life", "speed", "damage", "chip"]);
        assert!(rest.iter().any(|it| it.starts_with("unstable_power.life")));
        assert!(rest.iter().all(|it| it.contains('_') && !it.starts_with("A.")), "{rest:?}");
    }
}
