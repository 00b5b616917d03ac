//! The odds of an attack at this table, before it is made and as it unfolds.

use crate::{
    name::Name,
    resolver::{Combatant, Defence, Matchup, Odds, Versus},
    table::{Attacker, Call, Exchange, Fighter, NewAttack, Refusal, Status, Table},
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
        new: &NewAttack,
        against: &Against<'_>,
    ) -> Result<Chances, Refusal> {
        let attack = &new.attack;
        let rules = self.rules().house_rules();
        let own = match attacker {
            Ok(Attacker::Fighter(id)) => self.fighter(id),
            Ok(Attacker::Person(_)) | Err(_) => None,
        };
        let has_secrets = own.is_some_and(|own| {
            !own.is_in_the_open() && (!own.kit().techniques.is_empty() || new.saved.is_some())
        });
        let target = match against {
            Against::Fighter(typed) => self.live()?.finder(call).one(typed)?.if_standing()?,
            Against::Defence(defence) => {
                // Only a saved attack is surely its fighter's, and so brings the passives along.
                let passives = match own {
                    Some(own) if new.saved.is_some() => &own.kit().techniques[..],
                    Some(_) | None => &[],
                };
                let by = Combatant {
                    techniques: passives,
                    ..Combatant::outsider(&call.actor.name, &new.techniques)
                };
                let (damage, matchup) = attack.odds(Some(by), Versus::Defence(defence), rules)?;
                return Ok(Chances {
                    damage,
                    matchup,
                    target: None,
                    defeat: None,
                    secret: has_secrets && (new.saved.is_some() || !new.techniques.is_empty()),
                });
            }
        };
        let by = own.map(|own| own.combatant(self.rules()).using(&new.techniques));
        let uses_attacker = attack.game().needs_numbers();
        let weighed: Vec<&Fighter> = [target]
            .into_iter()
            .chain(own.filter(|_| uses_attacker))
            .collect();
        for fighter in &weighed {
            self.live()?.check_may_know(call.actor.id, fighter)?;
        }
        self.check_game(attack.game())?;
        if uses_attacker && by.is_none() {
            return Err(attacker.err().unwrap_or(Refusal::NoFighterOfYours));
        }

        let (damage, matchup) =
            attack.odds(by, Versus::Fighter(target.combatant(self.rules())), rules)?;
        let defeat = target
            .life()
            .map(|life| damage.at_least(life - target.lost.life));
        Ok(Chances {
            damage,
            matchup,
            target: Some(target.name.clone()),
            defeat,
            secret: has_secrets || !weighed.iter().all(|one| one.is_in_the_open()),
        })
    }

    /// The odds that an exchange has, or had. Nothing, if they are unknown, inexact or secret.
    pub fn outlook(&self, exchange: &Exchange) -> Option<Odds> {
        if exchange.lead.target_is_hidden()
            || exchange.has_several_targets()
            || matches!(exchange.status, Status::Cancelled | Status::Void)
        {
            return None;
        }
        exchange.lead.contest.outlook(
            self.combatant(exchange.lead.target()),
            self.settings.house_rules(),
        )
    }
}
