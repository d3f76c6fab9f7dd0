//! Position files: a [`Position`] and its two characters, in TOML.

mod listing;
mod side;

use std::path::Path;

use yomi_source::SourceError;
use yomi_source::internal::{Node, Result, quoted, same_word};

use crate::cards::{MAX_ROUNDS, Seat};
use crate::character::Character;
use crate::matchup::{Matchup, PositionError};
use crate::model::Position;
use side::SideFile;

/// The newest version of the file format.
const FORMAT: u32 = 2;
const KEYS: [&str; 6] = ["format", "round", "ranged", "drawn", "a", "b"];

/// A position as its file gives it, before it has met the characters and the rules.
///
/// ```
/// use yomi_engine::{Character, Matchup, PositionFile, Rules, Seat};
///
/// let text = r#"
///     a = { character = "grave", life = 12, hand = "Qs 7h", deck = "2c 3c 4c" }
///     b = { character = "jaina", life = 9, hand_size = 3 }
/// "#;
/// let file = PositionFile::from_toml(text, "late.toml")?;
/// let (jaina, grave) = (Character::builtin("jaina")?, Character::builtin("grave")?);
/// let position = file.position(&Matchup::new(jaina, grave, Rules::STANDARD))?;
/// assert_eq!(position.sides[Seat::B].discard.len(), 49);
/// # Ok::<(), yomi_engine::SourceError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PositionFile {
    name: String,
    /// Kept for the lines of its keys.
    top: Node,
    round: u16,
    ranged: bool,
    drawn: bool,
    sides: [SideFile; 2],
    /// The characters of the sides that name a character file.
    own_characters: Vec<Character>,
}

impl PositionFile {
    /// The position in a file of at most 256 KiB. A side's `character` may be a character file,
    /// whose path is taken from this file's folder.
    ///
    /// # Errors
    /// The file cannot be read, or has a fault.
    pub fn load(path: impl AsRef<Path>) -> Result<PositionFile> {
        let path = path.as_ref();
        let text = yomi_source::internal::read(path)?;
        let mut file = PositionFile::from_toml(&text, &path.display().to_string())?;
        for seat in Seat::BOTH {
            if file.sides[seat].names_a_file() {
                let name = file.sides[seat].character.replace('\\', "/");
                let character = Character::load(path.with_file_name(name))
                    .map_err(|error| file.place(error, Some(seat), "character"))?;
                file.sides[seat].character = character.id().to_owned();
                file.own_characters.push(character);
            }
        }
        Ok(file)
    }

    /// The position in `text`. Errors name `file_name`.
    ///
    /// # Errors
    /// The first fault in the text.
    pub fn from_toml(text: &str, file_name: &str) -> Result<PositionFile> {
        yomi_source::internal::parse(text)
            .and_then(|top| PositionFile::read(top, file_name))
            .map_err(|error| error.on_line(Some(1)).in_file(file_name))
    }

    fn read(top: Node, name: &str) -> Result<PositionFile> {
        top.check_format(FORMAT)?;
        if let Some(stray) = side::KEYS.iter().find_map(|key| entry(&top, key)) {
            let cause = format!("{} belongs to a side of a position", quoted(&stray.key));
            return Err(stray.error(cause, "move it under [a] or [b]"));
        }
        let tables = Seat::BOTH.into_iter().filter_map(|seat| entry(&top, seat.id()));
        let keys =
            tables.flat_map(|table| ["round", "ranged", "drawn"].map(|key| entry(table, key)));
        if let Some(stray) = keys.flatten().next() {
            let cause = format!("{} belongs to the whole position", quoted(&stray.key));
            return Err(stray.error(cause, "move it above [a] and [b]"));
        }
        let fields = top.fields(&KEYS)?;
        let drawn = fields.get("drawn").map_or(Ok(false), Node::flag)?;
        // The first round has no draw.
        let usual = 1 + u16::from(drawn);
        let round = fields.get("round").map_or(Ok(usual), |node| node.whole(1..=MAX_ROUNDS))?;
        let ranged = fields.get("ranged").map_or(Ok(false), Node::flag)?;
        let [a, b] = Seat::BOTH.map(Seat::id).map(|key| match fields.get(key) {
            Some(table) => SideFile::read(table),
            None => Err(top.error(
                format!("there is no side [{key}]"),
                format!("add [{key}], and under it a line like character = \"grave\""),
            )),
        });
        let (name, own_characters) = (name.to_owned(), Vec::new());
        Ok(PositionFile { name, sides: [a?, b?], round, ranged, drawn, top, own_characters })
    }

    /// Its characters, those of `[a]` and of `[b]`, by id or as the file otherwise names them.
    pub fn characters(&self) -> [&str; 2] {
        self.sides.each_ref().map(|side| side.character.as_str())
    }

    /// The characters that it names: each is the first of `custom` that is called so, or that of
    /// the side's own file, or else a built-in one.
    ///
    /// # Errors
    /// If a name fits no character, or several.
    pub fn cast(&self, custom: &[Character]) -> Result<[Character; 2]> {
        let find = |seat: Seat| {
            let name = self.characters()[seat];
            // In a mirror match of two files, the second is side B's.
            let mut own = self.own_characters.iter().filter(|it| it.id() == name);
            let own = if seat == Seat::A { own.next() } else { own.next_back() };
            match Character::called(name, custom)?.or(own) {
                Some(character) => Ok(character.clone()),
                None => Character::named(name),
            }
        };
        let [a, b] =
            Seat::BOTH.map(|seat| find(seat).map_err(|it| self.place(it, Some(seat), "character")));
        Ok([a?, b?])
    }

    /// The position for `matchup`, whose seats may be the other way round. It has passed
    /// [`Position::check`].
    ///
    /// # Errors
    /// If the file is for other characters, or no match of theirs can be played from it.
    pub fn position(&self, matchup: &Matchup) -> Result<Position> {
        let tables = self.seating(matchup)?;
        let sides = tables.map(|table| self.sides[table].position(matchup.rules()));
        let position =
            Position { round: self.round, ranged: self.ranged, drawn: self.drawn, sides };
        let unlisted = |seat: Seat| {
            let cause = self.sides[tables[seat]].check_deck(matchup.rules()).err()?;
            Some(PositionError::new(Some(seat), ("deck", cause.into())))
        };
        match Seat::BOTH.into_iter().find_map(unlisted).or(position.check(matchup).err()) {
            Some(error) => {
                // With `deck` given, it is what empties the deck.
                let table = error.seat.map(|seat| tables[seat]);
                let lists_deck = table.is_some_and(|table| self.sides[table].lists_deck());
                let field =
                    if lists_deck && error.is_of_empty_deck() { "deck" } else { error.field };
                Err(self.place(*error.parts, table, field))
            }
            None => Ok(position),
        }
    }

    /// For each seat of `matchup`, the table that describes it.
    fn seating(&self, matchup: &Matchup) -> Result<[Seat; 2]> {
        let playing = Seat::BOTH.map(|seat| matchup.character(seat).id());
        let called = |name| {
            let found = Character::called(name, Seat::BOTH.map(|seat| matchup.character(seat)));
            found.map(|it| it.map_or(name, Character::id))
        };
        let [a, b] = Seat::BOTH.map(|table| {
            called(self.characters()[table]).map_err(|it| self.place(it, Some(table), "character"))
        });
        let named = [a?, b?];
        let mut seatings = [Seat::BOTH, [Seat::B, Seat::A]].into_iter();
        seatings.find(|tables| tables.map(|table| named[table]) == playing).ok_or_else(|| {
            let odd_one = if playing.contains(&named[Seat::A]) { Seat::B } else { Seat::A };
            let ([a, b], [c, d]) = (named.map(quoted), playing.map(quoted));
            let cause = format!("the position is for {a} and {b}, not {c} and {d}");
            let error = SourceError::new(cause, "play those two, or change `character`");
            self.place(error, Some(odd_one), "character")
        })
    }

    /// Puts `error` on the line of `field`, or else of its table.
    fn place(&self, error: SourceError, table: Option<Seat>, field: &str) -> SourceError {
        let side = |seat: Seat| entry(&self.top, seat.id());
        let node = match table.and_then(side) {
            Some(table) => entry(table, field).or(Some(table)),
            None => entry(&self.top, field).or_else(|| entry(side(Seat::B)?, field)),
        };
        error.on_line(node.unwrap_or(&self.top).line).in_file(&self.name)
    }
}

fn entry<'a>(table: &'a Node, key: &str) -> Option<&'a Node> {
    table.entries().ok()?.iter().find(|entry| same_word(&entry.key, key))
}

impl Position {
    /// The position as a file for the characters of `matchup`, which loads back equal.
    pub fn to_toml(&self, matchup: &Matchup) -> String {
        // Policies know a position by this text, so it keeps to the first format where it can.
        let is_plain = !self.drawn && self.sides.iter().all(|side| side.in_force.is_empty());
        let format = if is_plain { 1 } else { FORMAT };
        let mut lines = vec![format!("format = {format}"), format!("round = {}", self.round)];
        lines.extend(self.ranged.then(|| "ranged = true".to_owned()));
        lines.extend(self.drawn.then(|| "drawn = true".to_owned()));
        for seat in Seat::BOTH {
            lines.push(format!("\n[{}]", seat.id()));
            lines.extend(side::write(matchup.character(seat).id(), &self.sides[seat]));
        }
        lines.join("\n") + "\n"
    }
}
