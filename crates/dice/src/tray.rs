//! Where every die is rolled, and where the story of the rolls is kept if anyone wants it.

use yomi_trials::{Key, Stream};

/// One thing that happened in a fight.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// From 1; 0 is before the fight.
    pub round: u32,
    /// A sentence.
    pub text: String,
    /// The dice that led to it, such as `d8:8 d8:3 d6:2`.
    pub dice: String,
}

pub(crate) struct Tray {
    stream: Stream,
    story: Option<Vec<Line>>,
    /// Rolled since the last line of the story.
    dice: Vec<String>,
    pub(crate) round: u32,
    /// The faces to come, the next one last.
    #[cfg(test)]
    loaded: Option<Vec<i32>>,
}

impl Tray {
    /// The dice of trial `number` of a seed.
    pub(crate) fn new(seed: u64, number: u64) -> Tray {
        Tray {
            stream: Key::new(seed).with(number).stream(),
            story: None,
            dice: Vec::new(),
            round: 0,
            #[cfg(test)]
            loaded: None,
        }
    }

    pub(crate) fn telling(self) -> Tray {
        Tray { story: Some(Vec::new()), ..self }
    }

    pub(crate) fn roll(&mut self, sides: i32) -> i32 {
        let face = self.pick(sides as usize) as i32 + 1;
        if self.story.is_some() {
            self.dice.push(format!("d{sides}:{face}"));
        }
        face
    }

    /// A die's total, with every top face rolled again and added.
    pub(crate) fn ace(&mut self, sides: i32) -> i32 {
        let mut total = 0;
        while total % sides == 0 {
            total += self.roll(sides);
        }
        total
    }

    /// One of so many places, from 0.
    pub(crate) fn pick(&mut self, places: usize) -> usize {
        #[cfg(test)]
        if let Some(faces) = &mut self.loaded {
            let face =
                faces.pop().unwrap_or_else(|| panic!("a d{places} too many in {:#?}", self.story));
            assert!(
                (1..=places as i32).contains(&face),
                "no {face} on a d{places}: {:#?}",
                self.story
            );
            return face as usize - 1;
        }
        self.stream.below(places as u32) as usize
    }

    pub(crate) fn tell(&mut self, text: impl FnOnce() -> String) {
        if let Some(story) = &mut self.story {
            let dice = std::mem::take(&mut self.dice).join(" ");
            story.push(Line { round: self.round, text: text(), dice });
        }
    }

    pub(crate) fn untold_dice(&self) -> String {
        self.dice.join(" ")
    }

    pub(crate) fn into_story(self) -> Vec<Line> {
        self.story.unwrap_or_default()
    }
}

#[cfg(test)]
impl Tray {
    /// Makes the next dice show these faces, once all earlier ones have been used.
    #[track_caller]
    pub(crate) fn load(&mut self, faces: &[i32]) {
        assert_eq!(self.loaded.take().unwrap_or_default(), [0; 0], "unused in {:#?}", self.story);
        self.loaded = Some(faces.iter().rev().copied().collect());
    }

    /// The story so far, which is then forgotten.
    pub(crate) fn told(&mut self) -> String {
        let lines = self.story.replace(Vec::new()).unwrap_or_default();
        Vec::from_iter(lines.into_iter().map(|line| line.text)).join("\n")
    }

    /// The result of `roll`, which must use just these faces.
    #[track_caller]
    pub(crate) fn with_faces<T>(faces: &[i32], roll: impl FnOnce(&mut Tray) -> T) -> T {
        let mut tray = Tray::new(0, 0).telling();
        tray.load(faces);
        let result = roll(&mut tray);
        tray.load(&[]);
        result
    }
}

/// Adds a sentence about one combatant to the story, if one is being kept.
macro_rules! tell {
    ($fight:expr, $who:expr, $($deed:tt)*) => {
        $fight.tray.tell(|| format!("{} {}.", $fight.roster.members[$who].name, format_args!($($deed)*)))
    };
}

pub(crate) use tell;
