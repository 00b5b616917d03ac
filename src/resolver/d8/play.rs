//! From what is declared, and by whom, to dice on the table.

use super::{
    Allowance, Clash, Clause, Colour, LoneDefence, Pool, PoolSize, Roll, Stats, Unmodifiable,
    bearer::borne_by, builder::PoolBuilder,
};
use crate::{
    name::Name,
    resolver::{Dice, HouseRules, Rerolls, Side, Trigger, combatant::Combatant},
};

pub(super) type Fighter<'a> = Combatant<'a, Stats>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Illegal {
    NoColour,
    NoCount,
    /// The attack has this colour, and the defence another.
    WrongColour(Colour),
    NoDefences(Name),
    NothingToDefend,
    NotRolled(Side),
    Unmodifiable(Unmodifiable),
}

/// Whether the colour or the count may be missing depends on where it is used.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct DeclaredPool {
    pub colour: Option<Colour>,
    pub size: Option<PoolSize>,
    pub clauses: Vec<Clause>,
}

fn typed_allowance(rules: HouseRules) -> Allowance {
    match rules.rerolls {
        Rerolls::Open => Allowance::Open,
        Rerolls::Declared => Allowance::NONE,
    }
}

impl DeclaredPool {
    /// The colour and the count, which an attack must have.
    pub fn complete(&self) -> Result<(Colour, PoolSize), Illegal> {
        let colour = self.colour.ok_or(Illegal::NoColour)?;
        let size = self.size.ok_or(Illegal::NoCount)?;
        Ok((colour, size))
    }

    pub fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        self.clauses.iter().filter_map(Clause::trigger)
    }

    pub fn suits(&self, colour: Colour) -> bool {
        self.colour.is_none_or(|declared| declared == colour)
    }

    pub fn attack(
        &self,
        saved: bool,
        attacker: Option<Fighter<'_>>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<Clash, Illegal> {
        let (colour, size) = self.complete()?;
        let allowance = if saved {
            Allowance::NONE
        } else {
            typed_allowance(rules)
        };
        let pool = PoolBuilder::new(Side::Attack, size, allowance, &self.clauses);
        let attack = Roll::new(borne_by(pool, Some(colour), attacker), dice);
        Ok(Clash {
            colour,
            attack,
            defence: None,
        })
    }

    pub fn defend_alone(
        &self,
        defender: Option<Fighter<'_>>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<LoneDefence, Illegal> {
        let colour = self.colour.ok_or(Illegal::NothingToDefend)?;
        let roll = Roll::new(self.defence_pool(colour, defender, rules)?, dice);
        Ok(LoneDefence { colour, roll })
    }

    /// With no count, it is the defender's own defence.
    pub(super) fn defence_pool(
        &self,
        colour: Colour,
        defender: Option<Fighter<'_>>,
        rules: HouseRules,
    ) -> Result<Pool, Illegal> {
        let own = defender.and_then(|defender| defender.stats?.defence(colour));
        let (size, allowance) = match self.size {
            Some(size) => (size, typed_allowance(rules)),
            None => own.ok_or(Illegal::NoCount)?,
        };
        let pool = PoolBuilder::new(Side::Defence, size, allowance, &self.clauses);
        Ok(borne_by(pool, Some(colour), defender))
    }
}

impl Clash {
    pub fn own_defence(&self, target: Fighter<'_>) -> Option<DeclaredPool> {
        target.stats?.defence(self.colour)?;
        Some(DeclaredPool::default())
    }

    /// Says whether the target defended by itself.
    pub fn engage(
        &mut self,
        target: Fighter<'_>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<bool, Illegal> {
        if target.defends_by_itself
            && let Some(own) = self.own_defence(target)
        {
            self.defend(&own, Some(target), rules, dice)?;
            return Ok(true);
        }
        Ok(false)
    }

    pub fn defend(
        &mut self,
        declared: &DeclaredPool,
        target: Option<Fighter<'_>>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<(), Illegal> {
        if !declared.suits(self.colour) {
            return Err(Illegal::WrongColour(self.colour));
        }
        let pool = declared.defence_pool(self.colour, target, rules)?;
        self.defence = Some(Roll::new(pool.facing(&self.attack.pool), dice));
        Ok(())
    }

    pub fn reroll_by_itself(&mut self, dice: &mut dyn Dice) {
        if self.attack.is_kept()
            && let Some(defence) = &mut self.defence
        {
            defence.reroll_misses(dice);
        }
    }
}
