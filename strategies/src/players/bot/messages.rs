//! The lines that a program is sent, and the ones that it answers with.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};
use yomi_engine::{Action, Actions, Kind, Matchup, Outcome, Play, Player, Seat, View, Zone};

use crate::features::observation;

/// Raised only if an older bot would misread a message. New keys and types need no new version.
const PROTOCOL: u64 = 1;
/// The most characters of an answer that an error repeats.
const MAX_QUOTED: usize = 200;
/// The most decisions in one message. Their answer then fits in a line.
const MAX_BATCH: u64 = 4096;

/// What a program has asked for in its answer to `hello`.
#[derive(Clone, Copy)]
pub(super) struct Wishes {
    view: bool,
    observation: bool,
    /// The most decisions that it takes in one message, if it takes batches.
    pub(super) batch: Option<usize>,
}

pub(super) fn hello() -> String {
    let options = ["observation", "view", "batch"];
    json!({ "type": "hello", "protocol": PROTOCOL, "options": options }).to_string()
}

pub(super) fn matchup(matchup: &Matchup, seat: Seat) -> String {
    let [me, opponent] = [seat, !seat].map(|seat| {
        let it = matchup.character(seat);
        json!({ "id": it.id(), "name": it.name(), "life": it.life(), "toml": it.to_toml() })
    });
    let (rules, timeout) = (matchup.rules().ruleset(), matchup.rules().timeout());
    json!({
        "type": "matchup", "seat": seat, "rules": rules, "timeout_rule": timeout,
        "me": me, "opponent": opponent,
    })
    .to_string()
}

pub(super) fn start(number: u64) -> String {
    json!({ "type": "start", "match": number }).to_string()
}

pub(super) fn end(number: Option<u64>, Outcome { winner, ending, .. }: Outcome) -> String {
    json!({ "type": "end", "match": number, "winner": winner, "ending": ending }).to_string()
}

pub(super) fn decide(wishes: Wishes, number: Option<u64>, view: &View, random: u32) -> String {
    let mut message = json!({ "type": "decide", "match": number, "random": random });
    if wishes.view {
        let legal = view.legal().iter().map(|it| action(view, it)).collect();
        (message["view"], message["legal"]) = (table(view), legal);
    }
    if wishes.observation {
        let (mut row, mut mask) = ([0; observation::LEN], [0; Action::COUNT]);
        observation::observe(view, &mut row);
        observation::mask(view, &mut mask);
        message["observation"] = BASE64_STANDARD.encode(row).into();
        message["mask"] = BASE64_STANDARD.encode(mask).into();
    }
    message.to_string()
}

/// `decisions` are messages from [`decide`].
pub(super) fn batch(decisions: &[String]) -> String {
    format!(r#"{{"type":"batch","decisions":[{}]}}"#, decisions.join(","))
}

fn table(view: &View) -> Value {
    let combo = view.combo().map(|step| {
        let (card, face, pumps) = (step.play.card(), step.play.face() as u8 + 1, step.pumps);
        json!({ "card": card, "face": face, "pumps": pumps })
    });
    let mut table = json!({
        "seat": view.seat(),
        "owner": view.owner(),
        "round": view.round(),
        "prompt": view.prompt(),
        "ability": view.ability().map(|it| view.matchup().id_of(it)),
        "picked": view.picked(),
        "picks_left": [view.picks_left().start(), view.picks_left().end()],
        "turned": view.turned(),
        "ranged": view.is_ranged(),
        "combat_winner": view.combat_winner(),
        "combo": Vec::from_iter(combo),
        "combo_points_left": view.combo_points_left(),
    });
    for (key, seat) in [("me", view.seat()), ("opponent", !view.seat())] {
        table[key] = player(view.player(seat));
    }
    table
}

fn player(it: Player) -> Value {
    let played = |play| Value::from(played(it, play));
    let in_force = it
        .character()
        .abilities()
        .map(|(ability, _)| (it.character().id_of(ability), it.in_force(ability)));
    let in_force = in_force.filter(|it| it.1 > 0).map(|(id, copies)| (id.into(), copies.into()));
    let mut player = json!({
        "character": it.character().id(),
        "life": it.life(),
        "knocked_down": it.is_knocked_down(),
        "exposed": it.exposed(),
        "stacked": it.stacked(),
        "top_of_deck": it.top_of_deck(),
        "bottom_of_deck": it.bottom_of_deck(),
        "marked": it.marked(),
        "powering_up_with": it.powering_up_with(),
        "committed": Vec::from_iter(it.committed().iter().map(played)),
        "combat_card": it.combat_card().map(played),
        "last_reveal": it.last_reveal().map(played),
        "in_force": Map::from_iter(in_force),
        "named": Vec::from_iter(Kind::MOVES.into_iter().filter(|&kind| it.has_named(kind))),
        "slowed": tenths(it.slowed().into()),
        "chain_aces": it.chain_aces(),
    });
    for &zone in Zone::ALL {
        let Value::String(name) = json!(zone) else { continue };
        player["sizes"][&name] = it.count(zone).into();
        player[name] = match zone {
            Zone::Discard => it.discard_pile().map(|card| json!(card)).collect(),
            _ => json!(it.cards(zone)),
        };
    }
    player
}

/// A card with a face up, as it would fight now.
fn played(owner: Player, play: Play) -> Map<String, Value> {
    let (moves, kind) = (owner.moves(), owner.moves().printed(play).kind);
    let fields = [
        ("card", json!(play.card())),
        ("face", json!(play.face() as u8 + 1)),
        ("kind", json!(kind)),
        ("speed", json!(kind.strikes().then(|| tenths(moves.speed(play))))),
        ("damage", json!(moves.damage(play))),
    ];
    fields.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

fn action(view: &View, action: Action) -> Value {
    let mut fields = Map::from_iter([
        ("action".into(), action.index().into()),
        ("text".into(), view.describe(action).into()),
    ]);
    fields.extend(action.as_card().map(|card| ("card".into(), json!(card))));
    fields.extend(
        view.ability_used_by(action).map(|it| ("ability".into(), view.matchup().id_of(it).into())),
    );
    if let Some(play) = view.move_played_by(action) {
        fields.extend(played(view.player(view.owner()), play));
        fields.insert("fizzles".into(), view.would_fizzle(action).into());
    }
    fields.into()
}

fn tenths(number: u16) -> f64 {
    f64::from(number) / 10.0
}

pub(super) fn read_hello(line: &str) -> Result<Wishes, String> {
    let answer: Value = serde_json::from_str(line).unwrap_or_default();
    let protocol =
        whole(&answer["protocol"]).ok_or_else(|| unreadable(line, "protocol", PROTOCOL))?;
    if !(1..=PROTOCOL).contains(&protocol) {
        return Err(format!("speaks protocol {protocol}; this version of yomi speaks {PROTOCOL}"));
    }
    let refuse = |fix: &str| format!("said {}; {fix}", quoted(line));
    let flag = |key, usual| match &answer[key] {
        Value::Null => Ok(usual),
        given => given.as_bool().ok_or_else(|| refuse(&format!("make `{key}` true or false"))),
    };
    let batch = match &answer["batch"] {
        Value::Null | Value::Bool(false) => None,
        Value::Bool(true) => Some(MAX_BATCH),
        given => Some(whole(given).filter(|&it| it > 0).ok_or_else(|| {
            refuse("make `batch` true, or the most decisions that a message may have")
        })?),
    };
    let (view, observation) = (flag("view", true)?, flag("observation", false)?);
    match view || observation {
        true => Ok(Wishes { view, observation, batch: batch.map(|it| it.min(MAX_BATCH) as usize) }),
        false => Err(refuse("ask for the `view`, the `observation` or both")),
    }
}

pub(super) fn read_action(line: &str, legal: &Actions) -> Result<Action, String> {
    let answer: Value = serde_json::from_str(line).unwrap_or_default();
    let example = legal.iter().next().map_or(0, Action::index);
    let number = whole(&answer["action"]).ok_or_else(|| unreadable(line, "action", example))?;
    if_legal(number, legal, || quoted(line))
}

/// Appends the answers to a batch whose decisions had these `legal` actions, up to the first that is
/// at fault.
pub(super) fn read_actions(
    line: &str,
    legal: &[Actions],
    actions: &mut Vec<Action>,
) -> Result<(), String> {
    let answer: Value = serde_json::from_str(line).unwrap_or_default();
    let numbers = answer["actions"].as_array().and_then(|all| all.iter().map(whole).collect());
    let numbers: Vec<u64> = numbers.ok_or_else(|| unreadable(line, "actions", "[17, 128]"))?;
    if numbers.len() != legal.len() {
        return Err(format!("gave {} actions for {} decisions", numbers.len(), legal.len()));
    }
    for (place, (number, legal)) in numbers.into_iter().zip(legal).enumerate() {
        actions.push(if_legal(number, legal, || format!("{number} at index {place}"))?);
    }
    Ok(())
}

fn if_legal(number: u64, legal: &Actions, said: impl Fn() -> String) -> Result<Action, String> {
    legal.iter().find(|action| action.index() as u64 == number).ok_or_else(|| {
        let legal = Vec::from_iter(legal.iter().map(Action::index));
        format!("said {}, which is not legal; the legal actions were {legal:?}", said())
    })
}

/// Some languages write every number with a fraction.
fn whole(value: &Value) -> Option<u64> {
    value.as_f64().filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|it| it as u64)
}

fn unreadable(line: &str, key: &str, example: impl std::fmt::Display) -> String {
    format!(
        "said {}; answer with one line like {{\"{key}\": {example}}}, in UTF-8, and print anything \
         else to standard error",
        quoted(line)
    )
}

fn quoted(line: &str) -> String {
    let mut characters = line.trim().chars();
    let shown = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    let start: String = characters.by_ref().take(MAX_QUOTED).map(shown).collect();
    format!("`{start}{}`", if characters.next().is_some() { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use yomi_engine::{Character, Rules, Silent};

    use super::*;
    use crate::agent::Luck;
    use yomi_trials::Stream;

    #[test]
    fn a_message_is_the_same_whatever_the_hidden_cards_are() {
        let (ids, mut stream) = (Character::BUILTIN_IDS, Stream::new(1));
        let wishes = Wishes { view: true, observation: true, batch: None };
        let mut luck = Luck::from_stream(&mut stream);
        for place in 0..3 * ids.len() {
            let [a, b] = [place, place / 3].map(|it| Character::builtin(ids[it % ids.len()]));
            let matchup = Matchup::new(a.unwrap(), b.unwrap(), Rules::STANDARD);
            let mut game = luck.deal(&matchup, None, &mut Silent);
            while let Some(view) = game.view() {
                let world = view.sample(&mut luck);
                let told = |view| decide(wishes, None, &view, 0);
                assert_eq!(told(view), told(world.view().unwrap()));
                let action = view.legal().select(|count| stream.below(count)).unwrap();
                game.play(action, &mut luck, &mut Silent).unwrap();
            }
        }
    }
}
