//! Rules retold in a player's words.

use super::parse::class_words;
use super::*;
use crate::cards::Rank;

/// What the words of an ability stand for.
pub(crate) trait Wording {
    /// One of an ability's numbers, in tenths.
    fn number(&self, ability: &Named, name: &str) -> i32;

    fn name(&self, id: &str) -> String;
}

/// A sentence for each rule.
pub(crate) fn in_english(script: &Script, wording: &dyn Wording) -> String {
    let writer = Writer(wording);
    let mut sentences: Vec<_> = script.triggers.iter().map(|it| writer.trigger(it)).collect();
    let groups =
        script.modifiers.chunk_by(|a, b| (&a.conditions, a.source) == (&b.conditions, b.source));
    sentences.extend(groups.map(|group| writer.modifiers(group)));
    sentences.extend(
        script.active_if.map(|(who, it)| format!("this is in force while {}", fact(who, it, true))),
    );
    sentences.extend(script.is_uncounterable.then(|| "this cannot be countered".to_owned()));
    let finish = |words: &String| format!("{}{}.", words[..1].to_uppercase(), &words[1..]);
    sentences.iter().map(finish).collect::<Vec<_>>().join(" ")
}

/// Gives text such as `heal 4 and draw 1`.
pub(crate) fn steps_in_english(steps: &[RuleStep], wording: &dyn Wording) -> String {
    Writer(wording).steps(steps)
}

/// `a, b and c`.
fn listed(items: impl IntoIterator<Item = String>, last_word: &str) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_word} {last}", items.join(", ")) }
}

fn whose(who: Who) -> &'static str {
    ["your", "the opponent's"][who as usize]
}

fn fact(who: Who, fact: Fact, holds: bool) -> String {
    let (subject, is) = [("you", "are"), ("the opponent", "is")][who as usize];
    format!("{subject} {}", fact.english(holds).replace("[is]", is))
}

fn with_article(noun: &str) -> String {
    format!(
        "{} {noun}",
        if noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', '8']) { "an" } else { "a" }
    )
}

fn rank_name(rank: Rank) -> &'static str {
    ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace", "Joker"]
        [rank.index()]
}

fn class_name(class: Class) -> String {
    match (class, class_words().find(|it| it.1 == class)) {
        (Class::Any, _) => "card".to_owned(),
        (Class::This, _) => "copy of this".to_owned(),
        (Class::Strike, _) => "attack or throw".to_owned(),
        (Class::Knockdown, _) => "knockdown move".to_owned(),
        (Class::Suit(_), Some((word, _))) => word.trim_end_matches('s').to_owned(),
        (Class::Tag(_), Some((word, _))) => format!("{} move", word.replace('_', "-")),
        (
            Class::Red | Class::Black | Class::Plain | Class::Ranks(Rank::Two, Rank::Ten),
            Some((word, _)),
        ) => {
            format!("{word} card")
        }
        (_, Some((word, _))) => word.replace('_', " "),
        (Class::Ranks(low, high), _) if low != high => {
            format!("{} to {}", rank_name(low), rank_name(high))
        }
        (Class::Ranks(rank, _), _) => rank_name(rank).to_owned(),
        _ => "move".to_owned(),
    }
}

struct Writer<'a>(&'a dyn Wording);

impl Writer<'_> {
    fn trigger(&self, trigger: &Trigger) -> String {
        let moves = trigger.moves.as_ref().map(|moves| match moves.set {
            Set::ANY => "a move".to_owned(),
            _ => self.one(moves.of, &moves.set),
        });
        let when = trigger.point.english().replace("{}", &moves.unwrap_or_default());
        let mut parts =
            vec![if trigger.head == Head::Play { format!("play {when}") } else { when }];
        let own_card =
            (trigger.source == Source::CombatCard).then(|| "this is your combat card".to_owned());
        let conditions = own_card
            .into_iter()
            .chain(trigger.conditions.iter().map(|it| self.condition(it, true)));
        parts.extend(
            Some(listed(conditions, "and"))
                .filter(|it| !it.is_empty())
                .map(|it| format!("if {it}")),
        );
        parts.extend(trigger.repeat.as_ref().map(|repeat| match repeat {
            Repeat::Cards(cards) => format!("for each {}", self.noun(cards.of, &cards.set)),
            Repeat::Times(Value::Counter(Named::This, Counter::Active)) => {
                "for each copy in force".to_owned()
            }
            Repeat::Times(Value::Counter(Named::This, Counter::Guessed)) => {
                "for each kind rightly named".to_owned()
            }
            Repeat::Times(times) => format!("as many times as {}", self.value(times)),
        }));
        let cost = trigger.cost.as_ref().map(|cost| match cost {
            Cost::Cards(count, cards) => {
                format!("discard {}", self.some(&self.value(count), cards))
            }
            Cost::Life(life) => format!("pay {} life", self.value(life)),
            Cost::Native => "pay its cost".to_owned(),
        });
        let steps = self.steps(&trigger.steps);
        let deed = match (trigger.head, cost) {
            (Head::May, Some(cost)) if steps.starts_with("if ") => {
                format!("you may {cost}; then {steps}")
            }
            (_, Some(cost)) if steps.starts_with("if ") => format!("{cost}; then {steps}"),
            (Head::May, Some(cost)) => format!("you may {cost} to {steps}"),
            (Head::May, None) if steps.starts_with("if ") => format!("you may use this: {steps}"),
            (Head::May, None) => format!("you may {steps}"),
            (_, Some(cost)) => format!("{cost} to {steps}"),
            (_, None) => steps,
        };
        format!("{}{} {deed}", parts.join(", "), if trigger.head == Head::Play { ":" } else { "," })
    }

    fn steps(&self, steps: &[RuleStep]) -> String {
        let is_plain = |step: &RuleStep| !matches!(step, RuleStep::If { .. });
        let runs = steps.chunk_by(|a, b| is_plain(a) && is_plain(b));
        let runs: Vec<_> =
            runs.map(|run| listed(run.iter().map(|step| self.step(step)), "and")).collect();
        runs.join("; ")
    }

    fn step(&self, step: &RuleStep) -> String {
        let by = |actor: Who, words: String| {
            if actor == Who::Foe {
                format!("have the opponent {}", words.replace(whose(Who::Foe), "their"))
            } else {
                words
            }
        };
        match step {
            RuleStep::Deed(who, deed, amount) => {
                let amount =
                    if *deed == Deed::Slow { self.speed(amount) } else { self.value(amount) };
                let words =
                    deed.english().replace('@', ["yourself", "the opponent"][*who as usize]);
                let words = match words.replace("{}", &amount) {
                    _ if *deed == Deed::Deal && amount.starts_with("the ") => {
                        format!("deal damage equal to {amount}")
                    }
                    words => words,
                };
                if deed.has_target() { words } else { by(*who, words) }
            }
            RuleStep::Handle(it) => {
                by(it.actor, it.verb.english().replace("{}", &self.share(&it.share, &it.cards)))
            }
            RuleStep::Look { count, keep } => format!(
                "look at as many of your deck's top cards as {}, keep {} and stack the rest",
                self.value(count),
                self.value(keep)
            ),
            RuleStep::End { ability, is_next } => {
                format!(
                    "end {}{}",
                    self.ability(ability),
                    if *is_next { " for the next round" } else { "" }
                )
            }
            RuleStep::Counter(None) => "counter it".to_owned(),
            RuleStep::Counter(Some(price)) => {
                format!("counter it, unless the opponent pays {} life", self.value(price))
            }
            RuleStep::Choose(chooser, options) => {
                let options: Vec<_> = options.iter().map(|it| self.steps(it)).collect();
                let choice = if *chooser == Who::Foe { ", as the opponent chooses" } else { "" };
                format!("either {}{choice}", options.join(", or "))
            }
            RuleStep::If { conditions, then, otherwise } => {
                let conditions =
                    listed(conditions.iter().map(|it| self.condition(it, true)), "and");
                let rest = if otherwise.is_empty() {
                    String::new()
                } else {
                    format!("; otherwise {}", self.steps(otherwise))
                };
                format!("if {conditions}, {}{rest}", self.steps(then))
            }
            RuleStep::Native => "use its effect".to_owned(),
        }
    }

    fn share(&self, share: &Share, cards: &Selection) -> String {
        let Selection { of, set } = cards;
        match share {
            Share::All if matches!(set, Set::Place(_) | &Set::THIS) => self.one(*of, set),
            Share::All => format!("each {}", self.noun(*of, set)),
            Share::Random => format!("a random {}", self.noun(*of, set)),
            Share::Pick { least, most, is_distinct } => {
                let count = match least {
                    _ if self.value(least) == self.value(most) => self.value(most),
                    Value::Tenths(0) => format!("up to {}", self.value(most)),
                    _ => format!("{} to {}", self.value(least), self.value(most)),
                };
                format!(
                    "{}{}",
                    self.some(&count, cards),
                    if *is_distinct { ", of different ranks" } else { "" }
                )
            }
        }
    }

    fn modifiers(&self, group: &[Modifier]) -> String {
        let own_card =
            (group[0].source == Source::CombatCard).then(|| "this is your combat card".to_owned());
        let conditions = own_card
            .into_iter()
            .chain(group[0].conditions.iter().map(|it| self.condition(it, true)));
        let changes = listed(group.iter().map(|it| self.modifier(it)), "and");
        match listed(conditions, "and") {
            conditions if conditions.is_empty() => changes,
            conditions => format!("while {conditions}, {changes}"),
        }
    }

    fn modifier(&self, modifier: &Modifier) -> String {
        let Modifier { aspect, moves, against, change, amount, floor, .. } = modifier;
        let rest = match (aspect, change) {
            (Aspect::Speed, Change::Set) => format!("has speed {}", self.speed(amount)),
            (Aspect::Speed, Change::Add) => format!("is {} slower", self.speed(amount)),
            (Aspect::Speed, _) => {
                format!("is {} faster, down to {}", self.speed(amount), self.speed(floor))
            }
            (Aspect::RoundDraw, _) => self.value(amount),
            (_, Change::Add) => format!("{} more", self.value(amount)),
            (_, Change::Subtract) => {
                format!("{} less, down to {}", self.value(amount), self.value(floor))
            }
            (_, Change::Set) => self.one(against.of, &against.set),
        };
        let subject = match &moves.set {
            Set::Place(_) | &Set::THIS => self.one(moves.of, &moves.set),
            set => format!("{} {}", whose(moves.of), self.noun(moves.of, set)),
        };
        aspect.english().replace('@', &rest).replace("{}", &subject)
    }

    fn condition(&self, condition: &Condition, holds: bool) -> String {
        let not = if holds { "" } else { "not " };
        match condition {
            Condition::Holds(Value::Fact(who, it)) => fact(*who, *it, holds),
            Condition::Holds(Value::Counter(ability, counter)) => match counter {
                Counter::Active => format!("{} is {not}in force", self.ability(ability)),
                Counter::Used => format!("{} has {not}been used this round", self.ability(ability)),
                Counter::Guessed => format!("the opponent has {not}revealed the kind named"),
            },
            Condition::Holds(value) => format!("{} is {not}above 0", self.value(value)),
            Condition::Compare(
                Value::Count(cards),
                [false, is_equal, is_greater],
                Value::Tenths(0),
            ) if is_equal != is_greater => {
                let noun = self.noun(cards.of, &cards.set);
                format!(
                    "there is {}",
                    if *is_greater == holds { with_article(&noun) } else { format!("no {noun}") }
                )
            }
            Condition::Compare(left, signs, right) => {
                let relation = match signs.map(|it| it == holds) {
                    [true, false, false] => "under ",
                    [true, true, _] => "at most ",
                    [false, true, false] => "",
                    [_, true, true] => "at least ",
                    [false, false, _] => "over ",
                    [true, false, true] => "not ",
                };
                let is_speed = matches!(left, Value::OfMove(_, Stat::Speed));
                let right = if is_speed { self.speed(right) } else { self.value(right) };
                format!("{} is {relation}{right}", self.value(left))
            }
            Condition::Is(cards, set) => {
                let subject = if cards.set == Set::Place(Place::Them) {
                    "that card".to_owned()
                } else {
                    self.one(cards.of, &cards.set)
                };
                let among = if matches!(set, Set::Place(it) if *it != Place::Marked) {
                    "among "
                } else {
                    ""
                };
                format!("{subject} is {not}{among}{}", self.one(cards.of, set))
            }
            Condition::Not(inner) => self.condition(inner, !holds),
            Condition::Either(any) => listed(
                any.iter().map(|it| self.condition(it, holds)),
                if holds { "or" } else { "and" },
            ),
            Condition::Native => "it applies".to_owned(),
        }
    }

    fn tenths(&self, value: &Value) -> Option<f64> {
        let tenths = match value {
            Value::Tenths(tenths) => *tenths,
            Value::Number(ability, name) => self.0.number(ability, name),
            _ => return None,
        };
        Some(f64::from(tenths) / f64::from(ONE))
    }

    fn speed(&self, value: &Value) -> String {
        self.tenths(value).map_or_else(|| self.value(value), |speed| format!("{speed:.1}"))
    }

    fn value(&self, value: &Value) -> String {
        match value {
            Value::Tenths(_) | Value::Number(..) => {
                self.tenths(value).unwrap_or_default().to_string()
            }
            Value::Count(Selection {
                of,
                set: set @ Set::Place(Place::Attached | Place::Them),
            }) => {
                format!("the number of {}", self.one(*of, set))
            }
            Value::Count(cards) => format!("the number of {}", self.plural(cards)),
            Value::Life(who) => format!("{} life", whose(*who)),
            Value::Round => "the round's number".to_owned(),
            Value::OfMove(who, stat) => {
                format!(
                    "the {} of {} combat card",
                    ["speed", "damage", "rank"][*stat as usize],
                    whose(*who)
                )
            }
            Value::Counter(ability, Counter::Active) => {
                format!("the copies of {} in force", self.ability(ability))
            }
            Value::Counter(_, Counter::Guessed) => "the kinds rightly named".to_owned(),
            Value::Fact(..) | Value::Counter(..) => {
                format!("(1 if {})", self.condition(&Condition::Holds(value.clone()), true))
            }
            Value::Sum(left, Operator::Times, right) if self.tenths(left) == Some(1.0) => {
                self.value(right)
            }
            Value::Sum(left, Operator::Plus, right) if self.tenths(right) == Some(0.0) => {
                self.value(left)
            }
            Value::Sum(left, operator, right) => {
                let word = ["plus", "minus", "times"][*operator as usize];
                format!("({} {word} {})", self.inner(left, *operator), self.value(right))
            }
        }
    }

    /// The left side of a sum, without brackets that change nothing.
    fn inner(&self, value: &Value, outer: Operator) -> String {
        let words = self.value(value);
        match value {
            Value::Sum(..) if outer != Operator::Times => words
                .strip_prefix('(')
                .and_then(|it| it.strip_suffix(')'))
                .unwrap_or(&words)
                .to_owned(),
            _ => words,
        }
    }

    fn ability(&self, ability: &Named) -> String {
        if let Named::Id(id) = ability { self.0.name(id) } else { "this".to_owned() }
    }

    /// Gives text such as `2 cards in your hand`.
    fn some(&self, count: &str, cards: &Selection) -> String {
        let is_one = count == "1" || count.ends_with(" 1");
        format!(
            "{count} {}",
            if is_one { self.noun(cards.of, &cards.set) } else { self.plural(cards) }
        )
    }

    fn plural(&self, cards: &Selection) -> String {
        let noun = self.noun(cards.of, &cards.set);
        let ends =
            [" in ", " that ", " of ", " to "].map(|word| noun.find(word).unwrap_or(noun.len()));
        let (head, rest) = noun.split_at(ends.into_iter().min().unwrap_or(0));
        let head = head.replace(" or ", "s or ").replace("copy", "copie");
        format!("{head}s{}", rest.replace(" that is ", " that are "))
    }

    /// A set as one thing: `your hand`, `this` or `an attack`.
    fn one(&self, of: Who, set: &Set) -> String {
        match set {
            Set::Place(place) => place.english().replace("{}", whose(of)),
            &Set::THIS => "this".to_owned(),
            Set::Either(halves) => {
                format!("{} or {}", self.one(of, &halves[0]), self.one(of, &halves[1]))
            }
            _ => with_article(&self.noun(of, set)),
        }
    }

    /// What one card of a set is called, with no article.
    fn noun(&self, of: Who, set: &Set) -> String {
        let is_place = |set: &Set| !set.has(&|it| !matches!(it, Set::Place(_) | Set::Either(_)));
        match set {
            _ if is_place(set) => format!("card in {}", self.one(of, set)),
            Set::Class(class) => class_name(*class),
            Set::SuitOf(cards) => format!("card of the suit of {}", self.one(cards.of, &cards.set)),
            Set::RankOf(cards) => format!("card of the rank of {}", self.one(cards.of, &cards.set)),
            Set::Both(it) if is_place(&it[1]) => {
                format!("{} in {}", self.noun(of, &it[0]), self.one(of, &it[1]))
            }
            Set::Both(it) => {
                let first = self.noun(of, &it[0]);
                let adjective = first.trim_end_matches(" move").trim_end_matches(" card");
                format!("{} {}", adjective.replace("face", "face-card"), self.noun(of, &it[1]))
            }
            Set::Either(it) => format!("{} or {}", self.noun(of, &it[0]), self.noun(of, &it[1])),
            Set::Without(it) | Set::WithoutCards(it) => {
                let among = if is_place(&it[1]) { "among " } else { "" };
                format!("{} that is not {among}{}", self.noun(of, &it[0]), self.one(of, &it[1]))
            }
            Set::Place(_) | Set::Fixed(_) | Set::Within(..) => "card".to_owned(),
        }
    }
}
