//! The decisions that have one sensible answer: lose the worst card, take the best.

use yomi_engine::internal::CardSetExt;
use yomi_engine::{Ability, Action, Card, CardSet, Choice, Kind, PlaySet, Prompt, Zone};

use super::{Evaluator, card_or_pass, worth};

/// Below this, a card is not worth life or a draw to get back.
pub(super) const GOOD_CARD: i32 = 9;

impl Evaluator<'_, '_, '_> {
    /// Answers any prompt, though the strategies have their own ideas about combat.
    pub(crate) fn routine(&self) -> Action {
        let action = self.preference();
        if self.view.legal().contains(action) { action } else { self.anything() }
    }

    fn preference(&self) -> Action {
        let (view, legal) = (self.view, self.view.legal());
        let cards = legal.cards();
        let theirs = |card: &Card| worth(self.foe.character(), *card);
        let good = |card: &Card| self.worth(*card) >= GOOD_CARD;
        let is_written = view.ability().is_some_and(Ability::is_written);
        match view.prompt() {
            Prompt::Window(_) | Prompt::Reaction => {
                legal.iter().find(|&action| self.wants(action)).unwrap_or(Action::PASS)
            }
            Prompt::UseAbility | Prompt::Reward if is_written => self.best_option(),
            Prompt::OptionalDraw if self.me.count(Zone::Deck) <= 10 => Action::PASS,
            Prompt::OptionalDraw | Prompt::UseAbility => Action::ACCEPT,
            Prompt::Cost | Prompt::Discard | Prompt::HandLimit | Prompt::PayAces => {
                card_or_pass(self.cheapest(cards))
            }
            Prompt::Take | Prompt::TakeAces => {
                // An Ace left in the deck can still be drawn.
                let discards = self.me.cards(Zone::Discard);
                let merit = |card: &Card| (self.worth(*card), discards.contains(*card));
                card_or_pass(cards.iter().max_by_key(merit))
            }
            Prompt::Search | Prompt::Keep | Prompt::Stack | Prompt::Offer | Prompt::Mark => {
                card_or_pass(self.dearest(cards))
            }
            Prompt::TakeInstead => card_or_pass(self.dearest(cards).filter(good)),
            Prompt::TakeBack => {
                let prices = [Ability::BurningVigor, Ability::BurningDesperation];
                let price = prices.map(|it| self.number(it, "cost")).into_iter().fold(0, u16::max);
                let can_spare = self.can_spare_life(price * (view.picked().len() as u16 + 1));
                let is_first = view.picked().is_empty();
                card_or_pass(
                    self.dearest(cards).filter(|card| is_first || (can_spare && good(card))),
                )
            }
            Prompt::Strike => card_or_pass((cards & CardSet::BLACK).last().or(cards.first())),
            Prompt::BanishOwn => card_or_pass((cards - self.hand).first().or(cards.first())),
            Prompt::Strip | Prompt::Banish | Prompt::TrimRow => {
                card_or_pass(cards.iter().max_by_key(theirs))
            }
            Prompt::RowDraw => card_or_pass(
                cards.iter().min_by_key(theirs).filter(|card| theirs(card) < GOOD_CARD),
            ),
            Prompt::SecondCard => self.second_card(),
            Prompt::KeepCard => {
                let theirs = self.foe.committed().iter().next();
                let fighters = Some(self.fighters()).filter(|plays| !plays.is_empty());
                let play = self.best_answer(fighters.unwrap_or(legal.plays()), theirs);
                play.map_or(Action::PASS, Action::play)
            }
            Prompt::FollowUp | Prompt::TurnedMove => {
                let play = legal.plays().iter().max_by_key(|&play| self.moves.damage(play));
                play.map_or(Action::PASS, Action::play)
            }
            Prompt::NameKind => Action::choice(Choice::Attack),
            Prompt::Reward => self.reward(),
            Prompt::TurnCard => self.blackjack(),
            Prompt::Split => self.split(),
            Prompt::ChoosePile => {
                let value = |pile: CardSet| pile.iter().map(|card| theirs(&card)).sum::<i32>();
                let is_first = value(view.picked()) <= value(view.turned() - view.picked());
                Action::choice(if is_first { Choice::FirstPile } else { Choice::SecondPile })
            }
            Prompt::Obey => {
                let can_afford = self.me.life() > self.foe.life() + 3 * view.price();
                Action::choice(if can_afford { Choice::PayLife } else { Choice::Pass })
            }
            _ => self.anything(),
        }
    }

    /// Whether a cost in life leaves a margin.
    pub(super) fn can_spare_life(&self, cost: u16) -> bool {
        self.me.life() > cost + 20 && self.me.life() + 15 > self.foe.life() + cost
    }

    /// A second card is worth having only if it is of another kind than the first.
    fn second_card(&self) -> Action {
        let first = self.me.committed().iter().next().map(|play| self.moves.printed(play).kind);
        let others =
            self.fighters() - first.map_or(PlaySet::EMPTY, |kind| self.moves.of_kind(kind));
        let cheap = others - self.moves.of_kind(Kind::Joker);
        cheap.iter().min_by_key(|play| self.worth(play.card())).map_or(Action::PASS, Action::play)
    }

    fn reward(&self) -> Action {
        let has_face_cards = self.me.cards(Zone::Combat).meets(CardSet::FACE_CARDS);
        let wishes = [
            (Choice::TakeBack, has_face_cards),
            (Choice::KnockDown, true),
            (Choice::Heal, self.me.life() < 30),
            (Choice::DrawBottom, true),
            (Choice::Draw, true),
            (Choice::Damage, true),
        ];
        let mut wanted =
            wishes.into_iter().filter(|wish| wish.1).map(|wish| Action::choice(wish.0));
        wanted.find(|&action| self.view.legal().contains(action)).unwrap_or(Action::PASS)
    }

    /// Goes on for as long as a ten is unlikely to waste more than it adds.
    fn blackjack(&self) -> Action {
        let target = self.me.character().parameter(Ability::Blackjack, "target").unwrap_or(0);
        let total = self.view.turned().blackjack_total(target);
        let is_enough = total + 8 >= target.into() || total >= self.foe.life();
        if is_enough { Action::PASS } else { Action::ACCEPT }
    }

    /// The opponent hands over the worse pile, so the two should be level.
    fn split(&self) -> Action {
        let value = |pile: CardSet| pile.iter().map(|card| self.worth(card)).sum::<i32>();
        let (first, rest) = (self.view.picked(), self.view.legal().cards());
        let gap = value(rest) - value(first);
        let closer = rest.iter().min_by_key(|&card| (gap - 2 * self.worth(card)).abs());
        card_or_pass(closer.filter(|&card| self.worth(card) < gap))
    }
}
