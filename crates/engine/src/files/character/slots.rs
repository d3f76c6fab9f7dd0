//! The abilities of a draft: where each is printed, its numbers, and which can go together.

use std::sync::Arc;

use yomi_source::SourceError;
use yomi_source::internal::{Node, Result, Value, quoted, same_word, suggestion};

use super::draft::misplaced;
use super::face::read_rank;
use super::face_pair::FacePair;
use super::{library, written};
use crate::cards::{Card, CardSet, Face, Play, Rank, Seat, Suit};
use crate::character::{Character, Held};
use crate::model::{Ability, Home, Kind, MAX_ABILITIES, MAX_FREE_RANKS, MAX_RULES};
use crate::script::{Deed, Definition, Source};

#[derive(Clone)]
struct Slot {
    /// The rules of a written ability are read only when the draft is finished.
    definition: Arc<Definition>,
    rank: Option<Rank>,
    /// `None` puts a [`Home::Move`] ability on every face of a fitting kind.
    face: Option<Face>,
    /// Whether a written ability is on faces, and not on the whole card.
    is_on_faces: bool,
    /// The values are in the order of the definition's numbers.
    values: Vec<u8>,
    /// The lines of the entry and of its rules; `None` if inherited or patched.
    line: Option<usize>,
    rules_line: Option<usize>,
}

#[derive(Default)]
pub(super) struct Slots {
    slots: Vec<Slot>,
    inherited: bool,
}

impl From<&Character> for Slots {
    fn from(character: &Character) -> Slots {
        let slot = |held: &Held| Slot {
            rank: held.rank,
            face: character.only_face_with(held),
            is_on_faces: character.is_on_faces(held),
            ..Slot::new(held.definition.clone(), held.values.clone())
        };
        Slots { slots: character.abilities.iter().map(slot).collect(), inherited: true }
    }
}

/// The roster's ability with this id or printed name.
pub(super) fn ability_called(word: &str) -> Option<Ability> {
    Ability::ALL.iter().copied().find(|ability| same_word(ability.id(), word))
}

/// The entry of an ability's table that writes its rules, if it has one.
pub(super) fn rules_of(table: &Node) -> Option<&Node> {
    table.entries().ok()?.iter().find(|entry| same_word(&entry.key, "rules"))
}

impl Slots {
    /// Adds, changes or removes each ability in `table`.
    pub(super) fn change(&mut self, table: &Node, cards: &[FacePair]) -> Result<()> {
        let entries = table.entries()?;
        for (index, entry) in entries.iter().enumerate() {
            if entries[..index].iter().any(|earlier| same_word(&earlier.key, &entry.key)) {
                return Err(entry.repeated());
            } else if self.slots.len() > MAX_ABILITIES + entries.len().min(2 * MAX_ABILITIES) {
                break;
            }
            let place =
                self.slots.iter().position(|slot| same_word(&slot.definition.id, &entry.key));
            let (is_new, old) = (place.is_none(), place.map(|place| self.slots.remove(place)));
            let mut slot = match (old, ability_called(&entry.key), rules_of(entry)) {
                (Some(old), ..) => old,
                (None, _, Some(_)) => Slot::new(Arc::new(written::begin(entry)?), Vec::new()),
                (None, Some(ability), None) => Slot::borrowed(ability),
                (None, None, None) => return Err(self.unknown_ability(entry)),
            };
            let is_table = matches!(entry.value, Value::Table(_));
            let unfit = |_| entry.unfit("write on, off, or values like { rank = 7 }");
            if !is_table && !entry.flag().map_err(unfit)? {
                if is_new && self.inherited {
                    let cause = format!("there is no `{}` to switch off", slot.definition.id);
                    return Err(entry.error(cause, "name one of this character's abilities"));
                }
                continue;
            }
            slot.line = entry.line;
            if is_table {
                slot.change(entry, cards)?;
            }
            self.slots.push(slot);
        }
        Ok(())
    }

    fn unknown_ability(&self, entry: &Node) -> SourceError {
        let own = self.slots.iter().map(|slot| slot.definition.id());
        let ids: Vec<_> = Ability::ALL.iter().map(|ability| ability.id()).chain(own).collect();
        let fix = match (
            misplaced(entry),
            yomi_source::internal::nearest(&entry.key, ids.iter().copied()),
        ) {
            (Some(fix), _) => fix.to_owned(),
            (None, Some(_)) => suggestion(&entry.key, &ids),
            (None, None) => {
                "give it `rules` of its own, or name one that `yomi abilities` lists".to_owned()
            }
        };
        entry.error(format!("unknown ability {}", quoted(&entry.key)), fix)
    }

    /// Checks the abilities against each other and the cards, and gives them to `character`.
    pub(super) fn install(
        mut self,
        character: &mut Character,
        card_lines: &[Option<usize>; 13],
    ) -> Result<()> {
        if let Some(extra) = self.slots.get(MAX_ABILITIES) {
            let cause = format!("there are {} abilities", self.slots.len());
            let error = SourceError::new(cause, format!("keep at most {MAX_ABILITIES}"));
            return Err(error.on_line(extra.line));
        }
        self.read_rules()?;
        let mut rules = 0;
        for slot in &self.slots {
            rules += slot.definition.script.triggers.len();
            if rules > MAX_RULES {
                let cause = format!("the abilities have over {MAX_RULES} timed rules in all");
                return Err(SourceError::new(cause, "join or remove some").on_line(slot.line));
            }
        }
        // The order in a file means nothing, so it must not reach a hash.
        let order = |slot: &Slot| {
            (
                slot.rank,
                slot.definition.printed.is_none(),
                slot.definition.printed,
                slot.definition.id.clone(),
            )
        };
        let mut orders: Vec<_> = self.slots.iter().map(order).collect();
        orders.sort();
        let mut held = Vec::new();
        for (index, slot) in self.slots.iter().enumerate() {
            let place = orders.partition_point(|it| *it < order(slot));
            let ability = slot.definition.printed.unwrap_or(Ability::written(Seat::A, place));
            let line = slot.line.or_else(|| card_lines[slot.rank?.index()]);
            slot.check_against(&self.slots[..index])
                .and_then(|()| slot.print_on(character, ability))
                .map_err(|error| error.on_line(line))?;
            let Slot { definition, rank, values, .. } = slot.clone();
            held.push((place, Held { ability, rank, definition, values }));
        }
        held.sort_by_key(|&(place, _)| place);
        character.abilities = held.into_iter().map(|(_, held)| held).collect();
        self.check_free_moves(character)
    }

    /// Reads the rules of each written ability, now that it is known what they can name.
    fn read_rules(&mut self) -> Result<()> {
        if self.slots.iter().all(|slot| slot.definition.printed.is_some()) {
            return Ok(());
        }
        let definitions: Vec<_> = self.slots.iter().map(|slot| slot.definition.clone()).collect();
        let own = definitions
            .iter()
            .map(|it| (it.id(), it.numbers.iter().map(|it| it.name.as_str()).collect()));
        let others: Vec<_> = own.chain(library::printed_names()).collect();
        for slot in self.slots.iter_mut().filter(|slot| slot.definition.printed.is_none()) {
            let read =
                written::finish(&slot.definition, &mut slot.values, slot.rank.is_some(), &others);
            slot.definition = read.map_err(|error| error.on_line(slot.rules_line.or(slot.line)))?;
        }
        Ok(())
    }

    /// A combo's length is bounded by its points, and by the cards that can be played without any.
    fn check_free_moves(&self, character: &Character) -> Result<()> {
        let mut free = CardSet::EMPTY;
        for (slot, held) in character.abilities.iter().enumerate() {
            free |= character.free_moves(slot).cards();
            if free.ranks() as usize > MAX_FREE_RANKS {
                let cause = format!(
                    "with `{}`, {} ranks can combo for no points",
                    held.definition.id,
                    free.ranks()
                );
                let line = self
                    .slots
                    .iter()
                    .find(|it| it.definition.id == held.definition.id)
                    .and_then(|it| it.line);
                return Err(
                    SourceError::new(cause, format!("keep that to {MAX_FREE_RANKS}")).on_line(line)
                );
            }
        }
        Ok(())
    }
}

impl Slot {
    fn new(definition: Arc<Definition>, values: Vec<u8>) -> Slot {
        Slot {
            definition,
            rank: None,
            face: None,
            is_on_faces: false,
            values,
            line: None,
            rules_line: None,
        }
    }

    fn borrowed(ability: Ability) -> Slot {
        let values = ability.parameters().iter().map(|parameter| parameter.default).collect();
        Slot::new(library::definition(ability).clone(), values)
    }

    fn change(&mut self, table: &Node, cards: &[FacePair]) -> Result<()> {
        let rules = rules_of(table);
        if let Some(node) = rules {
            let definition = Arc::make_mut(&mut self.definition);
            if definition.printed.take().is_some() {
                // It keeps the values of its numbers, but as a written ability has their wider range.
                let old = std::mem::take(&mut definition.numbers);
                for number in old {
                    written::declare_number(definition, &Node::typed(&number.name, ""))?;
                }
            }
            (definition.native, definition.rules, self.rules_line) =
                (None, written::read_rules(node)?, node.line);
        }
        let (mut places, mut numbers) = (Vec::new(), Vec::new());
        for entry in table.entries()? {
            match written::KEYS.into_iter().find(|key| same_word(key, &entry.key)) {
                Some("numbers") => {
                    numbers.extend(entry.entries()?.iter().map(|it| (it, rules.is_some())))
                }
                Some(key) => places.push((key, entry)),
                None => numbers.push((entry, false)),
            }
        }
        places.sort_by_key(|&(key, _)| key != "rank");
        for (index, &(key, entry)) in places.iter().enumerate() {
            if places[..index].iter().any(|&(earlier, _)| earlier == key) {
                return Err(entry.repeated());
            }
            self.change_place(key, entry, cards, rules.is_some())?;
        }
        self.change_numbers(&numbers)
    }

    fn change_place(
        &mut self,
        key: &str,
        node: &Node,
        cards: &[FacePair],
        has_rules: bool,
    ) -> Result<()> {
        let (id, printed) = (&self.definition.id, self.definition.printed);
        let is_innate = printed
            .map_or(self.rank.is_none() && (key == "face" || !has_rules), |it| {
                it.home() == Home::Innate
            });
        let is_on_whole_card = printed.is_some_and(|it| !matches!(it.home(), Home::Move(_)));
        match (key, self.rank) {
            ("rank" | "face", _) if is_innate => {
                return Err(node.error(format!("`{id}` is innate and has no {key}"), "remove it"));
            }
            ("face", _) if is_on_whole_card => {
                return Err(
                    node.error(format!("`{id}` is on the whole card and has no face"), "remove it")
                );
            }
            ("name", _) if printed.is_some() => {
                return Err(node.error(
                    format!("`{id}` is one of the roster's"),
                    "to rename it, write its `rules` out",
                ));
            }
            ("name", _) => written::rename(Arc::make_mut(&mut self.definition), node)?,
            ("rank", old) => {
                let rank = Some(read_rank(node)?);
                if rank != old {
                    (self.rank, self.face) = (rank, None);
                }
            }
            ("face", Some(rank)) => {
                let word = node.word().ok_or_else(|| node.unfit("write 1, 2, a kind or a name"))?;
                let faces =
                    cards[rank.index()].pick(word, &[]).map_err(|e| e.on_line(node.line))?;
                (self.face, self.is_on_faces) =
                    (if let [only] = faces[..] { Some(only) } else { None }, true);
            }
            _ => {}
        }
        Ok(())
    }

    /// Each entry comes with whether it may add a number.
    fn change_numbers(&mut self, entries: &[(&Node, bool)]) -> Result<()> {
        let mut seen = Vec::new();
        for &(entry, may_add) in entries {
            let known =
                self.definition.numbers.iter().position(|it| same_word(&it.name, &entry.key));
            let place = match known {
                Some(place) => place,
                None if may_add => {
                    written::declare_number(Arc::make_mut(&mut self.definition), entry)?
                }
                None => return Err(self.unknown_key(entry)),
            };
            if seen.contains(&place) {
                return Err(entry.repeated());
            }
            seen.push(place);
            let number = &self.definition.numbers[place];
            let read = if number.is_speed() { Node::tenths_over } else { Node::whole_over };
            let value = read(entry, self.values.get(place).copied(), number.range.clone())?;
            self.values.resize(self.definition.numbers.len(), value);
            self.values[place] = value;
        }
        Ok(())
    }

    fn unknown_key(&self, entry: &Node) -> SourceError {
        let places: &[&str] = match self.definition.printed.map(Ability::home) {
            Some(Home::Innate) => &[],
            Some(Home::Move(_)) => &written::KEYS[..2],
            Some(_) => &written::KEYS[..1],
            None => &written::KEYS,
        };
        let keys: Vec<_> = self
            .definition
            .numbers
            .iter()
            .map(|it| it.name.as_str())
            .chain(places.iter().copied())
            .collect();
        let fix = match misplaced(entry) {
            Some(fix)
                if self.definition.printed.is_none()
                    && !keys.iter().any(|it| same_word(it, &entry.key)) =>
            {
                fix.to_owned()
            }
            _ => suggestion(&entry.key, &keys),
        };
        entry.error(format!("unknown key {}", quoted(&entry.key)), fix)
    }

    fn check_against(&self, earlier: &[Slot]) -> Result<()> {
        for other in earlier {
            let both = format!("`{}` and `{}`", other.definition.id, self.definition.id);
            if let Some(claim) = self
                .definition
                .claims()
                .find(|&it| other.definition.claims().any(|other| other == it))
            {
                let cause = format!("{both} cannot be combined, as both {claim}");
                return Err(SourceError::new(cause, "remove one, or set it to \"off\""));
            }
            if let Some(rank) = self.rank.filter(|_| self.rank == other.rank) {
                let cause = format!("{both} are both on the {rank}");
                return Err(SourceError::new(
                    cause,
                    "move one to a free rank, or set it to \"off\"",
                ));
            }
        }
        Ok(())
    }

    /// Whether the ability makes sense on `rank`.
    fn fits(&self, rank: Rank) -> bool {
        let only_rank = self.definition.native.and_then(|it| it.only_rank);
        // Aces are paid for at the reveal, so nothing may rotate them (R7.4).
        let mut triggers = self.definition.script.triggers.iter();
        let rotates_itself =
            triggers.any(|it| it.source == Source::CombatCard && it.does(&[Deed::Rotate]));
        only_rank.is_none_or(|only| only == rank) && !(rotates_itself && rank == Rank::Ace)
    }

    /// Checks that the ability suits its rank, and marks the faces on which it works.
    fn print_on(&self, character: &mut Character, ability: Ability) -> Result<()> {
        let id = &self.definition.id;
        let Some(rank) = self.rank else {
            if ability.is_written() || ability.home() == Home::Innate {
                return Ok(());
            }
            let cause = format!("`{id}` is printed on a card but has no `rank`");
            return Err(SourceError::new(cause, "give it one, like { rank = 7 }"));
        };
        if !self.fits(rank) {
            let fitting: Vec<_> =
                Rank::PRINTED.into_iter().filter(|&it| self.fits(it)).map(Rank::symbol).collect();
            let cause = format!("`{id}` cannot be on the {rank}");
            return Err(SourceError::new(cause, format!("put it on {}", fitting.join(", "))));
        }
        let kinds = match ability.home() {
            Home::Move(kinds) => kinds,
            _ if ability.is_written() && self.is_on_faces => &Kind::MOVES,
            _ => return Ok(()),
        };
        let mut printed = false;
        for face in Face::BOTH.into_iter().filter(|&face| self.face.is_none_or(|f| f == face)) {
            for suit in Suit::ALL {
                let target = &mut character.moves.0[Play::new(Card::new(rank, suit), face).index()];
                if kinds.contains(&target.kind) {
                    target.ability = Some(ability);
                    printed = true;
                }
            }
        }
        if printed {
            return Ok(());
        }
        let kinds: Vec<_> = kinds.iter().map(|kind| kind.name()).collect();
        let place = match self.face {
            Some(face) => format!("face {} of the {rank} is not one", face as u8 + 1),
            None => format!("the {rank} has none"),
        };
        Err(SourceError::new(
            format!("`{id}` needs a face of kind {}, and {place}", kinds.join(" or ")),
            "change its `rank` or `face`, or set it to \"off\"",
        ))
    }
}
