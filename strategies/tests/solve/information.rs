//! An information set of an endgame holds all that its player saw and did, and nothing hidden.

use std::collections::{HashMap, HashSet};

use yomi_engine::{Card, CardSet, Character, Game, Matchup, Position, Prompt, Rules, Seat};
use yomi_strategies::solve::{Endgame, GameState, History, SolveError, Tree, Turn};
use yomi_strategies::{Luck, Stream};
use yomi_trials::Stop;

use crate::setting;

/// A player's earlier decisions, each as its information set's number and the action taken.
type Past = Vec<(usize, usize)>;

#[derive(Default)]
struct Census<'m> {
    /// It is indexed by seat. Two views are the same if one stream samples the same match from
    /// both.
    sets: [HashMap<History, (usize, Game<'m>, Past)>; 2],
    prompts: HashSet<Prompt>,
    comparisons: usize,
}

impl<'m> Census<'m> {
    /// Checks every information set of a game of at most `limit` nodes.
    fn of(matchup: &'m Matchup, position: &Position, limit: u32) -> Result<Self, SolveError> {
        let (root, mut census) = (Endgame::new(matchup, position).unwrap(), Census::default());
        let tree = Tree::within(root.clone(), limit, &Stop::default())?;
        println!("{}", position.to_toml(matchup));
        census.walk(&root, &Default::default());
        assert_eq!(
            tree.information_set_count(),
            census.sets.iter().map(HashMap::len).sum::<usize>()
        );
        Ok(census)
    }

    fn walk(&mut self, state: &Endgame<'m>, pasts: &[Past; 2]) {
        let Some(view) = state.view() else {
            return (0..state.turn().branches()).for_each(|it| self.walk(&state.after(it), pasts));
        };
        let (seat, world) = (view.seat(), view.sample(&mut Luck::from_stream(&mut Stream::new(1))));
        let fresh = self.sets[seat].len();
        let entry = self.sets[seat].entry(state.information());
        let (set, first, past) = &*entry.or_insert_with(|| (fresh, world, pasts[seat].clone()));
        assert_eq!(first.view().unwrap().legal(), view.legal());
        assert_eq!(*first, world, "after {:#?}", state.information());
        assert_eq!(*past, pasts[seat]);
        self.prompts.insert(view.prompt());
        self.comparisons += usize::from(*set != fresh);
        let set = *set;
        for action in 0..state.turn().branches() {
            let mut pasts = pasts.clone();
            pasts[seat].push((set, action));
            self.walk(&state.after(action), &pasts);
        }
    }
}

/// A card in each hand, one more dealt, and two or three left to draw.
fn small_position(matchup: &Matchup, stream: &mut Stream) -> Position {
    let mut position = Position::default();
    position.round = 2;
    for side in &mut position.sides {
        let mut cards: Vec<Card> = matchup.rules().deck().iter().collect();
        let deck = 3 + stream.below(2);
        let mut take = || cards.remove(stream.below(cards.len() as u32) as usize);
        side.hand = CardSet::from(take());
        (0..deck).for_each(|_| _ = take());
        side.life = Some(1 + stream.below(12) as u16);
        (side.hand_size, side.known, side.discard) =
            (Some(1 + stream.below(2) as u8), side.hand, cards);
    }
    position
}

#[test]
fn the_states_of_an_information_set_share_their_view_their_actions_and_their_past() {
    let (mut stream, mut prompts, mut comparisons) = (Stream::new(1), HashSet::new(), 0);
    for round in 0..10 {
        for (index, id) in Character::BUILTIN_IDS.iter().enumerate() {
            let ids = [id, Character::BUILTIN_IDS[(index + round) % 20]];
            let [a, b] = ids.map(|id| Character::builtin(id).unwrap());
            let matchup = Matchup::new(a, b, [Rules::STANDARD, Rules::BEGINNER][round % 5 / 4]);
            let position = small_position(&matchup, &mut stream);
            let Ok(census) = Census::of(&matchup, &position, 30_000) else { continue };
            prompts.extend(census.prompts);
            comparisons += census.comparisons;
        }
    }
    assert!(comparisons > 50_000 && prompts.len() >= 20, "{comparisons} over {prompts:?}");
}

#[test]
fn so_do_they_where_the_view_shows_what_no_event_tells() {
    for (own, opponent, prompt) in [
        ("commanded = true", "'persephone', hand = '3d', deck = '4d 6d'", Prompt::CombatCard),
        ("", "'quince', two_cards = true, hand = '3d 5d', deck = '4d 6d'", Prompt::KeepCard),
        ("", "'lum', hand = '3d 4d 10d', deck = '5d 8d 9d'", Prompt::DiscardOrder),
        ("", "'geiger', hand = '8d', deck = '2d 3d 5d'", Prompt::Keep),
    ] {
        let (matchup, position) = setting(&format!(
            "round = 2
             b = {{ life = 2, character = {opponent} }}
             [a]
             character = 'grave'
             life = 8
             hand = '8c'
             deck = '5c 6c 9c'
             {own}"
        ));
        let census = Census::of(&matchup, &position, 300_000).expect(opponent);
        assert!(census.prompts.contains(&prompt), "{opponent}: {:?}", census.prompts);
    }
}

/// What the player to act knows after these answers. Chance gives its first outcome.
fn knowledge(position: &str, answers: &[&str], next: (Seat, Prompt)) -> History {
    let (matchup, position) = setting(position);
    let (mut state, mut answers) = (Endgame::new(&matchup, &position).unwrap(), answers.iter());
    loop {
        while let Turn::Chance(_) = state.turn() {
            state = state.after(0);
        }
        let view = state.view().unwrap();
        let Some(answer) = answers.next() else {
            assert_eq!((view.seat(), view.prompt()), next);
            return state.information();
        };
        let words: Vec<String> = state.actions().map(|action| view.describe(action)).collect();
        let action = words.iter().position(|words| words == answer);
        state = state.after(action.unwrap_or_else(|| panic!("no {answer} in {words:?}")));
    }
}

/// Grave holds a chain, and B draws `top` in round 2.
fn grave_against(character: &str, hand: &str, top: &str) -> String {
    format!(
        "round = 2
         a = {{ character = 'grave', hand = '2c 3c 4c' }}
         b = {{ character = '{character}', hand = '{hand}', top = '{top}' }}"
    )
}

#[test]
fn the_opponents_draw_is_hidden_and_so_is_declining_an_ability() {
    let next = (Seat::A, Prompt::CombatCard);
    let declined = knowledge(&grave_against("jaina", "4d", "7c"), &["pass"], next);
    assert_eq!(declined, knowledge(&grave_against("jaina", "4d", "8c"), &[], next));
}

#[test]
fn a_combat_card_is_hidden_until_both_are_chosen() {
    let position = grave_against("jaina", "8c", "9c");
    let choosing = |card| knowledge(&position, &[card], (Seat::B, Prompt::CombatCard));
    assert_eq!(choosing("attack 2c"), choosing("dodge 3c"));
    let hit = |card| knowledge(&position, &[card, "throw 8c"], (Seat::B, Prompt::FaceDown));
    assert_ne!(hit("attack 2c"), hit("attack 3c"));
}

#[test]
fn a_face_down_card_is_seen_but_not_which_it_is() {
    let position = grave_against("jaina", "8c Joker", "2d");
    let [joker, bluff, none] = ["Joker", "2d", "pass"].map(|card| {
        knowledge(&position, &["attack 2c", "throw 8c", card], (Seat::A, Prompt::AddMove))
    });
    assert_eq!(joker, bluff);
    assert_ne!(joker, none);
}

#[test]
fn the_opponent_sees_which_cards_are_stacked_but_not_their_order() {
    let position = "a = { character = 'grave', hand = '2c 3c', top = '4c' }
                    b = { character = 'setsuki', hand = '5c 7c', discard = '2d 3d 4d' }";
    let stack = |[first, second]: [&str; 2]| {
        let answers = ["dodge 2c", "dodge 5c", "Bag of Tricks 7c", first, second, "pass"];
        knowledge(position, &answers, (Seat::A, Prompt::CombatCard))
    };
    assert_eq!(stack(["2d", "3d"]), stack(["3d", "2d"]));
    assert_ne!(stack(["2d", "3d"]), stack(["2d", "4d"]));
}
