//! `heuristic`: a sensible mixed player. It builds a hand by blocking, saves its Aces for a super,
//! leans against what the opponent has shown, and sometimes bluffs.

use yomi_engine::{Action, CardSet, Kind, Play, PlaySet, Prompt, View, Zone};

use crate::sense::{self, Mind};
use crate::{Strategy, Stream};

/// A hand of this size has cards to spare.
const FULL_HAND: u32 = 9;
/// A hand of this size needs building.
const THIN_HAND: u32 = 5;

#[derive(Clone, Default)]
pub(crate) struct Heuristic;

impl Strategy for Heuristic {
    fn needs(&self) -> crate::Needs {
        crate::Needs::View
    }

    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        let mind = Mind::new(view);
        if let Some(action) = mind.under_command() {
            return action;
        }
        match view.prompt() {
            Prompt::CombatCard => combat_card(&mind, stream),
            Prompt::FaceDown => face_down(&mind, stream),
            Prompt::Pump | Prompt::AddMove | Prompt::HitBack => combo(&mind),
            Prompt::PowerUp if mind.hand.len() <= THIN_HAND => mind.power_up(CardSet::EMPTY),
            Prompt::PowerUp => mind.power_up(CardSet::NORMALS - best_block(&mind)),
            Prompt::NameKind => view.legal().select(|n| stream.below(n)).unwrap_or(Action::PASS),
            _ => mind.routine(),
        }
    }
}

fn best_block(mind: &Mind) -> CardSet {
    let blocks = mind.moves.of_kind(Kind::Block).cards() & mind.hand;
    (blocks & mind.me.exposed()).first().or(blocks.first()).into()
}

/// The hand without what it is saving: Jokers, a block, and Aces short of its biggest super.
fn spendable(mind: &Mind) -> CardSet {
    let aces = mind.hand & CardSet::ACES;
    let supers = PlaySet::from(CardSet::from(aces.first())).iter();
    let biggest = supers.map(|play| mind.moves.printed(play)).max_by_key(|face| face.damage);
    let is_short = biggest.is_some_and(|face| aces.len() < face.aces.into());
    let saved = aces.when(is_short && mind.hand.len() < FULL_HAND) | CardSet::JOKERS;
    mind.hand - saved - best_block(mind)
}

/// Spends everything for a knockout, and otherwise keeps its savings.
fn combo(mind: &Mind) -> Action {
    let all_in = mind.best_continuation(mind.hand);
    let is_lethal = all_in.is_some_and(|best| best.damage >= mind.foe.life());
    mind.continue_combo(if is_lethal { mind.hand } else { spendable(mind) })
}

fn face_down(mind: &Mind, stream: &mut Stream) -> Action {
    let threatens = mind.foe.count(Zone::Hand) >= 3 || mind.me.life() <= 25;
    let joker = (mind.hand & CardSet::JOKERS).first();
    let is_credible = mind.me.unseen().meets(CardSet::JOKERS) && mind.hand.len() > THIN_HAND;
    let bluff = || mind.cheapest(mind.hand).filter(|_| is_credible && stream.below(4) == 0);
    sense::card_or_pass(threatens.then(|| joker.or_else(bluff)).flatten())
}

fn combat_card(mind: &Mind, stream: &mut Stream) -> Action {
    let fighters = mind.fighters();
    let weights = weights(mind, fighters);
    let total = weights.iter().map(|&(_, weight)| weight).sum();
    let mut roll = if total > 0 { stream.below(total) } else { 0 };
    let kind = weights.into_iter().find_map(|(kind, weight)| {
        let is_hit = roll < weight;
        roll = roll.wrapping_sub(weight);
        is_hit.then_some(kind)
    });
    let play = kind.and_then(|kind| best_of_kind(mind, kind, fighters, stream));
    play.map_or_else(|| mind.anything(), Action::play)
}

/// How often to play each kind: an even-handed mix, bent by the hand and by what is known.
fn weights(mind: &Mind, fighters: PlaySet) -> [(Kind, u32); 5] {
    let foe = mind.foe;
    let bonus = |holds: bool, weight: u32| u32::from(holds) * weight;
    let last = foe.last_reveal().map(|play| foe.moves().printed(play).kind);
    let shown = |kind: Kind| (foe.moves().of_kind(kind) & foe.hand()).cards().len();
    let has_super = foe.hand().meets(CardSet::ACES);
    let size = mind.hand.len();
    let hit_back = (mind.moves.of_kind(Kind::Attack) | mind.moves.of_kind(Kind::Throw)) & fighters;
    let can_punish = hit_back.iter().any(|play| mind.moves.damage(play) >= 10);

    // A block goes back to the hand, so a player who blocks is soon known to hold one.
    let blocks = shown(Kind::Block) > 0;
    let attack = 35 + bonus(last == Some(Kind::Throw), 15) + bonus(foe.is_knocked_down(), 25);
    let throw = 3 + bonus(last == Some(Kind::Block), 15) + bonus(blocks, 17);
    let block = 8 + bonus(size < FULL_HAND, 12) + bonus(size <= THIN_HAND, 25);
    let wary = bonus(last == Some(Kind::Attack) && !blocks, 15) + bonus(has_super, 10);
    let dodge = 2 + bonus(can_punish, 15 + wary);
    let burst = 1 + bonus(mind.me.cards(Zone::Deck).meets(CardSet::ACES), 8);
    [
        (Kind::Attack, attack),
        (Kind::Throw, throw),
        (Kind::Block, block + wary),
        (Kind::Dodge, dodge),
        (Kind::Joker, burst),
    ]
    .map(|(kind, weight)| (kind, bonus(!(fighters & mind.moves.of_kind(kind)).is_empty(), weight)))
}

fn best_of_kind(mind: &Mind, kind: Kind, fighters: PlaySet, stream: &mut Stream) -> Option<Play> {
    let plays = fighters & mind.moves.of_kind(kind);
    if !kind.strikes() {
        // A block that the opponent has seen gives nothing away, but named ones do more.
        let merit = |play: &Play| {
            let is_named = mind.moves.printed(*play).ability.is_some();
            (is_named, mind.me.exposed().contains(play.card()), -mind.worth(play.card()))
        };
        return plays.iter().max_by_key(merit);
    }
    let cards = spendable(mind);
    let plays = if (plays & cards).is_empty() { plays } else { plays & cards };
    if kind == Kind::Attack && stream.below(3) > 0 {
        return plays.iter().min_by_key(|&play| mind.moves.speed(play));
    }
    let opener = mind.moves.best_opener(plays, cards);
    opener.or_else(|| plays.iter().next())
}
