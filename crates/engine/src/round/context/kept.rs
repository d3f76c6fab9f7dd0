//! The values that a rule can keep across a question, each as a few bytes of the `Path`.

use crate::cards::{Card, Play, PlayOrNone, Seat};
use crate::matchup::{Matchup, Rule};
use crate::model::{Action, Choice, Window};
use crate::script::{Head, Point};
use crate::state::Cursor;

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
