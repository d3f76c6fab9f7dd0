//! The vocabulary of rules: each word once, with what the checker and the English need of it.

use std::ops::RangeInclusive;

use crate::model::Window;
use Moment::{Compulsory, Native, Open, Quiet};

/// Declares an enum whose variants are words, and `details`, which gives the rest of each line.
macro_rules! words {
    ($(#[$note:meta])* $Name:ident: $Details:ty { $($Variant:ident $word:literal $details:expr,)* }) => {
        $(#[$note])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum $Name { $($Variant,)* }

        impl $Name {
            pub(crate) const ALL: &[$Name] = &[$($Name::$Variant),*];

            pub(crate) const fn word(self) -> &'static str {
                [$($word),*][self as usize]
            }

            const fn details(self) -> $Details {
                match self { $($Name::$Variant => $details,)* }
            }
        }
    };
}

/// What kind of moment a timing point is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    /// Cards can be played from the hand.
    Window(Window),
    Reaction,
    /// Rules fire, and optional ones are offered one by one.
    Open,
    /// Only compulsory rules fire.
    Compulsory,
    /// The point is in the middle of another event. A rule asks nothing, and touches only its
    /// owner's cards.
    Quiet,
    /// Only for abilities that are written in Rust.
    Native,
}

words! {
    /// A timing point, in the order of the round. In English, `{}` is the move that it is about.
    Point: (Moment, &'static str) {
        Start "start" (Compulsory, "at the start of each Draw Phase"),
        Draw "draw" (Quiet, "as you draw for the round"),
        DrawPhase "draw_phase" (Moment::Window(Window::DrawPhase), "in the Draw Phase"),
        Reveal "reveal" (Compulsory, "when the combat cards are revealed"),
        CombatReveal "combat_reveal" (Moment::Window(Window::CombatReveal), "in Combat Reveal"),
        Played "played" (Quiet, "when you play {}"),
        Clash "clash" (Compulsory, "as Combat Reveal ends"),
        Lands "lands" (Quiet, "as you hit with {}"),
        FoeLands "foe lands" (Quiet, "as you are hit by {}"),
        Outcome "outcome" (Open, "when combat has been decided"),
        Overturn "overturn" (Native, "when a block has won"),
        Block "block" (Open, "after you block an attack or Joker"),
        Result "result" (Compulsory, "after combat's draws"),
        Hit "hit" (Open, "when you hit with {}"),
        Blocked "blocked" (Open, "when the opponent blocks {}"),
        HitBack "hit_back" (Native, "in place of a hit-back"),
        AddMove "add_move" (Native, "in place of adding a move"),
        ComboEnd "combo_end" (Compulsory, "when a combo in which you hit ends"),
        AfterCombo "after_combo" (Moment::Window(Window::AfterCombo), "after the combo"),
        EndOfCombat "end_of_combat" (Moment::Window(Window::EndOfCombat), "at End of Combat"),
        Cleanup "cleanup" (Quiet, "as combat is cleared"),
        AfterPowerUp "after_power_up" (Moment::Window(Window::AfterPowerUp), "after Power Up"),
        EndOfTurn "end_of_turn" (Moment::Window(Window::EndOfTurn), "at End of Turn"),
        Reaction "reaction" (Moment::Reaction, "against an opposing ability"),
        FoeDraws "foe draws" (Native, "when the opponent would draw past a row"),
    }
}

impl Point {
    pub(crate) const COUNT: usize = Point::ALL.len();
    pub(crate) const ANY: RangeInclusive<Point> = Point::Start..=Point::FoeDraws;

    pub(crate) const fn moment(self) -> Moment {
        self.details().0
    }

    pub(super) const fn english(self) -> &'static str {
        self.details().1
    }

    /// Whether its rules fire once for each move of a set.
    pub(crate) fn is_about_a_move(self) -> bool {
        self.english().contains("{}")
    }

    #[inline(always)]
    pub(crate) const fn of(window: Window) -> Point {
        use Point::*;
        match window {
            Window::DrawPhase => DrawPhase,
            Window::CombatReveal => CombatReveal,
            Window::AfterCombo => AfterCombo,
            Window::EndOfCombat => EndOfCombat,
            Window::AfterPowerUp => AfterPowerUp,
            Window::EndOfTurn => EndOfTurn,
        }
    }
}

words! {
    /// Something that is true of a player this round: the first point at which it is known, and
    /// what follows "you" in English, and "you" with a "not".
    Fact: (Point, [&'static str; 2]) {
        Won "won" (Point::Lands, ["won the combat", "did not win the combat"]),
        Blocked "blocked" (Point::Outcome, ["had a move blocked", "had no move blocked"]),
        Stopped "stopped" (Point::Outcome, ["blocked an attack or Joker", "blocked nothing"]),
        Outsped "outsped" (Point::Lands, ["lost to a faster attack", "did not lose on speed"]),
        DrawDue "draw_due" (Point::Outcome, ["would draw for the combat", "would not draw"]),
        Thrown "thrown" (Point::Lands, ["got thrown", "did not get thrown"]),
        FullCombo "full_combo" (Point::Lands, ["made a full combo", "made no full combo"]),
        Down "down" (Point::Start, ["[is] knocked down", "[is] standing"]),
        Fell "fell" (Point::Start, ["fell this round", "did not fall this round"]),
        Falling "falling" (Point::Start, ["will be down next combat", "will not be down"]),
        Floored "floored" (Point::Start, ["scored a knockdown", "scored no knockdown"]),
        FlooredBefore "floored_before" (Point::Start, ["scored a knockdown last combat", "scored none last combat"]),
        Healed "healed" (Point::Start, ["healed this round", "did not heal this round"]),
        Frozen "frozen" (Point::Start, ["[is] frozen", "[is] not frozen"]),
        Commanded "commanded" (Point::Start, ["[is] commanded", "[is] not commanded"]),
        Leapt "leapt" (Point::Start, ["skipped to this combat", "did not skip to this combat"]),
        Ranged "ranged" (Point::Start, ["[is] at range", "[is] not at range"]),
    }
}

impl Fact {
    pub(super) const fn known_from(self) -> Point {
        self.details().0
    }

    pub(super) const fn english(self, holds: bool) -> &'static str {
        self.details().1[!holds as usize]
    }
}

words! {
    /// Where some of a player's cards are, or what they have done: the first point at which it is
    /// known, and its English, in which `{}` is "your" or "the opponent's".
    Place: (Point, &'static str) {
        Hand "hand" (Point::Start, "{} hand"),
        Deck "deck" (Point::Start, "{} deck"),
        Discard "discard" (Point::Start, "{} discard pile"),
        Attached "attached" (Point::Start, "{} attached cards"),
        Marked "marked" (Point::Start, "{} marked card"),
        Combat "combat" (Point::Reveal, "{} combat area"),
        Move "move" (Point::Reveal, "{} combat card"),
        Revealed "revealed" (Point::Reveal, "{} revealed card"),
        OtherFace "other_face" (Point::Reveal, "the other face of {} combat card"),
        Returning "returning" (Point::Reveal, "{} returning cards"),
        Hits "hits" (Point::Lands, "{} hits"),
        Scored "scored" (Point::Lands, "{} moves that took life"),
        Stifled "stifled" (Point::Lands, "{} absorbed or harmless hits"),
        Them "them" (Point::Start, "those cards"),
    }
}

impl Place {
    pub(super) const fn known_from(self) -> Point {
        self.details().0
    }

    pub(super) const fn english(self) -> &'static str {
        self.details().1
    }

    pub(crate) fn is_hidden(self) -> bool {
        matches!(self, Place::Hand | Place::Deck)
    }

    /// Whether it holds cards with one face up.
    pub(crate) fn holds_moves(self) -> bool {
        matches!(
            self,
            Place::Move
                | Place::Revealed
                | Place::OtherFace
                | Place::Hits
                | Place::Scored
                | Place::Stifled
        )
    }
}

words! {
    /// What a step does with cards, and its English, in which `{}` is the cards.
    Verb: &'static str {
        Take "take" "take {}",
        Discard "discard" "discard {}",
        Attach "attach" "attach {}",
        Return "return" "take back {} as combat ends",
        Bury "bury" "put {} under the deck",
        Stack "stack" "stack {} on the deck",
        Banish "banish" "banish {}",
        Show "show" "show {}",
        Mark "mark" "show and mark {}",
    }
}

impl Verb {
    pub(super) const fn english(self) -> &'static str {
        self.details()
    }

    /// Where it can find cards. The card whose ability this is may be anywhere.
    pub(crate) const fn places(self) -> &'static [Place] {
        use Place::*;
        match self {
            Verb::Take => &[Discard, Deck, Attached],
            Verb::Discard => &[Hand, Attached],
            Verb::Attach => &[Hand, Discard, Combat],
            Verb::Return => &[Combat],
            Verb::Bury => &[Hand, Discard, Attached],
            Verb::Stack => &[Discard],
            Verb::Banish => &[Hand, Deck, Discard, Attached],
            Verb::Show | Verb::Mark => &[Hand],
        }
    }
}

words! {
    /// A step that needs nothing but, for some, a player or an amount: when it can be used, and
    /// its English, in which `{}` is the amount and `@` the player.
    Deed: (RangeInclusive<Point>, &'static str) {
        Deal "deal" (Point::ANY, "deal {} damage"),
        Lose "lose" (Point::ANY, "lose {} life"),
        Heal "heal" (Point::ANY, "heal {}"),
        DrawBottom "draw bottom" (Point::ANY, "draw the deck's bottom card"),
        Draw "draw" (Point::ANY, "draw {}"),
        LookAtBottom "look bottom" (Point::ANY, "look at the deck's bottom card"),
        Mill "mill" (Point::ANY, "discard {} from the top of the deck"),
        Shuffle "shuffle" (Point::ANY, "shuffle the deck"),
        SkipDraw "skip_draw" (Point::Outcome..=Point::Overturn, "skip the combat's draw"),
        Rotate "rotate" (Point::CombatReveal..=Point::CombatReveal, "rotate your combat card"),
        Spend "spend" (Point::Reveal..=Point::Cleanup, "do not take back your block"),
        KnockDown "knock_down" (Point::Start..=Point::EndOfCombat, "knock @ down"),
        Trip "trip" (Point::Start..=Point::DrawPhase, "knock @ down for this combat"),
        StandUp "stand_up" (Point::Start..=Point::CombatReveal, "stand @ up"),
        Freeze "freeze" (Point::ANY, "deny @ every optional decision this round"),
        Slow "slow" (Point::ANY, "slow @ by {} next round"),
        NameKind "name_kind" (Point::Start..=Point::DrawPhase, "name a kind of move"),
        LastRound "last round" (Point::ANY, "put this in force for the round"),
        LastNext "last next" (Point::ANY, "put this in force for the next round"),
        Stay "stay" (Point::ANY, "keep this in play"),
        UseUp "use_up" (Point::ANY, "use up a copy"),
    }
}

impl Deed {
    pub(super) const fn points(self) -> RangeInclusive<Point> {
        self.details().0
    }

    pub(super) const fn english(self) -> &'static str {
        self.details().1
    }

    pub(super) fn has_amount(self) -> bool {
        self.english().contains("{}")
    }

    /// Whether `foe` or `self` follows it, as in `knock_down foe`.
    pub(super) fn has_target(self) -> bool {
        self.english().contains('@')
    }

    /// Whether only the ability's owner can do it.
    pub(super) fn is_personal(self) -> bool {
        use Deed::*;
        matches!(self, Deal | Rotate | Spend | NameKind | LastRound | LastNext | Stay | UseUp)
    }

    /// Whether it can be done at a [`Moment::Quiet`] point.
    pub(super) fn is_quiet(self) -> bool {
        matches!(self, Deed::Spend | Deed::LastRound | Deed::LastNext | Deed::Stay | Deed::UseUp)
    }
}

/// What a modifier's word needs around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// `SET word`.
    Moves,
    /// `SET word`, under `always` and for one's own cards.
    Fixed,
    /// `word SET`.
    Prefix,
    /// `SET word SET`, where the second set is the other player's.
    Contest,
    /// `SET word + VALUE`, or with `-` or `=`.
    Amount,
    /// The word alone.
    Player,
}

words! {
    /// What a modifier changes, and its English, in which `{}` is its moves and `@` the rest.
    /// Those that change a combo come first.
    Aspect: (Shape, &'static str) {
        Bar "bar" (Shape::Prefix, "{} cannot be played"),
        Allow "allow" (Shape::Prefix, "{} can be played outside Dragon Form"),
        Ender "combo = ender" (Shape::Moves, "{} is an Ender"),
        Linker "combo = linker" (Shape::Moves, "{} is a Linker"),
        Free "points = 0" (Shape::Moves, "{} costs no combo points"),
        NoPump "pump = none" (Shape::Moves, "{} takes no pumps"),
        Harmless "harmless" (Shape::Moves, "{} deals no damage or chip"),
        Damage "damage" (Shape::Amount, "{} deals @"),
        Chip "chip" (Shape::Amount, "{} chips for @"),
        Speed "speed" (Shape::Amount, "{} @"),
        Knockdown "knockdown = true" (Shape::Moves, "{} knocks down"),
        NoRewind "no_rewind" (Shape::Moves, "{} hits despite Rewind Time"),
        Beats "beats" (Shape::Contest, "{} beats @"),
        Endures "endures" (Shape::Contest, "{} takes the hit of @, and then wins"),
        StopsChip "stops_chip" (Shape::Contest, "{} takes no chip from @"),
        FullHitBack "full_hit_back" (Shape::Moves, "{} earns a full combo by dodging an attack or Joker"),
        SingleUse "single_use" (Shape::Moves, "{} neither draws nor returns as a block"),
        AnyOrder "any_order" (Shape::Fixed, "{} combos, and chains, in any order"),
        NoPowerUp "no_power_up" (Shape::Fixed, "{} cannot be used to power up"),
        Prize "prize" (Shape::Fixed, "{} can be taken in place of an Ace when powering up"),
        Absorb "absorb" (Shape::Player, "a hit on you deals 0 and ends the combo"),
        TwoCards "two_cards" (Shape::Player, "you may commit two combat cards, and keep one after the reveal"),
        RoundDraw "round_draw" (Shape::Player, "you draw @ in all for the round"),
    }
}

impl Aspect {
    pub(crate) const COUNT: usize = Aspect::ALL.len();
    /// How many of the first aspects bear on what a combo deals.
    pub(crate) const OF_COMBOS: usize = Aspect::Damage as usize + 1;

    pub(super) const fn shape(self) -> Shape {
        self.details().0
    }

    pub(super) const fn english(self) -> &'static str {
        self.details().1
    }

    /// Whether it settles a combat, and so is open to a Reaction when it is on a card (R6.4).
    pub(crate) fn is_contested(self) -> bool {
        self.shape() == Shape::Contest || matches!(self, Aspect::Speed | Aspect::FullHitBack)
    }
}
