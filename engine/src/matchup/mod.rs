//! Two characters and the rules, compiled into the tables that a match reads.
//!
//! `compiled` sorts one character's faces into sets, `program` compiles its abilities, and
//! `verdicts` lists who wins each pair of combat cards.

mod bind;
mod compiled;
mod lower;
mod program;
mod verdicts;

pub(crate) use compiled::{CompiledCharacter, NumberOf};
pub(crate) use program::{Branch, Op, Report, Row, Rule};
pub(crate) use verdicts::{Clash, Verdict};

use crate::abilities::{Ability, Definition, Window};
use crate::card::Card;
use crate::character::Character;
use crate::play::{Face, Play, PlayOrNone};
use crate::rules::Rules;
use crate::script::{Point, Term};
use crate::seat::Seat;
use crate::state::{Awake, Live};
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
    /// The timing points that every round stops at.
    pub(crate) always_live: Live,
    /// By seat and then by combat card: the points that it leaves possible, for both players.
    armed_by: [[Live; Play::COUNT]; 2],
}

impl Matchup {
    /// Seats `a` and `b` under `rules`.
    pub fn new(a: Character, b: Character, rules: Rules) -> Matchup {
        crate::bits::detect();
        let characters = [a.in_seat(Seat::A), b.in_seat(Seat::B)];
        let mut programs = program::compile(&characters);
        let (mut always_live, mut armed_by) =
            (Live::default(), [[Live::default(); Play::COUNT]; 2]);
        for (seat, program) in Seat::BOTH.into_iter().zip(&mut programs) {
            program.set_gates(seat, &mut always_live, &mut armed_by);
        }
        let ([a, b], [program_a, program_b]) = (characters, programs);
        let compiled = [CompiledCharacter::new(a, program_a), CompiledCharacter::new(b, program_b)];
        let (verdicts, contests) = Verdicts::new(&compiled);
        always_live |= points_for_hands_and_coins(&compiled);
        Matchup { compiled, rules, verdicts, contests, always_live, armed_by }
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

    /// The name and the rules of any of the roster's abilities, or of one that is written for one
    /// of these two characters.
    pub fn definition(&self, ability: Ability) -> Option<&Definition> {
        self.character(ability.written_for().unwrap_or(Seat::A)).definition(ability)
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
    #[doc(hidden)]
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
    #[doc(hidden)]
    pub fn opponent_reads_suits(&self, seat: Seat) -> bool {
        self.compiled[seat].program.opponent_reads_suits
    }

    /// The timing points that these two combat cards make possible.
    #[inline(always)]
    pub(crate) fn armed_by(&self, plays: [PlayOrNone; 2]) -> Live {
        self.armed_by[Seat::A][plays[Seat::A].index()]
            & self.armed_by[Seat::B][plays[Seat::B].index()]
    }

    /// Whether both characters have a rule at a point, so that it needs an order (R5.6).
    #[inline(always)]
    pub(crate) fn both_act_at(&self, point: Point) -> bool {
        self.compiled[Seat::A].acts_at(point) & self.compiled[Seat::B].acts_at(point)
    }
}

/// Where both characters can act, the coin is tossed whether or not either does (R3.5).
fn points_for_hands_and_coins(compiled: &[CompiledCharacter; 2]) -> Live {
    let mut live = Live::default();
    for window in Window::ALL {
        let has_cards = compiled.iter().any(|it| !it.window_cards[window as usize].is_empty());
        if has_cards || compiled.iter().all(|it| it.acts_at(Point::of(window))) {
            live |= Live::window(window);
        }
    }
    for point in [Point::Start, Point::Reveal] {
        if compiled.iter().all(|it| it.acts_at(point)) {
            live |= Live::either(point);
        }
    }
    let after_combat = [Point::Block, Point::Result, Point::Hit, Point::Blocked];
    if compiled.iter().all(|it| {
        after_combat.iter().any(|&point| it.acts_at(point)) || !it.program.markable.is_empty()
    }) {
        live |= Live::either(Point::Result);
    }
    live
}
