//! The best combat card against a player whose way of choosing is known.

use std::sync::Arc;

use yomi_engine::internal::GameExt;
use yomi_engine::{Action, CardSet, Game, Prompt, Seat, Sighting, View};
use yomi_trials::Stream;

use crate::agent::{Luck, Respondent, Strategy, drive, side_by_side};
use crate::nn::Inference;
use crate::search::belief::{Belief, Reading};
use crate::search::forecast::{Bias, CLASSES, Forecast};
use crate::search::range::{ByClass, Hand, range, spread, turn_of};

/// Samples of the opponent's hand, in each round.
const HANDS: usize = 2000;
/// Each heat says how many of the opponent's hands and cards the remaining classes meet, and how
/// many classes go on.
const HEATS: [(usize, usize); 3] = [(80, 6), (200, 3), (500, 1)];

/// What a searcher knows of how its opponent chooses.
#[derive(Clone, Copy)]
pub(super) enum Victim<'v> {
    /// By the network, with this round's bias if they solve their rounds.
    Network(Option<Bias>),
    /// Only what they answer when asked. Their earlier rounds are read as if a network had played.
    Outsider(&'v Respondent<'v>),
}

/// A player who knows how the opponent chooses, but not their cards. All but its combat cards it
/// plays as its own side's network does.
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

    /// Finds its combat card against `victim`, in a view that the belief covers.
    pub(super) fn answer(
        &mut self,
        view: &View,
        victim: Victim,
        stream: &mut Stream,
    ) -> Option<Action> {
        let (card, _) = self.race(view, victim, stream);
        self.found = card.map(|card| (view.round(), card));
        card
    }

    /// The card that wins the heats, and what each class has scored in those that it ran.
    pub(super) fn race(
        &mut self,
        view: &View,
        victim: Victim,
        stream: &mut Stream,
    ) -> (Option<Action>, ByClass) {
        let (seat, matchup) = (view.seat(), view.matchup());
        self.belief.reach(view, stream);
        if let Victim::Network(Some(bias)) = victim {
            self.belief.expect(!seat, bias);
        }
        let (world, forecast, room) =
            (self.belief.world(matchup), &self.reading.forecast, &mut *self.room);
        let unseen = self.belief.hands(matchup, !seat, HANDS, stream);
        let opposing = match victim {
            Victim::Network(bias) => {
                range(&world, !seat, &unseen, forecast, bias.as_ref(), stream, room)
            }
            Victim::Outsider(_) => Vec::new(),
        };
        let hand = Hand::of(&world, seat, forecast, None, room);

        let (mut classes, mut totals) = (Vec::from_iter(hand.classes()), [0.0; CLASSES]);
        for (samples, survivors) in HEATS {
            let heat = Heat { forecast, world, seat, hand: &hand, classes: &classes };
            let scores = match victim {
                Victim::Network(_) => {
                    let cards = (0..CLASSES).flat_map(|class| {
                        opposing.iter().map(move |it| ((it, class), it.chances[class]))
                    });
                    let cards = spread(cards, samples, stream);
                    let meet = |(theirs, class): (&Hand, usize)| {
                        let (game, seed) = heat.deal(theirs.unseen, stream);
                        heat.meet(game, theirs.actions[class], seed, room)
                    };
                    cards.into_iter().map(meet).collect()
                }
                Victim::Outsider(outsider) => {
                    let hands = spread(unseen.iter().map(|&it| (it, 1.0)), samples, stream);
                    let meetings = hands.into_iter().map(|theirs| {
                        let (game, seed) = heat.deal(theirs, stream);
                        heat.ask(game, outsider, seed)
                    });
                    drive([outsider], side_by_side(meetings))
                }
            };
            for score in scores {
                classes
                    .iter()
                    .for_each(|&class| totals[class] += [score[class], -score[class]][seat]);
            }
            classes.sort_by(|&one, &other| f32::total_cmp(&totals[other], &totals[one]));
            classes.truncate(survivors);
        }
        (hand.actions[classes[0]], totals)
    }
}

/// Some classes of the searcher's hand, which meet the same opposing hands with the same luck.
struct Heat<'h> {
    forecast: &'h Forecast,
    world: Game<'h>,
    seat: Seat,
    hand: &'h Hand,
    classes: &'h [usize],
}

impl<'h> Heat<'h> {
    /// The round in which the opponent holds these `unseen` cards, and the seed of its luck.
    fn deal(&self, unseen: CardSet, stream: &mut Stream) -> (Game<'h>, u64) {
        let mut game = self.world;
        game.suppose(!self.seat, unseen, &mut Luck::from_stream(stream));
        (game, stream.next_u64())
    }

    fn cards(&self, class: usize, theirs: Option<Action>) -> [Option<Action>; 2] {
        Seat::BOTH.map(|seat| if seat == self.seat { self.hand.actions[class] } else { theirs })
    }

    /// Side A's value when each class meets `theirs`.
    fn meet(&self, game: Game, theirs: Option<Action>, seed: u64, room: &mut Inference) -> ByClass {
        let mut values = [0.0; CLASSES];
        for &class in self.classes {
            values[class] = self.forecast.roll_out(game, self.cards(class, theirs), seed, room);
        }
        values
    }

    /// The same, when `outsider` chooses the opposing card and plays the rest of the round.
    async fn ask(&self, game: Game<'h>, outsider: &Respondent<'_>, seed: u64) -> ByClass {
        let (asked, mut theirs) = (turn_of(outsider.seat, game), None);
        if let Some(view) = asked.as_ref().and_then(Game::view) {
            theirs = Some(outsider.choose(None, &view, &mut Stream::new(!seed)).await);
        }
        let outsiders = Seat::BOTH.map(|seat| (seat == outsider.seat).then_some(outsider));
        let (mut values, room) = ([0.0; CLASSES], &mut Inference::default());
        for &class in self.classes {
            let (mut after, cards) = (game, self.cards(class, theirs));
            self.forecast
                .play_past_with(outsiders, &mut after, game.round(), cards, seed, room)
                .await;
            values[class] = self.forecast.judge(after, seed, room);
        }
        values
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
