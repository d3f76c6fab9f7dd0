//! Trading sets and chains for Aces (R13).

use crate::abilities;
use crate::action::{Actions, Choice};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::event::{Event, Zone};
use crate::prompt::Prompt;
use crate::seat::Seat;
use crate::state::Question;
use crate::table::{Flow, Table, World};

impl<W: World> Table<'_, '_, W> {
    #[inline]
    pub(super) fn offer_power_up(&mut self, seat: Seat) -> Flow {
        if self.is_frozen(seat) { Ok(()) } else { self.offer_set_card(seat) }
    }

    /// A set is picked card by card. One that is a single card so far must be finished first.
    #[inline]
    fn offer_set_card(&mut self, seat: Seat) -> Flow {
        let picked = self.state.picked;
        let pairs = (self.hand(seat) - abilities::unfit_for_power_up(self.kit(seat))).paired();
        let unfinished = picked - picked.paired();
        let question = Question::new(seat, Prompt::PowerUp);
        if !unfinished.is_empty() {
            self.ask(question, (pairs - picked) & unfinished.whole_ranks())
        } else if pairs != picked {
            self.ask(question, Actions::from(pairs - picked) | Choice::Pass)
        } else {
            self.offer_aces(seat)
        }
    }

    #[inline]
    pub(super) fn add_to_sets(&mut self, seat: Seat, card: Option<Card>) -> Flow {
        let Some(card) = card else { return self.offer_aces(seat) };
        self.state.picked |= card;
        self.offer_set_card(seat)
    }

    /// Each set earns one Ace fewer than it has cards. Aces in the sets can be taken back (R13.5).
    #[inline]
    fn offer_aces(&mut self, seat: Seat) -> Flow {
        let sets = std::mem::take(&mut self.state.picked);
        let earned = (sets.len() - sets.ranks()) as u8 + self.now(seat).chain_aces;
        if earned == 0 {
            return Ok(());
        }
        self.now_mut(seat).secret.discarding = sets;
        let prizes = abilities::power_up_prizes(self.kit(seat));
        let cards = self.takeable(seat, prizes) | (sets & prizes);
        self.pick(Question::new(seat, Prompt::TakeAces).up_to(earned), cards)
    }

    #[inline]
    pub(super) fn discard_sets(&mut self) -> Flow {
        for seat in self.discarding_seats() {
            let secret = &mut self.now_mut(seat).secret;
            let (sets, taken) = (std::mem::take(&mut secret.discarding), secret.taking);
            self.emit(Event::PoweredUp { seat, sets, taken });
            self.discard(seat, sets, Zone::Hand);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn take_aces(&mut self) -> Flow {
        for seat in Seat::BOTH {
            let cards: CardSet = std::mem::take(&mut self.now_mut(seat).secret.taking);
            self.take(seat, cards);
        }
        self.check_decks()
    }
}
