//! What a hit does (R8.3, R9.1): its damage, its knockdown, and the rules that it sets off at once.

use super::context::Flow;
use super::{Context, World};
use crate::cards::{Play, Seat};
use crate::model::{Cause, Event, Role};
use crate::script::{Aspect, Point};
use crate::state::{Link, Stage};

impl<W: World> Context<'_, '_, W> {
    /// Hits with the move that opens a combo.
    #[inline(always)]
    pub(super) fn first_hit(&mut self, seat: Seat, play: Play) -> Flow {
        self.open_combo(seat, Stage::Continue);
        self.state.combo.has_first_hit = true;
        self.link(seat, play, Role::FirstHit);
        self.now_mut(seat).untriggered = play.into();
        self.land_move(seat, play)
    }

    /// Hits with a move that cannot be pumped or continued. The caller checks for a knockout.
    pub(super) fn hit_alone(&mut self, seat: Seat, play: Play) {
        self.hit_alone_for(seat, play, self.moves(seat).damage(play));
    }

    /// Both attacks hit as one event, so neither hit can change what the other deals (R8.3).
    #[inline(never)]
    pub(super) fn trade_hits(&mut self, plays: [Play; 2]) -> Flow {
        let damage = Seat::both(|seat| self.moves(seat).damage(plays[seat]));
        Seat::both(|seat| self.hit_alone_for(seat, plays[seat], damage[seat]));
        self.check_knockout()
    }

    #[inline(never)]
    fn hit_alone_for(&mut self, seat: Seat, play: Play, damage: u16) {
        self.emit(Event::Played { seat, play, role: Role::FirstHit });
        self.now_mut(seat).untriggered = play.into();
        let damage = self.land(seat, play, damage);
        self.wound(!seat, damage, Cause::Hit(play));
    }

    #[inline(always)]
    pub(super) fn land_move(&mut self, seat: Seat, play: Play) -> Flow {
        let damage = if self.state.gates.changing.has_hits(seat) {
            self.land(seat, play, self.moves(seat).damage(play))
        } else {
            let printed = self.compiled(seat).printed(play);
            self.note_hit(seat, play, printed.damage.into(), printed.knockdown)
        };
        self.damage(!seat, damage, Cause::Hit(play))
    }

    /// All that being hit means, where abilities have a say, but the loss of life, which it returns.
    #[inline(never)]
    fn land(&mut self, seat: Seat, play: Play, damage: u16) -> u16 {
        let knocks_down = self.moves(seat).knocks_down(play);
        let is_absorbed = self.granted_by(!seat, Aspect::Absorb).is_some();
        let damage = if is_absorbed { 0 } else { damage };
        if damage == 0 && (is_absorbed || self.is_changed(seat, Aspect::Harmless, play)) {
            self.now_mut(seat).stifled.insert(play);
        }
        self.fire_quietly(!seat, Point::FoeLands, play.into());
        self.fire_quietly(seat, Point::Lands, play.into());
        self.note_hit(seat, play, damage, knocks_down)
    }

    /// Every hit passes through here. Returns its damage.
    #[inline(always)]
    fn note_hit(&mut self, seat: Seat, play: Play, damage: u16, knocks_down: bool) -> u16 {
        let now = self.now_mut(seat);
        now.hits.insert(play);
        (now.knocks_down, now.hits_are_settled) = (knocks_down, false);
        if damage > 0 {
            now.scored.insert(play);
        }
        damage
    }

    #[inline(always)]
    pub(super) fn land_pumps(&mut self, seat: Seat, link: Link) -> Flow {
        let pump = self.compiled(seat).printed(link.play).pump;
        let damage = pump.map_or(0, |pump| u16::from(pump.damage) * u16::from(link.pumps));
        if damage == 0 {
            return Ok(());
        }
        self.now_mut(seat).scored.insert(link.play);
        self.damage(!seat, damage, Cause::Pump(link.play))
    }
}
