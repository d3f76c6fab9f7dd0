//! A match, judged decision by decision.

use std::fmt;

use yomi_engine::{Action, Outcome, Prompt, Seat, View};
use yomi_strategies::internal::Appraisal;

use super::advice::rate_cell;
use super::wording::question_in_words;
use crate::base::{Column, Table, counted, fixed, grouped, printable, signed, whole_percent};

/// A move that the advised mix makes this often is no error, whatever it then met.
const SOUND: f64 = 0.05;
/// An error that costs less win rate than this is not named.
const COSTLY: f64 = 0.02;
const MOST_NAMED: usize = 5;

/// One decision, as its player could have judged it.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    /// Its place among all the decisions of the match.
    pub(crate) step: usize,
    pub(super) round: u16,
    pub(super) seat: Seat,
    pub(super) prompt: Prompt,
    asked: String,
    chosen: String,
    best: String,
    /// The chosen move's share of the advised mix.
    probability: f64,
    /// The win rate that it gave up.
    pub(super) loss: f64,
    /// The player's chance of the match before it.
    pub(super) win_rate: f64,
    remark: Option<&'static str>,
}

impl Judgement {
    pub(crate) fn new(
        step: usize,
        view: &View,
        action: Action,
        appraisal: &Appraisal,
    ) -> Judgement {
        let (chosen, best) = (appraisal.candidate(action), &appraisal.candidates[0]);
        // What the samples cannot tell from luck is not charged.
        let shortfall = appraisal.win_rate() - chosen.win_rate;
        let is_error = chosen.probability < SOUND && shortfall > chosen.relative_margin;
        let remarks = [
            (best.wins_at_once && !chosen.wins_at_once, "throws away a kill"),
            (view.would_fizzle(action), "fizzles"),
        ];
        Judgement {
            step,
            round: view.round(),
            seat: view.seat(),
            prompt: view.prompt(),
            asked: question_in_words(view),
            chosen: view.describe(action),
            best: view.describe(if chosen.action == best.action { action } else { best.action }),
            probability: chosen.probability,
            loss: if is_error { shortfall } else { 0.0 },
            win_rate: appraisal.win_rate(),
            remark: remarks.into_iter().find(|it| it.0 && is_error).map(|it| it.1),
        }
    }

    /// Gives a sentence such as `Round 4, next move: pass cost 12 points; attack 5h was better.`
    fn in_words(&self) -> String {
        let Judgement { round, chosen, best, .. } = self;
        let remark = self.remark.map_or(String::new(), |remark| format!(" It {remark}."));
        let (asked, points) = (&self.asked, fixed(100.0 * self.loss, 1));
        format!("Round {round}, {asked}: {chosen} cost {points} points; {best} was better.{remark}")
    }

    pub(super) fn cells(&self, names: &[String; 2]) -> [String; 7] {
        let loss = if self.loss > 0.0 { fixed(100.0 * self.loss, 1) } else { String::new() };
        let chosen = format!("{} ({})", self.chosen, whole_percent(self.probability));
        let (name, asked) = (names[self.seat].clone(), self.asked.clone());
        [
            self.round.to_string(),
            name,
            asked,
            chosen,
            self.best.clone(),
            loss,
            whole_percent(self.win_rate),
        ]
    }
}

pub(super) const HEADER: [&str; 7] =
    ["Round", "Player", "Decision", "Chosen (advised)", "Best", "Points lost", "Win chance"];

const COLUMNS: &[Column<Judgement>] = &[
    ("round", |it| it.round.into()),
    ("side", |it| it.seat.id().into()),
    ("prompt", |it| it.prompt.id().into()),
    ("chosen", |it| it.chosen.clone().into()),
    ("best", |it| it.best.clone().into()),
    ("loss", |it| rate_cell(it.loss)),
    ("win_rate", |it| rate_cell(it.win_rate)),
    ("probability", |it| rate_cell(it.probability)),
    ("remark", |it| it.remark.into()),
];

/// The match that a [`Review`] is of, and who judged it.
#[derive(Clone, Debug)]
pub(crate) struct Reviewed {
    pub(crate) heading: String,
    pub(crate) names: [String; 2],
    /// The sides that were judged.
    pub(crate) seats: Vec<Seat>,
    /// `None` for a match that was left unfinished.
    pub(crate) outcome: Option<Outcome>,
    pub(crate) judge: String,
    /// The opposing hands that each option met.
    pub(crate) samples: u32,
    pub(crate) warning: Option<String>,
}

/// What each decision of a match cost. It displays as a table and a summary.
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) about: Reviewed,
    pub(crate) judgements: Vec<Judgement>,
}

impl Review {
    /// A row for each decision, in the order of play.
    pub fn table(&self) -> Table {
        Table::of(COLUMNS, &self.judgements)
    }

    /// The win rate that the errors of `seat` gave up in all.
    pub fn loss(&self, seat: Seat) -> f64 {
        self.of(seat).map(|it| it.loss).sum()
    }

    /// Says so if the network was not trained on this matchup.
    pub fn warning(&self) -> Option<&str> {
        self.about.warning.as_deref()
    }

    pub(super) fn of(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &Judgement> {
        self.judgements.iter().filter(move |it| it.seat == seat)
    }

    /// A sentence for each of the few costliest errors of `seat`, the worst first.
    pub(super) fn errors_in_words(&self, seat: Seat) -> Vec<String> {
        let mut errors =
            Vec::from_iter(self.of(seat).filter(|it| it.loss >= COSTLY || it.remark.is_some()));
        errors.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        if errors.is_empty() {
            return vec![format!("No error cost as much as {} points.", 100.0 * COSTLY)];
        }
        let named =
            errors.iter().enumerate().filter(|(at, it)| *at < MOST_NAMED || it.remark.is_some());
        named.map(|(_, it)| it.in_words()).collect()
    }

    /// What `seat` scored, unless the match is unfinished.
    pub(super) fn result(&self, seat: Seat) -> Option<f64> {
        Some(self.about.outcome?.winner.map_or(0.5, |winner| f64::from(u8::from(winner == seat))))
    }

    /// Splits the way from the first win chance of `seat` to the result into errors and luck.
    pub(super) fn verdict(&self, seat: Seat) -> String {
        let name = &self.about.names[seat];
        let (Some(first), Some(last)) = (self.of(seat).next(), self.of(seat).next_back()) else {
            return format!("{name} made no decision.");
        };
        let end = self.result(seat).unwrap_or(last.win_rate - last.loss);
        let ending = match self.about.outcome.map(|it| it.winner) {
            Some(Some(winner)) => if winner == seat { "won" } else { "lost" }.into(),
            Some(None) => "drew".into(),
            None => format!("stopped at {}", whole_percent(end)),
        };
        let points = |rate: f64| signed(100.0 * rate, 0);
        let (own, theirs) = (self.loss(seat), self.loss(!seat));
        let luck = points(end - first.win_rate + own - theirs);
        let rest = match self.about.seats.contains(&!seat) {
            true => format!("the opponent's {}, and luck {luck}", points(theirs)),
            false => format!("and luck, with the opponent's play, {luck}"),
        };
        let (start, own) = (whole_percent(first.win_rate), points(-own));
        format!("{name} started at {start} and {ending}. In points: own errors {own}, {rest}.")
    }

    pub(super) fn method(&self) -> String {
        let (judge, samples) = (&self.about.judge, grouped(self.about.samples.into()));
        format!(
            "{judge} judged {} on what the player could see, each against {samples} samples of the \
             hidden cards. Win chances are for two players who go on as cfr does. A move that the \
             advised mix makes {} of the time is no error, and luck includes the guesses.",
            counted(self.judgements.len() as u64, "decision"),
            whole_percent(SOUND),
        )
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |it: &Judgement| it.cells(&self.about.names).map(Into::into).into();
        write!(
            f,
            "{}\n\n{}",
            self.about.heading,
            Table::new(HEADER, self.judgements.iter().map(row))
        )?;
        for &seat in &self.about.seats {
            writeln!(f, "\n{}", self.verdict(seat))?;
            self.errors_in_words(seat)
                .iter()
                .try_for_each(|it| writeln!(f, "  {}", printable(it)))?;
        }
        writeln!(f, "\n{}", self.method())
    }
}
