//! From what is declared, and by whom, to dice on the table.

use super::{
    Allowance, Clash, Clause, Colour, LoneDefence, Pool, PoolSize, Roll, Stats, Unmodifiable,
    bearer::borne_by, builder::PoolBuilder,
};
use crate::{
    name::Name,
    resolver::{
        Dice, Guarded, HouseRules, Rerolls, Side, Threat, Trigger, combatant::Combatant, settled,
    },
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

    /// Its clauses, with their guards read.
    pub(super) fn begin(
        &self,
        side: Side,
        size: PoolSize,
        allowance: Allowance,
        fighter: Option<Fighter<'_>>,
    ) -> PoolBuilder {
        let clauses = settled(&self.clauses, |guard| {
            fighter.is_some_and(|one| one.meets(guard))
        });
        PoolBuilder::new(side, size, allowance, &clauses)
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
        let pool = self.begin(Side::Attack, size, allowance, attacker);
        let attack = Roll::new(borne_by(pool, &Threat::default(), attacker), dice);
        Ok(Clash::new(colour, attack))
    }

    pub fn defend_alone(
        &self,
        defender: Option<Fighter<'_>>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<LoneDefence, Illegal> {
        let colour = self.colour.ok_or(Illegal::NothingToDefend)?;
        let threat = Threat {
            colour: Some(colour),
            types: Vec::new(),
        };
        let roll = Roll::new(self.defence_pool(&threat, defender, rules)?, dice);
        Ok(LoneDefence { colour, roll })
    }

    /// With no count, it is the defender's own defence.
    pub(super) fn defence_pool(
        &self,
        threat: &Threat,
        defender: Option<Fighter<'_>>,
        rules: HouseRules,
    ) -> Result<Pool, Illegal> {
        let own = defender.and_then(|defender| own_dice(defender, threat.colour?));
        let (size, allowance) = match self.size {
            Some(size) => (size, typed_allowance(rules)),
            None => own.ok_or(Illegal::NoCount)?,
        };
        let pool = self.begin(Side::Defence, size, allowance, defender);
        Ok(borne_by(pool, threat, defender))
    }
}

impl Clash {
    pub fn own_defence(&self, target: Fighter<'_>) -> Option<DeclaredPool> {
        own_dice(target, self.colour)?;
        Some(DeclaredPool::default())
    }

    /// Says whether the target defended by itself.
    pub fn engage(
        &mut self,
        target: Fighter<'_>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<bool, Illegal> {
        if (target.defends_by_itself || target.is_helpless())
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
        let mut pool = PoolBuilder::from(declared.defence_pool(&self.threat(), target, rules)?);
        for (name, clauses) in std::mem::take(&mut self.aid) {
            pool.add_technique(&name, &clauses);
        }
        self.defence = Some(Roll::new(pool.build().facing(&self.attack.pool), dice));
        Ok(())
    }

    pub fn reroll_by_itself(&mut self, dice: &mut dyn Dice) {
        if self.attack.is_kept()
            && let Some(defence) = &mut self.defence
        {
            defence.reroll_all_it_can(dice);
        }
    }
}

/// One who is helpless needs no numbers, as it rolls none.
fn own_dice(fighter: Fighter<'_>, colour: Colour) -> Option<(PoolSize, Allowance)> {
    let own = fighter.stats.and_then(|stats| stats.defence(colour));
    own.or_else(|| Some((PoolSize::new(1)?, Allowance::NONE)).filter(|_| fighter.is_helpless()))
}
