//! What a strategy makes of a match, asked from outside it.

use yomi_engine::{Action, Game, Matchup, Seat, Silent, View};
use yomi_trials::Stream;

use super::forecast::Forecast;
use crate::agent::{Entrant, Luck, Needs, Strategy};
use crate::features::payoff;
use crate::nn::Inference;
use crate::policy::Policy;

/// One of yomi's own strategies in both seats of a matchup. It remembers nothing, and plays on copies.
pub struct Pundit {
    players: [Box<dyn Strategy>; 2],
    /// `None` unless the strategy has a critic.
    forecast: Option<Forecast>,
    room: Box<Inference>,
}

impl Pundit {
    pub(crate) fn new(
        entrants: [Entrant; 2],
        policy: Option<&Policy>,
        matchup: &Matchup,
    ) -> Pundit {
        let forecast = policy.and_then(|it| Forecast::new([it; 2], Seat::A, matchup));
        Pundit { players: entrants.map(|it| it.player()), forecast, room: Box::default() }
    }

    /// The chance of each action, by its index. A strategy that cannot say is asked so many `times`.
    pub fn odds(&mut self, view: &View, times: u32, stream: &mut Stream) -> [f64; Action::COUNT] {
        let (player, mut odds) = (&mut self.players[view.seat()], [0.0; Action::COUNT]);
        player.begin(0);
        let weights = player.probabilities(view).unwrap_or_else(|| match player.needs() {
            Needs::Actions => view.legal().iter().map(|action| (action, 1.0)).collect(),
            _ => (0..times).map(|_| (player.choose(view, stream), 1.0)).collect(),
        });
        let total: f64 = weights.iter().map(|it| it.1).sum();
        weights.into_iter().for_each(|(action, weight)| odds[action.index()] += weight);
        odds.map(|weight| weight / total)
    }

    /// One sample of what side A will be paid, from -1 to 1, with all the cards where they are. A
    /// network plays to the next combat cards, for its critic to judge. Others play to the end.
    pub fn value(&mut self, mut game: Game, stream: &mut Stream) -> f32 {
        if let Some(forecast) = &self.forecast {
            return forecast.roll_out(game, [None; 2], stream.next_u64(), &mut self.room);
        }
        let mut luck = Luck::from_stream(stream);
        while let Some(view) = game.view() {
            let action = self.players[view.seat()].choose(&view, stream);
            game.play(action, &mut luck, &mut Silent).expect("the action was offered");
        }
        payoff(&game)
    }
}
