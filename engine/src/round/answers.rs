//! Takes each answer to the rule that asked for it.

use crate::abilities;
use crate::action::Action;
use crate::card_set::CardSet;
use crate::event::{Ending, Zone};
use crate::prompt::Prompt;
use crate::rules::MAX_STEPS;
use crate::state::Question;
use crate::table::{Flow, Table, World};

impl<W: World> Table<'_, '_, W> {
    /// Takes a player's decision, which is legal.
    #[inline(always)]
    pub(crate) fn decide(&mut self, action: Action) -> Flow {
        self.state.combat.steps += 1;
        if self.state.combat.steps > MAX_STEPS {
            return self.end(None, Ending::Endless);
        }
        // Two decisions in five are this one.
        if self.state.question.prompt == Prompt::CombatCard {
            return self.commit(self.state.question.seat, action.into_play());
        }
        self.answer(action)
    }

    /// It branches on the prompt alone, which a processor can often foresee, unlike the action.
    pub(crate) fn answer(&mut self, action: Action) -> Flow {
        let question = self.state.question;
        let seat = question.seat;
        match question.prompt {
            Prompt::CombatCard => self.commit(seat, action.into_play()),
            Prompt::SecondCard => {
                self.now_mut(seat).secret.committed[1] = action.as_play();
                Ok(())
            }
            Prompt::KeepCard => self.keep_card(seat, action.into_play()),
            Prompt::OptionalDraw => {
                self.now_mut(seat).secret.declines_draw = action == Action::PASS;
                Ok(())
            }
            Prompt::FaceDown => self.lay_face_down(seat, action.as_card()),
            Prompt::AddMove | Prompt::HitBack => match action.as_play() {
                Some(play) => self.add_move(play, Zone::Hand),
                None => self.use_innate(seat, action),
            },
            Prompt::PowerUp => self.add_to_sets(seat, action.as_card()),
            Prompt::Window(window) => self.answer_window(question, window, action),
            Prompt::Reaction => self.answer_reaction(seat, action.as_card()),
            Prompt::DiscardOrder => self.order_discards(question, action.into_play().card()),
            Prompt::Stack => self.stack_card(question, action.as_card()),
            _ if question.most > 0 => self.continue_pick(question, action.as_card()),
            _ => abilities::answer(self, question, action),
        }
    }

    /// Takes all the cards of a completed pick.
    #[inline(never)]
    pub(crate) fn finish_pick(&mut self, question: Question, cards: CardSet) -> Flow {
        let seat = question.seat;
        match question.prompt {
            Prompt::PayAces => self.pay_into_combo(seat, cards),
            Prompt::Pump => return self.pump(cards),
            Prompt::TakeAces => self.now_mut(seat).secret.taking = cards,
            Prompt::HandLimit => self.now_mut(seat).secret.discarding = cards,
            Prompt::Cost => self.pay_cost(seat, question.card, cards),
            Prompt::Discard => self.discard(seat, cards, Zone::Hand),
            Prompt::Take => {
                self.take(seat, cards);
                return self.check_decks();
            }
            _ => return abilities::finish_pick(self, question, cards),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::MAX_STEPS;
    use crate::{Card, CardSet, Chance, Character, Ending, Game, Matchup, Rules, Seat, Silent};

    struct Lowest;

    impl Chance for Lowest {
        fn pick(&mut self, _: Seat, cards: CardSet) -> Card {
            cards.first().unwrap()
        }

        fn coin(&mut self) -> Seat {
            Seat::A
        }
    }

    /// No built-in character can make a round so long.
    #[test]
    fn one_decision_past_the_cap_of_a_round_draws_the_match() {
        let grave = Character::builtin("grave").unwrap();
        let matchup = Matchup::new(grave.clone(), grave, Rules::STANDARD);
        let mut game = Game::new(&matchup, &mut Lowest, &mut Silent);
        game.state.combat.steps = MAX_STEPS - 1;
        let outcomes = [(); 2].map(|()| {
            let action = game.view().unwrap().legal().iter().next().unwrap();
            game.play(action, &mut Lowest, &mut Silent).unwrap();
            game.outcome().map(|it| (it.winner, it.ending))
        });
        assert_eq!(outcomes, [None, Some((None, Ending::Endless))]);
    }
}
