//! The columns of the CSV files that come straight from tallies.

use yomi_engine::{Action, Card, CardSet, Character, Face, Kind, Play, Seat};

use crate::stats::{ComboCounts, Fate, Habits, MatchRecord, SideTally, Situation, Tally};
use crate::words::{listed, word_for};
use crate::{Bout, Cell, Column, Error, Fighter, Report, SetFormat, Table, analysis};

pub(super) const MATCHES: &str = "matches.csv";
pub(super) const ACTIONS: &str = "actions";

/// A file with rows for each bout, each of which starts with the bout's [`KEY`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Sheet {
    pub(super) name: &'static str,
    table: fn(&[Fighter; 2], &Tally) -> Table,
}

impl Sheet {
    pub(super) fn of(self, bout: &Bout, tally: &Tally) -> Table {
        keyed(bout, (self.table)(bout.pairing(), tally))
    }
}

pub(crate) fn table_named(report: &Report, name: &str, sets: &SetFormat) -> Result<Table, Error> {
    let stem = |file: &'static str| file.trim_end_matches(".csv");
    let is_it = |file| stem(file).eq_ignore_ascii_case(name.trim().trim_end_matches(".csv"));
    if let Some(sheet) = OF_TALLY.into_iter().find(|sheet| is_it(sheet.name)) {
        let bouts = &report.outline.bouts;
        let parts = report.scores.iter().map(|it| sheet.of(&bouts[it.bout], &it.tally.unpack()));
        return Ok(Table::stacked(parts).unwrap_or_else(|| sheet.of(&bouts[0], &Tally::new())));
    }
    let mut tables = analysis::tables(report, Some(sets))?;
    match tables.iter().position(|table| is_it(table.0)) {
        Some(place) => Ok(tables.swap_remove(place).1),
        None => {
            let files = tables.iter().map(|it| it.0).chain(OF_TALLY.map(|sheet| sheet.name));
            let known = listed(files.map(stem));
            Err(Error::input(format!("these results have no table `{name}`; they have {known}")))
        }
    }
}

/// The name of each file.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    OF_TALLY.into_iter().map(|sheet| sheet.name).chain([MATCHES])
}

pub(super) fn keyed(bout: &Bout, table: Table) -> Table {
    let key = Table::of(KEY, [bout]);
    Table::new(key.header(), vec![key.rows().concat(); table.rows().len()]).beside(table)
}

pub(super) const OF_TALLY: [Sheet; 5] = [
    Sheet { name: "combos.csv", table: |pairing, tally| by_side(pairing, tally, combos) },
    Sheet { name: "moves.csv", table: |pairing, tally| by_side(pairing, tally, moves) },
    Sheet { name: "situations.csv", table: |pairing, tally| by_side(pairing, tally, situations) },
    Sheet { name: "abilities.csv", table: |pairing, tally| by_side(pairing, tally, abilities) },
    Sheet { name: "rounds.csv", table: |_, tally| rounds(tally) },
];

/// The columns that say which bout a row is about.
const KEY: &[Column<Bout>] = &[
    ("character_a", |it| it.pairing()[Seat::A].label().to_owned().into()),
    ("strategy_a", |it| it.strategies()[Seat::A].clone().into()),
    ("character_b", |it| it.pairing()[Seat::B].label().to_owned().into()),
    ("strategy_b", |it| it.strategies()[Seat::B].clone().into()),
    ("rules", |it| word_for(it.rules().ruleset()).into()),
    ("timeout_rule", |it| word_for(it.rules().timeout()).into()),
];

/// With a column of actions if there are `logs`.
pub(super) fn matches(records: &[MatchRecord], logs: Option<&[Vec<Action>]>) -> Table {
    const COLUMNS: &[Column<MatchRecord>] = &[
        ("match", |it| it.number.into()),
        ("winner", |it| it.outcome.winner.map_or("draw", |seat| SIDES[seat]).into()),
        ("ending", |it| word_for(it.outcome.ending).into()),
        ("rounds", |it| it.rounds.into()),
        ("decisions", |it| it.decisions.into()),
        ("life_a", |it| it.lives[Seat::A].into()),
        ("life_b", |it| it.lives[Seat::B].into()),
    ];
    let row = |log: &Vec<Action>| {
        vec![Vec::from_iter(log.iter().map(|it| it.index().to_string())).join(" ").into()]
    };
    let logs = logs.map(|logs| Table::new([ACTIONS], logs.iter().map(row)));
    logs.into_iter().fold(Table::of(COLUMNS, records.iter().copied()), Table::beside)
}

fn rounds(tally: &Tally) -> Table {
    let row = |(ending, rounds, matches): (_, u16, u64)| {
        vec![word_for(ending).into(), rounds.into(), matches.into()]
    };
    Table::new(["ending", "rounds", "matches"], tally.lengths().map(row))
}

const SIDES: [&str; 2] = ["a", "b"];

/// Side A's rows and then side B's, each saying whose it is.
fn by_side(
    pairing: &[Fighter; 2],
    tally: &Tally,
    table: fn(&Character, &SideTally) -> Table,
) -> Table {
    let tables = Seat::BOTH.map(|seat| table(pairing[seat].character(), &tally.sides()[seat]));
    let own_columns = tables[Seat::A].header().iter().map(String::as_str);
    let rows = Seat::BOTH.into_iter().flat_map(|seat| {
        let whose = [Cell::from(SIDES[seat]), pairing[seat].label().to_owned().into()];
        tables[seat].rows().iter().map(move |row| [&whose[..], row].concat())
    });
    Table::new(["side", "character"].into_iter().chain(own_columns), rows)
}

fn combos(character: &Character, side: &SideTally) -> Table {
    let columns: &[Column<(&Character, &ComboCounts)>] = &[
        ("opener", |(character, it)| character.move_notation(it.best.opener()).into()),
        ("hit_back", |(_, it)| it.best.hit_back.into()),
        ("length", |(_, it)| (it.best.length() as u64).into()),
        ("count", |(_, it)| it.totals.count.into()),
        ("mean_damage", |(_, it)| Cell::ratio(it.totals.damage, it.totals.count)),
        ("max_damage", |(_, it)| it.best.damage.into()),
        ("pumped", |(_, it)| it.totals.pumped.into()),
        ("chained", |(_, it)| it.totals.chained.into()),
        ("knockdowns", |(_, it)| it.totals.knockdowns.into()),
        ("rewound", |(_, it)| it.totals.rewound.into()),
        ("max_line", |(character, it)| character.line_notation(it.best.moves()).into()),
        ("example_match", |(_, it)| it.best_match.into()),
    ];
    Table::of(columns, side.combos.iter().map(|counts| (character, counts)))
}

fn all_plays() -> impl Iterator<Item = Play> + Clone {
    Face::BOTH.into_iter().flat_map(|face| CardSet::ALL.iter().map(move |it| Play::new(it, face)))
}

/// The plays of one rank that have the same thing printed on them.
struct Alike<'a> {
    character: &'a Character,
    side: &'a SideTally,
    plays: Vec<Play>,
}

impl Alike<'_> {
    fn total(&self, count: impl Fn(Play) -> u64) -> Cell {
        self.plays.iter().map(|&play| count(play)).sum::<u64>().into()
    }

    fn combats(&self, fates: &[Fate]) -> Cell {
        let count = |play, fate| Situation::ALL.map(|it| self.side.combats(it, Some(play), fate));
        self.total(|play| fates.iter().flat_map(|&fate| count(play, fate)).sum())
    }

    fn suits(&self) -> String {
        let cards: CardSet = self.plays.iter().map(|play| play.card()).collect();
        let letter = |card: Card| card.suit().and_then(|_| card.to_string().pop());
        cards.iter().filter_map(letter).collect()
    }
}

fn moves(character: &Character, side: &SideTally) -> Table {
    let print = |play: Play| (play.rank(), character.move_name(play), character.printed(play));
    let mut faces = Vec::<Alike>::new();
    for play in all_plays() {
        match faces.iter_mut().find(|face| print(face.plays[0]) == print(play)) {
            Some(face) => face.plays.push(play),
            None => faces.push(Alike { character, side, plays: vec![play] }),
        }
    }
    faces.sort_by_key(|face| face.plays[0].rank());
    let columns: &[Column<Alike>] = &[
        ("rank", |it| it.plays[0].rank().symbol().into()),
        ("suits", |it| it.suits().into()),
        ("face", |it| (it.plays[0].face() as u8 + 1).into()),
        ("kind", |it| it.character.printed(it.plays[0]).kind.name().into()),
        ("name", |it| it.character.move_name(it.plays[0]).map(str::to_owned).into()),
        ("revealed", |it| it.combats(&Fate::ALL)),
        ("won", |it| it.combats(&[Fate::Won])),
        ("lost", |it| it.combats(&[Fate::Lost])),
        ("fizzled", |it| it.total(|play| it.side.moves[play.index()].fizzled)),
        ("hits", |it| it.total(|play| it.side.moves[play.index()].hits)),
        ("damage", |it| it.total(|play| it.side.moves[play.index()].damage)),
        ("chip_damage", |it| it.total(|play| it.side.moves[play.index()].chip)),
    ];
    Table::of(columns, faces)
}

/// One side's combats in one situation.
struct Mix<'a> {
    character: &'a Character,
    side: &'a SideTally,
    situation: Situation,
}

impl Mix<'_> {
    /// How many combats pass `wanted`, which is given the kind revealed, if any, and the fate.
    fn count(&self, wanted: impl Fn(Option<Kind>, Fate) -> bool) -> u64 {
        let kind = |play: Option<Play>| play.map(|play| self.character.printed(play).kind);
        (all_plays().map(Some).chain([None]))
            .flat_map(|play| Fate::ALL.map(|fate| (play, fate)))
            .filter(|&(play, fate)| wanted(kind(play), fate))
            .map(|(play, fate)| self.side.combats(self.situation, play, fate))
            .sum()
    }

    fn per_combat(&self, count: u64) -> Cell {
        Cell::ratio(count, self.count(|_, _| true))
    }

    fn share(&self, kind: Option<Kind>) -> Cell {
        self.per_combat(self.count(|revealed, _| revealed == kind))
    }

    fn habits(&self) -> &Habits {
        &self.side.habits[self.situation as usize]
    }
}

fn situations(character: &Character, side: &SideTally) -> Table {
    let columns: &[Column<Mix>] = &[
        ("situation", |it| it.situation.word().into()),
        ("combats", |it| it.count(|_, _| true).into()),
        ("won", |it| it.count(|_, fate| fate == Fate::Won).into()),
        ("lost", |it| it.count(|_, fate| fate == Fate::Lost).into()),
        ("attack_rate", |it| it.share(Some(Kind::Attack))),
        ("throw_rate", |it| it.share(Some(Kind::Throw))),
        ("block_rate", |it| it.share(Some(Kind::Block))),
        ("dodge_rate", |it| it.share(Some(Kind::Dodge))),
        ("joker_rate", |it| it.share(Some(Kind::Joker))),
        ("no_card_rate", |it| it.share(None)),
        ("face_down_chances", |it| it.habits().face_down_chances.into()),
        ("bluff_rate", |it| Cell::ratio(it.habits().bluffs, it.habits().face_down_chances)),
        ("rewind_rate", |it| Cell::ratio(it.habits().rewinds, it.habits().face_down_chances)),
        ("power_up_rate", |it| it.per_combat(it.habits().power_ups)),
    ];
    Table::of(columns, Situation::ALL.map(|situation| Mix { character, side, situation }))
}

fn abilities(character: &Character, side: &SideTally) -> Table {
    let rows = character.abilities().map(|(ability, _)| {
        let counts = side.abilities[ability as usize];
        vec![ability.id().into(), counts.uses.into(), counts.countered.into()]
    });
    Table::new(["ability", "uses", "countered"], rows)
}
