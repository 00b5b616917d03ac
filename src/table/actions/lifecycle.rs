//! A combat as a whole: opening and ending it, its rules, its GM, and undo.

use super::{OwnedSheet, Referee};
use crate::{
    sheet::Participant,
    table::{
        Combat, CombatStamp, Event, Person, Refusal, SettingsPatch, Stale, Status, Turn, UndoStep,
    },
};

impl Referee<'_> {
    /// `/iniciativa`: opens a combat, adds to it or starts it, as befits the moment.
    pub fn initiative(
        &mut self,
        list: &[Participant],
        sheets: &[OwnedSheet],
    ) -> Result<(), Refusal> {
        match self.table.live() {
            Err(_) => self.open(Combat::new(
                self.call.id,
                self.table.settings.game,
                self.call.actor.clone(),
            )),
            Ok(combat) => {
                let ready = combat.turn == Turn::Lobby
                    && combat.can_go_on()
                    && (!combat.is_duel || combat.sides().len() > 1);
                if list.is_empty() && ready && combat.check_runs(self.user()).is_ok() {
                    self.start()?;
                }
            }
        }
        if list.is_empty() {
            return Ok(());
        }
        self.add(list, None, sheets)
    }

    pub(super) fn open(&mut self, combat: Combat) {
        self.table.combat = Some(combat);
        self.log(Event::Opened);
    }

    /// Opens the next combat with the party, or a duel again.
    pub fn rematch(&mut self, stamp: CombatStamp) -> Result<(), Refusal> {
        let old = match &self.table.combat {
            Some(combat) if !combat.ended => return Err(Stale::Panel.into()),
            Some(combat) if combat.combat_stamp == stamp => combat,
            Some(_) | None => return Err(Stale::Used.into()),
        };
        self.check_gm_or_moderator(old)?;

        if old.is_duel {
            self.open(old.return_match(self.call.id));
            return Ok(());
        }
        let game = old.game;
        let party = self.table.party.as_ref().ok_or(Refusal::NoParty)?;
        self.open_with(game, party.clone())
    }

    pub fn end(&mut self) -> Result<(), Refusal> {
        self.check_gm_or_moderator(self.table.live()?)?;
        self.log_undoable(Event::Ended);
        self.table.live_mut()?.end(self.call.id);
        self.table.keep_party();
        Ok(())
    }

    pub fn seat_gm(&mut self, person: Person) -> Result<(), Refusal> {
        let combat = self.table.in_play()?;
        if combat.is_duel {
            return Err(Refusal::NoGmInDuel);
        }
        self.check_gm_or_moderator(combat)?;
        self.log(Event::NewGm(person.name.clone()));
        self.table.in_play_mut()?.gm = person.clone();
        // The party's GM is the last combat's.
        if let Some(combat) = &mut self.table.combat
            && !combat.is_duel
        {
            combat.gm = person;
        }
        Ok(())
    }

    pub(super) fn check_gm_or_moderator(&self, combat: &Combat) -> Result<(), Refusal> {
        if self.call.moderator {
            return Ok(());
        }
        combat.check_runs(self.user())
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
        combat.check_runs(user)?;
        let is_duel = combat.is_duel;
        if is_duel {
            combat.mode = patch.mode.or(combat.mode);
        }
        if let Some(game) = patch.game {
            if game != combat.game && combat.has_numbers() {
                return Err(Refusal::GameFixed(combat.game));
            }
            combat.game = game;
        }
        if is_duel {
            self.table.settings.mode = old.mode;
        }
        self.log_undoable(Event::RulesChanged);
        if let Some(step) = self.report.steps.last_mut() {
            step.settings = Some(old);
        }
        Ok(())
    }

    /// Takes back the first of `newest`, the latest undo steps of the table's combat.
    pub fn undo(&mut self, newest: Vec<UndoStep>) -> Result<(), Refusal> {
        let mut newest = newest.into_iter();
        let last = newest.next();
        let now = self.table.combat.as_ref().ok_or(Refusal::NoCombat)?;
        if let Some(step) = &last
            && step.before.ended
        {
            return self.undo_between_fights(step);
        }
        now.check_runs(self.user())?;
        let UndoStep {
            change,
            mut before,
            settings,
            exchange,
            party,
            disturbed,
            ..
        } = last.ok_or(Refusal::NothingToUndo)?;
        self.report.undone = 1;
        if let Some(activation) =
            newest.find(|step| exchange.is_some() && step.leads_to == exchange)
        {
            before = activation.before;
            self.report.undone = 2;
        }
        let restored = Combat {
            gm: now.gm.clone(),
            last_fighter: now.last_fighter,
            combat_stamp: if now.ended {
                self.call.id.into()
            } else {
                now.combat_stamp
            },
            turn_stamp: self.call.id.into(),
            ..before
        };
        let turn_moved = restored.turn != now.turn;
        self.log(Event::Undone(change.into()));
        if turn_moved && let Some(current) = restored.current() {
            self.log(Event::TurnBegan(current.name.clone()));
        }

        if party.is_some() {
            self.table.party = party;
        }
        self.table.combat = Some(restored);
        if let Some(settings) = settings {
            self.table.settings = settings;
        }
        if let Some(exchange) = exchange.and_then(|id| self.table.exchange_mut(id).ok()) {
            exchange.status = Status::Void;
        }
        for earlier in disturbed.into_iter().rev() {
            // One that has been played on since keeps its newer dice.
            if let Ok(now) = self.table.exchange_mut(earlier.id)
                && (now.status == Status::Void || (now.is_open() && now.has_the_dice_of(&earlier)))
            {
                *now = earlier;
            }
        }
        Ok(())
    }

    fn undo_between_fights(&mut self, step: &UndoStep) -> Result<(), Refusal> {
        let (Some(now), Some(before)) = (&self.table.party, &step.party) else {
            return Err(Refusal::NothingToUndo);
        };
        now.check_gm(self.user())?;
        self.table.party = Some(Combat {
            gm: now.gm.clone(),
            ..before.clone()
        });
        self.log(Event::Undone(step.change.clone().into()));
        self.report.undone = 1;
        Ok(())
    }
}
