//! The two faces of a rank, and the ways to point at one of them.

use yomi_source::SourceError;
use yomi_source::internal::{Node, Result, Value, nearest, quoted, same_word};

use super::face::{self, Printed};
use crate::cards::{Face, Rank};
use crate::model::Kind;

/// Stands for a second face that is like the first.
pub(super) const SAME: &str = "same";

#[derive(Clone, Debug)]
pub(super) struct FacePair(pub(super) [Printed; 2]);

impl FacePair {
    /// Both faces anew, from a list of two.
    pub(super) fn read(rank: Rank, node: &Node) -> Result<FacePair> {
        let Value::List(items) = &node.value else {
            return Err(node.unfit("write a list of two faces, like [{ kind = ... }, \"same\"]"));
        };
        let [first, second] = &items[..] else {
            let faces = if items.len() == 1 { "face" } else { "faces" };
            return Err(node.error(
                format!("the {rank} has {} {faces}", items.len()),
                "give it exactly two, with \"same\" as the second if they are alike",
            ));
        };
        let first = Printed::read(rank, first)?;
        let second =
            if second.is_any(&[SAME]) { first.clone() } else { Printed::read(rank, second)? };
        Ok(FacePair([first, second]))
    }

    pub(super) fn get(&self, face: Face) -> &Printed {
        &self.0[face as usize]
    }

    pub(super) fn are_alike(&self) -> bool {
        self.0[0] == self.0[1]
    }

    /// Applies a table of changes such as `{ damage = 7 }` or `{ throw = { speed = 7.0 } }`.
    pub(super) fn change(&mut self, table: &Node) -> Result<()> {
        // Faces are picked as they were, so that the order of the keys does not matter.
        let before = self.clone();
        let key_of = |entry: &Node| face::KEYS.into_iter().find(|key| same_word(key, &entry.key));
        let (values, picks): (Vec<_>, Vec<_>) =
            table.entries()?.iter().cloned().partition(|entry| key_of(entry).is_some());
        if let Some(first) = values.first() {
            let keys: Vec<_> = values.iter().filter_map(key_of).collect();
            let faces = before.having(&keys).map_err(|error| error.on_line(first.line))?;
            let values = Node { value: Value::Table(values), ..table.clone() };
            faces.iter().try_for_each(|&face| self.0[face as usize].change(&values))?;
        }
        for pick in &picks {
            let faces = before.pick(&pick.key, &face::KEYS).map_err(|e| e.on_line(pick.line))?;
            for face in faces {
                let printed = &mut self.0[face as usize];
                match pick.value {
                    Value::Table(_) => printed.change(pick)?,
                    _ => *printed = Printed::read(printed.rank, pick)?,
                }
            }
        }
        Ok(())
    }

    /// The faces meant by a change to `keys` that names no face.
    fn having(&self, keys: &[&str]) -> Result<Vec<Face>> {
        let faces = self.matching(|face| keys.iter().all(|key| face::has_key(face.kind(), key)));
        if faces.is_empty() && !keys.contains(&"kind") {
            let cause = format!("no face of the {} has `{}`", self.rank(), keys.join("` and `"));
            return Err(SourceError::new(cause, "choose another rank, or change a face's kind"));
        }
        self.unambiguous(if faces.is_empty() { Face::BOTH.to_vec() } else { faces })
    }

    /// The faces that `word` names: by number, by kind, by name, or `both`.
    /// `other_keys` could have stood in its place, and are suggested too.
    pub(super) fn pick(&self, word: &str, other_keys: &[&str]) -> Result<Vec<Face>> {
        match word {
            "1" | "1.0" => return Ok(vec![Face::First]),
            "2" | "2.0" => return Ok(vec![Face::Second]),
            _ if same_word(word, "both") => return Ok(Face::BOTH.to_vec()),
            _ => {}
        }
        let mut faces = self.matching(|face| same_word(word, face.kind().name()));
        if faces.is_empty() {
            faces = self.matching(|face| face.name.as_ref().is_some_and(|n| same_word(word, n)));
        }
        if !faces.is_empty() {
            return self.unambiguous(faces);
        }
        let handles = Face::BOTH.map(|face| self.handle(face));
        let kinds = self.0.iter().map(|face| face.kind().name());
        let names: Vec<_> =
            self.0.iter().filter_map(|face| face.name.as_deref().map(slug)).collect();
        let known = kinds.chain(names.iter().map(String::as_str)).chain(other_keys.iter().copied());
        let is_kind = Kind::MOVES.iter().any(|kind| same_word(word, kind.name()));
        let fix = match nearest(word, known).filter(|_| !is_kind) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("its faces are `{}` and `{}`", handles[0], handles[1]),
        };
        let what = if other_keys.is_empty() || is_kind { "face" } else { "face or value" };
        Err(SourceError::new(format!("the {} has no {what} {}", self.rank(), quoted(word)), fix))
    }

    fn matching(&self, test: impl Fn(&Printed) -> bool) -> Vec<Face> {
        Face::BOTH.into_iter().filter(|&face| test(self.get(face))).collect()
    }

    fn unambiguous(&self, faces: Vec<Face>) -> Result<Vec<Face>> {
        if faces.len() < 2 || self.are_alike() {
            return Ok(faces);
        }
        let [first, second] = Face::BOTH.map(|face| self.handle(face));
        Err(SourceError::new(
            format!("the {} has two different faces that this could mean", self.rank()),
            format!("name one with `{first}` or `{second}`, or write `both`"),
        ))
    }

    /// The plainest word that picks `face` alone.
    pub(super) fn handle(&self, face: Face) -> String {
        let (printed, other) = (self.get(face), &self.0[1 - face as usize]);
        let reserved = ["1", "2", "both", printed.kind().name()].into_iter().chain(face::KEYS);
        let mut taken = reserved.chain(other.name.as_deref());
        match printed.name.as_deref().map(slug) {
            _ if printed.kind() != other.kind() => printed.kind().name().to_owned(),
            Some(slug)
                if slug.is_ascii()
                    && !slug.is_empty()
                    && !taken.any(|word| same_word(word, &slug)) =>
            {
                slug
            }
            _ => (face as u8 + 1).to_string(),
        }
    }

    fn rank(&self) -> Rank {
        self.0[0].rank
    }
}

/// `Mistress's Command` as `mistresss_command`.
fn slug(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}
