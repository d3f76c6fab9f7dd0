//! What follows from the verdict (R4.7): overturned blocks, the draws, and the triggers so far.

use yomi_resumable::resumable;

use super::context::Flow;
use super::secrets::OPTIONAL_DRAW;
use super::{Context, World};
use crate::cards::{CardSet, PlayOrNone, Seat};
use crate::model::{Ability, Prompt, Zone};
use crate::script::{Head, Point};
use crate::state::Question;

const GOLD_BURST_ACES: u8 = 2;
const NO_MOVE: PlayOrNone = PlayOrNone::NONE;

impl<W: World> Context<'_, '_, W> {
    #[resumable]
    #[inline(always)]
    pub(super) async fn take_results(&mut self) -> Flow {
        if self.stops_at([Point::Outcome, Point::Overturn]) {
            self.fire_on_outcome().await?;
        }
        if !self.rules().is_standard() {
            self.offer_draws().await?;
        }
        let is_due = self.now(Seat::A).draws | self.now(Seat::B).draws;
        let draws = [self.claim_draw(Seat::A), self.claim_draw(Seat::B)];
        if draws[Seat::A] | draws[Seat::B] {
            self.draw_one_each(draws).await?;
        } else if is_due {
            self.check_decks()?;
        } else if (self.now(Seat::A).play.cards() | self.now(Seat::B).play.cards())
            .meets(CardSet::JOKERS)
        {
            self.gold_bursts().await?;
        }
        if self.stops_at([Point::Block, Point::Result, Point::Hit, Point::Blocked])
            && (self.has_results(Seat::A)
                | self.has_results(Seat::B)
                | (self.life(Seat::A) == self.life(Seat::B)))
        {
            self.fire_on_results().await?;
        }
        Ok(())
    }

    /// False only if the player has nothing to fire in R4.7 (3). Equal lives may still need the coin.
    #[inline(always)]
    fn has_results(&self, seat: Seat) -> bool {
        let play = self.now(seat).untriggered;
        (self.is_live(seat, Point::Block) && self.block_stands(seat))
            | self.is_live(seat, Point::Result)
            | self.is_live_for(seat, Point::Hit, play)
            | self.is_live_for(seat, Point::Blocked, play)
    }

    /// R4.7 (1): a draw is cancelled, then a block overturned, and then a draw replaced.
    #[resumable]
    #[inline(never)]
    async fn fire_on_outcome(&mut self) -> Flow {
        let acts = Seat::both(|seat| self.compiled(seat).acts_at(Point::Outcome));
        #[kept]
        let winner: Seat = self.state.combat.winner.unwrap_or_else(|| {
            let would_act = |seat: Seat| acts[seat] && self.may_fire_at_outcome(seat);
            self.first_of(Seat::both(would_act))
        });
        self.fire(winner, Point::Outcome, Head::On, NO_MOVE).await?;
        self.fire(!winner, Point::Outcome, Head::On, NO_MOVE).await?;
        if self.block_stands(winner) {
            self.fire(!winner, Point::Overturn, Head::On, NO_MOVE).await?;
        }
        self.fire(!winner, Point::Outcome, Head::May, NO_MOVE).await?;
        self.fire(winner, Point::Outcome, Head::May, NO_MOVE).await
    }

    #[resumable]
    #[inline(never)]
    async fn offer_draws(&mut self) -> Flow {
        self.choose_unseen::<OPTIONAL_DRAW>(Seat::A).await
    }

    /// In `beginner` a draw may be declined, and on an empty deck it is (R8.7).
    #[resumable]
    #[inline(never)]
    pub(super) async fn offer_draw(&mut self, seat: Seat, ability: Option<Ability>) -> Flow {
        if !self.now(seat).draws {
            return Ok(());
        }
        let question = Question::new(seat, Prompt::OptionalDraw);
        let question = ability.map_or(question, |it| question.by(it));
        let draws = self.accepts(question, !self.cards(seat)[Zone::Deck].is_empty()).await?;
        self.now_mut(seat).secret.declines_draw = !draws;
        Ok(())
    }

    /// Whether the player draws, now that any chance to decline has passed. It is due only once.
    #[inline(always)]
    pub(super) fn claim_draw(&mut self, seat: Seat) -> bool {
        let now = self.now_mut(seat);
        let declined = std::mem::take(&mut now.secret.declines_draw);
        std::mem::take(&mut now.draws) & !declined
    }

    /// A Gold Burst searches unless it lost: against another, both do. R12.2, an uncertain ruling:
    /// the Aces come from the deck only.
    #[resumable]
    #[inline(never)]
    async fn gold_bursts(&mut self) -> Flow {
        let bursts =
            Seat::both(|it| self.now(it).play.cards().meets(CardSet::JOKERS) && !self.has_won(!it));
        #[kept]
        let mut seat: Seat = self.first_of(bursts);
        #[kept]
        let mut left: u8 = bursts.map(u8::from).iter().sum();
        while left > 0 {
            let aces = self.cards(seat)[Zone::Deck] & CardSet::ACES;
            let taken =
                self.pick(Question::new(seat, Prompt::Take).up_to(GOLD_BURST_ACES), aces).await?;
            self.take(seat, taken);
            self.check_decks()?;
            (seat, left) = (!seat, left - 1);
        }
        Ok(())
    }

    /// R4.7 (3): what blocking, the result, and a hit or a blocked attack trigger.
    #[resumable]
    #[inline(never)]
    async fn fire_on_results(&mut self) -> Flow {
        let acts = Seat::both(
            #[inline(always)]
            |it| {
                let (compiled, now) = (self.compiled(it), self.now(it));
                let acts_on_moves = compiled.acts_at(Point::Hit) | compiled.acts_at(Point::Blocked);
                (acts_on_moves & (now.untriggered != NO_MOVE))
                    | (compiled.acts_at(Point::Block) & self.block_stands(it))
                    | now.played_mark
                    || self.would_fire(it, Point::Result)
            },
        );
        #[kept]
        let mut seat: Seat = self.first_of(acts);
        #[kept]
        let mut left: u8 = acts.map(u8::from).iter().sum();
        while left > 0 {
            if self.block_stands(seat) {
                self.fire(seat, Point::Block, Head::On, NO_MOVE).await?;
            }
            self.fire(seat, Point::Result, Head::On, NO_MOVE).await?;
            self.fire_on_first_move(seat).await?;
            if self.block_stands(seat) {
                self.fire(seat, Point::Block, Head::May, NO_MOVE).await?;
            }
            (seat, left) = (!seat, left - 1);
        }
        Ok(())
    }

    /// The triggers of a first hit, or of an attack that was blocked.
    #[resumable]
    #[inline(always)]
    pub(super) async fn fire_on_first_move(&mut self, seat: Seat) -> Flow {
        let play = std::mem::take(&mut self.now_mut(seat).untriggered);
        let point = if play.is_in(&self.now(seat).hits) { Point::Hit } else { Point::Blocked };
        if play == NO_MOVE || !self.is_live_for(seat, point, play) {
            return Ok(());
        }
        self.fire_on_move(seat, point, play).await
    }

    #[resumable]
    #[inline(never)]
    pub(super) async fn fire_on_move(
        &mut self,
        seat: Seat,
        point: Point,
        play: PlayOrNone,
    ) -> Flow {
        self.fire(seat, point, Head::On, play).await?;
        self.fire(seat, point, Head::May, play).await
    }
}
