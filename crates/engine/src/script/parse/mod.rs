//! Reading the text of an ability's rules. Each check is made where its words are read, so that
//! an error can point at them.

mod modifiers;
mod sets;
mod steps;
mod tokens;
mod triggers;
mod values;

pub(crate) use sets::class_words;

use yomi_source::SourceError;
use yomi_source::internal::{Result, in_text, quoted, suggestion};

use super::{Fact, Named, Point, Script, Who};
use tokens::{END, LINE_END, Token};

/// The most characters in the rules of one ability.
const MAX_LENGTH: usize = 2000;
const MAX_TRIGGERS: usize = 6;
const MAX_MODIFIERS: usize = 12;
/// How deep brackets, `not` and `suit of` may nest.
const MAX_DEPTH: u8 = 8;
/// The words that begin a rule. Any other line carries on the rule above it.
const HEADS: [&str; 7] = ["play", "may", "on", "always", "while", "uncounterable", "active"];

/// What the rules of an ability can refer to.
pub(crate) struct Scope<'a> {
    pub(crate) is_on_card: bool,
    /// Whether the ability has a part in Rust, for the word `native` to stand for.
    pub(crate) is_native: bool,
    pub(crate) numbers: &'a [&'a str],
    /// The abilities that it may name, each with the names of its numbers.
    pub(crate) others: &'a [(&'a str, Vec<&'a str>)],
}

/// The rules in `text`. An error has its place in that text.
pub(crate) fn parse(text: &str, scope: &Scope) -> Result<Script> {
    if let Some((offset, _)) = text.char_indices().nth(MAX_LENGTH) {
        let cause = format!("the rules are over {MAX_LENGTH} characters long");
        return Err(in_text(
            SourceError::new(cause, "shorten them, or split the ability"),
            text,
            offset,
        ));
    }
    let tokens = tokens::split(text)?;
    let mut parser = Parser { text, tokens, at: 0, scope, depth: 0, rule: RuleSoFar::default() };
    let mut script = Script::default();
    while parser.peek() != END {
        let start = parser.at;
        parser.rule = RuleSoFar::default();
        parser.read_rule(&mut script)?;
        if script.triggers.len() > MAX_TRIGGERS || script.modifiers.len() > MAX_MODIFIERS {
            let cause = format!(
                "an ability has at most {MAX_TRIGGERS} timed rules and {MAX_MODIFIERS} modifiers"
            );
            return Err(parser.error_at(start, cause, "split it into two abilities"));
        }
    }
    if script.triggers.is_empty() && script.modifiers.is_empty() && !scope.is_native {
        return Err(parser.error_at(
            0,
            "there is no rule",
            "write one like `play draw_phase: draw 2`",
        ));
    }
    Ok(script)
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    at: usize,
    scope: &'a Scope<'a>,
    depth: u8,
    rule: RuleSoFar,
}

/// What the words that have been read allow in the rest of their rule.
#[derive(Default)]
struct RuleSoFar {
    /// `None` in a modifier.
    point: Option<Point>,
    /// Whether a condition only decides what its owner is offered, and so may read their hand.
    is_private: bool,
    has_card: bool,
    /// Whose cards `them` stands for.
    them: Option<Who>,
    has_seen_hand: bool,
    /// The first word that read a move's speed or damage.
    stat_at: Option<usize>,
    steps: usize,
}

impl Parser<'_> {
    fn read_rule(&mut self, script: &mut Script) -> Result<()> {
        match self.peek() {
            "play" | "may" | "on" => return self.trigger(script),
            "always" | "while" => return self.modifiers(script),
            _ => {}
        }
        if self.eat("uncounterable") {
            script.is_uncounterable = true;
        } else if self.eat("active if") {
            let who = self.who();
            script.active_if = Some((who, self.one_of(Fact::ALL, Fact::word, "a fact")?));
        } else {
            return Err(self.unknown("the start of a rule", &HEADS[..6]));
        }
        self.expect(LINE_END)
    }

    fn peek(&self) -> &str {
        self.ahead(0)
    }

    fn ahead(&self, tokens: usize) -> &str {
        self.tokens.get(self.at + tokens).map_or(END, |token| &token.text)
    }

    fn is_at(&self, phrase: &str) -> bool {
        phrase.split(' ').enumerate().all(|(index, word)| self.ahead(index) == word)
    }

    /// Passes `phrase`, if that is what comes next.
    fn eat(&mut self, phrase: &str) -> bool {
        let is_next = self.is_at(phrase);
        self.at += if is_next { phrase.split(' ').count() } else { 0 };
        is_next
    }

    fn expect(&mut self, phrase: &str) -> Result<()> {
        match (self.eat(phrase), phrase) {
            (true, _) => Ok(()),
            (false, LINE_END) => {
                Err(self.unexpected("end the line here, or part two steps with `;`"))
            }
            (false, _) => Err(self.unexpected(format!("write `{phrase}`"))),
        }
    }

    /// Whether more lines of the same rule come next.
    fn rule_goes_on(&self) -> bool {
        self.peek() != END && !HEADS.contains(&self.peek())
    }

    /// Passes the one of `words` that comes next, if any does.
    fn any_of<T: Copy>(&mut self, words: &[T], word: fn(T) -> &'static str) -> Option<T> {
        words.iter().copied().find(|&it| self.eat(word(it)))
    }

    fn one_of<T: Copy>(
        &mut self,
        words: &[T],
        word: fn(T) -> &'static str,
        what: &str,
    ) -> Result<T> {
        let known: Vec<_> = words.iter().copied().map(word).collect();
        self.any_of(words, word).ok_or_else(|| self.unknown(what, &known))
    }

    fn who(&mut self) -> Who {
        if self.eat("foe") { Who::Foe } else { Who::Own }
    }

    /// Passes the word `native`, where an ability may use it.
    fn native(&mut self) -> bool {
        self.scope.is_native && self.eat("native")
    }

    /// Another ability's id, and the names of its numbers.
    fn other_ability(&mut self) -> Result<(Named, Vec<&str>)> {
        let others = self.scope.others;
        let Some((id, numbers)) = others.iter().find(|(id, _)| *id == self.peek()) else {
            let ids: Vec<_> = others.iter().map(|(id, _)| *id).collect();
            return Err(self.unknown("an ability", &ids));
        };
        self.at += 1;
        Ok((Named::Id((*id).to_owned()), numbers.clone()))
    }

    /// Whether `word` comes before the end of this clause, outside brackets.
    fn clause_has(&self, word: &str, counts_after: impl Fn(&str) -> bool) -> bool {
        let mut depth = 0;
        for index in 0.. {
            match self.ahead(index) {
                END | LINE_END | "," | ":" | ";" | "|" | "or" => break,
                "(" => depth += 1,
                ")" => depth -= 1,
                it if it == word
                    && depth == 0
                    && index > 0
                    && counts_after(self.ahead(index - 1)) =>
                {
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            let cause = format!("this is nested over {MAX_DEPTH} deep");
            return Err(self.error_at(self.at, cause, "write it more simply"));
        }
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    /// Refuses the word just read if it tells nothing before `first`.
    fn check_known(&self, first: Point) -> Result<()> {
        match self.rule.point {
            Some(point) if point < first => {
                let (at, first) =
                    (self.at - 1, if first == Point::Lands { Point::Outcome } else { first });
                let cause =
                    format!("`{}` is not known yet in `{}`", self.tokens[at].text, point.word());
                Err(self.error_at(at, cause, format!("use it from `{}` on", first.word())))
            }
            _ => Ok(()),
        }
    }

    fn error_at(
        &self,
        token: usize,
        cause: impl Into<String>,
        fix: impl Into<String>,
    ) -> SourceError {
        let offset = self.tokens.get(token).map_or(self.text.len(), |token| token.offset);
        in_text(SourceError::new(cause, fix), self.text, offset)
    }

    fn unexpected(&self, fix: impl Into<String>) -> SourceError {
        let cause = match self.peek() {
            END | LINE_END => "the line ends too soon".to_owned(),
            word => format!("{} does not belong here", quoted(word)),
        };
        self.error_at(self.at, cause, fix)
    }

    fn unknown(&self, what: &str, known: &[&str]) -> SourceError {
        let cause = match self.peek() {
            END | LINE_END => format!("the line ends where it needs {what}"),
            word => format!("{} is not {what}", quoted(word)),
        };
        self.error_at(self.at, cause, suggestion(self.peek(), known))
    }
}
