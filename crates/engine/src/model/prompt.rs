//! The questions that the rules put to a player.

use super::Window;

/// What a player is asked.
///
/// Several cards are always chosen one at a time; [`View::picked`](crate::View::picked) holds
/// those chosen so far, which stay where they are until the last. `Pass` declines or stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prompt {
    /// Commit a card and a face, unseen (R4.3).
    #[default]
    CombatCard,
    /// Pick the other Aces that a move costs (R7.3).
    PayAces,
    /// Accept or pass the block draw or the normal-attack draw, unseen (R8.7).
    OptionalDraw,
    /// Lay a card face down against a combo (R12.4).
    FaceDown,
    /// Pick pump cards for the last move (R9.7).
    Pump,
    /// Add a move to the combo (R9.1).
    AddMove,
    /// Play a move after a dodge (R10.1).
    HitBack,
    /// Pick sets of one rank to trade for Aces, unseen (R13.1).
    PowerUp,
    /// Pick the Aces earned, from deck or discard pile, unseen (R13.5).
    TakeAces,
    /// Pick the cards over the hand limit, unseen (R14.1).
    HandLimit,
    /// Use an ability: a card that has one, or an innate.
    Window(Window),
    /// Answer the opponent's ability with a Reaction (R6.1).
    Reaction,
    /// Pick the cards that an ability costs.
    Cost,
    /// Pick cards of one's own hand to lose.
    Discard,
    /// Pick cards to take from the deck or the discard pile.
    Take,
    /// Pick a discard to fetch in place of the block draw.
    TakeInstead,
    /// Pick a card of the deck to take without showing it.
    Search,
    /// Of cards just discarded together, pick the top one, and then the one under it (R2.7).
    DiscardOrder,
    /// Accept or pass an optional ability.
    UseAbility,
    /// Pick a card in hand to show and mark.
    Mark,
    /// Name a kind of move.
    NameKind,
    /// Pick combo cards to take back for life.
    TakeBack,
    /// Commit a second combat card, unseen.
    SecondCard,
    /// Pick which of two revealed cards fights.
    KeepCard,
    /// Play a throw after a blocked attack.
    FollowUp,
    /// Pick a red and a black normal attack, to hit through a block with the black one.
    Strike,
    /// Play one of the cards turned up from the deck as the next move.
    TurnedMove,
    /// Pick which of the cards seen on top of the deck to keep.
    Keep,
    /// Pick the cards to stack on the deck, the topmost first.
    Stack,
    /// Pick Aces in hand to attach.
    Attach,
    /// Pick the attached Ace to spend.
    Spend,
    /// Choose what an ability gives.
    Reward,
    /// Pick the cards that complete a poker hand.
    ShowHand,
    /// Pick an Ace to discard for Blackjack.
    Stake,
    /// Accept to turn another card in Blackjack, or pass to stop.
    TurnCard,
    /// Pick discards to put into the two piles.
    Offer,
    /// Pick the cards of the first pile; the rest form the second.
    Split,
    /// Choose the pile that the opponent keeps.
    ChoosePile,
    /// Pay life so that one's ability resolves, or pass and have it countered.
    Obey,
    /// Pick a card of the opposing hand to discard.
    Strip,
    /// Pick a card of the opposing discard pile to banish.
    Banish,
    /// Pick a card of one's own hand or deck to banish.
    BanishOwn,
    /// Pick cards of the opposing face-up row to discard.
    TrimRow,
    /// Pick the row card that the opponent gets, or pass to let them draw and lose the row.
    RowDraw,
}

impl Prompt {
    /// Whether its actions are cards with a face up, and not just cards.
    pub const fn asks_for_a_move(self) -> bool {
        use Prompt::*;
        matches!(
            self,
            CombatCard | SecondCard | KeepCard | AddMove | HitBack | FollowUp | TurnedMove
        )
    }

    /// Whether the cards that it is about belong to the opponent.
    pub const fn is_about_opposing_cards(self) -> bool {
        use Prompt::*;
        matches!(self, Strip | Banish | TrimRow | RowDraw | ChoosePile)
    }
}

impl serde::Serialize for Prompt {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

/// Programs know a prompt by its place and its word, so a new one goes at the end.
macro_rules! numbered {
    ($($Variant:ident $(($Window:ident))? $id:ident,)*) => {
        impl Prompt {
            /// Every prompt, with one for each window.
            pub const ALL: &[Prompt] = &[$(Prompt::$Variant $((Window::$Window))?),*];

            /// Its place in [`Prompt::ALL`], which never changes.
            #[inline]
            pub const fn index(self) -> usize {
                #[allow(non_camel_case_types)]
                enum Place { $($id),* }
                (match self { $(Prompt::$Variant $((Window::$Window))? => Place::$id),* }) as usize
            }

            /// Its word for programs, such as `combat_card`. A window goes by its own name.
            pub const fn id(self) -> &'static str {
                [$(stringify!($id)),*][self.index()]
            }
        }
    };
}

numbered! {
    CombatCard combat_card,
    PayAces pay_aces,
    OptionalDraw optional_draw,
    FaceDown face_down,
    Pump pump,
    AddMove add_move,
    HitBack hit_back,
    PowerUp power_up,
    TakeAces take_aces,
    HandLimit hand_limit,
    Window(DrawPhase) draw_phase,
    Window(CombatReveal) combat_reveal,
    Window(AfterCombo) after_combo,
    Window(EndOfCombat) end_of_combat,
    Window(AfterPowerUp) after_power_up,
    Window(EndOfTurn) end_of_turn,
    Reaction reaction,
    Cost cost,
    Discard discard,
    Take take,
    TakeInstead take_instead,
    Search search,
    DiscardOrder discard_order,
    UseAbility use_ability,
    Mark mark,
    NameKind name_kind,
    TakeBack take_back,
    SecondCard second_card,
    KeepCard keep_card,
    FollowUp follow_up,
    Strike strike,
    TurnedMove turned_move,
    Keep keep,
    Stack stack,
    Attach attach,
    Spend spend,
    Reward reward,
    ShowHand show_hand,
    Stake stake,
    TurnCard turn_card,
    Offer offer,
    Split split,
    ChoosePile choose_pile,
    Obey obey,
    Strip strip,
    Banish banish,
    BanishOwn banish_own,
    TrimRow trim_row,
    RowDraw row_draw,
}
