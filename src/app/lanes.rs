//! Keeps one user from holding up the rest.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use tokio::sync::{OwnedMutexGuard, Semaphore, SemaphorePermit};

use crate::table::UserId;

/// Fewer than the store has readers, so that quick reads always find one.
pub const HEAVY_AT_ONCE: usize = 2;
/// Each keeps a core busy.
pub const SIMULATIONS_AT_ONCE: usize = 1;

/// The queue for work that takes much memory or time. A user has one place in it at most.
pub struct Lane<K = UserId> {
    users: Mutex<HashMap<K, Weak<tokio::sync::Mutex<()>>>>,
    slots: Semaphore,
}

impl<K: Copy + Eq + std::hash::Hash + Send> Lane<K> {
    pub fn new(at_once: usize) -> Self {
        Self {
            users: Mutex::default(),
            slots: Semaphore::new(at_once),
        }
    }

    /// Waits for the user's earlier heavy work.
    pub async fn turn_of(&self, user: K) -> OwnedMutexGuard<()> {
        let turn = {
            let mut users = self.users.lock().unwrap_or_else(PoisonError::into_inner);
            users.retain(|_, turn| turn.strong_count() > 0);
            let turn: Arc<_> = users.get(&user).and_then(Weak::upgrade).unwrap_or_default();
            users.insert(user, Arc::downgrade(&turn));
            turn
        };
        turn.lock_owned().await
    }

    pub async fn slot(&self) -> Option<SemaphorePermit<'_>> {
        self.slots.acquire().await.ok()
    }

    /// The place is held until what this gives is dropped.
    pub async fn enter(&self, user: K) -> impl Send {
        (self.turn_of(user).await, self.slot().await)
    }
}
