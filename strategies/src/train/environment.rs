//! One matchup of Yomi, as the learner sees it.

use yomi_engine::internal::{GameExt, Snapshot};
use yomi_engine::{Action, CardSet, Game, Matchup, Position, Prompt, Rank, Seat, Silent, View};
use yomi_trials::Stream;
use yomi_trials::internal::is_stop_requested;

use super::invented::pick;
use super::learn::{Environment, Layouts, Status};
use crate::agent::{Breakdown, Entrant, Luck, Respondent};
use crate::features::{CriticInputs, Encoder, Lenders, Sight, payoff};
use crate::nn::{Observation, Vector, Weights};

/// Where the matches of an environment start.
pub(crate) enum Start {
    /// At the deal, or in a position that has been checked against the matchup.
    Deal(Option<Box<Position>>),
    /// At the first combat card of a round, where each side holds one of these sets of unseen cards.
    Round(Box<Snapshot>, [Vec<CardSet>; 2]),
}

pub(crate) struct YomiEnvironment {
    matchup: Matchup,
    start: Start,
    /// The side that does not learn, and its player.
    opponent: Option<(Seat, Entrant)>,
    pub(crate) breakdown: Breakdown,
    encoders: [Encoder; 2],
    critic: CriticInputs,
}

impl YomiEnvironment {
    pub(crate) fn new(
        matchup: Matchup,
        lenders: &Lenders,
        start: Start,
        opponent: Option<(Seat, Entrant)>,
    ) -> (YomiEnvironment, Layouts) {
        let [(a, layout_a), (b, layout_b)] =
            Seat::BOTH.map(|seat| Encoder::new(&matchup, lenders, seat));
        let (critic, critic_layout) = CriticInputs::new(&matchup, lenders);
        let (breakdown, encoders) = (Breakdown::new(), [a, b]);
        let environment = YomiEnvironment { matchup, start, opponent, breakdown, encoders, critic };
        (environment, [layout_a, layout_b, critic_layout])
    }
}

/// Those of `weights` that these `layouts` read.
pub(super) fn rows_in_use<R: Copy + Into<Vector>>(
    weights: &Weights<R>,
    layouts: &Layouts,
) -> Weights {
    let mut used = Weights::default();
    for layout in layouts {
        layout.recipe(|name| {
            let row = weights.rows()[weights.find(name)? as usize];
            Some(used.find_or_add(name, || row.into()))
        });
    }
    used
}

#[derive(Clone)]
pub(crate) struct Match<'m> {
    game: Game<'m>,
    luck: Luck,
}

impl Environment for YomiEnvironment {
    type State<'a> = Match<'a>;

    fn deal(&self, stream: &mut Stream) -> Match<'_> {
        let mut luck = Luck::from_stream(stream);
        let game = match &self.start {
            Start::Deal(position) => luck.deal(&self.matchup, position.as_deref(), &mut Silent),
            Start::Round(snapshot, hands) => {
                let mut game = snapshot.resume(&self.matchup);
                for seat in Seat::BOTH {
                    game.suppose(seat, *pick(&hands[seat], stream), &mut luck);
                }
                game
            }
        };
        Match { game, luck }
    }

    #[inline(always)]
    fn status(state: &Match) -> Status {
        let Some(view) = state.game.view() else {
            return Status::Over(payoff(&state.game));
        };
        let milestone = (view.prompt() == Prompt::CombatCard).then_some(view.round());
        Status::Open { seat: view.seat(), milestone }
    }

    #[inline(always)]
    fn observe(&self, state: &Self::State<'_>) -> impl Observation {
        let view = state.game.view().expect("the match is not over");
        Sight { encoder: &self.encoders[view.seat()], view }
    }

    #[inline(always)]
    fn critic_input(&self, state: &Self::State<'_>) -> impl Observation {
        (&self.critic, &state.game)
    }

    #[inline(always)]
    fn play(state: &mut Match, action: u8) {
        let action = Action::from_index(action.into()).unwrap_or(Action::PASS);
        (state.game.play(action, &mut state.luck, &mut Silent)).expect("the action was offered");
    }

    /// A goal is to use one of the player's abilities, or to play Aces.
    fn serves_goal(state: &Match, goal: u32, action: u8) -> bool {
        let (Some(view), Some(action)) = (state.game.view(), Action::from_index(action.into()))
        else {
            return false;
        };
        let character = view.player(view.seat()).character();
        let play = action.as_play().filter(|_| view.prompt().asks_for_a_move());
        match character.abilities().nth(goal as usize % (character.abilities().len() + 1)) {
            Some((ability, _)) => {
                let is_asking =
                    view.ability() == Some(ability) && view.prompt() != Prompt::Reaction;
                view.ability_used_by(action) == Some(ability)
                    || play.is_some_and(|play| character.printed(play).ability == Some(ability))
                    || is_asking && action != Action::PASS
            }
            None => play.is_some_and(|play| play.rank() == Rank::Ace),
        }
    }

    fn opponent(&self) -> Option<Respondent<'_>> {
        let (seat, entrant) = self.opponent.as_ref()?;
        Some(Respondent::new(entrant, *seat, &self.breakdown))
    }

    fn view<'s>(state: &'s Self::State<'_>) -> Option<View<'s, 's>> {
        state.game.view()
    }

    /// An opponent who searches thinks less after a stop, and so is not itself.
    fn has_failed(&self) -> bool {
        self.breakdown.get().is_some() || self.opponent.is_some() && is_stop_requested()
    }
}
