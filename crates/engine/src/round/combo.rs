//! The face-down card, pumps, added moves and hit-backs (R4.8-9, R9, R10, R12.4).

use std::hint::select_unpredictable;

use yomi_resumable::resumable;

use super::context::{CardOrPass, Flow, PlayOrPass};
use super::{Context, Game, World};
use crate::cards::{CardSet, Play, PlayOrNone, PlaySet, Seat};
use crate::model::{Actions, Choice, Event, MAX_LINKS, Prompt, Role, Zone};
use crate::script::{Aspect, Head, Point};
use crate::state::{Link, Question, Stage};

/// The shortest chain that earns an Ace (R13.3).
const CHAIN: u8 = 3;

impl Game<'_> {
    /// The faces that could come next in the combo, given the cards and the Aces to pay with.
    #[inline(always)]
    pub(super) fn next_moves(&self, aces: u32) -> PlaySet {
        let combo = &self.state.combo;
        let moves = self.moves(combo.by);
        match combo.stage {
            // Only abilities that bring free moves back to the hand can make a combo so long.
            _ if combo.links.len() == MAX_LINKS => PlaySet::EMPTY,
            Stage::HitBack => moves.strikes(aces),
            Stage::FullHitBack | Stage::Fresh => moves.openers(aces),
            stage => {
                let next = moves.after(combo.last(), combo.points_left, aces);
                next & CardSet::ALL.when(stage == Stage::Continue)
            }
        }
    }

    #[inline(never)]
    fn next_changed_moves(&self, aces: u32) -> PlaySet {
        self.next_moves(aces)
    }

    /// The cards that could pump the combo's last move.
    #[inline(always)]
    fn pump_cards(&self, seat: Seat) -> CardSet {
        let (moves, last) = (self.moves(seat), self.state.combo.last());
        if moves.as_printed {
            return self.compiled(seat).pump_cards[last.index()];
        }
        self.changed_pump_cards(seat)
    }

    #[inline(never)]
    fn changed_pump_cards(&self, seat: Seat) -> CardSet {
        let moves = self.moves(seat);
        moves.pump(self.state.combo.last()).map_or(CardSet::EMPTY, |pump| moves.pump_cards(pump))
    }

    /// A move's points, whether another may follow it, and whether its hit ends the combo at once.
    #[inline(never)]
    fn changed_link(&self, seat: Seat, play: Play) -> (u8, bool, bool) {
        let (moves, is_absorbed) = (self.moves(seat), self.granted_by(!seat, Aspect::Absorb));
        (moves.points(play), moves.can_be_continued(play), is_absorbed.is_some())
    }

    /// Whether a face-down card is holding the combo's damage back (R12.5).
    #[inline(always)]
    fn damage_is_held(&self, seat: Seat) -> bool {
        !self.cards(!seat)[Zone::FaceDown].is_empty()
    }

    /// R12.4, an uncertain ruling: the move must allow more, whatever the winner holds.
    #[inline(always)]
    fn combo_allows_more(&self) -> bool {
        let combo = &self.state.combo;
        if matches!(combo.stage, Stage::Nothing | Stage::Replaced) {
            return false;
        }
        let pump = self.compiled(combo.by).printed(combo.last()).pump;
        let takes_pump = !self.is_changed(combo.by, Aspect::NoPump, combo.last()) & pump.is_some();
        (combo.stage != Stage::PumpOnly) | takes_pump
    }
}

impl<W: World> Context<'_, '_, W> {
    /// R4.8-10, for whoever has a combo to play.
    #[resumable]
    #[inline(always)]
    pub(super) async fn play_combo(&mut self) -> Flow {
        #[kept]
        let seat: Seat = self.state.combo.by;
        if self.combo_allows_more() {
            self.offer_face_down(!seat).await?;
            if !self.is_frozen(seat) {
                self.extend_combo(seat).await?;
            }
        } else if self.state.combo.stage == Stage::Replaced {
            self.fire_rules(seat, Point::HitBack, Head::On, PlayOrNone::NONE).await?;
        }
        self.settle(seat).await
    }

    #[inline(always)]
    pub(super) fn open_combo(&mut self, seat: Seat, stage: Stage) {
        let limit = self.compiled(seat).character.combo_limit;
        self.state.combo.open(seat, stage, limit);
    }

    /// Enters a move in the combo: its points, its part in a chain, and what may follow it.
    #[inline(always)]
    pub(super) fn link(&mut self, seat: Seat, play: Play, role: Role) {
        self.emit(Event::Played { seat, play, role });
        let (points, continues, is_stopped) = if self.state.gates.changing.has_hits(seat) {
            self.changed_link(seat, play)
        } else {
            let printed = self.compiled(seat).printed(play);
            (printed.points, printed.combo.can_be_continued(), false)
        };
        let chain = self.chain_after(seat, play);
        let combo = &mut self.state.combo;
        combo.links.push(Link::new(play));
        combo.last = play.into();
        combo.points_left = combo.points_left.saturating_sub(points);
        combo.chain = chain;
        let continues = continues & (combo.stage != Stage::HitBack);
        combo.stage = match is_stopped {
            true => Stage::Nothing,
            false => select_unpredictable(continues, Stage::Continue, Stage::PumpOnly),
        };
        self.now_mut(seat).spent_limit |= self.state.combo.points_left == 0;
        if chain >= CHAIN {
            self.now_mut(seat).chain_aces += 1;
            self.emit(Event::Chained { seat });
        }
    }

    /// R13.3.
    #[inline(always)]
    fn chain_after(&mut self, seat: Seat, play: Play) -> u8 {
        let (compiled, chain) = (self.compiled(seat), self.state.combo.chain);
        let last = self.state.combo.last();
        let is_normal = compiled.normal_attacks.contains(play);
        let is_next = last.card().index() / 4 + 1 == play.card().index() / 4;
        if !(compiled.any_order.contains(play) && is_normal && chain > 0 && !is_next) {
            return u8::from(is_normal) * (1 + chain * u8::from(is_next));
        }
        let row = &compiled.rows(Aspect::AnyOrder).rows[0];
        self.report(seat, row.slot, row.report);
        chain + 1
    }

    #[resumable]
    #[inline(always)]
    async fn offer_face_down(&mut self, seat: Seat) -> Flow {
        if !self.rules().is_standard() || self.is_frozen(seat) || self.hand(seat).is_empty() {
            return Ok(());
        }
        let offer = CardOrPass::new(self.hand(seat), true);
        let card = self.ask(Question::new(seat, Prompt::FaceDown), offer).await?;
        // Any mark stays until the card is turned up, since its going would tell which this is.
        self.cards_mut(seat).relocate(card.into(), Zone::Hand, Zone::FaceDown);
        self.emit(Event::FaceDown { seat, card });
        Ok(())
    }

    /// Pumps and adds moves for as long as the player can and will (R9).
    #[resumable]
    #[inline(always)]
    async fn extend_combo(&mut self, seat: Seat) -> Flow {
        loop {
            self.offer_pump(seat).await?;
            let Some((next, from)) = self.offer_move(seat).await? else { return Ok(()) };
            #[kept]
            let play: Play = next;
            self.link(
                seat,
                play,
                if self.state.combo.links.is_empty() { Role::HitBack } else { Role::Added },
            );
            self.lay(seat, play.card(), from);
            self.put_in_play(seat, play).await?;
            if !self.damage_is_held(seat) {
                self.land_move(seat, play)?;
                self.order_discards().await?;
            }
        }
    }

    #[resumable]
    #[inline(always)]
    async fn offer_pump(&mut self, seat: Seat) -> Flow {
        let fuel = self.hand(seat) & self.pump_cards(seat);
        let (stage, last) = (self.state.combo.stage, self.state.combo.last());
        if fuel.is_empty() || !matches!(stage, Stage::Continue | Stage::PumpOnly) {
            return Ok(());
        }
        let most = self.compiled(seat).printed(last).pump.map_or(0, |pump| pump.max);
        let cards = self.pick(Question::new(seat, Prompt::Pump).up_to(most), fuel).await?;
        let Some(last) = self.state.combo.links.last_mut().filter(|_| !cards.is_empty()) else {
            return Ok(());
        };
        last.pumps = cards.len() as u8;
        let link = *last;
        self.emit(Event::Pumped { seat, play: link.play, cards });
        self.pay_into_combo(seat, cards);
        if !self.damage_is_held(seat) {
            self.land_pumps(seat, link)?;
        }
        self.order_discards().await
    }

    /// The next move, if the player adds one, and where its card is.
    #[resumable]
    #[inline(always)]
    async fn offer_move(&mut self, seat: Seat) -> Flow<Option<(Play, Zone)>> {
        if self.is_live(seat, Point::AddMove) {
            return self.offer_move_or_ability(seat).await;
        }
        let plays = self.moves_in_hand(seat);
        if plays.is_empty() {
            return Ok(None);
        }
        let play = self.ask(self.move_question(seat), PlayOrPass(plays)).await?;
        Ok(play.map(|play| (play, Zone::Hand)))
    }

    #[resumable]
    #[inline(never)]
    async fn offer_move_or_ability(&mut self, seat: Seat) -> Flow<Option<(Play, Zone)>> {
        while !matches!(self.state.combo.stage, Stage::Nothing | Stage::PumpOnly | Stage::Replaced)
        {
            let (cards, slots) = self.optional_abilities(seat, Point::AddMove);
            let legal = Actions::slots(slots) | cards | self.moves_in_hand(seat) | Choice::Pass;
            let action = self.inquire(self.move_question(seat), legal).await?;
            if action.as_slot().is_none() {
                return Ok(action.as_play().map(|play| (play, Zone::Hand)));
            }
            self.use_ability(seat, Point::AddMove, action).await?;
            if let Some(play) = std::mem::take(&mut self.state.combo.supplied).get() {
                return Ok(Some((play, Zone::Shown)));
            }
        }
        Ok(None)
    }

    /// The moves in hand that the combo can take next.
    #[inline(always)]
    fn moves_in_hand(&self, seat: Seat) -> PlaySet {
        let hand = self.hand(seat);
        let aces = self.count(hand & CardSet::ACES);
        let is_plain = self.moves(self.state.combo.by).as_printed;
        (if is_plain { self.next_moves(aces) } else { self.next_changed_moves(aces) }) & hand
    }

    #[inline(always)]
    fn move_question(&self, seat: Seat) -> Question {
        let is_hit_back = matches!(self.state.combo.stage, Stage::HitBack | Stage::FullHitBack);
        Question::new(seat, if is_hit_back { Prompt::HitBack } else { Prompt::AddMove })
    }
}
