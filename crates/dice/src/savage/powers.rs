//! The list of powers, to be looked up. `fight::spells` casts those that have a place in a fight.

use yomi_source::internal::Result;

use super::blow::find;

/// One power. `Smarts` is that die in inches, a duration of `3/1` is three rounds and then a point
/// for each further one, and `a / b` in an effect is a success and a raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Power {
    pub name: &'static str,
    pub rank: &'static str,
    /// The cost is in power points.
    pub cost: &'static str,
    pub range: &'static str,
    pub duration: &'static str,
    pub effect: &'static str,
}

impl Power {
    /// The power with this name, in any spelling.
    ///
    /// # Errors
    /// If there is none.
    pub fn find(name: &str) -> Result<Power> {
        let plain = name.to_lowercase().replace("armor", "armour");
        // `Boost/Lower Trait` is two powers in one.
        let is_half = |it: &&Power| {
            let Some(((one, other), noun)) =
                it.name.split_once(' ').and_then(|it| Some((it.0.split_once('/')?, it.1)))
            else {
                return false;
            };
            [one, other]
                .iter()
                .any(|verb| yomi_source::internal::same_word(&format!("{verb}{noun}"), name))
        };
        POWERS
            .iter()
            .find(is_half)
            .copied()
            .map_or_else(|| find(&plain, "power", POWERS, |it| it.name), Ok)
    }

    /// Whether a combatant of a fight file can cast it.
    pub fn is_for_fights(&self) -> bool {
        super::fight::can_cast(self.name)
    }
}

const fn power(
    name: &'static str,
    [rank, cost, range, duration]: [&'static str; 4],
    effect: &'static str,
) -> Power {
    Power { name, rank, cost, range, duration, effect }
}

const N: &str = "Novice";
const S: &str = "Seasoned";
const V: &str = "Veteran";

/// Every power on the screen.
#[rustfmt::skip]
pub const POWERS: &[Power] = &[
    power("Armour", [N, "2", "touch", "3/1"], "+2 / +4 armour"),
    power("Barrier", [S, "1 a section", "Smarts", "3/special"], "raises a wall with Toughness 10"),
    power("Beast Friend", [N, "special", "Smarts x 100 m", "10 min"], "speaks with animals and guides them"),
    power("Blast", [S, "2 to 6", "24/48/96", "instant"], "2d6 in a medium template; 4 points for a large one or 3d6, and 6 for both"),
    power("Bolt", [N, "1 to 6", "12/24/48", "instant"], "up to three bolts of 2d6 at a point each, or of 3d6 at two"),
    power("Boost/Lower Trait", [N, "2", "Smarts", "3/1"], "one / two die steps; Spirit opposes a lowering"),
    power("Burrow", [N, "3", "Smarts x 2", "3/2"], "moves through the ground, and may come up with the drop"),
    power("Burst", [N, "2", "cone", "instant"], "2d10, as a heavy weapon, unless Agility reaches the casting total"),
    power("Deflection", [N, "2", "touch", "3/1"], "-2 / -4 to attack the subject"),
    power("Detect/Conceal Arcana", [N, "2", "sight", "special"], "shows the supernatural, or hides it"),
    power("Dispel", [S, "3", "Smarts", "instant"], "cancels magic"),
    power("Elemental Manipulation", [N, "1", "Smarts x 2", "instant"], "small feats with one element"),
    power("Entangle", [N, "2 to 6", "Smarts", "special"], "-2 to Pace and the skills of Strength and Agility / cannot move at all"),
    power("Environmental Protection", [N, "2", "touch", "1 h/1 an hour"], "breathes and moves as usual, a little shielded from the elements"),
    power("Fear", [N, "2", "Smarts x 2", "instant"], "terror in a large template, with Guts at 0 / -2"),
    power("Fly", [V, "3/6", "touch", "3/1"], "the subject flies"),
    power("Greater Healing", [V, "10/20", "touch", "instant"], "heals old wounds and lasting injuries"),
    power("Healing", [N, "3", "touch", "instant"], "heals one / two wounds of the last hour, at the patient's wound penalty"),
    power("Invisibility", [S, "5", "self", "3/1"], "-4 / -6 to see or attack the caster"),
    power("Light", [N, "1", "touch", "10 min"], "light in a large template"),
    power("Obscure", [N, "2", "Smarts", "3/1"], "a large template goes pitch black"),
    power("Puppet", [V, "3", "Smarts", "3/1"], "controls a creature"),
    power("Quickness", [S, "4", "touch", "3/2"], "two turns a round / and action cards up to 8 may be drawn again"),
    power("Shape Change", ["special", "special", "self", "1 min/1 min"], "takes an animal's form"),
    power("Smite", [N, "2", "touch", "3/1"], "+2 / +4 to a weapon's damage"),
    power("Speak Language", [N, "1", "touch", "10 min/1"], "commands a language, spoken and written"),
    power("Speed", [N, "1", "touch", "3/1"], "double Pace / and running is no action"),
    power("Stun", [N, "2", "12/24/48", "special"], "all in a medium template are Shaken, unless they pass Vigor at 0 / -2"),
    power("Summon", ["varies", "varies", "Smarts", "3/1"], "brings a creature to fight"),
    power("Telekinesis", [S, "5", "Smarts", "3/1"], "lifts creatures and objects"),
    power("Teleport", [S, "3 or more", "special", "instant"], "10\" / 15\" for every 3 points"),
    power("Zombie", [V, "3 a corpse", "Smarts", "special"], "raises the dead as servants"),
];
