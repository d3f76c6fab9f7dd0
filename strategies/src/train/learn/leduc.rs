//! Leduc poker, as the learner sees it.

use yomi_engine::Seat;
use yomi_trials::Stream;

use super::{Environment, Layouts, Status};
use crate::features::OUTPUT_PREFIX;
use crate::nn::{Block, Inference, Inputs, Layout, Net, Observation, Odds, Slot, Weights};
use crate::solve::{Bet, GameState, Leduc, Turn};

/// The most chips that a hand can win.
const GREATEST_POT: f32 = 13.0;
/// How many numbers [`stage`] has.
const STAGES: usize = 6;

/// The slots of either seat's network. A hand is short enough to be played out, so there is no
/// critic, whose lag would keep the two sides circling.
pub(crate) struct LeducEnvironment {
    /// It is indexed by seat and rank, without and with a pair.
    private: Block,
    /// It is indexed by rank, and last for none.
    public: Block,
    /// It is indexed by round, place in it, and bet.
    bets: Block,
    /// It is indexed by bet.
    outputs: Block,
    /// It is indexed by the stages of both rounds, and bet. The cards reach an output only through
    /// the hidden units.
    answers: Block,
}

/// A number for the betting of one round: how often it was raised, and whether it began with a check.
fn stage(bets: &[Bet]) -> usize {
    let raises = bets.iter().filter(|&&bet| bet == Bet::Raise).count();
    2 * raises + usize::from(bets.first() == Some(&Bet::Call))
}

impl Observation for (&LeducEnvironment, Leduc) {
    fn inputs(&self, inputs: &mut impl Inputs) {
        let (slots, hand) = self;
        let (seat, public) = (to_bet(hand), hand.public_card().map_or(3, |card| card / 2));
        let rank = hand.private_card(seat).unwrap_or(0) / 2;
        inputs.push(slots.public.at(public));
        inputs.push(slots.private.at(6 * seat as u8 + 2 * rank + u8::from(rank == public)));
        for (round, bets) in hand.bets().into_iter().enumerate() {
            for (place, &bet) in bets.iter().enumerate() {
                inputs.push(slots.bets.at(12 * round + 3 * place + bet as usize));
            }
        }
    }

    fn alternatives(&self, decision: &mut Inference) {
        let (slots, hand) = self;
        let [first, second] = hand.bets().map(stage);
        let betting = (STAGES + 1) * first + if hand.round() == 0 { STAGES } else { second };
        decision.is_guess = true;
        for (action, &bet) in hand.legal().iter().enumerate() {
            let [output, answer] =
                [slots.outputs.at(bet as usize), slots.answers.at(3 * betting + bet as usize)];
            decision.offer(action, [bet as u8; 2], [output, answer, Slot::NONE, Slot::NONE]);
        }
    }
}

impl LeducEnvironment {
    pub(crate) fn new() -> (LeducEnvironment, Layouts) {
        let [(environment, a), (_, b)] = Seat::BOTH.map(LeducEnvironment::laid_out);
        (environment, [a, b, Layout::default()])
    }

    fn laid_out(seat: Seat) -> (LeducEnvironment, Layout) {
        let mut layout = Layout::default();
        let mut block = |part: &str, name: &str, len, share| {
            let prefix = format!("{part}/{}", seat.id());
            layout.block(&prefix, len, |terms, index| {
                terms.shared(format_args!("{name}{index}"), share)
            })
        };
        let environment = LeducEnvironment {
            private: block("poker", "private", 12, 8.0),
            public: block("poker", "public", 4, 8.0),
            bets: block("poker", "bet", 24, 8.0),
            outputs: block(OUTPUT_PREFIX, "bet", 3, 1.0),
            answers: block(OUTPUT_PREFIX, "answer", 3 * STAGES * (STAGES + 1), 1.0),
        };
        (environment, layout)
    }

    /// Gives the probability of each action of a hand.
    pub(crate) fn player(weights: &Weights) -> impl FnMut(&Leduc) -> Vec<f64> + use<> {
        let (environment, [a, b, _]) = LeducEnvironment::new();
        let (nets, mut decision) = ([a, b].map(|it| Net::of(&it, weights)), Inference::default());
        move |hand| {
            nets[to_bet(hand)].weigh(&(&environment, *hand), &mut decision);
            let odds = Odds::of(decision.alternatives());
            (0..hand.legal().len()).map(|bet| odds.probability(bet)).collect()
        }
    }
}

fn to_bet(hand: &Leduc) -> Seat {
    Seat::BOTH[hand.bets()[hand.round()].len() % 2]
}

fn deal_on((hand, luck): &mut (Leduc, Stream)) {
    while let Turn::Chance(cards) = hand.turn() {
        *hand = hand.after(luck.below(cards.len() as u32) as usize);
    }
}

impl Environment for LeducEnvironment {
    type State<'a> = (Leduc, Stream);

    fn deal(&self, stream: &mut Stream) -> (Leduc, Stream) {
        let mut state = (Leduc::default(), Stream::new(stream.next_u64()));
        deal_on(&mut state);
        state
    }

    fn status((hand, _): &Self::State<'_>) -> Status {
        match hand.turn() {
            Turn::Player { seat, .. } => Status::Open { seat, milestone: None },
            Turn::End(chips) => Status::Over(chips as f32 / GREATEST_POT),
            Turn::Chance(_) => unreachable!("cards are dealt as soon as they are due"),
        }
    }

    fn observe(&self, (hand, _): &Self::State<'_>) -> impl Observation {
        (self, *hand)
    }

    /// With no milestones, this is never asked.
    fn critic_input(&self, state: &Self::State<'_>) -> impl Observation {
        self.observe(state)
    }

    fn play(state: &mut Self::State<'_>, action: u8) {
        state.0 = state.0.after(action.into());
        deal_on(state);
    }
}
