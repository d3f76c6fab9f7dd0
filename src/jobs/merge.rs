//! Joining the shards of a plan.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::run::save;
use crate::base::{Error, listed};
use crate::plan::Shard;
use crate::stats::{Results, Score, Timing};
use crate::store::{
    Checkpoint, Manifest, OutputLock, ROWS_FILE, ResultFolder, StoredPlan, revision_difference,
};

/// How many missing shards a message names.
const NAMED: usize = 20;
/// How many bytes of rows are copied at a time.
const CHUNK: u64 = 1 << 20;

/// A finished shard.
struct FinishedShard<'p> {
    folder: &'p Path,
    shard: Shard,
    manifest: Manifest,
    scores: Vec<Score>,
}

/// Joins the result folders of all the shards of a plan, in any order, into the folder `out`. Its
/// CSV files are then those of the plan played whole. No policy or character file is needed.
///
/// # Errors
/// A shard that is missing, unfinished, repeated, damaged or of another plan; or as for
/// [`ResultFolder::open`].
pub fn merge(folders: &[PathBuf], out: &Path, force: bool) -> Result<Results, Error> {
    let is_out =
        |it: &&PathBuf| it.canonicalize().is_ok_and(|it| out.canonicalize().ok() == Some(it));
    if let Some(folder) = folders.iter().find(is_out) {
        let folder = folder.display();
        return Err(Error::input(format!(
            "`{folder}` is one of the shards; merge into another folder"
        )));
    }
    let parts = read_parts(folders)?;
    join(&parts, OutputLock::folder(out)?, force)
}

/// As [`merge`], into a folder that the caller has locked.
///
/// # Errors
/// As for [`merge`].
pub fn merge_locked(folders: &[PathBuf], out: &OutputLock, force: bool) -> Result<Results, Error> {
    join(&read_parts(folders)?, out.clone(), force)
}

/// Whether `folder` has the whole of `shard`, undamaged.
pub fn has_shard(folder: &Path, shard: Shard) -> bool {
    FinishedShard::read(folder).is_ok_and(|found| found.shard == shard)
}

/// All the shards of one plan, in order.
fn read_parts(folders: &[PathBuf]) -> Result<Vec<FinishedShard<'_>>, Error> {
    let mut parts =
        folders.iter().map(|it| FinishedShard::read(it)).collect::<Result<Vec<_>, _>>()?;
    check(&parts)?;
    parts.sort_by_key(|part| part.shard.number());
    Ok(parts)
}

fn join(parts: &[FinishedShard], out: OutputLock, force: bool) -> Result<Results, Error> {
    let first = &parts[0].manifest;
    let mut manifest = Manifest::new(whole(&first.plan), first.options.clone());
    (manifest.results_revision, manifest.options.force) = (first.results_revision, force);
    let (summary, per_match) = (manifest.plan.summary()?, first.options.per_match);
    let mut folder = ResultFolder::for_manifest(out, manifest, &summary)?;
    folder.restart(&summary, per_match)?;

    let mut pieces = Vec::new();
    for part in parts {
        let mut start = 0;
        for score in &part.scores {
            pieces.push((score, part.folder, start));
            start += score.bytes;
        }
    }
    pieces.sort_by_key(|(score, ..)| score.bout);
    let mut scores = Vec::<Score>::new();
    for (score, source, start) in pieces {
        if per_match {
            copy_rows(source, start..start + score.bytes, &mut folder)?;
        }
        match scores.last_mut().filter(|last| last.bout == score.bout) {
            Some(last) => last.merge(score),
            None => scores.push(score.clone()),
        }
    }
    let seconds = parts.iter().map(|part| part.manifest.timing.seconds).sum();
    let timing = Timing { seconds, ..parts[0].manifest.timing };
    let mut results = Results::new(summary, &scores, parts[0].manifest.warnings.clone(), timing);
    results.saved = save(&results, folder)?;
    Ok(results)
}

impl FinishedShard<'_> {
    fn read(folder: &Path) -> Result<FinishedShard<'_>, Error> {
        let refuse = |fault: &str| Error::input(format!("`{}` {fault}", folder.display()));
        let checkpoint = Checkpoint::read(folder)?;
        let found = checkpoint.and_then(|it| Some((it.manifest.plan.shard?, it)));
        let (shard, checkpoint) = found
            .ok_or_else(|| refuse("is not a shard; name folders that were written with --shard"))?;
        let summary = checkpoint.manifest.plan.summary()?;
        let (mut totals, _) = checkpoint.contents(&summary)?;
        if totals.matches() < summary.total_matches() {
            return Err(refuse(&format!(
                "has only part of shard {shard}; run it again to finish it"
            )));
        }
        Ok(FinishedShard {
            folder,
            shard,
            scores: totals.scores().into(),
            manifest: checkpoint.manifest,
        })
    }

    /// How it differs from `other`, if they are not of one run.
    fn difference(&self, other: &FinishedShard) -> Option<String> {
        let [own, theirs] = [self, other].map(|part| part.shard.count());
        let [rows, their_rows] = [self, other].map(|part| part.manifest.options.per_match);
        let [revision, their_revision] = [self, other].map(|part| part.manifest.results_revision);
        (whole(&self.manifest.plan).difference(&whole(&other.manifest.plan)))
            .or_else(|| revision_difference(revision, their_revision))
            .or_else(|| (own != theirs).then(|| format!("one of {own} shards, not of {theirs}")))
            .or_else(|| (rows != their_rows).then(|| "only one has --per-match".into()))
    }
}

fn whole(plan: &StoredPlan) -> StoredPlan {
    StoredPlan { shard: None, ..plan.clone() }
}

fn check(parts: &[FinishedShard]) -> Result<(), Error> {
    // Where one is foreign, its neighbours show which.
    let agreeing = |part: &&FinishedShard| {
        parts.iter().take(3).filter(|it| it.difference(part).is_none()).count()
    };
    let usual = parts.iter().take(3).rev().max_by_key(agreeing);
    let usual = usual.ok_or_else(|| Error::input("there is nothing to merge; name the shards"))?;
    let mut folders: Vec<Option<&Path>> = vec![None; usual.shard.count() as usize];
    for part in parts {
        let (own, shard) = (part.folder.display(), part.shard);
        if let Some(difference) = part.difference(usual) {
            return Err(Error::input(format!(
                "`{own}` is a shard of another run than `{}` ({difference}); leave it out",
                usual.folder.display()
            )));
        }
        if let Some(other) = folders[shard.number() as usize - 1].replace(part.folder) {
            return Err(Error::input(format!(
                "shard {shard} is repeated, in `{}` and `{own}`; name it once",
                other.display()
            )));
        }
    }
    let missing = (1..).zip(&folders).filter(|(_, folder)| folder.is_none());
    let mut missing: Vec<_> =
        missing.map(|(number, _)| format!("{number}/{}", folders.len())).collect();
    if missing.len() > NAMED {
        let more = missing.drain(NAMED..).count();
        missing.push(format!("{more} more"));
    }
    match &missing[..] {
        [] => Ok(()),
        [one] => Err(Error::input(format!("shard {one} is missing; name its folder too"))),
        _ => Err(Error::input(format!(
            "shards {} are missing; name their folders too",
            listed(missing)
        ))),
    }
}

/// Adds these `bytes` of a shard's rows to those of `folder`.
fn copy_rows(shard: &Path, bytes: Range<u64>, folder: &mut ResultFolder) -> Result<(), Error> {
    let path = shard.join(ROWS_FILE);
    let mut file = File::open(&path).map_err(Error::reading(&path))?;
    file.seek(SeekFrom::Start(bytes.start)).map_err(Error::reading(&path))?;
    for start in bytes.clone().step_by(CHUNK as usize) {
        let mut chunk = vec![0; CHUNK.min(bytes.end - start) as usize];
        file.read_exact(&mut chunk).map_err(Error::reading(&path))?;
        folder.add_rows(&chunk)?;
    }
    Ok(())
}
