//! When to bluff a Joker, when to spend one, and when to respect the opponent's.

use super::subject::{Subject, capitalised};
use crate::report::page::document::{Part, lead, paragraph, table};
use crate::stats::{Fact, Spot};

/// What both players know when a card may be laid face down.
fn spots() -> impl Iterator<Item = Spot> + Clone {
    let is_telling = |it: &Spot| {
        matches!(it, Spot::Hand(..) | Spot::Life(..) | Spot::JokerGone(_) | Spot::Facing(_))
    };
    Spot::all().filter(is_telling)
}

pub(super) fn jokers(me: &Subject, foe: &Subject) -> Vec<Part> {
    let (name, mut parts) = (me.name(), Vec::new());
    if let Some(mean) = me.mean(Fact::Bluffs(Spot::Anywhere)) {
        let share = me.quote("bluffs", "overall", "", mean);
        parts.push(lead(format!(
            "Hit by a combo with no Joker in hand, {name} bluffs one {share} of the time."
        )));
        parts.push(Part::List(me.contrasts("bluffs", "", spots(), Fact::Bluffs)));
    }
    if let Some(mean) = me.mean(Fact::Rewinds(Spot::Anywhere)) {
        let share = me.quote("rewinds", "overall", "", mean);
        parts.push(paragraph(format!("With a Joker in hand, {name} lays it {share} of the time.")));
        parts.push(Part::List(me.contrasts("rewinds", "", spots(), Fact::Rewinds)));
    }
    parts.extend(respect(me, foe).into_iter().flatten());
    parts
}

fn respect(me: &Subject, foe: &Subject) -> Option<[Part; 2]> {
    let row = |spot| {
        let (real, goes_on) = (foe.mean(Fact::LaysJoker(spot))?, me.mean(Fact::GoesOn(spot))?);
        let when = foe.when(spot);
        let (real, goes_on) =
            (foe.quote("lays_joker", &when, "", real), me.quote("goes_on", &when, "", goes_on));
        Some([capitalised(when.trim_start_matches("when ")), real, goes_on])
    };
    let [_, real, goes_on] = row(Spot::Anywhere)?;
    let summary = format!(
        "A card that {} lays face down is a Joker {real} of the time. With more to add, {} combos into \
         it {goes_on} of the time.",
        foe.name(),
        me.name(),
    );
    let header = ["", "It is a Joker", &format!("{} combos on", me.name())];
    Some([paragraph(summary), table(header, spots().filter_map(row))])
}
