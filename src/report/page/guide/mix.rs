//! Which kind of combat card to play, and when.

use super::subject::{Subject, capitalised};
use crate::base::listed;
use crate::report::page::charts::{Bar, Bars, Heading};
use crate::report::page::document::{Part, lead};
use crate::report::wording::{KINDS, kind_in_words};
use crate::stats::Spot;

/// So many leanings get a sentence.
const MOST_LEANINGS: usize = 4;

/// Gives a sentence such as `Overall, Grave plays attack 41% and block 35%.`
pub(super) fn usual_mix(it: &Subject) -> Option<String> {
    let mut mix = Vec::from_iter(KINDS.into_iter().zip(it.mix(Spot::Anywhere)?));
    mix.retain(|(_, mean)| mean.rate() >= 0.005);
    mix.sort_by_key(|(_, mean)| std::cmp::Reverse(mean.hits));
    let told = mix.into_iter().map(|(kind, mean)| {
        format!("{} {}", kind_in_words(kind), it.quote_mix(Spot::Anywhere, kind, mean))
    });
    Some(format!("Overall, {} plays {}.", it.name(), listed(told)))
}

/// The mix in each situation, at each size of hand and at each level of life.
pub(super) fn chart(it: &Subject) -> Part {
    let bar = |spot| {
        let mix = it.mix(spot)?;
        KINDS.into_iter().zip(mix).for_each(|(kind, mean)| _ = it.quote_mix(spot, kind, mean));
        let label = capitalised(it.when(spot).trim_start_matches("when "));
        Some(Bar { label, values: mix.map(|mean| mean.rate()).into(), note: String::new() })
    };
    let bars = spots().filter_map(bar).collect();
    let title = format!("Combat cards of {}", it.name());
    let heading = Heading::new("mix", title, "Share of combats, by situation, hand size and life");
    Part::Chart(Bars { bars, parts: KINDS.map(kind_in_words).into() }.draw(heading))
}

fn spots() -> impl Iterator<Item = Spot> {
    Spot::situations().chain(Spot::HANDS).chain(Spot::LIVES)
}

pub(super) fn mix(me: &Subject, _: &Subject) -> Vec<Part> {
    let Some(usual) = usual_mix(me) else { return Vec::new() };
    let leanings =
        me.leanings(spots()).into_iter().take(MOST_LEANINGS).map(|(spot, kind, mean, _)| {
            let (when, share) = (capitalised(&me.when(spot)), me.quote_mix(spot, kind, mean));
            format!("{when}, {} rises to {share}.", kind_in_words(kind))
        });
    vec![lead(usual), Part::List(leanings.collect()), chart(me)]
}
