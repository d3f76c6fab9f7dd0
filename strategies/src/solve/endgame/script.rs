//! One step of the engine, with chance that follows a script and notes where the script ran out.

use std::cell::RefCell;

use yomi_engine::{Action, Card, CardSet, Chance, Event, Game, Matchup, Position, Seat, Sink};

use crate::agent::Luck;

/// What runs the engine to its next stop.
#[derive(Clone, Copy)]
pub(super) enum Impulse<'s, 'm> {
    /// The position has been checked.
    Deal(&'m Matchup, &'s Position),
    /// The action is legal.
    Play(&'s Game<'m>, Action),
}

/// Where a step's luck comes from.
pub(super) enum Fortune<'f> {
    /// The outcomes of its first so many draws.
    Scripted(&'f [u8]),
    Seeded(&'f mut Luck),
}

/// What a step has brought.
#[derive(Default)]
pub(super) struct Tidings {
    pub(super) happenings: Vec<Happening>,
    pub(super) wants_position: bool,
    /// That of the last round that began in the step, if it is wanted.
    pub(super) position: Option<Position>,
}

/// Takes a step and adds to `tidings`, unless the script runs out first.
pub(super) fn step<'m>(
    impulse: Impulse<'_, 'm>,
    fortune: Fortune,
    tidings: Tidings,
) -> Result<(Game<'m>, Tidings), Draw> {
    let tidings = RefCell::new(tidings);
    let (log, dealing) = (Log(&tidings), Default::default());
    let mut luck = ScriptedLuck { fortune, log, unanswered: None, dealing };
    let game = match impulse {
        Impulse::Deal(matchup, position) => {
            luck.expect_deal(position);
            Game::from_position(matchup, position, &mut luck, &mut { log })
                .expect("the position was checked")
        }
        Impulse::Play(&(mut game), action) => {
            game.play(action, &mut luck, &mut { log }).expect("the action was offered");
            game
        }
    };
    luck.unanswered.map_or_else(|| Ok((game, tidings.take())), Err)
}

/// Something that at least one player sees.
#[derive(Clone, Copy, Debug)]
pub(super) enum Happening {
    Event(Event),
    /// The coin of R5.6, which the engine tosses without an event.
    Toss(Seat),
}

/// Shared by chance and the sink, to keep tosses and events in order.
#[derive(Clone, Copy)]
struct Log<'a>(&'a RefCell<Tidings>);

impl Sink for Log<'_> {
    fn record(&mut self, event: Event) {
        self.0.borrow_mut().happenings.push(Happening::Event(event));
    }

    fn position(&mut self, position: impl FnOnce() -> Position) {
        let mut tidings = self.0.borrow_mut();
        tidings.position = tidings.wants_position.then(position);
    }
}

/// A turn of chance: which of `among` things is the lowest of `count` that are taken at random.
#[derive(Clone, Copy, Debug)]
pub(super) struct Draw {
    among: u32,
    count: u32,
}

impl Draw {
    pub(super) const COIN: Draw = Draw { among: 2, count: 1 };

    pub(super) fn outcomes(self) -> usize {
        (self.among - self.count + 1) as usize
    }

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

struct ScriptedLuck<'f, 'a> {
    fortune: Fortune<'f>,
    log: Log<'a>,
    /// The first draw that had no outcome in the script. What was played after it means nothing.
    unanswered: Option<Draw>,
    /// Indexed by seat, it holds how many cards of the hand are still to be dealt, and the last one
    /// that was.
    dealing: [(u32, Option<Card>); 2],
}

impl ScriptedLuck<'_, '_> {
    /// Deals the hands lowest card first, so that a hand of n cards comes once and not n! times.
    fn expect_deal(&mut self, position: &Position) {
        self.dealing = position.sides.each_ref().map(|side| {
            (u32::from(side.hand_size.unwrap_or(0)).saturating_sub(side.hand.len()), None)
        });
    }

    fn answer(&mut self, draw: Draw) -> usize {
        if draw.among == draw.count {
            return 0;
        }
        let Fortune::Scripted(outcomes) = &mut self.fortune else { return 0 };
        let outcome = outcomes.split_off_first();
        self.unanswered = self.unanswered.or(outcome.is_none().then_some(draw));
        outcome.map_or(0, |&outcome| outcome.into())
    }
}

impl Chance for ScriptedLuck<'_, '_> {
    fn pick(&mut self, seat: Seat, cards: CardSet) -> Card {
        if let Fortune::Seeded(luck) = &mut self.fortune {
            return luck.pick(seat, cards);
        }
        let (to_deal, last) = self.dealing[seat];
        let cards = cards - cards.iter().take_while(|&card| Some(card) < last).collect::<CardSet>();
        let place = self.answer(Draw { among: cards.len(), count: to_deal.max(1) });
        let card = cards.iter().nth(place).expect("an outcome is one of the cards");
        self.dealing[seat] = if to_deal > 1 { (to_deal - 1, Some(card)) } else { (0, None) };
        card
    }

    fn coin(&mut self) -> Seat {
        let winner = match &mut self.fortune {
            Fortune::Seeded(luck) => luck.coin(),
            Fortune::Scripted(_) => Seat::BOTH[self.answer(Draw::COIN)],
        };
        self.log.0.borrow_mut().happenings.push(Happening::Toss(winner));
        winner
    }
}
