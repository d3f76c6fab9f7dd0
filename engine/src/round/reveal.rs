//! Choosing and revealing combat cards, paying for them, and fizzling (R4.3-5, R7).

use crate::abilities::{self, Ability};
use crate::action::{Actions, Choice};
use crate::card_set::CardSet;
use crate::event::{Event, Zone};
use crate::play::{Play, PlaySet};
use crate::prompt::Prompt;
use crate::seat::Seat;
use crate::state::{Question, Task};
use crate::table::{Flow, Table, World};

impl<W: World> Table<'_, '_, W> {
    /// Any card may be committed, even one that will fizzle (R7.5).
    #[inline(always)]
    pub(super) fn offer_combat_card(&mut self, seat: Seat) -> Flow {
        let plays = self.kit(seat).plays & self.hand(seat);
        if plays.is_empty() {
            return Ok(());
        }
        self.ask(Question::new(seat, Prompt::CombatCard), plays)
    }

    #[inline(always)]
    pub(super) fn commit(&mut self, seat: Seat, play: Play) -> Flow {
        self.now_mut(seat).secret.committed[0] = Some(play);
        if !self.now(seat).carried.two_cards {
            return Ok(());
        }
        let others = self.kit(seat).plays & (self.hand(seat) - play.card());
        let question = Question::new(seat, Prompt::SecondCard).by(Ability::PatriotMirror);
        self.ask(question, Actions::from(others) | Choice::Pass)
    }

    /// R4.4.
    #[inline(always)]
    pub(super) fn reveal(&mut self) -> Flow {
        if let Some(seat) = self.state.combat.commanded.take() {
            self.show_commanded_hand(seat);
        }
        let doubled = Seat::both(|seat| self.now(seat).secret.committed[1].is_some());
        if doubled != [false; 2] {
            return self.reveal_two_cards(doubled);
        }
        let aces = [self.turn_up_combat_card(Seat::A), self.turn_up_combat_card(Seat::B)];
        match aces {
            [true, false] => self.pay_for_combat_card(Seat::A),
            [false, true] => self.pay_for_combat_card(Seat::B),
            _ => self.each(aces, Task::PayForCombatCard),
        }
    }

    /// Returns whether the card is an Ace, which is paid for or fizzles at once.
    #[inline(always)]
    fn turn_up_combat_card(&mut self, seat: Seat) -> bool {
        let play = self.now_mut(seat).secret.committed[0].take();
        let card = CardSet::from(play.map(Play::card));
        let played_mark = std::mem::take(&mut self.cards_mut(seat).marked).meets(card);
        let turn = self.now_mut(seat);
        (turn.revealed, turn.play, turn.effects.played_mark) = (play, play, played_mark);
        let (down, opponent_down) = (self.is_down(seat), self.is_down(!seat));
        self.emit(Event::Revealed { seat, play, down, opponent_down });
        self.report_speed(seat);
        self.lay(seat, card, Zone::Hand);
        card.meets(CardSet::ACES)
    }

    /// Shows everything committed, lets each player with two cards keep one, and starts again.
    #[cold]
    fn reveal_two_cards(&mut self, doubled: [bool; 2]) -> Flow {
        for seat in Seat::BOTH {
            let cards = self.committed(seat).cards();
            self.now_mut(seat).secret.exposed = true;
            self.show(seat, cards);
        }
        self.state.phase = super::Phase::Reveal;
        self.each(doubled, Task::KeepCard)
    }

    fn committed(&self, seat: Seat) -> PlaySet {
        self.now(seat).secret.committed.into_iter().flatten().collect()
    }

    #[inline(never)]
    pub(super) fn offer_kept_card(&mut self, seat: Seat) -> Flow {
        let question = Question::new(seat, Prompt::KeepCard).by(Ability::PatriotMirror);
        self.ask(question, self.committed(seat))
    }

    #[inline(never)]
    pub(super) fn keep_card(&mut self, seat: Seat, play: Play) -> Flow {
        self.discard(seat, self.committed(seat).cards() - play.card(), Zone::Hand);
        self.now_mut(seat).secret.committed = [Some(play), None];
        Ok(())
    }

    /// R7.3-4.
    #[inline(never)]
    pub(super) fn pay_for_combat_card(&mut self, seat: Seat) -> Flow {
        let Some(play) = self.now(seat).play else { return Ok(()) };
        let moves = self.moves(seat);
        if !moves.can_fight(play, self.hand(seat) | play.card()) {
            self.fizzle(seat, play);
            return Ok(());
        }
        self.pay_aces(seat, play)
    }

    /// Pays the Aces that a move costs besides its own card, which has left the hand.
    #[inline]
    pub(crate) fn pay_aces(&mut self, seat: Seat, play: Play) -> Flow {
        let aces = self.hand(seat) & CardSet::ACES;
        abilities::on_move_played(self, seat, play);
        match self.kit(seat).printed(play).aces {
            0 | 1 => Ok(()),
            cost => self.pick(Question::new(seat, Prompt::PayAces).exactly(cost - 1), aces),
        }
    }

    #[inline(always)]
    pub(super) fn close_reveal(&mut self) -> Flow {
        self.judge_combat_card(Seat::A);
        self.judge_combat_card(Seat::B);
        abilities::on_reveal_closed(self)
    }

    /// Cards other than Aces are judged on the face that they show when the window closes (R7.4).
    #[inline(always)]
    fn judge_combat_card(&mut self, seat: Seat) {
        let Some(play) = self.now(seat).play else { return };
        let may_fizzle = self.is_down(seat) | abilities::has_conditions(self, seat);
        if !may_fizzle || CardSet::ACES.contains(play.card()) {
            return;
        }
        if self.moves(seat).can_fight(play, CardSet::EMPTY) {
            abilities::on_move_played(self, seat, play);
        } else {
            self.fizzle(seat, play);
        }
    }

    #[cold]
    fn fizzle(&mut self, seat: Seat, play: Play) {
        self.now_mut(seat).play = None;
        self.emit(Event::Fizzled { seat, play });
        self.discard(seat, play.card(), Zone::Combat);
    }

    /// Turns the combat card to its other face (R5.9).
    pub(crate) fn rotate(&mut self, seat: Seat) {
        let rotated = self.now(seat).play.map(Play::rotated);
        if let Some(play) = rotated.filter(|&play| self.kit(seat).plays.contains(play)) {
            self.now_mut(seat).play = Some(play);
            self.now_mut(seat).told_speed = None;
            self.emit(Event::Rotated { seat, play });
            self.report_speed(seat);
        }
    }

    /// Reports the combat card's speed, if an onlooker would otherwise have it wrong.
    #[inline]
    pub(super) fn report_speed(&mut self, seat: Seat) {
        let Some(play) = self.now(seat).play else { return };
        let (printed, speed) = (self.kit(seat).printed(play), self.moves(seat).speed(play));
        if printed.kind.strikes()
            && speed != self.now(seat).told_speed.unwrap_or(printed.speed.into())
        {
            self.now_mut(seat).told_speed = Some(speed);
            self.emit(Event::Retimed { seat, play, speed });
        }
    }
}
