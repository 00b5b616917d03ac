//! A combat as a whole: opening and ending it, its rules, its GM, and undo.

use super::{
    Combat, Event, Fighter, Focus, Owner, Person, Referee, Refusal, SettingsPatch, Shelf, Stale, Stamp, Status, Turn,
    UndoStep,
};
use crate::notation::Participant;

impl Referee<'_> {
    /// `/iniciativa`: opens a combat, adds to it, starts it or shows it, as befits the moment.
    pub fn initiative(&mut self, list: &[Participant], shelf: &Shelf) -> Result<Focus, Refusal> {
        match self.table.live() {
            Err(_) => self.open(Combat::new(self.call.stamp, self.table.settings.game, self.call.actor.clone())),
            Ok(combat) if list.is_empty() => {
                let ready = combat.turn == Turn::Lobby && combat.standing().next().is_some();
                return if ready && combat.gm.id == self.user() { self.start() } else { Ok(Focus::Panel) };
            }
            Ok(_) => {}
        }
        if list.is_empty() { Ok(Focus::Panel) } else { self.add(list, None, shelf) }
    }

    fn open(&mut self, combat: Combat) {
        self.table.combat = Some(combat);
        self.log(Event::Opened);
    }

    /// Opens the next combat, with the players' fighters as the last one left them.
    pub fn rematch(&mut self, era: Stamp) -> Result<Focus, Refusal> {
        let old = match &self.table.combat {
            Some(combat) if !combat.ended => return Err(Stale::Panel.into()),
            Some(combat) if combat.era == era => combat,
            _ => return Err(Stale::Used.into()),
        };
        self.check_gm_or_moderator(old)?;
        let players = old.fighters.iter().filter(|fighter| fighter.owner != Owner::Gm).cloned();
        let fighters =
            players.map(|fighter| Fighter { marks: Vec::new(), dice: Vec::new(), dealt: 0, taken: 0, ..fighter });
        let new = Combat::new(self.call.stamp, old.game, self.call.actor.clone());
        self.open(Combat { fighters: fighters.collect(), last_fighter: old.last_fighter, ..new });
        Ok(Focus::Panel)
    }

    pub fn end(&mut self) -> Result<Focus, Refusal> {
        self.check_gm_or_moderator(self.table.live()?)?;
        self.step(Event::Ended);
        let combat = self.table.live_mut()?;
        (combat.ended, combat.era) = (true, self.call.stamp);
        Ok(Focus::Summary)
    }

    pub fn seat_gm(&mut self, person: Person) -> Result<Focus, Refusal> {
        self.check_gm_or_moderator(self.table.live()?)?;
        self.log(Event::NewGm(person.name.clone()));
        self.table.live_mut()?.gm = person;
        Ok(Focus::Panel)
    }

    fn check_gm_or_moderator(&self, combat: &Combat) -> Result<(), Refusal> {
        if self.call.moderator { Ok(()) } else { combat.check_gm(self.user()) }
    }

    pub fn rules(&mut self, patch: SettingsPatch) -> Result<Focus, Refusal> {
        let (user, old) = (self.user(), self.table.settings);
        if patch == SettingsPatch::default() {
            return Ok(Focus::Rules);
        }
        self.table.settings = old.patched(patch);
        self.changes.happened = true;
        if let Ok(combat) = self.table.live_mut() {
            combat.check_gm(user)?;
            if let Some(game) = patch.game.filter(|&game| game != combat.game) {
                if combat.has_numbers() {
                    return Err(Refusal::GameFixed(combat.game));
                }
                combat.game = game;
            }
            self.step(Event::RulesChanged);
            self.changes.step.iter_mut().for_each(|step| step.settings = Some(old));
        }
        Ok(Focus::Rules)
    }

    /// Takes back `last`, the newest step of the table's combat.
    pub fn undo(&mut self, last: Option<UndoStep>) -> Result<Focus, Refusal> {
        let now = self.table.combat.as_ref().ok_or(Refusal::NoCombat)?;
        now.check_gm(self.user())?;
        let UndoStep { change, before, settings, exchange } = last.ok_or(Refusal::NothingToUndo)?;
        let stamp = self.call.stamp;
        let era = if now.ended { stamp } else { now.era };
        let restored = Combat { gm: now.gm.clone(), last_fighter: now.last_fighter, era, turn_stamp: stamp, ..before };
        let began =
            restored.current().filter(|_| restored.turn != now.turn).map(|one| Event::TurnBegan(one.name.clone()));
        self.log(Event::Undone(change.into()));
        self.changes.events.extend(began);
        self.changes.undone = true;
        self.table.combat = Some(restored);
        self.table.settings = settings.unwrap_or(self.table.settings);
        if let Some(exchange) = exchange.and_then(|id| self.table.exchange_mut(id).ok()) {
            exchange.status = Status::Void;
            self.changes.exchanges.push(exchange.id);
            self.changes.voided.push(exchange.id);
        }
        Ok(Focus::Panel)
    }
}
