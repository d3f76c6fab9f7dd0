//! Small changes to a character, one for each of its numbers and abilities.

use super::face::{Printed, SUITS};
use crate::cards::{Face, Rank};
use crate::character::Character;
use crate::model::{Kind, Move};

/// One life is too little to show.
const LIFE_STEP: i32 = 5;

/// A small change, as [`Character::patch`] takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nudge {
    /// It is text such as `K.damage`.
    pub path: String,
    /// The character's own value.
    pub was: String,
    /// The value to try.
    pub value: String,
}

/// A value of a character, which may differ by suit.
struct Tunable {
    path: String,
    values: Vec<i32>,
    step: i32,
    is_tenths: bool,
}

impl Tunable {
    fn whole(path: String, value: impl Into<i32>) -> Tunable {
        Tunable { path, values: vec![value.into()], step: 1, is_tenths: false }
    }

    fn in_tenths_if(self, is_tenths: bool) -> Tunable {
        Tunable { step: if is_tenths { 10 } else { self.step }, is_tenths, ..self }
    }

    fn text(&self, steps: i32) -> String {
        let text = |value: &i32| match value + steps * self.step {
            tenths if self.is_tenths => format!("{:.1}", f64::from(tenths) / 10.0),
            whole => whole.to_string(),
        };
        let texts: Vec<_> = self.values.iter().map(text).collect();
        match &texts[..] {
            [first, ..] if texts.iter().all(|text| text == first) => first.clone(),
            [clubs, diamonds, hearts, spades] if clubs == spades && diamonds == hearts => {
                format!("{{red={hearts},black={spades}}}")
            }
            _ => {
                let each = SUITS.iter().zip(&texts).map(|(suit, text)| format!("{suit}={text}"));
                format!("{{{}}}", each.collect::<Vec<_>>().join(","))
            }
        }
    }
}

impl Character {
    /// A change to each of its numbers, and one that switches off each ability. Life goes up by 5
    /// and any other number by 1, or down where up is not allowed.
    ///
    /// ```
    /// use yomi_engine::internal::CharacterExt;
    ///
    /// let nudges = yomi_engine::Character::builtin("jaina")?.nudges();
    /// let kick = nudges.iter().find(|nudge| nudge.path == "K.speed").unwrap();
    /// assert_eq!([&kick.was, &kick.value], ["2.4", "3.4"]);
    /// # Ok::<(), yomi_engine::SourceError>(())
    /// ```
    pub(crate) fn nudges(&self) -> Vec<Nudge> {
        let life = Tunable { step: LIFE_STEP, ..Tunable::whole("life".into(), self.life) };
        let mut numbers = vec![life, Tunable::whole("combo_limit".into(), self.combo_limit)];
        for rank in Rank::PRINTED {
            let (faces, symbol) = (self.faces(rank), rank.symbol());
            match faces.are_alike() {
                true => numbers.extend(face_numbers(symbol, faces.get(Face::First))),
                false => numbers.extend(Face::BOTH.into_iter().flat_map(|face| {
                    face_numbers(&format!("{symbol}.{}", faces.handle(face)), faces.get(face))
                })),
            }
        }
        for held in &self.abilities {
            numbers.extend(held.definition.numbers.iter().zip(&held.values).map(|(it, &value)| {
                Tunable::whole(format!("{}.{}", held.definition.id, it.name), value)
                    .in_tenths_if(it.is_speed())
            }));
        }

        let is_allowed = |nudge: &Nudge| self.patch(&nudge.path, &nudge.value).is_ok();
        let nudged = numbers.iter().filter_map(|it| {
            let by =
                |steps| Nudge { path: it.path.clone(), was: it.text(0), value: it.text(steps) };
            [1, -1].map(by).into_iter().find(is_allowed)
        });
        let off = |id: &str| Nudge { path: id.into(), was: "on".into(), value: "off".into() };
        let switched =
            self.abilities.iter().map(|held| off(held.definition.id())).filter(is_allowed);
        nudged.chain(switched).collect()
    }
}

fn face_numbers(face: &str, printed: &Printed) -> Vec<Tunable> {
    let first = printed.moves[0];
    let by_suit = |key: &str, value: fn(Move) -> u8| Tunable {
        values: printed.moves.map(|it| value(it).into()).to_vec(),
        ..Tunable::whole(format!("{face}.{key}"), 0)
    };
    let strikes = first.kind.strikes();
    let numbers = [
        strikes.then(|| by_suit("speed", |it| it.speed).in_tenths_if(true)),
        strikes.then(|| by_suit("damage", |it| it.damage)),
        (first.kind == Kind::Attack).then(|| by_suit("chip", |it| it.chip)),
        (first.points > 0).then(|| by_suit("points", |it| it.points)),
        (first.aces > 0).then(|| by_suit("aces", |it| it.aces)),
        first.pump.map(|pump| Tunable::whole(format!("{face}.pump.damage"), pump.damage)),
        first.pump.map(|pump| Tunable::whole(format!("{face}.pump.max"), pump.max)),
    ];
    numbers.into_iter().flatten().collect()
}
