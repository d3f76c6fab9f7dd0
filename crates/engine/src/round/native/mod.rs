//! The abilities that change the round itself or need a loop, one to a file.
//!
//! Each declares its rules in the same language as any other, where the word `native` stands for
//! its own code: as a condition `allows`, as a cost `pay`, and as a step `act` or, at a point where
//! nothing can be asked, `act_quietly`. A rule that is `uncounted` is not reported, and acts from
//! no card.

mod poker_hands;

pub(crate) use poker_hands::cards_to_show;

use super::context::{Call, Flow};
use super::{Context, Game, World};
use crate::cards::{PlayOrNone, Seat};
use crate::model::Ability;
use crate::script::Declaration;

/// The steps of an ability in Rust. `act` and `pay` are written with `#[resumable]`.
trait Steps {
    /// It is given the ability's owner, and the card or the move that the rule is about.
    fn allows(_: &Game, _: Seat, _: PlayOrNone) -> bool {
        true
    }

    fn act<'m, W: World>(_: &mut Context<'_, 'm, W>, _: Option<(Call<'m>,)>) -> Flow {
        Ok(())
    }

    fn pay<'m, W: World>(_: &mut Context<'_, 'm, W>, _: Option<(Call<'m>,)>) -> Flow {
        Ok(())
    }

    fn act_quietly<W: World>(_: &mut Context<W>, _: Call) {}
}

/// The [`Steps`] that change a match, as values.
pub(super) struct Code<W: World> {
    pub(super) act: Asking<W>,
    pub(super) pay: Asking<W>,
    pub(super) act_quietly: fn(&mut Context<W>, Call),
}

type Asking<W> = for<'m> fn(&mut Context<'_, 'm, W>, Option<(Call<'m>,)>) -> Flow;

macro_rules! natives {
    ($($module:ident::$Name:ident,)*) => {
        $(mod $module;)*

        pub(crate) const DECLARATIONS: &[Declaration] = &[$($module::DECLARATION),*];

        /// The part of an ability's conditions that is written in Rust.
        #[inline]
        pub(super) fn condition_of(ability: Ability) -> fn(&Game, Seat, PlayOrNone) -> bool {
            match ability {
                $(Ability::$Name => $module::$Name::allows,)*
                _ => unreachable!("only an ability in Rust says `native`"),
            }
        }

        #[inline]
        fn code_of<W: World>(ability: Ability) -> Code<W> {
            match ability {
                $(Ability::$Name => Code {
                    act: $module::$Name::act,
                    pay: $module::$Name::pay,
                    act_quietly: $module::$Name::act_quietly,
                },)*
                _ => unreachable!("only an ability in Rust says `native`"),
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
        code_of(call.rule.ability)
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
    pub(super) use crate::cards::CardSet;
    pub(super) use crate::cards::Seat;
    pub(super) use crate::cards::{Card, Rank, Suit};
    pub(super) use crate::cards::{Play, PlayOrNone};
    pub(super) use crate::matchup::{NumberOf, Report};
    pub(super) use crate::model::Ability;
    pub(super) use crate::model::Prompt;
    pub(super) use crate::model::Zone;
    pub(super) use crate::model::{Actions, Choice};
    pub(super) use crate::model::{ComboType, Kind, Tag};
    pub(super) use crate::round::context::Call;
    pub(super) use crate::round::context::{Context, Flow, World};
    pub(super) use crate::round::game::Game;
    pub(super) use crate::script::Point;
    pub(super) use crate::state::{Question, Reason, Stage};
}
