//! A page as Markdown, for a forum. Each chart becomes a table of its figures.

use super::document::{CREDIT, Document, Part, TextTable};
use crate::base::printable;

/// `text` with a backslash before whatever Markdown or HTML could act on.
fn escaped(text: &str) -> String {
    let text = printable(text);
    let digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let list_mark = digits.starts_with(['.', ')']) && digits[1..].starts_with(' ');
    let is_active = |at: usize, c: char| {
        r"\`*_[]<|~&#".contains(c)
            || at == 0
                && (c == '>' || "+-=".contains(c) && !text[1..].starts_with(char::is_numeric))
            || list_mark && at == text.len() - digits.len()
    };
    text.char_indices()
        .flat_map(|(at, c)| is_active(at, c).then_some('\\').into_iter().chain([c]))
        .collect()
}

impl TextTable {
    fn markdown(&self) -> String {
        let line = |cells: &Vec<String>| {
            format!("| {} |", Vec::from_iter(cells.iter().map(|it| escaped(it))).join(" | "))
        };
        let rule = format!("|{}", "---|".repeat(self.header.len()));
        Vec::from_iter([line(&self.header), rule].into_iter().chain(self.rows.iter().map(line)))
            .join("\n")
    }
}

impl Part {
    fn markdown(&self) -> Option<String> {
        Some(match self {
            Part::Html(_) => return None,
            Part::Paragraph(_, text) => escaped(text),
            Part::List(items) => {
                Vec::from_iter(items.iter().map(|it| format!("- {}", escaped(it)))).join("\n")
            }
            Part::Table(table) => table.markdown(),
            Part::Chart(chart) => {
                let [title, note] =
                    [&chart.heading.title, &chart.heading.note].map(|it| escaped(it));
                format!("**{title}.** {note}.\n\n{}", chart.figures.as_ref()?.markdown())
            }
        })
    }
}

impl Document {
    pub(super) fn markdown(&self) -> String {
        let mut blocks = vec![format!("# {}", escaped(&self.title))];
        blocks.extend(self.preface.iter().filter_map(Part::markdown));
        for section in &self.sections {
            let parts = Vec::from_iter(section.parts.iter().filter_map(Part::markdown));
            blocks.extend((!parts.is_empty()).then(|| format!("## {}", escaped(&section.title))));
            blocks.extend(parts);
        }
        blocks.push(format!("*{} {CREDIT}*", escaped(&self.origin)));
        blocks.join("\n\n") + "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_stays_text_and_a_combo_stays_readable() {
        let texts = ["<b>*a*|[x](y)", "- one", "12. two", "> three", "t8>K+", "+1.5", "0.42"];
        let expected =
            [r"\<b>\*a\*\|\[x\](y)", r"\- one", r"12\. two", r"\> three", "t8>K+", "+1.5", "0.42"];
        assert_eq!(texts.map(escaped), expected);
    }
}
