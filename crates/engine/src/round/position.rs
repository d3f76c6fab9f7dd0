//! Between a [`Position`] and a match that stands at the start of a round.

use super::Game;
use crate::cards::{Card, Seat};
use crate::matchup::{CompiledCharacter, Matchup, PositionError};
use crate::model::{Ability, Position, SidePosition, Zone};
use crate::state::{Carried, Side};

impl Position {
    /// The position of a match that is at the start of a round.
    pub(crate) fn of(game: &Game) -> Position {
        let sides =
            Seat::BOTH.map(|seat| SidePosition::of(&game.state.sides[seat], game.compiled(seat)));
        let (ranged, drawn) = (game.state.ranged, game.state.combat.is_drawn);
        Position { round: game.round(), ranged, drawn, sides }
    }

    /// The match at this position, with the open part of each hand still to deal.
    pub(crate) fn set_up<'m>(&self, matchup: &'m Matchup) -> Result<Game<'m>, PositionError> {
        self.check(matchup)?;
        let mut game = Game::undealt(matchup);
        (game.state.round, game.state.ranged) = (self.round, self.ranged);
        game.state.combat.is_drawn = self.drawn;
        for seat in Seat::BOTH {
            self.sides[seat].set_up(&mut game.state.sides[seat], &matchup.compiled[seat]);
        }
        game.take_up_what_lasts();
        Ok(game)
    }

    pub(crate) fn cards_to_deal(&self) -> [u8; 2] {
        self.sides
            .each_ref()
            .map(|side| side.hand_size.map_or(0, |size| size.saturating_sub(side.hand.len() as u8)))
    }
}

impl SidePosition {
    fn of(side: &Side, compiled: &CompiledCharacter) -> SidePosition {
        let in_force = |ability| {
            compiled.slot(ability).is_some_and(|slot| side.now.carried.in_force >> slot & 1 == 1)
        };
        let written = compiled
            .character
            .abilities
            .iter()
            .filter(|it| it.ability.is_written() && in_force(it.ability));
        let (cards, carried) = (&side.cards, side.now.carried);
        let hidden = cards[Zone::Hand] | cards.top | cards.bottom;
        let mut top: Vec<Card> = cards.layers(cards.top).flatten().collect();
        top.reverse();
        SidePosition {
            life: Some(side.life),
            knocked_down: side.down,
            hand: cards[Zone::Hand],
            hand_size: None,
            known: cards.known & hidden,
            glimpsed: (cards.packet & hidden) - cards.known,
            marked: cards.marked.first(),
            discard: cards.layers(cards[Zone::Discard]).flatten().collect(),
            top,
            bottom: cards.layers(cards.bottom).collect(),
            ongoing: cards[Zone::Ongoing],
            attached: cards[Zone::Attached],
            banished: cards[Zone::Banished],
            row: cards[Zone::Row],
            last_reveal: side.last_reveal.get(),
            slowed: carried.slowed,
            entangled_opponent: in_force(Ability::EntanglingVines),
            two_cards: in_force(Ability::PatriotMirror),
            commanded: carried.commanded,
            leapt: carried.leapt,
            floored_opponent: carried.floored_foe,
            in_force: written.map(|it| it.definition.id.clone()).collect(),
        }
    }

    fn set_up(&self, side: &mut Side, compiled: &CompiledCharacter) {
        let printed = [
            (self.entangled_opponent, Ability::EntanglingVines),
            (self.two_cards, Ability::PatriotMirror),
        ];
        let printed = printed
            .into_iter()
            .filter_map(|(is_set, ability)| compiled.slot(ability).filter(|_| is_set));
        let written = self.in_force.iter().filter_map(|id| compiled.character.slot_called(id));
        side.life = self.life.unwrap_or(side.life);
        (side.down, side.last_reveal) = (self.knocked_down, self.last_reveal.into());
        side.now.carried = Carried {
            slowed: self.slowed,
            in_force: printed.map(usize::from).chain(written).fold(0, |all, slot| all | 1 << slot),
            commanded: self.commanded,
            leapt: self.leapt,
            floored_foe: self.floored_opponent,
        };
        let cards = &mut side.cards;
        for (set, zone) in [
            (self.hand, Zone::Hand),
            (self.discard.iter().copied().collect(), Zone::Discard),
            (self.ongoing, Zone::Ongoing),
            (self.attached, Zone::Attached),
            (self.banished, Zone::Banished),
            (self.row, Zone::Row),
        ] {
            cards.relocate(set, Zone::Deck, zone);
        }
        self.discard.iter().for_each(|&card| cards.raise_in_pile(card));
        for (place, &card) in (1..).zip(self.top.iter().rev()) {
            cards.put_on_top(card.into(), place);
        }
        self.bottom.iter().for_each(|&layer| cards.put_under(layer));
        cards.marked = self.marked.into();
        (cards.known, cards.packet) = (self.known | self.marked, self.glimpsed);
    }
}
