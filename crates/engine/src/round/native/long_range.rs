//! Bal-Bas-Beta's Long Range sets the distance, which both players share.

use super::prelude::*;

pub(super) const DECLARATION: Declaration = Declaration::new(
    Ability::LongRange,
    "while ranged uncounted:
       attack - range_legal harmless; foe attack - range_legal harmless
       attack - range_legal combo = ender; foe attack - range_legal combo = ender
       attack - range_legal pump = none; foe attack - range_legal pump = none
       bar throw - range_legal + close_only; bar foe throw - range_legal + close_only
       normal attack speed = {speed}
     on played face_card if ranged, uncounted: native
     on foe lands any - range_legal, uncounted: native
     on lands gives_range throw if overdrive active, move is dodge, uncounted: native
     on cleanup, uncounted: native",
);

pub(super) struct LongRange;

impl Steps for LongRange {
    fn act_quietly<W: World>(context: &mut Context<W>, call: Call) {
        match call.rule.point {
            Point::Played => return_first_face_card(context, call),
            Point::FoeLands => context.state.combat.range_lost = true,
            Point::Lands => gain_range(context, call),
            _ => judge_range(context, call),
        }
    }
}

fn return_first_face_card(game: &mut Game, call: Call) {
    let is_first = game.note(call.seat(), Ability::LongRange) == 0;
    game.now_mut(call.seat()).returning |= call.card.cards().when(is_first);
    game.set_note(call, 1);
}

/// What the combat cards mean for the distance of the next round.
fn judge_range<W: World>(context: &mut Context<W>, call: Call) {
    let seat = call.seat();
    let [own, other] = [seat, !seat].map(|seat| context.combat_move(seat).map(|face| face.kind));
    context.state.combat.range_lost |= (own == Some(Kind::Block) && other == own)
        || (other == Some(Kind::Joker) && context.has_won(!seat));
    if context.combat_move(seat).is_some_and(|face| face.is(Tag::GivesRange))
        && (context.has_won(seat) || context.now(seat).blocked)
    {
        gain_range(context, call);
    }
}

fn gain_range<W: World>(context: &mut Context<W>, call: Call) {
    context.report(call.seat(), call.rule.slot, Report::OnceARound);
    context.state.combat.range_gained = true;
}
