//! Characters as people look them up: the roster, and one character's reference card.

use std::fmt;

use yomi_engine::internal::CharacterExt;
use yomi_engine::{
    Ability, Card, Character, Face, Home, Kind, Move, Play, PumpCost, Rank, Suit, Tag,
};

use crate::base::{Cell, Column, Table, printable};
use crate::plan::Fighter;

const WIDTH: usize = 100;
const DOUBT: &str = "(?)";

/// A row for each of `fighters`.
pub(crate) fn roster_table(fighters: &[Fighter]) -> Table {
    let columns: &[Column<&Fighter>] = &[
        ("id", |it| it.label().to_owned().into()),
        ("name", |it| it.character().full_name().to_owned().into()),
        ("life", |it| it.character().life().into()),
        ("combo_limit", |it| it.character().combo_limit().into()),
        ("innate", |it| {
            let innates = it.character().abilities().filter(|(_, rank)| rank.is_none());
            innates
                .map(|(ability, _)| it.character().name_of(ability))
                .collect::<Vec<_>>()
                .join(", ")
                .into()
        }),
    ];
    Table::of(columns, fighters)
}

/// All that is printed for one character. It displays as a card for a terminal.
#[derive(Debug)]
pub(crate) struct ReferenceCard<'a>(&'a Fighter);

/// One face of a rank, in the suits in which it is the same.
struct FaceRow<'a> {
    character: &'a Character,
    play: Play,
    printed: &'a Move,
    suits: Vec<Suit>,
}

impl FaceRow<'_> {
    fn name(&self) -> Option<&str> {
        self.character.move_name(self.play)
    }

    /// A value that only attacks and throws have.
    fn of_strike(&self, value: impl Into<Cell>) -> Cell {
        self.printed.kind.strikes().then_some(value).into()
    }

    fn chip(&self) -> Cell {
        (self.printed.kind == Kind::Attack).then_some(self.printed.chip).into()
    }

    fn points(&self) -> Cell {
        (self.printed.points > 0).then_some(self.printed.points).into()
    }

    fn suits(&self) -> String {
        use Suit::*;
        match self.suits[..] {
            [_, _, _, _] => "all".into(),
            [Diamonds, Hearts] => "red".into(),
            [Clubs, Spades] => "black".into(),
            _ => self.suits.iter().map(|&it| ["c", "d", "h", "s"][it as usize]).collect(),
        }
    }

    fn pump_cost(&self) -> Option<&'static str> {
        self.printed.pump.map(|pump| match pump.cost {
            PumpCost::Rank(rank) => rank.symbol(),
            PumpCost::FaceCard => "face",
            _ => "any",
        })
    }

    fn tags(&self) -> impl Iterator<Item = &'static str> {
        Tag::ALL.iter().filter(|&&tag| self.printed.is(tag)).map(|tag| tag.id())
    }

    /// The ability of this face, or of its card.
    fn ability(&self) -> Option<Ability> {
        let mut own = self.character.abilities().filter(|it| it.1 == Some(self.play.rank()));
        let (ability, _) = own.next()?;
        if matches!(self.character.home(ability), Home::Move(_)) {
            self.printed.ability
        } else {
            Some(ability)
        }
    }

    /// Whether an unconfirmed item starts with the move's name, or describes the face.
    fn is_in_doubt(&self) -> bool {
        let (rank, kind) = (self.play.rank(), self.printed.kind.name());
        let place = ["First", "Second"][self.play.face() as usize];
        let normals = rank.is_normal().then(|| format!("Normal {kind}s"));
        let subjects = [Some(format!("{place} face of the {}", number(rank))), normals];
        (subjects.iter().flatten().map(String::as_str).chain(self.name()))
            .any(|subject| is_in_doubt(self.character, subject))
    }

    /// The row for a terminal, which names the rank only if `is_first` of it.
    fn cells(&self, is_first: bool) -> Vec<Cell> {
        let Move { kind, speed, damage, combo, knockdown, aces, pump, .. } = *self.printed;
        let suits = (self.suits.len() < Suit::ALL.len()).then(|| format!("({})", self.suits()));
        let name = [self.name(), suits.as_deref(), self.is_in_doubt().then_some(DOUBT)];
        let pump = pump.zip(self.pump_cost()).map(|(pump, cost)| match pump.max {
            1 => format!("+{} for {cost}", pump.damage),
            most => format!("+{} for {cost}, x{most}", pump.damage),
        });
        let notes =
            [(aces > 1).then(|| format!("{aces} Aces")), pump, knockdown.then(|| "KD".into())];
        let combo = ["Normal", "Starter", "Linker", "Ender", "Can't Combo"][combo as usize];
        vec![
            is_first.then(|| number(self.play.rank())).into(),
            kind.name().into(),
            name.into_iter().flatten().collect::<Vec<_>>().join(" ").into(),
            self.of_strike(tenths(speed)),
            self.of_strike(damage),
            self.chip(),
            self.points(),
            self.of_strike(combo),
            notes.into_iter().flatten().collect::<Vec<_>>().join("; ").into(),
        ]
    }
}

impl<'a> ReferenceCard<'a> {
    /// The card of `fighter`, patches included.
    pub(crate) fn new(fighter: &'a Fighter) -> ReferenceCard<'a> {
        ReferenceCard(fighter)
    }

    /// A row for each face, or several where its suits differ.
    pub(crate) fn table(&self) -> Table {
        let columns: &[Column<FaceRow>] = &[
            ("rank", |it| it.play.rank().symbol().into()),
            ("face", |it| (it.play.face() as u8 + 1).into()),
            ("suits", |it| it.suits().into()),
            ("kind", |it| it.printed.kind.name().into()),
            ("name", |it| it.name().map(str::to_owned).into()),
            ("notation", |it| it.of_strike(it.character.move_notation(it.play))),
            ("speed", |it| it.of_strike(f64::from(it.printed.speed) / 10.0)),
            ("damage", |it| it.of_strike(it.printed.damage)),
            ("chip", |it| it.chip()),
            ("points", |it| it.points()),
            ("combo", |it| it.of_strike(it.printed.combo.id())),
            ("knockdown", |it| it.of_strike(it.printed.knockdown)),
            ("aces", |it| it.printed.aces.into()),
            ("pump_cost", |it| it.pump_cost().into()),
            ("pump_max", |it| it.printed.pump.map(|pump| pump.max).into()),
            ("pump_damage", |it| it.printed.pump.map(|pump| pump.damage).into()),
            ("tags", |it| it.tags().collect::<Vec<_>>().join(" ").into()),
            ("ability", |it| it.ability().map(|own| it.character.id_of(own).to_owned()).into()),
            ("unconfirmed", |it| it.is_in_doubt().into()),
        ];
        Table::of(columns, self.rows())
    }

    fn rows(&self) -> Vec<FaceRow<'a>> {
        let (character, mut rows) = (self.0.character(), Vec::<FaceRow>::new());
        for (rank, face) in Rank::PRINTED.into_iter().flat_map(|it| Face::BOTH.map(|f| (it, f))) {
            let start = rows.len();
            for suit in Suit::ALL {
                let play = Play::new(Card::new(rank, suit), face);
                let printed = character.printed(play);
                match rows[start..].iter_mut().find(|row| row.printed == printed) {
                    Some(row) => row.suits.push(suit),
                    None => rows.push(FaceRow { character, play, printed, suits: vec![suit] }),
                }
            }
        }
        rows
    }

    fn write_faces(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (character, mut rows) = (self.0.character(), self.rows());
        rows.retain(|it| it.play.face() == Face::First || !character.has_one_face(it.play.rank()));
        let header =
            ["card", "kind", "name", "speed", "damage", "chip", "points", "combo", "notes"];
        let ranks = rows.chunk_by(|a, b| a.play.rank() == b.play.rank());
        let cells = ranks.flat_map(|rank| (0..).zip(rank).map(|(nth, row)| row.cells(nth == 0)));
        writeln!(f, "{}", Table::new(header, cells))?;
        writeln!(f, "KD knocks down. \"+4 for K, x2\" is a pump: 4 more for each King, up to 2.")?;
        for &tag in Tag::ALL {
            let tagged = rows.iter().filter(|row| row.printed.is(tag));
            let mut moves: Vec<_> = tagged.map(|row| character.move_notation(row.play)).collect();
            moves.dedup();
            if !moves.is_empty() {
                write_wrapped(f, 0, &format!("Tagged {}: {}", tag.id(), moves.join(", ")))?;
            }
        }
        Ok(())
    }

    /// Where and when an ability works, such as `7, Draw Phase`.
    fn home(&self, ability: Ability, rank: Option<Rank>) -> String {
        let Some(rank) = rank else { return "innate".into() };
        let when = match self.0.character().home(ability) {
            Home::Hand(window) => format!("from the hand: {}", window.id().replace('_', " ")),
            Home::Reaction => "from the hand: reaction".into(),
            Home::Move(_) => {
                let rows = self.rows().into_iter().filter(|it| it.printed.ability == Some(ability));
                let label = |row: FaceRow| row.name().unwrap_or(row.printed.kind.name()).to_owned();
                let mut faces: Vec<_> = rows.map(label).collect();
                faces.dedup();
                format!("as {}", faces.join(" or "))
            }
            _ => "either face".into(),
        };
        format!("{}, {when}", number(rank))
    }
}

impl fmt::Display for ReferenceCard<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let character = self.0.character();
        write_wrapped(f, 0, &format!("{} ({})", character.full_name(), self.0.label()))?;
        writeln!(f, "Life {}, combo limit {}\n", character.life(), character.combo_limit())?;
        self.write_faces(f)?;
        for (ability, rank) in character.abilities() {
            let name = character.name_of(ability);
            let doubt = if is_in_doubt(character, name) { format!(" {DOUBT}") } else { "".into() };
            writeln!(f)?;
            write_wrapped(f, 0, &format!("{name} ({}){doubt}", self.home(ability, rank)))?;
            write_wrapped(f, 2, &character.card_text(ability))?;
        }
        if !character.unconfirmed().is_empty() {
            writeln!(f, "\n{DOUBT} Unconfirmed")?;
        }
        character.unconfirmed().iter().try_for_each(|note| {
            write_wrapped(f, 2, &format!("{}: {}", note.item, note.value))?;
            write_wrapped(f, 4, &note.reason)
        })
    }
}

fn is_in_doubt(character: &Character, subject: &str) -> bool {
    character.unconfirmed().iter().any(|note| {
        note.item.strip_prefix(subject).is_some_and(|rest| rest.is_empty() || rest.starts_with(','))
    })
}

fn number(rank: Rank) -> &'static str {
    if rank == Rank::Ten { "10" } else { rank.symbol() }
}

fn tenths(speed: u8) -> String {
    format!("{:.1}", f64::from(speed) / 10.0)
}

pub(crate) fn write_wrapped(f: &mut fmt::Formatter<'_>, indent: usize, text: &str) -> fmt::Result {
    let mut lines = Vec::<String>::new();
    for word in printable(text).split_whitespace() {
        match lines.last_mut() {
            Some(line) if indent + line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines.iter().try_for_each(|line| writeln!(f, "{:indent$}{line}", ""))
}
