//! A character's rating, in a designer's words.

use yomi_trials::Interval;

use super::{Findings, players_in_words};
use crate::analysis::{AbilityUse, CharacterRating, MoveUse, strongest_first};
use crate::base::{Cell, Table, counted, fixed, listed, percent, signed, whole_percent};
use crate::plan::{Fighter, Study};
use crate::report::page::charts::{Dot, Dots, Heading, Unit};
use crate::report::page::document::{
    Document, Part, Section, caution, lead, note, paragraph, table,
};
use crate::report::page::files;
use crate::report::page::sections::spread;
use crate::report::page::terminal::text_of;
use crate::report::wording::class_in_words;
use crate::store::VERSION;

/// How many of the best matchups are named, and of the worst.
const NAMED: usize = 3;

impl Findings {
    pub(crate) fn of_rating(study: &Study, rating: &CharacterRating) -> Findings {
        let rows = rating.matchups.iter().map(|(foe, rate)| (foe.label(), *rate));
        let rows = Vec::from_iter(rows.chain([("all", rating.overall)]));
        let header = ["opponent", "win_rate", "ci_low", "ci_high"];
        let cells = |&(label, rate): &(&str, Interval)| {
            [Cell::from(label.to_owned())]
                .into_iter()
                .chain(rating.bounds(rate).map(Cell::from))
                .collect()
        };
        let figures = Table::new(header, rows.iter().map(cells));
        let readable = table(
            header,
            rows.iter().map(|&(label, rate)| {
                let [rate, low, high] = rating.bounds(rate).map(percent);
                [label.into(), rate, low, high]
            }),
        );
        let document = Document {
            kicker: "Yomi character rating",
            title: rating.fighter.name(),
            preface: rating.verdict(),
            sections: Section::all([
                ("matchups", "Matchups", vec![rating.dots()]),
                ("abilities", "Abilities", rating.worths()),
                ("use", "What good play uses", rating.usage()),
                ("method", "How it was rated", rating.method(study)),
            ]),
            origin: format!("Rated by yomi {VERSION}."),
        };
        let words = [rating.verdict(), rating.worths(), rating.usage()];
        Findings {
            text: text_of([&readable].into_iter().chain(words.iter().flatten())),
            files: vec![
                ("rating.csv", figures.to_csv()),
                ("rating.html", files::signed(&document.html())),
            ],
            table: figures,
        }
    }
}

impl CharacterRating {
    fn verdict(&self) -> Vec<Part> {
        let [rate, low, high] = self.bounds(self.overall).map(percent);
        let foes = match &self.matchups[..] {
            [(only, _)] => only.name(),
            many => format!("the {} others", many.len()),
        };
        let name = self.fighter.name();
        let mut lines = Vec::from_iter(self.place());
        lines.extend(self.extremes());
        lines.push(self.life());
        vec![
            lead(format!("{name} wins {rate} against {foes} ({low} to {high}).")),
            Part::List(lines),
            self.settling(),
        ]
    }

    fn place(&self) -> Option<String> {
        let field = self.field.ranking();
        let above = field.iter().filter(|it| it.1 > self.overall.rate()).count();
        let other = |word: &str, &(place, rate): &(usize, f64)| {
            format!("{word} {} ({})", self.field.entries[place].name, percent(rate))
        };
        let before = above.checked_sub(1).map(|it| other("below", &field[it]));
        let beside =
            listed(before.into_iter().chain(field.get(above).map(|it| other("above", it))));
        (!field.is_empty())
            .then(|| format!("That is place {} of {}, {beside}.", above + 1, field.len() + 1))
    }

    fn extremes(&self) -> Vec<String> {
        let ranked = strongest_first(&self.matchups, |it| it.1.rate());
        let named = NAMED.min(ranked.len() / 2);
        let words =
            |it: &&(Fighter, Interval)| format!("{} ({})", it.0.name(), whole_percent(it.1.rate()));
        let lines = [
            format!(
                "It does worst against {}.",
                listed(ranked.iter().rev().take(named).map(words))
            ),
            format!("It does best against {}.", listed(ranked.iter().take(named).map(words))),
        ];
        lines.into_iter().filter(|_| named > 0).collect()
    }

    fn life(&self) -> String {
        let own = self.fighter.character().life();
        match self.even_life {
            Some(life) if life == own => format!("It is even at its own {own} life."),
            Some(life) => format!("It would be even at about {life} life, where it has {own}."),
            None => "No life total that was tried makes it even.".into(),
        }
    }

    fn settling(&self) -> Part {
        let matches = self.history.last().map_or(0, |it| it.0);
        let (matches, moved) = (counted(matches, "match"), fixed(100.0 * self.drift(), 1));
        match self.is_settled {
            true => note(format!(
                "The rating settled after {matches} of training, whose last half moved it by {moved} points."
            )),
            false => caution(&format!(
                "The budget ended after {matches} of training, before the rating could be called settled: the last \
                 half moved it by {moved} points. A larger budget trains for longer"
            )),
        }
    }

    fn dots(&self) -> Part {
        let dot = |it: &(Fighter, Interval)| Dot {
            label: it.0.name(),
            values: self.bounds(it.1),
            notes: Vec::new(),
        };
        let dots = strongest_first(self.matchups.iter().map(dot), |it| it.values[0]);
        let chart = Dots { dots, unit: Unit::Percent, origin: 0.5, columns: vec!["win rate"] };
        let title = format!("Win rate of {} against each opponent", self.fighter.name());
        Part::Chart(chart.draw(Heading::new("matchups", title, "Both sides have adapted")))
    }

    fn worths(&self) -> Vec<Part> {
        let row = |it: &AbilityUse| {
            let [worth, interval] =
                match it.worth.map(|it| spread(it).map(|it| signed(100.0 * it, 1))) {
                    Some([worth, low, high]) => [worth, format!("{low} to {high}")],
                    None => [String::new(), "cannot be switched off".into()],
                };
            [self.ability_name(it), worth, interval, fixed(it.uses, 2)]
        };
        let ranked = strongest_first(&self.abilities, |it| it.worth.map_or(-1.0, Interval::rate));
        let parts = [
            table(
                ["ability", "worth", "95% interval", "uses a match"],
                ranked.into_iter().map(row),
            ),
            note(
                "An ability's worth is the points of win rate that go with it, before anyone adapts to its loss.",
            ),
        ];
        parts.into_iter().filter(|_| !self.abilities.is_empty()).collect()
    }

    fn ability_name(&self, it: &AbilityUse) -> String {
        self.fighter.character().name_of(it.ability).into()
    }

    fn usage(&self) -> Vec<Part> {
        let name = |it: &MoveUse| class_in_words(self.fighter.character(), it.play);
        let moves = self.moves.iter().filter(|it| it.is_unused()).map(name);
        let abilities = self.abilities.iter().filter(|it| it.is_unused());
        let unused = listed(moves.chain(abilities.map(|it| self.ability_name(it))));
        let mut lines = vec![match unused.is_empty() {
            true => "Good play uses every move and ability.".into(),
            false => format!("Good play never uses {unused}, or under once in 50 matches."),
        }];
        lines.extend(self.moves.iter().filter(|it| it.is_overused()).map(|it| {
            let [combats, damage] = [it.combats, it.damage].map(whole_percent);
            format!("{} crowds out all else, with {combats} of the combat cards and {damage} of the damage.", name(it))
        }));
        lines.extend(self.abilities.iter().filter(|it| it.is_overused()).map(|it| {
            format!(
                "{} crowds out the moves on its card, which are hardly ever played.",
                self.ability_name(it)
            )
        }));
        if lines.len() == 1 {
            lines.push("Nothing is used to the exclusion of all else.".into());
        }
        vec![Part::List(lines)]
    }

    fn method(&self, study: &Study) -> Vec<Part> {
        let row = |&(matches, rate): &(u64, f64)| [counted(matches, "match"), percent(rate)];
        vec![
            paragraph(format!(
                "Both sides of every matchup adapted, in {} separate trainings. An interval covers the \
                 luck of the cards, the spread of those trainings and how far their last half moved the \
                 rating, but not what all of them missed.",
                self.trainings
            )),
            table(["training", "win rate"], self.history.iter().map(row)),
            note(players_in_words(study)),
        ]
    }
}
