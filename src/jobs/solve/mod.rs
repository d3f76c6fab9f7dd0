//! Solving a small game: how long to go on, and what to report.

mod game;

pub(crate) use game::SmallGame;

use yomi_strategies::internal::Network;
use yomi_strategies::solve::{
    Algorithm, Endgame, GameState, Goofspiel, Kuhn, Leduc, MAX_NODES, Profile, SolveError, Solver,
    Tree,
};
use yomi_trials::{Pool, Stop};

use crate::base::{Error, MAX_MATCHES, grouped};
use crate::report::{Solution, Story};
use game::GameKind;

/// The iterations of a solve with no goal: over the whole tree, and sampled.
const DEFAULT_ITERATIONS: [u64; 2] = [1000, 1_000_000];
const DEFAULT_MATCHES: u64 = 1_000_000;
/// A target is given up after this many iterations, so that no solve runs for ever.
const MOST_ITERATIONS: u64 = 10_000_000;
/// Passes over the whole tree give a target up after this many iterations times nodes.
const MOST_WORK: u64 = 10_000_000_000;

/// How to solve a [`SmallGame`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub(crate) struct SolvePlan {
    /// How the policy is improved.
    pub algorithm: Algorithm,
    /// Only the sampled algorithms use the seed.
    pub seed: u64,
    /// Stop after this many iterations, but at least one. The default depends on the rest.
    pub iterations: Option<u64>,
    /// Stop at this exploitability.
    pub target: Option<f64>,
    /// How many decisions of each side of an endgame to tell, the likeliest ones.
    pub decisions: usize,
}

impl SolvePlan {
    /// A plan with no goal of its own, which tells no decisions.
    pub(crate) fn new(algorithm: Algorithm, seed: u64) -> SolvePlan {
        SolvePlan { algorithm, seed, iterations: None, target: None, decisions: 0 }
    }

    /// Solves `game` until a goal is met or `stop` is requested. `progress` hears the iterations
    /// and the exploitability each time that it is measured.
    ///
    /// # Errors
    /// If the game is too large, or `stop` came before its tree was built.
    pub(crate) fn solve(
        &self,
        game: &SmallGame,
        stop: &Stop,
        mut progress: impl FnMut(u64, f64),
    ) -> Result<Solution, Error> {
        let run = Run { plan: self, game, stop, progress: &mut progress };
        match &game.0 {
            GameKind::Kuhn => run.solve(Kuhn::default(), |_| None),
            GameKind::Leduc => run.solve(Leduc::default(), |_| None),
            GameKind::Goofspiel => run.solve(Goofspiel::default(), |_| None),
            GameKind::Endgame(it) => {
                let root = Endgame::new(&it.matchup, &it.position).map_err(Error::input)?;
                run.solve(root, |policy| Some(Story::new(&it.pairing, policy, self.decisions)))
            }
        }
    }

    /// Has the network of `cfr` learn `game` instead, for as many matches as there are iterations,
    /// and measures it exactly. The algorithm and the target play no part.
    ///
    /// # Errors
    /// As for [`SolvePlan::solve`], or if the game is neither Leduc nor an endgame.
    pub(crate) fn learn(
        &self,
        game: &SmallGame,
        pool: &Pool,
        mut progress: impl FnMut(u64, f64),
    ) -> Result<Solution, Error> {
        let run = Run { plan: self, game, stop: pool.stop(), progress: &mut progress };
        let matches = self.iterations.unwrap_or(DEFAULT_MATCHES).clamp(1, MAX_MATCHES);
        match &game.0 {
            GameKind::Leduc => run.learn(
                Leduc::default(),
                Network::leduc(matches, self.seed),
                matches,
                pool,
                |_| None,
            ),
            GameKind::Endgame(it) => {
                let root = Endgame::new(&it.matchup, &it.position).map_err(Error::input)?;
                let network = Network::endgame(&it.matchup, &it.position, matches, self.seed);
                run.learn(root, network.map_err(Error::input)?, matches, pool, |policy| {
                    Some(Story::new(&it.pairing, policy, self.decisions))
                })
            }
            _ => Err(Error::input(format!(
                "the network has no inputs for {game}; name leduc or a position file"
            ))),
        }
    }

    fn last_iteration(&self, nodes: usize) -> u64 {
        let is_sampled = self.algorithm.is_sampled();
        match (self.iterations, self.target) {
            (Some(iterations), _) => iterations,
            (None, None) => DEFAULT_ITERATIONS[usize::from(is_sampled)],
            (None, Some(_)) if is_sampled => MOST_ITERATIONS,
            (None, Some(_)) => MOST_ITERATIONS.min(MOST_WORK / nodes as u64),
        }
    }
}

struct Run<'a> {
    plan: &'a SolvePlan,
    game: &'a SmallGame,
    stop: &'a Stop,
    progress: &'a mut dyn FnMut(u64, f64),
}

impl Run<'_> {
    fn learn<S: GameState>(
        self,
        root: S,
        mut network: Network<S>,
        matches: u64,
        pool: &Pool,
        tell: impl FnOnce(&Profile<S>) -> Option<Story>,
    ) -> Result<Solution, Error> {
        let Run { plan, game, stop, progress } = self;
        let tree = Tree::within(root, MAX_NODES, stop).map_err(refusal)?;
        let mut rows = Vec::<(u64, _)>::new();
        loop {
            let so_far = rows.last().map_or(0, |row| row.0);
            let played = network.play_until(so_far + matches.div_ceil(10), pool);
            let policy = network.policy(&tree).map_err(refusal)?;
            let evaluation = policy.evaluate();
            progress(played, evaluation.exploitability());
            rows.push((played, evaluation));
            if played == matches || stop.is_requested() {
                let heading = heading(&format!("the network, seed {}", plan.seed), game, &tree);
                return Ok(Solution { heading, rows, story: tell(&policy) });
            }
        }
    }

    fn solve<S: GameState>(
        self,
        root: S,
        tell: impl FnOnce(&Profile<S>) -> Option<Story>,
    ) -> Result<Solution, Error> {
        let Run { plan, game, stop, progress } = self;
        let tree = Tree::within(root, MAX_NODES, stop).map_err(refusal)?;
        let mut solver = Solver::new(&tree, plan.algorithm, plan.seed);
        let last = plan.last_iteration(tree.node_count());
        let (mut rows, mut next_row, mut next_check) = (Vec::new(), 1, 1);
        loop {
            solver.iterate();
            let done = solver.iterations();
            let must_end = done >= last || stop.is_requested();
            if !must_end && done < next_row.min(next_check) {
                continue;
            }
            let policy = solver.average();
            let evaluation = policy.evaluate();
            progress(done, evaluation.exploitability());
            let is_met = plan.target.is_some_and(|target| evaluation.exploitability() <= target);
            if must_end || is_met {
                rows.push((done, evaluation));
                let seed = plan.algorithm.is_sampled().then(|| format!(", seed {}", plan.seed));
                let method = format!("{}{}", plan.algorithm, seed.unwrap_or_default());
                let heading = heading(&method, game, &tree);
                return Ok(Solution { heading, rows, story: tell(&policy) });
            }
            if done == next_row {
                rows.push((done, evaluation));
                next_row = round_number_after(done);
            }
            // A check costs as much as a full iteration, or as thousands of sampled ones.
            next_check = done + (done / if plan.target.is_some() { 100 } else { 4 }).max(1);
        }
    }
}

/// The next of 1, 2, 5, 10, 20, 50 and so on.
fn round_number_after(number: u64) -> u64 {
    let power = 10u64.pow(number.ilog10());
    power.saturating_mul([2, 5, 10].into_iter().find(|&step| step > number / power).unwrap_or(10))
}

fn heading<S>(method: &str, game: &SmallGame, tree: &Tree<S>) -> String {
    let counts = [tree.information_set_count(), tree.node_count()];
    let [sets, nodes] = counts.map(|count| grouped(count as u64));
    format!("{game}\n{sets} information sets in {nodes} nodes; {method}")
}

fn refusal(error: SolveError) -> Error {
    match error {
        SolveError::TooLarge { .. } => Error::input(format!(
            "too large to solve: {error}; give each side less life, a smaller `hand` and a `deck` \
             of a few cards, or play it with `yomi run --from`"
        )),
        _ => Error::input(error),
    }
}
