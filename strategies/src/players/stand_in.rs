//! A strategy that leaves one kind of decision to another, to find out what that kind is worth.

use yomi_engine::{Action, Outcome, Prompt, Seat, Sighting, View};
use yomi_trials::Stream;

use crate::agent::{Batch, Entrant, Needs, Strategy};

/// A kind of decision. Every decision is of just one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Department {
    /// The combat card, with both players standing.
    Neutral,
    /// The combat card, with either player knocked down.
    Knockdown,
    /// A Joker or a bluff against a combo.
    FaceDown,
    /// Pumping, adding moves and hitting back.
    Combos,
    /// Powering up, optional draws and the hand limit.
    Hand,
    /// All that abilities ask.
    Abilities,
}

impl Department {
    /// Every department.
    pub const ALL: [Department; 6] = {
        use Department::*;
        [Neutral, Knockdown, FaceDown, Combos, Hand, Abilities]
    };

    fn of(view: &View) -> Department {
        use Prompt::*;
        let is_down = |seat: &Seat| view.player(*seat).is_knocked_down();
        match view.prompt() {
            CombatCard | SecondCard if Seat::BOTH.iter().any(is_down) => Department::Knockdown,
            CombatCard | SecondCard => Department::Neutral,
            FaceDown => Department::FaceDown,
            PayAces | Pump | AddMove | HitBack => Department::Combos,
            OptionalDraw | PowerUp | TakeAces | HandLimit => Department::Hand,
            _ => Department::Abilities,
        }
    }
}

/// `usual`, but for the decisions of `department`, which a network's entrant makes in its place.
pub fn stand_in(usual: Entrant, network: Entrant, department: Department) -> Entrant {
    Entrant::from_fn(move || Relieved {
        usual: usual.player(),
        network: network.player(),
        department,
        noted: Vec::new(),
    })
}

struct Relieved {
    usual: Box<dyn Strategy>,
    network: Box<dyn Strategy>,
    department: Department,
    /// For each decision of the batch: the network's action, if it is the network's.
    noted: Vec<Option<Action>>,
}

impl Relieved {
    fn by_network(&mut self, view: &View, stream: &mut Stream) -> Option<Action> {
        (Department::of(view) == self.department).then(|| self.network.choose(view, stream))
    }
}

impl Strategy for Relieved {
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        self.by_network(view, stream).unwrap_or_else(|| self.usual.choose(view, stream))
    }

    fn begin(&mut self, number: u64) {
        self.usual.begin(number);
    }

    fn see(&mut self, sighting: Sighting) {
        self.usual.see(sighting);
    }

    fn remembers(&self) -> bool {
        self.usual.remembers()
    }

    fn finish(&mut self, outcome: Outcome) {
        self.usual.finish(outcome);
    }

    fn fault(&mut self) -> Option<String> {
        self.usual.fault()
    }

    fn needs(&self) -> Needs {
        if self.usual.needs() == Needs::Game { Needs::Game } else { Needs::View }
    }

    fn batch(&mut self) -> Option<&mut dyn Batch> {
        self.usual.batch().is_some().then_some(self)
    }
}

impl Batch for Relieved {
    fn add(&mut self, number: Option<u64>, view: &View, stream: &mut Stream) {
        let action = self.by_network(view, stream);
        if let Some(batch) = self.usual.batch().filter(|_| action.is_none()) {
            batch.add(number, view, stream);
        }
        self.noted.push(action);
    }

    fn answer(&mut self, actions: &mut Vec<Action>) {
        let mut usual = Vec::new();
        if let Some(batch) = self.usual.batch().filter(|_| self.noted.contains(&None)) {
            batch.answer(&mut usual);
        }
        let mut usual = usual.into_iter();
        actions.extend(self.noted.drain(..).map_while(|it| it.or_else(|| usual.next())));
    }

    fn finish(&mut self, number: u64, outcome: Outcome) {
        self.usual.batch().into_iter().for_each(|batch| batch.finish(number, outcome));
    }
}
