//! Lum's Poker Flourish makes a poker hand with his top two discards. Its note keeps that hand
//! while the card waits for a Reaction.

use super::blackjack::play_blackjack;
use super::cards_to_show;
use super::poker_hands::PokerHand;
use super::prelude::*;

pub(super) const DECLARATION: Declaration = Declaration {
    tells_apart: &[CardSet::RED, CardSet::of_suit(Suit::Clubs), CardSet::of_suit(Suit::Hearts)],
    counts_suits: true,
    reads_pile_order: true,
    ..Declaration::new(Ability::PokerFlourish, "play end_of_turn if native, pay native: native")
};

const DRAW: NumberOf = NumberOf::new(Ability::PokerFlourish, "draw");
const DAMAGE: NumberOf = NumberOf::new(Ability::PokerFlourish, "damage");
/// The rewards are in the order of [`PokerHand`]. A straight flush gives any two.
const REWARDS: [Choice; 4] = [Choice::Search, Choice::Draw, Choice::Damage, Choice::Blackjack];

fn question(seat: Seat, prompt: Prompt) -> Question {
    Question::new(seat, prompt).by(Ability::PokerFlourish)
}

pub(super) struct PokerFlourish;

impl Steps for PokerFlourish {
    fn allows(game: &Game, seat: Seat, _: PlayOrNone) -> bool {
        let discards = game.cards(seat).top_discards(2);
        discards.len() == 2 && !cards_to_show(discards, CardSet::EMPTY, game.hand(seat)).is_empty()
    }

    /// The card being played may be one of those shown.
    #[resumable]
    async fn pay<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        loop {
            let (seat, shown) = (call.seat(), context.state.picked);
            let discards = context.cards(seat).top_discards(2);
            if let Some(hand) = PokerHand::of(discards | shown) {
                context.state.picked = CardSet::EMPTY;
                context.show(seat, shown);
                context.set_note(call, hand as u8);
                return Ok(());
            }
            let cards = cards_to_show(discards, shown, context.hand(seat) | call.card.cards());
            let card =
                context.inquire(question(seat, Prompt::ShowHand), cards.into()).await?.as_card();
            context.state.picked |= card;
        }
    }

    #[resumable]
    async fn act<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        context.spend(call);
        #[kept]
        let seat: Seat = call.seat();
        if let Some(&reward) = REWARDS.get(usize::from(context.note(seat, Ability::PokerFlourish)))
        {
            return take_reward(context, seat, reward).await;
        }
        let answer =
            context.inquire(question(seat, Prompt::Reward), REWARDS.into_iter().collect()).await?;
        #[kept]
        let first: Choice = answer.as_choice().unwrap_or(Choice::Pass);
        take_reward(context, seat, first).await?;
        let others = REWARDS.into_iter().filter(|&it| it != first).collect();
        let second = context.inquire(question(seat, Prompt::Reward), others).await?;
        take_reward(context, seat, second.as_choice().unwrap_or(Choice::Pass)).await
    }
}

#[resumable]
async fn take_reward<W: World>(context: &mut Context<W>, seat: Seat, reward: Choice) -> Flow {
    match reward {
        Choice::Search => {
            let found = context
                .pick(question(seat, Prompt::Search).exactly(1), context.cards(seat)[Zone::Deck])
                .await?;
            // The card is not shown, so the opponent loses track of the deck before it is taken.
            context.shuffle(seat);
            found.iter().for_each(|card| context.take_unseen(seat, card));
            context.check_decks()
        }
        Choice::Draw => context.draw(seat, context.compiled(seat).number(DRAW)).await,
        Choice::Damage => {
            context.lose_life(!seat, context.compiled(seat).number(DAMAGE), Ability::PokerFlourish)
        }
        _ => {
            let ace = context
                .pick(question(seat, Prompt::Stake).up_to(1), context.hand(seat) & CardSet::ACES)
                .await?;
            if ace.is_empty() {
                return Ok(());
            }
            context.discard(seat, ace, Zone::Hand);
            play_blackjack(context, seat).await
        }
    }
}
