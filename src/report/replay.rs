//! One match told in full, as a story or as JSON.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;
use yomi_engine::{Ability, Action, CardSet, Event, Prompt, Seat, Sink, View};

use super::Narrator;
use crate::base::{Table, printable, write_json_array};
use crate::sim::Deal;

/// A decision, as the player who made it saw it.
#[derive(Debug, Serialize)]
#[serde(tag = "event", rename = "chose")]
struct Chosen {
    seat: Seat,
    /// Whose cards it is about: the opponent's under Mistress's Command.
    owner: Seat,
    prompt: Prompt,
    hand: CardSet,
    choice: String,
    /// Its number in the action space.
    pub(crate) action: usize,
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

impl Chosen {
    /// Gives text such as ` (block 8h 61%, throw 7c 39%)`, without what rounds to nothing.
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
enum LogEntry {
    Event(Event),
    Choice(Chosen),
}

impl LogEntry {
    fn event(&self) -> Option<Event> {
        if let LogEntry::Event(event) = self { Some(*event) } else { None }
    }
}

/// Events and choices, in the order in which they happened.
#[derive(Debug, Default)]
pub(crate) struct Log(Vec<LogEntry>);

impl Sink for Log {
    fn record(&mut self, event: Event) {
        self.0.push(LogEntry::Event(event));
    }
}

impl Log {
    pub(crate) fn note_choice(
        &mut self,
        view: &View,
        action: Action,
        mut odds: Vec<(Action, f64)>,
    ) {
        odds.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let alternative =
            |(action, probability)| Alternative { choice: view.describe(action), probability };
        self.0.push(LogEntry::Choice(Chosen {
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
struct StoryLine {
    round: u16,
    event: String,
    text: String,
}

/// All that happened in one match. It displays as a story, round by round.
#[derive(Debug)]
pub struct Replay {
    pub(crate) deal: Deal,
    pub(crate) heading: String,
    pub(crate) log: Log,
}

impl Replay {
    /// The numbers of the actions that were chosen.
    pub(crate) fn actions(&self) -> impl Iterator<Item = usize> {
        self.log.0.iter().filter_map(|entry| match entry {
            LogEntry::Choice(choice) => Some(choice.action),
            LogEntry::Event(_) => None,
        })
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
        let row = |line: StoryLine| vec![line.round.into(), line.event.into(), line.text.into()];
        Table::new(["round", "event", "text"], self.lines().into_iter().map(row))
    }

    fn lines(&self) -> Vec<StoryLine> {
        let (pairing, start) =
            (self.deal.bout.pairing(), self.deal.position.clone().unwrap_or_default());
        let narrator = Narrator::new(pairing);
        let (names, sides) = (&narrator.names, start.sides.each_ref());
        let mut lives =
            Seat::BOTH.map(|it| sides[it].life.unwrap_or(pairing[it].character().life()));
        let (mut round, mut dealt, mut lines) = (0, sides.map(|side| side.hand), Vec::new());
        for (index, entry) in self.log.0.iter().enumerate() {
            let mut say = |round, event: &str, text| {
                lines.push(StoryLine { round, event: event.into(), text })
            };
            match *entry {
                LogEntry::Event(Event::Drew { seat, card }) if round == 0 => dealt[seat] |= card,
                LogEntry::Event(Event::RoundBegan { round: next }) => {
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
                LogEntry::Event(event) => {
                    if let Event::Damaged { seat, life, .. } | Event::Healed { seat, life, .. } =
                        event
                    {
                        lives[seat] = life;
                    }
                    let next = self.log.0.get(index + 1).and_then(LogEntry::event);
                    if let Some(text) = narrator.tell(event, next) {
                        let tagged = serde_json::to_value(event).unwrap_or_default();
                        say(round, tagged["event"].as_str().expect("every event has a tag"), text);
                    }
                }
                LogEntry::Choice(ref it @ Chosen { seat, owner, prompt, hand, ref choice, .. }) => {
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
        self.lines().iter().try_for_each(|StoryLine { event, text, .. }| {
            let margin = match event.as_str() {
                "dealt" => "",
                "round_began" | "ended" => "\n",
                "chose" => "    > ",
                _ => "  ",
            };
            writeln!(f, "{margin}{}", printable(text))
        })
    }
}
