//! `yomi_sim._native`. The Python modules beside it give it defaults, types and documentation.

mod errors;
mod setup;
mod results;
mod study;
mod job;
mod coach;
mod matches;
mod batch;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;
    use yomi_sim::engine::{Action, Character, Prompt};
    use yomi_sim::strategies::observation;

    #[pymodule_export]
    use super::{
        batch::Batch,
        coach::{advise, advise_round, guide, review},
        errors::StrategyError,
        job::{Job, Lock, play_shard},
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
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
