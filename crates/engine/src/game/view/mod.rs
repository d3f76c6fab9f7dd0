//! What a player may know when deciding (R3).

mod describe;
mod player;
mod sample;

pub use player::Player;

use crate::cards::{CardSet, Play, PlaySet, Seat};
use crate::matchup::{Branch, Matchup, Rule};
use crate::model::{Ability, Action, Actions, Prompt, Pump, PumpCost, Step};
use crate::round::{Game, Moves};
use crate::script::{Point, Term};
use crate::state::Stage;

/// A decision, and the match as the player who makes it sees it: their own hand, all that is
/// public, and what they have learned. It is a strategy's only input.
#[derive(Clone, Copy)]
pub struct View<'g, 'm> {
    game: &'g Game<'m>,
    seat: Seat,
}

/// The most damaging way to go on with a combo; see [`View::best_continuation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Continuation {
    /// If the last move should take another pump card: those that can be spared for it.
    pub pump_with: CardSet,
    /// The move to add next, if any.
    pub next: Option<Play>,
    /// The damage still to come.
    pub damage: u16,
}

impl<'g, 'm> View<'g, 'm> {
    #[inline]
    pub(crate) fn new(game: &'g Game<'m>, seat: Seat) -> View<'g, 'm> {
        View { game, seat }
    }

    /// The player who decides, and whose knowledge this is.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The player whose decision it is by right. It is the opponent under Mistress's Command.
    #[inline]
    pub fn owner(&self) -> Seat {
        self.game.state.question.seat
    }

    /// Whether either player is deciding for the other this round.
    #[inline]
    pub fn has_command(&self) -> bool {
        self.game.state.combat.commanded.is_some()
    }

    /// What is being asked.
    #[inline]
    pub fn prompt(&self) -> Prompt {
        self.game.state.question.prompt
    }

    /// The answers that may be given. There are at least two.
    #[inline]
    pub fn legal(&self) -> &'g Actions {
        &self.game.state.legal
    }

    /// The ability that is asking or, for a Reaction, the one that it would counter.
    #[inline]
    pub fn ability(&self) -> Option<Ability> {
        self.game.state.question.ability
    }

    /// The ability that `action` would use, if it uses one.
    #[inline]
    pub fn ability_used_by(&self, action: Action) -> Option<Ability> {
        let compiled = self.game.compiled(self.owner());
        let slot = match (self.prompt(), action.as_card(), action.as_slot()) {
            (_, _, Some(slot)) => slot,
            (Prompt::Window(_) | Prompt::Reaction, Some(card), _) => compiled.slot_on(card)?.into(),
            _ => return None,
        };
        compiled.character.abilities.get(slot).map(|it| it.ability)
    }

    /// What a legal action would do, if it uses an ability or takes one of an ability's options.
    /// The terms are as the ability's owner sees them, and that is the opponent where
    /// [`View::ability`] is theirs.
    pub fn terms(&self, action: Action) -> &'m [Term] {
        let used =
            |point| self.game.call_for(self.owner(), point, action).map(|call| &call.rule.terms);
        let terms = match self.prompt() {
            Prompt::Window(window) => used(Point::of(window)),
            Prompt::Reaction => used(Point::Reaction),
            Prompt::UseAbility => {
                self.asking_rule().filter(|_| action == Action::ACCEPT).map(|rule| &rule.terms)
            }
            _ => self.branch(action).map(|branch| &branch.terms),
        };
        terms.map_or(&[], Vec::as_slice)
    }

    /// When asked to pay life or be countered: how much.
    pub fn price(&self) -> u16 {
        self.game.state.answered.price
    }

    fn asking_rule(&self) -> Option<&'m Rule> {
        let (seat, rule) = self.game.state.question.rule()?;
        self.game.compiled(seat).program.rules.get(usize::from(rule))
    }

    fn branch(&self, action: Action) -> Option<&'m Branch> {
        let rule = self.asking_rule().filter(|_| self.prompt() == Prompt::Reward)?;
        rule.branch(self.game.state.question.op, action)
    }

    /// The cards chosen so far, where several are asked for. When choosing a pile, the first pile.
    #[inline]
    pub fn picked(&self) -> CardSet {
        self.game.state.picked
    }

    /// How many more cards must be picked, and how many may be.
    pub fn picks_left(&self) -> std::ops::RangeInclusive<u8> {
        self.game.state.question.least..=self.game.state.question.most
    }

    /// The cards that the asking ability has turned up, or lets this player look at.
    #[inline]
    pub fn turned(&self) -> CardSet {
        self.game.state.turned
    }

    /// The round; the first is 1.
    #[inline]
    pub fn round(&self) -> u16 {
        self.game.round()
    }

    /// The characters and the rules.
    #[inline]
    pub fn matchup(&self) -> &'m Matchup {
        self.game.matchup
    }

    /// One of the players, as far as the deciding player can see them.
    #[inline]
    pub fn player(&self, seat: Seat) -> Player<'g, 'm> {
        Player::new(self.game, seat, self.seat)
    }

    /// Whether combat is ranged (Long Range).
    #[inline]
    pub fn is_ranged(&self) -> bool {
        self.game.state.ranged
    }

    /// The winner of this round's combat, once it has one.
    #[inline]
    pub fn combat_winner(&self) -> Option<Seat> {
        self.game.state.combat.winner
    }

    /// The moves of the latest combo of this round.
    pub fn combo(&self) -> impl ExactSizeIterator<Item = Step> + DoubleEndedIterator + use<'g> {
        self.game.state.combo.links.iter().map(|link| Step { play: link.play, pumps: link.pumps })
    }

    /// The combo points that it has left.
    pub fn combo_points_left(&self) -> u8 {
        self.game.state.combo.points_left
    }

    /// When asked for a pump card, an added move or a hit-back: the most damaging way on that
    /// uses only `cards` of the hand.
    pub fn best_continuation(&self, cards: CardSet) -> Option<Continuation> {
        self.best_continuation_by(self.game.moves(self.owner()), cards)
    }

    /// Finds what [`View::best_continuation`] does, given the owner's moves, which may be
    /// [`Moves::with_tables`].
    #[inline(always)]
    pub(crate) fn best_continuation_by(
        &self,
        moves: Moves,
        cards: CardSet,
    ) -> Option<Continuation> {
        let (seat, combo) = (self.owner(), &self.game.state.combo);
        let hand = (cards & self.game.hand(seat)) - self.picked();
        let last = match (self.prompt(), combo.stage) {
            (Prompt::Pump, _) | (Prompt::AddMove, Stage::Continue) => combo.links.last()?.play,
            (Prompt::AddMove | Prompt::HitBack, stage) => {
                let openers: PlaySet = self.legal().plays();
                let (next, damage) = moves.best_start(openers, hand, stage != Stage::HitBack)?;
                return Some(Continuation { pump_with: CardSet::EMPTY, next: Some(next), damage });
            }
            _ => return None,
        };
        let points = (combo.stage == Stage::Continue).then_some(combo.points_left);
        if self.prompt() != Prompt::Pump {
            let (next, damage) = moves.best_next(last, points, hand)?;
            return Some(Continuation { pump_with: CardSet::EMPTY, next, damage });
        }
        let pump = moves.pump(last).map(|pump| Pump { max: self.game.state.question.most, ..pump });
        let line = moves.best_after(last, pump, points, hand)?;
        let pump_with = match pump.filter(|_| line.steps()[0].pumps > 0).map(|pump| pump.cost) {
            Some(PumpCost::Rank(_)) => (self.legal().cards() & hand).last().into(),
            Some(_) => self.legal().cards() & line.spare(),
            None => CardSet::EMPTY,
        };
        let next = line.steps().get(1).map(|step| step.play);
        Some(Continuation { pump_with, next, damage: line.damage() })
    }
}
