//! What is printed on one face of a card (R2.3-4).

use super::Ability;
use crate::cards::{CardSet, Play, Rank};

/// The four kinds of move, and the Joker's Gold Burst, which is none of them (R12.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Kind {
    Attack,
    Throw,
    Block,
    Dodge,
    Joker,
}

impl Kind {
    /// The four kinds that a face can have.
    pub const MOVES: [Kind; 4] = [Kind::Attack, Kind::Throw, Kind::Block, Kind::Dodge];

    /// The kind's name, in lower case.
    pub const fn name(self) -> &'static str {
        ["attack", "throw", "block", "dodge", "joker"][self as usize]
    }

    /// Attacks and throws: the moves that hit.
    pub const fn strikes(self) -> bool {
        matches!(self, Kind::Attack | Kind::Throw)
    }
}

/// Where a move may stand in a combo (R9.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ComboType {
    /// A plain normal attack, which chains into the next rank.
    Normal,
    /// Comes first only; anything may follow.
    Starter,
    /// Comes anywhere; anything may follow.
    Linker,
    /// Comes anywhere; nothing may follow.
    Ender,
    /// Stands alone. Blocks, dodges and Jokers have this type too.
    CantCombo,
}

impl ComboType {
    #[inline(always)]
    pub(crate) const fn can_be_continued(self) -> bool {
        !matches!(self, ComboType::Ender | ComboType::CantCombo)
    }

    /// Its word in files, such as `cant_combo`.
    pub const fn id(self) -> &'static str {
        ["normal", "starter", "linker", "ender", "cant_combo"][self as usize]
    }
}

/// The cards that can pay for a pump (R9.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PumpCost {
    /// Any card, a Joker included.
    Any,
    /// Any Jack, Queen or King.
    FaceCard,
    /// A card of this rank.
    Rank(Rank),
}

impl PumpCost {
    /// Every card that can pay.
    pub const fn cards(self) -> CardSet {
        match self {
            PumpCost::Any => CardSet::ALL,
            PumpCost::FaceCard => CardSet::FACE_CARDS,
            PumpCost::Rank(rank) => CardSet::of_rank(rank),
        }
    }
}

/// Extra damage that a move can buy with cards from the hand (R9.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pump {
    /// What to discard.
    pub cost: PumpCost,
    /// How many cards at most; at least 1.
    pub max: u8,
    /// The damage that each card adds.
    pub damage: u8,
}

/// A mark on a face that an ability reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tag {
    /// Usable only in Dragon Form, or through Glimpse of the Dragon.
    Dragon,
    /// Read by Time Stop and Temporal Distortion.
    TimeSpiral,
    /// Works fully at either distance.
    RangeLegal,
    /// Starts ranged combat, given Long Range.
    GivesRange,
    /// Cannot be played at range.
    CloseOnly,
    /// Can be played only at range.
    RangedOnly,
    /// Has armor under Overdrive.
    OverdriveArmor,
    /// Cannot be blocked under Overdrive.
    OverdriveUnblockable,
}

impl Tag {
    /// Every tag.
    pub const ALL: &[Tag] = &[
        Tag::Dragon,
        Tag::TimeSpiral,
        Tag::RangeLegal,
        Tag::GivesRange,
        Tag::CloseOnly,
        Tag::RangedOnly,
        Tag::OverdriveArmor,
        Tag::OverdriveUnblockable,
    ];

    /// Its word in files, such as `time_spiral`.
    pub const fn id(self) -> &'static str {
        match self {
            Tag::Dragon => "dragon",
            Tag::TimeSpiral => "time_spiral",
            Tag::RangeLegal => "range_legal",
            Tag::GivesRange => "gives_range",
            Tag::CloseOnly => "close_only",
            Tag::RangedOnly => "ranged_only",
            Tag::OverdriveArmor => "overdrive_armor",
            Tag::OverdriveUnblockable => "overdrive_unblockable",
        }
    }

    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// One face of a card. Numbers that its kind does not have are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
// A table of them is indexed by one shift.
#[repr(align(16))]
pub struct Move {
    /// Attack, throw, block, dodge or Gold Burst.
    pub kind: Kind,
    /// The speed is in tenths, and lower is faster.
    pub speed: u8,
    /// Dealt on a hit, before pumps and bonuses.
    pub damage: u8,
    /// Dealt when the attack is blocked.
    pub chip: u8,
    /// Spent from the combo limit. Zero for Can't Combo moves only.
    pub points: u8,
    /// Where it may stand in a combo.
    pub combo: ComboType,
    /// Whether it has the knockdown mark.
    pub knockdown: bool,
    /// The Aces that it costs, the card itself included. Zero on other ranks.
    pub aces: u8,
    /// What it can be pumped with.
    pub pump: Option<Pump>,
    /// The During Combat ability that works while this face is the move.
    pub ability: Option<Ability>,
    /// A union of [`Tag::bit`]s.
    pub(crate) tags: u8,
}

impl Move {
    /// A move of this kind with no numbers.
    pub(crate) const fn plain(kind: Kind) -> Move {
        Move {
            kind,
            speed: 0,
            damage: 0,
            chip: 0,
            points: 0,
            combo: ComboType::CantCombo,
            knockdown: false,
            aces: 0,
            pump: None,
            ability: None,
            tags: 0,
        }
    }

    /// Whether two suits of one face are the same in a combo, where speed and chip play no part.
    #[inline]
    pub(crate) fn hits_like(&self, other: &Move) -> bool {
        Move { speed: other.speed, chip: other.chip, ..*self } == *other
    }

    /// Whether the face carries `tag`.
    pub const fn is(&self, tag: Tag) -> bool {
        self.tags & tag.bit() != 0
    }
}

/// One move of a [`Line`](crate::Line).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The card and its face.
    pub play: Play,
    /// How many pump cards it takes.
    pub pumps: u8,
}

impl Default for Step {
    fn default() -> Step {
        Step { play: Play::at(0), pumps: 0 }
    }
}

impl Move {
    /// How many cards of its rank it takes to play, itself included (R7.5).
    #[inline(always)]
    pub(crate) fn cards(&self) -> u8 {
        self.aces.max(1)
    }
}
