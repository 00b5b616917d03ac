//! A blow between two fighters, from its declaration to its effects.

use std::borrow::Cow;

use super::{
    Stats,
    blow::{self, Protection},
};
use crate::{
    name::Name,
    resolver::{
        Boost, Damage, Dice, HouseRules, Landing, Losses, Modifier, Odds, Origin, Reserve, Side,
        Technique, Threat, Trigger, Wait,
        combatant::Combatant,
        dragoes::{Blow, Bracing, Clause, Response, Strike, Test},
        settled,
    },
};

type Fighter<'a> = Combatant<'a, Stats>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Illegal {
    NoFighter,
    NoNumbers(Name),
    NothingToDefend,
    TrapWithoutStrength,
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
    let always_dodges = fighter
        .boosts(Side::Defence)
        .any(|(_, boost)| boost.is_passive && boost.against.is_none() && dodges(boost, fighter));
    let dodges = (stats.dodges || always_dodges) && !fighter.is_helpless();
    Ok(Stats {
        skill: floored(skill),
        strength: floored(strength),
        dodges,
        ..stats
    })
}

/// The names of whatever changes a fighter's part in a blow.
fn sources(fighter: Fighter<'_>, side: Side, threat: &Threat) -> Vec<Name> {
    let dodges = fighter.stats.is_some_and(|stats| stats.dodges);
    let modifiers = fighter
        .modifiers()
        .into_iter()
        .filter_map(move |(origin, modifier)| {
            let counts = match modifier {
                Modifier::Skill(_) => side == Side::Attack || dodges,
                Modifier::Strength(_) => side == Side::Attack,
                Modifier::Armour(_) => side == Side::Defence,
                Modifier::ArmourAgainst(_, against) => {
                    side == Side::Defence && threat.is_met_by(Some(against))
                }
                Modifier::Reduce(_, against) => {
                    side == Side::Defence && threat.is_met_by(against.as_ref())
                }
                _ => false,
            };
            match origin {
                Origin::Named(name) if counts => Some(name),
                Origin::Named(_) | Origin::BuiltIn(_) => None,
            }
        });
    let boosts = fighter
        .boosts(side)
        .filter(|(_, boost)| boost.holds_against(threat) && !clauses_of(boost, fighter).is_empty())
        .map(|(name, _)| name);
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
        let Some(attacker) = attacker else {
            return strike;
        };
        if let Cow::Owned(clauses) = settled(&self.clauses, |guard| attacker.meets(guard)) {
            strike.to_mut().clauses = clauses;
        }
        for (_, boost) in attacker.boosts(Side::Attack) {
            let clauses = if boost.is_passive {
                &mut strike.to_mut().passives
            } else {
                &mut strike.to_mut().clauses
            };
            clauses.extend_from_slice(&clauses_of(boost, attacker));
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
            blow.sources = sources(attacker, Side::Attack, &Threat::default());
        }
        if let Some(target) = target {
            blow.brace(target);
        }
        Ok(blow)
    }

    /// A trap has no Habilidade, so it takes no test. Its target may still dodge.
    pub fn spring(&self, target: Fighter<'_>, dice: &mut dyn Dice) -> Result<Blow, Illegal> {
        let says_how_hard = |clause: &Clause| {
            matches!(
                clause,
                Clause::Strength(_)
                    | Clause::RolledStrength(..)
                    | Clause::Harmless
                    | Clause::Damage(1..)
            )
        };
        if !self.clauses.iter().any(says_how_hard) {
            return Err(Illegal::TrapWithoutStrength);
        }
        let mut blow = Blow::default();
        self.clauses.iter().for_each(|clause| blow.add(clause));
        blow.roll_dodge(&stats_of(Some(target))?, dice);
        blow.brace(target);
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
        let mut blow = Blow::default();
        strike
            .clauses
            .iter()
            .chain(&strike.passives)
            .for_each(|clause| blow.add(clause));
        blow.brace(defender);
        let protection = blow.bracing.protection(defender, &blow.threat(), rules);
        let odds = blow::odds(
            &strike,
            &stats_of(attacker)?,
            &stats_of(target)?,
            protection,
            rules.simple_attack,
        );
        Ok(if defender.is_immune_to_any(&blow.types) {
            odds.behind(u32::MAX)
        } else {
            odds
        })
    }
}

impl Bracing {
    fn protection(&self, target: Fighter<'_>, threat: &Threat, rules: HouseRules) -> Protection {
        let left = |reserve, lost| {
            let capacity = target.stats.map_or(0, |stats| stats.capacity(reserve));
            u32::from(capacity).saturating_sub(lost)
        };
        let mut armour = self.armour;
        let mut reduction = self.reduction;
        for (_, modifier) in target.modifiers() {
            match *modifier {
                Modifier::Armour(by) => armour += i32::from(by),
                Modifier::ArmourAgainst(by, ref against) if threat.is_met_by(Some(against)) => {
                    armour += i32::from(by)
                }
                Modifier::Reduce(life, ref against) if threat.is_met_by(against.as_ref()) => {
                    reduction += u32::from(life)
                }
                _ => {}
            }
        }
        Protection {
            guard: if target.is_helpless() {
                0
            } else {
                left(Reserve::Guard, target.lost.guard)
            },
            shield: target.shield,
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
            ..self.clone()
        };
        blow.brace(target);
        blow.roll_dodge(&stats_of(Some(target))?, dice);
        Ok(blow)
    }

    /// What the target always has against it, and what allies have lent.
    fn brace(&mut self, target: Fighter<'_>) {
        let threat = self.threat();
        self.bracing = Bracing {
            sources: sources(target, Side::Defence, &threat),
            ..Bracing::default()
        };
        for (_, boost) in target
            .boosts(Side::Defence)
            .filter(|(_, boost)| boost.holds_against(&threat))
        {
            self.bracing.add(&clauses_of(boost, target));
        }
        for (name, clauses) in &self.aid {
            self.bracing.add(clauses);
            self.bracing.sources.push(name.clone());
        }
    }

    pub fn takes_defence(&self) -> bool {
        (self.hurts() || (self.lands() && self.awaits_defence))
            && self.response.is_none()
            && self.impact.is_none()
    }

    pub fn wait(&self) -> Option<Wait> {
        if self.is_held {
            return Some(Wait::Rerolls(Side::Attack));
        }
        self.takes_defence().then_some(Wait::Defence)
    }

    fn protection(&self, target: Fighter<'_>, rules: HouseRules) -> Protection {
        self.facing(self.bracing.protection(target, &self.threat(), rules))
    }

    /// A target is asked only when it has a choice.
    pub fn engage(&mut self, target: Fighter<'_>, rules: HouseRules) {
        self.awaits_defence = false;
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
        dice: &mut dyn Dice,
    ) -> Result<(), Illegal> {
        let target = target.ok_or(Illegal::NoFighter)?;
        self.add_to_defence(
            &settled(&guarding.clauses, |guard| target.meets(guard)),
            target,
            dice,
        )?;
        for technique in target.using {
            self.use_technique(Side::Defence, technique, target, dice)?;
        }
        let best = self.protection(target, rules).best_response(self.damage());
        self.response = guarding.response.or(Some(best));
        self.measure(target, rules);
        Ok(())
    }

    fn add_to_defence(
        &mut self,
        clauses: &[Clause],
        target: Fighter<'_>,
        dice: &mut dyn Dice,
    ) -> Result<(), Illegal> {
        self.bracing.add(clauses);
        if clauses.contains(&Clause::Dodge) && self.lands() && !target.is_helpless() {
            self.dodge = Some(Test::roll(
                stats_of(Some(target))?.skill,
                self.evasion,
                dice,
            ));
        }
        Ok(())
    }

    /// Works out the impact of an answered blow on the target as it now is.
    pub fn measure(&mut self, target: Fighter<'_>, rules: HouseRules) {
        let response = self.response.filter(|_| self.hurts());
        self.impact = response.map(|response| {
            self.protection(target, rules)
                .absorb(self.damage(), response)
        });
    }

    /// Whether a defence technique would save its user anything, or has effects.
    pub fn could_use(&self, boost: &Boost, user: Fighter<'_>, rules: HouseRules) -> bool {
        let clauses = clauses_of(boost, user);
        if boost.side == Side::Attack {
            return self.is_held && self.test.is_none_or(Test::passed) && !clauses.is_empty();
        }
        let is_unanswered = self.lands() && self.response.is_none() && self.impact.is_none();
        if !is_unanswered || !boost.holds_against(&self.threat()) {
            return false;
        }
        if boost.intercepts {
            return true;
        }
        let mut braced = self.clone();
        braced.bracing.add(&clauses);
        let cost = |blow: &Self, response| {
            let impact = blow.protection(user, rules).absorb(blow.damage(), response);
            (impact.life_lost + impact.shielded, impact.guard_spent)
        };
        let saves = |response| self.hurts() && cost(&braced, response) < cost(self, response);
        let has_effects =
            self.hurts() && braced.bracing.triggers.len() > self.bracing.triggers.len();
        let is_of_use = saves(Response::Parry)
            || saves(Response::Take)
            || has_effects
            || clauses.contains(&Clause::Dodge);
        is_of_use && !user.is_helpless()
    }

    pub fn use_technique(
        &mut self,
        side: Side,
        technique: &Technique,
        user: Fighter<'_>,
        dice: &mut dyn Dice,
    ) -> Result<(), Illegal> {
        let Some(boost) = technique.boost(side) else {
            return Ok(());
        };
        let clauses = clauses_of(boost, user);
        match side {
            Side::Attack => {
                clauses.iter().for_each(|clause| self.add(clause));
                self.sources.push(technique.name.clone());
            }
            Side::Defence => {
                self.add_to_defence(&clauses, user, dice)?;
                self.bracing.sources.push(technique.name.clone());
            }
        }
        Ok(())
    }

    /// An ally's, which stays with the defence if its target changes.
    pub fn lend(
        &mut self,
        side: Side,
        technique: &Technique,
        user: Fighter<'_>,
        dice: &mut dyn Dice,
    ) -> Result<(), Illegal> {
        if let Some(boost) = technique.boost(side).filter(|_| side == Side::Defence) {
            self.aid
                .push((technique.name.clone(), clauses_of(boost, user).into_owned()));
        }
        self.use_technique(side, technique, user, dice)
    }

    pub fn toll(&self) -> Damage {
        let Some(impact) = self.impact else {
            return Damage::default();
        };
        Damage {
            lost: Losses {
                life: impact.life_lost + impact.shielded,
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
            .map(|trigger| {
                (
                    trigger,
                    u32::from(self.lands() && self.facing.lets_fire(trigger)),
                )
            })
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
        if self.facing.is_immune {
            return Landing::Immune;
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

fn clauses_of<'b>(boost: &'b Boost, user: Fighter<'_>) -> Cow<'b, [Clause]> {
    settled(boost.clauses.of_dragoes(), |guard| user.meets(guard))
}

fn dodges(boost: &Boost, user: Fighter<'_>) -> bool {
    clauses_of(boost, user).contains(&Clause::Dodge)
}
