//! The faces of a character that are counted as one.

use yomi_engine::{CardSet, Character, Face, Play};

pub(crate) fn all_plays() -> impl Iterator<Item = Play> + Clone {
    Face::BOTH.into_iter().flat_map(|face| CardSet::ALL.iter().map(move |it| Play::new(it, face)))
}

/// The plays of each rank that have the same thing printed on them, in order of rank.
pub(crate) fn distinct_faces(character: &Character) -> Vec<Vec<Play>> {
    let print = |play: Play| (play.rank(), character.move_name(play), character.printed(play));
    let mut faces = Vec::<Vec<Play>>::new();
    for play in all_plays() {
        match faces.iter_mut().find(|plays| print(plays[0]) == print(play)) {
            Some(plays) => plays.push(play),
            None => faces.push(vec![play]),
        }
    }
    faces.sort_by_key(|plays| plays[0].rank());
    faces
}
