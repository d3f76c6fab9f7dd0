//! What one side revealed, dealt and used.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use yomi_engine::{Ability, Play, Seat};
use yomi_trials::Key;

use super::combos::Combos;
use super::{Counters, counters};

/// How a player stood when the combat cards turned up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Situation {
    FirstRound,
    Neutral,
    KnockedDown,
    OpponentDown,
    BothDown,
}

impl Situation {
    pub(crate) const ALL: [Situation; 5] = {
        use Situation::*;
        [FirstRound, Neutral, KnockedDown, OpponentDown, BothDown]
    };

    #[inline(always)]
    pub(super) fn of(round: u16, down: bool, opponent_down: bool) -> Situation {
        use Situation::*;
        let standing = if round == 1 { FirstRound } else { Neutral };
        let fallen = [Neutral, KnockedDown, OpponentDown, BothDown];
        let situation = fallen[usize::from(down) + 2 * usize::from(opponent_down)];
        select_unpredictable(down | opponent_down, situation, standing)
    }

    pub(crate) fn word(self) -> &'static str {
        ["first_round", "neutral", "knocked_down", "opponent_down", "both_down"][self as usize]
    }
}

/// What a combat came to, for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    NoWinner,
    Won,
    Lost,
}

impl Fate {
    pub(crate) const ALL: [Fate; 3] = [Fate::NoWinner, Fate::Won, Fate::Lost];
}

counters! {
    /// What one face did.
    MoveCounts {
        /// Times that it was revealed, or rotated to, and did nothing.
        fizzled,
        /// Times that it hit, anywhere in a combo.
        hits,
        /// Dealt by its hits and their pumps.
        damage,
        chip,
    }
}

counters! {
    /// What a player did after the reveal, in one situation.
    Habits {
        /// Times that they were free to lay a card face down.
        face_down_chances,
        bluffs,
        rewinds,
        /// Rounds in which they discarded a set.
        power_ups,
    }
}

counters! {
    AbilityCounts { uses, countered }
}

/// The place of "no card" among the plays.
const EMPTY_HAND: usize = Play::COUNT;

/// The counts of one side.
#[derive(Debug)]
pub(crate) struct SideTally {
    /// One count a round serves both the moves and the situations.
    combats: [[[u64; Fate::ALL.len()]; Play::COUNT + 1]; Situation::ALL.len()],
    pub(crate) moves: [MoveCounts; Play::COUNT],
    pub(crate) habits: [Habits; Situation::ALL.len()],
    /// It is indexed by [`place_of`].
    pub(super) abilities: [AbilityCounts; Ability::COUNT],
    pub(crate) combos: Combos,
}

impl SideTally {
    pub(super) fn new() -> SideTally {
        SideTally {
            combats: [[[0; _]; _]; _],
            moves: [MoveCounts::default(); _],
            habits: [Habits::default(); _],
            abilities: [AbilityCounts::default(); _],
            combos: Combos::new(),
        }
    }

    /// How often the player revealed `play`, or nothing, in `situation`, and met `fate`.
    pub(crate) fn combats(&self, situation: Situation, play: Option<Play>, fate: Fate) -> u64 {
        self.combats[situation as usize][play.map_or(EMPTY_HAND, Play::index)][fate as usize]
    }

    pub(crate) fn of_ability(&self, ability: Ability) -> AbilityCounts {
        self.abilities[place_of(ability)]
    }

    #[inline(always)]
    pub(super) fn count_combat(&mut self, situation: Situation, play: Option<Play>, fate: Fate) {
        self.combats[situation as usize][play.map_or(EMPTY_HAND, Play::index)][fate as usize] += 1;
    }

    pub(super) fn merge(&mut self, other: &SideTally) {
        let SideTally { combats, moves, habits, abilities, combos } = other;
        self.combats.add(combats);
        self.moves.add(moves);
        self.habits.add(habits);
        self.abilities.add(abilities);
        self.combos.merge(combos);
    }

    pub(super) fn list(&self, list: &mut Vec<u64>) {
        let SideTally { combats, moves, habits, abilities, combos } = self;
        combats.list(list);
        moves.list(list);
        habits.list(list);
        let used = STORED_KEYS.iter().zip(abilities).filter(|it| *it.1 != AbilityCounts::default());
        list.push(used.clone().count() as u64);
        for (&key, counts) in used {
            list.push(key);
            counts.list(list);
        }
        combos.list(list);
    }

    pub(super) fn fill_from(&mut self, list: &mut impl Iterator<Item = u64>) -> Option<()> {
        let SideTally { combats, moves, habits, abilities, combos } = self;
        combats.fill_from(list)?;
        moves.fill_from(list)?;
        habits.fill_from(list)?;
        for _ in 0..list.next()? {
            let key = list.next()?;
            abilities[STORED_KEYS.iter().position(|&it| it == key)?].fill_from(list)?;
        }
        combos.fill_from(list)
    }
}

/// A character's written abilities are counted in the same places whichever seat it has.
#[inline(always)]
pub(super) fn place_of(ability: Ability) -> usize {
    ability.in_seat(Seat::A) as usize
}

/// For each ability, a key from its id, since its place in the catalogue moves when another is added.
static STORED_KEYS: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let abilities = Ability::ALL.iter().chain(Ability::WRITTEN);
    abilities.map(|ability| Key::new(0).with_text(ability.id()).bits()).collect()
});
