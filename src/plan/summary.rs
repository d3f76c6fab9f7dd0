//! A plan as plain data, with its strategies only named: all that tables of results need.

use std::ops::Range;

use yomi_engine::{Matchup, Position, PositionFile, Rules, Seat};
use yomi_trials::Key;

use super::{Fighter, Lineup, Point, Retraining, Shard, Sweep, matchup};
use crate::base::{Error, MAX_MATCHES, first_repeat, grouped};

/// The most bouts in a plan.
const MAX_BOUTS: usize = 10_000;
/// The most matches in a bout of a sweep, which keeps a byte for each to pair them by.
const MAX_SWEEP_MATCHES: u64 = 10_000_000;

/// One pairing, played many times by the same strategies under the same rules.
#[doc(alias("Matchup", "pairing"))]
#[derive(Clone, Debug)]
pub struct Bout {
    pairing: [Fighter; 2],
    rules: Rules,
    /// The names of the strategies, before any retraining.
    pub(crate) players: [String; 2],
    pub(crate) seed: u64,
    /// Which of the seeds of retraining it has, from 1.
    pub(crate) retraining: Option<u32>,
}

impl Bout {
    /// Side A and side B.
    pub fn pairing(&self) -> &[Fighter; 2] {
        &self.pairing
    }

    /// The names of their strategies in results.
    pub fn strategies(&self) -> [String; 2] {
        self.players.each_ref().map(|name| match self.retraining {
            Some(number) => format!("{name}[retrained {number}]"),
            None => name.clone(),
        })
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Compiles its characters and rules, ready to be played.
    pub fn matchup(&self) -> Matchup {
        matchup(&self.pairing, self.rules)
    }

    /// Whether both have the same strategies and rules.
    pub(crate) fn is_set_like(&self, other: &Bout) -> bool {
        self.players == other.players && self.rules == other.rules
    }
}

#[derive(Clone, Debug)]
pub(crate) struct PlanSummary {
    pub(crate) lineup: Lineup,
    pub(crate) strategies: Vec<[String; 2]>,
    /// Whether they are each against each other, to be rated.
    pub(crate) is_round_robin: bool,
    pub(crate) rules: Vec<Rules>,
    pub(crate) matches: u64,
    pub(crate) seed: u64,
    pub(crate) position: Option<Position>,
    pub(crate) sweep: Option<Sweep>,
    /// The matches for which a policy is fine-tuned on a matchup that it was not trained on.
    pub(crate) adapting: Option<u64>,
    pub(crate) shard: Option<Shard>,
    /// The bouts are sorted by strategies, rules, pairing and seed of retraining. Within those come
    /// the unpatched game, then each point.
    pub(crate) bouts: Vec<Bout>,
}

impl PlanSummary {
    /// It has no bouts until it is checked.
    pub(crate) fn new(
        lineup: Lineup,
        strategies: Vec<[String; 2]>,
        rules: Vec<Rules>,
        matches: u64,
        seed: u64,
    ) -> PlanSummary {
        let (is_round_robin, position, sweep, adapting, shard, bouts) = Default::default();
        PlanSummary {
            lineup,
            strategies,
            is_round_robin,
            rules,
            matches,
            seed,
            position,
            sweep,
            adapting,
            shard,
            bouts,
        }
    }

    pub(crate) fn starting_from(self, file: &PositionFile) -> Result<PlanSummary, Error> {
        let matchups = self.lineup.matchups(self.rules.first().copied().unwrap_or_default());
        Ok(PlanSummary { position: Some(Lineup::position(&matchups, file)?), ..self })
    }

    /// Checks that it can be played, and lists its bouts.
    pub(crate) fn checked(mut self) -> Result<PlanSummary, Error> {
        self.check_size()?;
        check_list(&self.strategies, "strategies")?;
        check_list(&self.rules, "rules")?;
        if self.lineup.pairings().is_empty() {
            return Err(Error::input("there are no matchups; name some characters"));
        }
        if let Some(sweep) = &self.sweep {
            sweep.check(&self.lineup, self.position.is_some())?;
        }
        let variants = |pairing: &[Fighter; 2]| {
            let points = self.points().iter().map(|point| point.applied_to(pairing));
            [Ok(pairing.clone())].into_iter().chain(points).collect::<Result<Vec<_>, Error>>()
        };
        let groups = self.lineup.pairings().iter().map(variants).collect::<Result<Vec<_>, _>>()?;
        let retrainings: Vec<_> = match self.retraining() {
            Some(retraining) => (1..=retraining.seeds).map(Some).collect(),
            None => vec![None],
        };

        self.bouts.clear();
        for (players, &rules) in product(&self.strategies, &self.rules) {
            for (group, &retraining) in product(&groups, &retrainings) {
                // With deals of its own, the spread between seeds holds both kinds of luck.
                let seed =
                    retraining.map_or(self.seed, |it| Key::new(self.seed).with(it.into()).bits());
                self.bouts.extend(group.iter().map(|pairing| {
                    let (pairing, players) = (pairing.clone(), players.clone());
                    Bout { pairing, rules, players, seed, retraining }
                }));
            }
        }
        if let Some(position) = &self.position {
            let check = |bout: &Bout| position.check(&bout.matchup()).map_err(Error::input);
            self.bouts.iter().try_for_each(check)?;
        }
        Ok(self)
    }

    fn check_size(&self) -> Result<(), Error> {
        let most = if self.sweep.is_some() { MAX_SWEEP_MATCHES } else { MAX_MATCHES };
        if !(1..=most).contains(&self.matches) {
            let (asked, most) = (grouped(self.matches), grouped(most));
            let place = if self.sweep.is_some() { " at each point of a sweep" } else { "" };
            return Err(Error::input(format!(
                "cannot play {asked} matches{place}; ask for at least 1 and at most {most}"
            )));
        }
        if let Some(matches) = self.adapting.filter(|it| !(1..=MAX_MATCHES).contains(it)) {
            let most = grouped(MAX_MATCHES);
            return Err(Error::input(format!(
                "cannot adapt for {matches} matches; ask for 1 to {most}"
            )));
        }
        let seeds = self.retraining().map_or(1, |retraining| retraining.seeds as usize);
        let sizes = [self.strategies.len(), self.rules.len(), self.lineup.pairings().len(), seeds];
        let bouts = sizes.into_iter().fold(self.group_size(), usize::saturating_mul);
        if bouts > MAX_BOUTS {
            let [bouts, most] = [bouts, MAX_BOUTS].map(|count| grouped(count as u64));
            return Err(Error::input(format!(
                "the plan has {bouts} matchups, and the most is {most}; use fewer characters, \
                 strategies, rules or values"
            )));
        }
        Ok(())
    }

    pub(crate) fn points(&self) -> &[Point] {
        self.sweep.as_ref().map_or(&[], Sweep::points)
    }

    pub(crate) fn retraining(&self) -> Option<Retraining> {
        self.sweep.as_ref()?.retraining()
    }

    /// The matches of each fine-tuning, if there are any. Retraining leaves nothing to adapt to.
    pub(crate) fn tuning(&self) -> Option<u64> {
        self.retraining().map(|retraining| retraining.matches).or(self.adapting)
    }

    /// How many bouts running are played on the same deals, to be compared with the first.
    pub(crate) fn group_size(&self) -> usize {
        1 + self.points().len()
    }

    /// The numbers of the matches of a bout that are played here: all, unless this is a shard.
    pub(crate) fn share(&self, bout: usize) -> Range<u64> {
        let [group, groups] = [bout, self.bouts.len()].map(|it| (it / self.group_size()) as u64);
        self.shard.map_or(0..self.matches, |shard| shard.share(group, groups, self.matches))
    }

    /// The places of the bouts that are played here.
    pub(crate) fn own_bouts(&self) -> impl Iterator<Item = usize> {
        (0..self.bouts.len()).filter(|&bout| !self.share(bout).is_empty())
    }

    /// The bout at this place, if it has such a match.
    pub(crate) fn bout_with(&self, bout: usize, number: u64) -> Result<&Bout, Error> {
        let (last, bouts) = (self.matches - 1, self.bouts.len());
        match self.bouts.get(bout) {
            _ if number > last => {
                Err(Error::input(format!("there is no match {number}; choose from 0 to {last}")))
            }
            Some(bout) => Ok(bout),
            None => Err(Error::input(format!("the plan has just {bouts} matchups"))),
        }
    }

    pub(crate) fn total_matches(&self) -> u64 {
        (0..self.bouts.len()).map(|bout| self.share(bout)).map(|it| it.end - it.start).sum()
    }

    /// The character on side A, if it is always the same.
    pub(crate) fn champion(&self) -> Option<&Fighter> {
        self.lineup.only_fighter(Seat::A)
    }
}

fn product<'a, A, B>(outer: &'a [A], inner: &'a [B]) -> impl Iterator<Item = (&'a A, &'a B)> {
    outer.iter().flat_map(move |first| inner.iter().map(move |second| (first, second)))
}

fn check_list<T: PartialEq>(list: &[T], what: &str) -> Result<(), Error> {
    if list.is_empty() {
        return Err(Error::input(format!("there are no {what}; name some")));
    }
    match first_repeat(list).is_some() {
        true => Err(Error::input(format!("the same {what} are listed twice; list them once"))),
        false => Ok(()),
    }
}
