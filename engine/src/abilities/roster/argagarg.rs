//! Argagarg: Hex of Murkwood, Protective Ward, Crash and Flow, and Bubble Shield.

use super::prelude::*;

pub(crate) fn hex_of_murkwood(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let kit = table.kit(seat);
    if !kit.has(Ability::HexOfMurkwood) || table.now(seat).went_down {
        return Ok(());
    }
    let shields = table.ongoing(seat, Ability::BubbleShield).len() as u8;
    let damage = u16::from(kit.numbers().hex_of_murkwood.damage)
        + times(shields, kit.numbers().bubble_shield.damage);
    table.used(seat, Ability::HexOfMurkwood);
    table.lose_life(!seat, damage, Ability::HexOfMurkwood)
}

pub(crate) fn protective_ward(table: &mut Table<impl World>, seat: Seat) -> Flow {
    table.now_mut(!seat).effects.warded = true;
    table.draw(seat, table.kit(seat).numbers().protective_ward.draw)
}

pub(crate) fn crash_and_flow(table: &mut Table<impl World>, seat: Seat) -> Flow {
    if let Some(card) = table.counter() {
        table.later(Task::Effect(!seat, Effect::UnderDeck(card)));
    }
    table.draw(!seat, table.kit(seat).numbers().crash_and_flow.draw)
}

pub(crate) fn wash_away(table: &mut Table<impl World>, seat: Seat, card: Card) -> Flow {
    table.put_under_deck(seat, card.into(), Zone::Shown);
    Ok(())
}

/// Its draw is the block draw, which has already happened.
pub(crate) fn bubble_shield(table: &mut Table<impl World>, seat: Seat) {
    if table.combat_ability(seat) == Some(Ability::BubbleShield) {
        table.used(seat, Ability::BubbleShield);
        table.shift(seat, table.now(seat).play.map(Play::card), Zone::Combat, Zone::Ongoing);
    }
}

/// Whether a shield takes this hit, which removes them all.
pub(crate) fn shield_absorbs(table: &mut Table<impl World>, seat: Seat) -> bool {
    let absorbs = !table.ongoing(seat, Ability::BubbleShield).is_empty();
    table.end_ongoing(seat, Ability::BubbleShield);
    absorbs
}
