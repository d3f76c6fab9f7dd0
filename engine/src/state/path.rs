//! Where a round has stopped: for each function on the way to the question, which call it was in,
//! and the few values that it keeps. `#[resumable]` writes and reads it.

use std::fmt;

use crate::abilities::Window;
use crate::action::{Action, Choice};
use crate::card::Card;
use crate::play::{Play, PlayOrNone};
use crate::script::Point;
use crate::seat::Seat;

/// No rule calls another, so only Reactions recur, and there are eight cards for those. The longest
/// way has a second combo's trigger (45 bytes), eight Reactions (80), and in the last of them a
/// draw past a row that leaves discards to order (45).
const CAPACITY: usize = 200;

#[derive(Clone, Copy)]
pub(crate) struct Path {
    len: u8,
    bytes: [u8; CAPACITY],
}

impl Path {
    #[inline(always)]
    fn push(&mut self, byte: u8) {
        self.bytes[usize::from(self.len)] = byte;
        self.len += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> u8 {
        self.len -= 1;
        self.bytes[usize::from(self.len)]
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

impl Default for Path {
    fn default() -> Path {
        Path { len: 0, bytes: [0; CAPACITY] }
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Path) -> bool {
        self.bytes() == other.bytes()
    }
}

impl Eq for Path {}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bytes().fmt(f)
    }
}

/// A value that a rule may keep across a question. It must be public knowledge, since
/// `View::sample` deals the hidden cards again but leaves the path alone. So no set of cards is one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot outlive a question; keep it in the state"
)]
pub(crate) trait Kept: Copy {
    const BLANK: Self;

    fn save(self, path: &mut Path);

    fn restore(path: &mut Path) -> Self;
}

macro_rules! kept_as_a_byte {
    ($($Type:ty = $blank:expr, |$value:ident| $pack:expr, |$byte:ident| $unpack:expr;)*) => {$(
        impl Kept for $Type {
            const BLANK: $Type = $blank;

            #[inline(always)]
            fn save(self, path: &mut Path) {
                let $value = self;
                path.push($pack);
            }

            #[inline(always)]
            fn restore(path: &mut Path) -> $Type {
                let $byte = path.pop();
                $unpack
            }
        }
    )*};
}

kept_as_a_byte! {
    u8 = 0, |it| it, |byte| byte;
    bool = false, |it| it.into(), |byte| byte != 0;
    Seat = Seat::A, |it| it as u8, |byte| if byte == 0 { Seat::A } else { Seat::B };
    Card = Card::at(0), |it| it.index() as u8, |byte| Card::at(byte.into());
    Play = Play::at(0), |it| it.index() as u8, |byte| Play::at(byte);
    PlayOrNone = PlayOrNone::NONE, |it| it.0, |byte| PlayOrNone(byte);
    Window = Window::DrawPhase, |it| it as u8, |byte| Window::ALL[usize::from(byte)];
    Point = Point::Start, |it| it as u8, |byte| Point::ALL[usize::from(byte)];
    Choice = Choice::Pass, |it| Action::choice(it).index() as u8,
        |byte| Action::from_index(byte.into()).and_then(Action::as_choice).unwrap_or(Choice::Pass);
}

/// One firing of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    /// The rule's owner.
    pub(crate) seat: Seat,
    /// Its place among the owner's compiled rules.
    pub(crate) rule: u8,
    /// The card that it acts from, or the move that it is about.
    pub(crate) card: PlayOrNone,
}

impl Kept for Call {
    const BLANK: Call = Call { seat: Seat::A, rule: 0, card: PlayOrNone::NONE };

    #[inline(always)]
    fn save(self, path: &mut Path) {
        path.push(self.rule << 1 | self.seat as u8);
        self.card.save(path);
    }

    #[inline(always)]
    fn restore(path: &mut Path) -> Call {
        let (card, byte) = (PlayOrNone::restore(path), path.pop());
        Call { seat: Seat::BOTH[usize::from(byte & 1)], rule: byte >> 1, card }
    }
}
