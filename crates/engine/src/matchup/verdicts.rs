//! Who wins when two combat cards meet (R8), and the table of that for one matchup.

use std::cmp::Ordering;

use super::CompiledCharacter;
use crate::cards::{Card, Play, PlayOrNone, PlaySet, Rules, Seat, Suit};
use crate::model::Kind;
use crate::script::Aspect;
use crate::state::{Awake, Clash, Reason, Verdict};

impl Verdict {
    pub(crate) const fn without_winner(clash: Clash) -> Verdict {
        Verdict { clash, winner: Seat::A }
    }

    /// A win for a move of this kind that has stopped nothing.
    pub(crate) fn win(winner: Seat, kind: Kind) -> Verdict {
        let clash =
            [Clash::Hit, Clash::Hit, Clash::Guard, Clash::Dodge, Clash::GoldBurst][kind as usize];
        Verdict { clash, winner }
    }

    /// The table of R8.1.
    pub(crate) fn by_kinds(compiled: &[CompiledCharacter; 2], plays: [Option<Play>; 2]) -> Verdict {
        let kind = |seat: Seat, play: Play| compiled[seat].printed(play).kind;
        let plays = match plays {
            [Some(a), Some(b)] => [a, b],
            [Some(play), None] => return Verdict::win(Seat::A, kind(Seat::A, play)),
            [None, Some(play)] => return Verdict::win(Seat::B, kind(Seat::B, play)),
            [None, None] => return Verdict::default(),
        };
        // Half of the table is enough when `one` has the kind that comes first.
        let kinds = Seat::both(|seat| kind(seat, plays[seat]));
        let one = if kinds[Seat::A] <= kinds[Seat::B] { Seat::A } else { Seat::B };
        let (rank, other_rank) = (plays[one].rank(), plays[!one].rank());
        let is_mixed = rank.is_normal() && rank.is_odd() != other_rank.is_odd();
        let wins = |seat: Seat| Verdict::win(seat, kinds[seat]);
        match (kinds[one], kinds[!one]) {
            (Kind::Attack, Kind::Attack) | (Kind::Throw, Kind::Throw) => {
                Verdict::without_winner(Clash::Contest)
            }
            (Kind::Attack, Kind::Block) if is_mixed => {
                Verdict { clash: Clash::MixUp, winner: !one }
            }
            (Kind::Attack, Kind::Block) => Verdict { clash: Clash::Block, winner: !one },
            (Kind::Attack, Kind::Dodge) | (Kind::Attack | Kind::Throw, Kind::Joker) => wins(!one),
            (Kind::Block, Kind::Joker) => Verdict { clash: Clash::Block, winner: one },
            (Kind::Attack | Kind::Throw, _) | (Kind::Dodge, Kind::Joker) => wins(one),
            _ => Verdict::default(),
        }
    }

    /// Settles a verdict that rests on a mix-up (R11.4), given who is knocked down.
    pub(crate) fn with_mix_ups(self, down: [bool; 2], rules: Rules) -> Verdict {
        match self.clash {
            Clash::MixUp if down[self.winner] && rules.is_standard() => {
                Verdict { clash: Clash::Hit, winner: !self.winner }
            }
            Clash::MixUp => Verdict { clash: Clash::Block, ..self },
            _ => self,
        }
    }

    /// Two attacks, or two throws.
    pub(crate) fn by_speeds(kind: Kind, speeds: [u16; 2]) -> Verdict {
        let (win, tie) = if kind == Kind::Attack {
            (Clash::Outspeed, Clash::Trade)
        } else {
            (Clash::Hit, Clash::NoWinner)
        };
        match speeds[Seat::A].cmp(&speeds[Seat::B]) {
            Ordering::Less => Verdict { clash: win, winner: Seat::A },
            Ordering::Greater => Verdict { clash: win, winner: Seat::B },
            Ordering::Equal => Verdict::without_winner(tie),
        }
    }
}

/// A face of a rank, in any suit. One of these numbers is that of no card.
const FACES: usize = Play::COUNT / 4;

/// The verdict on each pair of faces while no ability is in force, by A's face, by B's, and then
/// by whether A and B are knocked down.
#[derive(Clone, Debug)]
pub(crate) struct Verdicts([[[[Verdict; 2]; 2]; FACES]; FACES]);

impl Verdicts {
    /// The table, and the reasons for which it does not hold.
    pub(super) fn new(compiled: &[CompiledCharacter; 2], rules: Rules) -> (Verdicts, Awake) {
        let face = |index: usize| (PlayOrNone(4 * index as u8).plays().iter()).next();
        let speed = |seat: Seat, play: Play| {
            let speeds = Suit::ALL.map(|suit| {
                compiled[seat].printed(Play::new(Card::new(play.rank(), suit), play.face())).speed
            });
            speeds.iter().all(|&speed| speed == speeds[0]).then_some(u16::from(speeds[0]))
        };
        let printed = |plays: [Option<Play>; 2]| {
            let verdict = Verdict::by_kinds(compiled, plays);
            let (Clash::Contest, [Some(a), Some(b)]) = (verdict.clash, plays) else {
                return verdict;
            };
            let speeds = speed(Seat::A, a).zip(speed(Seat::B, b));
            speeds.map_or(verdict, |it| {
                Verdict::by_speeds(compiled[Seat::A].printed(a).kind, it.into())
            })
        };
        let entry = |a: usize, b: usize| {
            let verdict = printed([face(a), face(b)]);
            [false, true].map(|a| [false, true].map(|b| verdict.with_mix_ups([a, b], rules)))
        };
        let mut table = Verdicts(std::array::from_fn(|a| std::array::from_fn(|b| entry(a, b))));
        let mut reasons = Awake::default();
        for (seat, own) in Seat::BOTH.into_iter().zip(compiled) {
            reasons |= Awake::of(seat, Reason::Slowed);
            for aspect in [Aspect::Speed, Aspect::Beats, Aspect::Endures, Aspect::StopsChip] {
                for row in &own.rows(aspect).rows {
                    let mut sets =
                        [&row.modifier.moves, &row.modifier.against].map(|it| it.set.reach());
                    sets.rotate_left(seat as usize);
                    match row.gate == Awake::ALWAYS {
                        true => table.contest(compiled, sets, aspect == Aspect::Speed),
                        false => reasons |= row.gate,
                    }
                }
            }
        }
        (table, reasons)
    }

    /// Leaves these pairs to be judged in full, or with `only_races` those that speed decides.
    fn contest(&mut self, compiled: &[CompiledCharacter; 2], sets: [PlaySet; 2], only_races: bool) {
        let faces = |set: PlaySet| {
            (0..FACES)
                .filter(move |&it| (0..4).any(|suit| PlayOrNone((4 * it + suit) as u8).is_in(&set)))
        };
        for (a, b) in faces(sets[Seat::A]).flat_map(|a| faces(sets[Seat::B]).map(move |b| (a, b))) {
            let plays = [a, b].map(|face| PlayOrNone(4 * face as u8).get());
            if !only_races || Verdict::by_kinds(compiled, plays).clash == Clash::Contest {
                self.0[a][b] = [[Verdict::without_winner(Clash::Contest); 2]; 2];
            }
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, plays: [PlayOrNone; 2], [a, b]: [bool; 2]) -> Verdict {
        self.0[plays[Seat::A].index() / 4][plays[Seat::B].index() / 4][usize::from(a)]
            [usize::from(b)]
    }
}
