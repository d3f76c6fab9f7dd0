//! Cutting the text of rules into words, numbers and signs.

use yomi_source::SourceError;
use yomi_source::internal::{Result, in_text, quoted};

pub(super) const END: &str = "";
pub(super) const LINE_END: &str = "\n";
/// The longer ones come first.
const SIGNS: [&str; 19] = [
    "..", "<=", ">=", "!=", "<", ">", "=", "+", "-", "*", "(", ")", "{", "}", ",", ":", ";", "|",
    ".",
];
/// This bounds how deep a long sum can make a rule's tree.
const MAX_IN_A_LINE: usize = 120;

pub(super) struct Token {
    /// The text is in lower case.
    pub(super) text: String,
    pub(super) offset: usize,
}

/// Each line that has more than a comment ends with [`LINE_END`].
pub(super) fn split(text: &str) -> Result<Vec<Token>> {
    let (mut tokens, mut line_start) = (Vec::new(), 0);
    for line in text.split('\n') {
        let code = line.split('#').next().unwrap_or(line).trim_end();
        let (mut rest, before) = (code.trim_start(), tokens.len());
        while !rest.is_empty() {
            let offset = line_start + code.len() - rest.len();
            let refuse = |cause, fix| Err(in_text(SourceError::new(cause, fix), text, offset));
            let (word, after) = rest.split_at(length_of_token(rest));
            if word.is_empty() {
                let stray: String = rest.chars().take(1).collect();
                let fix = "write rules with plain letters, digits and + - * = < > ( ) { } , : ; |";
                return refuse(format!("{} has no meaning in a rule", quoted(&stray)), fix);
            } else if tokens.len() - before == MAX_IN_A_LINE {
                return refuse(
                    format!("the line has over {MAX_IN_A_LINE} words and signs"),
                    "split it",
                );
            }
            tokens.push(Token { text: word.to_ascii_lowercase(), offset });
            rest = after.trim_start();
        }
        if tokens.len() > before {
            tokens.push(Token { text: LINE_END.to_owned(), offset: line_start + code.len() });
        }
        line_start += line.len() + 1;
    }
    Ok(tokens)
}

fn length_of_token(text: &str) -> usize {
    let word = |text: &str| {
        text.bytes().take_while(|&it| it.is_ascii_alphanumeric() || it == b'_').count()
    };
    let is_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    match (word(text), text[word(text)..].strip_prefix('.')) {
        (0, _) => SIGNS.iter().find(|sign| text.starts_with(**sign)).map_or(0, |sign| sign.len()),
        (whole, Some(decimals)) if is_number(text) && is_number(decimals) => {
            whole + 1 + word(decimals)
        }
        (length, _) => length,
    }
}
