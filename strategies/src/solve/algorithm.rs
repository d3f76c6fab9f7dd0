//! The kinds of counterfactual regret minimisation, by name.

use std::fmt;
use std::str::FromStr;

use super::SolveError;

/// How a [`Solver`](super::Solver) improves its policy. All update the players in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Counterfactual regret minimisation over the whole tree.
    Cfr,
    /// CFR with regrets clipped at zero, and iteration t weighted by t in the average.
    CfrPlus,
    /// Discounted CFR with α = 1.5, β = 0 and γ = 2.
    Discounted,
    /// Monte Carlo CFR that samples chance and the opponent, and tries all its own actions.
    External,
    /// Monte Carlo CFR that samples one game, exploring with probability 0.6.
    Outcome,
}

impl Algorithm {
    /// Whether it draws random numbers.
    pub fn is_sampled(self) -> bool {
        matches!(self, Algorithm::External | Algorithm::Outcome)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Algorithm::Cfr => "cfr",
            Algorithm::CfrPlus => "cfr+",
            Algorithm::Discounted => "dcfr",
            Algorithm::External => "external",
            Algorithm::Outcome => "outcome",
        })
    }
}

/// Takes the usual spellings, such as `CFR+`, `cfr-plus`, `es-mccfr` or `outcome_sampling`.
impl FromStr for Algorithm {
    type Err = SolveError;

    fn from_str(text: &str) -> Result<Algorithm, SolveError> {
        let word = text.to_lowercase().replace(['-', '_', ' '], "").replace('+', "plus");
        match word.replace("mccfr", "").replace("sampling", "").as_str() {
            "cfr" | "vanilla" | "vanillacfr" => Ok(Algorithm::Cfr),
            "cfrplus" => Ok(Algorithm::CfrPlus),
            "dcfr" | "discounted" | "discountedcfr" => Ok(Algorithm::Discounted),
            "external" | "es" => Ok(Algorithm::External),
            "outcome" | "os" => Ok(Algorithm::Outcome),
            _ => Err(SolveError::UnknownAlgorithm(text.into())),
        }
    }
}
