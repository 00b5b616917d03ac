//! Where faces come from.

use rand::{
    distr::{Distribution, Uniform},
    rngs::StdRng,
};

pub trait Dice: Send {
    /// A face from 1 to `sides`.
    fn roll(&mut self, sides: u16) -> u16;

    /// Ends an action. Scripted faces that were drawn for one that was not `kept` are put back.
    fn settle(&mut self, _kept: bool) {}

    /// Whether these are test dice, which say so and are left out of the tallies.
    fn is_scripted(&self) -> bool {
        false
    }
}

/// Fair dice, optionally after a script of faces.
pub struct Roller {
    rng: StdRng,
    script: Vec<u16>,
    drawn: usize,
    settled: usize,
}

impl Roller {
    /// Seeded by the operating system.
    pub fn new(script: Vec<u16>) -> Self {
        Self {
            rng: rand::make_rng(),
            script,
            drawn: 0,
            settled: 0,
        }
    }

    pub fn reseeded(mut self, seed: Option<u64>) -> Self {
        if let Some(seed) = seed {
            self.rng = rand::SeedableRng::seed_from_u64(seed);
        }
        self
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn seeded(seed: u64) -> Self {
        Self::new(Vec::new()).reseeded(Some(seed))
    }
}

impl Dice for Roller {
    fn roll(&mut self, sides: u16) -> u16 {
        if let Some(face) = self.script.get(self.drawn) {
            self.drawn += 1;
            return face.saturating_sub(1) % sides.max(1) + 1;
        }
        Uniform::new_inclusive(1, sides).map_or(1, |die| die.sample(&mut self.rng))
    }

    fn settle(&mut self, kept: bool) {
        if kept {
            self.settled = self.drawn;
        }
        self.drawn = self.settled;
    }

    fn is_scripted(&self) -> bool {
        !self.script.is_empty()
    }
}
