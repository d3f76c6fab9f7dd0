//! Two characters and the rules, compiled into the tables that a match reads.
//!
//! `compiled` sorts one character's faces into sets, `program` compiles its abilities,
//! `gating` works out when they can act, and `verdicts` lists who wins each pair of combat cards.

mod bind;
mod combo_tables;
mod compiled;
mod gating;
mod lower;
mod operands;
mod position_check;
mod program;
mod verdicts;

pub(crate) use compiled::{CompiledCharacter, NumberOf};
pub(crate) use operands::{Amount, Check, Each, Pile, Price, Transfer, as_cards, whole};
pub use position_check::PositionError;
pub(crate) use program::{Branch, ModifierRow, Op, Report, Rule};

use crate::cards::{Card, Face, Play, Rules, Seat, detect};
use crate::character::Character;
use crate::model::Ability;
use crate::script::{Point, Term};
use crate::state::{Awake, State, Zones};
use gating::Gating;
use verdicts::Verdicts;

/// Everything about a match that never changes. Build it once and play any number of
/// [`Game`](crate::Game)s on it.
#[derive(Clone, Debug)]
pub struct Matchup {
    pub(crate) compiled: [CompiledCharacter; 2],
    pub(crate) rules: Rules,
    pub(crate) verdicts: Verdicts,
    /// The reasons for which a combat has to be judged in full.
    pub(crate) contests: Awake,
    pub(crate) gating: Gating,
    /// How every match starts.
    pub(crate) undealt: State,
}

impl Matchup {
    /// Seats `a` and `b` under `rules`.
    pub fn new(a: Character, b: Character, rules: Rules) -> Matchup {
        detect();
        let characters = [a.in_seat(Seat::A), b.in_seat(Seat::B)];
        let [program_a, program_b] = program::compile(&characters);
        let [a, b] = characters;
        let compiled = [CompiledCharacter::new(a, program_a), CompiledCharacter::new(b, program_b)];
        let (verdicts, contests) = Verdicts::new(&compiled, rules);
        let gating = Gating::new(&compiled);
        let mut undealt = State { round: 1, gates: gating.standing, ..State::default() };
        for (side, own) in undealt.sides.iter_mut().zip(&compiled) {
            (side.life, side.cards) = (own.character.life, Zones::shuffled(rules.deck()));
        }
        Matchup { compiled, rules, verdicts, contests, gating, undealt }
    }

    /// The character in a seat.
    #[inline]
    pub fn character(&self, seat: Seat) -> &Character {
        &self.compiled[seat].character
    }

    /// The rules of its matches.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The key in files and results of either player's ability, written or not.
    pub fn id_of(&self, ability: Ability) -> &str {
        ability.written_for().map_or(ability.id(), |seat| self.character(seat).id_of(ability))
    }

    /// The printed name of either player's ability, written or not.
    pub fn name_of(&self, ability: Ability) -> &str {
        ability.written_for().map_or(ability.name(), |seat| self.character(seat).name_of(ability))
    }

    /// All that one of a player's abilities does, for a strategy to judge it by.
    pub fn terms(&self, seat: Seat, ability: Ability) -> &[Term] {
        let compiled = &self.compiled[seat];
        compiled.slot(ability).map_or(&[], |slot| &compiled.program.terms[usize::from(slot)])
    }

    /// Whether nothing in the matchup tells two of a player's cards apart.
    pub fn are_alike(&self, seat: Seat, cards: [Card; 2]) -> bool {
        let CompiledCharacter { character, program, .. } = &self.compiled[seat];
        let is_alike = |face| {
            let [a, b] = cards.map(|card| Play::new(card, face));
            character.printed(a) == character.printed(b)
                && program.told_apart.iter().all(|set| set.contains(a) == set.contains(b))
        };
        cards[0].rank() == cards[1].rank() && Face::BOTH.into_iter().all(is_alike)
    }

    /// Whether the opponent's rules tell a player's cards of one rank apart.
    pub(crate) fn opponent_reads_suits(&self, seat: Seat) -> bool {
        self.compiled[seat].program.opponent_reads_suits
    }

    /// Whether both characters have a rule at a point, so that it needs an order (R5.6).
    #[inline(always)]
    pub(crate) fn both_act_at(&self, point: Point) -> bool {
        self.compiled[Seat::A].acts_at(point) & self.compiled[Seat::B].acts_at(point)
    }
}
