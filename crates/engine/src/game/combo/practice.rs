//! Combos outside a match: the best ones of a hand, and the verdict on a written one.

use std::collections::HashSet;

use yomi_source::SourceError;
use yomi_source::internal::{Node, Result, quoted, same_word, suggestion};

use super::progress::{ALL_ACES, Progress, Refusal};
use super::ranking::{Ranking, TooMany};
use crate::cards::{CardSet, Play, PlaySet, Rank, Rules, Seat};
use crate::character::{Character, in_every_suit, read_hand};
use crate::matchup::{CompiledCharacter, Matchup};
use crate::model::{Ability, ComboType, MAX_COMBO_LIMIT, Position, Tag};
use crate::round::{Game, Moves};
use crate::script::{Aspect, Deed, Definition};
use crate::state::{Awake, Reason, State};

const PLAYER: Seat = Seat::A;
/// The most ways to give suits to one written line that are tried.
const MAX_READINGS: usize = 100_000;

/// A legal combo.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Combo {
    /// It is text such as `2>K+>J`.
    pub line: String,
    /// What its hits and pumps deal, with flat bonuses.
    pub damage: u16,
}

/// A character with a hand, against an opponent who takes every hit.
///
/// ```
/// use yomi_engine::{Character, Practice};
///
/// let practice = Practice::new(Character::builtin("grave")?, Some("5 J K K"), &[])?;
/// assert_eq!(practice.best(None, 1)?[0].line, "5>K+>J");
/// assert_eq!(practice.check("5>K+>J")?.damage, 27);
/// assert!(practice.check("5>J>K").is_err());
/// # Ok::<(), yomi_engine::SourceError>(())
/// ```
#[doc(alias("ComboTrainer", "training_mode"))]
#[derive(Clone, Debug)]
pub struct Practice {
    matchup: Matchup,
    state: State,
    hand: CardSet,
}

impl Practice {
    /// `hand` is like `2 3 4 K Kh`, or else the whole deck. Each of `in_force` is an ability that
    /// lasts, like `dragon_form`, or several copies or attached cards, like `giant_growth=2`.
    ///
    /// # Errors
    /// If the hand cannot be read, or an ability cannot be in force beside it.
    pub fn new(character: Character, hand: Option<&str>, in_force: &[&str]) -> Result<Practice> {
        let hand = hand.map(read_hand).transpose()?;
        // The one character whose opponents fight at range too.
        let matchup = Matchup::new(character, Character::builtin("bbb")?, Rules::STANDARD);
        let (compiled, mut position) = (&matchup.compiled[PLAYER], Position::default());
        let side = &mut position.sides[PLAYER];
        side.hand_size = None;
        let (mut free, mut played) = (CardSet::ALL, Vec::new());
        for text in in_force {
            let (Some((slot, lasting)), copies) = read_lasting(&matchup, text)? else {
                position.ranged = true;
                continue;
            };
            let definition = &compiled.character.abilities[usize::from(slot)].definition;
            let cards = if lasting == Lasting::Attached {
                compiled.program.attachable
            } else {
                compiled.cards_in(slot)
            };
            let is_innate = lasting == Lasting::Played && cards.is_empty();
            let cards = spread(
                cards & (free - hand.unwrap_or_default()),
                if is_innate { 0 } else { copies },
                definition,
            )?;
            free -= cards;
            match lasting {
                Lasting::Attached => side.attached |= cards,
                Lasting::Ongoing => side.ongoing |= cards,
                Lasting::Played => played.push((slot, copies)),
            }
        }
        let mut game = position.set_up(&matchup).map_err(|error| (*error.parts).clone())?;
        for (slot, copies) in played {
            let in_force = &mut game.now_mut(PLAYER).abilities.copies[usize::from(slot)];
            *in_force = in_force.saturating_add(copies);
            game.wake(PLAYER, Reason::Slot(slot));
        }
        let state = game.state;
        Ok(Practice { matchup, state, hand: hand.unwrap_or(free) })
    }

    /// Sets up a practice by printed values alone: no ability applies, and every face can be
    /// played.
    ///
    /// # Errors
    /// If the hand cannot be read.
    pub fn without_abilities(mut character: Character, hand: Option<&str>) -> Result<Practice> {
        character.abilities.clear();
        character.moves.0.iter_mut().for_each(|face| (face.ability, face.tags) = (None, 0));
        character.combo_tables = Default::default();
        Practice::new(character, hand, &[])
    }

    /// Up to `limit` combos, by damage and then by fewest cards. A line that several suits allow
    /// comes once, with its greatest damage.
    ///
    /// # Errors
    /// If `opener` is no move that can be played, or there are too many combos to search.
    pub fn best(&self, opener: Option<&str>, limit: usize) -> Result<Vec<Combo>> {
        let game = self.game();
        let mut openers = PlaySet::from(CardSet::ALL);
        if let Some(opener) = opener {
            let meant = self.character().read_move(opener)?;
            let verdicts: Vec<_> = meant.iter().map(|&play| self.judge(&[(play, 0)])).collect();
            verdicts.into_iter().reduce(Result::or).transpose()?;
            openers = meant.into_iter().fold(PlaySet::EMPTY, |all, play| all | in_every_suit(play));
        }
        let moves = game.moves(PLAYER);
        let mut ranking = Ranking::new(moves, Progress::new(moves, openers, self.hand));
        let (mut combos, mut seen) = (Vec::new(), HashSet::new());
        while combos.len() < limit
            && let Some((line, damage)) = ranking.next_best().map_err(too_many)?
        {
            let line = self.character().line_notation(&line);
            combos.extend(seen.insert(line.clone()).then_some(Combo { line, damage }));
        }
        Ok(combos)
    }

    /// The combo that `line` spells, in its best suits.
    ///
    /// # Errors
    /// If it cannot be read or is not legal, with the reason.
    pub fn check(&self, line: &str) -> Result<Combo> {
        self.judge(&self.character().read_line(line)?)
    }

    fn judge(&self, line: &[(Play, u8)]) -> Result<Combo> {
        let game = self.game();
        let moves = game.moves(PLAYER);
        let mut readings = vec![(Progress::new(moves, CardSet::ALL.into(), self.hand), 0)];
        for (index, &(written, pumps)) in line.iter().enumerate() {
            let (mut accepted, mut refusal) = (Vec::new(), Refusal::Cards);
            for &(progress, damage) in &readings {
                for play in progress.holding(moves, in_every_suit(written)) {
                    match progress.advance(moves, play, pumps) {
                        Ok(step) => accepted.push((step.progress, damage + step.damage)),
                        Err(reason) => refusal = reason,
                    }
                }
            }
            if accepted.is_empty() {
                return Err(self.explain(moves, &line[..=index], &readings[0].0, refusal));
            } else if accepted.len() > MAX_READINGS {
                return Err(too_many(TooMany));
            }
            readings = accepted;
        }
        let damage = readings.iter().map(|&(_, damage)| damage).max().unwrap_or(0);
        Ok(Combo { line: self.character().line_notation(line), damage })
    }

    /// Why the last move of `line` was refused at `progress`.
    fn explain(
        &self,
        moves: Moves,
        line: &[(Play, u8)],
        progress: &Progress,
        refusal: Refusal,
    ) -> SourceError {
        let character = self.character();
        let (play, last) = (line[line.len() - 1].0, line.iter().rev().nth(1).map(|it| it.0));
        let name = character.move_notation(play);
        let reason = match (refusal, last) {
            (Refusal::Pumps(0), _) => format!("{name} takes no pump cards"),
            (Refusal::Pumps(most), _) => {
                format!("{name} takes at most {}", "+".repeat(most.into()))
            }
            (Refusal::Cards, _) if !self.hand.meets(CardSet::of_rank(play.rank())) => {
                format!("the hand, which includes the opener, has no {}", play.rank())
            }
            (Refusal::Cards, _) => "there are too few cards for its moves, Aces and pumps".into(),
            (_, Some(last)) if moves.strikes(ALL_ACES).contains(play) => {
                misplacement(character, moves, [last, play], progress.points_left)
            }
            _ => format!("{name} {}", self.bar(play)),
        };
        SourceError::new(format!("{} is not legal", quoted(&character.line_notation(line))), reason)
    }

    /// Why a face cannot be played at all.
    fn bar(&self, play: Play) -> &'static str {
        let printed = self.character().printed(play);
        let game = self.game();
        if printed.is(Tag::Dragon) && !game.changed(PLAYER, Aspect::Allow).contains(play) {
            "needs dragon_form in force"
        } else if printed.is(Tag::RangedOnly) && !self.state.ranged {
            "needs long_range in force"
        } else if self.state.ranged {
            "cannot be played at range"
        } else if game.compiled(PLAYER).has(Ability::BeastUnleashed) {
            "needs more attached cards, such as giant_growth=2 in force"
        } else {
            "is barred by an ability"
        }
    }

    fn character(&self) -> &Character {
        self.matchup.character(PLAYER)
    }

    fn game(&self) -> Game<'_> {
        Game::in_state(&self.matchup, self.state)
    }
}

/// Why `play` cannot follow `last` (R9.2-3).
fn misplacement(character: &Character, moves: Moves, pair: [Play; 2], points_left: u8) -> String {
    let ([last, play], [last_name, name]) = (pair, pair.map(|it| character.move_notation(it)));
    let (points, limit) = (moves.points(play), moves.combo_limit());
    let follows = moves.after(last, MAX_COMBO_LIMIT, ALL_ACES).contains(play);
    if points > points_left && (follows || points > limit) {
        format!("{name} costs {points} of the {limit} combo points, and {points_left} are left")
    } else if !moves.can_be_continued(last) {
        format!("nothing can follow {last_name}, which ends a combo")
    } else if moves.printed(play).combo == ComboType::Normal {
        format!("the only normal attack that can follow {last_name} is the next rank up")
    } else {
        format!("{name} can only come first")
    }
}

fn too_many(_: TooMany) -> SourceError {
    SourceError::new("there are too many combos to search", "give a smaller hand, or ask for fewer")
}

/// How an ability that changes combos comes to be in force.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lasting {
    Ongoing,
    Attached,
    /// It was used this round or the last.
    Played,
}

/// The abilities, by slot, that make the player's combos better while they are in force.
fn lasting(compiled: &CompiledCharacter) -> Vec<(u8, Lasting)> {
    let helps = [Aspect::Allow, Aspect::Linker, Aspect::Free, Aspect::Damage];
    let rows =
        helps.into_iter().flat_map(|it| &compiled.rows(it).rows).filter(|row| row.owner == PLAYER);
    let mut found: Vec<_> = rows
        .filter_map(|row| {
            let script = &compiled.character.abilities[usize::from(row.slot)].definition.script;
            let lasting = match row.gate {
                gate if gate == Awake::of(PLAYER, Reason::Attached) => Lasting::Attached,
                _ if !row.stacks => return None,
                _ if script.does(&[Deed::Stay]) => Lasting::Ongoing,
                _ => Lasting::Played,
            };
            Some((row.slot, lasting))
        })
        .collect();
    found.sort_by_key(|&(slot, _)| compiled.ability_in(slot));
    found.dedup_by_key(|&mut (slot, _)| slot);
    found
}

/// An ability, or `None` for range, and its number of copies, from `dragon_form` or `giant_growth=2`.
fn read_lasting(matchup: &Matchup, text: &str) -> Result<(Option<(u8, Lasting)>, u8)> {
    let (name, copies) = text.split_once('=').unwrap_or((text, "1"));
    let character = matchup.character(PLAYER);
    let own = lasting(&matchup.compiled[PLAYER]).into_iter();
    let own = own.map(|it| (character.abilities[usize::from(it.0)].definition.id(), Some(it)));
    let known: Vec<_> = own.chain([(Ability::LongRange.id(), None)]).collect();
    let &(id, found) = known.iter().find(|(id, _)| same_word(id, name)).ok_or_else(|| {
        let ids: Vec<_> = known.iter().map(|&(id, _)| id).collect();
        let (who, name) = (character.name(), name.trim());
        let cause = format!("{} is nothing that changes the combos of {who}", quoted(name));
        SourceError::new(cause, suggestion(name, &ids))
    })?;
    Ok((found, Node::typed(id, copies).whole(1..=10)?))
}

/// `count` of `cards`, from as many ranks as can be, so that few combos lose a card.
fn spread(cards: CardSet, count: u8, ability: &Definition) -> Result<CardSet> {
    if cards.len() < count.into() {
        let cause = format!("there are too few cards outside the hand for {}", ability.name());
        return Err(SourceError::new(cause, "ask for fewer copies, or shorten the hand"));
    }
    let nth_of_each = |n| Rank::PRINTED.map(|rank| (cards & CardSet::of_rank(rank)).iter().nth(n));
    Ok((0..4).flat_map(nth_of_each).flatten().take(count.into()).collect())
}
