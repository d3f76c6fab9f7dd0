//! Position files: reading, refusing, and the round trip from real matches.

use yomi_engine::internal::GameExt;
use yomi_engine::{
    Card, CardSet, Chance, Character, Event, Game, Matchup, Position, PositionFile, Rules, Seat,
    Silent, Sink, SourceError, Zone,
};
use yomi_trials::Stream;

const ENDGAME: &str = include_str!("fixtures/positions/endgame-1.toml");

struct Luck(Stream);

impl Chance for Luck {
    fn pick(&mut self, _: Seat, cards: CardSet) -> Card {
        cards.select(|count| self.0.below(count)).unwrap()
    }

    fn coin(&mut self) -> Seat {
        Seat::BOTH[self.0.below(2) as usize]
    }
}

#[derive(Default)]
struct Rounds(Vec<Position>);

impl Sink for Rounds {
    const ORDERED: bool = true;

    fn record(&mut self, _: Event) {}

    fn position(&mut self, position: impl FnOnce() -> Position) {
        self.0.push(position());
    }
}

fn matchup(a: &str, b: &str, rules: Rules) -> Matchup {
    Matchup::new(Character::builtin(a).unwrap(), Character::builtin(b).unwrap(), rules)
}

fn load(text: &str, matchup: &Matchup) -> Result<Position, SourceError> {
    PositionFile::from_toml(text, "late.toml")?.position(matchup)
}

fn cards(text: &str) -> CardSet {
    text.parse().unwrap()
}

fn play_out(game: &mut Game, luck: &mut Luck, sink: &mut impl Sink) {
    while let Some(view) = game.view() {
        let action = view.legal().iter().nth(luck.0.below(view.legal().len()) as usize).unwrap();
        game.play(action, luck, sink).unwrap();
        assert_eq!(game.broken_invariant(), None);
    }
}

/// Calls `visit` with every round of some random matches of every character, in both seats.
fn each_real_position(mut visit: impl FnMut(&Matchup, &Position, &mut Luck)) {
    let (ids, mut luck) = (Character::BUILTIN_IDS, Luck(Stream::new(1)));
    for (a, gap) in (0..ids.len()).flat_map(|a| [0, 1, 4, 7, 10, 13].map(|gap| (a, gap))) {
        let rules = if gap == 4 { Rules::BEGINNER } else { Rules::STANDARD };
        let matchup = matchup(ids[a], ids[(a + gap) % ids.len()], rules);
        let mut rounds = Rounds::default();
        for _ in 0..3 {
            play_out(&mut Game::new(&matchup, &mut luck, &mut rounds), &mut luck, &mut rounds);
        }
        rounds.0.iter().for_each(|position| visit(&matchup, position, &mut luck));
    }
}

#[test]
fn an_endgame_lists_the_deck_and_the_rest_is_discarded() {
    let matchup = matchup("grave", "jaina", Rules::STANDARD);
    let position = load(ENDGAME, &matchup).unwrap();
    let [grave, jaina] = &position.sides;
    assert_eq!((position.round, grave.life, jaina.life), (19, Some(12), Some(9)));
    assert_eq!((jaina.knocked_down, grave.known), (true, cards("Qs")));
    assert_eq!(grave.discard.len(), 54 - 3 - 1 - 4);
    assert!(jaina.discard.ends_with(&["Tc", "2d"].map(|card| card.parse().unwrap())));

    let game = Game::from_position(&matchup, &position, &mut Luck(Stream::new(1)), &mut Silent);
    let game = game.unwrap();
    assert_eq!(game.player(Seat::A).hand(), cards("Qs 7h Td Ac"), "he has drawn the top card");
    let jaina = game.player(Seat::B);
    assert_eq!([Zone::Hand, Zone::Deck].map(|zone| jaina.count(zone)), [3 + 1, 6 - 2 - 1]);
}

#[test]
fn naming_two_characters_is_the_start_of_a_match() {
    let position =
        load("a.character = 'Rook'\nb.character = 'lum'", &matchup("rook", "lum", Rules::STANDARD));
    assert_eq!(position, Ok(Position::default()));
}

#[test]
fn each_character_keeps_their_side_when_the_seats_are_swapped() {
    let mut swapped = load(ENDGAME, &matchup("jaina", "grave", Rules::STANDARD)).unwrap();
    swapped.sides.reverse();
    assert_eq!(Ok(swapped), load(ENDGAME, &matchup("grave", "jaina", Rules::STANDARD)));
}

#[test]
fn a_position_for_other_characters_is_refused() {
    let error = load(ENDGAME, &matchup("grave", "rook", Rules::STANDARD)).unwrap_err().to_string();
    let start = "late.toml:16: the position is for `grave` and `jaina`, not `grave` and `rook`";
    assert!(error.starts_with(start), "{error}");
}

#[test]
fn a_file_reads_the_same_however_it_is_typed() {
    let matchup = matchup("grave", "jaina", Rules::STANDARD);
    let typed = (ENDGAME.replace("\"Qs 7h 10d\"", "['q♠', ' 7H, Td ']"))
        .replace("knocked_down = true", "Knocked-Down = 'yes'")
        .replace("[a]", "[A]")
        .replace('\n', "\r\n");
    assert_eq!(load(&format!("\u{feff}{typed}"), &matchup), load(ENDGAME, &matchup));
}

#[test]
fn a_second_joker_needs_no_number() {
    let text = ENDGAME.replace("Qs 7h 10d", "Qs 7h Joker");
    let position = load(&text, &matchup("grave", "jaina", Rules::STANDARD)).unwrap();
    assert!(!position.sides[Seat::A].discard.iter().any(|card| card.is_joker()));
}

#[test]
fn a_mistake_is_reported_on_its_line_whichever_way_round_the_seats_are() {
    let mistakes = [
        ("format = 1", "format = 3", 2, "newer"),
        ("round = 19", "round = 0", 3, "from 1 to 200"),
        ("round = 19", "ranged = true", 3, "neither character has Long Range"),
        ("round = 19", "life = 3", 3, "move it under [a] or [b]"),
        ("[b]", "[c]", 15, "unknown key `c`"),
        ("character = \"jaina\"", "", 15, "has no `character`"),
        ("life = 12", "life = 91", 7, "write 1 to 90"),
        ("life = 9", "life = 0", 17, "write 1 to 85"),
        ("life = 9", "lfie = 9", 17, "did you mean `life`?"),
        ("life = 12", "knocked_down = true", 18, "both cannot be down"),
        ("Qs 7h 10d", "Qs 7h 11", 8, "`11` is not a card"),
        ("known = \"Qs\"", "known = \"Qh\"", 9, "Qh is neither in the hand"),
        ("marked = \"7h\"", "marked = \"7h Qs\"", 10, "one card"),
        ("2c 3c 9d", "2c Qs 9d", 12, "Qs is listed more often"),
        ("8c/1", "8c", 13, "its face"),
        ("hand_size = 3", "hand_size = 8", 20, "write 1 to 7"),
        ("hand_size = 3", "hand_size = 7", 21, "the deck is empty"),
        ("last_reveal = \"9c/2\"", "ongoing = \"2s\"", 23, "no Ongoing ability"),
        ("last_reveal = \"9c/2\"", "leapt = true", 23, "Jaina does not have Acrobatics"),
        ("last_reveal = \"9c/2\"", "banished = \"2s\"", 23, "Grave does not have Into Oblivion"),
    ];
    for [a, b] in [["grave", "jaina"], ["jaina", "grave"]] {
        let matchup = matchup(a, b, Rules::STANDARD);
        for (right, wrong, line, words) in mistakes {
            let error = load(&ENDGAME.replace(right, wrong), &matchup).unwrap_err();
            assert_eq!((error.file(), error.line()), (Some("late.toml"), Some(line)), "{error}");
            assert!(error.to_string().contains(words), "{error}");
        }
    }
}

#[test]
fn beginner_rules_refuse_a_listed_joker_and_discard_no_unlisted_one() {
    let matchup = matchup("grave", "jaina", Rules::BEGINNER);
    assert_eq!(load(ENDGAME, &matchup).unwrap_err().line(), Some(12));
    let position = load(&ENDGAME.replace(" Joker", ""), &matchup).unwrap();
    assert_eq!(position.sides[Seat::A].discard.len(), 52 - 3 - 1 - 3);
}

#[test]
fn every_round_of_real_matches_exports_and_loads_back_equal() {
    let mut written = String::new();
    each_real_position(|matchup, position, _| {
        let text = position.to_toml(matchup);
        assert_eq!(load(&text, matchup).as_ref(), Ok(position), "{text}");
        written += &text;
    });
    for key in ["ranged", "marked", "top", "bottom", "ongoing", "attached", "row", "slowed"] {
        assert!(written.contains(&format!("\n{key} = ")), "no match had `{key}`");
    }
}

#[test]
fn whatever_loads_plays_to_the_end() {
    let edits = [
        "hand = ''",
        "hand_size = 30",
        "life = 1",
        "knocked_down = true",
        "deck = ''",
        "deck = 'Ac'",
        "top = 'As Ah'",
        "bottom = ['Kc Kd', '2h']",
        "ongoing = '2c 2d'",
        "ongoing = '4s'",
        "attached = 'Ad'",
        "attached = '5c'",
        "row = '3s 8s 9s Js Qs 6s 7s Ts'",
        "last_reveal = 'Kh/2'",
        "slowed = 25.5",
        "entangled_opponent = true",
        "two_cards = true",
        "commanded = true",
        "leapt = true",
        "floored_opponent = true",
    ];
    let mut played = 0;
    each_real_position(|matchup, position, luck| {
        let mut lines: Vec<String> = position.to_toml(matchup).lines().map(Into::into).collect();
        for _ in 0..luck.0.below(4) {
            let line = 1 + luck.0.below(lines.len() as u32 - 1) as usize;
            let keeps = lines[line].starts_with(['[', 'c']) || luck.0.below(2) == 0;
            let edit = edits[luck.0.below(edits.len() as u32) as usize].to_owned();
            lines.splice(line + usize::from(keeps)..line + 1, [edit]);
        }
        if let Ok(position) = load(&lines.join("\n"), matchup) {
            let mut game = Game::from_position(matchup, &position, luck, &mut Silent).unwrap();
            assert_eq!(game.broken_invariant(), None, "{}", lines.join("\n"));
            play_out(&mut game, luck, &mut Silent);
            played += 1;
        }
    });
    assert!(played > 2000, "only {played} files loaded");
}

#[test]
fn a_side_may_name_its_character_in_full_or_by_a_start() {
    let pair = matchup("jaina", "grave", Rules::STANDARD);
    let named = ENDGAME.replace("\"grave\"", "'Grave Stormborne'").replace("\"jaina\"", "'Jai'");
    assert_eq!(load(&named, &pair).unwrap(), load(ENDGAME, &pair).unwrap());
    let both_fit = ENDGAME.replace("\"grave\"", "'G'");
    let error = load(&both_fit, &matchup("gwen", "grave", Rules::STANDARD)).unwrap_err();
    assert!(error.line() == Some(6) && error.to_string().contains("could be grave or gwen"));
}

#[test]
fn files_of_format_2_keep_their_written_abilities() {
    let bram = Character::load("tests/fixtures/characters/bram-2.toml").unwrap();
    let matchup = Matchup::new(bram, Character::builtin("grave").unwrap(), Rules::STANDARD);
    let text = include_str!("fixtures/positions/gate-2.toml");
    let position = load(text, &matchup).unwrap();
    assert_eq!(load(&position.to_toml(&matchup), &matchup).unwrap(), position);
    let game =
        Game::from_position(&matchup, &position, &mut Luck(Stream::new(1)), &mut Silent).unwrap();
    let bram = game.player(Seat::A);
    let in_force =
        bram.character().abilities().map(|it| (matchup.id_of(it.0), bram.in_force(it.0)));
    assert_eq!(
        Vec::from_iter(in_force),
        [("toll", 0), ("shut_the_gate", 1), ("count_the_takings", 0)]
    );
    let error = load(&text.replace("\"shut_the_gate\"", "\"toll\""), &matchup).unwrap_err();
    assert_eq!(error.line(), Some(8));
}

#[test]
fn a_position_is_read_as_a_player_types_it_in_mid_game() {
    let matchup = matchup("grave", "jaina", Rules::STANDARD);
    let position = load(include_str!("fixtures/positions/typed-2.toml"), &matchup).unwrap();
    let [grave, jaina] = &position.sides;
    let count =
        |cards: CardSet, rank: &str| (cards & CardSet::of_rank(rank.parse().unwrap())).len();
    assert_eq!(["Q", "10", "A"].map(|rank| count(grave.hand, rank)), [3, 1, 1]);
    assert!(grave.discard == ["Qh".parse().unwrap()] && count(grave.known & grave.hand, "A") == 1);
    assert_eq!((count(jaina.hand, "K"), jaina.known, jaina.hand_size), (2, jaina.hand, Some(6)));
    assert_eq!(load(&position.to_toml(&matchup), &matchup).unwrap(), position);

    // Nobody draws again, but Martial Mastery can still be played.
    let game = Game::from_position(&matchup, &position, &mut Luck(Stream::new(1)), &mut Silent);
    let game = game.unwrap();
    assert_eq!(Seat::BOTH.map(|seat| game.player(seat).count(Zone::Hand)), [6, 6]);
    assert_eq!((game.round(), game.view().unwrap().prompt().id()), (2, "draw_phase"));
}
