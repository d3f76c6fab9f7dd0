//! The abilities of a draft: where each is printed, its numbers, and which can go together.

use super::draft::misplaced;
use super::face_pair::FacePair;
use super::{Character, MAX_ABILITIES};
use crate::abilities::{Ability, Home, Numbers};
use crate::card::{Card, Rank, Suit};
use crate::play::{Face, Play};
use crate::source::{self, Node, Result, SourceError, Value, quoted, same_word, suggestion};

#[derive(Clone)]
struct Slot {
    ability: Ability,
    rank: Option<Rank>,
    /// `None` puts a [`Home::Move`] ability on every face of a fitting kind.
    face: Option<Face>,
    /// In the order of [`Ability::parameters`].
    values: Vec<u8>,
    /// `None` if it is inherited or patched.
    line: Option<usize>,
}

#[derive(Default)]
pub(super) struct Slots {
    slots: Vec<Slot>,
    inherited: bool,
}

impl From<&Character> for Slots {
    fn from(character: &Character) -> Slots {
        let slot = |(ability, rank): (Ability, Option<Rank>)| {
            let value = |name| character.parameter(ability, name);
            let values = ability.parameters().iter().filter_map(|p| value(p.name)).collect();
            let face = rank.and_then(|rank| character.only_face_with(ability, rank));
            Slot { ability, rank, face, values, line: None }
        };
        Slots { slots: character.abilities().map(slot).collect(), inherited: true }
    }
}

/// The ability with this id or printed name.
pub(super) fn ability_called(word: &str) -> Option<Ability> {
    Ability::ALL.iter().copied().find(|ability| same_word(ability.id(), word))
}

impl Slots {
    /// Adds, changes or removes each ability in `table`.
    pub(super) fn change(&mut self, table: &Node, cards: &[FacePair]) -> Result<()> {
        let mut seen = Vec::new();
        for entry in table.entries()? {
            let ability = ability_called(&entry.key).ok_or_else(|| unknown_ability(entry))?;
            if seen.contains(&ability) {
                return Err(entry.repeated());
            }
            seen.push(ability);
            let index = self.slots.iter().position(|slot| slot.ability == ability);
            let old = index.map(|index| self.slots.remove(index));
            let is_table = matches!(entry.value, Value::Table(_));
            let unfit = |_| entry.unfit("write on, off, or values like { rank = 7 }");
            if !is_table && !entry.flag().map_err(unfit)? {
                if old.is_none() && self.inherited {
                    let cause = format!("there is no `{}` to switch off", ability.id());
                    return Err(entry.error(cause, "name one of this character's abilities"));
                }
                continue;
            }
            let mut slot = Slot { line: entry.line, ..old.unwrap_or_else(|| Slot::new(ability)) };
            if is_table {
                slot.change(entry, cards)?;
            }
            self.slots.push(slot);
        }
        Ok(())
    }

    /// Checks the abilities against each other and the cards, and gives them to `character`.
    pub(super) fn install(
        &self,
        character: &mut Character,
        card_lines: &[Option<usize>; 13],
    ) -> Result<()> {
        if let Some(extra) = self.slots.get(MAX_ABILITIES) {
            let cause = format!("there are {} abilities", self.slots.len());
            let error = SourceError::new(cause, format!("keep at most {MAX_ABILITIES}"));
            return Err(error.on_line(extra.line));
        }
        for (index, slot) in self.slots.iter().enumerate() {
            let line = slot.line.or_else(|| card_lines[slot.rank?.index()]);
            slot.check_against(&self.slots[..index])
                .and_then(|()| slot.print_on(character))
                .map_err(|error| error.on_line(line))?;
            slot.store(&mut character.numbers);
            character.abilities.push((slot.ability, slot.rank));
        }
        // The order in a file means nothing, so it must not reach a hash.
        character.abilities.sort_by_key(|&(ability, rank)| (rank, ability));
        Ok(())
    }
}

fn unknown_ability(entry: &Node) -> SourceError {
    let ids: Vec<_> = Ability::ALL.iter().map(|ability| ability.id()).collect();
    let fix = misplaced(entry).map_or_else(|| suggestion(&entry.key, &ids), str::to_owned);
    entry.error(format!("unknown ability {}", quoted(&entry.key)), fix)
}

impl Slot {
    fn new(ability: Ability) -> Slot {
        let values = ability.parameters().iter().map(|parameter| parameter.default).collect();
        Slot { ability, rank: None, face: None, values, line: None }
    }

    fn change(&mut self, table: &Node, cards: &[FacePair]) -> Result<()> {
        let (id, home, parameters) =
            (self.ability.id(), self.ability.home(), self.ability.parameters());
        let place: &[&str] = match home {
            Home::Innate => &[],
            Home::Move(_) => &["rank", "face"],
            _ => &["rank"],
        };
        for key in ["rank", "face"].into_iter().filter(|key| !place.contains(key)) {
            if let Some(entry) = table.entries()?.iter().find(|entry| same_word(key, &entry.key)) {
                let why = if home == Home::Innate { "is innate" } else { "is on the whole card" };
                return Err(entry.error(format!("`{id}` {why} and has no {key}"), "remove it"));
            }
        }
        let keys: Vec<_> = parameters.iter().map(|p| p.name).chain(place.iter().copied()).collect();
        let fields = table.fields(&keys)?;
        if let Some(node) = fields.get("rank") {
            let rank = Some(source::rank(node)?);
            if rank != self.rank {
                (self.rank, self.face) = (rank, None);
            }
        }
        if let (Some(node), Some(rank)) = (fields.get("face"), self.rank) {
            let word = node.word().ok_or_else(|| node.unfit("write 1, 2, a kind or a name"))?;
            let faces = cards[rank.index()].pick(word, &[]).map_err(|e| e.on_line(node.line))?;
            self.face = if let [only] = faces[..] { Some(only) } else { None };
        }
        for (parameter, value) in parameters.iter().zip(&mut self.values) {
            if let Some(node) = fields.get(parameter.name) {
                let read = if parameter.is_speed() { Node::tenths_over } else { Node::whole_over };
                *value = read(node, Some(*value), parameter.min..=parameter.max)?;
            }
        }
        Ok(())
    }

    fn check_against(&self, earlier: &[Slot]) -> Result<()> {
        for other in earlier {
            let both = format!("`{}` and `{}`", other.ability.id(), self.ability.id());
            let rivals = Ability::RIVALS
                .iter()
                .find(|(group, _)| group.contains(&self.ability) && group.contains(&other.ability));
            if let Some((_, reason)) = rivals {
                let cause = format!("{both} cannot be combined, as {reason}");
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

    /// Checks that the ability suits its rank, and marks the faces on which it works.
    fn print_on(&self, character: &mut Character) -> Result<()> {
        let (ability, id) = (self.ability, self.ability.id());
        let Some(rank) = self.rank else {
            if ability.home() == Home::Innate {
                return Ok(());
            }
            let cause = format!("`{id}` is printed on a card but has no `rank`");
            return Err(SourceError::new(cause, "give it one, like { rank = 7 }"));
        };
        if !ability.fits(rank) {
            let fitting = Rank::PRINTED.into_iter().filter(|&rank| ability.fits(rank));
            let fitting: Vec<_> = fitting.map(Rank::symbol).collect();
            let cause = format!("`{id}` cannot be on the {rank}");
            return Err(SourceError::new(cause, format!("put it on {}", fitting.join(", "))));
        }
        let Home::Move(kinds) = ability.home() else { return Ok(()) };
        let mut printed = false;
        for face in Face::BOTH.into_iter().filter(|&face| self.face.is_none_or(|f| f == face)) {
            for suit in Suit::ALL {
                let target = &mut character.moves[Play::new(Card::new(rank, suit), face).index()];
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

    fn store(&self, numbers: &mut Numbers) {
        for (parameter, &value) in self.ability.parameters().iter().zip(&self.values) {
            if let Some(number) = numbers.get_mut(self.ability, parameter.name) {
                *number = value;
            }
        }
    }
}
