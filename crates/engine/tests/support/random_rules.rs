//! Seeded abilities in the rule language. Words are strung together by the grammar alone, and the
//! loader is left to refuse what makes no sense.

use yomi_engine::{Character, Rank};
use yomi_trials::Stream;

/// Each name, and what it can stand for. A name is written `<name>`.
const GRAMMAR: &[(&str, &str)] = &[
    ("rule", "<timed>/<timed>/<timed>/<held>/<lasting>/<timed>\nuncounterable"),
    ("timed", "<head><if>: <steps>/<head><if>:\n<lines>/play reaction<pay>: <counter>; <step>"),
    (
        "head",
        "play <window><pay>/play <window>/may <window><pay>/may <open>/on <open>/on <open>/on <window>/on <point>",
    ),
    ("window", "draw_phase/combat_reveal/after_combo/end_of_combat/after_power_up/end_of_turn"),
    ("open", "outcome/block/hit/hit <class>/hit this/blocked/blocked <class>"),
    ("point", "start/draw/reveal/played <class>/clash/lands/foe lands/result/combo_end/cleanup"),
    ("if", "///, <test>/, <test>, <test>/, each <number>/, each this in <place>"),
    ("pay", "/, pay <number> life/, pay 1 of hand/, pay <number> of <class> in hand"),
    ("counter", "counter/counter unless foe pays <value> life/draw 1"),
    (
        "lasting",
        "<head>: <lasts>\nwhile active: <change>/<head>: <lasts>\non <point> if active: <steps>/play draw_phase: name_kind; last round\non reveal, each guessed: <step>",
    ),
    ("lasts", "last round/last next/stay"),
    ("lines", "<steps>\n<steps>/if <test>: <steps>/<step>\nif <test>: <steps>\nelse: <steps>"),
    (
        "steps",
        "<step>/<step>/<step>; <step>/<step>; <step>; <step>/<foe>choose <step> | <step>; <step>",
    ),
    (
        "step",
        "<foe><deed>/<foe><deed>/<own>/<foe><handling>/<foe><handling>/<verb> <share>foe <place>/<verb> them/<verb> this",
    ),
    (
        "deed",
        "lose <value>/heal <value>/draw <value>/draw bottom/look bottom/mill <value>/shuffle/skip_draw",
    ),
    (
        "own",
        "deal <value>/rotate/spend/knock_down <who>/trip <who>/stand_up <who>/freeze <who>/slow <who> <value>/<lasts>/use_up/end/end next/look <value>, keep <number>/show foe hand; discard 1 of foe hand",
    ),
    (
        "handling",
        "<verb> <share><place>/<verb> <share><class> in <place>/<verb> <share><place> + <place>/take 1..2 of discard, distinct/mark 1 of hand",
    ),
    ("verb", "take/discard/attach/return/bury/stack/banish/show"),
    ("share", "/1 of /1 of /<number> of /up to <number> of /random "),
    (
        "place",
        "hand/hand/deck/discard/discard/attached/marked/combat/move/revealed/other_face/returning/hits/scored/stifled/them",
    ),
    (
        "class",
        "any/this/normal/face_card/red/hearts/attack/throw/block/dodge/strike/knockdown/plain/ender/A/joker/2..6/normal attack/strike - A/suit of <place>/rank of foe <place>",
    ),
    ("held", "always: <change>/while <test>: <change>; <change>"),
    (
        "change",
        "<foe><class> <aspect>/<class> <aspect>/<class> <contest> <class>/bar <foe><class>/allow <class>/absorb/two_cards/round_draw = <value>",
    ),
    (
        "aspect",
        "speed + <value>/speed - <value> min 1/speed = <value>/damage + <value>/damage - <value>/chip + <value>/combo = ender/combo = linker/points = 0/pump = none/harmless/knockdown = true/no_rewind/full_hit_back/single_use/any_order/no_power_up/prize",
    ),
    ("contest", "beats/endures/stops_chip"),
    (
        "test",
        "<foe><fact>/not <foe><fact>/<value> < <value>/<foe><place> is <class>/active/not used/<foe><fact> or <value> >= <number>",
    ),
    (
        "fact",
        "won/blocked/stopped/outsped/draw_due/thrown/full_combo/down/fell/falling/floored/floored_before/healed/frozen/commanded/leapt/ranged",
    ),
    (
        "value",
        "<number>/<number>/<number>/<number>/{n}/count <foe><place>/count <class> in <place>/<foe>life - 80/round/<foe>move damage/move rank/2 * active/999",
    ),
    ("number", "0/1/1/1/2/2/3/7"),
    ("foe", "//foe "),
    ("who", "foe/self"),
];

fn pick<T: Copy>(choices: &[T], stream: &mut Stream) -> T {
    choices[stream.below(choices.len() as u32) as usize]
}

fn expand(text: &str, stream: &mut Stream) -> String {
    let found =
        GRAMMAR.iter().filter_map(|it| Some((text.find(&format!("<{}>", it.0))?, it))).min();
    let Some((at, (name, choices))) = found else { return text.to_owned() };
    let choice = pick(&Vec::from_iter(choices.split('/')), stream);
    [&text[..at], &expand(choice, stream), &expand(&text[at + name.len() + 2..], stream)].concat()
}

/// The table of one ability, which may well be refused.
#[allow(unreachable_pub)]
pub fn random_ability(id: &str, stream: &mut Stream) -> String {
    let rules = expand(pick(&["<rule>", "<rule>", "<rule>\n<rule>"], stream), stream);
    let rank = pick(&Rank::PRINTED, stream);
    let places =
        [String::new(), format!("rank = \"{rank}\""), format!("rank = \"{rank}\"\nface = 1")];
    let (place, number) = (&places[pick(&[0, 1, 1, 2], stream)], pick(&[0, 2, 5, 250], stream));
    format!(
        "[abilities.{id}]\n{place}\nnumbers = {{ n = {number} }}\nrules = \"\"\"\n{rules}\"\"\"\n"
    )
}

/// The file of one of the roster with up to eight more abilities, and the id `fan-SEED`.
#[allow(unreachable_pub)]
pub fn fan_file(seed: u64) -> String {
    let stream = &mut Stream::new(seed);
    let base = pick(Character::BUILTIN_IDS, stream);
    let mut text = format!("format = 2\nextends = \"{base}\"\nid = \"fan-{seed}\"\n");
    let mut wanted = 1 + stream.below(8);
    for _ in 0..60 {
        let longer = text.clone() + &random_ability(&format!("made_{wanted}"), stream);
        if wanted > 0 && Character::from_toml(&longer, "fan.toml").is_ok() {
            (text, wanted) = (longer, wanted - 1);
        }
    }
    text
}

#[allow(unreachable_pub)]
pub fn fan_character(seed: u64) -> Character {
    Character::from_toml(&fan_file(seed), "fan.toml").unwrap()
}
