//! `heuristic`: a sensible mixed player. It builds a hand by blocking, saves its Aces for a super,
//! leans against what the opponent has shown, and sometimes bluffs.

use yomi_engine::{Action, CardSet, Kind, Play, PlaySet, Prompt, View, Zone};
use yomi_trials::Stream;

use crate::agent::{Needs, Strategy};
use crate::features::{Evaluator, sense};

/// A hand of this size has cards to spare.
const FULL_HAND: u32 = 9;
/// A hand of this size needs building.
const THIN_HAND: u32 = 5;

#[derive(Clone, Default)]
pub(crate) struct Heuristic;

impl Strategy for Heuristic {
    fn needs(&self) -> Needs {
        Needs::View
    }

    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        let evaluator = Evaluator::new(view);
        if let Some(action) = evaluator.under_command() {
            return action;
        }
        match view.prompt() {
            Prompt::CombatCard => combat_card(&evaluator, stream),
            Prompt::FaceDown => face_down(&evaluator, stream),
            Prompt::Pump | Prompt::AddMove | Prompt::HitBack => combo(&evaluator),
            Prompt::PowerUp if evaluator.hand.len() <= THIN_HAND => {
                evaluator.power_up(CardSet::EMPTY)
            }
            Prompt::PowerUp => evaluator.power_up(CardSet::NORMALS - best_block(&evaluator)),
            Prompt::NameKind => view.legal().select(|n| stream.below(n)).unwrap_or(Action::PASS),
            _ => evaluator.routine(),
        }
    }
}

fn best_block(evaluator: &Evaluator) -> CardSet {
    let blocks = evaluator.moves.of_kind(Kind::Block).cards() & evaluator.hand;
    (blocks & evaluator.me.exposed()).first().or(blocks.first()).into()
}

/// The hand without what it is saving: Jokers, a block, and Aces short of its biggest super.
fn spendable(evaluator: &Evaluator) -> CardSet {
    let aces = evaluator.hand & CardSet::ACES;
    let supers = PlaySet::from(CardSet::from(aces.first())).iter();
    let biggest = supers.map(|play| evaluator.moves.printed(play)).max_by_key(|face| face.damage);
    let is_short = biggest.is_some_and(|face| aces.len() < face.aces.into());
    let saved = aces.when(is_short && evaluator.hand.len() < FULL_HAND) | CardSet::JOKERS;
    evaluator.hand - saved - best_block(evaluator)
}

/// Spends everything for a knockout, and otherwise keeps its savings.
fn combo(evaluator: &Evaluator) -> Action {
    let all_in = evaluator.best_continuation(evaluator.hand);
    let is_lethal = all_in.is_some_and(|best| best.damage >= evaluator.foe.life());
    evaluator.continue_combo(if is_lethal { evaluator.hand } else { spendable(evaluator) })
}

fn face_down(evaluator: &Evaluator, stream: &mut Stream) -> Action {
    let threatens = evaluator.foe.count(Zone::Hand) >= 3 || evaluator.me.life() <= 25;
    let joker = (evaluator.hand & CardSet::JOKERS).first();
    let is_credible =
        evaluator.me.unseen().meets(CardSet::JOKERS) && evaluator.hand.len() > THIN_HAND;
    let bluff =
        || evaluator.cheapest(evaluator.hand).filter(|_| is_credible && stream.below(4) == 0);
    sense::card_or_pass(threatens.then(|| joker.or_else(bluff)).flatten())
}

fn combat_card(evaluator: &Evaluator, stream: &mut Stream) -> Action {
    let fighters = evaluator.fighters();
    let weights = weights(evaluator, fighters);
    let total = weights.iter().map(|&(_, weight)| weight).sum();
    let mut roll = if total > 0 { stream.below(total) } else { 0 };
    let kind = weights.into_iter().find_map(|(kind, weight)| {
        let is_hit = roll < weight;
        roll = roll.wrapping_sub(weight);
        is_hit.then_some(kind)
    });
    let play = kind.and_then(|kind| best_of_kind(evaluator, kind, fighters, stream));
    play.map_or_else(|| evaluator.anything(), Action::play)
}

/// How often to play each kind: an even-handed mix, bent by the hand and by what is known.
fn weights(evaluator: &Evaluator, fighters: PlaySet) -> [(Kind, u32); 5] {
    let foe = evaluator.foe;
    let bonus = |holds: bool, weight: u32| u32::from(holds) * weight;
    let last = foe.last_reveal().map(|play| foe.moves().printed(play).kind);
    let shown = |kind: Kind| (foe.moves().of_kind(kind) & foe.hand()).cards().len();
    let has_super = foe.hand().meets(CardSet::ACES);
    let size = evaluator.hand.len();
    let hit_back =
        (evaluator.moves.of_kind(Kind::Attack) | evaluator.moves.of_kind(Kind::Throw)) & fighters;
    let can_punish = hit_back.iter().any(|play| evaluator.moves.damage(play) >= 10);

    // A block goes back to the hand, so a player who blocks is soon known to hold one.
    let blocks = shown(Kind::Block) > 0;
    let attack = 35 + bonus(last == Some(Kind::Throw), 15) + bonus(foe.is_knocked_down(), 25);
    let throw = 3 + bonus(last == Some(Kind::Block), 15) + bonus(blocks, 17);
    let block = 8 + bonus(size < FULL_HAND, 12) + bonus(size <= THIN_HAND, 25);
    let wary = bonus(last == Some(Kind::Attack) && !blocks, 15) + bonus(has_super, 10);
    let dodge = 2 + bonus(can_punish, 15 + wary);
    let burst = 1 + bonus(evaluator.me.cards(Zone::Deck).meets(CardSet::ACES), 8);
    [
        (Kind::Attack, attack),
        (Kind::Throw, throw),
        (Kind::Block, block + wary),
        (Kind::Dodge, dodge),
        (Kind::Joker, burst),
    ]
    .map(|(kind, weight)| {
        (kind, bonus(!(fighters & evaluator.moves.of_kind(kind)).is_empty(), weight))
    })
}

fn best_of_kind(
    evaluator: &Evaluator,
    kind: Kind,
    fighters: PlaySet,
    stream: &mut Stream,
) -> Option<Play> {
    let plays = fighters & evaluator.moves.of_kind(kind);
    if !kind.strikes() {
        // A block that the opponent has seen gives nothing away, but named ones do more.
        let merit = |play: &Play| {
            let is_named = evaluator.moves.printed(*play).ability.is_some();
            (is_named, evaluator.me.exposed().contains(play.card()), -evaluator.worth(play.card()))
        };
        return plays.iter().max_by_key(merit);
    }
    let cards = spendable(evaluator);
    let plays = if (plays & cards).is_empty() { plays } else { plays & cards };
    if kind == Kind::Attack && stream.below(3) > 0 {
        return plays.iter().min_by_key(|&play| evaluator.moves.speed(play));
    }
    let opener = evaluator.moves.best_opener(plays, cards);
    opener.or_else(|| plays.iter().next())
}
