//! The best combat card against a player whose way of choosing is known.

use std::sync::Arc;

use yomi_engine::internal::GameExt;
use yomi_engine::{Action, Game, Prompt, Seat, Sighting, View};
use yomi_trials::Stream;

use crate::agent::{Luck, Strategy};
use crate::nn::Inference;
use crate::search::belief::{Belief, Reading};
use crate::search::forecast::{Bias, CLASSES};
use crate::search::range::{ByClass, Hand, range, spread};

/// Samples of the opponent's hand, in each round.
const HANDS: usize = 2000;
/// Each heat says how many of the opponent's hands and cards the remaining classes meet, and how
/// many classes go on.
const HEATS: [(usize, usize); 3] = [(80, 6), (200, 3), (500, 1)];

/// A player who knows the opponent's network and is shown their bias, but not their cards. All but
/// its combat cards it plays as its own side's network does.
pub(super) struct Searcher {
    reading: Arc<Reading>,
    belief: Belief,
    /// The last round that it has answered, and its combat card there.
    found: Option<(u16, Action)>,
    room: Box<Inference>,
}

impl Searcher {
    pub(super) fn new(reading: &Arc<Reading>, seat: Seat) -> Searcher {
        let belief = Belief::new(reading.clone(), seat);
        Searcher { reading: reading.clone(), belief, found: None, room: Box::default() }
    }

    /// Finds its combat card against an opponent with this `bias`, in a view that the belief covers.
    pub(super) fn answer(
        &mut self,
        view: &View,
        bias: Option<Bias>,
        stream: &mut Stream,
    ) -> Option<Action> {
        let (card, _) = self.race(view, bias, stream);
        self.found = card.map(|card| (view.round(), card));
        card
    }

    /// The card that wins the heats, and what each class has scored in those that it ran.
    pub(super) fn race(
        &mut self,
        view: &View,
        bias: Option<Bias>,
        stream: &mut Stream,
    ) -> (Option<Action>, ByClass) {
        let (seat, matchup) = (view.seat(), view.matchup());
        self.belief.reach(view, stream);
        bias.into_iter().for_each(|bias| self.belief.expect(!seat, bias));
        let (world, forecast, room) =
            (self.belief.world(matchup), &self.reading.forecast, &mut *self.room);
        let unseen = self.belief.hands(matchup, !seat, HANDS, stream);
        let opposing = range(&world, !seat, &unseen, forecast, bias.as_ref(), stream, room);
        let hand = Hand::of(&world, seat, forecast, None, room);

        let (mut classes, mut totals) = (Vec::from_iter(hand.classes()), [0.0; CLASSES]);
        for (samples, survivors) in HEATS {
            let cards = (0..CLASSES)
                .flat_map(|class| opposing.iter().map(move |it| ((it, class), it.chances[class])));
            for theirs in spread(cards, samples, stream) {
                self.meet(world, seat, (&hand, &classes), theirs, stream, &mut totals);
            }
            classes.sort_by(|&one, &other| f32::total_cmp(&totals[other], &totals[one]));
            classes.truncate(survivors);
        }
        (hand.actions[classes[0]], totals)
    }

    /// Adds to `totals` what each of some classes of its hand gets against one opposing hand and
    /// class, all with the same luck.
    fn meet(
        &mut self,
        mut game: Game,
        seat: Seat,
        (hand, classes): (&Hand, &[usize]),
        (theirs, their_class): (&Hand, usize),
        stream: &mut Stream,
        totals: &mut ByClass,
    ) {
        game.suppose(!seat, theirs.unseen, &mut Luck::from_stream(stream));
        let (mut cards, seed) = ([theirs.actions[their_class]; 2], stream.next_u64());
        for &class in classes {
            cards[seat] = hand.actions[class];
            let value = self.reading.forecast.roll_out(game, cards, seed, &mut self.room);
            totals[class] += [value, -value][seat];
        }
    }
}

impl Strategy for Searcher {
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        match self.found {
            Some((round, card)) if round == view.round() && view.prompt() == Prompt::CombatCard => {
                card
            }
            _ => self.reading.forecast.choose(view, stream, &mut self.room),
        }
    }

    fn see(&mut self, sighting: Sighting) {
        self.belief.see(sighting);
    }

    fn remembers(&self) -> bool {
        true
    }
}
