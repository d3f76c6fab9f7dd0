//! Which rules can fire, or be used, as the match stands. The quickest tests come first.

use crate::cards::{CardSet, PlayOrNone, Seat};
use crate::matchup::{Each, Rule};
use crate::model::Zone;
use crate::round::context::Call;
use crate::round::game::Game;
use crate::script::{Head, Point, Source};
use crate::state::RuleSet;

impl<'m> Game<'m> {
    /// False only if the player has no rule to fire at this point.
    #[inline(always)]
    pub(crate) fn is_live(&self, seat: Seat, point: Point) -> bool {
        self.state.gates.live.has(seat, point)
    }

    /// Whether a rule of the player's is live at a point that is about a move.
    #[inline(always)]
    pub(crate) fn is_live_for(&self, seat: Seat, point: Point, play: PlayOrNone) -> bool {
        self.is_live(seat, point)
            && play.is_in(&self.compiled(seat).program.moves_at[point as usize])
    }

    /// False only if the round can pass all these points by.
    #[inline(always)]
    pub(crate) fn stops_at<const N: usize>(&self, points: [Point; N]) -> bool {
        self.state.gates.live.stops_at(points)
    }

    /// Keeps the `rules` of a player that public facts allow: their reason has come, they fit the
    /// combat cards, and they have not had their one firing.
    #[inline(always)]
    pub(super) fn open_rules(&self, seat: Seat, rules: RuleSet) -> RuleSet {
        let plays = [self.now(Seat::A).play, self.now(Seat::B).play];
        let fresh = self.state.gates.woken[seat] & !self.now(seat).abilities.fired;
        rules & fresh & self.matchup.gating.fitting(seat, plays)
    }

    #[inline(always)]
    pub(super) fn open_at(&self, seat: Seat, point: Point, head: Head) -> RuleSet {
        self.open_rules(seat, self.compiled(seat).program.rules_at(point, head))
    }

    /// Whether an open rule can fire, or be used. `call.card` is the move that the point is about,
    /// or the card in hand.
    #[inline(always)]
    pub(super) fn applies(&self, call: Call) -> bool {
        let (rule, now) = (call.rule, self.now(call.seat()));
        let may_be_denied = now.silenced | !now.abilities.countered.is_empty();
        call.card.is_in(&rule.moves)
            && !(may_be_denied && self.is_denied(call))
            && self.all_pass(rule.seat, call, &rule.checks)
    }

    /// Whether the rule has been silenced, or its card countered.
    #[cold]
    #[inline(never)]
    fn is_denied(&self, call: Call) -> bool {
        let (rule, now) = (call.rule, self.now(call.seat()));
        let card = match rule.source {
            Source::CombatCard => now.play.cards(),
            Source::Move => call.card.cards(),
            _ => CardSet::EMPTY,
        };
        (rule.can_be_silenced && now.silenced) || now.abilities.countered.meets(card)
    }

    /// The cards that a rule with `each this` can act from.
    #[inline(always)]
    pub(super) fn acting_cards(&self, call: Call) -> CardSet {
        let (seat, state) = (call.seat(), &self.now(call.seat()).abilities);
        let Some(Each::Card(pile)) = &call.rule.each else { return CardSet::EMPTY };
        let (cards, in_combat) = (self.pile(seat, pile), self.cards(seat)[Zone::Combat]);
        match call.rule.head {
            Head::May => (cards & in_combat) - state.countered - state.tried,
            _ => cards - (in_combat & state.countered),
        }
    }

    /// Each of a player's `rules`, with `card`.
    #[inline(always)]
    pub(super) fn calls(
        &self,
        seat: Seat,
        rules: RuleSet,
        card: PlayOrNone,
    ) -> impl Iterator<Item = Call<'m>> + use<'m> {
        let (all, mut left) = (&self.compiled(seat).program.rules, rules);
        std::iter::from_fn(move || {
            let rule = all.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(Call { rule, card })
        })
    }

    #[inline(always)]
    pub(in crate::round) fn would_fire(&self, seat: Seat, point: Point) -> bool {
        self.is_live(seat, point) && self.any_applies(seat, point)
    }

    #[inline(never)]
    fn any_applies(&self, seat: Seat, point: Point) -> bool {
        self.calls(seat, self.open_at(seat, point, Head::On), PlayOrNone::NONE)
            .any(|call| self.applies(call))
    }

    /// Whether a rule with either head may fire at the outcome, as far as the opponent can tell.
    pub(in crate::round) fn may_fire_at_outcome(&self, seat: Seat) -> bool {
        self.would_fire(seat, Point::Outcome) || self.open_at(seat, Point::Outcome, Head::May) != 0
    }

    /// `call`, with the card that its rule acts from, where that is the combat card.
    #[inline(always)]
    pub(super) fn with_own_card(&self, call: Call<'m>) -> Call<'m> {
        let is_combat_card = call.rule.source == Source::CombatCard;
        Call { card: if is_combat_card { self.now(call.seat()).play } else { call.card }, ..call }
    }

    /// Notes that a rule which fires once a round has.
    #[inline(always)]
    pub(super) fn mark_fired(&mut self, rule: &Rule) {
        self.now_mut(rule.seat).abilities.fired |= RuleSet::from(rule.is_once) << rule.place;
    }
}
