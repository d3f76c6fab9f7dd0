//! Both sides' networks and a critic, for a player that looks ahead.

use yomi_engine::{Action, Card, CardSet, Game, Matchup, Play, Prompt, Seat, Silent, View, Zone};
use yomi_trials::Stream;

use crate::agent::{Luck, Respondent};
use crate::features::{CriticInputs, Encoder, Lenders, Sight, payoff};
use crate::nn::{Alternative, Inference, Net, Odds, Vector, Weights, squashed};
use crate::policy::{Policy, lenders};

/// A combat card's *class* is its rank and face. This is more than there are, to suit vectors.
pub(crate) const CLASSES: usize = 32;

/// What the odds of each class of combat card are multiplied by.
pub(crate) type Bias = [f32; CLASSES];

pub(crate) const NO_BIAS: Bias = [1.0; CLASSES];

/// A bias can raise no card that has no chance at all, so at a combat card each has this much.
const LEAST_CHANCE: f32 = 1e-4;
/// It has this much where the network's mix is little guide.
const LEAST_CHANCE_NEAR_END: f32 = 0.03;

/// Whether a deck is about to run out. Training has hardly seen that, so a solve trusts neither the
/// critic nor the network's mix there.
#[inline]
pub(crate) fn is_near_end(deck: impl Fn(Seat) -> u32) -> bool {
    Seat::BOTH.into_iter().any(|seat| deck(seat) <= 3)
}

/// The chance of each alternative of a decision.
pub(crate) struct Mix<'d> {
    alternatives: &'d [Alternative],
    odds: Odds<'d>,
    bias: Option<&'d Bias>,
    least: f32,
    total: f32,
}

impl Mix<'_> {
    fn weight(&self, index: usize) -> f32 {
        let chance = self.odds.probability(index) as f32;
        let class = usize::from(self.alternatives[index].class) % CLASSES;
        self.bias.map_or(chance, |bias| chance.max(self.least) * bias[class])
    }

    /// Each action with its class and its chance. A card stands for its [twins](Forecast::twins).
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Action, usize, f32)> {
        self.alternatives.iter().enumerate().map(|(index, it)| {
            (action_of(it), usize::from(it.class) % CLASSES, self.weight(index) / self.total)
        })
    }
}

fn action_of(alternative: &Alternative) -> Action {
    Action::from_index(alternative.action.into()).unwrap_or(Action::PASS)
}

/// The luck and the players' random numbers of a line of play.
struct Dice {
    luck: Luck,
    rngs: [Stream; 2],
}

impl Dice {
    #[inline(always)]
    fn new(seed: u64) -> Dice {
        let mut stream = Stream::new(seed);
        let luck = Luck::from_stream(&mut stream);
        Dice { luck, rngs: Seat::BOTH.map(|_| Stream::new(stream.next_u64())) }
    }
}

/// For each seat, the player who is asked in place of the network, if there is one.
pub(crate) type Outsiders<'r> = [Option<&'r Respondent<'r>>; 2];

pub(crate) struct Forecast {
    players: [(Encoder, Net); 2],
    critic: (CriticInputs, Net),
}

impl Forecast {
    /// `None` unless each seat's policy is a network. The critic is that of the seat `judge`.
    pub(crate) fn new(policies: [&Policy; 2], judge: Seat, matchup: &Matchup) -> Option<Forecast> {
        let weights = [policies[0].network()?, policies[1].network()?];
        let lenders = policies.map(|policy| lenders(policy.training(), matchup));
        Some(Forecast::of_weights(weights, lenders.each_ref(), judge, matchup))
    }

    pub(crate) fn of_weights<R: Copy + Into<Vector>>(
        weights: [&Weights<R>; 2],
        lenders: [&Lenders; 2],
        judge: Seat,
        matchup: &Matchup,
    ) -> Forecast {
        let players = Seat::BOTH.map(|seat| {
            let (encoder, layout) = Encoder::new(matchup, lenders[seat], seat);
            (encoder, Net::of(&layout, weights[seat]))
        });
        let (inputs, layout) = CriticInputs::new(matchup, lenders[judge]);
        Forecast { players, critic: (inputs, Net::of(&layout, weights[judge])) }
    }

    #[inline]
    fn weigh<'d>(&self, view: &View, room: &'d mut Inference) -> &'d [Alternative] {
        let (encoder, net) = &self.players[view.seat()];
        net.weigh(&Sight { encoder, view: *view }, room);
        room.alternatives()
    }

    /// How the deciding player's network mixes, with `bias` if this is a combat card.
    pub(crate) fn mix<'d>(
        &self,
        view: &View,
        bias: Option<&'d Bias>,
        room: &'d mut Inference,
    ) -> Mix<'d> {
        let alternatives = self.weigh(view, room);
        let bias = bias.filter(|_| view.prompt() == Prompt::CombatCard);
        let odds = Odds::of(alternatives);
        let mut mix = Mix { alternatives, odds, bias, least: LEAST_CHANCE, total: 1.0 };
        if bias.is_some() {
            if is_near_end(|seat| view.player(seat).count(Zone::Deck)) {
                mix.least = LEAST_CHANCE_NEAR_END;
            }
            mix.total = (0..alternatives.len()).map(|it| mix.weight(it)).sum();
        }
        mix
    }

    /// The network's choice, as `cfr` makes it.
    #[inline]
    pub(crate) fn choose(&self, view: &View, rngs: &mut Stream, room: &mut Inference) -> Action {
        let alternatives = self.weigh(view, room);
        action_of(&alternatives[Odds::of(alternatives).sample(rngs)])
    }

    /// The legal cards that the network does not tell from `card`, itself included.
    pub(crate) fn twins(&self, view: &View, card: Card) -> CardSet {
        self.players[view.seat()].0.outputs.twins(view, card)
    }

    /// `action`, and those that do the same with a twin of its card.
    pub(crate) fn equals(
        &self,
        view: &View,
        action: Action,
    ) -> impl Iterator<Item = Action> + use<> {
        let play = action.as_play().map(|play| (self.twins(view, play.card()), play.face()));
        let plays = play.into_iter().flat_map(|(twins, face)| {
            twins.iter().map(move |card| Action::play(Play::new(card, face)))
        });
        plays.chain(play.is_none().then_some(action))
    }

    /// What the critic expects side A to be paid, from -1 to 1. `game` is over, or stands at the
    /// first combat card of a round.
    #[inline]
    pub(crate) fn value(&self, game: &Game, room: &mut Inference) -> f32 {
        match game.view() {
            Some(_) => squashed(self.critic.1.value(&(&self.critic.0, game), room)),
            None => payoff(game),
        }
    }

    /// The value after this round, in which the networks make every choice but for the combat
    /// `cards` that are given. Like seeds give like luck.
    pub(crate) fn roll_out(
        &self,
        mut game: Game,
        cards: [Option<Action>; 2],
        seed: u64,
        room: &mut Inference,
    ) -> f32 {
        let round = game.round();
        self.play_past(&mut game, round, cards, seed, room);
        self.judge(game, seed, room)
    }

    /// The [value](Forecast::value) of `game`, or its result if a deck is about to run out.
    #[inline]
    pub(crate) fn judge(&self, game: Game, seed: u64, room: &mut Inference) -> f32 {
        match is_near_end(|seat| game.player(seat).count(Zone::Deck)) {
            true => self.play_out(game, seed, room),
            false => self.value(&game, room),
        }
    }

    /// What side A is paid when the networks play `game` to its end. Its luck is other than that
    /// of a round that was played with the same `seed`.
    pub(crate) fn play_out(&self, mut game: Game, seed: u64, room: &mut Inference) -> f32 {
        self.play_past(&mut game, u16::MAX, [None; 2], !seed, room);
        payoff(&game)
    }

    /// Plays as [`Forecast::roll_out`] does, to the first combat card of a round after `round`.
    pub(crate) fn play_past(
        &self,
        game: &mut Game,
        round: u16,
        cards: [Option<Action>; 2],
        seed: u64,
        room: &mut Inference,
    ) {
        self.advance(game, round, cards, [false; 2], &mut Dice::new(seed), room);
    }

    /// As [`Forecast::play_past`], with `outsiders` making their sides' choices.
    pub(crate) async fn play_past_with(
        &self,
        outsiders: Outsiders<'_>,
        game: &mut Game<'_>,
        round: u16,
        cards: [Option<Action>; 2],
        seed: u64,
        room: &mut Inference,
    ) {
        let (mut dice, is_outside) = (Dice::new(seed), outsiders.map(|it| it.is_some()));
        while let Some(seat) = self.advance(game, round, cards, is_outside, &mut dice, room) {
            let (outsider, view) = outsiders[seat].zip(game.view()).expect("it is to play");
            let action = outsider.choose(None, &view, &mut dice.rngs[seat]).await;
            game.play(action, &mut dice.luck, &mut Silent).expect("the action is legal");
        }
    }

    /// Plays past `round`, unless a side that `is_outside` has to choose first. It gives that side.
    #[inline(always)]
    fn advance(
        &self,
        game: &mut Game,
        round: u16,
        cards: [Option<Action>; 2],
        is_outside: [bool; 2],
        Dice { luck, rngs }: &mut Dice,
        room: &mut Inference,
    ) -> Option<Seat> {
        loop {
            let view = game.view()?;
            let is_combat_card = view.prompt() == Prompt::CombatCard;
            if is_combat_card && view.round() > round {
                return None;
            }
            let action = match cards[view.owner()].filter(|_| is_combat_card) {
                Some(given) => given,
                None if is_outside[view.seat()] => return Some(view.seat()),
                None => self.choose(&view, &mut rngs[view.seat()], room),
            };
            game.play(action, luck, &mut Silent).expect("the action was offered");
        }
    }
}
