//! A character's abilities, compiled for one matchup: timed rules as short lists of ops, and
//! modifiers as rows. When each can apply is worked out here, from its own words.

use std::ops::Range;

use super::bind::Binder;
use crate::abilities::Ability;
use crate::action::{Action, Choice};
use crate::card_set::CardSet;
use crate::character::{Character, MAX_ABILITIES};
use crate::game::Game;
use crate::play::{Play, PlayOrNone, PlaySet};
use crate::prompt::Prompt;
use crate::round::Native;
use crate::script::*;
use crate::seat::Seat;
use crate::state::{Awake, Live, Reason};

/// The part of a condition that is written in Rust.
pub(super) type Test = fn(&Game, Seat, PlayOrNone) -> bool;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// By point, compulsory before optional, and then in the order in which they fire.
    pub(crate) rules: Vec<Rule>,
    /// By point and head: where those are among `rules`.
    spans: [[Range<u8>; 3]; Point::COUNT],
    /// A bit for each point that has a rule.
    pub(super) points: u32,
    /// By slot: the rule that plays the card from the hand.
    pub(crate) play_rules: [Option<u8>; MAX_ABILITIES],
    /// By [`Aspect`].
    pub(super) rows: [Rows; Aspect::COUNT],
    /// By [`Reason`]: the points that it makes live.
    pub(crate) woken_by: [Live; Reason::COUNT],
    /// By slot: the abilities whose mere use is a reason for some rule.
    pub(crate) waits_for_use: u16,
    /// By slot.
    pub(super) terms: Vec<Vec<Term>>,
    /// Every set of the character's cards that a rule of either player picks out.
    pub(super) told_apart: Vec<PlaySet>,
    pub(super) opponent_reads_suits: bool,
    pub(crate) markable: CardSet,
    pub(crate) attachable: CardSet,
}

/// How often [`Event::Used`](crate::Event::Used) tells of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Report {
    Never,
    OnceARound,
    EachTime,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) ability: Ability,
    pub(crate) slot: u8,
    /// The four cards that the ability is printed on, if it is on a card.
    pub(crate) cards: CardSet,
    pub(crate) head: Head,
    pub(crate) point: Point,
    pub(crate) source: Source,
    /// By [`Who`]: what the combat cards have to be, where that is tested. These tests have been
    /// taken out of `conditions`.
    pub(crate) combat_cards: [Option<PlaySet>; 2],
    pub(crate) moves: Option<Cards>,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) test: Option<Test>,
    pub(crate) cost: Option<Cost>,
    pub(crate) repeat: Option<Repeat>,
    /// Its bit among those of its ability's rules that fire once a round, or else 0.
    pub(crate) once: u8,
    /// Whether an overturned block's owner can be denied it.
    pub(crate) can_be_silenced: bool,
    /// Whether it is announced, and so waits for any Reaction.
    pub(crate) is_announced: bool,
    pub(crate) report: Report,
    pub(crate) native: Option<Native>,
    pub(crate) ops: Vec<Op>,
    pub(crate) terms: Vec<Term>,
    /// What has to have happened this round for it to apply, and the bit of that.
    pub(super) reason: Reason,
    pub(crate) gate: Awake,
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    /// Goes to another op, unless all the conditions hold.
    Unless(Vec<Condition>, u8),
    Jump(u8),
    Choose(Who, Vec<Branch>),
    Deed(Who, Deed, Value),
    Handle(Handling, Prompt),
    Look {
        count: Value,
        keep: Value,
    },
    End {
        slot: u8,
        is_next: bool,
    },
    Counter(Option<Value>),
    Native,
}

/// One option of a choice.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub(crate) choice: Choice,
    pub(crate) first_op: u8,
    /// For a written ability, whose options the words for a [`Choice`] need not fit.
    pub(crate) words: Option<String>,
    pub(crate) terms: Vec<Term>,
}

/// The modifiers of one aspect of one player's moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    /// The reasons for which any of them can hold.
    pub(crate) gate: Awake,
    pub(crate) rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) owner: Seat,
    pub(crate) slot: u8,
    pub(crate) gate: Awake,
    pub(crate) modifier: Modifier,
    pub(crate) test: Option<Test>,
    /// The faces that have to be the owner's combat card, if any have.
    pub(crate) combat_card: Option<PlaySet>,
    /// Whether its amount counts once for each copy in force.
    pub(crate) stacks: bool,
    /// Whether it bars whole cards, which then cannot pay for pumps either.
    pub(crate) is_of_cards: bool,
    /// Whether a condition reads the speed of the other player's move.
    pub(crate) reads_speed: bool,
    pub(crate) is_announced: bool,
    pub(crate) report: Report,
}

impl Rule {
    pub(super) fn is_unconditional(&self) -> bool {
        self.conditions.is_empty()
            && self.combat_cards == [None; 2]
            && self.test.is_none()
            && self.cost.is_none()
    }

    /// The option that `action` takes at the choice in `place`.
    pub(crate) fn branch(&self, place: u8, action: Action) -> Option<&Branch> {
        let Op::Choose(_, branches) = self.ops.get(usize::from(place))? else { return None };
        branches.iter().find(|it| Action::choice(it.choice) == action)
    }

    /// The pick of one card that an optional rule starts with. Outside a window, to pass declines the rule.
    pub(crate) fn opening_pick(&self) -> Option<(&Handling, Prompt)> {
        let Some(Op::Handle(handling, prompt)) = self.ops.first() else { return None };
        let is_one = matches!(handling.share, Share::Pick { most: Value::Tenths(ONE), .. });
        let is_own = handling.actor == Who::Own && handling.verb != Verb::Stack;
        (is_one && is_own && !self.is_announced && self.cost.is_none())
            .then_some((handling, *prompt))
    }
}

impl Rows {
    /// The moves of an aspect that never changes in a match.
    pub(super) fn fixed_moves(&self) -> PlaySet {
        self.rows.iter().fold(PlaySet::EMPTY, |all, row| all | row.modifier.moves.set.reach())
    }
}

impl Program {
    #[inline(always)]
    pub(crate) fn span(&self, point: Point, head: Head) -> Range<u8> {
        self.spans[point as usize][head as usize].clone()
    }

    /// Has each rule make its point live: when its reason comes, or its combat cards, or always.
    pub(super) fn set_gates(
        &mut self,
        seat: Seat,
        always: &mut Live,
        armed_by: &mut [[Live; Play::COUNT]; 2],
    ) {
        for rule in self.rules.iter().filter(|rule| rule.head != Head::Play) {
            let live = Live::at(seat, rule.point);
            match (rule.reason, rule.combat_cards) {
                (Reason::Always, [None, None]) => *always |= live,
                (Reason::Always, needed) => {
                    for (player, needed) in [seat, !seat].into_iter().zip(needed) {
                        let fits = |index: usize| {
                            needed.is_none_or(|it| PlayOrNone(index as u8).is_in(&it))
                        };
                        (0..Play::COUNT)
                            .filter(|&it| fits(it))
                            .for_each(|it| armed_by[player][it] |= live);
                    }
                }
                (reason, _) => self.woken_by[reason.index()] |= live,
            }
        }
    }
}

/// Both characters' programs, by seat.
pub(super) fn compile(characters: &[Character; 2]) -> [Program; 2] {
    let mut programs = Seat::BOTH.map(|_| Program {
        rules: Vec::new(),
        spans: Default::default(),
        points: 0,
        play_rules: Default::default(),
        rows: Default::default(),
        woken_by: Default::default(),
        waits_for_use: 0,
        terms: Vec::new(),
        told_apart: Vec::new(),
        opponent_reads_suits: false,
        markable: CardSet::EMPTY,
        attachable: CardSet::EMPTY,
    });
    for seat in Seat::BOTH {
        let sides = [&characters[seat], &characters[!seat]];
        let mut binder =
            Binder { characters: sides, slot: 0, told_apart: Default::default(), uses_read: 0 };
        for (slot, held) in (0..).zip(&characters[seat].abilities) {
            binder.slot = slot;
            let script = &held.definition.script;
            programs[seat].terms.push(rule_terms(script, None, &characters[seat].wording(held)));
            programs[seat].rules.extend(
                (0..).zip(&script.triggers).map(|(index, it)| binder.rule(seat, it, index)),
            );
            for modifier in &script.modifiers {
                let (row, subject) = (binder.row(seat, modifier), modifier.moves.of.seat(seat));
                let rows = &mut programs[subject].rows[modifier.aspect as usize];
                rows.gate |= row.gate;
                rows.rows.push(row);
            }
            let native = held.definition.native.map(Native::declaration);
            binder.told_apart[0]
                .extend(native.iter().flat_map(|it| it.tells_apart).map(|&it| PlaySet::from(it)));
        }
        programs[seat].waits_for_use = binder.uses_read;
        let [own, opposing] = binder.told_apart;
        let splits_a_rank = |set: &PlaySet| set.cards() != set.cards().whole_ranks();
        programs[!seat].opponent_reads_suits = opposing.iter().any(splits_a_rank);
        programs[seat].told_apart.extend(own);
        programs[!seat].told_apart.extend(opposing);
    }
    for seat in Seat::BOTH {
        programs[seat].put_in_order(seat);
        for rule in programs[seat].rules.clone() {
            note_reach(&mut programs, seat, &rule);
        }
    }
    programs
}

/// Notes which cards a rule can ever mark or attach.
fn note_reach(programs: &mut [Program; 2], seat: Seat, rule: &Rule) {
    for op in &rule.ops {
        let Op::Handle(Handling { verb, cards, .. }, _) = op else { continue };
        let combat_card =
            rule.combat_cards[cards.of as usize].filter(|_| cards.set.is_combat_card());
        let reach = if cards.set == Set::THIS {
            rule.cards
        } else {
            combat_card.unwrap_or(cards.set.reach()).cards()
        };
        let program = &mut programs[cards.of.seat(seat)];
        program.markable |= reach.when(*verb == Verb::Mark);
        program.attachable |= reach.when(*verb == Verb::Attach);
    }
}

impl Program {
    /// At one point innates fire first, but a block's own ability comes before any innate can move it.
    fn put_in_order(&mut self, seat: Seat) {
        let is_late = |rule: &Rule| rule.point == Point::Block && rule.source == Source::NoCard;
        self.rules.sort_by_key(|rule| (rule.point, rule.head as u8, is_late(rule)));
        for (index, rule) in (0..).zip(&self.rules) {
            let span = &mut self.spans[rule.point as usize][rule.head as usize];
            *span = if span.end == 0 { index } else { span.start }..index + 1;
            self.points |= 1 << rule.point as u32;
            if rule.head == Head::Play {
                self.play_rules[usize::from(rule.slot)] = Some(index);
            }
        }
        self.rows
            .iter_mut()
            .for_each(|it| it.rows.sort_by_key(|row| (row.modifier.change, row.owner != seat)));
        self.rows[Aspect::Speed as usize].gate |= Awake::of(seat, Reason::Slowed);
    }
}
