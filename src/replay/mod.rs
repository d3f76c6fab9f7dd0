//! One match of a plan, played again and told in full.

mod deal;
mod export;
mod narrate;

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use yomi_engine::{Ability, Action, CardSet, Event, Prompt, Seat, Sink, View};
use yomi_strategies::{Spec, Strategy};
use yomi_trials::{Pool, Stop};

use crate::plan::Outline;
use crate::store::ActionLog;
use crate::table::write_json_array;
use crate::words::word_for;
use crate::{Error, Plan, Series, Table, printable};
pub(crate) use deal::Deal;
pub(crate) use narrate::Narrator;

/// A decision, as the player who made it saw it.
#[derive(Debug, Serialize)]
#[serde(tag = "event", rename = "chose")]
struct Choice {
    seat: Seat,
    /// Whose cards it is about: the opponent's under Mistress's Command.
    owner: Seat,
    prompt: Prompt,
    hand: CardSet,
    choice: String,
    /// Its number in the action space.
    action: usize,
    /// How many actions were legal.
    options: u32,
    /// What a trained policy might have chosen, the likeliest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    probabilities: Vec<Alternative>,
}

#[derive(Debug, Serialize)]
struct Alternative {
    choice: String,
    probability: f64,
}

impl Choice {
    /// Such as ` (block 8h 61%, throw 7c 39%)`, without what rounds to nothing.
    fn odds(&self) -> String {
        let likely = self
            .probabilities
            .iter()
            .filter(|it| it.probability >= 0.005 || it.choice == self.choice);
        let told: Vec<_> =
            likely.map(|it| format!("{} {:.0}%", it.choice, 100.0 * it.probability)).collect();
        if told.is_empty() { String::new() } else { format!(" ({})", told.join(", ")) }
    }
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Entry {
    Event(Event),
    Choice(Choice),
}

impl Entry {
    fn event(&self) -> Option<Event> {
        if let Entry::Event(event) = self { Some(*event) } else { None }
    }
}

/// Events and choices, in the order in which they happened.
#[derive(Debug, Default)]
struct Log(Vec<Entry>);

impl Sink for Log {
    fn record(&mut self, event: Event) {
        self.0.push(Entry::Event(event));
    }
}

impl Log {
    fn note_choice(&mut self, view: &View, action: Action, mut odds: Vec<(Action, f64)>) {
        odds.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let alternative =
            |(action, probability)| Alternative { choice: view.describe(action), probability };
        self.0.push(Entry::Choice(Choice {
            seat: view.seat(),
            owner: view.owner(),
            prompt: view.prompt(),
            hand: view.player(view.owner()).hand(),
            choice: view.describe(action),
            action: action.index(),
            options: view.legal().len(),
            probabilities: odds.into_iter().map(alternative).collect(),
        }));
    }
}

/// A line of the story.
struct Line {
    round: u16,
    event: String,
    text: String,
}

/// All that happened in one match. It displays as a story, round by round.
#[derive(Debug)]
pub struct Replay {
    deal: Deal,
    heading: String,
    log: Log,
}

impl Replay {
    /// Plays match `number`, from 0, of one of the plan's bouts, by its place, exactly as a run does.
    ///
    /// # Errors
    /// If the plan has no such match, or a strategy fails.
    pub fn new(plan: &Plan, bout: usize, number: u64) -> Result<Replay, Error> {
        let mut replay = Replay::unplayed(&plan.outline, bout, number)?;
        if plan.bouts()[bout].retraining.is_some() {
            return Err(Error::input(
                "retrained players are not kept; fine-tune one with `yomi train`, and replay that",
            ));
        }
        let series = match plan.outline.adapting {
            Some(matches) => {
                let pool = Pool::new(None, Stop::default()).map_err(Error::input)?;
                Series::tuned(plan, bout, matches, &pool)?
            }
            None => Series::new(plan, bout),
        };
        series.watch(number, &mut series.players(), &mut replay.log, |log, view, action| {
            log.note_choice(view, action, Vec::new());
        })?;
        Ok(replay.with_odds_of(series.players().map(Some)))
    }

    /// The match in a log that `yomi play` kept, as far as it was played.
    ///
    /// # Errors
    /// If the file is no such log, or one of its actions is not legal.
    pub fn of_log(path: &Path) -> Result<Replay, Error> {
        ActionLog::replay(path)
    }

    /// The match as far as the actions with these numbers go. They need no strategy, so those of an
    /// `other_revision` mostly still hold.
    pub(crate) fn of_actions(
        outline: &Outline,
        bout: usize,
        number: u64,
        actions: &[usize],
        other_revision: Option<String>,
    ) -> Result<Replay, Error> {
        let mut replay = Replay::unplayed(outline, bout, number)?;
        let note = |log: &mut Log, view: &View, action| log.note_choice(view, action, Vec::new());
        match (replay.deal.follow(actions.iter().copied(), &mut replay.log, note), other_revision) {
            (Ok(()), None) => Ok(replay),
            (Ok(()), Some(other)) => {
                let note = format!("It has {other}, so a ruling may have been corrected since");
                Ok(Replay {
                    heading: format!("{}\n{}", replay.heading, printable(&note)),
                    ..replay
                })
            }
            (Err(cause), None) => {
                Err(Error::input(format!("{cause}; use the file as yomi wrote it")))
            }
            (Err(cause), Some(other)) => Err(Error::input(format!(
                "{cause}, and it has {other}; replay it with that version"
            ))),
        }
    }

    /// Adds the odds of each choice that a side made with one of `policies`.
    pub(crate) fn with_odds(self, policies: &[Spec]) -> Replay {
        let names = self.deal.bout.strategies();
        let onlookers = Seat::BOTH.map(|seat| {
            let policy = policies.iter().find(|it| it.name() == names[seat])?;
            Some(policy.entrant(&self.deal.matchup, seat).player())
        });
        self.with_odds_of(onlookers)
    }

    /// Adds the odds that each side's onlooker gives for its choices.
    fn with_odds_of(self, onlookers: [Option<Box<dyn Strategy>>; 2]) -> Replay {
        let (mut log, mut odds) =
            (Log::default(), self.deal.odds(self.actions(), onlookers).into_iter());
        let note = |log: &mut Log, view: &View, action| {
            log.note_choice(view, action, odds.next().unwrap_or_default());
        };
        self.deal.follow(self.actions(), &mut log, note).expect("they have been played once");
        Replay { log, ..self }
    }

    /// The numbers of the actions that were chosen.
    fn actions(&self) -> impl Iterator<Item = usize> {
        self.log.0.iter().filter_map(|entry| match entry {
            Entry::Choice(choice) => Some(choice.action),
            Entry::Event(_) => None,
        })
    }

    fn unplayed(outline: &Outline, bout: usize, number: u64) -> Result<Replay, Error> {
        let deal = Deal::new(outline, bout, number)?;
        Ok(Replay { heading: deal.heading(outline), deal, log: Log::default() })
    }

    /// Writes every event and choice as a JSON array, one a line.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let mut json = Vec::new();
        write_json_array(&mut json, &self.log.0)?;
        let mut json = String::from_utf8(json).map_err(io::Error::other)?;
        // An event knows a written ability only by its place.
        for &ability in Ability::WRITTEN {
            let [place, id] = [ability.id(), self.deal.matchup.id_of(ability)];
            json = json.replace(&format!("\"{place}\""), &format!("\"{id}\""));
        }
        out.write_all(json.as_bytes())
    }

    /// The lines of the story, each with its round, which is 0 for the deal.
    pub fn table(&self) -> Table {
        let row = |line: Line| vec![line.round.into(), line.event.into(), line.text.into()];
        Table::new(["round", "event", "text"], self.lines().into_iter().map(row))
    }

    fn lines(&self) -> Vec<Line> {
        let (pairing, start) =
            (self.deal.bout.pairing(), self.deal.position.clone().unwrap_or_default());
        let narrator = Narrator::new(pairing);
        let (names, sides) = (&narrator.names, start.sides.each_ref());
        let mut lives =
            Seat::BOTH.map(|it| sides[it].life.unwrap_or(pairing[it].character().life()));
        let (mut round, mut dealt, mut lines) = (0, sides.map(|side| side.hand), Vec::new());
        for (index, entry) in self.log.0.iter().enumerate() {
            let mut say =
                |round, event: &str, text| lines.push(Line { round, event: event.into(), text });
            match *entry {
                Entry::Event(Event::Drew { seat, card }) if round == 0 => dealt[seat] |= card,
                Entry::Event(Event::RoundBegan { round: next }) => {
                    for seat in Seat::BOTH.into_iter().filter(|_| round == 0) {
                        let hand = if dealt[seat].is_empty() {
                            "nothing"
                        } else {
                            &dealt[seat].to_string()
                        };
                        say(0, "dealt", format!("{} is dealt {hand}.", names[seat]));
                    }
                    round = next;
                    let [a, b] = Seat::BOTH.map(|seat| format!("{} {}", names[seat], lives[seat]));
                    say(round, "round_began", format!("Round {round}: {a}, {b}"));
                }
                Entry::Event(event) => {
                    if let Event::Damaged { seat, life, .. } | Event::Healed { seat, life, .. } =
                        event
                    {
                        lives[seat] = life;
                    }
                    let next = self.log.0.get(index + 1).and_then(Entry::event);
                    if let Some(text) = narrator.tell(event, next) {
                        let tagged = serde_json::to_value(event).unwrap_or_default();
                        say(round, &word_for(&tagged["event"]), text);
                    }
                }
                Entry::Choice(ref it @ Choice { seat, owner, prompt, hand, ref choice, .. }) => {
                    if prompt == Prompt::CombatCard {
                        say(round, "hand", format!("{} holds {hand}.", names[owner]));
                    }
                    say(
                        round,
                        "chose",
                        format!("{}, {}: {choice}{}", names[seat], prompt.describe(), it.odds()),
                    );
                }
            }
        }
        lines
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.heading)?;
        self.lines().iter().try_for_each(|Line { event, text, .. }| {
            let margin = match event.as_str() {
                "dealt" => "",
                "round_began" | "ended" => "\n",
                "chose" => "    > ",
                _ => "  ",
            };
            writeln!(f, "{margin}{}", crate::printable(text))
        })
    }
}
