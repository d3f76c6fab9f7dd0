//! The columns of the CSV files that come straight from tallies.

use yomi_engine::{Action, Card, CardSet, Character, Ending, Kind, Play, Seat};

use super::Sheet;
use crate::base::{Cell, Column, Table};
use crate::plan::Fighter;
use crate::stats::{
    ComboCounts, Fate, Habits, MatchRecord, SideTally, Situation, Tally, all_plays, distinct_faces,
};
use crate::store::{ABILITIES, ACTIONS, COMBOS, MOVES, ROUNDS, SITUATIONS};

pub(super) const OF_TALLY: [Sheet; 5] = [
    Sheet { name: COMBOS, table: |pairing, tally| by_side(pairing, tally, combos) },
    Sheet { name: MOVES, table: |pairing, tally| by_side(pairing, tally, moves) },
    Sheet { name: SITUATIONS, table: |pairing, tally| by_side(pairing, tally, situations) },
    Sheet { name: ABILITIES, table: |pairing, tally| by_side(pairing, tally, abilities) },
    Sheet { name: ROUNDS, table: |_, tally| rounds(tally) },
];

/// The table of `matches.csv`. It has a column of actions if there are `logs`.
pub(crate) fn matches_table(records: &[MatchRecord], logs: Option<&[Vec<Action>]>) -> Table {
    const COLUMNS: &[Column<MatchRecord>] = &[
        ("match", |it| it.number.into()),
        ("winner", |it| it.outcome.winner.map_or("draw", Seat::id).into()),
        ("ending", |it| it.outcome.ending.id().into()),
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
    let row = |(ending, rounds, matches): (Ending, u16, u64)| {
        vec![ending.id().into(), rounds.into(), matches.into()]
    };
    Table::new(["ending", "rounds", "matches"], tally.lengths().map(row))
}

/// Side A's rows and then side B's, each saying whose it is.
fn by_side(
    pairing: &[Fighter; 2],
    tally: &Tally,
    table: fn(&Character, &SideTally) -> Table,
) -> Table {
    let tables = Seat::BOTH.map(|seat| table(pairing[seat].character(), &tally.sides()[seat]));
    let own_columns = tables[Seat::A].header().iter().map(String::as_str);
    let rows = Seat::BOTH.into_iter().flat_map(|seat| {
        let whose = [Cell::from(seat.id()), pairing[seat].label().to_owned().into()];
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
    let faces = distinct_faces(character).into_iter().map(|plays| Alike { character, side, plays });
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
        let counts = side.of_ability(ability);
        vec![
            character.id_of(ability).to_owned().into(),
            counts.uses.into(),
            counts.countered.into(),
        ]
    });
    Table::new(["ability", "uses", "countered"], rows)
}
