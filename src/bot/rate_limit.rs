//! Keeps one user from flooding the bot.

use std::num::NonZero;

use governor::{DefaultKeyedRateLimiter, Quota};

use crate::table::UserId;

pub struct RateLimit {
    pub per_minute: NonZero<u32>,
    users: DefaultKeyedRateLimiter<UserId>,
}

impl RateLimit {
    pub fn new(per_minute: NonZero<u32>) -> Self {
        Self {
            per_minute,
            users: DefaultKeyedRateLimiter::keyed(Quota::per_minute(per_minute)),
        }
    }

    pub fn allows(&self, user: UserId) -> bool {
        self.users.check_key(&user).is_ok()
    }

    pub fn forget_idle(&self) {
        self.users.retain_recent();
        self.users.shrink_to_fit();
    }
}
