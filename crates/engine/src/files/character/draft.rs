//! A character being written: by a whole file, a file that extends another, or a patch.

use yomi_source::SourceError;
use yomi_source::internal::{Fields, Node, Result, Value, quoted, same_word};

use super::face_pair::FacePair;
use super::slots::{Slots, rules_of};
use super::{MAX_LIFE, MAX_NAME};
use crate::cards::{Card, Face, Play, Rank, Suit};
use crate::character::{Character, Faces, Unconfirmed};
use crate::model::{Kind, MAX_COMBO_LIMIT, MAX_FREE_RANKS, Move, Tag};

const MAX_ID: usize = 32;
const MAX_UNCONFIRMED: usize = 32;
const MAX_NOTE: usize = 400;

/// The keys at the top of a file.
pub(super) const KEYS: [&str; 10] = [
    "format",
    "extends",
    "id",
    "name",
    "full_name",
    "life",
    "combo_limit",
    "cards",
    "abilities",
    "unconfirmed",
];

#[derive(Default)]
pub(super) struct Draft {
    id: Option<String>,
    name: Option<String>,
    full_name: Option<String>,
    life: Option<u16>,
    combo_limit: Option<u8>,
    cards: [Option<FacePair>; 13],
    /// Where each rank was last written, for errors that show only once all is read.
    card_lines: [Option<usize>; 13],
    slots: Slots,
    unconfirmed: Vec<Unconfirmed>,
}

impl From<&Character> for Draft {
    fn from(character: &Character) -> Draft {
        Draft {
            id: Some(character.id.clone()),
            name: Some(character.name.clone()),
            full_name: character.full_name.clone(),
            life: Some(character.life),
            combo_limit: Some(character.combo_limit),
            cards: Rank::PRINTED.map(|rank| Some(character.faces(rank))),
            card_lines: [None; 13],
            slots: Slots::from(character),
            unconfirmed: character.unconfirmed.clone(),
        }
    }
}

impl Draft {
    /// The character that this becomes with the [`KEYS`] in `top` written over it.
    pub(super) fn finish(mut self, top: &Fields<'_>) -> Result<Character> {
        self.change_heading(top)?;
        let missing = |key: &str, example: &str| {
            let fix = format!("add a line like `{key} = {example}` above [cards]");
            SourceError::new(format!("`{key}` is missing"), fix)
        };
        let id = self.id.clone().ok_or_else(|| missing("id", "\"mine\""))?;
        let life = self.life.ok_or_else(|| missing("life", "90"))?;
        let combo_limit = self.combo_limit.ok_or_else(|| missing("combo_limit", "4"))?;

        if let Some(table) = top.get("cards") {
            self.change_cards(table)?;
        }
        let cards =
            self.whole_deck().map_err(|e| e.on_line(top.get("cards").and_then(|t| t.line)))?;
        if let Some(table) = top.get("abilities") {
            let written = table.entries()?.iter().find_map(rules_of);
            if let Some(format) =
                top.get("format").filter(|it| written.is_some() && it.whole(1..=1).is_ok())
            {
                return Err(
                    format.error("abilities with `rules` need format 2", "write `format = 2`")
                );
            }
            self.slots.change(table, &cards)?;
        }

        let mut character = Character {
            name: self.name.unwrap_or_else(|| id.clone()),
            id,
            full_name: self.full_name,
            life,
            combo_limit,
            moves: Faces([Move::plain(Kind::Joker); Play::COUNT]),
            move_names: Default::default(),
            abilities: Vec::new(),
            combo_tables: Default::default(),
            unconfirmed: self.unconfirmed,
        };
        for (rank, faces) in Rank::PRINTED.into_iter().zip(cards) {
            for (face, printed) in Face::BOTH.into_iter().zip(faces.0) {
                character.move_names[rank.index()][face as usize] = printed.name;
                for (suit, printed) in Suit::ALL.into_iter().zip(printed.moves) {
                    character.moves.0[Play::new(Card::new(rank, suit), face).index()] = printed;
                }
            }
        }
        self.slots.install(&mut character, &self.card_lines)?;
        Ok(character)
    }

    fn change_heading(&mut self, top: &Fields<'_>) -> Result<()> {
        // A new id or name drops the inherited names that depend on it.
        if let Some(node) = top.get("id") {
            let id = Some(read_id(node)?);
            if id != self.id {
                (self.id, self.name, self.full_name) = (id, None, None);
            }
        }
        if let Some(node) = top.get("name") {
            (self.name, self.full_name) = (Some(node.text(MAX_NAME)?.to_owned()), None);
        }
        if let Some(node) = top.get("full_name") {
            self.full_name = Some(node.text(MAX_NAME)?.to_owned());
        }
        if let Some(node) = top.get("life") {
            self.life = Some(node.whole_over(self.life, 1..=MAX_LIFE)?);
        }
        if let Some(node) = top.get("combo_limit") {
            self.combo_limit = Some(node.whole_over(self.combo_limit, 1..=MAX_COMBO_LIMIT)?);
        }
        if let Some(node) = top.get("unconfirmed") {
            if let Some(extra) = node.items().get(MAX_UNCONFIRMED) {
                let cause = format!("more than {MAX_UNCONFIRMED} values are unconfirmed");
                return Err(extra.error(cause, "merge or remove some"));
            }
            self.unconfirmed = node.items().iter().map(read_unconfirmed).collect::<Result<_>>()?;
        }
        Ok(())
    }

    fn change_cards(&mut self, table: &Node) -> Result<()> {
        let mut seen = Vec::new();
        for entry in table.entries()? {
            let rank = entry.key.parse().ok().filter(|&rank| rank != Rank::Joker);
            let rank: Rank = rank.ok_or_else(|| {
                entry.error(
                    format!("{} is not a card rank", quoted(&entry.key)),
                    misplaced(entry).unwrap_or("write 2 to 10, J, Q, K or A"),
                )
            })?;
            if seen.contains(&rank) {
                return Err(entry.repeated());
            }
            seen.push(rank);
            self.card_lines[rank.index()] = entry.line;
            match (&mut self.cards[rank.index()], &entry.value) {
                (Some(faces), Value::Table(_)) => faces.change(entry)?,
                (faces, _) => *faces = Some(FacePair::read(rank, entry)?),
            }
        }
        Ok(())
    }

    /// The faces of all thirteen ranks.
    fn whole_deck(&self) -> Result<Vec<FacePair>> {
        let missing = Rank::PRINTED.iter().filter(|rank| self.cards[rank.index()].is_none());
        let missing: Vec<_> = missing.map(|rank| rank.symbol()).collect();
        if let Some(first) = missing.first() {
            return Err(SourceError::new(
                format!("[cards] has no {}", missing.join(", ")),
                format!("give every rank a line like `{first} = [\"block\", \"dodge\"]`"),
            ));
        }
        let cards: Vec<_> = self.cards.iter().flatten().cloned().collect();
        let is_spiral =
            |rank: &usize| cards[*rank].0.iter().any(|f| f.moves[0].is(Tag::TimeSpiral));
        let spirals: Vec<_> = (0..cards.len()).filter(is_spiral).collect();
        if spirals.len() > MAX_FREE_RANKS {
            let cause = format!("{} ranks have the tag `time_spiral`", spirals.len());
            let error = SourceError::new(cause, format!("keep it on at most {MAX_FREE_RANKS}"));
            return Err(
                error.on_line(spirals.iter().filter_map(|&rank| self.card_lines[rank]).max())
            );
        }
        Ok(cards)
    }
}

/// The fix for a top-level key written below a `[table]` line, which TOML puts in that table.
pub(super) fn misplaced(entry: &Node) -> Option<&'static str> {
    let is_top = KEYS.iter().any(|key| same_word(key, &entry.key));
    is_top.then_some("move this line to the top of the file, above every [table]")
}

/// Ids go into file names, CSV cells and patch paths, so they are kept plain.
fn read_id(node: &Node) -> Result<String> {
    let id = node.word().unwrap_or_default().to_ascii_lowercase();
    let is_slug = id.len() <= MAX_ID
        && id.starts_with(|c: char| c.is_ascii_lowercase())
        && id.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
    if !is_slug {
        return Err(node.unfit(format!(
            "write up to {MAX_ID} of a-z, 0-9, `_` and `-`, starting with a letter, \
             and put any other text in `name`"
        )));
    }
    if matches!(id.as_str(), "a" | "b" | "all") {
        return Err(node.unfit("choose another, as commands use `a`, `b` and `all` themselves"));
    }
    Ok(id)
}

fn read_unconfirmed(table: &Node) -> Result<Unconfirmed> {
    let fields = table.fields(&["item", "value", "reason"])?;
    let text = |key: &str| match fields.get(key) {
        Some(node) => node.text(MAX_NOTE).map(str::to_owned),
        None => Err(table.error(format!("this unconfirmed value has no `{key}`"), "add it")),
    };
    Ok(Unconfirmed { item: text("item")?, value: text("value")?, reason: text("reason")? })
}
