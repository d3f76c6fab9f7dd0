//! Two characters and the rules, compiled into the tables that a match reads.

use crate::abilities::{self, Ability, Home, Numbers, Window};
use crate::card::{Card, Suit};
use crate::card_set::CardSet;
use crate::character::{Character, MAX_COMBO_LIMIT};
use crate::moves::{ComboType, Kind, Move, Tag};
use crate::play::{Face, Play, PlaySet};
use crate::round::Schedule;
use crate::rules::Rules;
use crate::seat::Seat;
use crate::state::Turn;

/// Everything about a match that never changes. Build it once and play any number of
/// [`Game`](crate::Game)s on it.
#[derive(Clone, Debug)]
pub struct Matchup {
    pub(crate) kits: [Kit; 2],
    pub(crate) rules: Rules,
    pub(crate) schedule: Schedule,
    abilities: Abilities,
    /// Copying this is quicker than building one field by field.
    pub(crate) fresh_turn: Turn,
}

impl Matchup {
    /// Seats `a` and `b` under `rules`.
    pub fn new(a: Character, b: Character, rules: Rules) -> Matchup {
        crate::bits::detect();
        let kits = [Kit::new(a), Kit::new(b)];
        let abilities = Abilities(kits[0].abilities.0 | kits[1].abilities.0);
        Matchup {
            schedule: Schedule::new(&kits, rules),
            abilities,
            fresh_turn: Turn::default(),
            kits,
            rules,
        }
    }

    /// Whether either character has one of `abilities`.
    #[inline(always)]
    pub(crate) fn has_any(&self, abilities: Abilities) -> bool {
        self.abilities.0 & abilities.0 != 0
    }

    /// The character in a seat.
    #[inline]
    pub fn character(&self, seat: Seat) -> &Character {
        &self.kits[seat].character
    }

    /// The rules of its matches.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}

/// A set of abilities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Abilities(u128);

impl Abilities {
    pub(crate) const fn of(abilities: &[Ability]) -> Abilities {
        match abilities {
            [] => Abilities(0),
            [first, rest @ ..] => Abilities(1 << *first as u32 | Abilities::of(rest).0),
        }
    }
}

/// One character, with its faces sorted into sets.
#[derive(Clone, Debug)]
pub(crate) struct Kit {
    pub(crate) character: Character,
    abilities: Abilities,
    /// By ability: the four cards that it is printed on.
    cards_with: [CardSet; Ability::ALL.len()],
    ability_on: [Option<Ability>; 16],
    slots: [Option<u8>; Ability::ALL.len()],
    /// The windows in which the character can ever act.
    acts_in: [bool; Window::COUNT],
    /// By window: the cards that are played there from the hand.
    pub(crate) window_cards: [CardSet; Window::COUNT],
    pub(crate) reaction_cards: CardSet,
    /// The cards whose ability has no condition and no cost.
    pub(crate) free_ability_cards: CardSet,
    /// Every face, but only the first of two that are alike.
    pub(crate) plays: PlaySet,
    kinds: [PlaySet; 5],
    tagged: [PlaySet; Tag::ALL.len()],
    pub(crate) strikes: PlaySet,
    pub(crate) normal_attacks: PlaySet,
    pub(crate) plain_normals: PlaySet,
    /// Linkers and Enders.
    pub(crate) links: PlaySet,
    /// By [`Play::index`]: the faces whose printed type may follow.
    pub(crate) followers: [PlaySet; Play::COUNT],
    /// Whether an innate or a tag can change a move at any time.
    pub(crate) has_changing_moves: bool,
    pub(crate) acts_on_hit: bool,
    pub(crate) acts_on_own_block: bool,
    /// By the combo points left: the faces that cost no more.
    pub(crate) within_points: [PlaySet; MAX_COMBO_LIMIT as usize + 1],
    /// By the Aces at hand: the faces that cost no more.
    pub(crate) within_aces: [PlaySet; 5],
    /// The ranks that have a face whose suit matters in a combo.
    pub(crate) varies_by_suit: CardSet,
    /// The faces that are playable only at times.
    pub(crate) conditional: PlaySet,
}

impl Kit {
    fn new(character: Character) -> Kit {
        let printed = || character.abilities().filter_map(|(ability, rank)| Some((ability, rank?)));
        let cards_where = |test: &dyn Fn(Ability) -> bool| {
            let ranks = printed().filter(|&(ability, _)| test(ability));
            ranks.flat_map(|(_, rank)| CardSet::of_rank(rank)).collect::<CardSet>()
        };
        let is_repeat = |play: Play| {
            play.face() == Face::Second
                && character.printed(play) == character.printed(play.rotated())
                && character.move_name(play) == character.move_name(play.rotated())
        };
        let plays: PlaySet =
            PlaySet::from(CardSet::ALL).iter().filter(|&play| !is_repeat(play)).collect();
        let faces = |test: &dyn Fn(&Move) -> bool| -> PlaySet {
            plays.iter().filter(|&play| test(character.printed(play))).collect()
        };
        let held: Vec<Ability> = character.abilities().map(|(ability, _)| ability).collect();
        let mut kit = Kit {
            followers: [PlaySet::EMPTY; Play::COUNT],
            has_changing_moves: false,
            acts_on_hit: false,
            acts_on_own_block: false,
            abilities: Abilities::of(&held),
            cards_with: std::array::from_fn(|i| cards_where(&|ability| ability == Ability::ALL[i])),
            ability_on: std::array::from_fn(|i| {
                printed().find(|(_, rank)| rank.index() == i).map(|(ability, _)| ability)
            }),
            slots: std::array::from_fn(|i| {
                held.iter().position(|&ability| ability == Ability::ALL[i]).map(|slot| slot as u8)
            }),
            acts_in: Window::ALL
                .map(|window| held.iter().any(|&ability| abilities::acts_in(ability, window))),
            window_cards: Window::ALL
                .map(|window| cards_where(&|ability| ability.home() == Home::Hand(window))),
            reaction_cards: cards_where(&|ability| ability.home() == Home::Reaction),
            free_ability_cards: cards_where(&abilities::is_unconditional),
            plays,
            kinds: std::array::from_fn(|i| faces(&|face| face.kind as usize == i)),
            tagged: std::array::from_fn(|i| faces(&|face| face.is(Tag::ALL[i]))),
            strikes: faces(&|face| face.kind.strikes()),
            normal_attacks: faces(&|face| face.kind == Kind::Attack) & CardSet::NORMALS,
            plain_normals: faces(&|face| face.combo == ComboType::Normal),
            links: faces(&|face| matches!(face.combo, ComboType::Linker | ComboType::Ender)),
            within_points: std::array::from_fn(|i| faces(&|face| usize::from(face.points) <= i)),
            within_aces: std::array::from_fn(|i| faces(&|face| usize::from(face.aces) <= i)),
            varies_by_suit: (PlaySet::from(CardSet::ALL).iter())
                .filter(|&play| {
                    let club = Play::new(Card::new(play.rank(), Suit::Clubs), play.face());
                    !character.printed(play).hits_like(character.printed(club))
                })
                .map(Play::card)
                .collect::<CardSet>()
                .whole_ranks(),
            conditional: faces(&abilities::is_conditional),
            character,
        };
        for play in PlaySet::from(CardSet::ALL).iter() {
            kit.followers[play.index()] = kit.after_type(kit.printed(play).combo, play);
        }
        kit.has_changing_moves = abilities::has_changing_moves(&kit);
        kit.acts_on_hit = abilities::acts_on_hit(&kit);
        kit.acts_on_own_block = abilities::acts_on_own_block(&kit);
        kit
    }

    #[inline]
    pub(crate) fn has(&self, ability: Ability) -> bool {
        self.abilities.0 >> ability as u32 & 1 == 1
    }

    #[inline]
    pub(crate) fn has_any(&self, abilities: Abilities) -> bool {
        self.abilities.0 & abilities.0 != 0
    }

    #[inline]
    pub(crate) fn acts_in(&self, window: Window) -> bool {
        self.acts_in[window as usize]
    }

    #[inline]
    pub(crate) fn cards_with(&self, ability: Ability) -> CardSet {
        self.cards_with[ability as usize]
    }

    #[inline]
    pub(crate) fn ability_on(&self, card: Card) -> Option<Ability> {
        self.ability_on[card.index() / 4]
    }

    #[inline]
    pub(crate) fn printed(&self, play: Play) -> &Move {
        self.character.printed(play)
    }

    #[inline]
    pub(crate) fn of_kind(&self, kind: Kind) -> PlaySet {
        self.kinds[kind as usize]
    }

    #[inline]
    pub(crate) fn tagged(&self, tag: Tag) -> PlaySet {
        self.tagged[tag as usize]
    }

    #[inline]
    pub(crate) fn numbers(&self) -> &Numbers {
        &self.character.numbers
    }

    /// The place of an ability in the character's list, which is how an action names it.
    #[inline]
    pub(crate) fn slot(&self, ability: Ability) -> Option<u8> {
        self.slots[ability as usize]
    }
}
