//! Firing the rules of a timing point: for whom first, and how often.

use yomi_resumable::resumable;

use crate::cards::{PlayOrNone, Seat};
use crate::matchup::Each;
use crate::model::Prompt;
use crate::round::context::{Call, Context, Flow, World};
use crate::script::{Head, Point};
use crate::state::{Question, RuleSet};

/// The most times that `each` repeats a rule.
const MAX_REPEATS: u8 = 12;

impl<'m, W: World> Context<'_, 'm, W> {
    /// Fires both players' rules at a point that has only compulsory ones (R5.6).
    #[resumable]
    #[inline(always)]
    pub(in crate::round) async fn fire_in_order(&mut self, point: Point) -> Flow {
        if !self.stops_at([point]) {
            return Ok(());
        }
        let acts = [self.is_due(Seat::A, point), self.is_due(Seat::B, point)];
        match acts {
            [false, false] => Ok(()),
            [true, true] => self.fire_for_both(point).await,
            [_, is_b] => {
                self.fire_rules(Seat::BOTH[usize::from(is_b)], point, Head::On, PlayOrNone::NONE)
                    .await
            }
        }
    }

    /// Whether a player takes a turn at such a point. It rests on public facts.
    #[inline(always)]
    fn is_due(&mut self, seat: Seat, point: Point) -> bool {
        match point {
            Point::Start | Point::Reveal => self.compiled(seat).acts_at(point),
            Point::ComboEnd => {
                let now = self.now_mut(seat);
                let is_new = !std::mem::replace(&mut now.hits_are_settled, true);
                is_new && !now.hits.is_empty() && self.is_live(seat, point)
            }
            _ => self.is_live(seat, point),
        }
    }

    #[resumable]
    #[inline(never)]
    async fn fire_for_both(&mut self, point: Point) -> Flow {
        let is_sure = matches!(point, Point::Start | Point::Reveal);
        let acts = Seat::both(|it| is_sure || self.would_fire(it, point));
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
            Some((seat, point, head, _)) if self.open_at(seat, point, head) == 0 => Ok(()),
            _ => self.fire_rules(call),
        }
    }

    #[resumable(apart)]
    pub(crate) async fn fire_rules(
        &mut self,
        seat: Seat,
        point: Point,
        head: Head,
        play: PlayOrNone,
    ) -> Flow {
        #[kept]
        let mut next: u8 = 0;
        // One rule may open another, so they are looked for afresh each time.
        loop {
            let left = self.open_at(seat, point, head) & RuleSet::MAX.unbounded_shl(next.into());
            let Some(call) = self.calls(seat, left, play).next() else { return Ok(()) };
            next = call.rule.place + 1;
            if !self.applies(call) {
                continue;
            }
            self.mark_fired(call.rule);
            if call.rule.each.is_some() {
                self.fire_repeatedly(call).await?;
            } else {
                self.fire_once(self.with_own_card(call)).await?;
            }
        }
    }

    /// Each copy fires, and can be countered, by itself (R6.4).
    #[resumable]
    #[inline(never)]
    async fn fire_repeatedly(&mut self, mut call: Call<'m>) -> Flow {
        if let Some(Each::Time(times)) = &call.rule.each {
            #[kept]
            let mut left: u8 = self.card_count(call.seat(), times).min(MAX_REPEATS);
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

    #[resumable]
    #[inline(always)]
    async fn fire_once(&mut self, call: Call<'m>) -> Flow {
        if call.rule.head == Head::May { self.offer(call).await } else { self.enact(call).await }
    }

    /// An optional rule outside a window is offered by itself, as its point comes.
    #[resumable]
    #[inline(never)]
    async fn offer(&mut self, call: Call<'m>) -> Flow {
        if self.is_frozen(call.seat()) {
            return Ok(());
        }
        if call.rule.opens_with_pick {
            return self.pick_and_enact(call, true).await;
        }
        let question = Question::new(call.seat(), Prompt::UseAbility).by(call.rule.ability);
        if self.accepts(question.about((call.seat(), call.rule.place), 0), true).await? {
            self.enact(call).await?;
        }
        Ok(())
    }

    /// An optional rule that opens with the pick of one card takes effect once that is picked.
    #[resumable]
    #[inline(never)]
    pub(super) async fn pick_and_enact(&mut self, call: Call<'m>, may_decline: bool) -> Flow {
        let transfer = call.rule.pick_at(0);
        let question = self.question_for(call, transfer);
        let question = if may_decline { question.at_least(0) } else { question };
        let picked = self.pick(question, self.within_reach(call, transfer)).await?;
        if may_decline && picked.is_empty() {
            return Ok(());
        }
        self.take_effect(call.rule);
        self.handle(call.rule.pick_at(0), picked)?;
        self.run(call, 1).await
    }

    /// Fires the rules of a point at which nothing can be asked, and nobody can lose.
    #[inline(always)]
    pub(in crate::round) fn fire_quietly(&mut self, seat: Seat, point: Point, play: PlayOrNone) {
        if self.is_live_for(seat, point, play) {
            self.fire_quiet_rules(seat, point, play);
        }
    }

    #[inline(never)]
    fn fire_quiet_rules(&mut self, seat: Seat, point: Point, play: PlayOrNone) {
        let rules = self.compiled(seat).program.rules_at(point, Head::On);
        for call in self.calls(seat, rules, play) {
            match &call.rule.each {
                _ if self.open_rules(seat, call.rule.bit()) == 0 || !self.applies(call) => {}
                None => self.enact_quietly(self.with_own_card(call)),
                Some(Each::Time(times)) => {
                    for _ in 0..self.card_count(seat, times).min(MAX_REPEATS) {
                        self.enact_quietly(self.with_own_card(call));
                    }
                }
                Some(Each::Card(_)) => {
                    for card in self.acting_cards(call) {
                        self.enact_quietly(Call { card: card.into(), ..call });
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn enact_quietly(&mut self, call: Call<'m>) {
        self.take_effect(call.rule);
        self.run_quietly(call);
    }
}
