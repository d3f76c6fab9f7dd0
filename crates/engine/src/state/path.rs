//! Where a round has stopped: for each function on the way to the question, which call it was in,
//! and the few values that it keeps. `#[resumable]` writes and reads it.

use std::fmt;

use crate::abilities::Window;
use crate::action::{Action, Choice};
use crate::card::Card;
use crate::matchup::{Matchup, Rule};
use crate::play::{Play, PlayOrNone};
use crate::script::{Head, Point};
use crate::seat::Seat;

/// No rule calls another, so only Reactions recur, and there are eight cards for those. The longest
/// way has a second combo's trigger (55 bytes), it and eight Reactions awaiting an answer (100), and
/// in the last of them a draw past a row (40). Any byte is an index, which spares a bounds check.
const CAPACITY: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Path {
    len: usize,
    bytes: [u8; CAPACITY],
}

/// A path in use, with its length in a register.
pub(crate) struct Cursor<'p> {
    bytes: &'p mut [u8; CAPACITY],
    len: u8,
}

impl Cursor<'_> {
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
}

impl Path {
    #[inline(always)]
    pub(crate) fn edit<R>(&mut self, edit: impl FnOnce(&mut Cursor) -> R) -> R {
        let mut cursor = Cursor { bytes: &mut self.bytes, len: self.len as u8 };
        let result = edit(&mut cursor);
        self.len = cursor.len.into();
        result
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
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
pub(crate) trait Kept<'m>: Copy {
    const BLANK: Self;

    fn save(self, path: &mut Cursor);

    fn restore(path: &mut Cursor, matchup: &'m Matchup) -> Self;
}

macro_rules! kept_as_a_byte {
    ($($Type:ty = $blank:expr, |$value:ident| $pack:expr, |$byte:ident| $unpack:expr;)*) => {$(
        impl Kept<'_> for $Type {
            const BLANK: $Type = $blank;

            #[inline(always)]
            fn save(self, path: &mut Cursor) {
                let $value = self;
                path.push($pack);
            }

            #[inline(always)]
            fn restore(path: &mut Cursor, _: &Matchup) -> $Type {
                let $byte = path.pop();
                $unpack
            }
        }
    )*};
}

kept_as_a_byte! {
    u8 = 0, |it| it, |byte| byte;
    bool = false, |it| it.into(), |byte| byte != 0;
    Seat = Seat::A, |it| it as u8, |byte| Seat::BOTH[usize::from(byte & 1)];
    Card = Card::at(0), |it| it.index() as u8, |byte| Card::at(byte.into());
    Play = Play::at(0), |it| it.index() as u8, |byte| Play::at(byte);
    PlayOrNone = PlayOrNone::NONE, |it| it.0, |byte| PlayOrNone(byte);
    Window = Window::DrawPhase, |it| it as u8, |byte| Window::ALL[usize::from(byte)];
    Point = Point::Start, |it| it as u8, |byte| Point::ALL[usize::from(byte)];
    Head = Head::On, |it| it as u8, |byte| [Head::Play, Head::May, Head::On][usize::from(byte)];
    Choice = Choice::Pass, |it| Action::choice(it).index() as u8,
        |byte| Action::from_index(byte.into()).and_then(Action::as_choice).unwrap_or(Choice::Pass);
}

impl<'m, A: Kept<'m>, B: Kept<'m>> Kept<'m> for (A, B) {
    const BLANK: Self = (A::BLANK, B::BLANK);

    #[inline(always)]
    fn save(self, path: &mut Cursor) {
        self.0.save(path);
        self.1.save(path);
    }

    #[inline(always)]
    fn restore(path: &mut Cursor, matchup: &'m Matchup) -> Self {
        let second = B::restore(path, matchup);
        (A::restore(path, matchup), second)
    }
}

/// One firing of a rule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Call<'m> {
    pub(crate) rule: &'m Rule,
    /// The card that it acts from, or the move that it is about.
    pub(crate) card: PlayOrNone,
}

impl Call<'_> {
    /// The rule's owner.
    #[inline(always)]
    pub(crate) fn seat(self) -> Seat {
        self.rule.seat
    }
}

impl<'m> Kept<'m> for Call<'m> {
    const BLANK: Self = Call { rule: &Rule::BLANK, card: PlayOrNone::NONE };

    #[inline(always)]
    fn save(self, path: &mut Cursor) {
        path.push(self.rule.place << 1 | self.seat() as u8);
        self.card.save(path);
    }

    #[inline(always)]
    fn restore(path: &mut Cursor, matchup: &'m Matchup) -> Self {
        let (card, byte) = (PlayOrNone::restore(path, matchup), path.pop());
        let rules = &matchup.compiled[usize::from(byte & 1)].program.rules;
        // A blank call is saved too, and its player may have no rules.
        rules.get(usize::from(byte >> 1)).map_or(Call::BLANK, |rule| Call { rule, card })
    }
}
