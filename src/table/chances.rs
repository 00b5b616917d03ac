//! The odds of an attack at this table, before it is made and as it unfolds.

use super::{
    Attacker, Contest, Exchange, Fighter, Refusal, Status, Table, UserId,
    attack::{dragoes_stats, pool_of, standing},
};
use crate::{
    name::Name,
    notation::{self, DeclaredPool, Defence, Mistake, Play},
    resolver::{
        Odds,
        d8::{
            Allowance, Colour, Pool, Roll, Side,
            odds::{Forecast, Hand, forecast},
        },
        dragoes,
    },
};

#[derive(Debug, Clone)]
pub struct Chances {
    pub damage: Odds,
    pub matchup: Matchup,
    pub target: Option<Name>,
    pub defeat: Option<f64>,
    /// They derive from hidden numbers.
    pub secret: bool,
}

/// What the odds are of.
#[derive(Debug, Clone)]
pub enum Matchup {
    D8(Pools),
    Dragoes(dragoes::Strike),
}

#[derive(Debug, Clone)]
pub struct Pools {
    pub colour: Option<Colour>,
    pub attack: Pool,
    pub defence: Pool,
    pub forecast: Forecast,
}

impl Table {
    /// `against` is a d8 defence or, in a combat, a fighter's name.
    pub fn chances(
        &self,
        user: UserId,
        attacker: &Result<Attacker, Refusal>,
        play: &Play,
        against: &str,
    ) -> Result<Chances, Refusal> {
        let combat = self.live().ok();
        let fighter = match attacker {
            Ok(Attacker::Fighter(id)) => combat.and_then(|combat| combat.fighter(*id)),
            _ => None,
        };
        let (target, typed) = match (notation::defence(against), play, combat) {
            (Ok(Defence::D8(typed)), Play::D8(_), _) if typed.size.is_some() => (None, typed),
            (Err(mistake), _, Some(_)) if against.trim_start().starts_with(|c: char| c.is_ascii_digit()) => {
                return Err(mistake.into());
            }
            (_, _, Some(combat)) => (Some(standing(combat.find(against)?)?), DeclaredPool::default()),
            (_, Play::Dragoes(_), None) => return Err(Refusal::NeedsDragoesCombat),
            (read, _, None) => return Err(read.err().unwrap_or(Mistake::NoCount).into()),
        };
        let attacker_counts = matches!(play, Play::Dragoes(_));
        let hidden = target.into_iter().chain(fighter.filter(|_| attacker_counts)).find(|fighter| fighter.hidden);
        if let Some(hidden) = hidden.filter(|_| !self.is_gm(user)) {
            return Err(Refusal::Secret(hidden.name.clone()));
        }
        if target.is_some() {
            self.check_game(play.game())?;
        }
        let (damage, matchup) = match (play, target) {
            (Play::D8(attack), _) => {
                let pools = self.pools(attack, fighter.filter(|_| target.is_some()), &typed, target)?;
                (pools.forecast.wounds.clone(), Matchup::D8(pools))
            }
            (Play::Dragoes(strike), Some(target)) => {
                let fighter = fighter.ok_or_else(|| attacker.clone().err().unwrap_or(Refusal::NoFighterOfYours))?;
                let (by, against) = (dragoes_stats(fighter)?, dragoes_stats(target)?);
                (
                    dragoes::odds(strike, &by, &against, target.protection(self.settings), self.settings.simple_attack),
                    Matchup::Dragoes(strike.clone()),
                )
            }
            (Play::Dragoes(_), None) => return Err(Refusal::NeedsDragoesCombat),
        };
        let defeat = target.and_then(|target| Some(damage.at_least(target.life()? - target.lost.life)));
        Ok(Chances {
            damage,
            matchup,
            target: target.map(|target| target.name.clone()),
            defeat,
            secret: hidden.is_some(),
        })
    }

    fn pools(
        &self,
        attack: &DeclaredPool,
        by: Option<&Fighter>,
        typed: &DeclaredPool,
        target: Option<&Fighter>,
    ) -> Result<Pools, Refusal> {
        if let Some(colour) = attack.colour.filter(|&colour| typed.colour.is_some_and(|other| other != colour)) {
            return Err(Refusal::WrongColour(colour));
        }
        let colour = attack.colour.or(typed.colour);
        let (size, allowance) = match target {
            None => (typed.size.ok_or(Mistake::NoCount)?, Allowance::NONE),
            Some(target) => match (Colour::ALL.map(|colour| target.defence(colour)), colour) {
                ([Some(red), Some(yellow), Some(blue)], None) if red == yellow && red == blue => red,
                ([Some(_), ..], None) => return Err(Mistake::NoColour.into()),
                (own, colour) => colour
                    .and_then(|colour| own[colour as usize])
                    .ok_or_else(|| Refusal::MissingNumbers(target.name.clone(), self.game()))?,
            },
        };
        let attack = Pool::new(Side::Attack, attack.size.ok_or(Mistake::NoCount)?, Allowance::NONE, &attack.clauses);
        let attack = pool_of(attack, by, self.settings);
        let defence = pool_of(Pool::new(Side::Defence, size, allowance, &typed.clauses), target, self.settings);
        let forecast = forecast(Hand::Unrolled(&attack), Hand::Unrolled(&defence));
        Ok(Pools { colour, attack, defence, forecast })
    }

    /// The wounds that an open exchange leads to if misses are rerolled or, once it is resolved, those
    /// that were to be expected. Nothing, if they are unknown, inexact or secret.
    pub fn outlook(&self, exchange: &Exchange) -> Option<Odds> {
        let Contest::D8(clash) = &exchange.contest else { return None };
        if exchange.target_is_hidden() {
            return None;
        }
        // An open allowance is on trust, so it is taken to be just what was used of it.
        let declared = |roll: &Roll| match roll.pool.allowance {
            Allowance::Open => Pool { allowance: Allowance::UpTo(roll.rerolls().count() as u16), ..roll.pool.clone() },
            Allowance::UpTo(_) => roll.pool.clone(),
        };
        let forecast = match (exchange.status, &clash.defence) {
            (Status::Open, Some(defence)) => forecast(Hand::Rolled(&clash.attack), Hand::Rolled(defence)),
            (Status::Open, None) => {
                let target = self.defender(exchange)?;
                let (size, allowance) = target.defence(clash.colour)?;
                let pool = pool_of(Pool::new(Side::Defence, size, allowance, &[]), Some(target), self.settings);
                forecast(Hand::Rolled(&clash.attack), Hand::Unrolled(&pool))
            }
            (Status::Resolved, Some(defence)) => {
                forecast(Hand::Unrolled(&declared(&clash.attack)), Hand::Unrolled(&declared(defence)))
            }
            _ => return None,
        };
        forecast.left_out.is_empty().then_some(forecast.wounds)
    }
}
