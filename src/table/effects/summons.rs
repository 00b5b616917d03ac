//! `invoca`. The rules only call for a creature: its sheet is fetched by whoever can reach it.

use crate::{
    resolver::Author,
    table::{Combat, Event, ExchangeId, Fighter, FighterId, Referee, Refusal},
};

#[derive(Debug, Clone)]
pub struct Summons {
    pub owner: FighterId,
    /// A participant, as it was typed.
    pub text: String,
    pub copies: u16,
    pub author: Option<Author>,
    /// If it cannot be done, the whole action is refused.
    pub is_asked_for: bool,
    pub exchange: Option<ExchangeId>,
}

impl Combat {
    pub(in crate::table) fn seat_creatures(
        &mut self,
        summoner: FighterId,
        creatures: &[Fighter],
    ) -> Result<&[Fighter], Refusal> {
        let Fighter { owner, group, .. } = self.get(summoner)?;
        let (owner, group) = (*owner, group.clone());
        let first = self.fighters.len();
        for creature in creatures {
            self.admit(Fighter {
                owner,
                group: group.clone(),
                is_summoned: true,
                ..creature.clone()
            });
        }
        self.seat_latecomers();
        self.refresh_auras();
        Ok(&self.fighters[first..])
    }
}

impl Referee<'_> {
    /// The next creature that was called for, with the combat that it would join.
    pub fn next_summons(&mut self) -> Option<(Summons, &Combat)> {
        self.settle();
        let combat = self
            .table
            .live()
            .ok()
            .filter(|_| !self.summons.is_empty())?;
        Some((self.summons.remove(0), combat))
    }

    pub fn summon(&mut self, summons: &Summons, creatures: &[Fighter]) -> Result<(), Refusal> {
        let seated = self
            .table
            .live_mut()?
            .seat_creatures(summons.owner, creatures)?;
        let ids: Vec<FighterId> = seated.iter().map(|one| one.id).collect();
        let event = Event::Joined(Fighter::names(seated));
        if let Some(id) = summons.exchange {
            let exchange = self.table.exchange_mut(id)?;
            exchange.news.push(event.clone());
            exchange.affected.extend(ids);
        }
        self.log(event);
        Ok(())
    }
}
