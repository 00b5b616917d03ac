//! The odds of an attack at this table, before it is made and as it unfolds.

use super::{Attacker, Call, Exchange, Refusal, Status, Table};
use crate::{
    name::Name,
    resolver::{Attack, Defence, Matchup, Odds, Versus},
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

#[derive(Debug, Clone)]
pub enum Against<'a> {
    /// By its name.
    Fighter(&'a str),
    Defence(Defence),
}

impl Table {
    /// Not knowing the `attacker` is a refusal only in a game that needs its numbers.
    pub fn chances(
        &self,
        call: &Call,
        attacker: Result<Attacker, Refusal>,
        attack: &Attack,
        against: &Against<'_>,
    ) -> Result<Chances, Refusal> {
        let rules = self.settings.house_rules();
        let target = match against {
            Against::Fighter(typed) => self.live()?.finder(call).one(typed)?.if_standing()?,
            Against::Defence(defence) => {
                let (damage, matchup) = attack.odds(None, Versus::Defence(defence), rules)?;
                return Ok(Chances {
                    damage,
                    matchup,
                    target: None,
                    defeat: None,
                    secret: false,
                });
            }
        };
        let by = match attacker {
            Ok(Attacker::Fighter(id)) => self.combatant(Some(id)),
            Ok(Attacker::Person(_)) | Err(_) => None,
        };

        let uses_attacker = attack.game().needs_numbers();
        let hidden = match by {
            _ if target.hidden => Some(&target.name),
            Some(by) if by.hidden && uses_attacker => Some(by.name),
            Some(_) | None => None,
        };
        if let Some(name) = hidden
            && !self.is_gm(call.actor.id)
        {
            return Err(Refusal::Secret(name.clone()));
        }
        self.check_game(attack.game())?;
        if uses_attacker && by.is_none() {
            return Err(attacker.err().unwrap_or(Refusal::NoFighterOfYours));
        }

        let (damage, matchup) =
            attack.odds(by, Versus::Fighter(target.combatant(self.settings)), rules)?;
        let defeat = target
            .life()
            .map(|life| damage.at_least(life - target.lost.life));
        Ok(Chances {
            damage,
            matchup,
            target: Some(target.name.clone()),
            defeat,
            secret: hidden.is_some(),
        })
    }

    /// The odds that an exchange has, or had. Nothing, if they are unknown, inexact or secret.
    pub fn outlook(&self, exchange: &Exchange) -> Option<Odds> {
        if exchange.target_is_hidden()
            || matches!(exchange.status, Status::Cancelled | Status::Void)
        {
            return None;
        }
        exchange.contest.outlook(
            self.combatant(exchange.target()),
            self.settings.house_rules(),
        )
    }
}
