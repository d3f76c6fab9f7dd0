//! What the modifiers that hold right now do to a player's moves. These only read the state.

use crate::cards::{CardSet, Play, PlaySet, Seat};
use crate::matchup::{ModifierRow, as_cards, whole};
use crate::model::{Ability, Kind};
use crate::round::game::Game;
use crate::script::{Aspect, Change, Counter, ONE};

/// The most that a speed can be, in tenths, and that a move can deal.
const MAX_SPEED: i32 = 2000;
const MAX_DAMAGE: i32 = 999;

impl<'m> Game<'m> {
    /// False only if no modifier of this aspect holds for the player.
    #[inline(always)]
    pub(crate) fn may_change(&self, seat: Seat, aspect: Aspect) -> bool {
        self.state.gates.changing.has(seat, aspect)
    }

    /// Whether a modifier may be changing this aspect of one move.
    #[inline(always)]
    fn may_change_move(&self, seat: Seat, aspect: Aspect, play: Play) -> bool {
        self.may_change(seat, aspect) && self.compiled(seat).rows(aspect).reach.contains(play)
    }

    #[inline(always)]
    pub(in crate::round) fn row_holds(&self, row: &ModifierRow) -> bool {
        self.state.gates.awake.meets(row.gate)
            && self.now(row.owner).play.is_in(&row.combat_card)
            && !(row.is_announced && self.combat_card_is_countered(row))
            && self.all_hold(row.owner, &row.checks)
    }

    fn combat_card_is_countered(&self, row: &ModifierRow) -> bool {
        let now = self.now(row.owner);
        now.abilities
            .countered
            .meets(now.play.cards() & self.compiled(row.owner).cards_in(row.slot))
    }

    /// The rows that hold, each with the moves that it changes.
    #[inline(always)]
    fn holding(
        &self,
        seat: Seat,
        aspect: Aspect,
    ) -> impl Iterator<Item = (&'m ModifierRow, PlaySet)> {
        let rows = self.compiled(seat).rows(aspect).rows.iter();
        let rows = rows.filter(|row| self.row_holds(row));
        rows.map(move |row| (row, self.set(seat, &row.modifier.moves.set, row.owner)))
    }

    /// The moves of which this aspect is changed.
    #[inline(always)]
    pub(crate) fn changed(&self, seat: Seat, aspect: Aspect) -> PlaySet {
        if self.may_change(seat, aspect) { self.find_changed(seat, aspect) } else { PlaySet::EMPTY }
    }

    #[inline(always)]
    pub(crate) fn is_changed(&self, seat: Seat, aspect: Aspect, play: Play) -> bool {
        self.may_change_move(seat, aspect, play) && self.find_changed(seat, aspect).contains(play)
    }

    #[inline(never)]
    fn find_changed(&self, seat: Seat, aspect: Aspect) -> PlaySet {
        self.holding(seat, aspect).fold(PlaySet::EMPTY, |all, (_, plays)| all | plays)
    }

    /// The cards that can be neither played nor spent on pumps.
    #[inline(never)]
    pub(crate) fn barred_cards(&self, seat: Seat) -> CardSet {
        self.holding(seat, Aspect::Bar)
            .fold(CardSet::EMPTY, |all, (row, it)| all | it.cards().when(row.is_of_cards))
    }

    /// The ability that gives the player something, if one does.
    #[inline(always)]
    pub(crate) fn granted_by(&self, seat: Seat, aspect: Aspect) -> Option<Ability> {
        let row = if self.may_change(seat, aspect) {
            self.first_holding(seat, aspect)?
        } else {
            return None;
        };
        Some(self.compiled(row.owner).ability_in(row.slot))
    }

    /// The number of cards that a modifier sets.
    #[inline(always)]
    pub(crate) fn amount(&self, seat: Seat, aspect: Aspect) -> Option<u8> {
        let row = if self.may_change(seat, aspect) {
            self.first_holding(seat, aspect)?
        } else {
            return None;
        };
        Some(as_cards(whole(self.tenths(row.owner, &row.modifier.amount))))
    }

    #[inline(never)]
    fn first_holding(&self, seat: Seat, aspect: Aspect) -> Option<&'m ModifierRow> {
        self.holding(seat, aspect).next().map(|(row, _)| row)
    }

    /// Applies a row's addition or subtraction to a number in tenths. A floor never raises it.
    fn adjust(&self, row: &ModifierRow, tenths: i32) -> i32 {
        let copies =
            if row.stacks { self.counter(row.owner, row.slot, Counter::Active) } else { 1 };
        let amount =
            self.tenths(row.owner, &row.modifier.amount).max(0).saturating_mul(copies.into());
        match row.modifier.change {
            Change::Subtract => tenths
                .saturating_sub(amount)
                .max(tenths.min(self.tenths(row.owner, &row.modifier.floor))),
            _ => tenths.saturating_add(amount),
        }
    }

    /// Set speeds first, then additions, then subtractions (R5.9).
    #[inline(never)]
    pub(crate) fn changed_speed(&self, seat: Seat, play: Play) -> u16 {
        let slowed = i32::from(self.now(seat).carried.slowed);
        let (mut speed, mut is_set) =
            (i32::from(self.compiled(seat).printed(play).speed) + slowed, false);
        for (row, _) in self.holding(seat, Aspect::Speed).filter(|(_, plays)| plays.contains(play))
        {
            if row.modifier.change != Change::Set {
                speed = self.adjust(row, speed);
            } else if !std::mem::replace(&mut is_set, true) {
                speed = self.tenths(row.owner, &row.modifier.amount).saturating_add(slowed);
            }
        }
        speed.clamp(0, MAX_SPEED) as u16
    }

    /// What a hit deals. Without `is_hit`, it leaves out the bonuses that are used up by hitting.
    #[inline(never)]
    pub(crate) fn changed_damage(&self, seat: Seat, play: Play, is_hit: bool) -> u16 {
        let printed = self.compiled(seat).printed(play).damage;
        self.adjusted(seat, play, Aspect::Damage, printed, is_hit)
    }

    #[inline(never)]
    pub(crate) fn changed_chip(&self, seat: Seat, play: Play) -> u8 {
        let printed = self.compiled(seat).printed(play);
        let chip = self.adjusted(seat, play, Aspect::Chip, printed.chip, true);
        if printed.kind == Kind::Attack { chip.min(u8::MAX.into()) as u8 } else { 0 }
    }

    #[inline(always)]
    fn adjusted(&self, seat: Seat, play: Play, aspect: Aspect, printed: u8, is_hit: bool) -> u16 {
        if self.is_changed(seat, Aspect::Harmless, play) {
            return 0;
        } else if !self.may_change_move(seat, aspect, play) {
            return printed.into();
        }
        let rows = self
            .holding(seat, aspect)
            .filter(|(row, plays)| plays.contains(play) && (is_hit || !row.is_spent_by_hits));
        (rows.fold(ONE * i32::from(printed), |tenths, (row, _)| self.adjust(row, tenths)) / ONE)
            .clamp(0, MAX_DAMAGE) as u16
    }
}
