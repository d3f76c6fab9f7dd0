//! `ismcts:N`: information-set Monte Carlo tree search, with a tree for each observer.
//!
//! Each playout deals the unseen cards again. Both players choose by UCB1, each in a tree of what
//! they have seen, so that neither can answer a card that is still face down. Past the trees
//! they play as `heuristic` does. It shares no learning with `cfr`, which makes it an independent opponent.

use std::cmp::Reverse;

use tinyvec::ArrayVec;
use yomi_engine::{Action, Game, Matchup, Seat, Silent, View, Zone};
use yomi_trials::internal::is_stop_requested;
use yomi_trials::{Key, Stream};

use super::heuristic::Heuristic;
use crate::agent::{Luck, Strategy};
use crate::features::Suits;

pub(crate) const MAX_PLAYOUTS: u32 = 100_000;

/// The weight of the unknown in UCB1, for results from 0 to 1.
const CURIOSITY: f32 = 0.7;
/// The most decisions that a playout makes inside the trees.
const MAX_DEPTH: usize = 32;
/// Room in the table for each playout, which adds a node of a few edges to each tree.
const EDGES_PER_PLAYOUT: usize = 64;

/// An action at a node.
#[derive(Clone, Copy, Default)]
struct Edge {
    key: Option<Key>,
    visits: u32,
    /// How often it was legal when its node was reached.
    offers: u32,
    /// Two for each win of the player who chose it, and one for each draw.
    points: u32,
}

#[derive(Clone)]
pub(crate) struct Ismcts {
    playouts: u32,
    suits: [Suits; 2],
    /// Both trees, in one table with open addressing.
    edges: Vec<Edge>,
    used: usize,
}

impl Strategy for Ismcts {
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        self.edges.fill(Edge::default());
        self.used = 0;
        let mut luck = Luck::from_stream(stream);
        let roots = Seat::BOTH.map(|seat| Key::new(u64::from(seat == view.seat())));
        for _ in (0..self.playouts).take_while(|_| !is_stop_requested()) {
            self.play_out(view.sample(&mut luck), roots, &mut luck, stream);
        }
        let root = node(roots[view.seat()], view);
        let visits = |action: Action| {
            self.find(self.edge(root, view, action)).map_or(0, |place| self.edges[place].visits)
        };
        // Of the cards that share an edge, the first was the one tried.
        let tried = view.legal().iter().zip(view.legal().iter().map(visits));
        tried.min_by_key(|&(_, visits)| Reverse(visits)).map_or(Action::PASS, |(action, _)| action)
    }
}

impl Ismcts {
    pub(crate) fn new(playouts: u32, matchup: &Matchup) -> Ismcts {
        matchup.prepare_combos();
        let room = (playouts as usize * EDGES_PER_PLAYOUT).next_power_of_two().max(1024);
        Ismcts {
            playouts,
            suits: Seat::BOTH.map(|seat| Suits::new(matchup, seat)),
            edges: vec![Edge::default(); room],
            used: 0,
        }
    }

    fn play_out(
        &mut self,
        mut game: Game,
        mut paths: [Key; 2],
        luck: &mut Luck,
        stream: &mut Stream,
    ) {
        let (mut trail, mut depth) = ([(0, Seat::A); MAX_DEPTH], 0);
        let mut is_in_tree = [true; 2];
        while let Some(view) = game.view() {
            let seat = view.seat();
            let chosen = (is_in_tree[seat] && depth < MAX_DEPTH)
                .then(|| self.select(node(paths[seat], &view), &view, stream))
                .flatten();
            is_in_tree[seat] = chosen.is_some_and(|(_, place)| self.edges[place].visits > 0);
            let action =
                chosen.map_or_else(|| Heuristic.choose(&view, stream), |(action, _)| action);
            if let Some((_, place)) = chosen {
                (trail[depth], depth) = ((place, seat), depth + 1);
                paths[seat] = self.edge(node(paths[seat], &view), &view, action);
            }
            game.play(action, luck, &mut Silent).expect("the action was offered");
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        for &(place, seat) in &trail[..depth] {
            self.edges[place].visits += 1;
            self.edges[place].points += winner.map_or(1, |winner| 2 * u32::from(winner == seat));
        }
    }

    /// The most promising action at `node`, and the place of its edge. `None` if the table is full.
    fn select(&mut self, node: Key, view: &View, stream: &mut Stream) -> Option<(Action, usize)> {
        let (mut best, mut offered) = (None, ArrayVec::<[usize; 256]>::new());
        for action in view.legal().iter() {
            let place = self.find(self.edge(node, view, action))?;
            if offered.contains(&place) {
                continue;
            }
            offered.push(place);
            let Edge { visits, offers, points, .. } = &mut self.edges[place];
            *offers += 1;
            let promise = match *visits as f32 {
                0.0 => 100.0 + stream.below(1 << 10) as f32,
                visits => {
                    let doubt = (libm::logf(*offers as f32) / visits).sqrt();
                    *points as f32 / (2.0 * visits) + CURIOSITY * doubt
                }
            };
            if best.is_none_or(|(most, _)| promise > most) {
                best = Some((promise, (action, place)));
            }
        }
        best.map(|(_, chosen)| chosen)
    }

    /// Cards that nothing in the matchup tells apart share an edge.
    fn edge(&self, node: Key, view: &View, action: Action) -> Key {
        let Some(play) = action.as_play() else { return node.with(action.index() as u64) };
        let seat =
            if view.prompt().is_about_opposing_cards() { !view.owner() } else { view.owner() };
        let (card, player) = (play.card(), view.player(seat));
        let standing = [player.cards(Zone::Deck).contains(card), player.marked() == Some(card)];
        let class = node.with(self.suits[seat].class(card) as u64).with(play.face() as u64);
        class.with(2 * u64::from(standing[0]) + u64::from(standing[1]))
    }

    /// The place of an edge, which is added if it is new and there is room.
    fn find(&mut self, key: Key) -> Option<usize> {
        let mut place = key.bits() as usize % self.edges.len();
        while self.edges[place].key.is_some_and(|other| other != key) {
            place = (place + 1) % self.edges.len();
        }
        if self.edges[place].key.is_none() {
            if 4 * self.used >= 3 * self.edges.len() {
                return None;
            }
            (self.edges[place].key, self.used) = (Some(key), self.used + 1);
        }
        Some(place)
    }
}

/// A node is a player's own earlier choices, the question, and what the opponent has shown since.
fn node(path: Key, view: &View) -> Key {
    let foe = view.player(!view.seat());
    let shown = foe.combat_card().or(foe.committed().iter().next()).or(foe.last_reveal());
    let shown = shown.map_or(0, |play| 1 + 2 * play.rank().index() + play.face() as usize);
    let has_laid = foe.count(Zone::FaceDown).into();
    (path.with_text(view.prompt().describe()).with(view.round().into()))
        .with(shown as u64)
        .with(has_laid)
}
