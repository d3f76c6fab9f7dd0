//! Writing a character as a file that stands alone.

use sha2::{Digest, Sha256};

use super::FORMAT;
use super::face::{self, Printed, SUITS};
use super::face_pair::SAME;
use crate::cards::Rank;
use crate::character::{Character, Held, number, speed};
use crate::model::{Ability, Move, PumpCost, Tag};

/// A rank that would make a longer line gets a line for each face.
const LINE_WIDTH: usize = 100;

impl Character {
    /// The SHA-256 of [`Character::to_toml`], in hexadecimal. Any change to the character changes it.
    // Policies and results know a character by this. So a key that is added to the format must be
    // left out of the export while it has its default, and `format` must be the least that will do.
    pub fn digest(&self) -> String {
        format!("{:x}", Sha256::digest(self.to_toml()))
    }

    /// Whether `digest` is this character's, or was before any of its values was noted as in doubt.
    pub(crate) fn is_known_as(&self, digest: &str) -> bool {
        digest == self.digest()
            || digest == Character { unconfirmed: Vec::new(), ..self.clone() }.digest()
    }

    /// The character as a whole file, which loads back equal.
    ///
    /// Equal characters give the same bytes, however their own files were written.
    pub fn to_toml(&self) -> String {
        let (written, borrowed): (Vec<_>, Vec<_>) =
            self.abilities.iter().partition(|it| it.ability.is_written());
        let mut lines = vec![
            format!("format = {}", if written.is_empty() { 1 } else { FORMAT }),
            format!("id = {}", string(&self.id)),
            format!("name = {}", string(&self.name)),
        ];
        lines.extend(self.full_name.iter().map(|name| format!("full_name = {}", string(name))));
        lines.push(format!("life = {}\ncombo_limit = {}", self.life, self.combo_limit));
        lines.push("\n[cards]".to_owned());
        lines.extend(Rank::PRINTED.map(|rank| self.card_entry(rank)));
        lines.push("\n[abilities]".to_owned());
        lines.extend(borrowed.into_iter().map(|held| self.borrowing(held)));
        lines.extend(written.into_iter().map(|held| format!("\n{}", self.writing(held))));
        for note in &self.unconfirmed {
            let [item, value, reason] = [&note.item, &note.value, &note.reason].map(|s| string(s));
            lines.push(format!(
                "\n[[unconfirmed]]\nitem = {item}\nvalue = {value}\nreason = {reason}"
            ));
        }
        lines.join("\n") + "\n"
    }

    /// The entry of one rank in the `[cards]` table of its file.
    pub(crate) fn card_entry(&self, rank: Rank) -> String {
        let faces = self.faces(rank);
        let key = if rank == Rank::Ten { "10" } else { rank.symbol() };
        let first = face_value(&faces.0[0]);
        let second = if faces.are_alike() { string(SAME) } else { face_value(&faces.0[1]) };
        let line = format!("{key} = [{first}, {second}]");
        if line.len() <= LINE_WIDTH {
            return line;
        }
        format!("{key} = [\n  {first},\n  {second},\n]")
    }

    /// One of its abilities as a table to paste into a file and edit. One that is written in Rust
    /// can only be borrowed, and so has no `rules`.
    pub fn ability_toml(&self, ability: Ability) -> Option<String> {
        self.held(ability).map(|held| self.writing(held) + "\n")
    }

    fn place(&self, held: &Held) -> Vec<(&'static str, String)> {
        let Some(rank) = held.rank else { return Vec::new() };
        let both =
            || (held.ability.is_written() && self.is_on_faces(held)).then(|| "both".to_owned());
        let face =
            self.only_face_with(held).map(|face| self.faces(rank).handle(face)).or_else(both);
        [("rank", rank_value(rank))]
            .into_iter()
            .chain(face.map(|face| ("face", string(&face))))
            .collect()
    }

    fn borrowing(&self, held: &Held) -> String {
        format!("{} = {}", held.definition.id, table(&[self.place(held), numbers(held)].concat()))
    }

    fn writing(&self, held: &Held) -> String {
        let (definition, mut entries) = (&held.definition, self.place(held));
        entries.extend(held.ability.is_written().then(|| ("name", string(&definition.name))));
        entries.extend((!held.values.is_empty()).then(|| ("numbers", table(&numbers(held)))));
        entries.extend(definition.rules().map(|rules| match string(rules) {
            text if rules.contains('\n') => {
                ("rules", format!("\"\"\"\n{}\n\"\"\"", &text[1..text.len() - 1]))
            }
            text => ("rules", text),
        }));
        let lines = entries.iter().map(|(key, value)| format!("\n{key} = {value}"));
        format!("[abilities.{}]{}", definition.id, lines.collect::<String>())
    }
}

fn numbers(held: &Held) -> Vec<(&str, String)> {
    let numbers = held.definition.numbers.iter().zip(&held.values);
    numbers.map(|(it, &value)| (it.name.as_str(), number(value, it.is_speed()))).collect()
}

/// A face with its usual values left out.
fn face_value(printed: &Printed) -> String {
    let (rank, kind) = (printed.rank, printed.kind());
    let values = |name: &Option<String>, moves: &[Move; 4]| {
        let m = &moves[0];
        let number = |field: fn(&Move) -> String| by_suit(moves.each_ref().map(field));
        let tags = Tag::ALL.iter().filter(|&&tag| m.is(tag)).map(|&t| string(t.id()));
        [
            ("name", string(name.as_deref().unwrap_or_default())),
            ("speed", number(|m| speed(m.speed))),
            ("damage", number(|m| m.damage.to_string())),
            ("chip", number(|m| m.chip.to_string())),
            ("points", number(|m| m.points.to_string())),
            ("combo", string(m.combo.id())),
            ("knockdown", m.knockdown.to_string()),
            ("aces", m.aces.to_string()),
            ("pump", pump_value(m)),
            ("tags", format!("[{}]", tags.collect::<Vec<_>>().join(", "))),
        ]
    };
    let usual = values(&None, &[face::usual(rank, kind); 4]);
    let mut entries = vec![("kind", string(kind.name()))];
    for (entry, usual) in values(&printed.name, &printed.moves).into_iter().zip(usual) {
        let shown = match entry.0 {
            "points" if printed.moves[0].points == 0 => false,
            "aces" => rank == Rank::Ace,
            key => entry != usual || face::required(rank, kind).contains(&key),
        };
        entries.extend(shown.then_some(entry));
    }
    if entries.len() == 1 { string(kind.name()) } else { table(&entries) }
}

fn by_suit(values: [String; 4]) -> String {
    match &values {
        [clubs, rest @ ..] if rest.iter().all(|value| value == clubs) => clubs.clone(),
        [clubs, diamonds, hearts, spades] if clubs == spades && diamonds == hearts => {
            table(&[("red", hearts.clone()), ("black", clubs.clone())])
        }
        _ => table(&SUITS.into_iter().zip(values).collect::<Vec<_>>()),
    }
}

fn pump_value(printed: &Move) -> String {
    let Some(pump) = printed.pump else { return string("none") };
    let cost = match pump.cost {
        PumpCost::Any => string("any"),
        PumpCost::FaceCard => string("face"),
        PumpCost::Rank(rank) => rank_value(rank),
    };
    table(&[("cost", cost), ("max", pump.max.to_string()), ("damage", pump.damage.to_string())])
}

fn rank_value(rank: Rank) -> String {
    if rank.is_normal() { (rank.index() + 2).to_string() } else { string(rank.symbol()) }
}

fn table(entries: &[(&str, String)]) -> String {
    let entries: Vec<_> = entries.iter().map(|(key, value)| format!("{key} = {value}")).collect();
    if entries.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", entries.join(", ")) }
}

/// A character's text has no control characters but the line ends and tabs of rules, so these are the only escapes.
fn string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
