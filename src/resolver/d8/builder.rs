//! Gathers all that bears on a pool, so that its size is clamped only once.

use super::pool::Source;
use crate::{
    name::Name,
    resolver::{
        BuiltIn, Side,
        d8::{Allowance, Clause, Pool, PoolSize},
    },
};

pub(super) struct PoolBuilder {
    pool: Pool,
    extra_dice: i32,
    extra_rerolls: u16,
}

impl PoolBuilder {
    /// `allowance` holds unless a clause gives another.
    pub fn new(side: Side, size: PoolSize, allowance: Allowance, clauses: &[Clause]) -> Self {
        let mut builder = Self::from(Pool {
            side,
            size,
            allowance,
            clauses: Vec::new(),
            built_ins: Vec::new(),
            sources: Vec::new(),
            is_helpless: false,
            has_no_criticals: false,
        });
        for clause in clauses {
            builder.add(clause);
        }
        builder
    }

    pub fn side(&self) -> Side {
        self.pool.side
    }

    fn add(&mut self, clause: &Clause) {
        let pool = &mut self.pool;
        match clause {
            Clause::Rerolls(dice) => return pool.allowance = Allowance::UpTo(*dice),
            Clause::OpenRerolls => return pool.allowance = Allowance::Open,
            Clause::Threshold(_) => pool
                .clauses
                .retain(|earlier| !matches!(earlier, Clause::Threshold(_))),
            Clause::Dice(dice) => self.extra_dice += i32::from(*dice),
            Clause::RerollsAgain(dice) => {
                self.extra_rerolls = self.extra_rerolls.saturating_add(*dice)
            }
            Clause::If(..) => return,
            Clause::Spoil(_)
            | Clause::Worth(..)
            | Clause::Chain(..)
            | Clause::CancelCriticals
            | Clause::Type(_)
            | Clause::AsSuccess(_)
            | Clause::AsCritical(_)
            | Clause::Cover
            | Clause::IgnoreCover
            | Clause::Reduce(_)
            | Clause::Trigger(_) => {}
        }
        pool.clauses.push(clause.clone());
    }

    /// A technique's rerolls add to the allowance.
    pub fn add_technique(&mut self, name: &Name, clauses: &[Clause]) {
        let mut dice: i16 = 0;
        for clause in clauses {
            match clause {
                Clause::Dice(more) => dice = dice.saturating_add(*more),
                Clause::Rerolls(more) => self.pool.allowance.add(*more),
                other => self.add(other),
            }
        }
        self.extra_dice += i32::from(dice);
        self.pool.sources.push(Source {
            name: name.clone(),
            dice,
        });
    }

    pub fn add_built_in(&mut self, built_in: BuiltIn, clause: Option<Clause>) {
        if let Some(Clause::Dice(dice)) = clause {
            if i32::from(self.pool.size.get()) == 1
                && self.extra_dice == 0
                && self.pool.sources.is_empty()
            {
                self.extra_dice += i32::from(dice);
                // The last die stays, so the card has nothing to say.
                return;
            }
            self.extra_dice += i32::from(dice);
        }
        self.pool.built_ins.push(built_in);
    }

    pub fn build(mut self) -> Pool {
        let dice = i32::from(self.pool.size.get()) + self.extra_dice;
        let clamped = PoolSize::new(dice.clamp(1, PoolSize::MAX.into()));
        self.pool.allowance.add(self.extra_rerolls);
        self.pool.size = clamped.unwrap_or(self.pool.size);
        self.pool
    }
}

impl From<Pool> for PoolBuilder {
    fn from(pool: Pool) -> Self {
        Self {
            pool,
            extra_dice: 0,
            extra_rerolls: 0,
        }
    }
}
