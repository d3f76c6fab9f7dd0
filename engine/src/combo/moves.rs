//! A player's moves as abilities have left them. The round, the search and the strategies all
//! read the combo rules here.

use crate::abilities;
use crate::card_set::CardSet;
use crate::game::Game;
use crate::matchup::Kit;
use crate::moves::{ComboType, Kind, Move, Pump};
use crate::play::{Face, Play, PlaySet};
use crate::seat::Seat;

/// What one player's moves would do right now. It rests on public facts alone.
#[derive(Clone, Copy)]
pub struct Moves<'g, 'm> {
    game: &'g Game<'m>,
    kit: &'m Kit,
    seat: Seat,
    /// Whether no ability is changing any damage, combo type, points or pump, or barring a move.
    pub(super) as_printed: bool,
}

impl<'m> Game<'m> {
    #[inline(always)]
    pub(crate) fn moves(&self, seat: Seat) -> Moves<'_, 'm> {
        let as_printed = !abilities::may_change_moves(self, seat);
        Moves { game: self, kit: self.kit(seat), seat, as_printed }
    }
}

impl<'m> Moves<'_, 'm> {
    /// What is printed on a face.
    #[inline]
    pub fn printed(self, play: Play) -> &'m Move {
        self.kit.printed(play)
    }

    /// Every face of a kind.
    #[inline]
    pub fn of_kind(self, kind: Kind) -> PlaySet {
        self.kit.of_kind(kind)
    }

    /// The speed of an attack or throw as the combat card, in tenths.
    #[inline]
    pub fn speed(self, play: Play) -> u16 {
        abilities::speed(self.game, self.seat, play)
    }

    /// What a hit deals, with its flat bonuses and without pumps.
    #[inline(always)]
    pub fn damage(self, play: Play) -> u16 {
        if self.as_printed {
            return self.printed(play).damage.into();
        }
        abilities::damage(self.game, self.seat, play)
    }

    /// What an attack deals when it is blocked.
    #[inline]
    pub fn chip(self, play: Play) -> u8 {
        if abilities::is_harmless(self.game, self.seat, play) { 0 } else { self.printed(play).chip }
    }

    /// Whether the move knocks down if it ends the combo.
    #[inline]
    pub fn knocks_down(self, play: Play) -> bool {
        self.printed(play).knockdown || abilities::gains_knockdown(self.game, self.seat, play)
    }

    /// The pump that a move accepts.
    #[inline(always)]
    pub fn pump(self, play: Play) -> Option<Pump> {
        self.printed(play).pump.filter(|_| !self.is_cut_short(play))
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

    /// Of `cards`, the lowest suit of each rank, and all suits where they differ in a combo.
    #[inline(always)]
    pub(super) fn distinct(self, cards: CardSet) -> CardSet {
        cards.lowest_of_each_rank() | (cards & self.kit.varies_by_suit)
    }

    /// The same for each face.
    #[inline(always)]
    pub(super) fn distinct_plays(self, plays: PlaySet) -> PlaySet {
        let [first, second] = Face::BOTH.map(|face| self.distinct(plays.with_face(face)));
        PlaySet::new(first, second)
    }

    /// The cards that may pay for a pump.
    #[inline]
    pub(crate) fn pump_cards(self, pump: Pump) -> CardSet {
        pump.cost.cards() - abilities::barred_cards(self.game, self.seat)
    }

    pub(crate) fn combo_limit(self) -> u8 {
        self.kit.character.combo_limit
    }

    #[inline(always)]
    pub(crate) fn points(self, play: Play) -> u8 {
        if self.is_free_link(play) { 0 } else { self.printed(play).points }
    }

    #[inline(always)]
    fn is_free_link(self, play: Play) -> bool {
        !self.as_printed && self.free_links().contains(play)
    }

    #[inline(always)]
    fn is_cut_short(self, play: Play) -> bool {
        !self.as_printed && abilities::is_cut_short(self.game, self.seat, play)
    }

    #[inline(always)]
    fn combo_type(self, play: Play) -> ComboType {
        if self.is_cut_short(play) {
            ComboType::Ender
        } else if self.is_free_link(play) {
            ComboType::Linker
        } else {
            self.printed(play).combo
        }
    }

    #[inline(always)]
    pub(crate) fn can_be_continued(self, play: Play) -> bool {
        !matches!(self.combo_type(play), ComboType::Ender | ComboType::CantCombo)
    }

    #[inline]
    fn free_links(self) -> PlaySet {
        abilities::free_links(self.game, self.seat)
    }

    #[inline(always)]
    pub(super) fn playable(self, aces: u32) -> PlaySet {
        let affordable = self.kit.within_aces[aces.min(4) as usize];
        if self.as_printed {
            affordable
        } else {
            affordable - abilities::barred(self.game, self.seat)
        }
    }

    /// The attacks and throws that can be played with this many Aces in hand (R7.5).
    #[inline(always)]
    pub(crate) fn strikes(self, aces: u32) -> PlaySet {
        self.kit.strikes & self.playable(aces)
    }

    /// Those that fit in the whole combo limit.
    pub(crate) fn openers(self, aces: u32) -> PlaySet {
        let fitting = self.kit.within_points[usize::from(self.combo_limit())];
        (fitting | self.free_links()) & self.strikes(aces)
    }

    /// The moves that may follow `last`, with this many Aces in hand.
    #[inline(always)]
    pub(crate) fn after(self, last: Play, points_left: u8, aces: u32) -> PlaySet {
        self.followers(last, points_left) & self.playable(aces)
    }

    /// The moves whose type and points let them follow `last` (R9.2-3).
    #[inline(always)]
    pub(super) fn followers(self, last: Play, points_left: u8) -> PlaySet {
        let by_points = self.kit.within_points[usize::from(points_left)];
        if self.as_printed {
            return self.kit.followers[last.index()] & by_points;
        }
        let by_type = self.kit.after_type(self.combo_type(last), last);
        (by_type & by_points) | self.free_links().when(self.can_be_continued(last))
    }
}

impl Kit {
    /// The table of R9.3: the printed types that may follow `last`, if it has type `combo`.
    pub(crate) fn after_type(&self, combo: ComboType, last: Play) -> PlaySet {
        let ranks = match combo {
            ComboType::Ender | ComboType::CantCombo => return PlaySet::EMPTY,
            ComboType::Normal if !abilities::combos_in_any_order(self) => {
                CardSet::from_bits(CardSet::from(last.card()).whole_ranks().bits() << 4)
            }
            ComboType::Normal | ComboType::Starter | ComboType::Linker => CardSet::ALL,
        };
        (self.plain_normals & ranks) | self.links
    }
}
