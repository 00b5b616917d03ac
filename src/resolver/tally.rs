//! How often each face came up, and whether a fair die would do that.

use statrs::distribution::{ChiSquared, ContinuousCDF};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub d8: [u32; 8],
    pub d6: [u32; 6],
}

impl Tally {
    pub fn count(&mut self, sides: u16, face: u16) {
        let faces = match sides {
            8 => &mut self.d8[..],
            6 => &mut self.d6[..],
            _ => return,
        };
        if let Some(count) = faces.get_mut(usize::from(face).wrapping_sub(1)) {
            *count += 1;
        }
    }
}

/// The chi-square test needs five expected rolls of each face.
pub fn rolls_needed(sides: usize) -> u64 {
    5 * sides as u64
}

/// The chance that a fair die strays from even counts this far or further, if there are enough
/// rolls to tell.
pub fn fairness(counts: &[u32]) -> Option<f64> {
    let rolls: u64 = counts.iter().copied().map(u64::from).sum();
    if rolls < rolls_needed(counts.len()) {
        return None;
    }
    let expected = rolls as f64 / counts.len() as f64;
    let deviation = counts
        .iter()
        .map(|&count| (f64::from(count) - expected).powi(2) / expected)
        .sum();
    Some(
        ChiSquared::new(counts.len() as f64 - 1.0)
            .ok()?
            .sf(deviation),
    )
}
