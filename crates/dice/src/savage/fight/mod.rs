//! A fight between two sides on one line, by the rules of the screen and our default tactics.

mod attacks;
mod body;
mod cards;
mod combatant;
mod fear;
mod file;
mod harm;
mod manoeuvres;
mod movement;
mod spells;
#[cfg(test)]
mod tests;
mod turn;

pub(super) use spells::can_cast;

use crate::battle::{Figure, MAX_ROUNDS, System};
use crate::sheet::Roster;
use crate::tray::Tray;
use body::{Body, State};
use cards::Deck;
use combatant::Combatant;
use spells::Charm;

const FIGURES: [Figure; 9] = [
    Figure::Chance("shaken"),
    Figure::Chance("wounded"),
    Figure::Chance("incapacitated"),
    Figure::Chance("injured"),
    Figure::Chance("injured_for_good"),
    Figure::Chance("dead"),
    Figure::Chance("fled"),
    Figure::Chance("standing"),
    Figure::Mean("mean_wounds"),
];

/// What a combatant adds to each of [`FIGURES`] at the end of a fight.
fn figures(it: &Body) -> [u64; FIGURES.len()] {
    [
        it.past.was_shaken.into(),
        (it.past.wounds > 0).into(),
        it.past.was_incapacitated.into(),
        it.past.was_injured.into(),
        it.past.was_injured_for_good.into(),
        (it.state == State::Dead).into(),
        (it.state == State::Fled).into(),
        it.fights().into(),
        it.past.wounds as u64,
    ]
}

pub(super) struct Fight {
    roster: Roster,
    /// It is indexed by entry of the file.
    combatants: Vec<Combatant>,
    /// The members who share each action card.
    groups: Vec<std::ops::Range<usize>>,
    distance: i32,
    /// The penalty for the light, as a positive number.
    darkness: i32,
    is_difficult_ground: bool,
    template_targets: usize,
}

/// One fight in progress. A combatant is known by their place in the roster.
struct Brawl<'f> {
    fight: &'f Fight,
    roster: &'f Roster,
    bodies: Vec<Body<'f>>,
    charms: Vec<Charm>,
    deck: Deck,
    tray: &'f mut Tray,
}

impl Fight {
    fn start<'f>(&'f self, tray: &'f mut Tray) -> Brawl<'f> {
        let bodies = (self.roster.members.iter()).map(|member| {
            Body::new(&self.combatants[member.entry], member.side as i32 * self.distance)
        });
        Brawl {
            fight: self,
            roster: &self.roster,
            bodies: bodies.collect(),
            charms: Vec::new(),
            deck: Deck::FULL,
            tray,
        }
    }
}

impl System for Fight {
    fn roster(&self) -> &Roster {
        &self.roster
    }

    fn figures(&self) -> &'static [Figure] {
        &FIGURES
    }

    fn play(&self, tray: &mut Tray, counts: &mut [u64]) -> [bool; 2] {
        let (mut brawl, mut cards) = (self.start(tray), Vec::new());
        brawl.face_the_fearsome();
        while !brawl.is_over() && brawl.tray.round < MAX_ROUNDS {
            brawl.round(&mut cards);
        }
        brawl.aftermath();
        for (it, counts) in brawl.bodies.iter().zip(counts.chunks_mut(FIGURES.len())) {
            counts.iter_mut().zip(figures(it)).for_each(|(count, more)| *count += more);
        }
        brawl.standing()
    }
}

impl<'f> Brawl<'f> {
    /// `cards` is only room, kept from round to round.
    fn round(&mut self, cards: &mut Vec<cards::Dealt>) {
        self.tray.round += 1;
        self.bodies.iter_mut().for_each(|body| body.has_joker = false);
        (0..self.bodies.len()).for_each(|who| self.linger(who));
        self.keep_up_charms();
        self.deal(cards);
        for who in cards.iter().flat_map(|card| self.fight.groups[card.group].clone()) {
            for _ in 0..self.turns(who) {
                self.turn(who);
            }
        }
    }

    fn standing(&self) -> [bool; 2] {
        self.roster.standing(|who| self.bodies[who].fights())
    }

    fn is_over(&self) -> bool {
        self.standing() != [true; 2]
    }

    fn name(&self, who: usize) -> &'f str {
        &self.roster.members[who].name
    }

    fn gap(&self, one: usize, other: usize) -> i32 {
        (self.bodies[one].place - self.bodies[other].place).abs()
    }

    fn is_adjacent(&self, one: usize, other: usize) -> bool {
        self.gap(one, other) <= 1
    }

    fn are_allies(&self, one: usize, other: usize) -> bool {
        self.roster.members[one].side == self.roster.members[other].side
    }

    /// The enemies of `who` that are still in the fight, in the order of the file.
    fn enemies(&self, who: usize) -> impl Iterator<Item = usize> {
        self.roster.enemies(who).filter(|&it| self.bodies[it].fights())
    }

    fn nearest_enemy(&self, who: usize) -> Option<usize> {
        self.enemies(who).min_by_key(|&it| self.gap(who, it))
    }

    /// Everyone else who is adjacent to `who`, in the fight or not.
    fn beside(&self, who: usize) -> impl Iterator<Item = usize> {
        (0..self.bodies.len()).filter(move |&it| it != who && self.is_adjacent(it, who))
    }

    /// The combatants under a template: `target`, and then the enemies of `who` that are nearest to
    /// it.
    fn covered(&self, who: usize, target: usize) -> Vec<usize> {
        let mut covered: Vec<_> = self.enemies(who).collect();
        covered.sort_by_key(|&it| (it != target, self.gap(it, target)));
        covered.truncate(self.fight.template_targets);
        covered
    }
}
