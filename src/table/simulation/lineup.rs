//! Who fights in a simulation.

use crate::{
    name::Name,
    resolver::Illegal,
    table::{Combat, Fighter, PLAYERS, Refusal, Table, UserId},
};

impl Table {
    /// The combat that a simulation deeds, and whose chance it gives. `listed` holds the fighters
    /// of a list, if there is one.
    pub fn to_simulate(
        &self,
        user: UserId,
        listed: Option<Combat>,
    ) -> Result<(Combat, Name), Refusal> {
        let check_secrets =
            |combat: &Combat, fighter: &Fighter| combat.check_may_know(user, fighter);
        let Some(mut fight) = listed else {
            let combat = self.live()?;
            for fighter in &combat.fighters {
                check_secrets(combat, fighter)?;
            }
            let side = match combat.joined_as(user) {
                Some(own) if combat.is_duel => own.side(),
                None if combat.is_duel => return Err(Refusal::NoFighterOfYours),
                Some(_) | None => &PLAYERS,
            };
            let mut fight = combat.clone();
            if combat.is_gm(user) {
                fight.spring_all();
            }
            return Ok((fight, side.clone()));
        };

        fight.spring_all();
        let is_hero = |fighter: &&Fighter| *fighter.side() == *PLAYERS;
        let has_side = |combat: &Combat| combat.fighters.iter().any(|one| is_hero(&one));
        let has_own_heroes = fight.fighters.iter().any(|one| one.group == *PLAYERS);
        let has_others = self.live().is_ok_and(has_side) || self.party().is_ok();
        if has_own_heroes || (has_side(&fight) && !has_others) {
            return Ok((fight, PLAYERS.clone()));
        }
        let (source, mut heroes): (_, Vec<Fighter>) = match self.live() {
            Ok(combat) if combat.fighters.iter().any(|one| is_hero(&one)) => (
                combat,
                combat.fighters.iter().filter(is_hero).cloned().collect(),
            ),
            Ok(_) | Err(_) => {
                let party = self.party().map_err(|_| Refusal::NobodyToFight)?;
                (
                    party,
                    party
                        .members_for(fight.game)
                        .map(Fighter::entering)
                        .collect(),
                )
            }
        };
        if heroes
            .iter()
            .any(|hero| hero.stats.is_some_and(|stats| stats.game() != fight.game))
        {
            return Err(Illegal::WrongGame(source.game).into());
        }
        for hero in &mut heroes {
            check_secrets(source, hero)?;
            if !hero.is_mere_ally() {
                hero.group = PLAYERS.clone();
            }
        }
        for hero in heroes {
            fight.admit(hero);
        }
        Ok((fight, PLAYERS.clone()))
    }
}

impl Combat {
    /// These fighters, and the others after them.
    pub fn joined_by(&self, others: &Self) -> Self {
        let mut fight = self.clone();
        others
            .fighters
            .iter()
            .for_each(|one| fight.admit(one.clone()));
        fight
    }
}
