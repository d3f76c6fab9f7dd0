//! Reading a timed rule: `HEAD POINT if CONDITIONS, pay COST: STEPS`.

use yomi_source::internal::Result;

use super::Parser;
use crate::script::{
    Condition, Cost, Head, Moment, Named, Place, Point, Repeat, Script, Selection, Set, Source,
    Trigger, Value, Who,
};

impl Parser<'_> {
    pub(super) fn trigger(&mut self, script: &mut Script) -> Result<()> {
        let start = self.at;
        let heads = [("play", Head::Play), ("may", Head::May), ("on", Head::On)];
        let (_, head) = self.one_of(&heads, |(word, _)| word, "the start of a rule")?;
        let point = self.point(head)?;
        self.rule.point = Some(point);
        let moves = point.is_about_a_move().then(|| self.moves_at(point)).transpose()?;
        let (conditions, steps) = (Vec::new(), Vec::new());
        let (source, is_sequel) = (Source::NoCard, false);
        let mut trigger = Trigger {
            head,
            point,
            moves,
            conditions,
            cost: None,
            repeat: None,
            source,
            is_sequel,
            steps,
        };
        if self.eat("if") {
            self.clause(&mut trigger)?;
        }
        while self.eat(",") || self.eat("and") {
            self.clause(&mut trigger)?;
        }
        self.expect(":")?;
        self.settle_source(&mut trigger);
        self.check_alongside(&trigger, script, start)?;
        self.rule.has_card = trigger.source != Source::NoCard;
        trigger.steps = self.lines_of_steps()?;
        script.triggers.push(trigger);
        Ok(())
    }

    fn point(&mut self, head: Head) -> Result<Point> {
        let (start, is_native) = (self.at, self.scope.is_native);
        let open =
            Point::ALL.iter().copied().filter(|it| is_native || it.moment() != Moment::Native);
        let point = self.one_of(&Vec::from_iter(open), Point::word, "a timing point")?;
        let word = point.word();
        let (cause, fix) = match (head, point.moment()) {
            (Head::Play, _) if !self.scope.is_on_card => (
                "an innate cannot be played from the hand".to_owned(),
                "give it a `rank`, or write `may`",
            ),
            (Head::Play, Moment::Window(_) | Moment::Reaction) => return Ok(point),
            (Head::Play, _) => {
                (format!("no card can be played at `{word}`"), "name a window, or write `on`")
            }
            (_, Moment::Reaction) => {
                ("a Reaction is played from the hand".to_owned(), "write `play reaction`")
            }
            (Head::May, Moment::Compulsory | Moment::Quiet) => {
                (format!("nothing is optional at `{word}`"), "write `on`, or name a window")
            }
            _ => return Ok(point),
        };
        Err(self.error_at(start, cause, fix))
    }

    fn moves_at(&mut self, point: Point) -> Result<Selection> {
        let (start, of) = (self.at, if point == Point::FoeLands { Who::Foe } else { Who::Own });
        if matches!(self.peek(), "if" | "," | ":") {
            return Ok(Selection { of, set: Set::ANY });
        }
        let moves = self.public_cards(of)?;
        if moves.of != of {
            let fix = "leave out `foe` here; for a hit on the owner, write `on foe lands`";
            return Err(self.error_at(start, "these are the wrong player's moves", fix));
        }
        Ok(moves)
    }

    fn clause(&mut self, trigger: &mut Trigger) -> Result<()> {
        let start = self.at;
        let refuse = |parser: &Parser, cause, fix| Err(parser.error_at(start, cause, fix));
        if self.eat("pay") {
            if trigger.head == Head::On || trigger.cost.is_some() {
                return refuse(
                    self,
                    "only `play` and `may` have a cost, and just one",
                    "make it a step",
                );
            }
            trigger.cost = Some(self.cost()?);
        } else if self.eat("each") {
            let repeat = self.repeat()?;
            let fits = match (trigger.head, &repeat) {
                (Head::On, _) => true,
                (Head::May, Repeat::Cards(cards)) => {
                    let in_combat = |set: &Set| {
                        matches!(set, Set::Place(Place::Combat | Place::Hits | Place::Scored))
                    };
                    cards.set.lies_in(&in_combat)
                }
                _ => false,
            };
            if !fits || trigger.repeat.replace(repeat).is_some() {
                let fix =
                    "use one `each`, with `on`, or with `may` for cards in `combat` or `hits`";
                return refuse(self, "this rule cannot be repeated so", fix);
            }
        } else if self.scope.is_native && self.eat("uncounted") {
            trigger.is_sequel = true;
        } else if self.is_at("uncounterable") {
            return refuse(
                self,
                "`uncounterable` is about the whole ability",
                "put it on a line of its own",
            );
        } else {
            self.rule.is_private = trigger.head != Head::On;
            trigger.conditions.push(self.condition()?);
            self.rule.is_private = false;
        }
        Ok(())
    }

    fn cost(&mut self) -> Result<Cost> {
        if self.native() {
            return Ok(Cost::Native);
        }
        let amount = self.value()?;
        if self.eat("life") {
            return Ok(Cost::Life(amount));
        }
        self.expect("of")?;
        let (start, cards) = (self.at, self.cards(Who::Own)?);
        if cards.of == Who::Foe || !cards.set.lies_in(&|set| *set == Set::Place(Place::Hand)) {
            let fix = "write it like `pay 1 of hand` or `pay 2 of red in hand`";
            return Err(self.error_at(start, "a cost is paid from one's own hand", fix));
        }
        Ok(Cost::Cards(amount, cards))
    }

    fn repeat(&mut self) -> Result<Repeat> {
        if !self.is_at("this") {
            return self.value().map(Repeat::Times);
        }
        let (start, cards) = (self.at, self.public_cards(Who::Own)?);
        if !cards.set.is_part_of_this() || !cards.set.lies_in(&|set| matches!(set, Set::Place(_))) {
            let fix = "write it like `each this in discard`";
            return Err(self.error_at(start, "this does not say where the cards are", fix));
        }
        Ok(Repeat::Cards(cards))
    }

    /// A card's rule that says nothing else works while that card is the combat card.
    fn settle_source(&self, trigger: &mut Trigger) {
        let counts_copies =
            matches!(trigger.repeat, Some(Repeat::Times(Value::Counter(Named::This, _))));
        let is_on_move = trigger.moves.as_ref().is_some_and(|it| it.set.is_part_of_this());
        let is_each = matches!(trigger.repeat, Some(Repeat::Cards(_)));
        let follows = counts_copies || trigger.conditions.iter().any(Condition::needs_earlier_use);
        trigger.is_sequel |= follows && trigger.head != Head::Play && !is_on_move && !is_each;
        trigger.source = match trigger.head {
            Head::Play => Source::Hand,
            _ if is_each => Source::Each,
            _ if is_on_move => Source::Move,
            _ if !self.scope.is_on_card || trigger.is_sequel => Source::NoCard,
            _ => Source::CombatCard,
        };
    }

    fn check_alongside(&self, trigger: &Trigger, script: &Script, start: usize) -> Result<()> {
        let is_offered =
            |it: &Trigger| it.head == Head::May && matches!(it.point.moment(), Moment::Window(_));
        let is_twin = |other: &Trigger| is_offered(other) && other.point == trigger.point;
        let (cause, fix) = if trigger.head == Head::Play && script.played_at().is_some() {
            ("a card is played in just one way", "keep one `play` rule, and let it `choose`")
        } else if is_offered(trigger) && script.triggers.iter().any(is_twin) {
            ("an ability is offered once in a window", "keep one `may` rule, and let it `choose`")
        } else if trigger.source == Source::CombatCard
            && !(Point::Reveal..=Point::EndOfTurn).contains(&trigger.point)
        {
            let fix =
                "write `play`, add `if active` or `each this in discard`, or remove the `rank`";
            ("a card that is not in combat yet does nothing by itself", fix)
        } else {
            return Ok(());
        };
        Err(self.error_at(start, cause, fix))
    }
}
