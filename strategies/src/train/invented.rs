//! Abilities that are made up from common parts, for the variants of training.
//!
//! Some are bad bargains, so that a network also learns when to leave one alone.

use yomi_engine::Rank;
use yomi_trials::Stream;

/// In each part, `N` stands for a few points of life, `S` for a speed and `C` for a card or two.
const STEPS: &[&str] = &[
    "deal N",
    "heal N",
    "draw C",
    "lose N",
    "foe draw 1",
    "foe heal N",
    "foe discard 1 of hand",
    "discard random foe hand",
    "discard 1 of hand",
    "take 1 of face_card in discard",
    "take up to C of normal in discard",
    "take 1 of A in deck + discard",
    "show foe hand",
    "look 3, keep 1",
    "foe mill C",
    "slow foe S",
    "knock_down foe",
];
const CHANGES: &[&str] = &[
    "attack damage + C",
    "throw damage + N",
    "attack chip + C",
    "attack speed - S min 0.2",
    "throw speed - S min 0.2",
    "foe attack speed + S",
    "normal attack knockdown = true",
    "normal throw endures normal attack",
    "dodge full_hit_back",
    "block stops_chip attack",
    "bar foe dodge",
];
const CONDITIONS: &[&str] =
    &["life < foe life", "count hand < 6", "foe down", "count hand > count foe hand", "life < 35"];
const COSTS: &[&str] = &["", "", " if pay N life", " if pay 1 of hand"];

pub(super) fn pick<'a, T>(choices: &'a [T], stream: &mut Stream) -> &'a T {
    &choices[stream.below(choices.len() as u32) as usize]
}

pub(super) struct Invention {
    /// `None` for an innate.
    rank: Option<Rank>,
    rules: String,
}

impl Invention {
    pub(super) fn new(stream: &mut Stream) -> Invention {
        let [step, other, change, condition, cost] =
            [STEPS, STEPS, CHANGES, CONDITIONS, COSTS].map(|parts| *pick(parts, stream));
        let steps = match stream.below(4) {
            0 => format!("{step}; {other}"),
            1 => format!("choose {step} | {other}"),
            _ => step.into(),
        };
        let window = pick(&["draw_phase", "draw_phase", "end_of_combat"], stream);
        let event = pick(&["block", "hit throw", "blocked face_card", "hit A"], stream);
        let on_cards = [
            format!("play {window}{cost}: {steps}"),
            format!("play {window} if {condition}: {steps}"),
            format!("play end_of_combat if won: {steps}"),
            format!("play draw_phase{cost}: last round\nwhile active: {change}"),
            format!("play combat_reveal{cost}: last round\nwhile active: {change}"),
            format!("play draw_phase: stay\nwhile active: {change}\non foe lands if active: end"),
            format!("play combat_reveal{cost}: rotate"),
            format!("on hit this: {steps}"),
            format!("may hit this{cost}: {steps}"),
        ];
        let innates = [
            format!("on {event}: {steps}"),
            format!("may {event}{cost}: {steps}"),
            format!("may end_of_combat if pay N life: {step}"),
            format!("while {condition}: {change}"),
        ];
        let rank = (stream.below(4) > 0).then(|| *pick(&Rank::PRINTED[..12], stream));
        let rules = pick(if rank.is_some() { &on_cards[..] } else { &innates }, stream);
        let numbered = |letter: char| match letter {
            'N' => (2 + stream.below(9)).to_string(),
            'S' => (1 + stream.below(3)).to_string(),
            'C' => (1 + stream.below(2)).to_string(),
            _ => letter.to_string(),
        };
        Invention { rank, rules: rules.chars().map(numbered).collect() }
    }

    /// Writes the ability as a character file has it.
    pub(super) fn table(&self, id: &str) -> String {
        let rank = self.rank.map(|rank| format!("rank = '{rank}'\n")).unwrap_or_default();
        format!("[abilities.{id}]\n{rank}rules = '''\n{}\n'''\n", self.rules)
    }
}

#[cfg(test)]
mod tests {
    use yomi_engine::Character;

    use super::*;

    #[test]
    fn every_invention_loads_onto_a_character_with_room_for_it() {
        let mut stream = Stream::new(1);
        for _ in 0..500 {
            let table = Invention::new(&mut stream).table("invented");
            let text = format!(
                "extends = 'grave'\n[abilities]\nmartial_mastery = 'off'\nmental_toughness = 'off'\nlightning_trap = 'off'\n{table}"
            );
            if let Err(error) = Character::from_toml(&text, "invented.toml") {
                panic!("{table}{error}");
            }
        }
    }
}
