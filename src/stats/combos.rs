//! Combos, counted by opener and length.

use yomi_engine::{Action, Card, Face, Play};

use super::{Counters, counters};

/// Ten combo points and twelve free Time Spirals make 22 moves. Any more would count as this many.
const MAX_MOVES: usize = 24;
/// Fourteen ranks with two faces, as a first hit or a hit-back, at each length from 0.
const GROUPS: usize = 14 * 2 * 2 * (MAX_MOVES + 1);

/// One combo, as it is played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayedCombo {
    /// Each move and its pump cards.
    moves: [(Play, u8); MAX_MOVES],
    length: u8,
    pub(crate) hit_back: bool,
    pub(crate) damage: u32,
    pub(super) pumped: bool,
    pub(super) chained: bool,
    pub(super) knocked_down: bool,
    pub(super) rewound: bool,
}

impl PlayedCombo {
    pub(super) const NONE: PlayedCombo = PlayedCombo {
        moves: [(Play::new(Card::JOKERS[0], Face::First), 0); MAX_MOVES],
        length: 0,
        hit_back: false,
        damage: 0,
        pumped: false,
        chained: false,
        knocked_down: false,
        rewound: false,
    };

    pub(crate) fn moves(&self) -> &[(Play, u8)] {
        &self.moves[..self.length()]
    }

    #[inline(always)]
    pub(crate) fn length(&self) -> usize {
        self.length.into()
    }

    pub(crate) fn opener(&self) -> Play {
        self.moves[0].0
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        *self = PlayedCombo { moves: self.moves, ..PlayedCombo::NONE };
    }

    #[inline(always)]
    pub(super) fn push(&mut self, play: Play) {
        if let Some(next) = self.moves.get_mut(usize::from(self.length)) {
            *next = (play, 0);
            self.length += 1;
        }
    }

    #[inline(always)]
    pub(super) fn pump(&mut self, cards: u8) {
        self.pumped = true;
        if let Some((_, pumps)) = self.moves.get_mut(usize::from(self.length).wrapping_sub(1)) {
            *pumps += cards;
        }
    }

    #[inline]
    fn group(&self) -> usize {
        let opener = self.opener().card().index() / 4 * 2 + self.opener().face() as usize;
        (opener * 2 + usize::from(self.hit_back)) * (MAX_MOVES + 1) + self.length()
    }
}

counters! {
    ComboTotals { count, damage, pumped, chained, knockdowns, rewound }
}

/// The combos of one opener and length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ComboCounts {
    pub(crate) totals: ComboTotals,
    /// The most damaging of them.
    pub(crate) best: PlayedCombo,
    /// The first match with one so damaging.
    pub(crate) best_match: u64,
}

impl ComboCounts {
    #[inline(always)]
    fn add(&mut self, totals: &ComboTotals, best: &PlayedCombo, number: u64) {
        self.totals.add(totals);
        if u64::from(best.damage) + u64::from(number < self.best_match) > self.best.damage.into() {
            std::hint::cold_path();
            (self.best, self.best_match) = (*best, number);
        }
    }
}

/// Few of the possible groups occur, so those that do are packed together, which keeps them in the
/// cache and makes merging quick.
#[derive(Debug)]
pub(crate) struct Combos {
    /// Where each group is in `seen`; past its end for one that has not occurred.
    places: [u16; GROUPS],
    /// Has room for every group from the start. The first takes the combos of no moves, and is never
    /// read: that is quicker than a test of whether a round had a combo.
    seen: Vec<ComboCounts>,
}

impl Combos {
    pub(super) fn new() -> Combos {
        let places = std::array::from_fn(|it| if it % (MAX_MOVES + 1) == 0 { 0 } else { u16::MAX });
        let (mut seen, best) =
            (Vec::with_capacity(GROUPS), PlayedCombo { damage: u32::MAX, ..PlayedCombo::NONE });
        seen.push(ComboCounts { totals: ComboTotals::default(), best, best_match: 0 });
        Combos { places, seen }
    }

    /// The groups that occurred, by opener and then by length.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &ComboCounts> {
        let places = self.places.iter().filter(|&&place| place > 0);
        places.filter_map(|&place| self.seen.get(usize::from(place)))
    }

    /// Counts a combo from match `number`, unless it has no moves.
    #[inline(always)]
    pub(super) fn count(&mut self, combo: &PlayedCombo, number: u64) {
        let totals = ComboTotals {
            count: 1,
            damage: combo.damage.into(),
            pumped: combo.pumped.into(),
            chained: combo.chained.into(),
            knockdowns: combo.knocked_down.into(),
            rewound: combo.rewound.into(),
        };
        self.add(&totals, combo, number);
    }

    pub(super) fn merge(&mut self, other: &Combos) {
        other.seen[1..].iter().for_each(|it| self.add(&it.totals, &it.best, it.best_match));
    }

    pub(super) fn list(&self, list: &mut Vec<u64>) {
        list.push(self.seen.len() as u64 - 1);
        for ComboCounts { totals, best, best_match } in self.iter() {
            totals.list(list);
            [*best_match, best.damage.into(), best.hit_back.into(), best.length.into()].list(list);
            for &(play, pumps) in best.moves() {
                list.extend([Action::play(play).index() as u64, pumps.into()]);
            }
        }
    }

    pub(super) fn fill_from(&mut self, list: &mut impl Iterator<Item = u64>) -> Option<()> {
        for _ in 0..list.next()? {
            let (mut totals, mut best, mut heading) =
                (ComboTotals::default(), PlayedCombo::NONE, [0; 4]);
            totals.fill_from(list).and_then(|()| heading.fill_from(list))?;
            let [best_match, damage, hit_back, length] = heading;
            (best.damage, best.hit_back) = (damage.try_into().ok()?, hit_back != 0);
            (1..=MAX_MOVES as u64).contains(&length).then_some(())?;
            for _ in 0..length {
                best.push(Action::from_index(list.next()?.try_into().ok()?)?.as_play()?);
                best.pump(list.next()?.try_into().ok()?);
            }
            self.add(&totals, &best, best_match);
        }
        Some(())
    }

    #[inline(always)]
    fn add(&mut self, totals: &ComboTotals, best: &PlayedCombo, best_match: u64) {
        match self.seen.get_mut(usize::from(self.places[best.group()])) {
            Some(counts) => counts.add(totals, best, best_match),
            None => self.add_group(ComboCounts { totals: *totals, best: *best, best_match }),
        }
    }

    #[cold]
    fn add_group(&mut self, first: ComboCounts) {
        self.places[first.best.group()] = self.seen.len() as u16;
        self.seen.push(first);
    }
}
