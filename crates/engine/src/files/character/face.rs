//! One face of a rank, in all four suits: its keys, their defaults and their limits.

use yomi_source::internal::{Fields, Node, Result, Value, quoted};

use super::MAX_NAME;
use crate::cards::{Rank, Suit};
use crate::model::{ComboType, Kind, MAX_COMBO_LIMIT, Move, Pump, PumpCost, Tag};

const MAX_SPEED: u8 = 200;
const MAX_DAMAGE: u8 = 99;
const MAX_PUMPS: u8 = 8;

pub(super) const KEYS: [&str; 11] = [
    "kind",
    "name",
    "speed",
    "damage",
    "chip",
    "points",
    "combo",
    "knockdown",
    "aces",
    "pump",
    "tags",
];

/// The suits' words are in the order of [`Suit::ALL`].
pub(super) const SUITS: [&str; 4] = ["clubs", "diamonds", "hearts", "spades"];

const COMBO_TYPES: [ComboType; 5] = {
    use ComboType::*;
    [Normal, Starter, Linker, Ender, CantCombo]
};

/// Whether moves of `kind` have a value for one of [`KEYS`].
pub(super) fn has_key(kind: Kind, key: &str) -> bool {
    match key {
        "kind" | "name" | "aces" => true,
        "chip" => kind == Kind::Attack,
        _ => kind.strikes(),
    }
}

/// The move that a file gets by giving nothing but its kind.
pub(super) fn usual(rank: Rank, kind: Kind) -> Move {
    let plain = Move { aces: u8::from(rank == Rank::Ace), ..Move::plain(kind) };
    match kind {
        Kind::Attack if rank.is_normal() => {
            Move { damage: rank.index() as u8 + 2, points: 1, combo: ComboType::Normal, ..plain }
        }
        Kind::Throw if rank.is_normal() => Move { points: 2, combo: ComboType::Starter, ..plain },
        _ => plain,
    }
}

/// The keys that have no usual value.
pub(super) fn required(rank: Rank, kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Attack if rank.is_normal() => &["speed"],
        Kind::Throw if rank.is_normal() => &["speed", "damage"],
        Kind::Attack | Kind::Throw => &["speed", "damage", "points", "combo"],
        _ => &[],
    }
}

/// A face as it is printed, before any ability is put on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Printed {
    pub(super) rank: Rank,
    pub(super) name: Option<String>,
    /// It is indexed by suit. Only speed, damage, chip and points may differ.
    pub(super) moves: [Move; 4],
}

impl Printed {
    pub(super) fn kind(&self) -> Kind {
        self.moves[0].kind
    }

    /// A new face, from a table or from a bare kind such as `"block"`.
    pub(super) fn read(rank: Rank, node: &Node) -> Result<Printed> {
        let mut face = Printed { rank, name: None, moves: [Move::plain(Kind::Joker); 4] };
        match &node.value {
            Value::Table(_) => face.change(node)?,
            _ => face.change(&Node { key: "kind".to_owned(), ..node.clone() }.inside(&node.key))?,
        }
        Ok(face)
    }

    /// Sets the values that `table` gives, and keeps the rest.
    pub(super) fn change(&mut self, table: &Node) -> Result<()> {
        let fields = table.fields(&KEYS)?;
        let (is_new, was_strike) = (self.kind() == Kind::Joker, self.kind().strikes());
        match fields.get("kind") {
            Some(node) => self.change_kind(node.choice(&Kind::MOVES, Kind::name)?),
            None if is_new => {
                let cause = format!("a face of the {} has no `kind`", self.rank);
                return Err(table.error(cause, "add kind = \"attack\", throw, block or dodge"));
            }
            None => {}
        }
        for key in KEYS.into_iter().filter(|key| !has_key(self.kind(), key)) {
            // A table of moves copied out in full has `chip = 0` on its throws.
            if let Some(node) = fields.get(key).filter(|node| node.flag() != Ok(false)) {
                let cause = format!("a {} has no `{key}`", self.kind().name());
                return Err(node.error(cause, "remove it, or change the face's kind"));
            }
        }
        if let Some(node) = fields.get("name") {
            let unnamed = node.word() == Some("");
            self.name = if unnamed { None } else { Some(node.text(MAX_NAME)?.to_owned()) };
        }
        if let Some(node) = fields.get("aces") {
            let aces = self.read_aces(node, (!is_new).then_some(self.moves[0].aces))?;
            self.set(|m| m.aces = aces);
        }
        if self.kind().strikes() {
            self.change_strike(&fields, was_strike)?;
            if !was_strike {
                self.check_complete(table, &fields)?;
            }
            self.check_strike(table)?;
        }
        Ok(())
    }

    fn set(&mut self, change: impl FnMut(&mut Move)) {
        self.moves.iter_mut().for_each(change);
    }

    /// An attack turned into a throw, or the reverse, keeps what both kinds have.
    fn change_kind(&mut self, kind: Kind) {
        let fresh = usual(self.rank, kind);
        self.set(|m| match (m.kind, kind) {
            (old, new) if old == new => {}
            (Kind::Throw, Kind::Attack) => m.kind = kind,
            (Kind::Attack, Kind::Throw) => {
                let combo = if m.combo == ComboType::Normal { fresh.combo } else { m.combo };
                *m = Move { kind, chip: 0, combo, ..*m };
            }
            _ => *m = Move { aces: m.aces.max(fresh.aces), ..fresh },
        });
    }

    fn read_aces(&self, node: &Node, old: Option<u8>) -> Result<u8> {
        match self.rank {
            Rank::Ace => node.whole_over(old, 1..=4),
            rank => node.whole(0..=0).map_err(|_| {
                node.error(format!("the {rank} cannot cost Aces"), "give `aces` only on the A")
            }),
        }
    }

    fn change_strike(&mut self, fields: &Fields<'_>, was_strike: bool) -> Result<()> {
        if let Some(node) = fields.get("combo") {
            let combo = node.choice(&COMBO_TYPES, ComboType::id)?;
            self.set(|m| {
                m.combo = combo;
                m.points = if combo == ComboType::CantCombo { 0 } else { m.points.max(1) };
            });
        }
        // A face that has only now become a strike has no numbers for `+=` to start from.
        let old = |value: u8| was_strike.then_some(value);
        let speed = |node: &Node, value| node.tenths_over(old(value), 0..=MAX_SPEED);
        let damage = |node: &Node, value| node.whole_over(old(value), 0..=MAX_DAMAGE);
        let points = |node: &Node, value| node.whole_over(old(value), 0..=MAX_COMBO_LIMIT);
        self.set_number(fields.get("speed"), speed, |m| &mut m.speed)?;
        self.set_number(fields.get("damage"), damage, |m| &mut m.damage)?;
        if self.kind() == Kind::Attack {
            self.set_number(fields.get("chip"), damage, |m| &mut m.chip)?;
        }
        self.set_number(fields.get("points"), points, |m| &mut m.points)?;
        if let Some(node) = fields.get("knockdown") {
            let knockdown = node.flag()?;
            self.set(|m| m.knockdown = knockdown);
        }
        if let Some(node) = fields.get("pump") {
            let pump = read_pump(node, self.moves[0].pump)?;
            self.set(|m| m.pump = pump);
        }
        if let Some(node) = fields.get("tags") {
            let tags = read_tags(node)?;
            self.set(|m| m.tags = tags);
        }
        Ok(())
    }

    fn set_number(
        &mut self,
        node: Option<&Node>,
        read: impl Fn(&Node, u8) -> Result<u8>,
        field: fn(&mut Move) -> &mut u8,
    ) -> Result<()> {
        let Some(node) = node else { return Ok(()) };
        for (printed, given) in self.moves.iter_mut().zip(by_suit(node)?) {
            if let Some(given) = given {
                *field(printed) = read(given, *field(printed))?;
            }
        }
        Ok(())
    }

    fn check_complete(&self, table: &Node, fields: &Fields<'_>) -> Result<()> {
        let stands_alone = self.moves[0].combo == ComboType::CantCombo;
        for &key in required(self.rank, self.kind()) {
            let fix = match fields.get(key) {
                None if key == "points" && stands_alone => continue,
                None if key == "combo" => "add combo = \"starter\", linker, ender or cant_combo",
                None => "add it",
                Some(node) if by_suit(node)?.iter().all(Option::is_some) => continue,
                Some(_) => "give it for all four suits",
            };
            return Err(table.error(format!("{} has no `{key}`", self.label()), fix));
        }
        Ok(())
    }

    fn check_strike(&self, table: &Node) -> Result<()> {
        let refuse = |cause: &str, fix| Err(table.error(format!("{} {cause}", self.label()), fix));
        let attack_tags = [Tag::TimeSpiral, Tag::OverdriveArmor, Tag::OverdriveUnblockable];
        for m in &self.moves {
            let stands_alone = m.combo == ComboType::CantCombo;
            if m.combo == ComboType::Normal && !(m.kind == Kind::Attack && self.rank.is_normal()) {
                let cause = "cannot be `normal`, which is for attacks on 2 to 10";
                return refuse(cause, "write starter, linker, ender or cant_combo");
            } else if stands_alone && m.points > 0 {
                return refuse("is cant_combo but has points", "remove them, or change `combo`");
            } else if !stands_alone && m.points == 0 {
                return refuse("has 0 points", "give it 1 or more, or make `combo` cant_combo");
            } else if m.is(Tag::CloseOnly) && m.is(Tag::RangedOnly) {
                return refuse("is both close_only and ranged_only", "remove one of the tags");
            } else if let Some(&tag) = attack_tags.iter().find(|&&tag| m.is(tag))
                && m.kind != Kind::Attack
            {
                return refuse(&format!("has `{}`, a tag for attacks", tag.id()), "remove it");
            }
        }
        Ok(())
    }

    fn label(&self) -> String {
        match &self.name {
            Some(name) => quoted(name),
            None => format!("the {} {}", self.rank, self.kind().name()),
        }
    }
}

/// The value for each suit, from `3` or `{ red = 3, clubs = 1 }`. A suit outranks its colour.
fn by_suit(node: &Node) -> Result<[Option<&Node>; 4]> {
    let Value::Table(_) = node.value else { return Ok([Some(node); 4]) };
    let fields = node.fields(&[&["red", "black"][..], &SUITS].concat())?;
    Ok(Suit::ALL.map(|suit| {
        let colour = if suit.is_red() { "red" } else { "black" };
        fields.get(SUITS[suit as usize]).or(fields.get(colour))
    }))
}

fn read_pump(node: &Node, old: Option<Pump>) -> Result<Option<Pump>> {
    const EXAMPLE: &str = "write it like { cost = \"any\", max = 2, damage = 4 }, or \"none\"";
    if node.flag() == Ok(false) {
        return Ok(None);
    }
    node.entries().map_err(|_| node.unfit(EXAMPLE))?;
    let fields = node.fields(&["cost", "max", "damage"])?;
    let missing = |key: &str| node.error(format!("the pump has no `{key}`"), EXAMPLE);
    let cost = match fields.get("cost") {
        Some(cost) if cost.is_any(&["any"]) => PumpCost::Any,
        Some(cost) if cost.is_any(&["face", "face_card"]) => PumpCost::FaceCard,
        Some(cost) => {
            PumpCost::Rank(read_rank(cost).map_err(|_| cost.unfit("write any, face or a rank"))?)
        }
        None => old.ok_or_else(|| missing("cost"))?.cost,
    };
    let max = match fields.get("max") {
        Some(max) => max.whole_over(old.map(|old| old.max), 1..=MAX_PUMPS)?,
        None => old.map_or(1, |old| old.max),
    };
    let damage = match fields.get("damage") {
        Some(damage) => damage.whole_over(old.map(|old| old.damage), 0..=MAX_DAMAGE)?,
        None => old.ok_or_else(|| missing("damage"))?.damage,
    };
    Ok(Some(Pump { cost, max, damage }))
}

/// From a list, or from one text with commas between the tags.
fn read_tags(node: &Node) -> Result<u8> {
    if node.flag() == Ok(false) {
        return Ok(0);
    }
    let mut tags = 0;
    for item in node.items() {
        let words = item.word().ok_or_else(|| item.unfit("write a list like [\"dragon\"]"))?;
        for word in words.split(',').map(str::trim).filter(|word| !word.is_empty()) {
            let tag = Node {
                key: "tags".to_owned(),
                line: item.line,
                value: Value::Word(word.to_owned()),
            };
            tags |= tag.choice(Tag::ALL, Tag::id)?.bit();
        }
    }
    Ok(tags)
}

/// Reads one of the thirteen ranks on a character's sheet.
pub(super) fn read_rank(node: &Node) -> Result<Rank> {
    let numbered = node.whole(2..=10_usize).ok().map(|number| Rank::PRINTED[number - 2]);
    let rank = numbered.or_else(|| node.word()?.parse().ok());
    rank.filter(|&rank| rank != Rank::Joker)
        .ok_or_else(|| node.unfit("write 2 to 10, J, Q, K or A"))
}
