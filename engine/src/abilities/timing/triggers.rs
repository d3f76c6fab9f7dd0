//! Abilities that fire by themselves at a step of the round, in the order of R4.

use crate::abilities::Ability::{self, *};
use crate::abilities::roster::*;
use crate::action::{Actions, Choice};
use crate::card::Card;
use crate::game::Game;
use crate::matchup::{Abilities, Kit};
use crate::play::Play;
use crate::seat::Seat;
use crate::state::{Link, Origin, Task};
use crate::table::{Flow, Table, World};

/// A part of an ability, or of a timing point, that waits on the agenda.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Reveal,
    Overturn,
    Result,
    FirstHitTriggers,
    EndOfTurn,
    Announce(Card),
    SeeHand,
    MarkedCardPays,
    OfferMark,
    Embers,
    Ember(Card),
    UnstablePower,
    DragonFetch,
    RockArmor,
    TimeStopThrow(Play),
    Jackpot,
    SeeBottomCard,
    SecondReward(Choice),
    UnderDeck(Card),
    ClockworkSpend(bool),
    OfferHeadbutt,
    HealingTouch,
    ShadowPlague,
    EarlyDraw,
    OfferRelentless,
}

#[inline(never)]
pub(crate) fn perform(table: &mut Table<impl World>, seat: Seat, effect: Effect) -> Flow {
    match effect {
        Effect::Reveal => reveal_effects(table, seat),
        Effect::Overturn => overturn(table, seat),
        Effect::Result => result_effects(table, seat),
        Effect::FirstHitTriggers => first_hit_triggers(table, seat),
        Effect::EndOfTurn => {
            argagarg::hex_of_murkwood(table, seat)?;
            gloria::check_healing_spheres(table, seat)
        }
        Effect::Announce(card) => {
            table.announce(seat, card, Origin::Combat);
            Ok(())
        }
        Effect::SeeHand => {
            table.show(!seat, table.hand(!seat));
            Ok(())
        }
        Effect::MarkedCardPays => grave::marked_card_pays(table, seat),
        Effect::OfferMark => grave::offer_mark(table, seat),
        Effect::Embers => jaina::kindle_embers(table, seat, None),
        Effect::Ember(after) => jaina::kindle_embers(table, seat, Some(after)),
        Effect::UnstablePower => jaina::settle_unstable_power(table, seat),
        Effect::DragonFetch => midori::offer_dragon_fetch(table, seat),
        Effect::RockArmor => rook::strike_back(table, seat),
        Effect::TimeStopThrow(play) => table.first_hit(seat, play),
        Effect::Jackpot => lum::spin_jackpot(table, seat),
        Effect::SeeBottomCard => {
            table.look_at_bottom(seat);
            Ok(())
        }
        Effect::SecondReward(first) => lum::offer_second_reward(table, seat, first),
        Effect::UnderDeck(card) => argagarg::wash_away(table, seat, card),
        Effect::ClockworkSpend(hit) => onimaru::spend_clockwork(table, seat, hit),
        Effect::OfferHeadbutt => bbb::offer_headbutt(table, seat),
        Effect::HealingTouch => gloria::mend(table, seat),
        Effect::ShadowPlague => gwen::shadow_plague(table, seat),
        Effect::EarlyDraw => gwen::draw_early(table, seat),
        Effect::OfferRelentless => gwen::offer_relentless_strikes(table, seat),
    }
}

/// R4.1, ahead of the draw.
#[inline(always)]
pub(crate) fn before_draw(table: &mut Table<impl World>) -> Flow {
    if !table.matchup.has_any(const { Abilities::of(&[ShadowPlague]) }) {
        return Ok(());
    }
    table.each_kit(|kit| kit.has(ShadowPlague), Effect::ShadowPlague)
}

/// R4.1: how many cards each player draws, if that can be other than one.
#[inline(always)]
pub(crate) fn cards_for_round(table: &mut Table<impl World>) -> Option<[u8; 2]> {
    if !table.matchup.has_any(const { Abilities::of(&[ShadowPlague, SpeedOfTheFox]) }) {
        return None;
    }
    Some(Seat::both(|seat| match table.kit(seat) {
        kit if kit.has(ShadowPlague) => kit.numbers().shadow_plague.draw,
        _ => setsuki::speed_of_the_fox(table, seat).unwrap_or(1),
    }))
}

/// A card is about to be drawn past a face-up row.
pub(crate) fn offer_row_card(table: &mut Table<impl World>, drawer: Seat) -> Flow {
    persephone::offer_row_card(table, !drawer)
}

pub(crate) fn acts_on_reveal(kit: &Kit) -> bool {
    kit.has_any(Abilities::of(&[DragonForm, TroublesomeRhetoric, FlagstoneTax]))
}

/// R4.4: effects that ask what was combat-revealed.
pub(crate) fn on_reveal(table: &mut Table<impl World>) -> Flow {
    table.each_kit(acts_on_reveal, Effect::Reveal)
}

fn reveal_effects(table: &mut Table<impl World>, seat: Seat) -> Flow {
    midori::reveal_in_dragon_form(table, seat);
    degrey::collect_rhetoric(table, seat);
    quince::collect_tax(table, seat)
}

/// A combat card that did not fizzle, or a later move, has been played.
#[inline]
pub(crate) fn on_move_played(table: &mut Table<impl World>, seat: Seat, play: Play) {
    bbb::return_first_face_card(table, seat, play);
    troq::beast_unleashed(table, seat, play);
}

/// The close of R4.5.
#[inline(always)]
pub(crate) fn on_reveal_closed(table: &mut Table<impl World>) -> Flow {
    let acts = Seat::both(|seat| jaina::embers_smolder(table, seat));
    table.each(acts, |seat| Task::Effect(seat, Effect::Embers))
}

/// A move hits for `damage`. Returns what it really deals.
#[inline(always)]
pub(crate) fn on_hit(table: &mut Table<impl World>, seat: Seat, play: Play, damage: u16) -> u16 {
    let acts = table.kit(seat).has_any(HITTER) | table.kit(!seat).has_any(VICTIM);
    if acts { hit_effects(table, seat, play, damage) } else { damage }
}

const HITTER: Abilities = Abilities::of(&[MoralHighGround, ClockworkFormation, Overdrive]);
const VICTIM: Abilities = Abilities::of(&[BubbleShield, DragonForm, TemporalDistortion, LongRange]);

#[inline(never)]
fn hit_effects(table: &mut Table<impl World>, seat: Seat, play: Play, mut damage: u16) -> u16 {
    let mut has_bonuses = !super::is_harmless(table, seat, play);
    if table.kit(!seat).has_any(VICTIM) {
        if argagarg::shield_absorbs(table, !seat) {
            (damage, has_bonuses) = (0, false);
        }
        midori::hit_in_dragon_form(table, !seat, play);
        geiger::end_distortion(table, !seat);
        bbb::lose_range_to_hit(table, !seat, play);
    }
    if table.kit(seat).has_any(HITTER) {
        degrey::count_high_ground_hit(table, seat, play, has_bonuses);
        onimaru::owe_clockwork(table, seat, play);
        bbb::gain_range_by_hit_back(table, seat, play);
    }
    damage
}

/// Whether a normal attack of another rank than the next continues a chain.
#[inline]
pub(crate) fn chains_out_of_order(table: &mut Table<impl World>, seat: Seat) -> bool {
    valerie::agile_hands(table, seat)
}

pub(crate) fn acts_on_block(kit: &Kit) -> bool {
    kit.has_any(Abilities::of(&[
        LightningTrap,
        AspectOfTheDragon,
        DefenseMastery,
        TimeStop,
        RelentlessStrikes,
    ]))
}

/// R4.7 (1): abilities that overturn a block, or cancel or replace a draw.
#[inline(always)]
pub(crate) fn on_block(table: &mut Table<impl World>) -> Flow {
    let Some(blocker) = table.state.combat.winner.filter(|&seat| table.now(!seat).blocked) else {
        return Ok(());
    };
    midori::defense_mastery(table, blocker);
    if table.kit(blocker).has(AspectOfTheDragon) {
        table.later(Task::Effect(blocker, Effect::DragonFetch));
    }
    if table.kit(!blocker).has_any(const { Abilities::of(&[TimeStop, RelentlessStrikes]) }) {
        table.later(Task::Effect(!blocker, Effect::Overturn));
    }
    grave::spring_lightning_trap(table, !blocker);
    Ok(())
}

fn overturn(table: &mut Table<impl World>, seat: Seat) -> Flow {
    if table.kit(seat).has(TimeStop) {
        geiger::time_stop(table, seat)
    } else {
        gwen::relentless_strikes(table, seat)
    }
}

/// Whether a move of this character can trigger anything by hitting or by being blocked.
#[inline]
pub(crate) fn acts_on_hit(kit: &Kit) -> bool {
    kit.has_any(
        const {
            Abilities::of(&[
                UnboundedCreativity,
                PatriotMirror,
                ClockworkFormation,
                RoboHeadbutt,
                BleedingWounds,
                Bonecracker,
                MistresssCommand,
                Chillbane,
                WallDiveLoop,
                CrashBomb,
            ])
        },
    )
}

#[inline]
pub(crate) fn acts_on_own_block(kit: &Kit) -> bool {
    kit.has_any(
        const {
            Abilities::of(&[
                KnowingTheOpponent,
                EntanglingVines,
                StoneWall,
                BubbleShield,
                GiantGrowth,
                GloriasRemedy,
            ])
        },
    )
}

pub(crate) fn acts_on_result(kit: &Kit) -> bool {
    kit.acts_on_hit || kit.acts_on_own_block
}

/// R4.7 (3): abilities triggered by blocking, by a hit so far, or by the result.
#[inline(always)]
pub(crate) fn on_result(table: &mut Table<impl World>) -> Flow {
    let acts = Seat::both(|seat| {
        let (kit, turn) = (table.kit(seat), table.now(seat));
        (kit.acts_on_hit & turn.untriggered.is_some())
            | (kit.acts_on_own_block & table.block_stands(seat))
            | turn.effects.played_mark
    });
    table.each(acts, |seat| Task::Effect(seat, Effect::Result))
}

fn result_effects(table: &mut Table<impl World>, seat: Seat) -> Flow {
    if table.block_stands(seat) {
        if table.kit(seat).has(KnowingTheOpponent) {
            table.later(Task::Effect(seat, Effect::OfferMark));
        }
        match table.standing_combat_ability(seat) {
            Some(EntanglingVines) => rook::entangling_vines(table, seat)?,
            Some(StoneWall) => rook::stone_wall(table, seat)?,
            Some(GloriasRemedy) => gwen::glorias_remedy(table, seat),
            _ => argagarg::bubble_shield(table, seat),
        }
        troq::giant_growth(table, seat);
    }
    first_hit_triggers(table, seat)?;
    if table.now(seat).effects.played_mark && table.kit(seat).has(KnowingTheOpponent) {
        table.later(Task::Effect(seat, Effect::MarkedCardPays));
    }
    Ok(())
}

fn first_hit_triggers(table: &mut Table<impl World>, seat: Seat) -> Flow {
    match table.now_mut(seat).untriggered.take() {
        Some(link) if table.now(seat).hits.contains(link.play) => trigger_hit(table, seat, link),
        Some(link) => trigger_blocked(table, seat, link),
        None => {}
    }
    Ok(())
}

/// Puts on the agenda what a hit triggers: innates first, and then the card's own ability.
pub(crate) fn trigger_hit(table: &mut Table<impl World>, seat: Seat, link: Link) {
    let ability = table.kit(seat).printed(link.play).ability;
    let fires = match ability {
        Some(UnboundedCreativity | Bonecracker | Chillbane | WallDiveLoop) => true,
        Some(PatriotMirror) => link.took_life,
        Some(ClockworkFormation) => link.took_life && table.has_won(seat),
        Some(MistresssCommand) => link.took_life && persephone::can_command(table, seat),
        _ => false,
    };
    if fires {
        table.later(Task::Effect(seat, Effect::Announce(link.play.card())));
    } else if ability == Some(RoboHeadbutt) && table.now(seat).play == Some(link.play) {
        table.later(Task::Effect(seat, Effect::OfferHeadbutt));
    }
    onimaru::wind_clockwork(table, seat, link.play, true);
    menelker::bleeding_wounds(table, seat, link.play);
}

fn trigger_blocked(table: &mut Table<impl World>, seat: Seat, link: Link) {
    let ability = table.kit(seat).printed(link.play).ability;
    if ability == Some(CrashBomb) || (ability == Some(PatriotMirror) && link.took_life) {
        table.later(Task::Effect(seat, Effect::Announce(link.play.card())));
    }
    onimaru::wind_clockwork(table, seat, link.play, false);
}

/// R4.9, for a dodge that earned no hit-back.
pub(crate) fn in_place_of_hit_back(table: &mut Table<impl World>, seat: Seat) -> Flow {
    table.used(seat, Blackjack);
    lum::blackjack(table, seat)
}

/// R4.9: what may be done instead of adding a move from the hand.
#[inline]
pub(crate) fn in_place_of_move(game: &Game, seat: Seat) -> Actions {
    game.offer(seat, Shenanigans, zane::can_use_shenanigans)
}

/// The start of R4.10, once the held damage is dealt.
#[inline(always)]
pub(crate) fn on_combo_settled(table: &mut Table<impl World>) -> Flow {
    if !table.matchup.has_any(const { Abilities::of(&[MoralHighGround]) }) {
        return Ok(());
    }
    Seat::BOTH.into_iter().try_for_each(|seat| degrey::moral_high_ground(table, seat))
}

/// R4.11, before the combat areas are cleared.
#[inline(always)]
pub(crate) fn on_combat_end(table: &mut Table<impl World>) {
    const ACTS: Abilities = Abilities::of(&[
        EntanglingVines,
        StoneWall,
        GloriasRemedy,
        GhostRiposte,
        CarrionReach,
        LongRange,
    ]);
    if !table.matchup.has_any(ACTS) {
        return;
    }
    for seat in Seat::BOTH {
        if table.kit(seat).has_any(ACTS) {
            table.now_mut(seat).block_spent |= rook::is_single_use_block(table, seat);
            degrey::return_ghost_riposte(table, seat);
            vendetta::carrion_reach(table, seat);
            bbb::judge_range(table, seat);
        }
    }
    let combat = table.state.combat;
    table.state.ranged = (table.state.ranged | combat.range_gained) & !combat.range_lost;
}

/// Questions that several abilities ask of the state.
impl Game<'_> {
    /// Whether this player's block stopped an attack or a Joker, and was not overturned.
    #[inline]
    pub(in crate::abilities) fn block_stands(&self, seat: Seat) -> bool {
        self.now(!seat).blocked & self.has_won(seat)
    }

    /// The same, for innates, which Time Stop can silence.
    pub(in crate::abilities) fn block_triggers_innates(&self, seat: Seat) -> bool {
        self.block_stands(seat) && !self.now(seat).effects.time_stopped
    }

    #[inline]
    pub(in crate::abilities) fn combat_ability(&self, seat: Seat) -> Option<Ability> {
        self.combat_move(seat)?.ability
    }

    /// The combat card's ability, if it applied to the outcome and was not countered.
    fn standing_combat_ability(&self, seat: Seat) -> Option<Ability> {
        let card = self.now(seat).play?.card();
        let stands = self.is_announced(seat, card) && !self.is_countered(seat, card);
        self.combat_ability(seat).filter(|_| stands)
    }
}
