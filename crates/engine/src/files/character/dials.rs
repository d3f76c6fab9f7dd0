//! The numbers of a character that a patch can turn up or down.

use super::face::{Printed, SUITS};
use crate::cards::{Face, Rank};
use crate::character::Character;
use crate::model::{Kind, Move};

/// Cards print life in fives, and one life is too little to show.
const LIFE_STEP: i32 = 5;

/// Where a number is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Printing {
    /// It is the life or the combo limit.
    CharacterCard,
    /// Its damage and speed usually follow from its rank.
    NormalAttack,
    /// It is on a throw, or on a J, Q, K or A.
    OtherMove,
    /// It is in the text of an ability.
    Ability,
}

/// A number of a character, which may differ by suit. A step of it is 5 life, or 1 of anything
/// else, so that a speed keeps its character's decimal.
#[derive(Clone, Debug)]
pub struct Dial {
    path: String,
    printing: Printing,
    values: Vec<i32>,
    step: i32,
    is_tenths: bool,
}

impl Dial {
    fn whole(path: String, printing: Printing, value: impl Into<i32>) -> Dial {
        Dial { path, printing, values: vec![value.into()], step: 1, is_tenths: false }
    }

    fn in_tenths_if(self, is_tenths: bool) -> Dial {
        Dial { step: if is_tenths { 10 } else { self.step }, is_tenths, ..self }
    }

    /// Its path in a patch, such as `K.damage`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Where it is printed.
    pub fn printing(&self) -> Printing {
        self.printing
    }

    /// Whether it is a speed.
    pub fn is_speed(&self) -> bool {
        self.is_tenths
    }

    /// Its value after so many `steps`, or the least of them if they differ by suit.
    pub fn least(&self, steps: i32) -> f64 {
        let least = self.values.iter().min().map_or(0, |it| it + steps * self.step);
        f64::from(least) / if self.is_tenths { 10.0 } else { 1.0 }
    }

    /// Its value after so many `steps`, as a patch writes it.
    pub fn text(&self, steps: i32) -> String {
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
    /// Each of its numbers, starting with its life.
    pub(crate) fn dials(&self) -> Vec<Dial> {
        let of_card =
            |path: &str, value: i32| Dial::whole(path.into(), Printing::CharacterCard, value);
        let life = Dial { step: LIFE_STEP, ..of_card("life", self.life.into()) };
        let mut dials = vec![life, of_card("combo_limit", self.combo_limit.into())];
        for rank in Rank::PRINTED {
            let (faces, symbol) = (self.faces(rank), rank.symbol());
            match faces.are_alike() {
                true => dials.extend(of_face(symbol, rank, faces.get(Face::First))),
                false => dials.extend(Face::BOTH.into_iter().flat_map(|face| {
                    of_face(&format!("{symbol}.{}", faces.handle(face)), rank, faces.get(face))
                })),
            }
        }
        for held in &self.abilities {
            dials.extend(held.definition.numbers.iter().zip(&held.values).map(|(it, &value)| {
                Dial::whole(format!("{}.{}", held.definition.id, it.name), Printing::Ability, value)
                    .in_tenths_if(it.is_speed())
            }));
        }
        dials
    }
}

fn of_face(face: &str, rank: Rank, printed: &Printed) -> Vec<Dial> {
    let first = printed.moves[0];
    let is_normal = first.kind == Kind::Attack && rank <= Rank::Ten;
    let printing = if is_normal { Printing::NormalAttack } else { Printing::OtherMove };
    let whole = |key: &str, value: u8| Dial::whole(format!("{face}.{key}"), printing, value);
    let by_suit = |key: &str, value: fn(Move) -> u8| Dial {
        values: printed.moves.map(|it| value(it).into()).to_vec(),
        ..whole(key, 0)
    };
    let strikes = first.kind.strikes();
    let dials = [
        strikes.then(|| by_suit("speed", |it| it.speed).in_tenths_if(true)),
        strikes.then(|| by_suit("damage", |it| it.damage)),
        (first.kind == Kind::Attack).then(|| by_suit("chip", |it| it.chip)),
        (first.points > 0).then(|| by_suit("points", |it| it.points)),
        (first.aces > 0).then(|| by_suit("aces", |it| it.aces)),
        first.pump.map(|pump| whole("pump.damage", pump.damage)),
        first.pump.map(|pump| whole("pump.max", pump.max)),
    ];
    dials.into_iter().flatten().collect()
}
