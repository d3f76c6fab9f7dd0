//! The game's questions, sorted by what they are about.

use yomi_engine::{Prompt, View, Window};

/// A part of the round. Each has input rows of its own, which is a wider network at no cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// Reading the opponent.
    Guess,
    /// The combat cards are face up.
    Fight,
    /// Building a hand, between combats.
    Build,
}

impl Phase {
    pub(super) const ALL: [Phase; 3] = [Phase::Guess, Phase::Fight, Phase::Build];

    pub(super) fn word(self) -> &'static str {
        ["guess", "fight", "build"][self as usize]
    }
}

/// What happens to the card that is chosen. Questions with one purpose share their output rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Commit,
    Extend,
    HitBack,
    Bluff,
    Pump,
    PowerUp,
    Lose,
    Gain,
    Show,
    /// The rest are about the opponent's cards.
    Command,
    Deny,
    Grant,
}

impl Purpose {
    pub(super) const ALL: [Purpose; 12] = {
        use Purpose::*;
        [Commit, Extend, HitBack, Bluff, Pump, PowerUp, Lose, Gain, Show, Command, Deny, Grant]
    };

    pub(super) fn word(self) -> &'static str {
        [
            "commit", "extend", "hit_back", "bluff", "pump", "power_up", "lose", "gain", "show",
            "command", "deny", "grant",
        ][self as usize]
    }

    pub(super) fn is_move(self) -> bool {
        matches!(self, Purpose::Commit | Purpose::Extend | Purpose::HitBack | Purpose::Command)
    }

    pub(super) fn is_opposing(self) -> bool {
        matches!(self, Purpose::Command | Purpose::Deny | Purpose::Grant)
    }

    /// The purpose of a question when it is the opponent's by right (Mistress's Command).
    fn commanded(self) -> Purpose {
        match self {
            Purpose::Deny => Purpose::Lose,
            Purpose::Grant => Purpose::Gain,
            Purpose::Gain => Purpose::Grant,
            _ if self.is_move() => Purpose::Command,
            _ => Purpose::Deny,
        }
    }
}

/// A prompt, as a policy knows it.
#[derive(Clone, Copy, Debug)]
pub(super) struct PromptInfo {
    pub(super) index: usize,
    pub(super) word: &'static str,
    pub(super) phase: Phase,
    pub(super) purpose: Purpose,
}

impl PromptInfo {
    /// Its purpose for the player who decides in `view`.
    #[inline(always)]
    pub(super) fn purpose_for(&self, view: &View) -> Purpose {
        if view.owner() == view.seat() { self.purpose } else { self.purpose.commanded() }
    }

    /// Whether it offers an ability.
    #[inline(always)]
    pub(super) fn is_fork(&self) -> bool {
        use Index::*;
        let forks = [
            draw_phase,
            combat_reveal,
            after_combo,
            end_of_combat,
            after_power_up,
            end_of_turn,
            reaction,
            use_ability,
            mark,
            reward,
        ];
        forks.into_iter().fold(0u64, |set, index| set | 1 << index as u32) >> self.index & 1 == 1
    }
}

macro_rules! questions {
    ($($prompt:pat => $word:ident $phase:ident $purpose:ident,)*) => {
        #[allow(non_camel_case_types)]
        enum Index { $($word,)* }

        impl PromptInfo {
            pub(super) const ALL: &[PromptInfo] = &[$(PromptInfo {
                index: Index::$word as usize,
                word: stringify!($word),
                phase: Phase::$phase,
                purpose: Purpose::$purpose,
            },)*];

            #[inline(always)]
            pub(super) fn of(prompt: Prompt) -> &'static PromptInfo {
                &PromptInfo::ALL[match prompt { $($prompt => Index::$word,)* } as usize]
            }
        }
    };
}

questions! {
    Prompt::CombatCard => combat_card Guess Commit,
    Prompt::SecondCard => second_card Guess Commit,
    Prompt::NameKind => name_kind Guess Show,
    Prompt::KeepCard => keep_card Fight Commit,
    Prompt::Window(Window::CombatReveal) => combat_reveal Fight Lose,
    Prompt::Reaction => reaction Fight Lose,
    Prompt::Obey => obey Fight Lose,
    Prompt::PayAces => pay_aces Fight Lose,
    Prompt::OptionalDraw => optional_draw Fight Gain,
    Prompt::FaceDown => face_down Fight Bluff,
    Prompt::Pump => pump Fight Pump,
    Prompt::AddMove => add_move Fight Extend,
    Prompt::TurnedMove => turned_move Fight Extend,
    Prompt::HitBack => hit_back Fight HitBack,
    Prompt::FollowUp => follow_up Fight HitBack,
    Prompt::UseAbility => use_ability Fight Lose,
    Prompt::Strike => strike Fight Pump,
    Prompt::Spend => spend Fight Lose,
    Prompt::TurnCard => turn_card Fight Lose,
    Prompt::Window(Window::AfterCombo) => after_combo Fight Lose,
    Prompt::Window(Window::EndOfCombat) => end_of_combat Fight Lose,
    Prompt::TakeBack => take_back Fight Gain,
    Prompt::Reward => reward Fight Gain,
    Prompt::Window(Window::DrawPhase) => draw_phase Build Lose,
    Prompt::Window(Window::AfterPowerUp) => after_power_up Build Lose,
    Prompt::Window(Window::EndOfTurn) => end_of_turn Build Lose,
    Prompt::PowerUp => power_up Build PowerUp,
    Prompt::TakeAces => take_aces Build Gain,
    Prompt::HandLimit => hand_limit Build Lose,
    Prompt::Cost => cost Build Lose,
    Prompt::Discard => discard Build Lose,
    Prompt::Attach => attach Build Lose,
    Prompt::Stake => stake Build Lose,
    Prompt::BanishOwn => banish_own Build Lose,
    Prompt::Take => take Build Gain,
    Prompt::TakeInstead => take_instead Build Gain,
    Prompt::Search => search Build Gain,
    Prompt::Keep => keep Build Gain,
    Prompt::Stack => stack Build Gain,
    Prompt::Offer => offer Build Gain,
    Prompt::Split => split Build Show,
    Prompt::Mark => mark Build Show,
    Prompt::ShowHand => show_hand Build Show,
    Prompt::DiscardOrder => discard_order Build Show,
    Prompt::Strip => strip Build Deny,
    Prompt::Banish => banish Build Deny,
    Prompt::TrimRow => trim_row Build Deny,
    Prompt::RowDraw => row_draw Build Grant,
    Prompt::ChoosePile => choose_pile Build Grant,
    _ => unknown Build Show,
}
