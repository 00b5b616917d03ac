//! A blow between two fighters, from its declaration to its effects.

use std::borrow::Cow;

use super::{
    Stats,
    blow::{self, Protection},
};
use crate::{
    name::Name,
    resolver::{
        Damage, Dice, HouseRules, Landing, Losses, Modifier, Odds, Origin, Reserve, Side,
        Technique, Trigger, Wait,
        combatant::Combatant,
        dragoes::{Blow, Bracing, Clause, Response, Strike, Test},
    },
};

type Fighter<'a> = Combatant<'a, Stats>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Illegal {
    NoFighter,
    NoNumbers(Name),
    NothingToDefend,
}

/// A declared defence. With no response, it is the best one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Guarding {
    pub response: Option<Response>,
    pub clauses: Vec<Clause>,
}

/// Its Habilidade and Força, as its modifiers leave them.
fn stats_of(fighter: Option<Fighter<'_>>) -> Result<Stats, Illegal> {
    let fighter = fighter.ok_or(Illegal::NoFighter)?;
    let stats = fighter
        .stats
        .ok_or_else(|| Illegal::NoNumbers(fighter.name.clone()))?;
    let mut skill = i32::from(stats.skill);
    let mut strength = i32::from(stats.strength);
    for (_, modifier) in fighter.modifiers() {
        match *modifier {
            Modifier::Skill(by) => skill += i32::from(by),
            Modifier::Strength(by) => strength += i32::from(by),
            _ => {}
        }
    }
    let floored = |number: i32| u16::try_from(number.max(0)).unwrap_or(u16::MAX);
    Ok(Stats {
        skill: floored(skill),
        strength: floored(strength),
        ..stats
    })
}

/// The names of whatever changes a fighter's part in a blow.
fn sources(fighter: Fighter<'_>, side: Side) -> Vec<Name> {
    let dodges = fighter.stats.is_some_and(|stats| stats.dodges);
    let modifiers = fighter
        .modifiers()
        .into_iter()
        .filter_map(move |(origin, modifier)| {
            let counts = match modifier {
                Modifier::Skill(_) => side == Side::Attack || dodges,
                Modifier::Strength(_) => side == Side::Attack,
                Modifier::Armour(_) | Modifier::Reduce(..) => side == Side::Defence,
                _ => false,
            };
            match origin {
                Origin::Named(name) if counts => Some(name),
                Origin::Named(_) | Origin::BuiltIn(_) => None,
            }
        });
    let boosts = fighter.boosts(side).map(|(name, _)| name);
    let mut names = Vec::new();
    names.extend(boosts.cloned());
    names.extend(modifiers.cloned());
    // A condition with several modifiers is named once.
    names.dedup();
    names
}

/// A test of Habilidade outside any attack.
pub fn test_skill(
    fighter: Fighter<'_>,
    modifier: i32,
    dice: &mut dyn Dice,
) -> Result<Test, Illegal> {
    let skill = stats_of(Some(fighter))?.skill;
    Ok(Test::roll(skill, modifier, dice))
}

impl Strike {
    /// With the clauses of its maker's techniques.
    pub fn made_by(&self, attacker: Option<Fighter<'_>>) -> Cow<'_, Self> {
        let mut strike = Cow::Borrowed(self);
        for (_, boost) in attacker
            .iter()
            .flat_map(|fighter| fighter.boosts(Side::Attack))
        {
            let clauses = if boost.is_passive {
                &mut strike.to_mut().passives
            } else {
                &mut strike.to_mut().clauses
            };
            clauses.extend_from_slice(boost.clauses.of_dragoes());
        }
        strike
    }
    pub fn attack(
        &self,
        attacker: Option<Fighter<'_>>,
        target: Option<Fighter<'_>>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<Blow, Illegal> {
        let strike = self.made_by(attacker);
        let mut blow = Blow::roll(
            &strike,
            &stats_of(attacker)?,
            &stats_of(target)?,
            rules.simple_attack,
            dice,
        );
        if let Some(attacker) = attacker {
            blow.sources = sources(attacker, Side::Attack);
        }
        if let Some(target) = target {
            blow.bracing = Bracing::of(target);
        }
        Ok(blow)
    }

    pub fn odds(
        &self,
        attacker: Option<Fighter<'_>>,
        target: Option<Fighter<'_>>,
        rules: HouseRules,
    ) -> Result<Odds, Illegal> {
        let strike = self.made_by(attacker);
        let defender = target.ok_or(Illegal::NoFighter)?;
        let protection = Bracing::of(defender).protection(defender, rules);
        Ok(blow::odds(
            &strike,
            &stats_of(attacker)?,
            &stats_of(target)?,
            protection,
            rules.simple_attack,
        ))
    }
}

impl Bracing {
    fn of(target: Fighter<'_>) -> Self {
        let mut bracing = Self {
            sources: sources(target, Side::Defence),
            ..Self::default()
        };
        for (_, boost) in target.boosts(Side::Defence) {
            bracing.add(boost.clauses.of_dragoes());
        }
        bracing
    }

    fn add_technique(&mut self, technique: &Technique) {
        if let Some(boost) = technique.boost(Side::Defence) {
            self.add(boost.clauses.of_dragoes());
            self.sources.push(technique.name.clone());
        }
    }

    fn protection(&self, target: Fighter<'_>, rules: HouseRules) -> Protection {
        let left = |reserve, lost| {
            let capacity = target.stats.map_or(0, |stats| stats.capacity(reserve));
            u32::from(capacity).saturating_sub(lost)
        };
        let mut armour = self.armour;
        let mut reduction = self.reduction;
        for (_, modifier) in target.modifiers() {
            match *modifier {
                Modifier::Armour(by) => armour += i32::from(by),
                Modifier::Reduce(life, _) => reduction += u32::from(life),
                _ => {}
            }
        }
        Protection {
            guard: left(Reserve::Guard, target.lost.guard),
            armour: left(Reserve::Armour, target.lost.armour).saturating_add_signed(armour),
            reduction,
            rule: rules.armour,
        }
    }
}

impl Blow {
    /// The same test, against one more target.
    pub fn also_against(&self, target: Fighter<'_>, dice: &mut dyn Dice) -> Result<Self, Illegal> {
        let mut blow = Self {
            impact: None,
            response: None,
            bracing: Bracing::of(target),
            ..self.clone()
        };
        blow.roll_dodge(&stats_of(Some(target))?, dice);
        Ok(blow)
    }

    pub fn wait(&self) -> Option<Wait> {
        (self.hurts() && self.impact.is_none()).then_some(Wait::Defence)
    }

    fn protection(&self, target: Fighter<'_>, rules: HouseRules) -> Protection {
        self.facing(self.bracing.protection(target, rules))
    }

    /// A target is asked only when it has a choice.
    pub fn engage(&mut self, target: Fighter<'_>, rules: HouseRules) {
        let best = self.protection(target, rules).best_response(self.damage());

        let has_choice = best == Response::Parry || target.is_always_asked;
        if self.hurts() && (target.defends_by_itself || !has_choice) {
            self.response = Some(best);
            self.measure(target, rules);
        }
    }

    pub fn defend(
        &mut self,
        guarding: &Guarding,
        target: Option<Fighter<'_>>,
        rules: HouseRules,
    ) -> Result<(), Illegal> {
        let target = target.ok_or(Illegal::NoFighter)?;
        self.bracing.add(&guarding.clauses);
        for technique in target.using {
            self.bracing.add_technique(technique);
        }
        let best = self.protection(target, rules).best_response(self.damage());
        self.response = guarding.response.or(Some(best));
        self.measure(target, rules);
        Ok(())
    }

    /// Works out the impact of an answered blow on the target as it now is.
    pub fn measure(&mut self, target: Fighter<'_>, rules: HouseRules) {
        if let Some(response) = self.response {
            self.impact = Some(
                self.protection(target, rules)
                    .absorb(self.damage(), response),
            );
        }
    }

    /// Whether a defence technique would save its user anything, or has effects.
    pub fn could_use(&self, technique: &Technique, user: Fighter<'_>, rules: HouseRules) -> bool {
        let mut braced = self.clone();
        braced.use_technique(technique);
        let cost = |blow: &Self, response| {
            let impact = blow.protection(user, rules).absorb(blow.damage(), response);
            (impact.life_lost, impact.guard_spent)
        };
        let saves = |response| cost(&braced, response) < cost(self, response);
        let has_effects = braced.bracing.triggers.len() > self.bracing.triggers.len();
        self.wait().is_some() && (saves(Response::Parry) || saves(Response::Take) || has_effects)
    }

    pub fn use_technique(&mut self, technique: &Technique) {
        self.bracing.add_technique(technique);
    }

    pub fn toll(&self) -> Damage {
        let Some(impact) = self.impact else {
            return Damage::default();
        };
        Damage {
            lost: Losses {
                life: impact.life_lost,
                guard: impact.guard_spent,
                armour: impact.armour_worn,
            },
            announced: self.damage(),
        }
    }

    pub fn fired(&self, side: Side) -> Vec<(&Trigger, u32)> {
        let triggers = match side {
            Side::Attack => &self.triggers,
            Side::Defence => &self.bracing.triggers,
        };
        triggers
            .iter()
            .map(|trigger| (trigger, self.lands().into()))
            .collect()
    }

    pub fn landing(&self, target_is_hidden: bool) -> Landing {
        if !self.lands() {
            return if self.dodge.is_some() {
                Landing::Dodged
            } else {
                Landing::Missed
            };
        }
        if self.harmless {
            return Landing::Touched;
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
