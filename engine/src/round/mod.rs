//! The round (R4), step by step. Nothing here names a character: abilities come in through the
//! timing points of `abilities`.

mod answers;
mod cleanup;
mod combo;
mod outcome;
mod power_up;
mod reactions;
mod reveal;
mod rewards;
mod settle;
mod windows;

pub(crate) use outcome::Unannounced;

use crate::abilities::{self, Window};
use crate::event::{Ending, Event, Sink};
use crate::matchup::Kit;
use crate::position::Position;
use crate::prompt::Prompt;
use crate::rules::{MAX_ROUNDS, Rules};
use crate::seat::Seat;
use crate::state::{Combat, Question, Stage, Task, Turn};
use crate::table::{Flow, Table, World};

/// The steps of a round, in order. Each starts once the agenda of the one before is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    #[default]
    Begin,
    Draw,
    DrawWindow,
    Choose,
    Reveal,
    RevealEffects,
    RevealWindow,
    Fizzle,
    Outcome,
    Overturn,
    OfferDraws,
    Draws,
    Triggers,
    FaceDown,
    Combo,
    Settle,
    Knockdown,
    AfterComboWindow,
    EndOfCombatWindow,
    Cleanup,
    PowerUp,
    DiscardSets,
    TakeAces,
    AfterPowerUpWindow,
    EndOfTurnWindow,
    HandLimit,
    NextRound,
}

impl Phase {
    const ALL: [Phase; 27] = {
        use Phase::*;
        [
            Begin,
            Draw,
            DrawWindow,
            Choose,
            Reveal,
            RevealEffects,
            RevealWindow,
            Fizzle,
            Outcome,
            Overturn,
            OfferDraws,
            Draws,
            Triggers,
            FaceDown,
            Combo,
            Settle,
            Knockdown,
            AfterComboWindow,
            EndOfCombatWindow,
            Cleanup,
            PowerUp,
            DiscardSets,
            TakeAces,
            AfterPowerUpWindow,
            EndOfTurnWindow,
            HandLimit,
            NextRound,
        ]
    };

    /// Whether this step can ever matter to a character.
    fn concerns(self, kit: &Kit, rules: Rules) -> bool {
        match self {
            Phase::DrawWindow => kit.acts_in(Window::DrawPhase),
            Phase::RevealEffects => abilities::acts_on_reveal(kit),
            Phase::RevealWindow => kit.acts_in(Window::CombatReveal),
            Phase::Overturn => abilities::acts_on_block(kit),
            Phase::OfferDraws => !rules.is_standard(),
            Phase::Triggers => abilities::acts_on_result(kit),
            Phase::FaceDown => rules.is_standard(),
            Phase::AfterComboWindow => kit.acts_in(Window::AfterCombo),
            Phase::EndOfCombatWindow => kit.acts_in(Window::EndOfCombat),
            Phase::AfterPowerUpWindow => kit.acts_in(Window::AfterPowerUp),
            Phase::EndOfTurnWindow => kit.acts_in(Window::EndOfTurn),
            _ => true,
        }
    }
}

/// For each step, the next one that a matchup needs: it pays nothing for the others.
#[derive(Clone, Debug)]
pub(crate) struct Schedule([Phase; Phase::ALL.len()]);

impl Schedule {
    pub(crate) fn new(kits: &[Kit; 2], rules: Rules) -> Schedule {
        let needed = |phase: &Phase| kits.iter().any(|kit| phase.concerns(kit, rules));
        Schedule(Phase::ALL.map(|phase| {
            Phase::ALL.into_iter().skip(phase as usize + 1).find(needed).unwrap_or(Phase::Begin)
        }))
    }
}

impl<W: World> Table<'_, '_, W> {
    /// Plays on from `flow` until a player must decide or the match is over.
    #[inline]
    pub(crate) fn run(&mut self, mut flow: Flow) {
        while flow.is_ok() {
            flow = match self.state.agenda.pop() {
                Some(task) => self.perform(task),
                None => {
                    let phase = self.state.phase;
                    self.state.phase = self.matchup.schedule.0[phase as usize];
                    self.step(phase)
                }
            };
        }
    }

    #[inline]
    fn step(&mut self, phase: Phase) -> Flow {
        match phase {
            Phase::Begin => self.begin_round(),
            Phase::Draw => self.draw_for_round(),
            Phase::DrawWindow => self.open_window(Window::DrawPhase),
            Phase::Choose => self.choose_unseen(Prompt::CombatCard),
            Phase::Reveal => self.reveal(),
            Phase::RevealEffects => abilities::on_reveal(self),
            Phase::RevealWindow => self.open_window(Window::CombatReveal),
            Phase::Fizzle => self.close_reveal(),
            Phase::Outcome => self.decide_combat(),
            Phase::Overturn => abilities::on_block(self),
            Phase::OfferDraws => self.choose_unseen(Prompt::OptionalDraw),
            Phase::Draws => self.take_rewards(),
            Phase::Triggers => abilities::on_result(self),
            Phase::FaceDown => self.offer_face_down(),
            Phase::Combo => self.start_combo(),
            Phase::Settle => self.settle(),
            Phase::Knockdown => self.apply_knockdowns(),
            Phase::AfterComboWindow => self.open_window(Window::AfterCombo),
            Phase::EndOfCombatWindow => self.open_window(Window::EndOfCombat),
            Phase::Cleanup => self.clear_combat(),
            Phase::PowerUp => self.choose_unseen(Prompt::PowerUp),
            Phase::DiscardSets => self.discard_sets(),
            Phase::TakeAces => self.take_aces(),
            Phase::AfterPowerUpWindow => self.open_window(Window::AfterPowerUp),
            Phase::EndOfTurnWindow => self.open_window(Window::EndOfTurn),
            Phase::HandLimit => self.apply_hand_limit(),
            Phase::NextRound => self.next_round(),
        }
    }

    fn perform(&mut self, task: Task) -> Flow {
        match task {
            Task::Step(phase) => self.step_out_of_turn(phase),
            Task::CheckDecks => self.check_decks(),
            Task::Draw(seat, cards) => self.draw(seat, cards),
            Task::DrawPastRow { seat, cards, from_bottom } => {
                self.draw_past_row(seat, cards, from_bottom)
            }
            Task::Discard(seat, cards, by) => self
                .pick(Question::new(seat, Prompt::Discard).by(by).exactly(cards), self.hand(seat)),
            Task::OrderDiscards(seat, cards) => self.offer_discard_order(seat, cards),
            Task::Secret(seat, prompt) => self.start_secret(seat, prompt),
            Task::DiscardOverLimit => self.discard_over_limit(),
            Task::KeepCard(seat) => self.offer_kept_card(seat),
            Task::PayForCombatCard(seat) => self.pay_for_combat_card(seat),
            Task::GoldBurst(seat) => self.gold_burst(seat),
            Task::Go(seat, window, opponent_due) => self.go(seat, window, opponent_due),
            Task::React(seat, card, origin) => self.offer_reaction(seat, card, origin),
            Task::Resolve(seat, card, origin) => self.resolve(seat, card, origin),
            Task::Spend(seat, card) => self.spend(seat, card),
            Task::Strike => self.strike(),
            Task::AddMove => self.offer_move(),
            Task::ComboTriggers(link) => self.trigger_added_hits(link),
            Task::Effect(seat, effect) => abilities::perform(self, seat, effect),
        }
    }

    /// Kept apart so that the main loop is the only place where `step` is inlined.
    #[inline(never)]
    fn step_out_of_turn(&mut self, phase: Phase) -> Flow {
        self.step(phase)
    }

    fn begin_round(&mut self) -> Flow {
        let game = &*self.game;
        self.sink.position(|| Position::of(game));
        self.emit(Event::RoundBegan { round: self.round() });
        let [a, b] = Seat::BOTH.map(|seat| self.now(seat).carried);
        if a.commanded || b.commanded {
            let seat = if a.commanded { Seat::A } else { Seat::B };
            self.state.combat.commanded = Some(seat);
            self.show(seat, self.hand(seat));
        }
        if self.round() == 1 || a.leapt || b.leapt {
            self.state.phase = Phase::Choose;
            return Ok(());
        }
        abilities::before_draw(self)
    }

    /// R4.1.
    fn draw_for_round(&mut self) -> Flow {
        let cards = Seat::BOTH.map(|seat| abilities::cards_for_round(self, seat));
        self.draw_together(cards)
    }

    fn next_round(&mut self) -> Flow {
        if self.round() >= MAX_ROUNDS {
            return self.end(None, Ending::Endless);
        }
        self.state.round += 1;
        self.state.combat = Combat::default();
        self.state.combo.open(Seat::A, Stage::Nothing, 0);
        for side in &mut self.state.sides {
            side.last_reveal = side.now.revealed;
            side.now = Turn { carried: std::mem::take(&mut side.next), ..Turn::default() };
        }
        Ok(())
    }

    /// Has both players choose, neither seeing the other's choice until both have.
    #[inline]
    fn choose_unseen(&mut self, prompt: Prompt) -> Flow {
        // Whoever commands the opponent picks for them first, in either seat.
        let first = self.state.combat.commanded.unwrap_or(Seat::A);
        self.later(Task::Secret(!first, prompt));
        self.start_secret(first, prompt)
    }

    #[inline]
    fn start_secret(&mut self, seat: Seat, prompt: Prompt) -> Flow {
        match prompt {
            Prompt::CombatCard => self.offer_combat_card(seat),
            Prompt::OptionalDraw => self.offer_draw(Question::new(seat, prompt)),
            Prompt::PowerUp => self.offer_power_up(seat),
            _ => self.offer_hand_limit(seat),
        }
    }
}

impl Question {
    /// The first question of the unseen choice that this one is part of, if it is part of one.
    pub(crate) fn opening_secret(self) -> Option<Prompt> {
        match self.prompt {
            Prompt::CombatCard | Prompt::SecondCard => Some(Prompt::CombatCard),
            Prompt::PowerUp | Prompt::TakeAces => Some(Prompt::PowerUp),
            Prompt::OptionalDraw | Prompt::HandLimit if self.ability.is_none() => Some(self.prompt),
            _ => None,
        }
    }
}
