//! The row of numbers for outside learners says what the view says, under the right names.

use std::collections::HashMap;

use yomi_engine::{Action, CardSet, Play, Prompt, View, Zone};
use yomi_strategies::observation::{LEN, fields, mask, observe};

use crate::{every_matchup, walk};

pub(crate) fn observed(view: &View) -> [u8; LEN] {
    // It must not matter what was there.
    let mut row = [0xee; LEN];
    observe(view, &mut row);
    row
}

fn tally(len: usize, places: impl IntoIterator<Item = usize>) -> Vec<u8> {
    let mut counts = vec![0; len];
    places.into_iter().for_each(|place| counts[place] += 1);
    counts
}

#[test]
fn each_field_holds_what_its_name_says() {
    let places: HashMap<_, _> = fields().collect();
    let by_card = |cards: CardSet| tally(54, cards.iter().map(|it| it.index()));
    let by_rank = |cards: CardSet| tally(14, cards.iter().map(|it| it.rank().index()));
    let by_move =
        |it: Option<Play>| tally(28, it.map(|it| it.rank().index() + 14 * it.face() as usize));
    for matchup in every_matchup().iter().step_by(5) {
        walk(matchup, ["heuristic", "random"], 0, |game, _| {
            let view = game.view().unwrap();
            let row = observed(&view);
            let field = |name: &str| &row[places[name].clone()];
            let prompt = Prompt::ALL.iter().position(|&it| it == view.prompt());
            assert_eq!(field("prompt"), tally(64, prompt));
            assert_eq!(field("round"), [view.round() as u8]);
            assert_eq!(field("combo_points_left"), [view.combo_points_left()]);
            assert_eq!(field("last_move"), by_move(view.combo().last().map(|it| it.play)));
            assert_eq!(field("picked"), by_card(view.picked()));
            assert_eq!(field("exposed"), by_card(view.player(view.seat()).exposed()));
            for (side, seat) in [("me", view.seat()), ("opponent", !view.seat())] {
                let (it, field) = (view.player(seat), |name| field(&format!("{side}.{name}")));
                assert_eq!(field("life"), [it.life().min(255) as u8]);
                assert_eq!(field("knocked_down"), [u8::from(it.is_knocked_down())]);
                assert_eq!(field("deck_size"), [it.count(Zone::Deck) as u8]);
                assert_eq!(field("hand"), by_card(it.hand()));
                assert_eq!(field("discard"), by_card(it.cards(Zone::Discard)));
                assert_eq!(field("deck"), by_rank(it.cards(Zone::Deck)));
                assert_eq!(field("attached"), by_rank(it.cards(Zone::Attached)));
                assert_eq!(field("marked"), by_rank(it.marked().into()));
                assert_eq!(field("combat_card"), by_move(it.combat_card()));
                assert_eq!(field("last_reveal"), by_move(it.last_reveal()));
                for (place, (ability, _)) in it.character().abilities().enumerate() {
                    assert_eq!(field("in_force")[place], it.in_force(ability));
                }
            }
            let mut legal = [0xee; Action::COUNT];
            mask(&view, &mut legal);
            assert_eq!(legal[..], tally(Action::COUNT, view.legal().iter().map(Action::index)));
        });
    }
}
