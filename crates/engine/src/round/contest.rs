//! Judging a combat that abilities have a say in (R4.6, R8.10-11).
//!
//! Judging starts over whenever an ability has to be announced, so nothing here may have an
//! effect that cannot be repeated.

use yomi_resumable::resumable;

use super::context::Flow;
use super::{Context, World};
use crate::cards::{Play, Seat};
use crate::model::Kind;
use crate::script::{Aspect, Point};
use crate::state::{Clash, Stage, Verdict};

/// The matter rests on this player's combat card, which the opponent must first be able to
/// counter (R6.4).
struct Unannounced(Seat);

type Ruling<T> = Result<T, Unannounced>;

impl<W: World> Context<'_, '_, W> {
    /// Leaves the verdict in the state.
    #[resumable]
    #[inline(never)]
    pub(super) async fn contest(&mut self) -> Flow {
        loop {
            match self.judge() {
                Ok(verdict) => {
                    self.state.combat.verdict = verdict;
                    return Ok(());
                }
                Err(Unannounced(seat)) => self.announce_combat_card(seat).await?,
            }
        }
    }

    /// A dodge earns more than a plain hit-back only if it met an attack or a Joker (R8.8, R10.3).
    #[resumable]
    #[inline(never)]
    pub(super) async fn improve_hit_back(&mut self, seat: Seat) -> Flow {
        if !self
            .combat_move(!seat)
            .is_some_and(|face| matches!(face.kind, Kind::Attack | Kind::Joker))
        {
            return Ok(());
        }
        if self.would_fire(seat, Point::HitBack) {
            self.state.combo.stage = Stage::Replaced;
            return Ok(());
        }
        loop {
            match self.decides(seat, Aspect::FullHitBack) {
                Ok(is_full) => {
                    self.state.combo.stage =
                        if is_full { Stage::FullHitBack } else { Stage::HitBack };
                    return Ok(());
                }
                Err(Unannounced(owner)) => self.announce_combat_card(owner).await?,
            }
        }
    }

    fn judge(&mut self) -> Ruling<Verdict> {
        let plays = Seat::both(|seat| self.now(seat).play.get());
        let verdict = Verdict::by_kinds(&self.matchup.compiled, plays)
            .with_mix_ups(Seat::both(|seat| self.is_down(seat)), self.rules());
        let [Some(a), Some(b)] = plays else { return Ok(verdict) };
        let kinds = Seat::both(|seat| self.compiled(seat).printed([a, b][seat]).kind);
        let wins = |seat: Seat| Verdict::win(seat, kinds[seat]);
        let verdict = match verdict.clash {
            Clash::Contest | Clash::NoWinner => {
                match [self.decides(Seat::A, Aspect::Beats)?, self.decides(Seat::B, Aspect::Beats)?]
                {
                    [true, true] => return Ok(Verdict::by_speeds(kinds[Seat::A], [0; 2])),
                    [true, false] => return Ok(wins(Seat::A)),
                    [false, true] => return Ok(wins(Seat::B)),
                    [false, false] if verdict.clash == Clash::NoWinner => return Ok(verdict),
                    [false, false] => {
                        let speeds =
                            [self.contested_speed(Seat::A, a)?, self.contested_speed(Seat::B, b)?];
                        Verdict::by_speeds(kinds[Seat::A], speeds)
                    }
                }
            }
            _ if self.decides(!verdict.winner, Aspect::Beats)? => return Ok(wins(!verdict.winner)),
            _ => verdict,
        };
        let (winner, loser) = (verdict.winner, !verdict.winner);
        Ok(match verdict.clash {
            Clash::Hit | Clash::Outspeed
                if kinds[loser].strikes() && self.decides(loser, Aspect::Endures)? =>
            {
                Verdict { clash: Clash::Endure, winner: loser }
            }
            Clash::Block if self.decides(winner, Aspect::StopsChip)? => {
                Verdict { clash: Clash::BlockWithoutChip, winner }
            }
            _ => verdict,
        })
    }

    /// The speed of a combat card, now that it matters.
    fn contested_speed(&mut self, seat: Seat, play: Play) -> Ruling<u16> {
        self.rule_on(seat, Aspect::Speed, false)?;
        Ok(self.moves(seat).speed(play))
    }

    /// Whether a modifier holds for `seat`'s combat card. One that cannot be countered is enough,
    /// so that no Reaction is spent in vain.
    #[inline(always)]
    fn decides(&mut self, seat: Seat, aspect: Aspect) -> Ruling<bool> {
        if self.may_change(seat, aspect) { self.rule_on(seat, aspect, true) } else { Ok(false) }
    }

    #[inline(never)]
    fn rule_on(&mut self, seat: Seat, aspect: Aspect, one_is_enough: bool) -> Ruling<bool> {
        let (mut holds, mut unannounced) = (false, None);
        for row in &self.compiled(seat).rows(aspect).rows {
            let (modifier, [own, other]) =
                (&row.modifier, [seat, !seat].map(|it| self.now(it).play));
            let meets = self.state.gates.awake.meets(row.gate)
                && own.is_in(&self.set(seat, &modifier.moves.set, row.owner))
                && other.is_in(&self.set(!seat, &modifier.against.set, row.owner));
            if let Some(other) = other.get().filter(|_| meets && row.reads_speed) {
                self.contested_speed(!seat, other)?;
            }
            if !meets || !self.row_holds(row) {
                continue;
            }
            let owner = self.now(row.owner);
            if row.is_announced && !owner.abilities.announced.meets(owner.play.cards()) {
                unannounced = Some(Unannounced(row.owner));
            } else {
                holds = true;
                self.report(row.owner, row.slot, row.report);
            }
        }
        unannounced.filter(|_| !(holds && one_is_enough)).map_or(Ok(holds), Err)
    }
}
