//! Which [`Gates`] stand open in a matchup, and what opens the others.

use super::{CompiledCharacter, Rule};
use crate::cards::{Play, PlayOrNone, Seat};
use crate::model::Window;
use crate::script::{Aspect, Head, Point};
use crate::state::{Awake, Changing, Gates, Live, Reason, RuleSet};

#[derive(Clone, Debug)]
pub(crate) struct Gating {
    /// What every round starts with.
    pub(crate) standing: Gates,
    /// It is indexed by seat and then by [`Reason`].
    woken_by: [[Gates; Reason::COUNT]; 2],
    /// Indexed by seat and then by combat card, it holds the points that it leaves possible, for
    /// both players.
    armed_by: [[Live; Play::COUNT]; 2],
    /// Indexed by the rules' owner, by seat, and then by that seat's combat card, it holds the
    /// rules that it fits.
    fitting: [[[RuleSet; Play::COUNT]; 2]; 2],
}

impl Gating {
    pub(super) fn new(compiled: &[CompiledCharacter; 2]) -> Gating {
        let mut gating = Gating {
            standing: Gates { live: stops(compiled), awake: Awake::ALWAYS, ..Gates::default() },
            woken_by: Default::default(),
            armed_by: [[Live::default(); Play::COUNT]; 2],
            fitting: [[[0; Play::COUNT]; 2]; 2],
        };
        for (seat, own) in Seat::BOTH.into_iter().zip(compiled) {
            own.program.rules.iter().for_each(|rule| gating.add(rule));
            for &aspect in Aspect::ALL {
                for row in &own.rows(aspect).rows {
                    gating.opened_by(row.owner, row.reason).changing |= Changing::of(seat, aspect);
                }
            }
            gating.opened_by(seat, Reason::Slowed).changing |= Changing::of(seat, Aspect::Speed);
            for reason in Reason::all() {
                gating.opened_by(seat, reason).awake |= Awake::of(seat, reason);
            }
        }
        gating
    }

    fn opened_by(&mut self, seat: Seat, reason: Reason) -> &mut Gates {
        match reason {
            Reason::Always => &mut self.standing,
            _ => &mut self.woken_by[seat][reason.index()],
        }
    }

    /// Has a rule make its point live: when its reason comes, or its combat cards, or always. A
    /// card in hand needs no gate.
    fn add(&mut self, rule: &Rule) {
        let fits = |seat: Seat| {
            (0..Play::COUNT).filter(move |&it| PlayOrNone(it as u8).is_in(&rule.combat_cards[seat]))
        };
        for seat in Seat::BOTH {
            fits(seat).for_each(|play| self.fitting[rule.seat][seat][play] |= rule.bit());
        }
        let (live, gates) =
            (Live::at(rule.seat, rule.point), self.opened_by(rule.seat, rule.reason));
        gates.woken[rule.seat] |= rule.bit();
        match rule.point {
            Point::Lands => gates.changing |= Changing::hits_of(rule.seat),
            Point::FoeLands => gates.changing |= Changing::hits_of(!rule.seat),
            _ => {}
        }
        match rule.head {
            Head::Play => {}
            _ if rule.reason != Reason::Always || !rule.reads_combat_cards() => gates.live |= live,
            _ => {
                for seat in Seat::BOTH {
                    fits(seat).for_each(|play| self.armed_by[seat][play] |= live);
                }
            }
        }
    }

    /// The rules of `owner` that fit these two combat cards.
    #[inline(always)]
    pub(crate) fn fitting(&self, owner: Seat, plays: [PlayOrNone; 2]) -> RuleSet {
        let [a, b] = &self.fitting[owner];
        a[plays[Seat::A].index()] & b[plays[Seat::B].index()]
    }

    #[inline(always)]
    pub(crate) fn woken_by(&self, seat: Seat, reason: Reason) -> &Gates {
        &self.woken_by[seat][reason.index()]
    }

    /// The timing points that these two combat cards make possible.
    #[inline(always)]
    pub(crate) fn armed_by(&self, plays: [PlayOrNone; 2]) -> Live {
        self.armed_by[Seat::A][plays[Seat::A].index()]
            & self.armed_by[Seat::B][plays[Seat::B].index()]
    }
}

/// Every round stops for cards that can be played from the hand. And where both characters can
/// act, the coin is tossed whether or not either does (R3.5).
fn stops(compiled: &[CompiledCharacter; 2]) -> Live {
    let both_act = |point: &Point| compiled.iter().all(|it| it.acts_at(*point));
    let is_open = |window: &Window| {
        compiled.iter().any(|it| !it.window_cards[*window as usize].is_empty())
            || both_act(&Point::of(*window))
    };
    let after_combat = [Point::Block, Point::Result, Point::Hit, Point::Blocked];
    let follows_combat = |it: &CompiledCharacter| {
        after_combat.iter().any(|&point| it.acts_at(point)) || !it.program.markable.is_empty()
    };
    (Window::ALL.into_iter().filter(is_open).map(Point::of))
        .chain([Point::Start, Point::Reveal].into_iter().filter(both_act))
        .chain(compiled.iter().all(follows_combat).then_some(Point::Result))
        .fold(Live::default(), |all, point| all | Live::stop_at(point))
}
