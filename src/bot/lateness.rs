//! Tells the interactions that Discord may have given up on, whatever the host's clock says.

use std::{
    sync::atomic::{AtomicI64, Ordering},
    time::SystemTime,
};

use crate::table::InteractionId;

/// Ids count their milliseconds from here.
const DISCORD_EPOCH: i64 = 1_420_070_400_000;
/// Of Discord's three seconds, this much may have passed before it must be asked.
const SAFE_MILLIS: i64 = 1500;

/// How old an interaction seems to be, by the host's clock, in milliseconds.
#[derive(Clone, Copy)]
pub struct Age(i64);

impl Age {
    pub fn of(id: InteractionId) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self(now.as_millis() as i64 - DISCORD_EPOCH - (id.0 >> 22))
    }
}

/// The age of an interaction that comes at once, which is by how much the clock is wrong.
#[derive(Default)]
pub struct Lateness(AtomicI64);

impl Lateness {
    pub fn is_suspect(&self, Age(age): Age) -> bool {
        let prompt = self.0.fetch_min(age, Ordering::Relaxed);
        age - prompt > SAFE_MILLIS
    }

    /// Discord still took an answer to it, so it only seemed old: the clock is ahead.
    pub fn note_in_time(&self, Age(age): Age) {
        if self.0.swap(age, Ordering::Relaxed) == 0 {
            tracing::warn!(
                millis = age,
                "this machine's clock seems to be ahead of Discord's"
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Age, Lateness};

    #[test]
    fn a_wrong_clock_is_learnt_and_a_late_interaction_still_shows() {
        for error in [-600_000, 0, 1600, 2000, 2900, 600_000] {
            let lateness = Lateness::default();
            if lateness.is_suspect(Age(error)) {
                lateness.note_in_time(Age(error));
            }
            assert!(!lateness.is_suspect(Age(error + 200)));
            assert!(lateness.is_suspect(Age(error + 9000)));
        }
    }
}
