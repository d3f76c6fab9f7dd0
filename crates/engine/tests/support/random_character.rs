//! Seeded characters that are legal but need not be sensible: any abilities on any fitting ranks,
//! with ordinary or extreme numbers. Each is written as TOML and loaded as a user's file is.
//!
//! The limits are restated from docs/characters.md, so a file that breaks none of them must load.

use yomi_engine::{Ability, Character, Home, Kind, Rank};
use yomi_trials::Stream;

const RIVALS: [&[Ability]; 5] = {
    use Ability::*;
    [
        &[MentalToughness, SmokeBomb, CrashAndFlow, DoAsTold],
        &[KnowingTheOpponent, PositiveSpin],
        &[SpeedOfTheFox, ShadowPlague],
        &[GiantGrowth, ClockworkFormation],
        &[TimeStop, RelentlessStrikes],
    ]
};

/// Makes up a character that the seed fixes, with the id `random-SEED`.
#[allow(unreachable_pub)]
pub fn random_character(seed: u64) -> Character {
    let mut stream = Stream::new(seed);
    let wildness = [0, 0, 10, 60][stream.below(4) as usize];
    let mut writer = Writer { stream, wildness, abilities: Vec::new(), spiral_ranks: Vec::new() };
    let text = writer.file(seed);
    Character::from_toml(&text, "random.toml").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

struct Writer {
    stream: Stream,
    /// The percentage of numbers that come from their whole legal range.
    wildness: u32,
    abilities: Vec<(Ability, Option<Rank>)>,
    spiral_ranks: Vec<Rank>,
}

impl Writer {
    fn chance(&mut self, percent: u32) -> bool {
        self.stream.below(100) < percent
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.stream.below(choices.len() as u32) as usize]
    }

    fn between(&mut self, [least, most]: [u32; 2]) -> u32 {
        least + self.stream.below(most - least + 1)
    }

    fn number(&mut self, ordinary: [u32; 2], legal: [u32; 2]) -> u32 {
        if !self.chance(self.wildness) {
            return self.between(ordinary);
        }
        let anywhere = self.between(legal);
        self.pick(&[legal[0], legal[1], anywhere])
    }

    fn file(&mut self, seed: u64) -> String {
        self.choose_abilities();
        let (life, limit) = (self.number([60, 110], [1, 999]), self.number([2, 6], [1, 10]));
        let mut cards = String::new();
        let mut abilities = String::new();
        for (ability, _) in self.abilities.clone().into_iter().filter(|(_, rank)| rank.is_none()) {
            abilities += &self.ability(ability, Vec::new());
        }
        for rank in Rank::PRINTED {
            let ability =
                self.abilities.iter().find(|slot| slot.1 == Some(rank)).map(|slot| slot.0);
            let mut place = vec![format!("rank = \"{rank}\"")];
            let mut kinds = [self.kind(rank), self.kind(rank)];
            let alike = self.chance(if rank.is_face_card() { 50 } else { 5 });
            if let Some(Home::Move(fitting)) = ability.map(Ability::home) {
                let face = if alike { 0 } else { self.pick(&[0, 1]) };
                kinds[face] = self.pick(fitting);
                place.extend(self.chance(50).then(|| format!("face = {}", face + 1)));
            }
            let first = self.face(rank, kinds[0]);
            let second = if alike { "\"same\"".to_owned() } else { self.face(rank, kinds[1]) };
            cards += &format!("{rank} = [{first}, {second}]\n");
            abilities.extend(ability.map(|ability| self.ability(ability, place)));
        }
        format!(
            "format = 1\nid = \"random-{seed}\"\nlife = {life}\ncombo_limit = {limit}\n\
             [cards]\n{cards}[abilities]\n{abilities}"
        )
    }

    fn choose_abilities(&mut self) {
        let wanted = if self.chance(25) { 16 } else { self.between([0, 10]) };
        while self.abilities.len() < wanted as usize {
            let (ability, rank) = (self.pick(Ability::ALL), self.pick(&Rank::PRINTED));
            self.add(ability, rank);
            // These do little or nothing alone.
            let partner = match ability {
                Ability::BurningDesperation => Ability::BurningVigor,
                Ability::AspectOfTheDragon => Ability::DragonForm,
                Ability::BubbleShield => Ability::HexOfMurkwood,
                Ability::Overdrive => Ability::LongRange,
                Ability::BeastUnleashed => Ability::GiantGrowth,
                Ability::HealingSphere => Ability::HealingTouch,
                _ => continue,
            };
            if self.chance(70) {
                let rank = self.pick(&Rank::PRINTED);
                self.add(partner, rank);
            }
        }
    }

    /// Adds the ability if that is legal.
    fn add(&mut self, ability: Ability, rank: Rank) {
        let rank = match ability {
            Ability::ClockworkFormation => Some(Rank::Ace),
            Ability::PointCounterpoint if rank == Rank::Ace => return,
            _ => Some(rank).filter(|_| ability.home() != Home::Innate),
        };
        let clashes = self.abilities.iter().any(|&(other, other_rank)| {
            other == ability
                || rank.is_some() && rank == other_rank
                || RIVALS.iter().any(|group| group.contains(&ability) && group.contains(&other))
        });
        if !clashes && self.abilities.len() < 16 {
            self.abilities.push((ability, rank));
        }
    }

    fn ability(&mut self, ability: Ability, mut entries: Vec<String>) -> String {
        for parameter in ability.parameters() {
            let legal = [parameter.min, parameter.max].map(u32::from);
            let value = self.number([parameter.default.into(); 2], legal);
            let value = if parameter.is_speed() { speed(value) } else { value.to_string() };
            entries.push(format!("{} = {value}", parameter.name));
        }
        format!("{} = {{ {} }}\n", ability.id(), entries.join(", "))
    }

    fn kind(&mut self, rank: Rank) -> Kind {
        let attack = self.chance(if rank.is_normal() { 15 } else { 65 });
        if attack { Kind::Attack } else { self.pick(&Kind::MOVES) }
    }

    fn face(&mut self, rank: Rank, kind: Kind) -> String {
        let mut entries = vec![format!("kind = \"{}\"", kind.name())];
        if self.chance(if rank.is_normal() { 10 } else { 90 }) {
            entries.push(format!("name = \"Move {}\"", self.between([1, 20])));
        }
        if rank == Rank::Ace {
            entries.push(format!("aces = {}", self.number([1, 3], [1, 4])));
        }
        if kind.strikes() {
            entries.extend(self.strike(rank, kind));
        }
        format!("{{ {} }}", entries.join(", "))
    }

    fn strike(&mut self, rank: Rank, kind: Kind) -> Vec<String> {
        let plain = kind == Kind::Attack && rank.is_normal() && self.chance(80);
        let printed = self.pick(&["starter", "linker", "ender", "cant_combo"]);
        let combo = if plain { "normal" } else { printed };
        let slowest = if rank.is_normal() { 110 } else { 50 };
        let strongest = if rank == Rank::Ace { 45 } else { 12 };
        let mut entries = vec![
            format!("combo = \"{combo}\""),
            self.by_suit("speed", [0, slowest], [0, 200]),
            self.by_suit("damage", [1, strongest], [0, 99]),
            format!("knockdown = {}", self.chance(if kind == Kind::Throw { 60 } else { 15 })),
            format!("tags = {:?}", self.tags(rank, kind)),
        ];
        if combo != "cant_combo" {
            entries.push(self.by_suit("points", [1, if plain { 1 } else { 3 }], [1, 10]));
        }
        if kind == Kind::Attack && (!plain || self.chance(25)) {
            entries.push(self.by_suit("chip", [0, 4], [0, 99]));
        }
        if self.chance(if plain { 10 } else { 35 }) {
            let other = self.pick(&Rank::PRINTED);
            let cost = self.pick(&["any", "face", rank.symbol(), other.symbol()]);
            let (max, damage) = (self.number([1, 3], [1, 8]), self.number([3, 10], [0, 99]));
            entries.push(format!("pump = {{ cost = \"{cost}\", max = {max}, damage = {damage} }}"));
        }
        entries
    }

    fn by_suit(&mut self, key: &str, ordinary: [u32; 2], legal: [u32; 2]) -> String {
        let suits: &[&str] = match self.stream.below(30) {
            0 => &["red", "black"],
            1 => &["clubs", "diamonds", "hearts", "spades"],
            _ => &[],
        };
        let mut entry = |name: &str| {
            let value = self.number(ordinary, legal);
            format!("{name} = {}", if key == "speed" { speed(value) } else { value.to_string() })
        };
        if suits.is_empty() {
            return entry(key);
        }
        let entries: Vec<_> = suits.iter().map(|suit| entry(suit)).collect();
        format!("{key} = {{ {} }}", entries.join(", "))
    }

    /// Tags are common when an ability reads them, and rare otherwise.
    fn tags(&mut self, rank: Rank, kind: Kind) -> Vec<&'static str> {
        use Ability::*;
        let distance = self.pick(&["close_only", "close_only", "ranged_only"]);
        let spiral_fits = self.spiral_ranks.len() < 3 || self.spiral_ranks.contains(&rank);
        let attack = kind == Kind::Attack;
        let candidates: [(_, _, &[Ability]); 7] = [
            ("dragon", true, &[AspectOfTheDragon, DragonForm, GlimpseOfTheDragon]),
            ("time_spiral", attack && spiral_fits, &[TimeStop, TemporalDistortion]),
            ("range_legal", true, &[LongRange]),
            ("gives_range", true, &[LongRange, Overdrive]),
            (distance, true, &[LongRange]),
            ("overdrive_armor", attack, &[Overdrive]),
            ("overdrive_unblockable", attack, &[Overdrive]),
        ];
        let mut tags = Vec::new();
        for (tag, fits, readers) in candidates {
            let is_read = self.abilities.iter().any(|(ability, _)| readers.contains(ability));
            if fits && self.chance(if is_read { 35 } else { 2 }) {
                tags.push(tag);
            }
        }
        if tags.contains(&"time_spiral") && !self.spiral_ranks.contains(&rank) {
            self.spiral_ranks.push(rank);
        }
        tags
    }
}

fn speed(tenths: u32) -> String {
    format!("{}.{}", tenths / 10, tenths % 10)
}
