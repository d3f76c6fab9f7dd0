//! A person plays side A of one match, in plain text.

use std::io::Write;
use std::path::{Path, PathBuf};

use yomi_engine::{Action, Event, Seat, Sighting, View};
use yomi_strategies::internal::tell;
use yomi_strategies::{Fault, Spec, Strategy, Stream};
use yomi_trials::Pool;

use super::Coach;
use crate::base::{Error, printable};
use crate::plan::{Plan, network_of};
use crate::report::{Board, Narrator, ReferenceCard, Replay};
use crate::sim::Deal;
use crate::store::ActionLog;

/// The name of the person's strategy.
pub(super) const PERSON: &str = "person";

const HELP: &str = "\
Type the number of a choice, or its words, such as `block 8h` or `pass`. Also:
  hint   advises you on this choice
  undo   takes your last choice back
  cards  shows both characters' moves and abilities
  show   shows the table again
  quit   ends the match here";

/// The lines that a person types.
pub(crate) trait Keyboard {
    /// The next line, or an error if there will be none.
    fn line(&mut self) -> Result<String, Error>;

    /// The answer to a question that a script may know nothing of, and so never answer.
    fn optional_line(&mut self) -> Option<String>;
}

/// What the person says to a question of the match.
enum Reply {
    Action(Action),
    Undo,
    Quit,
}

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
        let person = Spec::new(PERSON, Person).map_err(Error::input)?;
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

    /// Plays the match, and offers a review if the person does not quit first.
    ///
    /// # Errors
    /// Those of `keyboard`, `out` and the log, or if the opponent fails.
    pub(crate) fn play(
        mut self,
        keyboard: &mut impl Keyboard,
        pool: &Pool,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        writeln!(out, "{}\n{HELP}", self.deal.heading(&self.plan.summary))?;
        loop {
            match self.play_on(keyboard, out)? {
                Some(Reply::Undo) => writeln!(out, "Your last choice is taken back.")?,
                Some(_) => return Ok(()),
                None => return self.offer_review(keyboard, pool, out),
            }
        }
    }

    /// Plays from the deal through the actions in the log, and on from there. It gives the reply
    /// that stopped it short of the end.
    fn play_on(
        &mut self,
        keyboard: &mut impl Keyboard,
        out: &mut dyn Write,
    ) -> Result<Option<Reply>, Error> {
        let Deal { bout, matchup, number, .. } = &self.deal;
        let mut opponent = self.plan.players(bout)[Seat::B].entrant(matchup, Seat::B).player();
        // These are the places in the log of the person's own choices.
        let (mut events, mut own) = (Vec::new(), Vec::new());
        let (mut game, mut streams) = self.deal.start(&mut events);
        events.drain(..events.iter().take_while(|it| matches!(it, Event::Drew { .. })).count());
        opponent.begin(*number);
        let mut step = 0;
        while let Some(view) = game.view() {
            let logged = self.log.actions.get(step).copied().and_then(Action::from_index);
            let action = match (view.seat(), logged) {
                (Seat::A, Some(action)) => {
                    events.clear();
                    action
                }
                (Seat::A, None) => {
                    self.tell(&mut events, out)?;
                    match self.ask(view, !own.is_empty(), keyboard, out)? {
                        Reply::Action(action) => action,
                        Reply::Quit => return Ok(Some(Reply::Quit)),
                        Reply::Undo => {
                            self.log.actions.truncate(own.pop().unwrap_or(step));
                            return self.save().map(|()| Some(Reply::Undo));
                        }
                    }
                }
                // After an undo it is asked again, so that its luck and its memory are as they were.
                (Seat::B, _) => {
                    logged.unwrap_or(opponent.choose(&view, &mut streams.strategy[Seat::B]))
                }
            };
            if !view.legal().contains(action) {
                let fault = Fault::new(&mut *opponent, &view, action);
                return Err(Error::strategy(bout, format!("match {number}"), fault));
            }
            own.extend((view.seat() == Seat::A).then_some(step));
            if logged.is_none() {
                self.log.actions.push(action.index());
                self.save()?;
            }
            tell(&game, action, &streams.luck, [None, Some(&mut *opponent)]);
            game.play(action, &mut streams.luck, &mut events).map_err(Error::input)?;
            step += 1;
        }
        game.outcome().into_iter().for_each(|outcome| opponent.finish(outcome));
        self.tell(&mut events, out).map(|()| None)
    }

    fn save(&self) -> Result<(), Error> {
        self.file.iter().try_for_each(|file| self.log.write(file))
    }

    /// It uses the opponent's network if that has one, which may have been trained for this matchup.
    fn coach(&self) -> Result<Coach, Error> {
        let solver: Spec = "solver".parse().map_err(Error::input)?;
        let opponent = self.plan.players(&self.deal.bout)[Seat::B];
        let own = network_of(opponent).filter(|_| opponent.file().is_some());
        Coach::new(own.map_or(solver.clone(), |it| solver.with_policy(it.clone())), 0)
    }

    fn offer_review(
        &self,
        keyboard: &mut impl Keyboard,
        pool: &Pool,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        write!(out, "\nReview your decisions? It takes some seconds. [y/N] ")
            .and_then(|()| out.flush())?;
        let answer = keyboard.optional_line().unwrap_or_default().trim().to_lowercase();
        writeln!(out)?;
        if matches!(&*answer, "y" | "yes" | "review") {
            let ActionLog { number, actions, .. } = &self.log;
            let replay = Replay::of_actions(&self.plan.summary, 0, *number, actions, None)?;
            write!(out, "{}", self.coach()?.review(&replay, &[Seat::A], pool)?)?;
        }
        Ok(())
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
        can_undo: bool,
        keyboard: &mut impl Keyboard,
        out: &mut dyn Write,
    ) -> Result<Reply, Error> {
        let board = Board::new(view);
        write!(out, "\n{board}")?;
        loop {
            write!(out, "> ").and_then(|()| out.flush())?;
            let line = keyboard.line()?;
            let line = line.trim();
            match &*line.to_lowercase() {
                "quit" | "exit" => return Ok(Reply::Quit),
                "undo" if can_undo => return Ok(Reply::Undo),
                "undo" => writeln!(out, "You have made no choice yet.")?,
                "hint" => {
                    let advice = self.coach()?.hint(&self.deal, &self.log.actions, Seat::A)?;
                    write!(out, "\n{}\n{}\n", advice.options_in_words(), advice.range_in_words())?;
                    advice.warning().iter().try_for_each(|it| writeln!(out, "Warning: {it}."))?;
                }
                "" | "help" | "?" => writeln!(out, "{HELP}")?,
                "show" => write!(out, "\n{board}")?,
                "cards" => {
                    let mut cards = self.deal.bout.pairing().iter().map(ReferenceCard::new);
                    cards.try_for_each(|card| writeln!(out, "{card}"))?;
                }
                _ => match board.read(line) {
                    Ok(action) => return Ok(writeln!(out).map(|()| Reply::Action(action))?),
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
