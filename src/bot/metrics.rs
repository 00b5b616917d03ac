//! What the bot counts about its own work.

use std::time::Duration;

use prometheus_client::{
    encoding::{EncodeLabelSet, EncodeLabelValue},
    metrics::{
        counter::Counter,
        family::Family,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EncodeLabelValue)]
pub enum Verdict {
    Done,
    Refused,
    Limited,
    Repeated,
    Late,
    Busy,
    Failed,
    Unreadable,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    result: Verdict,
}

pub struct Metrics {
    interactions: Family<Labels, Counter>,
    seconds: Histogram,
    pub discord_errors: Counter,
    pub answered_elsewhere: Counter,
    pub edits_given_up: Counter,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            interactions: Family::default(),
            seconds: Histogram::new(exponential_buckets(0.002, 2.0, 12)),
            discord_errors: Counter::default(),
            answered_elsewhere: Counter::default(),
            edits_given_up: Counter::default(),
        }
    }
}

impl Metrics {
    pub fn count(&self, result: Verdict) {
        self.interactions.get_or_create(&Labels { result }).inc();
    }

    pub fn answered_in(&self, time: Duration) {
        self.seconds.observe(time.as_secs_f64());
    }

    pub fn register(&self, registry: &mut Registry) {
        registry.register(
            "interactions",
            "Commands and presses, by how they ended",
            self.interactions.clone(),
        );
        registry.register(
            "answer_seconds",
            "From receiving an interaction to Discord taking its answer",
            self.seconds.clone(),
        );
        for (name, help, counter) in [
            (
                "discord_errors",
                "Answers that Discord did not take at a given try",
                &self.discord_errors,
            ),
            (
                "answered_elsewhere",
                "Interactions that something else answered first",
                &self.answered_elsewhere,
            ),
            (
                "edits_given_up",
                "Messages that could not be brought up to date",
                &self.edits_given_up,
            ),
        ] {
            registry.register(name, help, counter.clone());
        }
    }
}
