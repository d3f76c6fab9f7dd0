//! `yomi_sim._native`. The Python modules beside it give it defaults, types and documentation.

mod errors;
mod agent;
mod setup;
mod results;
mod waiting;
mod study;
mod job;
mod coach;
mod learning;
mod arena;
mod game;
mod matches;
mod rows;
mod crew;
mod batch;
mod policy;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;
    use yomi_sim::engine::{Action, Character, MAX_ROUNDS, Prompt};
    use yomi_sim::strategies::observation;

    #[pymodule_export]
    use super::{
        arena::Arena,
        batch::Batch,
        coach::{advise, advise_round, guide, review},
        errors::StrategyError,
        game::Game,
        job::{Job, Lock, has_shard, play_shard},
        learning::{exploit, train},
        policy::Policy,
        results::{Answer, Report},
        study::compare,
    };

    #[pymodule_init]
    fn constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let fields = observation::fields().map(|(name, place)| (name, place.start, place.end));
        module.add("FIELDS", Vec::from_iter(fields))?;
        module.add("PROMPTS", Vec::from_iter(Prompt::ALL.iter().map(|it| it.id())))?;
        module.add("CHARACTERS", Character::BUILTIN_IDS.to_vec())?;
        module.add("OBSERVATION_SIZE", observation::LEN)?;
        module.add("ACTIONS", Action::COUNT)?;
        module.add("PASS", Action::PASS.index())?;
        module.add("MAX_ROUNDS", MAX_ROUNDS)?;
        module.add("RESULTS_REVISION", yomi_sim::RESULTS_REVISION)?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
