//! Hits, the face-down card, pumps, added moves and hit-backs (R4.8-9, R9, R10, R12.4).

use yomi_resumable::resumable;

use crate::action::{Actions, Choice};
use crate::card_set::CardSet;
use crate::context::{Context, Flow, World};
use crate::event::{Cause, Event, Role, Zone};
use crate::game::Game;
use crate::play::{Play, PlayOrNone, PlaySet};
use crate::prompt::Prompt;
use crate::script::{Aspect, Head, Point};
use crate::seat::Seat;
use crate::state::{Link, MAX_LINKS, Question, Stage};

/// The shortest chain that earns an Ace (R13.3).
const CHAIN: u8 = 3;

impl Game<'_> {
    /// The faces that could come next in the combo, given the cards and the Aces to pay with.
    #[inline(always)]
    pub(super) fn next_moves(&self, aces: u32) -> PlaySet {
        let combo = &self.state.combo;
        let moves = self.moves(combo.by);
        match (combo.stage, combo.links.last()) {
            // Only abilities that bring free moves back to the hand can make a combo so long.
            _ if combo.links.len() == MAX_LINKS => PlaySet::EMPTY,
            (Stage::Continue, Some(last)) => moves.after(last.play, combo.points_left, aces),
            (Stage::HitBack, _) => moves.strikes(aces),
            (Stage::FullHitBack | Stage::Fresh, _) => moves.openers(aces),
            _ => PlaySet::EMPTY,
        }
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
        let takes_pump = |last: &Link| self.moves(combo.by).pump(last.play).is_some();
        match combo.stage {
            Stage::Nothing | Stage::Replaced => false,
            Stage::PumpOnly => combo.links.last().is_none_or(takes_pump),
            _ => true,
        }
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

    /// Hits with the move that opens a combo.
    #[inline(always)]
    pub(super) fn first_hit(&mut self, seat: Seat, play: Play) -> Flow {
        self.open_combo(seat, Stage::Continue);
        self.state.combo.has_first_hit = true;
        self.link(seat, play, Role::FirstHit);
        self.now_mut(seat).untriggered = play.into();
        self.land_move(seat, play)
    }

    /// Hits with a move that cannot be pumped or continued. The caller checks for a knockout.
    pub(super) fn hit_alone(&mut self, seat: Seat, play: Play) {
        self.hit_alone_for(seat, play, self.moves(seat).damage(play));
    }

    /// Both attacks hit as one event, so neither hit can change what the other deals (R8.3).
    #[inline(never)]
    pub(super) fn trade_hits(&mut self, plays: [Play; 2]) -> Flow {
        let damage = Seat::both(|seat| self.moves(seat).damage(plays[seat]));
        Seat::both(|seat| self.hit_alone_for(seat, plays[seat], damage[seat]));
        self.check_knockout()
    }

    #[inline(never)]
    fn hit_alone_for(&mut self, seat: Seat, play: Play, damage: u16) {
        self.emit(Event::Played { seat, play, role: Role::FirstHit });
        self.now_mut(seat).untriggered = play.into();
        let damage = self.land(seat, play, damage);
        self.wound(!seat, damage, Cause::Hit(play));
    }

    #[inline(always)]
    pub(super) fn land_move(&mut self, seat: Seat, play: Play) -> Flow {
        let damage = self.land(seat, play, self.moves(seat).damage(play));
        self.damage(!seat, damage, Cause::Hit(play))
    }

    /// All that being hit means but the loss of life, which it returns. Every hit passes through here.
    #[inline(always)]
    fn land(&mut self, seat: Seat, play: Play, damage: u16) -> u16 {
        let knocks_down = self.moves(seat).knocks_down(play);
        let is_absorbed = self.granted_by(!seat, Aspect::Absorb).is_some();
        let damage = if is_absorbed { 0 } else { damage };
        if damage == 0 && (is_absorbed || self.changed(seat, Aspect::Harmless).contains(play)) {
            self.now_mut(seat).stifled.insert(play);
        }
        self.fire_quietly(!seat, Point::FoeLands, play.into());
        self.fire_quietly(seat, Point::Lands, play.into());
        let now = self.now_mut(seat);
        now.hits.insert(play);
        (now.knocks_down, now.hits_are_settled) = (knocks_down, false);
        if damage > 0 {
            now.scored.insert(play);
        }
        damage
    }

    /// Enters a move in the combo: its points, its part in a chain, and what may follow it.
    #[inline(always)]
    fn link(&mut self, seat: Seat, play: Play, role: Role) {
        self.emit(Event::Played { seat, play, role });
        let moves = self.moves(seat);
        let (points, continues) = (moves.points(play), moves.can_be_continued(play));
        let chain = self.chain_after(seat, play);
        let is_stopped = self.granted_by(!seat, Aspect::Absorb).is_some();
        let combo = &mut self.state.combo;
        combo.links.push(Link::new(play));
        combo.points_left = combo.points_left.saturating_sub(points);
        combo.chain = chain;
        combo.stage = match combo.stage {
            _ if is_stopped => Stage::Nothing,
            stage if (stage != Stage::HitBack) & continues => Stage::Continue,
            _ => Stage::PumpOnly,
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
        let is_normal = compiled.normal_attacks.contains(play);
        let Some(last) = self.state.combo.links.last().filter(|_| is_normal && chain > 0) else {
            return is_normal.into();
        };
        if last.play.rank().index() + 1 == play.rank().index() {
            return chain + 1;
        } else if !compiled.any_order.contains(play) {
            return 1;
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
        let legal = Actions::from(self.hand(seat)) | Choice::Pass;
        let card = self.ask_among(Question::new(seat, Prompt::FaceDown), legal).await?.as_card();
        self.cards_mut(seat).shift(card.into(), Zone::Hand, Zone::FaceDown);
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
        let (combo, moves) = (&self.state.combo, self.moves(seat));
        let last =
            combo.links.last().filter(|_| matches!(combo.stage, Stage::Continue | Stage::PumpOnly));
        let Some(pump) = last.and_then(|last| moves.pump(last.play)) else { return Ok(()) };
        let fuel = self.hand(seat) & moves.pump_cards(pump);
        let cards = self.pick(Question::new(seat, Prompt::Pump).up_to(pump.max), fuel).await?;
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

    #[inline(always)]
    pub(super) fn land_pumps(&mut self, seat: Seat, link: Link) -> Flow {
        let pump = self.compiled(seat).printed(link.play).pump;
        let damage = pump.map_or(0, |pump| u16::from(pump.damage) * u16::from(link.pumps));
        if damage == 0 {
            return Ok(());
        }
        self.now_mut(seat).scored.insert(link.play);
        self.damage(!seat, damage, Cause::Pump(link.play))
    }

    /// The next move, if the player adds one, and where its card is.
    #[resumable]
    #[inline(always)]
    async fn offer_move(&mut self, seat: Seat) -> Flow<Option<(Play, Zone)>> {
        loop {
            let prompt = match self.state.combo.stage {
                Stage::Continue | Stage::Fresh => Prompt::AddMove,
                Stage::HitBack | Stage::FullHitBack => Prompt::HitBack,
                _ => return Ok(None),
            };
            let hand = self.hand(seat);
            let plays = self.next_moves((hand & CardSet::ACES).len()) & hand;
            let legal = self.optional_abilities(seat, Point::AddMove) | plays;
            if legal.is_empty() {
                return Ok(None);
            }
            let action = self.ask_among(Question::new(seat, prompt), legal | Choice::Pass).await?;
            if action.as_slot().is_none() {
                return Ok(action.as_play().map(|play| (play, Zone::Hand)));
            }
            self.use_ability(seat, Point::AddMove, action).await?;
            if let Some(play) = std::mem::take(&mut self.state.combo.supplied).get() {
                return Ok(Some((play, Zone::Shown)));
            }
        }
    }
}
