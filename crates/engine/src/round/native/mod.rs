//! The abilities that change the round itself or need a loop, one to a file.
//!
//! Each declares its rules in the same language as any other, where the word `native` stands for
//! its own code: as a condition `allows`, as a cost `pay`, and as a step `act` or, at a point where
//! nothing can be asked, `act_quietly`. A rule that is `uncounted` is not reported, and acts from
//! no card.

mod poker_hands;

pub(crate) use poker_hands::cards_to_show;

use crate::abilities::Ability;
use crate::card::Rank;
use crate::card_set::CardSet;
use crate::context::{Context, Flow, World};
use crate::game::Game;
use crate::play::PlayOrNone;
use crate::seat::Seat;
use crate::state::Call;

/// What the compiler needs to know of an ability in Rust.
pub(crate) struct Declaration {
    pub(crate) ability: Ability,
    pub(crate) rules: &'static str,
    /// It is given the ability's owner, and the card or the move that the rule is about.
    pub(crate) allows: fn(&Game, Seat, PlayOrNone) -> bool,
    /// Sets of its owner's cards that its code treats differently from the rest.
    pub(crate) tells_apart: &'static [CardSet],
    /// Whether it matters how many cards of a suit or a colour are in the hand.
    pub(crate) counts_suits: bool,
    pub(crate) reads_pile_order: bool,
    /// Whether a first hit with its move may be followed by a whole new combo.
    pub(crate) starts_afresh: bool,
    pub(crate) only_rank: Option<Rank>,
}

impl Declaration {
    const fn new(ability: Ability, rules: &'static str) -> Declaration {
        Declaration {
            ability,
            rules,
            allows: |_, _, _| true,
            tells_apart: &[],
            counts_suits: false,
            reads_pile_order: false,
            starts_afresh: false,
            only_rank: None,
        }
    }
}

/// The steps of an ability in Rust. `act` and `pay` are written with `#[resumable]`.
trait Steps {
    fn act<'m, W: World>(_: &mut Context<'_, 'm, W>, _: Option<(Call<'m>,)>) -> Flow {
        Ok(())
    }

    fn pay<'m, W: World>(_: &mut Context<'_, 'm, W>, _: Option<(Call<'m>,)>) -> Flow {
        Ok(())
    }

    fn act_quietly<W: World>(_: &mut Context<W>, _: Call) {}
}

/// The same, as values.
pub(super) struct Code<W: World> {
    pub(super) act: Asking<W>,
    pub(super) pay: Asking<W>,
    pub(super) act_quietly: fn(&mut Context<W>, Call),
}

type Asking<W> = for<'m> fn(&mut Context<'_, 'm, W>, Option<(Call<'m>,)>) -> Flow;

macro_rules! natives {
    ($($module:ident::$Name:ident,)*) => {
        $(mod $module;)*

        /// An ability in Rust.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Native { $($Name,)* }

        impl Native {
            pub(crate) const ALL: &[Native] = &[$(Native::$Name),*];

            pub(crate) fn declaration(self) -> &'static Declaration {
                match self { $(Native::$Name => &$module::DECLARATION,)* }
            }

            #[inline]
            fn code<W: World>(self) -> Code<W> {
                match self {
                    $(Native::$Name => Code {
                        act: $module::$Name::act,
                        pay: $module::$Name::pay,
                        act_quietly: $module::$Name::act_quietly,
                    },)*
                }
            }
        }
    };
}

natives! {
    acrobatics::Acrobatics,
    bare_your_soul::BareYourSoul,
    blackjack::Blackjack,
    burning_desperation::BurningDesperation,
    burning_vigor::BurningVigor,
    clockwork_formation::ClockworkFormation,
    long_range::LongRange,
    mistresss_command::MistresssCommand,
    poker_flourish::PokerFlourish,
    relentless_strikes::RelentlessStrikes,
    robo_headbutt::RoboHeadbutt,
    rock_armor::RockArmor,
    shenanigans::Shenanigans,
    time_stop::TimeStop,
    two_truths::TwoTruths,
}

impl<W: World> Context<'_, '_, W> {
    #[inline]
    pub(super) fn native_code(&self, call: Call) -> Code<W> {
        call.rule.native.expect("only an ability in Rust says `native`").code()
    }
}

impl Game<'_> {
    /// A byte that a player's ability keeps for the round.
    fn note(&self, seat: Seat, ability: Ability) -> u8 {
        self.compiled(seat)
            .slot(ability)
            .map_or(0, |slot| self.now(seat).abilities.notes[usize::from(slot)])
    }

    fn set_note(&mut self, call: Call, note: u8) {
        let slot = usize::from(call.rule.slot);
        self.now_mut(call.seat()).abilities.notes[slot] = note;
    }
}

/// The words that abilities in Rust are written in.
mod prelude {
    pub(super) use yomi_resumable::resumable;

    pub(super) use super::{Declaration, Steps};
    pub(super) use crate::abilities::Ability;
    pub(super) use crate::action::{Actions, Choice};
    pub(super) use crate::card::{Card, Rank, Suit};
    pub(super) use crate::card_set::CardSet;
    pub(super) use crate::context::{Context, Flow, World};
    pub(super) use crate::event::Zone;
    pub(super) use crate::game::Game;
    pub(super) use crate::matchup::{NumberOf, Report};
    pub(super) use crate::moves::{ComboType, Kind, Tag};
    pub(super) use crate::play::{Play, PlayOrNone};
    pub(super) use crate::prompt::Prompt;
    pub(super) use crate::script::Point;
    pub(super) use crate::seat::Seat;
    pub(super) use crate::state::{Call, Question, Reason, Stage};
}
