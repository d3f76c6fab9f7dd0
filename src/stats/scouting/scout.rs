//! Watches one match, and counts its [`Fact`]s.

use yomi_engine::internal::PlayerExt;
use yomi_engine::{Ability, Action, CardSet, Event, Game, Kind, Play, Prompt, Seat, View, Zone};

use super::worth::Draw;
use super::{Fact, Mean, Scouting, Spot, class_of};
use crate::stats::{LineTracker, MatchRecord, Situation};

/// What is counted at the end of a round, when nothing can overturn it any more.
#[derive(Default)]
struct RoundNotes {
    /// Each side's spots when the combat cards are chosen.
    spots: Option<[Vec<Spot>; 2]>,
    /// The combat cards as they were revealed.
    plays: [Option<(Play, Kind)>; 2],
    winner: Option<Seat>,
    /// How much each side's life has changed since then.
    lives: [i64; 2],
    /// The spots of a player who has laid a card face down.
    face_down: Option<Vec<Spot>>,
    /// A player who could go on into that card, and whether they did.
    comboing: Option<(Seat, bool)>,
    /// For each side that could power up: its spots, and the cards of its sets.
    sets: [Option<(Vec<Spot>, CardSet)>; 2],
    traded: [CardSet; 2],
    offers: Vec<Offer>,
}

/// An ability that its owner could have used.
struct Offer {
    seat: Seat,
    ability: Ability,
    spots: Vec<Spot>,
    is_taken: bool,
}

pub(crate) struct Scout<'s> {
    scouting: &'s mut Scouting,
    round: RoundNotes,
    lines: LineTracker,
    draws: Vec<(Seat, Draw)>,
}

impl<'s> Scout<'s> {
    pub(crate) fn new(scouting: &'s mut Scouting) -> Scout<'s> {
        let (round, lines, draws) = Default::default();
        Scout { scouting, round, lines, draws }
    }

    /// Notes that `action` was played in `game`, and led to these `events`.
    pub(crate) fn note(&mut self, game: &Game, action: Action, events: &[Event]) {
        let Some(view) = game.view() else { return };
        if view.prompt() == Prompt::CombatCard {
            self.round.spots.get_or_insert_with(|| Seat::BOTH.map(|seat| Spot::of(game, seat)));
            self.round.lives = [0; 2];
        } else if view.seat() == view.owner() {
            self.note_choice(game, &view, action);
            self.note_abilities(game, &view, action);
        }
        for seat in Seat::BOTH {
            self.draws.extend(fair_draw(game, seat, events).map(|draw| (seat, draw)));
        }
        for &event in events {
            self.lines.note(game.matchup(), event, &mut self.scouting.lines);
            match event {
                Event::Revealed { seat, play, .. } => {
                    let character = game.matchup().character(seat);
                    self.round.plays[seat] =
                        play.map(|it| (class_of(it), character.printed(it).kind));
                }
                Event::Decided { winner } => self.round.winner = winner,
                Event::Damaged { seat, amount, .. } => self.round.lives[seat] -= i64::from(amount),
                Event::Healed { seat, amount, .. } => self.round.lives[seat] += i64::from(amount),
                Event::PoweredUp { seat, sets, .. } => self.round.traded[seat] = sets,
                Event::Used { seat, ability } => {
                    self.scouting.count(seat, Fact::TakesEffect(ability), true);
                }
                Event::RoundBegan { .. } | Event::Ended { .. } => self.end_round(),
                _ => {}
            }
        }
    }

    pub(crate) fn finish(self, record: &MatchRecord) {
        self.scouting.outcomes.count(record);
        for (seat, draw) in &self.draws {
            self.scouting.worths[*seat].count(draw, f64::from(record.points(*seat)) / 2.0);
        }
    }

    fn note_choice(&mut self, game: &Game, view: &View, action: Action) {
        let (seat, hand) = (view.seat(), view.player(view.seat()).hand());
        match view.prompt() {
            Prompt::FaceDown => {
                let (spots, laid) = (Spot::of(game, seat), action.as_card());
                let is_joker = laid.is_some_and(|card| card.is_joker());
                match hand.meets(CardSet::JOKERS) {
                    true => self.count_in(&spots, seat, Fact::Rewinds, is_joker),
                    false => self.count_in(&spots, seat, Fact::Bluffs, laid.is_some()),
                }
                if laid.is_some() {
                    self.count_in(&spots, seat, Fact::LaysJoker, is_joker);
                    self.round.face_down = Some(spots);
                }
            }
            Prompt::Pump | Prompt::AddMove | Prompt::HitBack if self.round.face_down.is_some() => {
                self.round.comboing.get_or_insert((seat, false)).1 |= action != Action::PASS;
            }
            Prompt::PowerUp if self.round.sets[seat].is_none() => {
                self.round.sets[seat] = Some((Spot::of(game, seat), view.legal().cards()));
            }
            _ => {}
        }
    }

    /// An ability is offered as a card to play, or as a question of its own that may be passed.
    fn note_abilities(&mut self, game: &Game, view: &View, action: Action) {
        let seat = view.seat();
        let is_own = |ability: &Ability| {
            view.player(seat).character().abilities().any(|(own, _)| own == *ability)
        };
        let may_pass = view.legal().contains(Action::PASS)
            && !matches!(view.prompt(), Prompt::Reaction | Prompt::Obey | Prompt::Window(_));
        let asking = view.ability().filter(|it| may_pass && is_own(it));
        let asking = asking.map(|ability| (ability, action != Action::PASS));
        let playable =
            view.legal().iter().filter_map(|it| Some((view.ability_used_by(it)?, it == action)));
        for (ability, is_taken) in playable.chain(asking) {
            let offers = &mut self.round.offers;
            match offers.iter_mut().find(|it| (it.seat, it.ability) == (seat, ability)) {
                Some(offer) => offer.is_taken |= is_taken,
                None => offers.push(Offer { seat, ability, spots: Spot::of(game, seat), is_taken }),
            }
        }
    }

    fn count_in(&mut self, spots: &[Spot], seat: Seat, fact: impl Fn(Spot) -> Fact, is_true: bool) {
        spots.iter().for_each(|&spot| self.scouting.count(seat, fact(spot), is_true));
    }

    fn count_combat(&mut self, round: &RoundNotes, seat: Seat) {
        let (Some(spots), Some((play, kind))) = (&round.spots, round.plays[seat]) else { return };
        self.count_in(&spots[seat], seat, |spot| Fact::Reveals(spot, kind), true);
        self.scouting.count(seat, Fact::Plays(play), true);
        if spots[seat].iter().any(|spot| matches!(spot, Spot::Aces(2..))) {
            return;
        }
        let life = round.lives[seat] - round.lives[!seat];
        let combat = Mean { cases: 1, hits: (round.winner == Some(seat)).into(), life };
        for &spot in &spots[!seat] {
            self.scouting.add(seat, Fact::Answers(spot, play), combat);
        }
        // Some cards are played only after a knockdown, where other rules decide the combat.
        let fallen = [Situation::KnockedDown, Situation::OpponentDown].map(Spot::Situation);
        let is_standing = !fallen.iter().any(|spot| spots[seat].contains(spot));
        if let Some((theirs, _)) = round.plays[!seat].filter(|_| is_standing) {
            self.scouting.add(seat, Fact::Beats(play, theirs), combat);
        }
    }

    fn end_round(&mut self) {
        let round = std::mem::take(&mut self.round);
        for seat in Seat::BOTH {
            self.count_combat(&round, seat);
            if let Some((spots, sets)) = &round.sets[seat] {
                let traded = round.traded[seat];
                self.count_in(spots, seat, Fact::PowersUp, !traded.is_empty());
                for rank in sets.lowest_of_each_rank().iter().map(|card| card.rank()) {
                    self.scouting.count(
                        seat,
                        Fact::Trades(rank),
                        traded.meets(CardSet::of_rank(rank)),
                    );
                }
            }
        }
        if let (Some((seat, goes_on)), Some(spots)) = (round.comboing, &round.face_down) {
            self.count_in(spots, seat, Fact::GoesOn, goes_on);
        }
        for Offer { seat, ability, spots, is_taken } in round.offers {
            self.count_in(&spots, seat, |spot| Fact::Uses(ability, spot), is_taken);
        }
    }
}

/// The draw of `seat` for a round that begins among these `events`, which follow from `game`. It is
/// `None` where they leave any doubt about which cards it could have been.
fn fair_draw(game: &Game, seat: Seat, events: &[Event]) -> Option<Draw> {
    let player = game.player(seat);
    let (mut deck, mut hand, mut has_begun) = (player.next_draws(), player.hand(), false);
    let is_shuffled = deck == player.cards(Zone::Deck);
    for &event in events {
        match event {
            Event::RoundBegan { .. } => has_begun = true,
            Event::Drew { seat: own, card } if own == seat && has_begun => {
                return deck.contains(card).then_some(Draw { deck, card, hand });
            }
            Event::Drew { seat: own, card } if own == seat => {
                (deck, hand) = (deck - card, hand | card)
            }
            Event::Moved { seat: own, cards, from, to } if own == seat => {
                if to == Zone::Deck || from == Zone::Deck && !is_shuffled {
                    return None;
                }
                (deck, hand) = (deck - cards, (hand - cards) | cards.when(to == Zone::Hand));
            }
            Event::Looked { seat: own, .. } | Event::Placed { seat: own, zone: Zone::Deck, .. }
                if own == seat =>
            {
                return None;
            }
            _ => {}
        }
    }
    None
}
