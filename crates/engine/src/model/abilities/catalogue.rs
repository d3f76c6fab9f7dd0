//! The roster's abilities as programs know them, through constant functions. Speeds are in tenths.
//!
//! This table is frozen, and no ability is ever added to it. What each one does is in its
//! character's file or in `round/native`, and a test holds those to this.

use super::spec::Home::{Card, Hand, Innate, Move, Reaction};
use super::spec::Window::{AfterCombo, CombatReveal, DrawPhase, EndOfCombat, EndOfTurn};
use super::spec::catalogue;
use super::{Home, Parameter};
use crate::cards::Seat;
use crate::model::limits::MAX_ABILITIES;
use crate::model::moves::Kind;

const ATTACK: Home = Move(&[Kind::Attack]);
const THROW: Home = Move(&[Kind::Throw]);
const STRIKE: Home = Move(&[Kind::Attack, Kind::Throw]);
const BLOCK: Home = Move(&[Kind::Block]);
const DODGE: Home = Move(&[Kind::Dodge]);

catalogue! {
    [
        WrittenA0 written_a0 WrittenA1 written_a1 WrittenA2 written_a2 WrittenA3 written_a3
        WrittenA4 written_a4 WrittenA5 written_a5 WrittenA6 written_a6 WrittenA7 written_a7
        WrittenA8 written_a8 WrittenA9 written_a9 WrittenA10 written_a10 WrittenA11 written_a11
        WrittenA12 written_a12 WrittenA13 written_a13 WrittenA14 written_a14 WrittenA15 written_a15
        WrittenB0 written_b0 WrittenB1 written_b1 WrittenB2 written_b2 WrittenB3 written_b3
        WrittenB4 written_b4 WrittenB5 written_b5 WrittenB6 written_b6 WrittenB7 written_b7
        WrittenB8 written_b8 WrittenB9 written_b9 WrittenB10 written_b10 WrittenB11 written_b11
        WrittenB12 written_b12 WrittenB13 written_b13 WrittenB14 written_b14 WrittenB15 written_b15
    ]

    KnowingTheOpponent knowing_the_opponent "Knowing the Opponent", Innate,
    "After blocking an attack you may mark a card in your hand. If it is your next combat card, \
     take {queens} Queen from deck or discard pile on a win, and otherwise draw {draw}."
    { queens = 1 in 0..=4, draw = 1 in 0..=5 }

    MartialMastery martial_mastery "Martial Mastery", Hand(DrawPhase),
    "Draw {draw}, discard {discard}, then see the opposing hand."
    { draw = 2 in 0..=5, discard = 1 in 0..=5 }

    MentalToughness mental_toughness "Mental Toughness", Reaction,
    "Discard {cost} J, Q or K to counter an ability."
    { cost = 1 in 0..=4 }

    LightningTrap lightning_trap "Lightning Trap", ATTACK,
    "If this deals chip, it returns to your hand and the blocker does not draw."
    {}

    BurningVigor burning_vigor "Burning Vigor", Innate,
    "At End of Combat, if your combat card was an attack, you may take back combo cards for \
     {cost} life each, but no Queen, Ace or Joker."
    { cost = 3 in 0..=50 }

    BurningDesperation burning_desperation "Burning Desperation", Innate,
    "At {life} life or less, Burning Vigor can take back Queens and Aces, for {cost} life each."
    { life = 35 in 0..=250, cost = 4 in 0..=50 }

    UnstablePower unstable_power "Unstable Power", Hand(DrawPhase),
    "The opponent stands up. This round you cannot play Aces and may rotate a revealed attack. \
     At End of Combat take up to {aces} Aces if you hit, and otherwise lose {life} life."
    { aces = 2 in 0..=4, life = 7 in 0..=50 }

    SmolderingEmbers smoldering_embers "Smoldering Embers", Card,
    "From your discard pile, deals {damage} to an opponent who dodges. Cannot be used to power up."
    { damage = 2 in 0..=50 }

    AspectOfTheDragon aspect_of_the_dragon "Aspect of the Dragon", Innate,
    "Dragon attacks beat normal dodges. In Dragon Form, after blocking an attack or Joker, you \
     may fetch any card but a Joker in place of the block draw."
    {}

    DefenseMastery defense_mastery "Defense Mastery", Innate,
    "A normal attack that you block earns no draw."
    {}

    DragonForm dragon_form "Dragon Form", Hand(DrawPhase),
    "Ongoing: you can play Dragon moves, until you are thrown or reveal another attack or throw."
    {}

    GlimpseOfTheDragon glimpse_of_the_dragon "Glimpse of the Dragon", Hand(CombatReveal),
    "Outside Dragon Form, rotate your J, Q or K to its Dragon move."
    {}

    SpeedOfTheFox speed_of_the_fox "Speed of the Fox", Innate,
    "If you begin the Draw Phase with at most {hand} card, draw {draw} in all, and this round a \
     dodged attack or Joker earns a full combo."
    { hand = 1 in 0..=12, draw = 5 in 1..=10 }

    BagOfTricks bag_of_tricks "Bag of Tricks", Hand(EndOfTurn),
    "If this is your only card, stack up to {cards} discards, but no Joker, on your deck."
    { cards = 3 in 0..=4 }

    SmokeBomb smoke_bomb "Smoke Bomb", Reaction,
    "Discard {cost} other cards to counter an ability."
    { cost = 2 in 0..=4 }

    RockArmor rock_armor "Rock Armor", Innate,
    "If your normal attack lost to a faster attack, not an Ace, and the combo left you standing, \
     you may discard {cost} cards of its suit to hit with it and combo."
    { cost = 2 in 0..=4 }

    EntanglingVines entangling_vines "Entangling Vines", BLOCK,
    "Stops chip. The attacker takes {damage} and is knocked down, and next round your moves are \
     {speed} faster, down to {min_speed}. Never draws or returns."
    { damage = 5 in 0..=50, speed = 30 in 0..=100, min_speed = 10 in 0..=100 }

    StoneWall stone_wall "Stone Wall", BLOCK,
    "Stops chip. The attacker takes the blocked attack's damage. Never draws or returns."
    {}

    WindmillCrusher windmill_crusher "Windmill Crusher", THROW,
    "Takes the hit of a normal attack of speed {speed} or faster, then beats it."
    { speed = 50 in 0..=200 }

    MoralHighGround moral_high_ground "Moral High Ground", Innate,
    "If the opponent holds more cards than you after the combo, each J, Q, K or Ace attack that \
     hit deals the difference, plus {bonus}."
    { bonus = 0 in 0..=20 }

    PointCounterpoint point_counterpoint "Point, Counterpoint", Card,
    "Once this is revealed, you may discard {cost} card to rotate it."
    { cost = 1 in 0..=4 }

    TroublesomeRhetoric troublesome_rhetoric "Troublesome Rhetoric", Hand(DrawPhase),
    "Name a kind of move. If the opponent reveals it, heal {heal}."
    { heal = 12 in 0..=50 }

    GhostRiposte ghost_riposte "Ghost Riposte", DODGE,
    "A dodged attack or Joker earns a full combo. Returns to your hand unless you are thrown."
    {}

    AgileHands agile_hands "Agile Hands", Innate,
    "Your normal attacks combo, and count as a chain, in any order."
    {}

    BoldStrokes bold_strokes "Bold Strokes", Hand(CombatReveal),
    "Draw {draw}. This round your normal attacks deal {damage} more."
    { draw = 1 in 0..=5, damage = 1 in 0..=20 }

    BurstOfSpeed burst_of_speed "Burst of Speed", Hand(CombatReveal),
    "Your attack or throw is {speed} faster, down to {min_speed}."
    { speed = 20 in 0..=100, min_speed = 10 in 0..=100 }

    SplashOfColor splash_of_color "Splash of Color", ATTACK,
    "A block of the other colour fails."
    {}

    UnboundedCreativity unbounded_creativity "Unbounded Creativity", STRIKE,
    "When this hits, draw {draw}."
    { draw = 1 in 0..=5 }

    TimeStop time_stop "Time Stop", Innate,
    "When a Time Spiral deals chip, the blocker's innates on blocking do not fire, and you may \
     throw from your hand and combo."
    {}

    TemporalDistortion temporal_distortion "Temporal Distortion", Hand(DrawPhase),
    "Fetch {fetch} J or Q. Ongoing, until you are hit: Time Spirals are Linkers that cost no \
     points, deal {damage} more and ignore Rewind Time."
    { fetch = 1 in 0..=4, damage = 1 in 0..=20 }

    ResearchAndDevelopment research_and_development "Research and Development", Hand(DrawPhase),
    "Look at a card of your deck for each J, Q and Ace in your discard pile. Keep {keep} and \
     restack the rest."
    { keep = 1 in 1..=4 }

    RollTheDice roll_the_dice "Roll the Dice", Innate,
    "At End of Combat, if your attack took life, you may discard your deck's top card. 2-3: heal \
     {heal} or draw the bottom card. 4-10: knock down, or take back your combo's face cards. J-K: \
     the opponent is {speed} slower next round. Ace: draw {draw} and see the bottom card. Joker: \
     lose {life} life."
    { heal = 4 in 0..=50, speed = 40 in 0..=100, draw = 3 in 0..=5, life = 1 in 0..=50 }

    Jackpot jackpot "Jackpot", Hand(DrawPhase),
    "Draw {draw} and see a random opposing card. Ace: deal {damage} and draw {extra_draw}. \
     Joker: lose {life} life."
    { draw = 1 in 0..=5, damage = 7 in 0..=50, extra_draw = 1 in 0..=5, life = 2 in 0..=50 }

    PokerFlourish poker_flourish "Poker Flourish", Hand(EndOfTurn),
    "Show up to three cards that make a poker hand with your top two discards. Straight: take any \
     card from your deck. Flush: draw {draw}. Full house: deal {damage}. Four of a kind: discard \
     an Ace to play Blackjack. Straight flush: two of these."
    { draw = 3 in 0..=5, damage = 7 in 0..=50 }

    Blackjack blackjack "Blackjack", DODGE,
    "In place of hitting back an attack or Joker, turn cards off your deck until you stop. Deal \
     their total unless it is over {target}; on exactly {target}, keep the cards too."
    { target = 21 in 1..=50 }

    HexOfMurkwood hex_of_murkwood "Hex of Murkwood", Innate,
    "At End of Turn deal {damage}, unless you were knocked down this round."
    { damage = 2 in 0..=50 }

    ProtectiveWard protective_ward "Protective Ward", Hand(CombatReveal),
    "Draw {draw}. This round opposing moves are Enders and take no pumps."
    { draw = 1 in 0..=5 }

    CrashAndFlow crash_and_flow "Crash and Flow", Reaction,
    "Counter an ability. The opponent draws {draw}, and a card played from hand goes under their \
     deck."
    { draw = 1 in 0..=5 }

    BubbleShield bubble_shield "Bubble Shield", BLOCK,
    "Stays in play after blocking an attack or Joker: Hex of Murkwood deals {damage} more, and \
     the next hit on you deals 0, ends the combo and removes this."
    { damage = 2 in 0..=50 }

    PositiveSpin positive_spin "Positive Spin", Innate,
    "At End of Turn, if your move took life, you may mark a J, Q or K in your hand. If it is your \
     next combat card, you may rotate it and draw {draw}."
    { draw = 1 in 0..=5 }

    TwoTruths two_truths "Two Truths", Hand(DrawPhase),
    "Split up to {discards} discards of different ranks (not this rank, Aces or Jokers) and your \
     deck's top {turned} cards into two piles. The opponent picks the one that you keep."
    { discards = 3 in 0..=5, turned = 2 in 0..=5 }

    FlagstoneTax flagstone_tax "Flagstone Tax", Hand(DrawPhase),
    "Name a kind of move. If the opponent reveals it, draw {draw}."
    { draw = 2 in 0..=5 }

    PatriotMirror patriot_mirror "Patriot Mirror", STRIKE,
    "If this takes life, you may commit two cards next combat and keep one after the reveal, \
     unless you mark a card for Positive Spin."
    {}

    GuardCrush guard_crush "Guard Crush", Innate,
    "A normal block fails against your normal attack of its rank or higher."
    {}

    GeneralsArmor generals_armor "General's Armor", ATTACK,
    "Armor against faster normal attacks that do not knock down."
    {}

    FinalAuthority final_authority "Final Authority", Hand(CombatReveal),
    "Discard {cost} card of the suit of your J, Q or K attack: it beats any attack and knocks \
     down. Cannot be countered."
    { cost = 1 in 0..=4 }

    ClockworkFormation clockwork_formation "Clockwork Formation", STRIKE,
    "If you won and this took life, attach it and up to {aces} Aces from your hand. Each J, Q or \
     K that hits spends one for {damage} more damage; a blocked one spends one for nothing."
    { aces = 3 in 0..=3, damage = 15 in 0..=50 }

    LongRange long_range "Long Range", Innate,
    "A move that gives range and wins or is blocked makes combat ranged. Then other attacks than \
     range-legal ones are Enders that deal 0, other throws are barred, your first J, Q or K \
     returns, and your normal attacks have speed {speed}. Range ends when both block, you are hit \
     by a move that is not range-legal, or you lose to a Gold Burst."
    { speed = 10 in 0..=200 }

    RoboHeadbutt robo_headbutt "Robo Headbutt", STRIKE,
    "When this wins combat, you may start a fresh combo."
    {}

    Overdrive overdrive "Overdrive", Hand(DrawPhase),
    "This round your J, Q and K moves deal {damage} more, tagged moves have armor against attacks \
     that do not knock down or cannot be blocked, and a throw gives range even as a hit-back."
    { damage = 3 in 0..=20 }

    GiantGrowth giant_growth "Giant Growth", Innate,
    "A block that stops an attack or Joker is attached, up to {blocks}, or else discarded. Each \
     adds {damage} to your normal attacks and throws."
    { blocks = 2 in 0..=10, damage = 1 in 0..=20 }

    WarStomp war_stomp "War Stomp", Hand(DrawPhase),
    "While standing: knock the opponent down for this combat and draw {draw}; they discard \
     {discard}."
    { draw = 1 in 0..=5, discard = 1 in 0..=5 }

    TroqArmor troq_armor "Troq Armor", ATTACK,
    "Armor against faster normal attacks."
    {}

    LockhornSkewer lockhorn_skewer "Lockhorn Skewer", THROW,
    "Takes the hit of a normal attack of speed {speed} or faster, then beats it."
    { speed = 50 in 0..=200 }

    BeastUnleashed beast_unleashed "Beast Unleashed", STRIKE,
    "Needs {blocks} attached cards. Playing it returns them to your hand."
    { blocks = 2 in 0..=10 }

    BleedingWounds bleeding_wounds "Bleeding Wounds", Innate,
    "When a black J, Q or K attack hits, draw {draw} and the opponent discards {discard}. You may \
     power up for those cards in place of Aces."
    { draw = 1 in 0..=5, discard = 1 in 0..=5 }

    Bonecracker bonecracker "Bonecracker", STRIKE,
    "When this hits, see the opposing hand and discard {discard} card from it."
    { discard = 1 in 0..=5 }

    IntoOblivion into_oblivion "Into Oblivion", Hand(DrawPhase),
    "Banish an opposing discard. The opponent banishes another of its rank from hand or deck."
    {}

    Dominance dominance "Dominance", Innate,
    "At End of Combat, if you knocked the opponent down, you may fetch {fetch} card, or up to \
     {repeat_fetch} of different ranks if you did so last combat too. Never a Joker."
    { fetch = 1 in 1..=6, repeat_fetch = 4 in 1..=6 }

    DoAsTold do_as_told "Do As Told", Reaction,
    "Counter an ability, unless the opponent pays {life} life to make it resolve."
    { life = 10 in 0..=50 }

    BareYourSoul bare_your_soul "Bare Your Soul", Hand(DrawPhase),
    "Deal {cards} opposing cards into a face-up row, and trim it to {cards}. When the opponent \
     would draw, give them a row card, or let them draw and discard the row."
    { cards = 3 in 1..=6 }

    MistresssCommand mistresss_command "Mistress's Command", STRIKE,
    "If you won and this took life, you see the opposing hand and make its decisions next round, \
     until the reveal. Not two rounds running."
    {}

    HealingTouch healing_touch "Healing Touch", Innate,
    "After Power Up, while standing, you may discard {cost} cards that are not hearts to heal \
     {heal} and fetch {fetch} heart."
    { cost = 2 in 0..=4, heal = 4 in 0..=50, fetch = 1 in 0..=4 }

    HealingSphere healing_sphere "Healing Sphere", Hand(DrawPhase),
    "Ongoing: at End of Turn draw {draw} if you healed. Discard this if you did not, or were \
     thrown."
    { draw = 1 in 0..=5 }

    BathedInMoonlight bathed_in_moonlight "Bathed in Moonlight", STRIKE,
    "At End of Combat, if this hit, you may take it back; both players heal {heal}."
    { heal = 4 in 0..=50 }

    Overdose overdose "Overdose", Hand(EndOfCombat),
    "Once a round: lose {life} life, deal {damage}, and draw {draw} if you won the combat."
    { life = 10 in 0..=50, damage = 10 in 0..=50, draw = 2 in 0..=5 }

    ShadowPlague shadow_plague "Shadow Plague", Innate,
    "Each Draw Phase, lose {life} life and draw {draw} in all."
    { life = 2 in 0..=50, draw = 2 in 1..=10 }

    RelentlessStrikes relentless_strikes "Relentless Strikes", Innate,
    "When a normal block stops your attack, not an Ender, you may discard a red and a black \
     normal attack. The black one hits and you win; the block is discarded and its owner draws \
     {draw}."
    { draw = 1 in 0..=5 }

    GloriasRemedy glorias_remedy "Gloria's Remedy", BLOCK,
    "Against an attack or Joker: stops chip and heals {heal}, but neither draws nor returns."
    { heal = 6 in 0..=50 }

    Chillbane chillbane "Chillbane", STRIKE,
    "When this hits, the opponent makes no optional decision this round and is {speed} slower \
     next round."
    { speed = 20 in 0..=100 }

    CarrionReach carrion_reach "Carrion Reach", Innate,
    "Your normal attack returns to your hand if it won combat or was blocked."
    {}

    Acrobatics acrobatics "Acrobatics", Hand(CombatReveal),
    "Discard {cost} card with a dodge to cancel the combat and go straight to the next, in which \
     you are {speed} slower and cannot do this again."
    { cost = 1 in 0..=4, speed = 20 in 0..=100 }

    WallDiveLoop wall_dive_loop "Wall Dive Loop", STRIKE,
    "Has speed {speed} against a knocked-down opponent, and returns to your hand if it hits."
    { speed = 10 in 0..=200 }

    Shenanigans shenanigans "Shenanigans", Innate,
    "Once a round, when you could add a move, you may turn up your deck's top {cards} cards, play \
     one as that move and discard the rest."
    { cards = 2 in 1..=6 }

    MeatyAttacks meaty_attacks "Meaty Attacks", Innate,
    "Your normal attacks have speed {speed} against a knocked-down opponent."
    { speed = 10 in 0..=200 }

    CreatorAndDestroyer creator_and_destroyer "Creator and Destroyer", Hand(AfterCombo),
    "If you spent your whole combo limit or hit with a Can't Combo move, the opponent shows their \
     hand, puts it under their deck in random order and draws as many."
    {}

    CrashBomb crash_bomb "Crash Bomb", ATTACK,
    "Armor against every faster attack. If blocked, you lose {life} life and are knocked down."
    { life = 5 in 0..=50 }
}

impl Ability {
    /// One more than the greatest `ability as usize`.
    pub const COUNT: usize = Ability::ALL.len() + Ability::WRITTEN.len();

    pub(crate) fn written(seat: Seat, slot: usize) -> Ability {
        Ability::WRITTEN[seat as usize * MAX_ABILITIES + slot]
    }

    /// The seat and the place of a written ability.
    #[inline]
    pub(crate) fn seat_and_slot(self) -> Option<(Seat, usize)> {
        let index = (self as usize).checked_sub(Ability::ALL.len())?;
        Some((Seat::BOTH[index / MAX_ABILITIES], index % MAX_ABILITIES))
    }

    /// Whether a character's file writes it.
    #[inline]
    pub fn is_written(self) -> bool {
        self.seat_and_slot().is_some()
    }

    /// The seat whose character's file writes it, if one does.
    pub fn written_for(self) -> Option<Seat> {
        self.seat_and_slot().map(|(seat, _)| seat)
    }

    /// Gives this ability as a character in `seat` has it. A character by itself counts as in A.
    #[inline]
    #[must_use]
    pub fn in_seat(self, seat: Seat) -> Ability {
        self.seat_and_slot().map_or(self, |(_, slot)| Ability::written(seat, slot))
    }
}

impl serde::Serialize for Ability {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}
