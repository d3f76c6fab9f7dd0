//! What was played, and how far the results can be trusted.

use maud::html;

use super::{Part, caution, note};
use crate::base::{Error, counted, distinct, listed, printable, rules_in_words};
use crate::report::page::source::Source;
use crate::report::wording::about_strategies;

pub(in crate::report::page) fn plan(source: &Source) -> Vec<Part> {
    let (plan, manifest) = (source.plan(), &source.results.manifest);
    let strategies = match plan.round_robin {
        true => format!("A round robin of {}", listed(distinct(plan.strategies.concat()))),
        false => listed(plan.strategies.iter().map(|[a, b]| match a == b {
            true => format!("{a} on both sides"),
            false => format!("{a} (A) against {b} (B)"),
        })),
    };
    let rules: Vec<_> = plan.rules.iter().map(|it| rules_in_words(it.rules())).collect();
    let retraining = plan.sweep.as_ref().and_then(|sweep| sweep.retraining());
    let facts = html! {
        dl {
            dt { "Characters" } dd { (source.lineup()) }
            dt { "Strategy" } dd { (printable(&strategies)) }
            dt { "Rules" } dd { (rules.join("; ")) @if plan.position.is_some() { "; from a set position" } }
            dt { "Size" }
            dd {
                (counted(manifest.matches_played, "match")) " in " (counted(source.matchups.len() as u64, "matchup"))
                "; seed " (plan.seed)
            }
            @if let Some(it) = retraining {
                dt { "Retraining" } dd { (counted(it.matches, "match")) " at each point, with " (it.seeds) " seeds" }
            } @else if let Some(matches) = plan.adapt {
                dt { "Adapting" } dd { (counted(matches, "match")) " for each matchup that a policy was not trained on" }
            }
        }
    };
    let mut parts = vec![Part::Html(facts)];
    parts.extend(about_strategies(plan.strategies.iter().flatten()).map(note));
    parts.extend(
        manifest.partial.then(|| caution("This run was stopped early. Its command resumes it")),
    );
    parts
        .extend(plan.shard.map(|shard| caution(&format!("This is only shard {shard} of the run"))));
    parts.extend(manifest.warnings.iter().map(|warning| caution(warning)));
    parts
}

pub(super) fn limits(source: &Source) -> Result<Vec<Part>, Error> {
    let plan = source.plan();
    let in_doubt: Vec<_> = plan.characters.iter().filter(|it| !it.unconfirmed.is_empty()).collect();
    let retraining = plan.sweep.as_ref().map(|sweep| sweep.retraining().is_some());
    Ok(vec![Part::Html(html! {
        p {
            "Each 95% interval covers the luck of the cards"
            @if retraining == Some(true) { " and, in the sweep, that of retraining" }
            ". More matches would narrow it, but would not touch the rest:"
        }
        ul {
            li {
                b { "The players. " } "These are the results of "
                (printable(&listed(distinct(plan.strategies.concat())))) ", not of people or of perfect "
                "play. A character that a strategy plays badly looks weak."
            }
            @if plan.adapt.is_some() && retraining != Some(true) {
                li {
                    b { "Adapting. " } "The players had a short training on each new matchup, which has luck "
                    "of its own. Another seed may move such a win rate by a point or two."
                }
            } @else if retraining == Some(false) {
                li {
                    b { "Adapting to a patch. " } "The players were not retrained, so they treat a changed "
                    "character much as they did the old one."
                }
            }
            li { b { "The rulings. " } "Where the published rules are silent, the simulator has rulings of its own." }
            @if !in_doubt.is_empty() {
                li {
                    b { "The cards. " } "Characters marked † have values on which the sources disagree or are silent."
                    details {
                        summary { "Which values" }
                        ul {
                            @for fighter in in_doubt {
                                li { (source.name(&fighter.label)) ": " (printable(&fighter.unconfirmed.join("; "))) }
                            }
                        }
                    }
                }
            }
        }
    })])
}
