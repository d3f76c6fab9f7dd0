//! Advice on a position or a round, and the review of a match.

use yomi_engine::{
    Action, CardSet, Event, Matchup, Position, PositionFile, Prompt, Rules, Seat, View, Window,
};
use yomi_strategies::Spec;
use yomi_strategies::internal::{Adviser, Care, fixed_luck};
use yomi_trials::Pool;
use yomi_trials::internal::is_stop_requested;

use crate::base::Error;
use crate::plan::{Fighter, doubt_in_words, matchup, network_of};
use crate::report::{Advice, Judgement, Narrator, Replay, Review, Reviewed};
use crate::sim::{Deal, Retrace};

/// The solves behind one piece of advice. A review has many decisions, and gives each one solve.
const SOLVES: u32 = 4;

/// Gives advice and reviews. It uses only what the player could see, and a seed fixes its answers.
///
/// ```
/// use yomi_sim::engine::{PositionFile, Rules, Seat};
/// use yomi_sim::{Coach, Lineup};
///
/// let text = r#"
///     drawn = true
///     a = { character = "grave", life = 41, hand = "2 5 7 8 Q A A" }
///     b = { character = "jaina", life = 30, hand_size = 6 }
/// "#;
/// let file = PositionFile::from_toml(text, "here.toml")?;
/// let lineup = Lineup::of_position(&file, &[], &[])?;
/// let coach = Coach::new("solver:20".parse()?, 1)?;
/// let advice = coach.advise(&file, &lineup.pairings()[0], Rules::STANDARD, Seat::A)?;
/// assert!(advice.win_rate() > 0.5);
/// println!("{advice}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Coach {
    strategy: Spec,
    seed: u64,
    may_be_exact: bool,
}

impl Coach {
    /// A coach who advises as `strategy` plays: usually `solver`.
    ///
    /// # Errors
    /// If the strategy is not `solver` or `cfr`, with the built-in network or another.
    pub fn new(strategy: Spec, seed: u64) -> Result<Coach, Error> {
        match network_of(&strategy).is_some() {
            true => Ok(Coach { strategy, seed, may_be_exact: true }),
            false => Err(Error::input(format!(
                "`{strategy}` has no network to judge a move with; give --strategy solver or cfr"
            ))),
        }
    }

    /// Makes it sample even where a position is small enough to solve exactly.
    #[must_use]
    pub fn always_sampling(self) -> Coach {
        Coach { may_be_exact: false, ..self }
    }

    /// Advice on the combat card of `seat` in the position of `file`. Of the opposing hand it uses
    /// only the size and the `known` cards.
    ///
    /// # Errors
    /// If the position is not for this `pairing`, or the player has no combat card to choose there.
    pub fn advise(
        &self,
        file: &PositionFile,
        pairing: &[Fighter; 2],
        rules: Rules,
        seat: Seat,
    ) -> Result<Advice, Error> {
        let (matchup, names) = (matchup(pairing, rules), Narrator::new(pairing).names);
        let position = file.position(&matchup)?;
        // What the position leaves open is dealt alike for every seed, so that seeds can be compared.
        let mut retrace = Retrace::new(&matchup, Some(&position), fixed_luck());
        let (mut adviser, mut notes) = (self.adviser(&matchup, seat), Vec::new());
        let is_over = |event: &Event| matches!(event, Event::Revealed { .. });
        while let Some(view) = retrace.game.view().filter(|_| !retrace.events.iter().any(is_over)) {
            let pass = Some(Action::PASS).filter(|&it| view.legal().contains(it));
            let mut action = pass.or(view.legal().iter().next()).expect("a question has answers");
            match (view.seat() == seat).then(|| (view.owner() == seat, view.prompt())) {
                Some((true, Prompt::CombatCard)) => {
                    let mut advice = self.advice(&mut adviser, &view, &names, SOLVES)?;
                    advice.notes = assumptions(&position, &view, &names).chain(notes).collect();
                    return Ok(advice);
                }
                Some((false, Prompt::CombatCard)) => {
                    let advice = self.advice(&mut adviser, &view, &names, 1)?;
                    action = advice.likeliest();
                    let (name, mix, card) =
                        (&names[!seat], advice.mix_in_words(), view.describe(action));
                    notes.push(format!(
                        "First choose for {name}: {mix}. What follows is for after {card}."
                    ));
                }
                Some((true, Prompt::Window(Window::DrawPhase))) => {
                    let mix = self.advice(&mut adviser, &view, &names, 1)?.mix_in_words();
                    notes.push(format!(
                        "In the Draw Phase: {mix}. What follows is for after a pass."
                    ));
                }
                _ => {}
            }
            retrace.play(action);
        }
        Err(no_choice(&names[seat], position.round.into()))
    }

    /// Advice on the combat card of `seat` in one `round` of a match, in the light of all that the
    /// player had seen by then.
    ///
    /// # Errors
    /// If the match has no such round, or the player had no combat card to choose in it.
    pub fn advise_round(&self, replay: &Replay, round: u64, seat: Seat) -> Result<Advice, Error> {
        replay.export_round(round)?;
        let (deal, actions) = (&replay.deal, Vec::from_iter(replay.actions()));
        let found = self.advise_first(deal, &actions, seat, |view, _| {
            (view.round().into(), view.prompt(), view.owner()) == (round, Prompt::CombatCard, seat)
        });
        found.unwrap_or_else(|| {
            Err(no_choice(&Narrator::new(deal.bout.pairing()).names[seat], round))
        })
    }

    /// Advice on the decision of `seat` that these `actions` lead to.
    pub(super) fn hint(&self, deal: &Deal, actions: &[usize], seat: Seat) -> Result<Advice, Error> {
        let found = self.advise_first(deal, actions, seat, |_, step| step == actions.len());
        found.expect("the player is being asked")
    }

    /// Advice on the first decision of `seat` that `is_wanted`, by its view and its place among the
    /// `actions`.
    fn advise_first(
        &self,
        deal: &Deal,
        actions: &[usize],
        seat: Seat,
        is_wanted: impl Fn(&View, usize) -> bool,
    ) -> Option<Result<Advice, Error>> {
        let names = Narrator::new(deal.bout.pairing()).names;
        self.follow(deal, actions, seat, |adviser, view, step| {
            if is_wanted(view, step) {
                return Some(self.advice(adviser, view, &names, SOLVES));
            }
            adviser.pass_over(view);
            None
        })
    }

    /// Judges each decision of the players in these `seats`.
    ///
    /// # Errors
    /// If the pool is stopped.
    pub fn review(&self, replay: &Replay, seats: &[Seat], pool: &Pool) -> Result<Review, Error> {
        let (deal, actions) = (&replay.deal, Vec::from_iter(replay.actions()));
        let seats = Vec::from_iter(Seat::BOTH.into_iter().filter(|seat| seats.contains(seat)));
        let care = Care { solves: 1, may_be_exact: self.may_be_exact };
        let judged = pool.map(&seats, |&seat| {
            let mut judgements = Vec::new();
            self.follow(deal, &actions, seat, |adviser, view, step| {
                let action = Action::from_index(*actions.get(step)?)?;
                judgements.push(Judgement::new(step, view, action, &adviser.appraise(view, care)));
                pool.stop().is_requested().then_some(())
            });
            judgements
        });
        if pool.stop().is_requested() {
            return Err(Error::Interrupted);
        }
        let (mut judgements, mut retrace) = (judged.concat(), deal.retrace());
        judgements.sort_by_key(|it| it.step);
        actions.iter().filter_map(|&it| Action::from_index(it)).for_each(|it| retrace.play(it));
        let about = Reviewed {
            heading: replay.heading.clone(),
            names: Narrator::new(deal.bout.pairing()).names,
            seats,
            outcome: retrace.game.outcome(),
            judge: self.strategy.to_string(),
            samples: Adviser::samples(self.strategy.effort()),
            warning: self.warning(&deal.matchup),
        };
        Ok(Review { about, judgements })
    }

    /// Plays the `actions` of a match again, and shows `visit` each decision of `seat` with its place
    /// among them, until it gives an answer. The last may be one that is still open.
    fn follow<T>(
        &self,
        deal: &Deal,
        actions: &[usize],
        seat: Seat,
        mut visit: impl FnMut(&mut Adviser, &View, usize) -> Option<T>,
    ) -> Option<T> {
        let (mut adviser, mut retrace) = (self.adviser(&deal.matchup, seat), deal.retrace());
        for step in 0.. {
            retrace.events.iter().filter_map(|it| it.seen_by(seat)).for_each(|it| adviser.see(it));
            let view = retrace.game.view()?;
            if view.seat() == seat
                && let Some(answer) = visit(&mut adviser, &view, step)
            {
                return Some(answer);
            }
            retrace.play(Action::from_index(*actions.get(step)?)?);
        }
        None
    }

    fn adviser(&self, matchup: &Matchup, seat: Seat) -> Adviser {
        let new = |policy| Adviser::new(policy, self.strategy.effort(), matchup, seat, self.seed);
        self.strategy.policy().and_then(new).expect("a coach has a network")
    }

    fn advice(
        &self,
        adviser: &mut Adviser,
        view: &View,
        names: &[String; 2],
        solves: u32,
    ) -> Result<Advice, Error> {
        let appraisal = adviser.appraise(view, Care { solves, may_be_exact: self.may_be_exact });
        if is_stop_requested() {
            return Err(Error::Interrupted);
        }
        let mut advice = Advice::new(view, &appraisal, names);
        advice.warning = self.warning(view.matchup()).filter(|_| !advice.is_exact());
        Ok(advice)
    }

    fn warning(&self, matchup: &Matchup) -> Option<String> {
        let (strategy, policy) = (&self.strategy, self.strategy.policy()?);
        let why = policy.untrained(matchup, None)?;
        let size = doubt_in_words(policy.doubt(matchup));
        Some(format!(
            "{strategy} may judge this badly: {why}, so a win chance may be off by {size} points"
        ))
    }
}

/// Says where the `view` that a `position` has led to may not be what its writer meant.
fn assumptions(
    position: &Position,
    view: &View,
    names: &[String; 2],
) -> impl Iterator<Item = String> {
    let (seat, opposing) = (view.seat(), &position.sides[!view.seat()]);
    let is_open = |seat: Seat| {
        let side = &position.sides[seat];
        !(view.player(seat).hand() - side.hand - CardSet::from_iter(side.top.clone())).is_empty()
    };
    let has_begun = Seat::BOTH.into_iter().any(|seat| {
        let (side, full) = (&position.sides[seat], view.player(seat).character().life());
        !side.discard.is_empty() || side.life.is_some_and(|life| life < full)
    });
    let is_part_typed =
        opposing.hand_size.is_some() && !(opposing.hand - opposing.known).is_empty();
    let made_up = |seat: Seat| {
        format!(
            "Part of {}'s hand has been made up. List all of it as `hand`, after the draw, with \
             `drawn = true` at the top.",
            names[seat]
        )
    };
    let notes = [
        is_open(seat).then(|| made_up(seat)),
        (opposing.commanded && is_open(!seat)).then(|| made_up(!seat)),
        is_part_typed.then(|| format!("You are not taken to see {}'s `hand`. List what you know of it as `known`.", names[!seat])),
        (position.round == 1 && has_begun).then(|| "This is taken as round 1, which has no Draw Phase. For a later one, add `drawn = true`.".into()),
    ];
    notes.into_iter().flatten()
}

fn no_choice(name: &str, round: u64) -> Error {
    Error::input(format!(
        "{name} has no combat card to choose in round {round}: the hand leaves no choice, or the match \
         ends first; ask about the other side or another round"
    ))
}
