//! Which cards to hold, which to trade for Aces, and how they are put together.

use yomi_engine::{Card, CardSet, Face, Play, Rank};

use super::subject::{LEAST_CASES, Subject};
use crate::base::{distinct, fixed, listed, whole_percent};
use crate::report::page::charts::{Dot, Dots, Heading, Unit};
use crate::report::page::document::{Part, lead, note, paragraph, table};
use crate::report::wording::{NOTATION, rank_in_words};
use crate::stats::{Fact, Spot, Worth, Worths};

/// A worth is a small difference, so it takes more cases than a share does.
const LEAST_DRAWS: u64 = 10 * LEAST_CASES;
const MOST_LINES: usize = 8;

/// Gives text such as `7 (attack, throw, Some Ability)`.
fn card_in_words(it: &Subject, rank: Rank) -> String {
    let card = CardSet::of_rank(rank).first().unwrap_or(Card::JOKERS[0]);
    let faces = Face::BOTH.map(|face| {
        let play = Play::new(card, face);
        it.character.move_name(play).unwrap_or(it.character.printed(play).kind.name())
    });
    let abilities = it.character.abilities().filter(|&(_, own)| own == Some(rank));
    let words =
        faces.into_iter().chain(abilities.map(|(ability, _)| it.character.name_of(ability)));
    if card.is_joker() {
        "Joker".into()
    } else {
        format!("{} ({})", rank_in_words(rank), distinct(words).join(", "))
    }
}

pub(super) fn worths(me: &Subject, _: &Subject) -> Vec<Part> {
    let all = Worths::ranks().map(|rank| (rank, me.scouting.worths[me.seat].of(rank)));
    let mut all = Vec::from_iter(all.filter(|(_, [any, ..])| any.draws >= LEAST_DRAWS));
    all.sort_by(|one, other| other.1[0].spread()[0].total_cmp(&one.1[0].spread()[0]));
    if all.is_empty() {
        return Vec::new();
    }
    let points = |rank: Rank, which: &str, worth: Worth| match worth.draws >= LEAST_DRAWS {
        true => {
            me.record("worth", which, &rank.to_string(), worth.spread()[0], worth.draws);
            Unit::Points.write(worth.spread()[0], 1)
        }
        false => "rare".into(),
    };
    let told = |(rank, [any, ..]): &(Rank, [Worth; 3])| {
        format!("{} ({})", rank_in_words(*rank), points(*rank, "any", *any))
    };
    let best = listed(all.iter().filter(|it| it.1[0].spread()[1] > 0.0).take(3).map(told));
    let worst = listed(all.iter().rev().filter(|it| it.1[0].spread()[2] < 0.0).take(3).map(told));
    let sentences = [
        (!best.is_empty()).then(|| format!("In points of win rate, the best to draw: {best}.")),
        (!worst.is_empty()).then(|| format!("The least useful: {worst}.")),
    ];
    let dot = |&(rank, [any, first, further]): &(Rank, [Worth; 3])| {
        points(rank, "any", any);
        let notes = vec![points(rank, "first", first), points(rank, "further", further)];
        Dot { label: card_in_words(me, rank), values: any.spread(), notes }
    };
    let (dots, columns) = (all.iter().map(dot).collect(), vec!["worth", "first copy", "further"]);
    let about = "Points of win rate from drawing it in place of another card of the deck";
    let heading = Heading::new("worth", format!("What each card is worth to {}", me.name()), about);
    let summary = Vec::from_iter(sentences.into_iter().flatten()).join(" ");
    let chart = Part::Chart(Dots { dots, unit: Unit::Points, origin: 0.0, columns }.draw(heading));
    (!summary.is_empty()).then(|| lead(summary)).into_iter().chain([chart]).collect()
}

pub(super) fn power_ups(me: &Subject, _: &Subject) -> Vec<Part> {
    let Some(usual) = me.mean(Fact::PowersUp(Spot::Anywhere)) else { return Vec::new() };
    let share = me.quote("powers_up", "overall", "", usual);
    let spots = Spot::HANDS.into_iter().chain((0..=3).map(Spot::Aces)).chain(Spot::LIVES);
    let trades = Rank::PRINTED.into_iter().filter_map(|it| Some((it, me.mean(Fact::Trades(it))?)));
    let mut trades = Vec::from_iter(trades);
    trades.sort_by(|one, other| other.1.rate().total_cmp(&one.1.rate()));
    let (traded, kept): (Vec<_>, _) = trades.into_iter().partition(|it| it.1.rate() >= 0.02);
    let told = traded.iter().map(|&(rank, mean)| {
        format!(
            "{} ({})",
            rank_in_words(rank),
            me.quote("trades", "overall", &rank.to_string(), mean)
        )
    });
    let mut lines = me.contrasts("powers_up", "", spots, Fact::PowersUp);
    lines.extend((!traded.is_empty()).then(|| {
        format!(
            "How often a set is traded, in a round that ends with it in hand: {}.",
            listed(told)
        )
    }));
    kept.iter()
        .for_each(|&(rank, mean)| _ = me.quote("trades", "overall", &rank.to_string(), mean));
    let kept = listed(kept.iter().map(|it| rank_in_words(it.0)));
    lines.extend(
        (!kept.is_empty())
            .then(|| format!("Traded under {} of the time: {kept}.", whole_percent(0.02))),
    );
    let summary =
        format!("With a pair or more in hand, {} powers up in {share} of rounds.", me.name());
    vec![lead(summary), Part::List(lines)]
}

pub(super) fn combos(me: &Subject, foe: &Subject) -> Vec<Part> {
    let mut parts = Vec::new();
    for it in [me, foe] {
        let (matches, lines) =
            (it.scouting.outcomes.matches(), it.scouting.lines[it.seat].commonest());
        let row = |(line, count, damage): (&str, u64, f64)| {
            let often = count as f64 / matches as f64;
            it.record("line", "per match", line, often, count);
            it.record("line", "mean damage", line, damage, count);
            [line.into(), fixed(often, 2), fixed(damage, 1)]
        };
        let known = lines.into_iter().filter(|line| line.1 >= LEAST_CASES);
        let biggest = known.clone().max_by(|one, other| one.2.total_cmp(&other.2));
        let Some([line, _, damage]) = biggest.map(row) else { continue };
        let name = it.name();
        parts.push(paragraph(format!("These are the commonest lines of {name}. The heaviest that comes up regularly is {line}, for {damage} on average.")));
        parts.push(table(["Line", "per match", "mean damage"], known.take(MOST_LINES).map(row)));
    }
    let about =
        format!("{NOTATION} The mean damage counts the times that a Joker rewinds the combo.");
    parts.extend((!parts.is_empty()).then(|| note(about)));
    parts
}
