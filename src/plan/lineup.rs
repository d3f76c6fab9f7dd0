//! Who plays whom: characters, patched, and their labels in results.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use yomi_engine::{Character, Matchup, Position, PositionFile, Rules, Seat};

use super::Patch;
use super::patch::check_target;
use crate::base::{Error, distinct, first_repeat, pairs_of};

/// How many characters one side of a run may have.
pub(crate) const MAX_CHARACTERS: usize = 64;

/// A character as it enters a run, with a label that tells a variant from its original.
#[doc(alias("labelled_character", "variant"))]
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
    pub(crate) fn patched(&self, patch: &Patch) -> Result<Fighter, Error> {
        Ok(Fighter::new(self.noting(&patch.change()), patch.applied_to(&self.character)?))
    }

    /// The patches that it has had, as its label notes them.
    pub(crate) fn patches(&self) -> impl Iterator<Item = Patch> {
        let notes = self.label.split_once('[').and_then(|it| it.1.strip_suffix(']'));
        let patch = |note: &str| format!("{}.{note}", self.character.id()).parse().ok();
        notes.into_iter().flat_map(|it| it.split(';')).filter_map(patch)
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

/// Finds characters as [`Character::find`] does. `all` stands for the built-in roster.
///
/// # Errors
/// An unknown name, a bad file, or more than 64.
pub fn find_characters(names: &[impl AsRef<str>]) -> Result<Vec<Character>, Error> {
    find_characters_in(names, Path::new(""))
}

/// Finds characters as [`find_characters`] does, with the paths of files taken from `folder`.
pub(crate) fn find_characters_in(
    names: &[impl AsRef<str>],
    folder: &Path,
) -> Result<Vec<Character>, Error> {
    let names: Vec<&str> = (names.iter().map(|name| name.as_ref().trim()))
        // A list may end in a comma.
        .filter(|name| !name.is_empty() || names.len() == 1)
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

    /// Each of `a` against the one at its place in `b`.
    pub(crate) fn zipped(
        a: &[Character],
        b: &[Character],
        patches: &[Patch],
    ) -> Result<Lineup, Error> {
        if a.len() != b.len() {
            return Err(Error::input("a pairing is two characters; name one for each side"));
        }
        let [own, others] = [a, b].map(|side| distinct(side.iter().cloned()));
        let all = Lineup::versus(&own, &others, patches)?;
        let place = |side: &[Character], one| side.iter().take_while(|&it| it != one).count();
        let pairing = |(a, b)| all.0[place(&own, a) * others.len() + place(&others, b)].clone();
        let pairings = Vec::from_iter(a.iter().zip(b).map(pairing));
        match first_repeat(&pairings) {
            Some(_) => Err(Error::input("a pairing is listed twice; list it once")),
            None => Ok(Lineup(pairings)),
        }
    }

    /// The one pairing that a position `file` names. Its characters may be among the `custom` ones.
    ///
    /// # Errors
    /// As for [`PositionFile::cast`] and [`Lineup::versus`].
    pub fn of_position(
        file: &PositionFile,
        custom: &[Character],
        patches: &[Patch],
    ) -> Result<Lineup, Error> {
        let [a, b] = file.cast(custom)?;
        Lineup::versus(&[a], &[b], patches)
    }

    /// Each of `fighters` against each later one.
    pub(crate) fn pairs(fighters: &[Fighter]) -> Lineup {
        Lineup(pairs_of(fighters.len()).map(|pair| pair.map(|it| fighters[it].clone())).collect())
    }

    /// The position in `file`, for `matchups`.
    ///
    /// # Errors
    /// If there are several, or the one cannot be played from there.
    pub(crate) fn position(matchups: &[Matchup], file: &PositionFile) -> Result<Position, Error> {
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
        let patches: Vec<_> =
            patches.iter().map(|patch| patch.aimed(&everyone)).collect::<Result<_, _>>()?;
        patches.iter().try_for_each(|patch| check_target(patch, &everyone))?;
        let enter = |side: Seat| -> Result<Vec<Fighter>, Error> {
            Lineup::check_side(sides[side])?;
            let patched = |character: &Character| {
                (patches.iter().filter(|patch| patch.applies_to(character.id(), side)))
                    .try_fold(labelled(character, &everyone), |fighter, it| fighter.patched(it))
            };
            sides[side].iter().map(patched).collect()
        };
        let (a, b) = (enter(Seat::A)?, enter(Seat::B)?);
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

fn too_many(count: usize) -> Error {
    Error::input(format!("{count} characters; a run takes {MAX_CHARACTERS} at most"))
}
