//! When one of the roster's abilities is worth using.

use std::cmp::Ordering;

use yomi_engine::{
    Ability, Action, CardSet, Kind, Play, PlaySet, Prompt, Rank, Suit, Tag, Window, Zone,
};

use super::Evaluator;
use super::routine::GOOD_CARD;

impl Evaluator<'_, '_, '_> {
    /// Whether `action` uses an ability that helps now. One of the roster's that is not listed
    /// always does, and a written one is judged from its terms.
    pub(super) fn wants(&self, action: Action) -> bool {
        use Ability::*;
        let Some(ability) = self.view.ability_used_by(action) else { return false };
        match self.view.prompt() {
            _ if ability.is_written() => return self.gains_by_using(ability, action),
            Prompt::Reaction => return self.wants_to_counter(ability),
            Prompt::Window(Window::CombatReveal) => return self.wants_after_reveal(ability),
            _ => {}
        }
        let (me, foe, hand) = (self.me, self.foe, self.hand - action.as_card());
        let is_new = me.in_force(ability) == 0;
        let discards = me.cards(Zone::Discard);
        let spirals = CardSet::FACE_CARDS - CardSet::of_rank(Rank::King);
        let has_good = |cards: CardSet| cards.iter().any(|card| self.worth(card) >= GOOD_CARD);
        let number = |name| self.number(ability, name);
        match ability {
            UnstablePower => {
                let has_attack = !(self.moves.of_kind(Kind::Attack) & hand).is_empty();
                let is_safe = || me.life() > number("life") + 13 && !foe.is_knocked_down();
                is_new && has_attack && !hand.meets(CardSet::ACES) && is_safe()
            }
            DragonForm => is_new && self.holds(hand, Tag::Dragon),
            TemporalDistortion => {
                discards.meets(spirals) || (is_new && self.holds(hand, Tag::TimeSpiral))
            }
            ResearchAndDevelopment => (discards & (spirals | CardSet::ACES)).len() >= 3,
            TroublesomeRhetoric => is_new && me.life() + number("heal") <= me.character().life(),
            Overdrive => is_new && hand.meets(CardSet::FACE_CARDS),
            WarStomp => !foe.is_knocked_down(),
            IntoOblivion => !(foe.cards(Zone::Discard) - CardSet::NORMALS).is_empty(),
            BareYourSoul => foe.count(Zone::Row) == 0,
            HealingSphere => is_new && hand.len() >= 4,
            RockArmor => hand.len() >= u32::from(number("cost")) + 2,
            CreatorAndDestroyer => !(foe.hand() - CardSet::NORMALS).is_empty(),
            BurningVigor => {
                let cheap = me.cards(Zone::Combat) - CardSet::of_rank(Rank::Queen) - CardSet::ACES;
                has_good(cheap - CardSet::JOKERS) && self.can_spare_life(number("cost"))
            }
            BathedInMoonlight => foe.life() > 3 * number("heal"),
            Overdose => {
                let has_won = self.view.combat_winner() == Some(self.view.owner());
                let (life, damage) = (number("life"), number("damage"));
                let stays_ahead = me.life() + damage > foe.life() + life + 10;
                me.life() > life && (foe.life() <= damage || (has_won && stays_ahead))
            }
            HealingTouch => {
                let has_heart = discards.meets(CardSet::of_suit(Suit::Hearts));
                let fuel = hand & (CardSet::NORMALS - CardSet::of_suit(Suit::Hearts));
                let has_fuel = fuel.len() >= number("cost").into();
                has_fuel
                    && (me.in_force(HealingSphere) > 0
                        || (has_heart && hand.len() >= u32::from(number("cost")) + 4))
            }
            _ => true,
        }
    }

    /// The player's own value for one of an ability's numbers.
    pub(super) fn number(&self, ability: Ability, name: &str) -> u16 {
        self.me.character().parameter(ability, name).map_or(0, u16::from)
    }

    fn holds(&self, hand: CardSet, tag: Tag) -> bool {
        PlaySet::from(hand).iter().any(|play| self.moves.printed(play).is(tag))
    }

    fn wants_to_counter(&self, with: Ability) -> bool {
        use Ability::*;
        let is_trifle = matches!(self.view.ability(), Some(SmolderingEmbers | BoldStrokes));
        let cost = self.number(with, "cost");
        !is_trifle && self.hand.len() > 3 + 2 * u32::from(cost)
    }

    fn wants_after_reveal(&self, ability: Ability) -> bool {
        use Ability::*;
        let theirs = self.foe.combat_card();
        let their_kind = theirs.map(|play| self.foe.moves().printed(play).kind);
        let mine = self.me.combat_card();
        let prospect = mine.map_or(Ordering::Less, |mine| self.prospect(mine, theirs));
        let is_new = self.me.in_force(ability) == 0;
        let is_hit = prospect.is_lt() && their_kind.is_some_and(Kind::strikes);
        let merit = |play: Play| {
            let prospect = self.prospect(play, theirs);
            (prospect, if prospect.is_gt() { self.moves.damage(play) } else { 0 })
        };
        match (ability, mine) {
            (ProtectiveWard, _) => is_new && is_hit,
            (Acrobatics, _) => is_hit,
            (UnstablePower | GlimpseOfTheDragon, Some(mine)) => merit(mine.rotated()) > merit(mine),
            (PointCounterpoint, Some(mine)) => self.prospect(mine.rotated(), theirs) > prospect,
            (PositiveSpin, Some(mine)) => self.prospect(mine.rotated(), theirs) >= prospect,
            (BoldStrokes, Some(mine)) => {
                prospect.is_gt() && self.moves.printed(mine).kind.strikes()
            }
            (BurstOfSpeed, Some(mine)) => {
                let number = |name| self.number(ability, name);
                let faster = self.moves.speed(mine).saturating_sub(number("speed"));
                let rival = theirs.filter(|_| their_kind == Some(self.moves.printed(mine).kind));
                let overtakes =
                    |rival| faster.max(number("min_speed")) < self.foe.moves().speed(rival);
                prospect.is_le() && rival.is_some_and(overtakes)
            }
            (FinalAuthority, _) => is_new && prospect.is_le() && their_kind == Some(Kind::Attack),
            _ => false,
        }
    }
}
