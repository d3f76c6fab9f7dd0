//! The rule language as a designer meets it: the guide's examples, mistakes, and pasted abilities.

#[path = "support/random_rules.rs"]
mod random_rules;

use std::time::{Duration, Instant};

use yomi_engine::{
    Ability, Card, CardSet, Cause, Chance, Character, Event, Game, Home, Matchup, Rules, Seat,
};
use yomi_trials::Stream;

const GUIDE: &str = include_str!("../../../docs/abilities.md");

fn roster() -> impl Iterator<Item = Character> {
    Character::BUILTIN_IDS.iter().map(|id| Character::builtin(id).unwrap())
}

/// Grave, with `rules` on his 5s. They start on line 6.
fn file_with(rules: &str) -> String {
    format!(
        "format = 2\nextends = \"grave\"\n[abilities.mine]\nrank = 5\nrules = \"\"\"\n{rules}\"\"\"\n"
    )
}

fn load(text: &str) -> Character {
    Character::from_toml(text, "mine.toml").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn blocks(language: &str) -> Vec<&'static str> {
    GUIDE.split("```").filter_map(|block| block.strip_prefix(language)).collect()
}

#[test]
fn the_examples_of_the_guide_load() {
    assert_eq!((blocks("toml\n").len(), blocks("text\n").len()), (1, 4));
    let stormy = load(blocks("toml\n")[0]);
    let (ability, _) = stormy.abilities().find(|it| it.0.is_written()).unwrap();
    assert_eq!(
        (stormy.name_of(ability), stormy.parameter(ability, "heal")),
        ("Second Wind", Some(6))
    );
    for block in blocks("text\n") {
        // The last block is one ability. In the others, each rule stands alone.
        let rules = block.replace("\n  ", "\t");
        let is_one = block.contains("stay");
        let abilities = if is_one { vec![block] } else { rules.lines().collect() };
        abilities.iter().for_each(|rules| _ = load(&file_with(&rules.replace('\t', "\n"))));
    }
}

#[test]
fn at_least_sixty_of_the_rosters_abilities_are_rules_and_the_guide_counts_them() {
    let grave = Character::builtin("grave").unwrap();
    let has_rules = |it: &&Ability| grave.definition(**it).unwrap().rules().is_some();
    let count = Ability::ALL.iter().filter(has_rules).count();
    assert!(
        count >= 60 && GUIDE.contains(&format!("{count} of the roster's {}", Ability::ALL.len()))
    );
}

#[test]
fn the_rosters_rules_agree_with_the_names_and_homes_that_were_released() {
    for character in roster() {
        for (ability, _) in character.abilities() {
            let definition = character.definition(ability).unwrap();
            assert_eq!((definition.id(), definition.name()), (ability.id(), ability.name()));
            let Some(rules) = definition.rules() else { continue };
            // A copy under another id knows its home only from its rules.
            let table = character.ability_toml(ability).unwrap().replacen(ability.id(), "copy", 1);
            let off = format!("[abilities]\n{} = \"off\"\n", ability.id());
            let copy = load(&format!("format = 2\nextends = \"{}\"\n{off}{table}", character.id()));
            let (written, _) = copy.abilities().find(|it| it.0.is_written()).unwrap();
            match ability.home() {
                Home::Move(_) | Home::Card => {
                    assert!(matches!(copy.home(written), Home::Move(_) | Home::Card), "{rules}");
                }
                home => assert_eq!(copy.home(written), home, "{rules}"),
            }
            assert_eq!(copy.definition(written).unwrap().lasts(), ability.lasts());
        }
    }
}

#[test]
fn an_ability_that_is_pasted_unchanged_is_the_rosters_own() {
    for character in roster() {
        for (ability, _) in character.abilities() {
            let table = character.ability_toml(ability).unwrap();
            let pasted = load(&format!("format = 2\nextends = \"{}\"\n{table}", character.id()));
            assert_eq!(pasted, character, "{table}");
        }
    }
}

#[test]
fn a_character_with_written_abilities_is_exported_whole() {
    let examples = ["ilsa", "bram"]
        .map(|id| Character::load(format!("../../examples/characters/{id}.toml")).unwrap());
    for character in &examples {
        let innates =
            character.abilities().map(|(ability, rank)| (ability.is_written(), rank.is_none()));
        assert_eq!(Vec::from_iter(innates), [(true, true), (true, false), (true, false)]);
    }
    for character in examples.into_iter().chain((0..60).map(random_rules::fan_character)) {
        assert_eq!(load(&character.to_toml()), character, "{}", character.to_toml());
    }
}

#[test]
fn a_wrong_rule_gets_its_line_column_cause_and_fix() {
    let deep = format!("play draw_phase: draw {}1{}", "(".repeat(9), ")".repeat(9));
    let long = format!("play draw_phase:{}", "\ndraw 1".repeat(25));
    let mistakes = [
        ("play draw_phase: drow 2", (6, 18), "`drow` is not a step", "did you mean `draw`?"),
        ("play draw_fase: draw 2", (6, 6), "not a timing point", "did you mean `draw_phase`?"),
        (
            "play draw_phase:\n  draw 1\n  heal {x}",
            (8, 9),
            "not one of the ability's numbers",
            "`numbers`",
        ),
        ("play draw_phase if won: draw 1", (6, 20), "`won` is not known yet", "from `outcome` on"),
        ("on hit this if count A in foe hand > 0: deal 1", (6, 22), "hidden cards", "`count hand`"),
        ("on hit this: discard 1 of foe hand", (6, 14), "cannot see", "`show foe hand`"),
        ("play end_of_turn: rotate", (6, 19), "does nothing at `end_of_turn`", "`combat_reveal`"),
        ("play draw_phase: native", (6, 18), "`native` is not a step", "deal"),
        ("play draw_phase: draw 2 €", (6, 25), "has no meaning", "plain letters"),
        (&deep, (6, 32), "nested over 8 deep", "more simply"),
        (&long, (31, 1), "at most 24 steps", "split it"),
    ];
    for (rules, (line, column), cause, fix) in mistakes {
        let error = Character::from_toml(&file_with(rules), "mine.toml").unwrap_err();
        let message = error.to_string();
        assert_eq!(
            (error.file(), error.line(), error.column()),
            (Some("mine.toml"), Some(line), Some(column)),
            "{message}"
        );
        assert!(message.contains(cause) && message.contains(fix), "{message}");
    }
}

struct Lowest;

impl Chance for Lowest {
    fn pick(&mut self, _: Seat, cards: CardSet) -> Card {
        cards.first().unwrap()
    }

    fn coin(&mut self) -> Seat {
        Seat::A
    }
}

#[test]
fn a_character_has_at_most_64_timed_rules_and_the_last_of_them_fires() {
    let file = |rules: usize| {
        let lines = Vec::from_iter((1..=rules).map(|it| format!("on start: foe lose {}", it / 64)));
        let tables = lines.chunks(6).zip('a'..).map(|(lines, id)| {
            format!("[abilities.part_{id}]\nrules = \"\"\"\n{}\n\"\"\"\n", lines.join("\n"))
        });
        let without = Character::builtin("grave").unwrap();
        let without = without.abilities().map(|it| format!("{} = false\n", it.0.id()));
        let (without, tables) = (String::from_iter(without), String::from_iter(tables));
        format!("format = 2\nextends = \"grave\"\n[abilities]\n{without}{tables}")
    };
    let message = Character::from_toml(&file(65), "mine.toml").unwrap_err().to_string();
    assert!(message.contains("over 64 timed rules"), "{message}");
    let matchup =
        Matchup::new(load(&file(64)), Character::builtin("rook").unwrap(), Rules::STANDARD);
    let (mut luck, mut events) = (Lowest, Vec::new());
    let mut game = Game::new(&matchup, &mut luck, &mut events);
    while game.round() < 2 {
        let action = game.view().unwrap().legal().iter().last().unwrap();
        game.play(action, &mut luck, &mut events).unwrap();
    }
    let is_loss = |event: &Event| {
        matches!(event, Event::Damaged { seat: Seat::B, amount: 1, cause: Cause::Ability(_), .. })
    };
    assert_eq!(events.iter().filter(|it| is_loss(it)).count(), 1);
}

/// Mangles rules, and compiles and describes whatever still loads. Returns how many were refused,
/// and how many loaded.
fn fuzz(mut goes_on: impl FnMut(u64) -> bool) -> [u64; 2] {
    let tables = roster().flat_map(|it| {
        Vec::from_iter(it.abilities().filter_map(|(ability, _)| it.ability_toml(ability)))
    });
    let (tables, jaina) = (Vec::from_iter(tables), Character::builtin("jaina").unwrap());
    let all = tables.concat() + " ( ) (( 1e9 0.05 999 1000 é \u{202e} \\u0000 .. { } native # \\r";
    let (words, mut counts) = (Vec::from_iter(all.split_inclusive([' ', '\n'])), [0; 2]);
    for seed in (0..).take_while(|&seed| goes_on(seed)) {
        let stream = &mut Stream::new(seed);
        let table = match stream.below(2) {
            0 => tables[stream.below(tables.len() as u32) as usize].replacen(
                "[abilities.",
                "[abilities.x",
                1,
            ),
            _ => random_rules::random_ability("mine", stream),
        };
        let (head, rules) = table.split_once("rules = ").unwrap_or((&table, "\"\""));
        let mut parts =
            Vec::from_iter(rules.trim().trim_matches('"').split_inclusive([' ', '\n', ':', '{']));
        for _ in 0..stream.below(4) {
            let at = stream.below(parts.len() as u32) as usize;
            let word = words[stream.below(words.len() as u32) as usize].trim_matches('"');
            let end = (at + stream.below(3) as usize).min(parts.len());
            parts.splice(at..end, vec![word; [0, 1, 1, 1, 2, 200][stream.below(6) as usize]]);
        }
        let text =
            format!("format = 2\nextends = \"rook\"\n{head}rules = \"\"\"{}\"\"\"", parts.concat());
        match Character::from_toml(&text, "mine.toml") {
            Ok(character) => {
                assert!(character.abilities().all(|it| character.ability_text(it.0).is_some()));
                assert_eq!(load(&character.to_toml()), character, "{text}");
                Matchup::new(character, jaina.clone(), Rules::STANDARD);
                counts[1] += 1;
            }
            Err(error) => {
                assert!(error.line().is_some(), "{error}\n{text}");
                counts[0] += 1;
            }
        }
    }
    counts
}

#[test]
fn mangled_rules_load_or_are_refused_with_a_line() {
    assert!(fuzz(|seed| seed < 3000).iter().all(|&count| count > 100));
}

#[test]
#[ignore = "it takes ten minutes"]
fn mangled_rules_for_ten_minutes() {
    let start = Instant::now();
    println!("refused and loaded: {:?}", fuzz(|_| start.elapsed() < Duration::from_secs(600)));
}
