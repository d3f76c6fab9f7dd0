//! `yomi sweep`.

use std::process::ExitCode;

use yomi_trials::internal::parse_count;

use super::args::{GameArgs, announce_seed};
use super::batch::BatchArgs;
use super::print::note;
use crate::base::Error;
use crate::plan::{Axis, Cast, Request, Retraining, Variation};

/// Try changes to a character on the same deals, and find where a matchup comes out even
#[derive(clap::Args)]
#[command(mut_arg("from", |from| from.hide(true)))]
#[command(after_help = "\
Examples:
  yomi sweep jaina grave --vary 'jaina.life=75..115:5' --strategy cfr
  yomi sweep jaina all --vary jaina.life=85,95 --vary 'jaina.K.damage=6..8' -n 10k
  yomi sweep jaina grave --sensitivity --strategy cfr -n 20k
  yomi sweep jaina grave --vary jaina.unstable_power=off --strategy cfr --retrain --dry-run")]
pub(super) struct SweepCommand {
    /// Side A, whose win rate is measured: a character's name or a character file
    a: String,
    /// Side B: the same, or `all` for the whole roster
    b: String,
    /// A path and its values, as FIRST..LAST:STEP or a list. Give it twice for a grid
    #[arg(long, value_name = "PATH=VALUES", required_unless_present = "sensitivity")]
    vary: Vec<Axis>,
    /// Nudge each of side A's numbers, switch off each of its abilities, and rank them by effect
    #[arg(long)]
    sensitivity: bool,
    /// Fine-tune both players at each point, and in the unpatched game
    #[arg(long)]
    retrain: bool,
    /// Matches in each fine-tuning [default: 50k]
    #[arg(long, value_name = "N", requires = "retrain")]
    #[arg(value_parser = parse_count, allow_negative_numbers = true)]
    retrain_matches: Option<u64>,
    /// How often each is repeated, with -n matches every time [default: 5]
    #[arg(long, value_name = "N", requires = "retrain")]
    retrain_seeds: Option<u32>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    batch: BatchArgs,
}

impl SweepCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let (cast, usual) = (Cast::versus(&[&self.a], &[&self.b])?, Retraining::default());
        let axes = Some(self.vary).filter(|axes| !axes.is_empty());
        let request = Request {
            sweep: vec![Variation { axes, sensitivity: self.sensitivity }],
            retraining: self.retrain.then(|| Retraining {
                matches: self.retrain_matches.unwrap_or(usual.matches),
                seeds: self.retrain_seeds.unwrap_or(usual.seeds),
            }),
            ..self.batch.request(cast, &self.game)?
        };
        self.batch.play(&request, &self.game, |plan| {
            announce_seed(plan.seed(), self.game.seed);
            for warning in plan.warnings() {
                note(format_args!(
                    "warning: {warning}. Add --adapt or --retrain to fine-tune it at each point."
                ));
            }
        })
    }
}
