//! Matching the words that people type against the words that we know.

/// Longer text is no misspelling of a name, and would be slow to compare.
const MAX_WORD: usize = 100;
/// The most choices that a message spells out.
const MAX_LISTED: usize = 24;

fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|c| c.is_alphanumeric()).map(narrow).flat_map(char::to_lowercase)
}

/// Japanese and Chinese keyboards type Latin letters and digits in wide forms, such as `ｄｉｍ`.
fn narrow(letter: char) -> char {
    match letter {
        '０'..='ｚ' => char::from(b'0' + (u32::from(letter) - u32::from('０')) as u8),
        _ => letter,
    }
}

/// Whether two words differ only in case, spaces and punctuation, like `Can't Combo` and
/// `cant_combo`.
pub fn same_word(a: &str, b: &str) -> bool {
    letters(a).next().is_some() && letters(a).eq(letters(b))
}

/// Whether `word` starts with `start`, with spelling as free as in [`same_word`].
pub fn starts_word(start: &str, word: &str) -> bool {
    let length = letters(start).count();
    length > 0 && letters(start).eq(letters(word).take(length))
}

/// The candidate that `word` most likely misspells or cuts short, if any is close.
///
/// ```
/// assert_eq!(yomi_source::internal::nearest("Jiana", ["grave", "jaina"]), Some("jaina"));
/// assert_eq!(yomi_source::internal::nearest("ryu", ["grave", "jaina"]), None);
/// ```
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = letters(word).take(MAX_WORD).collect();
    let likeness = |candidate: &str| {
        let candidate: String = letters(candidate).take(MAX_WORD).collect();
        let spelling = strsim::normalized_damerau_levenshtein(&word, &candidate);
        let is_part = word.len().min(candidate.len()) >= 3
            && (candidate.contains(&word) || word.contains(&candidate));
        if is_part { spelling.max(0.6 + spelling / 10.0) } else { spelling }
    };
    let scored = candidates.into_iter().map(|candidate| (likeness(candidate), candidate));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    (best.0 >= 0.55).then_some(best.1)
}

/// The fix for an unknown word: the nearest of `known`, or else the choices.
pub fn suggestion(word: &str, known: &[&str]) -> String {
    match (nearest(word, known.iter().copied()), known) {
        (Some(near), _) => format!("did you mean `{near}`?"),
        (None, []) => "remove it".to_owned(),
        (None, [only]) => format!("write {only}"),
        (None, _) if known.len() > MAX_LISTED => {
            format!("write one such as {}", known[..3].join(", "))
        }
        (None, [most @ .., last]) => format!("write {} or {last}", most.join(", ")),
    }
}
