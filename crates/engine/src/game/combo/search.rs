//! Every combo that a hand allows, by depth-first search over the rules in `moves`.

use crate::cards::{CardSet, Play, PlaySet};
use crate::character::ComboTables;
use crate::model::{MAX_LINKS, Pump, PumpCost, Step};
use crate::round::Moves;

/// A power of two, so that a depth needs no bounds check.
const MAX_STEPS: usize = MAX_LINKS.next_power_of_two();

/// A combo, or what is left to play of one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    steps: [Step; MAX_STEPS],
    spare: CardSet,
    tally: Tally,
}

impl Line {
    /// Its moves, in order.
    #[inline]
    pub fn steps(&self) -> &[Step] {
        &self.steps[..usize::from(self.tally.moves)]
    }

    /// The damage of its hits and pumps, with flat bonuses.
    pub fn damage(&self) -> u16 {
        (self.tally.merit >> 8) as u16
    }

    /// The cards of the hand that the line does not need by name. Pumps that take any card, or
    /// any face card, are still to be paid from these.
    pub(crate) fn spare(&self) -> CardSet {
        self.spare
    }
}

impl PartialEq for Line {
    fn eq(&self, other: &Line) -> bool {
        (self.steps(), self.spare, self.tally) == (other.steps(), other.spare, other.tally)
    }
}

impl Eq for Line {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Tally {
    /// Damage above the low byte, which counts cards down from 255: more is better.
    merit: u32,
    moves: u8,
    points_left: u8,
    /// Pumps that take any card are only counted, so that the search need not try every card.
    owed: u8,
    face_cards_owed: u8,
}

impl Tally {
    fn new(points_left: u8) -> Tally {
        Tally { merit: 0xff, points_left, ..Tally::default() }
    }

    #[inline(always)]
    fn gain(&mut self, damage: u16, cards: u8) {
        self.merit = self.merit + (u32::from(damage) << 8) - u32::from(cards);
    }

    /// Counts a move, and takes it out of `hand` with any further Aces that it costs.
    #[inline(always)]
    fn add_move(&mut self, moves: Moves, play: Play, hand: &mut CardSet) {
        let cards = moves.printed(play).cards();
        *hand -= play.card();
        for _ in 1..cards {
            *hand -= (*hand & CardSet::ACES).last();
        }
        self.gain(moves.damage(play), cards);
        self.points_left = self.points_left.saturating_sub(moves.points(play));
    }

    /// Counts one pump card. A card of a given rank is taken out of `hand` at once, and must be
    /// among `fuel`; without one the result is `None`. A card of any other sort is only owed.
    #[inline(always)]
    fn add_pump(&mut self, pump: Pump, hand: &mut CardSet, fuel: CardSet) -> Option<()> {
        if let PumpCost::Rank(_) = pump.cost {
            *hand -= (*hand & fuel & pump.cost.cards()).last()?;
        } else {
            self.owed += 1;
            self.face_cards_owed += u8::from(pump.cost == PumpCost::FaceCard);
        }
        self.gain(pump.damage.into(), 1);
        Some(())
    }
}

/// Told of each line that the search finds.
trait Visitor {
    fn visit(&mut self, steps: &[Step; MAX_STEPS], spare: CardSet, tally: Tally);

    /// Whether the search should stop branching, and only finish the lines that it has begun.
    fn is_spent(&self) -> bool {
        false
    }
}

struct EveryLine<F>(F);

impl<F: FnMut(&Line)> Visitor for EveryLine<F> {
    fn visit(&mut self, steps: &[Step; MAX_STEPS], spare: CardSet, tally: Tally) {
        self.0(&Line { steps: *steps, spare, tally });
    }
}

/// Keeps the line with the most damage and then the fewest cards; of equals, the first.
#[derive(Default)]
struct Best {
    line: Line,
    visits: u32,
}

/// This limit is far more lines than any hand of a built-in character has. A character made of
/// nothing but Linkers has billions, and its matches must end too.
const MAX_VISITS: u32 = 200_000;

impl Visitor for Best {
    #[inline(always)]
    fn visit(&mut self, steps: &[Step; MAX_STEPS], spare: CardSet, tally: Tally) {
        self.visits += 1;
        if tally.merit > self.line.tally.merit {
            self.line = Line { steps: *steps, spare, tally };
        }
    }

    #[inline(always)]
    fn is_spent(&self) -> bool {
        self.visits > MAX_VISITS
    }
}

impl Best {
    fn line(self) -> Option<Line> {
        (self.line.tally.moves > 0).then_some(self.line)
    }
}

#[derive(Clone, Copy)]
enum Start {
    With(PlaySet),
    After(Play, Option<Pump>),
}

/// `AS_PRINTED` is that field of `moves` as a constant, which leaves the usual search with no
/// calls to abilities.
struct Search<'g, 'm, V, const AS_PRINTED: bool> {
    moves: Moves<'g, 'm>,
    /// The cards that can pay for a pump of any card.
    fuel: CardSet,
    /// Whether moves may be added.
    continues: bool,
    steps: [Step; MAX_STEPS],
    visitor: V,
}

impl<'g, 'm, V: Visitor, const AS_PRINTED: bool> Search<'g, 'm, V, AS_PRINTED> {
    #[inline(always)]
    fn new(moves: Moves<'g, 'm>, continues: bool, visitor: V) -> Self {
        let fuel = moves.pump_cards(Pump { cost: PumpCost::Any, max: 1, damage: 0 });
        Search { moves, fuel, continues, steps: [Step::default(); MAX_STEPS], visitor }
    }

    #[inline(always)]
    fn moves(&self) -> Moves<'g, 'm> {
        let mut moves = self.moves;
        moves.as_printed = AS_PRINTED;
        moves
    }

    #[inline(always)]
    fn run(mut self, start: Start, hand: CardSet, tally: Tally) -> V {
        match start {
            Start::With(openers) => self.try_each(openers, hand, tally),
            Start::After(last, pump) => self.pump_and_continue(last, pump, hand, tally),
        }
        self.visitor
    }

    #[inline(always)]
    fn can_pay(&self, hand: CardSet, tally: Tally) -> bool {
        tally.owed == 0
            || (u32::from(tally.owed) <= (hand & self.fuel).len()
                && u32::from(tally.face_cards_owed) <= (hand & CardSet::FACE_CARDS).len())
    }

    /// Tries each of `plays`, which are in `hand`, as the next move.
    #[inline(never)]
    fn try_each(&mut self, plays: PlaySet, hand: CardSet, tally: Tally) {
        let moves = self.moves();
        for play in plays.iter() {
            let (mut hand, mut tally) = (hand, tally);
            tally.add_move(moves, play, &mut hand);
            if self.can_pay(hand, tally) {
                self.pump_and_continue(play, moves.pump(play), hand, tally);
            }
            if self.visitor.is_spent() && tally.moves > 0 {
                break;
            }
        }
    }

    #[inline(always)]
    fn pump_and_continue(
        &mut self,
        play: Play,
        pump: Option<Pump>,
        mut hand: CardSet,
        mut tally: Tally,
    ) {
        let depth = usize::from(tally.moves) % MAX_STEPS;
        tally.moves += 1;
        let followers = self.moves().followers(play, tally.points_left) & hand.when(self.continues);
        let mut pumps = 0;
        loop {
            self.steps[depth] = Step { play, pumps };
            self.visitor.visit(&self.steps, hand, tally);
            if !followers.is_empty() && (pumps == 0 || !self.visitor.is_spent()) {
                let playable = self.moves().playable((hand & CardSet::ACES).len());
                let next = followers & playable & self.moves.distinct(hand);
                if !next.is_empty() {
                    self.try_each(next, hand, tally);
                }
            }
            let Some(pump) = pump.filter(|pump| pumps < pump.max) else { break };
            if tally.add_pump(pump, &mut hand, self.fuel).is_none() || !self.can_pay(hand, tally) {
                break;
            }
            pumps += 1;
        }
    }
}

/// A move that is listed as a club, in the lowest suit that `hand` has of it.
#[inline(always)]
fn in_lowest_suit(club: Play, hand: CardSet) -> Play {
    Play::at(club.index() as u8 + (hand.bits() >> club.card().index()).trailing_zeros() as u8)
}

// The private functions here are called through `Moves::for_hand`.
impl<'m> Moves<'_, 'm> {
    #[inline(always)]
    fn search<V: Visitor>(self, start: Start, hand: CardSet, points: Option<u8>, visitor: V) -> V {
        let (continues, tally) = (points.is_some(), Tally::new(points.unwrap_or(0)));
        if self.as_printed {
            return self.aside(move |it| {
                Search::<V, true>::new(it, continues, visitor).run(start, hand, tally)
            });
        }
        Search::<V, false>::new(self, continues, visitor).run(start, hand, tally)
    }

    /// The tables, and the part of `hand` to look up, if they hold for it and for `last`.
    #[inline(always)]
    fn tables_for(self, hand: CardSet, last: CardSet) -> Option<(&'m ComboTables, CardSet)> {
        let tables = self.tables().filter(|_| hand.len() <= ComboTables::MAX_HAND)?;
        let Some(changes) = self.changes else { return Some((tables, hand)) };
        let usable = changes.unchanged_part(self.compiled, hand | last)?;
        (last - usable).is_empty().then_some((tables, hand & usable))
    }

    /// The line that the search would find, given its moves in the lowest suit.
    #[inline(always)]
    fn line_of(self, first: Option<Play>, steps: &[Step], mut hand: CardSet, points: u8) -> Line {
        let mut line =
            Line { steps: [Step::default(); MAX_STEPS], spare: hand, tally: Tally::new(points) };
        let mut as_printed = self;
        as_printed.as_printed = true;
        for (index, &Step { play, pumps }) in steps.iter().enumerate() {
            let tally = &mut line.tally;
            let play = first.filter(|_| index == 0).unwrap_or_else(|| {
                let play = in_lowest_suit(play, hand);
                tally.add_move(as_printed, play, &mut hand);
                play
            });
            if let Some(pump) = self.printed(play).pump {
                (0..pumps).for_each(|_| _ = tally.add_pump(pump, &mut hand, CardSet::ALL));
            }
            line.steps[index % MAX_STEPS] = Step { play, pumps };
        }
        (line.spare, line.tally.moves) = (hand, steps.len() as u8);
        line
    }

    #[inline(always)]
    fn search_from<V: Visitor>(
        self,
        openers: PlaySet,
        hand: CardSet,
        continues: bool,
        visitor: V,
    ) -> V {
        let openers = openers & self.strikes((hand & CardSet::ACES).len()) & hand;
        let points = continues.then_some(self.combo_limit());
        self.search(Start::With(self.distinct_plays(openers)), hand, points, visitor)
    }

    /// Visits every combo out of `hand` that opens with one of `openers`, once for all suits.
    pub fn each_combo(self, openers: PlaySet, hand: CardSet, visit: impl FnMut(&Line)) {
        self.for_hand(hand, |it| _ = it.search_from(openers, hand, true, EveryLine(visit)));
    }

    /// The most damaging combo out of `hand` that opens with one of `openers`, if any can.
    /// Where a hand has over 200,000 lines, it is the best of those that were tried.
    #[inline]
    pub fn best_combo(self, openers: PlaySet, hand: CardSet) -> Option<Line> {
        self.for_hand(
            hand,
            #[inline(always)]
            move |it| {
                let Some((tables, usable)) = it.tables_to_open(openers, hand) else {
                    return it.search_opening(openers, hand, true);
                };
                let mut line = it.line_of(
                    None,
                    tables.opening(true, usable)?.steps(),
                    usable,
                    it.combo_limit(),
                );
                line.spare |= hand - usable;
                Some(line)
            },
        )
    }

    /// The first move of the best combo out of `hand` that opens with one of `openers`.
    #[inline(always)]
    pub fn best_opener(self, openers: PlaySet, hand: CardSet) -> Option<Play> {
        self.best_start(openers, hand, true).map(|(play, _)| play)
    }

    /// The first move and the damage of the best combo, or with `continues` false of the best
    /// single move with its pumps.
    #[inline(always)]
    pub(crate) fn best_start(
        self,
        openers: PlaySet,
        hand: CardSet,
        continues: bool,
    ) -> Option<(Play, u16)> {
        self.for_hand(
            hand,
            #[inline(always)]
            move |it| {
                let Some((tables, usable)) = it.tables_to_open(openers, hand) else {
                    return it
                        .search_opening(openers, hand, continues)
                        .map(|line| (line.steps[0].play, line.damage()));
                };
                let line = tables.opening(continues, usable)?;
                Some((in_lowest_suit(line.entry.first, usable), line.entry.damage))
            },
        )
    }

    /// The tables hold only where every move that could open may.
    #[inline(always)]
    fn tables_to_open(self, openers: PlaySet, hand: CardSet) -> Option<(&'m ComboTables, CardSet)> {
        let (tables, usable) = self.tables_for(hand, CardSet::EMPTY)?;
        let playable =
            self.compiled.usable_within_aces[(usable & CardSet::ACES).len().min(4) as usize];
        ((self.compiled.strikes & playable & usable) - openers)
            .is_empty()
            .then_some((tables, usable))
    }

    /// The next move and the damage of the best way on from `last`, which takes no more pumps.
    #[inline(always)]
    pub(crate) fn best_next(
        self,
        last: Play,
        points_left: Option<u8>,
        hand: CardSet,
    ) -> Option<(Option<Play>, u16)> {
        self.for_hand(
            hand,
            #[inline(always)]
            move |it| {
                let listed =
                    it.tables_for(hand, last.card().into()).and_then(|(tables, usable)| {
                        let line = tables.after(last, 0, points_left, usable)?;
                        Some((
                            line.entry.second.get().map(|play| in_lowest_suit(play, usable)),
                            line.entry.damage,
                        ))
                    });
                listed.or_else(|| {
                    let line = it.search_after(last, None, points_left, hand)?;
                    Some((line.steps().get(1).map(|step| step.play), line.damage()))
                })
            },
        )
    }

    #[inline(always)]
    fn search_opening(self, openers: PlaySet, hand: CardSet, continues: bool) -> Option<Line> {
        self.search_from(openers, hand, continues, Best::default()).line()
    }

    /// The best way on from `last`, which has hit and may take `pump` still. It is the first step.
    #[inline(always)]
    pub(crate) fn best_after(
        self,
        last: Play,
        pump: Option<Pump>,
        points_left: Option<u8>,
        hand: CardSet,
    ) -> Option<Line> {
        self.for_hand(
            hand,
            #[inline(always)]
            move |it| {
                let listed =
                    it.tables_for(hand, last.card().into()).and_then(|(tables, usable)| {
                        let steps = tables
                            .after(last, pump.map_or(0, |it| it.max), points_left, usable)?
                            .steps();
                        let mut line =
                            it.line_of(Some(last), steps, usable, points_left.unwrap_or(0));
                        line.spare |= hand - usable;
                        Some(line)
                    });
                listed.or_else(|| it.search_after(last, pump, points_left, hand))
            },
        )
    }

    #[inline(always)]
    fn search_after(
        self,
        last: Play,
        pump: Option<Pump>,
        points_left: Option<u8>,
        hand: CardSet,
    ) -> Option<Line> {
        self.search(Start::After(last, pump), hand, points_left, Best::default()).line()
    }
}
