//! A combat as a whole: opening and ending it, and its rules.

use crate::{
    sheet::Participant,
    table::{
        CoGm, Combat, CombatStamp, Event, OwnedSheet, Referee, Refusal, SettingsPatch, Stale, Turn,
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
            Ok(combat) if !list.is_empty() && combat.is_decided() && combat.is_gm(self.user()) => {
                return Err(Refusal::FightIsOver);
            }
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

    /// The party's GMs all run a fight that one of them opens.
    pub(in crate::table) fn open(&mut self, mut combat: Combat) {
        if let Some(party) = self.table.party.as_mut().filter(|_| !combat.is_duel) {
            let opener = combat.gm.id;
            if !party.has_gm() {
                party.gm = combat.gm.clone();
            }
            if party.is_gm(opener) {
                let first = CoGm {
                    person: party.gm.clone(),
                    lender: None,
                };
                let all = [first].into_iter().chain(party.co_gms.iter().cloned());
                combat.co_gms = all.filter(|one| one.person.id != opener).collect();
            }
        }
        combat.has_party_elsewhere = self.table.has_party_elsewhere && !combat.is_duel;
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
        if old.is_duel || !self.table.is_gm(self.user()) {
            self.check_gm_or_moderator(old)?;
        }

        if old.adventure.is_some() {
            return Err(Stale::Used.into());
        }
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

    pub(in crate::table) fn check_gm_or_moderator(&self, combat: &Combat) -> Result<(), Refusal> {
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
}
