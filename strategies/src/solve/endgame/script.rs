//! Chance that follows a script, and notes where the script ran out.

use std::cell::RefCell;

use yomi_engine::{Card, CardSet, Chance, Event, Position, Seat, Sink};

/// Something that at least one player sees.
#[derive(Clone, Copy, Debug)]
pub(super) enum Happening {
    Event(Event),
    /// The coin of R5.6, which the engine tosses without an event.
    Toss(Seat),
}

/// Shared by chance and the sink, to keep tosses and events in order.
pub(super) struct Log<'a>(pub(super) &'a RefCell<Vec<Happening>>);

impl Sink for Log<'_> {
    fn record(&mut self, event: Event) {
        self.0.borrow_mut().push(Happening::Event(event));
    }
}

/// A turn of chance: which of `among` things is the lowest of `count` that are taken at random.
#[derive(Clone, Copy, Debug)]
pub(super) struct Draw {
    among: u32,
    count: u32,
}

impl Draw {
    pub(super) fn probabilities(self) -> Vec<f64> {
        let mut none_lower = 1.0;
        let lowest = |left: u32| {
            let odds = none_lower * f64::from(self.count) / f64::from(left);
            none_lower *= f64::from(left - self.count) / f64::from(left);
            odds
        };
        (self.count..=self.among).rev().map(lowest).collect()
    }
}

pub(super) struct ScriptedLuck<'a> {
    outcomes: &'a [u8],
    log: Log<'a>,
    unanswered: Option<Draw>,
    /// Indexed by seat, it holds how many cards of the hand are still to be dealt, and the last one
    /// that was.
    dealing: [(u32, Option<Card>); 2],
}

impl<'a> ScriptedLuck<'a> {
    pub(super) fn new(outcomes: &'a [u8], log: Log<'a>) -> ScriptedLuck<'a> {
        ScriptedLuck { outcomes, log, unanswered: None, dealing: Default::default() }
    }

    /// Deals the hands lowest card first, so that a hand of n cards comes once and not n! times.
    pub(super) fn expect_deal(&mut self, position: &Position) {
        self.dealing = position.sides.each_ref().map(|side| {
            (u32::from(side.hand_size.unwrap_or(0)).saturating_sub(side.hand.len()), None)
        });
    }

    /// The first draw that had no outcome in the script. What was played after it means nothing.
    pub(super) fn unanswered(&self) -> Option<Draw> {
        self.unanswered
    }

    fn answer(&mut self, draw: Draw) -> usize {
        if draw.among == draw.count {
            return 0;
        }
        let outcome = self.outcomes.split_off_first();
        self.unanswered = self.unanswered.or(outcome.is_none().then_some(draw));
        outcome.map_or(0, |&outcome| outcome.into())
    }
}

impl Chance for ScriptedLuck<'_> {
    fn pick(&mut self, seat: Seat, cards: CardSet) -> Card {
        let (to_deal, last) = self.dealing[seat];
        let cards = cards - cards.iter().take_while(|&card| Some(card) < last).collect::<CardSet>();
        let place = self.answer(Draw { among: cards.len(), count: to_deal.max(1) });
        let card = cards.iter().nth(place).expect("an outcome is one of the cards");
        self.dealing[seat] = if to_deal > 1 { (to_deal - 1, Some(card)) } else { (0, None) };
        card
    }

    fn coin(&mut self) -> Seat {
        let winner = Seat::BOTH[self.answer(Draw { among: 2, count: 1 })];
        self.log.0.borrow_mut().push(Happening::Toss(winner));
        winner
    }
}
