//! Attacks, defences and techniques of any game, before any die is rolled.

use super::{clauses::ask_about_the_target, narrow};
use crate::resolver::{
    Dice, Effect, Guarded, HouseRules, Odds, Response, Trigger, Verb, Whom, d8, dragoes,
    games::{Combatant, Contest, Game, Illegal},
};

/// An attack as declared, before any die is rolled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Attack {
    D8(d8::DeclaredPool),
    Dragoes(dragoes::Strike),
}

/// What an attack's odds are against.
#[derive(Debug, Clone, Copy)]
pub enum Versus<'a> {
    Fighter(Combatant<'a>),
    Defence(&'a Defence),
}

/// What some odds are of.
#[derive(Debug, Clone)]
pub enum Matchup {
    D8(d8::Matchup),
    Dragoes(dragoes::Strike),
}

impl Attack {
    pub fn game(&self) -> Game {
        match self {
            Self::D8(_) => Game::D8,
            Self::Dragoes(_) => Game::Dragoes,
        }
    }

    /// Whether it says all that rolling it takes.
    pub fn is_whole(&self) -> bool {
        match self {
            Self::D8(declared) => declared.complete().is_ok(),
            Self::Dragoes(_) => true,
        }
    }

    pub fn triggers(&self) -> Vec<&Trigger> {
        match self {
            Self::D8(declared) => declared.triggers().collect(),
            Self::Dragoes(strike) => strike
                .clauses
                .iter()
                .filter_map(dragoes::Clause::trigger)
                .collect(),
        }
    }

    /// For `ataca de novo`, which works once.
    pub fn drop_effect(&mut self, verb: &Verb) {
        let stays =
            |trigger: Option<&Trigger>| trigger.is_none_or(|trigger| trigger.effect.verb != *verb);
        match self {
            Self::D8(declared) => declared.clauses.retain(|clause| stays(clause.trigger())),
            Self::Dragoes(strike) => strike.clauses.retain(|clause| stays(clause.trigger())),
        }
    }

    /// Whether it says all that its odds take.
    pub fn has_odds(&self) -> bool {
        match self {
            Self::D8(declared) => declared.size.is_some(),
            Self::Dragoes(_) => true,
        }
    }

    pub fn asks_about_the_target(&self) -> bool {
        match self {
            Self::D8(declared) => ask_about_the_target(&declared.clauses),
            Self::Dragoes(strike) => ask_about_the_target(&strike.clauses),
        }
    }

    /// Makes the first roll. A `saved` attack has only the rerolls that it declares.
    pub fn roll(
        &self,
        saved: bool,
        attacker: Option<Combatant<'_>>,
        target: Option<Combatant<'_>>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<Contest, Illegal> {
        match self {
            Self::D8(declared) => {
                let clash = declared.attack(saved, narrow(attacker), rules, dice);
                clash.map(Contest::D8).map_err(Illegal::D8)
            }
            Self::Dragoes(strike) => {
                let blow = strike.attack(narrow(attacker), narrow(target), rules, dice);
                blow.map(Contest::Dragoes).map_err(Illegal::Dragoes)
            }
        }
    }

    /// As a trap makes it: with no numbers but its own, and no rerolls but those that it declares.
    pub fn spring(
        &self,
        trap: Combatant<'_>,
        target: Combatant<'_>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<Contest, Illegal> {
        match self {
            Self::D8(_) => self.roll(true, Some(trap), Some(target), rules, dice),
            Self::Dragoes(strike) => strike
                .spring(target.narrow(), dice)
                .map(Contest::Dragoes)
                .map_err(Illegal::Dragoes),
        }
    }

    /// The odds of the life that it would cost.
    pub fn odds(
        &self,
        attacker: Option<Combatant<'_>>,
        versus: Versus<'_>,
        rules: HouseRules,
    ) -> Result<(Odds, Matchup), Illegal> {
        let target = match versus {
            Versus::Fighter(target) => target.bearer,
            Versus::Defence(_) => None,
        };
        let attacker = attacker.map(|attacker| attacker.attacking(target.as_slice()));
        match self {
            Self::D8(declared) => {
                let matchup = match versus {
                    Versus::Fighter(target) => {
                        d8::Matchup::of_fighters(declared, narrow(attacker), target.narrow(), rules)
                    }
                    Versus::Defence(Defence::D8(defence)) => {
                        d8::Matchup::of_pools(declared, narrow(attacker), defence)
                    }
                    Versus::Defence(_) => return Err(Illegal::WrongGame(Game::D8)),
                };
                let matchup = matchup.map_err(Illegal::D8)?;
                Ok((matchup.forecast.wounds.clone(), Matchup::D8(matchup)))
            }
            Self::Dragoes(strike) => {
                let Versus::Fighter(target) = versus else {
                    return Err(Illegal::Dragoes(dragoes::Illegal::NoFighter));
                };
                let odds = strike.odds(narrow(attacker), Some(target.narrow()), rules);
                Ok((
                    odds.map_err(Illegal::Dragoes)?,
                    Matchup::Dragoes(strike.made_by(narrow(attacker)).into_owned()),
                ))
            }
        }
    }

    /// Those of its triggers, and the conditions that the blow itself leaves.
    pub fn effects(&self) -> Vec<Effect> {
        let mut effects: Vec<Effect> = self
            .triggers()
            .iter()
            .map(|one| one.effect.clone())
            .collect();
        if let Self::Dragoes(strike) = self {
            for clause in &strike.clauses {
                if let dragoes::Clause::Inflict(infliction) = clause {
                    effects.push(Verb::Inflict(infliction.clone()).on(Whom::Target));
                }
            }
        }
        effects
    }
}

/// A defender's answer, before any die is rolled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Defence {
    D8(d8::DeclaredPool),
    Dragoes(dragoes::Guarding),
}

impl From<Response> for Defence {
    fn from(response: Response) -> Self {
        Self::Dragoes(dragoes::Guarding {
            response: Some(response),
            clauses: Vec::new(),
        })
    }
}

impl Defence {
    pub fn game(&self) -> Game {
        match self {
            Self::D8(_) => Game::D8,
            Self::Dragoes(_) => Game::Dragoes,
        }
    }

    pub fn triggers(&self) -> Vec<&Trigger> {
        match self {
            Self::D8(declared) => declared.triggers().collect(),
            Self::Dragoes(guarding) => guarding
                .clauses
                .iter()
                .filter_map(dragoes::Clause::trigger)
                .collect(),
        }
    }

    /// Whether it draws on the defender's own numbers.
    pub fn needs_fighter(&self) -> bool {
        match self {
            Self::D8(declared) => declared.size.is_none(),
            Self::Dragoes(_) => true,
        }
    }

    /// Whether it could be meant for this attack.
    pub fn suits(&self, contest: &Contest) -> bool {
        match self {
            Self::D8(declared) => {
                matches!(contest, Contest::D8(clash) if declared.suits(clash.colour))
            }
            Self::Dragoes(_) => contest.game() == Game::Dragoes,
        }
    }

    /// Rolls it with no attack to answer.
    pub fn roll_alone(
        &self,
        defender: Option<Combatant<'_>>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<Contest, Illegal> {
        match self {
            Self::D8(declared) => {
                let lone = declared.defend_alone(narrow(defender), rules, dice);
                lone.map(Contest::Lone).map_err(Illegal::D8)
            }
            Self::Dragoes(_) => Err(Illegal::Dragoes(dragoes::Illegal::NothingToDefend)),
        }
    }
}
