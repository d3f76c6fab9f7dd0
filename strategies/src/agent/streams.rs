//! The random streams of a match.
//!
//! They depend only on the run's seed, the two characters' ids and the match's number. Each side
//! has its own, so swapping the seats of two different characters mirrors the match.

use yomi_engine::internal::{CardSetExt, Processor};
use yomi_engine::{Card, CardSet, Chance, Game, Matchup, Position, Seat, Sink};
use yomi_trials::{Key, Stream};

/// Where the streams of every match of one matchup come from.
#[derive(Clone, Copy, Debug)]
pub struct Seeds([Key; 2]);

impl Seeds {
    /// The seeds of `matchup` in the run with this seed.
    pub fn new(seed: u64, matchup: &Matchup) -> Seeds {
        Seeds(Seat::BOTH.map(|seat| {
            let [own, other] = [seat, !seat].map(|seat| matchup.character(seat).id());
            let twin = if own == other { seat as u64 } else { 0 };
            Key::new(seed).with_text(own).with_text(other).with(twin)
        }))
    }

    /// The streams of match `number`.
    #[inline]
    pub fn for_match(&self, number: u64) -> Streams {
        let keys = self.0.map(|key| key.with(number));
        Streams {
            luck: Luck(keys.map(|key| key.with(0).stream())),
            strategy: keys.map(|key| key.with(1).stream()),
            number,
        }
    }
}

/// All the randomness of one match.
#[derive(Clone, Debug)]
pub struct Streams {
    /// The luck of the cards.
    pub luck: Luck,
    /// For each side's strategy.
    pub strategy: [Stream; 2],
    number: u64,
}

impl Streams {
    /// The number of their match.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Gives each seat the other's streams.
    #[must_use]
    pub fn swapped(mut self) -> Streams {
        self.luck.0.reverse();
        self.strategy.reverse();
        self
    }
}

/// Chance drawn from one stream for each side.
#[doc(alias("Rng", "chance_sampler"))]
#[derive(Clone, Debug)]
pub struct Luck([Stream; 2]);

impl Luck {
    /// Luck of its own, such as a search needs, seeded from `stream`.
    pub fn from_stream(stream: &mut Stream) -> Luck {
        Luck(Seat::BOTH.map(|_| Stream::new(stream.next_u64())))
    }

    /// A match from `position`, or else from the deal.
    ///
    /// # Panics
    /// If the position does not pass [`Position::check`] for this matchup.
    #[inline]
    pub fn deal<'m>(
        &mut self,
        matchup: &'m Matchup,
        position: Option<&Position>,
        sink: &mut impl Sink,
    ) -> Game<'m> {
        match position {
            Some(position) => Game::from_position(matchup, position, self, sink)
                .expect("the position has been checked"),
            None => Game::new(matchup, self, sink),
        }
    }

    #[inline(always)]
    pub(crate) fn pick_on(
        &mut self,
        processor: impl Processor,
        seat: Seat,
        cards: CardSet,
    ) -> Card {
        cards.select_on(
            processor,
            #[inline(always)]
            |count| self.0[seat].below(count),
        )
    }
}

impl Chance for Luck {
    #[inline(always)]
    fn pick(&mut self, seat: Seat, cards: CardSet) -> Card {
        cards.select(|count| self.0[seat].below(count)).expect("the engine offers a card")
    }

    fn coin(&mut self) -> Seat {
        loop {
            let [a, b] = self.0.each_mut().map(Stream::next_u64);
            if a != b {
                return if a < b { Seat::A } else { Seat::B };
            }
            // Equal streams would tie for ever.
            self.0[Seat::A].next_u64();
        }
    }
}

/// Luck for a deal that must come out the same every time.
pub fn fixed_luck() -> Luck {
    Luck::from_stream(&mut Stream::new(0))
}
