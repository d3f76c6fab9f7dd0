//! The inputs that describe one player.

use yomi_engine::internal::{CharacterExt, MatchupExt};
use yomi_engine::{
    Ability, Card, CardSet, Definition, Kind, Matchup, Player, Rank, Seat, Suit, Zone,
};

use super::words::{
    Counts, RANKS, Scale, describe_move, describe_written, face_at, face_index, rank_at, suit_word,
};
use crate::nn::{Block, Inputs, Layout, Slot, Terms};

const LIFE: Scale = Scale {
    name: "life",
    knots: &[0, 3, 6, 10, 14, 19, 25, 32, 40, 50, 62, 78, 100, 250],
    middle: 50.0,
};
const HAND_SIZE: Scale =
    Scale { name: "hand_size", knots: &[0, 1, 2, 3, 4, 5, 7, 9, 11, 12, 16], middle: 7.0 };
const DECK_SIZE: Scale =
    Scale { name: "deck_size", knots: &[0, 1, 2, 4, 7, 12, 20, 32, 54], middle: 30.0 };

/// How much of a player a network is shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Detail {
    /// Whether the observer sees the whole hand.
    pub(super) hand: bool,
    /// Whether the cards that the other side knows to be in the hand are shown.
    pub(super) exposed: bool,
    /// The lowest rank whose discards are counted.
    pub(super) discards: Rank,
    /// Whether the last round's combat card is shown.
    pub(super) last_reveal: bool,
}

#[derive(Clone, Debug)]
pub(super) struct SideInputs {
    life: Block,
    hand_size: Block,
    deck_size: Block,
    hand: HandInputs,
    exposed: Counts,
    /// It is indexed by whether a red and a black block are known to be held, if colours matter.
    exposed_blocks: Option<Block>,
    discards: Counts,
    last_reveal: Block,
    down: Slot,
    slowed: Slot,
    attached: Block,
    marked: Block,
    /// Cards soon to be drawn: on top of the deck, or in a face-up row.
    coming: Block,
    in_force: Vec<(Ability, Block)>,
    named: Option<Block>,
}

#[derive(Clone, Debug, Default)]
struct HandInputs {
    ranks: Counts,
    /// For each kind of move: the cards that have it, and how many are held.
    kinds: [(CardSet, Block); 4],
    /// The cards of each suit and the block that counts them, if suits matter.
    suits: Option<[(CardSet, Block); 4]>,
}

impl SideInputs {
    pub(super) fn new(
        layout: &mut Layout,
        prefix: &str,
        matchup: &Matchup,
        seat: Seat,
        detail: Detail,
    ) -> SideInputs {
        let character = matchup.character(seat);
        let id = character.id();
        let by_rank = |layout: &mut Layout, name: &str| {
            layout.block(prefix, RANKS, |terms, rank| {
                terms.both(name, id, 1.0);
                terms.both(format_args!("{name}.{}", rank_at(rank).symbol()), id, 1.0);
            })
        };
        let counted = |terms: &mut Terms, name: &str, index: usize| {
            terms.both(name, id, 1.0);
            terms.both(format_args!("{name}.x{}", index + 1), id, 1.0);
        };
        let in_force = |layout: &mut Layout, ability: Ability| {
            layout.block(prefix, 2, |terms, index| {
                counted(terms, character.id_of(ability), index);
                describe_written(terms, "in_force", character, ability, 1.0);
            })
        };
        let names_kinds = character.names_kinds();
        let abilities = character.abilities().map(|(ability, _)| ability);
        SideInputs {
            life: LIFE.lay_out(layout, prefix, id, character.life()),
            hand_size: HAND_SIZE.lay_out(layout, prefix, id, u16::MAX),
            deck_size: DECK_SIZE.lay_out(layout, prefix, id, u16::MAX),
            hand: match detail.hand {
                true => HandInputs::new(layout, prefix, matchup, seat),
                false => HandInputs::default(),
            },
            exposed: match detail.exposed {
                true => Counts::new(layout, prefix, "exposed", character, Rank::Two, 1.0),
                false => Counts::default(),
            },
            exposed_blocks: matchup.opponent_reads_suits(seat).then(|| {
                layout.block(prefix, 4, |terms, colours| {
                    terms.shared(format_args!("exposed.block_colours{colours}"), 2.0)
                })
            }),
            discards: Counts::new(layout, prefix, "discard", character, detail.discards, 0.4),
            last_reveal: layout.block(
                prefix,
                2 * RANKS * usize::from(detail.last_reveal),
                |terms, index| {
                    describe_move(terms, "last", character, face_at(index));
                },
            ),
            down: layout.slot(prefix, |terms| terms.both("down", id, 2.0)),
            slowed: layout.slot(prefix, |terms| terms.both("slowed", id, 2.0)),
            attached: layout.block(prefix, 4, |terms, index| counted(terms, "attached", index)),
            marked: by_rank(layout, "marked"),
            coming: by_rank(layout, "coming"),
            in_force: (abilities
                .filter(|&it| character.definition(it).is_some_and(Definition::lasts)))
            .map(|ability| (ability, in_force(layout, ability)))
            .collect(),
            named: names_kinds.then(|| {
                layout.block(prefix, 4, |terms, kind| {
                    terms.both(format_args!("named.{}", Kind::MOVES[kind].name()), id, 2.0);
                })
            }),
        }
    }

    /// `detail` is the one that it was laid out for: as a constant, it leaves straight code.
    #[inline(always)]
    pub(super) fn push(&self, player: Player, detail: Detail, inputs: &mut impl Inputs) {
        inputs.push(self.life.at(player.life()));
        inputs.push(self.hand_size.at(player.count(Zone::Hand)));
        inputs.push(self.deck_size.at(player.count(Zone::Deck)));
        inputs.push_if(player.is_knocked_down(), self.down);
        if detail.hand {
            self.hand.push(player.hand(), inputs);
        }
        if detail.exposed {
            self.exposed.push(player.exposed(), Rank::Two, inputs);
            if let Some(block) = self.exposed_blocks {
                let blocks = player.moves().of_kind(Kind::Block).cards() & player.exposed();
                let [red, black] =
                    [CardSet::RED, CardSet::BLACK].map(|it| usize::from(blocks.meets(it)));
                inputs.push(block.inside(2 * red + black));
            }
        }
        self.discards.push(player.cards(Zone::Discard), detail.discards, inputs);
        if let Some(play) = player.last_reveal().filter(|_| detail.last_reveal) {
            inputs.push(self.last_reveal.inside(face_index(play)));
        }
        if player.slowed() > 0 {
            inputs.push(self.slowed);
        }
        if !player.cards(Zone::Attached).is_empty() {
            inputs.push(self.attached.at(player.count(Zone::Attached) - 1));
        }
        if let Some(card) = player.marked() {
            inputs.push(self.marked.inside(card.rank().index()));
        }
        for card in player.stacked() | player.cards(Zone::Row) {
            inputs.push(self.coming.inside(card.rank().index()));
        }
        for &(ability, block) in &self.in_force {
            let copies = player.in_force(ability);
            inputs.push_if(copies > 0, block.at(copies > 1));
        }
        if let Some(block) = self.named {
            for kind in Kind::MOVES {
                inputs.push_if(player.has_named(kind), block.inside(kind as usize));
            }
        }
    }
}

impl HandInputs {
    fn new(layout: &mut Layout, prefix: &str, matchup: &Matchup, seat: Seat) -> HandInputs {
        let character = matchup.character(seat);
        let has_face = |card: Card, kind| {
            let faces = yomi_engine::PlaySet::from(CardSet::from(card));
            faces.iter().any(|play| character.printed(play).kind == kind)
        };
        let ranks = Counts::new(layout, prefix, "hand", character, Rank::Two, 1.0);
        let mut total = |name: &str, cards: CardSet| {
            let block = layout.block(prefix, 5, |terms, count| {
                terms.both(format_args!("holds.{name}.x{count}"), character.id(), 1.0);
            });
            (cards, block)
        };
        let kinds = Kind::MOVES.map(|kind| {
            total(kind.name(), CardSet::ALL.iter().filter(|&card| has_face(card, kind)).collect())
        });
        let suits = character
            .counts_suits()
            .then(|| Suit::ALL.map(|suit| total(suit_word(suit), CardSet::of_suit(suit))));
        HandInputs { ranks, kinds, suits }
    }

    #[inline(always)]
    fn push(&self, hand: CardSet, inputs: &mut impl Inputs) {
        self.ranks.push(hand, Rank::Two, inputs);
        for (cards, block) in self.kinds {
            inputs.push(block.at((hand & cards).len()));
        }
        if let Some(suits) = &self.suits {
            for &(cards, block) in suits {
                inputs.push(block.at((hand & cards).len()));
            }
        }
    }
}
