//! `se tiver Fúria`: what must hold for a clause, an effect or a passive to count.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Trigger;
use crate::name::Name;

/// A name is of a condition, or of a resource above 0.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Guard {
    Has(Name),
    TargetHas(Name),
    SecondWind,
}

/// A fighter, as far as a guard asks.
pub trait Bearer: std::fmt::Debug {
    fn has(&self, name: &Name) -> bool;
    fn is_in_second_wind(&self) -> bool;
}

impl Guard {
    pub fn is_on_target(&self) -> bool {
        matches!(self, Self::TargetHas(_))
    }

    /// Of several targets, it needs them all.
    pub fn holds(&self, owner: Option<&dyn Bearer>, targets: &[&dyn Bearer]) -> bool {
        match self {
            Self::Has(name) => owner.is_some_and(|owner| owner.has(name)),
            Self::TargetHas(name) => !targets.is_empty() && targets.iter().all(|one| one.has(name)),
            Self::SecondWind => owner.is_some_and(Bearer::is_in_second_wind),
        }
    }
}

/// A game's clause.
pub trait Guarded: Clone {
    /// Its guard and what it guards, if it changes the roll under one.
    fn guarded(&self) -> Option<(&Guard, &Self)>;
    fn trigger(&self) -> Option<&Trigger>;

    fn guard(&self) -> Option<&Guard> {
        self.guarded()
            .map(|(guard, _)| guard)
            .or_else(|| self.trigger()?.effect.guard.as_ref())
    }
}

/// The clauses that count. A trigger that asks about the target stays, as each target answers for itself.
pub fn settled<C: Guarded>(clauses: &[C], holds: impl Fn(&Guard) -> bool) -> Cow<'_, [C]> {
    if clauses.iter().all(|clause| clause.guard().is_none()) {
        return Cow::Borrowed(clauses);
    }
    let counting = clauses
        .iter()
        .filter_map(|clause| match (clause.guarded(), clause.guard()) {
            (Some((guard, inner)), _) => holds(guard).then_some(inner),
            (None, Some(guard)) => (guard.is_on_target() || holds(guard)).then_some(clause),
            (None, None) => Some(clause),
        });
    counting.cloned().collect()
}
