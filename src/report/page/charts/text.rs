//! Making words fit, without knowing the reader's font.

use maud::{Markup, html};

use super::px;

/// From one line of text to the next.
pub(super) const LINE: f64 = 17.0;
/// How much wider bold text is.
pub(super) const BOLD: f64 = 1.14;
/// The widest that a label is shown on one line, or about 48 characters.
const WIDEST_LABEL: f64 = 360.0;
/// The most lines that one text is given.
const MOST_LINES: usize = 6;
/// Follows the name of a character that has unconfirmed values.
pub(super) const DAGGER: char = '†';

/// Whether XML has no way to hold it, not even as a reference.
fn is_forbidden(c: char) -> bool {
    matches!(c, '\u{fffe}' | '\u{ffff}') || c < ' ' && !matches!(c, '\t' | '\n' | '\r')
}

/// `markup` with each character that XML forbids written as an escape.
pub(super) fn well_formed(markup: Markup) -> Markup {
    let mut text = String::with_capacity(markup.0.len());
    for c in markup.0.chars() {
        if is_forbidden(c) { text.extend(c.escape_unicode()) } else { text.push(c) }
    }
    maud::PreEscaped(text)
}

/// At 13 pixels in DejaVu Sans, which is the widest of the common fonts.
pub(super) fn width_of(text: &str) -> f64 {
    let width = |c: char| match c {
        ' ' | '\u{a0}' | 'i' | 'j' | 'l' | 'I' | 'J' | '.' | ',' | ':' | ';' | '\'' => 4.1,
        'f' | 'r' | 't' | '-' | '(' | ')' | '[' | ']' => 5.2,
        'm' | 'M' | 'W' | '%' | '@' | '…' => 12.7,
        'w' | '=' | '+' | '−' | '<' | '>' | '→' | '±' => 10.9,
        _ if is_forbidden(c) => 60.0,
        _ if c >= '\u{2e80}' => 14.0,
        _ if c.is_uppercase() => 9.6,
        _ => 8.2,
    };
    text.chars().map(width).sum()
}

/// Room for the longest of `labels` once it is [`shortened`], and for a gap beside it.
pub(super) fn room_for(labels: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
    labels.into_iter().map(|it| width_of(&shortened(it.as_ref()))).fold(0.0, f64::max) + 12.0
}

pub(super) fn shortened(label: &str) -> String {
    cut_to(WIDEST_LABEL, label)
}

/// `label`, or as much as fits in `room` of its start and of its end, which tells variants apart.
/// It keeps its dagger.
pub(super) fn cut_to(room: f64, label: &str) -> String {
    if width_of(label) <= room {
        return label.into();
    }
    let half = (room - width_of("… †")) / 2.0;
    let (start, rest) = label.split_at(fitting(half, label));
    let backwards: String = rest.chars().rev().collect();
    let (lost, end) = rest.split_at(rest.len() - fitting(half, &backwards));
    let mark = if lost.contains(DAGGER) { format!(" {DAGGER}") } else { String::new() };
    format!("{start}…{end}{mark}")
}

/// How many bytes of `text` fit in `room`, which is one character at least.
fn fitting(room: f64, text: &str) -> usize {
    let mut used = 0.0;
    let overflows = |&(at, c): &(usize, char)| {
        used += width_of(c.encode_utf8(&mut [0; 4]));
        at > 0 && used > room
    };
    text.char_indices().find(overflows).map_or(text.len(), |(at, _)| at)
}

/// Text that is broken into lines, at spaces where it can be.
pub(super) struct Paragraph(Vec<String>);

impl Paragraph {
    pub(super) fn new(room: f64, mut text: &str) -> Paragraph {
        let mut lines = Vec::new();
        while !text.is_empty() && lines.len() + 1 < MOST_LINES {
            let end = fitting(room, text);
            let is_clean = end == text.len() || text[end..].starts_with(' ');
            let space = text[..end].rfind(' ').filter(|&at| at > 0 && !is_clean);
            let (line, rest) = text.split_at(space.unwrap_or(end));
            lines.push(line.to_owned());
            text = rest.trim_start();
        }
        lines.extend((!text.is_empty()).then(|| cut_to(room, text)));
        Paragraph(lines)
    }

    pub(super) fn height(&self) -> f64 {
        LINE * self.0.len() as f64
    }

    /// Draws the text with its top left corner at this place.
    pub(super) fn at(&self, x: f64, top: f64) -> Markup {
        html! {
            @for (index, line) in self.0.iter().enumerate() {
                text x=(px(x)) y=(px(top + 13.0 + LINE * index as f64)) { (line) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paragraph_breaks_at_spaces_and_inside_a_word_only_if_it_must() {
        let lines = |text| Paragraph::new(width_of("aaaa aa") + 1.0, text).0;
        assert_eq!(lines("aaaa aa aaa aaaa"), ["aaaa aa", "aaa", "aaaa"]);
        assert_eq!(lines("éééééééé"), ["éééééé", "éé"]);
        assert_eq!(lines(&"a".repeat(9999)).len(), MOST_LINES);
    }

    #[test]
    fn a_name_that_is_cut_short_keeps_its_ends_and_its_dagger() {
        let long = "é".repeat(99);
        let variant = shortened(&format!("Zoë {long}[life=9] †"));
        assert!(variant.starts_with("Zoë é") && variant.ends_with("é[life=9] †"), "{variant}");
        let pair = shortened(&format!("{long} † against {long}"));
        assert!(pair.ends_with("é †") && width_of(&pair) <= WIDEST_LABEL, "{pair}");
    }

    #[test]
    fn no_character_can_make_a_chart_ill_formed() {
        let all: String = ('\0'..=char::MAX).collect();
        roxmltree::Document::parse(&well_formed(html! { text id=(all) { (all) } }).0).unwrap();
    }
}
