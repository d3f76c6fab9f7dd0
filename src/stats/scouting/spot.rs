//! The circumstances by which a player's habits are told apart.

use yomi_engine::{CardSet, Game, Kind, Play, Player, Seat, Zone};

use crate::stats::Situation;

/// One circumstance of one player. Several hold at any moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Spot {
    Anywhere,
    Situation(Situation),
    /// The hand has so many cards, from the first number to the second.
    Hand(u8, u8),
    /// Whether the player's life is [low](Spot::LOW_LIFE), and whether the opponent's is.
    Life(bool, bool),
    /// The kind of the player's combat card in the last round.
    After(Kind),
    /// The opponent knows of two Aces or more in the hand.
    AcesShown,
    /// Whether a Joker is in the discard pile.
    JokerGone(bool),
    /// The hand has so many Aces, where 3 stands for more too. Only the player knows this.
    Aces(u8),
    /// The kind of the player's combat card in this round, and that of the opponent's.
    Playing(Kind),
    Facing(Kind),
    /// Whether the player has won this round's combat, if anyone has.
    Won(bool),
}

impl Spot {
    /// One good combo can take this much.
    pub(crate) const LOW_LIFE: u16 = 20;
    pub(crate) const HANDS: [Spot; 4] =
        [Spot::Hand(0, 4), Spot::Hand(5, 7), Spot::Hand(8, 9), Spot::Hand(10, u8::MAX)];
    pub(crate) const LIVES: [Spot; 4] = [
        Spot::Life(false, false),
        Spot::Life(true, false),
        Spot::Life(false, true),
        Spot::Life(true, true),
    ];

    pub(crate) fn situations() -> impl Iterator<Item = Spot> + Clone {
        Situation::ALL.into_iter().map(Spot::Situation)
    }

    /// Those that the opponent can see before the combat cards are chosen.
    pub(crate) fn readable() -> impl Iterator<Item = Spot> + Clone {
        let others = Kind::MOVES.map(Spot::After).into_iter().chain([Spot::AcesShown]);
        Spot::situations().chain(Spot::HANDS).chain(Spot::LIVES).chain(others)
    }

    /// Every spot but [`Spot::Anywhere`].
    pub(crate) fn all() -> impl Iterator<Item = Spot> + Clone {
        let moves = Kind::MOVES.into_iter().flat_map(|it| [Spot::Playing(it), Spot::Facing(it)]);
        let flags = [false, true].into_iter().flat_map(|it| [Spot::JokerGone(it), Spot::Won(it)]);
        Spot::readable().chain((0..=3).map(Spot::Aces)).chain(moves).chain(flags)
    }

    /// Those that hold for `seat` at the open question of `game`.
    pub(super) fn of(game: &Game, seat: Seat) -> Vec<Spot> {
        let [me, foe] = [seat, !seat].map(|seat| game.player(seat));
        let kind = |player: Player, play: Play| player.character().printed(play).kind;
        let (size, hand) = (me.count(Zone::Hand) as u8, me.hand());
        let fits =
            |it: &Spot| matches!(*it, Spot::Hand(least, most) if (least..=most).contains(&size));
        let is_low = |player: Player| player.life() <= Spot::LOW_LIFE;
        let situation = Situation::of(game.round(), me.is_knocked_down(), foe.is_knocked_down());
        let spots = [
            Some(Spot::Anywhere),
            Some(Spot::Situation(situation)),
            Spot::HANDS.into_iter().find(fits),
            Some(Spot::Life(is_low(me), is_low(foe))),
            me.last_reveal().map(|play| Spot::After(kind(me, play))),
            ((me.exposed() & CardSet::ACES).len() >= 2).then_some(Spot::AcesShown),
            Some(Spot::JokerGone(me.cards(Zone::Discard).meets(CardSet::JOKERS))),
            Some(Spot::Aces((hand & CardSet::ACES).len().min(3) as u8)),
            me.combat_card().map(|play| Spot::Playing(kind(me, play))),
            foe.combat_card().map(|play| Spot::Facing(kind(foe, play))),
            game.view().and_then(|it| it.combat_winner()).map(|winner| Spot::Won(winner == seat)),
        ];
        spots.into_iter().flatten().collect()
    }
}
