//! What the defeated carried, and sharing things out.

use crate::{
    resolver::Supply,
    table::{Combat, CombatStamp, Fighter, FighterId, PLAYERS, Referee, Refusal, Stale},
};

/// What does not divide goes to the first ones.
pub(in crate::table) fn shares(
    total: u32,
    takers: &[FighterId],
) -> impl Iterator<Item = (FighterId, u32)> {
    let count = takers.len() as u32;
    let share = move |(place, &id): (u32, &FighterId)| {
        (id, total / count + u32::from(place < total % count))
    };
    (0..).zip(takers).map(share).filter(|&(_, share)| share > 0)
}

impl Fighter {
    fn can_be_looted(&self) -> bool {
        self.is_defeated()
            && self.is_in_the_open()
            && *self.side() != *PLAYERS
            && !self.belongs_to_party()
            && self.party_id.is_none()
    }
}

impl Combat {
    /// The items of its defeated enemies, each kind with its count.
    pub fn loot(&self) -> Vec<(Supply, u32)> {
        let mut loot: Vec<(Supply, u32)> = Vec::new();
        let defeated = self
            .fighters
            .iter()
            .filter(|one| one.can_be_looted() && !self.is_duel);
        for item in defeated.flat_map(|one| one.resources.items()) {
            match loot
                .iter_mut()
                .find(|(known, _)| Supply::is_same_name(&known.name, &item.supply.name))
            {
                Some((_, count)) => *count = count.saturating_add(item.available()),
                None => loot.push((item.supply.clone(), item.available())),
            }
        }
        loot
    }
}

impl Referee<'_> {
    /// Shares the loot among those who fought.
    pub fn loot(&mut self, stamp: CombatStamp) -> Result<(), Refusal> {
        let ended = self
            .table
            .combat
            .as_ref()
            .filter(|one| one.ended && one.combat_stamp == stamp);
        let combat = ended
            .filter(|one| !one.loot().is_empty())
            .ok_or(Stale::Used)?;
        let party = self.table.party()?;
        party
            .check_gm(self.user())
            .or(combat.check_gm(self.user()))?;
        let loot = combat.loot();
        let has_fought =
            |member: &&Fighter| combat.fighters.iter().any(|one| one.is_copy_of(member));
        let mut takers: Vec<FighterId> = party
            .fighters
            .iter()
            .filter(has_fought)
            .map(|one| one.id)
            .collect();
        if takers.is_empty() {
            takers = party.fighters.iter().map(|one| one.id).collect();
        }
        self.log_undoable(crate::table::Event::Looted);
        for (item, count) in loot {
            for (id, share) in shares(count, &takers) {
                let taker = self.table.in_play_mut()?.fighter_mut(id)?;
                let index = taker.resources.make_room_like(&item)?;
                self.report
                    .events
                    .push(taker.change_resource(index, share.cast_signed()));
            }
            // So that the first hero does not get every single thing.
            let served = count as usize % takers.len();
            takers.rotate_left(served);
        }
        let fighters = self
            .table
            .combat
            .iter_mut()
            .flat_map(|combat| &mut combat.fighters);
        for fighter in fighters.filter(|one| one.can_be_looted()) {
            fighter
                .resources
                .resources
                .retain(|one| !one.supply.is_item());
        }
        Ok(())
    }
}
