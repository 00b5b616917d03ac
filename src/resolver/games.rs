//! The one place in `resolver` that knows every game. Each method only hands over to one of them.

use serde::{Deserialize, Serialize};

use super::{
    Dice, DiceMove, Effect, HouseRules, Landing, Modification, Odds, Reserve, Response, Side, Wait,
    combatant, d8, dragoes,
};
use crate::name::Name;

pub type Combatant<'a> = combatant::Combatant<'a, Stats>;

/// The default is what is played with no combat, and what unknown words are taken for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Game {
    #[default]
    D8,
    Dragoes,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::D8, Self::Dragoes];

    /// Whether an attack draws on both fighters' numbers, and so needs a combat and a target.
    pub fn needs_numbers(self) -> bool {
        match self {
            Self::D8 => false,
            Self::Dragoes => true,
        }
    }

    pub fn has(self, reserve: Reserve) -> bool {
        match self {
            Self::D8 => d8::RESERVES.contains(&reserve),
            Self::Dragoes => dragoes::RESERVES.contains(&reserve),
        }
    }

    /// Nothing, if a number that the game needs is missing.
    pub(super) fn stats(self, value: impl Fn(Number) -> Option<u16>) -> Option<Stats> {
        match self {
            Self::D8 => d8::Stats::new(|number| value(Number::D8(number))).map(Stats::D8),
            Self::Dragoes => {
                dragoes::Stats::new(|number| value(Number::Dragoes(number))).map(Stats::Dragoes)
            }
        }
    }

    /// What happens to a fighter as its turn ends.
    pub fn end_of_turn(self, fighter: Combatant<'_>, rules: HouseRules) -> Vec<Effect> {
        match self {
            Self::D8 => d8::end_of_turn(fighter.narrow(), rules),
            Self::Dragoes => Vec::new(),
        }
    }
}

/// Which of a fighter's numbers. They sort as a spreadsheet's columns do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Number {
    D8(d8::Number),
    Dragoes(dragoes::Number),
}

impl Number {
    pub fn game(self) -> Game {
        match self {
            Self::D8(_) => Game::D8,
            Self::Dragoes(_) => Game::Dragoes,
        }
    }
}

/// A fighter's numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stats {
    D8(d8::Stats),
    Dragoes(dragoes::Stats),
}

impl Stats {
    pub fn game(self) -> Game {
        match self {
            Self::D8(_) => Game::D8,
            Self::Dragoes(_) => Game::Dragoes,
        }
    }

    pub fn get(self, number: Number) -> Option<u16> {
        match number {
            Number::D8(number) => d8::Stats::try_from(self).ok()?.get(number),
            Number::Dragoes(number) => Some(dragoes::Stats::try_from(self).ok()?.get(number)),
        }
    }

    /// How much of a reserve there is to lose, if the numbers say.
    pub fn capacity(self, reserve: Reserve) -> Option<u16> {
        match self {
            Self::D8(stats) => stats.capacity(reserve),
            Self::Dragoes(stats) => Some(stats.capacity(reserve)),
        }
    }
}

/// Lets [`combatant::Combatant::narrow`] pick one game's numbers.
macro_rules! narrows_to {
    ($variant:ident($stats:ty)) => {
        impl TryFrom<Stats> for $stats {
            type Error = ();

            fn try_from(stats: Stats) -> Result<Self, ()> {
                if let Stats::$variant(stats) = stats {
                    Ok(stats)
                } else {
                    Err(())
                }
            }
        }
    };
}

narrows_to!(D8(d8::Stats));
narrows_to!(Dragoes(dragoes::Stats));

fn narrow<S: TryFrom<Stats>>(
    fighter: Option<Combatant<'_>>,
) -> Option<combatant::Combatant<'_, S>> {
    fighter.map(Combatant::narrow)
}

/// Something that a game's rules do not allow.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Illegal {
    /// It does not belong to this game, which is the one being played.
    WrongGame(Game),
    D8(d8::Illegal),
    Dragoes(dragoes::Illegal),
}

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

    /// Whether it says all that its odds take.
    pub fn has_odds(&self) -> bool {
        match self {
            Self::D8(declared) => declared.size.is_some(),
            Self::Dragoes(_) => true,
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

    /// The odds of the life that it would cost.
    pub fn odds(
        &self,
        attacker: Option<Combatant<'_>>,
        versus: Versus<'_>,
        rules: HouseRules,
    ) -> Result<(Odds, Matchup), Illegal> {
        match self {
            Self::D8(declared) => {
                let matchup = match versus {
                    Versus::Fighter(target) => {
                        d8::Matchup::of_fighters(declared, narrow(attacker), target.narrow(), rules)
                    }
                    Versus::Defence(Defence::D8(defence)) => {
                        d8::Matchup::of_pools(declared, defence)
                    }
                    Versus::Defence(_) => return Err(Illegal::WrongGame(Game::D8)),
                };
                let matchup = matchup.map_err(Illegal::D8)?;
                Ok((matchup.forecast.wounds.clone(), Matchup::D8(matchup)))
            }
            Self::Dragoes(strike) => {
                let odds = strike.odds(narrow(attacker), narrow(versus.fighter()), rules);
                Ok((
                    odds.map_err(Illegal::Dragoes)?,
                    Matchup::Dragoes(strike.clone()),
                ))
            }
        }
    }
}

impl<'a> Versus<'a> {
    fn fighter(self) -> Option<Combatant<'a>> {
        match self {
            Self::Fighter(fighter) => Some(fighter),
            Self::Defence(_) => None,
        }
    }
}

/// A defender's answer, before any die is rolled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Defence {
    D8(d8::DeclaredPool),
    Dragoes(Response),
}

impl From<Response> for Defence {
    fn from(response: Response) -> Self {
        Self::Dragoes(response)
    }
}

impl Defence {
    pub fn game(&self) -> Game {
        match self {
            Self::D8(_) => Game::D8,
            Self::Dragoes(_) => Game::Dragoes,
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

/// An attack and its defence, with the dice rolled so far.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    D8(d8::Clash),
    Lone(d8::LoneDefence),
    Dragoes(dragoes::Blow),
}

impl Contest {
    pub fn game(&self) -> Game {
        match self {
            Self::D8(_) | Self::Lone(_) => Game::D8,
            Self::Dragoes(_) => Game::Dragoes,
        }
    }

    /// The side of whoever began it.
    pub fn opened_by(&self) -> Side {
        match self {
            Self::D8(_) | Self::Dragoes(_) => Side::Attack,
            Self::Lone(_) => Side::Defence,
        }
    }

    /// Nothing, once it is settled.
    pub fn wait(&self) -> Option<Wait> {
        match self {
            Self::D8(clash) => clash.wait(),
            Self::Lone(lone) => lone.wait(),
            Self::Dragoes(blow) => blow.wait(),
        }
    }

    /// Whether a defence may be given, even if the attacker has yet to keep.
    pub fn takes_defence(&self) -> bool {
        match self {
            Self::D8(clash) => clash.defence.is_none(),
            Self::Lone(_) => false,
            Self::Dragoes(blow) => blow.wait().is_some(),
        }
    }

    /// The defence that the target's numbers give it, if they give one.
    pub fn own_defence(&self, target: Combatant<'_>) -> Option<Defence> {
        match self {
            Self::D8(clash) => clash.own_defence(target.narrow()).map(Defence::D8),
            Self::Lone(_) | Self::Dragoes(_) => None,
        }
    }

    /// Lets the target defend, if it need not be asked. Says whether it also rerolls by itself.
    pub fn engage(
        &mut self,
        target: Combatant<'_>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<bool, Illegal> {
        match self {
            Self::D8(clash) => clash
                .engage(target.narrow(), rules, dice)
                .map_err(Illegal::D8),
            Self::Lone(_) => Ok(false),
            Self::Dragoes(blow) => {
                blow.engage(target.narrow(), rules);
                Ok(false)
            }
        }
    }

    pub fn defend(
        &mut self,
        defence: &Defence,
        target: Option<Combatant<'_>>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<(), Illegal> {
        let wrong_game = Err(Illegal::WrongGame(self.game()));
        match self {
            Self::D8(clash) => {
                let Defence::D8(declared) = defence else {
                    return wrong_game;
                };
                clash
                    .defend(declared, narrow(target), rules, dice)
                    .map_err(Illegal::D8)
            }
            Self::Lone(_) => wrong_game,
            Self::Dragoes(blow) => {
                let Defence::Dragoes(response) = defence else {
                    return wrong_game;
                };
                blow.defend(*response, narrow(target), rules)
                    .map_err(Illegal::Dragoes)
            }
        }
    }

    /// Makes the moves of a defence that rerolls by itself, once it is its turn.
    pub fn reroll_by_itself(&mut self, dice: &mut dyn Dice) {
        match self {
            Self::D8(clash) => clash.reroll_by_itself(dice),
            Self::Lone(_) | Self::Dragoes(_) => {}
        }
    }

    /// Whether its dice can be rerolled and modified.
    pub fn has_open_dice(&self) -> bool {
        match self {
            Self::D8(_) | Self::Lone(_) => true,
            Self::Dragoes(_) => false,
        }
    }

    fn roll_mut(&mut self, side: Side) -> Option<&mut d8::Roll> {
        match self {
            Self::D8(clash) => clash.roll_mut(side),
            Self::Lone(lone) => (side == Side::Defence).then_some(&mut lone.roll),
            Self::Dragoes(_) => None,
        }
    }

    /// The faces that a side's open dice show.
    pub fn faces(&self, side: Side) -> Option<Vec<u8>> {
        let roll = match self {
            Self::D8(clash) => clash.roll(side),
            Self::Lone(lone) => (side == Side::Defence).then_some(&lone.roll),
            Self::Dragoes(_) => None,
        };
        Some(roll?.faces().into_iter().map(u8::from).collect())
    }

    /// Says whether the dice still allowed the move.
    #[must_use]
    pub fn move_dice(&mut self, side: Side, action: DiceMove, dice: &mut dyn Dice) -> bool {
        self.roll_mut(side)
            .is_some_and(|roll| roll.make(action, dice))
    }

    pub fn modify(
        &mut self,
        change: Modification,
        by: Name,
        dice: &mut dyn Dice,
    ) -> Result<(), Illegal> {
        let Some(roll) = self.roll_mut(change.side) else {
            return Err(Illegal::D8(d8::Illegal::NotRolled(change.side)));
        };
        let modified = roll.modify(change.from, change.to, by, dice);
        modified.map_err(|why| Illegal::D8(d8::Illegal::Unmodifiable(why)))
    }

    /// What it does to its target, once it is settled.
    pub fn effects(&self) -> Vec<Effect> {
        match self {
            Self::D8(clash) => clash.effects(),
            Self::Lone(_) => Vec::new(),
            Self::Dragoes(blow) => blow.effects(),
        }
    }

    pub fn landing(&self, target_is_hidden: bool) -> Landing {
        match self {
            Self::D8(clash) => clash.landing(),
            Self::Lone(_) => Landing::Pending,
            Self::Dragoes(blow) => blow.landing(target_is_hidden),
        }
    }

    /// The odds that it still has or, once it is settled, those that it had. Nothing, if they are
    /// unknown or inexact.
    pub fn outlook(&self, target: Option<Combatant<'_>>, rules: HouseRules) -> Option<Odds> {
        match self {
            Self::D8(clash) => d8::outlook(clash, narrow(target), rules),
            Self::Lone(_) | Self::Dragoes(_) => None,
        }
    }
}
