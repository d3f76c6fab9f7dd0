//! A view in plain text.

use std::fmt;

use yomi_engine::{Action, CardSet, Kind, Player, Seat, View, Zone};

use crate::base::{counted, printable};

/// The zones that are listed if they hold a known card, and their headings.
const PILES: [(Zone, &str); 8] = [
    (Zone::Combat, "in combat"),
    (Zone::FaceDown, "face down"),
    (Zone::Shown, "turned up"),
    (Zone::Ongoing, "in play"),
    (Zone::Attached, "attached"),
    (Zone::Row, "face-up row"),
    (Zone::Discard, "discards"),
    (Zone::Banished, "banished"),
];

/// What the deciding player sees. It displays as both sides, the question and numbered choices.
#[derive(Clone, Copy)]
pub struct Board<'g, 'm>(View<'g, 'm>);

impl<'g, 'm> Board<'g, 'm> {
    /// The board of `view`.
    pub fn new(view: View<'g, 'm>) -> Board<'g, 'm> {
        Board(view)
    }

    /// The action with this number, from 1, or with these words. An error says what to type.
    pub(crate) fn read(self, answer: &str) -> Result<Action, String> {
        let (view, count) = (self.0, self.0.legal().len() as usize);
        let fix = format!("Type a number from 1 to {count}, or `help`.");
        if let Ok(number) = answer.trim_end_matches([')', '.']).parse::<usize>() {
            return view.legal().iter().nth(number.wrapping_sub(1)).ok_or(fix);
        }
        let is_whole = |it: &Action| yomi_source::internal::same_word(&view.describe(*it), answer);
        let is_card = |it: &Action| it.as_card().is_some_and(|card| answer.parse() == Ok(card));
        let mut fitting: Vec<_> = view.legal().iter().filter(is_whole).collect();
        if fitting.is_empty() {
            fitting.extend(view.legal().iter().filter(is_card));
        }
        match fitting[..] {
            [action] => Ok(action),
            [] => Err(format!("{} is not a choice. {fix}", yomi_source::internal::quoted(answer))),
            _ => Err(format!(
                "{} fits several choices. {fix}",
                yomi_source::internal::quoted(answer)
            )),
        }
    }

    fn side(self, seat: Seat) -> Vec<String> {
        let (it, is_own) = (self.0.player(seat), seat == self.0.seat());
        let mut state = vec![
            format!("{} life", it.life()),
            format!("{} in hand", counted(it.count(Zone::Hand).into(), "card")),
            format!("{} in the deck", it.count(Zone::Deck)),
        ];
        state.extend(it.is_knocked_down().then(|| "knocked down".into()));
        state.extend((!is_own && it.count(Zone::FaceDown) > 0).then(|| "a card face down".into()));
        let who = if is_own { "you" } else { "opponent" };
        let mut lines = vec![format!("{} ({who}): {}", it.character().name(), state.join(", "))];

        let mut cards: Vec<(&str, CardSet)> = match is_own {
            true => vec![("hand", it.hand()), ("seen by the opponent", it.exposed())],
            false => vec![("known in hand", it.hand())],
        };
        cards.extend([("marked", it.marked().into()), ("powering up", it.powering_up_with())]);
        cards.extend([("stacked", it.stacked()), ("top of the deck", it.top_of_deck().into())]);
        cards.push(("bottom of the deck", it.bottom_of_deck().into()));
        cards.extend(PILES.map(|(zone, heading)| (heading, it.cards(zone))));
        let cards = cards.into_iter().filter(|it| !it.1.is_empty());
        let notes = cards.map(|(heading, cards)| (heading, cards.to_string())).chain(notes(it));
        lines.extend(notes.map(|(heading, text)| format!("  {heading}: {text}")));
        lines
    }

    fn question(self) -> Vec<String> {
        let (view, mut lines) = (self.0, Vec::new());
        lines.extend(view.is_ranged().then(|| "Combat is at range.".into()));
        if view.combo().len() > 0 && view.prompt().asks_for_a_move() {
            lines.push(format!("Combo points left: {}", view.combo_points_left()));
        }
        let cards = [("Turned up", view.turned()), ("Picked so far", view.picked())];
        lines.extend(
            cards.iter().filter(|it| !it.1.is_empty()).map(|it| format!("{}: {}", it.0, it.1)),
        );
        let ability =
            view.ability().map_or(String::new(), |it| format!(" ({})", view.matchup().name_of(it)));
        let whose = if view.owner() == view.seat() { "" } else { ", for the opponent" };
        lines.push(format!("Choose{whose}: {}{ability}", view.prompt().describe()));
        let choices: Vec<_> = view.legal().iter().map(|it| (view.describe(it), it)).collect();
        let width = choices.iter().map(|it| it.0.chars().count()).max().unwrap_or(0);
        lines.extend((1..).zip(choices).map(|(number, (words, action))| {
            format!("{number:>4}) {words:<width$}  {}", self.details(action))
        }));
        lines
    }

    /// A move's numbers, as things stand.
    fn details(self, action: Action) -> String {
        let Some(play) = self.0.move_played_by(action) else { return String::new() };
        let owner = self.0.player(self.0.owner());
        let (moves, printed) = (owner.moves(), owner.moves().printed(play));
        let (speed, strikes) = (moves.speed(play), printed.kind.strikes());
        let details = [
            owner.character().move_name(play).map(|_| printed.kind.name().into()),
            strikes.then(|| format!("speed {}.{}", speed / 10, speed % 10)),
            strikes.then(|| format!("{} damage", moves.damage(play))),
            strikes.then(|| printed.combo.id().replace("cant_", "can't ")),
            moves.pump(play).map(|pump| format!("pump +{}", pump.damage)),
            moves.knocks_down(play).then(|| "knocks down".into()),
            (printed.aces > 1).then(|| format!("{} Aces", printed.aces)),
            self.0.would_fizzle(action).then(|| "would fizzle".into()),
        ];
        details.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

fn notes(it: Player) -> impl Iterator<Item = (&'static str, String)> {
    let abilities = it
        .character()
        .abilities()
        .map(|(ability, _)| (it.character().name_of(ability), it.in_force(ability)));
    let in_force = abilities.filter(|it| it.1 > 0).map(|(name, copies)| match copies {
        1 => name.to_owned(),
        _ => format!("{name} x{copies}"),
    });
    let named = Kind::MOVES.into_iter().filter(|&kind| it.has_named(kind));
    let slowed = (it.slowed() > 0).then(|| format!("{:.1}", f64::from(it.slowed()) / 10.0));
    let moves = it.committed().iter().chain(it.combat_card());
    let notes: [(_, Vec<String>); 4] = [
        ("combat card", moves.map(|play| it.character().describe(play)).collect()),
        ("in force", in_force.collect()),
        ("has named", named.map(|kind| kind.name().into()).collect()),
        ("slowed by", slowed.into_iter().collect()),
    ];
    notes.into_iter().filter(|it| !it.1.is_empty()).map(|(heading, all)| (heading, all.join(", ")))
}

impl fmt::Display for Board<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = [self.side(!self.0.seat()), self.side(self.0.seat()), self.question()];
        lines.iter().flatten().try_for_each(|line| writeln!(f, "{}", printable(line.trim_end())))
    }
}
