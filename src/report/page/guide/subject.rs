//! One side of a guide, and the only way from its counts to a figure.

use std::cell::RefCell;

use yomi_engine::{Character, Kind, Seat};

use crate::base::{Cell, Table, listed, whole_percent};
use crate::report::wording::{KINDS, kind_in_words};
use crate::stats::{Fact, Mean, Scouting, Situation, Spot};

/// A share of fewer cases is not given.
pub(super) const LEAST_CASES: u64 = 400;
/// A share that differs by this much is worth a sentence. It is over three standard errors.
pub(super) const NOTABLE: f64 = 0.08;
/// A spot that has less than this share of the cases is too rare to learn a habit for.
const USUAL: f64 = 0.03;

/// The figures that the guide has used, in order.
#[derive(Default)]
pub(super) struct Ledger(RefCell<Vec<Vec<Cell>>>);

impl Ledger {
    pub(super) fn table(&self) -> Table {
        Table::new(["side", "topic", "spot", "item", "value", "cases"], self.0.take())
    }
}

pub(super) struct Subject<'g> {
    pub(super) scouting: &'g Scouting,
    pub(super) seat: Seat,
    pub(super) character: &'g Character,
    pub(super) names: &'g [String; 2],
    pub(super) ledger: &'g Ledger,
}

impl Subject<'_> {
    pub(super) fn name(&self) -> &str {
        &self.names[self.seat]
    }

    pub(super) fn record(
        &self,
        topic: &'static str,
        spot: &str,
        item: &str,
        value: f64,
        cases: u64,
    ) {
        let [spot, item] = [spot, item].map(|text| Cell::from(text.to_owned()));
        let row = vec![self.seat.id().into(), topic.into(), spot, item, value.into(), cases.into()];
        let mut rows = self.ledger.0.borrow_mut();
        if !rows.contains(&row) {
            rows.push(row);
        }
    }

    /// The counts of `fact`, if they are enough.
    pub(super) fn mean(&self, fact: Fact) -> Option<Mean> {
        Some(self.scouting.get(self.seat, fact)).filter(|mean| mean.cases >= LEAST_CASES)
    }

    /// Gives the rate of `mean` in words, and records it.
    pub(super) fn quote(&self, topic: &'static str, spot: &str, item: &str, mean: Mean) -> String {
        self.record(topic, spot, item, mean.rate(), mean.cases);
        whole_percent(mean.rate())
    }

    /// How often the combat card is of each kind in `spot`, if that is known well enough.
    pub(super) fn mix(&self, spot: Spot) -> Option<[Mean; KINDS.len()]> {
        let hits = KINDS.map(|kind| self.scouting.get(self.seat, Fact::Reveals(spot, kind)).cases);
        let cases = hits.iter().sum();
        (cases >= LEAST_CASES).then(|| hits.map(|hits| Mean { cases, hits, life: 0 }))
    }

    pub(super) fn quote_mix(&self, spot: Spot, kind: Kind, mean: Mean) -> String {
        self.quote("reveals", &self.when(spot), kind.name(), mean)
    }

    /// For those of `spots` that lean notably to one kind: that kind, and by how much.
    pub(super) fn leanings(
        &self,
        spots: impl Iterator<Item = Spot>,
    ) -> Vec<(Spot, Kind, Mean, f64)> {
        let Some(usual) = self.mix(Spot::Anywhere) else { return Vec::new() };
        let leaning = |spot| {
            let mix = self.mix(spot).filter(|mix| is_usual(mix[0], usual[0]))?;
            let rises = (0..KINDS.len())
                .map(|it| (spot, KINDS[it], mix[it], mix[it].rate() - usual[it].rate()));
            rises.max_by(|one, other| one.3.total_cmp(&other.3)).filter(|it| it.3 >= NOTABLE)
        };
        let mut all = Vec::from_iter(spots.filter_map(leaning));
        all.sort_by(|one, other| other.3.total_cmp(&one.3));
        all
    }

    /// Sentences on the `spots` in which a `fact` is most and least often true, where that is notable.
    pub(super) fn contrasts(
        &self,
        topic: &'static str,
        item: &str,
        spots: impl Iterator<Item = Spot>,
        fact: impl Fn(Spot) -> Fact,
    ) -> Vec<String> {
        let Some(usual) = self.mean(fact(Spot::Anywhere)) else { return Vec::new() };
        let known = spots.filter_map(|spot| Some((spot, self.mean(fact(spot))?)));
        let mut known = Vec::from_iter(known.filter(|it| is_usual(it.1, usual)));
        known.sort_by(|one, other| other.1.rate().total_cmp(&one.1.rate()));
        // A rare habit that doubles is as telling as a usual one that rises by many points.
        let gap = NOTABLE.min(usual.rate().min(1.0 - usual.rate()).max(0.04));
        let sentence = |start: &str, spots: &mut dyn Iterator<Item = &(Spot, Mean)>| {
            let told = listed(spots.take(2).map(|&(spot, mean)| {
                let when = self.when(spot);
                format!("{when} ({})", self.quote(topic, &when, item, mean))
            }));
            (!told.is_empty()).then(|| format!("{start} often {told}."))
        };
        let most =
            sentence("Most", &mut known.iter().filter(|it| it.1.rate() >= usual.rate() + gap));
        let least = sentence(
            "Least",
            &mut known.iter().rev().filter(|it| it.1.rate() <= usual.rate() - gap),
        );
        most.into_iter().chain(least).collect()
    }

    /// Gives text such as `when Grave is knocked down`.
    pub(super) fn when(&self, spot: Spot) -> String {
        let (me, foe, low) = (self.name(), &self.names[!self.seat], Spot::LOW_LIFE);
        match spot {
            Spot::Anywhere => "overall".into(),
            Spot::Situation(Situation::FirstRound) => "in the first round".into(),
            Spot::Situation(Situation::Neutral) => "when both are standing".into(),
            Spot::Situation(Situation::KnockedDown) => format!("when {me} is knocked down"),
            Spot::Situation(Situation::OpponentDown) => format!("when {foe} is knocked down"),
            Spot::Situation(Situation::BothDown) => "when both are knocked down".into(),
            Spot::Hand(0, most) => format!("when {me} has {most} cards or fewer"),
            Spot::Hand(least, u8::MAX) => format!("when {me} has {least} cards or more"),
            Spot::Hand(least, most) => format!("when {me} has {least} to {most} cards"),
            Spot::Life(false, false) => format!("when both have over {low} life"),
            Spot::Life(true, false) => format!("when only {me} is down to {low} life"),
            Spot::Life(false, true) => format!("when only {foe} is down to {low} life"),
            Spot::Life(true, true) => format!("when both are down to {low} life"),
            Spot::After(kind) => format!("in the round after {me}'s {}", kind_in_words(kind)),
            Spot::AcesShown => format!("when {me} has shown two Aces or more"),
            Spot::JokerGone(true) => format!("when {me} has a Joker in the discard pile"),
            Spot::JokerGone(false) => format!("when {me} has no Joker in the discard pile"),
            Spot::Aces(0) => format!("when {me} holds no Ace"),
            Spot::Aces(1) => format!("when {me} holds one Ace"),
            Spot::Aces(2) => format!("when {me} holds two Aces"),
            Spot::Aces(_) => format!("when {me} holds three Aces or more"),
            Spot::Playing(kind) => format!("with {me}'s {} revealed", kind_in_words(kind)),
            Spot::Facing(kind) => format!("against {foe}'s {}", kind_in_words(kind)),
            Spot::Won(true) => format!("when {me} has won the combat"),
            Spot::Won(false) => format!("when {me} has lost the combat"),
        }
    }
}

fn is_usual(part: Mean, whole: Mean) -> bool {
    part.cases as f64 >= USUAL * whole.cases as f64
}

/// `text` with a capital at its start.
pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
