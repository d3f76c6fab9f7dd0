//! The shape of an entry in the catalogue of abilities.

use crate::model::moves::Kind;

/// A moment of the round at which players may use abilities (R5.10).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Window {
    /// After the draw, before combat cards are chosen (R4.2).
    DrawPhase,
    /// Both combat cards are face up, and the outcome is still to come (R4.5).
    CombatReveal,
    /// Once a combo has been settled (R4.10).
    AfterCombo,
    /// The combat is over, and its areas are still in place (R4.11).
    EndOfCombat,
    /// Right after Power Up (R4.13).
    AfterPowerUp,
    /// Before the hand limit (R4.13).
    EndOfTurn,
}

impl Window {
    pub(crate) const ALL: [Window; 6] = {
        use Window::*;
        [DrawPhase, CombatReveal, AfterCombo, EndOfCombat, AfterPowerUp, EndOfTurn]
    };
    pub(crate) const COUNT: usize = Window::ALL.len();

    /// Its word in files and results, such as `draw_phase`.
    pub const fn id(self) -> &'static str {
        match self {
            Window::DrawPhase => "draw_phase",
            Window::CombatReveal => "combat_reveal",
            Window::AfterCombo => "after_combo",
            Window::EndOfCombat => "end_of_combat",
            Window::AfterPowerUp => "after_power_up",
            Window::EndOfTurn => "end_of_turn",
        }
    }
}

/// Where an ability is printed, and from where it works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Home {
    /// On the character card.
    Innate,
    /// On a rank; played from the hand in this window.
    Hand(Window),
    /// On a rank; played from the hand against an opposing ability.
    Reaction,
    /// On a rank; works from the combat area or the discard pile, whichever face is up.
    Card,
    /// On faces of these kinds; works while such a face is the move.
    Move(&'static [Kind]),
}

/// A number in an ability's text that a character file or a patch may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its key in a character file.
    pub name: &'static str,
    /// The value on the printed card.
    pub default: u8,
    /// The least value allowed.
    pub min: u8,
    /// The greatest value allowed.
    pub max: u8,
}

impl Parameter {
    /// Whether the value is a speed, held in tenths.
    pub fn is_speed(&self) -> bool {
        is_speed(self.name)
    }
}

pub(crate) fn is_speed(name: &str) -> bool {
    name.ends_with("speed")
}

/// Declares the `Ability` enum, and what its constant functions say of each.
macro_rules! catalogue {
    (
        [$($Written:ident $written_id:ident)*]
        $(
            $Variant:ident $id:ident $name:literal, $home:expr, $text:literal
            { $($parameter:ident = $default:literal in $min:literal..=$max:literal),* }
        )*
    ) => {
        /// An ability in a match: one of the roster's, or one that a character's file writes.
        ///
        /// A written ability is known here only by its seat and its place in its character's list.
        /// [`Matchup::definition`](crate::Matchup::definition) has its name and its rules.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Ability {
            $(#[doc = $text] $Variant,)*
            $(#[doc = "An ability that a character's file writes."] $Written,)*
        }

        impl Ability {
            /// Every ability of the roster, in its order.
            pub const ALL: &[Ability] = &[$(Ability::$Variant),*];
            /// The abilities that stand for written ones: seat A's by their place, and then seat
            /// B's.
            pub const WRITTEN: &[Ability] = &[$(Ability::$Written),*];

            /// Its key in files and results, such as `martial_mastery`.
            pub const fn id(self) -> &'static str {
                [$(stringify!($id),)* $(stringify!($written_id),)*][self as usize]
            }

            /// Its printed name, such as `Martial Mastery`.
            pub const fn name(self) -> &'static str {
                match self { $(Ability::$Variant => $name,)* _ => "a written ability" }
            }

            /// Where it is printed.
            pub const fn home(self) -> Home {
                match self { $(Ability::$Variant => $home,)* _ => Home::Card }
            }

            /// What it does, with `{name}` for the value of each parameter.
            pub const fn text(self) -> &'static str {
                match self { $(Ability::$Variant => $text,)* _ => "" }
            }

            /// The numbers in its text.
            pub const fn parameters(self) -> &'static [Parameter] {
                match self {
                    $(Ability::$Variant => &[$(Parameter {
                        name: stringify!($parameter),
                        default: $default,
                        min: $min,
                        max: $max,
                    }),*],)*
                    _ => &[],
                }
            }
        }
    };
}

pub(super) use catalogue;
