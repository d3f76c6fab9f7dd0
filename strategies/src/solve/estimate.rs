//! The size of a tree, without building it.

use yomi_trials::Stream;

use super::GameState;
use super::sampled::unit;

/// How many states of each depth are followed.
const PROBES: usize = 1000;
/// Counting stops here, so that a whole match of Yomi is refused as quickly as an endgame.
pub(super) const CEILING: f64 = 1e30;

/// Knuth's estimate of the number of nodes, with the probes moving down together (stochastic
/// enumeration). A probe that ends hands its place to a branch of another, so the few long lines
/// that hold most of a tree are not missed. It is exact if no depth is wider than [`PROBES`].
pub(super) fn count_nodes<S: GameState>(root: &S) -> f64 {
    let mut stream = Stream::new(0);
    let (mut level, mut width, mut nodes) = (vec![root.clone()], 1.0, 1.0);
    while !level.is_empty() && nodes < CEILING {
        let branches = level.iter().map(|state| (state, state.turn().branches()));
        let mut edges: Vec<(&S, usize)> = branches
            .flat_map(|(state, count)| (0..count).map(move |branch| (state, branch)))
            .collect();
        width *= edges.len() as f64 / level.len() as f64;
        nodes += width;
        if edges.len() > PROBES {
            // One from each stretch spreads the probes better than a free choice does.
            let stretch = edges.len() as f64 / PROBES as f64;
            let place = |probe| ((probe as f64 + unit(&mut stream)) * stretch) as usize;
            edges = (0..PROBES).map(place).map(|at| edges[at.min(edges.len() - 1)]).collect();
        }
        level = edges.into_iter().map(|(state, branch)| state.after(branch)).collect();
    }
    nodes
}
