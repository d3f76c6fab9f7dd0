//! A person plays side A of one match, in plain text.

use std::io::Write;
use std::path::{Path, PathBuf};

use yomi_engine::{Action, Event, Outcome, Seat, Sighting, View};
use yomi_strategies::{Fault, Spec, Strategy, Stream};

use crate::base::{Error, printable};
use crate::plan::Plan;
use crate::report::{Board, Narrator, ReferenceCard};
use crate::sim::Deal;
use crate::store::ActionLog;

const HELP: &str = "\
Type the number of a choice, or its words, such as `block 8h` or `pass`. Also:
  cards  shows both characters' moves and abilities
  show   shows the table again
  quit   ends the match here";

/// A match that a person is about to play.
pub(crate) struct HumanMatch {
    /// The plan has the person's name for side A's strategy.
    plan: Plan,
    deal: Deal,
    log: ActionLog,
    file: Option<PathBuf>,
}

/// Holds the person's seat in the plan, and is never asked.
#[derive(Clone)]
struct Person;

impl Strategy for Person {
    fn choose(&mut self, _: &View, _: &mut Stream) -> Action {
        Action::NONE
    }
}

impl HumanMatch {
    /// Match `number` of `plan`, with the person in place of side A's strategy.
    ///
    /// # Errors
    /// If the plan has several bouts, or no such match.
    pub(crate) fn new(plan: Plan, number: u64) -> Result<HumanMatch, Error> {
        let [bout] = plan.bouts() else {
            return Err(Error::input("a person plays one matchup; name two characters"));
        };
        let person = Spec::new("person", Person).map_err(Error::input)?;
        let strategies = [person, plan.players(bout)[Seat::B].clone()];
        let plan = plan.with_strategies(vec![strategies])?;
        let (deal, log) = (Deal::new(&plan.summary, 0, number)?, ActionLog::new(&plan, number));
        Ok(HumanMatch { plan, deal, log, file: None })
    }

    /// Makes it keep a log for [`Replay::of_log`](crate::Replay::of_log) after every action.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub(crate) fn logging_to(self, file: &Path) -> Result<HumanMatch, Error> {
        self.log.write(file).map_err(|error| match error {
            Error::Write { cause, .. } => Error::unwritable(file, cause),
            other => other,
        })?;
        Ok(HumanMatch { file: Some(file.into()), ..self })
    }

    /// Plays the match. `answer` gives each line that the person types. The result is `None` if
    /// they quit.
    ///
    /// # Errors
    /// Those of `answer`, `out` and the log, or if the opponent fails.
    pub(crate) fn play(
        mut self,
        mut answer: impl FnMut() -> Result<String, Error>,
        out: &mut dyn Write,
    ) -> Result<Option<Outcome>, Error> {
        let Deal { bout, matchup, number, .. } = &self.deal;
        let mut opponent = self.plan.players(bout)[Seat::B].entrant(matchup, Seat::B).player();
        writeln!(out, "{}\n{HELP}", self.deal.heading(&self.plan.summary))?;
        let mut events = Vec::new();
        let (mut game, mut streams) = self.deal.start(&mut events);
        events.drain(..events.iter().take_while(|it| matches!(it, Event::Drew { .. })).count());
        opponent.begin(*number);
        while let Some(view) = game.view() {
            let action = match view.seat() {
                Seat::A => {
                    self.tell(&mut events, out)?;
                    let Some(action) = self.ask(view, &mut answer, out)? else { return Ok(None) };
                    action
                }
                Seat::B => opponent.choose(&view, &mut streams.strategy[Seat::B]),
            };
            if !view.legal().contains(action) {
                let fault = Fault::new(&mut *opponent, &view, action);
                return Err(Error::strategy(bout, format!("match {number}"), fault));
            }
            self.log.actions.push(action.index());
            self.file.iter().try_for_each(|file| self.log.write(file))?;
            yomi_strategies::internal::tell(
                &game,
                action,
                &streams.luck,
                [None, Some(&mut *opponent)],
            );
            game.play(action, &mut streams.luck, &mut events).map_err(Error::input)?;
        }
        game.outcome().into_iter().for_each(|outcome| opponent.finish(outcome));
        self.tell(&mut events, out)?;
        Ok(game.outcome())
    }

    /// Tells what the person has seen of `events`, and forgets them.
    fn tell(&self, events: &mut Vec<Event>, out: &mut dyn Write) -> Result<(), Error> {
        let narrator = Narrator::new(self.deal.bout.pairing());
        let mut seen: Vec<_> = events.drain(..).filter_map(|it| it.seen_by(Seat::A)).collect();
        seen.dedup_by(|next, last| join_moves(last, next));
        for (index, &sighting) in seen.iter().enumerate() {
            let next = match seen.get(index + 1) {
                Some(&Sighting::Whole(event)) => Some(event),
                _ => None,
            };
            let deed = |deed| Some(format!("{} {deed}.", narrator.names[Seat::B]));
            let sentence = match sighting {
                Sighting::Whole(Event::RoundBegan { round }) => {
                    writeln!(out, "\n== Round {round}")?;
                    None
                }
                Sighting::Whole(event) => narrator.tell(event, next),
                Sighting::OpponentDrew => deed("draws a card"),
                Sighting::OpponentLooked => deed("looks at a card of the deck"),
                Sighting::OpponentLaidFaceDown => deed("lays a card face down"),
                _ => None,
            };
            sentence.iter().try_for_each(|it| writeln!(out, "{}", printable(it)))?;
        }
        Ok(())
    }

    fn ask(
        &self,
        view: View,
        answer: &mut impl FnMut() -> Result<String, Error>,
        out: &mut dyn Write,
    ) -> Result<Option<Action>, Error> {
        let board = Board::new(view);
        write!(out, "\n{board}")?;
        loop {
            write!(out, "> ").and_then(|()| out.flush())?;
            let line = answer()?;
            let line = line.trim();
            match &*line.to_lowercase() {
                "quit" | "exit" => return Ok(None),
                "" | "help" | "?" => writeln!(out, "{HELP}")?,
                "show" => write!(out, "\n{board}")?,
                "cards" => {
                    let mut cards = self.deal.bout.pairing().iter().map(ReferenceCard::new);
                    cards.try_for_each(|card| writeln!(out, "{card}"))?;
                }
                _ => match board.read(line) {
                    Ok(action) => return Ok(writeln!(out).map(|()| Some(action))?),
                    Err(advice) => writeln!(out, "{}", printable(&advice))?,
                },
            }
        }
    }
}

/// Takes two like moves of cards as one, since their order may be secret.
fn join_moves(last: &mut Sighting, next: &Sighting) -> bool {
    let Sighting::Whole(Event::Moved { seat, cards, from, to }) = last else { return false };
    match *next {
        Sighting::Whole(Event::Moved { seat: who, cards: more, from: source, to: target })
            if (who, source, target) == (*seat, *from, *to) =>
        {
            *cards |= more;
            true
        }
        _ => false,
    }
}
