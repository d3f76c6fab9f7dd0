//! Hits, the face-down card, pumps, added moves and hit-backs (R4.8-9, R9, R10, R12.4).

use crate::abilities;
use crate::action::{Actions, Choice};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::event::{Cause, Event, Role, Zone};
use crate::game::Game;
use crate::moves::{ComboType, Kind};
use crate::play::{Play, PlaySet};
use crate::prompt::Prompt;
use crate::seat::Seat;
use crate::state::{Link, Question, Stage, Task};
use crate::table::{Flow, Table, World};

/// The shortest chain that earns an Ace (R13.3).
const CHAIN: u8 = 3;

impl Game<'_> {
    /// The faces that could come next in the combo, given the cards and the Aces to pay with.
    #[inline(always)]
    pub(crate) fn next_moves(&self, aces: u32) -> PlaySet {
        let combo = &self.state.combo;
        let moves = self.moves(combo.by);
        match (combo.stage, combo.links.last()) {
            (Stage::Continue, Some(last)) => moves.after(last.play, combo.points_left, aces),
            (Stage::HitBack, _) => moves.strikes(aces),
            (Stage::FullHitBack | Stage::Fresh, _) => moves.openers(aces),
            _ => PlaySet::EMPTY,
        }
    }

    /// Whether a face-down card is holding the combo's damage back (R12.5).
    #[inline]
    fn damage_is_held(&self) -> bool {
        !self.cards(!self.state.combo.by)[Zone::FaceDown].is_empty()
    }

    /// R12.4, an uncertain ruling: the move must allow more, whatever the winner holds.
    #[inline(always)]
    fn combo_allows_more(&self) -> bool {
        let combo = &self.state.combo;
        let takes_pump = |last: &Link| self.moves(combo.by).pump(last.play).is_some();
        match combo.stage {
            Stage::Nothing | Stage::Blackjack => false,
            Stage::PumpOnly => combo.links.last().is_none_or(takes_pump),
            _ => true,
        }
    }
}

impl<W: World> Table<'_, '_, W> {
    #[inline]
    pub(crate) fn open_combo(&mut self, seat: Seat, stage: Stage) {
        let limit = self.kit(seat).character.combo_limit;
        self.state.combo.open(seat, stage, limit);
    }

    /// Hits with the move that opens a combo.
    #[inline(never)]
    pub(crate) fn first_hit(&mut self, seat: Seat, play: Play) -> Flow {
        self.open_combo(seat, Stage::Continue);
        self.state.combo.has_first_hit = true;
        self.link(play, Role::FirstHit);
        let damage = self.moves(seat).damage(play);
        self.now_mut(seat).untriggered = Some(self.land(seat, play, damage));
        self.check_knockout()
    }

    /// Hits with a move that cannot be pumped or continued. The caller checks for a knockout.
    pub(crate) fn hit_alone(&mut self, seat: Seat, play: Play) {
        self.hit_alone_for(seat, play, self.moves(seat).damage(play));
    }

    /// Both attacks hit as one event, so neither hit can change what the other deals (R8.3).
    pub(super) fn trade_hits(&mut self, plays: [Play; 2]) -> Flow {
        let damage = Seat::both(|seat| self.moves(seat).damage(plays[seat]));
        Seat::both(|seat| self.hit_alone_for(seat, plays[seat], damage[seat]));
        self.check_knockout()
    }

    #[inline(never)]
    fn hit_alone_for(&mut self, seat: Seat, play: Play, damage: u16) {
        self.emit(Event::Played { seat, play, role: Role::FirstHit });
        self.now_mut(seat).untriggered = Some(self.land(seat, play, damage));
    }

    /// Deals a move's damage, and all else that being hit means. Every hit passes through here.
    #[inline(always)]
    pub(super) fn land(&mut self, seat: Seat, play: Play, damage: u16) -> Link {
        let face = self.kit(seat).printed(play);
        let knocks_down = self.moves(seat).knocks_down(play);
        let damage = abilities::on_hit(self, seat, play, damage);
        let turn = self.now_mut(seat);
        turn.hits |= play;
        turn.knocks_down = knocks_down;
        turn.full_combo |= face.combo == ComboType::CantCombo;
        turn.took_life |= damage > 0;
        turn.attack_took_life |= damage > 0 && face.kind == Kind::Attack;
        self.now_mut(!seat).thrown |= face.kind == Kind::Throw;
        self.wound(!seat, damage, Cause::Hit(play));
        Link { took_life: damage > 0, ..Link::new(play) }
    }

    /// Enters a move in the combo: its points, its part in a chain, and what may follow it.
    #[inline(always)]
    fn link(&mut self, play: Play, role: Role) {
        let seat = self.state.combo.by;
        self.emit(Event::Played { seat, play, role });
        let moves = self.moves(seat);
        let (points, continues) = (moves.points(play), moves.can_be_continued(play));
        let chain = self.chain_after(play);
        let stopped = abilities::stops_combos(self, !seat);
        let combo = &mut self.state.combo;
        combo.links.push(Link::new(play));
        combo.points_left = combo.points_left.saturating_sub(points);
        combo.chain = chain;
        combo.stage = match combo.stage {
            _ if stopped => Stage::Nothing,
            stage if stage != Stage::HitBack && continues => Stage::Continue,
            _ => Stage::PumpOnly,
        };
        self.now_mut(seat).full_combo |= self.state.combo.points_left == 0;
        if chain >= CHAIN {
            self.now_mut(seat).chain_aces += 1;
            self.emit(Event::Chained { seat });
        }
    }

    /// R13.3.
    #[inline(always)]
    fn chain_after(&mut self, play: Play) -> u8 {
        let (seat, chain) = (self.state.combo.by, self.state.combo.chain);
        if !self.kit(seat).normal_attacks.contains(play) {
            return 0;
        }
        let last = self.state.combo.links.last().filter(|_| chain > 0);
        let Some(last) = last.map(|link| link.play.rank()) else { return 1 };
        let in_order = last.index() + 1 == play.rank().index();
        if in_order || abilities::chains_out_of_order(self, seat) { chain + 1 } else { 1 }
    }

    #[inline(always)]
    pub(super) fn offer_face_down(&mut self) -> Flow {
        let loser = !self.state.combo.by;
        let able = self.rules().is_standard() && !self.is_frozen(loser);
        if !self.combo_allows_more() || !able || self.hand(loser).is_empty() {
            return Ok(());
        }
        let legal = Actions::from(self.hand(loser)) | Choice::Pass;
        self.wait_for(Question::new(loser, Prompt::FaceDown), legal)
    }

    #[inline]
    pub(super) fn lay_face_down(&mut self, seat: Seat, card: Option<Card>) -> Flow {
        self.cards_mut(seat).shift(card.into(), Zone::Hand, Zone::FaceDown);
        self.emit(Event::FaceDown { seat, card });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn start_combo(&mut self) -> Flow {
        let seat = self.state.combo.by;
        match self.state.combo.stage {
            Stage::Nothing => Ok(()),
            Stage::Blackjack => abilities::in_place_of_hit_back(self, seat),
            _ if self.is_frozen(seat) => Ok(()),
            Stage::Continue | Stage::PumpOnly => self.offer_pump(),
            Stage::HitBack | Stage::FullHitBack | Stage::Fresh => self.offer_move(),
        }
    }

    #[inline(never)]
    fn offer_pump(&mut self) -> Flow {
        let combo = &self.state.combo;
        let Some(last) = combo.links.last().filter(|_| combo.stage != Stage::Nothing) else {
            return Ok(());
        };
        let moves = self.moves(combo.by);
        let Some(pump) = moves.pump(last.play) else { return self.offer_move() };
        let cards = self.hand(combo.by) & moves.pump_cards(pump);
        self.pick(Question::new(combo.by, Prompt::Pump).up_to(pump.max), cards)
    }

    #[inline(never)]
    pub(super) fn pump(&mut self, cards: CardSet) -> Flow {
        let seat = self.state.combo.by;
        let Some(last) = self.state.combo.links.last_mut().filter(|_| !cards.is_empty()) else {
            return self.offer_move();
        };
        last.pumps = cards.len() as u8;
        let link = *last;
        self.later(Task::AddMove);
        self.emit(Event::Pumped { seat, play: link.play, cards });
        self.pay_into_combo(seat, cards);
        if self.damage_is_held() { Ok(()) } else { self.land_pumps(seat, link) }
    }

    pub(super) fn land_pumps(&mut self, seat: Seat, link: Link) -> Flow {
        let face = self.kit(seat).printed(link.play);
        let damage = face.pump.map_or(0, |pump| u16::from(pump.damage) * u16::from(link.pumps));
        if damage == 0 {
            return Ok(());
        }
        let turn = self.now_mut(seat);
        turn.took_life = true;
        turn.attack_took_life |= face.kind == Kind::Attack;
        self.damage(!seat, damage, Cause::Pump(link.play))
    }

    #[inline(always)]
    pub(crate) fn offer_move(&mut self) -> Flow {
        match self.state.combo.stage {
            Stage::Continue | Stage::Fresh => self.offer_move_as(Prompt::AddMove),
            Stage::HitBack | Stage::FullHitBack => self.offer_move_as(Prompt::HitBack),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn offer_move_as(&mut self, prompt: Prompt) -> Flow {
        let seat = self.state.combo.by;
        let hand = self.hand(seat);
        let plays = self.next_moves((hand & CardSet::ACES).len()) & hand;
        let legal = abilities::in_place_of_move(self, seat) | plays;
        if legal.is_empty() {
            return Ok(());
        }
        self.wait_for(Question::new(seat, prompt), legal | Choice::Pass)
    }

    #[inline(never)]
    pub(crate) fn add_move(&mut self, play: Play, from: Zone) -> Flow {
        let seat = self.state.combo.by;
        let role = if self.state.combo.links.is_empty() { Role::HitBack } else { Role::Added };
        self.link(play, role);
        self.lay(seat, play.card(), from);
        if self.kit(seat).printed(play).aces <= 1 {
            abilities::on_move_played(self, seat, play);
            return self.strike();
        }
        self.later(Task::Strike);
        self.pay_aces(seat, play)
    }

    #[inline(never)]
    pub(super) fn strike(&mut self) -> Flow {
        if !self.damage_is_held() {
            self.land_link(self.state.combo.links.len() - 1)?;
        }
        self.offer_pump()
    }

    #[inline(always)]
    pub(super) fn land_link(&mut self, index: usize) -> Flow {
        let (seat, play) = (self.state.combo.by, self.state.combo.links[index].play);
        let damage = self.moves(seat).damage(play);
        self.state.combo.links[index].took_life = self.land(seat, play, damage).took_life;
        self.check_knockout()
    }
}
