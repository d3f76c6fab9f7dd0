//! Who plays whom: characters, the patches on them, and their labels in results.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use yomi_engine::{Character, Matchup, Position, PositionFile, Rules, Seat, nearest};

use crate::Error;
use crate::words::first_repeat;

/// How many characters one side of a run may have.
pub const MAX_CHARACTERS: usize = 64;

/// A character as it enters a run, with a label that tells a variant from its original.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fighter {
    label: String,
    character: Arc<Character>,
}

impl Fighter {
    pub(crate) fn new(label: String, character: Character) -> Fighter {
        Fighter { label, character: Arc::new(character) }
    }

    /// Its name in results: the id, then in brackets whatever makes it a variant, as in
    /// `jaina[life=90]`.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The character, patches included.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// The character's name, with the label's brackets: `Jaina[life=90]`.
    pub fn name(&self) -> String {
        let variant = self.label.find('[').map_or("", |start| &self.label[start..]);
        format!("{}{variant}", self.character.name())
    }

    /// This fighter with `patch` applied, whichever character or side the patch names.
    ///
    /// # Errors
    /// If the patch's path or value does not suit the character.
    pub fn patched(&self, patch: &Patch) -> Result<Fighter, Error> {
        let character = self.character.patch(&patch.path, &patch.value)?;
        Ok(Fighter::new(self.noting(&format!("{}={}", patch.path, patch.value)), character))
    }

    fn noting(&self, note: &str) -> String {
        match self.label.strip_suffix(']') {
            Some(open) => format!("{open};{note}]"),
            None => format!("{}[{note}]", self.label),
        }
    }
}

/// The id that a [label](Fighter::label) starts with. A variant gets the deals of its original.
pub(crate) fn id_in(label: &str) -> &str {
    label.split('[').next().unwrap_or(label)
}

/// A change to one value, written `jaina.life=90`, or `a.life=90` for whoever plays side A.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    target: String,
    path: String,
    value: String,
}

impl Patch {
    pub(super) fn new(target: &str, path: &str, value: &str) -> Patch {
        Patch { target: target.to_lowercase(), path: path.into(), value: value.into() }
    }

    /// What it changes, such as `jaina.life`.
    pub(crate) fn key(&self) -> String {
        format!("{}.{}", self.target, self.path)
    }

    pub(crate) fn value(&self) -> &str {
        &self.value
    }

    pub(super) fn with_value(&self, value: String) -> Patch {
        Patch { value, ..self.clone() }
    }

    /// The error for a sweep of this patch, which changes neither of `pairing`.
    pub(super) fn missing_from(&self, pairing: &[Fighter; 2]) -> Error {
        let [a, b] = pairing.each_ref().map(|fighter| fighter.character().id());
        let fix = match nearest(&self.target, [a, b]) {
            Some(id) => format!("did you mean `{id}`?"),
            None => "vary a character that is in every matchup, or `a` or `b` for a side".into(),
        };
        Error::input(format!("`{self}`: `{}` is not in {a} against {b}; {fix}", self.target))
    }

    /// Whether this changes the character `id` when it plays `side`: 0 for A, 1 for B.
    pub fn applies_to(&self, id: &str, side: usize) -> bool {
        self.side().map_or(self.target == id, |own| own == side)
    }

    fn side(&self) -> Option<usize> {
        ["a", "b"].iter().position(|&side| side == self.target)
    }
}

impl fmt::Display for Patch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}={}", self.target, self.path, self.value)
    }
}

impl FromStr for Patch {
    type Err = Error;

    fn from_str(text: &str) -> Result<Patch, Error> {
        let parts = text.split_once('=').and_then(|(path, value)| {
            let (target, path) = path.split_once('.')?;
            Some([target, path, value].map(str::trim))
        });
        match parts.filter(|parts| !parts.contains(&"")) {
            Some([target, path, value]) => Ok(Patch::new(target, path, value)),
            None => Err(Error::input(format!(
                "`{text}` is not a patch; write a character or a side, a path and a value, like \
                 jaina.life=90 or a.life=90"
            ))),
        }
    }
}

/// Finds characters by id or by file. `all` stands for the built-in roster.
///
/// # Errors
/// An unknown name, a bad file, or more than [`MAX_CHARACTERS`].
pub fn find_characters(names: &[impl AsRef<str>]) -> Result<Vec<Character>, Error> {
    find_characters_in(names, Path::new(""))
}

/// The same, with the paths of files taken from `folder`.
pub(crate) fn find_characters_in(
    names: &[impl AsRef<str>],
    folder: &Path,
) -> Result<Vec<Character>, Error> {
    let names: Vec<&str> = (names.iter().map(|name| name.as_ref().trim()))
        .flat_map(|name| match name.eq_ignore_ascii_case("all") {
            true => Character::BUILTIN_IDS.to_vec(),
            false => vec![name],
        })
        .collect();
    if names.len() > MAX_CHARACTERS {
        return Err(too_many(names.len()));
    }
    names.into_iter().map(|name| Ok(Character::find_in(name, folder)?)).collect()
}

/// The pairings of a run, in order, each as side A and side B.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup(pub(crate) Vec<[Fighter; 2]>);

impl Lineup {
    /// Each of `a` on side A against each of `b` on side B.
    ///
    /// # Errors
    /// An empty side, a character listed twice on one side, or a patch that fits nobody.
    pub fn versus(a: &[Character], b: &[Character], patches: &[Patch]) -> Result<Lineup, Error> {
        Lineup::of([a, b], patches, |_, _| true)
    }

    /// Every pair of `characters`, mirrors included. Each pair is played both ways round if
    /// `strategies_differ` or a patch names a side, and otherwise once.
    ///
    /// # Errors
    /// As for [`Lineup::versus`].
    pub fn matrix(
        characters: &[Character],
        patches: &[Patch],
        strategies_differ: bool,
    ) -> Result<Lineup, Error> {
        let both_ways = strategies_differ || patches.iter().any(|patch| patch.side().is_some());
        Lineup::of([characters; 2], patches, |a, b| both_ways || a <= b)
    }

    /// Each of `characters` against the next, and the last against the first, so that each is on
    /// both sides once.
    ///
    /// # Errors
    /// As for [`Lineup::versus`].
    pub fn ring(characters: &[Character], patches: &[Patch]) -> Result<Lineup, Error> {
        Lineup::of([characters; 2], patches, |a, b| (a + 1) % characters.len() == b)
    }

    /// The position in `file`, for `matchups`.
    ///
    /// # Errors
    /// If there are several, or the one cannot be played from there.
    pub fn position(matchups: &[Matchup], file: &PositionFile) -> Result<Position, Error> {
        let [matchup] = matchups else {
            let [a, b] = file.characters();
            return Err(Error::input(format!(
                "a position is for one matchup; name just `{a}` against `{b}`"
            )));
        };
        Ok(file.position(matchup)?)
    }

    /// Whether it has each of its pairings both ways round.
    pub(crate) fn is_symmetric(&self) -> bool {
        let labels: HashSet<_> =
            self.0.iter().map(|it| it.each_ref().map(Fighter::label)).collect();
        labels.iter().all(|&[a, b]| labels.contains(&[b, a]))
    }

    /// Who plays `seat`, if that is always the same.
    pub(crate) fn only_fighter(&self, seat: Seat) -> Option<&Fighter> {
        let first = &self.0.first()?[seat];
        self.0.iter().all(|pairing| pairing[seat].label == first.label).then_some(first)
    }

    /// The pairings.
    pub fn pairings(&self) -> &[[Fighter; 2]] {
        &self.0
    }

    /// The pairings, ready to be played under `rules`.
    pub fn matchups(&self, rules: Rules) -> Vec<Matchup> {
        self.0.iter().map(|pairing| matchup(pairing, rules)).collect()
    }

    pub(crate) fn check_side(side: &[Character]) -> Result<(), Error> {
        if side.is_empty() {
            return Err(Error::input("there are no characters; name at least one"));
        }
        if side.len() > MAX_CHARACTERS {
            return Err(too_many(side.len()));
        }
        match first_repeat(side) {
            Some(it) => Err(Error::input(format!("`{}` is listed twice; list it once", it.id()))),
            None => Ok(()),
        }
    }

    fn of(
        sides: [&[Character]; 2],
        patches: &[Patch],
        meets: impl Fn(usize, usize) -> bool,
    ) -> Result<Lineup, Error> {
        let everyone = sides.concat();
        patches.iter().try_for_each(|patch| check_target(patch, &everyone))?;
        let enter = |side: usize| -> Result<Vec<Fighter>, Error> {
            Lineup::check_side(sides[side])?;
            let patched = |character: &Character| {
                (patches.iter().filter(|patch| patch.applies_to(character.id(), side)))
                    .try_fold(labelled(character, &everyone), |fighter, it| fighter.patched(it))
            };
            sides[side].iter().map(patched).collect()
        };
        let (a, b) = (enter(0)?, enter(1)?);
        let pairs = (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j)));
        let pairs = pairs.filter(|&(i, j)| meets(i, j));
        Ok(Lineup(pairs.map(|(i, j)| [a[i].clone(), b[j].clone()]).collect()))
    }
}

pub(crate) fn matchup([a, b]: &[Fighter; 2], rules: Rules) -> Matchup {
    Matchup::new(a.character().clone(), b.character().clone(), rules)
}

/// A file that shares its id with a different character is marked by its hash, not by its path,
/// which would differ from one machine to the next.
fn labelled(character: &Character, everyone: &[Character]) -> Fighter {
    let id = character.id();
    let clashes = match Character::builtin(id) {
        Ok(original) => original != *character,
        Err(_) => everyone.iter().any(|other| other.id() == id && other != character),
    };
    let mut fighter = Fighter::new(id.into(), character.clone());
    if clashes {
        fighter.label = fighter.noting(&format!("file {}", &character.digest()[..8]));
    }
    fighter
}

fn check_target(patch: &Patch, everyone: &[Character]) -> Result<(), Error> {
    let Patch { target, path, value } = patch;
    if patch.side().is_some() || everyone.iter().any(|character| character.id() == target) {
        return Ok(());
    }
    let fix = match nearest(target, everyone.iter().map(Character::id)) {
        Some(id) => format!("did you mean `{id}`?"),
        None => "start with the id of a character that plays, or with `a` or `b` for a side".into(),
    };
    Err(Error::input(format!("`{target}.{path}={value}`: `{target}` is not in this run; {fix}")))
}

fn too_many(count: usize) -> Error {
    Error::input(format!("{count} characters; a run takes {MAX_CHARACTERS} at most"))
}
