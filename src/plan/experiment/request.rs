//! The keys of an experiment that decide its plan.

use std::path::Path;

use yomi_engine::{Character, PositionFile, Ruleset, Timeout};
use yomi_source::SourceError;
use yomi_source::internal::{Fields, Node, Result as Read, Value, relayed};
use yomi_strategies::Spec;

use super::keys::{Blame, assignments, count, either, path, with_slashes, word, words};
use super::sweeps::{retraining, variations};
use super::{Exec, study};
use crate::base::matches_for_precision;
use crate::plan::lineup::{Lineup, find_characters_in};
use crate::plan::request::{Cast, Field, Refusal, Request};
use crate::plan::{ADAPTING_MATCHES, PatchFile, Study};

/// The node of each field of a request, to lay a refusal at its line.
#[derive(Default)]
pub(super) struct Places(Vec<(Field, Node)>);

impl Places {
    /// Notes where `field` is written, if it is.
    pub(super) fn note<'n>(&mut self, field: Field, node: Option<&'n Node>) -> Option<&'n Node> {
        self.0.extend(node.map(|node| (field, node.clone())));
        node
    }

    /// A field that the file does not write is laid at its `top`.
    pub(super) fn blame(&self, Refusal { field, error }: Refusal, top: &Node) -> SourceError {
        let node = self.0.iter().find(|it| it.0 == field).map_or(top, |it| &it.1);
        relayed(error).on_line(node.line)
    }
}

/// The request in the `fields` of the file's `top` table, whose paths start from `folder`.
pub(super) fn read(
    top: &Node,
    fields: &Fields,
    folder: &Path,
    exec: Exec,
) -> Read<(Request, Places)> {
    let mut places = Places::default();
    let first_of = |keys: &[&str]| keys.iter().find_map(|key| fields.get(key));
    let specs = |key| fields.get(key).map(|node| strategies(node, folder, exec)).transpose();
    either(fields, "round_robin", &["strategy", "vs"])?;
    places.note(Field::Strategies, first_of(&["round_robin", "vs", "strategy"]));
    let (strategies, vs, round_robin) = (specs("strategy")?, specs("vs")?, specs("round_robin")?);
    let mut request =
        Request { strategies, vs, round_robin, ..Request::new(cast(top, fields, folder)?) };
    if study::is_asked(fields)? {
        request.matches = Study::MATCHES;
        request.strategies.get_or_insert(vec!["cfr".parse().blame(top)?]);
    }

    if let Some(node) = places.note(Field::PatchFile, fields.get("patch")) {
        let paths = node.items().iter().map(|it| path(it, folder)).collect::<Read<Vec<_>>>()?;
        request.patch_file = PatchFile::load_all(&paths).blame(node)?;
    }
    let patches = fields.get("patches").map(assignments).transpose()?.unwrap_or_default();
    for (place, node) in patches.iter().enumerate() {
        places.note(Field::Patch(place), Some(node));
        request.patches.push(word(node)?.parse().blame(node)?);
    }
    either(fields, "matches", &["precision"])?;
    if let Some(node) = places.note(Field::Matches, fields.get("matches")) {
        request.matches = count(node)?;
    }
    if let Some(node) = places.note(Field::Matches, fields.get("precision")) {
        request.matches = matches_for_precision(word(node)?).blame(node)?;
    }
    places.note(Field::Rules, first_of(&["rules", "timeout"]));
    request.timeouts = choices(fields.get("timeout"), Timeout::ALL, Timeout::id)?;
    request.rulesets =
        choices(fields.get("rules"), Ruleset::ALL, Ruleset::id)?.unwrap_or(request.rulesets);
    if let Some(node) = places.note(Field::Position, fields.get("from")) {
        request.position = Some(PositionFile::load(path(node, folder)?).blame(node)?);
    }
    if let Some(node) = places.note(Field::Adapting, fields.get("adapt")) {
        request.adapting = adapting(node)?;
    }
    request.sweep = variations(fields, &mut places)?;
    if let Some(node) = places.note(Field::Retraining, fields.get("retrain")) {
        request.retraining = retraining(node)?;
    }
    Ok((request, places))
}

/// Reads the items of `all` that `node` names, if there is such a node.
fn choices<T: Copy>(
    node: Option<&Node>,
    all: &[T],
    id: fn(T) -> &'static str,
) -> Read<Option<Vec<T>>> {
    node.map(|node| words(node)?.iter().map(|it| it.choice(all, id)).collect()).transpose()
}

/// `adapt` is true, false, or a table with the number of matches.
fn adapting(node: &Node) -> Read<Option<u64>> {
    if !matches!(node.value, Value::Table(_)) {
        return Ok(node.flag()?.then_some(ADAPTING_MATCHES));
    }
    node.fields(&["matches"])?.get("matches").map_or(Ok(ADAPTING_MATCHES), count).map(Some)
}

fn strategies(node: &Node, folder: &Path, exec: Exec) -> Read<Vec<Spec>> {
    let spec = |node: &Node| match word(node)? {
        text if !Spec::names_a_program(text) => {
            Spec::find_in(&with_slashes(node)?, folder).blame(node)
        }
        text if exec == Exec::Allowed => Spec::find_in(text, folder).blame(node),
        text => Err(node.error(
            format!("{} starts a program", yomi_source::internal::quoted(text)),
            "if you trust the file, add --allow-exec",
        )),
    };
    // A command's commas are its own.
    match node.word().is_some_and(Spec::names_a_program) {
        true => Ok(vec![spec(node)?]),
        false => words(node)?.iter().map(spec).collect(),
    }
}

fn cast(top: &Node, fields: &Fields, folder: &Path) -> Read<Cast> {
    let characters = |node: &Node| -> Read<Vec<Character>> {
        let mut all = Vec::new();
        for name in words(node)? {
            all.extend(find_characters_in(&[with_slashes(&name)?], folder).blame(&name)?);
            Lineup::check_side(&all).blame(&name)?;
        }
        Lineup::check_side(&all).blame(node).map(|()| all)
    };
    either(fields, "characters", &["a", "b"])?;
    match ["characters", "a", "b"].map(|key| fields.get(key)) {
        [Some(all), ..] => Ok(Cast::Matrix(characters(all)?)),
        [_, Some(a), Some(b)] => Ok(Cast::Versus(characters(a)?, characters(b)?)),
        [_, Some(a), None] if study::asked(fields, "rate")?.is_some() => {
            Ok(Cast::Versus(characters(a)?, find_characters_in(&["all"], folder).blame(top)?))
        }
        [_, Some(one), None] | [_, None, Some(one)] => {
            Err(one.error("only one side is named", "give both `a` and `b`"))
        }
        _ => {
            let fix = "add `characters = \"all\"` for every pair, or `a` and `b` for the two sides";
            Err(top.error("the experiment names no characters", fix))
        }
    }
}
