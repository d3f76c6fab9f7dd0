//! Many matches of one matchup, each stopped at a decision of the caller's.

use yomi_sim::engine::{Action, Actions, Game, Matchup, Position, Seat, Silent};
use yomi_sim::strategies::{Seeds, Strategy, Streams, observation};

/// What never changes.
pub(crate) struct Setting {
    pub(crate) matchup: Matchup,
    pub(crate) position: Option<Position>,
}

/// A built-in strategy and its seat. It is told of no events, so one can play every match.
pub(crate) type Opponent = Option<(Seat, Box<dyn Strategy>)>;

pub(crate) struct Match<'m> {
    pub(crate) game: Game<'m>,
    streams: Streams,
}

/// What the caller is shown of each match.
pub(crate) struct Rows {
    pub(crate) observations: Vec<[u8; observation::LEN]>,
    pub(crate) masks: Vec<[u8; Action::COUNT]>,
    pub(crate) seats: Vec<u8>,
    pub(crate) rewards: Vec<[f32; 2]>,
    pub(crate) done: Vec<bool>,
    pub(crate) numbers: Vec<u64>,
}

impl<'m> Match<'m> {
    pub(crate) fn deal(
        setting: &'m Setting,
        seeds: &Seeds,
        number: u64,
        opponent: &mut Opponent,
    ) -> Self {
        let mut streams = seeds.for_match(number);
        let game = streams.luck.deal(&setting.matchup, setting.position.as_ref(), &mut Silent);
        let mut dealt = Match { game, streams };
        dealt.let_reply(opponent);
        dealt
    }

    pub(crate) fn number(&self) -> u64 {
        self.streams.number()
    }

    /// From a position, a match can end before the caller's first decision. It then takes a pass,
    /// so that its result is still reported.
    pub(crate) fn legal(&self) -> Actions {
        self.game.view().map_or(Action::PASS.into(), |view| *view.legal())
    }

    /// Plays one of [`Match::legal`] and the opponent's replies. Gives the rewards if that ends it.
    pub(crate) fn play(&mut self, action: Action, opponent: &mut Opponent) -> Option<[f32; 2]> {
        if self.game.play(action, &mut self.streams.luck, &mut Silent).is_ok() {
            self.let_reply(opponent);
        }
        Some(self.game.outcome()?.winner.map_or([0.0; 2], |it| [[1.0, -1.0], [-1.0, 1.0]][it]))
    }

    /// What the deciding one of `players` would do, with the stream that a run would give it.
    pub(crate) fn ask(&mut self, players: &mut [Box<dyn Strategy>; 2]) -> Action {
        self.game.view().map_or(Action::PASS, |view| {
            players[view.seat()].choose(&view, &mut self.streams.strategy[view.seat()])
        })
    }

    fn let_reply(&mut self, opponent: &mut Opponent) {
        let Some((seat, player)) = opponent else { return };
        while let Some(view) = self.game.view().filter(|view| view.seat() == *seat) {
            let action = player.choose(&view, &mut self.streams.strategy[*seat]);
            (self.game.play(action, &mut self.streams.luck, &mut Silent))
                .expect("a built-in strategy chooses a legal action");
        }
    }
}

impl Rows {
    pub(crate) fn with_capacity(matches: usize) -> Rows {
        Rows {
            observations: Vec::with_capacity(matches),
            masks: Vec::with_capacity(matches),
            seats: Vec::with_capacity(matches),
            rewards: Vec::with_capacity(matches),
            done: Vec::with_capacity(matches),
            numbers: Vec::with_capacity(matches),
        }
    }

    /// `rewards` are those of the match that has just ended in its place, if one has.
    pub(crate) fn push(&mut self, next: &Match, rewards: Option<[f32; 2]>, opponent: &Opponent) {
        let observation = self.observations.push_mut([0; observation::LEN]);
        let (mask, view) = (self.masks.push_mut([0; Action::COUNT]), next.game.view());
        match &view {
            Some(view) => {
                observation::observe(view, observation);
                observation::mask(view, mask);
            }
            None => mask[Action::PASS.index()] = 1,
        }
        let own = opponent.as_ref().map_or(Seat::A, |(seat, _)| !*seat);
        self.seats.push(view.map_or(own, |view| view.seat()) as u8);
        self.rewards.push(rewards.unwrap_or_default());
        self.done.push(rewards.is_some());
        self.numbers.push(next.number());
    }
}
