//! Sums of dice, such as `2d6+1`.

use std::fmt;
use std::str::FromStr;

use yomi_source::SourceError as Error;
use yomi_source::internal::{Result, quoted};

use crate::number::{MAX_NUMBER, with_plain_signs};
use crate::tray::Tray;

const MAX_DICE: usize = 100;
const MAX_SIDES: i32 = 100;
const MAX_LENGTH: usize = 1000;

/// Some dice and a number, to be added up. `2d6+1`, `2D6 + 1` and the German `2W6+1` are the same.
/// The dice of a term such as `2d6!` ace: each top face is rolled again and added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dice {
    /// The sides of each die.
    pub(crate) dice: Vec<i32>,
    /// The places of those that are marked to ace.
    pub(crate) acing: Vec<usize>,
    pub(crate) bonus: i32,
}

impl Dice {
    pub(crate) fn of(count: usize, sides: i32) -> Dice {
        Dice { dice: vec![sides; count], ..Dice::default() }
    }

    /// The sides of each die, and whether it is marked to ace.
    pub(crate) fn each(&self) -> impl Iterator<Item = (i32, bool)> + Clone {
        self.dice.iter().enumerate().map(|(place, &sides)| (sides, self.acing.contains(&place)))
    }

    /// Rolls the dice and gives their total. Only dice that are marked for it ace.
    pub(crate) fn roll(&self, tray: &mut Tray) -> i32 {
        let face = |(sides, aces)| if aces { tray.ace(sides) } else { tray.roll(sides) };
        self.each().map(face).sum::<i32>() + self.bonus
    }

    fn add(&mut self, term: &str, sign: i32) -> std::result::Result<(), String> {
        let number = |digits: &str| {
            let is_sound = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
            let unsound = "write dice and whole numbers, like 2d6 or d8+d6-1";
            is_sound.then(|| digits.parse().unwrap_or(i32::MAX)).ok_or(unsound)
        };
        let Some((count, sides)) = term.split_once(['d', 'D', 'w', 'W']) else {
            self.bonus = self.bonus.saturating_add(sign * number(term)?);
            let is_within = (-MAX_NUMBER..=MAX_NUMBER).contains(&self.bonus);
            return is_within.then_some(()).ok_or(format!("add or take off at most {MAX_NUMBER}"));
        };
        let count = if count.is_empty() { 1 } else { number(count.trim())? as usize };
        // Some dice rollers write `!!` for aces that are added into one die.
        let marked = sides.strip_suffix("!!").or(sides.strip_suffix('!'));
        let sides = marked.unwrap_or(sides).trim();
        match if sides == "%" { 100 } else { number(sides)? } {
            _ if sign < 0 => Err("only a number can be taken off, not a die".into()),
            _ if count == 0 || self.dice.len() + count > MAX_DICE => {
                Err(format!("roll from 1 to {MAX_DICE} dice"))
            }
            sides @ 2..=MAX_SIDES => {
                let places = self.dice.len()..self.dice.len() + count;
                self.acing.extend(places.filter(|_| marked.is_some()));
                self.dice.extend(std::iter::repeat_n(sides, count));
                Ok(())
            }
            _ => Err(format!("give a die from 2 to {MAX_SIDES} sides")),
        }
    }
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Dice> {
        let refuse = |fix| Error::new(format!("cannot roll {}", quoted(text)), fix);
        if text.len() > MAX_LENGTH {
            return Err(refuse(format!("write at most {MAX_LENGTH} characters")));
        }
        let (plain, mut dice) = (with_plain_signs(text), Dice::default());
        let signed = if plain.starts_with(['+', '-']) { plain } else { format!("+{plain}") };
        for (sign, term) in signed.matches(['+', '-']).zip(signed.split(['+', '-']).skip(1)) {
            dice.add(term.trim(), if sign == "-" { -1 } else { 1 }).map_err(refuse)?;
        }
        Ok(dice)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dice = Vec::from_iter(self.each());
        let term = |run: &[(i32, bool)]| {
            format!("{}d{}{}", run.len(), run[0].0, if run[0].1 { "!" } else { "" })
        };
        let runs = dice.chunk_by(PartialEq::eq).map(term);
        f.write_str(&Vec::from_iter(runs).join("+"))?;
        match (self.dice.is_empty(), self.bonus) {
            (true, bonus) => write!(f, "{bonus}"),
            (false, 0) => Ok(()),
            (false, bonus) => write!(f, "{bonus:+}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_is_understood() {
        for (text, plain) in [
            ("2W6", "2d6"),
            ("2D6", "2d6"),
            (" 2d6 + 1 ", "2d6+1"),
            ("2d4−1", "2d4-1"),
            ("2 w 4\u{a0}– 1", "2d4-1"),
            ("d8+d6+1", "1d8+1d6+1"),
            ("-1+W20+3", "1d20+2"),
            ("3", "3"),
            ("d8! + d8!! + d8 + d%", "2d8!+1d8+1d100"),
        ] {
            assert_eq!(text.parse::<Dice>().unwrap().to_string(), plain);
        }
    }

    #[test]
    fn anything_else_is_refused_with_its_fix() {
        for (text, fix) in [
            ("", "like 2d6"),
            ("2d", "like 2d6"),
            ("2d6+", "like 2d6"),
            ("2d6 1", "like 2d6"),
            ("2d6+-1", "like 2d6"),
            ("2d6*2", "like 2d6"),
            ("d6+1!", "like 2d6"),
            ("d6-d4", "not a die"),
            ("0d6", "from 1 to 100 dice"),
            ("60d6+41d4", "from 1 to 100 dice"),
            ("99999999999999d6", "from 1 to 100 dice"),
            ("d1", "2 to 100 sides"),
            ("d6-99999999999", "at most 1000"),
        ] {
            assert!(text.parse::<Dice>().unwrap_err().to_string().contains(fix), "{text}");
        }
    }
}
