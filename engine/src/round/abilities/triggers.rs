//! Which rules fire at a timing point, for whom first, and how often.

use yomi_resumable::resumable;

use crate::card_set::CardSet;
use crate::context::{Context, Flow, World};
use crate::event::Zone;
use crate::game::Game;
use crate::matchup::Rule;
use crate::play::PlayOrNone;
use crate::prompt::Prompt;
use crate::script::{Cost, Head, Moment, Point, Repeat, Source};
use crate::seat::Seat;
use crate::state::{Call, Live, Question};

/// The most times that `each` repeats a rule.
const MAX_REPEATS: u8 = 12;

impl<'m> Game<'m> {
    /// False only if the player has no rule to fire at this point.
    #[inline(always)]
    pub(crate) fn is_live(&self, seat: Seat, point: Point) -> bool {
        self.state.live.meets(Live::at(seat, point))
    }

    #[inline(always)]
    pub(crate) fn rule(&self, call: Call) -> &'m Rule {
        &self.compiled(call.seat).program.rules[usize::from(call.rule)]
    }

    /// Whether a rule can fire, or be used. `call.card` is the move that the point is about, or the
    /// card in hand.
    #[inline]
    pub(super) fn applies(&self, call: Call) -> bool {
        let rule = self.rule(call);
        self.fits_combat(call.seat, rule) && self.meets_conditions(call, rule)
    }

    /// The part of `applies` that is quick, and that rests on public facts alone.
    #[inline(always)]
    fn fits_combat(&self, seat: Seat, rule: &Rule) -> bool {
        let fits = |seat: Seat, needed: &Option<_>| {
            needed.as_ref().is_none_or(|it| self.now(seat).play.is_in(it))
        };
        self.state.awake.meets(rule.gate)
            && fits(seat, &rule.combat_cards[0])
            && fits(!seat, &rule.combat_cards[1])
    }

    #[inline(never)]
    fn meets_conditions(&self, call: Call, rule: &Rule) -> bool {
        let (seat, now) = (call.seat, self.now(call.seat));
        let card = match rule.source {
            Source::CombatCard => now.play.cards(),
            Source::Move => call.card.cards(),
            _ => CardSet::EMPTY,
        };
        let is_barred = (now.abilities.fired[usize::from(rule.slot)] & rule.once != 0)
            | (rule.can_be_silenced & now.silenced)
            | now.abilities.countered.meets(card);
        !is_barred
            && rule.moves.as_ref().is_none_or(|moves| call.card.is_in(&self.plays_in(seat, moves)))
            && self.all_hold(seat, &rule.conditions)
            && rule.test.is_none_or(|test| test(self, seat, call.card))
            && match &rule.cost {
                Some(Cost::Cards(count, cards)) => {
                    let own = call.card.cards().when(rule.source == Source::Hand);
                    (self.plays_in(seat, cards).cards() - own).len()
                        >= self.whole(seat, count).into()
                }
                Some(Cost::Life(life)) => self.life(seat) > self.whole(seat, life),
                Some(Cost::Native) | None => true,
            }
            && match &rule.repeat {
                Some(Repeat::Cards(_)) => !self.acting_cards(call).is_empty(),
                Some(Repeat::Times(times)) => self.whole(seat, times) > 0,
                None => true,
            }
    }

    /// The cards that a rule with `each this` can act from.
    pub(super) fn acting_cards(&self, call: Call) -> CardSet {
        let (rule, state) = (self.rule(call), &self.now(call.seat).abilities);
        let Some(Repeat::Cards(cards)) = &rule.repeat else { return CardSet::EMPTY };
        let (cards, in_combat) =
            (self.plays_in(call.seat, cards).cards(), self.cards(call.seat)[Zone::Combat]);
        match rule.head {
            Head::May => (cards & in_combat) - state.countered - state.tried,
            _ => cards - (in_combat & state.countered),
        }
    }

    /// The rules of a point and a head, each with `card`.
    #[inline(always)]
    pub(super) fn calls(
        &self,
        seat: Seat,
        point: Point,
        head: Head,
        card: PlayOrNone,
    ) -> impl Iterator<Item = Call> + use<> {
        self.compiled(seat).program.span(point, head).map(move |rule| Call { seat, rule, card })
    }

    #[inline(always)]
    pub(in crate::round) fn would_fire(
        &self,
        seat: Seat,
        point: Point,
        head: Head,
        play: PlayOrNone,
    ) -> bool {
        self.is_live(seat, point)
            && self.calls(seat, point, head, play).any(|call| self.applies(call))
    }

    /// The same for either head at the outcome, as far as the opponent can tell.
    pub(in crate::round) fn may_fire_at_outcome(&self, seat: Seat) -> bool {
        let mut optional = self.calls(seat, Point::Outcome, Head::May, PlayOrNone::NONE);
        self.would_fire(seat, Point::Outcome, Head::On, PlayOrNone::NONE)
            || optional.any(|call| self.fits_combat(seat, self.rule(call)))
    }

    /// `call`, with the card that its rule acts from, where that is the combat card.
    fn with_own_card(&self, call: Call) -> Call {
        let is_combat_card = self.rule(call).source == Source::CombatCard;
        Call { card: if is_combat_card { self.now(call.seat).play } else { call.card }, ..call }
    }
}

impl<W: World> Context<'_, '_, W> {
    /// Fires both players' rules at a point that has only compulsory ones (R5.6).
    #[resumable]
    #[inline(always)]
    pub(in crate::round) async fn fire_in_order(&mut self, point: Point) -> Flow {
        if !self.state.live.meets(Live::either(point)) {
            return Ok(());
        }
        self.fire_for_each_player(point).await
    }

    #[resumable]
    #[inline(never)]
    async fn fire_for_each_player(&mut self, point: Point) -> Flow {
        let acts = Seat::both(|it| match point {
            Point::Start | Point::Reveal => self.compiled(it).acts_at(point),
            Point::ComboEnd => {
                let now = self.now_mut(it);
                let has_hit =
                    !std::mem::replace(&mut now.hits_are_settled, true) && !now.hits.is_empty();
                has_hit && self.would_fire(it, point, Head::On, PlayOrNone::NONE)
            }
            _ => self.would_fire(it, point, Head::On, PlayOrNone::NONE),
        });
        #[kept]
        let mut seat: Seat = self.first_of(acts);
        #[kept]
        let mut left: u8 = acts.map(u8::from).iter().sum();
        while left > 0 {
            self.fire(seat, point, Head::On, PlayOrNone::NONE).await?;
            (seat, left) = (!seat, left - 1);
        }
        Ok(())
    }

    /// Fires one player's rules of one head. `play` is the move that the point is about, if any.
    /// This only passes a call on, and so has nothing to save.
    #[inline(always)]
    pub(crate) fn fire(&mut self, call: Option<(Seat, Point, Head, PlayOrNone)>) -> Flow {
        match call {
            Some((seat, point, head, _))
                if !self.is_live(seat, point)
                    || self.compiled(seat).program.span(point, head).is_empty() =>
            {
                Ok(())
            }
            _ => self.fire_rules(call),
        }
    }

    #[resumable]
    #[inline(never)]
    pub(crate) async fn fire_rules(
        &mut self,
        seat: Seat,
        point: Point,
        head: Head,
        play: PlayOrNone,
    ) -> Flow {
        let span = self.compiled(seat).program.span(point, head);
        #[kept]
        let mut next: Call = Call { seat, rule: span.start, card: play };
        #[kept]
        let end: u8 = span.end;
        while next.rule < end {
            let call = next;
            next.rule += 1;
            if !self.applies(call) {
                continue;
            }
            let rule = self.rule(call);
            self.now_mut(call.seat).abilities.fired[usize::from(rule.slot)] |= rule.once;
            if rule.repeat.is_some() {
                self.fire_repeatedly(call).await?;
            } else {
                self.fire_once(self.with_own_card(call)).await?;
            }
        }
        Ok(())
    }

    /// Each copy fires, and can be countered, by itself (R6.4).
    #[resumable]
    #[inline(never)]
    async fn fire_repeatedly(&mut self, mut call: Call) -> Flow {
        if let Some(Repeat::Times(times)) = &self.rule(call).repeat {
            #[kept]
            let mut left: u8 = self.card_count(call.seat, times).min(MAX_REPEATS);
            while left > 0 {
                left -= 1;
                self.fire_once(self.with_own_card(call)).await?;
            }
            return Ok(());
        }
        call.card = PlayOrNone::NONE;
        while let Some(card) =
            self.acting_cards(call).iter().find(|&it| Some(it) > call.card.card())
        {
            call.card = card.into();
            self.fire_once(call).await?;
        }
        Ok(())
    }

    /// An optional rule outside a window is offered by itself, as its point comes.
    #[resumable]
    #[inline(never)]
    async fn fire_once(&mut self, call: Call) -> Flow {
        let rule = self.rule(call);
        if rule.head != Head::May || matches!(rule.point.moment(), Moment::Window(_)) {
            return self.enact(call).await;
        }
        if self.is_frozen(call.seat) {
            return Ok(());
        }
        if self.rule(call).opening_pick().is_none() {
            let question = Question::new(call.seat, Prompt::UseAbility)
                .by(self.rule(call).ability)
                .about(call, 0);
            if self.accepts(question, true).await? {
                self.enact(call).await?;
            }
            return Ok(());
        }
        self.pick_and_enact(call, true).await
    }

    /// An optional rule that opens with the pick of one card takes effect once that is picked.
    #[resumable]
    #[inline(never)]
    pub(super) async fn pick_and_enact(&mut self, call: Call, may_decline: bool) -> Flow {
        let Some((handling, prompt)) = self.rule(call).opening_pick() else { return Ok(()) };
        let question = self.question_for(call, handling, prompt);
        let question = if may_decline { question.at_least(0) } else { question };
        let picked = self.pick(question, self.within_reach(call, handling)).await?;
        let is_declined = may_decline && picked.is_empty();
        let Some((handling, _)) = self.rule(call).opening_pick().filter(|_| !is_declined) else {
            return Ok(());
        };
        self.take_effect(call);
        self.handle(call, handling, picked)?;
        self.run(call, 1).await
    }

    /// Fires the rules of a point at which nothing can be asked, and nobody can lose.
    #[inline(always)]
    pub(in crate::round) fn fire_quietly(&mut self, seat: Seat, point: Point, play: PlayOrNone) {
        if self.is_live(seat, point) {
            self.fire_quiet_rules(seat, point, play);
        }
    }

    #[inline(never)]
    fn fire_quiet_rules(&mut self, seat: Seat, point: Point, play: PlayOrNone) {
        for call in self.calls(seat, point, Head::On, play) {
            if !self.applies(call) {
                continue;
            }
            let (call, cards) = (self.with_own_card(call), self.acting_cards(call));
            let times = match &self.rule(call).repeat {
                Some(Repeat::Times(times)) => self.card_count(seat, times).min(MAX_REPEATS),
                Some(Repeat::Cards(_)) => 0,
                None => 1,
            };
            let each_card = cards.iter().map(|card| Call { card: card.into(), ..call });
            for call in each_card.chain(std::iter::repeat_n(call, times.into())) {
                self.take_effect(call);
                let mut op = 0;
                while let Ok(Some(next)) = self.perform(call, op) {
                    op = next;
                }
            }
        }
    }
}
