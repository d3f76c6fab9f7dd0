//! What a rating finds out about one character.

use serde::{Deserialize, Serialize};
use yomi_engine::{Ability, Character, Play, Seat};
use yomi_trials::Interval;

use super::{ChartCell, Contender, MatchupChart};
use crate::plan::Fighter;
use crate::stats::{Fate, Situation, Tally, all_plays};

/// A move or an ability that is used less often in a match counts as never used. The players try
/// everything now and then.
const RARE: f64 = 0.02;
/// A move crowds the others out if it has this share of the combat cards, or that of the damage.
const MOST_COMBATS: f64 = 1.0 / 3.0;
const MOST_DAMAGE: f64 = 0.5;
/// An ability crowds out the moves of its card if it is used so many times as often.
const MOST_USES: f64 = 10.0;

/// What side A did in some matches.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Usage {
    matches: u64,
    /// For each of [`all_plays`]: its reveals, its hits and its damage.
    plays: Vec<[u64; 3]>,
    /// The uses of each of the character's abilities.
    abilities: Vec<u64>,
}

impl Usage {
    pub(crate) fn of(character: &Character, tally: &Tally) -> Usage {
        let side = &tally.sides()[Seat::A];
        let of_play = |play: Play| {
            let reveals =
                Situation::ALL.map(|it| Fate::ALL.map(|fate| side.combats(it, Some(play), fate)));
            let counts = side.moves[play.index()];
            [reveals.as_flattened().iter().sum(), counts.hits, counts.damage]
        };
        Usage {
            matches: tally.outcomes().matches(),
            plays: all_plays().map(of_play).collect(),
            abilities: character.abilities().map(|it| side.of_ability(it.0).uses).collect(),
        }
    }

    /// The three counts of the plays that are `wanted`, for each match.
    fn per_match(&self, wanted: impl Fn(Play) -> bool) -> [f64; 3] {
        let own = Vec::from_iter(all_plays().zip(&self.plays).filter(|it| wanted(it.0)));
        [0, 1, 2]
            .map(|count| own.iter().map(|it| it.1[count]).sum::<u64>() as f64 / self.matches as f64)
    }

    /// Each of the character's moves, whatever its suit.
    pub(crate) fn moves(&self, character: &Character) -> Vec<MoveUse> {
        let class =
            |play: Play| (play.rank(), character.move_name(play), character.printed(play).kind);
        let ([combats, _, damage], mut moves) = (self.per_match(|_| true), Vec::<MoveUse>::new());
        for play in all_plays().filter(|it| !it.card().is_joker()) {
            if moves.iter().all(|it| class(it.play) != class(play)) {
                let [reveals, hits, dealt] = self.per_match(|it| class(it) == class(play));
                let (combats, damage) = (reveals / combats, dealt / damage.max(f64::MIN_POSITIVE));
                moves.push(MoveUse { play, uses: reveals.max(hits), combats, damage });
            }
        }
        moves.sort_by_key(|it| it.play.rank());
        moves
    }

    /// Each of the character's abilities, with no worth yet.
    pub(crate) fn abilities(&self, character: &Character) -> Vec<AbilityUse> {
        let of_card = |rank| {
            let [reveals, hits, _] = self.per_match(|play| play.rank() == rank);
            reveals.max(hits)
        };
        (character.abilities().zip(&self.abilities))
            .map(|((ability, rank), &uses)| AbilityUse {
                ability,
                uses: uses as f64 / self.matches as f64,
                card_uses: rank.map(of_card),
                worth: None,
            })
            .collect()
    }
}

/// How much one move is used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveUse {
    pub(crate) play: Play,
    /// Its reveals in a match, or its hits if those are more.
    pub(crate) uses: f64,
    /// Its share of the combat cards, and of the damage of all moves.
    pub(crate) combats: f64,
    pub(crate) damage: f64,
}

impl MoveUse {
    pub(crate) fn is_unused(&self) -> bool {
        self.uses < RARE
    }

    pub(crate) fn is_overused(&self) -> bool {
        self.combats >= MOST_COMBATS || self.damage >= MOST_DAMAGE
    }
}

/// How much one ability is used in a match, and what it is worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AbilityUse {
    pub(crate) ability: Ability,
    pub(crate) uses: f64,
    /// How often its card is played as a move, if it is on one.
    pub(crate) card_uses: Option<f64>,
    /// The win rate that is lost without it. `None` if the character cannot do without.
    pub(crate) worth: Option<Interval>,
}

impl AbilityUse {
    /// One that only ever modifies something may be worth much with no use counted.
    pub(crate) fn is_unused(&self) -> bool {
        self.uses < RARE && self.worth.is_none_or(|it| it.contains(0.0))
    }

    pub(crate) fn is_overused(&self) -> bool {
        self.uses >= 0.5 && self.card_uses.is_some_and(|it| self.uses >= MOST_USES * it)
    }
}

/// How one character fares against the others, once all have adapted to it.
#[derive(Debug)]
pub(crate) struct CharacterRating {
    pub(crate) fighter: Fighter,
    pub(crate) matchups: Vec<(Fighter, Interval)>,
    pub(crate) overall: Interval,
    /// The matches of training so far, over all the trainings, and the win rate then.
    pub(crate) history: Vec<(u64, f64)>,
    pub(crate) trainings: usize,
    pub(crate) is_settled: bool,
    /// How the opponents fare against each other.
    pub(crate) field: MatchupChart,
    /// `None` if no life total makes it even.
    pub(crate) even_life: Option<u16>,
    pub(crate) moves: Vec<MoveUse>,
    pub(crate) abilities: Vec<AbilityUse>,
}

impl CharacterRating {
    /// How far the last stage of training moved its win rate.
    pub(crate) fn drift(&self) -> f64 {
        self.history.last_chunk().map_or(0.0, |[before, last]| (last.1 - before.1).abs())
    }

    /// One of its win rates, and the ends of an interval that also allows for the training to be
    /// unfinished: another seed may stop a stage sooner or later.
    pub(crate) fn bounds(&self, rate: Interval) -> [f64; 3] {
        [rate.rate(), rate.low() - self.drift(), rate.high() + self.drift()]
            .map(|it| it.clamp(0.0, 1.0))
    }

    pub(crate) fn chart(&self) -> MatchupChart {
        let cell = |(foe, rate): &(Fighter, Interval)| {
            let [rate, low, high] = self.bounds(*rate);
            (
                [&self.fighter, foe].map(Contender::of),
                ChartCell { rate, margin: (high - low) / 2.0 },
            )
        };
        MatchupChart::new("rating", self.matchups.iter().map(cell), false)
    }
}
