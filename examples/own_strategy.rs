//! A strategy of your own, against `greedy`: `cargo run --release --example own_strategy`.

use yomi_sim::engine::{Action, Rules, View};
use yomi_sim::strategies::{Spec, Strategy, Stream};
use yomi_sim::trials::{Pool, Stop};
use yomi_sim::{Lineup, Plan, find_characters};

/// Plays the harder hitting of two random actions.
#[derive(Clone)]
struct Brawler;

impl Strategy for Brawler {
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        let moves = view.player(view.owner()).moves();
        let damage = |&action: &Action| match view.move_played_by(action) {
            Some(play) if !view.would_fizzle(action) => moves.damage(play),
            _ => 0,
        };
        let two = [(); 2].map(|()| view.legal().select(|count| stream.below(count)));
        two.into_iter().flatten().max_by_key(damage).unwrap_or(Action::PASS)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let lineup = Lineup::versus(&find_characters(&["grave"])?, &find_characters(&["jaina"])?, &[])?;
    let strategies = [Spec::new("brawler", Brawler)?, "greedy".parse()?];
    let plan = Plan::new(lineup, strategies, Rules::STANDARD, 100_000, 1)?;
    let results = yomi_sim::run(&plan, &Pool::new(None, Stop::default())?, None, |_| {})?;
    println!("{results}");
    Ok(())
}
