//! When each ability is used.

use yomi_engine::{Ability, Rank};

use super::subject::Subject;
use crate::base::fixed;
use crate::report::page::document::{Part, paragraph};
use crate::report::wording::rank_in_words;
use crate::stats::{Fact, Spot};

pub(super) fn abilities(me: &Subject, foe: &Subject) -> Vec<Part> {
    let of = |it: &Subject| {
        let lines = Vec::from_iter(it.character.abilities().filter_map(|own| line(it, own)));
        (!lines.is_empty()).then(|| [paragraph(format!("{}:", it.name())), Part::List(lines)])
    };
    [me, foe].into_iter().filter_map(of).flatten().collect()
}

/// `None` for an ability that only changes a rule, and so is neither chosen nor counted.
fn line(it: &Subject, (ability, rank): (Ability, Option<Rank>)) -> Option<String> {
    let (name, id) = (it.character.name_of(ability), it.character.id_of(ability));
    let uses = |spot| Fact::Uses(ability, spot);
    let effects = it.mean(Fact::TakesEffect(ability)).map(|mean| {
        let often = mean.cases as f64 / it.scouting.outcomes.matches() as f64;
        it.record("takes_effect", "per match", id, often, mean.cases);
        format!("takes effect {} times a match", fixed(often, 2))
    });
    let chosen = it.mean(uses(Spot::Anywhere)).map(|mean| {
        format!(
            "is used in {} of the rounds in which it could be",
            it.quote("uses", "overall", id, mean)
        )
    });
    let deeds = Vec::from_iter(effects.into_iter().chain(chosen)).join(", and ");
    let place = rank.map_or("innate".into(), |rank| format!("on the {}", rank_in_words(rank)));
    let sentences = [format!("{name} ({place}) {deeds}.")].into_iter();
    let sentences = sentences.chain(it.contrasts("uses", id, Spot::all(), uses));
    (!deeds.is_empty()).then(|| Vec::from_iter(sentences).join(" "))
}
