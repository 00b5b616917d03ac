//! The dice and the arithmetic of one attack.

use serde::{Deserialize, Serialize};

use super::Stats;
use crate::resolver::{Armour, Dice, Infliction, Odds, SimpleAttack};

/// A declared attack.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Strike {
    pub manoeuvre: bool,
    pub clauses: Vec<Clause>,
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
}

/// A d6 against Habilidade.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Test {
    pub die: u16,
    pub skill: u16,
    pub modifier: i32,
}

impl Test {
    pub fn needs(self) -> i32 {
        i32::from(self.skill) + self.modifier
    }

    pub fn passed(self) -> bool {
        self.die != 6 && i32::from(self.die) <= self.needs()
    }
}

/// An attack once its dice are rolled.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    pub manoeuvre: bool,
    pub test: Option<Test>,
    pub dodge: Option<Test>,
    pub strength: u16,
    pub bonus: i32,
    pub inflicts: Vec<Infliction>,
    pub impact: Option<Impact>,
}

impl Blow {
    pub fn roll(
        strike: &Strike,
        attacker: &Stats,
        target: &Stats,
        simple: SimpleAttack,
        dice: &mut dyn Dice,
    ) -> Self {
        let mut modifier = 0;
        let mut bonus = 0;
        let mut strength = attacker.strength;
        let mut inflicts = Vec::new();
        for clause in &strike.clauses {
            match clause {
                Clause::Skill(by) => modifier += by,
                Clause::Damage(by) => bonus += by,
                Clause::Strength(instead) => strength = *instead,
                Clause::Inflict(infliction) => inflicts.push(infliction.clone()),
            }
        }

        let manoeuvre = strike.is_manoeuvre();
        let tested = manoeuvre || simple == SimpleAttack::Tested;
        let test = tested.then(|| Test {
            die: dice.roll(6),
            skill: attacker.skill,
            modifier,
        });
        let dodges = target.dodges && test.is_none_or(Test::passed);
        let dodge = dodges.then(|| Test {
            die: dice.roll(6),
            skill: target.skill,
            modifier: 0,
        });
        Self {
            manoeuvre,
            test,
            dodge,
            strength,
            bonus,
            inflicts,
            impact: None,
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
}

/// What stands between a blow and the target's Pontos de Vida, as it is now.
#[derive(Debug, Clone, Copy)]
pub struct Protection {
    pub guard: u32,
    pub armour: u32,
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
        match self.rule {
            Armour::Lasts => Impact {
                guard_spent,
                life_lost: through.max(rest.min(1)),
                ..nothing
            },
            Armour::Wears => Impact {
                guard_spent,
                armour_worn: rest - through,
                life_lost: through,
                ..nothing
            },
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
        let lost = if blow.lands() {
            protection.absorb(blow.damage(), Response::Parry).life_lost as usize
        } else {
            0
        };
        chances.resize(chances.len().max(lost + 1), 0.0);
        chances[lost] += 1.0 / 36.0;
    }
    Odds { chances }
}
