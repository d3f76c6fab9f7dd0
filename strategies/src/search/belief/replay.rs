//! Playing a stretch of the record again with supposed hands, to see how likely that play was.
//!
//! The record has events and no choices. So the choices are found by trying them until the events
//! agree, which needs no code for any character. Cards that the record is about to name go first.

use std::cell::Cell;

use yomi_engine::{
    Action, Card, CardSet, Chance, Event, Game, Play, PlaySet, Prompt, Seat, Sink, View,
};
use yomi_trials::Stream;

use super::record::PublicEvent;
use super::{Manner, Reading};
use crate::nn::Inference;
use crate::search::forecast::Bias;

/// A replay gives up after trying so many actions, or so many in a row.
const MAX_TRIES: u32 = 400;
const MAX_DEPTH: u32 = 100;
/// The least chance that any choice is given, since nobody plays exactly as the network does.
const SURPRISE: f32 = 0.004;

/// The record from one round's combat cards to those of a later round.
#[derive(Clone, Debug)]
pub(super) struct Stretch {
    entries: Vec<PublicEvent>,
    /// For each place in it and each seat: the cards that are named next, and all that will be.
    named: Vec<[(PlaySet, CardSet); 2]>,
    /// The round that it leads to.
    end: u16,
    /// How many cards are drawn in it.
    pub(super) draws: usize,
}

impl Stretch {
    pub(super) fn new(entries: &[PublicEvent], end: u16) -> Stretch {
        let mut named = vec![[(PlaySet::EMPTY, CardSet::EMPTY); 2]; entries.len() + 1];
        for (place, entry) in entries.iter().enumerate().rev() {
            named[place] = named[place + 1];
            if let Some((seat, plays)) = entry.mention() {
                named[place][seat] = (plays, named[place][seat].1 | plays.cards());
            }
        }
        let draws = entries.iter().filter(|entry| matches!(entry, PublicEvent::Drew(_))).count();
        Stretch { entries: entries.to_vec(), named, end, draws }
    }
}

/// How far a replay has come.
#[derive(Clone, Copy, Default)]
struct Progress {
    place: usize,
    /// It is indexed by seat.
    draws: [u8; 2],
    has_strayed: bool,
}

/// The luck and the sink of a replay. It deals what the record and the guess say, and notes
/// whether the events are those of the record.
struct RecordedLuck<'s> {
    entries: &'s [PublicEvent],
    /// Indexed by seat, it holds the cards that are supposed to be drawn.
    draws: &'s [Vec<Card>; 2],
    coin: Seat,
    has_tossed: &'s Cell<bool>,
    progress: &'s Cell<Progress>,
}

impl RecordedLuck<'_> {
    fn coming(&self, seat: Seat) -> &[Card] {
        self.draws[seat].get(self.progress.get().draws[seat].into()..).unwrap_or_default()
    }
}

impl Chance for &RecordedLuck<'_> {
    fn pick(&mut self, seat: Seat, cards: CardSet) -> Card {
        let (place, coming) = (self.progress.get().place, self.coming(seat));
        let wanted = match self.entries.get(place).and_then(|entry| entry.mention()) {
            Some((_, named)) => (named.cards() & cards).first(),
            None => coming.iter().copied().find(|&card| cards.contains(card)),
        };
        let any = || cards.select(|count| Stream::new(cards.bits()).below(count));
        wanted.or_else(any).expect("the engine offers a card")
    }

    fn coin(&mut self) -> Seat {
        self.has_tossed.set(true);
        self.coin
    }
}

impl Sink for &RecordedLuck<'_> {
    const TIMED: bool = false;

    #[inline]
    fn record(&mut self, event: Event) {
        let Some(entry) = PublicEvent::of(event) else { return };
        let mut progress = self.progress.get();
        progress.has_strayed |= self.entries.get(progress.place) != Some(&entry);
        progress.place += 1;
        if let PublicEvent::Drew(seat) = entry {
            progress.draws[seat] = progress.draws[seat].saturating_add(1);
        }
        self.progress.set(progress);
    }
}

/// One replay, which judges the choices of `seat`.
pub(super) struct Replay<'r> {
    pub(super) reading: &'r Reading,
    pub(super) stretch: &'r Stretch,
    pub(super) draws: &'r [Vec<Card>; 2],
    pub(super) seat: Seat,
    /// The bias of the judged seat at its first combat card.
    pub(super) bias: Option<&'r Bias>,
    pub(super) room: &'r mut Inference,
}

impl Replay<'_> {
    /// The chance of that seat's choices from `game` on, or `None` if no choices give the record.
    pub(super) fn likelihood(&mut self, game: &Game) -> Option<f64> {
        let (has_tossed, progress) = (&Cell::new(false), &Cell::default());
        let (entries, draws) = (&self.stretch.entries[..], self.draws);
        let mut with = |coin| {
            progress.set(Progress::default());
            let script = RecordedLuck { entries, draws, coin, has_tossed, progress };
            self.follow(game, &script, &mut { MAX_TRIES }, 0)
        };
        with(Seat::A).or_else(|| has_tossed.get().then(|| with(Seat::B))?)
    }

    fn follow(
        &mut self,
        game: &Game,
        script: &RecordedLuck,
        tries: &mut u32,
        depth: u32,
    ) -> Option<f64> {
        let (view, progress) = (game.view()?, script.progress.get());
        if view.prompt() == Prompt::CombatCard && view.round() == self.stretch.end {
            return (progress.place == self.stretch.entries.len()).then_some(1.0);
        }
        let is_opposing = view.prompt().is_about_opposing_cards();
        let owner = if is_opposing { !view.owner() } else { view.owner() };
        let (next, later) = self.stretch.named[progress.place][owner];
        // A card that is taken unseen is named by the guess alone.
        let is_drawing = script.entries.get(progress.place) == Some(&PublicEvent::Drew(owner));
        let taken = script.coming(owner).first().copied().filter(|_| is_drawing);
        let legal = view.legal().plays();
        let likeliest = legal & taken.map_or(next, |card| CardSet::from(card).into());
        let (named, unnamed) = ((legal & later) - likeliest, legal - later - likeliest);
        let actions = |plays: PlaySet| plays.iter().map(Action::play);
        let order = actions(likeliest).chain(view.legal().others());
        for action in order.chain(actions(named)).chain(actions(unnamed)) {
            *tries = tries.checked_sub(1).filter(|_| depth < MAX_DEPTH)?;
            let mut after = *game;
            script.progress.set(progress);
            after.play(action, &mut { script }, &mut { script }).ok()?;
            if script.progress.get().has_strayed {
                continue;
            }
            let Some(rest) = self.follow(&after, script, tries, depth + 1) else { continue };
            let is_secret = action.as_play().is_some_and(|play| unnamed.contains(play));
            return Some(match view.seat() == self.seat && !is_secret {
                true => {
                    rest * f64::from(self.chance(&view, action, likeliest, progress.place == 0))
                }
                false => rest,
            });
        }
        None
    }

    /// The chance of `action`. Where several cards are picked, any of the `likeliest` could have
    /// come first. The bias holds only for the combat card of the stretch's first round.
    fn chance(
        &mut self,
        view: &View,
        action: Action,
        likeliest: PlaySet,
        is_first_round: bool,
    ) -> f32 {
        let (forecast, manner) = (&self.reading.forecast, self.reading.manners[self.seat]);
        let is_one_of_several =
            |play: &Play| !view.prompt().asks_for_a_move() && likeliest.contains(*play);
        let seen = action.as_play().map_or(PlaySet::EMPTY, |play| {
            if is_one_of_several(&play) { likeliest } else { play.into() }
        });
        let share = |offered: Action| match (offered.as_play(), manner) {
            (None, _) => f32::from(offered == action),
            (Some(play), Manner::Plain) => f32::from(seen.contains(play)),
            (Some(play), _) if !seen.cards().whole_ranks().contains(play.card()) => 0.0,
            (Some(play), Manner::Shuffling) => {
                let twins = forecast.twins(view, play.card());
                (twins & seen.with_face(play.face())).len() as f32 / twins.len() as f32
            }
        };
        let mix = forecast.mix(view, self.bias.filter(|_| is_first_round), self.room);
        let chance: f32 = mix.iter().map(|(offered, _, chance)| chance * share(offered)).sum();
        SURPRISE + (1.0 - SURPRISE) * chance
    }
}
