//! A policy's outputs: the legal actions, each described by a few slots whose rows add up.

use std::hint::select_unpredictable;

use yomi_engine::internal::{CardSetExt, CharacterExt, PlayerExt};
use yomi_engine::{
    Ability, Action, Card, CardSet, Character, Face, Kind, Matchup, Play, PlaySet, Prompt, Seat,
    View, Zone,
};

use super::inputs::place;
use super::options::OptionOutputs;
use super::prompts::{PromptInfo, Purpose};
use super::words::{
    choice_word, describe_card, describe_move, describe_written, face_index, suit_word,
};
use super::{Evaluator, Suits};
use crate::nn::{Block, Inference, Layout, Slot, Terms};

/// The start of the name of every output row.
pub(crate) const OUTPUT_PREFIX: &str = "do";

const KINDS: [Kind; 5] = [Kind::Attack, Kind::Throw, Kind::Block, Kind::Dodge, Kind::Joker];
/// Each kind of move is a habit, and so is passing at each question.
const NO_HABIT: usize = KINDS.len();
/// What sets a card apart from the others of its class.
const STANDINGS: [&str; 4] = ["plain", "exposed", "marked", "in_deck"];
/// The first three are against a move that is known.
const OUTLOOKS: [&str; 5] = ["loses", "ties", "wins", "fizzles", "lethal"];
const FIZZLES: usize = 3;
const LETHAL: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Outputs {
    /// The deciding player's cards, and then the opponent's; so too for `abilities`.
    suits: [Suits; 2],
    counts_suits: bool,
    /// It is indexed by [`Purpose`].
    cards: [CardOutputs; Purpose::ALL.len()],
    /// It is indexed by a move's kind and how many ranks offer that kind, which lets a kind keep
    /// its share.
    variety: Block,
    abilities: [[Slot; Ability::COUNT]; 2],
    /// It is indexed by [`PromptInfo::index`].
    pass: Block,
    pass_for_foe: Slot,
    flourish: Slot,
    /// It is indexed by [`Action::index`], from that of passing.
    choices: Block,
    options: OptionOutputs,
}

#[derive(Clone, Copy, Debug)]
struct CardOutputs {
    /// It is indexed by class, and for a move then by face.
    classes: Block,
    /// It is indexed by standing, and how many cards of the rank are held.
    standing: Block,
    /// It is indexed by how many cards of the suit are held.
    suit: Block,
    outlook: Block,
}

impl CardOutputs {
    fn new(
        layout: &mut Layout,
        purpose: Purpose,
        [owner, other]: [&Character; 2],
        suits: &Suits,
    ) -> CardOutputs {
        let (subject, id) = (purpose.word(), owner.id());
        let faces = if purpose.is_move() { 2 } else { 1 };
        let classes = layout.block(OUTPUT_PREFIX, faces * suits.classes().len(), |terms, index| {
            let card = suits.classes()[index / faces];
            let play = Play::new(card, Face::BOTH[index % faces]);
            match purpose {
                Purpose::Commit => describe_combat_card(terms, [owner, other], play),
                _ if purpose.is_move() => describe_move(terms, subject, owner, play),
                _ => describe_card(terms, subject, owner, card, 1.0),
            }
            if let Some(suit) = card.suit().filter(|_| suits.splits(card)) {
                let rank = if card.rank().is_normal() { "normal" } else { card.rank().symbol() };
                terms.own(format_args!("{subject}.{rank}.{}", suit_word(suit)), id, 0.5);
            }
        });
        let standing = layout.block(OUTPUT_PREFIX, 5 * STANDINGS.len(), |terms, index| {
            terms.both(format_args!("{subject}.{}", STANDINGS[index / 5]), id, 0.5);
            terms.both(format_args!("{subject}.held{}", index % 5), id, 0.5);
        });
        let suit =
            layout.block(OUTPUT_PREFIX, 6 * usize::from(owner.counts_suits()), |terms, n| {
                terms.own(format_args!("{subject}.suit_held{n}"), id, 0.5);
            });
        let outlook = layout.block(OUTPUT_PREFIX, OUTLOOKS.len() * (faces - 1), |terms, index| {
            terms.both(format_args!("{subject}.{}", OUTLOOKS[index]), id, 1.0);
        });
        CardOutputs { classes, standing, suit, outlook }
    }
}

/// What a combat card is worth depends on what it can meet.
fn describe_combat_card(terms: &mut Terms, [owner, other]: [&Character; 2], play: Play) {
    describe_move(terms, "commit", owner, play);
    let printed = owner.printed(play);
    let kind = printed.kind.name();
    terms.own(format_args!("commit.{kind}.against"), other.id(), 0.5);
    terms.own(format_args!("commit.{kind}"), format_args!("{}:{}", owner.id(), other.id()), 0.3);
    if printed.kind.strikes() {
        let is_faster = |theirs: &Play| {
            let theirs = other.printed(*theirs);
            theirs.kind == printed.kind && theirs.speed < printed.speed
        };
        let faster: PlaySet = PlaySet::from(CardSet::ALL).iter().filter(is_faster).collect();
        terms.shared(format_args!("commit.{kind}.outsped{}", faster.cards().ranks().min(8)), 0.5);
    }
}

impl Outputs {
    pub(super) fn new(layout: &mut Layout, matchup: &Matchup, seat: Seat) -> Outputs {
        let suits = [seat, !seat].map(|seat| Suits::new(matchup, seat));
        let [me, foe] = [seat, !seat].map(|seat| matchup.character(seat));
        Outputs {
            cards: Purpose::ALL.map(|purpose| match purpose.is_opposing() {
                false => CardOutputs::new(layout, purpose, [me, foe], &suits[0]),
                true => CardOutputs::new(layout, purpose, [foe, me], &suits[1]),
            }),
            suits,
            counts_suits: me.counts_suits(),
            variety: layout.block(OUTPUT_PREFIX, 5 * KINDS.len(), |terms, index| {
                terms.shared(format_args!("variety{}", index % 5), 0.5);
                terms.shared(format_args!("{}.variety{}", KINDS[index / 5].name(), index % 5), 0.5);
            }),
            abilities: [("use", seat), ("force", !seat)].map(|(verb, seat)| {
                let character = matchup.character(seat);
                let mut slots = [Slot::NONE; Ability::COUNT];
                for (ability, _) in character.abilities() {
                    slots[ability as usize] = layout.slot(OUTPUT_PREFIX, |terms| {
                        let id = character.id_of(ability);
                        terms.both(format_args!("{verb}.{id}"), character.id(), 1.0);
                        describe_written(terms, verb, character, ability, 1.0);
                    });
                }
                slots
            }),
            pass: layout.block(OUTPUT_PREFIX, PromptInfo::ALL.len(), |terms, index| {
                terms.both(format_args!("pass.{}", PromptInfo::ALL[index].word), me.id(), 1.0);
            }),
            options: OptionOutputs::new(layout, matchup, seat),
            flourish: layout
                .slot(OUTPUT_PREFIX, |terms| terms.shared("show.sets_up_poker_hand", 1.0)),
            pass_for_foe: layout.slot(OUTPUT_PREFIX, |terms| terms.shared("pass.commanding", 1.0)),
            choices: layout.block(
                OUTPUT_PREFIX,
                Action::COUNT - Action::PASS.index(),
                |terms, index| {
                    let action = Action::from_index(Action::PASS.index() + index);
                    if let Some(choice) = action.and_then(Action::as_choice) {
                        terms.both(format_args!("choose.{}", choice_word(choice)), me.id(), 1.0);
                    }
                },
            ),
        }
    }

    /// The legal cards that an offered `card` stands for, itself included.
    pub(crate) fn twins(&self, view: &View, card: Card) -> CardSet {
        let question = PromptInfo::of(view.prompt());
        let is_opposing = question.purpose_for(view).is_opposing();
        let player = view.player(if is_opposing { !view.seat() } else { view.seat() });
        let mates = view.legal().cards() & self.suits[usize::from(is_opposing)].mates(card.into());
        let standings = [player.exposed(), player.marked().into(), player.cards(Zone::Deck)];
        let alike = |twins: CardSet, standing: CardSet| match standing.contains(card) {
            true => twins & standing,
            false => twins - standing,
        };
        standings.into_iter().fold(mates, alike)
    }

    /// Offers every legal action, but only one of those that come to the same.
    #[inline(always)]
    pub(super) fn offer(&self, view: &View, question: &PromptInfo, decision: &mut Inference) {
        let is_commanding = view.owner() != view.seat();
        let purpose = question.purpose_for(view);
        // These come first, so that a like draw gives a like choice whatever the hand.
        for action in view.legal().others() {
            let slot = match view.ability_used_by(action) {
                Some(ability) => self.abilities[usize::from(is_commanding)][ability as usize],
                None if action == Action::PASS => self.pass.at(question.index),
                None => self.choices.at(action.index() - Action::PASS.index()),
            };
            let for_foe = if is_commanding { self.pass_for_foe } else { Slot::NONE };
            let habit =
                if action == Action::PASS { KINDS.len() + 1 + question.index } else { NO_HABIT };
            let [first, second] = match view.prompt() {
                Prompt::Reward => self.options.slots(view, action),
                _ => [Slot::NONE; 2],
            };
            decision.offer(action.index(), [habit as u8, 0], [slot, for_foe, first, second]);
        }
        let seat = if purpose.is_opposing() { !view.seat() } else { view.seat() };
        let player = view.player(seat);
        let cards = AskedCards {
            outputs: &self.cards[purpose as usize],
            suits: &self.suits[usize::from(purpose.is_opposing())],
            counts_suits: self.counts_suits && !purpose.is_opposing(),
            hand: player.hand(),
            exposed: player.exposed(),
            marked: player.marked().into(),
            deck: player.cards(Zone::Deck),
        };
        if purpose.is_move() {
            return self.offer_moves(view, purpose, &cards, decision);
        }
        for card in cards.one_of_each(view.legal().cards()) {
            let action = Action::card(card);
            let slot = match view.ability_used_by(action) {
                Some(ability) => self.abilities[usize::from(is_commanding)][ability as usize],
                None => cards.outputs.classes.inside(cards.suits.class(card)),
            };
            let completes = view.prompt() == Prompt::DiscardOrder && sets_up_poker_hand(view, card);
            let flourish = if completes { self.flourish } else { Slot::NONE };
            decision.offer(
                action.index(),
                [NO_HABIT as u8, 0],
                [slot, cards.standing(card), cards.suit(card), flourish],
            );
        }
    }

    #[inline(always)]
    fn offer_moves(
        &self,
        view: &View,
        purpose: Purpose,
        cards: &AskedCards,
        decision: &mut Inference,
    ) {
        let (evaluator, legal) = (Evaluator::new(view), view.legal().plays());
        let is_combat_card = matches!(purpose, Purpose::Commit | Purpose::Command);
        let fighters = if is_combat_card { evaluator.fighters() } else { legal };
        let known = evaluator.foe.committed().iter().next();
        decision.is_blind =
            purpose == Purpose::Commit && view.prompt() == Prompt::CombatCard && known.is_none();
        let (life, outlooks) = (evaluator.foe.life(), cards.outputs.outlook);
        let mut varieties = [Slot::NONE; KINDS.len()];
        if is_combat_card {
            for kind in KINDS {
                let ranks = (fighters & evaluator.moves.of_kind(kind)).cards().ranks().min(4);
                varieties[kind as usize] = self.variety.inside(5 * kind as usize + ranks as usize);
            }
        }
        for play in (legal & cards.one_of_each(legal.cards())).iter() {
            let (card, kind) = (play.card(), evaluator.moves.printed(play).kind);
            let outlook = match known {
                Some(_) => outlooks.inside(place(evaluator.prospect(play, known))),
                None => select_unpredictable(
                    evaluator.moves.damage(play) >= life,
                    outlooks.inside(LETHAL),
                    cards.suit(card),
                ),
            };
            let slots = [
                cards.outputs.classes.inside(2 * cards.suits.class(card) + play.face() as usize),
                cards.standing(card),
                varieties[kind as usize],
                select_unpredictable(fighters.contains(play), outlook, outlooks.inside(FIZZLES)),
            ];
            decision.offer(Action::play(play).index(), [kind as u8, face_index(play) as u8], slots);
        }
    }
}

/// Whether putting `card` next from the top of the discard pile allows Poker Flourish.
#[inline(never)]
fn sets_up_poker_hand(view: &View, card: Card) -> bool {
    let partners =
        if view.picked().is_empty() { view.legal().cards() - card } else { view.picked() };
    let player = view.player(view.owner());
    partners.iter().any(|partner| player.can_make_poker_hand(CardSet::from(card) | partner))
}

/// The cards that a question is about, and what the deciding player knows of them.
struct AskedCards<'o> {
    outputs: &'o CardOutputs,
    suits: &'o Suits,
    counts_suits: bool,
    hand: CardSet,
    exposed: CardSet,
    marked: CardSet,
    deck: CardSet,
}

impl AskedCards<'_> {
    /// One card of each class and standing. Of two that differ only in that the opponent has seen
    /// one, that one is used: it gives less away.
    #[inline(always)]
    fn one_of_each(&self, cards: CardSet) -> CardSet {
        let apart = cards & (self.marked | self.deck);
        let seen = (cards - apart) & self.exposed;
        let rest = cards - apart - self.suits.mates(seen);
        self.suits.lowest(cards & self.deck)
            | (cards & self.marked)
            | self.suits.lowest(seen | rest)
    }

    #[inline(always)]
    fn standing(&self, card: Card) -> Slot {
        let is_in = |cards: CardSet| usize::from(cards.contains(card));
        let standing = is_in(self.exposed) + is_in(self.marked) + 3 * is_in(self.deck);
        let held = (self.hand.counts_by_rank() >> (card.index() & !3)) as usize % 8;
        self.outputs.standing.inside(5 * standing + held)
    }

    #[inline(always)]
    fn suit(&self, card: Card) -> Slot {
        match card.suit().filter(|_| self.counts_suits) {
            Some(suit) => self.outputs.suit.at((self.hand & CardSet::of_suit(suit)).len()),
            None => Slot::NONE,
        }
    }
}
