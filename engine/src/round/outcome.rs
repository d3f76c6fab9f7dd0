//! Who wins the combat, and its first damage (R4.6, R8).

use std::cmp::Ordering;

use super::Phase;
use crate::abilities;
use crate::card::Card;
use crate::event::{Cause, Event};
use crate::moves::Kind;
use crate::play::Play;
use crate::seat::Seat;
use crate::state::{Link, Origin};
use crate::table::{Flow, Table, World};

/// The outcome rests on an ability that the opponent must first be able to counter (R6.4).
pub(crate) struct Unannounced(pub(crate) Seat, pub(crate) Card);

#[derive(Clone, Copy)]
enum Verdict {
    NoWinner,
    /// Attacks of equal speed (R8.3).
    BothHit([Play; 2]),
    Wins(Seat, Play),
    /// Wins, but only after taking the opposing attack (R8.10).
    Endures(Seat, [Play; 2]),
    /// Wins by blocking, and takes this much chip.
    Blocks(Seat, Play, u8),
}

impl<W: World> Table<'_, '_, W> {
    #[inline(always)]
    pub(super) fn decide_combat(&mut self) -> Flow {
        let verdict = match self.judge() {
            Ok(verdict) => verdict,
            Err(Unannounced(seat, card)) => {
                // Judging changes nothing, so it simply starts over once that is settled.
                self.state.phase = Phase::Outcome;
                self.announce(seat, card, Origin::Outcome);
                return Ok(());
            }
        };
        Seat::both(|seat| self.report_speed(seat));
        self.declare_winner(match verdict {
            Verdict::NoWinner | Verdict::BothHit(_) => None,
            Verdict::Wins(seat, _) | Verdict::Endures(seat, _) | Verdict::Blocks(seat, ..) => {
                Some(seat)
            }
        });
        match verdict {
            Verdict::NoWinner => Ok(()),
            Verdict::BothHit(plays) => self.trade_hits(plays),
            Verdict::Wins(seat, play) => self.win(seat, play),
            Verdict::Endures(seat, plays) => {
                self.hit_alone(!seat, plays[!seat]);
                self.now_mut(!seat).knocks_down = false;
                self.check_knockout()?;
                self.win(seat, plays[seat])
            }
            Verdict::Blocks(seat, attack, chip) => self.block(seat, attack, chip),
        }
    }

    #[inline]
    pub(crate) fn declare_winner(&mut self, winner: Option<Seat>) {
        self.state.combat.winner = winner;
        self.emit(Event::Decided { winner });
    }

    /// The table of R8.1.
    #[inline(always)]
    fn judge(&mut self) -> Result<Verdict, Unannounced> {
        let plays = match Seat::both(|seat| self.now(seat).play) {
            [Some(a), Some(b)] => [a, b],
            [Some(play), None] => return Ok(Verdict::Wins(Seat::A, play)),
            [None, Some(play)] => return Ok(Verdict::Wins(Seat::B, play)),
            [None, None] => return Ok(Verdict::NoWinner),
        };
        // Half of the table is enough when `one` has the kind that comes first.
        let kinds = Seat::both(|seat| self.kit(seat).printed(plays[seat]).kind);
        let one = if kinds[Seat::A] <= kinds[Seat::B] { Seat::A } else { Seat::B };
        let wins = |seat: Seat| Verdict::Wins(seat, plays[seat]);
        Ok(match (kinds[one], kinds[!one]) {
            (Kind::Attack, Kind::Attack) => self.judge_attacks(plays)?,
            (Kind::Attack, Kind::Throw) if abilities::throw_endures(self, !one, plays)? => {
                Verdict::Endures(!one, plays)
            }
            (Kind::Attack, Kind::Block) if !self.block_fails(!one, plays)? => {
                let spared = abilities::block_stops_chip(self, !one, plays)?;
                let chip = if spared { 0 } else { self.moves(one).chip(plays[one]) };
                Verdict::Blocks(!one, plays[one], chip)
            }
            (Kind::Attack, Kind::Dodge) if !abilities::dodge_fails(self, !one, plays) => wins(!one),
            (Kind::Throw, Kind::Throw) => match self.faster(plays)? {
                Some(seat) => wins(seat),
                None => Verdict::NoWinner,
            },
            (Kind::Attack | Kind::Throw, Kind::Joker) => wins(!one),
            (Kind::Block, Kind::Joker) => {
                abilities::block_stops_chip(self, one, plays)?;
                Verdict::Blocks(one, plays[!one], 0)
            }
            (Kind::Attack | Kind::Throw, _) | (Kind::Dodge, Kind::Joker) => wins(one),
            _ => Verdict::NoWinner,
        })
    }

    fn judge_attacks(&mut self, plays: [Play; 2]) -> Result<Verdict, Unannounced> {
        match Seat::both(|seat| abilities::beats_any_attack(self, seat)) {
            [true, true] => return Ok(Verdict::BothHit(plays)),
            [true, false] => return Ok(Verdict::Wins(Seat::A, plays[Seat::A])),
            [false, true] => return Ok(Verdict::Wins(Seat::B, plays[Seat::B])),
            [false, false] => {}
        }
        let Some(faster) = self.faster(plays)? else { return Ok(Verdict::BothHit(plays)) };
        if abilities::has_armor(self, !faster, plays)? {
            return Ok(Verdict::Endures(!faster, plays));
        }
        self.now_mut(!faster).outsped = true;
        Ok(Verdict::Wins(faster, plays[faster]))
    }

    #[inline]
    fn faster(&mut self, plays: [Play; 2]) -> Result<Option<Seat>, Unannounced> {
        let a = abilities::contested_speed(self, Seat::A, plays[Seat::A])?;
        let b = abilities::contested_speed(self, Seat::B, plays[Seat::B])?;
        Ok(match a.cmp(&b) {
            Ordering::Less => Some(Seat::A),
            Ordering::Greater => Some(Seat::B),
            Ordering::Equal => None,
        })
    }

    /// Mix-up normals (R11.4), and then abilities.
    fn block_fails(&mut self, blocker: Seat, plays: [Play; 2]) -> Result<bool, Unannounced> {
        let (block, attack) = (plays[blocker].rank(), plays[!blocker].rank());
        let mixed_up = self.is_down(blocker)
            && self.rules().is_standard()
            && attack.is_normal()
            && block.is_odd() != attack.is_odd();
        Ok(mixed_up || abilities::block_fails(self, blocker, plays)?)
    }

    #[inline(always)]
    fn win(&mut self, seat: Seat, play: Play) -> Flow {
        match self.kit(seat).printed(play).kind {
            Kind::Attack | Kind::Throw => {
                self.now_mut(seat).draws = self.kit(seat).normal_attacks.contains(play);
                return self.first_hit(seat, play);
            }
            // Against nothing (R8.8).
            Kind::Block => self.now_mut(seat).draws = abilities::block_draws(self, seat),
            Kind::Dodge => {
                let stage = abilities::after_dodge(self, seat);
                self.open_combo(seat, stage);
            }
            Kind::Joker => {}
        }
        Ok(())
    }

    /// R8.5-6.
    fn block(&mut self, blocker: Seat, attack: Play, chip: u8) -> Flow {
        let is_normal = self.kit(!blocker).normal_attacks.contains(attack);
        let turn = self.now_mut(!blocker);
        (turn.blocked, turn.draws) = (true, is_normal);
        turn.untriggered = Some(Link { took_life: chip > 0, ..Link::new(attack) });
        self.now_mut(blocker).draws = abilities::block_draws(self, blocker);
        if chip == 0 {
            return Ok(());
        }
        let turn = self.now_mut(!blocker);
        (turn.took_life, turn.attack_took_life) = (true, true);
        self.damage(blocker, chip.into(), Cause::Chip(attack))
    }
}
