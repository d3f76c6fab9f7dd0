//! One match that can be copied, sampled and searched.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use yomi_sim::engine::{self, Matchup, Seat};
use yomi_sim::internal::Board;
use yomi_sim::strategies::internal::Playthrough;
use yomi_sim::strategies::{Seeds, Stream, observation};

use crate::arena::{Arena, Setting, astray, pickled, unpickled};
use crate::errors::raised;
use crate::setup::{count, seat_at};

/// All that has made a game what it is.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Biography {
    pub(crate) matchup: usize,
    /// The run's seed and the match's number, unless chance takes turns.
    pub(crate) deal: Option<(u64, u64)>,
    pub(crate) deeds: Vec<Deed>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Deed {
    Play(u8),
    Sample(u64),
}

#[derive(Clone)]
#[pyclass(module = "yomi_sim._native")]
pub(crate) struct Game {
    pub(crate) setting: Arc<Setting>,
    pub(crate) biography: Biography,
    playthrough: Playthrough,
}

impl Game {
    /// `None` if a deed is not possible.
    pub(crate) fn relive(setting: &Arc<Setting>, mut biography: Biography) -> Option<Game> {
        let matchup = setting.matchups.get(biography.matchup)?;
        let luck =
            (biography.deal).map(|(seed, number)| Seeds::new(seed, matchup).for_match(number).luck);
        let playthrough = Playthrough::new(matchup, setting.position.as_ref(), luck);
        let deeds = std::mem::take(&mut biography.deeds);
        let mut game = Game { setting: setting.clone(), biography, playthrough };
        deeds.into_iter().try_for_each(|deed| game.perform(deed)).map(|()| game)
    }

    fn perform(&mut self, deed: Deed) -> Option<()> {
        let matchup = &self.setting.matchups[self.biography.matchup];
        match deed {
            Deed::Play(branch) => self.playthrough.play(matchup, branch.into())?,
            Deed::Sample(seed) => {
                self.playthrough = self.playthrough.sample(matchup, &mut Stream::new(seed))?;
            }
        }
        self.biography.deeds.push(deed);
        Some(())
    }

    fn matchup(&self) -> &Matchup {
        &self.setting.matchups[self.biography.matchup]
    }

    /// `None` if it is the turn of chance.
    pub(crate) fn state(&self) -> Option<engine::Game<'_>> {
        self.playthrough.game(self.matchup())
    }
}

/// What a finished match pays each side.
pub(crate) fn rewards(winner: Option<Seat>) -> [f32; 2] {
    winner.map_or([0.0; 2], |seat| [[1.0, -1.0], [-1.0, 1.0]][seat])
}

/// The legal actions, in a player's words.
pub(crate) fn describe(view: &engine::View) -> Vec<(usize, String)> {
    view.legal().iter().map(|action| (action.index(), view.describe(action))).collect()
}

#[pymethods]
impl Game {
    /// Without a `seed`, chance takes turns.
    #[new]
    fn new(arena: &Arena, matchup: usize, seed: Option<&str>, number: &str) -> PyResult<Game> {
        let deal = seed.map(|seed| Ok((count("seed", seed)?, count("match", number)?)));
        let biography =
            Biography { matchup, deal: deal.transpose().map_err(raised)?, deeds: Vec::new() };
        Game::relive(&arena.0, biography).ok_or_else(|| PyValueError::new_err("no such matchup"))
    }

    #[staticmethod]
    fn unpickle(arena: &Arena, bytes: &[u8]) -> PyResult<Game> {
        Game::relive(&arena.0, unpickled(bytes)?).ok_or_else(astray)
    }

    fn pickle(&self) -> Vec<u8> {
        pickled(&self.biography)
    }

    #[getter(matchup)]
    fn matchup_index(&self) -> usize {
        self.biography.matchup
    }

    #[getter]
    fn has_explicit_chance(&self) -> bool {
        self.biography.deal.is_none()
    }

    fn copy(&self) -> Game {
        self.clone()
    }

    /// `None` unless a player decides.
    #[getter]
    fn seat(&self) -> Option<u8> {
        Some(self.state()?.view()?.seat() as u8)
    }

    /// The round and the prompt's word, if a player decides.
    fn question(&self) -> Option<(u16, &'static str)> {
        self.state()?.view().map(|view| (view.round(), view.prompt().id()))
    }

    /// `None` unless it is over.
    #[getter]
    fn rewards(&self) -> Option<(f32, f32)> {
        Some(rewards(self.state()?.outcome()?.winner).into())
    }

    fn chances(&self) -> Option<Vec<f64>> {
        self.playthrough.chances()
    }

    fn legal_actions(&self) -> Vec<usize> {
        self.playthrough.branches(self.matchup())
    }

    fn play(&mut self, action: i64) -> PyResult<()> {
        let played = u8::try_from(action).ok().and_then(|it| self.perform(Deed::Play(it)));
        played.ok_or_else(|| {
            PyValueError::new_err(match self.legal_actions() {
                legal if legal.is_empty() => "the match is over".into(),
                legal => format!("action {action} is not legal; choose from {legal:?}"),
            })
        })
    }

    fn sample(&self, seed: &str) -> PyResult<Game> {
        let (mut world, seed) = (self.clone(), count("seed", seed).map_err(raised)?);
        let refusal = || PyValueError::new_err("only a player who is deciding can sample a match");
        world.perform(Deed::Sample(seed)).map(|()| world).ok_or_else(refusal)
    }

    fn observation<'py>(&self, py: Python<'py>, seat: usize) -> Bound<'py, PyArray1<u8>> {
        let mut row = [0; observation::LEN];
        let decision = self.playthrough.last_decision(self.matchup(), seat_at(seat));
        if let Some(view) = decision.as_ref().and_then(engine::Game::view) {
            observation::observe(&view, &mut row);
        }
        row.to_vec().into_pyarray(py)
    }

    fn information_state(&self, seat: usize) -> String {
        self.playthrough.information(seat_at(seat))
    }

    fn position(&self) -> Option<String> {
        Some(self.playthrough.position()?.to_toml(self.matchup()))
    }

    fn describe(&self) -> Vec<(usize, String)> {
        self.state().and_then(|game| game.view().as_ref().map(describe)).unwrap_or_default()
    }

    /// The latest decision of `seat`, as they saw it.
    fn render(&self, seat: usize) -> Option<String> {
        let decision = self.playthrough.last_decision(self.matchup(), seat_at(seat))?;
        decision.view().map(|view| Board::new(view).to_string())
    }
}
