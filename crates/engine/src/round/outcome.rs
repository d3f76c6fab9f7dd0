//! Who wins the combat, and its first damage (R4.6, R8).

use yomi_resumable::resumable;

use super::context::Flow;
use super::{Context, Game, World};
use crate::cards::{Play, Seat};
use crate::model::{Cause, Event};
use crate::script::{Aspect, Point};
use crate::state::{Clash, Stage, Verdict};

impl Game<'_> {
    /// The combat card of a player who is known to have one.
    #[inline(always)]
    fn fighter(&self, seat: Seat) -> Play {
        Play::at(self.now(seat).play.0)
    }

    /// Whether the combat card is a block that neither draws nor returns.
    #[inline(always)]
    pub(super) fn is_single_use(&self, seat: Seat) -> bool {
        self.is_changed(seat, Aspect::SingleUse, Play::at(self.now(seat).play.0))
    }
}

impl<W: World> Context<'_, '_, W> {
    #[resumable]
    #[inline(always)]
    pub(super) async fn decide_combat(&mut self) -> Flow {
        let listed = self
            .matchup
            .verdicts
            .get(Seat::both(|seat| self.now(seat).play), Seat::both(|seat| self.is_down(seat)));
        if listed.clash == Clash::Contest || self.state.gates.awake.meets(self.matchup.contests) {
            self.contest().await?;
        } else {
            self.state.combat.verdict = listed;
        }
        Seat::both(|seat| self.report_speed(seat));
        self.carry_out_verdict()?;
        self.order_discards().await?;
        let Verdict { clash, winner } = self.state.combat.verdict;
        let may_earn_more =
            self.may_change(winner, Aspect::FullHitBack) || self.is_live(winner, Point::HitBack);
        if may_earn_more && clash == Clash::Dodge {
            self.improve_hit_back(winner).await?;
        }
        Ok(())
    }

    #[inline(always)]
    fn carry_out_verdict(&mut self) -> Flow {
        let Verdict { clash, winner } = self.state.combat.verdict;
        self.declare_winner((clash != Clash::NoWinner && clash != Clash::Trade).then_some(winner));
        match clash {
            Clash::Hit | Clash::Outspeed | Clash::Endure => {
                if clash == Clash::Endure {
                    self.endure(winner)?;
                }
                let play = self.fighter(winner);
                self.now_mut(winner).draws = self.compiled(winner).normal_attacks.contains(play);
                return self.first_hit(winner, play);
            }
            Clash::Block | Clash::BlockWithoutChip => {
                return self.block(winner, clash == Clash::Block);
            }
            Clash::Trade => return self.trade_hits(Seat::both(|seat| self.fighter(seat))),
            Clash::Guard => self.now_mut(winner).draws = !self.is_single_use(winner),
            Clash::Dodge => self.open_combo(winner, Stage::HitBack),
            Clash::NoWinner | Clash::GoldBurst | Clash::MixUp | Clash::Contest => {}
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn declare_winner(&mut self, winner: Option<Seat>) {
        self.state.combat.winner = winner;
        self.emit(Event::Decided { winner });
    }

    /// R8.10.
    #[cold]
    fn endure(&mut self, winner: Seat) -> Flow {
        self.hit_alone(!winner, self.fighter(!winner));
        self.now_mut(!winner).knocks_down = false;
        self.check_knockout()
    }

    /// R8.5-6.
    #[inline(always)]
    fn block(&mut self, blocker: Seat, takes_chip: bool) -> Flow {
        let attack = self.fighter(!blocker);
        let is_normal = self.compiled(!blocker).normal_attacks.contains(attack);
        let chip = if takes_chip { self.moves(!blocker).chip(attack) } else { 0 };
        let now = self.now_mut(!blocker);
        (now.blocked, now.draws, now.untriggered) = (true, is_normal, attack.into());
        self.now_mut(blocker).draws = !self.is_single_use(blocker);
        if chip == 0 {
            return Ok(());
        }
        self.now_mut(!blocker).scored.insert(attack);
        self.damage(blocker, chip.into(), Cause::Chip(attack))
    }
}
