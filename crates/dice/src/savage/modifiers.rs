//! A list of numbers and names, added up for one roll.

use std::ops::RangeInclusive;
use std::str::FromStr;

use yomi_source::SourceError as Error;
use yomi_source::internal::{Result, nearest, quoted, same_word};

use super::Die;
use super::blow::{MAX_WOUNDS, find};
use super::named::{self, NAMED, Named, OBSTACLES, RANGED, SIZES, Shift, Sort, WITH_VALUE};
use crate::number::{MAX_NUMBER, limited, parse_number, with_plain_signs};

const MAX_MODIFIERS: usize = 100;
const LOOK_UP: &str = "`yomi dice savage lookup modifiers` lists them";

/// A skill that has modifiers of its own. One name can mean two things: darkness hinders an attack
/// and helps Stealth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Skill {
    Shooting,
    Fighting,
    Throwing,
    Climbing,
    Tracking,
    Stealth,
}

impl Skill {
    const ALL: [Skill; 6] = {
        use Skill::*;
        [Shooting, Fighting, Throwing, Climbing, Tracking, Stealth]
    };

    pub(super) fn name(self) -> &'static str {
        ["Shooting", "Fighting", "Throwing", "Climbing", "Tracking", "Stealth"][self as usize]
    }
}

impl FromStr for Skill {
    type Err = Error;

    fn from_str(text: &str) -> Result<Skill> {
        find(text, "skill with modifiers called", &Skill::ALL, |skill| skill.name())
    }
}

/// The circumstances of a roll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Modifiers {
    /// The shift includes the cover.
    pub(super) shift: Shift,
    /// The sum of the plain numbers, which `shift` has as a change to the roll.
    pub(super) numbers: i32,
    pub(super) cover: i32,
    /// The armour of the cover, if it can be shot through.
    pub(super) obstacle: Option<i32>,
    /// All that the roll could be. It is read as the first.
    pub(super) skills: Vec<Skill>,
    sorts: Vec<Sort>,
    /// Each name as it was written, and what it changes.
    named: Vec<(String, Shift)>,
}

/// None at all.
impl Default for Modifiers {
    fn default() -> Modifiers {
        let (shift, numbers, cover, obstacle, sorts, named) = Default::default();
        Modifiers { shift, numbers, cover, obstacle, skills: Skill::ALL.into(), sorts, named }
    }
}

/// One item of the list.
enum Item {
    Number(i32),
    Named(Vec<Named>),
    Obstacle(i32),
}

impl Modifiers {
    /// Reads such items as `-2`, `heavy cover`, `called shot to the head` and `ganging_up=3`, for
    /// the first of `skills` that they all suit. With no skills, any will do, attacks first.
    ///
    /// # Errors
    /// If one is unknown, or they do not go together.
    pub fn read(texts: &[impl AsRef<str>], skills: &[Skill]) -> Result<Modifiers> {
        if texts.len() > MAX_MODIFIERS {
            return Err(Error::new(
                "there are too many modifiers",
                format!("give at most {MAX_MODIFIERS}"),
            ));
        }
        let read = |text| Ok((text, Item::read(text)?));
        let items = texts.iter().map(|it| read(it.as_ref().trim())).collect::<Result<Vec<_>>>()?;
        let mut fitting = if skills.is_empty() { &Skill::ALL } else { skills }.to_vec();
        for (text, item) in &items {
            let before = fitting.clone();
            fitting.retain(|&skill| item.suits(skill));
            if fitting.is_empty() {
                let own = Vec::from_iter(Skill::ALL.into_iter().filter(|&it| item.suits(it)));
                let [own, wanted] = [own, before]
                    .map(|all| Vec::from_iter(all.iter().map(|it| it.name())).join(" or "));
                return Err(Error::new(
                    format!("{} is for {own}, and this roll is {wanted}", quoted(text)),
                    "leave it out",
                ));
            }
        }
        let mut sum = Modifiers { skills: fitting.clone(), ..Modifiers::default() };
        let mut seen = Vec::new();
        for (text, item) in items {
            match item {
                Item::Number(number) => sum.numbers += number,
                Item::Obstacle(armour) => {
                    sum.obstacle = sum.obstacle.max(Some(armour));
                    sum.named.push((text.into(), Shift { toughness: armour, ..Shift::default() }));
                }
                Item::Named(meanings) => {
                    let Some(it) = meanings.into_iter().find(|it| it.suits(fitting[0])) else {
                        continue;
                    };
                    let group = if let Sort::OneOf(group) = it.sort { group } else { it.names[0] };
                    if seen.contains(&group) {
                        return Err(Error::new(
                            format!("{} is a second {group}", quoted(text)),
                            "give only one",
                        ));
                    }
                    seen.push(group);
                    sum.named.push((text.into(), it.shift));
                    sum.add(it);
                }
            }
        }
        sum.shift.roll = limited(sum.shift.roll + sum.cover + sum.numbers)?;
        Ok(sum)
    }

    pub(super) fn has(&self, sort: Sort) -> bool {
        self.sorts.contains(&sort)
    }

    /// Refuses a name that changes none of the numbers that `trial` `uses`.
    pub(super) fn all_count_in(&self, trial: &str, uses: fn(Shift) -> bool) -> Result<()> {
        match self.named.iter().find(|it| it.1 != Shift::default() && !uses(it.1)) {
            Some((name, _)) => Err(Error::new(
                format!("{} changes nothing in {trial}", quoted(name)),
                "leave it out, or ask for a whole `attack`",
            )),
            None => Ok(()),
        }
    }

    /// Whether the roll can be one against Parry.
    pub(super) fn can_be_in_melee(&self) -> bool {
        self.skills.contains(&Skill::Fighting) || self.has(Sort::InMelee)
    }

    fn add(&mut self, it: Named) {
        self.sorts.push(it.sort);
        match it.sort {
            Sort::Cover if it.shift.roll.abs() > self.cover.abs() => self.cover = it.shift.roll,
            Sort::Cover => {}
            _ => self.shift += it.shift,
        }
    }
}

impl Named {
    fn suits(&self, skill: Skill) -> bool {
        self.skills.is_empty() || self.skills.contains(&skill)
    }

    /// Each meaning of a name.
    pub(super) fn find(text: &str) -> Vec<Named> {
        let meanings = |text: &str| {
            let is_it = |it: &&Named| it.names.iter().any(|name| same_word(name, text));
            Vec::from_iter(NAMED.iter().filter(is_it).copied())
        };
        // People pad a modifier with small words, as in "a called shot to the arm".
        let is_padding = |word: &&str| {
            ["a", "an", "to", "at", "the", "called", "shot"].iter().any(|it| same_word(it, word))
        };
        let bare: String = text.split([' ', '-', '_', ':']).filter(|it| !is_padding(it)).collect();
        [meanings(text), meanings(&bare)].into_iter().find(|it| !it.is_empty()).unwrap_or_default()
    }
}

impl Item {
    fn read(text: &str) -> Result<Item> {
        if !with_plain_signs(text).starts_with(char::is_alphabetic) {
            return parse_number(text).map(Item::Number);
        }
        if let Some((name, value)) = text.split_once('=') {
            return Item::with_value(name, value);
        }
        let (meanings, materials) = (Named::find(text), named::each_of(&OBSTACLES));
        match materials.iter().find(|it| same_word(it.0, text)) {
            _ if !meanings.is_empty() => Ok(Item::Named(meanings)),
            Some(&(_, armour)) => Ok(Item::Obstacle(armour)),
            None => Err(unknown(text)),
        }
    }

    fn with_value(name: &str, value: &str) -> Result<Item> {
        let is = |known| same_word(known, name);
        let one = |names, skills, shift| {
            Item::Named(vec![Named { names, skills, shift, sort: Sort::Plain }])
        };
        let count = |text, range| within(text, name, range);
        Ok(if is("ganging_up") {
            one(&["ganging_up"], &[Skill::Fighting], named::ganging_up(count(value, 1..=100)?))
        } else if is("actions") {
            one(
                &["actions"],
                &[],
                named::roll(named::FURTHER_ACTION.roll * (count(value, 1..=100)? - 1)),
            )
        } else if is("wounds") {
            one(&["wounds"], &[], named::roll(-count(value, 0..=MAX_WOUNDS)?))
        } else if let (true, Some((weight, strength))) = (is("load"), value.split_once('/')) {
            one(
                &["load"],
                named::BODILY,
                named::load(count(weight, 0..=MAX_NUMBER)?, strength.parse::<Die>()?.rating()),
            )
        } else if is("size") {
            one(&["size"], &[], Shift { toughness: size(value)?, ..Shift::default() })
        } else if is("obstacle") {
            Item::Obstacle(obstacle(value)?)
        } else {
            return Err(unknown(name));
        })
    }

    fn suits(&self, skill: Skill) -> bool {
        match self {
            Item::Number(_) => true,
            Item::Named(meanings) => meanings.iter().any(|it| it.suits(skill)),
            Item::Obstacle(_) => RANGED.contains(&skill),
        }
    }
}

fn within(text: &str, name: &str, range: RangeInclusive<i32>) -> Result<i32> {
    parse_number(text).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let fix = format!("write a whole number from {} to {}", range.start(), range.end());
        Error::new(format!("{} cannot be {}", quoted(name.trim()), quoted(text.trim())), fix)
    })
}

/// A number, or a creature.
pub(super) fn size(text: &str) -> Result<i32> {
    match text.trim().starts_with(char::is_alphabetic) {
        true => Ok(find(text, "size of", &named::each_of(&SIZES), |it| it.0)?.1),
        false => within(text, "size", -2..=100),
    }
}

/// Its armour, from a number or a material.
pub(super) fn obstacle(text: &str) -> Result<i32> {
    match text.trim().starts_with(char::is_alphabetic) {
        true => Ok(find(text, "obstacle", &named::each_of(&OBSTACLES), |it| it.0)?.1),
        false => within(text, "obstacle", 0..=100),
    }
}

fn unknown(text: &str) -> Error {
    let names = NAMED.iter().flat_map(|it| it.names).copied().chain(WITH_VALUE.map(|it| it.0));
    let fix = nearest(text, names)
        .map_or(LOOK_UP.into(), |near| format!("did you mean `{near}`? {LOOK_UP}"));
    Error::new(format!("there is no modifier {}", quoted(text)), fix)
}
