//! An endgame's policy in a player's words.

use std::fmt;

use yomi_engine::{Event, Role, Seat, Sighting, View};
use yomi_strategies::internal::{Memory, backwards};
use yomi_strategies::solve::{Decision, Endgame, GameState, Profile};

use super::Narrator;
use crate::base::{grouped, printable};
use crate::plan::Fighter;

/// Rarer actions are taken for traces of the first iterations, and left out with all that follows.
const RAREST: f64 = 0.005;
const WIDTH: usize = 100;

/// For each side, a tree of its decisions: what it sees, what it holds, and what it plays.
#[derive(Clone, Debug)]
pub(crate) struct Story {
    pub(super) names: [String; 2],
    lines: Vec<String>,
}

/// A mean payoff as a percentage of wins, in which a draw counts half.
pub(super) fn win_rate(payoff: f64) -> f64 {
    (50.0 * (1.0 + payoff)).clamp(0.0, 100.0)
}

impl Story {
    /// Tells at most `most` decisions of each side.
    pub(crate) fn new(pairing: &[Fighter; 2], policy: &Profile<Endgame>, most: usize) -> Story {
        let (narrator, policy) = (Narrator::new(pairing), policy.without_rare_actions(RAREST));
        let mut lines = Vec::new();
        for seat in Seat::BOTH.into_iter().filter(|_| most > 0) {
            let decisions = policy.decisions(seat);
            let shown = likeliest(&decisions, most);
            lines.extend([String::new(), format!("How {} plays", narrator.names[seat])]);
            let (decisions, lines) = (&decisions[..], &mut lines);
            Teller { narrator: &narrator, seat, decisions, shown: &shown, lines }.after(None, 2);
            match decisions.len() - shown.len() {
                0 if shown.is_empty() => lines.push("  There is nothing to decide.".into()),
                0 => {}
                rest => lines.push(format!(
                    "  Left out: {} more, which are rarer or come when the result is certain.",
                    grouped(rest as u64)
                )),
            }
        }
        Story { names: narrator.names, lines }
    }
}

impl fmt::Display for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{}", printable(line)))
    }
}

/// The places of the likeliest decisions that matter, in the order of play.
fn likeliest(decisions: &[Decision<Endgame>], most: usize) -> Vec<usize> {
    // None counts for more than the one before it, so that no line is told from its middle.
    let mut weights: Vec<f64> = Vec::new();
    for decision in decisions {
        weights.push(match decision.previous() {
            Some(_) if is_idle(decision) => 0.0,
            Some((previous, _)) => decision.reach().min(weights[previous]),
            None => decision.reach(),
        });
    }
    let mut places: Vec<usize> = (0..weights.len()).filter(|&it| weights[it] > 0.0).collect();
    places.sort_by(|&one, &other| weights[other].total_cmp(&weights[one]));
    places.truncate(most);
    places.sort_unstable();
    places
}

/// Whether the match is lost, or won in several ways. The mix is then an accident.
fn is_idle(decision: &Decision<Endgame>) -> bool {
    let is_mixed = decision.probabilities().iter().filter(|&&odds| odds > 0.0).count() > 1;
    decision.value() < RAREST - 1.0 || (decision.value() > 1.0 - RAREST && is_mixed)
}

struct Teller<'a, 'm> {
    narrator: &'a Narrator<'a>,
    seat: Seat,
    decisions: &'a [Decision<'a, Endgame<'m>>],
    shown: &'a [usize],
    lines: &'a mut Vec<String>,
}

impl Teller<'_, '_> {
    /// Tells the decisions that come next after an action, or first of all.
    fn after(&mut self, previous: Option<(usize, usize)>, indent: usize) {
        for &place in self.shown.iter().filter(|&&it| self.decisions[it].previous() == previous) {
            self.tell(place, indent);
        }
    }

    fn tell(&mut self, place: usize, indent: usize) {
        let decision = &self.decisions[place];
        let state = decision.state();
        let Some(view) = state.view() else { return };
        let (reach, wins) = (100.0 * decision.reach(), win_rate(decision.value()));
        let mut sentences = self.news(&state);
        let question = self.question(&view);
        sentences.push(format!("{question} ({reach:.1}% of matches; wins {wins:.0}%)"));
        self.paragraph(indent, sentences);

        let mut actions: Vec<_> =
            state.actions().zip(decision.probabilities()).enumerate().collect();
        actions.sort_by(|(_, (_, one)), (_, (_, other))| other.total_cmp(one));
        for (branch, (action, odds)) in actions.into_iter().filter(|(_, (_, odds))| **odds > 0.0) {
            let (percent, words) = (100.0 * odds, view.describe(action));
            self.lines.push(format!("{:indent$}  {percent:3.0}% {words}", ""));
            self.after(Some((place, branch)), indent + 7);
        }
    }

    /// What the player has seen since their last decision.
    fn news(&self, state: &Endgame) -> Vec<String> {
        let history = state.information();
        let recent = backwards(&history).take_while(|memory| !matches!(memory, Memory::Chose(_)));
        let mut sentences: Vec<String> = recent.filter_map(|it| self.sentence(it)).collect();
        sentences.reverse();
        sentences
    }

    fn sentence(&self, memory: &Memory) -> Option<String> {
        let (names, seat) = (&self.narrator.names, self.seat);
        let opponent = &names[!seat];
        match *memory {
            Memory::Toss(winner) => Some(format!("{} wins the toss.", names[winner])),
            Memory::Saw(Sighting::OpponentLaidFaceDown) => {
                Some(format!("{opponent} lays a card face down."))
            }
            Memory::Saw(Sighting::Whole(event)) => match event {
                Event::RoundBegan { round } => Some(format!("Round {round}.")),
                Event::FaceDown { seat: by, card: None } if by != seat => {
                    Some(format!("{opponent} lays no card down."))
                }
                // The player's own choices, and what follows from the cards, go without saying.
                Event::Revealed { seat: by, .. } | Event::FaceDown { seat: by, .. }
                    if by == seat =>
                {
                    None
                }
                Event::Played { seat: by, role, .. } if by == seat || role == Role::FirstHit => {
                    None
                }
                Event::Decided { .. } | Event::Damaged { .. } | Event::Drew { .. } => None,
                _ => self.narrator.tell(event, None),
            },
            _ => None,
        }
    }

    /// Gives text such as `Holding 7h Qs at 12 life to 9: combat card?`.
    fn question(&self, view: &View) -> String {
        let [own, other] = [self.seat, !self.seat].map(|seat| view.player(seat).life());
        let hand = view.player(view.owner()).hand();
        let hand = if hand.is_empty() { "nothing".into() } else { hand.to_string() };
        let holder = match view.owner() == self.seat {
            true => "Holding".into(),
            false => format!("For {}, holding", self.narrator.names[view.owner()]),
        };
        let ability =
            view.ability().map_or(String::new(), |it| format!(" ({})", view.matchup().name_of(it)));
        format!("{holder} {hand} at {own} life to {other}: {}{ability}?", view.prompt().describe())
    }

    /// Fills lines with whole sentences.
    fn paragraph(&mut self, indent: usize, sentences: Vec<String>) {
        let first = self.lines.len();
        for sentence in sentences {
            match self.lines[first..].last_mut().filter(|it| it.len() + sentence.len() < WIDTH) {
                Some(line) => *line += &format!(" {sentence}"),
                None => self.lines.push(format!("{:indent$}{sentence}", "")),
            }
        }
    }
}
