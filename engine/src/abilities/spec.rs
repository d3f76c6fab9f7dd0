//! The shape of an entry in the catalogue of abilities.

use crate::moves::Kind;

/// A moment of the round at which players may use abilities (R5.10).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Window {
    /// After the draw, before combat cards are chosen (R4.2).
    DrawPhase,
    /// With both combat cards face up, before the outcome (R4.5).
    CombatReveal,
    /// Once a combo has been settled (R4.10).
    AfterCombo,
    /// With the combat areas still in place (R4.11).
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
        self.name.ends_with("speed")
    }
}

/// Declares the `Ability` enum, what is known of each, and `Numbers`, their parameters by name.
macro_rules! catalogue {
    ($(
        $Variant:ident $id:ident $name:literal, $home:expr, $text:literal
        { $($parameter:ident = $default:literal in $min:literal..=$max:literal),* }
    )*) => {
        /// Every ability in the game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Ability {
            $(#[doc = $text] $Variant,)*
        }

        impl Ability {
            /// Every ability, in the order of the roster.
            pub const ALL: &[Ability] = &[$(Ability::$Variant),*];

            /// Its key in files and results, such as `martial_mastery`.
            pub const fn id(self) -> &'static str {
                match self { $(Ability::$Variant => stringify!($id),)* }
            }

            /// Its printed name, such as `Martial Mastery`.
            pub const fn name(self) -> &'static str {
                match self { $(Ability::$Variant => $name,)* }
            }

            /// Where it is printed.
            pub const fn home(self) -> Home {
                match self { $(Ability::$Variant => $home,)* }
            }

            /// What it does, with `{name}` for the value of each parameter.
            pub const fn text(self) -> &'static str {
                match self { $(Ability::$Variant => $text,)* }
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
                }
            }
        }

        /// One character's values for the parameters of every ability.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub(crate) struct Numbers {
            $(pub(crate) $id: numbers::$Variant,)*
        }

        impl Numbers {
            /// The value of a parameter of [`Ability::parameters`].
            pub(crate) fn get(&self, ability: Ability, parameter: &str) -> Option<u8> {
                match (ability, parameter) {
                    $($((Ability::$Variant, stringify!($parameter)) => Some(self.$id.$parameter),)*)*
                    _ => None,
                }
            }

            /// The same, to be changed. The caller keeps it within the parameter's range.
            pub(crate) fn get_mut(&mut self, ability: Ability, parameter: &str) -> Option<&mut u8> {
                match (ability, parameter) {
                    $($((Ability::$Variant, stringify!($parameter)) => {
                        Some(&mut self.$id.$parameter)
                    })*)*
                    _ => None,
                }
            }
        }

        pub(crate) mod numbers {
            $(
                #[derive(Clone, Copy, Debug, PartialEq, Eq)]
                pub(crate) struct $Variant {
                    $(pub(crate) $parameter: u8,)*
                }

                impl Default for $Variant {
                    fn default() -> Self {
                        Self { $($parameter: $default,)* }
                    }
                }
            )*
        }
    };
}

pub(super) use catalogue;
