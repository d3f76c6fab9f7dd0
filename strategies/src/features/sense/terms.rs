//! What an ability that nobody has met is worth now, judged from its terms.
//!
//! All is reckoned in points of life, as [`Evaluator::worth`] is.

use std::cmp::Ordering;

use yomi_engine::{Ability, Action, Effect, Player, Prompt, Term, Window, Zone};

use super::Evaluator;

/// An unknown card, and one that the player may pick.
const DRAW: f32 = 4.0;
const CHOSEN_CARD: f32 = 6.0;
/// The difference between winning a combat and losing it.
const COMBAT: f32 = 16.0;
/// More than all else: the match itself.
const MATCH: f32 = 1000.0;
/// How often a term with a condition comes about.
const DOUBT: f32 = 0.5;

impl Evaluator<'_, '_, '_> {
    /// Whether `action`, which uses a written ability, gives more than it takes.
    pub(super) fn gains_by_using(&self, ability: Ability, action: Action) -> bool {
        let card = action.as_card().map_or(0.0, |_| self.card_lost());
        let is_in_force = self.me.in_force(ability) > 0;
        // A second copy seldom adds as much as the first.
        let counts = |term: &&Term| !(is_in_force && term.timing() == "while");
        self.value(self.view.terms(action).iter().filter(counts), false) > card
    }

    /// The best of the options that a written ability offers, of which passing may be one.
    pub(super) fn best_option(&self) -> Action {
        let owner = self.view.ability().and_then(Ability::written_for);
        let is_theirs = owner != Some(self.view.owner());
        let value = |action: &Action| self.value(self.view.terms(*action).iter(), is_theirs);
        let best = self.view.legal().iter().max_by(|a, b| value(a).total_cmp(&value(b)));
        best.unwrap_or(Action::PASS)
    }

    fn value<'t>(&self, terms: impl Iterator<Item = &'t Term>, is_theirs: bool) -> f32 {
        let of_term = |term: &Term| {
            let falls_on_me = term.is_on_opponent() == is_theirs;
            let good =
                self.good_for(if falls_on_me { self.me } else { self.foe }, falls_on_me, term);
            good * if falls_on_me { 1.0 } else { -1.0 }
                * if term.is_certain() { 1.0 } else { DOUBT }
        };
        terms.map(of_term).sum()
    }

    /// A thin hand can spare a card less well.
    fn card_lost(&self) -> f32 {
        (DRAW + 0.5 * (6.0 - self.hand.len() as f32)).max(1.0) - 1.0
    }

    /// What a term is worth to the player on whom it falls.
    fn good_for(&self, player: Player, is_me: bool, term: &Term) -> f32 {
        let (amount, life) = (term.amount(), f32::from(player.life()));
        let (now, rotated) = self.prospects(is_me);
        // Once the cards are up, it is known whether the move will hit.
        let hits = now.map_or(0.5, |now| f32::from(now.is_gt()));
        let needs_help = now.map_or(0.3, |now| f32::from(now.is_le()));
        match term.effect() {
            Effect::Life if life + amount <= 0.0 => -MATCH,
            Effect::Life if amount < 0.0 => amount * (1.0 + 10.0 / (life + amount)),
            Effect::Life => amount.min(f32::from(player.character().life()) - life),
            Effect::Draw if player.count(Zone::Deck) as f32 <= amount + 5.0 => 0.0,
            Effect::Draw => DRAW * amount,
            Effect::Cards if amount > 0.0 => CHOSEN_CARD * amount,
            Effect::Cards => DRAW * amount.max(-(player.count(Zone::Hand) as f32)),
            Effect::Mill => -0.5 * amount,
            Effect::Shown => -0.7 * amount,
            Effect::Foresight => 0.7 * amount,
            Effect::Charge => DRAW * amount,
            Effect::KnockedDown if player.is_knocked_down() == (amount > 0.0) => 0.0,
            Effect::KnockedDown => -5.0 * amount,
            Effect::Rotate => match now.zip(rotated) {
                Some((now, rotated)) => COMBAT / 2.0 * f32::from(rotated as i8 - now as i8),
                None => 0.0,
            },
            Effect::Speed if amount < 0.0 => (-3.0 * amount).min(COMBAT / 2.0) * needs_help,
            Effect::Speed => -amount.min(4.0),
            Effect::Damage => 2.5 * amount * hits,
            Effect::Combo => 8.0 * amount * hits,
            Effect::Wins | Effect::Guard => COMBAT * amount * needs_help,
            Effect::Counter => 8.0,
            _ => DRAW * amount,
        }
    }

    /// How a player's combat card fares as it is and if rotated, when the cards have just come up.
    fn prospects(&self, is_me: bool) -> (Option<Ordering>, Option<Ordering>) {
        if let Some(winner) = self.view.combat_winner() {
            let has_won = (winner == self.view.owner()) == is_me;
            return (Some(if has_won { Ordering::Greater } else { Ordering::Less }), None);
        }
        let (theirs, prompt) = (self.foe.combat_card(), self.view.prompt());
        let is_revealed = prompt != Prompt::Window(Window::DrawPhase);
        let Some(mine) = self.me.combat_card().filter(|_| is_revealed) else { return (None, None) };
        let [now, rotated] = match is_me {
            true => [mine, mine.rotated()].map(|mine| self.prospect(mine, theirs)),
            false => {
                [theirs, theirs.map(|it| it.rotated())].map(|it| self.prospect(mine, it).reverse())
            }
        };
        (Some(now), Some(rotated))
    }
}
