//! `yomi combo`.

use std::process::ExitCode;

use yomi_engine::{Combo, Practice};

use super::args::{PatchArgs, count_within};
use super::print::{FormatArg, note};
use crate::base::{Column, Error, Table};

const MAX_ROWS: u64 = 100_000;
const COLUMNS: &[Column<Combo>] =
    &[("line", |combo| combo.line.clone().into()), ("damage", |combo| combo.damage.into())];

/// Find a character's best combos, or check one
#[derive(clap::Args)]
#[command(after_help = "\
Notation:
  Moves are joined by >, by commas, spaces or dashes, or by nothing. t7 is a throw, AAA costs
  three Aces, each + is a pump card, and J[Charged Shot] names one of two faces that read the same.

Examples:
  yomi combo grave --opener 2
  yomi combo grave --hand '2 3 4 K K'
  yomi combo grave --line '2>K+>J'
  yomi combo midori --with dragon_form")]
pub(super) struct ComboCommand {
    /// A character's name or a character file
    name: String,
    /// The first move, such as 2, t7 or AA
    #[arg(long, value_name = "MOVE")]
    opener: Option<String>,
    /// The cards to use, the opener included; suits are optional [default: the whole deck]
    #[arg(long, value_name = "CARDS")]
    hand: Option<String>,
    /// Give this combo's damage, or else exit with status 2 and the reason why it is not legal
    #[arg(long, conflicts_with_all = ["opener", "limit"])]
    line: Option<String>,
    /// Put an ability in force: dragon_form, temporal_distortion, long_range, giant_growth,
    /// clockwork_formation, bold_strokes or overdrive. N counts copies or attached cards
    #[arg(long, value_name = "ABILITY[=N]", value_delimiter = ',')]
    with: Vec<String>,
    /// Use printed values alone, and count every face as playable
    #[arg(long, conflicts_with = "with")]
    no_abilities: bool,
    /// The most rows to print
    #[arg(short = 'n', long, value_name = "N", default_value = "20")]
    #[arg(value_parser = count_within(1..=MAX_ROWS), allow_negative_numbers = true)]
    limit: u64,
    #[command(flatten)]
    patches: PatchArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl ComboCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let character = self.patches.fighter(&self.name)?.character().clone();
        let in_force: Vec<_> = self.with.iter().map(String::as_str).collect();
        let practice = match self.no_abilities {
            true => Practice::without_abilities(character, self.hand.as_deref())?,
            false => Practice::new(character, self.hand.as_deref(), &in_force)?,
        };
        let combos = match &self.line {
            Some(line) => vec![practice.check(line)?],
            None => practice.best(self.opener.as_deref(), self.limit as usize)?,
        };
        if combos.is_empty() {
            note("The hand has no attack or throw that can be played.");
        }
        let table = Table::of(COLUMNS, combos);
        self.output.print(&table, &table)?;
        Ok(ExitCode::SUCCESS)
    }
}
