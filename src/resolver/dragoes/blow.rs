//! The dice and the arithmetic of one attack.

use serde::{Deserialize, Serialize};

use super::Stats;
use crate::{
    name::Name,
    resolver::{
        Armour, Dice, Infliction, Odds, Side, SimpleAttack, Trigger, is_default, loss::reduced,
    },
};

/// A declared attack.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Strike {
    pub manoeuvre: bool,
    pub clauses: Vec<Clause>,
    /// Those of passive techniques, which never make a manoeuvre.
    pub passives: Vec<Clause>,
}

impl Strike {
    /// Any clause but a Força of its own makes one of a simple attack.
    pub fn is_manoeuvre(&self) -> bool {
        self.manoeuvre
            || self
                .clauses
                .iter()
                .any(|clause| !matches!(clause, Clause::Strength(_)))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Clause {
    Skill(i32),
    Damage(i32),
    Strength(u16),
    Inflict(Infliction),
    IgnoreArmour,
    Harmless,
    Trigger(Trigger),
    // Only in a defence
    Armour(i32),
    Reduce(u16),
}

impl Clause {
    pub fn trigger(&self) -> Option<&Trigger> {
        if let Self::Trigger(trigger) = self {
            Some(trigger)
        } else {
            None
        }
    }
}

/// What a defender's clauses and techniques add to its numbers, for one blow.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bracing {
    pub armour: i32,
    pub reduction: u32,
    pub triggers: Vec<Trigger>,
    pub sources: Vec<Name>,
}

impl Bracing {
    pub(super) fn add(&mut self, clauses: &[Clause]) {
        for clause in clauses {
            match clause {
                Clause::Armour(by) => self.armour += by,
                Clause::Reduce(life) => self.reduction += u32::from(*life),
                Clause::Trigger(trigger) => self.triggers.push(trigger.clone()),
                Clause::Skill(_)
                | Clause::Damage(_)
                | Clause::Strength(_)
                | Clause::Inflict(_)
                | Clause::IgnoreArmour
                | Clause::Harmless => {}
            }
        }
    }
}

/// A d6 against Habilidade.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Test {
    pub die: u16,
    pub skill: u16,
    pub modifier: i32,
    /// Whether it passed, in place of numbers that are secret.
    #[serde(skip)]
    pub veiled: Option<bool>,
}

impl Test {
    pub fn needs(self) -> i32 {
        i32::from(self.skill) + self.modifier
    }

    pub fn passed(self) -> bool {
        let by_numbers = self.die != 6 && i32::from(self.die) <= self.needs();
        self.veiled.unwrap_or(by_numbers)
    }

    pub fn roll(skill: u16, modifier: i32, dice: &mut dyn Dice) -> Self {
        Self {
            die: dice.roll(6),
            skill,
            modifier,
            veiled: None,
        }
    }

    pub fn veiled(self) -> Self {
        Self {
            skill: 0,
            modifier: 0,
            veiled: Some(self.passed()),
            ..self
        }
    }
}

/// An attack once its dice are rolled.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    pub manoeuvre: bool,
    pub test: Option<Test>,
    pub dodge: Option<Test>,
    pub strength: u16,
    pub bonus: i32,
    pub inflicts: Vec<Infliction>,
    pub impact: Option<Impact>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub response: Option<Response>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ignores_armour: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub harmless: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub triggers: Vec<Trigger>,
    /// The attacker's techniques and conditions that changed it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sources: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bracing: Bracing,
}

impl Blow {
    pub fn roll(
        strike: &Strike,
        attacker: &Stats,
        target: &Stats,
        simple: SimpleAttack,
        dice: &mut dyn Dice,
    ) -> Self {
        let mut blow = Self {
            manoeuvre: strike.is_manoeuvre(),
            strength: attacker.strength,
            ..Self::default()
        };
        let mut modifier = 0;
        for clause in strike.clauses.iter().chain(&strike.passives) {
            match clause {
                Clause::Skill(by) => modifier += by,
                Clause::Damage(by) => blow.bonus += by,
                Clause::Strength(instead) => blow.strength = *instead,
                Clause::Inflict(infliction) => blow.inflicts.push(infliction.clone()),
                Clause::IgnoreArmour => blow.ignores_armour = true,
                Clause::Harmless => blow.harmless = true,
                Clause::Trigger(trigger) => blow.triggers.push(trigger.clone()),
                Clause::Armour(_) | Clause::Reduce(_) => {}
            }
        }
        if blow.manoeuvre || simple == SimpleAttack::Tested {
            blow.test = Some(Test::roll(attacker.skill, modifier, dice));
        }
        blow.roll_dodge(target, dice);
        blow
    }

    pub(super) fn roll_dodge(&mut self, target: &Stats, dice: &mut dyn Dice) {
        let dodges = target.dodges && self.test.is_none_or(Test::passed);
        self.dodge = dodges.then(|| Test::roll(target.skill, 0, dice));
    }

    pub fn hurts(&self) -> bool {
        self.lands() && !self.harmless
    }

    pub(super) fn facing(&self, protection: Protection) -> Protection {
        let armour = if self.ignores_armour {
            0
        } else {
            protection.armour
        };
        Protection {
            armour,
            ..protection
        }
    }

    pub fn lands(&self) -> bool {
        self.test.is_none_or(Test::passed) && !self.dodge.is_some_and(Test::passed)
    }

    pub fn damage(&self) -> u32 {
        (i32::from(self.strength) + self.bonus)
            .max(1)
            .unsigned_abs()
    }

    pub fn drop_secrets(&mut self, side: Side, is_public: impl Fn(&Name) -> bool) {
        match side {
            Side::Attack => {
                self.test = self.test.map(Test::veiled);
                self.strength = u16::try_from(self.damage()).unwrap_or(u16::MAX);
                self.bonus = 0;
                self.sources.retain(is_public);
                self.triggers
                    .retain(|trigger| !trigger.effect.is_for_owner());
            }
            Side::Defence => {
                self.dodge = self.dodge.map(Test::veiled);
                self.impact = self.impact.map(|_| Impact::default());
                self.response = None;
                let mut sources = std::mem::take(&mut self.bracing.sources);
                sources.retain(is_public);
                self.bracing = Bracing {
                    sources,
                    ..Bracing::default()
                };
            }
        }
    }
}

/// What stands between a blow and the target's Pontos de Vida, as it is now.
#[derive(Debug, Clone, Copy)]
pub struct Protection {
    pub guard: u32,
    pub armour: u32,
    pub reduction: u32,
    pub rule: Armour,
}

/// The defender's answer to a hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Response {
    /// Defesa Simples.
    Parry,
    Take,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Impact {
    pub armour: u32,
    pub guard_spent: u32,
    pub armour_worn: u32,
    pub life_lost: u32,
    /// What `reduz` took off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reduced: u32,
}

impl Impact {
    /// The armour was at least twice the damage.
    pub fn bounced(&self) -> bool {
        self.guard_spent + self.armour_worn + self.life_lost == 0
    }
}

impl Protection {
    pub fn absorb(self, damage: u32, response: Response) -> Impact {
        let nothing = Impact {
            armour: self.armour,
            ..Impact::default()
        };
        if self.armour >= 2 * damage {
            return nothing;
        }
        let guard_spent = if response == Response::Parry {
            self.guard.min(damage)
        } else {
            0
        };
        let rest = damage - guard_spent;
        let through = rest.saturating_sub(self.armour);
        let (armour_worn, hurt) = match self.rule {
            Armour::Lasts => (0, through.max(rest.min(1))),
            Armour::Wears => (rest - through, through),
        };
        let life_lost = reduced(hurt, self.reduction);
        Impact {
            guard_spent,
            armour_worn,
            life_lost,
            reduced: hurt - life_lost,
            ..nothing
        }
    }

    /// Defesa Simples, unless it would spend Pontos de Defesa and save nothing.
    pub fn best_response(self, damage: u32) -> Response {
        let cost = |response| {
            let impact = self.absorb(damage, response);
            (impact.life_lost, impact.armour_worn)
        };
        if cost(Response::Parry) == cost(Response::Take) {
            Response::Take
        } else {
            Response::Parry
        }
    }
}

/// The Pontos de Vida that an attack costs, by playing it with each of the 36 pairs of dice.
pub fn odds(
    strike: &Strike,
    attacker: &Stats,
    target: &Stats,
    protection: Protection,
    simple: SimpleAttack,
) -> Odds {
    struct Pair([u16; 2]);
    impl Dice for Pair {
        fn roll(&mut self, _sides: u16) -> u16 {
            self.0.swap(0, 1);
            self.0[0]
        }
    }

    let mut chances = Vec::new();
    for pair in 0..36 {
        let blow = Blow::roll(
            strike,
            attacker,
            target,
            simple,
            &mut Pair([pair / 6 + 1, pair % 6 + 1]),
        );
        let lost = if blow.hurts() {
            blow.facing(protection)
                .absorb(blow.damage(), Response::Parry)
                .life_lost as usize
        } else {
            0
        };
        chances.resize(chances.len().max(lost + 1), 0.0);
        chances[lost] += 1.0 / 36.0;
    }
    Odds { chances }
}
