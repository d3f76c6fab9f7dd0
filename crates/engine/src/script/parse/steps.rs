//! Reading the steps of a timed rule.

use yomi_source::internal::Result;

use super::Parser;
use super::tokens::LINE_END;
use crate::script::{
    Deed, Handling, Moment, Named, Place, Point, RuleStep, Selection, Set, Share, Value, Verb, Who,
};

const MAX_STEPS: usize = 24;
const MAX_OPTIONS: usize = 4;
const NOTHING: Value = Value::Tenths(0);

impl Parser<'_> {
    /// The rest of a rule's first line, and the lines under it.
    pub(super) fn lines_of_steps(&mut self) -> Result<Vec<RuleStep>> {
        self.eat(LINE_END);
        let mut steps = self.line()?;
        while self.rule_goes_on() {
            steps.extend(self.line()?);
        }
        Ok(steps)
    }

    /// One line, with any `else` lines that follow it.
    fn line(&mut self) -> Result<Vec<RuleStep>> {
        if !self.eat("if") {
            let steps = self.steps(false)?;
            return self.expect(LINE_END).map(|()| steps);
        }
        let conditions = self.conditions()?;
        self.expect(":")?;
        let them = self.rule.them;
        let (has_seen_hand, then) = (self.rule.has_seen_hand, self.steps(false)?);
        self.expect(LINE_END)?;
        self.rule.has_seen_hand &= has_seen_hand;
        let otherwise = if self.eat("else :") || self.is_at("else if") && self.eat("else") {
            self.rule.them = them;
            self.line()?
        } else {
            Vec::new()
        };
        Ok(vec![RuleStep::If { conditions, then, otherwise }])
    }

    fn steps(&mut self, is_option: bool) -> Result<Vec<RuleStep>> {
        let mut steps = vec![self.step(is_option)?];
        while self.eat(";") && !self.is_at(LINE_END) {
            steps.push(self.step(is_option)?);
        }
        Ok(steps)
    }

    fn step(&mut self, is_option: bool) -> Result<RuleStep> {
        let start = self.at;
        self.rule.steps += 1;
        if self.rule.steps > MAX_STEPS {
            return Err(self.error_at(
                start,
                format!("a rule has at most {MAX_STEPS} steps"),
                "split it",
            ));
        }
        let actor = self.who();
        let step = if self.is_at("choose") && !is_option {
            self.choose(actor)?
        } else if let Some(deed) = self.any_of(Deed::ALL, Deed::word) {
            self.deed(actor, deed, start)?
        } else if let Some(verb) = self.any_of(Verb::ALL, Verb::word) {
            RuleStep::Handle(self.handling(actor, verb)?)
        } else if actor == Who::Own {
            self.own_step()?
        } else {
            return Err(self.unknown_step());
        };
        self.check_quiet(&step, start).map(|()| step)
    }

    fn unknown_step(&self) -> yomi_source::SourceError {
        match self.peek() {
            "if" | "else" => {
                self.unexpected("start a line with `if`, and put `else:` on the line under it")
            }
            "choose" => {
                self.unexpected("one `choose` cannot hold another; list every option in the first")
            }
            _ => {
                let verbs = Verb::ALL.iter().map(|verb| verb.word());
                let others = verbs.chain(["look", "choose", "counter", "end"]);
                let words: Vec<_> =
                    Deed::ALL.iter().map(|deed| deed.word()).chain(others).collect();
                self.unknown("a step", &words)
            }
        }
    }

    fn own_step(&mut self) -> Result<RuleStep> {
        if self.native() {
            Ok(RuleStep::Native)
        } else if self.eat("look") {
            let count = self.value()?;
            let keep = if self.eat(", keep") { self.value()? } else { NOTHING };
            Ok(RuleStep::Look { count, keep })
        } else if self.is_at("counter") {
            self.counter_step()
        } else if self.is_at("end") || self.ahead(1) == "end" {
            let ability = if self.is_at("end") { Named::This } else { self.other_ability()?.0 };
            self.expect("end")?;
            self.rule.them = Some(Who::Own);
            Ok(RuleStep::End { ability, is_next: self.eat("next") })
        } else {
            Err(self.unknown_step())
        }
    }

    fn counter_step(&mut self) -> Result<RuleStep> {
        if self.rule.point != Some(Point::Reaction) {
            return Err(self.unexpected("only a rule that starts with `play reaction` can counter"));
        }
        self.expect("counter")?;
        self.rule.them = Some(Who::Foe);
        if !self.eat("unless") {
            return Ok(RuleStep::Counter(None));
        }
        self.expect("foe pays")?;
        let price = self.value()?;
        self.expect("life").map(|()| RuleStep::Counter(Some(price)))
    }

    fn choose(&mut self, chooser: Who) -> Result<RuleStep> {
        let (start, has_seen_hand) = (self.at, self.rule.has_seen_hand);
        let mut options = Vec::new();
        while self.eat(if options.is_empty() { "choose" } else { "|" }) {
            options.push(self.steps(true)?);
            self.rule.has_seen_hand &= has_seen_hand;
        }
        if !(2..=MAX_OPTIONS).contains(&options.len()) {
            let cause = format!("`choose` takes 2 to {MAX_OPTIONS} options");
            return Err(self.error_at(start, cause, "write it like `choose heal 4 | draw 1`"));
        }
        Ok(RuleStep::Choose(chooser, options))
    }

    fn deed(&mut self, actor: Who, deed: Deed, start: usize) -> Result<RuleStep> {
        let (word, points) = (deed.word(), deed.points());
        if actor == Who::Foe && (deed.is_personal() || deed.has_target()) {
            let fix = match deed {
                Deed::Deal => "write `lose`, which hurts the owner".to_owned(),
                _ if deed.has_target() => format!("write `{word} foe`"),
                _ => "remove `foe`".to_owned(),
            };
            return Err(self.error_at(
                start,
                format!("the opponent cannot be made to `{word}`"),
                fix,
            ));
        }
        if let Some(point) = self.rule.point.filter(|point| !points.contains(point)) {
            let (first, last) = (points.start().word(), points.end().word());
            let last = if deed == Deed::SkipDraw { first } else { last };
            let when = if first == last {
                format!("at `{first}`")
            } else {
                format!("from `{first}` to `{last}`")
            };
            let cause = format!("`{word}` does nothing at `{}`", point.word());
            return Err(self.error_at(start, cause, format!("use it {when}")));
        }
        if deed == Deed::Stay && !self.rule.has_card {
            return Err(self.error_at(
                start,
                "this rule has no card to `stay`",
                "write `last round` or `last next`",
            ));
        }
        let targets = [("foe", Who::Foe), ("self", Who::Own)];
        let who =
            if deed.has_target() { self.one_of(&targets, |it| it.0, "a player")?.1 } else { actor };
        if deed == Deed::Mill {
            self.rule.them = Some(who);
        }
        self.rule.has_seen_hand &=
            who == Who::Own || !matches!(deed, Deed::Draw | Deed::DrawBottom);
        Ok(RuleStep::Deed(who, deed, if deed.has_amount() { self.value()? } else { NOTHING }))
    }

    fn handling(&mut self, actor: Who, verb: Verb) -> Result<Handling> {
        let start = self.at - 1;
        let mut share = self.share()?;
        let cards = self.cards(actor)?;
        if let Share::Pick { is_distinct, .. } = &mut share {
            *is_distinct = self.eat(", distinct");
        }
        let handling = Handling { actor, verb, share, cards };
        if let Err((cause, fix)) = self.check_handling(&handling) {
            return Err(self.error_at(start, cause, fix));
        }
        let foe_hand = Selection { of: Who::Foe, set: Set::Place(Place::Hand) };
        self.rule.has_seen_hand |=
            verb == Verb::Show && handling.share == Share::All && handling.cards == foe_hand;
        self.rule.them = Some(handling.cards.of);
        Ok(handling)
    }

    fn share(&mut self) -> Result<Share> {
        if self.eat("random") {
            return Ok(Share::Random);
        } else if !self.clause_has("of", |before| !matches!(before, "suit" | "rank")) {
            return Ok(Share::All);
        }
        let (least, most) = if self.eat("up to") {
            (NOTHING, self.value()?)
        } else {
            let least = self.value()?;
            (least.clone(), if self.eat("..") { self.value()? } else { least })
        };
        self.expect("of").map(|()| Share::Pick { least, most, is_distinct: false })
    }

    fn check_handling(&self, handling: &Handling) -> std::result::Result<(), (String, String)> {
        let Handling { actor, verb, share, cards: Selection { of, set } } = handling;
        let (word, places) = (verb.word(), verb.places());
        let is_within_reach = |set: &Set| match *set {
            Set::Place(Place::Them) => true,
            Set::Place(Place::Marked) => places.contains(&Place::Hand),
            Set::Place(place) if place.holds_moves() => places.contains(&Place::Combat),
            Set::Place(place) => places.contains(&place),
            _ => false,
        };
        let is_own_card = *set == Set::THIS && self.rule.has_card && *share == Share::All;
        let picks = matches!(share, Share::Pick { .. });
        let picks_one = matches!(share, Share::Pick { most: Value::Tenths(10), .. });
        let is_unseen = set.names(Place::Deck)
            || (set.names(Place::Hand) && !(*of == Who::Foe && self.rule.has_seen_hand));
        let returns_in_time = |point| (Point::Reveal..=Point::Cleanup).contains(&point);
        let (cause, fix) = if !is_own_card && !set.lies_in(&is_within_reach) {
            let places: Vec<_> = places.iter().map(|place| format!("`{}`", place.word())).collect();
            let fix = format!("say that they are in {}", places.join(" or "));
            return Err((format!("`{word}` cannot reach these cards"), fix));
        } else if of != actor
            && !matches!(verb, Verb::Discard | Verb::Banish | Verb::Bury | Verb::Show)
        {
            return Err((
                format!("a player can only `{word}` their own cards"),
                format!("write `foe {word}`"),
            ));
        } else if of != actor && picks && (is_unseen || *verb == Verb::Show) {
            (
                "nobody can pick from cards that they cannot see",
                "put `show foe hand` first, or write `random`",
            )
        } else if *verb == Verb::Mark && (!picks_one || *actor == Who::Foe) {
            ("a player marks one card of their own", "write `mark 1 of hand`")
        } else if *verb == Verb::Stack && !picks {
            ("the cards to stack are picked one by one", "write it like `stack up to 2 of discard`")
        } else if *verb == Verb::Return && !self.rule.point.is_some_and(returns_in_time) {
            (
                "`return` is for cards in combat",
                "use it from `reveal` to `cleanup`, or write `take`",
            )
        } else {
            return Ok(());
        };
        Err((cause.to_owned(), fix.to_owned()))
    }

    fn check_quiet(&self, step: &RuleStep, start: usize) -> Result<()> {
        let Some(point) = self.rule.point.filter(|point| point.moment() == Moment::Quiet) else {
            return Ok(());
        };
        let is_quiet = match step {
            RuleStep::Deed(_, deed, _) => deed.is_quiet(),
            RuleStep::Handle(Handling { actor: Who::Own, verb, share: Share::All, cards }) => {
                let is_hidden = cards.set.has(
                    &|set| matches!(set, Set::Place(it) if it.is_hidden() || *it == Place::Them),
                );
                cards.of == Who::Own
                    && !is_hidden
                    && matches!(verb, Verb::Take | Verb::Attach | Verb::Return)
            }
            RuleStep::End { .. } | RuleStep::Native => true,
            _ => false,
        };
        let cause =
            format!("this step cannot come at `{}`, in the middle of another event", point.word());
        let fix = "move it to a point such as `hit` or `end_of_combat`";
        if is_quiet { Ok(()) } else { Err(self.error_at(start, cause, fix)) }
    }
}
