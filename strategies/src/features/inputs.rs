//! A policy's inputs: the two players and the question, from a view alone.

use std::cmp::Ordering;

use yomi_engine::internal::CardSetExt;
use yomi_engine::{Ability, Matchup, Play, Prompt, Rank, Seat, View, Window, Zone};

use super::Evaluator;
use super::prompts::{Phase, PromptInfo};
use super::side::{Detail, SideInputs};
use super::words::{Counts, RANKS, Scale, describe_move, describe_written, face_at, face_index};
use crate::nn::{Block, Inputs, Layout, Slot, Terms};

const BLACKJACK: Scale =
    Scale { name: "blackjack", knots: &[0, 8, 11, 12, 14, 16, 18, 20, 21, 50], middle: 14.0 };

/// The inputs of one [`Phase`].
#[derive(Clone, Debug)]
pub(super) struct PhaseInputs {
    /// The deciding player, and then the opponent; so too in the other pairs.
    sides: [SideInputs; 2],
    /// It is indexed by [`PromptInfo::index`]. One is always on, so it also says who is playing
    /// whom.
    question: Block,
    asker: [Slot; Ability::COUNT],
    commanding: Slot,
    ranged: Slot,
    /// A card that is committed or fighting.
    combat_card: [Block; 2],
    fight: Option<FightInputs>,
    picks: Option<PickInputs>,
}

#[derive(Clone, Debug)]
struct FightInputs {
    winner: [Slot; 2],
    /// How the combat card fares as it is, and how it would if rotated.
    prospects: Block,
    /// How much slower it is than the opposing one, in halves.
    lag: Block,
    face_down: Slot,
    last_move: Block,
    points_left: Block,
    chain: Block,
    blackjack: Block,
}

#[derive(Clone, Debug)]
struct PickInputs {
    picked: [Counts; 2],
    turned: [Counts; 2],
    /// How many cards are picked, and how many Aces they and the chains are worth.
    size: Block,
    aces: Block,
    left: Block,
}

/// Adds the rows that say who plays whom, and which abilities are in the match.
pub(super) fn introduce(terms: &mut Terms, matchup: &Matchup, seat: Seat) {
    let [me, foe] = [seat, !seat].map(|seat| matchup.character(seat));
    terms.own("bias", format_args!("{}:{}", me.id(), foe.id()), 1.0);
    for (side, seat) in [("me", seat), ("foe", !seat)] {
        let character = matchup.character(seat);
        terms.both(side, character.id(), 1.0);
        terms.shared(format_args!("{side}.combo_limit{}", character.combo_limit()), 0.5);
        for (ability, _) in character.abilities() {
            terms.shared(format_args!("{side}.has.{}", character.id_of(ability)), 0.3);
            describe_written(terms, side, character, ability, 0.3);
        }
    }
}

impl Phase {
    #[inline(always)]
    fn detail(self, is_own: bool) -> Detail {
        let discards = match self {
            Phase::Guess => Rank::Two,
            Phase::Build if is_own => Rank::Jack,
            _ => Rank::Ace,
        };
        let is_guess = self == Phase::Guess;
        Detail { hand: is_own, exposed: is_guess || !is_own, discards, last_reveal: is_guess }
    }
}

fn numbered(layout: &mut Layout, prefix: &str, name: &str, id: &str, len: usize) -> Block {
    layout.block(prefix, len, |terms, value| terms.both(format_args!("{name}{value}"), id, 1.5))
}

impl PhaseInputs {
    pub(super) fn new(layout: &mut Layout, matchup: &Matchup, seat: Seat, phase: Phase) -> Self {
        let prefix = phase.word();
        let sides = [("me", seat), ("foe", !seat)];
        let id = matchup.character(seat).id();
        let mut asker = [Slot::NONE; Ability::COUNT];
        for (side, who) in sides {
            let owner = matchup.character(who);
            for (ability, _) in owner.abilities() {
                asker[ability as usize] = layout.slot(prefix, |terms| {
                    terms.both(format_args!("asked_by.{}", owner.id_of(ability)), id, 2.0);
                    describe_written(terms, &format!("asked_by.{side}"), owner, ability, 1.0);
                });
            }
        }
        PhaseInputs {
            sides: sides.map(|(side, who)| {
                let prefix = format!("{prefix}/{side}");
                SideInputs::new(layout, &prefix, matchup, who, phase.detail(who == seat))
            }),
            question: layout.block(prefix, PromptInfo::ALL.len(), |terms, index| {
                if PromptInfo::ALL[index].phase == phase {
                    terms.both(PromptInfo::ALL[index].word, id, 2.0);
                    introduce(terms, matchup, seat);
                }
            }),
            asker,
            commanding: layout.slot(prefix, |terms| terms.shared("commanding", 2.0)),
            ranged: layout.slot(prefix, |terms| terms.both("ranged", id, 2.0)),
            combat_card: sides.map(|(side, who)| {
                layout.block(prefix, 2 * RANKS, |terms, index| {
                    let subject = format!("{side}/plays");
                    describe_move(terms, &subject, matchup.character(who), face_at(index));
                })
            }),
            fight: (phase == Phase::Fight).then(|| FightInputs {
                winner: sides.map(|(side, _)| {
                    layout.slot(prefix, |terms| terms.both(format_args!("{side}/won"), id, 2.0))
                }),
                prospects: numbered(layout, prefix, "prospects", id, 9),
                lag: numbered(layout, prefix, "lag", id, 10),
                face_down: layout.slot(prefix, |terms| terms.both("foe/face_down", id, 2.0)),
                last_move: layout.block(prefix, 2 * RANKS, |terms, index| {
                    describe_move(terms, "combo", matchup.character(seat), face_at(index));
                }),
                points_left: numbered(layout, prefix, "points_left", id, 7),
                chain: numbered(layout, prefix, "chain", id, 4),
                blackjack: BLACKJACK.lay_out(layout, prefix, id, 25),
            }),
            picks: (phase != Phase::Guess).then(|| {
                let mut counts = |place: &str| {
                    sides.map(|(side, who)| {
                        let place = format!("{side}/{place}");
                        Counts::new(layout, prefix, &place, matchup.character(who), Rank::Two, 1.0)
                    })
                };
                PickInputs {
                    picked: counts("picked"),
                    turned: counts("turned"),
                    size: numbered(layout, prefix, "picked", id, 7),
                    aces: numbered(layout, prefix, "aces_earned", id, 5),
                    left: numbered(layout, prefix, "picks_left", id, 5),
                }
            }),
        }
    }

    #[inline(always)]
    fn push_side(&self, view: &View, phase: Phase, is_own: bool, inputs: &mut impl Inputs) {
        let player = view.player(if is_own { view.seat() } else { !view.seat() });
        let side = usize::from(!is_own);
        self.sides[side].push(player, phase.detail(is_own), inputs);
        if let Some(play) = player.combat_card().filter(|_| phase == Phase::Fight) {
            inputs.push(self.combat_card[side].inside(face_index(play)));
        }
        for play in player.committed().when(phase != Phase::Build).iter() {
            inputs.push(self.combat_card[side].inside(face_index(play)));
        }
    }

    /// `phase` is the question's, as a constant.
    #[inline(always)]
    pub(super) fn push(
        &self,
        view: &View,
        phase: Phase,
        question: &PromptInfo,
        inputs: &mut impl Inputs,
    ) {
        inputs.push(self.question.inside(question.index));
        self.push_side(view, phase, true, inputs);
        self.push_side(view, phase, false, inputs);
        if let Some(ability) = view.ability() {
            inputs.push(self.asker[ability as usize]);
        }
        let is_commanding = view.owner() != view.seat();
        if is_commanding {
            inputs.push(self.commanding);
        }
        if view.is_ranged() {
            inputs.push(self.ranged);
        }
        if let (Phase::Fight, Some(fight)) = (phase, &self.fight) {
            fight.push(view, inputs);
        }
        if let (Phase::Fight | Phase::Build, Some(picks)) = (phase, &self.picks) {
            picks.push(view, is_commanding != question.purpose.is_opposing(), inputs);
        }
    }
}

impl FightInputs {
    #[inline(always)]
    fn push(&self, view: &View, inputs: &mut impl Inputs) {
        if let Some(winner) = view.combat_winner() {
            inputs.push(self.winner[usize::from(winner != view.seat())]);
        }
        match view.prompt() {
            Prompt::Window(Window::CombatReveal) | Prompt::Reaction | Prompt::Obey => {
                for slot in self.prospects(view) {
                    inputs.push(slot);
                }
            }
            Prompt::Pump | Prompt::AddMove | Prompt::TurnedMove | Prompt::HitBack => {
                inputs.push_if(view.player(!view.seat()).count(Zone::FaceDown) > 0, self.face_down);
                inputs.push(self.points_left.at(view.combo_points_left()));
                if let Some(last) = view.combo().next_back() {
                    inputs.push(self.last_move.at(face_index(last.play)));
                }
                let normals = view.combo().rev().take_while(|step| step.play.rank().is_normal());
                inputs.push(self.chain.at(normals.count()));
            }
            Prompt::TurnCard => {
                let character = view.player(view.owner()).character();
                let target = character.parameter(Ability::Blackjack, "target").unwrap_or(0);
                inputs.push(self.blackjack.at(view.turned().blackjack_total(target)));
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn prospects(&self, view: &View) -> [Slot; 2] {
        let evaluator = Evaluator::new(view);
        let (Some(mine), theirs) = (evaluator.me.combat_card(), evaluator.foe.combat_card()) else {
            return [Slot::NONE; 2];
        };
        let [now, rotated] = [mine, mine.rotated()].map(|it| place(evaluator.prospect(it, theirs)));
        let races = |theirs: &Play| {
            let kind = evaluator.moves.printed(mine).kind;
            kind.strikes() && kind == evaluator.foe.moves().printed(*theirs).kind
        };
        let lag = theirs.filter(races).and_then(|theirs| {
            evaluator.moves.speed(mine).checked_sub(evaluator.foe.moves().speed(theirs))
        });
        [self.prospects.at(3 * now + rotated), lag.map_or(Slot::NONE, |lag| self.lag.at(lag / 5))]
    }
}

/// 0 for a loss, 1 for a tie and 2 for a win.
pub(super) fn place(prospect: Ordering) -> usize {
    (prospect as i8 + 1) as usize
}

impl PickInputs {
    #[inline(always)]
    fn push(&self, view: &View, are_opposing: bool, inputs: &mut impl Inputs) {
        let (picked, side) = (view.picked(), usize::from(are_opposing));
        if !(picked | view.turned()).is_empty() {
            self.picked[side].push(picked, Rank::Two, inputs);
            if !view.turned().is_empty() {
                self.turned[side].push(view.turned() - picked, Rank::Two, inputs);
            }
            inputs.push(self.size.at(picked.len()));
        }
        if view.prompt() == Prompt::PowerUp {
            let chains = u32::from(view.player(view.owner()).chain_aces());
            inputs.push(self.aces.at(picked.len() - picked.ranks() + chains));
        }
        let left = *view.picks_left().end();
        inputs.push_if(left > 0, self.left.at(left));
    }
}
