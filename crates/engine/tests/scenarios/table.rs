//! Sets up a position and plays it in a player's words.
//!
//! A test names only the decisions that it cares about. On the way to one, every other is
//! declined, draws are taken, and where there is no declining the lowest card is given.

use yomi_engine::{
    Ability, Action, Card, CardSet, Chance, Character, Event, Game, Matchup, Outcome, Player,
    Position, Prompt, Rules, Seat, SidePosition, Sink, View,
};

pub(crate) fn cards(text: &str) -> CardSet {
    text.parse().unwrap()
}

pub(crate) fn card(text: &str) -> Card {
    text.parse().unwrap()
}

/// Round 1 under `standard` rules with empty hands, until told otherwise.
#[derive(Clone)]
pub(crate) struct Setup {
    characters: [Character; 2],
    rules: Rules,
    position: Position,
    luck: Script,
}

impl Setup {
    pub(crate) fn new(a: &str, b: &str) -> Setup {
        let mut position = Position::default();
        position.sides.iter_mut().for_each(|side| side.hand_size = None);
        let characters = [a, b].map(|id| Character::find(id).unwrap());
        Setup { characters, rules: Rules::STANDARD, position, luck: Script::default() }
    }

    pub(crate) fn rules(self, rules: Rules) -> Setup {
        Setup { rules, ..self }
    }

    pub(crate) fn in_both_rulesets(self) -> [Setup; 2] {
        [self.clone().rules(Rules::STANDARD), self.rules(Rules::BEGINNER)]
    }

    /// Round 2, which starts with a draw and a Draw Phase window.
    pub(crate) fn with_draw_phase(self) -> Setup {
        self.position(|position| position.round = 2)
    }

    pub(crate) fn position(mut self, edit: impl FnOnce(&mut Position)) -> Setup {
        edit(&mut self.position);
        self
    }

    pub(crate) fn side(self, seat: Seat, edit: impl FnOnce(&mut SidePosition)) -> Setup {
        self.position(|position| edit(&mut position.sides[seat]))
    }

    pub(crate) fn hand(self, seat: Seat, text: &str) -> Setup {
        self.side(seat, |side| side.hand = cards(text))
    }

    /// The next cards drawn, in order. After them come the deck's lowest cards.
    pub(crate) fn top(self, seat: Seat, text: &str) -> Setup {
        self.side(seat, |side| side.top = text.split_whitespace().map(card).collect())
    }

    /// From the bottom of the pile up.
    pub(crate) fn discard(self, seat: Seat, text: &str) -> Setup {
        self.side(seat, |side| side.discard = text.split_whitespace().map(card).collect())
    }

    /// Leaves just these cards in the deck, in order, by discarding all that is not yet placed.
    pub(crate) fn deck(self, seat: Seat, text: &str) -> Setup {
        let all = self.rules.deck();
        self.top(seat, text).side(seat, |side| {
            let placed = side.hand | side.ongoing | side.attached | side.row | cards(text);
            side.discard = (all - placed).iter().collect();
        })
    }

    pub(crate) fn life(self, seat: Seat, life: u16) -> Setup {
        self.side(seat, |side| side.life = Some(life))
    }

    pub(crate) fn knocked_down(self, seat: Seat) -> Setup {
        self.side(seat, |side| side.knocked_down = true)
    }

    pub(crate) fn patch(mut self, seat: Seat, path: &str, value: &str) -> Setup {
        self.characters[seat] = self.characters[seat].patch(path, value).unwrap();
        self
    }

    /// Who wins every coin toss; A unless told otherwise.
    pub(crate) fn coin(mut self, winner: Seat) -> Setup {
        self.luck.coin = winner;
        self
    }

    /// Cards that a random pick finds before any other.
    pub(crate) fn favour(mut self, seat: Seat, text: &str) -> Setup {
        self.luck.favoured[seat] = cards(text);
        self
    }

    pub(crate) fn start(self) -> Table {
        let Setup { characters: [a, b], rules, position, mut luck } = self;
        let matchup = Box::leak(Box::new(Matchup::new(a, b, rules)));
        let mut log = Log::default();
        let game = Game::from_position(matchup, &position, &mut luck, &mut log).unwrap();
        Table { game, luck, log, round: position.round }
    }
}

#[derive(Clone, Default)]
struct Script {
    coin: Seat,
    favoured: [CardSet; 2],
}

impl Chance for Script {
    fn pick(&mut self, seat: Seat, cards: CardSet) -> Card {
        (cards & self.favoured[seat]).first().or(cards.first()).unwrap()
    }

    fn coin(&mut self) -> Seat {
        self.coin
    }
}

#[derive(Clone, Default)]
struct Log {
    events: Vec<Event>,
    positions: Vec<Position>,
}

impl Sink for Log {
    const ORDERED: bool = true;

    fn record(&mut self, event: Event) {
        self.events.push(event);
    }

    fn position(&mut self, position: impl FnOnce() -> Position) {
        self.positions.push(position());
    }
}

/// One player at the end of a round, before the next draw.
pub(crate) struct End {
    pub(crate) life: u16,
    pub(crate) hand: CardSet,
    pub(crate) discard: CardSet,
    pub(crate) knocked_down: bool,
    /// All the rest.
    pub(crate) side: SidePosition,
}

/// A match in play. Clone it to try several lines.
#[derive(Clone)]
pub(crate) struct Table {
    game: Game<'static>,
    luck: Script,
    log: Log,
    /// The round that the test is in; the match may have run ahead by itself.
    round: u16,
}

impl Table {
    pub(crate) fn view(&self) -> View<'_, 'static> {
        self.game.view().expect("the match is over")
    }

    pub(crate) fn player(&self, seat: Seat) -> Player<'_, 'static> {
        self.game.player(seat)
    }

    pub(crate) fn events(&self) -> &[Event] {
        &self.log.events
    }

    /// How often an ability has taken effect.
    pub(crate) fn uses(&self, seat: Seat, ability: Ability) -> usize {
        self.events().iter().filter(|&&event| event == Event::Used { seat, ability }).count()
    }

    fn play(&mut self, action: Action) {
        self.game.play(action, &mut self.luck, &mut self.log).unwrap();
    }

    fn is_in_round(&self) -> bool {
        self.game.outcome().is_none() && self.game.round() == self.round
    }

    fn decline(&mut self) {
        let (prompt, legal) = (self.view().prompt(), *self.view().legal());
        assert_ne!(prompt, Prompt::CombatCard, "the test must name the combat cards");
        let polite = if prompt == Prompt::OptionalDraw { Action::ACCEPT } else { Action::PASS };
        self.play(if legal.contains(polite) { polite } else { legal.iter().next().unwrap() });
    }

    /// Moves on until `seat`'s `prompt` is open. False if the round ends or needs cards first.
    fn seek(&mut self, seat: Seat, prompt: Prompt) -> bool {
        while self.is_in_round() {
            match (self.view().owner(), self.view().prompt()) {
                open if open == (seat, prompt) => return true,
                (_, Prompt::CombatCard) => return false,
                _ => self.decline(),
            }
        }
        false
    }

    /// Moves on to a decision of this round that is `seat`'s by right, which must come.
    #[track_caller]
    pub(crate) fn reach(&mut self, seat: Seat, prompt: Prompt) -> &mut Table {
        assert!(
            self.seek(seat, prompt),
            "{seat:?} was never asked {prompt:?}: {:#?}",
            self.events()
        );
        self
    }

    /// The answers that the decision would offer, as `View::describe` words them, without moving
    /// on. Empty if it does not come, as when there is nothing to choose.
    pub(crate) fn offers(&self, seat: Seat, prompt: Prompt) -> Vec<String> {
        let mut ahead = self.clone();
        if !ahead.seek(seat, prompt) {
            return Vec::new();
        }
        ahead.view().legal().iter().map(|action| ahead.view().describe(action)).collect()
    }

    /// Gives answers, apart by commas, each to the next such decision. An answer is worded as by
    /// `View::describe`, or is a card if just one answer has that card.
    #[track_caller]
    pub(crate) fn choose(&mut self, seat: Seat, prompt: Prompt, answers: &str) -> &mut Table {
        for answer in answers.split(',').map(str::trim) {
            let view = self.reach(seat, prompt).view();
            let fits = |&action: &Action| {
                view.describe(action).replace(',', "") == answer
                    || action.as_card().is_some_and(|card| answer.parse() == Ok(card))
            };
            match view.legal().iter().filter(fits).collect::<Vec<_>>()[..] {
                [action] => self.play(action),
                _ => panic!("`{answer}` is not one of {:?}", self.offers(seat, prompt)),
            }
        }
        self
    }

    /// Commits both combat cards. Write `-` for a player who has no choice to make.
    #[track_caller]
    pub(crate) fn fight(&mut self, a: &str, b: &str) -> &mut Table {
        let is_b_first = self.log.positions.last().unwrap().sides[Seat::B].commanded;
        let mut plays = [(Seat::A, a), (Seat::B, b)];
        plays.rotate_left(is_b_first.into());
        for (seat, play) in plays.into_iter().filter(|&(_, play)| play != "-") {
            self.choose(seat, Prompt::CombatCard, play);
        }
        self
    }

    fn finish(&mut self) {
        while self.is_in_round() {
            self.decline();
        }
    }

    /// Plays out the round, which the match must survive. The test goes on in the next.
    #[track_caller]
    pub(crate) fn end_round(&mut self) -> [End; 2] {
        self.finish();
        self.round += 1;
        self.position().sides.clone().map(|side| End {
            life: side.life.unwrap(),
            hand: side.hand,
            discard: side.discard.iter().copied().collect(),
            knocked_down: side.knocked_down,
            side,
        })
    }

    /// The start of the round that the test is in.
    #[track_caller]
    pub(crate) fn position(&self) -> &Position {
        let position = self.log.positions.iter().find(|position| position.round == self.round);
        position.unwrap_or_else(|| panic!("the match ended: {:?}", self.game.outcome()))
    }

    /// Plays out the round, in which the match must end.
    #[track_caller]
    pub(crate) fn end_match(&mut self) -> Outcome {
        self.finish();
        assert_eq!(self.game.round(), self.round, "the match went on");
        self.game.outcome().unwrap()
    }
}
