//! Which of the roster's characters a new one is most like.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use yomi_engine::{Card, Character, Face, Matchup, Play, Rank, Seat, Suit};

use crate::nn::Loan;

const MAX_LENDERS: usize = 3;
/// A character that is further away than the nearest by this share lends `e` times less.
const TOLERANCE: f32 = 0.15;
/// A loan of a smaller percentage is not worth its rows.
const LEAST_PERCENT: u8 = 10;

/// A character whose rows are added to those of a new one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lender {
    pub(crate) id: String,
    pub(crate) percent: u8,
}

/// The lenders of each seat's character. A character that a policy has learned from nothing has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lenders(pub(crate) [Vec<Lender>; 2]);

impl Lenders {
    /// The loans for the rows of each character, and for those of each side of the matchup.
    pub(super) fn loans(&self, matchup: &Matchup) -> Vec<Loan> {
        let ids = Seat::BOTH.map(|seat| matchup.character(seat).id());
        let owners = |seat: Seat| -> Vec<(&str, f32)> {
            let lent = self.0[seat].iter().map(|it| (&*it.id, f32::from(it.percent) / 100.0));
            [(ids[seat], 1.0)].into_iter().chain(lent).collect()
        };
        let mut loans = Vec::new();
        for seat in Seat::BOTH.into_iter().take(if ids[0] == ids[1] { 1 } else { 2 }) {
            let pairing = format!("{}:{}", ids[seat], ids[!seat]);
            for (me, share) in owners(seat) {
                loans.push(Loan { borrower: ids[seat].into(), lender: me.into(), share });
                loans.extend(owners(!seat).into_iter().map(|(foe, foe_share)| Loan {
                    borrower: pairing.clone(),
                    lender: format!("{me}:{foe}"),
                    share: share * foe_share,
                }));
            }
        }
        loans.retain(|loan| loan.lender != loan.borrower);
        loans
    }
}

/// What is printed on a character, as named amounts. One face of another kind counts for 2.
struct Traits(BTreeMap<String, f32>);

impl Traits {
    fn of(character: &Character) -> Traits {
        let mut traits = Traits(BTreeMap::new());
        traits.add("life".into(), f32::from(character.life()) / 10.0);
        traits.add("combo_limit".into(), f32::from(character.combo_limit()) / 2.0);
        for rank in Rank::PRINTED {
            for face in Face::BOTH {
                traits.add_move(character, Play::new(Card::new(rank, Suit::Clubs), face));
            }
        }
        for (ability, rank) in character.abilities() {
            let id = character.id_of(ability);
            traits.add(format!("has.{id}"), 0.7);
            traits.add(format!("has.{id}.{}", rank.map_or("innate", Rank::symbol)), 0.3);
            for term in character.terms(ability) {
                traits.add(format!("{term}.{}", term.amount() > 0.0), 0.3);
            }
        }
        traits
    }

    fn add_move(&mut self, character: &Character, play: Play) {
        let printed = character.printed(play);
        let face = format!("{}.{}", play.rank().symbol(), printed.kind.name());
        if printed.kind.strikes() {
            let amounts = [
                ("speed", 0.4 * libm::logf(5.0 + f32::from(printed.speed))),
                ("damage", 0.4 * libm::logf(3.0 + f32::from(printed.damage))),
                ("aces", 0.3 * f32::from(printed.aces)),
                ("knockdown", 0.2 * f32::from(printed.knockdown)),
                ("pump", 0.2 * f32::from(printed.pump.is_some())),
                (printed.combo.id(), 0.15),
            ];
            // A usual value is taken off, so that these add little to a difference of kind.
            let usual = [1.4, 0.9].into_iter().chain(std::iter::repeat(0.0));
            for ((name, amount), usual) in amounts.into_iter().zip(usual) {
                self.add(format!("{face}.{}.{name}", play.face() as u8), amount - usual);
            }
        }
        self.add(face, 1.0);
    }

    fn add(&mut self, name: String, amount: f32) {
        *self.0.entry(name).or_default() += amount;
    }

    fn distance(&self, other: &Traits) -> f32 {
        let theirs = |name: &String| other.0.get(name).copied().unwrap_or_default();
        let own = self.0.iter().map(|(name, amount)| (amount - theirs(name)).abs());
        let rest = other.0.iter().filter(|(name, _)| !self.0.contains_key(*name));
        own.chain(rest.map(|(_, amount)| amount.abs())).sum()
    }
}

/// How far `character` is from each of the roster's that `is_known`, the nearest first.
pub(crate) fn distances(
    character: &Character,
    is_known: impl Fn(&str) -> bool,
) -> Vec<(&'static str, f32)> {
    static ROSTER: LazyLock<Vec<(&str, Traits)>> = LazyLock::new(|| {
        let traits = |&id| Some((id, Traits::of(&Character::builtin(id).ok()?)));
        Character::BUILTIN_IDS.iter().filter_map(traits).collect()
    });
    let traits = Traits::of(character);
    let known = ROSTER.iter().filter(|(id, _)| is_known(id));
    let mut distances: Vec<_> = known.map(|(id, other)| (*id, traits.distance(other))).collect();
    distances.sort_by(|a, b| a.1.total_cmp(&b.1));
    distances
}

/// The roster's characters that are most like `character`, among those that `is_known`.
pub(crate) fn lenders(character: &Character, is_known: impl Fn(&str) -> bool) -> Vec<Lender> {
    let mut near = distances(character, is_known);
    let nearest = near.first().map_or(0.0, |it| it.1);
    let weight = |distance: f32| libm::expf((nearest - distance) / (TOLERANCE * nearest + 0.01));
    near.truncate(MAX_LENDERS);
    loop {
        let total: f32 = near.iter().map(|it| weight(it.1)).sum();
        let percent = |distance: f32| libm::roundf(100.0 * weight(distance) / total) as u8;
        if near.pop_if(|it| percent(it.1) < LEAST_PERCENT).is_none() {
            let lender = |&(id, far): &(&str, f32)| Lender { id: id.into(), percent: percent(far) };
            return near.iter().map(lender).collect();
        }
    }
}
