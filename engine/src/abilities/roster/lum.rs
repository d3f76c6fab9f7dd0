//! Lum: Roll the Dice, Jackpot, Poker Flourish and Blackjack.

use super::prelude::*;
use crate::abilities::poker::{self, PokerHand};

const POKER_REWARDS: [Choice; 4] =
    [Choice::Search, Choice::Draw, Choice::Damage, Choice::Blackjack];

pub(crate) fn can_roll(game: &Game, seat: Seat) -> bool {
    let turn = game.now(seat);
    turn.attack_took_life && !turn.effects.rolled && !game.cards(seat)[Zone::Deck].is_empty()
}

pub(crate) fn roll_the_dice(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let numbers = table.kit(seat).numbers().roll_the_dice;
    table.now_mut(seat).effects.rolled = true;
    table.used(seat, Ability::RollTheDice);
    let Some(card) = table.turn_up(seat, 1, Zone::Discard)?.first() else { return Ok(()) };
    let question = Question::new(seat, Prompt::Reward).by(Ability::RollTheDice);
    match card.rank() {
        Rank::Two | Rank::Three => {
            table.ask(question, Actions::from(Choice::Heal) | Choice::DrawBottom)
        }
        Rank::Jack | Rank::Queen | Rank::King => {
            table.slow(!seat, numbers.speed, Ability::RollTheDice);
            Ok(())
        }
        Rank::Ace => table
            .in_turn([Task::Draw(seat, numbers.draw), Task::Effect(seat, Effect::SeeBottomCard)]),
        Rank::Joker => table.lose_life(seat, numbers.life, Ability::RollTheDice),
        _ => table.ask(question, Actions::from(Choice::KnockDown) | Choice::TakeBack),
    }
}

/// What Roll the Dice or Poker Flourish gives.
pub(crate) fn take_reward(
    table: &mut Table<impl World>,
    question: Question,
    reward: Choice,
) -> Flow {
    let seat = question.seat;
    let numbers = table.kit(seat).numbers();
    let flourish = |prompt| Question::new(seat, prompt).by(Ability::PokerFlourish);
    if table.now_mut(seat).effects.poker_hand.take() == Some(PokerHand::StraightFlush) {
        table.later(Task::Effect(seat, Effect::SecondReward(reward)));
    }
    match reward {
        Choice::Heal => table.heal(seat, numbers.roll_the_dice.heal),
        Choice::DrawBottom => {
            let draw = Task::DrawPastRow { seat, cards: 1, from_bottom: true };
            table.in_turn([draw, Task::CheckDecks])?;
        }
        Choice::KnockDown => table.knock_down(!seat, seat, Some(Ability::RollTheDice)),
        Choice::TakeBack => {
            let cards = table.cards(seat)[Zone::Combat] & CardSet::FACE_CARDS;
            table.now_mut(seat).returning |= cards;
        }
        Choice::Search => {
            table.pick(flourish(Prompt::Search).exactly(1), table.cards(seat)[Zone::Deck])?;
        }
        Choice::Draw => table.draw(seat, numbers.poker_flourish.draw)?,
        Choice::Damage => {
            table.lose_life(!seat, numbers.poker_flourish.damage, Ability::PokerFlourish)?;
        }
        _ => table.pick(flourish(Prompt::Stake).up_to(1), table.hand(seat) & CardSet::ACES)?,
    }
    Ok(())
}

pub(crate) fn jackpot(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let draw = table.kit(seat).numbers().jackpot.draw;
    table.in_turn([Task::Draw(seat, draw), Task::Effect(seat, Effect::Jackpot)])
}

pub(crate) fn spin_jackpot(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let numbers = table.kit(seat).numbers().jackpot;
    let Some(card) = table.pick_at_random(!seat, table.hand(!seat)) else { return Ok(()) };
    table.show(!seat, card);
    match card.rank() {
        Rank::Ace => {
            table.lose_life(!seat, numbers.damage, Ability::Jackpot)?;
            table.draw(seat, numbers.extra_draw)
        }
        Rank::Joker => table.lose_life(seat, numbers.life, Ability::Jackpot),
        _ => Ok(()),
    }
}

pub(crate) fn can_flourish(game: &Game, seat: Seat) -> bool {
    let discards = game.cards(seat).top_discards(2);
    discards.len() == 2
        && !poker::cards_to_show(discards, CardSet::EMPTY, game.hand(seat)).is_empty()
}

/// The card being played may be one of those shown.
pub(crate) fn offer_card_to_show(table: &mut Table<impl World>, seat: Seat, played: Card) -> Flow {
    let (discards, shown) = (table.cards(seat).top_discards(2), table.state.picked);
    if let Some(hand) = PokerHand::of(discards | shown) {
        table.state.picked = CardSet::EMPTY;
        table.show(seat, shown);
        table.now_mut(seat).effects.poker_hand = Some(hand);
        return Ok(());
    }
    let question = Question { card: Some(played), ..Question::new(seat, Prompt::ShowHand) };
    let cards = poker::cards_to_show(discards, shown, table.hand(seat) | played);
    table.ask(question.by(Ability::PokerFlourish), cards)
}

pub(crate) fn show_card(
    table: &mut Table<impl World>,
    question: Question,
    card: Option<Card>,
) -> Flow {
    table.state.picked |= card;
    question.card.map_or(Ok(()), |played| offer_card_to_show(table, question.seat, played))
}

pub(crate) fn poker_flourish(table: &mut Table<impl World>, seat: Seat, card: Card) -> Flow {
    table.spend(seat, card)?;
    let rewards: Actions = match table.now(seat).effects.poker_hand {
        Some(PokerHand::Straight) => Choice::Search.into(),
        Some(PokerHand::Flush) => Choice::Draw.into(),
        Some(PokerHand::FullHouse) => Choice::Damage.into(),
        Some(PokerHand::FourOfAKind) => Choice::Blackjack.into(),
        _ => POKER_REWARDS.into_iter().collect(),
    };
    table.ask(Question::new(seat, Prompt::Reward).by(Ability::PokerFlourish), rewards)
}

pub(crate) fn offer_second_reward(
    table: &mut Table<impl World>,
    seat: Seat,
    first: Choice,
) -> Flow {
    let rewards: Actions = POKER_REWARDS.into_iter().filter(|&reward| reward != first).collect();
    table.ask(Question::new(seat, Prompt::Reward).by(Ability::PokerFlourish), rewards)
}

/// The card is not shown, so the opponent loses track of the deck before it is taken.
pub(crate) fn take_searched(table: &mut Table<impl World>, seat: Seat, card: CardSet) -> Flow {
    table.shuffle(seat);
    card.iter().for_each(|card| table.take_unseen(seat, card));
    table.check_decks()
}

pub(crate) fn stake(table: &mut Table<impl World>, seat: Seat, ace: CardSet) -> Flow {
    if ace.is_empty() {
        return Ok(());
    }
    table.discard(seat, ace, Zone::Hand);
    blackjack(table, seat)
}

/// Turns one more card, and asks whether to go on.
pub(crate) fn blackjack(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let card = table.turn_up(seat, 1, Zone::Discard)?;
    table.state.turned |= card;
    let target = table.kit(seat).numbers().blackjack.target;
    if table.state.turned.blackjack_total(target) > target.into() {
        table.state.turned = CardSet::EMPTY;
        return Ok(());
    }
    let more = Actions::from(Choice::Accept).when(!table.cards(seat)[Zone::Deck].is_empty());
    table.ask(Question::new(seat, Prompt::TurnCard).by(Ability::Blackjack), more | Choice::Pass)
}

pub(crate) fn stand(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let target = table.kit(seat).numbers().blackjack.target;
    let cards = std::mem::take(&mut table.state.turned);
    let total = cards.blackjack_total(target);
    table.lose_life(!seat, total, Ability::Blackjack)?;
    table.shift(seat, cards.when(total == target.into()), Zone::Discard, Zone::Hand);
    Ok(())
}

impl CardSet {
    /// What these cards count in Blackjack. An Ace is 11 where that stays within `target`.
    #[doc(hidden)]
    pub fn blackjack_total(self, target: u8) -> u16 {
        let value = |card: Card| match card.rank() {
            Rank::Joker => 21,
            Rank::Ace => 1,
            rank => (rank.index() as u16 + 2).min(10),
        };
        let low: u16 = self.iter().map(value).sum();
        let room = u16::from(target).saturating_sub(low) / 10;
        low + 10 * room.min((self & CardSet::ACES).len() as u16)
    }
}
