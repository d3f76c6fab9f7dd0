//! Trading sets and chains for Aces (R13).

use yomi_resumable::resumable;

use super::context::{CardOrPass, Flow};
use super::{Context, World};
use crate::cards::{CardSet, Seat};
use crate::model::{Event, Prompt, Zone};
use crate::state::{Question, Secret};

impl<W: World> Context<'_, '_, W> {
    #[inline(always)]
    fn pairs(&self, seat: Seat) -> CardSet {
        (self.hand(seat) & self.compiled(seat).fuel).paired()
    }

    #[resumable]
    #[inline(always)]
    pub(super) async fn offer_power_up(&mut self, seat: Seat) -> Flow {
        let has_pair = (self.hand(seat) & self.compiled(seat).fuel).has_pair();
        if !(has_pair | (self.now(seat).chain_aces > 0)) || self.is_frozen(seat) {
            return Ok(());
        }
        // A set is picked card by card. Its first card must be followed by a second.
        while self.pairs(seat) != self.state.picked {
            let offer = CardOrPass::new(self.pairs(seat) - self.state.picked, true);
            let Some(card) = self.ask(Question::new(seat, Prompt::PowerUp), offer).await? else {
                break;
            };
            let rank = CardSet::from(card).whole_ranks();
            let mates = ((self.hand(seat) & self.compiled(seat).fuel & rank) - card)
                .when(!self.state.picked.meets(rank));
            self.state.picked |= card;
            if !mates.has_several() {
                self.state.picked |= mates;
            } else {
                let second =
                    self.inquire(Question::new(seat, Prompt::PowerUp), mates.into()).await?;
                self.state.picked |= second.into_play().card();
            }
        }
        // Each set earns one Ace fewer than it has cards, and those in the sets can be taken (R13.5).
        let sets = std::mem::take(&mut self.state.picked);
        let earned =
            self.count(sets - sets.lowest_of_each_rank()) as u8 + self.now(seat).chain_aces;
        self.now_mut(seat).secret.discarding = sets;
        let cards = self.cards(seat);
        let prizes = (cards[Zone::Deck] | cards[Zone::Discard] | sets) & self.compiled(seat).prizes;
        let taking = self.pick(Question::new(seat, Prompt::TakeAces).up_to(earned), prizes).await?;
        self.now_mut(seat).secret.taking = taking;
        Ok(())
    }

    #[resumable]
    #[inline(always)]
    pub(super) async fn trade_sets(&mut self) -> Flow {
        let traded = |seat| self.now(seat).secret.discarding | self.now(seat).secret.taking;
        if (traded(Seat::A) | traded(Seat::B)).is_empty() {
            let (sets, taken) = Default::default();
            Seat::both(|seat| self.emit(Event::PoweredUp { seat, sets, taken }));
            return Ok(());
        }
        Seat::both(|seat| {
            let Secret { discarding: sets, taking: taken, .. } = self.now(seat).secret;
            self.emit(Event::PoweredUp { seat, sets, taken });
        });
        self.discard_chosen();
        Seat::both(
            #[inline(always)]
            |seat| {
                let cards = std::mem::take(&mut self.now_mut(seat).secret.taking);
                self.take(seat, cards);
            },
        );
        self.check_decks()?;
        self.order_discards().await
    }
}
