//! One matchup of Yomi, as the learner sees it.

use std::sync::OnceLock;

use yomi_engine::{Action, Game, Matchup, Position, Prompt, Rank, Seat, Silent};

use super::inputs::introduce;
use super::side::{Detail, SideInputs};
use super::words::has_twin;
use super::{Encoder, Lenders, Sight};
use crate::learn::{Arena, CRITIC_PREFIX, Layouts, Rival, Status};
use crate::net::{Decision, Inputs, Layout, Observation, Slot};
use crate::{Entrant, Fault, Luck, Stream};

const EVERYTHING: Detail =
    Detail { hand: true, exposed: true, discards: Rank::Two, last_reveal: true };

pub(crate) struct YomiArena {
    matchup: Matchup,
    /// Checked against the matchup.
    position: Option<Position>,
    /// The player of a side that does not learn.
    rivals: [Option<Entrant>; 2],
    /// The first of a rival, after which it is not asked again.
    pub(crate) fault: OnceLock<Fault>,
    encoders: [Encoder; 2],
    critic: CriticInputs,
}

/// Both hands, and all else that lasts until the combat cards are chosen. The value is what half
/// the units make of A's position less what the other half make of B's.
pub(super) struct CriticInputs {
    sides: [SideInputs; 2],
    bias: [Slot; 2],
    ranged: [Slot; 2],
    output: [Slot; 2],
}

impl CriticInputs {
    pub(super) fn new(matchup: &Matchup, lenders: &Lenders) -> (CriticInputs, Layout) {
        let (mut layout, prefix) = (Layout::borrowing(lenders.loans(matchup)), CRITIC_PREFIX);
        let [a, b] = Seat::BOTH.map(|seat| {
            if seat == Seat::B {
                layout.mirror();
            }
            let id = matchup.character(seat).id();
            layout.particularise([id, matchup.character(!seat).id()], has_twin);
            let bias = layout.slot(prefix, |terms| {
                introduce(terms, matchup, seat);
                // In a mirror match, a best response is better off than its opponent.
                terms.own("first", id, f32::from(seat == Seat::A));
            });
            (
                SideInputs::new(&mut layout, prefix, matchup, seat, EVERYTHING),
                bias,
                layout.slot(prefix, |terms| terms.own("ranged", id, 2.0)),
                layout.slot(prefix, |terms| terms.both("value", id, [1.0, -1.0][seat])),
            )
        });
        let (sides, bias, ranged, output) = ([a.0, b.0], [a.1, b.1], [a.2, b.2], [a.3, b.3]);
        (CriticInputs { sides, bias, ranged, output }, layout)
    }
}

impl Observation for (&CriticInputs, &Game<'_>) {
    #[inline(always)]
    fn inputs(&self, inputs: &mut impl Inputs) {
        let (CriticInputs { sides, bias, ranged, .. }, game) = self;
        for seat in Seat::BOTH {
            inputs.push(bias[seat]);
            inputs.push_if(game.view().is_some_and(|view| view.is_ranged()), ranged[seat]);
            sides[seat].push(game.player(seat), EVERYTHING, inputs);
        }
    }

    #[inline(always)]
    fn alternatives(&self, decision: &mut Decision) {
        let [a, b] = self.0.output;
        decision.offer(0, [0; 2], [a, b, Slot::NONE, Slot::NONE]);
    }
}

impl YomiArena {
    pub(crate) fn new(
        matchup: Matchup,
        lenders: &Lenders,
        position: Option<Position>,
        rivals: [Option<Entrant>; 2],
    ) -> (YomiArena, Layouts) {
        let [(a, layout_a), (b, layout_b)] =
            Seat::BOTH.map(|seat| Encoder::new(&matchup, lenders, seat));
        let (critic, critic_layout) = CriticInputs::new(&matchup, lenders);
        let (fault, encoders) = (OnceLock::new(), [a, b]);
        let arena = YomiArena { matchup, position, rivals, fault, encoders, critic };
        (arena, [layout_a, layout_b, critic_layout])
    }
}

/// What a finished match pays side A.
#[inline(always)]
pub(super) fn payoff(game: &Game) -> f32 {
    game.outcome().and_then(|outcome| outcome.winner).map_or(0.0, |seat| [1.0, -1.0][seat])
}

#[derive(Clone)]
pub(crate) struct Match<'m> {
    game: Game<'m>,
    luck: Luck,
}

impl Arena for YomiArena {
    type State<'a> = Match<'a>;

    fn deal(&self, stream: &mut Stream) -> Match<'_> {
        let mut luck = Luck::from_stream(stream);
        Match { game: luck.deal(&self.matchup, self.position.as_ref(), &mut Silent), luck }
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
    fn appraise(&self, state: &Self::State<'_>) -> impl Observation {
        (&self.critic, &state.game)
    }

    #[inline(always)]
    fn play(state: &mut Match, action: u8) {
        let action = Action::from_index(action.into()).unwrap_or(Action::PASS);
        (state.game.play(action, &mut state.luck, &mut Silent)).expect("the action was offered");
    }

    /// A whim is for one of the player's abilities, or for playing Aces.
    fn indulges(state: &Match, whim: u32, action: u8) -> bool {
        let (Some(view), Some(action)) = (state.game.view(), Action::from_index(action.into()))
        else {
            return false;
        };
        let character = view.player(view.seat()).character();
        let play = action.as_play().filter(|_| view.prompt().asks_for_a_move());
        match character.abilities().nth(whim as usize % (character.abilities().len() + 1)) {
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

    fn rival<'a>(&'a self, seat: Seat) -> Option<Rival<'a, Match<'a>>> {
        let mut player = self.rivals[seat].as_ref()?.player();
        Some(Box::new(move |state, stream| {
            let Some(view) = state.game.view() else { return 0 };
            if self.fault.get().is_none() {
                let action = player.choose(&view, stream);
                if view.legal().contains(action) {
                    return action.index() as u8;
                }
                self.fault.get_or_init(|| Fault::new(&mut *player, &view, action));
            }
            view.legal().iter().next().map_or(0, |action| action.index() as u8)
        }))
    }
}
