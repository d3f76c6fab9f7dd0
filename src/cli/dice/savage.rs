//! `yomi dice savage`.

use std::process::ExitCode;

use yomi_dice::internal::{Entry, POWERS, Power, parse_number};
use yomi_dice::savage::{self, Defender, Die, Modifiers, Skill, Toughness, TraitRoll};

use super::fight::FightArgs;
use super::trial::TrialArgs;
use crate::base::{Column, Error, Table};
use crate::cli::print::FormatArg;

const CONVENTIONS: &str =
    "The line that stands for a map, and the tactics, are yomi's conventions.";

const ENTRIES: &[Column<Entry>] = &[
    ("topic", |it| it.topic.into()),
    ("name", |it| it.name.into()),
    ("value", |it| it.value.clone().into()),
    ("note", |it| it.note.clone().into()),
];

const POWER: &[Column<Power>] = &[
    ("name", |it| it.name.into()),
    ("rank", |it| it.rank.into()),
    ("cost", |it| it.cost.into()),
    ("range", |it| it.range.into()),
    ("duration", |it| it.duration.into()),
    ("in_fights", |it| it.is_for_fights().into()),
    ("effect", |it| it.effect.into()),
];

#[derive(clap::Subcommand)]
pub(super) enum Savage {
    /// A trait roll against a target number
    #[command(after_help = "\
Examples:
  yomi dice savage check --die d8 --wild --modifier -2
  yomi dice savage check --die d12+2 --wild --target 12 --bennies 2
  yomi dice savage check --die d6 --skill stealth --modifier 'dim light, crawling' --roll")]
    Check {
        #[command(flatten)]
        roll: RollArgs,
        /// The target number
        #[arg(long, value_name = "N", default_value = "4", value_parser = parse_number, allow_hyphen_values = true)]
        target: i32,
        /// Roll again up to N times, until there is a raise; the best attempt counts
        #[arg(long, value_name = "N", default_value = "0", value_parser = parse_number, allow_hyphen_values = true)]
        bennies: i32,
        #[command(flatten)]
        trial: TrialArgs,
    },
    /// One trait roll against another
    #[command(after_help = "\
Examples:
  yomi dice savage opposed --die d8 --wild --against d6 --against-modifier 2")]
    Opposed {
        #[command(flatten)]
        roll: RollArgs,
        /// The opponent's die
        #[arg(long, value_name = "DIE", alias = "against-die")]
        against: Die,
        /// The opponent is a Wild Card
        #[arg(long)]
        against_wild: bool,
        /// The opponent's modifiers
        #[arg(long, value_name = "N|NAME", value_delimiter = ',', allow_hyphen_values = true)]
        against_modifier: Vec<String>,
        /// The opponent's skill
        #[arg(long, value_name = "SKILL")]
        against_skill: Option<Skill>,
        #[command(flatten)]
        trial: TrialArgs,
    },
    /// A damage roll against a target, or against an object
    #[command(mut_arg("toughness", |toughness| toughness.required_unless_present("object")))]
    #[command(after_help = "\
Examples:
  yomi dice savage damage --dice d8+d6+1 --toughness 8
  yomi dice savage damage --dice 2d8 --ap 2 --toughness '12(4)' --shaken
  yomi dice savage damage --dice 2d8 --object 'heavy door' --type blunt")]
    Damage {
        /// Such as 2d6+1, or a fire such as lava
        #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
        dice: String,
        #[command(flatten)]
        target: TargetArgs,
        /// In place of --toughness: an object to break; `lookup objects` lists them
        #[arg(long, value_name = "NAME", conflicts_with = "TargetArgs")]
        object: Option<String>,
        /// The damage to the object: cutting, piercing or blunt
        #[arg(
            long = "type",
            value_name = "TYPE",
            requires = "object",
            conflicts_with = "toughness"
        )]
        edge: Option<String>,
        /// Added to the damage: a number, or a name such as 'wild attack'; repeatable
        #[arg(long, value_name = "N|NAME", value_delimiter = ',', allow_hyphen_values = true)]
        modifier: Vec<String>,
        #[command(flatten)]
        trial: TrialArgs,
    },
    /// A whole attack: a miss, Shaken, or each number of wounds
    #[command(mut_arg("toughness", |toughness| toughness.required(true)))]
    #[command(after_help = "\
Examples:
  yomi dice savage attack --die d8 --wild --parry 6 --dice d8+d6 --toughness 7
  yomi dice savage attack --die d8 --dice 2d8 --toughness 5 --modifier 'heavy cover, called shot to the head'")]
    Attack {
        #[command(flatten)]
        roll: RollArgs,
        /// The damage, with the Strength die in melee
        #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
        dice: String,
        /// The target's, in melee. Without it, the attack is a ranged one, against 4
        #[arg(long, value_name = "N", value_parser = parse_number, allow_hyphen_values = true)]
        parry: Option<i32>,
        #[command(flatten)]
        target: TargetArgs,
        #[command(flatten)]
        trial: TrialArgs,
    },
    /// A roll on a table
    #[command(after_help = "\
Examples:
  yomi dice savage table fear --modifier 2
  yomi dice savage table injury --roll")]
    Table {
        /// fear, injury, reaction, out-of-control or vehicle-critical
        name: String,
        /// Added to the table's d20 or 2d6
        #[arg(long, value_name = "N", default_value = "0", value_parser = parse_number, allow_hyphen_values = true)]
        modifier: i32,
        #[command(flatten)]
        trial: TrialArgs,
    },
    /// Look up modifiers, sizes, obstacles, objects, fires, movement, guards, templates and tables
    #[command(after_help = "\
Examples:
  yomi dice savage lookup modifiers
  yomi dice savage lookup brick wall")]
    Lookup {
        /// A topic or a name [default: everything]
        #[arg(value_name = "WORD")]
        words: Vec<String>,
        #[command(flatten)]
        output: FormatArg,
    },
    /// List the powers, or show one
    #[command(after_help = "\
Examples:
  yomi dice savage powers bolt")]
    Powers {
        /// A power [default: all]
        #[arg(value_name = "NAME")]
        words: Vec<String>,
        #[command(flatten)]
        output: FormatArg,
    },
    /// Play the fight in a file many times, or tell one of them
    #[command(after_help = "\
Examples:
  yomi dice savage fight experiments/dice/savage.toml -n 1M
  yomi dice savage fight experiments/dice/savage.toml --replay 0")]
    Fight(FightArgs),
}

#[derive(clap::Args)]
pub(super) struct RollArgs {
    /// The trait die: d4, d6, d8, d10 or d12, with any bonus, as in d12+2
    #[arg(long)]
    die: Die,
    /// A Wild Card rolls the wild die too
    #[arg(long)]
    wild: bool,
    /// A number, or a name such as 'heavy cover'; repeatable. `lookup modifiers` lists the names
    #[arg(long, value_name = "N|NAME", value_delimiter = ',', allow_hyphen_values = true)]
    modifier: Vec<String>,
    /// What the names are read for: shooting, fighting, throwing, climbing, tracking or stealth
    /// [default: the first that they all suit]
    #[arg(long)]
    skill: Option<Skill>,
}

#[derive(clap::Args)]
pub(super) struct TargetArgs {
    /// Armour included. '12(4)' is --toughness 12 --armour 4
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    toughness: Option<Toughness>,
    /// The part of that which is armour
    #[arg(long, alias = "armor", value_name = "N", value_parser = parse_number, allow_hyphen_values = true)]
    armour: Option<i32>,
    /// The weapon's armour piercing, which cancels so much of the armour
    #[arg(long, value_name = "N", value_parser = parse_number, allow_hyphen_values = true)]
    ap: Option<i32>,
    /// It is Shaken already
    #[arg(long)]
    shaken: bool,
}

impl TargetArgs {
    /// The armour piercing, and the target.
    fn read(&self, parry: Option<i32>) -> Result<(i32, Defender), Error> {
        let toughness = self.toughness.ok_or_else(|| Error::input("give the --toughness"))?;
        let armour = toughness.armour(self.armour)?;
        if self.ap.is_some() && armour.is_none() {
            return Err(Error::input(
                "--ap cancels only armour; give that with --armour, or as in --toughness '12(4)'",
            ));
        }
        let mut defender = Defender::default();
        (defender.parry, defender.toughness) = (parry, toughness.total());
        (defender.armour, defender.is_shaken) = (armour.unwrap_or(0), self.shaken);
        Ok((self.ap.unwrap_or(0), defender))
    }
}

impl RollArgs {
    fn read(&self) -> Result<(TraitRoll, Modifiers), Error> {
        Ok((
            TraitRoll::new(self.die, self.wild),
            Modifiers::read(&self.modifier, self.skill.as_slice())?,
        ))
    }
}

impl Savage {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        match self {
            Savage::Check { roll, target, bennies, trial } => {
                let (roll, modifiers) = roll.read()?;
                trial.print(&savage::Check::new(roll, target, &modifiers)?.with_bennies(bennies)?)
            }
            Savage::Opposed {
                roll,
                against,
                against_wild,
                against_modifier,
                against_skill,
                trial,
            } => {
                let opponent = RollArgs {
                    die: against,
                    wild: against_wild,
                    modifier: against_modifier,
                    skill: against_skill,
                };
                let (own, theirs) = (roll.read()?, opponent.read()?);
                trial.print(&savage::Opposed::new([(own.0, &own.1), (theirs.0, &theirs.1)])?)
            }
            Savage::Damage { dice, target, object, edge, modifier, trial } => {
                let modifiers = Modifiers::read(&modifier, &[])?;
                match object {
                    Some(object) => trial.print(&savage::Breakage::new(
                        &dice,
                        &object,
                        edge.as_deref(),
                        &modifiers,
                    )?),
                    None => {
                        let (piercing, defender) = target.read(None)?;
                        trial
                            .print(&savage::Damage::against(&dice, piercing, defender, &modifiers)?)
                    }
                }
            }
            Savage::Attack { roll, dice, parry, target, trial } => {
                let ((roll, modifiers), (piercing, defender)) = (roll.read()?, target.read(parry)?);
                trial.print(&savage::Attack::new(roll, &dice, piercing, defender, &modifiers)?)
            }
            Savage::Table { name, modifier, trial } => {
                trial.print(&savage::Table::new(&name, modifier)?)
            }
            Savage::Lookup { words, output } => print(
                &output,
                &Table::of(ENTRIES, yomi_dice::internal::look_up(joined(&words).as_deref())?),
            ),
            Savage::Powers { words, output } => {
                let one = joined(&words).map(|name| Power::find(&name)).transpose()?;
                print(&output, &Table::of(POWER, one.map_or(POWERS.into(), |it| vec![it])))
            }
            Savage::Fight(fight) => fight.execute(savage::load, CONVENTIONS),
        }
    }
}

fn joined(words: &[String]) -> Option<String> {
    (!words.is_empty()).then(|| words.join(" "))
}

fn print(output: &FormatArg, table: &Table) -> Result<ExitCode, Error> {
    output.print(table, table).map(|()| ExitCode::SUCCESS)
}
