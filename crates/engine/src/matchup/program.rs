//! A character's abilities, compiled for one matchup: timed rules as short lists of ops, and
//! modifiers as rows. When each can apply is worked out here, from its own words.

use super::bind::Binder;
use super::{Amount, Check, Each, Price, Transfer};
use crate::cards::{CardSet, PlaySet, Seat};
use crate::character::Character;
use crate::model::{Ability, Action, Choice};
use crate::script::*;
use crate::state::{Awake, Reason, RuleSet};

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// The rules are sorted by point, compulsory before optional, and then in the order in which
    /// they fire.
    pub(crate) rules: Vec<Rule>,
    /// It is indexed by point and head.
    sorted: [[RuleSet; 3]; Point::COUNT],
    /// A bit for each point that has a rule.
    pub(super) points: u32,
    /// Indexed by rank, it holds the place of the rule that plays the card from the hand, or one
    /// past the end.
    pub(crate) play_rules: [u8; 16],
    /// It is indexed by [`Aspect`].
    pub(super) rows: [Rows; Aspect::COUNT],
    /// Indexed by point, it holds the moves that its rules can fire for.
    pub(crate) moves_at: [PlaySet; Point::COUNT],
    /// Indexed by slot, it holds the abilities whose mere use is a reason for some rule.
    pub(crate) waits_for_use: u16,
    /// It is indexed by slot.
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
    /// Its owner.
    pub(crate) seat: Seat,
    /// Its place among the owner's rules.
    pub(crate) place: u8,
    pub(crate) ability: Ability,
    pub(crate) slot: u8,
    /// The four cards that the ability is printed on, if it is on a card.
    pub(crate) cards: CardSet,
    pub(crate) head: Head,
    pub(crate) point: Point,
    pub(crate) source: Source,
    /// Indexed by seat, it holds what the combat cards have to be.
    pub(super) combat_cards: [PlaySet; 2],
    /// The moves that it can fire for.
    pub(crate) moves: PlaySet,
    /// All else that has to hold, and that it can be paid for.
    pub(crate) checks: Vec<Check>,
    pub(crate) price: Option<Price>,
    pub(crate) each: Option<Each>,
    /// Whether it is optional and starts with the pick of one card. Outside a window, to pass
    /// declines the rule.
    pub(crate) opens_with_pick: bool,
    /// Whether it fires only once a round.
    pub(crate) is_once: bool,
    /// Whether an overturned block's owner can be denied it.
    pub(crate) can_be_silenced: bool,
    /// Whether it is announced, and so waits for any Reaction.
    pub(crate) is_announced: bool,
    pub(crate) report: Report,
    pub(crate) is_native: bool,
    pub(crate) ops: Vec<Op>,
    pub(crate) terms: Vec<Term>,
    /// What has to have happened this round for it to apply.
    pub(super) reason: Reason,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Op {
    /// Goes to another op, unless all the checks pass.
    Unless(u8, Vec<Check>),
    Jump(u8),
    Choose(Seat, Vec<Branch>),
    Draw(Seat, Amount),
    DrawBottom(Seat),
    NameKind,
    /// Any other deed.
    Deed(Seat, Deed, Amount),
    /// Moves all the cards, or one at random.
    Move(Transfer),
    Pick(Transfer),
    Stack(Transfer),
    Look {
        count: Amount,
        keep: Amount,
    },
    End {
        slot: u8,
        is_next: bool,
    },
    Counter,
    CounterUnlessPaid(Amount),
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
    /// The moves that any of them can change.
    pub(crate) reach: PlaySet,
    pub(crate) rows: Vec<ModifierRow>,
}

#[derive(Clone, Debug)]
pub(crate) struct ModifierRow {
    pub(crate) owner: Seat,
    pub(crate) slot: u8,
    pub(super) reason: Reason,
    pub(crate) gate: Awake,
    /// Its conditions are among the checks.
    pub(crate) modifier: Modifier,
    pub(crate) checks: Vec<Check>,
    /// Whether a hit uses it up.
    pub(crate) is_spent_by_hits: bool,
    /// What the owner's combat card has to be.
    pub(crate) combat_card: PlaySet,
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
    /// It stands for a rule that has yet to be chosen.
    pub(crate) const BLANK: Rule = Rule {
        seat: Seat::A,
        place: 0,
        ability: Ability::ALL[0],
        slot: 0,
        cards: CardSet::EMPTY,
        head: Head::On,
        point: Point::Start,
        source: Source::NoCard,
        combat_cards: [PlaySet::EMPTY; 2],
        moves: PlaySet::EMPTY,
        checks: Vec::new(),
        price: None,
        each: None,
        opens_with_pick: false,
        is_once: false,
        can_be_silenced: false,
        is_announced: false,
        report: Report::Never,
        is_native: false,
        ops: Vec::new(),
        terms: Vec::new(),
        reason: Reason::Always,
    };

    #[inline(always)]
    pub(crate) fn bit(&self) -> RuleSet {
        1 << self.place
    }

    pub(super) fn reads_combat_cards(&self) -> bool {
        self.combat_cards != [PlaySet::ANYTHING; 2]
    }

    pub(super) fn is_unconditional(&self) -> bool {
        self.checks.is_empty() && !self.reads_combat_cards()
    }

    #[inline(always)]
    pub(crate) fn pick_at(&self, place: u8) -> &Transfer {
        let Op::Pick(transfer) = &self.ops[usize::from(place)] else { unreachable!("no pick") };
        transfer
    }

    /// The option that `action` takes at the choice in `place`.
    pub(crate) fn branch(&self, place: u8, action: Action) -> Option<&Branch> {
        let Op::Choose(_, branches) = self.ops.get(usize::from(place))? else { return None };
        branches.iter().find(|it| Action::choice(it.choice) == action)
    }
}

impl Program {
    #[inline(always)]
    pub(crate) fn rules_at(&self, point: Point, head: Head) -> RuleSet {
        self.sorted[point as usize][head as usize]
    }
}

/// Both characters' programs, by seat.
pub(super) fn compile(characters: &[Character; 2]) -> [Program; 2] {
    let mut programs = Seat::BOTH.map(|_| Program {
        rules: Vec::new(),
        sorted: Default::default(),
        points: 0,
        play_rules: [u8::MAX; 16],
        rows: Default::default(),
        moves_at: Default::default(),
        waits_for_use: 0,
        terms: Vec::new(),
        told_apart: Vec::new(),
        opponent_reads_suits: false,
        markable: CardSet::EMPTY,
        attachable: CardSet::EMPTY,
    });
    for seat in Seat::BOTH {
        let mut binder = Binder::new(seat, [&characters[seat], &characters[!seat]]);
        for (slot, held) in (0..).zip(&characters[seat].abilities) {
            binder.slot = slot;
            let script = &held.definition.script;
            programs[seat].terms.push(rule_terms(script, None, &characters[seat].wording(held)));
            programs[seat].rules.extend(script.triggers.iter().map(|it| binder.rule(it)));
            for modifier in &script.modifiers {
                let (row, subject) = (binder.row(modifier), modifier.moves.of.seat(seat));
                let rows = &mut programs[subject].rows[modifier.aspect as usize];
                rows.reach |= row.modifier.moves.set.reach();
                rows.rows.push(row);
            }
            let native = held.definition.native;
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
            note_reach(&mut programs, &rule);
        }
    }
    programs
}

/// Notes which cards a rule can ever mark or attach.
fn note_reach(programs: &mut [Program; 2], rule: &Rule) {
    for op in &rule.ops {
        let (Op::Move(transfer) | Op::Pick(transfer)) = op else { continue };
        let Handling { verb, cards, .. } = &transfer.handling;
        let reach = if cards.set == Set::THIS {
            rule.cards
        } else if cards.set.is_combat_card() {
            rule.combat_cards[transfer.seat].cards() & CardSet::ALL
        } else {
            cards.set.reach().cards()
        };
        let program = &mut programs[transfer.seat];
        program.markable |= reach.when(*verb == Verb::Mark);
        program.attachable |= reach.when(*verb == Verb::Attach);
    }
}

impl Program {
    /// At one point innates fire first, but a block's own ability comes before any innate can move it.
    fn put_in_order(&mut self, seat: Seat) {
        let is_late = |rule: &Rule| rule.point == Point::Block && rule.source == Source::NoCard;
        self.rules.sort_by_key(|rule| (rule.point, rule.head as u8, is_late(rule)));
        for (index, rule) in (0..).zip(&mut self.rules) {
            rule.place = index;
            self.moves_at[rule.point as usize] |= rule.moves;
            self.sorted[rule.point as usize][rule.head as usize] |= rule.bit();
            self.points |= 1 << rule.point as u32;
            if let Some(card) = rule.cards.first().filter(|_| rule.head == Head::Play) {
                self.play_rules[card.rank().index()] = index;
            }
        }
        self.rows
            .iter_mut()
            .for_each(|it| it.rows.sort_by_key(|row| (row.modifier.change, row.owner != seat)));
    }
}
