//! The sink that turns a match's events into counts.

use yomi_engine::{Cause, Event, Play, Role, Seat, Sink};

use super::combos::PlayedCombo;
use super::side::place_of;
use super::{Fate, Habits, SideTally, Situation, Tally};

/// One player's round so far. It is counted at its end, when nothing can overturn it any more.
#[derive(Clone, Copy)]
struct Round {
    play: Option<Play>,
    situation: Situation,
    combo: PlayedCombo,
}

/// Records one match. [`Recorder::end_round`] must follow its last event.
pub(crate) struct Recorder<'t> {
    sides: &'t mut [SideTally; 2],
    number: u64,
    round: u16,
    revealed: bool,
    winner: Option<Seat>,
    last_to_hit: Seat,
    now: [Round; 2],
}

impl<'t> Recorder<'t> {
    #[inline]
    pub(crate) fn new(tally: &'t mut Tally, number: u64) -> Recorder<'t> {
        let situation = Situation::Neutral;
        let round = Round { play: None, situation, combo: PlayedCombo::NONE };
        Recorder {
            sides: &mut tally.sides,
            number,
            round: 0,
            revealed: false,
            winner: None,
            last_to_hit: Seat::A,
            now: [round; 2],
        }
    }

    #[inline(always)]
    pub(crate) fn end_round(&mut self) {
        let winner = self.winner.take();
        if std::mem::take(&mut self.revealed) {
            for seat in Seat::BOTH {
                let fate = usize::from(winner.is_some()) + usize::from(winner == Some(!seat));
                let Round { situation, play, .. } = self.now[seat];
                self.sides[seat].count_combat(situation, play, Fate::ALL[fate]);
            }
        }
        self.end_combo(self.last_to_hit);
        self.end_earlier_combo(!self.last_to_hit);
    }

    #[inline(always)]
    fn end_combo(&mut self, seat: Seat) {
        let combo = &mut self.now[seat].combo;
        self.sides[seat].combos.count(combo, self.number);
        combo.clear();
    }

    /// Ends a side's combo at a point where there seldom is one.
    #[inline(always)]
    fn end_earlier_combo(&mut self, seat: Seat) {
        if self.now[seat].combo.length() > 0 {
            self.end_rare_combo(seat);
        }
        self.now[seat].combo.clear();
    }

    #[inline(never)]
    fn end_rare_combo(&mut self, seat: Seat) {
        self.end_combo(seat);
    }

    #[inline(always)]
    fn habits(&mut self, seat: Seat) -> &mut Habits {
        &mut self.sides[seat].habits[self.now[seat].situation as usize]
    }

    #[inline(always)]
    fn dealt(&mut self, by: Seat, amount: u16, cause: Cause) {
        let moves = &mut self.sides[by].moves;
        match cause {
            Cause::Hit(play) | Cause::Pump(play) => {
                moves[play.index()].hits += u64::from(matches!(cause, Cause::Hit(_)));
                moves[play.index()].damage += u64::from(amount);
                self.now[by].combo.damage += u32::from(amount);
            }
            Cause::Bonus(_) => self.now[by].combo.damage += u32::from(amount),
            Cause::Chip(play) => moves[play.index()].chip += u64::from(amount),
            _ => {}
        }
    }
}

impl Sink for Recorder<'_> {
    const TIMED: bool = false;

    // Each place in the engine reports one kind of event, so inlining leaves just that arm.
    #[inline(always)]
    fn record(&mut self, event: Event) {
        match event {
            Event::RoundBegan { round } => {
                self.end_round();
                self.round = round;
            }
            Event::Revealed { seat, play, down, opponent_down } => {
                let now = &mut self.now[seat];
                (self.revealed, now.play) = (true, play);
                now.situation = Situation::of(self.round, down, opponent_down);
            }
            Event::Fizzled { seat, play } => self.sides[seat].moves[play.index()].fizzled += 1,
            Event::Decided { winner } => self.winner = winner,
            Event::Played { seat, play, role } => {
                if role != Role::Added {
                    self.end_earlier_combo(seat);
                    self.last_to_hit = seat;
                    self.now[seat].combo.hit_back = role == Role::HitBack;
                }
                self.now[seat].combo.push(play);
            }
            Event::Pumped { seat, cards, .. } => self.now[seat].combo.pump(cards.len() as u8),
            Event::Chained { seat } => self.now[seat].combo.chained = true,
            Event::FaceDown { seat, card } => {
                let habits = self.habits(seat);
                habits.face_down_chances += 1;
                habits.bluffs += u64::from(card.is_some_and(|card| !card.is_joker()));
                habits.rewinds += u64::from(card.is_some_and(|card| card.is_joker()));
            }
            Event::TurnedUp { seat, card } => self.now[!seat].combo.rewound |= card.is_joker(),
            Event::Damaged { seat, amount, cause, .. } => self.dealt(!seat, amount, cause),
            Event::KnockedDown { seat, ability: None } => self.now[!seat].combo.knocked_down = true,
            Event::PoweredUp { seat, sets, .. } => {
                self.habits(seat).power_ups += u64::from(!sets.is_empty());
            }
            Event::Used { seat, ability } => {
                self.sides[seat].abilities[place_of(ability)].uses += 1
            }
            Event::Countered { seat, ability } => {
                self.sides[seat].abilities[place_of(ability)].countered += 1;
            }
            _ => {}
        }
    }
}
