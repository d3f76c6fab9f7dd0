//! The steps that move or show cards. Both players see every card that one of them touches.

use crate::card_set::CardSet;
use crate::context::{Context, Flow, World};
use crate::event::Zone;
use crate::game::Game;
use crate::prompt::Prompt;
use crate::script::{Handling, Place, Set, Share, Verb};
use crate::state::{Call, Question, Reason};

/// Every zone that a step can take a card from, in the order in which it does.
const SOURCES: [Zone; 6] =
    [Zone::Discard, Zone::Deck, Zone::Hand, Zone::Attached, Zone::Combat, Zone::Shown];

impl Game<'_> {
    /// The cards of a step's set that are where its verb can reach them.
    pub(super) fn within_reach(&self, call: Call, handling: &Handling) -> CardSet {
        let Handling { actor, verb, share, cards: named } = handling;
        let cards = self.cards(named.of.seat(call.seat));
        let zones = verb.places().iter().filter_map(|place| place.zone());
        let mut reach = zones.fold(CardSet::EMPTY, |all, zone| all | cards[zone]);
        let is_own_card = matches!(named.set, Set::Class(_));
        if !matches!(verb, Verb::Show | Verb::Mark | Verb::Return | Verb::Stack) {
            // Any other card that is shown is waiting for its own ability to resolve.
            let own = if is_own_card { call.card.cards() } else { self.state.them.0 };
            reach |= (cards[Zone::Shown] | cards[Zone::Combat].when(is_own_card)) & own;
        }
        if *actor != named.of && matches!(share, Share::Pick { .. }) {
            reach -= (cards[Zone::Hand] | cards[Zone::Deck]) - cards.known;
        }
        reach
            & if is_own_card { call.card.cards() } else { self.plays_in(call.seat, named).cards() }
    }

    pub(super) fn question_for(&self, call: Call, handling: &Handling, prompt: Prompt) -> Question {
        let question =
            Question::new(handling.actor.seat(call.seat), prompt).by(self.rule(call).ability);
        let Share::Pick { least, most, is_distinct } = &handling.share else { return question };
        let [least, most] = [least, most].map(|count| self.card_count(call.seat, count));
        question.up_to(most).at_least(least.min(most)).distinct_if(*is_distinct)
    }
}

impl<W: World> Context<'_, '_, W> {
    /// Does a step's verb to `cards`, which are within its reach.
    pub(super) fn handle(&mut self, call: Call, handling: &Handling, cards: CardSet) -> Flow {
        let seat = handling.cards.of.seat(call.seat);
        self.state.them = (cards, seat);
        let to = match handling.verb {
            Verb::Return => {
                self.now_mut(seat).returning |= cards;
                return Ok(());
            }
            Verb::Show | Verb::Mark => {
                if !cards.is_empty() || handling.share == Share::All {
                    self.show(seat, cards);
                }
                if handling.verb == Verb::Mark && !cards.is_empty() {
                    self.cards_mut(seat).marked = cards;
                }
                return Ok(());
            }
            Verb::Take => Zone::Hand,
            Verb::Discard => Zone::Discard,
            Verb::Attach => Zone::Attached,
            Verb::Bury | Verb::Stack => Zone::Deck,
            Verb::Banish => Zone::Banished,
        };
        let searched = cards.meets(self.cards(seat)[Zone::Deck])
            || (handling.verb == Verb::Banish && handling.cards.set.names(Place::Deck));
        let mut left = cards;
        for from in SOURCES {
            let part = left & self.cards(seat)[from];
            left -= part;
            match to {
                _ if part.is_empty() => {}
                Zone::Discard => self.discard(seat, part, from),
                _ => self.shift(seat, part, from, to),
            }
        }
        match to {
            Zone::Deck => self.cards_mut(seat).put_under(cards),
            Zone::Attached => self.wake(seat, Reason::Attached),
            _ => {}
        }
        if !searched {
            return Ok(());
        }
        self.shuffle(seat);
        self.check_decks()
    }
}
