//! Taking a party to another channel. Undo ends on both sides, or it could make two of it or lose it.

use crate::table::{ChannelId, Combat, Event, Referee, Refusal, Settings, Table, UserId};

impl Table {
    /// Whether `user` could take its party away, once any fight has ended.
    pub fn has_party_of(&self, user: UserId) -> bool {
        self.party().is_ok_and(|party| party.gm.id == user)
    }
}

impl Referee<'_> {
    /// Gives the party, and the rules of its table.
    pub fn send_party_to(&mut self, channel: ChannelId) -> Result<(Combat, Settings), Refusal> {
        if !self.table.has_party_of(self.user()) {
            return Err(Refusal::Gone);
        }
        if self.table.live().is_ok() {
            return Err(Refusal::PartyIsFighting);
        }
        let party = self.table.party()?.clone();
        self.table.party = Some(Combat {
            has_moved_to: Some(channel),
            ..Combat::unformed_party(party.game)
        });
        self.log(Event::PartyLeft);
        self.report.ends_undo = true;
        Ok((party, self.table.settings))
    }

    pub fn receive_party(&mut self, mut party: Combat, settings: Settings) -> Result<(), Refusal> {
        if self.table.party().is_ok() {
            return Err(Refusal::PartyIsHere);
        }
        let user = self.user();
        self.gather();
        self.log(Event::PartyArrived);
        self.report.ends_undo = true;
        self.table.settings = settings;
        party.has_moved_to = None;
        party.pending.clear();
        party
            .fighters
            .iter_mut()
            .for_each(|one| one.resources.hold([].into_iter()));
        if let Ok(combat) = self.table.live_mut() {
            combat.check_gm(user)?;
            if !combat.has_numbers() {
                combat.game = party.game;
            }
            let newcomers: Vec<_> = party
                .co_gms
                .iter()
                .filter(|one| !combat.is_gm(one.person.id))
                .cloned()
                .collect();
            combat.co_gms.extend(newcomers);
            combat.has_party_elsewhere = false;
            combat.bring(&party)?;
        }
        self.table.party = Some(party);
        Ok(())
    }
}
