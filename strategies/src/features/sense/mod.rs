//! Common sense that the hand-written strategies share: what a card is worth, which move beats
//! which, and the routine decisions. It reads moves and abilities, never a character's name.

mod abilities;
mod routine;
mod terms;

use std::cmp::Ordering;

use yomi_engine::internal::ViewExt;
use yomi_engine::{
    Action, Card, CardSet, Character, Continuation, Face, Kind, Moves, Play, PlaySet, Player,
    Prompt, Tag, View, Zone,
};

/// One decision, from the side of the player whose cards it is about.
pub(crate) struct Evaluator<'v, 'g, 'm> {
    pub(crate) view: &'v View<'g, 'm>,
    pub(crate) me: Player<'g, 'm>,
    pub(crate) foe: Player<'g, 'm>,
    pub(crate) moves: Moves<'g, 'm>,
    pub(crate) hand: CardSet,
}

pub(crate) fn card_or_pass(card: Option<Card>) -> Action {
    card.map_or(Action::PASS, Action::card)
}

/// Roughly the damage that holding a card is good for.
#[inline(always)]
fn worth(character: &Character, card: Card) -> i32 {
    let of_face = |face| {
        let printed = character.printed(Play::new(card, face));
        let damage = if printed.aces > 1 { printed.damage / printed.aces } else { printed.damage };
        let is_fast = (printed.kind == Kind::Attack) & (printed.speed < 25);
        // By kind. A table, since a branch here would be mispredicted.
        let (of_kind, of_damage) = [(0, 1), (0, 1), (6, 0), (4, 0), (12, 0)][printed.kind as usize];
        let extras = i32::from(printed.ability.is_some()) + i32::from(is_fast);
        of_kind + of_damage * i32::from(damage) + 3 * extras
    };
    of_face(Face::First).max(of_face(Face::Second))
}

#[inline(never)]
fn cheapest(character: &Character, cards: CardSet) -> Option<Card> {
    cards.iter().min_by_key(|&card| worth(character, card))
}

impl<'v, 'g, 'm> Evaluator<'v, 'g, 'm> {
    #[inline(always)]
    pub(crate) fn new(view: &'v View<'g, 'm>) -> Self {
        let (me, foe) = (view.player(view.owner()), view.player(!view.owner()));
        Evaluator { view, me, foe, moves: me.moves().with_tables(), hand: me.hand() }
    }

    #[inline(always)]
    pub(crate) fn best_continuation(&self, cards: CardSet) -> Option<Continuation> {
        self.view.best_continuation_by(self.moves, cards)
    }

    #[inline(always)]
    pub(crate) fn worth(&self, card: Card) -> i32 {
        worth(self.me.character(), card)
    }

    #[inline(always)]
    pub(crate) fn cheapest(&self, cards: CardSet) -> Option<Card> {
        if cards.is_empty() { None } else { cheapest(self.me.character(), cards) }
    }

    fn dearest(&self, cards: CardSet) -> Option<Card> {
        cards.iter().max_by_key(|&card| self.worth(card))
    }

    /// The legal combat cards that would not fizzle.
    #[inline(always)]
    pub(crate) fn fighters(&self) -> PlaySet {
        self.view.legal().plays() & self.moves.fighters((self.hand & CardSet::ACES).len())
    }

    /// Gives some legal action, for when nothing is better than anything else.
    #[inline(always)]
    pub(crate) fn anything(&self) -> Action {
        self.view.legal().iter().next().unwrap_or(Action::PASS)
    }

    /// How `mine` fares against the opposing move by kind and speed, armor aside.
    pub(crate) fn prospect(&self, mine: Play, theirs: Option<Play>) -> Ordering {
        let foe = self.foe.moves();
        let theirs = theirs.filter(|&play| foe.fighters(4).contains(play));
        let Some(theirs) = theirs else { return Ordering::Greater };
        let (own, other) = (self.moves.printed(mine), foe.printed(theirs));
        let beats = |a: Kind, b: Kind| match a {
            Kind::Attack => b == Kind::Throw,
            Kind::Throw => matches!(b, Kind::Block | Kind::Dodge),
            Kind::Block | Kind::Dodge => matches!(b, Kind::Attack | Kind::Joker),
            Kind::Joker => b.strikes(),
        };
        match (own.kind, other.kind) {
            (Kind::Dodge, _) if self.me.is_knocked_down() => Ordering::Less,
            (Kind::Attack, Kind::Dodge) if own.is(Tag::Dragon) => Ordering::Greater,
            (a, b) if a == b && a.strikes() => foe.speed(theirs).cmp(&self.moves.speed(mine)),
            (a, b) => beats(a, b).cmp(&beats(b, a)),
        }
    }

    /// Picks the one of `plays` that does best against a known move.
    fn best_answer(&self, plays: PlaySet, theirs: Option<Play>) -> Option<Play> {
        let damage =
            |play: Play| self.moves.best_combo(play.into(), self.hand).map(|line| line.damage());
        plays.iter().max_by_key(|&play| (self.prospect(play, theirs), damage(play)))
    }

    /// The decisions of a round in which this strategy commands the opponent, if this is one.
    #[inline(always)]
    pub(crate) fn under_command(&self) -> Option<Action> {
        if !self.view.has_command() {
            return None;
        } else if self.view.owner() != self.view.seat() {
            return Some(self.sabotage());
        }
        let theirs = self.foe.committed().iter().next()?;
        let answer = (self.view.prompt() == Prompt::CombatCard)
            .then(|| self.best_answer(self.fighters(), Some(theirs)));
        answer.flatten().map(Action::play)
    }

    /// Wastes the opponent's best card on a move that loses.
    fn sabotage(&self) -> Action {
        if self.view.legal().contains(Action::PASS) {
            return Action::PASS;
        }
        let (me, foe) = (self.foe, self.me);
        let commander = Evaluator { view: self.view, me, foe, moves: me.moves(), hand: me.hand() };
        let own = me.moves().fighters((me.hand() & CardSet::ACES).len()) & me.hand();
        let fighters = self.fighters();
        let harm = |play: Play| {
            let theirs = fighters.contains(play).then_some(play);
            let wins = |mine: Play| commander.prospect(mine, theirs).is_gt();
            let hits = own.iter().any(|mine| me.moves().printed(mine).kind.strikes() && wins(mine));
            (hits, self.worth(play.card()))
        };
        let worst = self.view.legal().plays().iter().max_by_key(|&play| harm(play));
        worst.map_or_else(|| self.anything(), Action::play)
    }

    /// The next step of the most damaging combo out of `cards`. With none, it tries its luck.
    #[inline(always)]
    pub(crate) fn continue_combo(&self, cards: CardSet) -> Action {
        let best = self.best_continuation(cards);
        if self.view.prompt() == Prompt::Pump {
            return card_or_pass(best.and_then(|best| self.cheapest(best.pump_with)));
        }
        let view = self.view;
        let innate = || view.legal().others().find(|&it| view.ability_used_by(it).is_some());
        best.and_then(|best| best.next).map(Action::play).or_else(innate).unwrap_or(Action::PASS)
    }

    /// Trades sets out of `cards` for as long as there are Aces to take.
    #[inline(always)]
    pub(crate) fn power_up(&self, cards: CardSet) -> Action {
        let (legal, picked) = (self.view.legal(), self.view.picked());
        if !legal.contains(Action::PASS) {
            return card_or_pass((legal.cards() & cards).first().or(legal.cards().first()));
        }
        let left = (self.me.cards(Zone::Deck) | self.me.cards(Zone::Discard)) & CardSet::ACES;
        let earned = picked.len() - picked.ranks() + u32::from(self.me.chain_aces());
        let sets = (self.hand & cards).paired() & legal.cards();
        let started = sets & picked.whole_ranks();
        card_or_pass(
            started.first().or_else(|| self.cheapest(sets)).filter(|_| earned < left.len()),
        )
    }
}
