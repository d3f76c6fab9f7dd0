//! Leduc poker, as the learner sees it.

use yomi_engine::Seat;
use yomi_trials::Stream;

use super::{Arena, CRITIC_PREFIX, Layouts, Status};
use crate::cfr::OUTPUT_PREFIX;
use crate::net::{Block, Decision, Inputs, Layout, Net, Observation, Odds, Slot, Weights};
use crate::solve::{GameState, Leduc, Turn};

/// The most chips that a hand can win.
const GREATEST_POT: f32 = 13.0;

pub(crate) struct LeducArena {
    policy: Slots,
    critic: Slots,
}

struct Slots {
    /// By seat and rank, without and with a pair.
    private: Block,
    /// By rank, and last for none.
    public: Block,
    /// By round, place in it, and bet.
    bets: Block,
    /// By bet; the critic has just the first.
    outputs: Block,
}

impl Slots {
    fn new(inputs: &str, outputs: &str) -> (Slots, Layout) {
        let mut layout = Layout::default();
        let mut block = |prefix, name: &str, len| {
            layout
                .block(prefix, len, |terms, index| terms.shared(format_args!("{name}{index}"), 8.0))
        };
        let (private, public) = (block(inputs, "private", 12), block(inputs, "public", 4));
        let bets = block(inputs, "bet", 24);
        let outputs = layout.block(outputs, 3, |terms, bet| terms.shared(bet, 1.0));
        (Slots { private, public, bets, outputs }, layout)
    }
}

/// A hand as one player sees it, or else as the critic does.
struct Sight<'a>(&'a Slots, Leduc, Option<Seat>);

impl Observation for Sight<'_> {
    fn inputs(&self, inputs: &mut impl Inputs) {
        let Sight(slots, hand, observer) = *self;
        let public = hand.public_card().map_or(3, |card| card / 2);
        inputs.push(slots.public.at(public));
        for seat in Seat::BOTH.into_iter().filter(|&seat| observer != Some(!seat)) {
            let rank = hand.private_card(seat).unwrap_or(0) / 2;
            inputs.push(slots.private.at(6 * seat as u8 + 2 * rank + u8::from(rank == public)));
        }
        for (round, bets) in hand.bets().into_iter().enumerate() {
            for (place, &bet) in bets.iter().enumerate() {
                inputs.push(slots.bets.at(12 * round + 3 * place + bet as usize));
            }
        }
    }

    fn alternatives(&self, decision: &mut Decision) {
        let Sight(slots, hand, observer) = *self;
        let alone = |output: usize| [slots.outputs.at(output), Slot::NONE, Slot::NONE, Slot::NONE];
        decision.is_guess = true;
        match observer {
            Some(_) => (0..)
                .zip(hand.legal())
                .for_each(|(it, &bet)| decision.offer(it, [bet as u8; 2], alone(bet as usize))),
            None => decision.offer(0, [0; 2], alone(0)),
        }
    }
}

impl LeducArena {
    pub(crate) fn new() -> (LeducArena, Layouts) {
        let (policy, layout) = Slots::new("poker", OUTPUT_PREFIX);
        let (critic, critic_layout) = Slots::new(CRITIC_PREFIX, CRITIC_PREFIX);
        (LeducArena { policy, critic }, [layout.clone(), layout, critic_layout])
    }

    /// Gives the probability of each action of a hand.
    pub(crate) fn player(weights: &Weights) -> impl FnMut(&Leduc) -> Vec<f64> + use<> {
        let (arena, [layout, ..]) = LeducArena::new();
        let (net, mut decision) = (Net::of(&layout, weights), Decision::default());
        move |hand| {
            net.weigh(&arena.observe(&(*hand, Stream::new(0))), &mut decision);
            let odds = Odds::of(decision.alternatives());
            (0..hand.legal().len()).map(|bet| odds.probability(bet)).collect()
        }
    }
}

fn deal_on((hand, luck): &mut (Leduc, Stream)) {
    while let Turn::Chance(cards) = hand.turn() {
        *hand = hand.after(luck.below(cards.len() as u32) as usize);
    }
}

impl Arena for LeducArena {
    type State<'a> = (Leduc, Stream);

    fn deal(&self, stream: &mut Stream) -> (Leduc, Stream) {
        let mut state = (Leduc::default(), Stream::new(stream.next_u64()));
        deal_on(&mut state);
        state
    }

    fn status((hand, _): &Self::State<'_>) -> Status {
        match hand.turn() {
            Turn::Player { seat, .. } => {
                Status::Open { seat, milestone: Some(hand.round() as u16) }
            }
            Turn::End(chips) => Status::Over(chips as f32 / GREATEST_POT),
            Turn::Chance(_) => unreachable!("cards are dealt as soon as they are due"),
        }
    }

    fn observe(&self, (hand, _): &Self::State<'_>) -> impl Observation {
        Sight(&self.policy, *hand, Some(Seat::BOTH[hand.bets()[hand.round()].len() % 2]))
    }

    fn appraise(&self, (hand, _): &Self::State<'_>) -> impl Observation {
        Sight(&self.critic, *hand, None)
    }

    fn play(state: &mut Self::State<'_>, action: u8) {
        state.0 = state.0.after(action.into());
        deal_on(state);
    }
}
