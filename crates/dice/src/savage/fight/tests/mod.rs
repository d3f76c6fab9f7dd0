//! Each rule of a fight, with loaded dice. Unless a test says otherwise, everyone is an adjacent
//! Extra with a d6 in every attribute and in Fighting and Shooting: Parry 5 and Toughness 5.

mod attacks;
mod fear;
mod files;
mod harm;
mod manoeuvres;
mod round;
mod spells;

use super::{Brawl, Fight};
use crate::tray::Tray;

const SWORD: &str = "weapons = { name = 'sword', damage = 'Str+d6' }";
const BOW: &str = "weapons = { name = 'bow', damage = '2d6', range = '12/24/48' }";
/// This Wild Card has no bennies, so that nothing is soaked.
const WILD: &str = "wild_card = true; bennies = 0";

/// A file whose combatants are A1, A2 and so on against B1, B2. Lines are parted by semicolons.
fn file(top: &str, sides: [&[&str]; 2]) -> String {
    let mut lines = vec![top.to_owned()];
    for (side, members) in ["A", "B"].into_iter().zip(sides) {
        for (number, own) in (1..).zip(members) {
            lines.push(format!("[[combatant]]; name = '{side}{number}'; side = '{side}'; {own}"));
            let skills =
                ["fighting", "shooting"].into_iter().filter(|it| !own.contains(&format!("{it} =")));
            lines.extend(
                skills.filter(|_| !own.contains("# unskilled")).map(|it| format!("{it} = 'd6'")),
            );
        }
    }
    lines.join("\n").replace("; ", "\n") + "\n"
}

/// Runs `test` in round 1.
#[track_caller]
fn play(top: &str, sides: [&[&str]; 2], test: impl FnOnce(&mut Brawl)) {
    let fight = Fight::read(&yomi_source::internal::parse(&file(top, sides)).unwrap()).unwrap();
    Tray::with_faces(&[], |tray| {
        tray.round = 1;
        test(&mut fight.start(tray));
    });
}

/// The first turn of A1 against B1.
#[track_caller]
fn first_turn(top: &str, [a, b]: [&str; 2], faces: &[i32], story: &str) {
    play(top, [&[a], &[b]], |brawl| brawl.turns_out(0, faces, story));
}

impl Brawl<'_> {
    /// `deed` takes just these dice, and its story has each part of `story`, which semicolons part,
    /// in order.
    #[track_caller]
    fn goes(&mut self, faces: &[i32], deed: impl FnOnce(&mut Self), story: &str) {
        self.tray.told();
        self.tray.load(faces);
        deed(self);
        self.tray.load(&[]);
        let told = self.tray.told();
        let found = story.split("; ").try_fold(&*told, |rest, part| Some(rest.split_once(part)?.1));
        assert!(found.is_some(), "no {story:?} in:\n{told}");
    }

    #[track_caller]
    fn turns_out(&mut self, who: usize, faces: &[i32], story: &str) {
        self.goes(faces, |brawl| brawl.turn(who), story);
    }
}
