//! The one place that says what is secret: those who lie in wait, and a hidden fighter's numbers,
//! resources and abilities.
//!
//! A view is handed a [`Seen`] value, which `veil` builds by naming what to keep. Events are stored
//! and shown to anyone, so they lose their secrets before they leave the referee.

mod access;
mod telling;
mod veil;

use std::ops::Deref;

pub use access::Access;
pub(super) use telling::{action_tells, refusal_tells};
pub use veil::Veil;

use crate::table::{Combat, Contender, Fighter, Pairing, Refusal, UserId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    Anyone,
    Gm,
}

pub trait Veiled {
    /// Only what anyone may know of it.
    fn veiled(self) -> Self;
}

/// A value that holds nothing which its viewer may not know.
#[derive(Debug, Clone, Copy)]
pub struct Seen<T>(T);

impl<T: Veiled> Seen<T> {
    pub fn by(viewer: Viewer, whole: T) -> Self {
        match viewer {
            Viewer::Anyone => Self(whole.veiled()),
            Viewer::Gm => Self(whole),
        }
    }
}

impl<T> Seen<T> {
    /// `part` must work for any lifetime, so it cannot bring in something that was not seen.
    pub fn part<U>(&self, part: impl for<'a> FnOnce(&'a T) -> &'a U) -> Seen<&U> {
        Seen(part(&self.0))
    }
    /// `change` is no closure, so it can bring in nothing but the small value that goes `with` it.
    pub fn apply<A: Copy + 'static>(&mut self, change: fn(&mut T, A), with: A) {
        change(&mut self.0, with);
    }
}

impl<'t, T> Seen<&'t T> {
    pub fn find<U>(self, part: impl for<'a> FnOnce(&'a T) -> Option<&'a U>) -> Option<Seen<&'t U>> {
        part(self.0).map(Seen)
    }
}

impl<T> Deref for Seen<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl Combat {
    pub fn viewer(&self, user: UserId) -> Viewer {
        if self.check_gm(user).is_ok() {
            Viewer::Gm
        } else {
            Viewer::Anyone
        }
    }

    pub fn in_public(&self) -> Seen<Self> {
        Seen::by(Viewer::Anyone, self.clone())
    }

    pub fn has_secrets(&self) -> bool {
        !self.ambush.is_empty() || self.fighters.iter().any(|one| one.hidden)
    }

    /// For figures that would give a fighter's numbers away.
    pub(in crate::table) fn check_may_know(
        &self,
        user: UserId,
        fighter: &Fighter,
    ) -> Result<(), Refusal> {
        if fighter.hidden && !self.is_gm(user) {
            return Err(Refusal::Secret(fighter.name.clone()));
        }
        Ok(())
    }
}

impl Fighter {
    pub fn in_public(&self) -> Seen<Self> {
        Seen::by(Viewer::Anyone, self.clone())
    }

    /// Whether anyone may know its numbers, its resources and its abilities.
    pub fn is_in_the_open(&self) -> bool {
        !self.hidden
    }
}

impl Contender {
    pub fn is_in_the_open(&self) -> bool {
        !self.hidden
    }
}

impl Pairing {
    pub fn target_is_hidden(&self) -> bool {
        self.against.as_ref().is_some_and(|target| target.hidden)
    }
}
