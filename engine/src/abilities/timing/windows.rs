//! Abilities that a player chooses to use: when they can be, what they cost, and what they do.

use super::Effect;
use crate::abilities::Ability::{self, *};
use crate::abilities::roster::*;
use crate::abilities::{Home, Window};
use crate::action::Actions;
use crate::card::Card;
use crate::card_set::CardSet;
use crate::event::Zone;
use crate::game::Game;
use crate::matchup::Abilities;
use crate::moves::Kind;
use crate::prompt::Prompt;
use crate::seat::Seat;
use crate::state::Question;
use crate::table::{Flow, Table, World};

/// Whether a character with this ability needs a go in `window`.
pub(crate) fn acts_in(ability: Ability, window: Window) -> bool {
    ability.home() == Home::Hand(window)
        || match window {
            Window::DrawPhase => false,
            Window::CombatReveal => {
                matches!(ability, UnstablePower | PointCounterpoint | PositiveSpin)
            }
            Window::AfterCombo => ability == RockArmor,
            Window::EndOfCombat => matches!(
                ability,
                UnstablePower | BurningVigor | RollTheDice | Dominance | BathedInMoonlight
            ),
            Window::AfterPowerUp => ability == HealingTouch,
            Window::EndOfTurn => matches!(ability, HexOfMurkwood | PositiveSpin | HealingSphere),
        }
}

/// False only if `compulsory` and `optional` have nothing: a quick test, made every round.
#[inline(always)]
pub(crate) fn may_act_unplayed(game: &Game, seat: Seat, window: Window) -> bool {
    let (kit, turn) = (game.kit(seat), game.now(seat));
    let is_unstable = turn.effects.unstable_power > 0;
    match window {
        Window::DrawPhase => false,
        Window::CombatReveal => is_unstable | turn.effects.played_mark | kit.has(PointCounterpoint),
        Window::AfterCombo => turn.outsped,
        Window::EndOfCombat => {
            let attacked = game.combat_move(seat).is_some_and(|face| face.kind == Kind::Attack);
            let others = const { Abilities::of(&[RollTheDice, Dominance, BathedInMoonlight]) };
            is_unstable | attacked | kit.has_any(others)
        }
        Window::AfterPowerUp | Window::EndOfTurn => true,
    }
}

/// What happens by itself at the start of a player's go.
#[inline(always)]
pub(crate) fn compulsory(game: &Game, seat: Seat, window: Window) -> Option<Effect> {
    match window {
        Window::EndOfCombat => {
            (game.now(seat).effects.unstable_power > 0).then_some(Effect::UnstablePower)
        }
        Window::EndOfTurn => Some(Effect::EndOfTurn),
        _ => None,
    }
}

/// What a player may use in a window, other than cards from the hand.
#[inline(always)]
pub(crate) fn optional(game: &Game, seat: Seat, window: Window) -> Actions {
    match window {
        Window::DrawPhase => Actions::NONE,
        Window::CombatReveal => {
            game.offer(seat, UnstablePower, jaina::can_rotate)
                | game.offer(seat, PositiveSpin, quince::can_spin)
                | degrey::counterpoint_card(game, seat)
        }
        Window::AfterCombo => game.offer(seat, RockArmor, rook::can_use_rock_armor),
        Window::EndOfCombat => {
            game.offer(seat, BurningVigor, jaina::can_use_vigor)
                | game.offer(seat, RollTheDice, lum::can_roll)
                | game.offer(seat, Dominance, persephone::can_use_dominance)
                | gloria::moonlit_cards(game, seat)
        }
        Window::AfterPowerUp => game.offer(seat, HealingTouch, gloria::can_use_healing_touch),
        Window::EndOfTurn => game.offer(seat, PositiveSpin, quince::can_mark),
    }
}

/// Uses an ability that `optional` or `in_place_of_move` offered by its slot.
pub(crate) fn use_unplayed(table: &mut Table<impl World>, seat: Seat, ability: Ability) -> Flow {
    match ability {
        UnstablePower => jaina::rotate(table, seat),
        BurningVigor => jaina::burning_vigor(table, seat),
        RockArmor => rook::rock_armor(table, seat),
        RollTheDice => lum::roll_the_dice(table, seat),
        PositiveSpin => quince::positive_spin(table, seat),
        Dominance => persephone::dominance(table, seat),
        HealingTouch => gloria::healing_touch(table, seat),
        Shenanigans => zane::shenanigans(table, seat),
        _ => unreachable!("{ability:?} is never offered by its slot"),
    }
}

/// The cards that may pay for an ability, and how many it takes besides its own.
#[inline]
fn cost(game: &Game, seat: Seat, ability: Ability) -> (CardSet, u8) {
    let (kit, numbers) = (game.kit(seat), game.kit(seat).numbers());
    let (cards, count) = match ability {
        MentalToughness => (CardSet::FACE_CARDS, numbers.mental_toughness.cost),
        SmokeBomb => (CardSet::ALL, numbers.smoke_bomb.cost),
        RockArmor => (game.suit_of_combat_card(seat), numbers.rock_armor.cost),
        PointCounterpoint => (CardSet::ALL, numbers.point_counterpoint.cost),
        FinalAuthority => (game.suit_of_combat_card(seat), numbers.final_authority.cost),
        HealingTouch => (gloria::FUEL, numbers.healing_touch.cost),
        Acrobatics => (kit.of_kind(Kind::Dodge).cards(), numbers.acrobatics.cost),
        _ => (CardSet::EMPTY, 0),
    };
    (cards & game.hand(seat), count)
}

/// Whether an ability can always be played from the hand in its window. Listing one here only
/// spares the call to `can_play`.
pub(crate) fn is_unconditional(ability: Ability) -> bool {
    matches!(
        ability,
        MartialMastery
            | UnstablePower
            | DragonForm
            | TroublesomeRhetoric
            | BoldStrokes
            | TemporalDistortion
            | ResearchAndDevelopment
            | Jackpot
            | ProtectiveWard
            | CrashAndFlow
            | TwoTruths
            | FlagstoneTax
            | Overdrive
            | DoAsTold
            | BareYourSoul
            | HealingSphere
    )
}

/// Whether the ability on a card in hand can be played, its window being open.
#[inline(never)]
pub(crate) fn can_play(game: &Game, seat: Seat, card: Card) -> bool {
    let Some(ability) = game.kit(seat).ability_on(card) else { return false };
    let is_timely = match ability {
        GlimpseOfTheDragon => midori::can_glimpse(game, seat),
        BagOfTricks => game.hand(seat) == card.into(),
        BurstOfSpeed => game.combat_move(seat).is_some_and(|face| face.kind.strikes()),
        PokerFlourish => lum::can_flourish(game, seat),
        FinalAuthority => onimaru::can_use_final_authority(game, seat),
        WarStomp => !game.is_down(seat),
        IntoOblivion => !game.cards(!seat)[Zone::Discard].is_empty(),
        Overdose => !game.now(seat).effects.overdosed,
        Acrobatics => !game.now(seat).carried.leapt,
        CreatorAndDestroyer => game.now(seat).full_combo,
        _ => true,
    };
    is_timely && game.can_pay(seat, ability, Some(card))
}

/// Pays for the ability on a card that has just been announced.
pub(crate) fn pay(table: &mut Table<impl World>, seat: Seat, card: Card) -> Flow {
    match table.kit(seat).ability_on(card) {
        Some(PokerFlourish) => lum::offer_card_to_show(table, seat, card),
        Some(ability) => table.pay_for(seat, ability, Some(card)),
        None => Ok(()),
    }
}

/// The effect of the ability on a card, once no Reaction has stopped it.
pub(crate) fn resolve(
    table: &mut Table<impl World>,
    seat: Seat,
    ability: Ability,
    card: Card,
) -> Flow {
    match ability {
        MartialMastery => return grave::martial_mastery(table, seat),
        MentalToughness | SmokeBomb => _ = table.counter(),
        LightningTrap => grave::lightning_trap(table, seat, card),
        UnstablePower => jaina::unstable_power(table, seat),
        SmolderingEmbers => return jaina::smoldering_embers(table, seat),
        DragonForm | HealingSphere => table.shift(seat, card, Zone::Shown, Zone::Ongoing),
        GlimpseOfTheDragon => midori::glimpse_of_the_dragon(table, seat),
        BagOfTricks => return setsuki::bag_of_tricks(table, seat),
        PointCounterpoint => degrey::point_counterpoint(table, seat),
        TroublesomeRhetoric | FlagstoneTax => return table.ask_for_kind(seat, ability),
        BoldStrokes => return valerie::bold_strokes(table, seat),
        BurstOfSpeed => valerie::burst_of_speed(table, seat),
        UnboundedCreativity => return valerie::unbounded_creativity(table, seat),
        TemporalDistortion => return geiger::temporal_distortion(table, seat, card),
        ResearchAndDevelopment => return geiger::research_and_development(table, seat),
        Jackpot => return lum::jackpot(table, seat),
        PokerFlourish => return lum::poker_flourish(table, seat, card),
        ProtectiveWard => return argagarg::protective_ward(table, seat),
        CrashAndFlow => return argagarg::crash_and_flow(table, seat),
        TwoTruths => return quince::two_truths(table, seat, card),
        PatriotMirror => quince::patriot_mirror(table, seat),
        FinalAuthority => onimaru::final_authority(table, seat),
        ClockworkFormation => return onimaru::clockwork_formation(table, seat, card),
        RoboHeadbutt => bbb::robo_headbutt(table, seat),
        Overdrive => bbb::overdrive(table, seat),
        WarStomp => return troq::war_stomp(table, seat),
        Bonecracker => return menelker::bonecracker(table, seat),
        IntoOblivion => return menelker::into_oblivion(table, seat),
        DoAsTold => return persephone::do_as_told(table, seat),
        BareYourSoul => return persephone::bare_your_soul(table, seat),
        MistresssCommand => persephone::mistresss_command(table, seat),
        BathedInMoonlight => gloria::bathed_in_moonlight(table, seat, card),
        Overdose => return gloria::overdose(table, seat),
        Chillbane => gwen::chillbane(table, seat),
        Acrobatics => return vendetta::acrobatics(table, seat),
        WallDiveLoop => vendetta::wall_dive_loop(table, seat, card),
        CreatorAndDestroyer => return zane::creator_and_destroyer(table, seat),
        CrashBomb => return zane::crash_bomb(table, seat),
        _ => unreachable!("{ability:?} is never announced"),
    }
    Ok(())
}

impl Game<'_> {
    /// The action that uses `ability`, if the character has it and it is `usable`.
    #[inline(always)]
    pub(super) fn offer(
        &self,
        seat: Seat,
        ability: Ability,
        usable: impl FnOnce(&Game, Seat) -> bool,
    ) -> Actions {
        if !self.kit(seat).has(ability) || !usable(self, seat) {
            return Actions::NONE;
        }
        self.kit(seat).slot(ability).map_or(Actions::NONE, Actions::slot)
    }

    /// Whether an ability's cost can be met without `card`, its own.
    #[inline]
    pub(in crate::abilities) fn can_pay(
        &self,
        seat: Seat,
        ability: Ability,
        card: Option<Card>,
    ) -> bool {
        let (cards, count) = cost(self, seat, ability);
        count == 0 || (cards - card).len() >= count.into()
    }

    fn suit_of_combat_card(&self, seat: Seat) -> CardSet {
        let suit = self.now(seat).play.and_then(|play| play.card().suit());
        suit.map_or(CardSet::EMPTY, CardSet::of_suit)
    }

    /// The copies of an ability that are in play.
    #[inline]
    pub(in crate::abilities) fn ongoing(&self, seat: Seat, ability: Ability) -> CardSet {
        self.cards(seat)[Zone::Ongoing] & self.kit(seat).cards_with(ability)
    }
}

impl<W: World> Table<'_, '_, W> {
    pub(in crate::abilities) fn pay_for(
        &mut self,
        seat: Seat,
        ability: Ability,
        card: Option<Card>,
    ) -> Flow {
        let (cards, count) = cost(self, seat, ability);
        let question = Question { card, ..Question::new(seat, Prompt::Cost) };
        self.pick(question.by(ability).exactly(count), cards)
    }

    /// Discards every copy of an ability that is in play.
    pub(in crate::abilities) fn end_ongoing(&mut self, seat: Seat, ability: Ability) {
        self.discard(seat, self.ongoing(seat, ability), Zone::Ongoing);
    }
}
