//! One character, with its faces sorted into sets and its abilities compiled.

use super::Rule;
use super::program::{Program, Rows};
use crate::cards::{Card, CardSet, Face, Play, PlaySet, Suit};
use crate::character::Character;
use crate::model::{Ability, ComboType, Kind, MAX_ABILITIES, MAX_COMBO_LIMIT, Move, Tag, Window};
use crate::script::{Aspect, Head, Point};

/// The most numbers that one of the roster's abilities has.
const MAX_PARAMETERS: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct CompiledCharacter {
    pub(crate) character: Character,
    pub(crate) program: Program,
    /// Indexed by ability, it holds its place in the character's list, which is how an action names
    /// it.
    slots: [Option<u8>; Ability::COUNT],
    /// Indexed by rank, it holds the slot of the ability that is printed on it.
    slot_on: [Option<u8>; 16],
    /// It is indexed by slot.
    abilities: [Ability; MAX_ABILITIES],
    /// Indexed by slot, it holds the four cards that it is printed on.
    cards_in: [CardSet; MAX_ABILITIES],
    /// It is indexed by roster ability, held or not, in the order of [`Ability::parameters`].
    numbers: [[u8; MAX_PARAMETERS]; Ability::ALL.len()],
    /// Indexed by window, it holds the cards that are played there from the hand.
    pub(crate) window_cards: [CardSet; Window::COUNT],
    pub(crate) reaction_cards: CardSet,
    /// The cards whose ability has no condition and no cost.
    pub(crate) free_ability_cards: CardSet,
    /// The cards whose ability reads the order of the discard pile.
    pub(crate) pile_readers: CardSet,
    /// Whether an ability is in force for as long as some fact holds.
    pub(crate) has_standing_ability: bool,
    /// Every face, but only the first of two that are alike.
    pub(crate) plays: PlaySet,
    kinds: [PlaySet; 5],
    tagged: [PlaySet; Tag::ALL.len()],
    pub(crate) strikes: PlaySet,
    pub(crate) normal_attacks: PlaySet,
    pub(crate) plain_normals: PlaySet,
    /// Linkers and Enders.
    pub(crate) links: PlaySet,
    pub(crate) cant_combo: PlaySet,
    /// The moves that any normal attack may follow.
    pub(crate) any_order: PlaySet,
    /// The moves whose hit may be followed by a whole new combo (R9.10).
    pub(crate) fresh_starts: PlaySet,
    /// Indexed by [`Play::index`], it holds the faces whose printed type may follow.
    pub(crate) followers: [PlaySet; Play::COUNT],
    /// Indexed by [`Play::index`], it holds the cards that can pay for a printed pump.
    pub(crate) pump_cards: [CardSet; Play::COUNT],
    /// Indexed by the combo points left, it holds the faces that cost no more.
    pub(crate) within_points: [PlaySet; (MAX_COMBO_LIMIT as usize + 1).next_power_of_two()],
    /// Indexed by the Aces at hand, it holds the faces that cost no more.
    pub(crate) within_aces: [PlaySet; 5],
    /// The faces that so many Aces pay for, without those that need a form or a distance.
    pub(crate) usable_within_aces: [PlaySet; 5],
    /// Standing and knocked down: the faces other than Aces that fizzle unless an ability helps.
    pub(crate) doubtful: [PlaySet; 2],
    /// The ranks that have a face whose suit matters in a combo.
    pub(crate) varies_by_suit: CardSet,
    /// The cards that can be traded in powering up, and those that can be taken.
    pub(crate) fuel: CardSet,
    pub(crate) prizes: CardSet,
}

/// One of the numbers of one of the roster's abilities.
#[derive(Clone, Copy)]
pub(crate) struct NumberOf(Ability, usize);

impl NumberOf {
    /// A name that the ability lacks fails to compile.
    pub(crate) const fn new(ability: Ability, name: &str) -> NumberOf {
        let mut index = 0;
        while !ability.parameters()[index].name.eq_ignore_ascii_case(name) {
            index += 1;
        }
        NumberOf(ability, index)
    }
}

impl CompiledCharacter {
    pub(super) fn new(character: Character, program: Program) -> CompiledCharacter {
        let held = &character.abilities;
        let is_repeat = |play: Play| {
            play.face() == Face::Second
                && character.printed(play) == character.printed(play.rotated())
                && character.move_name(play) == character.move_name(play.rotated())
        };
        let plays: PlaySet = PlaySet::ALL.iter().filter(|&play| !is_repeat(play)).collect();
        let faces = |test: &dyn Fn(&Move) -> bool| -> PlaySet {
            plays.iter().filter(|&play| test(character.printed(play))).collect()
        };
        let cards_in: [CardSet; MAX_ABILITIES] =
            std::array::from_fn(|slot| held.get(slot).map_or(CardSet::EMPTY, |it| it.cards()));
        let played = |test: &dyn Fn(&Rule) -> bool| -> CardSet {
            let rules = program.rules.iter().filter(|rule| rule.head == Head::Play && test(rule));
            rules.flat_map(|rule| rule.cards).collect()
        };
        let natives = || held.iter().filter_map(|it| Some((it, it.definition.native?)));
        let always = |aspect: Aspect| program.rows[aspect as usize].reach;
        let locked = faces(&|face| face.is(Tag::Dragon) || face.is(Tag::RangedOnly));
        let within_aces: [PlaySet; 5] =
            std::array::from_fn(|i| faces(&|face| usize::from(face.aces) <= i));
        let mut slots = [None; Ability::COUNT];
        (0..).zip(held).for_each(|(slot, it)| slots[it.ability as usize] = Some(slot));
        let mut compiled = CompiledCharacter {
            slots,
            slot_on: std::array::from_fn(|rank| {
                held.iter()
                    .position(|it| it.rank.is_some_and(|it| it.index() == rank))
                    .map(|it| it as u8)
            }),
            abilities: std::array::from_fn(|slot| {
                held.get(slot).map_or(Ability::ALL[0], |it| it.ability)
            }),
            cards_in,
            numbers: std::array::from_fn(|index| {
                let (ability, parameters) = (Ability::ALL[index], Ability::ALL[index].parameters());
                std::array::from_fn(|i| {
                    parameters
                        .get(i)
                        .and_then(|it| character.parameter(ability, it.name))
                        .unwrap_or(0)
                })
            }),
            window_cards: Window::ALL.map(|window| played(&|rule| rule.point == Point::of(window))),
            reaction_cards: played(&|rule| rule.point == Point::Reaction),
            free_ability_cards: played(&Rule::is_unconditional),
            pile_readers: natives()
                .filter(|it| it.1.reads_pile_order)
                .flat_map(|it| it.0.cards())
                .collect(),
            has_standing_ability: held.iter().any(|it| it.definition.script.active_if.is_some()),
            plays,
            kinds: std::array::from_fn(|i| faces(&|face| face.kind as usize == i)),
            tagged: std::array::from_fn(|i| faces(&|face| face.is(Tag::ALL[i]))),
            strikes: faces(&|face| face.kind.strikes()),
            normal_attacks: faces(&|face| face.kind == Kind::Attack) & CardSet::NORMALS,
            plain_normals: faces(&|face| face.combo == ComboType::Normal),
            links: faces(&|face| matches!(face.combo, ComboType::Linker | ComboType::Ender)),
            cant_combo: faces(&|face| face.combo == ComboType::CantCombo),
            any_order: always(Aspect::AnyOrder),
            fresh_starts: natives()
                .filter(|it| it.1.starts_afresh)
                .flat_map(|it| character.faces_with(it.0).iter())
                .collect(),
            followers: [PlaySet::EMPTY; Play::COUNT],
            pump_cards: character
                .moves
                .0
                .map(|it| it.pump.map_or(CardSet::EMPTY, |it| it.cost.cards())),
            within_points: std::array::from_fn(|i| faces(&|face| usize::from(face.points) <= i)),
            within_aces,
            usable_within_aces: within_aces.map(|plays| plays - locked),
            doubtful: [PlaySet::EMPTY, faces(&|face| face.kind == Kind::Dodge)]
                .map(|grounded| (grounded | locked | (plays - within_aces[0])) - CardSet::ACES),
            varies_by_suit: (PlaySet::ALL.iter())
                .filter(|&play| {
                    let club = Play::new(Card::new(play.rank(), Suit::Clubs), play.face());
                    !character.printed(play).hits_like(character.printed(club))
                })
                .map(Play::card)
                .collect::<CardSet>()
                .whole_ranks(),
            fuel: CardSet::ALL - always(Aspect::NoPowerUp).cards(),
            prizes: CardSet::ACES | always(Aspect::Prize).cards(),
            character,
            program,
        };
        for play in PlaySet::ALL.iter() {
            compiled.followers[play.index()] =
                compiled.after_type(compiled.printed(play).combo, play);
        }
        compiled
    }

    #[inline]
    pub(crate) fn slot(&self, ability: Ability) -> Option<u8> {
        self.slots[ability as usize]
    }

    #[inline]
    pub(crate) fn has(&self, ability: Ability) -> bool {
        self.slot(ability).is_some()
    }

    #[inline]
    pub(crate) fn slot_on(&self, card: Card) -> Option<u8> {
        self.slot_on[card.index() / 4 % 16]
    }

    #[inline]
    pub(crate) fn ability_in(&self, slot: u8) -> Ability {
        self.abilities[usize::from(slot) % MAX_ABILITIES]
    }

    #[inline]
    pub(crate) fn cards_in(&self, slot: u8) -> CardSet {
        self.cards_in[usize::from(slot) % MAX_ABILITIES]
    }

    #[inline(always)]
    pub(crate) fn number(&self, number: NumberOf) -> u8 {
        self.numbers[number.0 as usize][number.1]
    }

    /// Whether any of the character's rules is for this point.
    #[inline(always)]
    pub(crate) fn acts_at(&self, point: Point) -> bool {
        self.program.points >> point as u32 & 1 == 1
    }

    /// The modifiers of either player that change one aspect of this character's moves.
    #[inline(always)]
    pub(crate) fn rows(&self, aspect: Aspect) -> &Rows {
        &self.program.rows[aspect as usize]
    }

    #[inline(always)]
    pub(crate) fn printed(&self, play: Play) -> &Move {
        self.character.printed(play)
    }

    #[inline(always)]
    pub(crate) fn of_kind(&self, kind: Kind) -> PlaySet {
        self.kinds[kind as usize]
    }

    #[inline]
    pub(crate) fn tagged(&self, tag: Tag) -> PlaySet {
        self.tagged[tag as usize]
    }
}

impl CompiledCharacter {
    /// The table of R9.3: the printed types that may follow `last`, if it has type `combo`.
    pub(crate) fn after_type(&self, combo: ComboType, last: Play) -> PlaySet {
        let ranks = match combo {
            ComboType::Ender | ComboType::CantCombo => return PlaySet::EMPTY,
            ComboType::Normal if !self.any_order.contains(last) => {
                CardSet::from_bits(CardSet::from(last.card()).whole_ranks().bits() << 4)
            }
            ComboType::Normal | ComboType::Starter | ComboType::Linker => CardSet::ALL,
        };
        (self.plain_normals & ranks) | self.links
    }
}
