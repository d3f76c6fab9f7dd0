//! What the opponent tends to do, and what beats it.

use yomi_engine::Play;

use super::mix::{chart, usual_mix};
use super::subject::{Subject, capitalised};
use crate::base::{listed, signed};
use crate::report::page::document::{Part, lead, note, paragraph, table};
use crate::report::wording::{class_in_words, kind_in_words};
use crate::stats::{Fact, Mean, Spot, all_plays, class_of};

const MOST_HABITS: usize = 6;
const MOST_CARDS: usize = 6;
const MOST_ANSWERS: usize = 2;
/// A card that gains less life than this is no answer.
const LEAST_GAIN: f64 = 0.5;

fn classes() -> impl Iterator<Item = Play> {
    all_plays().filter(|&play| play == class_of(play))
}

/// The cards of `me` that gain the most life by some `fact`, each of another kind.
fn answers(me: &Subject, against: &str, fact: impl Fn(Play) -> Fact) -> String {
    let mut known = Vec::from_iter(classes().filter_map(|play| Some((play, me.mean(fact(play))?))));
    known.sort_by(|one, other| other.1.life_per_case().total_cmp(&one.1.life_per_case()));
    let mut kinds = Vec::new();
    known.retain(|&(play, mean)| {
        let kind = me.character.printed(play).kind;
        let is_new = !kinds.contains(&kind);
        kinds.push(kind);
        is_new && mean.hits > 0 && mean.life_per_case() >= LEAST_GAIN
    });
    listed(known.into_iter().take(MOST_ANSWERS).map(|(play, mean)| {
        let (card, life) = (class_in_words(me.character, play), mean.life_per_case());
        me.record("gains_life", against, &card, life, mean.cases);
        format!(
            "{card} (wins {}, {} life)",
            me.quote("wins", against, &card, mean),
            signed(life, 1)
        )
    }))
}

pub(super) fn habits(me: &Subject, foe: &Subject) -> Vec<Part> {
    let Some(usual) = usual_mix(foe) else { return Vec::new() };
    let habit = |(spot, kind, mean, _)| {
        let (when, share) = (foe.when(spot), foe.quote_mix(spot, kind, mean));
        let best = answers(me, &when, |play| Fact::Answers(spot, play));
        let answer = if best.is_empty() { best } else { format!(" Best then: {best}.") };
        format!("{}, {} rises to {share}.{answer}", capitalised(&when), kind_in_words(kind))
    };
    let habits = foe.leanings(Spot::readable()).into_iter().take(MOST_HABITS).map(habit);
    let mut parts = vec![lead(usual), Part::List(habits.collect()), chart(foe)];
    parts.extend(cards(me, foe).into_iter().flatten());
    parts.push(note(
        "Life is what the round gains on the opponent, on average, from a hand with at most one Ace. It \
         leaves out the cards that are spent, and a good opponent punishes an answer that comes every \
         time, so only lean towards these.",
    ));
    parts
}

/// The opponent's commonest cards, each with its best answers.
fn cards(me: &Subject, foe: &Subject) -> Option<[Part; 2]> {
    let all = foe.mix(Spot::Anywhere)?[0];
    let played = classes()
        .filter_map(|play| Some((play, Mean { hits: foe.mean(Fact::Plays(play))?.cases, ..all })));
    let mut played = Vec::from_iter(played);
    played.sort_by_key(|(_, mean)| std::cmp::Reverse(mean.hits));
    let row = |&(theirs, mean): &(Play, Mean)| {
        let text = class_in_words(foe.character, theirs);
        let best = answers(me, &format!("against {text}"), |play| Fact::Beats(play, theirs));
        [text.clone(), foe.quote("plays", "overall", &text, mean), best]
    };
    let about = format!(
        "These are the commonest combat cards of {}, with answers for when both are standing.",
        foe.name()
    );
    let rows = played.iter().take(MOST_CARDS).map(row);
    (!played.is_empty())
        .then(|| [paragraph(about), table(["Card", "played", "best answers"], rows)])
}
