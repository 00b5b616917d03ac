//! A combat as a whole: opening and ending it, its rules, its GM, and undo.

use super::{Entrance, OwnedSheet, Referee, UndoChange};
use crate::{
    sheet::Participant,
    table::{
        Combat, Event, Fighter, Owner, Person, Refusal, SettingsPatch, Stale, Stamp, Status, Turn,
        UndoStep,
    },
};

impl Referee<'_> {
    /// `/iniciativa`: opens a combat, adds to it or starts it, as befits the moment.
    pub fn initiative(
        &mut self,
        list: &[Participant],
        sheets: &[OwnedSheet],
    ) -> Result<Entrance, Refusal> {
        match self.table.live() {
            Err(_) => self.open(Combat::new(
                self.call.stamp,
                self.table.settings.game,
                self.call.actor.clone(),
            )),
            Ok(combat) => {
                let ready = combat.turn == Turn::Lobby && combat.standing().next().is_some();
                if list.is_empty() && ready && combat.gm.id == self.user() {
                    self.start()?;
                }
            }
        }
        if list.is_empty() {
            return Ok(Entrance::default());
        }
        self.add(list, None, sheets)
    }

    fn open(&mut self, combat: Combat) {
        self.table.combat = Some(combat);
        self.log(Event::Opened);
    }

    /// Opens the next combat, with the players' fighters as the last one left them.
    pub fn rematch(&mut self, stamp: Stamp) -> Result<(), Refusal> {
        let old = match &self.table.combat {
            Some(combat) if !combat.ended => return Err(Stale::Panel.into()),
            Some(combat) if combat.combat_stamp == stamp => combat,
            Some(_) | None => return Err(Stale::Used.into()),
        };
        self.check_gm_or_moderator(old)?;

        let mut new = Combat::new(self.call.stamp, old.game, self.call.actor.clone());
        new.last_fighter = old.last_fighter;
        new.players.clone_from(&old.players);
        for fighter in old
            .fighters
            .iter()
            .filter(|fighter| fighter.owner != Owner::Gm)
        {
            new.fighters.push(Fighter {
                marks: Vec::new(),
                dice: Vec::new(),
                dealt: 0,
                taken: 0,
                ..fighter.clone()
            });
        }
        self.open(new);
        Ok(())
    }

    pub fn end(&mut self) -> Result<(), Refusal> {
        self.check_gm_or_moderator(self.table.live()?)?;
        self.log_undoable(Event::Ended);
        self.table.live_mut()?.end(self.call.stamp);
        Ok(())
    }

    pub fn seat_gm(&mut self, person: Person) -> Result<(), Refusal> {
        self.check_gm_or_moderator(self.table.live()?)?;
        self.log(Event::NewGm(person.name.clone()));
        self.table.live_mut()?.gm = person;
        Ok(())
    }

    fn check_gm_or_moderator(&self, combat: &Combat) -> Result<(), Refusal> {
        if self.call.moderator {
            return Ok(());
        }
        combat.check_gm(self.user())
    }

    pub fn change_rules(&mut self, patch: SettingsPatch) -> Result<(), Refusal> {
        if patch == SettingsPatch::default() {
            return Ok(());
        }
        let user = self.user();
        let old = self.table.settings;
        self.table.settings = old.patched(patch);
        self.happened = true;

        let Ok(combat) = self.table.live_mut() else {
            return Ok(());
        };
        combat.check_gm(user)?;
        if let Some(game) = patch.game {
            if game != combat.game && combat.has_numbers() {
                return Err(Refusal::GameFixed(combat.game));
            }
            combat.game = game;
        }
        self.log_undoable(Event::RulesChanged);
        if let UndoChange::Push(step) = &mut self.report.undo {
            step.settings = Some(old);
        }
        Ok(())
    }

    /// Takes back `last`, the newest undo step of the table's combat.
    pub fn undo(&mut self, last: Option<UndoStep>) -> Result<(), Refusal> {
        let now = self.table.combat.as_ref().ok_or(Refusal::NoCombat)?;
        now.check_gm(self.user())?;
        let UndoStep {
            change,
            before,
            settings,
            exchange,
        } = last.ok_or(Refusal::NothingToUndo)?;

        let restored = Combat {
            gm: now.gm.clone(),
            last_fighter: now.last_fighter,
            combat_stamp: if now.ended {
                self.call.stamp
            } else {
                now.combat_stamp
            },
            turn_stamp: self.call.stamp,
            ..before
        };
        let turn_moved = restored.turn != now.turn;
        self.log(Event::Undone(change.into()));
        if turn_moved && let Some(current) = restored.current() {
            self.log(Event::TurnBegan(current.name.clone()));
        }

        self.report.undo = UndoChange::Pop;
        self.table.combat = Some(restored);
        if let Some(settings) = settings {
            self.table.settings = settings;
        }
        if let Some(exchange) = exchange.and_then(|id| self.table.exchange_mut(id).ok()) {
            exchange.status = Status::Void;
        }
        Ok(())
    }
}
