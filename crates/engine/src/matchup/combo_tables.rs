//! Working out the lines of a character's [`ComboTables`].

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{CompiledCharacter, Matchup};
use crate::cards::{CardSet, Face, Play, PlaySet, Seat, Suit};
use crate::character::{Candidate, ComboTables, LineTable, POINTS, PUMPS};
use crate::model::{CardCost, Pump, PumpCost, Step};

/// Past so many lines in all, a character is left to the search.
const MAX_LINES: usize = 60_000;

/// A character is also left to the search if one table has more candidates than this, since each is
/// compared with every line kept.
const MAX_CANDIDATES: usize = 20_000;

impl CompiledCharacter {
    #[inline(always)]
    pub(crate) fn combo_tables(&self) -> Option<&ComboTables> {
        self.character.combo_tables.0.get_or_init(|| ComboTables::new(self)).as_ref()
    }
}

impl Matchup {
    /// Builds what [`Moves::with_tables`](crate::Moves::with_tables) reads, ahead of any match.
    pub fn prepare_combos(&self) {
        Seat::BOTH.into_iter().for_each(|seat| _ = self.compiled[seat].combo_tables());
    }
}

impl ComboTables {
    fn new(compiled: &CompiledCharacter) -> Option<ComboTables> {
        let usable = compiled.strikes & compiled.usable_within_aces[4];
        let clubs = usable & CardSet::of_suit(Suit::Clubs);
        let in_every_suit = |face| usable.with_face(face) == usable.with_face(face).whole_ranks();
        if !compiled.varies_by_suit.is_empty() || !Face::BOTH.into_iter().all(in_every_suit) {
            return None;
        }
        let mut builder =
            Builder { compiled, clubs, known: HashMap::new(), lists: Vec::new(), lines: 0 };
        let limit = compiled.character.combo_limit;
        let mut opening =
            |points| builder.continuations(clubs, points).and_then(|it| builder.keep(it));
        let openings = [opening(None)?, opening(Some(limit))?];
        let mut after = [[[u16::MAX; PUMPS]; POINTS]; Play::COUNT / 4];
        for last in clubs.iter() {
            let printed = compiled.printed(last);
            for points in (0..=limit.saturating_sub(printed.points)).map(Some).chain([None]) {
                for most in 0..=printed.pump.map_or(0, |pump| pump.max) {
                    after[last.index() / 4][points.map_or(POINTS - 1, usize::from)]
                        [usize::from(most)] = builder.after(last, most, points)?;
                }
            }
        }
        Some(ComboTables {
            tables: builder.lists.iter().map(|it| LineTable::new(it)).collect(),
            openings,
            after,
        })
    }
}

struct Builder<'c> {
    compiled: &'c CompiledCharacter,
    /// Each move that can be played, as a club.
    clubs: PlaySet,
    /// The place among `lists` of the ways on that have been listed: by pump, followers and points.
    known: HashMap<(Option<Pump>, PlaySet, u8), u16>,
    lists: Vec<Vec<Candidate>>,
    lines: usize,
}

impl Builder<'_> {
    /// Every line that starts with one of `plays`, in the order of the search.
    fn continuations(&mut self, plays: PlaySet, points: Option<u8>) -> Option<Vec<Candidate>> {
        let mut all = Vec::new();
        for play in plays.iter() {
            let printed = self.compiled.printed(play);
            let left = points.map(|points| points.saturating_sub(printed.points));
            let rest = self.after(play, printed.pump.map_or(0, |pump| pump.max), left)?;
            for mut line in self.lists[usize::from(rest)].iter().cloned() {
                line.need.add(PumpCost::Rank(play.rank()), printed.cards());
                (line.damage, line.steps[0].play) = (line.damage + u32::from(printed.damage), play);
                all.extend(can_be_held(line.need).then_some(line));
            }
        }
        Some(all)
    }

    fn after(&mut self, last: Play, most: u8, points: Option<u8>) -> Option<u16> {
        let pump = self
            .compiled
            .printed(last)
            .pump
            .filter(|_| most > 0)
            .map(|pump| Pump { max: most, ..pump });
        let within = |points: u8| {
            self.compiled.followers[last.index()] & self.compiled.within_points[usize::from(points)]
        };
        let followers = points.map_or(PlaySet::EMPTY, within) & self.clubs;
        let key = (pump, followers, points.filter(|_| !followers.is_empty()).unwrap_or(0));
        if let Some(&place) = self.known.get(&key) {
            return Some(place);
        }
        let stop = Candidate { need: CardCost::default(), damage: 0, steps: Vec::new() };
        let (mut all, ways_on) = (Vec::new(), self.continuations(followers, points)?);
        for pumps in 0..=pump.map_or(0, |pump| pump.max) {
            for way in [&stop].into_iter().chain(&ways_on) {
                let (mut need, damage) = (
                    way.need,
                    way.damage + pump.map_or(0, |it| u32::from(it.damage) * u32::from(pumps)),
                );
                pump.inspect(|pump| need.add(pump.cost, pumps));
                if can_be_held(need) {
                    all.push(Candidate {
                        need,
                        damage,
                        steps: [&[Step { play: last, pumps }], &way.steps[..]].concat(),
                    });
                }
            }
        }
        let place = self.keep(all)?;
        self.known.insert(key, place);
        Some(place)
    }

    /// Lists the candidates that can ever be the best. Returns the list's place.
    fn keep(&mut self, mut all: Vec<Candidate>) -> Option<u16> {
        (all.len() <= MAX_CANDIDATES && self.lines <= MAX_LINES).then_some(())?;
        all.sort_by_key(|line| (Reverse(line.damage), line.need.0[CardCost::ANY_CARDS]));
        let mut needs = Vec::<CardCost>::new();
        all.retain(|line| {
            let is_new = !needs.iter().rev().any(|better| better.is_within(&line.need));
            needs.extend(is_new.then_some(line.need));
            is_new
        });
        self.lines += all.len();
        self.lists.push(all);
        Some(self.lists.len() as u16 - 1)
    }
}

/// Whether any hand that the tables cover could pay.
fn can_be_held(need: CardCost) -> bool {
    need.can_be_paid(CardSet::ALL)
        && u32::from(need.0[CardCost::ANY_CARDS]) <= ComboTables::MAX_HAND
}
