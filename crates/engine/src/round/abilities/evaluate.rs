//! The sets, values and conditions of compiled rules, as they stand in a match.

use crate::cards::{CardSet, Play, PlaySet, Seat, Suit};
use crate::matchup::{Amount, Check, Each, Pile, as_cards, whole};
use crate::model::{Kind, Zone};
use crate::round::context::{Call, Kept};
use crate::round::game::Game;
use crate::round::native::condition_of;
use crate::script::{
    Condition, Counter, Fact, Named, ONE, Place, Selection, Set, Source, Stat, Value,
};
use crate::state::Clash;

impl Game<'_> {
    /// Whether all the checks of `call`'s rule pass, or with a blank call those of a step or a row.
    #[inline(always)]
    pub(super) fn all_pass(&self, owner: Seat, call: Call, checks: &[Check]) -> bool {
        for check in checks {
            if !self.passes(owner, call, check) {
                return false;
            }
        }
        true
    }

    /// It ends in any call that it makes, and so saves no registers.
    #[inline(never)]
    fn passes(&self, owner: Seat, call: Call, check: &Check) -> bool {
        match check {
            Check::Fact(seat, fact, wanted) => self.is_true(*seat, *fact) == *wanted,
            Check::InForce(slot, wanted) => {
                (self.counter(owner, *slot, Counter::Active) > 0) == *wanted
            }
            &Check::Count(counts, Pile::Zones(seat, zones, cards)) => {
                counts >> self.in_zones(seat, zones, cards).len() & 1 == 1
            }
            &Check::Native(ability) => condition_of(ability)(self, owner, call.card),
            Check::Other(condition) => self.holds(owner, condition),
            _ => self.passes_slowly(owner, call, check),
        }
    }

    #[inline(never)]
    fn passes_slowly(&self, owner: Seat, call: Call, check: &Check) -> bool {
        match check {
            Check::Count(counts, pile) => counts >> self.pile(owner, pile).len() & 1 == 1,
            Check::Move(moves) => call.card.is_in(&self.plays_in(owner, moves)),
            Check::CanPay(count, pile) => {
                let own = call.card.cards().when(call.rule.source == Source::Hand);
                (self.pile(owner, pile) - own).len() >= self.whole(owner, count).into()
            }
            Check::Outlives(life) => self.life(owner) > self.whole(owner, life),
            Check::Repeats => match &call.rule.each {
                Some(Each::Time(times)) => self.whole(owner, times) > 0,
                _ => !self.acting_cards(call).is_empty(),
            },
            _ => self.passes(owner, call, check),
        }
    }

    /// Whether all of some checks hold, none of which needs a rule.
    #[inline(always)]
    pub(super) fn all_hold(&self, owner: Seat, checks: &[Check]) -> bool {
        self.all_pass(owner, Call::BLANK, checks)
    }

    #[inline(never)]
    fn holds(&self, owner: Seat, condition: &Condition) -> bool {
        match condition {
            Condition::Holds(value) => self.tenths(owner, value) > 0,
            Condition::Compare(left, signs, right) => {
                signs[(self.tenths(owner, left).cmp(&self.tenths(owner, right)) as i8 + 1) as usize]
            }
            Condition::Is(cards, set) => {
                self.plays_in(owner, cards).meets(self.set(cards.of.seat(owner), set, owner))
            }
            Condition::Not(inner) => !self.holds(owner, inner),
            Condition::Either(any) => any.iter().any(|it| self.holds(owner, it)),
            // Compiling makes a check of it.
            Condition::Native => true,
        }
    }

    #[inline(always)]
    pub(super) fn whole(&self, owner: Seat, amount: &Amount) -> u16 {
        amount.fixed.unwrap_or_else(|| whole(self.work_out(owner, &amount.value)))
    }

    #[inline(always)]
    pub(super) fn card_count(&self, owner: Seat, amount: &Amount) -> u8 {
        as_cards(self.whole(owner, amount))
    }

    #[inline(always)]
    pub(super) fn tenths(&self, owner: Seat, value: &Value) -> i32 {
        if let Value::Tenths(tenths) = value { *tenths } else { self.work_out(owner, value) }
    }

    #[inline(never)]
    fn work_out(&self, owner: Seat, value: &Value) -> i32 {
        ONE * match value {
            Value::Tenths(tenths) => return *tenths,
            Value::Sum(left, operator, right) => {
                return operator.apply(self.tenths(owner, left), self.tenths(owner, right));
            }
            Value::Count(cards) => self.plays_in(owner, cards).cards().len() as i32,
            Value::Life(who) => self.life(who.seat(owner)).into(),
            Value::Round => self.round().into(),
            Value::Fact(who, fact) => self.is_true(who.seat(owner), *fact).into(),
            Value::Counter(Named::Slot(slot), counter) => {
                self.counter(owner, *slot, *counter).into()
            }
            Value::OfMove(who, stat) => {
                let seat = who.seat(owner);
                match (self.now(seat).play.get(), stat) {
                    (None, _) => 0,
                    (Some(play), Stat::Speed) => return self.moves(seat).speed(play).into(),
                    (Some(play), Stat::Damage) => self.changed_damage(seat, play, false).into(),
                    (Some(play), Stat::Rank) => play.rank().index() as i32 + 2,
                }
            }
            Value::Number(..) | Value::Counter(..) => unreachable!("compiling leaves no names"),
        }
    }

    #[inline]
    pub(crate) fn counter(&self, seat: Seat, slot: u8, counter: Counter) -> u8 {
        let state = &self.now(seat).abilities;
        match counter {
            Counter::Active => {
                let staying = self.cards(seat)[Zone::Ongoing] & self.compiled(seat).cards_in(slot);
                let copies = state.copies[usize::from(slot) % state.copies.len()];
                if staying.is_empty() { copies } else { copies.saturating_add(staying.len() as u8) }
            }
            Counter::Used => (state.used >> slot & 1) as u8,
            // The face that was first shown counts, even if it has since rotated or fizzled.
            Counter::Guessed => self.now(!seat).revealed.get().map_or(0, |play| {
                state.times_named(slot, self.compiled(!seat).printed(play).kind) as u8
            }),
        }
    }

    #[inline(always)]
    pub(crate) fn is_true(&self, seat: Seat, fact: Fact) -> bool {
        let (now, verdict) = (self.now(seat), self.state.combat.verdict);
        match fact {
            Fact::Won => self.has_won(seat),
            Fact::Blocked => now.blocked,
            Fact::Stopped => self.block_stands(seat),
            Fact::Outsped => verdict.clash == Clash::Outspeed && verdict.winner != seat,
            Fact::DrawDue => now.draws,
            Fact::Thrown => self.now(!seat).hits.meets(self.compiled(!seat).of_kind(Kind::Throw)),
            Fact::FullCombo => now.spent_limit || now.hits.meets(self.compiled(seat).cant_combo),
            Fact::Down => self.is_down(seat),
            Fact::Fell => now.went_down,
            Fact::Falling => now.felled,
            Fact::Floored => self.state.sides[seat].next.floored_foe,
            Fact::FlooredBefore => now.carried.floored_foe,
            Fact::Healed => now.healed,
            Fact::Frozen => now.frozen,
            Fact::Commanded => now.carried.commanded,
            Fact::Leapt => now.carried.leapt,
            Fact::Ranged => self.state.ranged,
        }
    }

    #[inline(always)]
    pub(super) fn pile(&self, owner: Seat, pile: &Pile) -> CardSet {
        match *pile {
            Pile::Zones(seat, zones, cards) => self.in_zones(seat, zones, cards),
            _ => self.other_pile(owner, pile),
        }
    }

    #[inline(always)]
    fn in_zones(&self, seat: Seat, [one, other]: [Zone; 2], cards: CardSet) -> CardSet {
        (self.cards(seat)[one] | self.cards(seat)[other]) & cards
    }

    #[inline(never)]
    fn other_pile(&self, owner: Seat, pile: &Pile) -> CardSet {
        match pile {
            Pile::Place(seat, place, plays) => (self.place(*seat, *place) & *plays).cards(),
            Pile::Other(cards) => self.plays_in(owner, cards).cards(),
            &Pile::Zones(seat, zones, cards) => self.in_zones(seat, zones, cards),
        }
    }

    #[inline(always)]
    pub(super) fn plays_in(&self, owner: Seat, cards: &Selection) -> PlaySet {
        self.set(cards.of.seat(owner), &cards.set, owner)
    }

    /// A set of `seat`'s cards, in a rule of `owner`'s.
    #[inline(always)]
    pub(crate) fn set(&self, seat: Seat, set: &Set, owner: Seat) -> PlaySet {
        if let Set::Fixed(plays) = set { *plays } else { self.gather(seat, set, owner) }
    }

    fn gather(&self, seat: Seat, set: &Set, owner: Seat) -> PlaySet {
        match set {
            Set::Fixed(plays) => *plays,
            Set::Place(place) => self.place(seat, *place),
            Set::Within([one, other], plays) if one == other => self.place(seat, *one) & *plays,
            Set::Within([one, other], plays) => {
                (self.place(seat, *one) | self.place(seat, *other)) & *plays
            }
            Set::Both(it) | Set::Either(it) | Set::Without(it) | Set::WithoutCards(it) => {
                set.combine(self.set(seat, &it[0], owner), self.set(seat, &it[1], owner))
            }
            Set::RankOf(cards) => self.plays_in(owner, cards).cards().whole_ranks().into(),
            Set::SuitOf(cards) => {
                let cards = self.plays_in(owner, cards);
                let suits =
                    Suit::ALL.map(CardSet::of_suit).into_iter().filter(|&suit| cards.meets(suit));
                suits.fold(PlaySet::EMPTY, |all, suit| all | suit)
            }
            Set::Class(_) => unreachable!("compiling leaves no classes"),
        }
    }

    #[inline(always)]
    fn place(&self, seat: Seat, place: Place) -> PlaySet {
        let (now, cards) = (self.now(seat), self.cards(seat));
        match place {
            Place::Move => now.play.plays(),
            Place::Revealed => now.revealed.plays(),
            Place::OtherFace => {
                self.compiled(seat).plays & PlaySet::from_iter(now.play.get().map(Play::rotated))
            }
            Place::Hits => now.hits,
            Place::Scored => now.scored,
            Place::Stifled => now.stifled,
            Place::Returning => now.returning.into(),
            Place::Marked => (cards.marked | now.revealed.cards().when(now.played_mark)).into(),
            Place::Them => self.state.them.0.when(self.state.them.1 == seat).into(),
            zone => zone.zone().map_or(PlaySet::EMPTY, |zone| cards[zone].into()),
        }
    }
}
