//! Combo notation and search, against published figures and against real play.

use std::collections::BTreeMap;

use yomi_engine::{
    Ability, Action, Card, CardSet, Cause, Chance, Character, Event, Game, Matchup, Position,
    Practice, Prompt, Rank, Rules, Seat,
};
use yomi_trials::Stream;

fn builtin(id: &str) -> Character {
    Character::builtin(id).unwrap()
}

fn practice(id: &str, hand: Option<&str>, in_force: &[&str]) -> Practice {
    Practice::new(builtin(id), hand, in_force).unwrap()
}

fn damage(id: &str, in_force: &[&str], line: &str) -> Option<u16> {
    practice(id, None, in_force).check(line).ok().map(|combo| combo.damage)
}

#[test]
fn every_published_combo_is_found_and_no_published_maximum_is_beaten() {
    let rows: Vec<_> = include_str!("fixtures/combos/combos.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), 188);
    for row in rows {
        let [id, opener, line, damage, kind] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let practice = Practice::without_abilities(builtin(id), None).unwrap();
        let verdict = practice.check(line).unwrap();
        assert_eq!((verdict.line.as_str(), verdict.damage), (line, damage.parse().unwrap()));
        let found = practice.best(Some(opener), usize::MAX).unwrap();
        assert!(found.contains(&verdict), "{row}");
        assert!(found.is_sorted_by(|a, b| a.damage >= b.damage), "{row}");
        assert!(kind == "line" || found[0].damage == verdict.damage, "{row}: {:?}", found[0]);
    }
}

#[test]
fn an_illegal_line_comes_with_its_reason() {
    for (id, hand, line, reason) in [
        ("grave", None, "2>4", "the next rank up"),
        ("grave", None, "2>3>4>5>6", "6 costs 1 of the 4 combo points, and 0 are left"),
        ("grave", None, "J>2", "nothing can follow J"),
        ("grave", None, "2>t7", "t7 can only come first"),
        ("grave", None, "2+", "2 takes no pump cards"),
        ("grave", None, "K++", "K takes at most +"),
        ("grave", Some("2 3"), "2>3>4", "has no 4"),
        ("grave", Some("2 A A"), "2>AAA", "too few cards"),
        ("grave", None, "2>>3", "a move is missing"),
        ("grave", None, "2>X", "`X` is not a move"),
        ("grave", None, "8", "write t8"),
        ("jaina", None, "2>J", "write J[Flame Arrow] or J[Charged Shot]"),
        ("midori", None, "tAA", "needs dragon_form"),
        ("bbb", None, "Q[Junk Shot]", "needs long_range"),
    ] {
        let error = practice(id, hand, &[]).check(line).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_line_reads_as_people_type_it() {
    let tidy = |id, line| practice(id, None, &[]).check(line).unwrap().line;
    assert_eq!(tidy("grave", " T10 > k + "), "tT>K+");
    assert_eq!(tidy("jaina", "j[charged shot]>6>aa"), "J[Charged Shot]>6>AA");
}

#[test]
fn moves_may_be_run_together_or_set_apart_in_any_usual_way() {
    for gap in
        ["", " ", ",", ", ", "-", " - ", "->", " -> ", "→", " => ", "/", "~", " xx ", " into "]
    {
        assert_eq!(damage("grave", &[], &["2", "3", "4", "5"].join(gap)), Some(14), "{gap}");
        assert_eq!(damage("grave", &[], &["5", "K+", "J"].join(gap)), Some(27), "{gap}");
        assert_eq!(damage("grave", &[], &["t10", "K+"].join(gap)), Some(21), "{gap}");
        assert_eq!(damage("grave", &[], &["2", "AAA"].join(gap)), Some(47), "{gap}");
        let named = ["J[Charged Shot]", "6", "K+++"].join(gap);
        assert_eq!(damage("jaina", &[], &named), Some(41), "{gap}");
    }
    assert_eq!(damage("grave", &[], "2+3 + 4+5"), Some(14));
    assert_eq!(damage("grave", &[], "5+K+J"), None, "the second plus could be a pump card");
    let best = |hand| practice("grave", Some(hand), &[]).best(None, 50).unwrap();
    assert_eq!(best("5hJ10KK"), best("5h J 10 K K"));
}

#[test]
fn a_t_is_a_throw_or_a_ten_by_what_the_character_has() {
    let text = "extends = 'grave'\n[cards]\n9 = [{ kind = 'attack', speed = 9 }, 'block']\n\
                10 = [{ kind = 'attack', speed = 10 }, { kind = 'throw', speed = 10, damage = 7 }]";
    let tens = Practice::new(Character::from_toml(text, "it.toml").unwrap(), None, &[]).unwrap();
    for (typed, line) in
        [("9TJ", "9>T>J"), ("9tj", "9>T>J"), ("910J", "9>T>J"), ("TJ", "T>J"), ("TTJ", "tT>J")]
    {
        assert_eq!(tens.check(typed).unwrap().line, line);
    }
}

#[test]
fn a_repeated_rank_is_a_pump_card_unless_it_could_be_a_move() {
    assert_eq!(damage("valerie", &[], "JJJ"), Some(7 + 7 + 7));
    assert_eq!(damage("valerie", &[], "KK"), Some(6 + 6), "her K takes no pump cards");
    assert_eq!(damage("grave", &[], "K K"), Some(7 + 7));
    let error = practice("grave", None, &[]).check("5KKJ").unwrap_err().to_string();
    assert!(error.ends_with("write K+ for a pump card, or K>K for two moves"), "{error}");
}

#[test]
fn pump_cards_pick_the_only_face_that_takes_them() {
    let midori = practice("midori", None, &[]);
    let combo = midori.check("4>5>J+").unwrap();
    assert_eq!((combo.line.as_str(), combo.damage), ("4>5>J[Whirlwind]+", 25));
    assert!(midori.check("J++").unwrap_err().to_string().contains("takes at most +"));
    assert!(midori.check("J").unwrap_err().to_string().contains("could be either face"));
}

#[test]
fn two_faces_with_no_names_are_told_apart_by_number() {
    let text = "extends = 'grave'\nid = 'twin'\n[cards]\n\
                2 = [{ kind = 'attack', speed = 2 }, { kind = 'attack', speed = 3, damage = 5 }]";
    let twin = Character::from_toml(text, "twin.toml").unwrap();
    let practice = Practice::new(twin, Some("2"), &[]).unwrap();
    let lines: Vec<_> = practice.best(None, 9).unwrap();
    assert_eq!([&lines[0].line, &lines[1].line], ["2[2]", "2[1]"]);
    assert_eq!(practice.check("2[2]").unwrap().damage, 5);
}

#[test]
fn innates_apply_unless_abilities_are_off() {
    assert_eq!(damage("valerie", &[], "6>2>4"), Some(12));
    assert_eq!(damage("bbb", &[], "7>t8>6"), Some(10 + 7 + 6), "Robo Headbutt");
    assert_eq!(damage("bbb", &[], "7>7>6"), None, "only the combat card starts afresh");
    for (id, line) in [("valerie", "6>2>4"), ("bbb", "7>t8>6")] {
        assert!(Practice::without_abilities(builtin(id), None).unwrap().check(line).is_err());
    }
}

#[test]
fn forms_distance_and_attached_cards_change_combos() {
    assert_eq!(damage("midori", &["Dragon Form"], "tAA++"), Some(52));
    assert_eq!(damage("bbb", &["long_range"], "Q[Junk Shot]"), Some(13));
    assert_eq!(damage("bbb", &["overdrive"], "J[Long Arm]>6"), Some(7 + 3 + 6));
    assert_eq!(damage("grave", &["long_range"], "5"), Some(0));
    assert_eq!(damage("grave", &["long_range"], "5>6"), None);
    assert_eq!(damage("valerie", &["bold_strokes=2"], "2>3"), Some(2 + 2 + 3 + 2));
    let throw = |in_force| damage("troq", in_force, "t2").unwrap();
    assert_eq!(throw(&["giant_growth=2"]), throw(&[]) + 2);
    assert_eq!(damage("geiger", &[], "J>J>Q>Q>J"), None);
    assert!(damage("geiger", &["temporal_distortion"], "J>J>Q>Q>J").is_some());
    assert!(Practice::new(builtin("grave"), None, &["dragon_form"]).is_err());
    assert!(Practice::new(builtin("midori"), Some("2 2 2 2"), &["dragon_form"]).is_err());
}

#[test]
fn the_whole_deck_of_every_character_can_be_searched() {
    let plain = Character::BUILTIN_IDS.iter().map(|&id| (id, &[][..]));
    for (id, in_force) in plain.into_iter().chain([("geiger", &["temporal_distortion"][..])]) {
        let practice = practice(id, None, in_force);
        for combo in practice.best(None, 20).unwrap() {
            assert_eq!(practice.check(&combo.line), Ok(combo));
        }
    }
}

#[test]
fn a_deck_of_linkers_is_searched_by_the_hand_and_refused_whole() {
    let mut text = "id = 'chain'\nlife = 90\ncombo_limit = 10\n[cards]\n".to_owned();
    for (rank, damage) in Rank::PRINTED.into_iter().zip(1..) {
        let face = |kind| {
            format!(
                "{{ kind = '{kind}', speed = 1, damage = {damage}, points = 1, combo = 'linker' }}"
            )
        };
        text += &format!("{rank} = [{}, {}]\n", face("attack"), face("throw"));
    }
    let chain = Character::from_toml(&text, "chain.toml").unwrap();
    let best = |hand| Practice::new(chain.clone(), hand, &[]).unwrap().best(None, 20);
    assert_eq!(best(Some("3 4 5 6 7 8 9 T J Q K A")).unwrap()[19].damage, (4..=13).sum::<u16>());
    assert!(best(None).unwrap_err().to_string().contains("too many combos"));
}

/// Draws the lowest card, so never an Ace that could pay for a move.
struct Lowest;

impl Chance for Lowest {
    fn pick(&mut self, _: Seat, cards: CardSet) -> Card {
        cards.first().unwrap()
    }

    fn coin(&mut self) -> Seat {
        Seat::A
    }
}

type Lines = BTreeMap<String, u16>;

/// Takes every combo decision that uses only `hand`, and notes each line that results.
fn play_every_way(game: Game, hand: CardSet, events: &mut Vec<Event>, lines: &mut Lines) {
    let view = game.view().filter(|view| view.round() == 1 && view.prompt() != Prompt::PowerUp);
    let Some(view) = view else {
        return note_line(game.matchup().character(Seat::A), events, lines);
    };
    let is_combo = {
        use Prompt::*;
        matches!(view.prompt(), CombatCard | PayAces | Pump | AddMove)
    };
    let is_tried = |&action: &Action| match action.as_card() {
        Some(card) => is_combo && hand.contains(card),
        None => action == Action::PASS || view.ability() == Some(Ability::RoboHeadbutt),
    };
    let mut actions: Vec<_> = view.legal().iter().filter(is_tried).collect();
    actions.extend(view.legal().iter().next().filter(|_| actions.is_empty()));
    for action in actions {
        let (mut game, so_far) = (game, events.len());
        game.play(action, &mut Lowest, events).unwrap();
        play_every_way(game, hand, events, lines);
        events.truncate(so_far);
    }
}

fn note_line(character: &Character, events: &[Event], lines: &mut Lines) {
    let (mut line, mut damage) = (Vec::new(), 0);
    for event in events.iter().take_while(|&&event| event != Event::RoundBegan { round: 2 }) {
        match *event {
            Event::Played { play, .. } => line.push((play, 0)),
            Event::Pumped { cards, .. } => line.last_mut().unwrap().1 = cards.len() as u8,
            Event::Damaged { amount, cause: Cause::Hit(_) | Cause::Pump(_), .. } => {
                damage += amount
            }
            _ => {}
        }
    }
    if !line.is_empty() {
        let best = lines.entry(character.line_notation(&line)).or_default();
        *best = damage.max(*best);
    }
}

#[test]
fn the_search_finds_exactly_the_combos_that_a_real_round_allows() {
    let (mut stream, mut compared) = (Stream::new(9), 0);
    let dummy = builtin("grave").patch("life", "999").unwrap();
    for &id in Character::BUILTIN_IDS {
        let matchup = Matchup::new(builtin(id), dummy.clone(), Rules::STANDARD);
        for deal in 0..30 {
            // Half the hands are rich in the cards that pump and cost Aces.
            let hand = (0..7).fold(CardSet::EMPTY, |hand, nth| {
                let deck = CardSet::ALL - hand - CardSet::NORMALS.when(deal % 2 * nth > 2);
                hand | deck.select(|count| stream.below(count))
            });
            let mut position = Position::default();
            position.sides.iter_mut().for_each(|side| side.hand_size = None);
            position.sides[Seat::A].hand = hand;
            let (mut events, mut played) = (Vec::new(), Lines::new());
            let game = Game::from_position(&matchup, &position, &mut Lowest, &mut events).unwrap();
            play_every_way(game, hand, &mut events, &mut played);

            let found = practice(id, Some(&hand.to_string()), &[]).best(None, usize::MAX).unwrap();
            let found: Lines = found.into_iter().map(|it| (it.line, it.damage)).collect();
            assert_eq!(found, played, "{id} holding {hand}");

            // The search that strategies use leaves Robo Headbutt's second combo to them.
            let mut quick = Lines::new();
            game.player(Seat::A).moves().each_combo(CardSet::ALL.into(), hand, |line| {
                let steps: Vec<_> = line.steps().iter().map(|it| (it.play, it.pumps)).collect();
                let best = quick.entry(matchup.character(Seat::A).line_notation(&steps));
                let best = best.or_default();
                *best = line.damage().max(*best);
            });
            played.retain(|line, _| id != "bbb" || !line.starts_with("7>"));
            assert_eq!(quick, played, "{id} holding {hand}");
            compared += played.len();
        }
    }
    assert!(compared > 5000, "only {compared} lines");
}
