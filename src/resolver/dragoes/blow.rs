//! The dice and the arithmetic of one attack.

use serde::{Deserialize, Serialize};

use super::Stats;
use crate::{
    limits::MAX_NUMBER,
    name::Name,
    resolver::{
        AmountRoll, Armour, Dice, Facing, Guard, Guarded, Infliction, Odds, Side, SimpleAttack,
        Threat, Trigger, formula::Formula, is_default, loss::reduced,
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
        self.manoeuvre || self.clauses.iter().any(Clause::makes_a_manoeuvre)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
    /// `força 1d6+2`, as typed and as read.
    RolledStrength(String, Box<Formula>),
    /// `esquiva -2`.
    Evasion(i32),
    /// `ignora 2 de armadura`.
    Pierce(u16),
    Type(Name),
    /// `esquiva`, in a defence.
    Dodge,
    If(Guard, Box<Clause>),
}

impl Guarded for Clause {
    fn guarded(&self) -> Option<(&Guard, &Self)> {
        if let Self::If(guard, clause) = self {
            Some((guard, clause))
        } else {
            None
        }
    }

    fn trigger(&self) -> Option<&Trigger> {
        if let Self::Trigger(trigger) = self {
            Some(trigger)
        } else {
            None
        }
    }
}

impl Clause {
    fn makes_a_manoeuvre(&self) -> bool {
        match self {
            Self::If(_, clause) => clause.makes_a_manoeuvre(),
            other => !matches!(
                other,
                Self::Strength(_) | Self::RolledStrength(..) | Self::Type(_)
            ),
        }
    }

    /// Whether an ally can add it to an attack that has rolled.
    pub fn can_be_added_late(&self) -> bool {
        match self {
            Self::If(_, clause) => clause.can_be_added_late(),
            other => !matches!(
                other,
                Self::Skill(_) | Self::RolledStrength(..) | Self::Evasion(_) | Self::Type(_)
            ),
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
                | Clause::Harmless
                | Clause::RolledStrength(..)
                | Clause::Evasion(_)
                | Clause::Pierce(_)
                | Clause::Type(_)
                | Clause::Dodge
                | Clause::If(..) => {}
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Facing,
    #[serde(default, skip_serializing_if = "is_default")]
    pub types: Vec<Name>,
    /// What is added to the Habilidade of a dodge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub evasion: i32,
    /// How much Armadura it ignores.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pierces: u32,
    /// The dice that gave its `strength`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub thrown: Option<AmountRoll>,
    /// What allies have lent to the defence.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aid: Vec<(Name, Vec<Clause>)>,
    /// It waits for its attacker, whom an ally could help.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_held: bool,
    /// It waits for a defence though it does no damage, as there is a technique to use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub awaits_defence: bool,
    /// Its Força is rolled once every target has tried to dodge.
    #[serde(skip)]
    pub unthrown: Option<(String, Box<Formula>)>,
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
            if let Clause::Skill(by) = clause {
                modifier += by;
            }
            blow.add(clause);
        }
        if blow.manoeuvre || simple == SimpleAttack::Tested {
            blow.test = Some(Test::roll(attacker.skill, modifier, dice));
        }
        blow.roll_dodge(target, dice);
        blow
    }

    pub(super) fn roll_dodge(&mut self, target: &Stats, dice: &mut dyn Dice) {
        let dodges = target.dodges && self.test.is_none_or(Test::passed);
        self.dodge = dodges.then(|| Test::roll(target.skill, self.evasion, dice));
    }

    pub(super) fn add(&mut self, clause: &Clause) {
        match clause {
            Clause::Damage(by) => self.bonus += by,
            Clause::Strength(instead) => {
                self.strength = *instead;
                self.unthrown = None;
            }
            Clause::RolledStrength(text, formula) => {
                self.unthrown = Some((text.clone(), formula.clone()))
            }
            Clause::Inflict(infliction) => self.inflicts.push(infliction.clone()),
            Clause::IgnoreArmour => self.ignores_armour = true,
            Clause::Pierce(armour) => self.pierces += u32::from(*armour),
            Clause::Evasion(by) => self.evasion += by,
            Clause::Harmless => self.harmless = true,
            Clause::Type(name) => self.types.push(name.clone()),
            Clause::Trigger(trigger) => self.triggers.push(trigger.clone()),
            Clause::Skill(_)
            | Clause::Armour(_)
            | Clause::Reduce(_)
            | Clause::Dodge
            | Clause::If(..) => {}
        }
    }

    pub fn threat(&self) -> Threat {
        Threat {
            colour: None,
            types: self.types.clone(),
        }
    }

    /// Rolls its Força, or takes the roll that another target's blow has made.
    pub fn throw(&mut self, shared: &mut Option<AmountRoll>, dice: &mut dyn Dice) {
        if let Some((text, formula)) = self.unthrown.take()
            && self.lands()
            && !self.harmless
        {
            let thrown = shared.get_or_insert_with(|| AmountRoll::of(&text, &formula, dice));
            self.strength = thrown.total.min(MAX_NUMBER.into()) as u16;
            self.thrown = Some(thrown.clone());
        }
    }

    pub fn hurts(&self) -> bool {
        self.lands() && !self.harmless && !self.facing.is_immune
    }

    pub(super) fn facing(&self, protection: Protection) -> Protection {
        let armour = if self.ignores_armour {
            0
        } else {
            protection.armour.saturating_sub(self.pierces)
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
                self.thrown = None;
                self.sources.retain(is_public);
                self.triggers
                    .retain(|trigger| !trigger.effect.is_for_owner());
            }
            Side::Defence => {
                self.dodge = self.dodge.map(Test::veiled);
                self.impact = self.impact.map(|_| Impact::default());
                self.response = None;
                self.facing.shield = 0;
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
    pub shield: u32,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub shielded: u32,
}

impl Impact {
    /// The armour was at least twice the damage.
    pub fn bounced(&self) -> bool {
        self.guard_spent + self.armour_worn + self.life_lost + self.shielded == 0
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
        let through = reduced(hurt, self.reduction);
        let shielded = through.min(self.shield);
        Impact {
            guard_spent,
            armour_worn,
            life_lost: through - shielded,
            shielded,
            reduced: hurt - through,
            ..nothing
        }
    }

    /// Defesa Simples, unless it would spend Pontos de Defesa and save nothing.
    pub fn best_response(self, damage: u32) -> Response {
        let cost = |response| {
            let impact = self.absorb(damage, response);
            (impact.life_lost + impact.shielded, impact.armour_worn)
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
        let mut blow = Blow::roll(
            strike,
            attacker,
            target,
            simple,
            &mut Pair([pair / 6 + 1, pair % 6 + 1]),
        );
        let rolled = blow
            .unthrown
            .take()
            .and_then(|(_, formula)| formula.chances());
        for (strength, chance) in rolled.unwrap_or([(blow.strength.into(), 1.0)].into()) {
            blow.strength = strength.clamp(0, MAX_NUMBER.into()) as u16;
            let lost = if blow.hurts() {
                blow.facing(protection)
                    .absorb(blow.damage(), Response::Parry)
                    .life_lost as usize
            } else {
                0
            };
            chances.resize(chances.len().max(lost + 1), 0.0);
            chances[lost] += chance / 36.0;
        }
    }
    Odds { chances }
}
