//! A plan with all that it needs, as bytes that can travel to another machine.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use yomi_strategies::internal::program_of;
use yomi_strategies::{Policy, Spec};
use yomi_trials::Pool;
use yomi_trials::internal::Checksummed;

use super::run;
use crate::base::Error;
use crate::plan::{Exec, FolderOptions, Plan, RESULTS_REVISION, Shard};
use crate::stats::Results;
use crate::store::{
    Manifest, OutputLock, ResultFolder, StoredPlan, VERSION, other_revision, without_digest,
};

const FORMAT: Checksummed = Checksummed::new("parcel", 1);

/// A plan that has travelled, with its characters and policy files. A program does not travel: its
/// command must work where the parcel is opened.
#[derive(Debug)]
pub struct RemoteJob {
    plan: Plan,
    /// The plan is kept as the sender has it, with the sender's paths of policy files.
    stored: StoredPlan,
    options: FolderOptions,
}

#[derive(Serialize, Deserialize)]
struct Label {
    version: String,
    results_revision: u32,
    plan: StoredPlan,
    options: FolderOptions,
    /// The command, the folder and the time for an answer.
    programs: Vec<(String, PathBuf, Duration)>,
    /// The name and the length of each file in the body.
    policies: Vec<(String, usize)>,
}

impl RemoteJob {
    /// The bytes to send.
    ///
    /// # Errors
    /// If a strategy is the caller's own, or a policy has no file that can be read.
    pub fn pack(plan: &Plan, options: &FolderOptions) -> Result<Vec<u8>, Error> {
        let (mut body, mut policies, mut programs) = (Vec::new(), Vec::new(), Vec::new());
        for spec in &plan.specs {
            if let Some((command, folder, timeout)) = program_of(spec) {
                programs.push((command.into(), folder.into(), timeout));
            } else if let Some(file) = spec.file() {
                let unreadable = |cause| Error::input(format!("{}: {cause}", file.display()));
                let bytes = std::fs::read(file).map_err(unreadable)?;
                policies.push((spec.to_string(), bytes.len()));
                body.extend(bytes);
            } else if !spec.name().parse().is_ok_and(|found: Spec| found == *spec) {
                return Err(Error::input(format!("`{spec}` exists only in this process")));
            }
        }
        let (version, results_revision) = (VERSION.into(), RESULTS_REVISION);
        let (plan, options) = (StoredPlan::of(plan), options.clone());
        let label = Label { version, results_revision, plan, options, programs, policies };
        Ok(FORMAT.seal(&label, &body))
    }

    /// Reads the bytes that [`RemoteJob::pack`] gave.
    ///
    /// # Errors
    /// If the bytes are damaged, this program would give other results than the sender's, or a
    /// program is refused or missing.
    pub fn open(bytes: &[u8], exec: Exec) -> Result<RemoteJob, Error> {
        let refuse = |cause: String| Error::input(format!("cannot open the parcel: {cause}"));
        let (label, mut body): (Label, _) = FORMAT.open(bytes).map_err(refuse)?;
        if let Some(revision) = other_revision(label.results_revision, &label.version) {
            return Err(refuse(format!("it has {revision}; install one version everywhere")));
        }
        let mut specs = Vec::new();
        for (name, length) in &label.policies {
            let bytes =
                body.split_off(..*length).ok_or_else(|| refuse(Checksummed::DAMAGED.into()))?;
            let policy = Policy::from_contents(bytes, name).map_err(Error::input)?;
            let kind = without_digest(name).parse::<Spec>().unwrap_or_default();
            specs.push(kind.with_policy(policy));
        }
        for (command, folder, timeout) in &label.programs {
            if exec != Exec::Allowed {
                return Err(refuse(format!("`{command}` starts a program")));
            }
            let folder = if folder.is_dir() { folder } else { Path::new("") };
            let spec = Spec::find_in(&format!("exec:{command}"), folder).map_err(Error::input)?;
            specs.push(spec.with_bot_timeout(*timeout));
        }
        Ok(RemoteJob {
            plan: label.plan.restore(&specs)?,
            stored: label.plan,
            options: label.options,
        })
    }

    /// The plan.
    pub fn into_plan(self) -> Plan {
        self.plan
    }

    /// Plays one shard into the folder `out`, for [`merge`](crate::merge).
    ///
    /// # Errors
    /// As for [`ResultFolder::open`] and [`run`](crate::run).
    pub fn play(self, shard: Shard, pool: &Pool, out: &Path) -> Result<Results, Error> {
        let (plan, stored) =
            (self.plan.with_shard(shard), StoredPlan { shard: Some(shard), ..self.stored });
        let mut folder = ResultFolder::for_manifest(
            OutputLock::folder(out)?,
            Manifest::new(stored, self.options),
            &plan.summary,
        )?;
        folder.warn_of(&plan);
        run(&plan, pool, Some(folder), |_| {})
    }
}
