//! Three fights in one combat with no GM, and what happens between them.

use serde::{Deserialize, Serialize};

use crate::{
    name::Name,
    sheet::Participant,
    table::{Combat, Event, Fighter, Mode, PLAYERS, Referee, Refusal, Stale, Turn, Verdict},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adventure {
    pub difficulty: Verdict,
    /// With none asked for, the first fight's.
    pub theme: Option<Name>,
    /// The fights that the heroes have left behind.
    pub won: u8,
    /// Of those fights.
    pub rounds: u32,
    pub enemies_defeated: u32,
    /// They have yet to choose between a rest and a prize.
    pub has_choice: bool,
}

/// What the heroes take between two fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Respite {
    Rest,
    Potions,
    Blessing,
}

impl Adventure {
    pub const FIGHTS: u8 = 3;

    pub fn is_at_last_fight(&self) -> bool {
        self.won + 1 == Self::FIGHTS
    }

    /// The chances of one fight, so that all three together are as hard as was asked.
    pub fn aim(&self) -> (f64, f64) {
        let (least, most) = match self.difficulty {
            Verdict::Easy => (0.90, 0.98),
            // Draws for a lone hero land on the hard side of an aim, so this one is set a little high.
            Verdict::Favourable => (0.72, 0.88),
            Verdict::Even => (0.44, 0.64),
            Verdict::Hard => (0.22, 0.40),
            Verdict::Deadly => (0.07, 0.17),
        };
        (f64::cbrt(least), f64::cbrt(most))
    }
}

impl Combat {
    fn is_settled(&self) -> bool {
        let is_over = self.last_side().is_some() || !self.can_go_on();
        !self.ended && self.turn != Turn::Lobby && is_over && !self.awaits_the_fallen()
    }

    pub fn is_won(&self) -> bool {
        self.last_side() == Some(&*PLAYERS)
    }

    /// The heroes have won a fight that is not the last.
    pub fn can_go_onward(&self) -> bool {
        self.adventure
            .as_ref()
            .is_some_and(|one| !one.is_at_last_fight())
            && self.is_settled()
            && self.is_won()
    }

    pub fn is_adventure_over(&self) -> bool {
        self.adventure.is_some() && self.is_settled() && !self.can_go_onward()
    }
}

impl Referee<'_> {
    pub fn open_adventure(
        &mut self,
        difficulty: Verdict,
        theme: Option<Name>,
    ) -> Result<(), Refusal> {
        if self.table.live().is_ok() {
            return Err(Refusal::CombatIsOpen);
        }
        let adventure = Some(Adventure {
            difficulty,
            theme,
            ..Adventure::default()
        });
        self.open(Combat {
            adventure,
            mode: Some(Mode::Individual),
            ..Combat::new_duel(self.call.id, self.table.settings.game)
        });
        Ok(())
    }

    fn adventure_in(&mut self, is_right: impl Fn(&Combat) -> bool) -> Result<&mut Combat, Refusal> {
        let user = self.user();
        let combat = self.table.live_mut()?;
        combat.check_runs(user)?;
        if combat.adventure.is_none() || !is_right(combat) {
            return Err(Stale::Panel.into());
        }
        Ok(combat)
    }

    /// Brings the enemies in, and rolls initiative.
    pub fn begin_fight(&mut self, theme: Name, enemies: &Combat) -> Result<(), Refusal> {
        let combat = self.adventure_in(|combat| combat.turn == Turn::Lobby)?;
        if let Some(adventure) = &mut combat.adventure {
            (adventure.theme, adventure.has_choice) = (Some(theme), false);
        }
        for enemy in &enemies.fighters {
            combat.admit(Fighter {
                automatic: Some(true),
                listed_by: None,
                hidden: false,
                ..enemy.clone()
            });
        }
        self.start()
    }

    /// The fallen get up with half their life, and all else carries over.
    pub fn go_onward(&mut self) -> Result<(), Refusal> {
        let stamp = self.call.id;
        let combat = self.adventure_in(Combat::can_go_onward)?;
        let defeated = combat
            .fighters
            .iter()
            .filter(|one| *one.side() != *PLAYERS)
            .count();
        combat.fighters.retain(Fighter::belongs_to_party);
        for hero in &mut combat.fighters {
            let record = (hero.dealt, hero.taken);
            hero.leave_fight();
            (hero.dealt, hero.taken) = record;
            hero.resources.begin_combat();
            if !hero.stands() {
                hero.lost.life = hero.life().unwrap_or(0) / 2;
            }
        }
        if let Some(adventure) = &mut combat.adventure {
            adventure.won += 1;
            adventure.rounds += combat.round;
            adventure.enemies_defeated += defeated as u32;
            adventure.has_choice = true;
        }
        combat.round = 0;
        combat.order.clear();
        combat.pending.clear();
        combat.set_turn(Turn::Lobby, stamp);
        self.log_undoable(Event::WentOnward);
        Ok(())
    }

    /// `prize` is what a list would add to each hero. With none, they rest.
    pub fn take_respite(&mut self, prize: Option<&Participant>) -> Result<(), Refusal> {
        let combat = self
            .adventure_in(|combat| combat.adventure.as_ref().is_some_and(|one| one.has_choice))?;
        combat
            .adventure
            .iter_mut()
            .for_each(|adventure| adventure.has_choice = false);
        let Some(prize) = prize else {
            combat.fighters.iter_mut().for_each(Fighter::rest);
            self.log_undoable(Event::Rested);
            return Ok(());
        };
        for hero in &mut combat.fighters {
            prize
                .resources
                .iter()
                .try_for_each(|item| hero.resources.set_item(item))?;
            hero.abilities.fill_from(prize.abilities.clone());
            hero.kit.0 = None;
        }
        self.log_undoable(Event::Rewarded(prize.name.to_string()));
        Ok(())
    }
}
