//! Advice on one decision, as tables and in a player's words.

mod range;

use std::fmt;

use yomi_engine::{Action, Kind, Prompt, Seat, View, Zone};
use yomi_strategies::internal::{Appraisal, Basis, Candidate, OpposingCard};

use super::wording::{KINDS, class_in_words, kind_in_words, question_in_words};
use crate::base::{
    Cell, Column, Table, counted, grouped, listed, percent, printable, whole_percent,
};
use range::{Read, Topic, reads};

/// An opposing card that is rarer than this has too few samples for a column of payoffs.
const RARE: f64 = 0.01;
/// The payoffs in a terminal are for so many opposing cards at most.
const WIDEST: usize = 6;

/// What to play at one decision. It displays in a player's words.
#[derive(Clone, Debug)]
pub struct Advice {
    /// Lines on who is choosing what, and how things stand.
    heading: Vec<String>,
    /// What had to be assumed, and what comes before this decision.
    pub(crate) notes: Vec<String>,
    pub(crate) warning: Option<String>,
    opponent: String,
    options: Vec<Choice>,
    /// Each opposing card in words.
    replies: Vec<(String, OpposingCard)>,
    reads: Vec<Read>,
    win_rate: f64,
    basis: Basis,
}

#[derive(Clone, Debug)]
struct Choice {
    text: String,
    kind: Option<Kind>,
    fizzles: bool,
    candidate: Candidate,
}

impl Choice {
    fn bounds(&self) -> [f64; 2] {
        let Candidate { win_rate, margin, .. } = self.candidate;
        [win_rate - margin, win_rate + margin].map(|it| it.clamp(0.0, 1.0))
    }

    fn label(&self) -> String {
        format!("{}{}", self.text, if self.fizzles { " (fizzles)" } else { "" })
    }
}

/// Sampling makes any further digit noise.
pub(super) fn rate_cell(rate: f64) -> Cell {
    Cell::from((rate * 1e6).round() / 1e6)
}

const OPTIONS: &[Column<Choice>] = &[
    ("action", |it| (it.candidate.action.index() as u64).into()),
    ("text", |it| it.text.clone().into()),
    ("probability", |it| rate_cell(it.candidate.probability)),
    ("win_rate", |it| rate_cell(it.candidate.win_rate)),
    ("ci_low", |it| rate_cell(it.bounds()[0])),
    ("ci_high", |it| rate_cell(it.bounds()[1])),
    ("kind", |it| it.kind.map(Kind::name).into()),
];
const OPTIONS_IN_WORDS: &[Column<Choice>] = &[
    ("Play", |it| it.label().into()),
    ("How often", |it| whole_percent(it.candidate.probability).into()),
    ("Win chance", |it| percent(it.candidate.win_rate).into()),
    ("95% interval", |it| it.bounds().map(percent).join(" to ").into()),
];
const READS: &[Column<Read>] = &[
    ("topic", |it| it.topic.id().into()),
    ("text", |it| it.text.clone().into()),
    ("probability", |it| rate_cell(it.probability)),
];

fn standing(view: &View, seat: Seat, name: &str) -> String {
    let player = view.player(seat);
    let (size, known) = (counted(player.count(Zone::Hand).into(), "card"), player.hand());
    let hand = match (seat == view.seat(), known.is_empty()) {
        (true, false) => format!("holds {known}"),
        (_, true) => size,
        (false, false) => format!("{size}, of which you know {known}"),
    };
    let down = if player.is_knocked_down() { ", knocked down" } else { "" };
    format!("{name}: {} life, {hand}{down}", player.life())
}

impl Advice {
    /// `names` are those of the two seats.
    pub(crate) fn new(view: &View, appraisal: &Appraisal, names: &[String; 2]) -> Advice {
        let (seat, opposing) = (view.seat(), view.player(!view.seat()).character());
        let option = |candidate: &Candidate| {
            let (action, owner) = (candidate.action, view.player(view.owner()).character());
            let kind = view.move_played_by(action).map(|play| owner.printed(play).kind);
            let kind = kind.filter(|_| view.prompt() == Prompt::CombatCard);
            let (text, fizzles) = (view.describe(action), view.would_fizzle(action));
            Choice { text, kind, fizzles, candidate: candidate.clone() }
        };
        let reply = |reply: &OpposingCard| {
            let text = reply.play.map(|play| class_in_words(opposing, play));
            (text.unwrap_or("no choice".into()), reply.clone())
        };
        let (round, asked) = (view.round(), question_in_words(view));
        Advice {
            heading: vec![
                format!("Advice for {} in round {round}: {asked}", names[seat]),
                standing(view, seat, &names[seat]),
                standing(view, !seat, &names[!seat]),
            ],
            notes: Vec::new(),
            warning: None,
            opponent: names[!seat].clone(),
            options: appraisal.candidates.iter().map(option).collect(),
            replies: appraisal.replies.iter().map(reply).collect(),
            reads: reads(appraisal, opposing),
            win_rate: appraisal.win_rate(),
            basis: appraisal.basis,
        }
    }

    /// The player's chance of the match with the advised mix. A draw counts as half.
    pub fn win_rate(&self) -> f64 {
        self.win_rate
    }

    /// Whether the rest of the match was solved exactly.
    pub fn is_exact(&self) -> bool {
        matches!(self.basis, Basis::Exact { .. })
    }

    /// What had to be assumed about the position, and any advice on the Draw Phase.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Says so if the network was not trained on this matchup.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// A row for each real option, the likeliest first.
    pub fn table(&self) -> Table {
        self.with_method(Table::of(OPTIONS, &self.options))
    }

    /// What the opponent probably holds, and will probably play.
    pub fn range(&self) -> Table {
        self.with_method(Table::of(READS, &self.reads))
    }

    /// The win rate of each option against each opposing card that is played 1% of the time or more.
    pub fn payoffs(&self) -> Table {
        let rows = self.options.iter().enumerate().flat_map(|(place, option)| {
            self.usual_replies().map(move |(text, reply)| {
                let own = OPTIONS[..3].iter().map(|(_, fill)| fill(option));
                let [probability, win_rate] =
                    [reply.probability, reply.win_rates[place]].map(rate_cell);
                own.chain([text.clone().into(), probability, win_rate]).collect()
            })
        });
        let own = OPTIONS[..3].iter().map(|column| column.0);
        let header = own.chain(["opposing_text", "opposing_probability", "win_rate"]);
        self.with_method(Table::new(header, rows))
    }

    fn with_method(&self, table: Table) -> Table {
        let method = if self.is_exact() { "exact" } else { "sampled" };
        table.tagged(&Table::new(["method"], [vec![method.into()]]))
    }

    fn usual_replies(&self) -> impl Iterator<Item = &(String, OpposingCard)> {
        self.replies.iter().filter(|(_, reply)| reply.probability >= RARE)
    }

    pub(crate) fn likeliest(&self) -> Action {
        self.options[0].candidate.action
    }

    /// Gives text such as `attack 4h 61% and block 8h 39%`.
    pub(crate) fn mix_in_words(&self) -> String {
        shares(self.options.iter().map(|it| (&*it.text, it.candidate.probability)))
    }

    /// The options alone, for a terminal.
    pub(crate) fn options_in_words(&self) -> String {
        let share = |kind| {
            let own = self.options.iter().filter(|it| it.kind == Some(kind));
            (kind_in_words(kind), own.map(|it| it.candidate.probability).sum())
        };
        let kinds = Some(shares(KINDS.map(share))).filter(|it| !it.is_empty());
        format!(
            "{}\n{}Your chance of the match is {}, {}.\n",
            Table::of(OPTIONS_IN_WORDS, &self.options),
            kinds.map_or(String::new(), |kinds| format!("In all: {kinds}.\n")),
            percent(self.win_rate),
            against_whom(self.basis),
        )
    }

    /// The opponent's cards alone, for a terminal.
    pub(crate) fn range_in_words(&self) -> String {
        let of = |topic| {
            let reads = self.reads.iter().filter(move |it| it.topic == topic);
            reads.map(|it| (&*it.text, it.probability))
        };
        let held = of(Topic::Holds)
            .map(|(text, chance)| vec![text.to_owned().into(), whole_percent(chance).into()]);
        let mut text =
            Table::new([format!("{} holds", self.opponent), "Chance".into()], held).to_string();
        if of(Topic::Plays).next().is_some() {
            let (kinds, cards) =
                (shares(of(Topic::PlaysKind)), shares(of(Topic::Plays).take(WIDEST)));
            let name = &self.opponent;
            text += &format!(
                "\n{name} will play {kinds}.\nThe likeliest cards are {}.\n",
                printable(&cards)
            );
        }
        text
    }

    /// The payoffs alone, for a terminal.
    pub(crate) fn payoffs_in_words(&self) -> String {
        let replies = Vec::from_iter(self.usual_replies().take(WIDEST));
        let row = |(place, option): (usize, &Choice)| {
            let rates = replies.iter().map(|it| whole_percent(it.1.win_rates[place]).into());
            [option.label().into()].into_iter().chain(rates).collect()
        };
        let header = ["Win chance against"].into_iter().chain(replies.iter().map(|it| &*it.0));
        match replies.is_empty() {
            true => String::new(),
            false => Table::new(header, self.options.iter().enumerate().map(row)).to_string(),
        }
    }
}

/// Gives text such as `attack 61% and block 39%`, without what rounds to nothing.
fn shares<'t>(shares: impl IntoIterator<Item = (&'t str, f64)>) -> String {
    let told = shares.into_iter().filter(|(_, share)| *share >= 0.005);
    listed(told.map(|(text, share)| format!("{text} {}", whole_percent(share))))
}

fn against_whom(basis: Basis) -> &'static str {
    match basis {
        Basis::Exact { .. } => "if you both play perfectly",
        Basis::Sampled { solves: 0, .. } => "if you both play as cfr does",
        Basis::Sampled { .. } => {
            "if you both play this round as it was solved, and as cfr does after it"
        }
    }
}

fn method_in_words(basis: Basis) -> String {
    match basis {
        Basis::Exact { nodes, exploitability } => format!(
            "exact. The rest of the match has {}, and a best response would gain {:.3} points.",
            counted(nodes as u64, "state"),
            100.0 * exploitability
        ),
        Basis::Sampled { solves, pairs, samples } => {
            let mix = match solves {
                0 => "The mix is the network's".into(),
                _ => format!(
                    "The mix is from {} of {} pairs of hands",
                    counted(solves.into(), "solve"),
                    grouped(pairs.into())
                ),
            };
            let samples = grouped(samples as u64);
            format!(
                "sampled. {mix}.\nEach option met {samples} opposing hands, and as many matches were played to the end."
            )
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.heading
            .iter()
            .chain(&self.notes)
            .try_for_each(|it| writeln!(f, "{}", printable(it)))?;
        let parts = [self.options_in_words(), self.range_in_words(), self.payoffs_in_words()];
        parts.iter().filter(|it| !it.is_empty()).try_for_each(|part| write!(f, "\n{part}"))?;
        writeln!(f, "\nMethod: {}", method_in_words(self.basis))
    }
}
