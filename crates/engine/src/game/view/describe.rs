//! Decisions and actions in a player's words.

use super::View;
use crate::cards::{Card, Play};
use crate::character::Character;
use crate::model::{Action, Choice, Prompt, Window, Zone};

impl Character {
    /// A card as it is played: `attack 4h`, `Whirlwind Ks` or `Gold Burst`.
    pub fn describe(&self, play: Play) -> String {
        if play.card().is_joker() {
            let is_second = play.card() == Card::JOKERS[1];
            return if is_second { "Gold Burst Joker2" } else { "Gold Burst" }.to_owned();
        }
        let name = self.move_name(play).unwrap_or(self.printed(play).kind.name());
        format!("{name} {}", play.card())
    }
}

impl Prompt {
    /// What is asked, in a few words.
    pub const fn describe(self) -> &'static str {
        match self {
            Prompt::CombatCard => "combat card",
            Prompt::PayAces => "Ace to pay",
            Prompt::OptionalDraw => "draw a card",
            Prompt::FaceDown => "face-down card",
            Prompt::Pump => "pump card",
            Prompt::AddMove => "next move",
            Prompt::HitBack => "hit-back",
            Prompt::PowerUp => "card to power up with",
            Prompt::TakeAces => "card to take for powering up",
            Prompt::HandLimit => "discard over the hand limit",
            Prompt::Window(Window::DrawPhase) => "Draw Phase ability",
            Prompt::Window(Window::CombatReveal) => "Combat Reveal ability",
            Prompt::Window(Window::AfterCombo) => "ability after the combo",
            Prompt::Window(Window::EndOfCombat) => "End of Combat ability",
            Prompt::Window(Window::AfterPowerUp) => "ability after Power Up",
            Prompt::Window(Window::EndOfTurn) => "End of Turn ability",
            Prompt::Reaction => "Reaction",
            Prompt::Cost => "card to pay with",
            Prompt::Discard => "card to discard",
            Prompt::Take => "card to take",
            Prompt::TakeInstead => "card to fetch in place of the draw",
            Prompt::Search => "card to take from the deck",
            Prompt::DiscardOrder => "order of the discards, from the top",
            Prompt::UseAbility => "use the ability",
            Prompt::Mark => "card to mark",
            Prompt::NameKind => "kind to name",
            Prompt::TakeBack => "card to take back",
            Prompt::SecondCard => "second combat card",
            Prompt::KeepCard => "combat card to keep",
            Prompt::FollowUp => "throw after the block",
            Prompt::Strike => "red or black attack to strike with",
            Prompt::TurnedMove => "turned-up card to play",
            Prompt::Keep => "card to keep",
            Prompt::Stack => "card to stack, from the top",
            Prompt::Attach => "card to attach",
            Prompt::Spend => "attached card to spend",
            Prompt::Reward => "reward",
            Prompt::ShowHand => "card to show",
            Prompt::Stake => "Ace to stake",
            Prompt::TurnCard => "turn another card",
            Prompt::Offer => "discard to offer",
            Prompt::Split => "card for the first pile",
            Prompt::ChoosePile => "pile to hand over",
            Prompt::Obey => "pay life or be countered",
            Prompt::Strip => "opposing card to discard",
            Prompt::Banish => "opposing discard to banish",
            Prompt::BanishOwn => "card to banish",
            Prompt::TrimRow => "row card to discard",
            Prompt::RowDraw => "row card to give",
        }
    }
}

impl View<'_, '_> {
    /// A legal action in a player's words, such as `attack 4h` or `Ah from the deck`.
    pub fn describe(&self, action: Action) -> String {
        let owner = self.player(self.owner());
        if let Some(words) = self.branch(action).and_then(|branch| branch.words.clone()) {
            return words;
        }
        let ability = self.ability_used_by(action).and_then(|it| self.matchup().definition(it));
        match (ability, action.as_play()) {
            (Some(ability), Some(play)) => format!("{} {}", ability.name(), play.card()),
            (Some(ability), None) => ability.name().to_owned(),
            (None, Some(play)) if self.prompt().asks_for_a_move() => {
                owner.character().describe(play)
            }
            (None, Some(play)) => {
                let card = play.card();
                let is_search =
                    matches!(self.prompt(), Prompt::Take | Prompt::TakeAces | Prompt::BanishOwn);
                let from_deck =
                    is_search && self.game.cards(self.owner())[Zone::Deck].contains(card);
                format!("{card}{}", if from_deck { " from the deck" } else { "" })
            }
            (None, None) => self.describe_choice(action.as_choice().unwrap_or(Choice::Pass)),
        }
    }

    /// The move that a legal action plays, if the question is for one.
    pub fn move_played_by(&self, action: Action) -> Option<Play> {
        let is_move = self.prompt().asks_for_a_move() && self.ability_used_by(action).is_none();
        action.as_play().filter(|_| is_move)
    }

    /// Whether a legal action commits a combat card that will fizzle, as things stand (R7.4).
    pub fn would_fizzle(&self, action: Action) -> bool {
        let owner = self.player(self.owner());
        let is_committing = matches!(self.prompt(), Prompt::CombatCard | Prompt::SecondCard);
        let fizzles = |play| is_committing && !owner.moves().can_fight(play, owner.hand());
        self.move_played_by(action).is_some_and(fizzles)
    }

    fn describe_choice(&self, choice: Choice) -> String {
        match choice {
            Choice::FirstPile => return format!("the pile [{}]", self.picked()),
            Choice::SecondPile => return format!("the pile [{}]", self.turned() - self.picked()),
            Choice::Pass => "pass",
            Choice::Accept => "yes",
            Choice::Attack => "attack",
            Choice::Throw => "throw",
            Choice::Block => "block",
            Choice::Dodge => "dodge",
            Choice::Heal => "heal",
            Choice::DrawBottom => "draw the bottom card",
            Choice::KnockDown => "knock down",
            Choice::TakeBack => "take back the face cards",
            Choice::Search => "take a card from the deck",
            Choice::Draw => "draw",
            Choice::Damage => "deal damage",
            Choice::Blackjack => "play Blackjack",
            Choice::PayLife => "pay life",
        }
        .to_owned()
    }
}
