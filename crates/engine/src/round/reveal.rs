//! Choosing and revealing combat cards, paying for them, and fizzling (R4.3-5, R7).

use yomi_resumable::resumable;

use super::context::Flow;
use super::{Context, Game, World};
use crate::cards::{CardSet, Face, Play, PlayOrNone, PlaySet, Seat};
use crate::model::{Actions, Choice, Event, Prompt, Zone};
use crate::script::{Aspect, Point};
use crate::state::{Question, Reason};

impl Game<'_> {
    pub(crate) fn committed(&self, seat: Seat) -> PlaySet {
        let [first, second] = self.now(seat).secret.committed;
        first.plays() | second.plays()
    }

    #[inline(always)]
    fn has_two_cards(&self, seat: Seat) -> bool {
        self.now(seat).secret.committed[1] != PlayOrNone::NONE
    }

    /// Makes the timing points live that the combat cards now allow.
    #[inline(always)]
    fn arm(&mut self) {
        self.state.gates.live |=
            self.matchup.gating.armed_by(Seat::both(|seat| self.now(seat).play));
    }
}

impl<W: World> Context<'_, '_, W> {
    /// Any card may be committed, even one that will fizzle (R7.5).
    #[resumable]
    #[inline(always)]
    pub(super) async fn commit(&mut self, seat: Seat) -> Flow {
        let hand = self.hand(seat);
        if !hand.has_several() || self.may_change(seat, Aspect::TwoCards) {
            return self.commit_unusually(seat).await;
        }
        let plays = PlaySet::new(hand, hand & self.compiled(seat).plays.with_face(Face::Second));
        let play = self.ask(Question::new(seat, Prompt::CombatCard), plays).await?;
        self.now_mut(seat).secret.committed[0] = play.into();
        Ok(())
    }

    /// Commits a combat card where there may be no choice, or a second card.
    #[resumable]
    #[inline(never)]
    async fn commit_unusually(&mut self, seat: Seat) -> Flow {
        let plays = self.compiled(seat).plays & self.hand(seat);
        if plays.is_empty() {
            return Ok(());
        }
        let play =
            self.inquire(Question::new(seat, Prompt::CombatCard), plays.into()).await?.into_play();
        self.now_mut(seat).secret.committed[0] = play.into();
        let Some(ability) = self.granted_by(seat, Aspect::TwoCards) else { return Ok(()) };
        let others = Actions::from(self.compiled(seat).plays & (self.hand(seat) - play.card()));
        let second = self
            .inquire(Question::new(seat, Prompt::SecondCard).by(ability), others | Choice::Pass)
            .await?;
        self.now_mut(seat).secret.committed[1] = second.as_play().into();
        Ok(())
    }

    /// R4.4.
    #[resumable]
    #[inline(always)]
    pub(super) async fn reveal(&mut self) -> Flow {
        if let Some(seat) = self.state.combat.commanded {
            self.state.combat.commanded = None;
            self.show_commanded_hand(seat);
        }
        if self.has_two_cards(Seat::A) || self.has_two_cards(Seat::B) {
            self.reveal_two_cards().await?;
        }
        let cards = [self.turn_up_combat_card(Seat::A), self.turn_up_combat_card(Seat::B)];
        self.arm();
        if (cards[Seat::A] | cards[Seat::B]).meets(CardSet::ACES) {
            self.pay_for_aces(cards.map(|card| card.meets(CardSet::ACES))).await?;
        }
        self.fire_in_order(Point::Reveal).await
    }

    /// Shows everything committed, and lets each player with two cards keep one.
    #[resumable]
    #[cold]
    #[inline(never)]
    async fn reveal_two_cards(&mut self) -> Flow {
        for each in Seat::BOTH {
            self.now_mut(each).secret.exposed = true;
            self.show(each, self.committed(each).cards());
        }
        let doubled = Seat::both(|each| self.has_two_cards(each));
        #[kept]
        let mut seat: Seat = self.first_of(doubled);
        while self.has_two_cards(seat) {
            let question = Question::new(seat, Prompt::KeepCard);
            let question =
                self.granted_by(seat, Aspect::TwoCards).map_or(question, |it| question.by(it));
            let play = self.inquire(question, self.committed(seat).into()).await?.into_play();
            self.discard(seat, self.committed(seat).cards() - play.card(), Zone::Hand);
            self.now_mut(seat).secret.committed = [play.into(), PlayOrNone::NONE];
            seat = !seat;
        }
        Ok(())
    }

    /// Returns the card, if there is one.
    #[inline(always)]
    fn turn_up_combat_card(&mut self, seat: Seat) -> CardSet {
        let now = self.now_mut(seat);
        let play = std::mem::take(&mut now.secret.committed[0]);
        (now.revealed, now.play) = (play, play);
        let card = play.cards();
        if std::mem::take(&mut self.cards_mut(seat).marked).meets(card) {
            self.now_mut(seat).played_mark = true;
            self.wake(seat, Reason::Marked);
        }
        let (down, opponent_down) = (self.is_down(seat), self.is_down(!seat));
        self.emit(Event::Revealed { seat, play: play.get(), down, opponent_down });
        self.report_speed(seat);
        self.lay(seat, card, Zone::Hand);
        card
    }

    /// An Ace is paid for, or fizzles, at once (R7.3-4).
    #[resumable(apart)]
    async fn pay_for_aces(&mut self, aces: [bool; 2]) -> Flow {
        #[kept]
        let mut seat: Seat = self.first_of(aces);
        #[kept]
        let mut is_other_due: bool = aces[!seat];
        loop {
            if let Some(play) = self.now(seat).play.get() {
                if self.moves(seat).can_fight(play, self.hand(seat) | play.card()) {
                    self.put_in_play(seat, play).await?;
                } else {
                    self.fizzle(seat, play);
                }
            }
            if !std::mem::take(&mut is_other_due) {
                return Ok(());
            }
            seat = !seat;
        }
    }

    /// Fires the rules for playing a move, and pays the Aces that it costs besides its own card,
    /// which has left the hand.
    #[resumable]
    #[inline(always)]
    pub(super) async fn put_in_play(&mut self, seat: Seat, play: Play) -> Flow {
        let aces = self.hand(seat) & CardSet::ACES;
        self.fire_quietly(seat, Point::Played, play.into());
        let cost = self.compiled(seat).printed(play).aces;
        if cost <= 1 {
            return Ok(());
        }
        let paid = self.pick(Question::new(seat, Prompt::PayAces).exactly(cost - 1), aces).await?;
        self.pay_into_combo(seat, paid);
        self.order_discards().await
    }

    #[resumable]
    #[inline(always)]
    pub(super) async fn close_reveal(&mut self) -> Flow {
        if self.may_fizzle(Seat::A) || self.may_fizzle(Seat::B) || self.stops_at([Point::Played]) {
            self.settle_combat_cards();
        }
        self.fire_in_order(Point::Clash).await
    }

    #[inline(always)]
    fn may_fizzle(&self, seat: Seat) -> bool {
        let doubtful = &self.compiled(seat).doubtful[usize::from(self.is_down(seat))];
        self.now(seat).play.is_in(doubtful) || self.may_change(seat, Aspect::Bar)
    }

    #[inline(never)]
    fn settle_combat_cards(&mut self) {
        // Both are judged first, since one card's ability may bar the other.
        let [a, b] = [self.fizzles(Seat::A), self.fizzles(Seat::B)];
        self.settle_combat_card(Seat::A, a);
        self.settle_combat_card(Seat::B, b);
    }

    /// Cards other than Aces are judged on the face that they show when the window closes (R7.4).
    #[inline(always)]
    fn fizzles(&self, seat: Seat) -> bool {
        let fails = |play| !self.moves(seat).can_fight(play, CardSet::EMPTY);
        self.may_fizzle(seat) && self.card_to_judge(seat).is_some_and(fails)
    }

    #[inline(always)]
    fn card_to_judge(&self, seat: Seat) -> Option<Play> {
        self.now(seat).play.get().filter(|play| !CardSet::ACES.contains(play.card()))
    }

    #[inline(always)]
    fn settle_combat_card(&mut self, seat: Seat, fizzles: bool) {
        if fizzles | self.is_live(seat, Point::Played)
            && let Some(play) = self.card_to_judge(seat)
        {
            if fizzles {
                self.fizzle(seat, play);
            } else {
                self.fire_quietly(seat, Point::Played, play.into());
            }
        }
    }

    #[inline(never)]
    fn fizzle(&mut self, seat: Seat, play: Play) {
        self.now_mut(seat).play = PlayOrNone::NONE;
        self.emit(Event::Fizzled { seat, play });
        self.discard(seat, self.cards(seat)[Zone::Combat] & play.card(), Zone::Combat);
    }

    /// Turns the combat card to its other face (R5.9). An Ace has been paid for, and stays.
    pub(super) fn rotate(&mut self, seat: Seat) {
        let others = self.compiled(seat).plays - CardSet::ACES;
        if let Some(play) =
            self.now(seat).play.get().map(Play::rotated).filter(|&it| others.contains(it))
        {
            let now = self.now_mut(seat);
            (now.play, now.told_speed) = (play.into(), None);
            self.arm();
            self.emit(Event::Rotated { seat, play });
            self.report_speed(seat);
        }
    }

    /// Reports the combat card's speed, if an onlooker would otherwise have it wrong.
    #[inline(always)]
    pub(super) fn report_speed(&mut self, seat: Seat) {
        let Some(play) = self.now(seat).play.get().filter(|_| W::TIMED) else { return };
        let (printed, speed) = (self.compiled(seat).printed(play), self.moves(seat).speed(play));
        if printed.kind.strikes()
            && speed != self.now(seat).told_speed.unwrap_or(printed.speed.into())
        {
            self.now_mut(seat).told_speed = Some(speed);
            self.emit(Event::Retimed { seat, play, speed });
        }
    }
}
