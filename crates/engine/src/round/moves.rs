//! A player's moves as abilities have left them. The round, the search and the strategies all
//! read the combo rules here.

use super::Game;
use crate::cards::{AnyProcessor, CardSet, Face, Play, PlaySet, Processor, Seat};
use crate::character::ComboTables;
use crate::matchup::CompiledCharacter;
use crate::model::{ComboType, Kind, Move, Pump, Tag};
use crate::script::Aspect;

/// What one player's moves would do right now. It rests on public facts alone.
#[derive(Clone, Copy)]
pub struct Moves<'g, 'm> {
    game: &'g Game<'m>,
    pub(crate) compiled: &'m CompiledCharacter,
    /// What abilities have changed, where a search has worked that out ahead.
    pub(crate) changes: Option<&'g Changes>,
    seat: Seat,
    /// Whether no ability is changing any damage, combo type, points or pump, or barring a move.
    pub(crate) as_printed: bool,
    uses_tables: bool,
}

/// All that abilities change about the combos of one hand.
pub(crate) struct Changes {
    /// It is indexed by [`Aspect`].
    moves: [PlaySet; Aspect::OF_COMBOS],
    barred: PlaySet,
    barred_cards: CardSet,
    /// It is indexed by [`Play::index`], for the moves of the hand whose damage is changed.
    damage: [u16; Play::COUNT],
}

impl Changes {
    /// If these cards combo as printed, but for some that cannot be used at all: the rest.
    pub(crate) fn unchanged_part(
        &self,
        compiled: &CompiledCharacter,
        cards: CardSet,
    ) -> Option<CardSet> {
        let locked = compiled.within_aces[4] - compiled.usable_within_aces[4];
        let differing = (self.barred | locked) - (self.barred & locked);
        let changed =
            self.moves[Aspect::Ender as usize..].iter().fold(differing, |all, &it| all | it);
        let usable = cards - self.barred_cards;
        // An Ace that cannot be played can still pay for another.
        let splits_aces = usable.meets(CardSet::ACES) && (cards - usable).meets(CardSet::ACES);
        (!(changed & compiled.strikes).meets(usable) && !splits_aces).then_some(usable)
    }
}

impl<'m> Game<'m> {
    #[inline(always)]
    pub(crate) fn moves(&self, seat: Seat) -> Moves<'_, 'm> {
        let compiled = self.compiled(seat);
        let as_printed = !self.state.gates.changing.has_combos(seat);
        Moves { game: self, compiled, changes: None, seat, as_printed, uses_tables: false }
    }
}

impl<'g, 'm> Moves<'g, 'm> {
    /// Makes these moves look best combos up in tables where they can. The first use for a
    /// character builds its tables, unless
    /// [`Matchup::prepare_combos`](crate::Matchup::prepare_combos) has.
    #[inline(always)]
    #[must_use]
    pub fn with_tables(self) -> Self {
        Moves { uses_tables: true, ..self }
    }

    #[inline(always)]
    pub(crate) fn tables(self) -> Option<&'m ComboTables> {
        if self.uses_tables { self.compiled.combo_tables() } else { None }
    }

    /// Runs rare work as a function of its own. It makes these moves afresh, so that the caller can
    /// keep its own in registers.
    #[inline(always)]
    pub(crate) fn aside<R>(self, work: impl FnOnce(Moves<'g, 'm>) -> R) -> R {
        AnyProcessor.apart(self.game, self.seat, |game, seat| work(game.moves(seat)))
    }

    /// Runs `work` on these moves, having worked out just once all that abilities change for `hand`.
    #[inline(always)]
    pub(crate) fn for_hand<R>(self, hand: CardSet, work: impl FnOnce(Moves<'_, 'm>) -> R) -> R {
        if self.as_printed {
            return work(Moves { as_printed: true, ..self });
        }
        let uses_tables = self.uses_tables;
        self.aside(move |it| {
            work(Moves { changes: Some(&it.changes(hand)), as_printed: false, uses_tables, ..it })
        })
    }

    fn changes(self, hand: CardSet) -> Changes {
        let moves: [PlaySet; Aspect::OF_COMBOS] =
            std::array::from_fn(|it| self.changed(Aspect::ALL[it]));
        let barred = self.barred_given(moves[Aspect::Bar as usize], moves[Aspect::Allow as usize]);
        let is_open = moves[Aspect::Bar as usize].is_empty();
        let barred_cards = if is_open { CardSet::EMPTY } else { self.barred_cards() };
        let mut changes = Changes { moves, barred, barred_cards, damage: [0; Play::COUNT] };
        for play in (moves[Aspect::Damage as usize] & self.compiled.strikes & hand).iter() {
            changes.damage[play.index()] = self.damage(play);
        }
        changes
    }

    #[inline(always)]
    fn changed(self, aspect: Aspect) -> PlaySet {
        match self.changes {
            _ if self.as_printed => PlaySet::EMPTY,
            Some(changes) => changes.moves[aspect as usize],
            None => self.game.changed(self.seat, aspect),
        }
    }

    #[inline(always)]
    fn is_changed(self, aspect: Aspect, play: Play) -> bool {
        match self.changes {
            _ if self.as_printed => false,
            Some(changes) => changes.moves[aspect as usize].contains(play),
            None => self.game.is_changed(self.seat, aspect, play),
        }
    }

    /// The faces that fizzle as a combat card and cannot be played later in a combo (R7.4-5).
    fn barred_given(self, barred: PlaySet, allowed: PlaySet) -> PlaySet {
        let out_of_range = self.compiled.tagged(Tag::RangedOnly).when(!self.game.state.ranged);
        barred | out_of_range | (self.compiled.tagged(Tag::Dragon) - allowed)
    }

    #[inline(always)]
    fn barred(self) -> PlaySet {
        self.aside(|it| it.barred_given(it.changed(Aspect::Bar), it.changed(Aspect::Allow)))
    }

    #[inline(always)]
    fn barred_cards(self) -> CardSet {
        match self.changes {
            _ if self.as_printed => CardSet::EMPTY,
            Some(changes) => changes.barred_cards,
            None => self.game.barred_cards(self.seat),
        }
    }
}

impl<'m> Moves<'_, 'm> {
    /// What is printed on a face.
    #[inline]
    pub fn printed(self, play: Play) -> &'m Move {
        self.compiled.printed(play)
    }

    /// Every face of a kind.
    #[inline]
    pub fn of_kind(self, kind: Kind) -> PlaySet {
        self.compiled.of_kind(kind)
    }

    /// The speed of an attack or throw as the combat card, in tenths.
    #[inline]
    pub fn speed(self, play: Play) -> u16 {
        if !self.game.may_change(self.seat, Aspect::Speed) {
            return self.printed(play).speed.into();
        }
        self.game.changed_speed(self.seat, play)
    }

    /// What a hit deals, with its flat bonuses and without pumps.
    #[inline(always)]
    pub fn damage(self, play: Play) -> u16 {
        match self.changes {
            _ if self.as_printed => self.printed(play).damage.into(),
            Some(_) if self.is_changed(Aspect::Harmless, play) => 0,
            Some(changes) if self.is_changed(Aspect::Damage, play) => changes.damage[play.index()],
            Some(_) => self.printed(play).damage.into(),
            None => self.game.changed_damage(self.seat, play, true),
        }
    }

    /// What an attack deals when it is blocked.
    #[inline(always)]
    pub fn chip(self, play: Play) -> u8 {
        if self.as_printed & !self.game.may_change(self.seat, Aspect::Chip) {
            return self.printed(play).chip;
        }
        self.game.changed_chip(self.seat, play)
    }

    /// Whether the move knocks down if it ends the combo.
    #[inline(always)]
    pub fn knocks_down(self, play: Play) -> bool {
        self.printed(play).knockdown || self.game.is_changed(self.seat, Aspect::Knockdown, play)
    }

    /// The pump that a move accepts.
    #[inline(always)]
    pub fn pump(self, play: Play) -> Option<Pump> {
        self.printed(play).pump.filter(|_| !self.is_changed(Aspect::NoPump, play))
    }

    /// Whether a combat card would fight, and not fizzle, out of `hand` (R7.4).
    #[inline]
    pub(crate) fn can_fight(self, play: Play, hand: CardSet) -> bool {
        self.fighters((hand & CardSet::ACES).len()).contains(play)
    }

    /// The faces that would not fizzle, with this many Aces in hand.
    #[inline(always)]
    pub fn fighters(self, aces: u32) -> PlaySet {
        let grounded = self.of_kind(Kind::Dodge).when(self.game.is_down(self.seat));
        self.playable(aces) - grounded
    }

    /// Keeps the lowest suit of each rank of `cards`, and all suits where they differ in a combo.
    #[inline(always)]
    pub(crate) fn distinct(self, cards: CardSet) -> CardSet {
        cards.lowest_of_each_rank() | (cards & self.compiled.varies_by_suit)
    }

    /// Applies [`Moves::distinct`] to each face.
    #[inline(always)]
    pub(crate) fn distinct_plays(self, plays: PlaySet) -> PlaySet {
        let [first, second] = Face::BOTH.map(|face| self.distinct(plays.with_face(face)));
        PlaySet::new(first, second)
    }

    /// The cards that may pay for a pump.
    #[inline]
    pub(crate) fn pump_cards(self, pump: Pump) -> CardSet {
        pump.cost.cards() - self.barred_cards()
    }

    pub(crate) fn combo_limit(self) -> u8 {
        self.compiled.character.combo_limit
    }

    #[inline(always)]
    pub(crate) fn points(self, play: Play) -> u8 {
        if self.is_changed(Aspect::Free, play) { 0 } else { self.printed(play).points }
    }

    /// A restriction beats a permission (R5.8).
    #[inline(always)]
    pub(crate) fn combo_type(self, play: Play) -> ComboType {
        if self.is_changed(Aspect::Ender, play) {
            ComboType::Ender
        } else if self.is_changed(Aspect::Linker, play) {
            ComboType::Linker
        } else {
            self.printed(play).combo
        }
    }

    #[inline(always)]
    pub(crate) fn can_be_continued(self, play: Play) -> bool {
        self.combo_type(play).can_be_continued()
    }

    #[inline(always)]
    pub(crate) fn playable(self, aces: u32) -> PlaySet {
        let aces = aces.min(4) as usize;
        if self.as_printed {
            return self.compiled.usable_within_aces[aces];
        }
        self.compiled.within_aces[aces] - self.changes.map_or_else(|| self.barred(), |it| it.barred)
    }

    /// The attacks and throws that can be played with this many Aces in hand (R7.5).
    #[inline(always)]
    pub(crate) fn strikes(self, aces: u32) -> PlaySet {
        self.compiled.strikes & self.playable(aces)
    }

    /// The attacks and throws that can be played, and that fit in the whole combo limit.
    pub(crate) fn openers(self, aces: u32) -> PlaySet {
        let fitting = self.compiled.within_points[usize::from(self.combo_limit())];
        (fitting | self.changed(Aspect::Free)) & self.strikes(aces)
    }

    /// The moves that may follow `last`, with this many Aces in hand.
    #[inline(always)]
    pub(crate) fn after(self, last: Play, points_left: u8, aces: u32) -> PlaySet {
        self.followers(last, points_left) & self.playable(aces)
    }

    /// The moves whose type and points let them follow `last` (R9.2-3).
    #[inline(always)]
    pub(crate) fn followers(self, last: Play, points_left: u8) -> PlaySet {
        let by_points = self.compiled.within_points
            [usize::from(points_left) % self.compiled.within_points.len()];
        if self.as_printed {
            return self.compiled.followers[last.index()] & by_points;
        }
        let by_type = self.compiled.after_type(self.combo_type(last), last);
        let linkers = (self.changed(Aspect::Linker) & self.compiled.strikes)
            .when(self.can_be_continued(last));
        (by_type | linkers) & (by_points | self.changed(Aspect::Free))
    }
}
