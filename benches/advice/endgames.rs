//! The sampled method, held against exact solutions.

use yomi_sim::engine::{Action, PositionFile, Prompt, Rules, Seat};
use yomi_sim::strategies::solve::{Algorithm, Endgame, GameState, History, Solver, Tree, Turn};
use yomi_sim::{Cell, Coach, Lineup};

/// Side A's hand is in full view in each, so one mix is all of its first move.
const ENDGAMES: [&str; 10] = [
    include_str!("../../experiments/positions/wake-up.toml"),
    include_str!("../../experiments/positions/joker-bluff.toml"),
    "round = 22\ndrawn = true
     a = { character = 'rook', life = 8, hand = '5 9 K', known = '5 9 K', deck = '2 3' }
     b = { character = 'setsuki', life = 9, hand = '3 7 Q', known = '3 7 Q', deck = '4' }",
    "round = 23\ndrawn = true
     a = { character = 'degrey', life = 6, hand = '2 7 Q', known = '2 7 Q', deck = '9' }
     b = { character = 'valerie', life = 7, hand_size = 2, deck = '3 8 9 J' }",
    "round = 21\ndrawn = true
     a = { character = 'geiger', life = 11, hand = '3 9 J', known = '3 9 J', deck = '5 6' }
     b = { character = 'midori', life = 5, hand_size = 2, known = '8', deck = '4 5 Q' }",
    "round = 22\ndrawn = true
     a = { character = 'lum', life = 9, hand = '3 8 Q', known = '3 8 Q', deck = '5' }
     b = { character = 'troq', life = 10, hand_size = 2, deck = '2 6 9 J' }",
    "round = 20\ndrawn = true
     a = { character = 'zane', life = 8, hand = '2 7 9', known = '2 7 9', deck = '8 9' }
     b = { character = 'gloria', life = 5, hand = '3 8 Q', known = '3 8 Q', deck = '5' }",
    "round = 24\ndrawn = true
     a = { character = 'onimaru', life = 7, hand = '3 6 9', known = '3 6 9', deck = '2' }
     b = { character = 'argagarg', life = 6, hand_size = 2, deck = '2 5 8 J' }",
    "round = 21\ndrawn = true
     a = { character = 'menelker', life = 10, hand = '3 8 J', known = '3 8 J', deck = '5 6' }
     b = { character = 'vendetta', life = 12, hand_size = 2, known = '9', deck = '2 6 Q' }",
    "round = 23\ndrawn = true
     a = { character = 'bbb', life = 6, hand = '2 5 9', known = '2 5 9', deck = '3' }
     b = { character = 'jaina', life = 7, hand_size = 2, deck = '3 6 8 Joker' }",
];

/// An endgame in which side A's first combat card follows a mix, if one is given.
#[derive(Clone)]
struct Committed<'m>(Endgame<'m>, Option<&'m [(Action, f64)]>);

impl Committed<'_> {
    fn is_due(&self) -> bool {
        self.0.view().is_some_and(|it| it.seat() == Seat::A && it.prompt() == Prompt::CombatCard)
    }
}

impl GameState for Committed<'_> {
    type Information = History;

    fn turn(&self) -> Turn {
        match self.1.filter(|_| self.is_due()) {
            Some(mix) => Turn::Chance(self.0.in_order(mix)),
            None => self.0.turn(),
        }
    }

    fn after(&self, branch: usize) -> Self {
        Committed(self.0.after(branch), self.1.filter(|_| !self.is_due()))
    }

    fn information(&self) -> History {
        self.0.information()
    }
}

/// Side A's win rate when both sides play the game perfectly.
fn win_rate(game: Committed) -> f64 {
    let tree = Tree::new(game).unwrap();
    let mut solver = Solver::new(&tree, Algorithm::CfrPlus, 0);
    while solver.average().evaluate().exploitability() > 1e-3 {
        (0..100).for_each(|_| solver.iterate());
    }
    (1.0 + solver.average().evaluate().value()) / 2.0
}

pub(crate) fn endgames() {
    let losses = ENDGAMES.map(|text| {
        let file = PositionFile::from_toml(text, "endgame.toml").unwrap();
        let lineup = Lineup::of_position(&file, &[], &[]).unwrap();
        let coach = Coach::new("solver".parse().unwrap(), 1).unwrap().always_sampling();
        let advice = coach.advise(&file, &lineup.pairings()[0], Rules::STANDARD, Seat::A).unwrap();
        let option = |row: &Vec<Cell>| match row[..3] {
            [Cell::Integer(action), _, Cell::Real(share)] => {
                (Action::from_index(action as usize).unwrap(), share)
            }
            _ => panic!("{row:?}"),
        };
        let mix = Vec::from_iter(advice.table().rows().iter().map(option));
        let matchup = &lineup.matchups(Rules::STANDARD)[0];
        let endgame = Endgame::new(matchup, &file.position(matchup).unwrap()).unwrap();
        let [best, advised] =
            [None, Some(&mix[..])].map(|it| win_rate(Committed(endgame.clone(), it)));
        println!("{best:.3} with perfect play, and {advised:.3} after the advised mix");
        best - advised
    });
    println!(
        "It loses {:.1} points on average",
        100.0 * losses.iter().sum::<f64>() / losses.len() as f64
    );
}
