//! What yomi's other crates need of this one. Any release may change it.

pub use crate::cards::{AnyProcessor, Processor, tuned_processor};
pub use crate::files::{Dial, Nudge, Printing, id_called};
pub use crate::game::{Snapshot, play_through};
pub use crate::round::World;

use crate::cards::{Card, CardSet, Chance, Rank, Seat};
use crate::character::Character;
use crate::game::{Continuation, Player, View};
use crate::matchup::Matchup;
use crate::model::{Ability, Actions, MAX_ABILITIES};
use crate::round::{Game, Moves};

/// Lends private methods of public types to whoever imports a trait.
macro_rules! lend {
    ($($Trait:ident for $Type:ty {
        $(fn $name:ident($self:ident: $Self:ty $(, $argument:ident: $Argument:ty)*) -> $Output:ty;)*
    })*) => {$(
        pub trait $Trait {
            $(fn $name($self: $Self $(, $argument: $Argument)*) -> $Output;)*
        }

        impl $Trait for $Type {$(
            #[inline(always)]
            fn $name($self: $Self $(, $argument: $Argument)*) -> $Output {
                <$Type>::$name($self $(, $argument)*)
            }
        )*}
    )*};
}

lend! {
    ActionsExt for Actions {
        fn bits(self: &Self) -> [u64; 3];
    }
    CardSetExt for CardSet {
        fn blackjack_total(self: Self, target: u8) -> u16;
        fn counts_by_rank(self: Self) -> u64;
        fn select_on(self: Self, processor: impl Processor, place: impl FnOnce(u32) -> u32) -> Card;
    }
    CharacterExt for Character {
        fn card_entry(self: &Self, rank: Rank) -> String;
        fn counts_suits(self: &Self) -> bool;
        fn dials(self: &Self) -> Vec<Dial>;
        fn has_one_face(self: &Self, rank: Rank) -> bool;
        fn is_known_as(self: &Self, digest: &str) -> bool;
        fn names_kinds(self: &Self) -> bool;
        fn nudges(self: &Self) -> Vec<Nudge>;
        fn reads_pile_order(self: &Self) -> bool;
    }
    GameExt for Game<'_> {
        fn ask_for_face_down(self: &mut Self, seat: Seat) -> ();
        fn broken_invariant(self: &Self) -> Option<&'static str>;
        fn lay_instead(self: &mut Self, seat: Seat, card: Card) -> ();
        fn suppose(self: &mut Self, seat: Seat, held: CardSet, chance: &mut impl Chance) -> ();
    }
    MatchupExt for Matchup {
        fn opponent_reads_suits(self: &Self, seat: Seat) -> bool;
    }
    PlayerExt for Player<'_, '_> {
        fn can_make_poker_hand(self: &Self, discards: CardSet) -> bool;
        fn slot_of(self: &Self, ability: Ability) -> Option<u8>;
        fn copies_in_force(self: &Self) -> [u8; MAX_ABILITIES];
        fn next_draws(self: &Self) -> CardSet;
    }
    ViewExt for View<'_, '_> {
        fn best_continuation_by(self: &Self, moves: Moves, cards: CardSet) -> Option<Continuation>;
    }
}

/// Samples as [`View::sample`] does, but fills the opposing hand from `held` as far as it can.
pub fn sample_holding<'m>(
    view: &View<'_, 'm>,
    held: CardSet,
    chance: &mut impl Chance,
) -> Game<'m> {
    view.sample_holding(Some(held), chance)
}
