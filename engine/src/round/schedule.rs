//! The order of a round (R4).

use crate::abilities::{self, Window};
use crate::matchup::Kit;
use crate::prompt::Prompt;
use crate::rules::Rules;
use crate::seat::Seat;
use crate::table::{Flow, Table, World};

/// Declares `Phase`, and `Table::run`, which goes through the steps in order.
///
/// `run` is one straight line that can be entered at any step. A loop over a `match` would cost
/// an indirect jump for each of them.
macro_rules! round {
    (|$table:ident| $($Step:ident $(if $guard:expr)? => $work:expr,)*) => {
        /// The steps of a round. Each starts once the agenda of the one before is empty.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) enum Phase {
            #[default]
            $($Step,)*
        }

        impl Phase {
            const ALL: &[Phase] = &[$(Phase::$Step),*];
        }

        impl<W: World> Table<'_, '_, W> {
            /// Plays on until a player must decide or the match is over.
            pub(crate) fn run(&mut self) -> Flow {
                let $table = self;
                loop {
                    while let Some(task) = $table.state.agenda.pop() {
                        $table.perform(task)?;
                    }
                    let mut phase = $table.state.phase;
                    $(if phase == Phase::$Step {
                        phase = const { Phase::$Step.next() };
                        if true $(&& $guard)? {
                            $table.state.phase = phase;
                            $work?;
                            if !$table.state.agenda.is_empty() {
                                continue;
                            }
                        }
                    })*
                    $table.state.phase = phase;
                }
            }
        }
    };
}

round! { |table|
    Begin => table.begin_round(),
    Draw if table.has_draw_phase() => table.draw_for_round(),
    DrawWindow if table.has_draw_phase() => table.open_window(Window::DrawPhase),
    ChooseFirst => table.offer_combat_card(table.first_to_commit()),
    ChooseSecond => table.offer_combat_card(!table.first_to_commit()),
    Reveal => table.reveal(),
    RevealEffects if table.needs(Phase::RevealEffects) => abilities::on_reveal(table),
    RevealWindow if table.needs(Phase::RevealWindow) => table.open_window(Window::CombatReveal),
    Fizzle => table.close_reveal(),
    Outcome => table.decide_combat(),
    Overturn if table.needs(Phase::Overturn) => abilities::on_block(table),
    OfferDraws if table.needs(Phase::OfferDraws) => table.choose_unseen(Prompt::OptionalDraw),
    Draws => table.take_rewards(),
    Triggers if table.needs(Phase::Triggers) => abilities::on_result(table),
    FaceDown => table.offer_face_down(),
    Combo => table.start_combo(),
    Settle => table.settle(),
    Knockdown => table.apply_knockdowns(),
    AfterCombo if table.needs(Phase::AfterCombo) => table.open_window(Window::AfterCombo),
    EndOfCombat if table.needs(Phase::EndOfCombat) => table.open_window(Window::EndOfCombat),
    Cleanup => table.clear_combat(),
    PowerUpFirst => table.offer_power_up(Seat::A),
    PowerUpSecond => table.offer_power_up(Seat::B),
    PowerUp => table.power_up(),
    AfterPowerUp if table.needs(Phase::AfterPowerUp) => table.open_window(Window::AfterPowerUp),
    EndOfTurn if table.needs(Phase::EndOfTurn) => table.open_window(Window::EndOfTurn),
    HandLimit => table.apply_hand_limit(),
    NextRound => table.next_round(),
}

impl Phase {
    const fn next(self) -> Phase {
        Phase::ALL[(self as usize + 1) % Phase::ALL.len()]
    }

    /// Whether this step can ever matter to a character.
    fn concerns(self, kit: &Kit, rules: Rules) -> bool {
        match self {
            Phase::RevealEffects => abilities::acts_on_reveal(kit),
            Phase::RevealWindow => kit.acts_in(Window::CombatReveal),
            Phase::Overturn => abilities::acts_on_block(kit),
            Phase::OfferDraws => !rules.is_standard(),
            Phase::Triggers => abilities::acts_on_result(kit),
            Phase::AfterCombo => kit.acts_in(Window::AfterCombo),
            Phase::EndOfCombat => kit.acts_in(Window::EndOfCombat),
            Phase::AfterPowerUp => kit.acts_in(Window::AfterPowerUp),
            Phase::EndOfTurn => kit.acts_in(Window::EndOfTurn),
            _ => true,
        }
    }
}

/// The steps that a matchup needs: it pays nothing for the others.
#[derive(Clone, Debug)]
pub(crate) struct Schedule([bool; Phase::ALL.len()]);

impl Schedule {
    pub(crate) fn new(kits: &[Kit; 2], rules: Rules) -> Schedule {
        Schedule(std::array::from_fn(|i| kits.iter().any(|kit| Phase::ALL[i].concerns(kit, rules))))
    }
}

impl<W: World> Table<'_, '_, W> {
    #[inline(always)]
    fn needs(&self, phase: Phase) -> bool {
        self.matchup.schedule.0[phase as usize]
    }
}
