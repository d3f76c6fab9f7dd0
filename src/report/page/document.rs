//! What a page is made of, and how it is written as HTML that loads nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::charts::Chart;
use crate::base::printable;

/// Ends every page.
pub(super) const CREDIT: &str = "Yomi is a game by David Sirlin, published by Sirlin Games; this \
    simulator is unofficial. The card numbers were collected by the community project yomibase.";

pub(super) struct Document {
    /// What sort of page it is.
    pub(super) kicker: &'static str,
    pub(super) title: String,
    /// What comes before the list of sections.
    pub(super) preface: Vec<Part>,
    pub(super) sections: Vec<Section>,
    /// What made it, which goes before the [`CREDIT`].
    pub(super) origin: String,
}

pub(super) struct Section {
    pub(super) id: &'static str,
    pub(super) title: String,
    pub(super) parts: Vec<Part>,
}

impl Section {
    /// Those of these ids, titles and parts that have any parts.
    pub(super) fn all<'t>(
        sections: impl IntoIterator<Item = (&'static str, &'t str, Vec<Part>)>,
    ) -> Vec<Section> {
        let filled = sections.into_iter().filter(|(.., parts)| !parts.is_empty());
        filled.map(|(id, title, parts)| Section { id, title: title.into(), parts }).collect()
    }
}

pub(super) enum Part {
    /// It is left out of Markdown.
    Html(Markup),
    /// A paragraph, with its class in the style sheet.
    Paragraph(Option<&'static str>, String),
    List(Vec<String>),
    Table(TextTable),
    Chart(Chart),
}

/// A table of figures that have been written out for a reader.
pub(super) struct TextTable {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

impl TextTable {
    pub(super) fn new(
        header: impl IntoIterator<Item = impl ToString>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
    ) -> TextTable {
        let header = header.into_iter().map(|title| title.to_string()).collect();
        TextTable { header, rows: rows.into_iter().map(Vec::from_iter).collect() }
    }
}

pub(super) fn lead(text: impl Into<String>) -> Part {
    Part::Paragraph(Some("lead"), text.into())
}

pub(super) fn paragraph(text: impl Into<String>) -> Part {
    Part::Paragraph(None, text.into())
}

pub(super) fn note(text: impl Into<String>) -> Part {
    Part::Paragraph(Some("note"), text.into())
}

/// A warning, from a sentence that has no full stop yet.
pub(super) fn caution(text: &str) -> Part {
    Part::Paragraph(Some("caution"), format!("{text}."))
}

pub(super) fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Part {
    Part::Table(TextTable::new(header, rows))
}

impl Part {
    fn html(&self) -> Markup {
        html! {
            @match self {
                Part::Html(markup) => (markup),
                Part::Paragraph(class, text) => p class=[class] { (printable(text)) },
                Part::List(items) => ul { @for item in items { li { (printable(item)) } } },
                Part::Chart(chart) => figure { (chart.svg) (chart.narrow_svg) },
                Part::Table(TextTable { header, rows }) => table {
                    thead { tr { @for title in header { th { (printable(title)) } } } }
                    @for row in rows {
                        tr {
                            // A narrow screen shows each cell's title beside it.
                            @for (title, cell) in header.iter().zip(row) {
                                td data-title=(printable(title)) { (printable(cell)) }
                            }
                        }
                    }
                },
            }
        }
    }
}

impl Document {
    pub(super) fn html(&self) -> String {
        let Document { kicker, title, preface, sections, origin } = self;
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    header {
                        p.kicker { (kicker) }
                        h1 { (title) }
                        @for part in preface { (part.html()) }
                        nav { @for section in sections { a href={ "#" (section.id) } { (section.title) } " " } }
                    }
                    @for section in sections {
                        section id=(section.id) {
                            h2 { (section.title) }
                            @for part in &section.parts { (part.html()) }
                        }
                    }
                    footer { (origin) " " (CREDIT) }
                }
            }
        };
        page.0 + "\n"
    }
}
