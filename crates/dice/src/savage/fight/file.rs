//! Reading a fight file.

use yomi_source::internal::{Node, Result, Value, quoted, same_word};

use super::Fight;
use super::body::Body;
use super::combatant::{Combatant, Dread, FISTS, MAX_RATE_OF_FIRE, MAX_WEAPONS, Trait, Weapon};
use super::manoeuvres::Manoeuvres;
use super::spells::Spell;
use crate::expression::Dice;
use crate::number::{MAX_NUMBER, with_plain_signs};
use crate::savage::blow::{Edge, Object, damage_dice};
use crate::savage::named::DEGREES;
use crate::savage::roll::MAX_BENNIES;
use crate::savage::toughness::check_armour;
use crate::savage::{Die, Toughness, modifiers};
use crate::sheet::{MAX_NAME, Roster, Sheet, parsed, whole};

/// The deck must be able to give each a card.
const MAX_GROUPS: usize = 54;
const MAX_POWERS: usize = 16;
const USUAL_ATTRIBUTE: Die = Die::plain(6);

const TOP: [&str; 4] = ["distance", "light", "difficult_ground", "template_targets"];

#[rustfmt::skip]
const COMBATANT: [&str; 24] = [
    "wild_card", "player", "armour", "size", "pace", "parry_bonus", "shield", "bennies", "load",
    "cover", "obstacle", "prone", "crouching", "unstable", "has_drop", "ambidextrous", "weapons",
    "manoeuvres", "powers", "power_points", "fear", "fear_penalty", "parry", "toughness",
];

#[rustfmt::skip]
const WEAPON: [&str; 13] = [
    "name", "damage", "ap", "type", "parry_bonus", "range", "thrown", "rate_of_fire", "shots",
    "pistol_sized", "shotgun", "burning", "template",
];

/// The value of the one of `choices` that `key` names.
pub(super) fn chosen<T: Copy>(
    sheet: &Sheet,
    key: &str,
    choices: &[(&'static str, T)],
) -> Result<Option<T>> {
    sheet.read(key, |node| Ok(node.choice(choices, |choice| choice.0)?.1))
}

impl Fight {
    pub(in crate::savage) fn read(top: &Node) -> Result<Fight> {
        let top = Sheet::new(top, &[Roster::KEYS, TOP].concat(), &[])?;
        let keys = [&Trait::KEYS[..], &COMBATANT].concat();
        let (roster, sheets) = Roster::read(&top, &keys, &["attributes", "skills"])?;
        let read = |(entry, sheet)| Combatant::read(sheet, entry, &roster);
        let combatants: Vec<_> = sheets.iter().enumerate().map(read).collect::<Result<_>>()?;

        let mut groups = Vec::new();
        let entries = Vec::from_iter(roster.members.iter().map(|member| member.entry));
        for group in entries.chunk_by(|&one, &other| one == other && !combatants[one].is_wild) {
            if groups.len() == MAX_GROUPS {
                let cause = format!("the fight needs over {MAX_GROUPS} action cards");
                return Err(sheets[group[0]]
                    .node
                    .error(cause, "group the Extras with `count`, or leave some out"));
            }
            let first = groups.last().map_or(0, |last: &std::ops::Range<usize>| last.end);
            groups.push(first..first + group.len());
        }
        let [dim, dark, black] = DEGREES;
        let lights =
            [("normal", 0), ("bright", 0), ("dim", dim), ("dark", dark), ("pitch_black", black)];
        Ok(Fight {
            distance: top.whole("distance", 0..=MAX_NUMBER, 1)?,
            darkness: chosen(&top, "light", &lights)?.unwrap_or(0),
            is_difficult_ground: top.flag("difficult_ground")?,
            template_targets: top.whole("template_targets", 1..=100, 1)? as usize,
            roster,
            combatants,
            groups,
        })
    }
}

impl Combatant {
    fn read(sheet: &Sheet, entry: usize, roster: &Roster) -> Result<Combatant> {
        let mut traits = Trait::ALL.map(|it| it.is_attribute().then_some(USUAL_ATTRIBUTE));
        for (die, it) in traits.iter_mut().zip(Trait::ALL) {
            let given = sheet.read(it.key(), |node| parsed(node, str::parse))?;
            *die = given.filter(|&die| it.is_attribute() || die != Die::UNSKILLED).or(*die);
        }
        let is_player = sheet.flag("player")?;
        let is_wild = sheet.read("wild_card", Node::flag)?.unwrap_or(is_player);
        let shields = ["small", "medium", "large"].into_iter().zip(Object::SHIELDS.map(Some));
        let shields = Vec::from_iter(shields.chain([("none", None)]));
        let [light, medium, heavy] = DEGREES;
        let covers = [("none", 0), ("light", light), ("medium", medium), ("heavy", heavy)];
        let mut combatant = Combatant {
            is_wild,
            traits,
            armour: sheet.whole("armour", 0..=100, 0)?,
            size: sheet.read("size", |node| parsed(node, modifiers::size))?.unwrap_or(0),
            pace: sheet.whole("pace", 1..=100, 6)?,
            parry_bonus: sheet.whole("parry_bonus", -100..=100, 0)?,
            more_parry: 0,
            more_toughness: 0,
            shield: chosen(sheet, "shield", &shields)?.flatten(),
            bennies: sheet.whole(
                "bennies",
                0..=MAX_BENNIES,
                if is_player { 3 } else { 2 * i32::from(is_wild) },
            )?,
            load: sheet.whole("load", 0..=MAX_NUMBER, 0)?,
            cover: chosen(sheet, "cover", &covers)?.unwrap_or(0),
            obstacle: sheet.read("obstacle", |node| parsed(node, modifiers::obstacle))?,
            is_prone: sheet.flag("prone")?,
            is_crouching: sheet.flag("crouching")?,
            is_unstable: sheet.flag("unstable")?,
            has_drop: sheet.flag("has_drop")?,
            is_ambidextrous: sheet.flag("ambidextrous")?,
            weapons: each(
                sheet.get("weapons").map_or(&[][..], Node::items),
                MAX_WEAPONS,
                Weapon::read,
            )?,
            manoeuvres: Manoeuvres::read(&sheet.items("manoeuvres"))?,
            spells: each(&sheet.items("powers"), MAX_POWERS, |it| Spell::read(it, entry, roster))?,
            power_points: sheet.whole("power_points", 0..=MAX_NUMBER, 0)?,
            dread: Dread::read(sheet)?,
        };
        combatant.take_given_numbers(sheet)?;
        if combatant.obstacle.is_some() && combatant.cover == 0 {
            return Err(needs(sheet, "obstacle", "cover", "\"heavy\""));
        }
        if let Some(node) = sheet.get("wild_card").filter(|_| is_player && !is_wild) {
            return Err(
                node.error("a player character is a Wild Card", "remove this line, or `player`")
            );
        }
        let needed = [("arcane", "\"d8\""), ("power_points", "10")];
        match needed.iter().find(|it| !combatant.spells.is_empty() && sheet.get(it.0).is_none()) {
            Some((key, example)) => Err(needs(sheet, "powers", key, example)),
            None => Ok(combatant),
        }
    }

    /// Makes `parry` and `toughness` its numbers as the fight starts. Injuries, powers and lost
    /// gear then move them as they do anyone's.
    fn take_given_numbers(&mut self, sheet: &Sheet) -> Result<()> {
        let body = Body::new(self, 0);
        let parry = body.parry(self.traits[Trait::Fighting as usize]);
        let bare =
            body.bare_toughness(self.traits[Trait::Vigor as usize].unwrap_or(USUAL_ATTRIBUTE));
        if let Some(node) = sheet.get("parry") {
            self.more_parry = whole(node, 0..=100)? - parry;
        }
        if let Some(node) = sheet.get("toughness") {
            let beside = sheet.get("armour").map(|_| self.armour);
            (self.armour, self.more_toughness) = parsed(node, |text| {
                let given: Toughness = text.parse()?;
                let armour = given.armour(beside)?.unwrap_or(0);
                check_armour(armour, given.total())?;
                Ok((armour, given.total() - armour - bare))
            })?;
        }
        Ok(())
    }
}

fn needs(sheet: &Sheet, key: &str, other: &str, example: &str) -> yomi_source::SourceError {
    let node = sheet.get(key).unwrap_or(&sheet.node);
    node.error(format!("`{key}` needs `{other}`"), format!("add it, like {other} = {example}"))
}

fn each<T>(nodes: &[Node], most: usize, read: impl Fn(&Node) -> Result<T>) -> Result<Vec<T>> {
    match nodes.get(most) {
        Some(node) => {
            Err(node
                .error(format!("{} has over {most} items", quoted(&node.key)), "leave some out"))
        }
        None => nodes.iter().map(read).collect(),
    }
}

impl Dread {
    fn read(sheet: &Sheet) -> Result<Option<Dread>> {
        // The screen writes it as -2, and a table takes it as +2.
        let penalty = sheet.whole("fear_penalty", -100..=100, 0)?.abs();
        match chosen(sheet, "fear", &[("fear", false), ("nausea", false), ("terror", true)])? {
            None if penalty > 0 => Err(needs(sheet, "fear_penalty", "fear", "\"terror\"")),
            kind => Ok(kind.map(|is_terror| Dread { is_terror, penalty })),
        }
    }
}

impl Weapon {
    fn read(node: &Node) -> Result<Weapon> {
        if !matches!(node.value, Value::Table(_)) {
            return Err(node.unfit("write each like { name = \"sword\", damage = \"Str+d8\" }"));
        }
        let sheet = Sheet::new(node, &WEAPON, &[])?;
        let (damage, names_strength) = parsed(sheet.required("damage", "\"Str+d8\"")?, damage)?;
        let (ranges, is_thrown) = (sheet.read("range", ranges)?, sheet.flag("thrown")?);
        let of_range = ["thrown", "rate_of_fire", "shots", "pistol_sized", "shotgun", "template"];
        // No shots are not the same as no limit.
        let is_set = |&&key: &&&str| {
            sheet.get(key).is_some_and(|it| key == "shots" || it.flag() != Ok(false))
        };
        if let Some(key) = of_range.iter().find(is_set).filter(|_| ranges.is_none()) {
            return Err(needs(&sheet, key, "range", "\"12/24/48\""));
        }
        let edge = sheet.read("type", |node| node.choice(&Edge::ALL, Edge::name))?;
        Ok(Weapon {
            name: sheet
                .read("name", |it| Ok(it.text(MAX_NAME)?.to_owned()))?
                .unwrap_or("a weapon".into()),
            skill: match ranges {
                None => Trait::Fighting,
                Some(_) if is_thrown => Trait::Throwing,
                Some(_) => Trait::Shooting,
            },
            damage,
            adds_strength: names_strength || ranges.is_none(),
            piercing: sheet.whole("ap", 0..=100, 0)?,
            edge: edge.unwrap_or(if ranges.is_none() { Edge::Cutting } else { Edge::Piercing }),
            parry_bonus: sheet.whole("parry_bonus", -100..=100, 0)?,
            ranges,
            rate_of_fire: sheet.whole("rate_of_fire", 1..=MAX_RATE_OF_FIRE as i32, 1)?,
            shots: sheet.whole("shots", 0..=MAX_NUMBER, FISTS.shots)?,
            is_pistol_sized: sheet.flag("pistol_sized")?,
            is_shotgun: sheet.flag("shotgun")?,
            is_burning: sheet.flag("burning")?,
            radius: chosen(&sheet, "template", &[("small", 1), ("medium", 2), ("large", 3)])?,
        })
    }
}

/// The weapon's own dice, and whether the Strength die is written beside them.
fn damage(text: &str) -> Result<(Dice, bool)> {
    let plain = with_plain_signs(text).replace('-', "+-");
    let is_strength =
        |term: &&str| ["str", "strength", "stä", "stärke"].iter().any(|it| same_word(it, term));
    let (strength, rest): (Vec<_>, Vec<_>) = plain.split('+').partition(is_strength);
    match (&strength[..], rest.join("+").replace("+-", "-")) {
        ([term], rest) if !term.contains('-') => {
            Ok((if rest.is_empty() { Dice::default() } else { damage_dice(&rest)? }, true))
        }
        _ => Ok((damage_dice(text)?, false)),
    }
}

/// `"12/24/48"`, or a list of the three.
fn ranges(node: &Node) -> Result<[i32; 3]> {
    let part = |word: &str| Node {
        value: Value::Word(word.trim().trim_end_matches('"').into()),
        ..node.clone()
    };
    let parts = node
        .word()
        .map_or(node.items().into(), |text| Vec::from_iter(text.split(['/', ',']).map(part)));
    let ends = parts.iter().map(|it| whole(it, 1..=MAX_NUMBER)).collect::<Result<Vec<_>>>();
    let ends = ends.ok().and_then(|it| <[i32; 3]>::try_from(it).ok()).filter(|it| it.is_sorted());
    ends.ok_or_else(|| {
        node.unfit(format!("write short, medium and long, up to {MAX_NUMBER}, like \"12/24/48\""))
    })
}
