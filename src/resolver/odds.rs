//! A distribution of damage.

/// `chances[k]` is the chance of dealing exactly `k`.
#[derive(Debug, Clone, PartialEq)]
pub struct Odds {
    pub chances: Vec<f64>,
}

impl Odds {
    pub fn at_least(&self, damage: u32) -> f64 {
        self.chances
            .iter()
            .skip(damage as usize)
            .fold(0.0, |sum, chance| sum + chance)
    }

    pub fn at_most(&self, damage: u32) -> f64 {
        self.chances.iter().take(damage as usize + 1).sum()
    }

    pub fn mean(&self) -> f64 {
        self.chances
            .iter()
            .enumerate()
            .map(|(damage, chance)| damage as f64 * chance)
            .sum()
    }

    /// As the first points of damage are stopped.
    pub fn behind(mut self, stopped: u32) -> Self {
        let end = (stopped as usize).saturating_add(1).min(self.chances.len());
        let harmless: f64 = self.chances.drain(..end).sum();
        self.chances.insert(0, harmless);
        self
    }
}
