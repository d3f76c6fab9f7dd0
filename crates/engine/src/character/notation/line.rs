//! Reading a whole combo, however its moves are set apart: `2>K+>J`, `2, K+, J` or `2K+J`.

use yomi_source::SourceError;
use yomi_source::internal::{Result, quoted};

use super::not_a_move;
use crate::cards::Play;
use crate::character::Character;
use crate::model::{ComboType, MAX_LINKS, PumpCost};

/// What may stand between two moves, beside spaces. Each comes before any that it starts with.
const SEPARATORS: [&str; 18] = [
    "-->", "->", "=>", "~>", ">", "→", "⇒", "»", "›", ",", ";", "-", "–", "—", "~", "/", "xx",
    "into",
];

/// A move as it is written.
#[derive(Clone, Copy)]
struct Written<'t> {
    /// It is text such as `t7` or `J[Charged Shot]`.
    text: &'t str,
    pumps: u8,
    /// Whether nothing sets it apart from the move before.
    is_joined: bool,
}

impl Character {
    /// Each move of a line, in clubs, with its number of pump cards.
    pub(crate) fn read_line(&self, text: &str) -> Result<Vec<(Play, u8)>> {
        let mut written = self.split_line(text)?;
        // In `2+3+4` no move takes pump cards, so each plus can only set two moves apart.
        let leading = written.len() - 1;
        let is_summand = |it: &Written| {
            let is_plain =
                |faces: Vec<Play>| faces.iter().all(|&it| self.printed(it).pump.is_none());
            it.pumps == 1 && self.read_move(it.text).is_ok_and(is_plain)
        };
        if !text.contains('>') && written[..leading].iter().all(is_summand) {
            written[..leading].iter_mut().for_each(|it| it.pumps = 0);
        }
        let mut moves = vec![written[0]];
        for pair in written.windows(2) {
            match moves.last_mut() {
                Some(last) if self.is_pump_card(pair[0], pair[1])? => last.pumps += 1,
                _ => moves.push(pair[1]),
            }
        }
        moves.iter().map(|written| Ok((self.face_meant(written)?, written.pumps))).collect()
    }

    fn split_line<'t>(&self, line: &'t str) -> Result<Vec<Written<'t>>> {
        let (mut moves, mut rest, mut is_joined) = (Vec::new(), line.trim(), false);
        let mut word = rest;
        while moves.len() < MAX_LINKS {
            if rest.is_empty() || after_separator(rest).is_some() {
                let cause = format!("a move is missing in {}", quoted(line));
                return Err(SourceError::new(cause, "write a line like '2>K+>J'"));
            }
            let Some(after_move) = self.after_move(rest, is_joined) else {
                let is_end = |at: &usize| {
                    word[*at..].starts_with(' ') || after_separator(&word[*at..]).is_some()
                };
                let end = word.char_indices().map(|(at, _)| at).find(is_end);
                return Err(not_a_move(&word[..end.unwrap_or(word.len())]));
            };
            let next = after_move.trim_start_matches(|c: char| c == '+' || c.is_whitespace());
            let between = &after_move[..after_move.len() - next.len()];
            let pumps = u8::try_from(between.matches('+').count()).unwrap_or(u8::MAX);
            moves.push(Written { text: &rest[..rest.len() - after_move.len()], pumps, is_joined });
            if next.is_empty() {
                return Ok(moves);
            }
            rest = after_separator(next).unwrap_or(next);
            is_joined = rest.len() == next.len() && !between.contains(char::is_whitespace);
            word = if is_joined { word } else { rest };
        }
        let cause = format!("the line has over {MAX_LINKS} moves, which no combo can");
        Err(SourceError::new(cause, "shorten it"))
    }

    /// What follows the move that `text` starts with, if it starts with one.
    fn after_move<'t>(&self, text: &'t str, is_joined: bool) -> Option<&'t str> {
        let has_move_before = |rest: &str| self.read_move(&text[..text.len() - rest.len()]).is_ok();
        let after_throw = text.strip_prefix(['t', 'T']).and_then(after_rank);
        // `T` is also the ten. In `9TJ` it is that, but in `9tJ` and in `TJ` it marks a throw,
        // unless the character has only the other reading.
        let rest = match (after_throw, after_rank(text)) {
            (Some(throw), Some(ten)) if has_move_before(ten) => {
                let looks_like_ten = is_joined && text.starts_with('T');
                if looks_like_ten || !has_move_before(throw) { ten } else { throw }
            }
            (throw, plain) => throw.or(plain)?,
        };
        let name = rest.trim_start().strip_prefix('[').and_then(|name| name.split_once(']'));
        Some(name.map_or(rest, |(_, rest)| rest))
    }

    /// Whether `next` is a pump card, as the second Q of `QQ` is for a move that ends a combo.
    fn is_pump_card(&self, last: Written, next: Written) -> Result<bool> {
        if !next.is_joined || !next.text.eq_ignore_ascii_case(last.text) {
            return Ok(false);
        }
        let faces = self.read_move(last.text)?;
        let takes_its_rank = |&play: &Play| match self.printed(play).pump.map(|pump| pump.cost) {
            Some(PumpCost::Any) => true,
            Some(PumpCost::FaceCard) => play.rank().is_face_card(),
            Some(PumpCost::Rank(rank)) => rank == play.rank(),
            None => false,
        };
        let ends = |&play: &Play| {
            matches!(self.printed(play).combo, ComboType::Ender | ComboType::CantCombo)
        };
        if !faces.iter().any(takes_its_rank) {
            return Ok(false);
        } else if faces.iter().all(ends) && (last.pumps, next.pumps) == (0, 0) {
            return Ok(true);
        }
        let it = last.text;
        Err(SourceError::new(
            format!("the second {} could be a pump card or a move", quoted(it)),
            format!("write {it}+ for a pump card, or {it}>{it} for two moves"),
        ))
    }

    /// Of two faces that read the same, pump cards pick the one that can take them.
    fn face_meant(&self, written: &Written) -> Result<Play> {
        let faces = self.read_move(written.text)?;
        let taking = |pumps: u8| -> Vec<Play> {
            let most = |play: Play| self.printed(play).pump.map_or(0, |pump| pump.max);
            faces.iter().copied().filter(|&play| most(play) >= pumps).collect()
        };
        let mut readings = [written.pumps, written.pumps.min(1), 0].into_iter().map(taking);
        readings.find(|faces| faces.len() == 1).map(|faces| faces[0]).ok_or_else(|| {
            let cause = format!("{} could be either face", quoted(written.text));
            SourceError::new(cause, self.write_one_of(&faces))
        })
    }
}

fn after_separator(text: &str) -> Option<&str> {
    SEPARATORS.iter().find_map(|separator| {
        let (start, rest) = text.split_at_checked(separator.len())?;
        start.eq_ignore_ascii_case(separator).then(|| rest.trim_start())
    })
}

/// What follows the rank, or the run of Aces, that `text` starts with.
fn after_rank(text: &str) -> Option<&str> {
    let after_aces = Some(text.trim_start_matches(['a', 'A'])).filter(|it| it.len() < text.len());
    let is_rank = |symbol: char| "23456789TJQK".contains(symbol.to_ascii_uppercase());
    after_aces.or(text.strip_prefix("10")).or(text.strip_prefix(is_rank))
}
