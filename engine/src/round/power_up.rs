//! Trading sets and chains for Aces (R13).

use crate::abilities;
use crate::action::{Actions, Choice};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::event::Event;
use crate::prompt::Prompt;
use crate::seat::Seat;
use crate::state::{Question, Secret};
use crate::table::{Flow, Table, World};

impl<W: World> Table<'_, '_, W> {
    #[inline(always)]
    pub(super) fn offer_power_up(&mut self, seat: Seat) -> Flow {
        let pairs = self.pairs(seat);
        if (pairs.is_empty() && self.now(seat).chain_aces == 0) || self.is_frozen(seat) {
            return Ok(());
        }
        self.offer_set_card(seat, pairs, CardSet::EMPTY)
    }

    #[inline(always)]
    fn pairs(&self, seat: Seat) -> CardSet {
        (self.hand(seat) - abilities::unfit_for_power_up(self.kit(seat))).paired()
    }

    /// Offers to add to a set or to start one, if `pairs` has a card that is not yet `picked`.
    #[inline(always)]
    fn offer_set_card(&mut self, seat: Seat, pairs: CardSet, picked: CardSet) -> Flow {
        if pairs == picked {
            return self.offer_aces(seat);
        }
        let legal = Actions::from(pairs - picked) | Choice::Pass;
        self.wait_for(Question::new(seat, Prompt::PowerUp), legal)
    }

    /// A set is picked card by card. Its first card must be followed by a second.
    #[inline(never)]
    pub(super) fn add_to_sets(&mut self, seat: Seat, card: Option<Card>) -> Flow {
        let Some(card) = card else { return self.offer_aces(seat) };
        let (pairs, rank) = (self.pairs(seat), CardSet::of_rank(card.rank()));
        let starts_a_set = !self.state.picked.meets(rank);
        let mates = ((pairs & rank) - card).when(starts_a_set);
        self.state.picked |= card;
        if mates.len() > 1 {
            return self.wait_for(Question::new(seat, Prompt::PowerUp), mates.into());
        }
        self.state.picked |= mates;
        self.offer_set_card(seat, pairs, self.state.picked)
    }

    /// Each set earns one Ace fewer than it has cards. Aces in the sets can be taken back (R13.5).
    #[inline(never)]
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

    #[inline(always)]
    pub(super) fn power_up(&mut self) -> Flow {
        let mut cards = CardSet::EMPTY;
        for seat in Seat::BOTH {
            let Secret { discarding: sets, taking: taken, .. } = self.now(seat).secret;
            self.emit(Event::PoweredUp { seat, sets, taken });
            cards |= sets | taken;
        }
        if cards.is_empty() {
            return Ok(());
        }
        self.trade_sets()
    }

    #[inline(never)]
    fn trade_sets(&mut self) -> Flow {
        self.discard_chosen()?;
        Seat::both(|seat| {
            let cards = std::mem::take(&mut self.now_mut(seat).secret.taking);
            self.take(seat, cards);
        });
        self.check_decks()
    }
}
