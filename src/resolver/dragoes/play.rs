//! A blow between two fighters, from its declaration to its effects.

use super::{
    Blow, Response, Stats, Strike,
    blow::{self, Protection},
};
use crate::{
    name::Name,
    resolver::{Dice, Effect, HouseRules, Landing, Odds, Reserve, Wait, combatant::Combatant},
};

type Fighter<'a> = Combatant<'a, Stats>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Illegal {
    NoFighter,
    NoNumbers(Name),
    NothingToDefend,
}

fn stats_of(fighter: Option<Fighter<'_>>) -> Result<Stats, Illegal> {
    let fighter = fighter.ok_or(Illegal::NoFighter)?;
    fighter
        .stats
        .ok_or_else(|| Illegal::NoNumbers(fighter.name.clone()))
}

fn protection(target: Fighter<'_>, rules: HouseRules) -> Protection {
    let left = |reserve, lost| {
        let capacity = target.stats.map_or(0, |stats| stats.capacity(reserve));
        u32::from(capacity).saturating_sub(lost)
    };
    Protection {
        guard: left(Reserve::Guard, target.lost.guard),
        armour: left(Reserve::Armour, target.lost.armour),
        rule: rules.armour,
    }
}

impl Strike {
    pub fn attack(
        &self,
        attacker: Option<Fighter<'_>>,
        target: Option<Fighter<'_>>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<Blow, Illegal> {
        Ok(Blow::roll(
            self,
            &stats_of(attacker)?,
            &stats_of(target)?,
            rules.simple_attack,
            dice,
        ))
    }

    pub fn odds(
        &self,
        attacker: Option<Fighter<'_>>,
        target: Option<Fighter<'_>>,
        rules: HouseRules,
    ) -> Result<Odds, Illegal> {
        let protection = protection(target.ok_or(Illegal::NoFighter)?, rules);
        Ok(blow::odds(
            self,
            &stats_of(attacker)?,
            &stats_of(target)?,
            protection,
            rules.simple_attack,
        ))
    }
}

impl Blow {
    pub fn wait(&self) -> Option<Wait> {
        (self.lands() && self.impact.is_none()).then_some(Wait::Defence)
    }

    /// A target is asked only when it has a choice.
    pub fn engage(&mut self, target: Fighter<'_>, rules: HouseRules) {
        let protection = protection(target, rules);
        let best = protection.best_response(self.damage());
        // Asking a hidden fighter only when it has PD to spend would give that away.
        let has_choice = best == Response::Parry || target.hidden;
        if self.lands() && (target.defends_by_itself || !has_choice) {
            self.impact = Some(protection.absorb(self.damage(), best));
        }
    }

    pub fn defend(
        &mut self,
        response: Response,
        target: Option<Fighter<'_>>,
        rules: HouseRules,
    ) -> Result<(), Illegal> {
        let protection = protection(target.ok_or(Illegal::NoFighter)?, rules);
        self.impact = Some(protection.absorb(self.damage(), response));
        Ok(())
    }

    pub fn effects(&self) -> Vec<Effect> {
        let Some(impact) = self.impact else {
            return Vec::new();
        };
        let mut effects = vec![
            Effect::lose(Reserve::Guard, impact.guard_spent),
            Effect::lose(Reserve::Armour, impact.armour_worn),
            Effect::Lose {
                reserve: Reserve::Life,
                amount: impact.life_lost,
                announced: self.damage(),
            },
        ];
        effects.extend(self.inflicts.iter().cloned().map(Effect::Mark));
        effects
    }

    pub fn landing(&self, target_is_hidden: bool) -> Landing {
        if !self.lands() {
            return if self.dodge.is_some() {
                Landing::Dodged
            } else {
                Landing::Missed
            };
        }
        let Some(impact) = self.impact else {
            return Landing::Pending;
        };
        let life = if target_is_hidden {
            None
        } else {
            Some(impact.life_lost)
        };
        Landing::Hit {
            damage: self.damage(),
            life,
        }
    }
}
